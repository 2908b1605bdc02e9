"""A draft as messages. Unlike a log, it may have names on all of its lines, on some or on none."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from auditor import readers
from auditor.errors import InputError
from auditor.names import name_key
from auditor.readers.chat import read_chat, rows_of
from auditor.readers.files import split_lines, tidy
from auditor.readers.markup import without_tags
from auditor.readers.quotes import without_quote_tags
from auditor.readers.speakers import could_be_name
from auditor.readers.thread_headers import opening_headers_in
from auditor.readers.thread_text import read_post
from auditor.script.people import is_known_bot
from auditor.selfcheck.authors import Company
from auditor.transcript import Message, Transcript
from grammars.chat import NOTICE, ROLLS
from grammars.rollers.host import HOST_ROLL, imitates_host, is_host

NOBODY = ""
"""The speaker of the lines that have none, until the author is known."""
_HOST = "OnlineHost"
_WRAPS_AT = 60
_BOTS_LINE = re.compile(r"\dd\d|\[\d[\d, ]{0,60}\]|^\W{0,2}(?:Total|Result)\W{0,2}:")


def read_draft(data: bytes, company: Company, given: str | None, *, in_chat: bool) -> Transcript:
    """`given` is the author's name, if they gave one. `in_chat` says that the fight so far is not a forum's."""
    lines = split_lines(readers.decode(data))
    if not any(map(str.strip, lines)):
        return Transcript("post", lines, [], 0)
    # Headers and markup need a log's reader. Lines of chat do not: it would take bare ones for wrapped ones.
    # A draft that opens with `Mira wrote:` opens with a quote.
    with suppress(InputError):
        whole = readers.read(data)
        if whole.format != "chat" and not opening_headers_in(lines):
            return _with_own_lines(whole) if whole.format.startswith("discord") else whole
    known = ({name_key(given): given} if given else {}) | company.known()
    named, spoken = _named_lines(lines, company, known)
    draft = read_post(["" if number in named else line for number, line in enumerate(lines, 1)], NOBODY)
    own = [part for message in draft.messages for part in message.parts]
    draft.lines, draft.posts = lines, not (in_chat or spoken)
    if draft.posts:
        return draft
    draft.messages = sorted([*spoken, *(Message(line, NOBODY, [(line, text)]) for line, text in own)], key=_line)
    draft.format, draft.count = "chat", len(draft.messages)
    return draft


def _with_own_lines(pasted: Transcript) -> Transcript:
    """What a player types above a copied message, or under a bot's, has no header of its own."""
    own = [(number, tidy(pasted.lines[number - 1])) for number, what in pasted.set_aside.items() if what == "title"]
    if is_machine(last := pasted.messages[-1]):
        rolled = [place for place, (_, text) in enumerate(last.parts, 1) if _BOTS_LINE.search(text)]
        end = max(rolled, default=len(last.parts))
        own, last.parts = own + last.parts[end:], last.parts[:end]
    typed = [Message(number, NOBODY, [(number, text)]) for number, text in own]
    return replace(
        pasted, messages=sorted([*pasted.messages, *typed], key=_line), problem=None if own else pasted.problem
    )


def people_in(draft: Transcript) -> list[str]:
    """Those whom the host rolled for, and then those who speak, the busiest first."""
    hosted = (HOST_ROLL.re.match(text) for one in draft.messages if is_host(one.speaker) for _, text in one.parts)
    rollers = Counter(roll["name"] for roll in hosted if roll)
    speakers = Counter(one.speaker for one in draft.messages if one.speaker and not is_machine(one))
    return list(dict.fromkeys(name for people in (rollers, speakers) for name, _ in people.most_common()))


def is_machine(message: Message) -> bool:
    return message.bot or _is_roller(message.speaker)


def signed(draft: Transcript, author: str, company: Company) -> Transcript:
    """With the bare lines as the author's, names spelt as the log has them, and no times: it is not sent yet."""
    spelling = {name_key(name): name for name in (*company.speakers, author)} | {NOBODY: author}
    messages = [
        replace(one, speaker=spelling.get(name_key(one.speaker), one.speaker), clock=None, day=None, edited=None)
        for one in draft.messages
    ]
    return replace(draft, messages=messages)


def _line(message: Message) -> int:
    return message.line


def _is_roller(name: str) -> bool:
    return is_host(name) or imitates_host(name) or is_known_bot(name)


def _named_lines(lines: list[str], company: Company, known: dict[str, str]) -> tuple[set[int], list[Message]]:
    """The lines that are not the author's bare words, and the messages among them."""
    unquoted, _ = without_quote_tags(list(enumerate(map(tidy, lines), 1)))
    numbered = [(number, text) for number, text in unquoted if text]
    rows = rows_of([text for _, text in numbered])
    stamped = [line for line, row in zip(numbered, rows, strict=True) if row[1] and (row[4] or line[1][0] in "[(")]
    named = {number for number, _ in stamped}
    messages = read_chat([text for _, text in stamped], [number for number, _ in stamped]).messages if stamped else []
    hosted = (HOST_ROLL.re.match(row[5]) for row in rows if not row[4] or is_host(row[4]))
    known = {name_key(roll["name"]): roll["name"] for roll in hosted if roll} | known
    known |= {name_key(message.speaker): message.speaker for message in messages}
    prefixes = [row[4].strip() for row in rows if row[4] and not row[1] and could_be_name(row[4])]
    prefixes = [rolls["name"] if (rolls := ROLLS.re.match(prefix)) else prefix for prefix in prefixes]
    known = _strangers(prefixes, company, known, all_named=len(prefixes) + len(stamped) == len(rows)) | known
    ends = {message.line: message for message in messages}
    for (number, text), (*_, name, words) in zip(numbered, rows, strict=True):
        above = ends.get(number - 1)
        if number in named:
            continue
        if said := _said(text, name, words, known):
            ends[number] = Message(number, said[0], [(number, without_tags(said[1]))])
            messages.append(ends[number])
        elif above and _is_wrapped(above, lines[number - 2], text):
            above.parts[-1] = above.parts[-1][0], f"{above.parts[-1][1]} {text}"
            ends[number] = above
        elif not ((notice := NOTICE.re.match(text)) and name_key(notice["name"]) in known):
            continue
        named.add(number)
    return named, messages


def _strangers(prefixes: list[str], company: Company, known: dict[str, str], *, all_named: bool) -> dict[str, str]:
    """`Sword: 41` and `Ogre: 12 left` have a colon too. A stranger is taken for a speaker only among speakers."""
    counts = Counter(prefixes)
    sure = [name for name in counts if _is_roller(name) or company.runs_things(name)]
    among_speakers = bool(sure) or any(name_key(name) in known for name in counts)
    alone = len(counts) == 1 and not known
    if all_named and (among_speakers or alone or max(counts.values(), default=0) > 1):
        # A log has shown who is at the table, so one line is not enough to make a newcomer.
        sure += [name for name, times in counts.items() if times > 1 or not company.speakers]
    return {name_key(name): name for name in sure}


def _said(text: str, name: str | None, words: str, known: dict[str, str]) -> tuple[str, str] | None:
    if name and name_key(name) in known:
        return known[name_key(name)], words
    if (roll := HOST_ROLL.re.match(text)) and could_be_name(roll["name"]) and roll["name"].lower() != "i":
        return _HOST, text
    if (rolls := ROLLS.re.match(text)) and re.search(r"[\d★☆]", rolls["text"]) and name_key(rolls["name"]) in known:
        return known[name_key(rolls["name"])], rolls["text"]
    return None


def _is_wrapped(above: Message, line_above: str, text: str) -> bool:
    broke_off = len(line_above) >= _WRAPS_AT and line_above.rstrip()[-1].isalpha()
    return broke_off and text[0].islower() and not is_machine(above)

"""Tells a file's format from its content, and hands it to that format's reader.

Each reader is imported when it is needed, so that a chat log does not wait for an HTML parser.
"""

import re

from auditor.errors import InputError
from auditor.readers.chat import read_chat, rows_of
from auditor.readers.dates import day_in
from auditor.readers.files import check_lines, check_size, decode, split_lines, tidy
from auditor.readers.prefixes import with_usual_prefixes
from auditor.readers.speakers import could_be_name, is_label
from auditor.transcript import Transcript
from grammars.chat import DICE_RESULT, SESSION
from grammars.rollers.host import is_host

EXTENSIONS = frozenset(
    {".txt", ".log", ".html", ".htm", ".xhtml", ".mht", ".mhtml", ".xml", ".chatlog", ".json", ".rtf", ".csv"}
)
_SAMPLE = 400
"""A text's format shows within this many lines, even under a forum's menus."""
_JSON = re.compile(r'\{\s*(?:"|\}\s*$)|\[\s*(?:\{\s*"|\[\s*\[|\]\s*$)')
_ADIUM = re.compile(r"<chat[\s>]|<message [^<>]{0,200}sender=")
_HTML = re.compile(
    r"<(?:!doctype|!--|\?xml|html|head|meta|body|title|div|table|blockquote|article|section|span|font|pre|[ou]l|li|tr"
    r"|h[1-6]|script|style|link)[\s>/]|<[bpi]>.{0,2000}<(?:/[bpi]|br ?/?)>",
    re.I,
)
_ARCHIVE = re.compile(r"^Content-Type: multipart/related", re.I | re.M)
_CSV = re.compile(r'"?Author(?:ID)?"?[,;\t].{0,30}Date"?[,;\t]"?Content', re.I)
_DICE = re.compile(r"\d*d\d+\b[^=⇒\[]{0,12}[=⇒\[]", re.I)
_UNKNOWN = (
    "its layout is not one that auditor knows: no chat lines (`Name: text`), forum posts or Discord messages were found"
)


def read(data: bytes, name: str = "") -> Transcript:
    """`name` is the file's name, which may hold the date."""
    transcript = _read_any(_text_of(data), data)
    if not transcript.messages:
        raise InputError(_UNKNOWN if transcript.format.startswith("chat") else "it holds no messages")
    transcript.day = transcript.day or day_in(name.replace("_", " "))
    return transcript


def read_post(data: bytes, author: str) -> Transcript:
    """Text with no header or speaker's name, taken as one post."""
    from auditor.readers import thread_text

    return thread_text.read_post(split_lines(_text_of(data)), author)


def _text_of(data: bytes) -> str:
    check_size(len(data))
    text = decode(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text


def _read_any(text: str, data: bytes) -> Transcript:
    start = text[:8192].lstrip()
    if _CSV.match(start):
        raise InputError("this is a Discord export as CSV, which leaves out most bots' rolls; export it as JSON")
    if start.startswith("{\\rtf"):
        from auditor.readers.rtf import plain_text

        return _read_lines(split_lines(plain_text(text)), "rtf")
    if _JSON.match(start):
        from auditor.readers.discord_json import read_json

        transcript = read_json(text)
    elif start.startswith("<") and _ADIUM.search(start):
        from auditor.readers.adium import read_adium

        transcript = read_adium(text)
    elif start.startswith(("From:", "MIME-Version:")) and _ARCHIVE.search(start):
        from auditor.readers.pages import page_in_archive

        transcript = _read_page(decode(page_in_archive(data)))
    elif _HTML.match(start) or re.search(r"^<(?:!doctype html|html[ >])", start[:300], re.I | re.M):
        transcript = _read_page(text)
    else:
        return _read_lines(split_lines(text))
    check_lines(transcript.lines)
    return transcript


def _read_page(text: str) -> Transcript:
    from auditor.readers.pages import read_forum, visible_lines

    if forum := read_forum(text):
        return forum
    check_lines(lines := visible_lines(text))
    return _read_lines(lines, "html")


def _read_lines(lines: list[str], saved_as: str = "") -> Transcript:
    transcript = None if _is_chat(lines[:_SAMPLE], surely=True) else _read_posts(lines, saved_as == "html")
    if transcript is None:
        transcript = read_chat(with_usual_prefixes(lines))
        transcript.lines = lines
        _check_understood(transcript)
    _check_no_roll_lost(transcript)
    if saved_as:
        transcript.format = f"{transcript.format.removesuffix('-text')}-{saved_as}"
    return transcript


def _read_posts(lines: list[str], from_page: bool) -> Transcript | None:
    from auditor.readers import discord_text, thread_text
    from auditor.readers.thread_headers import headers_in, opening_headers_in, plain_headers_in

    sample = lines[:_SAMPLE]
    if discord_text.is_exported(sample):
        return discord_text.read_exported(lines)
    headers = headers_in(sample)
    posts = [header.start for header in headers]
    messages = [index for index, line in enumerate(sample) if discord_text.pasted_header(tidy(line))]
    if from_page:
        # Many a page has a date over a number, or a time after a dash. Only a header that names its author is sure.
        posts, messages = [header.start for header in headers if header.end - header.start == 1], []
    if posts and (not messages or posts[0] <= messages[0]) and not _is_chat(sample[: posts[0]]):
        return thread_text.read_thread(lines, headers_in(lines))
    if messages and not _is_chat(sample[: messages[0]]):
        return discord_text.read_pasted(lines)
    if not from_page and plain_headers_in(sample) and (headers := plain_headers_in(lines)):
        log = thread_text.read_thread(lines, headers)
        # A chat log may be parted by headings with dates.
        return None if _is_mostly_spoken(lines[:_SAMPLE], log.set_aside) else log
    if not from_page and opening_headers_in(sample):
        return thread_text.read_thread(lines, opening_headers_in(lines))
    return None


def _is_mostly_spoken(lines: list[str], set_aside: dict[int, str]) -> bool:
    rows = rows_of([line for number, line in enumerate(lines, 1) if line.strip() and set_aside.get(number) != "header"])
    names = [row[4] for row in rows if row[4] and could_be_name(row[4]) and not _DICE.match(row[5])]
    spoken = [name for name in names if not is_label(name)]
    return any(map(is_host, names)) or (len(spoken) * 3 > len(rows) * 2 and len(set(spoken)) < len(spoken))


def _is_chat(lines: list[str], surely: bool = False) -> bool:
    """Whether a text opens as a chat, so that a post's header further down is only mentioned in it."""
    rows = rows_of([line for line in lines if line.strip() and not SESSION.re.match(line)])
    if surely:
        # A header with a time in it has a colon too, but a digit on both sides of it.
        return len(rows) > 5 and all(row[4] and (row[1] or not row[4][-1].isdigit()) for row in rows[:6])
    spoken = [row for row in rows if row[4]]
    return len(spoken) * 2 > len(rows) and (len(spoken) > 3 or any(row[1] for row in spoken))


def _check_understood(log: Transcript) -> None:
    """Any text has a few lines with a colon in them, and must not pass for a chat because of those."""
    if not log.messages:
        return
    opening = log.messages[:_SAMPLE]
    if any(is_host(message.speaker) for message in opening):
        return
    end = opening[-1].line if len(opening) == _SAMPLE else len(log.lines)
    written = sum(bool(line.strip()) for line in log.lines[opening[0].line - 1 : end]) - len(log.notices)
    # `Glaive: 1d10 6` is a line of somebody's post.
    spoken = [m for m in opening if not is_label(m.speaker) and not _DICE.match(m.parts[0][1] if m.parts else "")]
    people = len({message.speaker for message in spoken})
    regulars = 1 < people <= len(spoken) // 2
    stamped = any(message.clock is not None for message in spoken)
    if not spoken or len(spoken) * (2 + 2 * regulars + 2 * stamped) < written + (0 if stamped else opening[0].line - 6):
        raise InputError(_UNKNOWN)


def _check_no_roll_lost(log: Transcript) -> None:
    for number, what in log.set_aside.items():
        if what in ("title", "unread") and DICE_RESULT.re.search(log.lines[number - 1]):
            log.problem = f"line {number} holds a dice roll, but nothing says who posted it; copy the name above it too"
            return

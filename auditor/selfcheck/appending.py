"""Puts a draft at the end of the fight so far. What it repeats of the log's last lines is there only once."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from auditor.names import name_key
from auditor.selfcheck.reading import is_machine
from auditor.transcript import Message, Transcript
from grammars.chat import DICE_RESULT

DRAFT = "your draft"
"""The name under which the joined transcript locates the draft's lines."""
_REACH = 60
"""How many lines before the draft's own length a repeat may start."""
_MOST_COMPARED = 400


@dataclass(slots=True, frozen=True)
class _Line:
    number: int
    message: int
    """The line on which its message starts."""
    words: str
    own: bool
    """The author said it, or it is a roll of theirs."""
    dice: bool


@dataclass(slots=True)
class Joined:
    transcript: Transcript
    others: set[int]
    """Lines of the draft that only repeat what someone else has already sent."""


def append(log: Transcript, name: str, draft: Transcript, author: str) -> Joined:
    if (start := _post_rewritten(log, draft, author)) is not None:
        kept = [message for message in log.messages if message.line < start]
        log = replace(log, lines=log.lines[: start - 1], messages=kept)
    drafted = _lines_of(draft.messages, author)
    tail = _lines_of(log.messages[-len(drafted) - _REACH :], author)[-len(drafted) - _REACH :]
    pairs = _repeats(tail, drafted)
    others = {new.number for _, new in pairs if not new.own}
    return Joined(_merge(log, name, draft, pairs), others)


def _lines_of(messages: list[Message], author: str) -> list[_Line]:
    lines = []
    for message in messages:
        machine = is_machine(message)
        for number, text in message.parts:
            words = name_key(text)
            own = message.speaker == author or (machine and name_key(author) in name_key(message.caller or text))
            dice = bool(DICE_RESULT.re.search(text))
            lines.append(_Line(number, message.line, f"{name_key(message.speaker)} {words}", own, dice))
    return lines


def _post_rewritten(log: Transcript, draft: Transcript, author: str) -> int | None:
    """Where the thread's last post starts, if the draft is that post again, perhaps with a figure changed."""
    last = log.messages[-1]
    if not (log.posts and draft.posts) or last.speaker != author or last.pasted_in or len(draft.messages) != 1:
        return None
    drafted = {name_key(text) for _, text in draft.messages[0].parts}
    kept = sum(len(text) for _, text in last.parts if name_key(text) in drafted)
    return last.line if kept * 2 >= sum(len(text) for _, text in last.parts) > 0 else None


def _repeats(tail: list[_Line], drafted: list[_Line]) -> list[tuple[_Line, _Line]]:
    """Each line of the log that the draft repeats, with the draft's line."""
    for length in range(min(len(tail), len(drafted)), 0, -1):
        if all(old.words == new.words for old, new in zip(tail[-length:], drafted, strict=False)):
            exact = list(zip(tail[-length:], drafted, strict=False))
            break
    else:
        exact = []
    # People leave out the chatter, and reword their own lines, so a repeat need not be a solid block.
    loose = _longest_alike(tail[-_MOST_COMPARED:], drafted[:_MOST_COMPARED]) if len(exact) < len(drafted) else []
    return loose if len(loose) > len(exact) and _is_same_turn(tail, drafted, loose) else exact


def _longest_alike(tail: list[_Line], drafted: list[_Line]) -> list[tuple[_Line, _Line]]:
    """The most lines that both have in the same order, as late in the log as may be."""
    best = [[0] * (len(drafted) + 1) for _ in range(len(tail) + 1)]
    for i, old in enumerate(tail):
        for j, new in enumerate(drafted):
            best[i + 1][j + 1] = best[i][j] + 1 if old.words == new.words else max(best[i][j + 1], best[i + 1][j])
    pairs, i, j = [], len(tail), len(drafted)
    while best[i][j]:
        if best[i][j - 1] == best[i][j]:
            j -= 1
        elif tail[i - 1].words == drafted[j - 1].words:
            i, j = i - 1, j - 1
            pairs.append((tail[i], drafted[j]))
        else:
            i -= 1
    return pairs[::-1]


def _is_same_turn(tail: list[_Line], drafted: list[_Line], pairs: list[tuple[_Line, _Line]]) -> bool:
    """A new turn may well open in the same words as the last one, or roll the same face. Its other dice differ."""
    (first, _), (last, last_new) = pairs[0], pairs[-1]
    matched_old, matched_new = {old for old, _ in pairs}, {new for _, new in pairs}
    since = [line for line in tail if line.number > first.number and line not in matched_old]
    if any(line.own and line.dice for line in since):
        return False
    if any(line.dice and line.own and line not in matched_new for line in drafted if line.number < last_new.number):
        return False
    play_went_on = any(line.dice for line in since if line.number > last.number)
    return not play_went_on or sum(old.dice for old, _ in pairs) > 1 or (len(pairs) == len(drafted) > 2)


def _merge(log: Transcript, name: str, draft: Transcript, pairs: list[tuple[_Line, _Line]]) -> Transcript:
    """A repeated line stays where the log has it. A new one goes before the next repeated one, or at the end."""
    repeated = {old.number: new.number for old, new in pairs}
    once = set(repeated.values())
    cut = pairs[0][0].message if pairs else len(log.lines) + 1
    before = {old.message: new.number for old, new in reversed(pairs)}
    joined = replace(log, lines=log.lines[: cut - 1], files=[(1, name, 1)], count=draft.count)
    joined.problem, joined.aliases = log.problem or draft.problem, log.aliases | draft.aliases
    from_log: dict[int, int] = {}
    from_draft: dict[int, int] = {}
    waiting = [number for number in range(len(draft.lines), 0, -1) if number not in once]

    def add(text: str, file: str, own: int) -> int:
        joined.lines.append(text)
        if joined.locate(len(joined.lines)) != (file, own):
            joined.files.append((len(joined.lines), file, own))
        return len(joined.lines)

    for number in range(cut, len(log.lines) + 2):
        limit = before.get(number, 0) if number <= len(log.lines) else len(draft.lines) + 1
        while waiting and waiting[-1] < limit:
            own = waiting.pop()
            from_draft[own] = add(draft.lines[own - 1], DRAFT, own)
        if number in repeated:
            from_log[number] = add(draft.lines[repeated[number] - 1], DRAFT, repeated[number])
        elif number <= len(log.lines):
            from_log[number] = add(log.lines[number - 1], name, number)

    split = bisect_right(log.messages, cut - 1, key=lambda message: message.line)
    later = [_moved(message, message.parts, from_log) for message in log.messages[split:]]
    for message in draft.messages:
        if parts := [part for part in message.parts if part[0] not in once]:
            later.append(_moved(message, parts, from_draft))
    joined.messages = [*log.messages[:split], *sorted(later, key=lambda message: message.line)]
    joined.notices = [replace(one, line=from_log.get(one.line, one.line)) for one in log.notices]
    joined.set_aside = {from_log.get(line, line): what for line, what in log.set_aside.items()}
    return joined


def _moved(message: Message, parts: list[tuple[int, str]], places: dict[int, int]) -> Message:
    moved = [(places[number], text) for number, text in parts]
    line = places[message.line] if message.line in places else moved[0][0]
    pasted_in = message.pasted_in and places.get(message.pasted_in, message.pasted_in)
    return replace(message, line=line, parts=moved, edited=None, pasted_in=pasted_in)

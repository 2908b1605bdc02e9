"""Earlier lines of a chat, pasted into a later message for someone who missed them."""

from auditor.readers.speakers import Speakers
from auditor.transcript import Message, Transcript
from grammars.chat import STAMP_AFTER, STAMP_FIRST, UNSTAMPED
from grammars.rollers.host import is_host

_REACH = 300
"""How many messages back a paste is looked for."""
_LONGEST = 40
"""A longer run of repeated messages is a second copy of the log, which is not a quotation."""


def set_aside_repeats(log: Transcript, speakers: Speakers) -> None:
    """A paste starts inside its sender's message, or on a line of its own with a stamp that goes back."""
    messages, latest, resume = log.messages, -1, 0
    hosts = {name for name in speakers.spelling.values() if is_host(name)}
    for index, message in enumerate(messages):
        if index < resume:
            continue
        clock = message.clock
        if clock is not None and clock < latest:
            resume = _own_lines(log, index, latest)
            if resume > index and log.set_aside.get(message.line) == "quote":
                continue
        elif message.speaker not in hosts and ":" in (text := message.parts[0][1]) and text[0] != ":":
            resume = _inside(log, index, speakers)
        if clock is not None:
            latest = clock
    if "quote" in log.set_aside.values():
        log.messages = [m for m in messages if log.set_aside.get(m.line) != "quote" or not m.parts]


def _same(one: Message, other: Message) -> bool:
    return (one.clock, one.speaker) == (other.clock, other.speaker) and _words(one) == _words(other)


def _words(message: Message) -> str:
    return message.parts[0][1] if message.parts else ""


def _own_lines(log: Transcript, start: int, latest: int) -> int:
    """Set aside the repeats that start here, and give the index after them."""
    messages, end = log.messages, start
    earlier = [m for m in messages[max(0, start - _REACH) : start] if m.clock != latest]
    known = {(m.clock, m.speaker, _words(m), m.day) for m in earlier} if _may_repeat(messages[start], earlier) else ()
    while end < len(messages) and (m := messages[end]) and (m.clock, m.speaker, _words(m), m.day) in known:
        end += 1
    if end - start <= _LONGEST and end - start < len(earlier) + 1:
        log.set_aside.update((m.line, "quote") for m in messages[start:end])
    return end


def _may_repeat(message: Message, earlier: list[Message]) -> bool:
    clock = message.clock
    return any(_same(message, other) for other in earlier if other.clock == clock)


def _inside(log: Transcript, index: int, speakers: Speakers) -> int:
    """Set aside a message that is an earlier one, prefix and all, with the lines that go on repeating."""
    messages, text = log.messages, _words(log.messages[index])
    found = STAMP_FIRST.re.match(text) or STAMP_AFTER.re.match(text) or UNSTAMPED.re.match(text)
    speaker = speakers.find(found["name"]) if found and found["name"] else None
    if not found or not speaker or not found["text"]:
        return index
    for source in range(index - 1, max(-1, index - _REACH), -1):
        if messages[source].speaker == speaker and _words(messages[source]) == found["text"]:
            end = index + 1
            while end < len(messages) and source + end - index < index:
                if not _same(messages[end], messages[source + end - index]):
                    break
                end += 1
            log.set_aside.update((m.line, "quote") for m in messages[index:end])
            messages[index].parts = []
            return end
    return index

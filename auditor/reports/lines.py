"""What was read from each line of a log."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.audit import Audit
from auditor.script import Roll


@dataclass(slots=True)
class Reading:
    line: int
    text: str
    read_as: str = "layout"
    """`message`, `continuation`, `roll`, `notice`, `blank`, `layout`, or why the line was set aside."""
    speaker: str | None = None
    words: str = ""
    """The speaker's own, without stamp, name or markup."""
    rolls: list[Roll] = field(default_factory=list)


def readings(audit: Audit) -> list[Reading]:
    log = audit.transcript
    if log is None:
        return []
    lines = [Reading(line, text, "layout" if text.strip() else "blank") for line, text in enumerate(log.lines, 1)]
    for notice in log.notices:
        lines[notice.line - 1].read_as = "notice"
    for line, what in log.set_aside.items():
        lines[line - 1].read_as = what
    for message in log.messages:
        lines[message.line - 1].speaker = message.speaker
        for line, words in message.parts:
            reading = lines[line - 1]
            reading.read_as, reading.speaker = "message", message.speaker
            reading.words = f"{reading.words} {words}" if reading.words else words
            for wrapped in _wrapped(lines, reading) if words not in reading.text else ():
                wrapped.read_as, wrapped.speaker = "continuation", message.speaker
    for roll in audit.rolls:
        lines[roll.line - 1].read_as = "roll"
        lines[roll.line - 1].rolls.append(roll)
    return lines


def _wrapped(lines: list[Reading], first: Reading) -> Iterator[Reading]:
    """The later lines of a chat message, whose words are all given on its first."""
    for index in range(first.line, len(lines)):
        reading = lines[index]
        if reading.read_as not in ("layout", "blank") or reading.text.strip() not in first.words:
            return
        if reading.read_as == "layout":
            yield reading

"""A copy of a scene, without what depends on whose computer saved it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from auditor.script import Origin, Roll, Speech, script_of
from auditor.transcript import Transcript
from grammars.rollers.host import is_host

_MEANING = re.compile(r"\d+|[^\W\d_]+|[-+/=?<>★☆](?= ?\d)|(?<=\d)\*|[?★☆]")
"""Words, numbers and the signs of sums. Clients differ in markup, quotes, spacing and smileys."""
_DASHES = str.maketrans("−–—", "---")


def gist(text: str) -> str:
    return " ".join(_MEANING.findall(unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)))


def outcome(roll: Roll) -> str:
    """All that a roller said of one throw."""
    imitation = roll.origin in (Origin.LOOKALIKE, Origin.IMITATED)
    total = roll.total if roll.total is not None else sum(roll.faces) + roll.modifier + roll.carried
    return f"{roll.dice} {roll.faces} {roll.dropped} {roll.modifier} {total} {imitation}"


@dataclass(slots=True, frozen=True)
class Line:
    """A roll, or a line of someone's words."""

    number: int
    speaker: str
    content: str
    """The same in any honest copy."""
    text: str
    """As this copy shows it."""
    roll: Roll | None
    clock: int | None


@dataclass
class Copy:
    path: str
    transcript: Transcript

    @cached_property
    def lines(self) -> list[Line]:
        clocks = {number: message.clock for message in self.transcript.messages for number, _ in message.parts}
        found = []
        for event in script_of(self.transcript).events:
            shown, clock = self.transcript.lines[event.line - 1].strip(), clocks.get(event.line)
            if not isinstance(event, Speech):
                found.append(Line(event.line, event.roller, outcome(event), shown, event, clock))
            elif not is_host(event.speaker) and (words := gist(event.text)):
                found.append(Line(event.line, event.speaker, words, shown, None, clock))
        return found

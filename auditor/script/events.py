"""A log as a replay reads it: rolls and speech, in order."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum

from auditor.transcript import Transcript


class Origin(StrEnum):
    ROLLER = "roller"
    """OnlineHost, a bot or a forum's own roller wrote it."""
    TYPED = "typed"
    """A person typed the result, or pasted it from a roller elsewhere."""
    LOOKALIKE = "lookalike"
    """A speaker whose name imitates the host wrote it."""
    IMITATED = "imitated"
    """Host text inside a person's own chat message, which repeats no true roll."""


@dataclass(slots=True, eq=False)
class Roll:
    """One throw of like dice. `3d74 + 1d12` is two of these, and the second holds the modifier and total."""

    line: int
    roller: str
    """The person whom the roll is for, by the name that they post under; never the bot."""
    count: int
    sides: int
    faces: tuple[int, ...]
    """The faces that count; empty where the roller shows only a total, unless a lone die's face follows from it."""
    origin: Origin = Origin.ROLLER
    source: str = "onlinehost"
    """Which roller's layout it has."""
    dropped: tuple[int, ...] = ()
    modifier: int = 0
    total: int | None = None
    """The roller's total for the whole expression."""
    carried: int = 0
    """What the rest of the expression's dice add: an honest total is `carried + sum(faces) + modifier`.

    Where faces are not shown, it is a value that makes the total possible, if there is one.
    """
    label: str = ""
    """What the roll was said to be for."""
    speaker: str = ""
    """Who posted the line, where that is not a true roller."""
    purpose: str | None = None
    """What it was used for. The replay sets this, unless a moderator has."""
    target: str | None = None
    """Whom a moderator says that it was aimed at."""
    expression: str = ""
    """The whole expression, such as `1d8+1+1d4`, on each of its rolls; empty for OnlineHost."""
    subtracted: bool = False
    """These dice come after a minus sign."""

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(slots=True, eq=False)
class Speech:
    """One line of a person's own words, with any roller text taken out."""

    line: int
    speaker: str
    text: str
    message: int
    """The line on which its message or post starts."""


@dataclass(slots=True)
class Script:
    transcript: Transcript
    events: list[Roll | Speech]
    rolls: list[Roll]
    """Every roll once: one that is quoted or repeated for a latecomer is not listed again."""
    _lines: list[int] = field(default_factory=list, init=False, repr=False, compare=False)

    def apart(self, earlier: int, later: int) -> int:
        """How many things were said or rolled from one line to another. Blank lines and headers do not count."""
        self._lines = self._lines or [event.line for event in self.events]
        return bisect_right(self._lines, later) - bisect_right(self._lines, earlier)

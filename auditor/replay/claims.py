"""Records that any game's replay can give, for the common rules to judge."""

from dataclasses import dataclass
from typing import Any

from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change, Effect
from auditor.script import Roll
from grammars.sums import Sum


@dataclass(slots=True)
class WrittenSum:
    sum: Sum
    result: Figure
    actor: str
    change: Change | None = None
    """The blow whose damage the result is."""


@dataclass(slots=True)
class Quotation:
    """A face as someone gave it, beside the roller's."""

    quoted: Figure
    face: int
    roll: Roll
    actor: str
    effects: tuple[Effect, ...] = ()


@dataclass(slots=True)
class Reroll:
    """A valid roll was made again, with no ability named for it, and the later one used."""

    first: Roll
    later: Roll
    actor: str
    rests_on: tuple[Fact[Any], ...] = ()
    effects: tuple[Effect, ...] = ()


@dataclass(slots=True)
class UnrolledResult:
    figure: Figure
    actor: str
    effects: tuple[Effect, ...] = ()


@dataclass(slots=True)
class Tally:
    """A statement of hit points, and what it should have been."""

    figure: Figure
    actor: str
    left: int
    """What the figure says is left, whichever way the table counts."""
    legal: list[int]
    """What can be left, likeliest first."""
    working: str
    """Such as `34 - 8`."""
    change: Change
    evidence: tuple[int, ...]
    rests_on: tuple[Fact[Any], ...] = ()


@dataclass(slots=True)
class PoolSpending:
    figure: Figure
    actor: str
    pool: Fact[int]
    spent_before: int
    change: Change | None = None


@dataclass(slots=True)
class DownedAct:
    line: int
    actor: str
    speaker: str
    fell_on: int
    effects: tuple[Effect, ...] = ()


@dataclass(slots=True)
class Correction:
    """A slip that was put right. Any breach that is about it is dropped."""

    slip: object
    slip_line: int
    line: int
    actor: str
    speaker: str
    what: str
    """Such as `15 was changed to 22`."""

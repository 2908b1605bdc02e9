"""Records that are plain facts, with no arithmetic of their own."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change, Effect
from auditor.systems.brp.fighters import Wound
from auditor.systems.brp.reading.spots import Spot
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.tables import Success, Tier


@dataclass(slots=True, eq=False)
class Said:
    """Who said something of whom, and where."""

    line: int
    speaker: str
    actor: str


@dataclass(eq=False)
class Declared(Judged):
    """A player's round: the intent beside the rolls."""

    said: Said
    intent_line: int
    """0 where there is none."""
    intended: str
    rolled_for: str | None
    """None where there is no roll for the action."""
    agrees: bool


@dataclass(eq=False)
class Placing(Judged):
    spot: Spot
    actor: str
    house: Settings
    charts: Fact[tuple[str, ...]]
    mounted: Fact[bool] | None
    rolled_anew: bool = False
    """The GM has gone by a roll of their own."""
    change: Change | None = None


@dataclass(eq=False)
class CriticalChoice(Judged):
    """A blow whose location is picked."""

    said: Said
    ignores_armor: bool
    critical: bool
    armor: int | None = None
    """What the armor would have stopped."""
    change: Change | None = None


@dataclass(slots=True, eq=False)
class Outcome:
    """An attack against a defense, and what the GM made of it."""

    said: Said
    attack: Check
    defense: Check | None
    due: set[Success]
    given: set[Success]
    change: Change | None
    damage_due: tuple[int, int] | None
    """The least and the most that the target takes from the level that is due."""
    rests_on: tuple[Fact[Any] | None, ...] = ()


@dataclass(slots=True, eq=False)
class Soak:
    """A blow against armor."""

    taken: Figure
    target: str
    part: str | None
    raw: int
    stopped: int
    """What the armor is given as stopping."""
    armor: Fact[set[int]]
    ignored: bool | None
    """Whether a critical ignores it; None where the attacker may yet choose."""
    change: Change | None


@dataclass(slots=True, eq=False)
class CoveredHit:
    said: Said
    part: str
    cover: Fact[frozenset[str]]
    change: Change


@dataclass(slots=True, eq=False)
class Wounding:
    said: Said
    part: str
    taken: int
    thresholds: Fact[set[int]]
    due: set[Tier]
    given: set[Tier]
    """Empty where nothing is said."""


@dataclass(slots=True, eq=False)
class Bleeding:
    rate: Figure
    actor: str
    legal: list[int]
    wound: Wound | None
    costs: list[Effect] = field(default_factory=list)


@dataclass(eq=False)
class WoundedAct(Judged):
    said: Said
    wound: Wound
    doing: str
    rests_on: Fact[Any] | None = None
    change: Change | None = None


@dataclass(slots=True, eq=False)
class Stunning:
    rounds: Figure
    actor: str
    roll: Figure
    con: Fact[int]
    house: Settings


@dataclass(slots=True, eq=False)
class Knockback:
    said: Said
    followed_up: bool


@dataclass(slots=True, eq=False)
class OutOfTurn:
    """Two attacks, of which the second should have come first."""

    said: Said
    earlier: str
    later_line: int
    reason: str
    rests_on: tuple[Fact[Any] | None, ...]


class Move(Enum):
    KEEPS_OFF = auto()
    CLOSES = auto()
    BREAKS = auto()


@dataclass(slots=True, eq=False)
class Manoeuvre:
    """The GM has two fighters kept apart, closed or parted again."""

    said: Said
    move: Move
    attack: Check | None
    defense: Check | None
    declared: bool | None
    """None where an NPC need not have shown it."""
    keeping_off: bool = False
    """The attack was made to keep the other at distance."""
    attacked_too: bool = False


@dataclass(slots=True, eq=False)
class KeepingOff:
    """A blow that was meant to keep someone at distance."""

    said: Said
    attack: Check
    damage: int
    change: Change | None

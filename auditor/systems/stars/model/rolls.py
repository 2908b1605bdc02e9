"""A roll of star dice, and what was said to be added to it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from auditor.replay.facts import Fact, Figure
from auditor.script import Roll
from auditor.systems.stars.model.fighters import Fighter, Item


class Purpose(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    CHECK = "check"


@dataclass(slots=True, eq=False)
class Said:
    """A declaration: where it was made, and by whom."""

    line: int
    speaker: str


@dataclass(slots=True, eq=False)
class StarRoll(Roll):
    """A typed roll of star dice. It has no numbered faces: its total is its stars, and a count of 0 is unknown."""

    @property
    def dice(self) -> str:
        return f"{self.count} star dice" if self.count else "star dice"


@dataclass(slots=True, eq=False)
class ShieldClaim:
    said: Said
    fighter: Fighter
    stars: int
    percent: int | None
    total: float | None
    """What the roll was said to come to, after any rounding that was stated."""
    shield: Item | None
    missing: Fact[Any] | None
    """What shows that no shield was on their arm."""


@dataclass(slots=True, eq=False)
class Throw:
    """One roll of star dice."""

    roll: StarRoll
    fighter: Fighter
    stars: int
    message: int
    order: int
    """Its place among everything that was read."""
    called_for: Said
    """Its own line, or that of the player whose result it reads out."""
    power: int = 0
    """The Power written into the roll."""
    unnamed: int = 0
    """What is added to its dice with no word of why, and so may be Power."""
    uncounted: int = 0
    """Stars of Power that the count may not include yet."""
    faces: int = 0
    """How many faces are shown, if all are."""
    moons: int = 0
    """With skulls."""
    moons_counted: Said | None = None
    """Where they were counted as stars."""
    plain: bool = True
    """It has dice, faces or a declaration, and so is not just a number of stars that someone let fall."""
    exact: bool = True
    """The dice are one trait's, and nothing else can have added to them."""
    shield: ShieldClaim | None = None
    quoted: Figure | None = None
    """Another count that the table went on with."""

    @property
    def line(self) -> int:
        return self.roll.line

    @property
    def speaker(self) -> str:
        return self.roll.roller

    @property
    def counts(self) -> set[int]:
        return {self.quoted.value} if self.quoted else set(range(self.stars, self.stars + self.uncounted + 1))

"""What the replay finds besides attacks, for the rules to judge."""

from dataclasses import dataclass, field
from typing import Any

from auditor.replay.facts import Fact, Figure
from auditor.systems.stars.model.attack import AbilityUse, Attack
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.rolls import Said, Throw
from auditor.systems.stars.roster import StarsHouse
from grammars.stars.tags import Tag


@dataclass(slots=True, eq=False)
class Reaction:
    """A defense that the free reactions do not cover."""

    attack: Attack
    throw: Throw
    prowess: Fact[int]
    earlier: list[int]
    """The lines of the free ones."""
    paid: bool = False
    proof: Fact[Any] | None = None
    """What shows that nothing was paid."""


@dataclass(slots=True, eq=False)
class AbilityCost:
    use: AbilityUse
    cost: int
    paid: bool = False
    proof: Fact[Any] | None = None


@dataclass(slots=True, eq=False)
class Overspend:
    said: Said
    fighter: Fighter
    spent: int
    pool: Fact[int]
    attack: Attack | None


@dataclass(slots=True, eq=False)
class PowerCount:
    figure: Figure
    fighter: Fighter
    before: Fact[int]
    legal: set[int]
    evidence: list[int]


@dataclass(slots=True, eq=False)
class Approach:
    """A preemptive attack, and what came of it."""

    preemptive: Attack
    reach: Fact[int] | None
    other_reach: Fact[int] | None
    distance: Fact[int] | None
    answer: Attack | None = None
    """The approaching fighter's next attack on the one who made it."""
    killed: bool = False
    played_on: bool = False
    """The log goes on past the answer, so that the damage is not merely still to come."""


@dataclass(slots=True, eq=False)
class DoubleAttack:
    said: Said
    first: Attack
    second: Attack


@dataclass(slots=True, eq=False)
class Grip:
    """Two things in hand at once."""

    said: Said
    fighter: Fighter
    one: Item
    other: Item
    since: int


@dataclass(slots=True, eq=False)
class WearCount:
    figure: Figure
    fighter: Fighter
    item: Item
    left: Fact[int]


@dataclass(slots=True, eq=False)
class BrokenUse:
    said: Said
    fighter: Fighter
    item: Item
    broke: Fact[Any]
    attack: Attack | None
    """None for a repair."""


@dataclass(slots=True, eq=False)
class Listing:
    """A tag as someone typed it, with the figures that they gave for it."""

    said: Said
    actor: str
    name: str
    tag: Tag
    house: StarsHouse
    figures: list[int] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Waiver:
    """The GM let a reaction or an ability go unpaid."""

    said: Said
    throw: Throw


@dataclass(slots=True, eq=False)
class Remark:
    """Words near a mistake that may allow it or put it right."""

    about: object
    line: int

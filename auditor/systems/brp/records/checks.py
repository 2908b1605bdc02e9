"""A d100 roll against a chance."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from auditor.replay.claims import Quotation, Reroll
from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change
from auditor.script import Roll
from auditor.systems.brp import tables
from auditor.systems.brp.reading.labels import Label, Use
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.tables import HITS, Success

_MAY_BE_SPECIAL = 25
"""The highest roll that may be a special at some likely chance."""


@dataclass(slots=True, frozen=True)
class Claim:
    """How a roll is said to have gone."""

    level: Success
    line: int
    plain: bool = False
    """It is called a normal success, and not just a hit."""


@dataclass(eq=False)
class Check(Judged):
    label: Label
    roll: Figure
    die: Roll
    house: Settings
    place: int = 0
    """Where the roll is among the post's words; `end` is where the words about it stop."""
    end: int = 0
    actor: str = ""
    claim: Claim | None = None

    chance: Figure | None = None
    against: set[int] = field(default_factory=set)
    """The chances that it may have been rolled against: several, where the working stops short of an answer."""
    quoted: list[int] = field(default_factory=list)
    """Every chance in the working."""
    midway: bool = False
    """The first of those is a step of the working, and not the skill that it starts from."""
    in_full: bool = False
    """The chance is called their full skill."""
    modifiers: list[int] = field(default_factory=list)
    known_by: Fact[object] | None = None
    """Where the chance comes from, if it was not typed."""
    rightly: set[int] = field(default_factory=set)
    """The chances that it should have been against, where the typed one is wrong."""
    unread: set[int] = field(default_factory=set)
    """Numbers on its line whose meaning was not told. One of them may be its chance."""
    reversible: bool = False
    """It is typed as `41/60`, which some people write the other way round."""
    either_way: bool = False
    """Only their order tells the roll from the chance, as in `60 (41)`."""

    misquoted: Quotation | None = None
    rerolled: Reroll | None = None
    change: Change | None = None
    """The blow that it decided."""

    @property
    def use(self) -> Use:
        return self.label.use or Use.OTHER

    @property
    def ordinal(self) -> int:
        return self.label.ordinal or 1

    @property
    def claimed(self) -> Success | None:
        return self.claim.level if self.claim else None

    @property
    def called_a_failure(self) -> bool:
        return self.claim is not None and self.claim.level not in HITS

    @property
    def has_dice(self) -> bool:
        """It is written with its dice, so it is a roll and not talk of one."""
        return self.die.total is not None

    def levels_against(self, chances: Iterable[int]) -> set[Success]:
        return {level for chance in chances for level in tables.success_levels(self.roll.value, chance, self.house)}

    @property
    def levels(self) -> set[Success]:
        return self.levels_against(self.against)

    def fits(self, claim: Claim | None) -> bool:
        """A special may be called a hit, and a fumble a miss."""
        levels = self.levels
        if claim is None or not levels or claim.level in levels:
            return True
        if claim.level is Success.SUCCESS:
            return not claim.plain and max(levels) > claim.level
        return claim.level is Success.FAILURE and min(levels) < claim.level

    @property
    def may_be_misread(self) -> bool:
        """Whether a number that was passed over would bear the claim out."""
        return any(replace(self, against={chance}).fits(self.claim) for chance in self.unread)

    @property
    def played(self) -> set[Success]:
        """The levels that play may go on from: the true one, and the claimed one so that a mistake does not echo."""
        levels, claim = self.levels_against(self.against | self.rightly), self.claim
        if claim is None:
            return levels
        loose = claim.level is Success.SUCCESS and not claim.plain
        return set(HITS) if loose and not levels and self.roll.value <= _MAY_BE_SPECIAL else levels | {claim.level}

    @property
    def succeeded(self) -> bool | None:
        outcomes = {level in HITS for level in ({self.claim.level} if self.claim else self.levels)}
        return outcomes.pop() if len(outcomes) == 1 else None

    def take_chance_of(self, other: "Check") -> None:
        self.chance, self.against, self.quoted = other.chance, other.against, other.quoted

    def reverse(self) -> None:
        if self.chance and self.chance.value <= 100:
            self.roll, self.chance, self.reversible = self.chance, self.roll, False
            self.against, self.quoted, self.die.faces = {self.chance.value}, [self.chance.value], (self.roll.value,)

    def __str__(self) -> str:
        against = f" against {self.chance.value}%" if self.chance else ""
        return f"{self.use} {self.roll.value}{against}" + (f" ({self.claim.level})" if self.claim else "")

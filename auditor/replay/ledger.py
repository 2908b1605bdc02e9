"""Hit points as the table played them."""

from dataclasses import dataclass, field
from enum import StrEnum

UNBOUNDED = 10_000
"""More damage than anyone can take: the far end of a range that nothing limits."""


class Kind(StrEnum):
    START = "start"
    """Hit points are set afresh, whatever went before."""
    DAMAGE = "damage"
    MISS = "miss"
    """No damage as played. It is here so that a wrongly called miss has somewhere to put its cost."""
    HEALING = "healing"
    STATED = "stated"
    """Someone said what is left."""


class Standing(StrEnum):
    CHECKED = "checked"
    DM_WORD = "the DM's word"
    UNROLLED = "no dice shown"
    RULING = "ruling"


@dataclass(slots=True, eq=False)
class Encounter:
    number: int
    line: int
    match: str
    """The kind of fight."""
    match_source: str = "the default"
    """How that is known, such as `line 4` or `the roster`."""
    dm: str | None = None
    last_line: int = 0
    rounds: int = 0


@dataclass(slots=True, eq=False)
class Change:
    kind: Kind
    line: int
    target: "Combatant"
    amount: int
    """Hit points lost, after armor. A blow that armor stops with some to spare is below 0, and takes nothing.
    For healing, the points healed; for a stated figure, how far it is below the running count."""
    encounter: Encounter | None
    round: int
    source: "Combatant | None" = None
    standing: Standing = Standing.CHECKED
    left: int | None = None
    """The figure, for a start or a statement."""

    def applied(self, hp: int, amount: int) -> int:
        """The hit points after this change, were it of that amount."""
        if self.kind is Kind.HEALING:
            return min(hp + max(amount, 0), max(hp, self.target.max_hp or UNBOUNDED))
        return max(hp - (amount if self.kind is Kind.STATED else max(amount, 0)), 0)


@dataclass(slots=True, frozen=True)
class Effect:
    """What a mistake cost: by the rules, the change's amount is between `least` and `most` greater."""

    change: Change
    least: int
    most: int
    undoes: bool = False
    """By the rules the change would not have happened at all."""

    @classmethod
    def of(cls, change: Change | None, more: int) -> "tuple[Effect, ...]":
        return (cls(change, more, more),) if change else ()

    @classmethod
    def undoing(cls, change: Change | None) -> "tuple[Effect, ...]":
        return (cls(change, 0, 0, undoes=True),) if change else ()


@dataclass(eq=False)
class Combatant:
    name: str
    npc: bool = False
    player: str | None = None
    """The screen name that plays them."""
    max_hp: int | None = None
    changes: list[Change] = field(default_factory=list, repr=False)

    def since_last_figure(self) -> tuple[Change | None, list[Change]]:
        """The latest start or stated figure, and the changes after it."""
        for index in range(len(self.changes) - 1, -1, -1):
            if self.changes[index].left is not None:
                return self.changes[index], self.changes[index + 1 :]
        return None, self.changes[:]

    @property
    def hp(self) -> int | None:
        if self.changes and self.changes[-1].left is not None:
            return self.changes[-1].left
        figure, later = self.since_last_figure()
        if figure is None or figure.left is None:
            return None
        hp = figure.left
        for change in later:
            hp = change.applied(hp, change.amount)
        return hp


@dataclass(slots=True)
class Ledger:
    """A change's amount may be revised until a figure is stated after it."""

    combatants: list[Combatant] = field(default_factory=list)
    encounters: list[Encounter] = field(default_factory=list)
    round: int = 0

    def begin_encounter(self, line: int, match: str, dm: str | None) -> Encounter:
        self.encounters.append(Encounter(len(self.encounters) + 1, line, match, dm=dm))
        self.round = 1
        return self.encounters[-1]

    def record(self, kind: Kind, line: int, target: Combatant, amount: int, source: Combatant | None = None) -> Change:
        encounter = self.encounters[-1] if self.encounters else None
        change = Change(kind, line, target, amount, encounter, self.round, source)
        target.changes.append(change)
        return change

    def start(self, target: Combatant, hp: int, line: int) -> None:
        self.record(Kind.START, line, target, 0).left = hp

    def settle(self, target: Combatant, left: int, line: int) -> Change:
        """Take up the table's own figure, right or wrong, so that a mistake does not echo."""
        running, left = target.hp, max(left, 0)
        change = self.record(Kind.STATED, line, target, 0 if running is None else running - left)
        change.left, change.standing = left, Standing.DM_WORD
        return change

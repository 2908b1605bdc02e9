"""The chance that a roll should have been against: a skill, and all that modifies it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

from auditor.replay.facts import UNKNOWN, Fact
from auditor.systems.brp import tables
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.records.checks import Check

_MOST_READINGS = 2000


class Cause(Enum):
    SKILL = auto()
    FURTHER_DEFENSE = auto()
    MISSILE = auto()
    CLOSE_COMBAT = auto()
    STUN = auto()


class Step(NamedTuple):
    factor: Fraction = Fraction(1)
    flat: int = 0


NOTHING, HALVED = Step(), Step(Fraction(1, 2))


@dataclass(slots=True)
class Modifier:
    cause: Cause
    what: str
    steps: tuple[Step, ...]
    """Each thing that it may do, likeliest first."""
    fact: Fact[Any] | None = None

    @property
    def certain(self) -> bool:
        return NOTHING not in self.steps


@dataclass(eq=False)
class Chance(Judged):
    check: Check
    skill: str
    bases: Fact[list[int]]
    """The skill's value, likeliest first."""
    modifiers: list[Modifier] = field(default_factory=list)
    out_of_range: Fact[str] | None = None
    state_known: bool = False
    """The log has told of their stun or close combat, so it is known whether the roll is difficult."""

    def _results(self, bases: list[int], choices: list[tuple[Step, ...]]) -> set[int]:
        house, results = self.check.house, set()
        for steps in islice(product(*choices), _MOST_READINGS):
            factors, flat = [step.factor for step in steps if step.factor != 1], sum(step.flat for step in steps)
            results |= {value + flat for base in bases for value in tables.scaled(base, factors, house)}
        lowest = min(results)
        return results | ({0, 1, house.always_succeeds} if lowest < house.always_succeeds else set())

    @cached_property
    def legal(self) -> set[int]:
        return self._results(self.bases.value, [modifier.steps for modifier in self.modifiers])

    @property
    def likeliest(self) -> list[int]:
        """One figure, or two where it may be rounded either way."""
        factors = [modifier.steps[0].factor for modifier in self.modifiers]
        flat = sum(modifier.steps[0].flat for modifier in self.modifiers)
        return sorted({max(value + flat, 0) for value in tables.scaled(self.bases.value[0], factors, self.check.house)})

    @property
    def working(self) -> str:
        text = f"{self.skill} {self.bases.value[0]}"
        for modifier in sorted(self.modifiers, key=lambda modifier: modifier.steps[0].factor == 1):
            factor, flat = modifier.steps[0]
            if factor != 1:
                text += f" {f'x {factor}' if factor > 1 else f'/ {1 / factor}'} ({modifier.what})"
            elif flat:
                text += f" {'+' if flat > 0 else '-'} {abs(flat)} ({modifier.what})"
        unmodified = all(modifier.steps[0] == NOTHING for modifier in self.modifiers)
        return f"{text}%" if unmodified else f"{text} = {self.likeliest[-1]}%"

    @cached_property
    def fault(self) -> Cause | None:
        """What the stated chance leaves out or gets wrong, if anything."""
        check = self.check
        if self.out_of_range:
            return Cause.MISSILE
        if check.chance is None or check.against & self.legal:
            return None
        if self.legal & check.unread:
            return None  # The right figure is there, in words that were not read.
        everything = [modifier.steps for modifier in self.modifiers]
        starts_wrong = len(check.quoted) > 1 and check.quoted[0] not in {*self.bases.value, *check.against}
        if starts_wrong and check.against & self._results(check.quoted[:1], everything):
            return Cause.SKILL
        causes = [modifier.cause for modifier in self.modifiers if modifier.certain]
        for cause in (Cause.STUN, Cause.CLOSE_COMBAT, Cause.FURTHER_DEFENSE):
            others = [modifier.steps for modifier in self.modifiers if modifier.cause is not cause]
            if cause in causes and check.against & self._results(self.bases.value, others):
                return cause
        shot = any(modifier.cause is Cause.MISSILE and modifier.steps[0] != NOTHING for modifier in self.modifiers)
        scaled = any(base in (2 * one, one / 2) for base in self.bases.value[:1] for one in check.against)
        if shot or (
            (scaled or len(check.quoted) > 1) and any(modifier.cause is Cause.MISSILE for modifier in self.modifiers)
        ):
            return Cause.MISSILE
        return max(causes, key=lambda cause: cause.value, default=Cause.SKILL)

    @property
    def halved_unasked(self) -> bool:
        """People halve a skill for a reason, and it may have been given in words that were not read."""
        if self.fault is not Cause.SKILL or self.state_known:
            return False
        return bool(self.check.against & self._results(self.bases.value, [(HALVED,)]))

    @property
    def rests_on(self) -> list[Fact[Any] | None]:
        return [self.bases, UNKNOWN if self.halved_unasked else None, *(modifier.fact for modifier in self.modifiers)]

"""Are anyone's dice further from chance than a whole archive of honest dice should ever be?"""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import import_module

from auditor.script import Origin, Roll

FEWEST_DICE = 100
FALSE_ALARMS = 1 / 400
"""The chance that fair dice flag anyone in an archive, shared among the players and then among their tests.
The promise is 1 in 100; the rest is room for tests that are approximate."""
_FEWEST_A_FACE = 10
"""Below this, the chi-squared distribution is a poor guide so far out in its tail."""
_KEEPING = re.compile(r"(?:k[hl]?|[dp][hl])\d*")

Dice = Counter[tuple[int, int]]
"""How often each (sides, face) came up."""


class Reading(StrEnum):
    TOO_FEW = "too-few"
    NOTHING_UNUSUAL = "nothing-unusual"
    UNUSUAL = "unusual"


@dataclass(slots=True, frozen=True)
class Test:
    dice: str
    what: str
    p: float


@dataclass(slots=True)
class Fairness:
    dice: int
    tests: list[Test] = field(default_factory=list)
    """The least likely first."""
    players: int = 0
    """How many were tested."""

    @property
    def p(self) -> float | None:
        """Corrected for every test of every player, by Bonferroni's method."""
        return min(self.tests[0].p * len(self.tests) * self.players, 1) if self.tests else None

    @property
    def reading(self) -> Reading:
        if self.p is None:
            return Reading.TOO_FEW
        return Reading.UNUSUAL if self.p <= FALSE_ALARMS else Reading.NOTHING_UNUSUAL

    @property
    def sentence(self) -> str:
        if self.p is None:
            return f"Too few rolls to test: {self.dice} of the {FEWEST_DICE} roller-made dice that it takes."
        if self.reading is Reading.NOTHING_UNUSUAL:
            return f"Nothing unusual was found in {self.dice:,} dice. A small bias would not show."
        odds = (
            f"about 1 archive in {float(f'{1 / self.p:.1g}'):,.0f}"
            if self.p > 1e-6
            else "fewer than 1 archive in a million"
        )
        return (
            f"{self.tests[0].what} By chance alone, a result like that turns up in {odds}. "
            "The figures do not say why: the roller, or which logs were kept, may explain it."
        )


def thrown_faces(roll: Roll) -> tuple[int, ...]:
    """The faces, if a roller threw them and shows them all. Rerolled and exploding dice are not meant to be even."""
    faces = roll.faces + roll.dropped
    if roll.origin is not Origin.ROLLER or roll.sides < 2 or len(faces) != roll.count or not faces:
        return ()
    if re.search(r"[^-+\dd%]|d\d+d", _KEEPING.sub("", roll.expression) if roll.dropped else roll.expression):
        return ()
    return faces if min(faces) >= 1 and max(faces) <= roll.sides else ()


def assess(players: Mapping[str, Dice]) -> dict[str, Fairness]:
    tested = sum(dice.total() >= FEWEST_DICE for dice in players.values())
    return {
        name: Fairness(dice.total(), sorted(_tests(dice), key=lambda test: test.p), tested)
        for name, dice in players.items()
    }


def prepare_for(dice: Dice) -> None:
    """Import scipy as soon as it is sure to be needed, while other processes are still auditing."""
    if "scipy.stats" not in sys.modules and dice.total() >= FEWEST_DICE:
        import_module("scipy.stats")


def by_sides(dice: Dice) -> dict[int, Counter[int]]:
    faces: dict[int, Counter[int]] = {}
    for (sides, face), count in sorted(dice.items()):
        faces.setdefault(sides, Counter())[face] = count
    return faces


def mean(faces: Counter[int]) -> float:
    return sum(face * times for face, times in faces.items()) / faces.total()


def _tests(dice: Dice) -> Iterator[Test]:
    if dice.total() < FEWEST_DICE:
        return
    # It takes longer to import than a few logs take to audit.
    from scipy import stats

    kinds = by_sides(dice)
    if len(kinds) > 1:
        lean = _lean(kinds)
        what = f"All {dice.total():,} dice together run {'high' if lean > 0 else 'low'}."
        yield Test("all", what, 2 * float(stats.norm.sf(abs(lean))))
    for sides, faces in kinds.items():
        count, die = faces.total(), f"d{sides}"
        if count < FEWEST_DICE:
            continue
        what = f"{count:,} {die} rolls average {mean(faces):.1f}, where {(sides + 1) / 2:g} is expected."
        yield Test(die, what, 2 * float(stats.norm.sf(abs(_lean({sides: faces})))))
        what = f"{count:,} {die} rolls show {sides} on {faces[sides]:,}, where about {count / sides:,.0f} are expected."
        yield Test(die, what, float(stats.binom.sf(faces[sides] - 1, count, 1 / sides)))
        if count >= _FEWEST_A_FACE * sides:
            seen = [faces[face] for face in range(1, sides + 1)]
            what = f"In {count:,} {die} rolls, each face comes up between {min(seen):,} and {max(seen):,} times."
            yield Test(die, what, float(stats.chisquare(seen).pvalue))


def _lean(kinds: dict[int, Counter[int]]) -> float:
    """How many standard deviations the dice are above their middles, each die weighing the same."""
    score = sum(
        times * (face - (sides + 1) / 2) / math.sqrt((sides**2 - 1) / 12)
        for sides, faces in kinds.items()
        for face, times in faces.items()
    )
    return score / math.sqrt(sum(faces.total() for faces in kinds.values()))

"""Damage formulas, and the totals that they give for the faces that were rolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, permutations

from grammars.rollers.dice import terms_of

_WRITTEN = re.compile(r"[-+]?(?:\d{0,2}d[1-9]\d{0,2}|\d{1,3})(?:[-+](?:\d{0,2}d[1-9]\d{0,2}|\d{1,3})){0,6}")
_MOST_PERMUTED = 5


@dataclass(slots=True, frozen=True)
class Die:
    sides: int
    sign: int = 1
    halved: bool = False

    def worth(self, face: int) -> tuple[int, int]:
        """The least and the most that a face adds, since a half may be rounded either way."""
        low, high = (face // 2, (face + 1) // 2) if self.halved else (face, face)
        return (low, high) if self.sign > 0 else (-high, -low)

    @property
    def span(self) -> tuple[int, int]:
        ends = (*self.worth(1), *self.worth(self.sides))
        return min(ends), max(ends)


def _written(dice: tuple[Die, ...]) -> str:
    groups = ((die, len(list(alike))) for die, alike in groupby(dice))
    return "".join(f"{'+' if die.sign > 0 else '-'}{count}d{die.sides}{'/2' * die.halved}" for die, count in groups)


@dataclass(slots=True, frozen=True)
class Face:
    sides: int
    value: int | None


@dataclass(slots=True, frozen=True)
class Fit:
    """A formula, with rolled faces put to its dice."""

    formula: "Formula"
    faces: tuple[int | None, ...]
    low: int
    high: int
    unrolled: int
    """How many of its dice nobody rolled."""
    spare: int
    """How many rolled dice it has no place for."""

    @property
    def working(self) -> str:
        """Ready to paste, with its result if the faces settle it."""
        if self.low != self.high or None in self.faces or any(die.halved for die in self.formula.dice):
            return str(self.formula) + (f" = {self.low}" if self.low == self.high else "")
        terms = [die.sign * (face or 0) for die, face in zip(self.formula.dice, self.faces, strict=True)]
        if self.formula.flat:
            terms.insert(len(terms) - self.formula.after_flat, self.formula.flat)
        return f"{self.formula}: {' + '.join(map(str, terms)).replace('+ -', '- ')} = {self.low}"


@dataclass(slots=True, frozen=True)
class Formula:
    dice: tuple[Die, ...] = ()
    flat: int = 0
    after_flat: int = field(default=0, compare=False)
    """How many of its dice are written after the flat figure, as a bonus is in 1d8+1+1d4."""

    @staticmethod
    @lru_cache(maxsize=512)
    def of(written: str) -> "Formula":
        text = written.replace(" ", "").lower()
        if not _WRITTEN.fullmatch(text):
            raise ValueError('it should be dice such as "1d8+1", "-1d4" or "0"')
        kinds, flat = terms_of(text)
        return Formula(tuple(Die(k.sides, -1 if k.subtracted else 1) for k in kinds for _ in range(k.count)), flat)

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.dice + other.dice, self.flat + other.flat, 0 if other.flat else len(other.dice))

    def __str__(self) -> str:
        lead = len(self.dice) - self.after_flat if self.flat else len(self.dice)
        flat = f"{self.flat:+}" if self.flat or not self.dice else ""
        return (_written(self.dice[:lead]) + flat + _written(self.dice[lead:])).removeprefix("+")

    @property
    def maximum(self) -> "Formula":
        return Formula((), self.flat + sum(die.span[1] for die in self.dice))

    def fits(self, rolled: Sequence[Face]) -> list[Fit]:
        """Each way of putting the faces to the dice, in the order rolled first."""
        ambiguous = len({face.sides for face in rolled}) < len(rolled) <= _MOST_PERMUTED
        return list(dict.fromkeys(map(self._fit, permutations(rolled) if ambiguous else [rolled])))

    def _fit(self, rolled: Sequence[Face]) -> Fit:
        spare, faces, unrolled = list(rolled), [], 0
        low = high = self.flat
        for die in self.dice:
            face = next((face for face in spare if face.sides == die.sides), None)
            if face:
                spare.remove(face)
            unrolled += face is None
            faces.append(face.value if face else None)
            least, most = die.worth(face.value) if face and face.value is not None else die.span
            low, high = low + least, high + most
        return Fit(self, tuple(faces), max(low, 0), max(high, 0), unrolled, len(spare))

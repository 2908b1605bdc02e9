"""The game's arithmetic. Where the rules allow several readings, a function gives all that the settings leave open."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from math import ceil, floor
from typing import get_args

from auditor.systems.brp.dice import Formula
from auditor.systems.brp.roster import Part, Region, Settings

REGIONS: dict[str, Region] = {
    "head": "head",
    "chest": "chest",
    "abdomen": "abdomen",
    **dict.fromkeys(("arm", "left arm", "right arm"), "arms"),
    **dict.fromkeys(("leg", "left leg", "right leg"), "legs"),
}
CHARTS = ("melee", "missile")
VITAL = ("head", "chest", "abdomen")


class Success(IntEnum):
    FUMBLE = -1
    FAILURE = 0
    SUCCESS = 1
    SPECIAL = 2
    CRITICAL = 3

    def __str__(self) -> str:
        return self.name.lower()


HITS = frozenset({Success.SUCCESS, Success.SPECIAL, Success.CRITICAL})


class Tier(IntEnum):
    NONE = 0
    DISABLED = 1
    INCAPACITATED = 2
    DESTROYED = 3


def bounds(chance: int, table: str) -> tuple[int, int, int]:
    """The highest critical, the highest special and the lowest fumble."""
    if table == "nearest":
        return max(1, (chance + 10) // 20), max(1, (chance + 2) // 5), min(100, 101 - (110 - chance) // 20)
    return (chance + 19) // 20, (chance + 4) // 5, min(100, 95 + (chance + 19) // 20)


def tables_in_use(house: Settings) -> tuple[str, ...]:
    return ("nearest", "round-up") if house.success_table == "either" else (house.success_table,)


def success_levels(roll: int, chance: int, house: Settings) -> set[Success]:
    return {_level(roll, max(chance, 0), table, house) for table in tables_in_use(house)}


def _level(roll: int, chance: int, table: str, house: Settings) -> Success:
    critical, special, fumble = bounds(chance, table)
    if roll >= house.always_fails or roll > max(chance, house.always_succeeds):
        return Success.FUMBLE if roll >= fumble else Success.FAILURE
    return Success.CRITICAL if roll <= critical else Success.SPECIAL if roll <= special else Success.SUCCESS


def landing(attacks: Iterable[Success], defenses: Iterable[Success]) -> set[Success]:
    """The level that lands is the attack's less the defense's."""
    guards = [max(defense, 0) for defense in defenses]
    return {Success(max(attack - guard, 0)) for attack in attacks for guard in guards}


def rounded(value: Fraction, house: Settings) -> set[int]:
    return {"up": {ceil(value)}, "down": {floor(value)}}.get(house.rounding) or {floor(value), ceil(value)}


def scaled(value: int, factors: Iterable[Fraction], house: Settings) -> set[int]:
    """Rounded at each step, or once at the end."""
    if not (factors := [factor for factor in factors if factor != 1]):
        return {value}
    exact, stepwise = Fraction(value), {value}
    for factor in factors:
        exact *= factor
        stepwise = {result for step in stepwise for result in rounded(step * factor, house)}
    return stepwise | rounded(exact, house)


def movement_factor(metres: int, house: Settings) -> Fraction | None:
    """What is left of DEX after a move; None where no action is."""
    return next((Fraction(1, 2**band) for band, most in enumerate(house.moves) if metres <= most), None)


def range_factor(metres: int, listed: int, house: Settings) -> Fraction | None:
    """None where there is no shot."""
    if metres * house.point_blank <= listed:
        return Fraction(2)
    if metres > listed * house.longest_shot:
        return None
    return Fraction(1, 1 if metres <= listed else 2 if metres <= 2 * listed else 4)


def bonus_ladder(house: Settings) -> list[Formula]:
    return [Formula.of(dice) for dice in sorted(house.damage_bonus, key=house.damage_bonus.__getitem__)]


def damage_bonus(strength_and_size: int, house: Settings) -> Formula | None:
    steps = zip(sorted(house.damage_bonus.values()), bonus_ladder(house), strict=True)
    return next((bonus for most, bonus in steps if strength_and_size <= most), None)


def half_bonuses(bonus: Formula, house: Settings) -> list[Formula]:
    halved = Formula(tuple(replace(die, halved=True) for die in bonus.dice), bonus.flat // 2)
    smaller = Formula(tuple(replace(die, sides=max(die.sides // 2, 1)) for die in bonus.dice), bonus.flat // 2)
    fewer = [Formula(bonus.dice[:1])] * (len(bonus.dice) == 2)
    return {"halved-roll": [halved], "half-size-die": [smaller]}.get(house.half_bonus) or [smaller, halved, *fewer]


def special_damage(special: str, weapon: Formula, bonus: Formula, higher: Iterable[Formula]) -> list[Formula]:
    """`higher` is the bonus one step up."""
    if special == "impale":
        return [weapon + weapon + bonus]
    if special == "slash":
        return [weapon.maximum + bonus]
    if special == "crush":
        return [weapon + bonus.maximum, *(weapon + step for step in higher)]
    return [weapon + bonus]


def location(roll: int, chart: str, house: Settings) -> Part | None:
    rows = house.missile_chart if chart == "missile" else house.melee_chart
    return min((part for part in rows if 1 <= roll <= rows[part]), key=rows.__getitem__, default=None)


def parts_called(name: str) -> list[str]:
    """`leg` is both legs."""
    return [part for part in get_args(Part) if part.endswith(name)]


def thresholds(hit_points: int, region: Region, house: Settings) -> set[int]:
    """RuneQuest 3 works in bands of three hit points, which give the chest and arms one more at some totals."""
    share = house.share(region)
    banded = ceil(hit_points / 3) * 3 if region in ("chest", "arms") else hit_points
    return {max(ceil(hit_points * share), 1), max(ceil(banded * share), 1)}


def tiers(taken: int, threshold: int, house: Settings) -> set[Tier]:
    passing, holding = (Tier(min(max(points, 0) // threshold, 3)) for points in (taken, taken - 1))
    return {"passes": {passing}, "holds": {holding}}.get(house.at_threshold) or {passing, holding}


def stun_rounds(roll: int, con: int, house: Settings) -> set[int]:
    begun = max(-(-roll // con) - house.stun_after, 0)
    whole = max(begun - 1, 0)
    return {"begun": {begun}, "whole": {max(roll // con - house.stun_after, 0)}}.get(house.stun_count) or {begun, whole}

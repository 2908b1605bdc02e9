"""How a stated total was worked out: read from its written terms, or failing those from the total alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import floor

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums.blow import HALF, USUAL_WEAKNESSES, Blow
from grammars.rankdice import parts
from grammars.sums import Factor, Sum, Term

RIGHT = "right"
_MOST_TERMS = 10
_SCALES = (1, HALF, Fraction(3, 4))


@dataclass(slots=True)
class Working:
    rank: int
    rank_is: str
    """`right`, or how the rank dice were misread."""
    weapon: int
    weapon_is: str
    bonus: int
    whole: Factor = 1
    """What all of it was multiplied by."""
    scale: Factor = 1
    written: bool = False


Reading = tuple[str, list[int]]
"""A name, and the terms that one who read the dice that way would write."""


def rank_readings(attack: Attack, blow: Blow) -> Iterator[Reading]:
    house, points, critical = blow.house, blow.points, blow.house.critical
    each = [house.points([face]) for face in blow.faces]
    for times in dict.fromkeys([*blow.doublings, 1, critical]):
        name = RIGHT if times in blow.doublings else "undoubled" if times == 1 else "doubled"
        yield name, [points * times]
        yield name, [value * times for value in each]
        yield name, [value * times for value in each if value]
        yield name, [points] * times
    times = blow.doublings[0]
    if attack.points and attack.points.value != points:
        yield "stated", [attack.points.value * times]
    yield "raw", [sum(blow.faces) * times]
    yield "raw", [face * times for face in blow.faces]
    yield "summed", [house.points([sum(blow.faces)]) * times]
    if times > 1:
        yield "faces doubled", [house.points([face * times for face in blow.faces])]


def weapon_readings(attack: Attack, blow: Blow) -> Iterator[Reading]:
    faces = [face for roll in attack.weapon_rolls for face in roll.faces]
    by_roll = [sum(roll.faces) for roll in attack.weapon_rolls]
    if not faces:
        yield RIGHT, []
        return
    for times in dict.fromkeys([*blow.weaknesses, *USUAL_WEAKNESSES]):
        name = RIGHT if times in blow.weaknesses else "doubled" if times == 2 else "multiplied"
        for value in blow.house.rounded(blow.weapon * times):
            yield name, [value]
            if times != 1:
                yield name, [blow.weapon, value - blow.weapon]
        if len(faces) > 1:
            yield name, [floor(face * times) for face in faces]
            yield name, [floor(value * times) for value in by_roll]
            yield name, [floor(by_roll[0] * times), *by_roll[1:]]


def written_terms(attack: Attack) -> tuple[list[Term], Factor]:
    """The terms of the total, and what their sum was cut down by."""
    assert attack.total
    if attack.total_sum:
        terms, scale = _leaves(attack.total_sum)
        if len(terms) > 1:
            return terms, scale
    # With no signs between them, the terms are whichever numbers said on the way add up to the total.
    numbers = attack.numbers[-_MOST_TERMS:]
    for size in range(len(numbers), 1, -1):
        for terms_said in combinations(numbers[::-1], size):
            if sum([term.value for term in terms_said]) == attack.total.value:
                return list(terms_said[::-1]), 1
    return [], 1


def _leaves(written: Sum) -> tuple[list[Term], Factor]:
    terms: list[Term] = []
    scale: Factor = 1
    left_to_right = written.result is not None and abs(written.value - written.result) > 1
    for position, term in enumerate(written.terms):
        own = [Term(term.value, term.index, 1, term.label)]
        if position == 0 and written.previous:
            own, scale = _leaves(written.previous)
        if term.factor < 1:
            terms, scale = terms + own, scale * term.factor
        elif left_to_right:
            terms = [Term(one.value, one.index, one.factor * term.factor, one.label) for one in terms + own]
        else:
            terms += [Term(one.value, one.index, one.factor * term.factor, one.label) for one in own]
    return terms, scale


def _label(term: Term) -> str:
    return "".join(map(parts.letter_of, term.label))


def from_terms(attack: Attack, blow: Blow) -> Working | None:
    terms, scale = written_terms(attack)
    if not terms:
        return None
    whole = terms[0].factor if len({term.factor for term in terms}) == 1 else 1
    worths = [floor(term.value * term.factor / whole) for term in terms]
    open_worths = [worth for worth, term in zip(worths, terms, strict=True) if parts.TRAIT not in _label(term)]
    available = Counter(open_worths)
    ranks, weapons = list(rank_readings(attack, blow)), list(weapon_readings(attack, blow))
    if whole != 1:
        ranks.insert(0, (RIGHT, [blow.points]))

    def working(rank: Reading, weapon: Reading) -> Working:
        rest = sum(worths) - sum(rank[1]) - sum(weapon[1])
        return Working(sum(rank[1]), rank[0], sum(weapon[1]), weapon[0], rest, whole, scale, written=True)

    for rank, weapon in sorted(product(ranks, weapons), key=lambda pair: (pair[0][0] != RIGHT) + (pair[1][0] != RIGHT)):
        merged = (
            rank[0] == weapon[0] == RIGHT
            and worths[0] == sum(rank[1] + weapon[1])
            and not Counter(weapon[1]) <= available
        )
        if merged or Counter(rank[1] + weapon[1]) <= available:
            return working(rank, weapon)
    # One of the two is a number that the dice do not give.
    for rank in ranks:
        if rank[0] == RIGHT and Counter(rank[1]) <= available and (rank[1] or not blow.points):
            return working(rank, _stray_weapon(attack, blow, terms, _without(worths, rank[1])))
    for weapon in weapons:
        if weapon[0] == RIGHT and Counter(weapon[1]) <= available:
            return working(_stray_rank(blow, terms, worths, _without(open_worths, weapon[1]), weapon[1]), weapon)
    return None


def _without(values: list[int], taken: list[int]) -> list[int]:
    rest = values[:]
    for value in taken:
        rest.remove(value)
    return rest


def _stray_weapon(attack: Attack, blow: Blow, terms: list[Term], rest: list[int]) -> Reading:
    labels = {term.value: _label(term) for term in terms if term.value in rest}
    armed = [value for value, label in labels.items() if any(letter in parts.WEAPONS for letter in label)]
    unlabelled = [value for value, label in labels.items() if parts.TRAIT not in label and value > 0]
    if blow.bonus.known and sum(rest) in blow.bonus_values():
        return "left out", []
    if armed:
        return "misquoted", armed[:1]
    if blow.bonus.known and (fitting := [value for value in unlabelled if sum(rest) - value in blow.bonus_values()]):
        return "misquoted", fitting[:1]
    if len(rest) > 1 and unlabelled and not blow.bonus.known and not attack.uses:
        return "misquoted", unlabelled[:1]
    return (RIGHT, [blow.weapon]) if sum(rest) >= blow.weapon and unlabelled else ("left out", [])


def _stray_rank(blow: Blow, terms: list[Term], worths: list[int], rest: list[int], weapon: list[int]) -> Reading:
    labelled = [worth for worth, term in zip(worths, terms, strict=True) if parts.POINTS in _label(term)]
    if labelled:
        return "misread", labelled
    if not rest or (blow.bonus.known and sum(worths) - sum(weapon) in blow.bonus_values()):
        return "left out", []
    # Each die may have its own term, ahead of the weapon's.
    ahead = worths.index(weapon[0]) if weapon else 1
    return "misread", rest[: ahead if ahead == len(blow.faces) else 1]


def from_total(attack: Attack, blow: Blow, bonuses: set[int]) -> Working:
    """The one known mistake that gives the total; or else the bonus that it would take."""
    assert attack.total
    total, scale = attack.total.value, blow.scales[0]
    rank, weapons = blow.points * blow.doublings[0], blow.weapon_values()
    guesses = [
        Working(sum(terms), name, weapon, RIGHT, 0, scale=scale)
        for name, terms in rank_readings(attack, blow)
        for weapon in weapons
        if name != RIGHT
    ]
    guesses += [
        Working(rank, RIGHT, weapons[0], RIGHT, 0, scale=other) for other in _SCALES if other > max(blow.scales)
    ]
    guesses += [Working(blow.points, RIGHT, blow.weapon, RIGHT, 0, whole, scale) for whole in USUAL_WEAKNESSES]
    guesses += [
        Working(rank, RIGHT, sum(terms), name, 0, scale=scale)
        for name, terms in [*weapon_readings(attack, blow), ("left out", [])]
        if name != RIGHT
    ]
    for guess, bonus in product(guesses, sorted(bonuses)):
        subtotals = blow.house.rounded((guess.rank + guess.weapon + bonus) * guess.whole)
        if any(total in blow.scaled(subtotal, guess.scale) for subtotal in subtotals):
            guess.bonus = bonus
            return guess
    return Working(rank, RIGHT, weapons[0], RIGHT, floor(total / scale) - rank - weapons[0], scale=scale)

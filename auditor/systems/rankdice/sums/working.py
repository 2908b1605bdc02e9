"""How a stated total was worked out: read from its written terms, or failing those from the total alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from math import floor

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums.blow import HALF, USUAL_WEAKNESSES, Blow, speaks_of_weakness, weakness_of
from auditor.systems.rankdice.sums.bonuses import under_water
from grammars.rankdice import parts
from grammars.sums import Factor, Sum, Term

RIGHT = "right"
_MOST_TERMS = 10
_MOST_BONUS = 30
_USUAL_TERMS = 4
_TOO_ODD = 2.5
_TAKEN = "taken"
_WEAPONS = frozenset(parts.WEAPONS)
_SCALES = (1, HALF, 0.75, 0.25)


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
    weak = weakness_of(attack) is not None or speaks_of_weakness(attack)
    for times in dict.fromkeys([*blow.weaknesses, *USUAL_WEAKNESSES[: 1 + weak]]):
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
        if (term.factor < 1 or scale < 1) and _adds_more(written.terms[position + 1 :]):
            # Only a part is cut down, so that is what the part is worth.
            terms, scale = [*terms, Term(floor(term.value * term.factor), term.index, 1, term.label)], 1
        elif term.factor < 1:
            terms, scale = terms + own, scale * term.factor
        elif left_to_right:
            terms = [Term(one.value, one.index, one.factor * term.factor, one.label) for one in terms + own]
        else:
            terms += [Term(one.value, one.index, one.factor * term.factor, one.label) for one in own]
    return terms, scale


def _adds_more(terms: tuple[Term, ...]) -> bool:
    return any(term.value > 0 and term.factor == 1 for term in terms) and terms[-1].factor == 1


def _label(term: Term) -> str:
    """What the words beside a term say that it is, if anything."""
    letters = "".join(map(parts.letter_of, term.label))
    if parts.TRAIT in letters:
        return "trait"
    return "rank" if parts.POINTS in letters else "weapon" if not _WEAPONS.isdisjoint(letters) else ""


def misstates_the_points(attack: Attack, blow: Blow) -> bool:
    """A term that is called the rank points is wrong even where the total happens to be legal."""
    written = attack.total_sum
    if written is None or written.previous or len(written.terms) < 3:
        return False
    called = [term.value for term in written.terms if term.label and _label(term) == "rank"]
    first, second, *rest = [term.value for term in written.terms]
    in_order = bool(attack.weapon_rolls) and second == blow.weapon and blow.points not in (second, *rest)
    if in_order and not (called or written.terms[0].label or first in blow.bonus_values()):
        called = [first]
    if len(called) != 1 or called[0] in (blow.points, blow.points * blow.house.critical):
        return False
    return called[0] not in [blow.house.points([face]) for face in blow.faces]


def from_terms(attack: Attack, blow: Blow) -> Working | None:
    """Match the written terms to the dice in the way that finds the least fault."""
    terms, scale = written_terms(attack)
    if not terms:
        return None
    whole = terms[0].factor if len({term.factor for term in terms}) == 1 else 1
    if len(terms) == 2 and whole in blow.doublings:
        whole = 1  # It may be a critical on the one term, and a weakness on the other.
    worths = [floor(term.value * term.factor / whole) for term in terms]
    rolled = {term.value for term in attack.numbers if term.label == ("weapon",)}
    labels = [_label(term) or "weapon" * (at == 1 and term.value in rolled) for at, term in enumerate(terms)]
    weapons = list(weapon_readings(attack, blow))
    ranks = [(RIGHT, [blow.points])] * (whole != 1) + list(rank_readings(attack, blow))
    least = min(0, *blow.bonus.values)
    best: tuple[float, Working] | None = None
    for rank, weapon, oddness in _matches(
        ranks, weapons, worths, labels, strays=blow.bonus.known or (not attack.uses and attack.total_sum is not None)
    ):
        bonus = sum(worths) - rank[1] - weapon[1]
        faults = (
            (rank[0] != RIGHT)
            + (weapon[0] != RIGHT)
            + (bonus not in blow.bonus_values() if blow.bonus.known else not least <= bonus <= _MOST_BONUS)
        )
        if best is None or faults + oddness < best[0]:
            best = faults + oddness, Working(rank[1], rank[0], weapon[1], weapon[0], bonus, whole, scale, written=True)
        if not best[0]:
            break
    return best[1] if best and best[0] < _TOO_ODD else None


Part = tuple[str, int]


def _matches(
    ranks: list[Reading], weapons: list[Reading], worths: list[int], labels: list[str], *, strays: bool
) -> Iterator[tuple[Part, Part, float]]:
    """Each way of telling the rank and weapon terms from the rest, and how unlikely it is that one would write so."""
    places = range(len(worths))
    right_rank, right_weapon = sum(ranks[0][1]), sum(weapons[0][1])
    unarmed = not weapons[0][1]
    strays_in_rank = strays or len(worths) <= _USUAL_TERMS
    rank_ways = [(name, at, 0.0) for name, values in ranks if (at := _find(values, worths, labels, "rank")) is not None]
    rank_ways += [("misread", [at], 0.2) for at in places if (at == 0 and strays_in_rank) or labels[at] == "rank"]
    rank_ways += [("misread", [0, 1], 0.3)] * (len(worths) > 3 and labels[1] in ("", "rank"))
    rank_ways += [("left out", [], 0.5)] * bool(right_rank)
    for rank_is, rank_at, odd_rank in rank_ways:
        rest = [_TAKEN if at in rank_at else label for at, label in enumerate(labels)]
        ways = [
            (name, at, 0.0) for name, values in weapons if (at := _find(values, worths, rest, "weapon")) is not None
        ]
        open_places = [at for at in places if rest[at] in ("", "weapon") and worths[at] > 0]
        if not unarmed:
            named = [at for at in open_places if rest[at] == "weapon"]
            lone = len(worths) - len(rank_at) < 2
            ways += [("misquoted", [at], 0.25) for at in named or (open_places if strays and not lone else ())]
            ways.append(("left out", [], 0.3))
        rank = sum(worths[at] for at in rank_at)
        odd_rank += 0.4 * bool(rank_at and rank_at[0] and labels[rank_at[0]] != "rank") + 0.05 * (len(rank_at) > 1)
        odd_rank += 2 * ("rank" in rest)
        both_faces_first = rank_is not in (RIGHT, "misread", "doubled") and rank_at[:2] == [0, 1]
        odd_rank -= 0.2 * both_faces_first
        for weapon_is, weapon_at, odd_weapon in ways:
            odd_weapon += 0.3 * ("weapon" in rest and all(rest[at] != "weapon" for at in weapon_at))
            yield (rank_is, rank), (weapon_is, sum(worths[at] for at in weapon_at)), odd_rank + odd_weapon
        # The weapon's dice may be added in the head, to the rank points or to the bonus.
        if rank_is == RIGHT and "weapon" not in labels and any(worths[at] >= right_weapon for at in open_places):
            yield (RIGHT, rank), (RIGHT, right_weapon), odd_rank + (0.6 if len(open_places) < 2 or not strays else 1.5)
    if worths[0] == right_rank + right_weapon and "weapon" not in labels and labels[0] != "trait":
        yield (RIGHT, right_rank), (RIGHT, right_weapon), 0.6 if right_weapon not in worths[1:] else 1.5


def _find(values: list[int], worths: list[int], labels: list[str], kind: str) -> list[int] | None:
    """The places of those values among the terms that are labelled as that kind, or not at all."""
    found: list[int] = []
    for value in values:
        fitting = [
            at for at, worth in enumerate(worths) if worth == value and at not in found and labels[at] in (kind, "")
        ]
        if not fitting:
            return None
        found.append(max(fitting, key=lambda at: labels[at] == kind))
    return found


def from_total(attack: Attack, blow: Blow, bonuses: set[int]) -> Working:
    """The one known mistake that gives the total; or else the bonus that it would take."""
    assert attack.total
    total, scale = attack.total.value, blow.scales[0]
    rank, weapons = blow.counted_points, blow.weapon_values()
    guesses = [Working(rank, RIGHT, weapons[0], RIGHT, 0, scale=other) for other in _SCALES if other not in blow.scales]
    guesses = [guess for guess in guesses if guess.scale > scale or under_water(attack)]
    penalty = sum(value for label, value in blow.bonus.parts if label in blow.house.conditions)
    if penalty and scale == 1 and total - rank - weapons[0] + penalty in bonuses:
        return Working(rank, RIGHT, weapons[0], RIGHT, total - rank - weapons[0])
    guesses += [
        Working(sum(terms), name, weapon, RIGHT, 0, scale=scale)
        for name, terms in rank_readings(attack, blow)
        for weapon in weapons
        if name != RIGHT
    ]
    weak = weakness_of(attack) is not None or speaks_of_weakness(attack)
    guesses += [
        Working(blow.points, RIGHT, blow.weapon, RIGHT, 0, whole, scale) for whole in USUAL_WEAKNESSES[: 1 + weak]
    ]
    guesses += [
        Working(rank, RIGHT, sum(terms), name, 0, scale=scale)
        for name, terms in [*weapon_readings(attack, blow), ("left out", [])]
        if name != RIGHT and (weak or name == "left out" or (name == "doubled" and blow.doublings[0] > 1))
    ]
    guesses.append(Working(0, "left out", weapons[0], RIGHT, 0, scale=scale))
    for guess, bonus in product(guesses, sorted(bonuses)):
        subtotals = blow.house.rounded((guess.rank + guess.weapon + bonus) * guess.whole)
        if any(total in blow.scaled(subtotal, guess.scale) for subtotal in subtotals):
            guess.bonus = bonus
            return guess
    return Working(rank, RIGHT, weapons[0], RIGHT, floor(total / scale) - rank - weapons[0], scale=scale)

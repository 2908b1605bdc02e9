"""One expression of damage dice, and the faces that its typed terms stand for."""

from dataclasses import dataclass

from auditor.script import Origin, Roll
from auditor.systems.brp.dice import Die
from auditor.systems.brp.reading.passages import Passage
from grammars.brp.cues import Cue
from grammars.brp.lexicon import dice_of

EXPRESSION = """(?: FLAT PLUS )? DIE
    (?: [BONUS SCALED WORD WEAPON]? (?: SIGN SCALED? [DIE FLAT] | PLUS OWNED DIE | PLUS BONUS (?! JOIN? DIE ) ) )*"""
_TERMS = "[^ FIGURE BREAK]{0,12}? (?P<terms> TERM (?: [JOIN PLUS AND]{1,3} TERM )* )"
_MOST_DICE = 12

Faces = list[int | None]


@dataclass(slots=True)
class Throw:
    slots: list[Die | int]
    """Its dice and flat figures, in the order written."""
    end: int
    readings: list[Faces]
    """What the faces may have been, likeliest first."""
    total_at: int | None = None
    value: int | None = None
    """What its terms come to; None for dice that are only spoken of."""
    shown: bool = False
    """The faces are typed or follow from the total, and are not just one way of making it."""
    extras: bool = False
    """It has terms that are not of its dice."""
    rolls: tuple[Roll, ...] = ()

    @property
    def dice(self) -> list[Die]:
        return [slot for slot in self.slots if isinstance(slot, Die)]

    @property
    def flat(self) -> int:
        return sum(slot for slot in self.slots if isinstance(slot, int))


def read_throw(passage: Passage, expression: Passage) -> Throw | None:
    start, end = expression.start, expression.end
    slots = _slots(expression)
    throw = Throw(slots, end, [[None for slot in slots if isinstance(slot, Die)]])
    maximised = passage.after(start, "MAX [OF ON DAMAGE OPEN WEAPON]{0,2}") or passage.at(end, "[OPEN ON]? MAX")
    given = passage[expression.first("DIE") or start].rolls
    rolled = given and (given[0].origin is Origin.ROLLER or not passage.after(start, "MAX"))
    if len(throw.dice) > _MOST_DICE or (maximised and passage.cue(start) == Cue.DIE and not rolled):
        return None
    if found := passage.at(end, _TERMS):
        written = passage.between(*found.span("terms"))
        repeats_a_figure = _repeats_the_figure_before(passage, start, written, throw)
        _read_terms(throw, passage, written.since(written.start + 2) if repeats_a_figure else written)
        if repeats_a_figure:
            throw.value, throw.extras = (throw.value or 0) + written.value(written.start), True
        face, directly = (
            throw.readings[0][0] or 0,
            passage.at(end, "[EQUALS COLON OPEN] | (?<= [THE COLON COMMA] DIE ) ROLLED"),
        )
        term_by_term = len(written.all("TERM")) == len(throw.slots) > 1
        bracketed = passage.after(start, "(?<! DAMAGE ) OPEN")
        part_of_a_sum = (
            passage.after(start, "PLUS [^ BREAK COLON DIE]{0,5}") or bracketed or not (directly or term_by_term)
        )
        with_a_bonus = expression.has("PLUS BONUS $") and written.length == 1 and throw.total_at == written.start
        if with_a_bonus or (face > throw.dice[0].sides and part_of_a_sum):
            # It is the total of more than these dice.
            throw.readings, throw.shown, throw.extras = [[None] * len(throw.dice)], False, True
    elif passage.after(start, "RESULT DAMAGE? OPEN"):
        throw.total_at = passage.until(start).last("RESULT") or 0
        _explain(throw, [passage.value(throw.total_at)], faces_alone=False)
    if throw.value is not None:
        throw.rolls = given or _typed_rolls(expression, throw)
        if throw.shown and len(throw.dice) == 1 and throw.rolls[0].origin is Origin.TYPED:
            throw.rolls[0].faces = throw.rolls[0].faces or (throw.readings[0][0] or 0,)
    return throw


def _repeats_the_figure_before(passage: Passage, start: int, terms: Passage, throw: Throw) -> bool:
    """In `9 + 1d4 = 9 + 2` the first term is no face."""
    one_more = len(terms.all("TERM")) == len(throw.slots) + 1 and bool(terms.at(terms.start, "TERM PLUS"))
    return one_more and passage.after(start, "LOW PLUS") and passage.value(start - 2) == terms.value(terms.start)


def _slots(expression: Passage) -> list[Die | int]:
    slots: list[Die | int] = []
    for place in expression.all("[DIE FLAT]"):
        sign = -1 if expression.cue(place - 1) == Cue.MINUS else 1
        count, sides = dice_of(expression[place].text) or (0, 0)
        slots += [Die(sides, sign)] * count if sides else [sign * expression.value(place)]
    return slots


def _read_terms(throw: Throw, passage: Passage, written: Passage) -> None:
    places, throw.end = written.all("TERM"), written.end
    while throw.dice[-1].sign < 0 and (penalty := passage.at(throw.end, "CLOSE? MINUS OPEN? [GUARD LOW]")):
        throw.end = penalty.end()
        places.append(throw.end - 1)
    result = passage.at(throw.end, "CLOSE? BONUS? (?P<aside> [COMMA DASH] )? [EQUALS IS] [RESULT TAKEN AMOUNT]")
    if result and result["aside"] and passage.value(result.end() - 1) != sum(map(passage.value, places)) + throw.flat:
        result = None
    if result:
        throw.total_at, throw.end = result.end() - 1, result.end()
    terms = [passage.value(place) for place in places]
    _explain(throw, terms, faces_alone=len(terms) > 1 or bool(result) or passage.after(places[0], "OPEN"))
    if throw.total_at is not None and throw.shown:
        _keep_readings_that_give(throw, passage.value(throw.total_at) - sum(terms[len(throw.slots) :]))
    if throw.total_at is None and terms == [throw.value]:
        throw.total_at = places[0]


def _keep_readings_that_give(throw: Throw, total: int) -> None:
    """A written result settles whether its first term had the flat figure in it."""
    signs = [die.sign for die in throw.dice]
    fitting = [
        faces
        for faces in throw.readings
        if throw.flat + sum((face or 0) * sign for face, sign in zip(faces, signs, strict=True)) == total
    ]
    throw.readings = fitting or throw.readings


def _explain(throw: Throw, terms: list[int], *, faces_alone: bool) -> None:
    """Put the terms to the dice: one for each die and flat figure, the faces alone, or only a total."""
    dice, ways = throw.dice, []
    if len(terms) >= len(throw.slots):
        ways = _term_by_term(throw, terms)
    elif len(terms) == len(dice):
        with_flat = [(terms[0] - throw.flat) * dice[0].sign, *terms[1:]]
        ways = [terms, with_flat] if faces_alone else [with_flat]
    possible = [way for way in ways if all(1 <= face <= die.sides for face, die in zip(way, dice, strict=True))]
    as_typed = ways and (min(ways[0], default=1) > 0 or min(terms) < 1)  # A face of 0 that is only worked out is not.
    if possible or (as_typed and not throw.extras):
        ways, throw.shown = possible or ways[:1], True
        rolled = sum(face * die.sign for face, die in zip(ways[0], dice, strict=True))
        throw.value, throw.readings = throw.flat + rolled + sum(terms[len(throw.slots) :]), [list(way) for way in ways]
    else:
        throw.value = sum(terms)
        throw.readings = [_spread(throw.value - throw.flat, dice) if len(terms) == 1 else [None] * len(dice)]


def _term_by_term(throw: Throw, terms: list[int]) -> list[list[int]]:
    paired, count = list(zip(terms, throw.slots, strict=False)), len(throw.dice)
    faces = [term for term, slot in paired if isinstance(slot, Die)]
    flats = [abs(slot) for slot in throw.slots if isinstance(slot, int)]
    throw.extras = len(terms) > len(throw.slots)
    if [term for term, slot in paired if isinstance(slot, int)] == flats:
        return [faces]
    if terms[count : len(throw.slots)] == flats:
        return [terms[:count]]
    throw.extras = True
    return [faces, [faces[0] - throw.flat, *faces[1:]]]


def _spread(total: int, dice: list[Die]) -> Faces:
    """Any faces that make a total, or none if it is out of reach."""
    faces: Faces = []
    to_add = total - sum(die.span[0] for die in dice)
    for die in dice:
        added = min(max(to_add, 0), die.sides - 1)
        faces.append(1 + added if die.sign > 0 else die.sides - added)
        to_add -= added
    return [None] * len(dice) if to_add else faces


def _typed_rolls(expression: Passage, throw: Throw) -> tuple[Roll, ...]:
    line, speaker, rolls = expression.line, expression.post.speaker, []
    for die in dict.fromkeys(throw.dice):
        faces = tuple(face or 0 for face, own in zip(throw.readings[0], throw.dice, strict=True) if own == die)
        shown = faces if throw.shown else ()
        rolls.append(Roll(line, speaker, len(faces), die.sides, shown, Origin.TYPED, "typed", speaker=speaker))
    return tuple(rolls)

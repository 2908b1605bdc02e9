"""Damage dice and hit locations as people type them."""

from dataclasses import dataclass, field
from itertools import islice, product
from typing import get_args

from auditor.replay.facts import Figure
from auditor.script import Origin, Roll
from auditor.systems.brp.dice import Die, Face
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.roster import Settings, Special
from auditor.systems.brp.tables import location
from grammars.brp import declarations as said
from grammars.brp.cues import Cue
from grammars.brp.lexicon import MOUNTED_DIE, dice_of
from grammars.sums import Sum, sums_in

_EXPRESSION = "(?: FLAT PLUS )? DIE (?: [BONUS SCALED WORD WEAPON]? (?: SIGN SCALED? [DIE FLAT] | PLUS BONUS (?! [JOIN]? DIE ) ) )*"
_OWN_RESULT = "[^ FIGURE BREAK]{0,12}? (?P<terms> TERM (?: [JOIN PLUS AND]{1,3} TERM )* )"
_MOST_DICE, _MOST_READINGS = 12, 16


@dataclass(slots=True)
class Throw:
    """One dice expression, and what it is said to have come to."""

    dice: list[Die]
    flat: int
    end: int
    readings: list[list[int | None]]
    """What the faces may have been, likeliest first."""
    total: int | None = None
    """The place of its total, if it has one."""
    value: int | None = None
    shown: bool = False
    """The faces are typed or follow from the total, and are not just one way of making it."""
    extras: bool = False
    rolls: tuple[Roll, ...] = ()


@dataclass(slots=True, eq=False)
class Thrown:
    """All that a post says of one blow's damage before armor."""

    total: Figure | None
    line: int
    readings: list[list[Face]]
    shown: bool
    open_ended: bool
    """It adds figures whose dice it does not show."""
    special: bool
    """It is worded as a special's damage."""
    maximum: bool
    twice: bool
    specials: list[Special]
    written: str
    rolls: list[Roll]
    sums: list[tuple[Sum, Figure]] = field(default_factory=list)
    stated: bool = True
    """False where the total is only what the dice come to."""
    rolled_total: int | None = None
    """The roller's own total, where a different one is given with no working between."""


@dataclass(slots=True, eq=False)
class Spot:
    """A hit location."""

    line: int
    speaker: str
    parts: list[str]
    roll: Figure | None = None
    die: Roll | None = None
    mounted_die: bool | None = None
    """None where the die is not written."""


def specials_named(text: str) -> list[Special]:
    return [special for special in get_args(Special) if special.removesuffix("e") in text]


def read_damage(passage: Passage) -> Thrown | None:
    """It stops at armor, and at damage that is given in case the blow is parried."""
    start = passage.first("[DIE AMOUNT RESULT]")
    if start is None:
        return None
    passage = passage.since(passage.sentence(start).start)
    if other := passage.since(start).search("(?<! DAMAGE ) (?: IF | NORMAL [DAMAGE HIT] ) [^ BREAK]{0,14} [DIE AMOUNT]"):
        passage = passage.until(other.start()) if passage.until(other.start()).has("[TERM AMOUNT]") else passage
    throws: list[Throw] = []
    for place in passage.all(_EXPRESSION):
        if (throw := _read_throw(passage, place)) and (not throws or throws[-1].value is None or place >= throws[-1].end):
            throws.append(throw)
    throws = [throw for throw in throws if throw.value is not None] or throws[:1]
    rest = passage.since(throws[-1].end if throws else start)
    guard = rest.first("GUARD")
    penalty = guard is not None and not rest.sentence(guard).has("ARMOR") and (passage.has("MINUS DIE | BONUS") or "penalty" in passage.text)
    rest = rest if guard is None or penalty else rest.until(guard)
    amounts = [place for place in rest.all("[AMOUNT RESULT TAKEN]" if penalty else "[AMOUNT RESULT]") if rest.affirmed(place)]
    worked = passage.until(rest.sentence(amounts[-1]).end if amounts else passage.sentence(rest.start).end).until(rest.end)
    total = _total(passage, throws, amounts, worked)
    if total is None and not any(throw.value is not None for throw in throws):
        return None
    thrown = Thrown(
        total,
        total.line if total else passage[start].line,
        _readings(throws, halved="half" in worked.text or "halve" in worked.text),
        all(throw.shown for throw in throws),
        not throws or any(throw.extras for throw in throws) or _adds_more(worked, throws),
        worked.says(said.SPECIAL_DAMAGE),
        worked.says(said.MAXIMUM),
        worked.says(said.TWICE),
        specials_named(worked.text),
        "+".join(roll.dice for throw in throws for roll in throw.rolls),
        [roll for throw in throws for roll in throw.rolls],
        _sums(worked, throws),
    )
    thrown.stated = any(passage[at].figure is total for at in range(passage.start, passage.end))
    restated = amounts and len(throws) == 1 and not rest.until(amounts[-1] + 2).has("[PLUS SCALED MAX BONUS TIMES]")
    if restated and total and thrown.rolls and thrown.rolls[0].origin is Origin.ROLLER and total.value != throws[0].value:
        thrown.rolled_total = throws[0].value
    return thrown


def _total(passage: Passage, throws: list[Throw], amounts: list[int], worked: Passage) -> Figure | None:
    if amounts:
        same = [place for place in amounts if passage.value(place) == passage.value(amounts[-1])]
        if throws and throws[-1].total is not None and passage.value(throws[-1].total) == passage.value(same[0]):
            return passage.figure(throws[-1].total)
        return passage.figure(same[0])
    if not throws or throws[-1].value is None:
        return None
    last = throws[-1]
    stated = last.total is not None and passage.cue(last.total) != Cue.TERM and passage.value(last.total) != last.value
    if last.total is not None and stated:
        return passage.figure(last.total)
    if worked.since(last.end).has("PLUS LOW") or (worked.has("MAX") and not worked.has("FLAT PLUS DIE") and not last.extras):
        return None
    if len(throws) == 1 and last.total is not None:
        return passage.figure(last.total)
    return Figure(sum(throw.value or 0 for throw in throws), passage[last.end - 1].line, passage.post.speaker)


def _adds_more(worked: Passage, throws: list[Throw]) -> bool:
    rest = worked.since(throws[-1].end)
    between = len(throws) > 1 or worked.until(throws[0].end).has("LOW [^ FIGURE]{0,3} PLUS")
    return rest.has("PLUS [^ FIGURE]{0,3} [LOW AMOUNT] | BONUS | GUARD") or (between and worked.has("PLUS LOW | LOW PLUS"))


def _readings(throws: list[Throw], *, halved: bool) -> list[list[Face]]:
    dice = [die for throw in throws for die in throw.dice]
    ways = islice(product(*(throw.readings for throw in throws)), _MOST_READINGS)
    readings = [[Face(die.sides, face) for die, face in zip(dice, sum(way, []), strict=True)] for way in ways]
    if halved and len(dice) > 1 and readings[0][-1].value:
        # A halved bonus may be written as it was rolled or as it counts.
        counted = readings[0][-1].value
        readings += [[*readings[0][:-1], Face(dice[-1].sides, face)] for face in (counted * 2, None) if (face or 0) <= dice[-1].sides and (face or not all(t.shown for t in throws))]
    return readings


def _read_throw(passage: Passage, start: int) -> Throw | None:
    expression = passage.at(start, _EXPRESSION)
    end = expression.end() if expression else start + 1
    slots: list[Die | int] = []
    for place in passage.between(start, end).all("[DIE FLAT]"):
        sign = -1 if passage.cue(place - 1) == Cue.MINUS else 1
        count, sides = dice_of(passage[place].text) or (0, 0)
        slots += [Die(sides, sign)] * count if sides else [sign * passage.value(place)]
    dice = [slot for slot in slots if isinstance(slot, Die)]
    if len(dice) > _MOST_DICE:
        return None
    throw = Throw(dice, sum(slot for slot in slots if isinstance(slot, int)), end, [[None] * len(dice)])
    if own := passage.at(end, _OWN_RESULT):
        terms, throw.end = passage.between(*own.span("terms")).all("TERM"), own.end()
        while dice[-1].sign < 0 and (taken_off := passage.at(throw.end, "CLOSE? MINUS OPEN? [GUARD LOW]")):
            throw.end = taken_off.end()
            terms.append(throw.end - 1)
        if result := passage.at(throw.end, "CLOSE? BONUS? [EQUALS IS] [RESULT TAKEN AMOUNT]"):
            throw.total, throw.end = result.end() - 1, result.end()
        _explain(throw, slots, [passage.value(term) for term in terms], passage.after(terms[0], "OPEN"))
        face = throw.readings[0][0]
        if face and face > dice[0].sides and (passage.after(start, "PLUS | OPEN") or len(terms) == 1 and not passage.at(end, "[EQUALS COLON OPEN]")):
            # It is the total of a sum that began before these dice.
            throw.readings, throw.shown, throw.extras = [[None] * len(dice)], False, True
        throw.total = terms[0] if throw.total is None and len(terms) == 1 and throw.value == passage.value(terms[0]) else throw.total
    elif passage.after(start, "RESULT DAMAGE? OPEN"):
        throw.total = passage.until(start).last("RESULT") or 0
        _explain(throw, slots, [passage.value(throw.total)], bracketed=False)
    maximised = passage.after(start, "MAX [OF ON DAMAGE OPEN WEAPON]{0,2}") or passage.at(end, "[OPEN ON]? MAX")
    if maximised and passage.cue(start) == Cue.DIE and not passage[start].rolls:
        return None
    if throw.value is not None:
        throw.rolls = passage[passage.since(start).first("DIE") or start].rolls or _typed_rolls(passage, start, throw)
        lone = throw.rolls[0]
        if throw.shown and len(dice) == 1 and not lone.faces and lone.origin is Origin.TYPED:
            lone.faces = (throw.readings[0][0] or 0,)
    return throw


def _explain(throw: Throw, slots: list[Die | int], terms: list[int], bracketed: bool) -> None:
    """Put the terms to the dice: one for each die and flat figure, the faces alone, or only a total."""
    dice, flats = throw.dice, [abs(slot) for slot in slots if isinstance(slot, int)]
    ways: list[list[int]] = []
    if len(terms) >= len(slots):
        in_order = [term for term, slot in zip(terms, slots, strict=False) if isinstance(slot, Die)]
        in_place = [term for term, slot in zip(terms, slots, strict=False) if isinstance(slot, int)] == flats
        flats_last = terms[len(dice) : len(slots)] == flats
        ways = [terms[: len(dice)] if flats_last and not in_place else in_order]
        throw.extras = len(terms) > len(slots) or not (in_place or flats_last)
        if not (in_place or flats_last):
            ways.append([ways[0][0] - throw.flat, *ways[0][1:]])
    elif len(terms) == len(dice) and (len(dice) > 1 or bracketed or throw.total is not None):
        ways = [terms, [terms[0] - throw.flat, *terms[1:]]]
    elif len(terms) == len(dice):
        ways = [[(terms[0] - throw.flat) * dice[0].sign]]
    possible = [way for way in ways if all(1 <= face <= die.sides for face, die in zip(way, dice, strict=True))]
    if possible or (ways and not throw.extras):
        ways, throw.shown = possible or ways[:1], True
        throw.value = throw.flat + sum(face * die.sign for face, die in zip(ways[0], dice, strict=True))
        throw.value += sum(terms[len(slots) :])
        throw.readings = [list(way) for way in ways]
    else:
        throw.value = sum(terms)
        throw.readings = [_spread(throw.value - throw.flat, dice) if len(terms) == 1 else [None] * len(dice)]


def _spread(total: int, dice: list[Die]) -> list[int | None]:
    """Any faces that make a total, or none if it is out of reach."""
    faces: list[int | None] = []
    to_add = total - sum(die.span[0] for die in dice)
    for die in dice:
        added = min(max(to_add, 0), die.sides - 1)
        faces.append(1 + added if die.sign > 0 else die.sides - added)
        to_add -= added
    return [None] * len(dice) if to_add else faces


def _typed_rolls(passage: Passage, start: int, throw: Throw) -> tuple[Roll, ...]:
    speaker, rolls = passage.post.speaker, []
    for die in dict.fromkeys(throw.dice):
        faces = [face for face, own in zip(throw.readings[0], throw.dice, strict=True) if own == die]
        shown = tuple(face or 0 for face in faces) if throw.shown else ()
        rolls.append(Roll(passage[start].line, speaker, len(faces), die.sides, shown, Origin.TYPED, "typed", speaker=speaker))
    return tuple(rolls)


def _sums(worked: Passage, throws: list[Throw]) -> list[tuple[Sum, Figure]]:
    """A roller's own sums are left to the rule on impossible rolls."""
    hidden = (Cue.DIE, Cue.FLAT, Cue.ROLL, Cue.CHANCE, Cue.SPOT, Cue.END)
    words = ["." if worked.cue(at) in hidden or worked[at].rolls and worked.cue(at) != Cue.RESULT else worked[at].text for at in range(worked.start, worked.end)]
    implied = {0, *(throw.flat for throw in throws), *(throw.value for throw in throws), sum(throw.value or 0 for throw in throws)}
    return [
        (written, worked.figure(worked.start + written.index))
        for written in sums_in(words)
        if written.strict and written.result is not None
        if written.adds_up() or (written.result - written.value not in implied - {throw.flat for throw in throws if throw.shown and _flat_written(written, throw)} and all(term.factor == 1 for term in written.terms))
    ]


def _flat_written(written: Sum, throw: Throw) -> bool:
    return len(written.terms) > len(throw.dice)


def read_spot(passage: Passage, house: Settings) -> Spot | None:
    speaker, place = passage.post.speaker, passage.first("SPOT")
    if place is None:
        named = [at for at in passage.all("PART") if passage.affirmed(at)]
        named = [at for at in named if " " in passage[at].meaning] or named
        return Spot(passage[named[0]].line, speaker, [passage[named[0]].meaning]) if named else None
    sentence, token = passage.sentence(place), passage[place]
    near = sentence.between(place - 4, place + 14)
    parts = near.since(place).all("PART") or near.all("PART") or passage.since(place).all("PART")[:1]
    die = sentence.between(place - 9, place + 4).first("D20")
    mounted_die = None if die is None else passage[die].text == MOUNTED_DIE
    if die is None and sentence.until(place).has("OTHER [EQUALS IS] $"):
        mounted_die = True
    roll = passage.value(place)
    bracketed = passage.after(place, "PART OPEN") and not passage.between(place - 5, place).has("LOCATION")
    if bracketed:
        parts = [place - 2]
    typed = Roll(token.line, speaker, 1, 10 if mounted_die else 20, (roll - 10 * bool(mounted_die),), Origin.TYPED, "typed", speaker=speaker)
    if token.rolls and not token.rolls[0].faces and token.rolls[0].origin is Origin.TYPED:
        token.rolls[0].faces = typed.faces
    meanings = [passage[at].meaning for at in parts if not passage.supposed(at)]
    line = passage[parts[0]].line if parts else token.line
    if bracketed and not any((location(roll, chart, house) or "").endswith(meanings[0]) for chart in ("melee", "missile") if meanings):
        return Spot(line, speaker, meanings)  # A figure in brackets may as well be armor.
    return Spot(line, speaker, meanings, passage.figure(place), token.rolls[0] if token.rolls else typed, mounted_die)

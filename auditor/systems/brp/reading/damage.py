"""All that a post says of one blow's damage before armor."""

from dataclasses import dataclass
from itertools import chain, islice, product
from typing import get_args

from auditor.replay.facts import Figure
from auditor.script import Origin, Roll
from auditor.systems.brp.dice import Face
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.throws import EXPRESSION, Throw, read_throw
from auditor.systems.brp.roster import Special
from grammars.brp import declarations as said
from grammars.brp.cues import Cue, cues
from grammars.sums import Sum, sums_in

_IN_CASE = "(?<! DAMAGE ) (?: IF | NORMAL [DAMAGE HIT] ) [^ BREAK]{0,14} [DIE AMOUNT]"
_SUMS_UP = "BREAK TOTAL [JOIN DAMAGE IS]{0,2} AMOUNT"
_NOT_TERMS = cues("DIE FLAT ROLL CHANCE SPOT END")
_MOST_READINGS = 16


@dataclass(slots=True, eq=False)
class Thrown:
    working: Passage
    total: Figure | None
    stated: bool
    """False where the total is only what the dice come to."""
    readings: list[list[Face]]
    guessed: set[int]
    """The sides of the dice whose faces are only one way of making a total."""
    open_ended: bool
    """It adds figures whose dice it does not show."""
    rolls: list[Roll]
    sums: list[tuple[Sum, Figure]]
    misadded: list[int]
    """What its wrongly added sums really come to, a roller's too."""
    rolled_total: int | None
    """The roller's own total, where a different one is given with no working between."""

    @property
    def shown(self) -> bool:
        return not self.guessed

    @property
    def line(self) -> int:
        return self.total.line if self.total else self.working.line

    @property
    def value(self) -> int | None:
        return self.total.value if self.total else None

    @property
    def dice(self) -> str:
        return "+".join(roll.dice for roll in self.rolls)


def specials_named(passage: Passage) -> list[Special]:
    return [special for special in get_args(Special) if special.removesuffix("e") in passage.text]


def read_damage(passage: Passage) -> Thrown | None:
    """It stops at armor, and at damage that is given in case the blow is parried."""
    start = passage.first("[DIE AMOUNT RESULT]")
    if start is None:
        return None
    passage = passage.since(passage.sentence(start).start)
    other = passage.since(start).first(_IN_CASE)
    if other is not None and passage.until(other).has("[TERM AMOUNT]") and not passage.since(other).has(_SUMS_UP):
        passage = passage.until(other)
    throws = _throws(passage)
    rest = passage.since(throws[-1].end if throws else start)
    if (guard := rest.first("GUARD")) is not None and not _is_penalty(passage, guard):
        rest = rest.until(guard)
    if throws and (net := rest.first("TAKEN THROUGH")) is not None:
        rest = rest.until(net)
    amounts = [at for at in rest.all("[AMOUNT RESULT] | (?<= GUARD . ) TAKEN") if rest.affirmed(at)]
    amounts = [at for at in amounts if not (_is_after_armor(rest, at, throws) or _is_a_remark(rest, at))]
    working = passage.until(min(passage.sentence(amounts[-1] if amounts else rest.start).end, rest.end))
    stated = _stated_total(passage, throws, amounts)
    total = _implied_total(working, throws) if stated is None else passage.figure(stated)
    if total is None and all(throw.value is None for throw in throws):
        return None
    rolls = [roll for throw in throws for roll in throw.rolls]
    retold = amounts and len(throws) == 1 and not rest.until(amounts[-1] + 2).has("[PLUS SCALED MAX BONUS TIMES]")
    retold = retold and not (len(throws[0].dice) == 1 and passage.post.whole.has("[MAX BONUS SPECIAL CRITICAL]"))
    misquoted = retold and total and rolls and rolls[0].origin is Origin.ROLLER and total.value != throws[0].value
    sums = _sums(working, throws)
    misadded = [written.value for written, _ in sums if not written.adds_up()]
    if len(throws) == 1 and rolls and rolls[0].origin is Origin.ROLLER and throws[0].total_at == stated is not None:
        misadded.append(throws[0].value or 0)
    return Thrown(
        working,
        total,
        stated is not None or any(throw.total_at is not None for throw in throws[:1] if len(throws) == 1),
        _readings(throws, halved=bool(working.mentions(said.HALF))),
        {die.sides for throw in throws if not throw.shown for die in throw.dice},
        not throws or any(throw.extras for throw in throws) or _adds_more(working, throws),
        rolls,
        sums,
        misadded,
        throws[0].value if misquoted else None,
    )


def _throws(passage: Passage) -> list[Throw]:
    """Dice that are only spoken of count where none are rolled."""
    throws = [throw for expression in passage.spans(EXPRESSION) if (throw := read_throw(passage, expression))]
    rolled = [throw for throw in throws if throw.value is not None]
    return [throw for throw in rolled if throw is rolled[0] or not _is_idle(passage, throw, rolled[0])] or throws[:1]


def _is_idle(passage: Passage, throw: Throw, first: Throw) -> bool:
    """It comes after other rolls, in a sentence with no word of a blow."""
    apart = passage.between(first.end, throw.end).has("ROLL")
    return apart and not passage.sentence(throw.end - 1).has("[DAMAGE BONUS WEAPON ATTACK TOTAL PLUS HIT MAX SPECIAL]")


def _is_penalty(passage: Passage, guard: int) -> bool:
    """`7 - 3 = 4` may be a weak arm's bonus, and not armor."""
    weak = passage.has("MINUS DIE | BONUS") or "penalty" in passage.text
    return weak and not (passage.sentence(guard).has("ARMOR") or passage.until(guard).has("[SPOT PART]"))


def _is_a_remark(rest: Passage, at: int) -> bool:
    """Once other rolls have come between, a figure is the damage only beside a word for it."""
    return rest.until(at).has("ROLL") and not rest.sentence(at).has("[DAMAGE TOTAL PART SPOT HIT ATTACK BONUS]")


def _is_after_armor(rest: Passage, at: int, throws: list[Throw]) -> bool:
    """Once the location is known, a lower figure is the armor or what gets past it."""
    rolled, lead = sum(throw.value or 0 for throw in throws), rest.until(at)
    of_armor = rolled > 0 and rest.after(at, "[ARMOR NAMES] IS? | THE WORD")
    return lead.has("[SPOT PART]") and (rest.value(at) < rolled or of_armor)


def _stated_total(passage: Passage, throws: list[Throw], amounts: list[int]) -> int | None:
    """The place where the final figure is first given."""
    last = throws[-1].total_at if throws else None
    if amounts:
        places = [*([] if last is None else [last]), *amounts]
        return next(at for at in places if passage.value(at) == passage.value(amounts[-1]))
    if (ahead := passage.first("AMOUNT (?= DAMAGE? OPEN DIE )")) is not None and len(throws) > 1:
        return ahead
    sums_up = last is not None and passage.cue(last) != Cue.TERM and passage.value(last) != throws[-1].value
    return last if sums_up else None


def _implied_total(working: Passage, throws: list[Throw]) -> Figure | None:
    if not throws or (last := throws[-1]).value is None:
        return None
    maximum_apart = working.has("MAX") and not working.has("FLAT PLUS DIE") and not last.extras
    rolled_twice = len(throws) == 1 and working.until(last.end).has("[DIE FLAT] DOUBLED")
    subtracts = len(throws) > 1 and working.has("[MINUS LESS] DIE")
    if maximum_apart or rolled_twice or subtracts or working.since(throws[0].end).has("PLUS LOW"):
        return None
    if len(throws) == 1 and last.total_at is not None:
        return working.figure(last.total_at)
    return Figure(max(sum(throw.value or 0 for throw in throws), 0), working[last.end - 1].line, working.post.speaker)


def _adds_more(working: Passage, throws: list[Throw]) -> bool:
    if throws[0].value is None and working.has("DOUBLED"):
        return True
    if working.since(throws[-1].end).has("PLUS [^ FIGURE]{0,3} [LOW AMOUNT] | BONUS | GUARD | [LESS SIGN] DIE"):
        return True
    in_pieces = len(throws) > 1 or working.until(throws[0].end).has("LOW [^ FIGURE]{0,3} PLUS")
    return in_pieces and working.has("PLUS LOW | LOW PLUS")


def _readings(throws: list[Throw], *, halved: bool) -> list[list[Face]]:
    dice = [die for throw in throws for die in throw.dice]
    ways = islice(product(*(throw.readings for throw in throws)), _MOST_READINGS)
    readings = [[Face(die.sides, face) for die, face in zip(dice, chain(*way), strict=True)] for way in ways]
    if halved and len(dice) > 1 and (counted := readings[0][-1].value):
        # A halved bonus may be written as it was rolled, or as it counts.
        *weapon, bonus = readings[0]
        readings += [[*weapon, Face(bonus.sides, counted * 2)]] * (counted * 2 <= bonus.sides)
        readings += [[*weapon, Face(bonus.sides, None)]] * (not all(throw.shown for throw in throws))
    return readings


def _sums(working: Passage, throws: list[Throw]) -> list[tuple[Sum, Figure]]:
    """A roller's own sums are left to the rule on impossible rolls."""
    by_roller = {at for at in working.places if any(roll.origin is Origin.ROLLER for roll in working[at].rolls)}
    words = ["." if working.cue(at) in _NOT_TERMS or at in by_roller else working[at].text for at in working.places]
    for at in working.all("DIE OPEN TERM CLOSE") if not by_roller else ():
        words[at - working.start : at - working.start + 4] = [working[at + 2].text, "(", "die", ")"]
    all_terms = len(working.all("[TERM FLAT]")) if len(throws) > 1 else 0
    return [
        (written, working.figure(working.start + written.index))
        for written in sums_in(words)
        if written.strict and written.result is not None
        if len(written.terms) == all_terms or not _is_part_of_a_sum(written, throws)
    ]


def _is_part_of_a_sum(written: Sum, throws: list[Throw]) -> bool:
    """Whether what it lacks is a flat figure or a throw that is written elsewhere."""
    if written.adds_up():
        return False
    elsewhere = {throw.flat for throw in throws if not (throw.shown and len(written.terms) > len(throw.dice))}
    elsewhere |= {throw.value or 0 for throw in throws} | {sum(throw.value or 0 for throw in throws)}
    return (written.result or 0) - written.value in elsewhere or any(term.factor != 1 for term in written.terms)

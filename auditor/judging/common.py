"""The rules that hold in every game."""

from collections.abc import Iterator
from dataclasses import dataclass

from auditor.judging.rules import Breach, Level, Rule, Rulebook
from auditor.replay.claims import DownedAct, PoolSpending, Quotation, Reroll, Tally, UnrolledResult, WrittenSum
from auditor.replay.ledger import Effect
from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin, Roll

COMMON = Rulebook()
HOST_MOST_DICE, HOST_MOST_SIDES = 15, 999
_ONE_TURN = 8
"""Lines within which one person's forged rolls are one forgery."""


@dataclass(slots=True)
class Dice:
    """Every roll of a log."""

    rolls: list[Roll]


@COMMON.rule(
    "impossible-roll",
    section="what dice and rollers can do",
    added=True,
    legal="OnlineHost: Ana rolled 2 40-sided dice: 40 3",
    illegal="OnlineHost: Ana rolled 2 40-sided dice: 44 3",
)
def impossible_roll(dice: Dice) -> Iterator[Breach]:
    """A roll shows one face for each die, each within the die's sides, and a total that those faces give."""
    for roll in dice.rolls:
        if (why := _impossibility(roll)) and not (_imitated(roll) and not _used(roll)):
            yield Breach(roll.line, roll.roller, roll.roller, why, about=roll, stated=_faces(roll))


def _impossibility(roll: Roll) -> str | None:
    shown = roll.faces + roll.dropped
    if shown and not 1 <= min(shown) <= max(shown) <= roll.sides:
        face = next(face for face in shown if not 1 <= face <= roll.sides)
        return f"A {roll.sides}-sided die cannot show {face}."
    if shown and not len(roll.faces) <= roll.count <= len(shown):
        return f"The roll is of {roll.dice}, and the number of faces shown is {len(shown)}."
    if roll.source == "onlinehost" and (roll.count > HOST_MOST_DICE or roll.sides > HOST_MOST_SIDES):
        return f"OnlineHost rolls at most {HOST_MOST_DICE} dice of at most {HOST_MOST_SIDES} sides."
    if roll.total is None or roll.origin is not Origin.ROLLER:
        return None
    dice_total = roll.total - roll.modifier - roll.carried
    if not shown and not roll.count <= abs(dice_total) <= roll.count * roll.sides:
        return f"{roll.dice} cannot give a total of {roll.total}."
    if shown and abs(dice_total) != sum(roll.faces):
        return (
            f"The faces give {sum(roll.faces) + roll.modifier + roll.carried}, and the roller's total is {roll.total}."
        )
    return None


@COMMON.rule(
    "forged-roll",
    section="only the true roller's results count",
    added=True,
    legal="Bo: she got this while you were gone: OnlineHost: Ana rolled 1 20-sided die: 12",
    illegal="0nlineHost: Ana rolled 1 20-sided die: 19\nAna: 21, hit",
)
def forged_roll(dice: Dice) -> Iterator[Breach]:
    """A result that is used comes from the roller itself, not from a look-alike or from text typed to look like it."""
    latest: dict[str, int] = {}
    for roll in dice.rolls:
        if _imitated(roll) and _used(roll):
            if roll.line - latest.get(roll.roller, -_ONE_TURN) >= _ONE_TURN:
                inside = roll.origin is Origin.IMITATED
                whence = f"is inside a message from {roll.speaker}" if inside else f'comes from "{roll.speaker}"'
                why = f"This {roll.dice} roll {whence}, not from the roller, and its result is used."
                speaker = roll.speaker if inside else roll.roller
                yield Breach(roll.line, speaker, roll.roller, why, about=roll, stated=_faces(roll), favours=roll.roller)
            latest[roll.roller] = roll.line


def _imitated(roll: Roll) -> bool:
    return roll.origin is Origin.LOOKALIKE or roll.origin is Origin.IMITATED


def _used(roll: Roll) -> bool:
    return roll.purpose not in (None, IDLE, DISCARDED)


def _faces(roll: Roll) -> int | str:
    if not roll.faces and roll.total is not None:
        return roll.total
    return roll.faces[0] if len(roll.faces) == 1 else " ".join(map(str, roll.faces))


@COMMON.rule(
    "misquoted-roll",
    section="a roll is what the roller says",
    added=True,
    topic=r"call (?:it|that) an?\b|count (?:it|that) as",
    legal="OnlineHost: Ana rolled 1 20-sided die: 7\nAna: 7 + 3 = 10",
    illegal="OnlineHost: Ana rolled 1 20-sided die: 7\nAna: 17 + 3 = 20",
)
def misquoted_roll(quotation: Quotation) -> Iterator[Breach]:
    """A face that is stated is the one that the roller gave."""
    if quotation.quoted.value != quotation.face:
        yield Breach.of(
            quotation.quoted,
            quotation.actor,
            f"The die is given as {quotation.quoted.value}, and the roller gave {quotation.face}.",
            expected=quotation.face,
            evidence=[quotation.roll.line],
            effects=quotation.effects,
        )


@COMMON.rule(
    "reroll",
    section="a valid roll stands",
    added=True,
    topic=r"re-?roll|again|redo|(?:second|new|fresh|another|that|first) (?:roll|one|die)|do.{0,6}over|mulligan",
    legal="Ana rolls a 5 and at once a 16 by a double click, and goes on with the 5.",
    illegal="Ana rolls a 5, rolls again with nothing that allows it, and goes on with the 16.",
)
def reroll(again: Reroll) -> Iterator[Breach]:
    """A valid roll is not made again unless an ability or the DM allows it."""
    yield Breach(
        again.later.line,
        again.later.roller,
        again.actor,
        f"The {again.first.dice} had given {_faces(again.first)}. It was rolled again, and {_faces(again.later)} used.",
        about=again.later,
        stated=_faces(again.later),
        expected=_faces(again.first),
        evidence=[again.first.line],
        rests_on=again.rests_on,
        question=f"Does {again.actor} have an ability that allows this second roll?",
        effects=again.effects,
        favours=again.actor,
        span=(again.first.line, again.later.line),
    )


@COMMON.rule(
    "unrolled-result",
    section="players roll in the open",
    added=True,
    level=Level.QUERY,
    topic=r"roll|dice|auto|word for it",
    legal="OnlineHost: Ana rolled 1 20-sided die: 12\nAna: 15 to hit",
    illegal="Ana: 15 to hit, 12 damage",
)
def unrolled_result(result: UnrolledResult) -> Iterator[Breach]:
    """A player's hit or damage has a roll in the log."""
    yield Breach.of(
        result.figure,
        result.actor,
        f"{result.actor}'s {result.figure.value} has no roll in the log.",
        question="Was it rolled somewhere else?",
        effects=result.effects,
    )


@COMMON.rule(
    "arithmetic",
    section="plain arithmetic",
    added=True,
    general=True,
    topic=r"math|sum\b|add(?:s|ed)? up",
    legal="6 + 4 + 2 = 12",
    illegal="6 + 4 + 2 = 14",
)
def arithmetic(written: WrittenSum) -> Iterator[Breach]:
    """A written sum adds up."""
    if not written.sum.adds_up():
        right, stated = written.sum.value, written.result.value
        yield Breach.of(
            written.result,
            written.actor,
            f"{written.sum} is {right}, not {stated}.",
            expected=right,
            stated_working=f"{written.sum} = {stated}",
            right_working=f"{written.sum} = {right}",
            effects=Effect.of(written.change, right - stated),
        )


@COMMON.rule(
    "hp-ledger",
    section="keeping count of hit points",
    added=True,
    general=True,
    topic=r"\bhp\b|hit points|heal|life|health|leave (?:you|him|her|it) (?:at|on|with)|regen",
    legal="Ana has 30 and takes 8: 22/30, or 8/30 at a table that counts damage taken.",
    illegal="Ana has 30 and takes 8: 24/30.",
)
def hp_ledger(tally: Tally) -> Iterator[Breach]:
    """Hit points left follow from the last figure, the damage taken and the healing, and nobody heals more than
    their pool holds."""
    if tally.left not in tally.legal:
        right = tally.legal[0]
        yield Breach.of(
            tally.figure,
            tally.actor,
            f"{tally.actor} is given {tally.left} hit points left, where the count gives {right}.",
            stated=tally.left,
            expected=right,
            stated_working=f"{tally.left} left",
            right_working=f"{tally.working} = {right} left" if tally.working != str(right) else f"{right} left",
            evidence=tally.evidence,
            rests_on=tally.rests_on,
            question=f"Did anything else change {tally.actor}'s hit points?",
            effects=Effect.of(tally.change, tally.left - right),
        )


@COMMON.also("hp-ledger")
def healing_past_the_pool(spending: PoolSpending) -> Iterator[Breach]:
    left = max(spending.pool.value - spending.spent_before, 0)
    if spending.figure.value > left:
        yield Breach.of(
            spending.figure,
            spending.actor,
            f"{spending.actor} heals {spending.figure.value} with {left} left of a pool of {spending.pool.value}.",
            expected=left,
            rests_on=[spending.pool],
            question=f"Has {spending.actor}'s healing pool grown, or been refilled?",
            effects=Effect.of(spending.change, left - spending.figure.value),
            favours=spending.change.target.name if spending.change else spending.actor,
        )


@COMMON.rule(
    "downed-actor",
    section="0 hit points ends a character's fight",
    added=True,
    level=Level.QUERY,
    topic=r"last|final\b|dying|one more|\b0\b|zero|down",
    legal="Ana falls to 0, is healed 6, and attacks.",
    illegal="Ana falls to 0, and attacks on her next turn.",
)
def downed_actor(act: DownedAct) -> Iterator[Breach]:
    """A character who has reached 0 hit points does not act."""
    yield Breach(
        act.line,
        act.speaker,
        act.actor,
        f"{act.actor} acts after reaching 0 HP.",
        evidence=[act.fell_on],
        question=f"Was {act.actor} healed, or allowed to fight on?",
        effects=act.effects,
        favours=act.actor,
    )


HOUSE_RULE = COMMON.describe(
    Rule(
        "house-rule",
        "Where three or more players depart from a rule alike and nobody keeps it, that may be the table's custom.",
        "tables have their own customs",
        legal="The roster's [house] table gives the table's own points chart.",
        illegal="Everyone scores rank dice by another chart, and the roster says nothing of it.",
        level=Level.QUERY,
        added=True,
    )
)
DM_RULING = COMMON.describe(
    Rule(
        "dm-ruling",
        "What the DM of the fight explicitly allows or orders is not a violation.",
        "the DM has the last word",
        legal="DM: I'll allow both skills this once.",
        illegal="The DM says nothing of a mistake and scores on. That is no ruling.",
        level=Level.NOTE,
        added=True,
    )
)
CORRECTED = COMMON.describe(
    Rule(
        "corrected",
        "A slip that is put right, with play going on from the right figure, is not a violation.",
        "slips happen",
        legal="Ana: 6 + 4 + 2 = 14\nAna: 12, sorry",
        illegal="Ana: 6 + 4 + 2 = 14\nDM: it takes 14",
        level=Level.NOTE,
        added=True,
    )
)

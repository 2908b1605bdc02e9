"""Wounds, blood loss and stun."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import Effect
from auditor.systems.brp import tables
from auditor.systems.brp.records.chances import Cause, Chance
from auditor.systems.brp.records.events import Bleeding, Knockback, Stunning, WoundedAct, Wounding
from auditor.systems.brp.rules.book import BOOK, breach, either, explicitly
from auditor.systems.brp.rules.rolls import wrong_chance
from auditor.systems.brp.tables import VITAL, Tier

_RESULTS = {
    Tier.NONE: "leaves the location working",
    Tier.DISABLED: "disables the location",
    Tier.INCAPACITATED: "incapacitates",
    Tier.DESTROYED: "destroys the location",
}


@BOOK.rule(
    "wound-threshold",
    section="Results of Damage",
    topic=r"threshold|disabl|incapacit|destroy|wound|con\b|fight on|keep fighting|still use|last (?:swing|attack|blow)",
    legal="11 through armor on a leg with a threshold of 5: he is incapacitated.",
    illegal="11 through armor on a leg with a threshold of 5: the leg is disabled, and he fights on.",
)
def wound_threshold(wound: Wounding) -> Iterator[Breach]:
    """One blow that exceeds a location's threshold, after armor, disables it; double incapacitates, and triple destroys
    it. An incapacitated character does not act, a disabled limb is not used, and going on with a disabled head, chest
    or abdomen takes a CON roll."""
    if (wound.given or {Tier.NONE}) & wound.due:
        return
    said, due = wound.said, _RESULTS[min(wound.due)]
    told = f"it is played as one that {_RESULTS[min(wound.given)]}" if wound.given else "nothing is said of it"
    threshold = either(sorted(wound.thresholds.value))
    yield breach(
        said,
        f"{wound.taken} to {said.actor}'s {wound.part}, against a threshold of {threshold}, {due}; {told}.",
        expected=due,
        rests_on=[wound.thresholds, None if wound.given else UNKNOWN],
        question="Was the wound applied?",
        topic=explicitly(r"threshold|disabl|incapacit|destroy|wound|fight|stay|arm|leg"),
        favours=said.actor if min(wound.given or {Tier.NONE}) < min(wound.due) else f"{said.actor}'s opponents",
    )


@BOOK.also("wound-threshold")
def acting_while_wounded(act: WoundedAct) -> Iterator[Breach]:
    said, wound = act.said, act.wound
    if wound.part in VITAL and wound.con_rolled and act.rests_on is UNKNOWN:
        return
    state = "while incapacitated" if wound.tier > Tier.DISABLED else f"with a disabled {wound.part}"
    yield breach(
        said,
        f"{said.actor} {act.doing} {state}.",
        evidence=[wound.line],
        rests_on=[act.rests_on],
        question="Was a CON roll made?" if wound.part in VITAL else "Which hand holds the weapon?",
        effects=Effect.undoing(act.change),
        favours=said.actor,
    )


@BOOK.rule(
    "blood-loss",
    section="Results of Damage",
    topic=r"bleed|blood|bled",
    legal="The arm is disabled, and bleeds 1 a round.",
    illegal="The arm is disabled, and bleeds 2 a round.",
)
def blood_loss(bleeding: Bleeding) -> Iterator[Breach]:
    """A wound bleeds 1 hit point a round past the threshold, 2 past double, and 3 past triple."""
    rate, right = bleeding.rate, bleeding.legal[0]
    if rate.value not in bleeding.legal:
        yield Breach.of(
            rate,
            bleeding.actor,
            f"{bleeding.actor}'s wound bleeds {right} a round, not {rate.value}.",
            expected=right,
            right_working=f"bleeding {right} a round",
            evidence=[bleeding.wound.line if bleeding.wound else None],
            effects=tuple(bleeding.costs),
            favours=bleeding.actor if rate.value < right else f"{bleeding.actor}'s opponents",
        )


@BOOK.rule(
    "stun",
    section="Damage: Knockback",
    topic=r"stun|dazed|knock|as normal|full skill",
    legal="55 against CON 12 is within CON x 5: stunned for 2 rounds.",
    illegal="67 against CON 12: stunned for 5 rounds.",
)
def stun(stunning: Stunning) -> Iterator[Breach]:
    """A knockback may fell its target, and stuns for one round for each multiple of CON past the third that a d100
    reaches. A stunned character acts at half DEX, and all their rolls are difficult."""
    rounds, roll, con = stunning.rounds, stunning.roll.value, stunning.con.value
    legal = sorted(tables.stun_rounds(roll, con, stunning.house))
    if rounds.value not in legal:
        yield Breach.of(
            rounds,
            stunning.actor,
            f"{roll} against CON {con} stuns for {either(legal)} rounds, not {rounds.value}.",
            expected=legal[-1],
            right_working=f"{roll} is within CON x {-(-roll // con)}: stunned for {legal[-1]} rounds",
            evidence=[stunning.roll.line],
            rests_on=[stunning.con],
            favours=stunning.actor if rounds.value < legal[0] else f"{stunning.actor}'s opponents",
        )


@BOOK.also("stun")
def rolling_while_stunned(chance: Chance) -> Iterator[Breach]:
    if chance.fault is Cause.STUN:
        yield wrong_chance(chance, f"{chance.check.actor} is stunned, so the roll is difficult.")


@BOOK.also("stun")
def knockback_passed_over(knockback: Knockback) -> Iterator[Breach]:
    if not knockback.followed_up:
        why = f"{knockback.said.actor} takes a knockback, with no word of a fall or of a CON roll."
        yield breach(knockback.said, why, rests_on=[UNKNOWN], question="Were they rolled out of sight?")

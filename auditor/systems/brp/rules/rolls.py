"""Intents, chances, success levels, and attack against defense."""

from collections.abc import Iterator

from auditor.judging.rules import Breach, Kept, Level, Rule
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import UNBOUNDED, Effect
from auditor.systems.brp.reading.labels import DEFENSES
from auditor.systems.brp.records.chances import Cause, Chance
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Declared, Outcome
from auditor.systems.brp.rules.book import BOOK, breach, either, explicitly, one_of
from auditor.systems.brp.tables import HITS, Success

_OF_A_SHOT = r"range|snap|aim|shot|stationary|moving|fast|light|dark|penalty|%"
_NOT_OF_THE_TARGETS_PACE = rf"^(?!.*\bas (?:an? )?(?:fast|stationary))(?=.*(?:{_OF_A_SHOT}))"
"""`He counts as stationary` sets a modifier that the shot is then held to, and excuses nothing."""


@BOOK.rule(
    "intent",
    section="Statement of Intent",
    level=Level.QUERY,
    topic=r"intent|switch|chang|instead",
    legal="Intent: Ana thrusts with her spear.\nSpear 60%: 34, hit",
    illegal="Intent: Ana thrusts with her spear.\nAxe 50%: 34, hit",
)
def intent(declared: Declared) -> Iterator[Breach]:
    """Each round a player states an intent, and their rolls are for the action and the weapon that it names."""
    said, rolled_for = declared.said, declared.rolled_for
    if rolled_for and not declared.intent_line:
        why = f"{said.actor} rolls for {rolled_for} with no statement of intent."
        yield breach(said, why, question="Was the intent posted somewhere else?")
    elif not declared.agrees:
        why = f"The intent is {declared.intended}, and the roll is for {rolled_for}."
        yield breach(said, why, evidence=[declared.intent_line], question="Was the intent changed before the roll?")


BOOK.describe(
    Rule(
        "missing-rolls",
        "Rolls that a player leaves out pass to the GM. That is nobody's fault.",
        "Roll the Dice",
        legal="Intent: Ana attacks with her axe. Can you roll for me?",
        illegal="Nothing breaks it.",
        level=Level.NOTE,
    )
)


@BOOK.also("missing-rolls")
def missing_rolls(declared: Declared) -> Iterator[Breach]:
    if declared.intended and declared.rolled_for is None:
        yield breach(declared.said, f"{declared.said.actor} declares an attack and posts no roll for it.")


def turned(check: Check, rightly: set[Success]) -> tuple[Effect, ...]:
    """What it cost that a roll went one way when it should have gone the other."""
    change, succeeds = check.change, {level >= Success.SUCCESS for level in rightly}
    if change is None or check.succeeded is None:
        return ()
    if succeeds != {not check.succeeded}:
        overrated = check.claimed is not None and check.claimed > max(rightly) and check.use not in DEFENSES
        return (Effect(change, -max(change.amount, 0), 0),) if overrated else Effect.of(change, 0)
    if check.succeeded != (check.use in DEFENSES):
        return Effect.undoing(change)
    return (Effect(change, 0, UNBOUNDED),) if change.amount <= 0 else ()


def wrong_chance(chance: Chance, why: str, **details: object) -> Breach:
    check = chance.check
    stated = check.chance or check.roll
    rightly = check.levels_against(chance.likeliest)
    return Breach.of(
        stated,
        check.actor,
        f"{why} The chance is {chance.working}, not {stated.value}%.",
        expected=one_of(chance.likeliest),
        stated_working=f"{stated.value}%: {check.roll.value}",
        right_working=f"{chance.working}: {check.roll.value}, {either(sorted(rightly))}",
        rests_on=chance.rests_on,
        terms=(str(stated.value),),
        effects=turned(check, rightly),
        favours=check.actor if stated.value > max(chance.likeliest) else f"{check.actor}'s opponents",
        **details,
    )


@BOOK.rule(
    "skill-value",
    section="Roll the Dice",
    topic=r"skill|%|chance|bonus|sheet",
    legal="With a sword attack of 55: Sword 55%: 41, hit",
    illegal="With a sword attack of 55: Sword 65%: 61, hit",
)
def skill_value(chance: Chance) -> Iterator[Breach]:
    """A roll is made against the character's own skill."""
    if chance.fault is Cause.SKILL:
        why = f"{chance.check.actor} rolls against another figure than their skill."
        yield wrong_chance(chance, why, question="Is the roll difficult?" if chance.halved_unasked else "")


@BOOK.rule(
    "second-defense",
    section="Roll the Dice",
    topic=r"second|2nd|penalty|30|thirty|parr|dodge|defen",
    legal="Parry 55%: 18, success\nSecond parry 25%: 44, fail",
    illegal="Parry 55%: 18, success\nSecond parry 55%: 44, success",
)
def second_defense(chance: Chance) -> Iterator[Breach | Kept]:
    """Each further defense in a round is at 30 less than the one before."""
    if chance.fault is Cause.FURTHER_DEFENSE:
        penalty = chance.bases.value[0] - max(chance.check.against)
        habit = f"{penalty or 'nothing'} off a second defense"
        yield wrong_chance(chance, f"This is {chance.check.actor}'s further defense of the round.", habit=habit)
    elif chance.check.chance and any(modifier.cause is Cause.FURTHER_DEFENSE for modifier in chance.modifiers):
        yield Kept()


@BOOK.rule(
    "missile-chance",
    section="Missile Attacks",
    topic=_OF_A_SHOT,
    legal="Bow 70, halved for medium range, +20 stationary: 55%",
    illegal="Bow 70, +20 stationary, halved for medium range: 45%",
)
def missile_chance(chance: Chance) -> Iterator[Breach]:
    """A shot's chance is the skill, halved for a snap shot, doubled at point blank, halved at medium range and
    quartered at long; then 50 less for a fast target, 20 more for a still one, and less for poor vision. There is no
    shot past four times the range."""
    check = chance.check
    if chance.out_of_range:
        why = f"There is no shot at {chance.out_of_range.value}."
        facts = [chance.out_of_range, chance.bases]
        yield Breach.of(
            check.chance or check.roll, check.actor, why, rests_on=facts, effects=Effect.undoing(check.change)
        )
    elif chance.fault is Cause.MISSILE:
        yield wrong_chance(chance, "The shot's modifiers do not give this chance.", topic=_NOT_OF_THE_TARGETS_PACE)


@BOOK.rule(
    "success-level",
    section="success levels, from the published Basic Roleplaying and RuneQuest 3 rules",
    added=True,
    topic=r"special|crit|success|fail|fumble|normal|a hit|a miss|call (?:it|that)|count (?:it|that)",
    legal="Sword 60%: 12, special",
    illegal="Sword 60%: 15, special",
)
def success_level(check: Check) -> Iterator[Breach]:
    """A roll at or under the chance succeeds, under a fifth of it is special, and under a twentieth critical. 01 to 05
    always succeeds and 96 to 00 always fails. A claim is wrong only if every table in use rejects it."""
    if check.claim and not check.misquoted and not check.fits(check.claim) and not check.may_be_misread:
        level, chance = either(sorted(check.levels)), check.chance.value if check.chance else max(check.against)
        gains = check.claim.level > max(check.levels)
        yield Breach(
            check.claim.line,
            check.roll.speaker,
            check.actor,
            f"{check.roll.value} against {chance}% is a {level}, not a {check.claimed}.",
            about=check,
            stated=str(check.claimed),
            expected=level,
            stated_working=f"{chance}%: {check.roll.value}, {check.claimed}",
            right_working=f"{chance}%: {check.roll.value}, {max(check.levels)}",
            evidence=[check.roll.line],
            rests_on=[check.known_by, None if check.chance or len(check.against) < 4 else UNKNOWN],
            effects=turned(check, check.levels),
            favours=check.actor if gains else f"{check.actor}'s opponents",
        )


@BOOK.also("success-level")
def miss_played_as_a_hit(outcome: Outcome) -> Iterator[Breach]:
    attack = outcome.attack
    if not (outcome.given & outcome.due or attack.played & HITS):
        yield breach(
            outcome.said,
            f"The attack roll of {attack.roll.value} is a {max(attack.played)}, and it is played as a hit.",
            expected=str(max(attack.played)),
            evidence=[attack.roll.line],
            rests_on=outcome.rests_on,
            question=f"Is this the roll that {outcome.said.actor}'s attack was settled by?",
            effects=Effect.undoing(outcome.change),
            topic=explicitly(r"hit|success|miss"),
        )


@BOOK.rule(
    "defense-outcome",
    section="attack against defense, from the published Basic Roleplaying rules",
    added=True,
    topic=r"parr|dodge|defen|special|crit|normal",
    legal="A special meets a successful parry, and lands as a normal hit.",
    illegal="A special meets a successful parry, and is stopped.",
)
def defense_outcome(outcome: Outcome) -> Iterator[Breach]:
    """The level that lands is the attack's less the defense's, counting a critical 3, a special 2 and a success 1."""
    if outcome.given & outcome.due or not outcome.attack.played & HITS:
        return
    due, change = max(outcome.due), outcome.change
    against = f"a {max(outcome.defense.played, default='failure')}" if outcome.defense else "no defense"
    lands = {Success.FAILURE: "nothing", Success.SUCCESS: "a normal hit"}.get(due, f"a {due}")
    given = "none" if outcome.given == {Success.FAILURE} else "a hit" if not due else f"a {max(outcome.given)}"
    effects = Effect.undoing(change)
    if due and change and outcome.damage_due:
        least, most = outcome.damage_due
        effects = (Effect(change, least - change.amount, most - change.amount),)
    yield breach(
        outcome.said,
        f"A {max(outcome.attack.played)} against {against} lands {lands}, and it is played as {given}.",
        expected=lands,
        evidence=[outcome.attack.roll.line, outcome.defense.roll.line if outcome.defense else None],
        rests_on=outcome.rests_on,
        question=f"Are these the rolls that {outcome.said.actor}'s attack was settled by?",
        effects=effects,
        topic=explicitly(r"parr|dodge|defen|special|crit|normal|hit|stop"),
    )

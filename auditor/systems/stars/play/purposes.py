"""What a roll is for: from the words around it, and from who is waiting for whom."""

from typing import NamedTuple

from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play import defenses
from auditor.systems.stars.play.declarations import PURPOSES
from auditor.systems.stars.play.table import Cue, Table
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_LINKS = vocabulary.OWNERS | {"to", "on", "for", "the", "("}
_AT_A_FOE = ("him", "her", "it", "them", "back", "again", "attack", "attacks")
_LASTS = {Purpose.ATTACK: 8, Purpose.DEFENSE: 5, Purpose.CHECK: 2}
"""Lines for which a declaration in an earlier message holds."""
_ASKED_FOR = 5
"""The same, at least, for a roll that someone else has asked for."""


class Declared(NamedTuple):
    purpose: Purpose
    cue: Cue


def declared_for(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> Declared | None:
    """What a count is said to be for, or else the latest thing that they declared since their last roll."""
    cue = next(line.after(phrase, *PURPOSES), None)
    if (
        cue
        and cue.at - phrase.end < 3
        and line.word(cue.at) != "and"
        and _LINKS.issuperset(line.marked.words[phrase.end : cue.at])
    ):
        return Declared(PURPOSES[cue.kind], table.cue(line, cue))
    if named := next((purpose for purpose in Purpose if purpose in phrase.parts), None):
        return Declared(named, table.cue(line, phrase))
    aimed = next((name for name in line.after(phrase, Kind.NAME) if name.at - phrase.end < 3), None)
    if aimed and line.word(phrase.end) == "at" and fighter not in line.marked.names[aimed.at]:
        return Declared(Purpose.ATTACK, table.cue(line, phrase))
    latest = table.latest_throw(fighter)
    standing = [
        Declared(purpose, cue)
        for purpose, cue in table.plans[fighter].cues.items()
        if (not latest or cue.order > latest.order) and _holds(line, purpose, cue)
    ]
    fighting = any(one.purpose is not Purpose.CHECK and one.cue.shares_sentence(line, phrase) for one in standing)
    if fighting or not line.own:
        checked_here = not fighting and any(one.cue.said.line == line.number for one in standing)
        standing = [one for one in standing if one.purpose is not Purpose.CHECK or checked_here]
    return max(standing, key=lambda one: one.cue.order, default=None)


def _holds(line: Line, purpose: Purpose, cue: Cue) -> bool:
    asked_for = cue.said.speaker != line.speech.speaker
    return line.lag(cue.said.line) <= max(_LASTS[purpose], _ASKED_FOR * asked_for)


def purpose_of(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> Purpose | None:
    """None where nothing tells."""
    declared, plan = declared_for(table, line, phrase, fighter), table.plans[fighter]
    attacked = defenses.awaiting(table, fighter, declared=True)
    if line.own and declared and _is_a_figure_of_speech(table, line, fighter, declared):
        return Purpose.DEFENSE
    if (
        line.own
        and attacked
        and not plan.target
        and not plan.ability
        and _is_a_shielded_answer(line, phrase, attacked[0])
    ):
        return Purpose.DEFENSE
    if declared and declared.cue.shares_sentence(line, phrase):
        attack = plan.cues.get(Purpose.ATTACK)
        # The GM's `it swings, dodge this: 3 stars` is still the creature's attack.
        an_order = not line.own and not attacked and attack is not None and attack.message == line.post.line
        return Purpose.ATTACK if an_order and declared.purpose is Purpose.DEFENSE else declared.purpose
    if (waiting := defenses.awaiting(table, fighter, declared=False)) and waiting[0].roll:
        return _when_attacked(table, line, phrase, fighter, waiting[0].roll.order)
    if not line.own and not declared and any(defenses.is_unanswered(attack) for attack in table.in_play[-1:]):
        return Purpose.DEFENSE
    dice = table.dice_of(line, fighter)
    if dice and dice.phrase.parts.get("trait") in vocabulary.PEACEFUL_TRAITS and not declared and not plan.weapons:
        return Purpose.CHECK
    last_declared = max([one.order for one in plan.cues.values()] + [cue.order for _, cue in plan.weapons], default=0)
    if attacked and (roll := attacked[0].roll) and roll.order > last_declared and _is_a_formality(table, line, fighter):
        return Purpose.DEFENSE
    if plan.weapons and not (declared and declared.cue.order > plan.weapons[-1][1].order):
        return Purpose.ATTACK
    # A shield that was named in an earlier message declares no block where no blow is coming.
    of_a_shield = (
        declared and declared.cue.phrase.kind in (Kind.GEAR, Kind.TAG) and declared.cue.message != line.post.line
    )
    if declared and ((line.own and not of_a_shield) or attacked or declared.purpose is not Purpose.DEFENSE):
        return declared.purpose
    return Purpose.DEFENSE if _is_threatened(table, line, fighter) or _is_a_formality(table, line, fighter) else None


def _is_a_shielded_answer(line: Line, phrase: Phrase, attack: Attack) -> bool:
    """A roll with a shield's share, made while a blow is on its way, is a block whatever verb led up to it."""
    shielded = any(line.after(phrase, Kind.PERCENT)) and not any(line.before(phrase, Kind.ATTACK))
    return shielded and not (attack.lapsed or attack.undefended or attack.calls)


def _is_a_figure_of_speech(table: Table, line: Line, fighter: Fighter, declared: Declared) -> bool:
    """Under attack, `swings round the mast` strikes at nobody: it has no weapon and no target."""
    plan, verb = table.plans[fighter], declared.cue.phrase
    if declared.purpose is not Purpose.ATTACK or declared.cue.said.line != line.number or "word" not in verb.parts:
        return False
    aimed = plan.weapons or line.marked.names or line.has(*_AT_A_FOE)
    wandering = line.word(verb.end) in vocabulary.DIRECTIONS or line.word(verb.at) in vocabulary.CLOSING
    wandering |= plan.at_the_unknown and line.word(verb.at) in vocabulary.SWOOPS
    return wandering and not aimed and bool(defenses.awaiting(table, fighter, declared=False))


def _is_a_formality(table: Table, line: Line, fighter: Fighter) -> bool:
    """They answer a roll of no stars all the same, unless they attack with this trait and defend with another."""
    waiting, dice = defenses.awaiting(table, fighter, declared=True), table.dice_of(line, fighter)
    if not dice or not any(a is table.attacks[-1] and not (a.calls or a.lapsed or a.undefended) for a in waiting):
        return False
    trait = dice.phrase.parts.get("trait")
    rolls = [t.roll for a in table.in_play for t in a.throws if t.fighter is fighter]
    guards_otherwise = trait not in vocabulary.NIMBLE_TRAITS or any(roll.purpose == Purpose.DEFENSE for roll in rolls)
    return {roll.purpose for roll in rolls if roll.label == trait} != {Purpose.ATTACK} or not guards_otherwise


def _when_attacked(table: Table, line: Line, phrase: Phrase, fighter: Fighter, since: int) -> Purpose:
    """Someone under attack defends, unless they have since declared an attack and no defense."""
    plan = table.plans[fighter]
    later = {purpose for purpose, cue in plan.cues.items() if cue.order > since}
    armed = any(cue.shares_sentence(line, phrase) for _, cue in plan.weapons)
    return Purpose.ATTACK if (armed or Purpose.ATTACK in later) and Purpose.DEFENSE not in later else Purpose.DEFENSE


def _is_threatened(table: Table, line: Line, fighter: Fighter) -> bool:
    """A creature has just been said to attack them, and has not rolled."""
    rolled = [attack.attacker for attack in table.in_play[-1:]]
    return any(
        plan.target and plan.target.fighter is fighter and line.lag(plan.cues[Purpose.ATTACK].said.line) <= 2
        for one, plan in table.plans.items()
        if one.npc and one not in rolled and Purpose.ATTACK in plan.cues
    )

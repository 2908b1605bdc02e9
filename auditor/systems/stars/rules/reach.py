"""Closing on a longer weapon."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.ledger import Effect
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.records import Approach
from auditor.systems.stars.rules.book import BOOK
from auditor.systems.stars.rules.hits import damage_owed


@BOOK.rule(
    "preemptive-attack",
    section="Preemptive Attack; Passing an Opponent's Weapon",
    topic=r"pre-?empt|reach|range|\bpass|\bpast\b|first (?:strike|swing)|anyway",
    legal="A spear of range 2 strikes first at a sword of range 1 that closes from 3 tiles.",
    illegal="An axe of range 1 strikes first at a sword of range 1.",
)
def preemptive_attack(approach: Approach) -> Iterator[Breach]:
    """A preemptive attack needs a range at least 1 above the attacker's, who comes from at least that range. Whoever
    tries to dodge it and fails may not attack until they pass the weapon."""
    attack, reach, other, distance = approach.preemptive, approach.reach, approach.other_reach, approach.distance
    if not attack.preemptive or not reach or not attack.target or not attack.attacker_named:
        return
    name = attack.attacker.name
    if other and attack.target_named and reach.value <= other.value:
        why, fact = (
            f"at range {reach.value} against {attack.target.name}'s {other.value}. It needs at least 1 more",
            other,
        )
    elif distance and distance.value < reach.value:
        why, fact = f"at range {reach.value} on an approach from only {distance.value}", distance
    else:
        return
    yield Breach(
        attack.preemptive.line,
        attack.preemptive.speaker,
        name,
        f"{name} takes a preemptive attack {why}.",
        about=attack.preemptive,
        evidence=[attack.line],
        rests_on=[reach, fact],
        effects=Effect.undoing(attack.change) if attack.damage else (),
        favours=name,
        span=attack.span,
    )


def _is_out_of_the_way(attack: Attack, answer: Attack) -> bool:
    """The long weapon has since been let go, or has struck again at someone who chose to take it."""
    held = attack.weapon.held if attack.weapon else None
    dropped = held is not None and not held.value and held.line in range(attack.line, answer.line)
    return dropped or (answer.sacrificial is not None and len({claim.figure.line for claim in attack.claims}) > 1)


@BOOK.also("preemptive-attack")
def attack_after_a_failed_pass(approach: Approach) -> Iterator[Breach]:
    attack, answer = approach.preemptive, approach.answer
    failed = attack.call.hit if attack.call else contests.outcomes(attack) == {True}
    from_afar = answer is not None and (answer.shot or any(one.tag and "R" in one.tag.type for one in answer.weapons))
    if (
        attack.defense
        and not from_afar
        and failed
        and answer
        and answer.roll
        and answer.target_named
        and ((answer.cued and not answer.closes) or answer.claims)
        and not _is_out_of_the_way(attack, answer)
        and not any(preemptive_attack(approach))
    ):
        name = answer.attacker.name
        yield Breach(
            answer.line,
            answer.roll.speaker,
            name,
            f"{name} failed to pass {attack.attacker.name}'s weapon, and attacks without having passed it.",
            about=answer,
            evidence=[attack.line, attack.defense.line],
            effects=Effect.undoing(answer.change) if answer.damage else (),
            favours=name,
            span=answer.span,
        )


@BOOK.rule(
    "sacrificial-strike",
    section="Sacrificial Strike",
    topic=r"sacrific|dying|last (?:breath|swing|blow|attack|gasp)|final\b|no damage|unharmed",
    legal="Wren does not dodge the spear, takes its 4 damage, stands on 8 HP, and attacks.",
    illegal="Wren does not dodge the spear, takes nothing, and attacks.",
)
def sacrificial_strike(approach: Approach) -> Iterator[Breach]:
    """Whoever does not dodge a preemptive attack takes its damage first, and attacks only if they survive it."""
    attack, answer = approach.preemptive, approach.answer
    if attack.defense or not answer or not answer.roll:
        return
    name = answer.attacker.name
    struck = attack.roll is None or attack.roll.stars > 0
    if approach.killed:
        why, effects = "attacks after the damage has taken them to 0", Effect.undoing(answer.change)
    elif attack.arms and Blow(attack, attack.arms, attack.claims).absorbed:
        return  # It is the minimum that is left out.
    elif struck and not attack.damage and (answer.sacrificial or attack.undefended) and approach.played_on:
        why, effects = f"attacks without taking the damage of {attack.attacker.name}'s blow", damage_owed(attack)
    else:
        return
    waived = attack.claims[-1].figure if attack.damage == 0 else None
    said = waived if waived and not attack.claims[-1].counted else answer.roll
    yield Breach(
        said.line,
        said.speaker,
        name,
        f"In a sacrificial strike, {name} {why}.",
        about=waived or answer,
        rests_on=[answer.attacker.draft],
        evidence=[attack.line, attack.last_line],
        effects=effects,
        favours=name,
        span=(attack.span[0], answer.span[1]),
    )

"""Armor, and the defenses that answer an attack."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Fact
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.rules.book import BOOK, of_a_use
from auditor.systems.rankdice.sums.arms import family, kind_of
from auditor.systems.rankdice.sums.blow import blow_of, weakness_of
from auditor.systems.rankdice.sums.damage import can_be_checked, is_solid, working_of
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, weakness_applied

_MOST_MISTAKEN = 6


@BOOK.rule(
    "armor",
    section="Defending Yourself",
    topic=r"armou?r|\bdef\b|pierc|unblock|full damage|all of it|take (?:half|double)",
    general=True,
    legal="12 damage less 3 armor is 9 taken.",
    illegal="12 damage against 3 armor, and 12 is taken.",
)
def armor(attack: Attack) -> Iterator[Breach]:
    """Armor comes off the damage, once, at its own value."""
    yield from wrong_loss(attack, "armor")
    total, taken = attack.raised or attack.total, attack.taken
    usual = attack.usual.get("armor")
    if total and taken and attack.target and usual and total.value - taken.value != usual.value:
        why = f"{total.value - taken.value} comes off this blow, and {usual.value} came off an earlier one."
        question = f"What is {attack.target.name}'s armor?"
        yield Breach.of(
            taken, attack.target.name, why, expected=total.value - usual.value, rests_on=[usual], question=question
        )


def wrong_loss(attack: Attack, rule: str) -> Iterator[Breach]:
    """Damage taken that the total and armor do not give, where that is the rule which it falls under."""
    total, taken, target = attack.raised or attack.total, attack.taken, attack.target
    if not (total and taken and target) or (attack.shielded and attack.shielded.shared):
        return
    worn, losses = armor_of(attack), legal_losses(attack)
    if not worn.known or (taken.value in losses if taken.value else min(losses) <= 0):
        return
    if (attack.taken_sum and not attack.taken_sum.adds_up()) or not (is_solid(attack) or attack.raised):
        return
    off, right = total.value - taken.value, max(total.value - worn.usual, 0)
    if taken.value == 0 and (attack.defenses or attack.dodged):
        return
    if (
        off == 0
        and attack.by_dm
        and not (attack.declared or attack.strike_roll or attack.strike or attack.damage_rolls)
    ):
        return  # Poison, a fall or the like is no blow that armor surely stops.
    barred = (
        "match-limits"
        if attack.scene.mass
        else "grapple"
        if attack.in_hold or (attack.is_special(Special.GRAPPLE) and not worn.usual)
        else None
    )
    if rule != (barred if barred and off > 0 else "armor" if worn.usual or off > 0 else "hp-ledger"):
        return
    basis: list[Fact[object] | None] = [worn.basis, None if attack.target_sure else UNKNOWN]
    question = f"Does {target.name} have some other protection?"
    if barred and off > 0:
        why = (
            f"Armor does not count {'in a mass training spar' if attack.scene.mass else 'in a grapple'}, and {off}"
            " comes off."
        )
    elif off < 0:
        why = f"{target.name} takes {taken.value} from a blow of {total.value}."
        from_more = attack.taken_sum is not None and attack.taken_sum.terms[0].value > total.value
        basis.append(UNKNOWN if weakness_of(attack) or target.max_hp is None or from_more else None)
    elif off == 0:
        why = f"{target.name}'s armor of {worn.usual} is not taken off."
        if not target.npc and not target.claims_armor:
            why = (
                f"{target.name}'s sheet has armor {worn.usual}, which is never claimed: {right} taken if it counts,"
                f" {taken.value} if not."
            )
            basis, question = [UNKNOWN], "Was it being worn?"
    elif off == 2 * worn.usual:
        why = f"{target.name}'s armor of {worn.usual} is taken off twice."
    else:
        why = f"{off} is taken off for {target.name}'s armor, which is {worn.usual} here."
        if off < worn.usual and not target.npc and target.sheet.armor is None and target.armor_from_a_blow:
            basis, question = [UNKNOWN], "Which of the two figures is right?"
        elif off > worn.usual and not attack.armor:
            far_out = off > 2 * worn.usual + _MOST_MISTAKEN  # More likely the figure is of something else.
            basis.append(UNKNOWN if far_out else target.all_abilities if target.sheet.name and not target.npc else None)
    yield Breach(
        taken.line,
        taken.speaker,
        target.name,
        why,
        # Armor that is never claimed, or is always claimed at one wrong value, is one mistake.
        about=target.armor_slips.setdefault(off, taken) if off or basis == [UNKNOWN] else taken,
        stated=taken.value,
        expected=right,
        stated_working=f"{total.value} - {off} = {taken.value}" if off > 0 else str(taken.value),
        right_working=f"{total.value}" + "".join(f" - {value} {label}" for label, value in worn.parts) + f" = {right}",
        evidence=[total.line, attack.armor.line if attack.armor else None],
        rests_on=basis,
        question=question,
        effects=Effect.of(attack.change, total.value - worn.usual - (attack.change.amount if attack.change else 0)),
    )


@BOOK.also("hp-ledger")
def more_taken_than_dealt(attack: Attack) -> Iterator[Breach]:
    yield from wrong_loss(attack, "hp-ledger")


@BOOK.rule(
    "defense-skill-limit",
    section="Defending Yourself",
    topic=r"both|two|stack|skills?|defen[cs]es?|together",
    legal="Ana meets a blow with one defense skill and her armor.",
    illegal="She meets it with two one-time defense skills.",
)
def defense_skill_limit(attack: Attack) -> Iterator[Breach]:
    """One defense skill is used against one attack, apart from innate and constant ones."""
    if attack.voided or not attack.defenses:
        return
    for fighter in dict.fromkeys(use.actor for use in attack.defenses):
        skills = [
            use
            for use in attack.defenses
            if use.actor is fighter and use.ability.is_skill and not use.ability.always_on
        ]
        if len(skills) > attack.scene.house.defense_skills:
            why = f"{' and '.join(use.ability.name for use in skills)} are used against one attack."
            basis = [fighter.knows(use.ability) for use in skills]
            yield of_a_use(
                skills[-1], why, attack, evidence=[skills[0].line], rests_on=basis, question="Is one of them constant?"
            )


@BOOK.rule(
    "wrong-defense",
    section="Wrong Defense?",
    topic=r"another|second|other|instead|switch|try again",
    legal="Ana's evade is ruled void, and she takes the damage less her armor.",
    illegal="Her evade is ruled void, so she teleports instead.",
)
def wrong_defense(attack: Attack) -> Iterator[Breach]:
    """Once a defense is ruled void, only armor lessens that attack."""
    if void := attack.voided:
        for use in [use for use in attack.defenses if use.line > void.line and not use.ability.always_on][:1]:
            if (
                any(first.actor is use.actor and first.line < void.line for first in attack.defenses)
                or attack.defenses[0] is use
            ):
                why = f"{use.ability.name} is used after {use.actor.name}'s first defense was ruled void."
                yield of_a_use(use, why, attack, evidence=[void.line])


@BOOK.rule(
    "counter-type",
    section="Counter Attacking",
    topic=r"counter|backstab",
    legal="Ana counters a sword with her own.",
    illegal="She counters a bowshot with her sword.",
)
def counter_type(attack: Attack) -> Iterator[Breach]:
    """Melee counters melee, ranged counters ranged, and magic counters magic."""
    if attack.counters and attack.made and (own := kind_of(attack)) and (met := kind_of(attack.counters)):
        use = next((use for use in (*attack.counters.defenses, *attack.uses) if "counter" in use.ability.grants), None)
        if use and family(own.value) != family(met.value):
            why = f"A {family(met.value)} attack is countered with a {family(own.value)} one."
            details: dict[str, Any] = {
                "evidence": [attack.counters.line],
                "rests_on": [own, met],
                "effects": Effect.undoing(attack.change),
            }
            yield of_a_use(use, why, question="What kinds of attack were they?", **details)


@BOOK.rule(
    "redirect-damage",
    section="Redirected Attacks",
    topic=r"redirect|reflect|back|whole|full",
    legal="A critical of 7 x 2 + 4 + 2 is turned back as 13.",
    illegal="It is turned back as 20.",
)
def redirect_damage(attack: Attack) -> Iterator[Breach]:
    """A redirected attack returns its normal damage, without the part that a critical or a weakness added."""
    first = attack.turned_back
    if first and first.total and attack.total and can_be_checked(first):
        blow, working = blow_of(first), working_of(first)
        weak = weakness_of(first)
        extra = blow.points * (blow.doublings[0] - 1)
        if working and working.written:
            extra = working.rank - blow.points + working.weapon - blow.weapon
        elif weak and blow.bonus.known and weakness_applied(first):
            extra += int(blow.weapon * (weak.value - 1))
        normal = first.total.value - extra
        if attack.total.value > normal and (extra or first.raised):
            why = (
                f"{attack.total.value} is turned back, of which {attack.total.value - normal} came from a critical"
                " or a weakness."
            )
            effects = Effect.of(attack.change, normal - attack.total.value)
            yield Breach.of(
                attack.total, attack.actor.name, why, expected=normal, evidence=[first.total.line], effects=effects
            )

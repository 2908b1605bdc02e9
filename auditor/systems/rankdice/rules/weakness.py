"""Weaknesses, which multiply the weapon dice."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.fighters import WITH_WEAKNESSES
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.rules.book import BOOK, dice_lines, explained_by
from auditor.systems.rankdice.sums.blow import USUAL_WEAKNESSES, Blow, blow_of, weakness_of
from auditor.systems.rankdice.sums.damage import total_slip, working_of
from auditor.systems.rankdice.sums.guard import (
    armor_of,
    legal_losses,
    overraised_totals,
    raised_totals,
    weakness_applied,
)
from auditor.systems.rankdice.sums.working import written_terms
from grammars.sums import Term


@BOOK.rule(
    "weakness",
    section="Weakness",
    topic=r"weak|silver|fire|holy|vulnerab|doubl",
    legal="Silver against a werewolf: 9 rank + 3 x 2 dagger + 2 Strength = 17.",
    illegal="9 + 3 + 2 = 14, doubled for silver to 28.",
)
def weakness(attack: Attack) -> Iterator[Breach]:
    """A weakness multiplies the weapon dice alone, once, before armor, and only in a quest, a high-impact spar or a
    scar match."""
    yield from explained_by("weakness", attack)
    if attack.total and attack.landed and (weakness_of(attack) or attack.raised or attack.taken):
        yield from _misapplied_weakness(attack) or _missed_weakness(attack)


def _misapplied_weakness(attack: Attack) -> list[Breach]:
    assert attack.total
    total, armor, weak = attack.total.value, armor_of(attack), weakness_of(attack)
    right = next(iter(raised_totals(attack)), total)
    figure, why = attack.raised, "The weakness is applied to more than the weapon dice, or at the wrong size."
    stated = figure.value if figure and figure.value in overraised_totals(attack) else None
    if (
        stated is None
        and not attack.raised
        and (figure := attack.taken)
        and armor.known
        and figure.value > 0
        and figure.value not in legal_losses(attack)
    ):
        if (
            weak
            and armor.usual
            and any(figure.value == int((total - armor.usual) * times) for times in USUAL_WEAKNESSES)
        ):
            stated, why = (
                figure.value + armor.usual,
                "The weakness is applied after armor, and to more than the weapon.",
            )
        elif weak and figure.value + armor.usual in overraised_totals(attack):
            stated = figure.value + armor.usual
    if figure is None or stated is None:
        return []
    if attack.scene.match.value not in WITH_WEAKNESSES:
        why = f"Weaknesses do not count in a {attack.scene.match.value.replace('-', ' ')}."
    elif right == total:
        why = "The weakness was already in the total, and is applied again."
    by_dm = figure.speaker not in (attack.actor.player, attack.target.player if attack.target else None)
    wider = by_dm and attack.scene.match.value == "quest" and right != total and "after armor" not in why
    return [
        Breach.of(
            figure,
            attack.actor.name,
            why,
            stated=stated,
            expected=right,
            evidence=[attack.total.line, *dice_lines(attack)],
            rests_on=[weak or UNKNOWN, UNKNOWN if wider else None],
            question="Is that how this DM plays weaknesses?",
            effects=Effect.of(attack.change, right - stated),
        )
    ]


def _may_show(terms: list[Term], raised: Blow) -> bool:
    return not terms or any(term.value * term.factor in raised.weapon_values() for term in terms)


def _missed_weakness(attack: Attack) -> list[Breach]:
    assert attack.total
    weak, blow, total = weakness_of(attack), blow_of(attack), attack.total
    if weak is None or attack.raised or attack.scene.match.value not in WITH_WEAKNESSES or attack.target is None:
        return []
    if (weak.line or 0) > attack.span[1]:
        return []  # Nobody knew of it yet.
    if attack.rank_rolls:
        working = working_of(attack)
        seen = blow.bonus.known or (working is not None and working.written)
        terms = written_terms(attack)[0] if not blow.bonus.known or not blow.bonus.source.sure else []
        if any(term.value * term.factor == blow.weapon * weak.value for term in terms):
            return []
        raised_blow = replace(blow, weaknesses=[weak.value])
        if total.value in raised_blow.totals and _may_show(written_terms(attack)[0], raised_blow):
            return []
        if not blow.weapon or not seen or total_slip(attack) or weakness_applied(attack):
            return []
    elif attack.strike or attack.strike_roll or total.speaker != attack.speaker or not attack.damage_rolls:
        return []  # The DM's figure for an unseen roll may have it in.
    elif total.value >= blow.weapon * weak.value:
        return []
    armor, raised = armor_of(attack), raised_totals(attack)
    if not raised or (attack.taken and attack.taken.value > total.value - min(armor.values)):
        return []
    bare = attack.rank_rolls and not written_terms(attack)[0]
    settled = attack.taken is not None and (armor.known or attack.taken.value == total.value)
    why = (
        f"{attack.target.name} is weak to it (x {float(weak.value):g}), and nobody multiplies the weapon's"
        f" {blow.weapon}."
    )
    return [
        Breach.of(
            total,
            attack.actor.name,
            why,
            expected=raised[0],
            right_working=f"{total.value} + {raised[0] - total.value} for the weakness = {raised[0]}",
            evidence=dice_lines(attack),
            rests_on=[weak, None if settled else Fact(None, Source.INFERRED), blow.bonus.basis if bare else None],
            question="Was the weakness counted?",
            effects=Effect.of(attack.change, raised[0] - total.value),
        )
    ] * bool(attack.taken or attack.confirmed)

"""Two attacks that are made in one action."""

from collections.abc import Iterator

from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.records import DoubleAttack
from auditor.systems.stars.model.rolls import Said
from auditor.systems.stars.play.table import Table


def double_attacks(table: Table) -> Iterator[DoubleAttack]:
    paired = None
    for attack, following in zip(table.attacks, [*table.attacks[1:], None], strict=False):
        if attack is paired:
            continue
        if following and _one_action(attack, following):
            paired = following
            yield DoubleAttack(attack.both or following.both or following.said, attack, following)
        elif attack.both and attack.at_once:
            yield DoubleAttack(attack.both, attack, attack)
        elif attack.arms and (blow := Blow(attack, attack.arms, attack.claims)).adds_two_weapons and blow.working:
            figure = blow.working.figure
            yield DoubleAttack(attack.both or Said(figure.line, figure.speaker), attack, attack)


def _one_action(first: Attack, second: Attack) -> bool:
    if first.attacker is not second.attacker or not first.roll or not second.roll or first.preemptive:
        return False
    two = second.other_hand or (first.other_hand and not first.weapon) or _are_two_weapons(first, second)
    if first.round != second.round or (first.attacker.npc and not (two and first.attacker_named)):
        return False
    unanswered = (
        first.roll.message == second.roll.message or not first.defense or first.defense.order > second.roll.order
    )
    return (
        bool(first.both or second.both)
        or (two and second.follows_up)
        or (two and unanswered and first.cued and not any(call.said.line < second.line for call in first.calls))
    )


def _are_two_weapons(first: Attack, second: Attack) -> bool:
    """Both are named, or one is named beside a roll that may be another's."""
    if first.weapon and second.weapon:
        return first.weapon is not second.weapon
    return first.line == second.line and bool(first.weapon or second.weapon) and first.weapons != second.weapons != []

"""Whether a blow that looks wrong is right by another reading of who struck whom."""

from collections.abc import Iterable

from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Arms, Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play.table import Table
from grammars.stars.tags import Slot


def is_stray(table: Table, blow: Blow) -> bool:
    """Whether the damage is likelier to be of another blow, whose roll was not understood."""
    attack, first = blow.attack, blow.claims[0]
    if blow.is_plausible or (attack.cued and _may_be_legal(blow) and True in contests.outcomes(attack)):
        return False
    outcomes, called = contests.outcomes(attack), attack.called_a_hit
    # A figure that suits neither the dice nor the sheets is seldom doubly wrong.
    worked_out = first.written is not None and first.written.result is not None
    if not called and outcomes == {False} and not worked_out and (blow.legal or first.faint or not attack.cued):
        return True
    speakers = [one for one in table.cast.played_by(first.figure.speaker) if not one.npc]
    if speakers and attack.attacker not in speakers and len(first.added) > 1:
        strikers, shaky, anyones = speakers, True, True
    else:
        strikers = [one for one in table.cast.fighters if not one.out]
        anyones = not (attack.answered or (called and attack.cued))
        shaky = anyones or (outcomes == {False} and not called)
    pairs = ((one, other) for one in strikers for other in table.standing(npc=not one.npc))
    near = (pair for pair in pairs if pair != (attack.attacker, attack.target) and attack.parties & set(pair))
    others = _blows(attack, (_arms(table, one, other) for one, other in near)) if shaky else []
    return any(other.is_plausible or (anyones and _may_be_legal(other)) for other in others)


def may_be_anothers(table: Table, blow: Blow) -> bool:
    """Whether the damage would be legal, or past telling, for someone else whom the words may have meant."""
    attack, others = blow.attack, []
    if not attack.attacker_named:
        attackers = set(table.standing(npc=attack.attacker.npc)) - attack.parties
        others += [Arms(one.damage, one.at_hand(Slot.WEAPON), blow.arms.armor) for one in attackers]
    if attack.target and not attack.target_named:
        targets = set(table.standing(npc=attack.target.npc)) - attack.parties
        others += [Arms(blow.arms.stat, blow.arms.weapons, one.armor(table.house)) for one in targets]
    others += [Arms(None, [], blow.arms.armor)] if attack.by_a_stranger else []
    others += [Arms(blow.arms.stat, blow.arms.weapons, None)] if attack.at_a_stranger else []
    return any(map(_may_be_legal, _blows(attack, others)))


def _arms(table: Table, attacker: Fighter, target: Fighter) -> Arms:
    return Arms(attacker.damage, attacker.at_hand(Slot.WEAPON), target.armor(table.house))


def _blows(attack: Attack, readings: Iterable[Arms]) -> list[Blow]:
    return [Blow(attack, arms, attack.claims) for arms in readings]


def _may_be_legal(blow: Blow) -> bool:
    return blow.terms_fit and (not blow.legal or blow.damage in blow.legal)

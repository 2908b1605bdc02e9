"""What the rest of a turn shows to have been misread in its first words."""

from dataclasses import replace

from auditor.systems.rankdice.records import Attack, Said, Special
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.bonuses import strike_bonus
from auditor.systems.rankdice.sums.damage import is_legal_total, total_slip
from auditor.systems.rankdice.sums.guard import legal_losses
from auditor.systems.rankdice.sums.strike import stated_bonus
from grammars.rankdice import cues


def reconsider(attack: Attack) -> None:
    if attack.rank_rolls and _is_someone_elses(attack):
        attack.actor_sure, attack.free = False, True
        attack.worked.clear()
    if attack.state.hold and _is_an_ordinary_blow(attack):
        attack.state = replace(attack.state, hold=None)
        attack.target_state = attack.target_state and replace(attack.target_state, hold=None)
        attack.worked.clear()
    if attack.special and attack.special_in_doubt and attack.total:
        _drop_special_if_unplayed(attack)
    if attack.permitted and not (attack.special or attack.strike_roll) and attack.total and total_slip(attack):
        attack.special, attack.special_in_doubt = Said(Special.COUP, attack.line, attack.speaker), True
        attack.worked.clear()
    if attack.defenses and attack.total and attack.taken and attack.taken.value and not attack.voided:
        _drop_evades(attack, attack.taken.value)


def _is_someone_elses(attack: Attack) -> bool:
    """One figure that is not on the sheet is a mistake. Other dice and another bonus too are another fighter's."""
    own = attack.actor.rank_dice
    if own is None or own.value.sides == attack.rank_rolls[0].sides or attack.scene.training or attack.scene.set_dice:
        return False
    stated, bonus = stated_bonus(attack), strike_bonus(attack)
    return stated is not None and bonus.known and stated not in bonus.values


def _is_an_ordinary_blow(attack: Attack) -> bool:
    """A strike, rank dice and a large weapon all at once show that the table has the grapple as over."""
    weapon = weapon_of(attack)
    large = weapon is not None and not weapon.value.small and cues.LARGE.heard(weapon.value.name.lower())
    return large and bool(attack.strike_roll and attack.rank_rolls)


def _drop_special_if_unplayed(attack: Attack) -> None:
    assert attack.total
    blow = blow_of(attack)
    if attack.is_special(Special.COUP) and not blow.bonus.known and attack.total.value > blow.dice > blow.points:
        return  # The total has room for the doubling.
    special, was_legal = attack.special, is_legal_total(attack, attack.total.value)
    attack.special = None
    attack.worked.clear()
    plain = is_legal_total(attack, attack.total.value) or not blow_of(attack).bonus.known
    if not plain or (was_legal and special and special.what != Special.GRAPPLE):
        attack.special = special
        attack.worked.clear()


def _drop_evades(attack: Attack, taken: int) -> None:
    """One who takes the whole blow did not evade it, whatever they first said."""
    if taken in legal_losses(attack):
        attack.defenses = [use for use in attack.defenses if "evade" not in use.ability.grants]
        attack.worked.clear()

"""Numbers that are called damage or nothing at all, whose meaning only the state of the turn gives."""

from auditor.systems.rankdice.replay import bare_counts, contests, hits, stats, strikes, takings, totals
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.running_totals import hear_step_or_total, is_toward_the_total
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from auditor.systems.rankdice.sums.guard import legal_losses, sheet_dc
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role

_MOST_DAMAGE = 250


def hear_unlabelled(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    seat = sentence.seat
    if contests.hear_check_total(table, sentence, index, value) or _is_a_fumble_face(table, value):
        return True
    if sentence.by_dm and table.call and table.call.line == sentence.line and w.CHECK in sentence.shape[:index]:
        return True  # It is what the check has to reach.
    if not sentence.by_dm and is_their_dc(table, sentence, index, value):
        stats.state_dc(table, sentence, seat.fighter, value)
        return True
    if strikes.hear_strike(table, sentence, value, None, role):
        return True
    if role is not Role.CALLED and not sentence.by_dm and (back := hits.turned_back(table, sentence)):
        totals.state_total(table, sentence, back, value, None, labelled=False)
        return True
    if role is Role.CALLED and not sentence.by_dm:
        return strikes.hear_unrolled(table, sentence, value, role)
    if sentence.by_dm and strikes.hear_foes_strike(table, sentence, value, role):
        return True
    attack = hits.being_totalled(table, sentence)
    if attack and role is not Role.CALLED and is_toward_the_total(sentence, attack, value, role):
        return hear_step_or_total(table, sentence, hits.part_meant(table, sentence, attack, index), index, value, role)
    own = seat.attack if sentence.by_dm and seat.attack is table.latest else None
    hit_for = (
        own is not None
        and not own.total
        and (w.YOU in sentence.shape[index:] or (w.HIT in sentence.whole and index == len(sentence.shape) - 1))
    )
    if sentence.by_dm and (role is Role.AIMED or hit_for) and hear_damage(table, sentence, index, value, role):
        return True
    return bare_counts.hear_bare(table, sentence, index, value, role)


def is_their_dc(table: Table, sentence: Sentence, index: int, value: int) -> bool:
    """A bare number that answers the DM's asking for it, or a strike against the speaker."""
    if not table.scene.house.base_dc - 4 <= value <= 30 or sentence.shape.find(w.NUMBER) != index:
        return False
    if strikes.awaited(table, sentence) or hits.being_totalled(table, sentence):
        return False
    claimed = table.claims.get((sentence.seat.fighter, "defense_dc"))
    if claimed and claimed.figure.line == sentence.line and not sentence.sorry:
        return False
    threat, check = incoming(table, sentence.seat.fighter), sentence.seat.check
    asked = (
        table.dc_asked > (threat.last_line if threat and threat.total else 0)
        and table.apart(table.dc_asked, sentence.line) <= 3
    )
    if (asked and (index < 2 or sentence.shape[index + 1 : index + 2] != w.WORD)) or w.ME + w.DC in sentence.whole:
        return check is None or check.line < table.dc_asked
    if threat and (threat.total or threat.dc):
        return False
    echoes = threat is not None and threat.strike is not None and threat.strike.value == value
    usual = sheet_dc(sentence.seat.fighter, table.scene)
    return (
        threat is not None and not echoes and usual is not None and value in usual.values and w.MISS in sentence.whole
    )


def _is_a_fumble_face(table: Table, value: int) -> bool:
    fumble = table.fumble
    return fumble is not None and fumble.attack.tick == table.tick and any(value in roll.faces for roll in fumble.rolls)


def hear_damage(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if role is Role.TOTAL and (
        contests.hear_check_total(table, sentence, index, value)
        or strikes.hear_strike(table, sentence, value, None, role)
    ):
        return True
    if value > _MOST_DAMAGE and not hits.being_totalled(table, sentence):
        return False
    attack = hits.blow_meant(table, sentence, value, role)
    if attack is None:
        return bare_counts.hear_bare(table, sentence, index, value, role)
    if attack.actor in sentence.seat.fighters or sentence.by_dm or attack.total is None:
        attack = hits.part_meant(table, sentence, attack, index)
        totals.state_total(table, sentence, attack, value, None, labelled=True)
        hits.name_victim(table, sentence, attack, index)
        return True
    # Damage in the mouth of its target is the total again, or what they take, or only talk.
    if value == attack.total.value and not sentence.has(w.ME + w.TAKE):
        return True
    plausible = value in legal_losses(attack) or (value <= attack.total.value and sentence.has(w.ARMOR + w.GEAR + w.TO))
    return plausible and takings.hear_taken(table, sentence, index, value, role)

"""A number with no label after a blow: what is taken, or what is left."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay import hits, wounds
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import possible_hp, recent_figures, steps_on
from auditor.systems.rankdice.replay.standing import NEAR_MISS
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, overraised_totals, raised_totals
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

_FRESH = 4
_OPENS_A_REMARK = Shape("OPEN? NUMBER $")


def _just_reported(table: Table, sentence: Sentence) -> Fighter | None:
    """Whom the latest blow fell on, if the speaker has only now said what it left."""
    target = table.latest.target if table.latest and table.latest.confirmed else None
    report = table.reports.get(target) if target else None
    fresh = report is not None and 0 < table.apart(report.figure.line, sentence.line) <= _FRESH
    return target if fresh and sentence.shape.count(w.NUMBER) == 1 and w.NAME not in sentence.shape else None


def _puts_armor_right(table: Table, fighter: Fighter, left: int) -> bool:
    armor = armor_of(table.latest).usual if table.latest else 0
    return armor > 0 and fighter.hp is not None and abs(left - fighter.hp) == armor


def hear_bare(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """A number with no label, from a blow's target or the DM: what is taken or what is left, if it fits either."""
    last = _just_reported(table, sentence) if sentence.by_dm else None
    if last and (sentence.sorry or _puts_armor_right(table, last, value)):
        wounds.report_hp(table, last, value, sentence.figure(value), firm=False, sorry=True)
        return True
    attack = hits.struck(table, sentence, index, plainly=False)
    attack = attack if attack and table.tick - attack.tick <= _FRESH else None
    fighter = attack.target if attack else None if sentence.by_dm else sentence.seat.fighter
    counts_something = sentence.shape[index + 1 : index + 2] == w.WORD
    if fighter is None:
        return False
    figure, possible = sentence.figure(value), possible_hp(table, fighter)
    alone = _OPENS_A_REMARK.match(sentence.shape, 0, index + 1) is not None and not counts_something
    alone = alone and fighter in sentence.seat.fighters and not sentence.by_dm
    alone = alone or (sentence.by_dm and len(sentence.shape) == 1)
    if attack is None or attack.confirmed:
        report = table.reports.get(fighter)
        puts_right = report is not None and sentence.sorry and table.apart(report.figure.line, sentence.line) <= _FRESH
        puts_right = puts_right or (report is not None and report.tally is not None and value in report.tally.legal[:1])
        healed = bool(steps_on(table, fighter) and possible)
        healed = healed and (value in possible[:2] or (alone and abs(value - possible[0]) <= NEAR_MISS))
        if puts_right or healed:
            wounds.report_hp(table, fighter, value, figure, firm=healed, sorry=sentence.sorry)
        return puts_right or healed or value == fighter.hp
    if (
        attack.total is None
        and attack.by_dm
        and attack.strike
        and attack.strike.value == value
        and not attack.strike_labelled
    ):
        attack.total, attack.strike = attack.strike, None  # The DM's bare number was the damage.
        attack.worked.clear()
        wounds.await_figure(table, attack)
        return True
    total = (attack.raised or attack.total or figure).value
    if (
        w.SO in sentence.shape[:index]
        and attack.weakness_spoken
        and value in raised_totals(attack) + overraised_totals(attack)
    ):
        attack.raised = figure
        attack.worked.clear()
        return True
    if attack.total and value == total and value not in possible[:1]:
        return True
    follows_armor = attack.armor is not None and attack.armor.line == sentence.line and not attack.taken
    can_be_taken = (
        attack.total is not None
        and not attack.taken
        and value in legal_losses(attack)[: 3 if armor_of(attack).known else 1]
    )
    can_be_left = value in (possible[:1] if counts_something else possible_hp(table, fighter, slipped=True))
    can_be_left = (
        can_be_left
        and [value] != recent_figures(table, fighter)
        and (armor_of(attack).known or len(sentence.shape) <= _FRESH or value in possible[:1])
    )
    if attack.total is None and attack.taken is None and len(sentence.shape) > 1:
        can_be_left = value in possible[:3]
    ends_the_sum = (
        attack.taken is not None
        and attack.taken.line == sentence.line
        and index == len(sentence.shape.rstrip(w.CLOSE)) - 1
    )
    if can_be_taken and (not can_be_left or w.NUMBER in sentence.whole[index + 1 :] or follows_armor):
        wounds.state_taken(table, attack, figure)
    elif (
        can_be_left or ends_the_sum or (alone and value > total and possible and abs(value - possible[0]) <= NEAR_MISS)
    ):
        wounds.report_hp(table, fighter, value, figure, firm=False, sorry=sentence.sorry)
    elif follows_armor and value < total:
        wounds.state_taken(table, attack, figure)
    else:
        return False
    return True

"""An attack's damage: which dice count, and what is said to be their total."""

from collections.abc import Sequence
from itertools import combinations

from auditor.replay.facts import Figure
from auditor.script import Roll
from auditor.systems.rankdice.purposes import RANK
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import wounds
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sheets import dice_of
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, right_total, total_slip, working_of
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, overraised_totals, raised_totals
from auditor.systems.rankdice.sums.working import RIGHT, from_terms
from grammars.rankdice import parts as w
from grammars.rankdice import table_talk
from grammars.sums import Sum
from grammars.words import is_number


def figure_of(roll: Roll) -> Figure:
    return Figure(roll.total or 0, roll.line, roll.roller)


def _count(attack: Attack, rolls: Sequence[Roll]) -> None:
    attack.rank_rolls = [roll for roll in rolls if roll.purpose == RANK]
    attack.weapon_rolls = [roll for roll in rolls if roll.purpose != RANK]
    attack.worked.clear()


def choose_dice(table: Table, attack: Attack) -> None:
    """Where dice were rolled more than once, those count that explain the total."""
    rolls = attack.damage_rolls
    wounds.await_figure(table, attack)
    _count(attack, rolls)
    if attack.disowned and attack.in_hold and attack.weapon_rolls:
        _count(attack, _likeliest(attack))  # Rank dice that are thrown out of a grapple are not rolled again.
    if len(attack.rank_rolls) <= 1 and len(attack.weapon_rolls) <= 1:
        return
    likeliest = _likeliest(attack)
    if attack.total:
        others = [subset for size in range(len(rolls), 0, -1) for subset in combinations(rolls, size)]
        whole = [subset for subset in others if {roll.purpose for roll in subset} == {roll.purpose for roll in rolls}]
        whole.sort(key=lambda subset: sum(roll.purpose == RANK and roll.count > 1 for roll in subset) > 1)
        for subset in (likeliest, *whole) if attack.total_sum else ():
            _count(attack, subset)
            shown = from_terms(attack, blow_of(attack))
            if shown and shown.rank_is == shown.weapon_is == RIGHT and (attack.disowned or not total_slip(attack)):
                return
        guessable = not attack.disowned or (attack.total_sum and blow_of(attack).bonus.source.sure)
        for subset in (likeliest, *whole) if guessable else ():
            _count(attack, subset)
            working = working_of(attack)
            if working is None or (
                working.written and working.rank_is == working.weapon_is == RIGHT and not total_slip(attack)
            ):
                return
    _count(attack, likeliest)


def _likeliest(attack: Attack) -> list[Roll]:
    rolls = [roll for roll in attack.damage_rolls if roll not in attack.disowned] or attack.damage_rolls
    rank = [roll for roll in rolls if roll.purpose == RANK]
    weapons = [roll for roll in rolls if roll.purpose != RANK]
    if len(rank) > 1 and rank[-1].sides != rank[0].sides:
        rank = [roll for roll in rank if roll.sides == rank[-1].sides]
    if len(rank) > 1 and rank[0].count == rank[1].count > 1:
        rank = rank[:1]
    weapon = weapon_of(attack)
    dice = dice_of(weapon.value.dice or "") if weapon else None
    if dice and (right := next((roll for roll in weapons if (roll.count, roll.sides) == dice[:2]), None)):
        weapons = weapons[weapons.index(right) :]
    return rank + weapons


def disown_last_roll(attack: Attack, sentence: Sentence) -> None:
    """`Wrong dice, sorry` after a roll that nothing has used."""
    roll = sentence.seat.last_roll
    attack.reconsidered = True
    unexplained = not (attack.total or w.WORD in sentence.whole)
    if roll in attack.damage_rolls and (unexplained or table_talk.MISCLICK.heard(sentence.speech.text.lower())):
        assert roll
        attack.disowned.append(roll)


def is_partial(attack: Attack, value: int) -> bool:
    """Whether a number is only a step on the way to the total."""
    blow = blow_of(attack)
    steps = {blow.points, blow.points * blow.house.critical, blow.weapon, 2 * blow.weapon, *blow.faces, sum(blow.faces)}
    steps.update(face for roll in attack.weapon_rolls for face in roll.faces)
    return value in steps and not is_legal_total(attack, value)


def state_total(
    table: Table, sentence: Sentence, attack: Attack, value: int, written: Sum | None, *, labelled: bool
) -> None:
    old, figure = attack.total, sentence.figure(value)
    attack.last_line = sentence.line
    if old and old.value == value:
        attack.total_sum, attack.total_labelled = attack.total_sum or written, attack.total_labelled or labelled
        attack.worked.clear()
        return
    if old is None:
        wounds.reopen(table, attack)
    elif old.line != sentence.line:
        if not _replaces(sentence, attack, value, written, labelled=labelled):
            _restate(table, sentence, attack, figure)
            return
        if attack.total_labelled or not is_partial(attack, old.value):
            if not (written and written.terms[0].value == old.value and attack.rolled_on < old.line):
                table.correct(old, figure, attack.actor)
                attack.points = None if attack.points and attack.points.line == old.line else attack.points
                attack.numbers = [term for term in attack.numbers if term.index < 0]
            elif attack.total_sum and not written.previous:
                written = Sum(written.terms, written.result, written.index, written.strict, attack.total_sum)
        wounds.reopen(table, attack)
        attack.taken = attack.raised = None
    elif attack.total_labelled and not labelled and not sentence.sorry:
        return
    attack.total, attack.total_sum, attack.total_labelled = figure, written, labelled
    armored = w.ARMOR in sentence.whole or w.GEAR in sentence.whole
    attack.afterthoughts = (
        _numbers_after(table.words, value) if attack.speaker == figure.speaker and not armored else []
    )
    choose_dice(table, attack)


def _numbers_after(words: list[str], value: int) -> list[int]:
    said = [int(word) for word in words if is_number(word)]
    return said[said.index(value) + 1 :] if value in said else []


def _replaces(sentence: Sentence, attack: Attack, value: int, written: Sum | None, *, labelled: bool) -> bool:
    assert attack.total
    own = sentence.seat.attack is attack or sentence.speech.speaker == attack.total.speaker
    if attack.confirmed and not (labelled or written) and is_legal_total(attack, attack.total.value):
        return False
    if not can_be_checked(attack):
        return own and (labelled or sentence.sorry)
    denies = w.SORRY in sentence.shape or (sentence.sorry and str(attack.total.value) in sentence.words)
    if sentence.by_dm and denies and not (own or blow_of(attack).bonus.source.sure):
        return value not in raised_totals(attack)
    slip = total_slip(attack)
    if (
        not own
        and not sentence.sorry
        and right_total(attack) is None
        and attack.total_labelled | (len(attack.numbers) < 2)
    ):
        return False
    if is_legal_total(attack, value) or right_total(attack) == value:
        return value not in raised_totals(attack) or slip is not None
    if own:
        unfinished = not attack.total_labelled and not attack.confirmed
        return (
            sentence.sorry
            or written is not None
            or (
                unfinished
                and not (
                    attack.weapon_rolls and slip is None and not labelled and not is_partial(attack, attack.total.value)
                )
            )
        )
    if not attack.total_labelled and is_partial(attack, attack.total.value):
        return True
    weakness = value in raised_totals(attack) or value in overraised_totals(attack)
    reworked = written is not None and (
        written.value == value and not (attack.total_sum and attack.total_sum.adds_up())
    )
    return not weakness and not is_legal_total(attack, attack.total.value) and (sentence.sorry or reworked)


def _restate(table: Table, sentence: Sentence, attack: Attack, figure: Figure) -> None:
    """Another figure for a blow that has its total: it has had a weakness put on, or armor taken off."""
    assert attack.total
    if figure.value > attack.total.value and figure.value in raised_totals(attack) + overraised_totals(attack):
        wounds.reopen(table, attack)
        attack.raised, attack.taken = figure, None
        attack.worked.clear()
    elif (
        figure.value in legal_losses(attack)
        and not attack.confirmed
        and (armor_of(attack).known or (sentence.by_dm and not attack.by_dm))
    ):
        wounds.state_taken(table, attack, figure)
    else:
        table.unread.append(figure)
        attack.afterthoughts += [figure.value] * (figure.speaker == attack.speaker)


def hear_scorer(attack: Attack | None, roll: Roll | None, figure: Figure) -> None:
    """The macro also scores strikes and weapon dice, which means nothing."""
    if attack and roll in attack.rank_rolls and len(attack.rank_rolls) == 1:
        attack.points = figure
        attack.worked.clear()

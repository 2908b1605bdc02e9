"""Finding the total among the bare numbers that follow the damage dice."""

from itertools import accumulate

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import hits, totals
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total, right_total
from auditor.systems.rankdice.sums.guard import legal_losses, overraised_totals, raised_totals
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape
from grammars.sums import Factor, Sum, Term

MOST_BONUS = 15
_FACTORS: tuple[Factor, ...] = (2, 1.5, 0.75, 0.5)
_LABEL_AFTER = Shape("PLAIN|ABILITY|KIND|(?:FOR|FROM|AT) (?:THE|ME) (?!NAME)")
_LABEL_BEFORE = Shape("(?:WEAPONS|ABILITY) COLON? $")
_ANNOUNCES = Shape("(?:SO|EQUALS|ARROW) $")


def tallied(table: Table, sentence: Sentence, index: int, value: int) -> Attack | None:
    """Note a number that is said on the way to a total."""
    attack = hits.being_totalled(table, sentence)
    if attack:
        attack.numbers.append(Term(value, index, 1, tuple(sentence.words[index + 1 : index + 2])))
        attack.worked.clear()
    return attack


def is_toward_the_total(sentence: Sentence, attack: Attack, value: int, role: Role) -> bool:
    total, own = attack.total, sentence.seat.attack is attack
    if attack.taken and attack.taken.line == sentence.line:
        return False
    if total is None:
        blow = blow_of(attack)
        extra = value - blow.dice
        plausible = not blow.bonus.known and 0 <= extra <= MOST_BONUS
        echoes = attack.strike is not None and attack.strike.value == value
        several = sentence.whole.count(w.NUMBER) > 2 and (extra <= 2 * MOST_BONUS or value in blow.faces)
        return own or several or role is Role.AIMED or is_legal_total(attack, value) or (plausible and not echoes)
    if attack.confirmed and not own and value != right_total(attack):
        return False
    armor = attack.armor if attack.armor and attack.armor.line == sentence.line else None
    if armor and (attack.total_labelled or (total.line < sentence.line and value == total.value - armor.value)):
        return False
    if total.line == sentence.line:
        scaled = _scale_between(total.value, value) in blow_of(attack).scales
        return own or not attack.total_labelled or value > total.value or scaled
    raised = (
        attack.weakness_spoken and w.SO in sentence.shape and value in raised_totals(attack) + overraised_totals(attack)
    )
    return (
        own or raised or value == right_total(attack) or (sentence.sorry and not _may_be_net(sentence, attack, value))
    )


def _may_be_net(sentence: Sentence, attack: Attack, value: int) -> bool:
    bonus = blow_of(attack).bonus
    return value in legal_losses(attack)[:1] and (
        w.ARMOR in sentence.whole or (bonus.known and bonus.source.sure and not is_legal_total(attack, value))
    )


def hear_step_or_total(table: Table, sentence: Sentence, attack: Attack, index: int, value: int, role: Role) -> bool:
    """Of the bare numbers after the damage dice, the total is the last that is not plainly a part of it."""
    shape, earlier = sentence.shape, attack.total
    partial = totals.is_partial(attack, value)
    lone = sentence.whole.count(w.NUMBER) == 1 and bool(attack.weapon_rolls) and not partial
    a_term = bool(_LABEL_AFTER.match(shape, index + 1) or _LABEL_BEFORE.search(shape, 0, index)) and not lone
    summed = None if partial else _run_ending_in(attack, value, index)
    announced = summed is not None or role is Role.AIMED or _ANNOUNCES.search(shape, 0, index) is not None
    settled = (
        earlier
        and earlier.line == sentence.line
        and (attack.total_labelled or not totals.is_partial(attack, earlier.value))
    )
    if settled and attack.total_labelled and shape.endswith(w.TIMES + w.OF, 0, index):
        return True  # In `6 damage, half of 12` the working follows its total.
    factor = _scale_between(earlier.value, value) if earlier and settled else None
    if earlier and settled and not factor and _is_cut_down(sentence, attack, earlier.value, value, index):
        factor = blow_of(attack).scales[0]
    if (
        earlier
        and factor
        and (w.TIMES in sentence.whole or (attack.weakness_spoken and announced) or factor in blow_of(attack).scales)
        and not summed
    ):
        scaled = Sum((Term(earlier.value, index, factor),), value, index, previous=attack.total_sum)
        totals.state_total(table, sentence, attack, value, scaled if attack.total_sum else None, labelled=True)
    elif earlier and settled and not attack.total_sum and _is_short(attack, earlier.value) and value > earlier.value:
        attack.total_labelled = False
        totals.state_total(table, sentence, attack, value, summed, labelled=announced and not partial)
    elif (
        earlier
        and settled
        and not summed
        and ((value < earlier.value and not sentence.sorry) or (attack.total_labelled and not announced))
    ):
        if is_legal_total(attack, value) and not is_legal_total(attack, earlier.value):
            totals.state_total(table, sentence, attack, value, None, labelled=True)
    elif summed or not a_term or is_legal_total(attack, value):
        totals.state_total(table, sentence, attack, value, summed, labelled=announced and not partial)
    attack.numbers.append(Term(value, index, 1, tuple(sentence.words[index + 1 : index + 2])))
    attack.worked.clear()
    return True


def _is_cut_down(sentence: Sentence, attack: Attack, whole: int, value: int, index: int) -> bool:
    """A smaller figure that is put down to the special attack is the total, however it was come by."""
    return blow_of(attack).scales[0] < 1 and whole // 4 <= value < whole and w.SPECIAL in sentence.clause(index)[1]


def _is_short(attack: Attack, value: int) -> bool:
    """Less than the dice alone give, so more likely a part than the whole."""
    blow = blow_of(attack)
    return blow.scales == [1] and value < blow.undoubled_dice


def _run_ending_in(attack: Attack, value: int, index: int) -> Sum | None:
    """The sum that a number makes with the few just before it, as in `9, 4 and 2 make 15`."""
    sums = list(accumulate(term.value for term in reversed(attack.numbers[-6:])))
    blow = blow_of(attack)
    if value not in sums[1:] or value < blow.undoubled_dice:
        return None
    terms = attack.numbers[-1 - sums.index(value, 1) :]
    earlier = attack.total_sum if attack.total_sum and attack.total_sum.result == terms[0].value else None
    return Sum(tuple(terms), value, index, previous=earlier)


def _scale_between(earlier: int, value: int) -> Factor | None:
    return next((factor for factor in _FACTORS if earlier != value and abs(earlier * factor - value) < 1), None)

"""Which figure a written sum works out."""

from dataclasses import replace

from auditor.replay.claims import WrittenSum
from auditor.replay.facts import Figure
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import contests, hits, stats, strikes, takings, totals, wounds
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.written_losses import hear_armor, hear_hp_sum, is_armor_term, takes_away
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape
from grammars.sums import Sum, Term

_LESS = w.NUMBER + w.MINUS + w.NUMBER
_HEADED_STRIKE = Shape("(?<!NUMBER) STRIKE (?!COMMA) .? $")


def hear_working(table: Table, sentence: Sentence, chain: list[Sum], role: Role) -> bool:
    """Place a chain of sums. `role` is that of its last number. False where its numbers are better read one by one."""
    first, last = chain[0], chain[-1]
    result = last.value if last.result is None else last.result
    if role is Role.FEET:
        return False
    if last.result is not None and sentence.shape[last.index + 1 : last.index + 2] == w.UNIT:
        return True  # It counts arrows or gold.
    if last.result is None and len(chain) == 1 and not _is_worth_finishing(table, sentence, first):
        return False
    if last.result is not None and contests.hear_check_total(table, sentence, last.index, result, chain=chain):
        return True
    if _is_a_strike(table, sentence, first, role) and strikes.hear_strike(
        table, sentence, result, _flattened(chain), role
    ):
        return True
    if role is Role.STRIKE and sentence.by_dm:
        return strikes.hear_foes_strike(table, sentence, result, role)
    own = sentence.seat.attack if hits.being_totalled(table, sentence) is sentence.seat.attack else None
    cuts_own = own is not None and own.total is None and blow_of(own).scales != [1] and not sentence.by_dm
    if own and cuts_own and takes_away(first) and is_legal_total(own, result):
        totals.state_total(table, sentence, own, result, None, labelled=True)
        return True
    if (
        own
        and not (own.total or sentence.by_dm)
        and takes_away(first)
        and first.terms[0].value >= blow_of(own).dice
        and hear_armor(table, sentence, chain, own)
    ):
        return True
    if takes_away(first) and (hear_hp_sum(table, sentence, chain, role) or hear_armor(table, sentence, chain, None)):
        return True
    attack = hits.turned_back(table, sentence) or _for_a_friend(table, first) or hits.being_totalled(table, sentence)
    attack = attack or (hits.blow_meant(table, sentence, result, role) if role is Role.DAMAGE else None)
    if attack:
        _hear_damage(table, sentence, attack, chain)
        return True
    if hear_hp_sum(table, sentence, chain, role):
        return True
    return role in (Role.HP, Role.DC) and _hear_formula(table, sentence, last, role)


def _for_a_friend(table: Table, written: Sum) -> Attack | None:
    """Anyone may add up the dice that have just been rolled."""
    attack = table.latest
    if attack is None or attack.total or not (attack.rank_rolls and attack.weapon_rolls):
        return None
    blow = blow_of(attack)
    return attack if [term.value for term in written.terms[:2]] == [blow.points, blow.weapon] else None


def _is_worth_finishing(table: Table, sentence: Sentence, written: Sum) -> bool:
    """`9 + 4 + 2` with no answer is left for the table to add; a list with dashes in it is no sum."""
    if takes_away(written):
        if (struck := strikes.awaited(table, sentence)) and not (struck.damage_rolls or struck.strike or struck.call):
            return struck is sentence.seat.attack and sentence.shape.strip(w.OPEN + w.CLOSE) == _LESS
        attack = hits.struck(table, sentence, written.index, plainly=False)
        whole = attack is not None and attack.total is not None and attack.total.value == written.terms[0].value
        return whole and (written.value != 0 or len(written.terms) < 3)  # Else its last dash is a mistyped `=`.
    if (attack := hits.being_totalled(table, sentence)) and attack.total and attack.total.line < sentence.line:
        return attack.total.value == written.terms[0].value
    ends_the_line = w.NUMBER not in sentence.whole.partition(sentence.shape)[2] + sentence.shape[written.index + 1 :]
    if (
        attack
        and ends_the_line
        and len(written.terms) > 1
        and not attack.total
        and (attack.weapon_rolls or attack.by_dm)
    ):
        return all(term.value > 0 for term in written.terms) or is_legal_total(attack, written.value)
    attack = strikes.awaited(table, sentence) if w.NUMBER not in sentence.shape[written.index + 1 :] else None
    return (
        attack is not None
        and not attack.damage_rolls
        and written.terms[0].value == attack.face
        and w.NAME not in sentence.shape
    )


def _flattened(chain: list[Sum]) -> Sum:
    """`12 + 4 = 16, -5 = 11` as one sum, unless a step of it is wrong."""
    wrong = next((step for step in chain if not step.adds_up()), None)
    terms = (*chain[0].terms, *(term for step in chain[1:] for term in step.terms[1:]))
    return wrong or replace(chain[-1], terms=terms, previous=None)


def _is_a_strike(table: Table, sentence: Sentence, written: Sum, role: Role) -> bool:
    attack = strikes.awaited(table, sentence)
    if attack is None or role is Role.DAMAGE:
        return False
    if not attack.damage_rolls:
        return written.terms[0].factor == 1
    if role in (Role.STRIKE, Role.CALLED) or _HEADED_STRIKE.search(sentence.shape, 0, written.terms[0].index):
        return True
    blow, values = blow_of(attack), [term.value for term in written.terms]
    of_damage = not {blow.points, blow.counted_points}.isdisjoint(values) or is_legal_total(
        attack, written.result or written.value
    )
    return (
        values[0] == attack.face
        and not of_damage
        and (attack.strike is None or attack.strike.value == written.result or sentence.sorry)
    )


def _check_arithmetic(table: Table, written: Sum, figure: Figure, actor: str) -> None:
    if not written.adds_up():
        table.records.append(WrittenSum(written, figure, actor))


def state_points(table: Table, sentence: Sentence, attack: Attack, value: int) -> None:
    blow = blow_of(attack)
    each = [blow.house.points([face]) for face in blow.faces]
    if value in (*each, *blow.faces, blow.points * blow.house.critical) and value != blow.points:
        return
    if attack.points and attack.points.value != value and value == blow.points and attack.points.line != sentence.line:
        table.correct(attack.points, sentence.figure(value), attack.actor)
    if attack.points is None or (
        attack.points.value != value and (value == blow.points or attack.points.line == sentence.line)
    ):
        attack.points = sentence.figure(value)
        attack.worked.clear()


def _hear_damage(table: Table, sentence: Sentence, attack: Attack, chain: list[Sum]) -> None:
    if len(chain) > 1 and chain[-1].result is None and len(chain[-1].terms) == 1 and chain[-1].terms[0].factor > 1:
        # `= 19, sword doubled for silver` explains the sum, unless the doubling is still to be done.
        done = any(term.factor > 1 for term in chain[-2].terms)
        chain = chain if not done and is_legal_total(attack, chain[-1].value) else chain[:-1]
    armor_from = next((at for at, step in enumerate(chain) if at and _is_armor_step(attack, step)), len(chain))
    steps, last = chain[:armor_from], chain[armor_from - 1]
    label = sentence.shape[last.index + 1 : last.index + 2]
    if _scores_the_dice(attack, steps[0]) or (
        label == w.POINTS and len(steps) == 1 and not is_legal_total(attack, last.result or 0)
    ):
        if len(steps) == 1:
            attack.numbers += [*steps[0].terms, Term(last.result or 0, last.index, 1, ("points",))]
            if last.result is not None:
                state_points(table, sentence, attack, last.result)
            return
        steps = [replace(steps[1], previous=None), *steps[2:]]
        for position in range(1, len(steps)):
            steps[position] = replace(steps[position], previous=steps[position - 1])
        last = steps[-1]
    armor = [term for term in last.terms[1:] if is_armor_term(attack, term)]
    if armor and last.adds_up():
        terms = tuple(term for term in last.terms if term not in armor)
        gross = replace(last, terms=terms, result=None)
        totals.state_total(table, sentence, attack, gross.value, replace(gross, result=gross.value), labelled=True)
        takings.claim_armor(table, sentence, attack, -sum(term.value for term in armor))
        wounds.state_taken(table, attack, sentence.figure(last.value if last.result is None else last.result))
        return
    value = last.value if last.result is None else last.result
    one_term = len(last.terms) == 1 and len(steps) == 1
    blow = blow_of(attack)
    a_part = last.terms[0].factor > 1 and last.terms[0].value in (blow.points, blow.weapon, *blow.faces)
    whole = label == w.DAMAGE and not attack.weapon_rolls
    if one_term and a_part and not (whole or is_legal_total(attack, value)):
        attack.numbers.append(last.terms[0] if last.result is None else Term(value, last.index))
        attack.worked.clear()
        return
    totals.state_total(table, sentence, attack, value, last, labelled=True)
    hits.name_victim(table, sentence, attack, last.index)
    if armor_from < len(chain):
        hear_armor(table, sentence, chain[armor_from:], attack)


def _scores_the_dice(attack: Attack, written: Sum) -> bool:
    """`38 + 24 = 7` is a look-up on the chart, and no sum."""
    faces = blow_of(attack).faces
    return sorted(term.value for term in written.terms) == sorted(faces) and written.result != sum(faces)


def _is_armor_step(attack: Attack, step: Sum) -> bool:
    return takes_away(step) and not any(w.letter_of(word) == w.CONDITION for term in step.terms for word in term.label)


def _hear_formula(table: Table, sentence: Sentence, written: Sum, role: Role) -> bool:
    """`10 + 3 = 13 DC`, or the same for hit points."""
    if written.result is None or sentence.by_dm:
        return False
    fighter = sentence.seat.fighter
    if role is Role.DC:
        stats.state_dc(table, sentence, fighter, written.result)
    else:
        stats.state_full_hp(table, sentence, fighter, written.result, whole=True)
    if claimed := table.claims.get((fighter, "defense_dc" if role is Role.DC else "hp")):
        _check_arithmetic(table, written, claimed.figure, fighter.name)
    return True

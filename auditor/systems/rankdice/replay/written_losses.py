"""Written sums that take armor off a blow, or a blow off the hit points."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import hits, owners, takings, totals, wounds
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import possible_hp, recent_figures, steps_on
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sheets import Ability
from auditor.systems.rankdice.sums.guard import armor_of
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.sums import Sum, Term


def takes_away(written: Sum) -> bool:
    return len(written.terms) > 1 and all(term.taken_away and term.factor == 1 for term in written.terms[1:])


def _is_called_armor(term: Term) -> bool:
    return term.value < 0 and any(w.letter_of(word) in w.ARMOR + w.GEAR for word in term.label)


def is_armor_term(attack: Attack, term: Term) -> bool:
    if term.value >= 0 or _is_called_armor(term):
        return term.value < 0
    penalised = attack.state.conditions or attack.scene.rumoured or attack.granted
    named = any(w.letter_of(word) == w.CONDITION for word in term.label)
    return not (penalised or named) and -term.value == armor_of(attack).usual


def hear_armor(table: Table, sentence: Sentence, chain: list[Sum], attack: Attack | None) -> bool:
    first = chain[0]
    total = first.terms[0].value
    attack = attack or hits.struck(table, sentence, first.terms[0].index)
    fighter = owners.named_subject(table, sentence, first.terms[0].index) or (
        None if sentence.by_dm else sentence.seat.fighter
    )
    if not (table.fighting or sentence.has(w.ARMOR + w.GEAR + w.HP + w.DAMAGE)) and (
        attack is None or attack.confirmed
    ):
        return False
    if attack is None:
        if fighter is None or first.result is None:
            return False
        if _is_a_repost(table, fighter, total, first.result):
            return True
        attack = takings.unseen_blow(table, sentence, fighter, total)
    if (
        attack.area
        and attack.total
        and attack.total.value != total
        and attack.target in sentence.seat.fighters
        and not attack.taken
    ):
        attack.total = sentence.figure(total)  # A blast may be worse for some than for others.
        attack.worked.clear()
    if attack.total and total != attack.total.value and table.tick - attack.tick > 1 and not attack.taken:
        return False
    if attack.total is None or total not in (attack.total.value, attack.taken.value if attack.taken else None):
        totals.state_total(table, sentence, attack, total, None, labelled=True)
    taken = first
    for step in chain[1:]:
        labelled = sentence.shape[step.index + 1 : step.index + 2] in (w.LEFT, w.HP, w.SLASH)
        if (not takes_away(step) and step.terms[-1].factor == 1) or (step.result is None and labelled):
            break
        taken = step
    armor = -sum(term.value for step in chain[: chain.index(taken) + 1] for term in step.terms[1:] if term.value < 0)
    if not (attack.taken and attack.taken.value == total and attack.total and total < attack.total.value):
        _claim_armor(table, sentence, attack, first, armor)
    figure = sentence.figure(max(taken.value, 0) if taken.result is None else taken.result)
    left = possible_hp(table, attack.target) if attack.target else []
    if not taken.adds_up() and figure.value in left:
        return False
    wounds.state_taken(table, attack, figure)
    if attack.target:
        attack.taken_sum = taken
    return True


def _is_a_repost(table: Table, fighter: Fighter, total: int, taken: int) -> bool:
    report = table.reports.get(fighter)
    last = report.settled[-1] if report and report.settled else None
    if not (isinstance(last, Attack) and last.total and last.taken):
        return False
    return (last.total.value, last.taken.value) == (total, taken) and str(fighter.hp) in table.words


def _claim_armor(table: Table, sentence: Sentence, attack: Attack, written: Sum, off: int) -> None:
    """Of all that a sum takes off, the part that is armor and not a defense skill."""
    terms = written.terms[1:]
    worn = [-term.value for term in terms if _is_called_armor(term)]
    worn = worn or [-term.value for term in terms if is_armor_term(attack, term) and armor_of(attack).known]
    others = [term for term in terms if -term.value not in worn]
    if (
        others
        and (len(terms) > 1 or w.USE in sentence.whole)
        and not attack.defenses
        and not (attack.target and attack.target.abilities_listed)
    ):
        attack.maybe_defenses.append(Ability.model_construct(name=" ".join(others[0].label)))
    if attack.defenses or attack.maybe_defenses:
        skills = sum(use.ability.armor for use in attack.defenses)
        off = worn[0] if worn and (len(terms) > 1 or not skills) else max(off - skills, 0)
    takings.claim_armor(
        table, sentence, attack, off, lasting=len(terms) == 1 and not (attack.defenses or attack.maybe_defenses)
    )


def hear_hp_sum(table: Table, sentence: Sentence, chain: list[Sum], role: Role) -> bool:
    first, last = chain[0], chain[-1]
    start = first.terms[0].value
    named = owners.named_subject(table, sentence, first.terms[0].index) or owners.named_subject(
        table, sentence, last.index
    )
    wounded = [step.target if isinstance(step, Attack) else step.patient for step in reversed(table.pending)]
    wounded += [table.latest.target] if table.latest else []
    candidates = [named] if named else wounded if sentence.by_dm else sentence.seat.fighters
    fighter = next((one for one in candidates if one and start in recent_figures(table, one)), None)
    from_full = (one for one in candidates if one and start == one.max_hp)
    fighter = fighter or next((one for one in from_full if [last.result] == possible_hp(table, one)[:1]), None)
    if fighter is None or last.result is None:
        return False
    latest = table.latest.total if table.latest and not table.latest.taken else None
    if latest and latest.value == start and any(map(_is_called_armor, first.terms)):
        return False
    blows = [step for step in steps_on(table, fighter) if isinstance(step, Attack)]
    is_the_total = any(blow.total and blow.total.value == start and not blow.taken for blow in blows)
    if is_the_total and role not in (Role.LEFT, Role.HP, Role.FRACTION) and -first.terms[1].value != start:
        return False
    if (
        len(blows) == 1
        and len(first.terms) == 2
        and len(chain) == 1
        and first.terms[1].value < 0
        and not blows[0].taken
    ):
        wounds.state_taken(table, blows[0], sentence.figure(-first.terms[1].value))
    figure = sentence.figure(last.result)
    done_again = start != recent_figures(table, fighter)[0]
    if not steps_on(table, fighter) and last.adds_up() and not done_again:
        table.vague.add(fighter)
    wounds.report_hp(table, fighter, last.result, figure, firm=True, sorry=sentence.sorry or done_again)
    return True

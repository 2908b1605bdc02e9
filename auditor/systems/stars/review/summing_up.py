"""Draws up the records for the rules to judge, with what the table took back or remarked on."""

from auditor.judging.rules import Breach, Rule
from auditor.replay.claims import DownedAct
from auditor.systems.stars.model import contests
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.review import power_account
from auditor.systems.stars.review.approaches import approaches
from auditor.systems.stars.review.doubles import double_attacks
from auditor.systems.stars.review.outcomes import blows, drop_unheeded_misses
from auditor.systems.stars.review.reactions import extra_reactions, strike_out_refused
from auditor.systems.stars.review.remarks import remarked_on
from auditor.systems.stars.review.rerolls import quotations, second_rolls
from auditor.systems.stars.review.retractions import recounted, taken_back
from auditor.systems.stars.rules import BOOK


def sum_up(table: Table) -> list[object]:
    _drop_stray_rolls(table)
    drop_unheeded_misses(table)
    records = _records(table)
    table.corrections += recounted(table, records)
    charges = _charges(table, records)
    table.corrections += taken_back(table, charges)
    return [*records, *remarked_on(table, charges)]


def _drop_stray_rolls(table: Table) -> None:
    """A bare count of stars that nothing led up to and nothing came of is left unexplained."""

    stray = {
        a
        for a in table.attacks
        if not (a.cued or a.calls or a.claims or any(t.roll.count or t.faces for t in a.throws))
    }
    stray = {attack for attack in stray if not attack.defense or len(stray) == len(table.attacks)}
    for attack in stray:
        for throw in attack.throws:
            throw.roll.purpose = None
    table.attacks = [attack for attack in table.attacks if attack not in stray]
    table.scene_starts = sum(attack.scene < table.scene for attack in table.attacks)


def _records(table: Table) -> list[object]:
    rerolls = list(second_rolls(table))
    strike_out_refused(table)
    reactions = list(extra_reactions(table))
    power_account.settle(table, reactions)
    closings = list(approaches(table))
    slain = {approach.answer.line for approach in closings if approach.killed and approach.answer}
    records = [record for record in table.records if not (isinstance(record, DownedAct) and record.line in slain)]
    for attack in table.attacks:
        if attack.target and not attack.change and attack.roll:
            contests.place_miss(table.ledger, attack)
    found = [*double_attacks(table), *quotations(table), *blows(table)]
    return [*records, *rerolls, *reactions, *closings, *found, *table.attacks, *table.throws]


def _charges(table: Table, records: list[object]) -> list[tuple[Rule, Breach]]:
    """One for each mistake that has not been put right."""
    noted = {id(None), *(id(correction.slip) for correction in table.corrections)}
    charges = ((rule, found) for rule, found in BOOK.apply(records) if isinstance(found, Breach))
    return list(
        {id(breach.about): (rule, breach) for rule, breach in charges if id(breach.about) not in noted}.values()
    )

"""Rolls that were made twice, or given with another count."""

from bisect import bisect_right
from collections.abc import Iterator

from auditor.replay.claims import Correction, Quotation, Reroll
from auditor.replay.ledger import Effect
from auditor.replay.result import DISCARDED
from auditor.systems.stars.model import contests
from auditor.systems.stars.play.table import Table
from grammars.stars.remarks import asks_for_it_again, calls_for_another_roll


def second_rolls(table: Table) -> Iterator[Reroll]:
    """Where a roll was made twice, the outcome shows which one counted."""
    for attack, first, later, asked in table.second_throws:
        dice = [(throw.roll.count, throw.roll.label, throw.power) for throw in (first, later)]
        changed = first.roll.count and later.roll.count and dice[0] != dice[1] and not asked
        if changed or _was_called_for(table, first.line, later.line):
            what = "the dice were changed, and rolled afresh" if changed else "the GM called for a second roll"
            table.corrections.append(Correction(first, first.line, later.line, first.fighter.name, first.speaker, what))
            continue
        call, with_later = attack.call, contests.outcomes(attack)
        attack.replace(later, first)
        with_first = contests.outcomes(attack)
        suits_first, suits_later = (call is None or call.hit in outcomes for outcomes in (with_first, with_later))
        if suits_first and not (asked and suits_later):
            first.roll.purpose, later.roll.purpose = later.roll.purpose, DISCARDED
        else:
            attack.replace(first, later)
            effects = Effect.undoing(attack.change) if attack.roll is later and with_first == {False} else ()
            yield Reroll(first.roll, later.roll, later.fighter.name, effects=effects)


def _was_called_for(table: Table, first: int, later: int) -> bool:
    start, end = (bisect_right(table.speeches, line, key=lambda speech: speech.line) for line in (first, later))
    told = filter(table.cast.narrates, table.speeches[max(start - 2, 0) : end])
    return any(
        calls_for_another_roll(speech.text.lower()) or (speech.line > first and asks_for_it_again(speech.text.lower()))
        for speech in told
    )


def quotations(table: Table) -> Iterator[Quotation]:
    for attack in table.attacks:
        for throw in (attack.roll, attack.defense):
            if throw and (quoted := throw.quoted):
                throw.quoted = None
                missed = contests.outcomes(attack) == {False}
                throw.quoted = quoted
                effects = Effect.undoing(attack.change) if missed else ()
                yield Quotation(quoted, throw.stars, throw.roll, throw.fighter.name, effects)

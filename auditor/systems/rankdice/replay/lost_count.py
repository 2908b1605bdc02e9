"""Telling a table's slip in counting from a count that has not been followed.

People go wrong now and then, and by a little. Figures that go wrong together, one after another or by a great deal have
more likely been misread, so they give one question and accuse nobody.
"""

from collections import Counter
from itertools import pairwise

from auditor.replay.claims import Tally
from auditor.replay.facts import UNKNOWN
from auditor.systems.rankdice.replay.table import Table

_MOST_MISCOUNTED = 10


def doubt_tallies(table: Table) -> None:
    tallies = [record for record in table.records if isinstance(record, Tally)]
    on_line = Counter(tally.figure.line for tally in tallies)
    in_runs = _in_runs(tallies)
    misread = [
        tally for tally in tallies if on_line[tally.figure.line] > 1 or id(tally) in in_runs or _is_far_out(tally)
    ]
    first_in_fight = {id(tally.change.encounter): tally for tally in reversed(misread)}
    for tally in first_in_fight.values():
        tally.rests_on = (UNKNOWN,)
    dropped = set(map(id, misread)) - set(map(id, first_in_fight.values()))
    if dropped:
        table.records = [record for record in table.records if id(record) not in dropped]


def _in_runs(tallies: list[Tally]) -> set[int]:
    """Those that start from a figure which was itself wrong, and the ones that they start from."""
    ordered = sorted(tallies, key=lambda tally: (tally.actor, tally.figure.line))
    pairs = (pair for pair in pairwise(ordered) if pair[0].actor == pair[1].actor)
    return {
        id(tally) for first, second in pairs if second.evidence[0] == first.figure.line for tally in (first, second)
    }


def _is_far_out(tally: Tally) -> bool:
    gap = abs(tally.left - tally.legal[0])
    return gap > _MOST_MISCOUNTED and str(gap) not in tally.working.split()[1:]  # A whole blow may be forgotten.

"""The rulebook that each topic adds to."""

from collections.abc import Iterable, Iterator

from auditor.judging import COMMON
from auditor.judging.rules import Breach, Kept, Rule, Rulebook
from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.records import Remark


class _Book(Rulebook):
    def apply(self, records: Iterable[object]) -> Iterator[tuple[Rule, Breach | Kept]]:
        """A breach that the table remarked on turns on what the remark meant, and so is asked about."""
        records = list(records)
        remarks = {id(record.about): record.line for record in records if isinstance(record, Remark)}
        for rule, found in super().apply(records):
            if isinstance(found, Breach) and (line := remarks.get(id(found.about))):
                found.rests_on = [*found.rests_on, Fact(None, Source.UNKNOWN, line)]
                found.question = f"Was it allowed, or put right, on line {line}?"
            yield rule, found


BOOK = _Book.starting_from(COMMON)

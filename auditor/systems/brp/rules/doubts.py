"""Each rule asks again what a record in doubt would have been charged with."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.systems.brp.records.events import Doubted
from auditor.systems.brp.rules import damage, reach, rolls, timing, wounds  # noqa: F401  They fill the book.
from auditor.systems.brp.rules.book import BOOK


def _ask_under(name: str) -> None:
    @BOOK.also(name)
    def ask(record: Doubted) -> Iterator[Breach]:
        return (breach for rule, breach in record.breaches if rule == name)


for _name in BOOK.rules:
    _ask_under(_name)

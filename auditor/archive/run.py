"""Audits an archive. Each log is rendered where it is audited, so only its output and summary travel back."""

import gc
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING

from auditor.archive import csv, pool
from auditor.archive.progress import ProgressBar
from auditor.archive.search import Source
from auditor.archive.summary import Summary, summarise
from auditor.archive.totals import Archive
from auditor.audit import Audit
from auditor.errors import InputError
from auditor.reports.appeals import find_appeals

if TYPE_CHECKING:
    from auditor.archive.site import Site


@dataclass(slots=True)
class Result:
    summary: Summary
    output: str | list[csv.Row]
    has_character: bool = False


@dataclass
class Job:
    """What is done with each log. It is sent to other processes, so its parts must pickle."""

    audit: Callable[[Sequence[str]], Audit]
    render: Callable[..., str] | None
    """From an audit and `character=` to its output. With none, the output is spreadsheet rows."""
    site: "Site | None" = None
    character: str | None = None

    def __call__(self, source: Source) -> Result:
        # The last log's ledger is full of cycles, and would otherwise stay for hundreds of logs.
        gc.collect(0)
        try:
            return self._result(source, Audit(source.path, source.error) if source.error else self.audit([source.path]))
        except InputError:
            raise
        except Exception as error:
            cause = f"auditor itself failed on this log ({type(error).__name__}: {error}); please report it"
            return self._result(source, Audit(source.path, cause))

    def lost(self, source: Source) -> Result:
        return self._result(source, Audit(source.path, "auditing it ended the process, perhaps for lack of memory"))

    def _result(self, source: Source, audit: Audit) -> Result:
        character = self.character if self._fights_in(audit) else None
        output = self.render(audit, character=character) if self.render else csv.rows_of(audit)
        page = self.site.write_log(source.name, audit, character) if self.site else ""
        return Result(summarise(audit, source.name, page), output, character is not None)

    def _fights_in(self, audit: Audit) -> bool:
        try:
            return self.character is not None and not audit.error and bool(find_appeals(audit, self.character))
        except InputError:
            return False


def audit_all(
    sources: list[Source], job: Job, jobs: int, archive: Archive, bar: ProgressBar
) -> Generator[tuple[Result, set[str]], None, None]:
    """Adds each log to the archive, and gives its result with the ids of the findings that it repeats."""
    with closing(pool.in_order(job, sources, attrgetter("size"), jobs, job.lost)) as results:
        try:
            for result in results:
                yield result, archive.add(result.summary)
                bar.advance()
        finally:
            bar.hide()

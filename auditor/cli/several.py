"""`auditor audit` on a folder or on several logs. One log does not wait for any of this to be imported."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from auditor.archive import csv, overview, pool
from auditor.archive.progress import ProgressBar
from auditor.archive.run import Job, audit_all
from auditor.archive.search import Source, find_logs
from auditor.archive.totals import Archive
from auditor.audit import Status
from auditor.cli import output
from auditor.cli.logs import STDIN, LogAuditor
from auditor.errors import InputError
from auditor.reports import json

if TYPE_CHECKING:
    from auditor.archive.site import Site


def audit_several(
    auditor: LogAuditor, paths: Sequence[str], form: str, folder: Path | None, character: str | None, jobs: int | None
) -> list[Status]:
    found = find_logs(paths)
    site = _site(folder, found.sources) if folder else None
    render = None if form == "csv" else partial(output.rendered, form=form, caveat=False)
    job = Job(auditor.audit, render, site, character)
    # Only this process can read standard input.
    jobs = 1 if STDIN in paths else jobs or pool.cores()
    with closing(Archive(found.skipped)) as archive:
        run = _Run(archive, ProgressBar(len(found.sources)), form)
        with closing(run.outputs(found.sources, job, jobs)) as outputs:
            for text in _document(outputs, archive, form):
                run.print(text)
    if form not in ("text", "json") and archive.skipped:
        output.tell(overview.skipped(archive))
    if site:
        site.finish(archive)
        output.tell(f"The report is in {site.index}")
    if character is not None and not run.met_character:
        raise InputError(f'nobody called "{character}" fights in any of these logs')
    return [log.status for log in archive.logs]


def _site(folder: Path, sources: list[Source]) -> "Site":
    from auditor.archive.site import Site

    site = Site(folder)
    site.check(sources)
    return site


@dataclass
class _Run:
    archive: Archive
    bar: ProgressBar
    form: str
    met_character: bool = False

    def outputs(self, sources: list[Source], job: Job, jobs: int) -> Generator[str, None, None]:
        with closing(audit_all(sources, job, jobs, self.archive, self.bar)) as results:
            for result, repeated in results:
                log = result.summary.log
                self.met_character |= result.has_character
                if log.error:
                    self.bar.hide()
                    output.tell(f"auditor: {log.path}: {log.error}")
                if not isinstance(result.output, str):
                    yield csv.render(result.output, log.repeats[0].path if log.repeats else "", repeated)
                elif self.form == "json" or not log.duplicate:
                    yield result.output

    def print(self, text: str) -> None:
        if sys.stdout.isatty():
            self.bar.hide()
        click.echo(text, nl=False)


def _document(outputs: Iterator[str], archive: Archive, form: str) -> Iterator[str]:
    if form == "json":
        yield from json.document(outputs, lambda: {"archive": overview.as_json(archive)})
    elif form == "csv":
        yield csv.HEADER
        yield from outputs
    else:
        yield from (text + "\n" for text in outputs)
        if form == "text":
            yield overview.as_text(archive, *output.screen_style())

"""`auditor audit`."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from auditor.audit import Status
from auditor.cli import output
from auditor.cli.logs import LogAuditor
from auditor.cli.options import character_option, dm_option, join_option, roster_option, rules_option
from auditor.errors import InputError

EXIT_STATUS = {Status.CLEAN: 0, Status.QUERIES: 0, Status.VIOLATIONS: 1, Status.UNAUDITED: 2}


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--format", "form", type=click.Choice([*output.FORMATS, "csv"]), default="text", help="How to print the results."
)
@click.option(
    "--html",
    "page",
    type=click.Path(path_type=Path, readable=False),
    help="Also write the report as a page: a file for one log, a folder for several.",
)
@roster_option
@rules_option
@dm_option
@character_option
@join_option
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Logs to audit at once. Default: one a core.")
def command(
    paths: tuple[str, ...],
    form: str,
    page: Path | None,
    roster: Path | None,
    rules: str | None,
    dm: str | None,
    character: str | None,
    join: bool,
    jobs: int | None,
) -> None:
    """Audit logs, or every log in and below a folder. `-` is standard input.

    Exit status: 0 nothing is proved wrong, 1 there is a violation, 2 something could not be audited.
    """
    if not all(paths):
        raise InputError("a path is empty; give the name of a log or a folder")
    auditor = LogAuditor(roster, rules, dm)
    has_folder = any(Path(path).is_dir() for path in paths)
    if join or (len(paths) == 1 and not has_folder):
        statuses = [_audit_one(auditor, _files_in(paths) if has_folder else paths, form, page, character)]
    else:
        from auditor.cli.several import audit_several

        statuses = audit_several(auditor, paths, form, page, character, jobs)
    sys.exit(max(EXIT_STATUS[status] for status in statuses))


def _audit_one(
    auditor: LogAuditor, paths: Sequence[str], form: str, page: Path | None, character: str | None
) -> Status:
    gc.set_threshold(2_000_000)  # One log's records all last until the end.
    audit = auditor.audit(paths)
    output.tell_error(audit, form)
    if form == "csv":
        from auditor.archive import csv

        click.echo(csv.HEADER + csv.render(csv.rows_of(audit)), nl=False)
    else:
        output.show(audit, form, character)
    if page:
        output.write_page(audit, page, character, inputs=auditor.inputs(paths))
    return audit.status


def _files_in(paths: Sequence[str]) -> list[str]:
    from auditor.archive.search import find_logs

    sources = find_logs(paths).sources
    for source in sources:
        if source.error:
            raise InputError(f"{source.path}: {source.error}")
    return [source.path for source in sources]

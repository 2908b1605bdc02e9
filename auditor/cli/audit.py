"""`auditor audit`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from auditor.audit import Status
from auditor.cli import output
from auditor.cli.logs import LogAuditor
from auditor.cli.options import character_option, dm_option, join_option, roster_option, rules_option
from auditor.errors import InputError
from auditor.reports import json

EXIT_STATUS = {Status.CLEAN: 0, Status.QUERIES: 0, Status.VIOLATIONS: 1, Status.UNAUDITED: 2}


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(output.FORMATS), default="text", help="How to print the results.")
@click.option("--html", "page", type=click.Path(path_type=Path), help="Also write the report as a page.")
@roster_option
@rules_option
@dm_option
@character_option
@join_option
def command(
    paths: tuple[str, ...],
    form: str,
    page: Path | None,
    roster: Path | None,
    rules: str | None,
    dm: str | None,
    character: str | None,
    join: bool,
) -> None:
    """Audit logs. `-` is standard input."""
    auditor = LogAuditor(roster, rules, dm)
    logs = [paths] if join else [(path,) for path in paths]
    if page and len(logs) > 1:
        raise InputError("--html takes one log")
    statuses = [0]

    def results() -> Iterator[str]:
        for number, log in enumerate(logs, 1):
            audit = auditor.audit(log)
            statuses.append(EXIT_STATUS[audit.status])
            output.tell_error(audit)
            yield output.rendered(audit, form, character, caveat=number == len(logs))
            if page:
                output.write_page(audit, page, character, inputs=auditor.inputs(log))

    for text in json.document(results()) if form == "json" else ["\n".join(results())]:
        click.echo(text, nl=False)
    sys.exit(max(statuses))

"""`auditor audit`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from auditor.audit import Audit, Status
from auditor.cli.logs import LogAuditor
from auditor.cli.options import dm_option, join_option, roster_option, rules_option
from auditor.reports import json
from auditor.reports.text import printable

EXIT_STATUS = {Status.CLEAN: 0, Status.QUERIES: 0, Status.VIOLATIONS: 1, Status.UNAUDITED: 2}


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(["json"]), default="json", help="How to print the results.")
@roster_option
@rules_option
@dm_option
@join_option
def command(
    paths: tuple[str, ...], form: str, roster: Path | None, rules: str | None, dm: str | None, join: bool
) -> None:
    """Audit logs. `-` is standard input."""
    auditor = LogAuditor(roster, rules, dm)
    statuses = [0]

    def audits() -> Iterator[Audit]:
        for log in [paths] if join else [[path] for path in paths]:
            audit = auditor.audit(log)
            statuses.append(EXIT_STATUS[audit.status])
            if audit.error:
                click.echo(printable(f"auditor: {audit.path}: {audit.error}", lines=True), err=True)
            yield audit

    sys.stdout.writelines(json.document(map(json.render, audits())))
    sys.exit(max(statuses))

"""`auditor decide`."""

from pathlib import Path

import click

from auditor.cli.logs import STDIN, LogAuditor
from auditor.cli.options import dm_option, roster_option, rules_option
from auditor.decisions import files, make_entry
from auditor.decisions.effects import require_effect
from auditor.decisions.making import ACTIONS
from auditor.decisions.matching import describe, file_name
from auditor.errors import InputError
from auditor.reports import summary
from auditor.reports.text import printable


@click.command("decide")
@click.argument("log")
@click.argument("subject")
@click.argument("action", type=click.Choice(ACTIONS, case_sensitive=False), metavar="ACTION")
@click.argument("value", required=False)
@click.option("--why", required=True, metavar="TEXT", help="Your reason. Reports show it.")
@click.option("--join", multiple=True, metavar="FILE", help="For a fight in several files: each, in order.")
@roster_option
@rules_option
@dm_option
def command(
    log: str,
    subject: str,
    action: str,
    value: str | None,
    why: str,
    join: tuple[str, ...],
    roster: Path | None,
    rules: str | None,
    dm: str | None,
) -> None:
    """Record a decision in decisions.toml, beside the log. Every later audit follows it.

    \b
    auditor decide LOG ID uphold|dismiss         a finding stands, or does not
    auditor decide LOG ID answer legal|illegal   what was done, in a query
    auditor decide LOG ID overturn               a DM's ruling, on appeal
    auditor decide LOG LINE purpose PURPOSE      what that line's roll was for
    auditor decide LOG LINE target NAME          whom it was aimed at
    auditor decide LOG NAME hp NUMBER            hit points at the start
    auditor decide LOG ID|LINE|NAME withdraw     take a decision back

    Each needs --why. Give the same --roster, --rules and --dm as for the audit.
    """
    paths = list(join) if log in join else [log, *join]
    if STDIN in paths:
        raise InputError("decisions are kept beside the log, so save it to a file first")
    auditor = LogAuditor(roster, rules, dm)
    before = auditor.audit(paths)
    entry = make_entry(before, subject, action, value, why, log)
    own = next(path for path in (log, *paths) if file_name(path) == entry.log)
    path = files.path_beside(own)
    auditor.decided[path] = auditor.decisions_beside(own).adding(entry)
    after = auditor.audit(paths)
    require_effect(entry, own, before, after)
    files.record(path, entry)
    outcome = f"Still not audited: {after.error}" if after.error else f"Now: {summary.headline(after)}"
    for line in (describe(entry), f"Recorded in {path}.", outcome):
        click.echo(printable(line))

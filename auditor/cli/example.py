"""`auditor example`."""

from importlib.resources import files
from pathlib import Path

import click

from auditor.audit import Audit
from auditor.cli import output
from auditor.cli.options import character_option
from auditor.errors import InputError
from auditor.pipeline import Options, audit_files
from auditor.roster import RosterFile
from auditor.systems import NAMES


@click.command("example")
@click.argument("system", type=click.Choice(NAMES, case_sensitive=False), default=NAMES[0])
@click.option("--format", "form", type=click.Choice(output.FORMATS), default="text", help="How to print the result.")
@click.option("--html", "page", type=click.Path(path_type=Path), help="Also write the report as a page.")
@character_option
def command(system: str, form: str, page: Path | None, character: str | None) -> None:
    """Audit a bundled example. Its mistakes are there on purpose, so the exit status is 0."""
    audit = audit_example(system)
    if audit.error:
        raise InputError(f"{audit.path}: {audit.error}")
    output.show(audit, form, character)
    if page:
        output.write_page(audit, page, character)


def audit_example(system: str) -> Audit:
    folder = files("auditor.examples") / system
    roster = RosterFile.parse((folder / "roster.toml").read_bytes(), "roster.toml")
    return audit_files([(f"{system}-example.txt", (folder / "log.txt").read_bytes())], Options(roster))

"""`auditor compare`."""

import sys
from pathlib import PurePath

import click

from auditor import readers
from auditor.cli.logs import load
from auditor.compare import Copy, compare, report
from auditor.errors import InputError


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the results.")
def command(a: str, b: str, form: str) -> None:
    """Show the rolls and lines in which two copies of one scene differ.

    The copies may have different formats and clocks, and may start and end at different times.
    Exit status: 0 they agree, 1 they differ, 2 they could not be compared.
    """
    comparison = compare(_copy(a), _copy(b))
    sys.stdout.write(report.as_json(comparison) if form == "json" else report.as_text(comparison))
    sys.exit(1 if comparison.differences else 0)


def _copy(path: str) -> Copy:
    try:
        transcript = readers.read(load(path), PurePath(path).name)
        if transcript.problem:
            raise InputError(transcript.problem)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Copy(path, transcript)

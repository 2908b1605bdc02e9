"""How results reach the terminal."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from auditor.audit import Audit
from auditor.reports.text import printable

FORMATS = ("text", "json", "bbcode", "markdown")
_WIDEST = 120


def screen_style() -> tuple[bool, int | None]:
    """Whether standard output takes colour, and its width. A file or a pipe gets plain, whole lines."""
    if not sys.stdout.isatty():
        return False, None
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not plain, min(shutil.get_terminal_size().columns, _WIDEST)


def tell(message: str) -> None:
    """Progress and errors go to standard error."""
    click.echo(printable(message, lines=True), err=True)


def tell_error(audit: Audit, form: str | None = None) -> None:
    """The text report holds the error too, and one screen need not show it twice."""
    if audit.error and not (form == "text" and sys.stdout.isatty() and sys.stderr.isatty()):
        tell(f"auditor: {audit.path}: {audit.error}")


def rendered(audit: Audit, form: str, character: str | None = None, *, caveat: bool = True) -> str:
    """One log's result. For JSON it is that log's entry, which `reports.json.document` puts among the others."""
    if form == "json":
        from auditor.reports import json

        return json.render(audit, character)
    if form == "text":
        from auditor.reports import terminal

        colour, width = screen_style()
        return terminal.render(audit, character, colour=colour, width=width, caveat=caveat)
    from auditor.reports import ruling

    return ruling.render(audit, ruling.DIALECTS[form])


def show(audit: Audit, form: str, character: str | None = None) -> None:
    """Print the whole output for a single log."""
    result = rendered(audit, form, character)
    if form == "json":
        from auditor.reports import json

        result = "".join(json.document([result]))
    click.echo(result, nl=False)


def write_page(audit: Audit, path: Path, character: str | None = None, *, inputs: Iterable[Path] = ()) -> None:
    from auditor.reports import html

    html.write(audit, path, character, inputs=inputs)
    tell(f"The report is in {path}")

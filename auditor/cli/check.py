"""`auditor check`."""

import sys
from pathlib import Path, PurePath

import click

from auditor import decisions, readers
from auditor.audit import Audit
from auditor.cli import output
from auditor.cli.audit import EXIT_STATUS
from auditor.cli.logs import STDIN, LogAuditor, load
from auditor.cli.options import dm_option, roster_option, rules_option
from auditor.errors import InputError
from auditor.pipeline import Options
from auditor.selfcheck import Answer, Draft, check, report


@click.command("check")
@click.argument("file", default=STDIN, metavar="[FILE]")
@click.option("--as", "author", metavar="NAME", help="Who wrote it: your screen name, or your character's name.")
@click.option("--after", metavar="LOG", help="The fight so far, so that earlier turns and dice just rolled count.")
@roster_option
@rules_option
@dm_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the answer.")
def command(
    file: str, author: str | None, after: str | None, roster: Path | None, rules: str | None, dm: str | None, form: str
) -> None:
    """Check your own post or turn before you send it. With no FILE, paste it.

    Exit status: 0 nothing in it is proved wrong, 1 something is, 2 it could not be checked.
    """
    if file == after == STDIN:
        raise InputError("the draft and the log cannot both come from standard input; save one of them to a file")
    if file == STDIN and sys.stdin and sys.stdin.isatty():
        output.tell(
            f"Paste your post, then press Enter and {'Ctrl+Z, Enter' if sys.platform == 'win32' else 'Ctrl+D'}."
        )
    try:
        answer = _check(file, author, after, LogAuditor(roster, rules, dm))
    except InputError as error:
        answer = Answer(Audit(file, str(error)))
    click.echo(report.as_json(answer) if form == "json" else report.as_text(answer, *output.screen_style()), nl=False)
    if answer.audit.error:
        output.tell(f"auditor: {answer.audit.error}")
    sys.exit(EXIT_STATUS[answer.status])


def _check(file: str, author: str | None, after: str | None, logs: LogAuditor) -> Answer:
    options = Options(logs.roster_for(after or file), logs.rules, logs.dm)
    try:
        draft = Draft(file, load(file), author)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if after is not None:
        try:
            log = readers.read(load(after), PurePath(after).name)
        except InputError as error:
            raise InputError(f"{after}: {error}") from None
        draft.after = after, log
        if not options.roster.name:
            options.roster = logs.roster_for(file)
        if after != STDIN:
            options.directions = decisions.directions_for(log, [(after, logs.decisions_beside(after).entries)])
    return check(draft, options)

"""`auditor roster`."""

import sys
from pathlib import Path

import click

from auditor.archive.search import find_logs
from auditor.cli import output
from auditor.cli.logs import load
from auditor.cli.options import rules_option
from auditor.drafting import Sightings, gather, loadable, roster_text
from auditor.errors import InputError
from auditor.reports.files import require_free, write_file
from auditor.reports.text import counted


@click.command("roster")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--output",
    "-o",
    "target",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write the roster to this new file. Default: print it.",
)
@rules_option
def command(paths: tuple[str, ...], target: Path | None, rules: str | None) -> None:
    """Draft a roster from dossiers, State lines and logs: files, folders, or `-` for standard input.

    Exit status: 0 every file was used, 2 one could not be.
    """
    if not all(paths):
        raise InputError("a path is empty; give the name of a file or a folder")
    if target:
        require_free(target)
    seen, problems = Sightings(rules), []
    for source in find_logs(paths).sources:
        try:
            if source.error:
                raise InputError(source.error)
            seen.add(source.name, load(source.path))
        except InputError as error:
            problems.append(f"{source.path}: {error}")
    game, sightings, unused = seen.settle()
    for problem in (*problems, *unused):
        output.tell(f"auditor: {problem}")
    entries = [loadable(game, entry) for entry in gather(game, sightings)]
    if not entries:
        raise InputError("no character was found, so there is no roster")
    if target:
        write_file(target, roster_text(game, entries))
    else:
        # A roster is read back as UTF-8, whatever the terminal's own encoding.
        click.echo(roster_text(game, entries).encode(), nl=False)
    for entry in entries:
        for doubt in entry["doubts"]:
            output.tell(f"Check {entry['name']}: {doubt}")
    characters = counted(len({entry["name"] for entry in entries}), "character")
    output.tell(f"Drafted {characters}" + (f" in {target}." if target else "."))
    sys.exit(2 if problems or unused else 0)

"""`auditor parse`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from auditor.audit import Audit
from auditor.cli import output
from auditor.cli.logs import LogAuditor
from auditor.cli.options import dm_option, join_option, roster_option, rules_option
from auditor.reports.lines import readings
from auditor.reports.places import Places


@click.command("parse")
@click.argument("paths", metavar="PATH", nargs=-1, required=True)
@click.option("--lines", is_flag=True, help="Print a record for each line, in place of each action.")
@roster_option
@rules_option
@dm_option
@join_option
def command(
    paths: tuple[str, ...], lines: bool, roster: Path | None, rules: str | None, dm: str | None, join: bool
) -> None:
    """Print a log's action records as JSON Lines. `-` is standard input.

    A log that cannot be audited has no actions, so what was read from each of its lines is printed, with exit status 2.
    """
    if len(paths) > 1 and not join:
        raise click.UsageError("Give one log, or add --join to read several files as one fight.")
    audit = LogAuditor(roster, rules, dm).audit(paths)
    records = _lines(audit) if lines or audit.error else _actions(audit)
    sys.stdout.writelines(json.dumps(record) + "\n" for record in records)
    output.tell_error(audit)
    sys.exit(2 if audit.error else 0)


def _actions(audit: Audit) -> Iterator[dict[str, Any]]:
    places = Places(audit)
    for action in audit.actions:
        yield action.model_dump() | places.fields(action.line)


def _lines(audit: Audit) -> Iterator[dict[str, Any]]:
    places = Places(audit)
    parts: dict[int, list[dict[str, Any]]] = {}
    for action in audit.actions:
        for line in {action.line, *action.lines}:
            parts.setdefault(line, []).append({"line": action.line, "actor": action.actor, "kind": action.kind})
    for reading in readings(audit):
        yield {
            **places.fields(reading.line),
            "read_as": reading.read_as,
            "speaker": reading.speaker,
            "words": reading.words,
            "rolls": [
                {
                    "roller": roll.roller,
                    "dice": roll.dice,
                    "faces": roll.faces,
                    "total": roll.total,
                    "origin": roll.origin,
                    "purpose": roll.purpose,
                }
                for roll in reading.rolls
            ],
            "actions": parts.get(reading.line, []),
            "text": reading.text,
        }

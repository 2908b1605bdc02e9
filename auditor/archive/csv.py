"""Findings as a spreadsheet: a row for each, and one for a log that has none."""

import csv
import io
import re
from collections.abc import Collection, Iterable

from auditor.audit import Audit
from auditor.reports.json import finding_entry
from auditor.reports.places import Places
from auditor.reports.text import printable

Row = dict[str, object]

_OF_A_FINDING = ("id", "rule", "level", "actor", "speaker", "line", "stated", "expected", "favours", "message")
COLUMNS = ("path", "date", "rules", "status", *_OF_A_FINDING, "decision", "why", "counted", "repeats", "error")
HEADER = ",".join(COLUMNS) + "\n"
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]{0,99}[=+\-@＝＋－＠])""")
"""Where a formula could start. Spreadsheets in much of Europe begin a new cell at a semicolon."""


def rows_of(audit: Audit) -> list[Row]:
    day = audit.transcript.day if audit.transcript else None
    log: Row = {"path": audit.path, "date": day, "rules": audit.rules, "status": audit.status, "error": audit.error}
    places, rows = Places(audit), []
    for finding in audit.findings:
        entry = finding_entry(finding, places)
        row = log | {key: entry[key] for key in _OF_A_FINDING} | {"path": entry.get("file", audit.path)}
        if finding.decision:
            row |= {"decision": finding.decision.outcome, "why": finding.decision.why}
        rows.append(row)
    return rows or [log]


def render(rows: Iterable[Row], repeats: str = "", repeated: Collection[str] = ()) -> str:
    """`repeats` is an earlier log of the same scene, and `repeated` are the ids of the findings that it has too."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    for row in rows:
        more: Row = {"repeats": repeats}
        if "id" in row:
            more["counted"] = "no" if row["id"] in repeated or row.get("decision") == "dismiss" else "yes"
        writer.writerow({key: _cell(value) for key, value in (row | more).items()})
    return text.getvalue()


def _cell(value: object) -> object:
    return _FORMULA.sub("'", printable(value).strip()) if isinstance(value, str) else value

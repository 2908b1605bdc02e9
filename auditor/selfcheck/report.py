"""An answer as text, or as JSON in the form of an audit's."""

import json

from auditor.audit import Status
from auditor.judging.rules import Level
from auditor.reports.json import document, log_entry
from auditor.reports.screen import Screen
from auditor.selfcheck.answer import Answer
from auditor.selfcheck.authors import UNNAMED
from auditor.systems import system_named

LABELS = {Level.VIOLATION: "To fix", Level.QUERY: "To look at", Level.NOTE: "Note"}
_STYLES = {Status.CLEAN: "good", Status.QUERIES: "query"}


def basis(answer: Answer) -> str:
    """Whose draft it was taken for, and in which game, since either may be a guess."""
    who = f" as {answer.author}" if answer.author not in ("", UNNAMED) else ""
    audit = answer.audit
    if not (audit.rules and audit.replay and audit.transcript):
        return ""
    alone = "" if audit.transcript.files else ", with no earlier turns counted"
    return f"Checked{who} by the rules of {system_named(audit.rules).title}{alone}."


def as_text(answer: Answer, colour: bool = False, width: int | None = None) -> str:
    screen = Screen(colour, width)
    screen.write(answer.headline, _STYLES.get(answer.status, "violation"))
    for remark in answer.remarks:
        screen.gap()
        screen.write(remark.words, lead=f"{remark.place}: ", lead_style="dim", hang="  ")
        for finding, message in remark.findings:
            lead = f"  {LABELS[finding.level]}: "
            screen.write(f"{message} [{finding.rule.name}]", lead=lead, lead_style=finding.level, hang="    ")
        for figure in remark.figures:
            screen.write(figure, "bold", lead="  By the rules: ", lead_style="good")
        if remark.corrected:
            screen.write("", lead="  Ready to paste:" if remark.whole else "  Write instead:", lead_style="good")
            # Left whole, so that it can be copied without line breaks.
            screen.width = None
            screen.write(remark.corrected, "bold", lead="    ")
            screen.width = width
    for heading, items in answer.lists:
        screen.heading(heading)
        for item in items:
            screen.write(item, lead="  - ")
    screen.gap()
    screen.write(basis(answer), "dim")
    return str(screen)


def as_json(answer: Answer) -> str:
    entry = log_entry(answer.audit)
    lines = {finding.id: remark.corrected for remark in answer.remarks for finding, _ in remark.findings}
    for finding in entry["findings"]:
        finding["corrected_line"] = lines.get(finding["id"]) or None
    entry |= {
        "summary": answer.headline,
        "outcome": None,
        "author": answer.author or None,
        "right": answer.advice.right,
        "next": answer.advice.next_step,
        "left": answer.advice.left,
        "not_checked": answer.unchecked,
    }
    return "".join(document([json.dumps(entry, default=str)]))

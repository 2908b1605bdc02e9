"""A finding as every form of report shows it: its quoted lines, its two sums, and whom it concerns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from auditor.audit import Audit
from auditor.judging.accounts import Account
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.judging.verdict import Outcome
from auditor.names import name_key
from auditor.replay.ledger import Encounter
from auditor.reports.costs import FREE, cost_of
from auditor.reports.text import listed

_MOST_QUOTES = 14
_QUOTE_LENGTH = 360
_DECIDED = {"uphold": "Upheld", "dismiss": "Dismissed", "overturn": "Ruling overturned"}


class Quote(NamedTuple):
    line: int
    text: str
    at_fault: bool


@dataclass(slots=True)
class Shown:
    finding: Finding
    quotes: list[Quote]
    cost: str
    deciding: bool
    """It is among the mistakes by which someone stood or fell differently."""

    @property
    def label(self) -> str:
        return label(self.finding)

    @property
    def unquoted(self) -> int:
        return max(len(self.finding.evidence) - _MOST_QUOTES, 0)

    @property
    def sums(self) -> list[tuple[str, str]]:
        """What was stated and what is right, each with its heading."""
        found = self.finding
        stated, right = found.stated_working or found.stated, found.right_working or found.expected
        if right is None:
            return []
        heading = "Expected" if found.level is Level.QUERY else "By the rules"
        return [(name, str(figure)) for name, figure in (("Stated", stated), (heading, right)) if figure is not None]

    @property
    def facts(self) -> list[tuple[str, str]]:
        found = self.finding
        who = found.speaker
        if found.actor and name_key(found.actor) != name_key(found.speaker):
            who = f"{found.speaker}, for {found.actor}" if found.speaker else found.actor
        proved = found.stands_as(Level.VIOLATION)
        facts = [
            ("Made by" if proved else "Concerns", who),
            ("Favoured" if proved else "Would favour", "" if found.level is Level.NOTE else found.favours),
            ("Cost", f"{self.cost}, which bears on the outcome" if self.deciding else self.cost),
            ("Set aside", found.excused and f"{found.excused.name}: {found.excused.statement}"),
            ("Rule", found.rule.statement),
            ("Basis", found.rule.basis),
        ]
        return [(name, fact) for name, fact in facts if fact]

    @property
    def decision(self) -> str:
        decision = self.finding.decision
        return f"{_DECIDED[decision.outcome]} by a moderator: {decision.why}" if decision else ""


def label(finding: Finding) -> str:
    return "dismissed" if finding.dismissed else finding.level.value


def show_findings(audit: Audit) -> list[Shown]:
    """Violations, queries, notes and then the dismissed, each in the order of the log."""
    costs: defaultdict[str, list[str]] = defaultdict(list)
    for account in audit.accounts:
        for entry in account.entries:
            if entry.findings and (cost := cost_of(entry)):
                proved = {finding.id for finding in entry.findings if finding.stands_as(Level.VIOLATION)}
                for finding_id in proved:
                    costs[finding_id].append(cost + (" by this blow's mistakes together" if len(proved) > 1 else ""))
    lines = audit.transcript.lines if audit.transcript else []
    changed = {verdict.encounter for verdict in audit.verdicts if verdict.outcome is Outcome.CHANGED}
    deciding = {finding.id for account in audit.accounts for finding in _deciding(account, changed)}
    order = list(Level)
    return [
        Shown(finding, _quotes(finding, lines), listed(costs[finding.id], 4), finding.id in deciding)
        for finding in sorted(audit.findings, key=lambda finding: (finding.dismissed, order.index(finding.level)))
    ]


def _deciding(account: Account, changed: set[Encounter]) -> Iterator[Finding]:
    """The costly violations behind each point at which one count has the combatant down and the other has not."""
    behind: list[Finding] = []
    for entry in account.entries:
        played, corrected = entry.played, entry.corrected
        if entry.cost != FREE:
            behind += [finding for finding in entry.findings if finding.stands_as(Level.VIOLATION)]
        if played is None or corrected is None:
            continue
        differs = corrected.low > 0 if played == 0 else corrected.high == 0
        if differs and entry.change.encounter in changed:
            yield from behind
            behind = []
        elif corrected == (played, played):
            behind = []


def _quotes(finding: Finding, lines: list[str]) -> list[Quote]:
    nearest = sorted(finding.evidence, key=lambda line: abs(line - finding.line))[:_MOST_QUOTES]
    return [
        Quote(line, _excerpt(lines[line - 1].strip(), finding.stated), line == finding.line)
        for line in sorted(nearest)
        if 0 < line <= len(lines)
    ]


def _excerpt(text: str, stated: int | str | None) -> str:
    """Of a long paragraph, the part about the stated figure, or else about its last one."""
    if len(text) <= _QUOTE_LENGTH:
        return text
    figure = re.match(rf".*\b{re.escape(str(stated))}\b", text) or re.match(r".*\d", text)
    end = max(min((figure.end() if figure else len(text)) + _QUOTE_LENGTH // 4, len(text)), _QUOTE_LENGTH)
    start = end - _QUOTE_LENGTH
    return ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")

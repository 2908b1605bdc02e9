"""How much of a draft was understood. What was not must never pass for checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass

from auditor.audit import Audit
from auditor.judging import COMMON
from auditor.judging.adjudication import adjudicate
from auditor.judging.findings import Finding
from auditor.replay.claims import WrittenSum
from auditor.replay.facts import Figure
from auditor.replay.ledger import Ledger
from auditor.replay.result import Replay, Sitting
from auditor.replay.runners import Runners
from auditor.script import Script
from auditor.selfcheck.reading import is_machine
from auditor.transcript import Transcript
from grammars.sums import find_sums

_FIGURES = re.compile(
    r"\d ?[-+x*=] ?\d|\d ?(?:damage|dmg|to hit|hp\b|%)|(?:damage|dmg|strike|dc)\W{1,3}\d|\dd\d|[★☆]", re.I
)


@dataclass(slots=True)
class Coverage:
    read: set[int]
    """The draft's lines that the replay made something of."""
    unread: dict[int, str] = field(default_factory=dict)
    """By line, a sentence on each figure or roll that it did not."""
    sums: list[WrittenSum] = field(default_factory=list)
    """Sums on those lines, which can at least be added up."""


def coverage_of(audit: Audit, replay: Replay, transcript: Transcript, lines: set[int]) -> Coverage:
    read = {line for finding in audit.findings for line in finding.evidence}
    read |= {roll.line for roll in audit.rolls if roll.purpose}
    read |= {change.line for one in replay.ledger.combatants for change in one.changes if change.line > 1}
    # Going through every turn of a long log takes time, so the quick signs above come first.
    for more in (_lines_of_actions, _lines_judged):
        if not read & lines or any(_FIGURES.search(transcript.lines[line - 1]) for line in lines - read):
            read |= set(more(replay, lines))
    coverage = Coverage(read & lines)
    left = lines - read
    for message in transcript.messages:
        for line, text in message.parts:
            if line in left and not is_machine(message) and _FIGURES.search(text):
                number = transcript.locate(line)[1]
                coverage.unread[line] = f"The figures on line {number} could not be held against a roll or a sheet."
                coverage.sums += [
                    WrittenSum(written, Figure(written.result, line, message.speaker), message.speaker)
                    for written in find_sums(text)
                    if written.strict and written.result is not None and not re.search(r"\dd\d", text)
                ]
    for roll in audit.unexplained:
        coverage.unread[roll.line] = (
            f"It is not clear what the {roll.dice} on line {transcript.locate(roll.line)[1]} is for."
        )
    return coverage


def _lines_of_actions(replay: Replay, lines: set[int]) -> Iterator[int]:
    for action in reversed(replay.actions):
        record = action.record()
        yield from lines.intersection((record.line, *record.lines))


def _lines_judged(replay: Replay, lines: set[int]) -> Iterator[int]:
    """Where each figure was stated that a rule was given to judge."""
    for record in replay.records:
        for part in [getattr(record, one.name) for one in fields(record)] if is_dataclass(record) else ():
            if isinstance(part, Figure) and part.line in lines:
                yield part.line


def wrong_sums(coverage: Coverage, replay: Replay, transcript: Transcript) -> list[Finding]:
    if all(written.sum.adds_up() for written in coverage.sums):
        return []
    only_sums = Replay(Ledger(), [], [], list(coverage.sums), replay.advise)
    findings = adjudicate(Sitting(Script(transcript, [], []), Runners()), only_sums, COMMON, (), {})
    return [finding for finding in findings if finding.rule.name == "arithmetic"]

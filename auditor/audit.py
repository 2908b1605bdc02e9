"""The result of auditing one log: the one model that every report is made from."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from auditor.judging.accounts import Account
from auditor.judging.findings import Directions, Finding
from auditor.judging.rules import Level
from auditor.judging.verdict import Verdict
from auditor.replay.result import ActionRecord, Replay
from auditor.script import Roll
from auditor.transcript import Transcript


class Status(StrEnum):
    VIOLATIONS = "violations"
    QUERIES = "queries"
    CLEAN = "clean"
    UNAUDITED = "unaudited"


@dataclass
class Audit:
    """Its lines are the transcript's; `transcript.locate` gives a joined file's own."""

    path: str
    error: str | None = None
    """Why it could not be audited. What had been read by then is kept."""
    sha256: str = ""
    transcript: Transcript | None = None
    rules: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    """The roster's name, the DM given, and the house rules that differ from the built-in ones."""
    rolls: list[Roll] = field(default_factory=list)
    replay: Replay | None = None
    findings: list[Finding] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    directions: Directions = field(default_factory=Directions)

    def standing(self, level: Level) -> list[Finding]:
        """The findings of a level that no moderator has dismissed."""
        return [finding for finding in self.findings if finding.stands_as(level)]

    @property
    def status(self) -> Status:
        if self.error:
            return Status.UNAUDITED
        if self.standing(Level.VIOLATION):
            return Status.VIOLATIONS
        return Status.QUERIES if self.standing(Level.QUERY) else Status.CLEAN

    @property
    def unexplained(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.purpose is None]

    @property
    def orphaned_decisions(self) -> list[str]:
        """The ids of decided findings that this audit does not have."""
        found = {finding.id for finding in self.findings}
        return [finding_id for finding_id in self.directions.findings if finding_id not in found]

    @cached_property
    def actions(self) -> list[ActionRecord]:
        records = [action.record() for action in self.replay.actions] if self.replay else []
        return sorted(records, key=lambda record: record.line)

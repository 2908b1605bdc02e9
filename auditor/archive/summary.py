"""The little that an archive keeps of each audit."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from auditor.archive.fairness import thrown_faces
from auditor.archive.scenes import Trace, trace_of
from auditor.audit import Audit, Status
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.judging.verdict import Outcome
from auditor.names import name_key
from auditor.reports.summary import outcome
from auditor.transcript import Transcript


class Mention(NamedTuple):
    """A finding, without its words."""

    id: str
    rule: str
    level: Level
    line: int
    speaker: str
    stated: int | str | None
    expected: int | str | None
    dismissed: bool

    @property
    def mistake(self) -> int:
        """The same in another copy of the scene, where the line and the id are not, nor perhaps the DM's ruling."""
        return hash((self.rule, self.level is Level.QUERY, name_key(self.speaker), self.stated, self.expected))


class Throw(NamedTuple):
    line: int
    roller: str
    sides: int
    faces: tuple[int, ...]
    """Those that can be tested for fairness."""


@dataclass(slots=True)
class Log:
    """One row of the index."""

    path: str
    name: str
    """Its path within the archive."""
    status: Status
    error: str | None
    page: str = ""
    day: date | None = None
    rules: str | None = None
    outcome: Outcome | None = None
    rolls: int = 0
    unexplained: int = 0
    violations: int = 0
    queries: int = 0
    broken: tuple[str, ...] = ()
    """The rules of its violations and queries."""
    players: tuple[str, ...] = ()
    repeats: "tuple[Log, ...]" = ()
    """Earlier logs that hold some of its rolls."""
    repeated_rolls: int = 0
    duplicate: bool = False
    """It adds nothing to them."""


@dataclass(slots=True)
class Summary:
    """A log's row, with what is needed only until it has been added to the totals."""

    log: Log
    mentions: list[Mention] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    roles: dict[str, list[str]] = field(default_factory=dict)
    """For each screen name, the characters played, and `DM`."""
    trace: Trace | None = None


def summarise(audit: Audit, name: str, page: str = "") -> Summary:
    log = Log(audit.path, name, audit.status, audit.error, page)
    if audit.error or not audit.transcript:
        return Summary(log)
    log.day, log.rules = audit.transcript.day, audit.rules
    log.outcome = outcome(audit)
    log.rolls, log.unexplained = len(audit.rolls), len(audit.unexplained)
    log.violations, log.queries = len(audit.standing(Level.VIOLATION)), len(audit.standing(Level.QUERY))
    mentions = [_mention(finding) for finding in audit.findings]
    log.broken = tuple({found.rule: None for found in mentions if found.level is not Level.NOTE})
    throws = [Throw(roll.line, roll.roller, roll.sides, thrown_faces(roll)) for roll in audit.rolls]
    return Summary(log, mentions, throws, _roles(audit, audit.transcript), trace_of(audit.transcript, audit.rolls))


def _mention(found: Finding) -> Mention:
    rule = (found.excused or found.rule).name
    return Mention(
        found.id, rule, found.level, found.line, found.speaker, found.stated, found.expected, found.dismissed
    )


def _roles(audit: Audit, transcript: Transcript) -> dict[str, list[str]]:
    """A roster's characters are in the ledger whether or not they came, so only those who posted or rolled count."""
    present = set(map(name_key, {message.speaker for message in transcript.messages}))
    roles: dict[str, dict[str, None]] = {name: {} for name in dict.fromkeys(roll.roller for roll in audit.rolls)}
    roles |= {finding.speaker: {} for finding in audit.findings if finding.level is not Level.NOTE}
    if audit.replay:
        ledger = audit.replay.ledger
        parts = [(fight.dm, "DM") for fight in ledger.encounters]
        parts += [(one.player, one.name) for one in ledger.combatants if not one.npc]
        for name, part in parts:
            if name and name_key(part) != name_key(name) and (name in roles or name_key(name) in present):
                roles.setdefault(name, {})[part] = None
    return {name: list(parts) for name, parts in roles.items() if name}

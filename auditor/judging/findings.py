"""Findings, and what a moderator has decided about them."""

from dataclasses import dataclass, field
from typing import Literal

from auditor.judging.rules import Level, Rule
from auditor.replay.ledger import Effect


@dataclass(slots=True, frozen=True)
class Decision:
    outcome: Literal["uphold", "dismiss", "overturn"]
    """Upholding a query makes it a violation. Overturning a DM's ruling brings back what it excused."""
    why: str


@dataclass(slots=True)
class Directions:
    """All that a moderator has decided about one log."""

    findings: dict[str, Decision] = field(default_factory=dict)
    """By finding id."""
    purposes: dict[int, str] = field(default_factory=dict)
    """By the line of the roll; so are targets."""
    targets: dict[int, str] = field(default_factory=dict)
    starting_hp: dict[str, int] = field(default_factory=dict)
    corrections: list[str] = field(default_factory=list)
    """Each purpose, target and starting figure, in a sentence with the moderator's reason."""
    lapsed: list[str] = field(default_factory=list)
    """Decisions about a line that the log no longer has, each in a sentence."""


@dataclass(slots=True)
class Finding:
    id: str
    rule: Rule
    level: Level
    line: int
    actor: str
    speaker: str
    message: str
    evidence: list[int]
    stated: int | str | None = None
    expected: int | str | None = None
    stated_working: str = ""
    right_working: str = ""
    favours: str | None = None
    effects: tuple[Effect, ...] = ()
    excused: Rule | None = None
    """For a DM's ruling, the rule that it set aside."""
    decision: Decision | None = None

    @property
    def dismissed(self) -> bool:
        return self.decision is not None and self.decision.outcome == "dismiss"

    def stands_as(self, level: Level) -> bool:
        return self.level is level and not self.dismissed

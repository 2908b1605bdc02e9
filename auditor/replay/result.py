"""What a replay is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from auditor.replay.claims import Correction
from auditor.replay.ledger import Ledger
from auditor.replay.runners import Runners
from auditor.script import Roll, Script

IDLE = "idle"
DISCARDED = "discarded"
"""The purposes of a roll that had no part in play, and of one that was set aside for another."""


@dataclass(slots=True)
class Sitting:
    """A log, ready to be replayed."""

    script: Script
    runners: Runners
    starting_hp: dict[str, int] = field(default_factory=dict)
    """What a moderator says that characters began the log with, by name key."""
    purposes: dict[int, str] = field(default_factory=dict)
    targets: dict[int, str] = field(default_factory=dict)
    """A moderator's word by line, for rolls that only the game can read. The script's own rolls already carry it."""


class ActionRecord(BaseModel):
    """One thing that a character did, in the same form for every game."""

    model_config = ConfigDict(defer_build=True)

    line: int
    lines: list[int]
    """Every line that it was read from."""
    encounter: int | None
    round: int | None
    actor: str
    speaker: str
    kind: str
    """Such as attack, defense, healing or check."""
    target: str | None = None
    weapon: str | None = None
    abilities: list[str] = []
    rolls: list[int] = []
    """The lines of its rolls."""
    claims: dict[str, int | str] = {}
    summary: str
    """In a sentence, for the round-by-round account."""


class Action(Protocol):
    def record(self) -> ActionRecord: ...


@dataclass(slots=True, frozen=True)
class Gap:
    """Checks that could not run, and what they need."""

    rules: tuple[str, ...]
    actor: str | None
    needs: str
    roster_lines: str = ""
    """The keys to add to that character's roster entry, one a line."""


@dataclass(slots=True, frozen=True)
class Inference:
    """What the log implies of a character, though nobody states it."""

    actor: str
    what: str
    value: int | str
    line: int


@dataclass(slots=True)
class Advice:
    """What can be told to a player about their latest turn, beyond its findings."""

    right: list[str] = field(default_factory=list)
    """Each figure that was checked, with its working."""
    next_step: list[str] = field(default_factory=list)
    """The total that the dice give and that is not stated yet, or the bonus that it would need."""
    left: list[str] = field(default_factory=list)
    """What they have left this combat."""


@dataclass(slots=True)
class Replay:
    ledger: Ledger
    rolls: list[Roll]
    """The script's rolls and any that the game read from typing, in line order, each with its purpose if known."""
    actions: list[Action]
    """Empty where no combat was found."""
    records: list[object]
    """Everything for the rules to judge. One with a `span` of (first, last) lines gives it to its breaches."""
    advise: Callable[[str, int], Advice]
    """For a speaker, on what they did from a line onward."""
    corrections: list[Correction] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    inferences: list[Inference] = field(default_factory=list)
    problem: str | None = None
    """Why the log does not look like this game after all."""

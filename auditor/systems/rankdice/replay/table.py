"""The state of play while a log is replayed."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any

from auditor.replay.claims import Correction
from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change, Ledger
from auditor.replay.nicknames import Nicknames
from auditor.replay.result import Sitting
from auditor.script import Roll
from auditor.systems.rankdice.fighters import Fighter, Hold, Scene
from auditor.systems.rankdice.records import (
    Attack,
    Check,
    Contest,
    Fumble,
    Healing,
    RankUp,
    Round,
    Said,
    SheetClaim,
    Shielding,
)
from auditor.systems.rankdice.sheets import Ability

Phrases = dict[str, list[tuple[list[str], str]]]
"""By first word, the words of each phrase and the one token that stands for it."""


@dataclass(slots=True, eq=False)
class Seat:
    """One person. People talk over each other, so each has their own turn in progress."""

    name: str
    fighters: list[Fighter]
    fighter: Fighter = field(init=False)
    """The first of them, who is their own character."""
    ability_phrases: Phrases = field(default_factory=dict)
    abilities: dict[str, tuple[Fighter, Ability]] = field(default_factory=dict)
    """By token."""
    intent: Attack | None = None
    """What they have declared and not yet rolled for."""
    attack: Attack | None = None
    check: Check | None = None
    last_roll: Roll | None = None
    last_said: str = ""
    last_result: Figure | None = None
    """What their last line's sum came to, if it ended in one."""
    stated_on: int = 0
    """The last line on which they gave someone's standing figures."""
    counts_taken: bool | None = None
    """Whether their `12/30` means 12 taken; None until the log shows it."""
    lists_taken: bool = False
    """Their `Ana 12, Bo 0` is what each has taken."""
    owes_check: int = 0
    """The line on which the DM asked them by name for a check that they have not rolled."""
    listed_targets: int = 0
    """The line on which they last numbered whom a die might pick."""

    def __post_init__(self) -> None:
        self.fighter = self.fighters[0]


@dataclass(slots=True)
class Call:
    """The DM has asked for d20s that are not strikes."""

    purpose: str
    line: int
    tick: int
    of: list[Fighter]
    rolled: set[Seat] = field(default_factory=set)
    last_roll: int = 0


@dataclass(slots=True)
class Effort:
    """Something other than an attack, which may free those fighters or change the surroundings."""

    line: int
    fighters: list[Fighter]
    on_the_scene: bool = False


@dataclass(slots=True, eq=False)
class Report:
    """A statement of hit points, kept so that a correction can undo it."""

    figure: Figure
    changes: list[Change]
    settled: list[Attack | Healing]
    tally: Any = None
    """What the rules are to judge, if it does not follow."""


@dataclass(slots=True)
class Table:
    sitting: Sitting
    scene: Scene
    round: Round
    ledger: Ledger = field(default_factory=Ledger)
    fighters: list[Fighter] = field(default_factory=list)
    names: Nicknames[Fighter] = field(default_factory=Nicknames)
    letters: dict[str, str] = field(default_factory=dict)
    """The letter of each word met so far. It is cleared when a name is added."""
    short_lines: dict[tuple[Seat, str], tuple[list[str], str]] = field(default_factory=dict)
    """Their words and shapes. It is cleared when a name or an ability is added, or the DM changes."""
    seats: dict[str, Seat] = field(default_factory=dict)
    rollers: int = 0
    """How many people roll dice in the log."""
    dm: Seat | None = None
    unnamed_foe: Fighter = field(default_factory=lambda: Fighter("The DM's side", npc=True))
    on_stage: list[Fighter] = field(default_factory=list)
    """Those who have been seen in this fight."""

    fighting: bool = False
    joined_late: bool = False
    """The log starts in the middle of a fight."""
    blows_struck: int = 0
    """In this fight."""
    tick: int = 0
    latest: Attack | None = None
    recent: deque[Attack] = field(default_factory=lambda: deque(maxlen=12))
    next_order: list[Fighter] = field(default_factory=list)
    """One that is given just before the round that it is for."""
    call: Call | None = None
    fumble: Fumble | None = None
    contest: Contest | None = None
    debts: dict[Fighter, Fumble] = field(default_factory=dict)
    """Fumbles whose lost turn or damage is still to come."""
    holds: list[Hold] = field(default_factory=list)
    threatened: str | None = None
    """The condition that a failed save brings."""
    afflicted: set[Fighter] = field(default_factory=set)
    """Those who have been given a condition in this fight."""
    brief: dict[Fighter, bool] = field(default_factory=dict)
    """Those whose condition is sure for one attack only, and whether it ends with the round too."""
    effort: Effort | None = None
    stunned_by: dict[Fighter, Fighter | None] = field(default_factory=dict)
    shieldings: dict[Fighter, Shielding] = field(default_factory=dict)
    delays: dict[Fighter, tuple[int, list[Fighter]]] = field(default_factory=dict)
    gifts: list[tuple[int, Fighter | None, int | None]] = field(default_factory=list)
    """Bonuses from the DM that wait for an attack: the bonus, whom it is for, and the tick when it lapses."""

    subject: Fighter | None = None
    """The foe last spoken of: the likely "it"."""
    subject_line: int = 0
    just_described: list[Fighter] = field(default_factory=list)
    described_on: int = 0
    described_together: bool = False
    foes_named: list[Fighter] = field(default_factory=list)
    """All that the DM's latest naming of foes may mean."""
    addressed_on: int = 0
    addressee: Fighter | None = None
    """The likely "you"."""
    words: list[str] = field(default_factory=list)
    """Those of the line that is being heard."""
    narration: list[str] = field(default_factory=list)
    """The words of the DM's latest lines."""
    narrated_at: int = -1
    dm_spoke_on: int = 0
    dc_asked: int = 0
    rules_question: Said | None = None
    proposal: tuple[Seat, Fact[str]] | None = None
    """Who has asked for which kind of match."""
    leave_asked: tuple[Seat, Said, bool] | None = None
    """Who last spoke of a special attack that the DM may permit, and whether it was a question."""
    coup_allowed: set[Seat] = field(default_factory=set)
    last_asked: Seat | None = None
    last_counted: Seat | None = None
    objection: int = 0
    """The line on which someone last protested."""
    objection_is_to_a_use: bool = False

    pending: list[Attack | Healing] = field(default_factory=list)
    """Blows and healing that no stated figure has covered yet."""
    reports: dict[Fighter, Report] = field(default_factory=dict)
    counted_on: dict[Fighter, int] = field(default_factory=dict)
    """Where a figure last agreed with the count."""
    vague: set[Fighter] = field(default_factory=set)
    """Those whose hit points may have changed in a way that was not read."""
    unread: deque[Figure] = field(default_factory=lambda: deque(maxlen=40))
    """Numbers that nothing accounts for."""
    counts_taken: bool = False
    """The DM has said that `12/30` means 12 taken."""

    started_by_decision: set[Fighter] = field(default_factory=set)
    claims: dict[tuple[Fighter, str], SheetClaim] = field(default_factory=dict)
    rank_ups: dict[Fighter, RankUp] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    deeds: list[Check | Contest | Healing] = field(default_factory=list)
    records: list[object] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def encounter(self) -> int | None:
        return len(self.ledger.encounters) or None

    def apart(self, earlier: int, later: int) -> int:
        return self.sitting.script.apart(earlier, later)

    def is_protested(self, line: int) -> bool:
        """Whether someone has only just objected."""
        return self.objection > 0 and self.apart(self.objection, line) <= 3

    def set_scene(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)

    def correct(self, slip: Figure, figure: Figure, actor: Fighter) -> None:
        what = f"{slip.value} was changed to {figure.value}"
        self.corrections.append(Correction(slip, slip.line, figure.line, actor.name, slip.speaker, what))

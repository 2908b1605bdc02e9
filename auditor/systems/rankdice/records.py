"""What the replay makes of a rank-dice log, for the rules to judge."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from auditor.replay.claims import PoolSpending
from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change
from auditor.script import Roll
from auditor.systems.rankdice.fighters import Fighter, Hold, Scene, State, Use
from auditor.systems.rankdice.sheets import Ability, Dice
from grammars.sums import Sum, Term

RANGED = ("bow", "gun", "thrown")


class Special(StrEnum):
    BODY_SHIELD = "body-shield"
    BULL_RUSH = "bull-rush"
    COUP = "coup-de-grace"
    GRAPPLE = "grapple"
    NON_LETHAL = "non-lethal"
    PULLED = "pulled-punch"
    DELAY = "delay-action"


@dataclass(slots=True, eq=False)
class Said:
    """Something that someone stated in words."""

    what: str
    line: int
    speaker: str


@dataclass(slots=True, eq=False)
class Attack:
    """One turn, most often an attack, from its declaration to the wound that it left."""

    actor: Fighter
    speaker: str
    line: int
    scene: Scene
    state: State
    by_dm: bool
    last_line: int = 0
    encounter: int | None = None
    round: int = 0
    tick: int = 0
    """Its place among the log's turns and round marks."""

    # What was declared.
    declared: bool = False
    told_on: int = 0
    """The line that declares it, where that comes after its dice."""
    actor_sure: bool = True
    target: Fighter | None = None
    target_sure: bool = False
    target_decided: bool = False
    """A moderator has said who it was."""
    on_one: bool = False
    """It is told as a blow at one fighter, though with no strike."""
    strayed: bool = False
    """It fell on someone other than the one that it was aimed at."""
    target_state: State | None = None
    words: list[str] = field(default_factory=list)
    """All that its speaker said of it."""
    kinds: list[str] = field(default_factory=list)
    """The kinds of weapon that its declaration speaks of."""
    verb_kinds: list[str] = field(default_factory=list)
    """Those that only its verbs suggest: one hurls spells as well as spears."""
    uses: list[Use] = field(default_factory=list)
    hinted: list[Ability] = field(default_factory=list)
    """Abilities that may have been meant. Their bonuses are allowed, and they fill no slot."""
    allowed: list[Ability] = field(default_factory=list)
    """Those whose bonus may be counted or not: taken back, or named for a turn that never came."""
    granted: list[int] = field(default_factory=list)
    """Bonuses and penalties that the DM gave."""
    special: Said | None = None
    special_in_doubt: bool = False
    """It may have been only a turn of phrase, or given up before the dice were rolled."""
    counters: "Attack | None" = None
    free: bool = False
    """It is not the actor's turn: a counter, an extra attack or the outcome of a fumble."""
    claims_free: bool = False
    """It is called one, with no known ability for it."""
    shares: "dict[Fighter, Attack]" = field(default_factory=dict)
    """For a blast, what falls on each fighter other than its first target."""
    checks: str | None = None
    """The kind of check that was announced, where the d20 to come is no strike."""
    tangled: bool = False
    """The DM rolled it together with others, so there is no telling which figure goes with which die."""
    grabbed: bool = False
    permitted: bool = False
    """The DM spoke for its special attack."""

    # The strike.
    strike_rolls: list[Roll] = field(default_factory=list)
    strike_roll: Roll | None = None
    strike: Figure | None = None
    strike_labelled: bool = False
    strike_sum: Sum | None = None
    quoted: Figure | None = None
    quoted_outright: bool = False
    dc: Figure | None = None
    """As its owner or the DM states it."""
    dc_quoted: Figure | None = None
    call: Said | None = None
    dodged: bool = False
    dodge: Said | None = None
    """Where its target said that they got clear, with no ability named."""
    picks: list[Roll] = field(default_factory=list)
    fumble: "Fumble | None" = None
    mishap: "Fumble | None" = None
    """The fumble whose damage this is."""
    owed: "Fumble | None" = None
    """A fumble whose lost turn is not served yet."""

    # The damage.
    damage_rolls: list[Roll] = field(default_factory=list)
    rank_rolls: list[Roll] = field(default_factory=list)
    """Those of the damage rolls that count; so are the weapon rolls."""
    weapon_rolls: list[Roll] = field(default_factory=list)
    disowned: list[Roll] = field(default_factory=list)
    reconsidered: bool = False
    weakness_spoken: bool = False
    conditional: bool = False
    """Its total was given in case it hits."""
    points: Figure | None = None
    numbers: list[Term] = field(default_factory=list)
    """Every number said on the way to the total."""
    afterthoughts: list[int] = field(default_factory=list)
    """The numbers that follow the total in its line. The table may have gone on from one of them."""
    total: Figure | None = None
    total_labelled: bool = False
    total_sum: Sum | None = None
    maybe_net: bool = False
    unseen: bool = False
    """Only its target's word shows that there was a blow at all."""
    raised: Figure | None = None
    """The total once the DM or the target has applied a weakness."""

    # The wound.
    defenses: list[Use] = field(default_factory=list)
    maybe_defenses: list[Ability] = field(default_factory=list)
    voided: Said | None = None
    shielded: "Shielding | None" = None
    armor: Figure | None = None
    taken: Figure | None = None
    taken_sum: Sum | None = None
    taken_implied: bool = False
    """It is worked out from the hit points left."""
    turned_back: "Attack | None" = None
    """The attack that this one returns to its maker."""
    change: Change | None = None
    felled: bool = False
    """It left 0 hit points, so the figure does not show how much it took."""
    confirmed: bool = False
    """A stated figure shows that it was counted."""

    # What is worked out once the replay is over.
    usual: dict[str, Fact[Any]] = field(default_factory=dict)
    """What the actor's earlier attacks imply."""
    worked: dict[str, Any] = field(default_factory=dict)

    @property
    def span(self) -> tuple[int, int]:
        return self.line, max(self.line, self.last_line)

    @property
    def rolled_on(self) -> int:
        """The line of its latest roll."""
        rolls = self.damage_rolls or self.strike_rolls
        return rolls[-1].line if rolls else self.line

    @property
    def face(self) -> int | None:
        roll = self.strike_roll
        return roll.faces[0] if roll and roll.faces else None

    @property
    def made(self) -> bool:
        """Whether a blow was struck at all."""
        return bool(self.strike_roll or self.strike or self.damage_rolls or self.total)

    @property
    def area(self) -> bool:
        """The DM's damage with no strike may be a blast or a trap, which anyone can be caught in."""
        aimed = self.strike_roll or self.strike or self.state.hold or self.on_one
        return self.by_dm and self.total is not None and not aimed

    @property
    def blinded(self) -> bool:
        return self.state.blinded

    @property
    def missed(self) -> bool:
        return self.call is not None and self.call.what == "miss" and not self.taken

    @property
    def evaded(self) -> bool:
        if self.taken or not (self.dodged or self.defenses):
            return False
        turned = any({"evade", "redirect"}.intersection(use.ability.grants) for use in self.defenses)
        return (self.dodged or turned) and not (self.voided and self.defenses[-1].line < self.voided.line)

    @property
    def landed(self) -> bool:
        """Whether the table played it as a hit."""
        return not self.missed and not self.evaded and bool(self.taken or self.total or self.call)

    @property
    def in_hold(self) -> Hold | None:
        """The grapple that it is part of, after the first grab."""
        hold = self.state.hold
        return hold if hold and self.target is hold.other_than(self.actor) else None

    def may_fall_on(self, fighter: Fighter, *, refereed: bool) -> bool:
        """On a quest with a DM, a blow falls on the other side unless it goes astray."""
        astray = bool(self.mishap or self.picks or (self.scene.darkness and not fighter.npc))
        in_a_quest = refereed and self.scene.match.value == "quest"
        return astray or self.actor.npc != fighter.npc or not (in_a_quest or fighter.npc)

    def may_be_at(self, fighter: Fighter, *, refereed: bool) -> bool:
        return self.target is fighter or (not self.target_sure and self.may_fall_on(fighter, refereed=refereed))

    def is_special(self, special: Special) -> bool:
        return self.special is not None and self.special.what == special


@dataclass(slots=True, eq=False)
class Fumble:
    attack: Attack
    rolls: list[Roll] = field(default_factory=list)
    readings: list[Said] = field(default_factory=list)
    """The effects that the table read from the last d6."""
    served: bool = False
    recovering: int | None = None
    """The tick at which the fumbler was said to be spending a turn on it."""
    alone: bool = False
    """The fumbler has no ally to hit."""
    passed_over: bool = False
    """Play went on after it."""
    damage: Attack | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.attack.line, max([self.attack.span[1], *(said.line for said in self.readings)])


@dataclass(slots=True, eq=False)
class Check:
    """A d20 that is not a strike."""

    actor: Fighter
    speaker: str
    purpose: str
    line: int
    encounter: int | None
    round: int
    roll: Roll | None = None
    total: Figure | None = None


BULL_RUSH, ESCAPE, IMPROVE = "bull rush", "escape", "improve position"


@dataclass(slots=True, eq=False)
class Contest:
    """Opposed checks: a bull rush, or a held fighter's try to escape or get on top."""

    kind: str
    actor: Fighter
    opponent: Fighter | None
    line: int
    tick: int
    own: Check | None = None
    opposing: Check | None = None
    won: Said | None = None
    """Where the table took it as the actor's win."""
    cut_short: bool = False
    """The push met a wall, or the like."""
    still_held: bool = False
    settled: bool = False
    feet: Figure | None = None
    attack: Attack | None = None
    """An attack made in the same turn."""

    @property
    def span(self) -> tuple[int, int]:
        return self.line, max(part.line for part in (self, self.own, self.opposing, self.won, self.feet) if part)


@dataclass(slots=True, eq=False)
class Shielding:
    shielder: Fighter
    said: Said
    attack: Attack
    sheltered: Fighter | None
    earlier: "Shielding | None"
    """The shielder's last one, if it was in the same round."""
    shared: Figure | None = None
    """Damage that the sheltered one took all the same."""


@dataclass(slots=True, eq=False)
class Healing:
    healer: Fighter
    patient: Fighter
    amount: Figure
    encounter: int | None
    round: int
    state: State
    change: Change | None = None
    spending: PoolSpending | None = None


@dataclass(slots=True, eq=False)
class SheetClaim:
    """A character's starting hit points or DC, as someone states it."""

    key: str
    actor: Fighter
    figure: Figure
    scene: Scene
    state: State
    mid_fight: bool = False
    at_most: bool = False
    """A lower figure than the sheet's may only mean that they are hurt."""
    worked: Fact[int] | None = None
    """What the speaker's own breakdown gives."""
    attack: Attack | None = None
    """The attack that a DC is stated against."""
    change: Change | None = None


@dataclass(slots=True, eq=False)
class RankUp:
    actor: Fighter
    said: Said
    dice: Dice


@dataclass(slots=True, eq=False)
class Round:
    number: int
    line: int
    announced: bool
    order: list[Fighter]
    turns: list[Attack] = field(default_factory=list)
    called: list[tuple[int, Fighter | None]] = field(default_factory=list)
    """Where the DM gave someone the turn; None for a bare "you"."""
    excused: set[Fighter] = field(default_factory=set)
    """Those who passed, were away or down, or did something other than attack."""
    declared: set[Fighter] = field(default_factory=set)
    """Those who have said what they do, whether or not it took a roll."""
    delayed: dict[Fighter, tuple[int, list[Fighter]]] = field(default_factory=dict)
    """Who delayed in an earlier round, on which line, and behind whom."""
    expected: set[Fighter] = field(default_factory=set)
    """Those who are known to be there and able to act."""
    foe_lines: list[int] = field(default_factory=list)
    """Where the DM had a foe attack, with or without dice."""
    counted: bool = False
    """The DM called it as a round, and did not only give an order of play."""
    closed: bool = False
    """The DM announced the next one."""

    @property
    def is_one_round(self) -> bool:
        """Where a player has a second turn in it, the DM may only have stopped calling the rounds."""
        actors = [turn.actor for turn in self.turns if not (turn.by_dm or turn.free)]
        return self.counted and len(set(actors)) == len(actors)

    def foe_spoke_between(self, earlier: Attack | None, later: Attack) -> bool:
        return any((earlier.line if earlier else 0) < line < later.line for line in self.foe_lines)


@dataclass(slots=True, eq=False)
class Scoreboard:
    said: Said
    order: list[Fighter]

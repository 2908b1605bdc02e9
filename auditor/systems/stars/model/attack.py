"""An attack, and all that was rolled and said for it."""

from dataclasses import dataclass, field

from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change
from auditor.replay.result import ActionRecord
from auditor.systems.stars.arithmetic import stars_text
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.rolls import Said, Throw
from auditor.systems.stars.roster import StarsHouse
from grammars.stars.vocabulary import SMALL_WORDS
from grammars.sums import Sum


@dataclass(slots=True, eq=False)
class Call:
    said: Said
    hit: bool
    firm: bool = True
    """False for a word such as `tie`, which a plain call after it overrules."""


@dataclass(slots=True, eq=False)
class Claim:
    """A figure given for an attack's damage."""

    figure: Figure
    written: Sum | None = None
    soaked: int | None = None
    """The armor that it takes off."""
    taken: bool = False
    """It is said to come off the target's hit points."""
    faint: bool = False
    """Only the word `for` makes it damage."""
    whole: bool = False
    """It is said to come off in full."""
    before_armor: bool = False
    net: bool = False
    """It is said to be after armor."""
    as_minimum: bool = False
    amends: bool = False
    """It comes with words that take something back."""
    granted: bool = False
    """The GM gives it, or has spoken of the reason that it gives for a further term."""
    counted: bool = False
    """Nobody said it: it is how far the target's hit points fell."""

    @property
    def follows(self) -> bool:
        """It is a later step of a chain of working."""
        return self.written is not None and self.written.previous is not None

    @property
    def labels(self) -> list[str]:
        terms = self.written.terms if self.written else ()
        return [word for term in terms if term.value > 0 for word in term.label if len(word) > 2]

    @property
    def reasons(self) -> list[str]:
        """The words beside any term after the Damage stat and the weapon."""
        terms = [term for term in self.written.terms if term.value >= 0] if self.written else []
        return [word for term in terms[1 if self.follows else 2 :] for word in term.label if word not in SMALL_WORDS]

    @property
    def added(self) -> list[int]:
        return [term.value for term in self.written.terms if term.value >= 0] if self.written else []


@dataclass(slots=True, eq=False)
class AbilityUse:
    said: Said
    fighter: Fighter
    name: str
    order: int
    needs: Fact[str] | None
    """The class of weapon."""


@dataclass(slots=True, eq=False)
class Arms:
    """What the two sides had, when an attack's damage was worked out."""

    stat: Fact[int] | None
    weapons: list[Item]
    armor: Fact[int] | None


@dataclass(slots=True, eq=False, kw_only=True)
class Manner:
    """How an attack is said to be made, before its roll or after."""

    ability: AbilityUse | None = None
    preemptive: Said | None = None
    sacrificial: Said | None = None
    both: Said | None = None
    """Where it was said to be made together with another weapon's."""
    at_once: bool = False
    """The words alone make it an attack with two weapons."""
    other_hand: bool = False
    """It names which hand's weapon it is made with."""
    follows_up: bool = False
    """It is said to come on top of the one before."""
    closes: bool = False
    """It is declared only as a run at the foe."""
    shot: bool = False
    """It is said to be shot or thrown."""
    harmless: bool = False
    """It is meant to trip, disarm or hold, and not to wound."""
    at_a_stranger: bool = False
    by_a_stranger: bool = False
    """Its target, or its maker, is called by a noun that no known fighter has."""


@dataclass(slots=True, eq=False)
class Attack(Manner):
    attacker: Fighter
    target: Fighter | None
    said: Said
    house: StarsHouse
    scene: int
    round: int
    encounter: int
    attacker_named: bool = True
    target_named: bool = False
    """Whether each is known, and not just the likeliest."""
    directed: bool = False
    """A moderator has named its target."""
    weapons: list[Item] = field(default_factory=list)
    """Those that it may have been made with; none if that cannot be told."""
    roll: Throw | None = None
    defense: Throw | None = None
    cued: bool = True
    """False for a roll that is taken for an attack only for want of anything else."""
    undefended: bool = False
    meets_a_charge: bool = False
    """It is made at someone who was just said to run at its maker."""
    in_a_volley: bool = False
    """Another foe attacks the same target just before or after."""
    rivals: list["Attack"] = field(default_factory=list)
    """Other attacks that its defense may have been meant for."""
    target_weapons: list[Item] = field(default_factory=list)
    target_shield: Item | None = None
    calls: list[Call] = field(default_factory=list)
    narrated_hit: Said | None = None
    """Words that may have called it a hit, and are taken so only if damage follows."""
    narrated_miss: Said | None = None
    """Words, or an unchanged count, that are taken for a miss only if nothing else is said of it."""
    last_word: Said | None = None
    discouraged: bool = False
    """Where the GM first went on after both rolls in words that were not understood, and whether they deny a thing."""
    claims: list[Claim] = field(default_factory=list)
    arms: Arms | None = None
    doubtful: bool = False
    """Its damage may belong to other fighters than these."""
    extra_damage: int = 0
    adjusted: bool = False
    """What the GM has said to add, and whether it is otherwise in their hands."""
    stray_damage: bool = False
    """Its damage may not be this attack's at all."""
    change: Change | None = None
    provisional: bool = False
    """Its damage was given before the defense, and nothing has confirmed it."""
    settled: bool = False
    """The target's hit points have been stated since."""
    lapsed: bool = False
    """Play has moved on without a defense."""
    last_line: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return self.said.line, max(self.last_line, self.said.line)

    @property
    def line(self) -> int:
        return self.roll.line if self.roll else self.said.line

    @property
    def answered(self) -> bool:
        return self.defense is not None or self.undefended

    @property
    def decided(self) -> bool:
        """The table has said what came of it."""
        return any(call.firm for call in self.calls) or (bool(self.claims) and not self.provisional)

    @property
    def called_a_hit(self) -> bool:
        return self.narrated_hit is not None or any(call.hit for call in self.calls)

    @property
    def throws(self) -> list[Throw]:
        return [throw for throw in (self.roll, self.defense) if throw]

    def aim_at(self, target: Fighter) -> None:
        if not self.directed:
            self.target, self.target_named = target, True
            self.at_a_stranger = False

    def replace(self, old: Throw, new: Throw) -> None:
        self.roll, self.defense = (new if throw is old else throw for throw in (self.roll, self.defense))

    @property
    def parties(self) -> set[Fighter]:
        return {self.attacker, self.target} if self.target else {self.attacker}

    @property
    def weapon(self) -> Item | None:
        return self.weapons[0] if len(self.weapons) == 1 else None

    @property
    def damage(self) -> int | None:
        return self.claims[-1].figure.value if self.claims else None

    @property
    def call(self) -> Call | None:
        """The outcome that the table went on with, where it was first stated."""
        if self.damage and not self.provisional:
            first = self.claims[0].figure
            hits = (call for call in self.calls if call.hit and call.said.line <= first.line)
            said = self.narrated_hit or self.last_word or Said(first.line, first.speaker)
            return next(hits, None) or Call(said, True)
        if self.narrated_miss and not self.calls and not self.claims:
            return Call(self.narrated_miss, False)
        return next((call for call in self.calls if call.hit == self.calls[-1].hit), None)

    def record(self) -> ActionRecord:
        throws, call, target = self.throws, self.call, self.target.name if self.target else None
        claims: dict[str, int | str] = {f"{throw.roll.purpose}_stars": throw.stars for throw in throws}
        summary = f"{self.attacker.name} attacks" + (f" {target}" if target else "")
        summary += f" with the {self.weapon.name}" if self.weapon else ""
        summary += f": {' against '.join(stars_text(throw.stars) for throw in throws)}" if throws else ""
        if call:
            claims["outcome"] = "hit" if call.hit else "miss"
            summary += f", a {claims['outcome']}"
        if self.damage is not None:
            claims["damage"] = self.damage
            summary += f" for {self.damage}"
        stated = [call.said.line for call in self.calls] + [claim.figure.line for claim in self.claims]
        return ActionRecord(
            line=self.line,
            lines=sorted({self.said.line, *stated, *(throw.line for throw in throws)}),
            encounter=self.encounter,
            round=self.round,
            actor=self.attacker.name,
            speaker=self.roll.speaker if self.roll else self.said.speaker,
            kind="preemptive attack" if self.preemptive else "sacrificial strike" if self.sacrificial else "attack",
            target=target,
            weapon=self.weapon.name if self.weapon else None,
            abilities=[self.ability.name] if self.ability else [],
            rolls=[throw.line for throw in throws],
            claims=claims,
            summary=summary + ".",
        )

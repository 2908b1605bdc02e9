"""The state of play, which each part of the replay reads and adds to."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.replay.claims import Correction
from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Combatant, Ledger
from auditor.replay.result import Sitting
from auditor.script import Speech
from auditor.systems.stars.model.attack import Attack, Manner
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.records import Listing
from auditor.systems.stars.model.rolls import Purpose, Said, Throw
from auditor.systems.stars.reading.cast import Cast
from auditor.systems.stars.reading.line import Line, Mention, Role
from auditor.systems.stars.roster import StarsHouse
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_AROUND_A_ROLL = 6
"""Lines before a roll within which its dice and its Power may be named."""
_UNDER_WAY = 4
"""Lines for which someone who runs at a foe is still on the way."""
_IN_PLAY = 10
"""How many of the latest attacks a roll, a call or a figure can still be about."""


@dataclass(slots=True)
class Cue:
    """Where a fighter was said to do something."""

    said: Said
    order: int
    message: int
    phrase: Phrase

    def shares_sentence(self, line: Line, phrase: Phrase) -> bool:
        return self.said.line == line.number and self.phrase.sentence == phrase.sentence


@dataclass(slots=True)
class Plan(Manner):
    """What a fighter has declared and not yet rolled."""

    cues: dict[Purpose, Cue] = field(default_factory=dict)
    dice: Cue | None = None
    percent: Cue | None = None
    again: Cue | None = None
    named: bool = False
    at_the_unknown: bool = False
    """Its verb is aimed at a noun that no known fighter has."""
    target: Mention | None = None
    weapons: list[tuple[Item | None, Cue]] = field(default_factory=list)
    """None for a weapon that is not among their known gear."""


@dataclass(slots=True, eq=False)
class PowerNote:
    """Something said of a fighter's Power."""

    kind: Kind
    """A spend, a count of what is left, a refill, or a denial that anything was paid."""
    figure: Figure
    order: int
    message: int
    firm: bool = True
    """It cannot be talk, or a figure of another kind."""
    left: bool = False
    """The count is said to be after the spending."""
    amends: bool = False
    """It comes with words that take something back."""


class Distance(NamedTuple):
    tiles: Fact[int]
    between: set[Fighter]
    """Those whom its sentence names."""


class SecondThrow(NamedTuple):
    attack: Attack
    first: Throw
    later: Throw
    asked: bool
    """It was called a reroll."""


@dataclass(slots=True)
class Table:
    sitting: Sitting
    speeches: list[Speech]
    house: StarsHouse
    cast: Cast
    ledger: Ledger = field(default_factory=Ledger)
    attacks: list[Attack] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    second_throws: list[SecondThrow] = field(default_factory=list)
    plans: defaultdict[Fighter, Plan] = field(default_factory=lambda: defaultdict(Plan))
    power: defaultdict[Fighter, list[PowerNote]] = field(default_factory=lambda: defaultdict(list))
    granted_reactions: defaultdict[tuple[Fighter, int], list[Said]] = field(default_factory=lambda: defaultdict(list))
    """Free reactions that the GM has added, by fighter and scene."""
    records: list[object] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    retractions: list[Line] = field(default_factory=list)
    reaction_talk: list[int] = field(default_factory=list)
    """The lines on which the GM, or someone who takes a thing back, speaks of reactions."""
    reach_talk: list[int] = field(default_factory=list)
    """The lines that speak of passing a weapon, or of its greater length."""
    loose_numbers: list[Figure] = field(default_factory=list)
    """Numbers that nothing explains."""
    bare_numbers: list[tuple[Line, int]] = field(default_factory=list)
    """Numbers with no unit, any of which may put a count right."""
    right_counts: list[tuple[Fighter, int, str]] = field(default_factory=list)
    """Counts of Power and durability that were checked, each with its line, in words for the player."""
    distances: list[Distance] = field(default_factory=list)
    closing: tuple[Fighter, int] | None = None
    """Who was last said to run at someone, and on which line, unless an attack has been rolled since."""
    crowded: bool = False
    """The GM has told of several foes in this scene."""
    loot: Fighter = field(default_factory=lambda: Fighter(Combatant("the party")))
    """Holds what the GM has said is found, until a player names it."""
    listing: Listing | None = None
    listed_item: Item | None = None
    """The latest tag, and its item."""
    counted: tuple[Fighter, Figure] | None = None
    """The latest count of hit points, and whose it is."""
    counts_taken: bool | None = None
    """Whether `3/12` gives the damage taken here."""
    previous: Line | None = None
    """The line before the one that is being read."""
    scene: int = 0
    scene_starts: int = 0
    """The place among the attacks of this scene's first."""
    asked: Cue | None = None
    """The GM's latest question about a count."""
    narrated: set[str] = field(default_factory=set)
    narrated_on: int = 0
    """Every word that the GM has used, and their latest line."""
    hazard_on: int = 0
    """The GM's latest line about bleeding, poison or the like."""
    line: int = 0
    order: int = 0
    foe: Fighter | None = None
    hero: Fighter | None = None
    """The latest of the GM's creatures, and of the players' characters, to act or be named."""

    @property
    def in_play(self) -> list[Attack]:
        return self.attacks[max(self.scene_starts, len(self.attacks) - _IN_PLAY) :]

    def apart(self, earlier: int, later: int) -> int:
        return self.sitting.script.apart(earlier, later)

    def focus(self, line: Line) -> Attack | None:
        """The attack that a message has been about, or else the latest."""
        return line.post.focus or next(reversed(self.in_play), None)

    def put_right(self, slip: Figure, line: Line, fighter: Fighter, what: str) -> None:
        self.corrections.append(Correction(slip, slip.line, line.number, fighter.name, slip.speaker, what))

    def overhear(self, line: Line, number: int) -> None:
        self.loose_numbers.append(line.figure(number))

    def overheard(self, since: int) -> list[Figure]:
        """The latest numbers that nothing explains, from that line on."""
        return [figure for figure in self.loose_numbers[-12:] if figure.line >= since]

    def overheard_between(self, first: int, last: int) -> list[Figure]:
        start, end = (bisect_right(self.loose_numbers, at, key=lambda figure: figure.line) for at in (first - 1, last))
        return self.loose_numbers[start:end]

    def cue(self, line: Line, phrase: Phrase) -> Cue:
        return Cue(line.said(), self.order, line.speech.message, phrase)

    def latest_throw(self, fighter: Fighter) -> Throw | None:
        return next((throw for throw in reversed(self.throws[-2 * _IN_PLAY :]) if throw.fighter is fighter), None)

    def dice_of(self, line: Line, fighter: Fighter) -> Cue | None:
        """The dice that they have named and not yet given a result for."""
        dice = self.plans[fighter].dice
        return dice if dice and line.lag(dice.said.line) <= _AROUND_A_ROLL else None

    def power_declared(self, throw: Throw) -> int:
        spends = (note.figure for note in self.power[throw.fighter][-3:] if note.kind is Kind.SPEND)
        return sum(spend.value for spend in spends if self.apart(spend.line, throw.line) <= _AROUND_A_ROLL)

    def closer(self, line: Line) -> Fighter | None:
        """Who is running at a foe."""
        return self.closing[0] if self.closing and line.lag(self.closing[1]) <= _UNDER_WAY else None

    def notice(self, fighter: Fighter) -> None:
        fighter.last_seen, fighter.last_seen_on = self.order, self.line
        if fighter.npc:
            self.foe = fighter
        else:
            self.hero = fighter

    def standing(self, *, npc: bool) -> list[Fighter]:
        return [one for one in self.cast.fighters if one.npc is npc and not one.out]

    def likeliest_foe(self) -> Fighter:
        foes = self.standing(npc=True)
        if self.foe and not (self.foe.nameless and foes):
            return self.foe
        return foes[0] if len(foes) == 1 else self.cast.nameless

    def opponent_of(self, fighter: Fighter) -> Fighter | None:
        for attack in reversed(self.in_play):
            other = (
                attack.target if attack.attacker is fighter else attack.attacker if attack.target is fighter else None
            )
            if other and not other.out:
                return other
        return None

    def doer(self, line: Line, phrase: Phrase) -> Mention:
        """Who acts: the sentence's subject, or else the speaker's character, or the creature that the GM speaks of."""
        if subject := line.subject_of(phrase):
            return subject
        return self.default_doer(line, phrase)

    def default_doer(self, line: Line, phrase: Phrase) -> Mention:
        if line.own:
            return Mention(line.own, Role.SUBJECT, True, phrase)
        doer = line.post.doer
        return doer if doer and doer.fighter.npc else line.post.foe or self._guess(self.likeliest_foe(), phrase)

    def _guess(self, fighter: Fighter, phrase: Phrase) -> Mention:
        return Mention(fighter, Role.SUBJECT, self.is_plain(fighter), phrase)

    def is_plain(self, fighter: Fighter) -> bool:
        """Whether a pronoun can only mean them: nobody else on their side has been named about as lately."""
        rivals = [one for one in self.standing(npc=fighter.npc) if one is not fighter]
        return not fighter.nameless and all(one.last_seen_on < fighter.last_seen_on for one in rivals)

    def mention(self, line: Line, phrase: Phrase) -> Mention | None:
        """Whom a name or a pronoun means."""
        role = line.role_of(phrase)
        if phrase.kind is Kind.NAME:
            fighters = sorted(line.marked.names[phrase.at], key=lambda one: (one.out, -one.last_seen))
            other = len(fighters) > 1 and line.word(phrase.at - 1) in ("other", "another")
            return Mention(fighters[other], role, len(fighters) == 1 or (other and len(fighters) == 2), phrase)
        meant = self._meant_by(line, phrase)
        return meant and Mention(meant.fighter, role, meant.named, phrase)

    def _meant_by(self, line: Line, phrase: Phrase) -> Mention | None:
        word, post = phrase.parts["word"], line.post
        if word in vocabulary.FIRST_PERSON:
            return self.default_doer(line, phrase) if line.own else None
        if word in vocabulary.SECOND_PERSON:
            return self.addressee(line, phrase)
        if line.own:
            return None
        if post.doer and not post.doer.fighter.npc and not post.foe and post.doer.phrase.kind is Kind.NAME:
            return post.doer if word[0] in "hs" and not self.standing(npc=True) else self.default_doer(line, phrase)
        return self.default_doer(line, phrase)

    def addressee(self, line: Line, phrase: Phrase) -> Mention | None:
        """Who `you` is."""
        if line.own:
            other = self.opponent_of(line.own)
            return self._guess(other, phrase) if other and not other.npc else None
        addressed = (p for p in line.beside(phrase, Kind.NAME) if line.role_of(p) is Role.ADDRESSED)
        named = next((m for p in addressed if (m := self.mention(line, p)) and not m.fighter.npc), None)
        focus = line.post.focus
        party = focus and next((one for one in (focus.target, focus.attacker) if one and not one.npc), None)
        heroes = self.standing(npc=False)
        hero = party or self.hero or (heroes[0] if len(heroes) == 1 else None)
        return named or line.post.hero or (self._guess(hero, phrase) if hero else None)

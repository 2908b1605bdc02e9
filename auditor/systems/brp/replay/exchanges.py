"""The words in which the GM tells one attack."""

from dataclasses import dataclass, field

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Said


@dataclass(eq=False)
class Exchange:
    words: Passage
    attacker: Fighter | None = None
    defender: Fighter | None = None
    named: bool = False
    """The attacker is named, and not guessed."""
    defender_guessed: bool = False
    """An NPC's target is taken to be the player whom it faces, and there are others."""
    in_doubt: bool = False
    """Its figures suggest that it is not the blow that its words make it."""
    strikes: bool = False
    """There is a word for an attack, and not just a name after a rank."""
    attack: Check | None = None
    defense: Check | None = None
    others: list[Check] = field(default_factory=list)
    damage_at: int | None = None
    guard_at: int | None = None

    @property
    def post(self) -> Passage:
        return self.words.post.whole

    @property
    def opening(self) -> Passage:
        """The sentence that starts the telling, after any heading or remark."""
        words = self.words
        start = words.first("[NAME NAMES RANKED ITEM ROLL MISS HIT]") or words.start
        return words.between(words.sentence(start).start, words.sentence(words.end_of(start, "ITEM STOP")).end)

    @property
    def parties(self) -> list[Fighter]:
        return [one for one in (self.attacker, self.defender) if one]

    @property
    def concluded(self) -> bool:
        return self.defense is not None or self.damage_at is not None

    @property
    def defended(self) -> bool:
        return bool(self.defense and self.defense.succeeded)

    def said_of(self, fighter: Fighter | None, line: int | None = None) -> Said:
        speaker = self.words.post.speaker
        return Said(line or self.words.line, speaker, fighter.name if fighter else speaker)

    def split(self, place: int) -> "Exchange":
        """Give up the words from a place onward, and the rolls among them."""
        rest = Exchange(self.words.since(place), others=[check for check in self.others if check.place >= place])
        self.words, self.others = self.words.until(place), [check for check in self.others if check.place < place]
        if self.attack and self.attack.place >= place:
            rest.attack, rest.strikes, self.attack = self.attack, True, None
        if self.defense and self.defense.place >= place:
            rest.defense, self.defense = self.defense, None
        return rest

"""Characters and their gear, as far as the roster and the log have shown them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from auditor.replay.facts import Fact, Figure, Source
from auditor.replay.ledger import Combatant
from auditor.systems.stars.roster import Gear, StarsCharacter, StarsHouse
from grammars.stars import vocabulary
from grammars.stars.spelling import plural_of, spelled
from grammars.stars.tags import Slot, Tag, parse_tag

_NOUNS = {
    **dict.fromkeys(vocabulary.WEAPONS, Slot.WEAPON),
    **dict.fromkeys(vocabulary.SHIELDS, Slot.SHIELD),
    **dict.fromkeys(vocabulary.ARMORS, Slot.ARMOR),
}


def slot_of(noun: str) -> Slot | None:
    return _NOUNS.get(noun) or _NOUNS.get(noun.removesuffix("s"))


class Miscount(NamedTuple):
    """A wrong count, and what it should have been."""

    figure: Figure
    right: int

    def is_put_right_by(self, stated: int, running: int) -> bool:
        """Whether a later count goes on from the right figure, where the running one goes on from the wrong."""
        return stated - running == self.right - self.figure.value


@dataclass(slots=True, eq=False)
class Item:
    name: str
    tag: Tag | None
    known: Fact[None]
    """Where its tag comes from."""
    reach: Fact[int] | None = None
    held: Fact[bool] | None = None
    """None while it is only known to be among their gear."""
    durability: Fact[int] | None = None
    first_durability: int | None = None
    last_count: Figure | None = None
    broken: Fact[None] | None = None
    doubtful_uses: int = 0
    """Attacks since its last count that may or may not have been made with it."""
    uncounted: bool = False
    """It has been worn down since its last count."""
    counted_ahead: bool = False
    """Its count already allows for the attack that is about to be rolled."""
    miscount: Miscount | None = None
    words: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.words = spelled(self.name) or [self.name]

    @classmethod
    def listed(cls, gear: Gear, source: Source) -> Self:
        item = cls(gear.name, parse_tag(gear.tag) if gear.tag else None, Fact(None, source))
        item.reach, item.durability = _fact(gear.range, source), _fact(gear.durability, source)
        item.held = None if gear.equipped is None else Fact(gear.equipped, source)
        return item

    @property
    def noun(self) -> str:
        words = self.words[: self.words.index("of", 1)] if "of" in self.words[1:] else self.words
        return next((word for word in reversed(words) if len(word) > 1 and word.isalpha()), words[-1])

    @property
    def slot(self) -> Slot | None:
        return self.tag.slot if self.tag else slot_of(self.noun)

    @property
    def put_away(self) -> bool:
        return self.held is not None and not self.held.value

    @property
    def two_handed(self) -> bool:
        return self.tag is not None and self.tag.two_handed

    def answers_to(self, word: str) -> bool:
        word, noun = word.removesuffix("'s").removesuffix("s"), self.noun.removesuffix("s")
        if word == "shield":
            return self.slot is Slot.SHIELD
        if word == "arrow":
            return noun.endswith("bow")
        return noun.endswith(word) or word.endswith(noun) or (word in self.words and slot_of(word) is self.slot)


@dataclass(eq=False)
class Fighter:
    combatant: Combatant
    source: Source = Source.UNKNOWN
    """How far their sheet can be trusted, if they have one."""
    damage: Fact[int] | None = None
    prowess: Fact[int] | None = None
    power: Fact[int] | None = None
    """What they start with."""
    stated_armor: Fact[int] | None = None
    gear: list[Item] = field(default_factory=list)
    gear_complete: bool = False
    abilities: dict[str, str | None] = field(default_factory=dict)
    """Each with the class of weapon that it needs."""
    wielding: tuple[Item, int] | None = None
    guarding: tuple[Item, int] | None = None
    """The weapon and the shield that they last used, and on which line, unless they have changed gear since."""
    overfull: set[Item] = field(default_factory=set)
    """The two things that they were last found to hold with too few hands."""
    miscount: Miscount | None = None
    immune: bool = False
    """The GM has said that some blows do not harm them."""
    rests: list[int] = field(default_factory=list)
    """The lines since their last count on which they may have been healed."""
    full_life: int | None = None
    """As their sheet gives it."""
    power_left: tuple[int, int] | None = None
    last_seen: int = 0
    last_seen_on: int = 0
    """When they last acted or were named: the place among all phrases, and the line."""
    out_on: int | None = None
    """The line on which they were said to die or leave."""
    nameless: bool = False
    """It stands for whichever of the GM's creatures the log does not name."""

    @classmethod
    def from_sheet(cls, sheet: StarsCharacter, name: str) -> Self:
        source = Source.DRAFT if sheet.draft else Source.ROSTER
        return cls(
            Combatant(name, bool(sheet.npc), max_hp=sheet.hp),
            source,
            _fact(sheet.damage, source),
            _fact(sheet.prowess, source),
            _fact(sheet.pp, source),
            gear=[Item.listed(gear, source) for gear in sheet.gear or ()],
            full_life=None if sheet.draft else sheet.hp,
            gear_complete=sheet.gear is not None,
            abilities={ability.name: ability.weapon_class for ability in sheet.abilities or ()},
        )

    @property
    def name(self) -> str:
        return self.combatant.name

    @property
    def plural(self) -> str:
        return plural_of(next((word for word in reversed(self.name.lower().split()) if len(word) > 1), self.name))

    @property
    def npc(self) -> bool:
        return self.combatant.npc

    @property
    def draft(self) -> Fact[None] | None:
        """For a finding to rest on, where an unconfirmed sheet may have swayed how their counts were read."""
        return Fact(None, Source.DRAFT) if self.source is Source.DRAFT else None

    @property
    def out(self) -> bool:
        return self.out_on is not None or self.combatant.hp == 0

    @property
    def shield(self) -> Item | None:
        return next(iter(self.at_hand(Slot.SHIELD)), None)

    @property
    def all_gear_known(self) -> bool:
        """Their list is complete, and it is known what each thing on it is."""
        return self.gear_complete and all(item.slot for item in self.gear)

    def items(self, slot: Slot) -> list[Item]:
        return [item for item in self.gear if item.slot is slot]

    def at_hand(self, slot: Slot) -> list[Item]:
        return [item for item in self.items(slot) if not item.put_away]

    def item_called(self, word: str, before: str = "") -> list[Item]:
        """The items that a word may mean, narrowed by the word before it."""
        items = [item for item in self.gear if item.answers_to(word)]
        exact = [item for item in items if item.noun == word]
        return [item for item in items if before in item.words[:-1]] or exact or items

    def wears(self, word: str) -> bool:
        """Whether a word can be their armor's name."""
        return slot_of(word) is Slot.ARMOR or any(word in item.words for item in self.items(Slot.ARMOR))

    def armor(self, house: StarsHouse) -> Fact[int] | None:
        worn = self.at_hand(Slot.ARMOR)
        if len(worn) == 1 and (tag := worn[0].tag) and not house.flaw_in(tag):
            return Fact(house.armor_tiers[tag.tier], worn[0].known.source, worn[0].known.line)
        if not worn and self.all_gear_known:
            return Fact(0, self.source)
        return self.stated_armor


def _fact(value: int | None, source: Source) -> Fact[int] | None:
    return None if value is None else Fact(value, source)

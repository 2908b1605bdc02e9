"""A character in the fight: what the roster and the log say of them, and the state that they are in."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from auditor.replay.facts import Fact, Figure, Source
from auditor.replay.ledger import Combatant, Effect
from auditor.systems.brp import tables
from auditor.systems.brp.dice import Formula
from auditor.systems.brp.roster import Settings, Sheet, Weapon
from auditor.systems.brp.tables import REGIONS, Tier

T = TypeVar("T")
_GENERAL_WORDS = {
    **dict.fromkeys(("sword", "blade"), ("sword",)),
    **dict.fromkeys(("knife", "dagger"), ("dagger",)),
    **{family: (family,) for family in ("axe", "bow", "crossbow", "shield")},
    "spear": ("spear", "pole"),
}
"""Words that may stand for any weapon of some families. A club is not the mace on someone's sheet."""
MISSILE_KINDS = ("bow", "sling", "thrown", "crossbow")


class Stance(Enum):
    """How two fighters with weapons of different lengths stand."""

    AT_DISTANCE = auto()
    CLOSE = auto()


@dataclass(slots=True, eq=False)
class Arm:
    """A weapon as the log names it, with its roster entry if it has one."""

    name: str
    family: str
    """Such as `sword` or `bow`; empty for an unfamiliar name."""
    listed: Weapon | None = None

    @property
    def kind(self) -> str | None:
        if self.listed and self.listed.kind:
            return self.listed.kind
        return self.family if self.family in MISSILE_KINDS else "melee" if self.family else None

    @property
    def missile(self) -> bool:
        return self.kind in MISSILE_KINDS

    @property
    def sr(self) -> int | None:
        return self.listed.sr if self.listed else None


@dataclass(slots=True, eq=False)
class Wound:
    part: str | None
    tier: Tier
    """As the table played it; so is the rate."""
    rate: int
    line: int
    round: int
    right_rate: int
    bled: int = 0
    """For how many rounds its blood loss has been counted."""
    bleeds_later: bool = False
    """The GM says that it starts in the next round."""
    tended: bool = False
    con_rolled: bool = False
    con_failed_in: int = 0
    """The round of the latest CON roll for it, if that failed."""
    asked: bool = False
    """Acting with it has been queried once, or allowed."""
    holds: str = ""
    """`weapon` or `shield`, for an arm that is said to hold one."""
    costs: list[Effect] = field(default_factory=list)
    """What a wrong rate has cost so far."""


@dataclass(slots=True, frozen=True)
class Stun:
    line: int
    surely_until: int
    perhaps_until: int
    surely_from: int = 0


@dataclass(eq=False)
class Fighter:
    combatant: Combatant
    sheet: Sheet
    """Holds only the name, for someone who is not on the roster."""
    listed: bool = False
    arms: list[Arm] = field(default_factory=list)
    stated: dict[str, Fact[int]] = field(default_factory=dict)
    """What the log gives for `dex`, `con` and each skill."""
    stated_bonus: str | None = None
    stated_thresholds: dict[str, Fact[set[int]]] = field(default_factory=dict)
    """By region."""
    wielding: Arm | None = None
    opponent: "Fighter | None" = None
    fought: set["Fighter"] = field(default_factory=set)
    stances: dict["Fighter", Fact[Stance]] = field(default_factory=dict)
    held_off_with: dict["Fighter", Arm | None] = field(default_factory=dict)
    """Only the longer weapon can keep a foe at distance, so trying to tells which it is."""
    wounds: list[Wound] = field(default_factory=list)
    stun: Stun | None = None
    mounted: Fact[bool] | None = None
    covered: Fact[frozenset[str]] | None = None
    """The regions that are behind cover."""
    miscount: int = 0
    """How many hit points the table's last wrong figure left out. It may be put right without a word."""
    moved_at: int = 0
    """The line of their last move before this turn. A distance that was given before it no longer holds."""
    enchanted: bool = False
    improved: bool = False
    """A skill may have risen since their sheet was written."""
    warded: bool = False
    """A spell may add to their armor."""
    unarmored: bool = False
    """They may not be wearing the armor on their sheet."""
    con_roll: Figure | None = None
    """Their own roll against CON, which the GM has yet to answer."""
    last_named: int = 0
    several: bool = False
    """The log calls more than one by this name, so what befalls one need not hold for the next."""

    @property
    def name(self) -> str:
        return self.combatant.name

    @property
    def npc(self) -> bool:
        return self.combatant.npc

    def from_sheet(self, value: T | None) -> Fact[T] | None:
        return None if value is None else Fact(value, Source.DRAFT if self.sheet.draft else Source.ROSTER)

    @property
    def dex(self) -> Fact[int] | None:
        return self.from_sheet(self.sheet.dex) or self.stated.get("dex")

    @property
    def con(self) -> Fact[int] | None:
        return self.from_sheet(self.sheet.con) or self.stated.get("con")

    def hit_points(self) -> Fact[int] | None:
        """The maximum."""
        sheet = self.sheet
        worked_out = -(-(sheet.con + sheet.siz) // 2) if sheet.con and sheet.siz else None
        stated = self.combatant.max_hp and Fact(self.combatant.max_hp, Source.STATED)
        return self.from_sheet(worked_out if sheet.hp is None else sheet.hp) or stated or None

    def damage_bonus(self, house: Settings) -> Formula | None:
        sheet = self.sheet
        if sheet.damage_bonus is not None:
            return Formula.of(sheet.damage_bonus)
        if sheet.strength and sheet.siz:
            return tables.damage_bonus(sheet.strength + sheet.siz, house)
        return Formula.of(self.stated_bonus) if self.stated_bonus else None

    def armor_at(self, part: str | None) -> Fact[set[int]] | None:
        """Any of their figures, where the location is not known."""
        armor = self.sheet.armor
        if not isinstance(armor, dict):
            fact = self.from_sheet(armor) or self.stated.get("armor")
            return Fact({fact.value}, fact.source, fact.line) if fact else None
        if part is None:
            return self.from_sheet(set(armor.values()) if len(armor) == len(set(REGIONS.values())) else None)
        return self.from_sheet({armor[REGIONS[part]]} if REGIONS[part] in armor else None)

    def rolls_con(self, round_number: int, *, failed: bool) -> None:
        for wound in self.wounds:
            wound.con_rolled, wound.con_failed_in = True, round_number * failed

    def defends_at(self, chances: set[int], house: Settings) -> bool:
        """Whether a chance is one of the defenses on their sheet, and none of its attacks."""
        weapons = [arm.listed for arm in self.arms if arm.listed]
        firsts = {self.sheet.skills.get("dodge"), *(weapon.parry for weapon in weapons)}
        defenses = {value - less for value in firsts if value for less in (0, house.further_defense)}
        attacks = {value for one in weapons if one.attack for value in (one.attack, one.attack // 2)}
        return bool(chances & defenses) and not chances & attacks

    def rest(self) -> None:
        self.wounds, self.stun, self.stances, self.fought = [], None, {}, set()

    def stunned_in(self, round_number: int) -> bool | None:
        """None where it turns on the round in which the stun began."""
        if self.stun is None or round_number > self.stun.perhaps_until:
            return False
        return self.stun.surely_from <= round_number <= self.stun.surely_until or None

    def arms_called(self, name: str, family: str) -> list[Arm]:
        """Those of their weapons that a word may mean; a new one if it means none of them."""
        squeezed = name.replace(" ", "")
        names = [(arm, arm.name.replace(" ", "").lower()) for arm in self.arms]
        fitting = (
            [arm for arm, own in names if own == squeezed]
            or [arm for arm, own in names if squeezed in own and arm.family == (family or arm.family)]
            or [arm for arm in self.arms if arm.family in _GENERAL_WORDS.get(name, ())]
            or [arm for arm, own in names if squeezed in own or own in squeezed]
        )
        if not fitting:
            self.arms.append(Arm(name, family))
        return fitting or self.arms[-1:]

    def usual_arm(self) -> Arm | None:
        """What they attack with when nobody says."""
        offensive = [arm for arm in self.arms if arm.listed and (arm.family != "shield" or arm.listed.attack)]
        return self.wielding or (offensive[0] if len(offensive) == 1 else None)

    @classmethod
    def stranger(cls, name: str) -> "Fighter":
        """One or more who are not in the cast."""
        return cls(Combatant(name, npc=True), Sheet(name=name), several=True)

    def melee_arm(self) -> Arm | None:
        held = [arm for arm in self.arms if arm.listed and not arm.missile and arm.family != "shield"]
        usual = self.usual_arm()
        return usual if usual and not usual.missile else held[0] if len(held) == 1 else None

    def take_stance(self, other: "Fighter", stance: Fact[Stance] | None) -> None:
        for one, two in ((self, other), (other, self)):
            if stance:
                one.stances[two] = stance
            else:
                one.stances.pop(two, None)


def outreaches(one: Arm | None, other: Arm | None, house: Settings) -> bool | None:
    """Whether the first is the longer weapon by enough to matter; None where that is not known."""
    if one and other and one.sr is not None and other.sr is not None:
        return other.sr - one.sr >= house.reach_gap
    if one and (one.family in ("dagger", "natural", "shield") or (one.sr or 0) >= 3):
        return False
    if one and other and other.family == "pole":
        return False
    long = one and (one.family == "spear" or one.sr in (0, 1))
    return True if (long and other and other.family == "dagger") or (one and one.family == "pole") else None

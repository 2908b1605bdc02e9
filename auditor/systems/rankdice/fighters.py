"""Who is fighting: what is known of each character, and the state that they and the scene are in."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from auditor.names import name_key
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Combatant
from auditor.systems.rankdice.kit import Kit
from auditor.systems.rankdice.sheets import Ability, Dice, House, Sheet, dice_of, with_defaults

TRAINING = ("training-spar", "mass-training-spar")
WITH_WEAKNESSES = ("quest", "high-impact-spar", "scar-match")


class Darkness(StrEnum):
    ORDINARY = "darkness"
    MAGICAL = "magical darkness"


@dataclass(slots=True, frozen=True)
class Scene:
    """What holds for everyone. A fact that is not sure allows its effect and does not require it."""

    house: House
    match: Fact[str]
    set_dice: Fact[Dice] | None = None
    underwater: Fact[bool] | None = None
    darkness: Fact[Darkness] | None = None
    null_magic: Fact[bool] | None = None
    open_rolls: Fact[bool] | None = None
    rumoured: frozenset[str] = frozenset()
    """Conditions that were spoken of, without its being plain who has them."""
    rumoured_weakness: bool = False
    """The DM has given a weakness, and it is not plain whose."""

    @property
    def training(self) -> bool:
        return self.match.value in TRAINING

    @property
    def mass(self) -> bool:
        return self.match.value == "mass-training-spar"


@dataclass(slots=True, eq=False)
class Use:
    """An ability, named so as to use it."""

    ability: Ability
    line: int
    speaker: str
    actor: "Fighter"
    scene: Scene
    state: "State"
    earlier: "tuple[Use, ...]" = ()
    """The latest earlier uses of the same ability in this combat."""
    earlier_casts: "tuple[Use, ...]" = ()
    outright: bool = False
    """It was said with a verb or a label, not only mentioned."""
    narrated: bool = False
    """It is only named in the course of a description."""


@dataclass(slots=True, frozen=True)
class Hold:
    grappler: "Fighter"
    held: "Fighter"
    line: int

    def other_than(self, fighter: "Fighter") -> "Fighter":
        return self.held if fighter is self.grappler else self.grappler


@dataclass(slots=True, eq=False)
class State:
    """A fighter's circumstances. It is replaced and never changed, so that a record can keep the one that it saw."""

    active: tuple[Use, ...] = ()
    conditions: tuple[Fact[str], ...] = ()
    helpless: Fact[bool] | None = None
    """False where the DM has said that they are not."""
    surprised: Fact[bool] | None = None
    """True where evades are forfeit too."""
    hold: Hold | None = None
    engaged: Fact[bool] | None = None
    underwater: Fact[bool] | None = None
    blinded: bool = False
    broken: Fact[str] | None = None
    dc: Fact[int] | None = None
    """As last stated; so is armor."""
    armor: Fact[int] | None = None


@dataclass(eq=False)
class Fighter(Combatant):
    sheet: Sheet = field(default_factory=lambda: Sheet.model_construct(name=""))
    trust: Source = Source.ROSTER
    state: State = field(default_factory=State)
    abilities: dict[str, Ability] = field(default_factory=dict)
    """By name key: the sheet's, and those that the log names."""
    always_on: tuple[Ability, ...] = ()
    kits: dict[Hashable, Kit] = field(default_factory=dict)
    """By what decides them. It is cleared when an ability is learnt."""
    stated: dict[str, Fact[Any]] = field(default_factory=dict)
    """What the log says of them, under the roster's keys."""
    kinds: set[str] = field(default_factory=set)
    """The kinds of weapon that their declarations have spoken of."""
    lacks: set[str] = field(default_factory=set)
    """The grants that their player has said they do not have."""
    present: bool = False
    left_over: bool = False
    """A foe that outlasted a fight, and has not been spoken of since."""
    claims_armor: bool = False
    armor_from_a_blow: bool = False
    """Their armor is known only from what they once took off a blow, which may itself have been the slip."""
    uses: dict[str, tuple[Use, ...]] = field(default_factory=dict)
    casts: tuple[Use, ...] = ()
    healed: int = 0
    armor_slips: dict[int, object] = field(default_factory=dict)
    description: frozenset[str] = frozenset()
    """For a foe that no roster lists, the words that the DM brought it on with."""
    introduction: str = ""
    companion: bool = False
    nameless: bool = False
    one_of_several: bool = False

    @classmethod
    def of(cls, sheet: Sheet, *, npc: bool) -> "Fighter":
        fighter = cls(
            sheet.name, npc, max_hp=sheet.hp, sheet=sheet, trust=Source.DRAFT if sheet.draft else Source.ROSTER
        )
        for ability in sheet.abilities or ():
            fighter.learn(with_defaults(ability))
        return fighter

    def learn(self, ability: Ability) -> None:
        self.abilities[name_key(ability.name)] = ability
        self.kits.clear()
        if ability.always_on and self.has_listed(ability):
            self.always_on += (ability,)

    def has_listed(self, ability: Ability) -> bool:
        return ability.name in self._listed

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(ability.name for ability in self.sheet.abilities or ())

    @cached_property
    def weapon_kinds(self) -> set[str | None]:
        return {weapon.kind for weapon in self.sheet.weapons or ()}

    @cached_property
    def _on_the_sheet(self) -> dict[str, Fact[Any]]:
        return {key: Fact(value, self.trust) for key, value in self.sheet if value is not None}

    def doubt_sheet(self) -> None:
        """From now on it is only a draft."""
        self.trust = Source.DRAFT
        vars(self).pop("_on_the_sheet", None)

    def fact(self, key: str) -> Fact[Any] | None:
        """What the sheet says, else what the log does. A draft gives way to the log."""
        listed = self._on_the_sheet.get(key)
        return listed if listed and listed.source is Source.ROSTER else self.stated.get(key, listed)

    @property
    def rank_dice(self) -> Fact[Dice] | None:
        fact = self.fact("rank_dice")
        return Fact(dice, fact.source, fact.line) if fact and (dice := dice_of(fact.value)) else None

    @property
    def abilities_listed(self) -> bool:
        return self.sheet.abilities is not None or "abilities" in self.stated

    @property
    def all_abilities(self) -> Fact[Any]:
        """How sure it is that they have no ability beyond those known."""
        return self.fact("abilities") or UNKNOWN

    def knows(self, ability: Ability) -> Fact[None]:
        """How sure it is that an ability is used the way that it seems to be."""
        return Fact(
            None, Source.UNKNOWN if ability.use is None else self.trust if self.has_listed(ability) else Source.STATED
        )

    def surely_lacks(self, *grants: str) -> Fact[Any]:
        return Fact(None, Source.STATED) if self.lacks.issuperset(grants) else self.all_abilities

    def could_have(self, grant: str) -> bool:
        return any(grant in ability.grants for ability in self.abilities.values())

    def become(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

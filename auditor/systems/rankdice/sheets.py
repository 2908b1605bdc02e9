"""The roster of a rank-dice table."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from importlib.resources import files
from math import floor
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, model_validator

from auditor import roster
from auditor.names import name_key
from auditor.roster import Strict

_DICE = re.compile(r"(\d{0,2})d([1-9]\d{0,2})(?:\+(\d{1,3}))?")


_HAIR = 1e-9
"""A product such as 10 x 1.1 misses its whole number by less than this."""


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


@cache
def dice_of(text: str) -> Dice | None:
    found = _DICE.fullmatch(text.lower().replace(" ", ""))
    return Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0)) if found else None


def _dice_text(text: str) -> str:
    if dice_of(text) is None:
        raise ValueError('it should be dice, such as "2d52"')
    return text


def _chart(chart: dict[str, int] | Literal["faces"]) -> dict[str, int] | Literal["faces"]:
    if chart != "faces" and not all(face.isdecimal() and len(face) < 4 for face in chart):
        raise ValueError("each key should be the lowest face that scores those points")
    return chart


DiceText = Annotated[str, AfterValidator(_dice_text)]
Trait = Literal["strength", "quickness", "intelligence", "endurance", "willpower"]
WeaponKind = Literal["melee", "unarmed", "bow", "gun", "thrown", "magic"]
Match = Literal["quest", "training-spar", "mass-training-spar", "high-impact-spar", "scar-match", "arcane-duel"]
Grant = Literal[
    "evade", "counter", "redirect", "reroll", "stun", "extra-attack", "marksman", "blindfight", "darksight",
    "low-light", "underwater", "first-place",
]  # fmt: skip
SpecialName = Literal[
    "grapple", "bull-rush", "non-lethal", "body-shield", "coup-de-grace", "pulled-punch", "delay-action"
]
FumbleEffect = Literal[
    "opening", "fall", "drop", "self", "stray", "nothing", "broken", "jam", "fizzle", "stun", "backlash"
]
Reading = bool | Literal["either"]
Multiplier = Annotated[float, Field(gt=0, le=100)]


class Weapon(Strict):
    name: str
    dice: DiceText | None = None
    kind: WeaponKind | None = None
    substances: list[str] | None = None
    small: bool | None = None
    mundane: bool | None = None
    legacy: bool = False


class Ability(Strict):
    name: str = Field(min_length=1)
    aliases: list[str] = []
    kind: Literal["skill", "legacy", "cm", "spell", "loot", "enchant", "class"] | None = None
    use: Literal["innate", "constant", "activated", "once"] | None = None
    role: Literal["attack", "defense"] | None = None
    per_combat: int | None = None
    weapon: str | None = None
    mundane: bool | None = None
    save: bool = False
    strike: int = 0
    damage: int = 0
    armor: int = 0
    defense_dc: int = 0
    hp: int = 0
    checks: int = 0
    rank_dice: int = 0
    extra_casts: int = 0
    weapon_dice: DiceText | None = None
    crit_from: int = 20
    strike_trait: Trait | None = None
    damage_trait: Trait | None = None
    hp_trait: dict[Trait, Trait] = {}
    grants: list[Grant] = []
    works_with: list[SpecialName] = []

    @cached_property
    def always_on(self) -> bool:
        return self.use in ("innate", "constant")

    @cached_property
    def is_skill(self) -> bool:
        return self.kind in ("skill", "legacy")

    @cached_property
    def is_cast(self) -> bool:
        return self.kind in ("cm", "spell")

    @cached_property
    def defends(self) -> bool:
        guards = self.armor or self.defense_dc or {"evade", "counter", "redirect"}.intersection(self.grants)
        return self.role == "defense" or (self.role is None and bool(guards))

    @cached_property
    def effects_unknown(self) -> bool:
        """Nothing says what it does, so it may explain any bonus on the turn that names it."""
        described = self.model_fields_set - {"name", "aliases", "kind", "use", "role", "per_combat", "mundane"}
        return not described and not self.always_on and self.role != "defense"


class Sheet(roster.Character):
    rank_dice: DiceText | None = None
    healing: int | None = None
    defense_dc: int | None = None
    strength: int | None = None
    quickness: int | None = None
    intelligence: int | None = None
    endurance: int | None = None
    willpower: int | None = None
    armor: int | dict[str, int] | None = None
    weaknesses: dict[str, Multiplier] | None = None
    weapons: list[Weapon] | None = None
    abilities: list[Ability] | None = None


@cache
def _built_in() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("figures.toml").read_text(encoding="utf-8"))


class House(roster.House):
    chart: Annotated[dict[str, int] | Literal["faces"], AfterValidator(_chart)]
    rounding: Literal["either", "down", "up", "nearest"]
    base_dc: int
    critical: int = Field(ge=1)
    set_dice: DiceText
    skills_per_turn: int = Field(ge=0)
    defense_skills: int = Field(ge=0)
    loot_per_turn: int = Field(ge=0)
    enchants_per_turn: int = Field(ge=0)
    casts_per_turn: int = Field(ge=0)
    casts_per_combat: int = Field(ge=0)
    underwater_strike: int
    underwater_damage: Multiplier
    melee_shot: int
    fear: dict[Literal["shaken", "frightened", "terrified"], int]
    sickness: dict[Literal["dizzy", "nauseated", "sickened"], int]
    tiredness: dict[Literal["tired", "fatigued", "exhausted"], int]
    fumbles: dict[
        Literal["melee", "gun", "bow", "magic"], Annotated[list[FumbleEffect], Field(min_length=6, max_length=6)]
    ]
    penalty_on_damage: Reading
    intelligence_strikes: Reading
    fumble_adds_weapon: Reading
    grab_armor: Reading
    grab_swapped_trait: Reading
    life_from_set_dice: Reading
    coup_needs_strike: Reading
    split_armor_adds: Reading
    fetching_lowers_dc: Reading
    magic_into_melee: Reading

    @model_validator(mode="before")
    @classmethod
    def _over_the_built_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        figures = _built_in()["house"]
        tables = [key for key in ("fear", "sickness", "tiredness", "fumbles") if isinstance(given.get(key), dict)]
        return figures | given | {key: figures[key] | given[key] for key in tables}

    @cached_property
    def _steps(self) -> tuple[list[int], list[int]]:
        steps = sorted((int(face), points) for face, points in self.chart.items()) if self.chart != "faces" else []
        return [face for face, _ in steps], [0, *(points for _, points in steps)]

    def points(self, faces: Iterable[int]) -> int:
        """Each rank die is scored alone."""
        if self.chart == "faces":
            return sum(faces)
        lowest, points = self._steps
        return sum([points[bisect_right(lowest, face)] for face in faces])

    def rounded(self, value: float | Fraction) -> tuple[int, ...]:
        down = floor(value + _HAIR)
        if value - down < _HAIR:
            return (down,)
        if self.rounding == "either":
            return down, down + 1
        return (down + (self.rounding == "up" or (self.rounding == "nearest" and value - down >= 0.5)),)

    @cached_property
    def conditions(self) -> dict[str, tuple[str, int]]:
        """The kind and the penalty of each level."""
        return {
            level: (kind, -abs(penalty))
            for kind in ("fear", "sickness", "tiredness")
            for level, penalty in getattr(self, kind).items()
        }


def ways(reading: Reading) -> tuple[bool, ...]:
    return (False, True) if reading == "either" else (reading,)


class Roster(roster.Roster[Sheet]):
    match: Match | None = None
    house: House = Field(default_factory=lambda: House.model_validate({}))


@cache
def well_known() -> dict[str, Ability]:
    abilities = Sheet.model_validate(_built_in()["character"][0]).abilities or []
    return {name_key(ability.name): ability for ability in abilities}


def with_defaults(ability: Ability) -> Ability:
    known = well_known().get(name_key(ability.name))
    if known is None:
        return ability
    own = ability.model_dump(exclude_unset=True) | {"aliases": [*ability.aliases, *known.aliases]}
    return Ability.model_validate(known.model_dump(exclude_unset=True) | own)

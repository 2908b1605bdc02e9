"""The roster keys and house settings of star dice."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from auditor.roster import Character, House, Roster, Strict
from grammars.stars.tags import Slot, Tag, parse_tag

Count = Annotated[int, Field(ge=0, le=999)]
Habit = Literal["either", "always", "never"]


class Gear(Strict):
    name: str = Field(min_length=1)
    tag: str | None = None
    range: Count | None = None
    durability: Count | None = None
    equipped: bool | None = None

    @field_validator("tag")
    @classmethod
    def _has_three_parts(cls, tag: str | None) -> str | None:
        if tag is not None and parse_tag(tag) is None:
            raise ValueError("it should be a type, a class and a tier, such as 1/L/C")
        return tag


class Ability(Strict):
    name: str = Field(min_length=1)
    weapon_class: Annotated[Literal["L", "B", "P", "M", "S"] | None, BeforeValidator(lambda c: str(c).upper())] = None


class StarsCharacter(Character):
    pp: Count | None = None
    damage: Count | None = None
    prowess: Count | None = None
    gear: list[Gear] | None = None
    abilities: list[Ability] | None = None


@cache
def _built_in() -> dict[str, Any]:
    figures: dict[str, Any] = tomllib.loads((files(__package__) / "figures.toml").read_text("utf-8"))["house"]
    return figures


class StarsHouse(House):
    moon_stars: int = Field(ge=-9, le=9)
    skull_stars: int = Field(ge=-9, le=9)
    shield_rounding: Literal["either", "up", "down", "nearest", "none"]
    minimum_as_floor: Habit
    reactions_per: Literal["scene", "round"]
    reaction_cost: Count
    ability_cost: Count
    paid_power_adds_star: Habit
    weapon_tiers: dict[str, Annotated[list[Count], Field(min_length=2, max_length=2)]]
    shield_tiers: dict[str, Count]
    armor_tiers: dict[str, Count]

    @model_validator(mode="before")
    @classmethod
    def _over_the_built_in(cls, given: Any) -> Any:
        """A table changes the tiers that it names, and keeps the others."""
        if not isinstance(given, dict):
            return given
        settings = _built_in() | given
        for key, tiers in _built_in().items():
            if isinstance(tiers, dict) and isinstance(settings[key], dict):
                settings[key] = tiers | {tier.upper(): figure for tier, figure in settings[key].items()}
        return settings

    @model_validator(mode="after")
    def _least_first(self) -> Self:
        for tier, (least, most) in self.weapon_tiers.items():
            if least > most:
                raise ValueError(f"weapon tier {tier} should give its least damage first")
        return self

    def flaw_in(self, tag: Tag) -> str | None:
        return tag.flaw or (None if self.figures_of(tag) else f"there is no {tag.slot} tier {tag.tier}")

    def figures_of(self, tag: Tag) -> list[int]:
        """A weapon's least and most damage, a shield's percentage or an armor's value; none for an unknown tier."""
        if tag.slot is Slot.WEAPON:
            return self.weapon_tiers.get(tag.tier, [])
        tiers = self.shield_tiers if tag.slot is Slot.SHIELD else self.armor_tiers
        return [tiers[tag.tier]] if tag.tier in tiers else []


class StarsRoster(Roster[StarsCharacter]):
    house: StarsHouse = Field(default_factory=lambda: StarsHouse.model_validate({}))

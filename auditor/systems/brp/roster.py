"""The roster keys and house settings of Basic Roleplaying."""

import tomllib
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from auditor.roster import Character, House, Roster, Strict
from auditor.systems.brp.dice import Formula

Region = Literal["head", "chest", "abdomen", "arms", "legs"]
Part = Literal["head", "chest", "abdomen", "right arm", "left arm", "right leg", "left leg"]
Special = Literal["impale", "slash", "crush", "knockback"]
Start = Literal["either", "same-round", "next-round"]


def _dice(written: str) -> str:
    Formula.of(written)
    return written


def _share(written: str) -> str:
    top, _, bottom = written.partition("/")
    if not (top.isdecimal() and bottom.isdecimal() and int(top) and int(bottom)):
        raise ValueError('it should be a fraction such as "1/3"')
    return written


def _whole_chart(chart: dict[Part, int]) -> dict[Part, int]:
    if max(chart.values(), default=0) != 20:
        raise ValueError("its highest roll should be 20")
    return chart


Count = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Dice = Annotated[str, AfterValidator(_dice)]
Chart = Annotated[dict[Part, Positive], AfterValidator(_whole_chart)]


class Weapon(Strict):
    name: str = Field(min_length=1)
    dice: Dice | None = None
    kind: Literal["melee", "bow", "sling", "thrown", "crossbow"] | None = None
    special: Annotated[list[Special] | None, BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = None
    attack: Count | None = None
    parry: Count | None = None
    sr: Count | None = None
    range: Positive | None = None


class Sheet(Character):
    strength: Positive | None = Field(None, alias="str")
    con: Positive | None = None
    siz: Positive | None = None
    dex: Positive | None = None
    damage_bonus: Dice | None = None
    armor: Count | dict[Region, Count] | None = None
    thresholds: dict[Region, Positive] = Field(default_factory=dict)
    skills: dict[str, Count] = Field(default_factory=dict)
    weapons: list[Weapon] | None = None


@cache
def _built_in() -> dict[str, Any]:
    figures: dict[str, Any] = tomllib.loads(files(__package__).joinpath("figures.toml").read_text("utf-8"))["house"]
    return figures


class Settings(House):
    """figures.toml says what each is."""

    success_table: Literal["either", "nearest", "round-up"]
    rounding: Literal["either", "up", "down"]
    always_succeeds: Count
    always_fails: Count
    further_defense: Count
    moves: list[Count] = Field(min_length=1, max_length=6)
    longest_move: Count
    action_cost: Count
    drawn_arrow_costs: list[Count] = Field(min_length=1)
    order: Literal["either", "countdown", "phases"]
    reach_gap: Positive
    point_blank: Positive
    longest_shot: Positive
    stationary: Count
    fast_moving: Count
    poor_vision: list[Count] = Field(min_length=2, max_length=2)
    half_bonus: Literal["either", "halved-roll", "half-size-die"]
    damage_bonus: dict[Dice, Count] = Field(min_length=1)
    melee_chart: Chart
    missile_chart: Chart
    shares: dict[Region, Annotated[str, AfterValidator(_share)]]
    at_threshold: Literal["either", "passes", "holds"]
    bleeding: list[Count] = Field(min_length=3, max_length=3)
    bleeding_starts: Start
    stun_after: Count
    stun_count: Literal["either", "begun", "whole"]
    stun_starts: Start

    @model_validator(mode="before")
    @classmethod
    def _over_the_built_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        merged = _built_in() | given
        if isinstance(merged["shares"], dict):
            merged["shares"] = _built_in()["shares"] | merged["shares"]
        return merged

    def share(self, region: Region) -> Fraction:
        return Fraction(self.shares[region])


class BrpRoster(Roster[Sheet]):
    house: Settings = Field(default_factory=lambda: Settings.model_validate({}))

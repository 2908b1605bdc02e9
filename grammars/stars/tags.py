"""Item tags, such as `2/L/C` and `A2/P/C`. They are read by position, since letters repeat."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

import pyparsing as pp

WEAPON_CLASSES = {"L": "lacerating", "B": "blunt", "P": "piercing", "M": "magic", "S": "shield"}


class Slot(StrEnum):
    WEAPON = "weapon"
    SHIELD = "shield"
    ARMOR = "armor"


@dataclass(slots=True, frozen=True)
class Tag:
    slot: Slot
    type: str
    item_class: str
    tier: str
    """Which tiers exist is a matter for the table's figures."""
    flaw: str | None = None
    """Why its type or class is not one of the game's."""

    @property
    def two_handed(self) -> bool:
        return self.type.startswith("2")

    def __str__(self) -> str:
        return f"{self.type}/{self.item_class}/{self.tier}" if self.type else f"tier {self.tier}"


@cache
def _grammar() -> pp.ParserElement:
    slash, part = pp.Suppress("/"), pp.Word(pp.alphanums + "+", max=3)

    def form(slot: Slot, kind: pp.ParserElement, item_class: pp.ParserElement, flaw: str = "") -> pp.ParserElement:
        def tag(parts: pp.ParseResults) -> Tag:
            return Tag(slot, parts[0], parts[1], parts[2], flaw.format(*parts) or None)

        return (kind + slash + item_class + slash + part).set_parse_action(tag)

    hands, weight = pp.one_of("1R 2R 1 2 R"), pp.one_of("A1 A2 A3")
    tag = (
        form(Slot.SHIELD, hands, pp.Literal("S"))
        | form(Slot.WEAPON, hands, pp.one_of(list(WEAPON_CLASSES)))
        | form(Slot.ARMOR, weight, pp.one_of("H P L M"))
        | form(Slot.WEAPON, hands, part, "there is no weapon class {1}")
        | form(Slot.ARMOR, weight, part, "there is no armor class {1}")
        | form(Slot.ARMOR, pp.Regex(r"A\d?"), part, "there is no armor type {0}")
        | form(Slot.WEAPON, part, part, "there is no weapon type {0}")
    )
    return pp.Opt(pp.Suppress("(")) + tag + pp.Opt(pp.Suppress(")"))


@lru_cache(maxsize=512)
def parse_tag(text: str) -> Tag | None:
    """None if it has not three parts."""
    try:
        tag: Tag = _grammar().parse_string("".join(text.upper().split()), parse_all=True)[0]
    except pp.ParseException:
        return None
    return tag

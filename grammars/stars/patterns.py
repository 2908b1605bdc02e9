"""The kinds of phrase, and the phrasebook's patterns for them."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib.resources import files
from typing import Any

import pyparsing as pp

from grammars.stars.vocabulary import TRAITS


class Kind(StrEnum):
    NAME = auto()
    ABILITY = auto()
    GEAR = auto()
    PRONOUN = auto()
    TALK = auto()
    SCENE = auto()
    ROUND = auto()
    TAG = auto()
    TIER = auto()
    SPREAD = auto()
    DICE = auto()
    STARS = auto()
    BOOST = auto()
    VERSUS = auto()
    PERCENT = auto()
    SPEND = auto()
    UNPAID = auto()
    WAIVER = auto()
    EDGE = auto()
    POWER = auto()
    REFILL = auto()
    DURABILITY = auto()
    FRACTION = auto()
    HP = auto()
    LEFT = auto()
    HEALING = auto()
    SUM = auto()
    DAMAGE = auto()
    STAT = auto()
    ARMOR = auto()
    PROWESS = auto()
    REACH = auto()
    DISTANCE = auto()
    AMENDED = auto()
    NUMBER = auto()
    TOPIC = auto()
    PAYING = auto()
    CROWD = auto()
    CLOSING = auto()
    ATTACK = auto()
    DEFEND = auto()
    CHECK = auto()
    HIT = auto()
    MISS = auto()
    PREEMPTIVE = auto()
    SACRIFICE = auto()
    UNDEFENDED = auto()
    BOTH = auto()
    AGAIN = auto()
    STOW = auto()
    DRAW = auto()
    HOLD = auto()
    CARRIED = auto()
    REPAIR = auto()
    BREAK = auto()
    REST = auto()
    FALL = auto()


@dataclass(slots=True, frozen=True)
class Pattern:
    kind: Kind
    example: str
    token: pp.Regex


@dataclass(slots=True, frozen=True)
class Group:
    """Patterns that are tried only on a line with one of these words."""

    needs: frozenset[str]
    patterns: list[Pattern]


_BOOK = tomllib.loads((files(__package__) / "phrasebook.toml").read_text("utf-8"))
_PARTS: dict[str, str] = {
    **_BOOK["parts"],
    **{f"GAP{most}": f"(?:WORD ){{0,{most}}}?" for most in range(1, 6)},
    "TRAIT": "|".join(sorted(TRAITS)),
}
_PART = re.compile("|".join(sorted(_PARTS, key=len, reverse=True)))


def _expanded(pattern: str) -> str:
    return _PART.sub(lambda name: _expanded(_PARTS[name[0]]), re.sub(r"^ +|\n *", "", pattern))


def _token(pattern: str) -> pp.Regex:
    return pp.Regex(f" (?:{_expanded(pattern)})(?= )")


def _groups(entries: list[dict[str, Any]]) -> list[Group]:
    return [
        Group(
            frozenset(entry["needs"].split()),
            [Pattern(Kind(one["kind"]), one["example"], _token(one["pattern"])) for one in entry["phrases"]],
        )
        for entry in entries
    ]


BEFORE_SUMS, AFTER_SUMS = _groups(_BOOK["before_sums"]), _groups(_BOOK["after_sums"])
RETRACTION = _token(_BOOK["retraction"]["pattern"])

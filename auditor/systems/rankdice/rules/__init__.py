"""The rules of rank dice, by topic. Importing a topic adds its rules to the book."""

from auditor.systems.rankdice.rules import (
    circumstances,
    damage,
    defense,
    fumbles,
    grapple,
    limits,
    order,
    sheets,
    special,
    strikes,
    weakness,
)
from auditor.systems.rankdice.rules.book import BOOK

__all__ = [
    "BOOK",
    "circumstances",
    "damage",
    "defense",
    "fumbles",
    "grapple",
    "limits",
    "order",
    "sheets",
    "special",
    "strikes",
    "weakness",
]

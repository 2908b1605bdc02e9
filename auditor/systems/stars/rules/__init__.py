"""The rules of star dice, by topic."""

from auditor.systems.stars.rules import damage, defense, gear, hits, power, reach
from auditor.systems.stars.rules.book import BOOK

__all__ = ["BOOK", "damage", "defense", "gear", "hits", "power", "reach"]

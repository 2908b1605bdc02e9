"""The rules, by topic."""

from auditor.systems.brp.rules import damage, reach, rolls, timing, wounds
from auditor.systems.brp.rules.book import BOOK

__all__ = ["BOOK", "damage", "reach", "rolls", "timing", "wounds"]

"""The rules, by topic."""

from auditor.systems.brp.rules import damage, doubts, reach, rolls, timing, wounds
from auditor.systems.brp.rules.book import BOOK

__all__ = ["BOOK", "damage", "doubts", "reach", "rolls", "timing", "wounds"]

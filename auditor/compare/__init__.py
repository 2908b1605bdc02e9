"""Two people's copies of one scene, lined up."""

from auditor.compare.copies import Copy, Line
from auditor.compare.differences import Comparison, Difference, Kind, compare

__all__ = ["Comparison", "Copy", "Difference", "Kind", "Line", "compare"]

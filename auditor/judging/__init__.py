"""From action records to findings and a verdict, in the same way for every game."""

from auditor.judging import timestamps
from auditor.judging.common import COMMON

__all__ = ["COMMON", "timestamps"]

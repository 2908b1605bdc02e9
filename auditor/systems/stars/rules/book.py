"""The rulebook that each topic adds to."""

from auditor.judging import COMMON

BOOK = COMMON.copy()

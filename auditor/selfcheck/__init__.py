"""A player's check of a post or turn that is not sent yet."""

from auditor.selfcheck.answer import Answer
from auditor.selfcheck.checking import Draft, check

__all__ = ["Answer", "Draft", "check"]

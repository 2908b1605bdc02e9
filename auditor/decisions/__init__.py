"""A moderator's decisions. `Decisions` is the text of a decisions file; only `files` touches the disk."""

from auditor.decisions.applying import as_decided
from auditor.decisions.document import Decisions
from auditor.decisions.entries import Entry
from auditor.decisions.making import make_entry
from auditor.decisions.matching import directions_for

__all__ = ["Decisions", "Entry", "as_decided", "directions_for", "make_entry"]

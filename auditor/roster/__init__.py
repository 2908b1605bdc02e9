"""The roster: what a moderator knows of the characters beyond the log."""

from auditor.roster.files import RosterFile, find_roster
from auditor.roster.model import Character, House, Roster, Strict

__all__ = ["Character", "House", "Roster", "RosterFile", "Strict", "find_roster"]

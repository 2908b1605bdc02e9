"""A correction that the replay does not follow is refused, so that no report claims one."""

from auditor.audit import Audit
from auditor.decisions.entries import Entry
from auditor.decisions.matching import LogFile
from auditor.errors import InputError


def require_effect(entry: Entry, path: str, before: Audit, after: Audit) -> None:
    """`before` and `after` are audits without and with a decision about the file at `path`."""
    line = LogFile(after.transcript, path).place(entry.line or 0) if after.transcript else None
    roll = f"the roll on line {entry.line}"
    if entry.action == "purpose":
        if not any(one.line == line and one.purpose == entry.purpose for one in after.rolls):
            raise InputError(f"{roll} cannot be used as `{entry.purpose}` at that point; nothing was recorded")
    elif entry.action == "target":
        aimed = any(line in action.rolls and action.target == entry.target for action in after.actions)
        if not aimed and after.actions == before.actions:
            raise InputError(f"{roll} cannot be aimed at {entry.target}; name an attack's first roll")
    elif entry.action == "hp":
        named = [one for one in (after.replay.ledger.combatants if after.replay else ()) if one.name == entry.character]
        if not any(change.left == entry.hp for one in named for change in one.changes):
            raise InputError(f"{entry.character}'s hit points cannot be set here; give them in the roster")

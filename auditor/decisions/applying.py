"""An audit as a moderator has decided it."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.audit import Audit
from auditor.decisions.entries import Entry
from auditor.decisions.matching import directions_for
from auditor.pipeline import Options, audit_transcript


def as_decided(audit: Audit, files: Sequence[tuple[str, Sequence[Entry]]], options: Options) -> Audit:
    """Which decisions are about a log depends on what it says, so one that has any is replayed a second time."""
    if not audit.transcript or not audit.replay:
        return audit
    directions = directions_for(audit.transcript, [(path, entries) for path, entries in files if entries])
    if directions == audit.directions:
        return audit
    again = Audit(audit.path, sha256=audit.sha256, directions=directions)
    return audit_transcript(again, audit.transcript, replace(options, directions=directions))

"""From the paths on a command line to audits."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from auditor import decisions, limits, readers
from auditor.audit import Audit
from auditor.decisions.files import path_beside, read_decisions
from auditor.errors import InputError
from auditor.judging.findings import Directions
from auditor.pipeline import Options, audit_files
from auditor.readers.files import check_size
from auditor.roster import RosterFile, find_roster

STDIN = "-"


@dataclass
class LogAuditor:
    """Audits logs with one command's options, reading each roster and each folder's decisions once."""

    roster: Path | None = None
    rules: str | None = None
    dm: str | None = None
    _rosters: dict[Path, RosterFile] = field(default_factory=dict, repr=False)
    decided: dict[Path, decisions.Decisions] = field(default_factory=dict, repr=False)
    """The decisions files read so far."""

    def audit(self, paths: Sequence[str], directions: Directions | None = None) -> Audit:
        """One log, or several joined as one fight. Bad input gives an audit with an error; nothing is raised."""
        name = " + ".join(paths)
        try:
            files = [(path, _load_one_of(path, paths)) for path in paths]
        except InputError as error:
            return Audit(name, error=str(error))
        try:
            roster = self.roster_for(paths[0])
        except InputError as error:
            return _read_only(files, str(error))
        options = Options(roster, self.rules, self.dm, directions or Directions())
        audit = audit_files(files, options)
        return audit if directions else self._as_decided(audit, paths, options)

    def _as_decided(self, audit: Audit, paths: Sequence[str], options: Options) -> Audit:
        if not audit.replay:
            return audit
        try:
            beside = [(path, self.decisions_beside(path).entries) for path in paths if path != STDIN]
        except InputError as error:
            return Audit(audit.path, str(error), audit.sha256, audit.transcript, audit.rules, rolls=audit.rolls)
        return decisions.as_decided(audit, beside, options)

    def decisions_beside(self, log: str) -> decisions.Decisions:
        path = path_beside(log)
        if path not in self.decided:
            self.decided[path] = read_decisions(path)
        return self.decided[path]

    def inputs(self, paths: Sequence[str]) -> list[Path]:
        """The files that an audit of these reads, and that must not be written over."""
        roster = self.roster or find_roster(Path(paths[0]))
        return [*map(Path, paths), *([roster] if roster else [])]

    def roster_for(self, log: str) -> RosterFile:
        path = self.roster or find_roster(Path(log))
        if path is None:
            return RosterFile()
        if path not in self._rosters:
            self._rosters[path] = RosterFile.open(path)
        return self._rosters[path]


def load(path: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    if path != STDIN:
        return readers.load(Path(path))
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    check_size(len(data))
    return data


def _load_one_of(path: str, paths: Sequence[str]) -> bytes:
    try:
        return load(path)
    except InputError as error:
        raise InputError(f"{path}: {error}" if len(paths) > 1 else str(error)) from None


def _read_only(files: list[tuple[str, bytes]], error: str) -> Audit:
    """An unaudited log still shows its messages and rolls."""
    read = audit_files(files, Options())
    for roll in read.rolls:
        roll.purpose = None
    return Audit(read.path, error, read.sha256, read.transcript, rolls=read.rolls)

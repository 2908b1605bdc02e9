"""The decisions file in a log's folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from auditor import readers
from auditor.decisions.document import FILE_NAME, Decisions
from auditor.decisions.entries import Entry
from auditor.errors import InputError
from auditor.reports.files import write_file


def path_beside(log: str) -> Path:
    return Path(log).parent / FILE_NAME


def read_decisions(path: Path) -> Decisions:
    """No file is no decisions. One that cannot be read is an error, since the verdict may turn on it."""
    if not os.path.lexists(path):
        return Decisions()
    try:
        text = readers.decode(readers.load(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Decisions.parse(text, str(path))


def record(path: Path, entry: Entry) -> None:
    with _locked(path.parent):
        # Having been read as a decisions file is what makes it ours to replace, however it begins.
        write_file(path, read_decisions(path).adding(entry).text, mark="")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """So that two decisions made at once are both kept. Windows and some network drives cannot lock a folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)

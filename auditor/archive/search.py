"""From the paths that were given to the logs under them."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from auditor.archive import csv
from auditor.readers import EXTENSIONS
from auditor.reports.files import PAGE_MARK, begins_with

_OWN_OUTPUT = {".html": PAGE_MARK, ".htm": PAGE_MARK, ".json": '{"schema_version": ', ".csv": csv.HEADER.rstrip()}
_IMAGES = frozenset({".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg", ".ico", ".tif", ".tiff"})
_VERSION_CONTROL = frozenset({".git", ".hg", ".svn"})
_APPLE_DOUBLE = "\x00\x05\x16\x07"


@dataclass(slots=True)
class Source:
    path: str
    name: str
    """Its path within the archive, which says nothing of the computer that it is on."""
    size: int = 0
    error: str | None = None


@dataclass(slots=True)
class Found:
    sources: list[Source] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many files were not logs, by what they were."""


def find_logs(paths: Sequence[str]) -> Found:
    """A file that is named is a log whatever it is called. In a folder, the extension decides."""
    search = _Search()
    for path in paths:
        if Path(path).is_dir():
            search.add_folder(path)
        else:
            search.add(path)
    folders = [os.path.abspath(path if Path(path).is_dir() else Path(path).parent) for path in paths]  # noqa: PTH100
    # Paths on two Windows drives have nothing in common, and keep their whole names.
    with suppress(ValueError):
        root = os.path.commonpath(folders)
        for source in search.found.sources:
            name = os.path.relpath(source.path, root)
            source.name = Path(root).name if name == "." else Path(name).as_posix()
    return search.found


class _Search:
    def __init__(self) -> None:
        self.found = Found()
        self._files: set[Path] = set()
        self._folders: set[str] = set()
        self._outputs = set(_output_files())

    def add(self, path: str, error: str | None = None) -> None:
        if (whole := Path(path).absolute()) not in self._files:
            self._files.add(whole)
            self.found.sources.append(Source(path, path, facts.st_size if (facts := _facts(path)) else 0, error))

    def add_folder(self, top: str) -> None:
        if os.path.realpath(top) in self._folders:
            return
        logs = 0
        for folder, folders, names in os.walk(top, onerror=self._unreadable, followlinks=True):
            real = os.path.realpath(folder)
            folders[:] = sorted(set(folders) - _VERSION_CONTROL, key=_natural)
            if real in self._folders:
                folders.clear()
                continue
            self._folders.add(real)
            for name in sorted(names, key=_natural):
                path = Path(folder, name)
                if stray := self._stray(path):
                    self.found.skipped[stray] += 1
                else:
                    logs += 1
                    self.add(str(path))
        if not logs:
            self.add(top, f"this folder holds no logs; their names end in {', '.join(sorted(EXTENSIONS))}")

    def _unreadable(self, error: OSError) -> None:
        self.add(error.filename, f"the folder cannot be read: {error.strerror}")

    def _stray(self, path: Path) -> str | None:
        """What a file is, if it is not a log."""
        suffix = path.suffix.lower()
        if suffix not in EXTENSIONS:
            return "image" if suffix in _IMAGES else "settings file" if suffix == ".toml" else "other file"
        if suffix in _OWN_OUTPUT and begins_with(path, _OWN_OUTPUT[suffix]):
            return "earlier report"
        if (facts := _facts(path)) and (facts.st_dev, facts.st_ino) in self._outputs:
            return "earlier report"
        if path.name.startswith("._") and begins_with(path, _APPLE_DOUBLE):
            return "other file"
        return "piece of a saved page" if suffix not in (".txt", ".log") and _in_saved_page(path) else None


def _in_saved_page(path: Path) -> bool:
    """Browsers keep a page's frames and scripts in `Thread_files`, beside `Thread.html`."""
    page = str(path.parent).removesuffix("_files")
    return page != str(path.parent) and any(Path(page + suffix).is_file() for suffix in (".html", ".htm"))


def _output_files() -> Iterator[tuple[int, int]]:
    """`auditor audit . > results.txt` has made that file before the folder is searched."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            facts = os.fstat(stream.fileno())
            if facts.st_ino:
                yield facts.st_dev, facts.st_ino


def _facts(path: str | Path) -> os.stat_result | None:
    try:
        return Path(path).stat()
    except OSError:
        return None


def _natural(name: str) -> tuple[list[str | int], str]:
    """Page 2 before page 10, and `quest.log` before `quest (copy).log`."""
    pieces = re.split(r"(\d{1,18})", Path(name).stem.casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name

"""The one way that auditor writes a file: whole or not at all, and never over a file that is not its own."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from auditor.errors import InputError

PAGE_MARK = "<!doctype html>\n<!-- Written by auditor, which may replace it. -->"
"""How every page begins."""


def write_file(path: Path, text: str, *, mark: str | None = None, inputs: Iterable[Path] = ()) -> None:
    """A file that is there is replaced only if it begins with `mark` and is none of `inputs`."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".auditor-{os.urandom(6).hex()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        require_free(path, mark=mark, inputs=inputs)
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(target)
    except FileExistsError:
        raise InputError(f"{path}: cannot be written: {path.parent} is not a folder") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def require_free(path: Path, *, mark: str | None = None, inputs: Iterable[Path] = ()) -> None:
    if not path.exists():
        return
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; give the name of a file to write")
    if any(given.exists() and path.samefile(given) for given in inputs):
        raise InputError(f"{path}: this file is being read, so it is not written over; choose another name")
    if mark is None:
        raise InputError(f"{path}: this file is there already, and is left as it is; choose another name")
    if not begins_with(path, mark):
        raise InputError(f"{path}: auditor did not write this file, so it is left as it is; choose another name")


def begins_with(path: Path, mark: str) -> bool:
    """Whatever line endings it has since been given."""
    try:
        if not path.is_file():
            return False
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(len(mark)) == mark
    except OSError:
        return False

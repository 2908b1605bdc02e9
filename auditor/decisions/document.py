"""The text of a decisions file, read and added to in memory."""

import tomllib
from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from auditor.decisions.entries import VERSION, Contents, Entry
from auditor.errors import InputError
from auditor.readers.files import clean

FILE_NAME = "decisions.toml"
_HEADER = f"""\
# Moderators' decisions on the logs in this folder, added by `auditor decide`.
# Where two are about the same thing, the later one holds.
version = {VERSION}
"""


@dataclass(slots=True, frozen=True)
class Decisions:
    text: str = _HEADER
    entries: tuple[Entry, ...] = ()

    @classmethod
    def parse(cls, text: str, name: str = FILE_NAME) -> Self:
        if not text.strip():
            return cls()
        try:
            data = tomllib.loads(text)
        except RecursionError:
            raise InputError(f"{name}: its brackets are nested too deeply") from None
        except ValueError as error:
            raise InputError(f"{name}: not valid TOML: {error}") from None
        _check_version(data.get("version"), name)
        try:
            return cls(text, tuple(Contents.model_validate(data).decision))
        except ValidationError as error:
            raise InputError(f"{name}, {_first_problem(error)}") from None

    def adding(self, entry: Entry) -> Self:
        """With one more at the end. Earlier decisions, and people's own comments, stay as they are."""
        import tomlkit

        # Text is cleaned as a file is read, where a stray line separator would end a string too soon.
        keys = {key: clean(value) if isinstance(value, str) else value for key, value in entry if value is not None}
        document = tomlkit.parse(self.text.rstrip() + "\n\n")
        document.setdefault("decision", tomlkit.aot()).append(keys)
        return self.parse(tomlkit.dumps(document))


def _check_version(version: Any, name: str) -> None:
    if version is None:
        raise InputError(f"{name}: it has no `version = {VERSION}` line, so it may not be a decisions file")
    if version != VERSION:
        raise InputError(f"{name}: it is of version {version!r}, and this auditor reads version {VERSION}; upgrade it")


def _first_problem(error: ValidationError) -> str:
    problem = next((found for found in error.errors() if found["type"] == "extra_forbidden"), error.errors()[0])
    place = "".join(f" {step + 1}" if isinstance(step, int) else f" > {step}" for step in problem["loc"])
    causes = {"extra_forbidden": "no such key", "missing": "it is missing"}
    cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{place.removeprefix(' > ')}: {causes.get(problem['type'], cause)}"

"""Finding and reading a roster file, and saying plainly what is wrong with one."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from auditor import limits
from auditor.errors import InputError
from auditor.readers import decode, load

ModelT = TypeVar("ModelT", bound=BaseModel)
_MOST_ERRORS = 8


def find_roster(log: Path) -> Path | None:
    """The nearest roster.toml in the log's folder or above."""
    return next((path for folder in log.absolute().parents if (path := folder / "roster.toml").is_file()), None)


def _check_size(size: int, name: str) -> None:
    if size > limits.ROSTER_BYTES:
        raise InputError(f"{name}: a roster can be at most {limits.ROSTER_BYTES // 2**20} MB")


@dataclass
class RosterFile:
    """A roster as TOML. Which keys it may hold depends on the game, which may have to be told from the log."""

    name: str = ""
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    _checked: dict[type, Any] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def open(cls, path: Path) -> Self:
        with suppress(OSError):
            _check_size(path.stat().st_size, str(path))
        try:
            data = load(path)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return cls.parse(data, str(path))

    @classmethod
    def parse(cls, data: bytes, name: str) -> Self:
        _check_size(len(data), name)
        try:
            text = decode(data)
            return cls(name, text, tomllib.loads(text))
        except RecursionError:
            raise InputError(f"{name}: its brackets are nested too deeply") from None
        except (InputError, tomllib.TOMLDecodeError) as error:
            curly = " (it has curly quotes; TOML needs straight ones)" if "“".encode() in data else ""
            raise InputError(f"{name}: not valid TOML: {error}{curly}") from None
        except ValueError:
            raise InputError(f"{name}: a number in it has too many digits") from None

    def checked(self, model: type[ModelT]) -> ModelT:
        if model not in self._checked:
            try:
                self._checked[model] = model.model_validate(self.data)
            except ValidationError as error:
                problems = dict.fromkeys(self._describe(detail, model) for detail in error.errors()[:_MOST_ERRORS])
                raise InputError("\n".join(problems)) from None
        checked: ModelT = self._checked[model]
        return checked

    def _describe(self, error: ErrorDetails, model: type[BaseModel]) -> str:
        steps, line = self._trace(error["loc"])
        key = str(error["loc"][-1]) if error["loc"] else ""
        if error["type"] == "extra_forbidden":
            near = get_close_matches(key.lower(), sorted(set(_keys(model)) - {key}), n=1)
            cause = "no such key" + (f"; did you mean `{near[0]}`?" if near else "")
        elif error["type"] == "missing":
            cause = f"`{key}` is missing"
        elif isinstance(error["input"], str) and error["type"].endswith("_type") and error["input"].isdecimal():
            cause = f"write {error['input']} without quotes"
        else:
            cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            cause += "" if isinstance(error["input"], dict) else f", not {error['input']!r}"
        return f"{self.name}, line {line}, {' > '.join(steps)}: {cause}"

    def _trace(self, location: tuple[int | str, ...]) -> tuple[list[str], int]:
        """Follow an error's location through the data, for its names, and through the text, for its line."""
        node: Any = self.data
        steps: list[str] = []
        offset = 0
        for step in location:
            if isinstance(step, str) and isinstance(node, dict) and step in node:
                node, mark = node[step], rf"(?<![\w-]){re.escape(step)}\"?\s*[=\].]"
                steps.append(step)
            elif isinstance(step, int) and isinstance(node, list):
                node = node[step]
                name = str(node.get("name", "")) if isinstance(node, dict) else ""
                steps[-1] += f' "{name}"' if name else f" {step + 1}"
                tables = [table.start() for table in re.finditer(r"\[\[\s*character", self.text)]
                if len(steps) == 1 and step < len(tables):
                    offset = tables[step]
                    continue
                mark = re.escape(name)
            else:
                continue
            if found := re.compile(mark).search(self.text, offset):
                offset = found.start()
        return steps, self.text.count("\n", 0, offset) + 1


def _keys(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, info in annotation.model_fields.items():
            yield info.alias or name
            yield from _keys(info.annotation)
    for inner in get_args(annotation):
        yield from _keys(inner)

"""The character form. Its fields are made from the game's own roster model, so that the two cannot drift apart."""

import re
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from auditor.drafting.writing import bare, character_model
from auditor.errors import InputError
from auditor.web.labels import FIRST, FOLDED, HINTS, LABELS, ROWS

Kind = Literal["number", "text", "yes-no", "choice", "words", "table", "number-or-table", "rows"]
_NOT_OFFERED = ("npc", "from", "until", "draft")
_NONE = "none"
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{1,4})?")


@dataclass(slots=True)
class Field:
    key: str
    kind: Kind
    label: str
    hint: str
    folded: bool
    """It is seldom needed, so it waits under "More"."""
    choices: tuple[str, ...] = ()
    fields: list["Field"] = field(default_factory=list)
    row: str = ""
    """What one of its rows is called."""


@cache
def fields_of(game: str) -> list[Field]:
    return _fields(character_model(game), game, "")


def _fields(model: type[BaseModel], game: str, within: str) -> list[Field]:
    fields = []
    for name, info in model.model_fields.items():
        if (key := info.alias or name) not in _NOT_OFFERED:
            path = f"{within}.{key}" if within else key
            label = LABELS.get(path) or key.replace("_", " ").capitalize()
            hint = HINTS.get(f"{game}:{path}") or HINTS.get(path, "")
            folded = key not in FIRST[within] if within in FIRST else key in FOLDED
            fields.append(_typed(Field(key, "text", label, hint, folded), _alternatives(info.annotation), game))
    return fields


def _alternatives(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [one for inner in get_args(annotation) for one in _alternatives(inner)]
    return [] if annotation is NoneType else [annotation]


def _typed(made: Field, types: list[Any], game: str) -> Field:
    first, origins = types[0], [get_origin(one) for one in types]
    if dict in origins:
        made.kind = "number-or-table" if int in types else "table"
    elif origins[0] is Literal:
        made.kind, made.choices = "choice", get_args(first)
    elif origins[0] is list:
        item = _alternatives(get_args(first)[0])[0]
        if isinstance(item, type) and issubclass(item, BaseModel):
            made.kind, made.fields, made.row = "rows", _fields(item, game, made.key), ROWS.get(made.key, "entry")
        else:
            made.kind, made.choices = "words", get_args(item)
    elif first in (int, bool):
        made.kind = "number" if first is int else "yes-no"
    return made


def entry_from(game: str, typed: Any) -> dict[str, Any]:
    """A roster entry from what was typed in the form. A box that is empty is a fact left out."""
    entry = _read(fields_of(game), typed, "")
    if "name" not in entry:
        raise InputError("your character needs a name")
    try:
        character_model(game).model_validate(entry)
    except ValidationError as error:
        detail = error.errors()[-1]
        cause = detail["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        cause = "it is needed" if detail["type"] == "missing" else cause
        raise InputError(f"{_place(fields_of(game), detail['loc'])}: {cause}") from None
    return entry


def _place(fields: list[Field], location: tuple[int | str, ...]) -> str:
    one = next(one for one in fields if one.key == location[0])
    if one.kind == "rows" and len(location) > 2:
        return f"{one.row.capitalize()} {int(location[1]) + 1}, {_place(one.fields, location[2:])}"
    return one.label


def _read(fields: list[Field], typed: Any, place: str) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise InputError("the character was not sent as the form makes it")
    entry: dict[str, Any] = {}
    for one in fields:
        value = typed.get(one.key)
        if one.kind == "rows" and isinstance(value, list):
            rows = [_read(one.fields, row, f"{one.row.capitalize()} {n}, ") for n, row in enumerate(value, 1)]
            entry |= {one.key: [row for row in rows if row]} if any(rows) else {}
        elif one.kind == "rows":
            entry |= {one.key: []} if value == _NONE else {}
        elif isinstance(value, str) and value.strip():
            entry[one.key] = _value(one, value.strip(), place + one.label)
    return entry


def _value(one: Field, text: str, place: str) -> Any:
    items = [] if text.lower() == _NONE else [item.strip() for item in text.split(",") if item.strip()]
    match one.kind:
        case "yes-no":
            return text == "yes"
        case "words":
            return [item.lower() for item in items] if one.choices else items
        case "number" | "number-or-table" if _NUMBER.fullmatch(text) and "." not in text:
            return int(text)
        case "number":
            raise InputError(f"{place}: it should be a whole number")
        case "table" | "number-or-table":
            return dict(_pair(item, one, place) for item in items)
    return text


def _pair(item: str, one: Field, place: str) -> tuple[str, Any]:
    words = re.sub(r"[:=%]|(?<= )x ?(?=\d)", " ", item.lower()).split()
    if len(words) < 2:
        raise InputError(f"{place}: write it like this: {one.hint}")
    *name, value = words[1:] + words[:1] if _NUMBER.fullmatch(words[0]) else words
    return " ".join(name), (float(value) if "." in value else int(value)) if _NUMBER.fullmatch(value) else value


def typed_from(entry: dict[str, Any]) -> dict[str, Any]:
    """What the form shows for a roster entry."""
    return {key: _shown(value) for key, value in bare(entry).items()}


def _shown(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(inner)}" for name, inner in value.items()) or _NONE
    if isinstance(value, list):
        rows = [typed_from(row) for row in value if isinstance(row, dict)]
        return rows or ", ".join(value) or _NONE
    return f"{value:g}" if isinstance(value, float) else str(value)

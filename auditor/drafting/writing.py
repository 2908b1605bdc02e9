"""Roster entries as commented TOML."""

import textwrap
from typing import Any

import tomlkit
from pydantic import BaseModel, ValidationError
from tomlkit.items import Item, Table

from auditor import systems
from auditor.drafting.sightings import REMARKS, Entry
from auditor.reports.text import printable

_HEADER = (
    "A drafted roster. An entry with `draft = true` raises questions and proves nothing:",
    "check it against the character's sheet, then delete that line.",
    "A key that is left out is unknown, not zero. A list that is given counts as complete.",
)
_WIDTH = 110


def character_model(game: str) -> type[BaseModel]:
    listing: Any = systems.system_named(game).roster.model_fields["character"].annotation
    model: type[BaseModel] = listing.__args__[0]
    return model


def loadable(game: str, entry: Entry) -> Entry:
    """Without any figure that a roster would refuse, so that a drafted one always loads."""
    try:
        character_model(game).model_validate(bare(entry))
    except ValidationError as error:
        refused = {str(detail["loc"][0]) for detail in error.errors()}
        doubts = [f"`{key}` is left out, since a roster cannot hold {bare(entry[key])!r}." for key in sorted(refused)]
        kept = {key: value for key, value in entry.items() if key not in refused}
        return kept | {"doubts": [*entry.get("doubts", ()), *doubts]}
    return entry


def bare(value: Any) -> Any:
    """Without notes and comments."""
    if isinstance(value, dict) and "name" in value:
        return {key: bare(inner) for key, inner in value.items() if key not in REMARKS}
    return [bare(item) for item in value] if isinstance(value, list) else value


def roster_text(game: str, entries: list[Entry]) -> str:
    document = tomlkit.document()
    for line in _HEADER:
        document.add(tomlkit.comment(line))
    document.add("rules", tomlkit.item(game))
    order = [info.alias or name for name, info in character_model(game).model_fields.items()]
    characters = tomlkit.aot()
    for entry in entries:
        characters.append(_table(entry, order))
    document.add("character", characters)
    return tomlkit.dumps(document)


def _table(entry: Entry, order: list[str]) -> Table:
    table = tomlkit.table()
    for sentence in (*entry.get("notes", ()), *(f"CHECK: {doubt}" for doubt in entry.get("doubts", ()))):
        for line in textwrap.wrap(printable(sentence), _WIDTH, subsequent_indent="  ", break_on_hyphens=False):
            table.add(tomlkit.comment(line))
    for key in filter(entry.__contains__, order):
        table.add(key, item := _item(entry[key]))
        if comment := entry.get("comments", {}).get(key):
            item.comment(printable(comment))
    return table


def _item(value: Any) -> Item:
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update({key: _item(inner) for key, inner in bare(value).items()})
        return inline
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        rows = tomlkit.array()
        for item in value:
            rows.add_line(_item(item), indent="  ", comment=printable(" ".join(item.get("notes", ()))) or None)
        rows.add_line(indent="")
        return rows
    plain: Item = tomlkit.item(int(value) if isinstance(value, float) and value.is_integer() else value)
    return plain

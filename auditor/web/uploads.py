"""What a request carries. A file's name is only ever a label, never a path to open."""

import json
import re
from typing import Any

from flask import request

from auditor import systems
from auditor.errors import InputError
from auditor.names import name_key
from auditor.reports.text import printable
from auditor.roster import RosterFile
from auditor.web.form import entry_from

File = tuple[str, bytes]


def files(key: str) -> list[File]:
    return [
        (printable(re.split(r"[/\\]", sent.filename or "")[-1][-200:]) or f"{key}.txt", sent.read())
        for sent in request.files.getlist(key)
    ]


def file(key: str) -> File | None:
    return next(iter(files(key)), None)


def text(key: str) -> str | None:
    return request.form.get(key, "").strip() or None


def game() -> str | None:
    name = text("rules")
    if name is not None and name not in systems.NAMES:
        raise InputError(f"the game should be one of {', '.join(systems.NAMES)}")
    return name


def roster() -> RosterFile:
    sent = file("roster")
    return RosterFile.parse(sent[1], sent[0]) if sent else RosterFile()


def character() -> dict[str, Any] | None:
    """The player's own, from the form."""
    sent, rules = text("character"), game()
    if sent is None or rules is None:
        return None
    try:
        return entry_from(rules, json.loads(sent))
    except (ValueError, RecursionError):
        raise InputError("the character was not sent as the form makes it") from None


def with_character(roster: RosterFile, entry: dict[str, Any]) -> RosterFile:
    """A roster's own sheet for the character is the table's, and is kept."""
    listed = roster.data.get("character", [])
    if not isinstance(listed, list):
        return roster
    if any(isinstance(one, dict) and name_key(str(one.get("name"))) == name_key(entry["name"]) for one in listed):
        return roster
    return RosterFile(roster.name or "your character", roster.text, roster.data | {"character": [*listed, entry]})

"""Writes a roster, whole or with facts taken out."""

import json
from random import Random


def cut_down(roster, seed):
    """Drop whole sheets and whole keys. A list is complete, so it is never shortened."""
    rng = Random(f"roster {seed}")
    kept = rng.uniform(0.3, 0.9)

    def some(table, always):
        return {key: value for key, value in table.items() if key in always or rng.random() < kept}

    sheets = [some(sheet, ("name", "screen_names", "npc")) for sheet in roster["character"] if rng.random() < 0.85]
    return some(roster, ()) | {"character": sheets}


def as_toml(roster):
    top = {key: value for key, value in roster.items() if key != "character"}
    sheets = ["[[character]]\n" + _pairs(sheet) for sheet in roster.get("character", [])]
    return "\n".join([_pairs(top), *sheets])


def _pairs(table):
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def _value(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)

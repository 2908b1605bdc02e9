"""The games. Each is a folder that gives one `SYSTEM`, and is imported only when it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from auditor.judging.rules import Rulebook
from auditor.replay.result import Replay, Sitting
from auditor.roster import Roster
from auditor.script import Script

NAMES = ("rankdice", "brp", "stars")


@dataclass(slots=True, frozen=True)
class System:
    name: str
    title: str
    roster: "type[Roster[Any]]"
    book: Rulebook
    replay: Callable[[Sitting, Any], Replay]
    """Given the log and a roster of its own kind."""
    purposes: tuple[str, ...]
    """What its rolls can be for."""


def system_named(name: str) -> System:
    system: System = import_module(f"{__name__}.{name}.system").SYSTEM
    return system


def recognise(script: Script) -> str | None:
    """The game that a log shows most signs of. Each folder's `__init__` counts its own, and imports little."""
    signs = {name: import_module(f"{__name__}.{name}").count_signs(script) for name in NAMES}
    best = max(signs, key=lambda name: signs[name])
    return best if signs[best] > 0 else None

"""The rulebook that each topic adds to."""

from typing import Any

from auditor.judging import COMMON
from auditor.judging.rules import Breach
from auditor.systems.brp.records.events import Said

BOOK = COMMON.copy()


def breach(said: Said, why: str, **details: Any) -> Breach:
    return Breach(said.line, said.speaker, said.actor, why, **{"about": said, **details})


def one_of(figures: list[int]) -> int | None:
    """The figure to give as expected: none where several are legal."""
    return figures[0] if len(figures) == 1 else None


def either(things: list[Any]) -> str:
    return " or ".join(map(str, things))

"""The rulebook that each topic adds to."""

from typing import Any

from auditor.judging import COMMON
from auditor.judging.rules import Breach
from auditor.systems.brp.records.events import Said

BOOK = COMMON.copy()


def explicitly(topic: str) -> str:
    """For a breach in the GM's own telling, where `he can fight on` or `ignoring armor` is the slip and no ruling."""
    own_voice = r"i'?m|i'?ll|i will|i am|my (?:game|table)"
    ruling = rf"\b(?:{own_voice}|rul\w+|allow\w*|let\w*|waiv\w+|once|call|count|appl\w+|fiat|house)\b"
    return rf"^(?=.*{ruling})(?=.*(?:{topic}))"


def breach(said: Said, why: str, **details: Any) -> Breach:
    return Breach(said.line, said.speaker, said.actor, why, **{"about": said, **details})


def one_of(figures: list[int]) -> int | None:
    """The figure to give as expected: none where several are legal."""
    return figures[0] if len(figures) == 1 else None


def either(things: list[Any]) -> str:
    return " or ".join(map(str, things))

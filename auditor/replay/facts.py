"""Facts with their sources, and figures with their speakers."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


class Source(IntEnum):
    """How a fact is known, surest first."""

    ROSTER = 0
    STATED = 1
    DRAFT = 2
    INFERRED = 3
    UNKNOWN = 4

    @property
    def sure(self) -> bool:
        """Whether a violation may rest on it."""
        return self < _FIRST_UNSURE


_FIRST_UNSURE = Source.DRAFT


@dataclass(slots=True, unsafe_hash=True)
class Fact(Generic[T_co]):
    """Never changed. It is not frozen only because a frozen one takes three times as long to make."""

    value: T_co
    source: Source
    line: int | None = None


UNKNOWN = Fact(None, Source.UNKNOWN)
"""What a breach rests on when it turns on something that neither log nor roster holds."""


@dataclass(slots=True, eq=False)
class Figure:
    """A number that someone stated."""

    value: int
    line: int
    speaker: str

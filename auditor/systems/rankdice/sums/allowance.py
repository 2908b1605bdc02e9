"""A figure that can rightly be more than one number."""

from collections.abc import Sequence

from auditor.replay.facts import Fact, Figure, Source

_MOST_CHOICES = 8


class Allowance:
    """A figure made of parts that must be there and of choices that may be."""

    __slots__ = ("_values", "choices", "known", "line", "parts", "source", "usual")

    def __init__(
        self,
        parts: Sequence[tuple[str, int]] = (),
        choices: Sequence[tuple[int, ...]] = (),
        source: Source = Source.ROSTER,
        line: int | None = None,
        known: bool = True,
    ) -> None:
        self.parts, self.choices, self.source, self.line = [*parts], [*choices], source, line
        self.known = known
        """False where a part is missing, so that any figure may be right."""
        self.usual = 0
        for _, value in parts:
            self.usual += value
        self._values: set[int] | None = None

    @classmethod
    def of(cls, fact: Fact[int] | Figure | None) -> "Allowance | None":
        if fact is None:
            return None
        return cls([("", fact.value)], (), fact.source if isinstance(fact, Fact) else Source.STATED, fact.line)

    @property
    def values(self) -> set[int]:
        if self._values is None:
            values = self._values = {self.usual}
            for choice in self.choices[:_MOST_CHOICES]:
                values.update([value + extra for value in values for extra in choice])
        return self._values

    @property
    def basis(self) -> Fact[None]:
        return Fact(None, self.source, self.line)

    def require(self, label: str, value: int) -> None:
        self.parts.append((label, value))
        self.usual += value
        self._values = None

    def allow(self, *extras: int) -> None:
        """One of these may be added, or none."""
        self.choices.append(extras)
        self._values = None

    def add(self, label: str, value: int, *, required: bool = True) -> None:
        if value and required:
            self.require(label, value)
        elif value:
            self.allow(value)

    def rest_on(self, fact: Fact[object]) -> None:
        if fact.source > self.source:
            self.source = fact.source
        self.line = self.line or fact.line

    def written(self) -> str:
        return "".join(f" {'-' if value < 0 else '+'} {abs(value)} {label}".rstrip() for label, value in self.parts)

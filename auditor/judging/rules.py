"""A rule is a function from a record to its breaches. A rulebook collects them and hands each the records it judges."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from inspect import getdoc
from typing import Any, Self, TypeVar, get_type_hints

from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Effect


class Level(StrEnum):
    VIOLATION = "violation"
    QUERY = "query"
    NOTE = "note"


@dataclass(slots=True)
class Breach:
    """Something that looks wrong. Adjudication decides whether it is a violation, a query, a note or nothing."""

    line: int
    speaker: str
    actor: str
    why: str
    """What happened, in a sentence that describes the act and not the person."""
    about: object = None
    """The figure, roll or declaration at fault. Breaches about the same thing are one mistake."""
    stated: int | str | None = None
    expected: int | str | None = None
    stated_working: str = ""
    right_working: str = ""
    """The sum as it should have been written, with its result, ready to paste."""
    evidence: Iterable[int | None] = ()
    rests_on: Iterable[Fact[Any] | None] = ()
    question: str = ""
    """The one question that settles it, should it be a query."""
    effects: tuple[Effect, ...] = ()
    favours: str | None = None
    """Whom it helped. Left out, it is told from the effects."""
    habit: str = ""
    """The way of departing from the rule, where a whole table might share it as a house rule."""
    terms: tuple[str, ...] = ()
    """Words by which a DM's ruling would refer to it, such as an ability's name."""
    topic: str | None = None
    """In place of the rule's, where a ruling on the rule in general would not excuse this."""
    span: tuple[int, int] | None = None
    """The first and last line of the action."""

    @classmethod
    def of(cls, figure: Figure, actor: str, why: str, **details: Any) -> "Breach":
        return cls(figure.line, figure.speaker, actor, why, about=figure, **{"stated": figure.value, **details})


@dataclass(slots=True, frozen=True)
class Kept:
    """Someone plainly kept the rule, so departing from it is not the custom of this table."""


Check = Callable[[Any], Iterable[Breach | Kept]]
CheckT = TypeVar("CheckT", bound=Check)


@dataclass(slots=True, frozen=True)
class Rule:
    name: str
    statement: str
    section: str
    """Where the rulebook has it, or what else it rests on."""
    legal: str
    illegal: str
    level: Level = Level.VIOLATION
    """The most that a breach of it can be."""
    added: bool = False
    """It rests on something that the rulebook does not say."""
    topic: str = ""
    """A pattern for the words that a DM's ruling on it would use. With none, no ruling excuses it."""
    general: bool = False
    """It gives way to any other rule that finds the same mistake."""

    @property
    def basis(self) -> str:
        return f"added to the rulebook: {self.section}" if self.added else f"the rulebook: {self.section}"


Charge = tuple[Rule, Breach]


@dataclass(slots=True, eq=False)
class Charged:
    """Stands in place of a record that has been judged already."""

    charges: list[Charge]


@dataclass(slots=True)
class Rulebook:
    rules: dict[str, Rule] = field(default_factory=dict)
    _checks: dict[type, list[tuple[Rule, Check]]] = field(default_factory=dict)

    @classmethod
    def starting_from(cls, other: "Rulebook") -> Self:
        return cls(dict(other.rules), {kind: checks[:] for kind, checks in other._checks.items()})

    def copy(self) -> Self:
        return self.starting_from(self)

    def describe(self, rule: Rule) -> Rule:
        self.rules[rule.name] = rule
        return rule

    def rule(self, name: str, **details: Any) -> Callable[[CheckT], CheckT]:
        """Add a rule. The docstring states it, and the parameter's annotation is the kind of record that it judges."""

        def add(check: CheckT) -> CheckT:
            self.describe(Rule(name, " ".join((getdoc(check) or "").split()), **details))
            return self.also(name)(check)

        return add

    def also(self, name: str) -> Callable[[CheckT], CheckT]:
        """Add another way of breaking a rule."""

        def add(check: CheckT) -> CheckT:
            kind = next(iter(get_type_hints(check).values()))
            self._checks.setdefault(kind, []).append((self.rules[name], check))
            return check

        return add

    def apply(self, records: Iterable[object]) -> Iterator[tuple[Rule, Breach | Kept]]:
        for record in records:
            if type(record) is Charged:
                yield from record.charges
            for rule, check in self._checks.get(type(record), ()):
                for found in check(record):
                    if isinstance(found, Breach) and found.span is None:
                        found.span = getattr(record, "span", None)
                    yield rule, found

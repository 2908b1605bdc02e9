"""The second ledger: each combatant's hit points as the rules would have them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.replay.ledger import UNBOUNDED, Change, Combatant, Effect, Kind


class Range(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


_NOTHING = Range(0, 0)


@dataclass(slots=True)
class Entry:
    """Hit points after one change; None while they are unknown."""

    change: Change
    played: int | None
    corrected: Range | None
    if_upheld: Range | None
    """As they would be if every open query turned out to be a violation."""
    findings: list[Finding]
    """Those that bear on this change."""
    cost: Range
    """How many more hit points the target lost by it than the rules have them lose."""


@dataclass(slots=True)
class Account:
    combatant: Combatant
    entries: list[Entry] = field(default_factory=list)

    @property
    def hp(self) -> int | None:
        return self.entries[-1].played if self.entries else None

    @property
    def hp_corrected(self) -> int | None:
        corrected = self.entries[-1].corrected if self.entries else None
        return corrected.low if corrected and corrected.low == corrected.high else None


def settle_accounts(combatants: Iterable[Combatant], findings: Iterable[Finding]) -> list[Account]:
    bearing: defaultdict[Change, list[tuple[Finding, Effect]]] = defaultdict(list)
    for finding in findings:
        for effect in finding.effects:
            bearing[effect.change].append((finding, effect))
    return [_account(combatant, bearing) for combatant in combatants]


def _account(combatant: Combatant, bearing: dict[Change, list[tuple[Finding, Effect]]]) -> Account:
    changes = combatant.changes
    found = {change: bearing[change] for change in changes if change in bearing}
    proven = {change: _amounts(change, own, Level.VIOLATION) for change, own in found.items()}
    feared = {change: _amounts(change, own, Level.VIOLATION, Level.QUERY) for change, own in found.items()}
    played = _count(changes, {})
    corrected, if_upheld = (_count(changes, amounts) if found else played for amounts in (proven, feared))
    entries = [
        Entry(change, hp.low if hp else None, by_rules, at_worst, [], _NOTHING)
        for change, hp, by_rules, at_worst in zip(changes, played, corrected, if_upheld, strict=True)
    ]
    for entry in entries:
        if entry.change in found:
            entry.findings = [finding for finding, _ in found[entry.change]]
            entry.cost = _cost(entry.change, proven[entry.change])
    return Account(combatant, entries)


def _amounts(change: Change, found: list[tuple[Finding, Effect]], *levels: Level) -> Range:
    effects = [effect for finding, effect in found if any(map(finding.stands_as, levels))]
    if any(effect.undoes for effect in effects):
        return _NOTHING
    return Range(
        change.amount + sum(effect.least for effect in effects), change.amount + sum(effect.most for effect in effects)
    )


def _cost(change: Change, amounts: Range) -> Range:
    played, least, most = (_loss(change, amount) for amount in (change.amount, *amounts))
    return Range(*sorted((played - most, played - least)))


def _loss(change: Change, amount: int) -> int:
    if change.kind is Kind.STATED:
        return amount
    return -max(amount, 0) if change.kind is Kind.HEALING else max(amount, 0)


def _count(changes: list[Change], amended: dict[Change, Range]) -> list[Range | None]:
    """The hit points after each change. Until a figure is stated, it keeps only the gap to the count as played."""
    counts: list[Range | None] = []
    hp, ahead = None, _NOTHING
    for change in changes:
        amounts = amended.get(change) or (change.amount, change.amount)
        if change.kind is Kind.START:
            hp, ahead = None, _NOTHING
        if hp:
            least, most = amounts if change.kind is not Kind.HEALING else amounts[::-1]
            hp = Range(change.applied(hp.low, most), change.applied(hp.high, least))
        elif change.left is not None:
            low, high = (min(max(change.left + more, 0), UNBOUNDED) for more in ahead)
            # A fall from unknown hit points may have been by any margin.
            hp = Range(low if change.left else 0, high)
        elif change in amended:
            cost = _cost(change, amended[change])
            ahead = Range(ahead.low + cost.low, ahead.high + cost.high)
        counts.append(hp)
    return counts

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
    account = Account(combatant)
    played, proved, feared = _Count(), _Count(), _Count()
    for change in combatant.changes:
        found = bearing.get(change, [])
        as_played = amounts = worst = Range(change.amount, change.amount)
        if found:
            proven = [effect for finding, effect in found if finding.stands_as(Level.VIOLATION)]
            queried = [effect for finding, effect in found if finding.stands_as(Level.QUERY)]
            amounts, worst = _amounts(change, proven), _amounts(change, proven + queried)
        hp = played.after(change, as_played)
        account.entries.append(
            Entry(
                change,
                hp.low if hp else None,
                proved.after(change, amounts),
                feared.after(change, worst),
                [finding for finding, _ in found],
                _cost(change, amounts),
            )
        )
    return account


def _amounts(change: Change, effects: list[Effect]) -> Range:
    if any(effect.undoes for effect in effects):
        return Range(0, 0)
    return Range(
        change.amount + sum(effect.least for effect in effects), change.amount + sum(effect.most for effect in effects)
    )


def _cost(change: Change, amounts: Range) -> Range:
    if amounts.low == amounts.high == change.amount:
        return Range(0, 0)
    played, least, most = (_loss(change, amount) for amount in (change.amount, *amounts))
    return Range(*sorted((played - most, played - least)))


def _loss(change: Change, amount: int) -> int:
    if change.kind is Kind.STATED:
        return amount
    return -max(amount, 0) if change.kind is Kind.HEALING else max(amount, 0)


class _Count:
    """A running count. Until a figure is stated, it keeps only how far it is from the count as played."""

    def __init__(self) -> None:
        self._hp: Range | None = None
        self._ahead = Range(0, 0)

    def after(self, change: Change, amounts: Range) -> Range | None:
        if change.kind is Kind.START:
            self._hp, self._ahead = None, Range(0, 0)
        if self._hp:
            least, most = amounts if change.kind is not Kind.HEALING else amounts[::-1]
            self._hp = Range(change.applied(self._hp.low, most), change.applied(self._hp.high, least))
        elif change.left is not None:
            low, high = (min(max(change.left + ahead, 0), UNBOUNDED) for ahead in self._ahead)
            # A fall from unknown hit points may have been by any margin.
            self._hp = Range(low if change.left else 0, high)
        else:
            cost = _cost(change, amounts)
            self._ahead = Range(self._ahead.low + cost.low, self._ahead.high + cost.high)
        return self._hp

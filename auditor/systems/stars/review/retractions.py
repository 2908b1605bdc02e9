"""Mistakes that the table took back in words, with no new figure to show for it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from auditor.judging.rules import Breach, Rule
from auditor.replay.claims import Correction
from auditor.replay.ledger import Kind
from auditor.systems.stars.model.records import PowerCount, WearCount
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.leave import granting_sentences
from grammars.stars.phrases import retracts
from grammars.stars.remarks import refuses, withdraws

_SOON = 6
"""Lines after an action within which it can be taken back."""


def taken_back(table: Table, charges: list[tuple[Rule, Breach]]) -> Iterator[Correction]:
    for rule, breach in charges:
        if rule.name == "shield-bonus" and isinstance(breach.expected, int):
            for line, share in _given_next(table, breach.line, breach.speaker, {breach.expected}):
                what = f"{breach.stated}% was changed to {share}%"
                yield Correction(breach.about, breach.line, line.number, breach.actor, breach.speaker, what)
        start = bisect_left(table.retractions, breach.line, key=lambda line: line.number)
        for line in table.retractions[start : start + 3]:
            if line.since((breach.span or (0, breach.line))[1]) <= _SOON and _takes_back(line, rule, breach):
                what = f"{line.speech.speaker} took it back"
                yield Correction(breach.about, breach.line, line.number, breach.actor, breach.speaker, what)
                break


def recounted(table: Table, records: list[object]) -> Iterator[Correction]:
    """A wrong count of Power or durability, whose right figure the GM or the same player gives straight after."""
    noted = {id(correction.slip) for correction in table.corrections}
    for count in records:
        if isinstance(count, PowerCount | WearCount) and id(slip := count.figure) not in noted:
            right = count.legal if isinstance(count, PowerCount) else {count.left.value}
            for line, number in _given_next(table, slip.line, slip.speaker, right):
                what = f"{slip.value} was changed to {number}"
                yield Correction(slip, slip.line, line.number, count.fighter.name, slip.speaker, what)


def _given_next(table: Table, slip: int, speaker: str, right: set[int]) -> list[tuple[Line, int]]:
    """Where the GM or the same speaker gives a right figure straight after a slip, if they do."""
    start = bisect_left(table.bare_numbers, slip + 1, key=lambda entry: entry[0].number)
    return [
        (line, number)
        for line, number in table.bare_numbers[start : start + 3]
        if (not line.own or line.speech.speaker == speaker)
        and number in right
        and _is_straight_after(table, slip, line)
    ][:1]


def _is_straight_after(table: Table, slip: int, line: Line) -> bool:
    """Talk may come between, so long as play has not gone on."""
    rolls = [bisect_right(table.throws, at, key=lambda throw: throw.line) for at in (slip, line.number)]
    return line.since(slip) < 4 or (line.since(slip) <= _SOON and rolls[0] == rolls[1] and not line.marked.names)


def _takes_back(line: Line, rule: Rule, breach: Breach) -> bool:
    """The GM forbids it, or the one who did it withdraws it, and no damage comes of it."""
    if line.number == breach.line or (line.own and line.speech.speaker != breach.speaker):
        return False
    if any(effect.change.kind is not Kind.MISS and effect.change.amount for effect in breach.effects):
        return False
    named = {fighter.name for fighters in line.marked.names.values() for fighter in fighters}
    if rule.name == "reaction-limit" and named and breach.actor not in named and line.since(breach.line) > 2:
        return False  # It is someone else who is out of reactions.
    text = line.speech.text.lower()
    if not retracts(tuple(line.marked.words)):
        return line.speech.speaker != breach.speaker and refuses(rule.name, text) and not granting_sentences(text)
    return not line.has("?") and (is_about(rule, breach, text) or (withdraws(text) and line.since(breach.line) < 4))


def is_about(rule: Rule, breach: Breach, text: str) -> bool:
    return bool(rule.topic and re.search(rule.topic, text)) or any(term.lower() in text for term in breach.terms)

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
from auditor.systems.stars.rules import BOOK
from grammars.leave import granting_sentences
from grammars.stars.phrases import retracts

_SOON = 6
"""Lines after an action within which it can be taken back."""
_PLAINLY = re.compile(
    r"\b(?:scratch|strike that|never ?mind|nvm|retcon|undo|ignore th|take (?:that|it) back|disregard|void|cancel"
    r"|withdraw|rewind|doesn't count|didn't happen|typo|i meant?\b|(?:my (?:bad|mistake)|oops).*\d)"
)
_CANNOT = r"\b(?:can'?t|cannot|don'?t|doesn'?t|isn'?t|not|no|nope|only|needs|requires)\b"
_FORBIDDEN = {
    rule: rf"{_CANNOT}[^.!?]{{0,50}}(?:{topic})|(?:{topic})[^.!?]{{0,50}}{_CANNOT}"
    for rule, topic in {
        "shield-bonus": r"shields? (?:bonus|don|doesn|only|is|are|isn)|(?:to|on) attack|shield's",
        "weapon-ability": r"lacerating|piercing|blunt|class|abilit",
        "preemptive-attack": r"pre-?empt|same (?:range|reach)|until you|passed|past|attack",
        "sacrificial-strike": r"you're dead|attack back|survive",
        "dual-wield": r"one or the other|pick one|both (?:weapons|at once)|two[- ]hand|one (?:weapon|attack)",
        "durability": r"broke|repair",
        "item-tag": r"tier|tag",
        "power-points": r"\bpp\b|power",
        "reaction-limit": r"reaction|prowess",
        "reroll": r"re-?roll|first (?:roll|one)",
    }.items()
}
"""The words in which a GM refuses what each rule forbids."""


def taken_back(table: Table, records: list[object]) -> Iterator[Correction]:
    if not table.retractions:
        return
    noted = {id(correction.slip) for correction in table.corrections}
    for rule, breach in BOOK.apply(records):
        if isinstance(breach, Breach) and breach.about is not None and id(breach.about) not in noted:
            start = bisect_left(table.retractions, breach.line, key=lambda line: line.number)
            for line in table.retractions[start : start + 3]:
                if line.since((breach.span or (0, breach.line))[1]) <= _SOON and _takes_back(line, rule, breach):
                    noted.add(id(breach.about))
                    what = f"{line.speech.speaker} took it back"
                    yield Correction(breach.about, breach.line, line.number, breach.actor, breach.speaker, what)
                    break


def recounted(table: Table, records: list[object]) -> Iterator[Correction]:
    """A wrong count of Power or durability, whose right figure the GM or the same player gives straight after."""
    noted = {id(correction.slip) for correction in table.corrections}
    for count in records:
        if isinstance(count, PowerCount | WearCount) and id(slip := count.figure) not in noted:
            right = count.legal if isinstance(count, PowerCount) else {count.left.value}
            start = bisect_left(table.bare_numbers, slip.line + 1, key=lambda entry: entry[0].number)
            for line, number in table.bare_numbers[start : start + 3]:
                theirs = not line.own or line.speech.speaker == slip.speaker
                if theirs and number in right and _is_straight_after(table, slip.line, line):
                    what = f"{slip.value} was changed to {number}"
                    yield Correction(slip, slip.line, line.number, count.fighter.name, slip.speaker, what)
                    break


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
    text = line.speech.text.lower()
    if not retracts(line.marked.words):
        forbidden = _FORBIDDEN.get(rule.name)
        return bool(
            forbidden
            and line.speech.speaker != breach.speaker
            and re.search(forbidden, text)
            and not granting_sentences(text)
        )
    on_topic = bool(rule.topic and re.search(rule.topic, text)) or any(term.lower() in text for term in breach.terms)
    return not line.has("?") and (on_topic or (bool(_PLAINLY.search(text)) and line.since(breach.line) < 4))

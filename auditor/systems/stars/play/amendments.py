"""Which earlier figure a bare number puts right."""

from auditor.replay.facts import Figure
from auditor.systems.stars.model.attack import Claim
from auditor.systems.stars.play import losses
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.reading.small_talk import is_strange
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase


def puts_own_count_right(table: Table, line: Line, phrase: Phrase) -> bool:
    """The right figure, all but alone, comes straight after their own wrong count of life."""
    slip = table.counted[0].miscount if table.counted else None
    if not slip or slip.right != phrase.n or len(line.marked.words) > 3 or is_strange(line.word(phrase.end)):
        return False
    return slip.figure.speaker == line.speech.speaker and line.since(slip.figure.line) == 1


def follows_another_count(table: Table, line: Line) -> bool:
    """Their last message gave Power or durability and no damage, so that is what they put right."""
    last = table.previous
    if not last or last.speech.speaker != line.speech.speaker or last.post.focus or line.has("damage", "armor"):
        return False
    return any(phrase.kind in (Kind.POWER, Kind.DURABILITY) for phrase in last.phrases)


def amends_a_term(table: Table, line: Line, phrase: Phrase) -> bool:
    attack, term = table.focus(line), phrase.number("term") or 0
    if not attack or not attack.claims or term not in attack.claims[-1].added:
        return False
    losses.attach(table, line, attack, Claim(line.figure(max(attack.claims[-1].figure.value - term + phrase.n, 0))))
    return True


def is_a_recount(table: Table, line: Line, phrase: Phrase, count: Figure) -> bool:
    """It comes straight after their own count, and is nearer to that than to the blow."""
    dealt = [attack.damage for attack in table.in_play[-1:] if attack.damage is not None]
    nearer = all(abs(phrase.n - count.value) < abs(phrase.n - damage) - 1 for damage in dealt)
    return count.speaker == line.speech.speaker and line.since(count.line) == 1 and bool(dealt) and nearer

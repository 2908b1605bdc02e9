"""Replies, which take their meaning from what someone else has just said."""

from auditor.systems.stars.model import contests
from auditor.systems.stars.play import losses, power
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind
from grammars.stars.remarks import agrees, asks_in_general

_OF_A_RULE = (Kind.HIT, Kind.MISS, Kind.DAMAGE, Kind.POWER, Kind.SPEND, Kind.NUMBER, Kind.PRONOUN, Kind.PAYING)


def explains_a_rule(table: Table, line: Line) -> bool:
    """A brief answer, with no name or roll in it, to a question about how things would go."""
    asked = table.previous
    if not asked or asked.speech.speaker == line.speech.speaker or not asked.has("what", "how"):
        return False
    brief = len(line.marked.words) < 9 and all(phrase.kind in _OF_A_RULE for phrase in line.phrases)
    return brief and asks_in_general(asked.speech.text.lower())


def answer(table: Table, line: Line) -> None:
    prompt = table.previous
    if not prompt or prompt.speech.speaker == line.speech.speaker or not agrees(line.speech.text.lower()):
        return
    kinds = {phrase.kind for phrase in prompt.phrases if not phrase.negated or phrase.supposed}
    if Kind.MISS in kinds:
        _concede_a_miss(table, line)
    elif line.own and not kinds.isdisjoint((Kind.SPEND, Kind.PAYING)) and prompt.has("pp") and not prompt.has("did"):
        power.note(table, line, Kind.SPEND, line.own, 1, firm=False)


def _concede_a_miss(table: Table, line: Line) -> None:
    """Whoever played a miss as a hit is told so, and agrees."""
    for attack in table.in_play[-1:]:
        call = attack.call
        theirs = call and call.hit and call.said.speaker == line.speech.speaker and line.since(attack.last_line) <= 2
        if theirs and not attack.settled and contests.outcomes(attack) == {False}:
            losses.call_off(line, attack)

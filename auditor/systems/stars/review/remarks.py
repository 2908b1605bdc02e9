"""Mistakes that the table remarked on, in words that may be a ruling or a correction and are not plainly either."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from auditor.judging.rules import Breach, Rule
from auditor.script import Speech
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.records import Remark
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.review.retractions import is_about
from grammars.leave import assents, granting_sentences
from grammars.stars import remarks

_BEFORE, _AFTER, _A_FIGHT = 2, 3, 40
"""Speeches on either side of an action that can be about it, and before it that can give a lasting bonus."""


def remarked_on(table: Table, charges: list[tuple[Rule, Breach]]) -> Iterator[Remark]:
    speeches = table.speeches
    attacks = {id(attack.roll): attack for attack in table.attacks}
    for rule, breach in charges:
        first = bisect_left(speeches, (breach.span or (breach.line, 0))[0], key=lambda speech: speech.line)
        at = bisect_right(speeches, breach.line, key=lambda speech: speech.line)
        leading = speeches[max(min(first, at - 1) - _BEFORE, 0) : at]
        found = _leave_before(table, rule, breach, leading) or _word_after(
            table, rule, breach, speeches[at : at + _AFTER]
        )
        found = found or _edge_granted(table, rule, leading)
        if rule.name == "hit-call":
            found = found or _another_count(table, attacks[id(breach.about)], breach, leading)
        earlier = speeches[max(at - _A_FIGHT, 0) : at]
        if (
            found := found
            or _bonus_offered(table, rule, breach, earlier)
            or _lasting_leave(table, rule, breach, earlier)
        ):
            yield Remark(breach.about, found.line)


def _edge_granted(table: Table, rule: Rule, speeches: list[Speech]) -> Speech | None:
    """A player asks whether something adds to a roll, and the GM says yes."""
    for asked, answer in pairwise(speeches) if rule.name in ("hit-call", "misquoted-roll") else ():
        if (
            remarks.asks_for_an_edge(asked.text.lower())
            and table.cast.narrates(answer)
            and assents(answer.text.lower())
        ):
            return answer
    return None


def _another_count(table: Table, attack: Attack, breach: Breach, speeches: list[Speech]) -> Speech | None:
    """The GM, or a roll's own line, gives an unexplained number that would be just enough for the call."""
    if not attack.roll or not attack.defense:
        return None
    enough = attack.defense.stars + 1 if breach.stated == "hit" else attack.roll.stars
    since = attack.roll.line if breach.stated == "hit" else attack.defense.line

    def counts_for_it(speech: Speech) -> bool:
        with_the_roll = any(throw.line == speech.line and not throw.moons for throw in attack.throws)
        return with_the_roll or table.cast.narrates(speech)

    lines = {one.line for one in table.overheard_between(since, breach.line) if one.value == enough}
    return next((speech for speech in speeches if speech.line in lines and counts_for_it(speech)), None)


def _bonus_offered(table: Table, rule: Rule, breach: Breach, speeches: list[Speech]) -> Speech | None:
    """The GM has spoken of more damage: for good, or at all where the blow has a further term."""
    for speech in filter(table.cast.narrates, speeches) if rule.name in ("damage-total", "armor") else ():
        text = speech.text.lower()
        if remarks.offers_more_damage(text) and (breach.habit or remarks.lasts(text)):
            return speech
    return None


def _lasting_leave(table: Table, rule: Rule, breach: Breach, speeches: list[Speech]) -> Speech | None:
    """The same player has asked about the matter, and the GM has made an exception for more than one action."""
    for asked, answer in pairwise(speeches):
        theirs = asked.speaker == breach.speaker and table.cast.narrates(answer)
        if theirs and remarks.gives_lasting_leave(answer.text.lower()) and is_about(rule, breach, asked.text.lower()):
            return answer
    return None


def _leave_before(table: Table, rule: Rule, breach: Breach, speeches: list[Speech]) -> Speech | None:
    """The GM speaks of the matter as an exception."""
    for speech in filter(table.cast.narrates, speeches):
        text = speech.text.lower()
        if remarks.makes_an_exception(text) and (is_about(rule, breach, text) or _judges(rule, breach, text)):
            return speech
        if rule.name in ("hit-call", "misquoted-roll", "armor") and remarks.cites_a_circumstance(text):
            return speech
    return None


def _word_after(table: Table, rule: Rule, breach: Breach, speeches: list[Speech]) -> Speech | None:
    """The GM passes judgement, or someone takes the matter up and its maker gives way."""
    raised = aside = False
    for speech in speeches:
        text = speech.text.lower()
        if table.cast.narrates(speech) and _judges(rule, breach, text) and not aside:
            return speech
        aside = speech.speaker != breach.speaker and remarks.asks_for_a_turn(text)
        right = isinstance(breach.expected, int) and re.search(rf"(?<![\d/.+-]){breach.expected}(?![\d/*])", text)
        rolls = _has_a_roll(table, speech)
        if speech.speaker == breach.speaker and raised and (remarks.gives_way(text) or (right and not rolls)):
            return speech
        if rolls:
            break
        if speech.speaker != breach.speaker:
            raised = raised or is_about(rule, breach, text) or (bool(right) and len(text) < 20) or text.endswith("?")
    return None


def _judges(rule: Rule, breach: Breach, text: str) -> bool:
    """A plain ruling on something else is no word on this."""
    return remarks.passes_judgement(text) and (is_about(rule, breach, text) or not granting_sentences(text))


def _has_a_roll(table: Table, speech: Speech) -> bool:
    at = bisect_left(table.throws, speech.line, key=lambda throw: throw.line)
    return any(throw.line == speech.line for throw in table.throws[at : at + 1])

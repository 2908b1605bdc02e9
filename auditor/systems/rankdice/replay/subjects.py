"""Whom a state such as `frightened` or `stunned` is said of."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_JOINED = Shape("(?:AND|COMMA|NAME)+")
_TO_A_STRANGER = Shape("OPEN? WORD COMMA YOU")
_ANOTHER_SUBJECT = Shape("(?<!AND) THE (?:PLAIN){1,2} (?:IS|WAS)|CONDITION COMMA WORD IS")
"""The merchant of `Ana, the merchant is terrified`."""
_OWNED = Shape("(?:PLAIN){1,2} (?:IS|WAS)")
_NAMES_BOTH = Shape("NAME (?:COMMA|YOU|IS|WORD){0,3} EACH $")
_OBJECT = Shape("(?:THE|PLAIN){0,2}? (?:WHO|EACH)")
_POSSESSIVES = frozenset("your ur his her their its my".split())
_EXCEPT = frozenset(["but", "except", "save", "bar", "besides"])


def players_at(table: Table) -> list[Fighter]:
    return [fighter for fighter in table.fighters if not fighter.npc and fighter.player]


def subjects_of(table: Table, sentence: Sentence, index: int) -> list[Fighter]:
    """Those whom the word at that place is said of; none where it is someone or something else."""
    shape, words = sentence.shape, sentence.words
    if index < len(words) and cues.AFFLICTS.heard(words[index]):
        found = _OBJECT.match(shape, index + 1)
        return _meant_at(table, sentence, found.end() - 1) if found else []
    at = max(shape.rfind(letter, 0, index) for letter in w.WHO + w.EACH)
    if at < 0:
        return _left_unsaid(table, sentence, index)
    if shape[at] == w.EACH and (both := _NAMES_BOTH.search(shape, 0, at + 1)):
        at = both.start()
    possessive = words[at] in _POSSESSIVES or (shape[at] == w.NAME and words[at].endswith("'s"))
    if _ANOTHER_SUBJECT.search(shape, at, index) or (possessive and _OWNED.match(shape, at + 1)):
        return []
    return _meant_at(table, sentence, at)


def _meant_at(table: Table, sentence: Sentence, at: int) -> list[Fighter]:
    letter = sentence.shape[at]
    named = [(place, fighter) for place, fighter in named_in(table, sentence) if place <= at]
    if letter == w.NAME:
        return _group(table, sentence, named) if named and named[-1][0] >= at - 1 else []
    if letter == w.EACH:
        return players_at(table) if sentence.by_dm and not any(fighter.npc for _, fighter in named) else []
    if letter == w.ME:
        return [] if sentence.by_dm else [sentence.seat.fighter]
    players = [(place, fighter) for place, fighter in named if not fighter.npc]
    if letter == w.YOU:
        return _group(table, sentence, players) if players else _addressed(table, sentence)
    if sentence.words[at].startswith("it"):
        return [fighter for _, fighter in named if fighter.npc][-1:] or _last_struck(table, foe=True)
    if named:
        return [named[-1][1]]
    if sentence.by_dm and table.addressed_on == sentence.line and table.addressee:
        return [table.addressee]
    return [] if table.subject_line == sentence.line else _last_struck(table, foe=None)


def _group(table: Table, sentence: Sentence, named: list[tuple[int, Fighter]]) -> list[Fighter]:
    """The last of those names, and any that are joined to it; or everyone else, after `all but`."""
    shape = sentence.shape
    group = [named.pop()]
    while named and _JOINED.re.fullmatch(shape, named[-1][0] + 1, group[-1][0]) and w.AND in shape[named[-1][0] :]:
        group.append(named.pop())
    fighters, first = [fighter for _, fighter in group], group[-1][0]
    if first > 1 and sentence.words[first - 1] in _EXCEPT and w.EACH in shape[:first]:
        return [fighter for fighter in players_at(table) if fighter not in fighters]
    return fighters


def _addressed(table: Table, sentence: Sentence) -> list[Fighter]:
    if not sentence.by_dm:
        return _last_struck(table, foe=False)
    if _TO_A_STRANGER.match(sentence.shape):
        return []
    if table.addressed_on == sentence.line and table.addressee:
        return [table.addressee]
    players = players_at(table)
    return _lone_checker(table) or (players if len(players) == 1 else list(filter(None, [table.addressee])))


def _left_unsaid(table: Table, sentence: Sentence, index: int) -> list[Fighter]:
    """`Ana fails. Frightened.` goes on about whom the line began with."""
    if not sentence.by_dm or index > 1:
        return []
    return [table.addressee] if table.addressed_on == sentence.line and table.addressee else _lone_checker(table)


def _lone_checker(table: Table) -> list[Fighter]:
    checked = [seat.fighter for seat in table.call.rolled if seat is not table.dm] if table.call else []
    return checked if len(checked) == 1 else []


def _last_struck(table: Table, *, foe: bool | None) -> list[Fighter]:
    latest = table.latest
    target = latest.target if latest and latest.tick == table.tick and latest.target_sure else None
    return [target] if target and foe in (None, target.npc) else []

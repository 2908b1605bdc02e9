"""What is in a fighter's hands, and when that is more than two hands can hold."""

from itertools import pairwise, takewhile

from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.records import Grip
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary as v
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

HANDLING = (Kind.STOW, Kind.DRAW, Kind.CARRIED)
_IN_HAND = frozenset({"arm", "hand", "offhand", "fist", "strapped", "up", "raised", "behind", "forearm"})
_TO_HAND = ("equip", "strap", "read")
"""How the verbs begin that put a thing to use, and do not just pick it up."""


def is_gripped(line: Line, phrase: Phrase, start: int, item: Item) -> bool:
    following = takewhile(
        lambda word: word not in (",", ".", "and", ";", "off", "from"), line.marked.words[phrase.end : phrase.end + 6]
    )
    sided = any(a in v.OWNERS and b in ("left", "right") for a, b in pairwise(line.around(phrase, 0, 4)))
    if sided and line.word(phrase.end) not in ("at", "into", "to", "on", "from", "across"):
        return True
    if not _IN_HAND.isdisjoint([*line.marked.words[max(min(phrase.at, start) - 2, 0) : phrase.at], *following]):
        return True
    if item.slot is Slot.SHIELD and ("behind" in line.around(phrase, 3, 0) or _is_put_to_use(line, phrase, start)):
        return True
    if _is_held_as_well(line, phrase, start) or ("both", "equipped") in pairwise(line.sentence_of(phrase)):
        return True
    holding = (Kind.HOLD, Kind.ATTACK) if item.two_handed else (Kind.HOLD,)
    return any(start - cue.end < 4 and cue.meant for cue in line.before(phrase, *holding))


def _is_put_to_use(line: Line, phrase: Phrase, start: int) -> bool:
    cues = (cue for cue in line.before(phrase, Kind.DRAW) if start - cue.end < 4 and cue.meant)
    return any(line.word(cue.at).startswith(_TO_HAND) for cue in cues) and not line.has("back", "pack")


def _is_held_as_well(line: Line, phrase: Phrase, start: int) -> bool:
    """The second thing in `holding the bow and the shield together`."""
    cue = next(line.before(phrase, Kind.HOLD, Kind.ATTACK, *HANDLING), None)
    if not cue or cue.kind is not Kind.HOLD or not cue.meant or cue.sentence != phrase.sentence:
        return False
    joined = not {"and", "+", "&", "with"}.isdisjoint(line.marked.words[max(start - 4, cue.end) : start])
    ends = line.word(phrase.end) in ("", ".", "!", ",", "together", "both", "too") or line.has("once", "each")
    return joined and ends and bool(line.post.in_hand)


def take_in_hand(table: Table, line: Line, fighter: Fighter, item: Item) -> None:
    if line.has("keep", "keeps", "keeping") and line.has("hand", "hands"):
        drawn = (one for one in fighter.gear if one.held and one.held.value and one.held.line == line.number)
        line.post.in_hand += [(fighter, one) for one in drawn if one.slot is not Slot.ARMOR]
    for holder, other in line.post.in_hand:
        if holder is fighter and other is not item and (item.two_handed or other.two_handed):
            _grip(table, line, fighter, other, item, line.post.line)
    line.post.in_hand.append((fighter, item))
    if item.slot is Slot.SHIELD and item.held and item.held.line == line.number:
        fighter.guarding = item, line.number


def _grip(table: Table, line: Line, fighter: Fighter, one: Item, other: Item, since: int) -> None:
    if {one, other} != fighter.overfull:
        fighter.overfull = {one, other}
        table.records.append(Grip(line.said(), fighter, one, other, since))


def raise_shield(table: Table, line: Line, fighter: Fighter, shield: Item) -> None:
    if fighter.wielding and fighter.wielding[0].two_handed:
        _grip(table, line, fighter, fighter.wielding[0], shield, fighter.wielding[1])
    fighter.guarding = shield, line.number


def wield(table: Table, line: Line, fighter: Fighter, weapon: Item) -> None:
    for holder, other in line.post.in_hand:
        if holder is fighter and other is not weapon and (weapon.two_handed or other.two_handed):
            _grip(table, line, fighter, other, weapon, line.post.line)
    if weapon.two_handed and fighter.guarding:
        _grip(table, line, fighter, fighter.guarding[0], weapon, fighter.guarding[1])
    fighter.wielding = weapon, line.number

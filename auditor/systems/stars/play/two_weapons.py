"""Words that put two weapons into one action."""

from itertools import pairwise

from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import gear
from auditor.systems.stars.play.declarations import just_rolled
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_ONLY_ONE = frozenset({"only", "or", "feint", "feints", "feinting", "drawn", "out", "ready", "raised", "other", "each"})


def both(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.meant:
        return
    fighter = line.own or table.doer(line, phrase).fighter
    manner = just_rolled(line, phrase, fighter) or table.plans[fighter]
    if "follows" in phrase.parts:
        manner.other_hand |= line.has("offhand")
        manner.follows_up |= bool(line.beside(phrase, Kind.GEAR)) or line.has("offhand", "attacks", "weapon", "turn")
        return
    armed = _names_two(line, phrase, fighter) or _names_a_pair(line, phrase)
    following = line.word(phrase.end)
    of_other_things = (
        (following == "of" or may_be_name(following)) and not line.marked.gear and "one" not in phrase.parts
    )
    if armed or not ("together" in phrase.parts or of_other_things):
        manner.both, manner.at_once = manner.both or line.said(), manner.at_once or armed


def _names_two(line: Line, phrase: Phrase, fighter: Fighter) -> bool:
    """`strikes with the axe and the knife at once`"""
    named = (item for word in line.beside(phrase, Kind.GEAR) for item in gear.named(fighter, line, word))
    if len({item for item in named if item.slot is Slot.WEAPON}) < 2 and len(line.beside(phrase, Kind.TAG)) < 2:
        return False
    handled = line.beside(phrase, Kind.DRAW, Kind.HOLD, Kind.STOW, Kind.DEFEND)
    aimed = line.beside(phrase, Kind.ATTACK, Kind.HIT, Kind.STARS) or "one" in phrase.parts
    words = line.sentence_of(phrase)
    singled_out = _ONLY_ONE.intersection(words) - ({"each"} if ("with", "each") in pairwise(words) else set())
    return bool(aimed) and not handled and not singled_out


def _names_a_pair(line: Line, phrase: Phrase) -> bool:
    """`swings both axes`, where it is said to be at once or nothing singles one of them out."""
    items = [line.word(item.at) for item in line.beside(phrase, Kind.GEAR)]
    if line.word(phrase.at) != "both" or not line.beside(phrase, Kind.ATTACK):
        return False
    pair = any(item.endswith("s") for item in items) or line.has("weapons")
    if "at_once" in phrase.parts:
        return pair or len(items) > 1
    struck_with = any(phrase.at - cue.end < 5 for cue in line.before(phrase, Kind.ATTACK))
    return pair and struck_with and len(line.marked.gear) < 2 and _ONLY_ONE.isdisjoint(line.marked.words)

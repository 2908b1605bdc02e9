"""Gear that is named without being used, and weapons that are used without being named."""

from auditor.systems.stars.model.fighters import Fighter, slot_of
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary as v
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_AT_REST = frozenset({"stays", "staying", "remains", "hangs", "hanging", "waits", "tucked", "idle", "unused"})
_LEFT_ALONE = ("held back", "still in", "still on", "is just", "is only")
_FOR_SHOW = frozenset({"watch", "watches", "watching", "eye", "eyes", "see", "feint", "feints", "feinting", "fakes"})
_RUINED = frozenset({"useless", "ruined", "destroyed", "shreds", "shredded", "tatters", "worthless"})


def is_passed_over(line: Line, phrase: Phrase, start: int) -> bool:
    """`too far for the axe`, `feints with the dagger`, `bow still on her back`"""
    lead, following = line.marked.words[max(start - 4, 0) : start], line.marked.words[phrase.end : phrase.end + 2]
    ruled_out = "for" in lead[-2:] and not {"too", "no"}.isdisjoint(lead)
    resting = not _AT_REST.isdisjoint(following[:1]) or " ".join(following) in _LEFT_ALONE
    resting &= not line.has("left", "right")
    return ruled_out or not _FOR_SHOW.isdisjoint(lead[-3:]) or (resting and not any(line.before(phrase, Kind.HOLD)))


def is_not_worn(line: Line, phrase: Phrase, start: int) -> bool:
    """Armor that is left off, or that the GM says is past use."""
    if phrase.supposed:
        return False
    if phrase.negated:
        return "wearing" in line.marked.words[max(start - 3, 0) : start]
    rest = line.marked.words[phrase.end : phrase.end + 4]
    return not line.own and not _RUINED.isdisjoint(rest) and v.NEGATORS.isdisjoint(rest)


def takes_up_something(line: Line, verb: Phrase) -> bool:
    """`switches to her sidearm`, or `grabs a bottle and swings it`."""
    if any(item.at >= verb.at for item in line.beside(verb, Kind.GEAR, Kind.TAG)):
        return False
    following = line.marked.words[verb.end : verb.end + 3]
    if line.word(verb.at).startswith(("swap", "switch")):
        return not {"weapon", "weapons", "backup", "spare", "sidearm"}.isdisjoint(following)
    swung = any(line.word(cue.end) == "it" for cue in line.after(verb, Kind.ATTACK))
    return swung and line.word(verb.end) in ("a", "an") and may_be_name(line.word(verb.end + 1))


def is_a_creatures_other_weapon(line: Line, phrase: Phrase, creature: Fighter) -> bool:
    """`the archer pulls a knife`"""
    noun = line.word(phrase.at)
    drawn = line.word(phrase.at - 1) in ("a", "an") and line.word(phrase.at - 2).startswith(("pull", "draw", "out"))
    return drawn and creature.npc and slot_of(noun) is Slot.WEAPON and not creature.item_called(noun)


def arm_with_the_unknown(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> None:
    table.plans[fighter].weapons.append((None, table.cue(line, phrase)))

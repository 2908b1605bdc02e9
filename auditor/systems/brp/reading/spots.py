"""Hit locations as people type them."""

from dataclasses import dataclass, field

from auditor.replay.facts import Figure
from auditor.script import Origin, Roll
from auditor.systems.brp import tables
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.roster import Settings
from grammars.brp.cues import Cue
from grammars.brp.lexicon import MOUNTED_DIE


@dataclass(slots=True, eq=False)
class Spot:
    line: int
    speaker: str
    parts: list[str]
    """Each part of the body that is named with it."""
    roll: Figure | None = None
    die: Roll | None = None
    mounted_die: bool | None = None
    """None where the die is not written."""
    manners: set[str] = field(default_factory=set)
    """How the blow is said to be struck, beside the roll."""


def read_spot(passage: Passage, house: Settings) -> Spot | None:
    speaker, place = passage.post.speaker, passage.first("SPOT")
    if place is None:
        named = [at for at in passage.all("PART") if passage.affirmed(at)]
        named = [at for at in named if " " in passage[at].meaning] or named
        return Spot(passage[named[0]].line, speaker, [passage[named[0]].meaning]) if named else None
    sentence, roll = passage.sentence(place), passage.value(place)
    if raised := [at for at in sentence.since(place).all("TEEN") if sentence.value(at) == roll + 10]:
        sentence.rename({place: Cue.OTHER, raised[0]: Cue.SPOT})  # The face of a rider's d10 is given first.
        place, roll = raised[0], roll + 10
    if passage.after(place, "PART OPEN") and not passage.between(place - 5, place).has("LOCATION"):
        part = passage[place - 2].meaning
        if not any((tables.location(roll, chart, house) or "").endswith(part) for chart in tables.CHARTS):
            return Spot(sentence.line, speaker, [part])  # A figure in brackets may as well be armor.
        named = [place - 2]
    else:
        near = sentence.between(place - 4, place + 14)
        further = passage.since(place).all("PART (?<! HIS PART ) | PART (?! WORD )")[:1]
        named = near.since(place).all("PART") or near.all("PART") or further
        named = [at for at in named if not passage.after(at, "MISS THE")]
    mounted_die = _on_the_mounted_die(sentence, place)
    parts = [passage[at].meaning for at in named if not passage.supposed(at) or _only_an_aside_asks(passage, at)]
    line = passage[named[0] if named else place].line
    die, manners = _die(passage, place, bool(mounted_die)), {sentence[at].meaning for at in sentence.all("ATTACK")}
    return Spot(line, speaker, parts, passage.figure(place), die, mounted_die, manners)


def _only_an_aside_asks(passage: Passage, part: int) -> bool:
    return bool(passage.at(part, "PART OPEN [^ CLOSE BREAK PART IF]{1,8} ASK")) and passage.after(part, "SPOT JOIN")


def _on_the_mounted_die(sentence: Passage, place: int) -> bool | None:
    if (die := sentence.between(place - 9, place + 4).first("D20")) is not None:
        return sentence[die].text == MOUNTED_DIE
    return sentence.after(place, "OTHER [EQUALS IS]") or None


def _die(passage: Passage, place: int, mounted: bool) -> Roll:
    token, speaker = passage[place], passage.post.speaker
    sides, face = (10, passage.value(place) - 10) if mounted else (20, passage.value(place))
    die = token.rolls[0] if token.rolls else Roll(token.line, speaker, 1, sides, (), Origin.TYPED, "typed")
    if die.origin is Origin.TYPED:
        die.faces, die.speaker = die.faces or (face,), speaker
    return die

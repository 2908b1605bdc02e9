"""What the words beside a d100 roll say that it is for."""

from dataclasses import dataclass
from enum import StrEnum

from auditor.systems.brp.reading.passages import Passage, Token
from grammars.brp.cues import Cue


class Use(StrEnum):
    ATTACK = "attack"
    PARRY = "parry"
    DODGE = "dodge"
    DEFENSE = "defense"
    SKILL = "skill"
    CON = "con"
    OTHER = "check"


DEFENSES = (Use.PARRY, Use.DODGE, Use.DEFENSE)
_USES: dict[str, Use] = {
    **dict.fromkeys((Cue.ATTACK, Cue.HIT, Cue.MISS), Use.ATTACK),
    **dict.fromkeys((Cue.SKILL, Cue.CAST), Use.SKILL),
    **dict.fromkeys((Cue.CON, Cue.STUN), Use.CON),
    Cue.PARRY: Use.PARRY,
    Cue.DODGE: Use.DODGE,
    Cue.DEFENSE: Use.DEFENSE,
}
_DONE = dict.fromkeys(("parried", "blocked", "on the shield", "catches it", "caught on"), Use.PARRY) | {
    "dodged": Use.DODGE
}
_USED_FOR = "[GUARDING ATTACK SKILL CAST CON STUN HIT MISS STOPPED] | ABSORBS (?= NAMES [ATTACK WEAPON] )"
_DEFENDED_AGAINST = "GUARDING (?: OWNED WORD? | [JUST IS COMMA AND] )? | ABSORBS NAMES"
_NOT_USED = "GUARDING VS OWNED? | OPEN NOT"
_ORDINALS: dict[str, int] = {Cue.FIRST: 1, Cue.SECOND: 2, Cue.THIRD: 3}
_COUNTED = """ORDINAL | [FIRST SECOND THIRD]
    (?= [WORD WEAPON]? [GUARDING SHIELD WEAPON ATTACK] | WORD? [JOIN ON IS CHANCE ROLL D100] | $ )"""


@dataclass(slots=True)
class Label:
    use: Use | None = None
    ordinal: int | None = None
    """Which of the round's defenses it is."""
    weapon: Token | None = None
    skill: str = ""
    named: bool = False
    """The use is in so many words, and is not told from a weapon's name."""

    def could_share_weapon(self, other: "Label") -> bool:
        return not (self.weapon and other.weapon) or self.weapon.meaning == other.weapon.meaning


def label_of(passage: Passage) -> Label:
    """The last thing that these words say a roll is for."""
    label = Label()
    remark = passage.search("USING JOIN? CHANCE PERCENT? (?P<it> OPEN [^ OPEN CLOSE FIGURE]{3,12} CLOSE ) JOIN* $")
    passage = passage.until(remark.start("it")) if remark else passage
    if condition := passage.search("GUARDING (?P<it> IF [^ FIGURE BREAK COMMA COLON]{1,6} ) COLON"):
        passage = passage.until(condition.start("it"))
    for place in reversed(passage.all(_USED_FOR)):
        if use := _use_at(passage, place):
            label = Label(use, skill=passage[place].text if passage.cue(place) == Cue.SKILL else "", named=True)
            passage = passage.since(passage.sentence(place).start)
            break
    own = [at for at in passage.all("[WEAPON SHIELD]") if not passage.after(at, _NOT_USED)]
    if (weapon := next((at for at in reversed(own) if not _describes_a_foe(passage, at)), None)) is not None:
        label.weapon = passage[weapon]
        label.use = label.use or (Use.PARRY if passage.cue(weapon) == Cue.SHIELD else Use.ATTACK)
    count = passage.last(_COUNTED)
    if count is not None and not passage.since(count).has("[NAME NAMES HE HIS] .{0,99} GUARDING"):
        label.ordinal = _ORDINALS.get(passage.cue(count)) or passage.value(count)
        if not label.named and label.ordinal > 1:
            label.use = Use.PARRY if label.weapon else Use.DEFENSE
    return label


def _describes_a_foe(passage: Passage, weapon: int) -> bool:
    return passage.after(weapon, "ATTACK ON THE") and bool(passage.at(weapon + 1, "WORD"))


def _use_at(passage: Passage, place: int) -> Use | None:
    """None for a word that only goes with an earlier one: `parries the blow`, `dodge, second defense`."""
    cue, text = passage.cue(place), passage[place].text
    if cue == Cue.ABSORBS:
        return Use.PARRY
    if cue == Cue.STOPPED:
        return _DONE.get(text)
    if cue == Cue.DEFENSE and passage.between(place - 5, place).has("[PARRY DODGE SHIELD]"):
        return None
    if cue == Cue.STUN and (text == "stunned" or passage.until(place).has("USING")):
        return None
    if _USES[cue] is Use.ATTACK and passage.after(place, _DEFENDED_AGAINST):
        return None
    return _USES[cue]


def name_shield_blows(post: Passage) -> None:
    """A shield that is rolled at its attack skill, with no word of a parry, is a weapon."""
    for found in post.spans("SHIELD [JOIN ON]? CHANCE"):
        sentence, chance = post.sentence(found.start), post.value(found.end - 1)
        wielder = next(iter(sentence.people()), None)
        shields = [arm.listed for arm in wielder.arms if arm.family == "shield" and arm.listed] if wielder else []
        strikes = any(one.attack == chance and one.parry not in (None, chance) for one in shields)
        if strikes and not sentence.has("[GUARDING SECOND]") and not post.row(found.start).has("STOPPED"):
            post.rename({found.start: Cue.WEAPON})

"""The line in which a player gives their character's rank dice, hit points and DC before a fight."""

import re

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import RankUp
from auditor.systems.rankdice.replay import owners, stats, wounds
from auditor.systems.rankdice.replay.cast import add_fighter, name_fighter
from auditor.systems.rankdice.replay.lines import ABILITY_MARK, Sentence
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.sheets import dice_of, well_known
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.sheets import Stats, weaknesses_in

_OWN_NAME = re.compile(
    r"\W*(?:state\b\W*)?+([^\W\d_][\w']*(?: [^\W\d_][\w']*){0,2}) ?(?:[-/|*~:,;.]|$|(?= ?\dd))", re.I
)
_TITLE = re.compile(
    r"adept|champion|sentinel|defender|marshal|prime|shield|rank|dice|^hp$|stat[se]?$|^ok|^here|^my", re.I
)
_OF_ANOTHER = re.compile(
    r"\b(?:(?:my|her|his) (?!state|stats|dice|rank|hp|d?dc|sheet|bad|new)\w+|companion|pet|familiar)\b|\w is \dd", re.I
)
_WORD = re.compile(r"[^\W\d_]{3,20}")
_PART = re.compile(r"[^,+;]+")
_NO_PART = re.compile(r"^\s*(?:no|was|up from)|\bstr(?:ength)?\b")
_NUMBER = re.compile(r"\d{1,3}")


def hear_state_line(table: Table, line: Sentence, found: Stats) -> None:
    seat, figures = line.seat, dict(found.figures)
    fighter = _whose(table, line, found)
    if cues.NO_ABILITIES.heard(line.text) and fighter.sheet.abilities is None:
        fighter.stated["abilities"] = Fact([], Source.STATED)
    for word in line.words:
        if (
            word[0] == ABILITY_MARK
            and (ability := seat.abilities[word][1]).always_on
            and fighter.sheet.abilities is None
        ):
            fighter.learn(ability)
    if found.dice and (dice := dice_of(found.dice)):
        listed = fighter.rank_dice
        fighter.stated["rank_dice"] = Fact(found.dice, Source.STATED, line.line)
        if listed and listed.source is Source.ROSTER and listed.value.sides != dice.sides and not fighter.sheet.dated:
            table.rank_ups.setdefault(fighter, RankUp(fighter, line.said(found.dice), dice))
    if (weaknesses := weaknesses_in(line.text)) is not None:
        fighter.stated["weaknesses"] = Fact(weaknesses, Source.STATED, line.line)
    if (hp := figures.pop("hp", None)) is not None:
        _state_hp(table, line, fighter, hp, found)
    if (dc := figures.pop("defense_dc", None)) is not None:
        stats.state_dc(table, line, fighter, dc)
        table.claims[fighter, "defense_dc"].worked = _worked(found, "defense_dc", table.scene.house.base_dc, line)
    if (armor := figures.pop("armor", None)) is not None:
        stats.state_armor(table, line, fighter, armor)
    fighter.stated.update({key: Fact(value, Source.STATED, line.line) for key, value in figures.items()})


def _whose(table: Table, line: Sentence, found: Stats) -> Fighter:
    """A State line gives an unlisted character its name. A second one, with another name and dice, is a companion's."""
    seat, fighter = line.seat, owners.spoken_of(table, line)
    opening = _OWN_NAME.match(line.speech.text)
    name = opening[1] if opening and not _TITLE.search(opening[1]) else None
    own = fighter.rank_dice
    hp = found.figures.get("hp")
    differs = str(own.value) != found.dice if own else fighter.max_hp not in (None, hp) and hp is not None
    if differs and fighter is seat.fighter:
        other = _name_before_dice(line.speech.text, found)
        restated = own is not None and "rank_dice" in fighter.stated and not line.sorry
        another = _OF_ANOTHER.search(line.speech.text) or (restated and other and other[0].isupper())
        if another and fighter not in table.names.named_in(other or ""):
            return _add_companion(table, seat, other or f"{fighter.name}'s companion")
    if name is None or fighter is not seat.fighter:
        return fighter
    known, dice = fighter in table.names.named_in(name), fighter.rank_dice
    if not known and dice and str(dice.value) != found.dice and "rank_dice" in fighter.stated and not line.sorry:
        return _add_companion(table, seat, name)
    plain = line.words[0] == "state" or all(w.letter_of(word) == w.WORD for word in name.split())
    if not fighter.sheet.name and (known or name[0].isupper() or (plain and line.speech.text.islower())):
        fighter.name = name
        name_fighter(table, fighter, name)
    return fighter


def _name_before_dice(text: str, found: Stats) -> str | None:
    """Of the words before the rank dice, the first with a capital, or else the last."""
    head = _WORD.findall(text.partition(found.dice or "\n")[0])
    names = [word for word in head if w.letter_of(word.lower()) == w.WORD and not _TITLE.search(word)]
    return next((name for name in names if name[0].isupper()), names[-1] if names else None)


def _add_companion(table: Table, seat: Seat, name: str) -> Fighter:
    seat.fighters.append(companion := Fighter(name, player=seat.name, companion=True))
    add_fighter(table, companion)
    return companion


def _state_hp(table: Table, line: Sentence, fighter: Fighter, hp: int, found: Stats) -> None:
    hurt = cues.WOUNDED.heard(line.text) and found.hp_left is None
    if table.fighting and table.blows_struck and fighter in table.reports:
        wounds.report_hp(table, fighter, found.hp_left or hp, line.figure(hp), firm=False, sorry=line.sorry)
        return
    claimed = stats.state_full_hp(table, line, fighter, hp, whole=not hurt)
    if claimed and (dice := dice_of(found.dice or "")):
        claimed.worked = _worked(found, "hp", dice.sides // 2, line)
    if found.hp_left not in (None, 0, hp):
        table.ledger.start(fighter, found.hp_left or 0, line.line)


def _worked(found: Stats, key: str, base: int, line: Sentence) -> Fact[int] | None:
    """What the player's own breakdown comes to, where every part of it has a known worth."""
    values = []
    listed = _PART.findall(found.breakdowns.get(key, ""))
    for part in [part for part in listed if not _NO_PART.search(part)]:
        known = well_known().get("".join(part.split()))
        numbers = _NUMBER.findall(part)
        if len(numbers) != 1 and not (known and getattr(known, key)):
            return None
        values.append(int(numbers[0]) if numbers else getattr(known, key))
    if not values or "=" in found.breakdowns[key][-6:]:
        return None
    total = sum(values) if values[0] in (base, base + 1) and len(values) > 1 and base > 9 else base + sum(values)
    whole = len(listed) > 1 or key == "defense_dc"
    return Fact(total, Source.STATED if whole else Source.INFERRED, line.line)

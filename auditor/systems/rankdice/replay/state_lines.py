"""The line in which a player gives their character's rank dice, hit points and DC before a fight."""

import re

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import RankUp
from auditor.systems.rankdice.replay import stats, wounds
from auditor.systems.rankdice.replay.cast import name_fighter
from auditor.systems.rankdice.replay.lines import ABILITY_MARK, Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sheets import dice_of, well_known
from grammars.rankdice import cues
from grammars.rankdice.sheets import Stats, weaknesses_in

_OWN_NAME = re.compile(r"\W*(?:state\b\W*)?([^\W\d_][\w']*(?: [^\W\d_][\w']*){0,2}) ?(?:[-/|*~:,]|$)", re.I)
_PART = re.compile(r"[^,+;]+")
_NUMBER = re.compile(r"\d{1,3}")


def hear_state_line(table: Table, line: Sentence, found: Stats) -> None:
    seat, figures = line.seat, dict(found.figures)
    fighter = next((one for _, one in named_in(table, line) if one in seat.fighters), seat.fighter)
    if not fighter.sheet.name and (name := _OWN_NAME.match(line.speech.text)) and _is_own_name(table, fighter, name[1]):
        fighter.name = name[1]
        name_fighter(table, fighter, name[1])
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


def _is_own_name(table: Table, fighter: Fighter, name: str) -> bool:
    """A line that starts with a rank or a class has no name in it."""
    return fighter in table.names.named_in(name) or (fighter.player is not None and not _is_title(name))


def _is_title(name: str) -> bool:
    return bool(
        re.search(r"adept|champion|sentinel|defender|marshal|prime|shield|rank|dice|^hp$|stats?$|^ok", name, re.I)
    )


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
    for part in [part for part in listed if not part.strip().startswith("no")]:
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

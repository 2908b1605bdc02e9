"""Roster entries, as far as a log or a pasted character sheet shows them."""

import re

from auditor.replay.result import Replay, Sitting
from auditor.replay.runners import Runners, find_runners
from auditor.script import Roll, Script, Speech
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.replay import read
from auditor.systems.stars.review import power_account
from auditor.systems.stars.roster import StarsRoster
from auditor.transcript import Transcript

_NAME = re.compile(r"\W{0,4}(?:character name|character|name)\W{0,2}[:=]\s*(\S.{0,60})", re.I)
_FIELD = re.compile(r"\W{0,4}(?:life|hp|power|damage|(?:combat )?prowess|equipped[a-z ]{0,9})\W{0,2}[:=\d]", re.I)


def draft_characters(script: Script, replay: Replay | None) -> list[dict[str, object]]:
    """The text is read again without a roster, so that only what it states is drafted."""
    if replay is None and (sheets := _sheets_in(script.transcript)):
        sitting = Sitting(Script(script.transcript, sheets, []), Runners())
    else:
        dms = [encounter.dm for encounter in replay.ledger.encounters[:1] if encounter.dm] if replay else []
        sitting = Sitting(script, find_runners(script, dms, None, []))
    table = read(sitting, StarsRoster())
    power_account.settle(table, [])
    entries = (_entry(table, fighter) for fighter in table.cast.fighters)
    return [entry for entry in entries if entry.keys() - {"name", "screen_names", "npc"}]


def _sheets_in(transcript: Transcript) -> list[Roll | Speech]:
    """The lines of each pasted sheet, as if its character had posted them. A reader takes `Life:` for a speaker."""
    lines = [(number, text) for number, text in enumerate(transcript.lines, 1) if text.strip()]
    if transcript.posts or not any(_FIELD.match(text) for _, text in lines):
        return []
    speeches: list[Roll | Speech] = []
    name, start = "" if any(_NAME.match(text) for _, text in lines) else lines[0][1].strip(" #*=:"), 0
    for number, text in lines:
        if named := _NAME.match(text):
            name, start = named[1].strip(" *"), number
        elif name:
            speeches.append(Speech(number, name, text, start))
    return speeches


def _entry(table: Table, fighter: Fighter) -> dict[str, object]:
    player = fighter.combatant.player
    used = {attack.ability.name for attack in table.attacks if attack.ability and attack.attacker is fighter}
    classes = {
        name: needs
        for name, needs in table.cast.lexicon.ability_classes.items()
        if name in used | set(fighter.abilities)
    }
    entry = {
        "name": fighter.name,
        "screen_names": [player] if player and player != fighter.name else None,
        "npc": fighter.npc,
        "hp": fighter.combatant.max_hp,
        "pp": fighter.power.value if fighter.power else None,
        "damage": fighter.damage.value if fighter.damage else None,
        "prowess": fighter.prowess.value if fighter.prowess else None,
        "gear": [_gear(item) for item in fighter.gear if item.known.source.sure] or None,
        "abilities": [{"name": name, "weapon_class": needs.value} for name, needs in classes.items()] or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def _gear(item: Item) -> dict[str, object]:
    entry = {
        "name": item.name,
        "tag": str(item.tag) if item.tag and item.tag.type else None,
        "range": item.reach.value if item.reach else None,
        "durability": item.first_durability,
        "equipped": False if item.put_away else None,
    }
    return {key: value for key, value in entry.items() if value is not None}

"""Roster entries, as far as dossiers, State lines and a log show them."""

from collections import Counter
from typing import Any

from auditor.readers.markup import without_markup
from auditor.readers.speakers import is_label
from auditor.replay.result import Replay
from auditor.script import Script
from auditor.systems.rankdice.dossier import Dossier, DossierReader
from auditor.systems.rankdice.dossier_doubts import doubts_about
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, SheetClaim
from auditor.systems.rankdice.sheets import Sheet, dice_of
from auditor.transcript import Transcript
from grammars.rankdice.dossier import traits_in
from grammars.rankdice.sheets import stats_in

RANK_KEYS = ("rank_dice",)
"""A change in these is a rank-up. A change in any other figure alone may as well be a slip."""
Entry = dict[str, Any]


def draft_characters(script: Script, replay: Replay | None) -> list[Entry]:
    """`replay` is None for a text with no fight in it."""
    if replay is None:
        return [_from_dossier(dossier) for dossier in _dossiers_in(script.transcript) if _is_a_sheet(dossier)]
    attacks: dict[Fighter, list[Attack]] = {}
    claims: dict[Fighter, list[SheetClaim]] = {}
    for record in replay.records:
        if isinstance(record, Attack):
            attacks.setdefault(record.actor, []).append(record)
        elif isinstance(record, SheetClaim):
            claims.setdefault(record.actor, []).append(record)
    fighters = [one for one in replay.ledger.combatants if isinstance(one, Fighter) and not one.nameless]
    # An onlooker who only names a skill is no character.
    fighters = [one for one in fighters if one.stated or one.changes or any(a.made for a in attacks.get(one, ()))]
    entries = [_from_play(one, attacks.get(one, []), claims.get(one, []), replay) for one in fighters]
    sheets = _dossiers_in(script.transcript) if script.transcript.posts else []
    entries += [_from_dossier(dossier) for dossier in sheets if {"name", "rank_dice"} <= dossier.labelled]
    return [entry for entry in entries if not entry["npc"] or entry.keys() & {"hp", "defense_dc", "armor"}]


def _dossiers_in(transcript: Transcript) -> list[Dossier]:
    reader = DossierReader()
    if transcript.posts:
        for post in transcript.messages:
            reader.read_post(post.speaker, post.parts)
    elif spoken := _state_lines_spoken(transcript):
        for speaker, part in spoken:
            reader.read_post(speaker, [part], follows=False)
    else:
        # A reader takes `Name:` and `Hit Points:` for people in a chat.
        lines = enumerate(map(without_markup, transcript.lines), 1)
        reader.read_post("", [(number, text) for number, text in lines if text.strip()])
    return reader.dossiers


def _state_lines_spoken(transcript: Transcript) -> list[tuple[str, tuple[int, str]]]:
    """In a chat where people give their State lines and no fight follows."""
    people = [one for one in transcript.messages if not is_label(one.speaker)]
    if any(one.speaker.lower().endswith(("name", "dice", "points")) for one in transcript.messages):
        return []
    spoken = [(one.speaker, part) for one in people for part in one.parts if stats_in(part[1][:600]).is_state_line]
    written = sum(stats_in(line[:600]).is_state_line for line in transcript.lines)
    return spoken if len(spoken) == written else []


def _is_a_sheet(dossier: Dossier) -> bool:
    figures = dossier.said.keys() - {"name", "screen_names"}
    return "rank_dice" in figures or len(figures) + ("name" in dossier.said) > 1


def _from_dossier(dossier: Dossier) -> Entry:
    doubts, notes = list(doubts_about(dossier)), dossier.notes
    entry: Entry = {key: dossier.value(key) for key in dossier.said} | {"npc": False}
    for working, _ in dossier.workings.values():
        entry = {trait: score for trait, score in traits_in(working).items() if score is not None} | entry
    if "screen_names" not in entry and dossier.author:
        entry["screen_names"] = [dossier.author]
    if "name" not in entry:
        entry["name"] = dossier.title or entry.get("screen_names", [f"Unnamed on line {dossier.line}"])[0]
        entry["nameless"] = not dossier.title and "screen_names" not in entry
        doubts += ["No name is given for this character."] * entry["nameless"]
    if dossier.weapons:
        entry["weapons"] = dossier.weapons
    if dossier.lists_abilities:
        entry["abilities"] = list(dossier.abilities.values())
    elif dossier.abilities:
        notes.append(_partial("abilities", [ability["name"] for ability in dossier.abilities.values()]))
    return entry | {"notes": notes, "doubts": doubts, "line": dossier.line}


def _from_play(fighter: Fighter, attacks: list[Attack], claims: list[SheetClaim], replay: Replay) -> Entry:
    entry: Entry = {key: fact.value for key, fact in fighter.stated.items() if key in Sheet.model_fields}
    entry |= {"name": fighter.name, "npc": fighter.npc, "notes": []}
    if fighter.player and not fighter.npc:
        entry["screen_names"] = [fighter.player]
    if fighter.max_hp is not None:
        entry["hp"] = fighter.max_hp
    scenes = [claim.scene for claim in claims[:1]] + [attack.scene for attack in attacks[:1]]
    set_dice = {scene.set_dice.value if scene.set_dice else None for scene in scenes}
    set_dice |= {dice_of(scene.house.set_dice) for scene in scenes if scene.training}
    if "rank_dice" in entry and dice_of(entry["rank_dice"]) in set_dice:
        # These are the dice agreed for one spar, and the hit points that go with them.
        del entry["rank_dice"]
        entry.pop("hp", None)
    if fighter.npc:
        return entry
    own = [attack for attack in attacks if not attack.scene.set_dice and not attack.scene.training]
    rolled = Counter(roll.sides for attack in own for roll in attack.rank_rolls)
    if rolled and "rank_dice" not in entry:
        entry["rank_dice"] = f"2d{rolled.most_common(1)[0][0]}"
        entry["comments"] = {"rank_dice": "inferred from the rolls"}
    if weapons := list(dict.fromkeys(roll.dice for attack in attacks for roll in attack.weapon_rolls)):
        entry["notes"].append(_partial("weapons", weapons))
    if fighter.abilities:
        entry["notes"].append(_partial("abilities", [ability.name for ability in fighter.abilities.values()]))
    implied = [one for one in replay.inferences if one.actor == fighter.name and one.what != "rank die"]
    if implied:
        entry["notes"].append("Play implies: " + ", ".join(f"{one.what} {one.value}" for one in implied) + ".")
    return entry


def _partial(key: str, seen: list[str]) -> str:
    return f"`{key}` is left out, since a list must be complete. Seen: {', '.join(seen)}."

"""Roster entries, as far as a log or a pasted character sheet shows them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from auditor.replay.result import Replay, Sitting
from auditor.replay.runners import find_runners
from auditor.script import Script
from auditor.systems.brp.dice import Formula
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading.sheets import read_sheets
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.play import Thread
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.roster import BrpRoster
from auditor.systems.brp.tables import REGIONS, Success


def draft_characters(script: Script, replay: Replay | None) -> list[dict[str, object]]:
    """The text is read again without a roster, so that only what it shows is drafted."""
    if (replay is None or not script.transcript.posts) and (sheets := read_sheets(script.transcript.lines)):
        return sheets
    dms = [encounter.dm for encounter in replay.ledger.encounters[:1] if encounter.dm] if replay else []
    thread = Thread(Sitting(script, find_runners(script, dms, None, [])), BrpRoster())
    table = thread.play()
    entries = (_entry(fighter, thread.past.get(fighter, []), table) for fighter in table.cast.fighters)
    return [entry for entry in entries if entry.keys() - {"name", "screen_names", "npc"}]


def _entry(fighter: Fighter, turns: list[Turn], table: Table) -> dict[str, object]:
    player, stated = fighter.combatant.player, {key: fact.value for key, fact in fighter.stated.items()}
    weapons, bonuses = [], [fighter.stated_bonus]
    for arm in fighter.arms:
        dice, bonus = next(_normal_damage(arm, turns), (arm.listed and arm.listed.dice, None))
        figures = {"dice": dice, "attack": stated.pop(arm.name, None), "parry": stated.pop(f"{arm.name} parry", None)}
        bonuses.append(bonus)
        if any(figures.values()):
            weapons.append(_known({"name": arm.name, "kind": arm.kind, **figures}))
    entry = {
        "name": fighter.name,
        "screen_names": [player] if player and player != fighter.name else None,
        "npc": fighter.npc,
        "hp": fighter.combatant.max_hp,
        "con": stated.pop("con", None),
        "dex": stated.pop("dex", None),
        "damage_bonus": next(filter(None, bonuses), None),
        "armor": stated.pop("armor", None) or _armor(fighter, table),
        "skills": {name: value for name, value in stated.items() if name not in ("", "attack", "parry", "defense")}
        or None,
        "weapons": weapons or None,
    }
    return _known(entry)


def _known(entry: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in entry.items() if value is not None}


def _normal_damage(arm: Arm, turns: list[Turn]) -> Iterator[tuple[str, str | None]]:
    """The weapon's dice, and a melee weapon's bonus, as each normal hit with it is written."""
    for attack in (turn.attack for turn in turns):
        if attack.arm is arm and attack.check and attack.check.played == {Success.SUCCESS} and attack.thrown:
            words = attack.thrown.working
            for written in words.spans("DIE (?: SIGN FLAT )? (?: SIGN DIE )?")[:1]:
                cut = written.since(written.start + 1).first("SIGN DIE") or written.end
                try:
                    weapon, bonus = Formula.of(written.until(cut).text), written.since(cut).text
                    yield str(weapon), str(Formula.of(bonus)) if bonus and not arm.missile else None
                except ValueError:
                    continue


def _armor(fighter: Fighter, table: Table) -> dict[str, int] | None:
    """What was taken off blows, by location. One location tells nothing of the others."""
    seen = Counter(
        (REGIONS[blow.part], blow.stopped)
        for blow in table.actions
        if isinstance(blow, Blow) and blow.exchange.defender is fighter and blow.part and blow.stopped
    )
    return {region: points for (region, points), _ in reversed(seen.most_common())} or None

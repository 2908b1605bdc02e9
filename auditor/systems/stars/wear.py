"""Durability: each use of a weapon, and what is said to be left of it."""

from dataclasses import replace

from auditor.replay.claims import Correction
from auditor.replay.facts import Fact, Source
from auditor.systems.stars.fighters import Fighter, Item
from auditor.systems.stars.line import Line
from auditor.systems.stars.records import Attack, BrokenUse, WearCount
from auditor.systems.stars.table import Table


def use(table: Table, line: Line, attack: Attack) -> None:
    weapon = attack.weapon
    if not weapon:
        for item in attack.weapons:
            item.doubtful_uses += 1
    elif weapon.broken:
        table.records.append(BrokenUse(line.said(), attack.attacker, weapon, weapon.broken, attack))
    elif weapon.counted_ahead:
        weapon.counted_ahead = False
    elif left := weapon.durability:
        weapon.durability = Fact(max(left.value - 1, 0), left.source, line.number)
        if left.value == 0:
            weapon.broken = Fact(None, left.source, line.number)


def count(table: Table, line: Line, fighter: Fighter, item: Item, stated: int, before: int | None) -> None:
    left, slip = item.durability, item.miscount
    about_to_attack = any(
        planned is item and cue.message == line.post.line for planned, cue in table.plans[fighter].weapons
    )
    used = bool(table.attacks) and any(attack.weapon is item for attack in table.in_play)
    item.miscount = None
    if item.broken or stated < 0:
        item.broken = item.broken or Fact(None, Source.STATED, line.number)
        return
    if left is None and before:
        left, item.first_durability = line.stated(before - 1), before
        item.doubtful_uses = max(sum(attack.attacker is fighter for attack in table.in_play) - 1, 0)
        item.counted_ahead = about_to_attack and not used
    if left is None:
        item.first_durability = item.first_durability or stated
    elif left.value - item.doubtful_uses <= stated <= left.value:
        pass
    elif slip and stated - left.value == slip[1] - slip[0].value:
        what = f"the durability of the {item.name} was put back to {stated}"
        table.corrections.append(Correction(slip[0], slip[0].line, line.number, fighter.name, slip[0].speaker, what))
    elif stated == left.value - 1 and about_to_attack and not (left.line and left.line >= line.post.line - 3 and used):
        item.counted_ahead = True
    elif not item.being_mended:
        left = replace(left, value=left.value - item.doubtful_uses) if stated < left.value else left
        item.miscount = line.figure(stated), left.value
        table.records.append(WearCount(item.miscount[0], fighter, item, left))
    item.durability, item.doubtful_uses, item.being_mended = line.stated(stated), 0, False


def repair(table: Table, line: Line, fighter: Fighter, item: Item) -> None:
    if item.broken:
        table.records.append(BrokenUse(line.said(), fighter, item, item.broken, None))
    item.broken, item.durability, item.being_mended = None, None, True

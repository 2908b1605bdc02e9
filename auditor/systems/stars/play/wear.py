"""Durability: each use of a weapon, and what is said to be left of it."""

from dataclasses import replace

from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter, Item, Miscount
from auditor.systems.stars.model.records import BrokenUse, WearCount
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind


def use(table: Table, line: Line, attack: Attack) -> None:
    weapon = attack.weapon
    # A roll that follows other words than an attack's may be a grab or a leap.
    prefaced = all(phrase.at > 3 for phrase in line.phrases if phrase.kind in (Kind.DICE, Kind.STARS))
    if not weapon or (prefaced and not attack.cued):
        for item in attack.weapons:
            item.doubtful_uses += 1
    elif weapon.broken:
        table.records.append(BrokenUse(line.said(), attack.attacker, weapon, weapon.broken, attack))
    elif weapon.counted_ahead:
        weapon.counted_ahead = False
    elif left := weapon.durability:
        weapon.uncounted |= left.value > 0
        weapon.durability = Fact(max(left.value - 1, 0), left.source, line.number)
        if left.value == 0:
            weapon.broken = Fact(None, left.source, line.number)


def count(table: Table, line: Line, fighter: Fighter, item: Item, stated: int, before: int | None) -> None:
    if item.broken and stated > 0 and not item.uncounted and not line.has("new", "was", "had"):
        repair(table, line, fighter, item)
    if item.broken or stated < 0:
        item.broken = item.broken or Fact(None, Source.STATED, line.number)
        return
    left, slip, item.miscount = item.durability, item.miscount, None
    declared = any(planned is item and cue.message == line.post.line for planned, cue in table.plans[fighter].weapons)
    just_used = any(attack.weapon is item and line.lag(attack.line) <= 2 for attack in table.in_play)
    if left is None and before:
        left, item.first_durability = line.stated(before - 1), before
        item.doubtful_uses = max(sum(attack.attacker is fighter for attack in table.in_play) - 1, 0)
        item.counted_ahead = declared and not just_used
    change = stated - left.value if left else 0
    if left is None or _was_overruled(table, item, change) or (not slip and _is_news(line, item, change, declared)):
        item.first_durability = item.first_durability or stated
    elif left.value - item.doubtful_uses <= stated <= left.value:
        table.right_counts.append((fighter, line.number, f"The {item.name} is on durability {stated}."))
    else:
        if slip and slip.is_put_right_by(stated, left.value):
            table.put_right(slip.figure, line, fighter, f"the durability of the {item.name} was put back to {stated}")
        elif stated == left.value - 1 and declared and not just_used:
            item.counted_ahead = True
        else:
            left = replace(left, value=left.value - item.doubtful_uses) if stated < left.value else left
            item.miscount = Miscount(line.figure(stated), left.value)
            table.records.append(WearCount(item.miscount.figure, fighter, item, left))
    item.durability, item.doubtful_uses, item.uncounted = line.stated(stated), 0, False
    item.last_count = line.figure(stated)


def _was_overruled(table: Table, item: Item, change: int) -> bool:
    """The GM answered the last count with another number, and this one goes on from that."""
    if not change or not (last := item.last_count):
        return False
    answers = (one for one in table.overheard(last.line + 1) if table.apart(last.line, one.line) <= 2)
    return any(
        one.value == last.value + change and table.sitting.runners.runs(one.speaker, one.line) for one in answers
    )


def _is_news(line: Line, item: Item, change: int, declared: bool) -> bool:
    """The count tells of a repair, or of wear from before the fight."""
    mended = any(phrase.kind is Kind.REPAIR and phrase.meant for phrase in line.phrases)
    if change > 0 and (mended or (not item.uncounted and (not line.own or line.has("back")))):
        return True
    if not change or (line.own and change > 0) or (declared and change == -1):
        return False
    untouched = item.durability is not None and item.durability.line is None
    return untouched and not item.doubtful_uses


def repair(table: Table, line: Line, fighter: Fighter, item: Item) -> None:
    if item.broken:
        table.records.append(BrokenUse(line.said(), fighter, item, item.broken, None))
    item.broken = item.durability = None

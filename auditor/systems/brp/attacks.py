"""One attack's own records, whoever posted it: its timing, damage and location, and the state it was made in."""

from dataclasses import dataclass, field
from typing import Protocol

from auditor.replay.claims import DownedAct, Quotation, WrittenSum
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Change, Effect
from auditor.systems.brp.checks import Check, Use
from auditor.systems.brp.damage import Armament, Damage
from auditor.systems.brp.fighters import Arm, Fighter, Wound
from auditor.systems.brp.intents import Intent
from auditor.systems.brp.ranks import Timing
from auditor.systems.brp.records import Placing, Said, WoundedAct
from auditor.systems.brp.table import Table
from auditor.systems.brp.tables import VITAL, Success, Tier
from auditor.systems.brp.throws import Spot, Thrown
from grammars.brp import declarations as said

_EITHER_CHART = ("melee", "missile")
_TWO_HANDED = ("great", "long spear", "longspear", "pike", "halberd", "quarterstaff", "maul", "poleaxe", "two-hand", "2h")


class Bearing(Protocol):
    change: Change | None


@dataclass(eq=False)
class Attack:
    fighter: Fighter
    speaker: str
    intent: Intent = field(default_factory=Intent)
    check: Check | None = None
    arms: list[Arm] = field(default_factory=list)
    thrown: Thrown | None = None
    spot: Spot | None = None
    timing: Timing | None = None
    damage: Damage | None = None
    picks_location: bool = False
    ignores_armor: bool = False
    bearing: list[Bearing] = field(default_factory=list)
    """The records whose mistakes would cost what this attack did."""
    downed: DownedAct | None = None

    @property
    def arm(self) -> Arm | None:
        return self.arms[0] if len(self.arms) == 1 else None

    def landed_as(self, change: Change) -> None:
        for record in self.bearing:
            record.change = change
        if self.downed:
            self.downed.effects = Effect.undoing(change)

    def add(self, record: Bearing, table: Table) -> None:
        self.bearing.append(record)
        table.records.append(record)

    def armament(self, table: Table) -> Armament:
        fact = UNKNOWN if self.intent.mentions(said.ENCHANTED) else self.fighter.from_sheet(True)
        return Armament(self.arms, self.fighter.damage_bonus(table.house), table.house, fact)


def record_timing(attack: Attack, table: Table, *, acts: bool, carried_in: bool = False, rolled: bool = False) -> Timing:
    fighter, intent = attack.fighter, attack.intent
    stunned = intent.stunned or fighter.stunned_in(table.round)
    if intent.ranked_from and not fighter.dex and stunned is False and intent.rank:
        fighter.stated["dex"] = Fact(intent.ranked_from.value, Source.STATED, intent.ranked_from.line)
    shoots = any(arm.missile for arm in attack.arms or intent.arms)
    attack.timing = Timing(fighter.name, attack.speaker, intent, table.house, fighter.dex, stunned, shoots, acts, carried_in, intent.rank, rolled)
    attack.add(attack.timing, table)
    if not fighter.dex and acts:
        table.lack(fighter, ("dex-rank", "action-order"), "their DEX", "dex = 12")
    return attack.timing


def record_damage(attack: Attack, thrown: Thrown, speaker: str, levels: set[Success], table: Table) -> Damage:
    fighter = attack.fighter
    table.use(thrown.rolls, "damage")
    hits = {level for level in levels if level >= Success.SUCCESS} or {Success.SUCCESS, Success.SPECIAL}
    damage = Damage(thrown, fighter.name, speaker, attack.armament(table), hits, attack.check and attack.check.roll.line)
    attack.add(damage, table)
    for written, result in thrown.sums:
        attack.add(WrittenSum(written, result, fighter.name), table)
    if thrown.total and thrown.rolled_total is not None and not (damage.armament.known and damage.allows(thrown.total.value)):
        table.records.append(Quotation(thrown.total, thrown.rolled_total, thrown.rolls[-1], fighter.name))
    if not fighter.npc and not damage.armament.known:
        table.lack(fighter, ("damage-total", "special-damage"), "their weapon's dice and special", 'weapons = [{ name = "sword", dice = "1d8+1", special = "slash" }]')
    elif not fighter.npc and damage.armament.bonus is None:
        table.lack(fighter, ("damage-total",), "their damage bonus", 'damage_bonus = "1d4"')
    return damage


def record_spot(attack: Attack, spot: Spot, table: Table) -> None:
    if spot.die:
        table.use([spot.die], "location")
    may_pick = attack.check is not None and Success.CRITICAL in attack.check.played and not attack.ignores_armor and not attack.intent.mentions(said.IGNORES_ARMOR)
    if spot.roll and not attack.picks_location and not (may_pick and len(spot.parts) > 1):
        charts = [_charts(arm, attack.intent) for arm in attack.arms] or [_EITHER_CHART]
        either = tuple(dict.fromkeys(chart for own in charts for chart in own))
        fact = attack.fighter.from_sheet(either) if attack.arm and attack.arm.listed else None
        attack.add(Placing(spot, attack.fighter.name, table.house, fact or Fact(either, Source.STATED), attack.fighter.mounted), table)


def _charts(arm: Arm, intent: Intent) -> tuple[str, ...]:
    """A weapon that can be swung or thrust may use either chart, so long as it is used that way."""
    if arm.missile:
        return ("missile",)
    specials = arm.listed.special if arm.listed else None
    manners = intent.manners & {"thrust", "swing"}
    by_manner = ("missile",) if manners == {"thrust"} else ("melee",) if manners == {"swing"} else _EITHER_CHART
    if specials and (len(specials) == 1 or "impale" not in specials):
        own = "missile" if specials == ["impale"] else "melee"
        reversible = arm.family in ("sword", "dagger", "staff", "natural", "") and manners and by_manner != (own,)
        return _EITHER_CHART if reversible else (own,)
    if arm.family in ("axe", "club") and not specials:
        return ("melee",)
    if arm.family in ("spear", "pole") and "swing" not in manners and not specials:
        return ("missile",)
    return by_manner if arm.family in ("sword", "dagger", "spear", "pole") or specials else _EITHER_CHART


def record_condition(attack: Attack, where: Said, checks: list[Check], table: Table) -> None:
    """Whether they were fit to do what these rolls and their intent say."""
    fighter, combatant = attack.fighter, attack.fighter.combatant
    acts = any(check.use in (Use.ATTACK, Use.SKILL) for check in checks if check.label.skill not in ("spot", "listen", "luck"))
    if acts and combatant.hp == 0 and not any(wound.tier > Tier.DISABLED for wound in fighter.wounds):
        attack.downed = DownedAct(where.line, fighter.name, where.speaker, combatant.changes[-1].line)
        table.records.append(attack.downed)
    for wound in fighter.wounds:
        if wound.tended or wound.reported:
            continue
        if found := _against(wound, attack, checks, acts):
            wound.reported = wound.tier is Tier.DISABLED and wound.part in VITAL
            attack.add(WoundedAct(where, wound, *found), table)
            return


def _against(wound: Wound, attack: Attack, checks: list[Check], acts: bool) -> tuple[str, Fact[object] | None] | None:
    intent, part = attack.intent, wound.part or ""
    if wound.tier > Tier.DISABLED:
        defends = attack.fighter.npc and any(check.use in (Use.PARRY, Use.DODGE) for check in checks)
        return ("acts", None) if acts or defends or intent.move else None
    if wound.tier is Tier.NONE:
        return None
    if part in VITAL:
        return ("acts", UNKNOWN) if acts and not wound.con_rolled else None
    if part.endswith("leg"):
        return (f"moves {intent.move.value} m", None) if intent.move and intent.move.value > attack_reach(attack) and not intent.mentions(said.MAKES_DO) and not (attack.fighter.mounted and attack.fighter.mounted.value) else None
    if not part.endswith("arm") or intent.mentions(said.MAKES_DO):
        return None
    strikes = any(check.use is Use.ATTACK for check in checks)
    shields = any(check.label.weapon and check.label.weapon.meaning == "shield" for check in checks)
    arm = attack.arm
    if strikes and arm and (arm.family in ("bow", "crossbow") or any(word in arm.name.lower() for word in _TWO_HANDED) or intent.says(said.BOTH_HANDS)):
        return f"uses the {arm.name}, which takes both hands,", None
    side = part.partition(" ")[0]
    plainly = intent.mentions(said.WITH_HAND[side]) if side in said.WITH_HAND else False
    if shields and (side == "left" or wound.holds == "shield"):
        return "uses the shield", None
    if strikes and (side == "right" or wound.holds == "weapon" or plainly) and wound.holds != "shield":
        return "attacks", None if plainly or wound.holds == "weapon" or shields else UNKNOWN
    return None


def attack_reach(attack: Attack) -> int:
    return attack.timing.house.moves[0] if attack.timing else 5

"""Whether a character was in a state to do what they did."""

from auditor.replay.claims import DownedAct
from auditor.replay.facts import UNKNOWN, Fact
from auditor.systems.brp.fighters import Wound
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Said, WoundedAct
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import VITAL, Tier
from grammars.brp import declarations as said

_PASSIVE_SKILLS = ("spot", "listen", "luck", "idea", "stamina", "perception", "sense", "resistance", "pow")
_TWO_HANDED = ("great", "long spear", "longspear", "pike", "halberd", "quarterstaff", "maul", "poleaxe", "two-hand")

Doing = tuple[str, Fact[object] | None]
"""What they do, and what it turns on if the log leaves a doubt."""


def is_an_action(check: Check) -> bool:
    return check.use is Use.ATTACK or (check.use is Use.SKILL and not check.label.skill.startswith(_PASSIVE_SKILLS))


def record_fitness(attack: Attack, where: Said, checks: list[Check], table: Table) -> None:
    fighter, combatant = attack.fighter, attack.fighter.combatant
    if fighter.several:
        return
    incapacitated = any(wound.tier > Tier.DISABLED for wound in fighter.wounds)
    if combatant.hp == 0 and not incapacitated and any(map(is_an_action, checks)):
        attack.downed = DownedAct(where.line, fighter.name, where.speaker, combatant.changes[-1].line)
        table.records.append(attack.downed)
    for wound in fighter.wounds:
        in_force = wound.line <= where.line and not wound.tended and not wound.asked
        if in_force and (doing := _despite(wound, attack, checks, table)):
            wound.asked = doing[1] is UNKNOWN
            attack.add(WoundedAct(where, wound, *doing), table)
            return


def _despite(wound: Wound, attack: Attack, checks: list[Check], table: Table) -> Doing | None:
    fighter, intent, part = attack.fighter, attack.intent, wound.part or ""
    acts = any(map(is_an_action, checks))
    if wound.tier > Tier.DISABLED:
        # A player is asked for two defense rolls every round, whatever state they are in.
        defends = fighter.npc and any(check.use in DEFENSES for check in checks)
        return ("acts", None) if acts or defends or (intent.move and not intent.mentions(said.MAKES_DO)) else None
    if part in VITAL:
        just_failed = wound.con_failed_in == table.round
        return (("acts, after a failed CON roll,", None) if just_failed else ("acts", UNKNOWN)) if acts else None
    if intent.mentions(said.MAKES_DO):
        return None
    if part.endswith("arm"):
        return _with_the_arm(wound, attack, checks)
    on_foot = not (fighter.mounted and fighter.mounted.value)
    runs = intent.move is not None and intent.move.value > table.house.moves[0]
    return (f"moves {intent.move.value} m", None) if part.endswith("leg") and intent.move and runs and on_foot else None


def _with_the_arm(wound: Wound, attack: Attack, checks: list[Check]) -> Doing | None:
    """The shield is taken to be on the left arm. Which hand holds the weapon has to be said, or asked."""
    arm, intent, side = attack.arm, attack.intent, (wound.part or "").partition(" ")[0]
    shields = any(check.label.weapon and check.label.weapon.meaning == "shield" for check in checks)
    if shields and (side == "left" or wound.holds == "shield"):
        return "uses the shield", None
    if not any(check.use is Use.ATTACK for check in checks):
        return None
    if arm and (arm.family.endswith("bow") or any(word in arm.name.lower() for word in _TWO_HANDED)):
        return f"uses the {arm.name}, which takes both hands,", None
    plainly = side in said.WITH_HAND and intent.mentions(said.WITH_HAND[side])
    if plainly or wound.holds == "weapon" or intent.says(said.BOTH_HANDS) or (shields and side == "right"):
        return "attacks", None
    return ("attacks", UNKNOWN) if side == "right" and wound.holds != "shield" else None

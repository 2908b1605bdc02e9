"""Works out the chance for a roll from the character's sheet and state."""

from dataclasses import replace

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.systems.brp.fighters import Arm, Fighter, Stance, outreaches
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.records.chances import HALVED, NOTHING, Cause, Chance, Modifier, Step
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.shots import Shot
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said

_BY_A_SPELL = (5, 10, 15, 20)
_MOST_GAINED = 6
"""By one experience roll."""


def arms_for(check: Check, fighter: Fighter, intent: Intent) -> list[Arm]:
    """Each weapon that the roll may have been made with."""
    if weapon := check.label.weapon:
        arms = fighter.arms_called(weapon.text, weapon.meaning)
        if check.use is Use.ATTACK and intent.manners - {""} == {"shot"} and all(arm.kind == "melee" for arm in arms):
            return [Arm(f"thrown {weapon.text}", "")]  # The sheet's figures are for holding it.
        return [arm for arm in arms if arm in intent.arms or arm is fighter.wielding][:1] or arms
    if check.use is not Use.ATTACK:
        return [arm for arm in fighter.arms if not arm.missile and (arm.listed or not fighter.listed)]
    arms = intent.weapons_of(fighter) or [arm for arm in fighter.arms if arm.listed]
    if not arms and (intent.snap or intent.draws_arrow or "shot" in intent.manners):
        return [Arm("shot", "thrown")]  # Any missile has the same modifiers and chart.
    manners = intent.manners - {""}
    arms = [arm for arm in arms if manners and arm.missile == (manners == {"shot"})] or arms
    return [arm for arm in arms if arm.listed and not arm.missile and arm.listed.attack in check.against] or arms


def weigh(check: Check, fighter: Fighter, intent: Intent, table: Table, first: Check | None = None) -> Chance | None:
    """Record the check, and its chance if the skill is known. `first` is their first defense of the round."""
    check.actor = fighter.name
    table.records.append(check)
    if check.use in (Use.CON, Use.OTHER) or not (chance := chance_for(check, fighter, intent, table, first)):
        return None
    if (
        not check.has_dice
        and check.either_way
        and check.roll.value in chance.legal
        and not check.against & chance.legal
    ):
        check.reverse()
    if _gives_the_bare_skill(check, chance):
        check.against |= chance.legal
    if check.chance is None:
        check.against, check.known_by = chance.legal, chance.bases
    elif chance.fault:
        check.rightly = chance.legal
    plain = chance.skill not in fighter.stated and not chance.fault and chance.likeliest == chance.bases.value[:1]
    if plain or chance.fault is Cause.SKILL:
        _learn(check, fighter, chance.skill)
    table.records.append(chance)
    return chance


def _gives_the_bare_skill(check: Check, chance: Chance) -> bool:
    """The unmodified skill is typed, but the result shows that the penalty was taken."""
    as_on_the_sheet = bool(check.against) and check.against <= set(chance.bases.value) - chance.legal
    lower = as_on_the_sheet and max(chance.legal) < min(check.against)
    return lower and not check.fits(check.claim) and replace(check, against=chance.legal).fits(check.claim)


def chance_for(
    check: Check, fighter: Fighter, intent: Intent, table: Table, first: Check | None = None
) -> Chance | None:
    arms = arms_for(check, fighter, intent) if check.use in (Use.ATTACK, Use.PARRY, Use.DEFENSE) else []
    skill, modifiers = _skill_name(check, arms), _modifiers(check, fighter, arms, intent, table)
    listed = _listed(check, fighter, arms)
    if first and (bases := _from_first_defense(check, first, listed)):
        return Chance(check, skill, bases, [one for one in modifiers if one.cause is Cause.FURTHER_DEFENSE])
    if listed and check.quoted and 0 < check.quoted[0] - listed[0] <= _MOST_GAINED and fighter.improved:
        listed = []  # The sheet is older than the skill.
    if not (bases := _bases(check, fighter, listed, skill, modified=any(one.certain for one in modifiers))):
        shot = any(arm.missile for arm in arms) and check.use is Use.ATTACK
        if all(one.steps[0] == NOTHING for one in modifiers) and not shot:
            _learn(check, fighter, skill)
        if not fighter.npc:
            table.lack(fighter, "skills")
        return None
    in_close = any(stance.value is Stance.CLOSE for stance in fighter.stances.values())
    chance = Chance(check, skill, bases, modifiers, state_known=in_close or fighter.stun is not None)
    if check.use is Use.ATTACK and any(arm.missile for arm in arms):
        Shot(chance, fighter, arms[0], intent, table).add_modifiers()
    return chance


def _learn(check: Check, fighter: Fighter, skill: str) -> None:
    if check.chance and check.ordinal == 1 and not check.midway:
        fighter.stated[skill] = Fact(check.quoted[0], Source.STATED, check.chance.line)


def _skill_name(check: Check, arms: list[Arm]) -> str:
    if check.use is Use.SKILL:
        return check.label.skill
    if check.use is Use.DODGE or len(arms) != 1:
        return check.use
    return arms[0].name + " parry" * (check.use is not Use.ATTACK)


def _listed(check: Check, fighter: Fighter, arms: list[Arm]) -> list[int]:
    """The sheet's figure for each skill that the roll may be for; none, if it lacks any of them."""
    skills = {name_key(name.replace("_", " ")): value for name, value in fighter.sheet.skills.items()}
    if check.use in (Use.SKILL, Use.DODGE):
        values = [skills.get(name_key(check.label.skill) if check.use is Use.SKILL else "dodge")]
    else:
        key = "attack" if check.use is Use.ATTACK else "parry"
        values = [getattr(arm.listed, key) if arm.listed else None for arm in arms]
        if len(values) > 1 and all(arm.listed for arm in arms):
            values = [value for value in values if value is not None]
        values += [skills.get("dodge")] * (check.use is Use.DEFENSE)
    return [] if None in values else [value for value in values if value is not None]


def _from_first_defense(check: Check, first: Check, listed: list[int]) -> Fact[list[int]] | None:
    """The first defense's chance has in it whatever else applies, and any mistake that is reported already."""
    same_skill = check.use in (first.use, Use.DEFENSE) and check.label.could_share_weapon(first.label)
    if first is check or first.chance is None or check.ordinal == 1 or not same_skill:
        return None
    further = first.house.further_defense * (first.ordinal - 1)
    own = [value + further for value in (first.chance.value, *first.against, *first.rightly)]
    return Fact(list(dict.fromkeys(own + ([] if check.label.weapon else listed))), Source.STATED, first.chance.line)


def _bases(check: Check, fighter: Fighter, listed: list[int], skill: str, *, modified: bool) -> Fact[list[int]] | None:
    """The sheet's figure, and one that the table has gone by: a wrong skill is reported once."""
    earlier = fighter.stated.get(skill)
    if listed:
        return fighter.from_sheet(listed + ([earlier.value] if earlier else []))
    if check.chance and len(check.quoted) > 1 and check.quoted[0] not in check.against:
        # With the weapon unknown too, the working may be a shot's. With nothing to work out, they are two skills.
        unsure = not modified and (skill == Use.ATTACK or not (check.modifiers or check.use is Use.ATTACK))
        return None if unsure or check.midway else Fact(check.quoted[:1], Source.STATED, check.chance.line)
    if check.chance and check.in_full:
        return Fact([check.chance.value], Source.STATED, check.chance.line)
    if earlier is None or skill in (Use.DEFENSE, ""):
        return None
    agrees = check.chance is None or earlier.value in check.against or (modified and check.quoted == [earlier.value])
    return Fact([earlier.value], Source.STATED, earlier.line) if agrees else None


def _modifiers(check: Check, fighter: Fighter, arms: list[Arm], intent: Intent, table: Table) -> list[Modifier]:
    modifiers = []
    if (stunned := intent.leaves_stunned(fighter, table.round)) is not False:
        fact = Fact(True, Source.STATED, fighter.stun.line) if fighter.stun else None
        modifiers.append(Modifier(Cause.STUN, "stunned", (HALVED,) if stunned else (NOTHING, HALVED), fact))
    modifiers += filter(None, [_close_combat(check, fighter, arms, intent, table)])
    if further := table.house.further_defense * (check.ordinal - 1) * (check.use in DEFENSES):
        penalties = (further, *(each * (check.ordinal - 1) for each in table.scene.further_defenses))
        modifiers.append(
            Modifier(Cause.FURTHER_DEFENSE, "further defense", tuple(Step(flat=-one) for one in penalties))
        )
    if any(arm.missile for arm in arms):
        return modifiers
    # What the GM gives out, or a player plainly adds, is not in the rulebook to be checked.
    spells = _BY_A_SPELL if fighter.enchanted and check.use is Use.ATTACK else ()
    if flats := {*table.scene.allowances, *spells, 0 if further else sum(check.modifiers)} - {0}:
        modifiers.append(Modifier(Cause.SKILL, "given", (NOTHING, *(Step(flat=flat) for flat in flats))))
    if (table.scene.difficult or intent.mentions(said.DIFFICULT)) and not any(HALVED in one.steps for one in modifiers):
        modifiers.append(Modifier(Cause.SKILL, "difficult", (NOTHING, HALVED)))
    return modifiers


def _close_combat(check: Check, fighter: Fighter, arms: list[Arm], intent: Intent, table: Table) -> Modifier | None:
    for other, stance in fighter.stances.items():
        longer = [outreaches(arm, other.melee_arm(), table.house) for arm in arms]
        if arms == [fighter.held_off_with.get(other)] and longer == [None]:
            longer = [True]
        told_later = (stance.line or 0) > check.roll.line
        if stance.value is not Stance.CLOSE or told_later or all(one is False for one in longer):
            continue
        if check.use is Use.PARRY and not check.label.weapon and all(arm.family != "shield" for arm in arms):
            longer = [outreaches(fighter.wielding or arm, other.melee_arm(), table.house) for arm in arms]
        surely = (
            all(longer) and check.use is not Use.DEFENSE and intent.target in (None, other) and not intent.keeps_off
        )
        return Modifier(Cause.CLOSE_COMBAT, "close combat", (HALVED,) if surely else (NOTHING, HALVED), stance)
    return None

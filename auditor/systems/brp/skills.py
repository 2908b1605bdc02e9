"""Works out the chance for a roll from the character's sheet and state, the intent and the scene."""

from fractions import Fraction

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.systems.brp import tables
from auditor.systems.brp.chances import HALF, NOTHING, Cause, Chance, Modifier, Step
from auditor.systems.brp.checks import DEFENSES, Check, Use
from auditor.systems.brp.fighters import Arm, Fighter, Gap, outreaches
from auditor.systems.brp.intents import Intent
from auditor.systems.brp.scene import Sighting, distances
from auditor.systems.brp.table import Table
from grammars.brp import declarations as said

_BANDS = ((said.POINT_BLANK, "point blank", Fraction(2)), (said.MEDIUM_RANGE, "medium range", HALF), (said.LONG_RANGE, "long range", Fraction(1, 4)))


def arms_for(check: Check, fighter: Fighter, intent: Intent) -> list[Arm]:
    """Each weapon that the roll may have been made with."""
    if weapon := check.label.weapon:
        arms = fighter.arms_called(weapon.text, weapon.meaning)
        return [arm for arm in arms if arm in intent.arms or arm is fighter.wielding][:1] or arms
    if check.use is not Use.ATTACK:
        return [arm for arm in fighter.arms if not arm.missile and (arm.listed or not fighter.listed)]
    usual = fighter.usual_arm()
    return list(dict.fromkeys(intent.arms)) or ([usual] if usual else [arm for arm in fighter.arms if arm.listed])


def weigh(check: Check, fighter: Fighter, intent: Intent, table: Table, first_defense: Check | None = None) -> Chance | None:
    """Record the check, and its chance if the skill is known. `first_defense` is this round's."""
    check.actor = fighter.name
    table.records.append(check)
    if check.use in (Use.CON, Use.OTHER) or not (chance := chance_for(check, fighter, intent, table, first_defense)):
        return None
    if check.reversible and check.roll.value in chance.legal and not check.against & chance.legal:
        check.reverse()
    if check.chance is None:
        check.against, check.known_by = chance.legal, chance.bases
    elif chance.fault:
        check.rightly = chance.legal
    plain = chance.skill not in fighter.stated and not chance.fault and chance.likeliest == chance.bases.value[:1]
    if plain or chance.fault is Cause.SKILL:
        _learn(check, fighter, chance.skill)
    table.records.append(chance)
    return chance


def chance_for(check: Check, fighter: Fighter, intent: Intent, table: Table, first_defense: Check | None = None) -> Chance | None:
    arms = arms_for(check, fighter, intent) if check.use in (Use.ATTACK, Use.PARRY, Use.DEFENSE) else []
    modifiers = _modifiers(check, fighter, arms, intent, table)
    skill = _skill_name(check, arms)
    bases = _bases(check, fighter, arms, skill, modifiers, first_defense)
    if bases is None:
        if check.chance and not any(modifier.steps[0] != NOTHING for modifier in modifiers):
            _learn(check, fighter, skill)
        if not fighter.npc:
            table.lack(fighter, ("skill-value",), "their skills", 'skills = { dodge = 40 }\nweapons = [{ name = "sword", attack = 60, parry = 50 }]')
        return None
    chance = Chance(check, skill, bases, modifiers)
    if any(arm.missile for arm in arms) and check.use is Use.ATTACK:
        _aim(chance, fighter, arms[0], intent, table)
    return chance


def _learn(check: Check, fighter: Fighter, skill: str) -> None:
    if check.chance and (check.label.ordinal or 1) == 1:
        fighter.stated[skill] = Fact(check.quoted[0], Source.STATED, check.chance.line)


def _skill_name(check: Check, arms: list[Arm]) -> str:
    if check.use is Use.SKILL:
        return check.label.skill
    if check.use is Use.DODGE or len(arms) != 1:
        return check.use
    return arms[0].name + " parry" * (check.use is not Use.ATTACK)


def _listed(check: Check, fighter: Fighter, arms: list[Arm]) -> list[int | None]:
    skills = {name_key(name.replace("_", " ")): value for name, value in fighter.sheet.skills.items()}
    if check.use is Use.SKILL:
        return [skills.get(name_key(check.label.skill))]
    if check.use is Use.DODGE:
        return [skills.get("dodge")]
    values = [arm.listed and (arm.listed.attack if check.use is Use.ATTACK else arm.listed.parry) for arm in arms]
    if len(values) > 1 and all(arm.listed for arm in arms):
        values = [value for value in values if value is not None]
    return [*values, *[skills.get("dodge")] * (check.use is Use.DEFENSE)] or [None]


def _bases(check: Check, fighter: Fighter, arms: list[Arm], skill: str, modifiers: list[Modifier], first: Check | None) -> Fact[list[int]] | None:
    """The sheet's figure, and one that the table has gone by: a wrong skill is reported once."""
    listed, earlier = _listed(check, fighter, arms), fighter.stated.get(skill)
    values = [value for value in listed if value is not None] if None not in listed else []
    same_skill = first and first.chance and first is not check and check.use in (first.use, Use.DEFENSE) and (not check.label.weapon or not first.label.weapon or check.label.weapon.meaning == first.label.weapon.meaning)
    if first and first.chance and same_skill and (check.label.ordinal or 1) > 1:
        # The first defense's chance has whatever else applies in it already.
        modifiers[:] = [modifier for modifier in modifiers if modifier.cause is Cause.FURTHER_DEFENSE]
        further = first.house.further_defense * ((first.label.ordinal or 1) - 1)
        own = [first.chance.value + further, *(value + further for value in first.against | first.rightly)]
        others = [value for value in values if value not in own] if not check.label.weapon else []
        return Fact(list(dict.fromkeys(own + others)), Source.STATED, first.chance.line)
    if values and (fact := fighter.from_sheet(values + ([earlier.value] if earlier else []))):
        return fact
    if len(check.quoted) > 1 and check.quoted[0] not in check.against and check.chance:
        return Fact(check.quoted[:1], Source.STATED, check.chance.line)
    if earlier and skill not in (Use.DEFENSE, ""):
        modified = any(modifier.certain for modifier in modifiers) and check.quoted == [earlier.value]
        if modified or check.chance is None or earlier.value in check.against:
            return Fact([earlier.value], Source.STATED, earlier.line)
    return None


def _modifiers(check: Check, fighter: Fighter, arms: list[Arm], intent: Intent, table: Table) -> list[Modifier]:
    house, scene, modifiers = table.house, table.scene, []
    stunned = intent.stunned or fighter.stunned_in(table.round)
    if stunned is not False:
        fact = Fact(True, Source.STATED, fighter.stun.line) if fighter.stun else None
        modifiers.append(Modifier(Cause.STUN, "stunned", (Step(HALF),) if stunned else (NOTHING, Step(HALF)), fact))
    for other, gap in fighter.gaps.items():
        longer = [outreaches(arm, other.usual_arm(), house) for arm in arms]
        if gap.value is Gap.CLOSE and any(one is not False for one in longer):
            surely = all(longer) and check.use is not Use.DEFENSE and intent.target in (None, other)
            surely = surely or (check.use is Use.PARRY and not check.label.weapon and fighter.wielding is not None and bool(outreaches(fighter.wielding, other.usual_arm(), house)) and not any(arm.family == "shield" for arm in arms))
            modifiers.append(Modifier(Cause.CLOSE_COMBAT, "close combat", (Step(HALF),) if surely else (NOTHING, Step(HALF)), gap))
            break
    further = house.further_defense * ((check.label.ordinal or 1) - 1) if check.use in DEFENSES else 0
    if further:
        modifiers.append(Modifier(Cause.FURTHER_DEFENSE, "further defense", (Step(flat=-further),)))
    if not any(arm.missile for arm in arms):
        own = [] if further else check.modifiers
        flats = {*scene.allowances, sum(own)} - {0}
        if flats:
            modifiers.append(Modifier(Cause.SKILL, "given", (NOTHING, *(Step(flat=flat) for flat in flats))))
        halved = scene.difficult or intent.mentions(said.DIFFICULT)
        if halved and not any(Step(HALF) in modifier.steps for modifier in modifiers):
            modifiers.append(Modifier(Cause.SKILL, "difficult", (NOTHING, Step(HALF))))
    return modifiers


def _aim(chance: Chance, fighter: Fighter, arm: Arm, intent: Intent, table: Table) -> None:
    """Add a shot's modifiers. One that the log leaves open is optional."""
    house, scene = table.house, table.scene
    sightings = scene.about(intent)
    fresh = bool(sightings) and sightings[-1].round == table.round

    def add(what: str, steps: list[Step], fact: Fact[object] | None = None) -> None:
        chance.modifiers.append(Modifier(Cause.MISSILE, what, tuple(dict.fromkeys(steps)), fact))

    if intent.snap or not intent.aims:
        add("snap shot", [Step(HALF)] if intent.snap else [NOTHING, Step(HALF)])
    add(*_range(chance, fighter, arm, intent, sightings if fresh else [], table))
    for phrase, what, flat in ((said.STATIONARY, "stationary", house.stationary), (said.FAST_MOVING, "fast moving", -house.fast_moving)):
        told = next((sighting.words for sighting in sightings if sighting.words.says(phrase)), None)
        if told and fresh:
            add(what, [Step(flat=flat)], Fact(what, Source.STATED, told.line))
        elif fresh and any(sighting.words.mentions(phrase) or sighting.words.says(said.MOVING if flat > 0 else said.STATIONARY) for sighting in sightings):
            continue
        elif intent.says(phrase):
            add(what, [Step(flat=flat), *[NOTHING] * (flat not in intent.modifiers())])
        elif told or not sightings or (flat in intent.modifiers() and not any(sighting.words.mentions(phrase) for sighting in sightings)):
            add(what, [NOTHING, *[Step(flat=flat)] * bool(told or flat in intent.modifiers() or fighter.npc)])
    least, most = house.poor_vision
    if scene.vision:
        add("poor vision", [Step(flat=-scene.vision.value), *[NOTHING] * (not scene.vision_holds or fighter.npc)], scene.vision)
    elif written := [flat for flat in intent.modifiers() if least <= -flat <= most]:
        add("poor vision", [Step(flat=written[0])] if scene.dim or intent.mentions(said.POOR_LIGHT) else [NOTHING])
    elif (scene.dim and len(chance.check.quoted) < 2) or intent.mentions(said.POOR_LIGHT):
        add("poor vision", [NOTHING, *(Step(flat=-flat) for flat in range(least, most + 1, 5))])
    if others := scene.allowances - {-scene.vision.value if scene.vision else 0}:
        add("given", [NOTHING, *(Step(flat=flat) for flat in others)])


def _range(chance: Chance, fighter: Fighter, arm: Arm, intent: Intent, sightings: list[Sighting], table: Table) -> tuple[str, list[Step], Fact[object] | None]:
    listed = (arm.listed and arm.listed.range) or intent.listed_range
    told = distances(sightings, fighter)
    moved = intent.move.value if intent.move else 0
    metres = [far.value + change for far in told for change in dict.fromkeys((0, -moved, moved))]
    fact = told[0] if told else None
    if intent.distance:
        metres, fact = [intent.distance.value], Fact(intent.distance.value, Source.STATED, intent.distance.line)
    if not (listed and metres) or (intent.moves and not intent.move and not intent.distance):
        named = next(((what, [Step(factor)]) for phrase, what, factor in _BANDS if intent.says(phrase)), None)
        if not named and not fighter.npc:
            table.lack(fighter, ("missile-chance",), "the weapon's range, and the distance in the log", f'weapons = [{{ name = "{arm.name}", range = 80 }}]')
        what, steps = named or ("range", [NOTHING, *(Step(factor) for _, _, factor in _BANDS)])
        return what, steps, None
    factors = [factor for far in metres if (factor := tables.range_factor(max(far, 0), listed, table.house))]
    if not factors:
        chance.out_of_range = Fact(f"{metres[0]} m, with a range of {listed}", Source.STATED, fact and fact.line)
    return f"{metres[0]} m, range {listed}", [Step(factor) for factor in factors] or [NOTHING], fact

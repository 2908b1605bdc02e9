"""A player's post: the intent, then the rolls."""

from dataclasses import dataclass

from tests.simulation.brp import phrases
from tests.simulation.brp.sheets import CRITICAL, FAILURE, SPECIAL, SUCCESS, Fighter, location, success_level
from tests.simulation.table import capital


@dataclass
class Action:
    actor: Fighter
    target: Fighter
    rank: int
    level: int = FAILURE
    damage: int = 0
    place: str = ""
    ignores_armor: bool = False


def percentile(table, chance):
    while (level := success_level(roll := table.die(100), chance)) is None:
        pass
    return roll, level


def post_round(table, fighter, target):
    table.new_post()
    person = fighter.person
    action, chance = _shot(table, fighter, target) if fighter.weapon.range else _melee(table, fighter, target)
    if person.always("posts rolls apart", [True, False, False]):
        table.new_post()
    skill = person.always("attack label", [fighter.weapon.name, fighter.weapon.name, "attack"])
    if not fighter.weapon.range and table.slips("skill-value: ten too many", chance):
        chance += 10
    action.level = _check(table, fighter, skill, chance, phrases.ATTACK_LEVELS)
    if action.level:
        _damage(table, action)
        _place(table, action)
    second, name = fighter.defense - 30, fighter.defense_name
    fighter.defenses = [_check(table, fighter, name, fighter.defense, phrases.LEVELS)]
    if table.slips("second-defense: at full skill", second):
        second += 30
    fighter.defenses.append(
        _check(table, fighter, person.always("second", phrases.SECONDS).format(defense=name), second, phrases.LEVELS)
    )
    if person.always("signs", [True, False, False, False]):
        signature = person.always("signature", phrases.SIGNATURES)
        table.write(person.screen_name, "____________")
        table.say(
            person,
            signature.format(
                name=fighter.name, dex=fighter.dex, weapon=fighter.weapon.name, attack=fighter.attack, life=fighter.life
            ),
        )
    return action


def _intend(table, fighter, plan):
    table.say(
        fighter.person, fighter.person.usually(phrases.INTENTS).format(n=table.round, plan=f"{fighter.name} {plan}")
    )


def _state_rank(table, fighter, rank):
    """Returns the rank that the table goes on with."""
    if rank != fighter.dex and fighter.person.always("states rank", [True, True, False]):
        if table.slips("dex-rank: too early", rank):
            rank = rank + 3 if rank + 3 != fighter.dex - 5 else rank + 2
        table.say(fighter.person, fighter.person.usually(phrases.RANKS).format(rank=rank))
    return rank


def _melee(table, fighter, target):
    person, rank = fighter.person, fighter.dex
    plan = table.any_of(phrases.ATTACKS, target=target.called, his=person.his, weapon=fighter.weapon.name)
    if table.round == 1 and table.slips("movement: an attack after a sprint"):
        plan = f"sprints {table.rng.randint(32, 44)}m and {plan}"
    elif table.round == 1 and rank % 2 == 0 and table.chance(0.4):
        plan, rank = f"runs {table.rng.randint(6, 15)}m, weapon in hand, and {plan}", rank // 2
    elif table.round == 1 and table.chance(0.4):
        plan, rank = f"draws {person.his} {fighter.weapon.name}, then {plan}", rank - 5
    elif table.chance(0.2):
        plan = f"steps {table.rng.randint(2, 5)}m to the side and {plan}"
    _intend(table, fighter, plan + person.usually(phrases.GUARDS[fighter.defense_name]))
    return Action(fighter, target, _state_rank(table, fighter, rank)), fighter.attack


def _shot(table, fighter, target):
    weapon, snap = fighter.weapon, fighter.dex < 11 or table.chance(0.3)
    metres, factor, band = table.rng.choice(
        [(weapon.range // 8, 2, "point blank"), (weapon.range // 2, 1, ""), (weapon.range + 20, 0.5, "medium range")]
    )
    how = "takes a snap shot at" if snap else "aims, and shoots"
    _intend(
        table,
        fighter,
        f"draws an arrow{' and' if snap else ','} {how} {target.called}, {metres}m away, with the {weapon.name}",
    )
    rank = _state_rank(table, fighter, fighter.dex - (5 if snap else 10))
    chance = int(fighter.attack * factor / (2 if snap else 1))
    if chance < fighter.attack and table.slips("missile-chance: at full skill", chance):
        chance = fighter.attack
    elif chance != fighter.attack and fighter.person.always("explains", [True, False]):
        reasons = " and ".join(filter(None, ["snap shot" * snap, band]))
        table.say(fighter.person, f"Bow is {fighter.attack}%, so {chance}% for {reasons}.")
    return Action(fighter, target, rank), chance


def _check(table, fighter, skill, chance, words):
    person = fighter.person
    roll, level = percentile(table, chance)
    if (
        not table.slipping
        and level == FAILURE
        and roll < chance + 15
        and table.slips("success-level: a failure called a success")
    ):
        level = SUCCESS
    elif (
        not table.slipping
        and level == SUCCESS
        and 5 < roll < chance / 2
        and table.slips("success-level: a success called a special")
    ):
        level = SPECIAL
    wording = person.always("checks", phrases.CHECKS)
    table.say(
        person, wording.format(skill=capital(skill), chance=chance, roll=roll, level=person.usually(words[level]))
    )
    return level


def roll_damage(table, fighter, special):
    """The dice as they are named, and the terms of the sum."""
    weapon = fighter.weapon
    bonus = fighter.bonus // 2 if weapon.range else fighter.bonus
    bonus_dice, bonus_terms = f"+1d{bonus}" * bool(bonus), table.dice(bool(bonus), bonus)
    if special and weapon.special == "slash":
        most = weapon.count * weapon.sides + weapon.plus
        return f"slash for maximum damage, {most}{bonus_dice}", [most, *bonus_terms]
    if special and weapon.special == "impale":
        weapon = weapon._replace(count=2 * weapon.count, plus=2 * weapon.plus)
    terms = table.dice(weapon.count, weapon.sides) + [weapon.plus] * bool(weapon.plus)
    if special and weapon.special == "crush":
        higher = {0: 4, 4: 6}.get(bonus)
        if higher:
            return f"crush, bonus one higher, {weapon.dice}+1d{higher}", [*terms, table.die(higher)]
        return f"crush, {weapon.dice} + max bonus {bonus}", [*terms, bonus]
    return f"{f'{weapon.special}, ' * special}{weapon.dice}{bonus_dice}", terms + bonus_terms


def added_up(terms, total, gap=""):
    return f"{f'{gap}+{gap}'.join(map(str, terms))} = {total}" if terms[1:] else str(total)


def _damage(table, action):
    fighter, special = action.actor, action.level >= SPECIAL
    person, weapon = fighter.person, fighter.weapon
    if not special and weapon.special != "crush" and table.slips("special-damage|damage-total: on a normal success"):
        special = True
    dice, terms = roll_damage(table, fighter, special)
    total = sum(terms)
    if not special and terms[1:] and table.slips("arithmetic|damage-total: added wrongly", total):
        total += 1
    elif not special and not fighter.bonus and table.slips("damage-total: a bonus that is not due"):
        dice, terms = f"{dice}+1d4", [*terms, table.rng.randint(2, 4)]
        total = sum(terms)
    working = added_up(terms, total, person.always("gaps", ["", " "]))
    kind, _, dice = dice.rpartition(", ")
    text = person.always("damages", phrases.DAMAGES).format(dice=dice, sum=working)
    if dice.isdigit():
        table.say(person, f"{capital(kind)}: {total}")
    else:
        table.say(person, f"{capital(kind)}. {text}" if kind else text)
    action.damage = total


def _place(table, action):
    person, chart = action.actor.person, action.actor.weapon.chart
    if action.level == CRITICAL and table.chance(0.4):
        action.place = table.rng.choice(["head", "chest"])
        action.ignores_armor = table.slips("critical-choice: both")
        table.say(
            person, f"I choose the {action.place}, {'and ignore' if action.ignores_armor else 'so it keeps its'} armor."
        )
        return
    face = table.die(20)
    action.place, action.ignores_armor = location(face, chart), action.level == CRITICAL
    other = location(face, "melee" if chart == "missile" else "missile")
    unmistakable = action.actor.weapon.range or chart == "melee"
    if other != action.place and unmistakable and table.slips("hit-location: the other chart"):
        action.place = other
    wording = person.always("places", phrases.PLACES)
    table.say(person, wording.format(face=face, place=action.place) + ", ignoring armor" * action.ignores_armor)

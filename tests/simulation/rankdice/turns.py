"""What a fighter does with a turn."""

from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.attacks import attack
from tests.simulation.rankdice.fumbles import recover
from tests.simulation.rankdice.rolling import Term, roll, show_roll, written
from tests.simulation.rankdice.sheets import points
from tests.simulation.rankdice.wounds import heal, lose
from tests.simulation.table import capital


def take_turn(table, fighter):
    for other in table.order:
        if other.now.stunned_by is fighter:
            other.now.stunned_by = None
            idle = not fighter.hp or fighter.helpless or fighter.now.recovering or fighter.now.disarmed
            if idle and other.hp:
                table.note(table.runner, ["{name} is no longer stunned"], name=other.short)
    foes, now = table.foes(fighter), fighter.now
    if not fighter.hp or not foes or _loses_turn(table, fighter):
        return
    if now.held_by:
        _struggle(table, fighter, now.held_by)
    elif now.holding:
        _squeeze(table, fighter, now.holding)
    elif fighter.npc or table.slipping:
        attack(table, fighter, table.rng.choice(foes))
    else:
        if table.calls_turns:
            table.note(table.runner, phrases.CALLS, name=fighter.name)
        _choose_action(table, fighter, table.rng.choice(foes))


def _loses_turn(table, fighter):
    person, now = fighter.person, fighter.now
    if now.stunned_by:
        if not (fighter.npc or now.recovering or now.disarmed) and table.slips("helpless: acting while stunned"):
            return False
        now.recovering = ""
        table.note(table.runner, ["{name} is stunned and loses the turn"], name=fighter.short)
        return True
    if now.recovering:
        return recover(table, fighter)
    if now.disarmed:
        table.say(person, person.emote(f"hangs back with the broken {fighter.weapon.name}"))
    return now.disarmed


def _choose_action(table, fighter, target):
    hurt = [ally for ally in table.allies(fighter) if ally.life - ally.hp > 5]
    if hurt and fighter.pool and table.chance(0.6):
        heal(table, fighter, table.rng.choice(hurt))
        return
    special = table.rng.choice(_specials(table, fighter, target)) if table.chance(0.2) else ""
    if special == "bull rush":
        _bull_rush(table, fighter, target)
        return
    if special == "coup":
        table.note(fighter.person, ["may I coup de grace {foe}?"], foe=target.called)
        table.note(table.runner, ["Yes, it's helpless. I'll allow the coup de grace, {name}"], name=fighter.name)
    landed = attack(table, fighter, target, special)
    if not (landed and target.hp and fighter.hp):
        return
    if special == "grapple":
        fighter.now.holding, target.now.held_by = target, fighter
        table.note(table.runner, ["{name} has {foe} in a grapple"], name=fighter.name, foe=target.called)
    elif table.numbers_rounds and table.slips("turn-order: a second turn in the round"):
        attack(table, fighter, target)


def _specials(table, fighter, target):
    weapon, specials = fighter.weapon, [""]
    if weapon.reach != "melee" or table.underwater:
        return specials
    specials += ["non-lethal", "pulled"]
    if target.npc and not target.helpless and not fighter.now.condition:
        plain = not any("damage" in each or "damage_trait" in each for each in fighter.standing_abilities)
        specials += ["bull rush"] + ["grapple"] * 4 * (plain and (weapon.small or weapon.kind == "unarmed"))
    return specials + ["coup"] * 4 * bool(target.npc and target.now.stunned_by)


def _strength_check(table, fighter):
    face, strength = table.die(20), fighter.trait("strength")
    if not table.hidden(fighter):
        show_roll(table, fighter.person, 20, [face], "strength check")
    if not fighter.npc:
        text = written(fighter.person, [Term(face, ""), Term(strength, "Str")], face + strength)
        table.say(fighter.person, fighter.person.aside(text))
    return face + strength


def _bull_rush(table, fighter, target):
    person = fighter.person
    table.say(person, f"{person.emote(f'lowers a shoulder and charges {target.called}')} {person.aside('Bull Rush')}")
    push, stand = _strength_check(table, fighter), _strength_check(table, target)
    table.note(table.runner, ["{foe} gets {n}", "{foe} resists with {n}"], foe=target.short, n=stand)
    if push <= stand:
        table.narrate(table.runner, ["It doesn't budge.", "It holds its ground."])
        return
    feet = push + 5 * table.slips("bull-rush: pushed too far", push)
    table.note(person, ["I push it back {feet} feet", "shoved {feet} ft", "that's {feet} feet back"], feet=feet)


def _struggle(table, monster, grappler):
    table.say(table.runner, capital(f"{monster.called} tries to escape the grapple. Strength check, {grappler.name}."))
    hold, escape = _strength_check(table, grappler), _strength_check(table, monster)
    outcome = "It breaks free" if escape > hold else "Still held"
    table.note(table.runner, ["{escape} against your {hold}. {outcome}"], escape=escape, hold=hold, outcome=outcome)
    if escape > hold:
        monster.now.held_by = grappler.now.holding = None


def _squeeze(table, fighter, target):
    person, weapon = fighter.person, fighter.weapon
    deed = person.emote(f"keeps hold of {target.called} and strikes with {person.his} {weapon.name}")
    table.say(person, f"{deed} {person.aside('grapple damage')}")
    terms = []
    if table.slips("grapple: rank dice after the grab"):
        show_roll(table, person, fighter.sides, faces := [table.rng.randint(20, 40) for _ in range(2)], "rank dice")
        terms.append(Term(points(faces), "rank"))
    rolled = sum(roll(table, fighter, weapon.count, weapon.sides, weapon.name))
    weak = bool(weapon.substance) and weapon.substance == target.weakness
    terms += [Term(rolled * (1 + weak), "", f"{rolled}x2" * weak), Term(fighter.trait("strength"), "Str")]
    total = sum(term.value for term in terms)
    table.say(person, person.aside(written(person, terms, total)))
    lose(table, target, total, ["no armor in a grapple"] * bool(target.armor))

"""A natural 1, the d6 that follows it, and serving the result."""

from tests.simulation.rankdice.rolling import Term, roll, show_roll, total_of, written
from tests.simulation.rankdice.sheets import points
from tests.simulation.rankdice.wounds import lose

TABLES = {
    "melee": ["opening", "trip", "drop", "self", "ally", "nothing"],
    "gun": ["broken", "jam", "drop", "ally", "self", "nothing"],
    "bow": ["broken", "string", "drop", "ally", "self", "nothing"],
    "magic": ["fizzle", "dazed", "backlash", "self", "ally", "nothing"],
}
RESULTS = {
    "opening": "{name} stumbles, and {foe} gets a free attack",
    "trip": "{name} trips and falls, and loses a turn getting up",
    "drop": "{name} drops the {weapon}. It takes a turn to get it back",
    "self": "{name} hits {oneself}. Roll your dice and take that damage",
    "ally": "{name} hits {ally} instead. Roll your dice",
    "nothing": "Lucky, just a miss",
    "broken": "The {weapon} breaks, and is useless until it is repaired",
    "jam": "The {weapon} jams. One round to fix it",
    "string": "The bowstring snaps. One round to fix it",
    "fizzle": "The spell fizzles",
    "dazed": "{name} is stunned by the flash for 1 round",
    "backlash": "Backlash! {name} can't cast for 1 round",
}
RECOVERIES = {
    "trip": "picks {oneself} up off the ground",
    "drop": "scrambles to pick up the {weapon}",
    "jam": "spends the turn clearing the jam",
    "string": "spends the turn restringing the bow",
    "dazed": "stands there blinking",
    "backlash": "waits for the magic to come back",
}


def fumble(table, fighter, target):
    person, weapon = fighter.person, fighter.weapon
    if table.slips("fumble-roll: no d6"):
        table.note(person, ["nat 1, miss", "a 1. that's a miss"])
        return
    table.note(person, ["nat 1", "ugh, a 1", "fumble!", "natural 1, rolling the d6"])
    allies = table.allies(fighter)
    rows = TABLES.get(weapon.kind, TABLES["melee"])
    while True:
        face = table.die(6)
        result = rows[face - 1]
        if (result == "ally" and len(allies) != 1 and len(table.order) > 2) or (
            result == "opening" and target.helpless
        ):
            continue
        show_roll(table, person, 6, [face], "fumble")
        if not ((result == "drop" and weapon.kind == "unarmed") or (result == "ally" and not allies)):
            break
        table.note(person, ["doesn't apply, rerolling", "can't happen here, so I roll again"])
    ally = allies[0].name if allies else ""
    table.note(table.runner, [RESULTS[result]], ally=ally, foe=target.called, **_words(fighter))
    if result in RECOVERIES:
        fighter.now.recovering = result
    elif result == "broken":
        fighter.now.disarmed = True
    elif result == "opening":
        table.free_attack(target, fighter)
    elif result in ("self", "ally"):
        _hurt(table, fighter, fighter if result == "self" else allies[0])


def _words(fighter):
    reflexive = "himself" if fighter.person.he == "he" else "herself"
    return {"name": fighter.name, "weapon": fighter.weapon.name, "oneself": reflexive}


def _hurt(table, fighter, victim):
    person, weapon = fighter.person, fighter.weapon
    count = 2 + sum(ability.get("rank_dice", 0) for ability in fighter.standing_abilities)
    terms = [Term(points(roll(table, fighter, count, table.set_dice or fighter.sides, "rank dice")), "")]
    if person.always("fumbles with the weapon", [True, False]):
        terms.append(Term(sum(roll(table, fighter, weapon.count, weapon.sides, weapon.name)), ""))
    total = total_of(terms)
    figure = written(person, terms, total) if terms[1:] else total
    table.say(person, person.aside(f"{figure} damage to {'myself' if victim is fighter else victim.name}"))
    taken = max(0, total - victim.armor)
    lose(table, victim, taken, [f"{taken} after armor"] * bool(victim.armor))


def recover(table, fighter):
    """Spend the lost turn. Returns False where the fighter attacks in it after all."""
    result, fighter.now.recovering = fighter.now.recovering, ""
    if table.slips("fumble-effect|helpless: the lost turn is played"):
        return False
    if table.chance(0.7):
        table.say(fighter.person, fighter.person.emote(RECOVERIES[result].format(**_words(fighter))))
    else:
        table.note(
            table.runner, ["{name} loses this turn", "Skipping {name}, who is still recovering"], name=fighter.name
        )
    return True

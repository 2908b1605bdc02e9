"""An attack, the reaction to it, and the outcome."""

from tests.simulation.stars import phrases
from tests.simulation.stars.sheets import ABILITIES, SHIELD_PERCENT
from tests.simulation.stars.wounds import deal_damage
from tests.simulation.table import capital


def throw(table, fighter, trait, power=0, stars=None):
    """Returns the stars, Power included, and the roll as its roller words it."""
    dice, person = getattr(fighter, trait), fighter.person
    rolled = sum(table.dice(dice, 2)) - dice if stars is None else stars
    count, blanks = rolled + power, dice - rolled
    words = f"{count} star{'s' * (count != 1)}"
    return count, person.always("rolls", phrases.FOE_ROLLS if fighter.npc else phrases.ROLLS).format(
        trait=trait.title(),
        dice=dice,
        power=f" + Power {power}" * bool(power),
        faces="★" * count + "☆" * blanks,
        stars=words,
        Stars=words.title(),
        count=count,
        blanks=table.rng.choice([", 1 moon", ", 1 skull"]) * bool(blanks),
    )


def spend(table, fighter, points):
    fighter.pp = max(0, fighter.pp - points)
    if not points or not fighter.person.always("counts Power", [True, True, False]):
        return
    if table.first_scene and table.slips("power-points: too many left", fighter.pp):
        fighter.pp += 1
    table.note(fighter.person, phrases.POWER_LEFT, pp=fighter.pp, power=fighter.power)


def strike(table, attacker, target):
    """Declare and roll an attack, and return its stars."""
    person, weapon = attacker.person, attacker.wielding
    if attacker.npc:
        stars, roll = throw(table, attacker, "might")
        deed = table.any_of(phrases.FOE_DEEDS, foe=attacker.called, target=target.name, weapon=weapon.word)
        table.say(person, f"{capital(deed)} {roll}")
        return stars
    deed = table.any_of(phrases.DEEDS, target=target.called, his=person.his, weapon=weapon.word)
    if attacker.sidearm and weapon is attacker.weapon and not table.slipping and attacker.uses_left:
        both = f"attacks {target.called} with {person.his} {weapon.word} and {attacker.sidearm.word}, both at once"
        deed = both if table.slips("dual-wield: both weapons in one action") else deed
    table.say(person, person.emote(deed, phrases.EMOTES))
    table.talk_over()
    attacker.used_ability = _use_ability(table, attacker)
    power = 0 if attacker.used_ability else _power(table, attacker)
    stars, roll = throw(table, attacker, "agility" if "R" in weapon.type else "might", power)
    if attacker.shield and stars > 1 and not table.slipping and table.slips("shield-bonus: on an attack"):
        percent = SHIELD_PERCENT[attacker.shield.tier]
        stars = stars * (100 + percent) / 100
        table.say(person, f"{roll}, plus {percent}% for the {attacker.shield.word} makes {stars:g}")
    else:
        table.say(person, roll)
    spend(table, attacker, power if attacker.pp else 0)
    _wear(table, attacker)
    return stars


def _power(table, fighter):
    if not fighter.pp:
        return int(table.first_scene and table.slips("power-points: spent from an empty pool"))
    return table.rng.randint(1, min(2, fighter.pp)) if table.chance(0.2) else 0


def _use_ability(table, fighter):
    if not (fighter.pp and fighter.wielding is fighter.weapon and table.chance(0.15)):
        return False
    fitting, unfitting = fighter.abilities
    name = ABILITIES[unfitting if table.slips("weapon-ability: the wrong class of weapon") else fitting]
    table.note(fighter.person, ["using {name}, 1 PP", "{name} for 1 PP", "spending 1 PP on {name}"], name=name)
    spend(table, fighter, 1)
    return True


def _wear(table, fighter):
    if fighter.uses_left is None or fighter.wielding is not fighter.weapon:
        return
    before = fighter.uses_left
    fighter.uses_left -= 1
    if fighter.person.always("counts durability", [True, True, False]):
        wordings = phrases.DURABILITY
        if table.slips("durability: a use not counted", fighter.uses_left):
            fighter.uses_left, wordings = before, ["durability is still {left}"]
        table.note(fighter.person, wordings, before=before, left=fighter.uses_left, weapon=fighter.weapon.word)


def react(table, defender):
    """Returns the stars of the defense, or None where there is none."""
    person = defender.person
    spent = table.outnumbered(defender) and defender.reactions >= defender.prowess
    defender.reactions += 1
    paying = spent and defender.pp > 0
    if (
        spent
        and not paying
        and (
            defender.npc
            or not table.clearly_spent(defender)
            or not table.slips("reaction-limit|power-points: one too many")
        )
    ):
        wordings = [f"{defender.name} has no reactions left."] if defender.npc else ["out of reactions, can't dodge"]
        table.narrate(person, wordings)
        return None
    shield = defender.shield
    percent = SHIELD_PERCENT[shield.tier] if shield else 0
    stars, roll = throw(table, defender, "might" if shield else "agility")
    if defender.npc:
        table.say(person, capital(person.usually(phrases.FOE_DODGES).format(foe=defender.called, roll=roll)))
        return stars
    text = person.usually(phrases.BLOCKS if shield else phrases.DODGES).format(roll=roll, shield=shield and shield.word)
    if paying:
        text = f"Paying 1 PP for another reaction. {text}"
    if shield and stars:
        if percent < 50 and not table.slipping and table.slips("shield-bonus: too large a percentage"):
            percent += 20
        total = f"{stars * (100 + percent) / 100:g}"
        text += ", " + person.usually(phrases.SHIELDING).format(
            n=stars, percent=percent, total=total, shield=shield.word
        )
    table.say(person, text)
    spend(table, defender, int(paying))
    return stars * (100 + percent) / 100


def resolve(table, attacker, target, stars):
    """The target reacts, and takes the damage of a hit. Returns whether it hit."""
    defense = react(table, target)
    if defense is None:
        hit = stars > 0
        table.narrate(table.runner, ["Hit." if hit else "No stars, so it misses anyway."])
    else:
        hit, wordings = stars > defense, None
        plain = not (attacker.npc or attacker.used_ability)  # An ability's PP may add a star.
        if stars == defense and stars and plain and table.slips("hit-call: a tie taken as a hit"):
            hit = True
        elif stars == defense and stars and not table.mistake and table.chance(0.1):
            hit, wordings = True, ["A tie, but I'm ruling that a hit this once.", "Tie. GM's call: I'll allow the hit."]
        table.note(
            table.runner,
            wordings or (phrases.HITS if hit else phrases.MISSES),
            attack=f"{stars:g}",
            defense=f"{defense:g}",
        )
    if hit:
        deal_damage(table, attacker, target)
    return hit


def attack(table, attacker, target):
    resolve(table, attacker, target, strike(table, attacker, target))


def receive_charge(table, fighter, foe):
    """A foe closes with the fighter, who strikes first with a longer weapon."""
    table.say(table.runner, capital(f"{foe.called} charges {fighter.name} from 3 tiles out."))
    outreaches = fighter.wielding.range > foe.weapon.range
    if outreaches or table.slips("preemptive-attack: without the reach"):
        table.note(fighter.person, ["preemptive attack!", "I get a preemptive attack as it comes in"])
        if resolve(table, fighter, foe, strike(table, fighter, foe)):
            if not outreaches:
                del table.opponents[foe]  # Its next charge would repeat the mistake, or contradict it.
            return False
    attack(table, foe, fighter)
    return True


def approach(table, fighter, foe):
    """Close with a foe whose weapon may reach further. Returns whether the fighter got past it."""
    person, runner = fighter.person, table.runner
    table.say(person, person.emote(f"charges {foe.called} from 3 tiles away", phrases.EMOTES))
    if foe.weapon.range <= fighter.wielding.range:
        attack(table, fighter, foe)
        return True
    stars, roll = throw(table, foe, "might")
    table.say(runner, f"{capital(foe.called)} gets a preemptive attack with its {foe.weapon.word}. {roll}")
    if stars and fighter.hp > 8 and table.chance(0.35):
        table.note(person, ["not dodging, sacrificial strike", "I'll take the hit. Sacrificial Strike"])
        deal_damage(table, foe, fighter)
    elif resolve(table, foe, fighter, stars):
        if not (fighter.hp and table.slips("preemptive-attack: an attack after a failed pass")):
            return False
    else:
        table.narrate(runner, ["You're past the point.", "You pass its weapon and may attack."])
    if fighter.hp:
        attack(table, fighter, foe)
    return True

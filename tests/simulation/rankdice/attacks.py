"""One attack, from the declaration to the hit or miss."""

from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.damage import Blow, deal_damage
from tests.simulation.rankdice.declarations import declare
from tests.simulation.rankdice.fumbles import fumble
from tests.simulation.rankdice.rolling import HOST, Term, show_roll, total_of, written
from tests.simulation.rankdice.sheets import DEFENSES, TRAITS
from tests.simulation.rankdice.wounds import take_hit

SIDESTEP, STONE_SKIN, COUNTER = DEFENSES


def attack(table, attacker, target, special=""):
    """Returns whether it landed."""
    abilities = declare(table, attacker, target, special)
    abilities += attacker.standing_abilities
    _state_dc(table, target)
    bonuses = _strike_bonuses(table, attacker, abilities)
    face = _roll_strike(table, attacker, target, total_of(bonuses))
    if face == 1:
        fumble(table, attacker, target)
        return False
    critical = face >= min((ability.get("crit_from", 20) for ability in abilities), default=20)
    if not _state_strike(table, attacker, target, face, bonuses, critical):
        _counter(table, target, attacker, special)
        return False
    if _evades(table, target):
        return False
    dealt = deal_damage(table, Blow(attacker, target, abilities, critical or special == "coup", special))
    take_hit(table, target, dealt, attacker)
    if target.hp and any("stun" in ability.get("grants", []) for ability in abilities):
        target.now.stunned_by = attacker
        table.note(table.runner, ["{foe} is stunned until {name}'s next turn"], foe=target.short, name=attacker.name)
    return True


def _state_dc(table, target):
    if target.npc or target.now.recovering or not target.person.always("states DC", [True, False, False]):
        return
    dc, usual = target.dc, 10 + target.trait("quickness")
    if target.now.stunned_by and usual > 10 and table.slips("helpless: Quickness kept in the DC", 10):
        dc = usual
    elif not (target.helpless or target.now.condition) and table.slips("defense-dc: overstated", dc):
        table.note(target.person, phrases.DEFENSE_DCS, dc=dc + 2)
        table.misstated_dc[target] = dc + 2
        return
    if target not in table.misstated_dc:
        table.note(target.person, phrases.DEFENSE_DCS, dc=dc)
    if dc != target.dc:
        table.misstated_dc[target] = dc


def _strike_bonuses(table, attacker, abilities):
    trait = attacker.trait_for("strike_trait")
    terms = [Term(attacker.trait(trait), TRAITS[trait])]
    terms += [Term(ability.get("strike", 0), ability["name"]) for ability in abilities]
    terms += [Term(-attacker.penalty, attacker.now.condition.lower()), Term(-5 * table.underwater, "underwater")]
    return [term for term in terms if term.value]


def _roll_strike(table, attacker, target, bonus):
    def unclear(face):
        """The target's DC can be read two ways, and this roll falls between them."""
        doubtful = target.now.recovering or target in table.misstated_dc
        return face + bonus < 1 or (doubtful and 8 <= face + bonus < 12 + target.traits["quickness"])

    person, face = attacker.person, table.die(20)
    while unclear(face) or (face == 1 and (attacker.npc or table.underwater)):
        face = table.die(20)
    if table.hidden(attacker):
        return face
    host, hits = HOST, 1 < face < 19 and face + bonus >= target.dc
    poor = max(2, target.dc - bonus - 3)
    if not attacker.npc and hits:
        if not table.forum and table.slips("forged-roll: a look-alike host"):
            host = table.rng.choice(["0nlineHost", "OnIineHost", "OnlineH0st"])
        elif (
            poor + bonus < target.dc and attacker.weapon.kind != "magic" and table.slips("reroll: a miss rolled again")
        ):
            show_roll(table, person, 20, [poor], "strike")
        elif 0 < poor + bonus < target.dc and not table.mistake and table.chance(0.02):
            show_roll(table, person, 20, [poor], "strike")
            table.note(
                table.runner,
                ["Roll that again {name}, I wasn't ready", "{name}, I'll allow a reroll"],
                name=attacker.name,
            )
    show_roll(table, person, 20, [face], "strike", host)
    if not (attacker.npc or table.forum or table.mistake) and face > 1 and table.chance(0.015):
        show_roll(table, person, 20, table.dice(1, 20), "strike")
        table.note(person, ["double click, first one stands", "oops, ignore the second roll"])
    return face


def _state_strike(table, attacker, target, face, bonuses, critical):
    """Returns whether the table took it as a hit."""
    person = attacker.person
    style = "bare" if table.hidden(attacker) else person.always("strike", ["bare", "bare", "sum", "sum", "quoted"])
    if face == 20 and not table.hidden(attacker):
        table.note(person, phrases.CRITICALS)
        return True
    terms = [Term(face, ""), *bonuses]
    total = total_of(terms)
    if not (attacker.npc or critical or target.now.recovering or target in table.misstated_dc):
        terms, total = _mistaken_strike(table, attacker, terms, style)
    if style == "sum" and bonuses:
        text = written(person, terms, total)
    else:
        wordings = phrases.QUOTED_STRIKES if style == "quoted" and not attacker.npc else phrases.BARE_STRIKES
        text = person.usually(wordings[1:4] if attacker.npc else wordings).format(face=terms[0].value, total=total)
    hit = critical or total >= target.dc
    if critical:
        table.say(person, person.aside(f"{text}, natural 20, a crit" if face == 20 else f"{text}, a crit with Impact"))
        return True
    knows_dc = attacker.npc or not target.npc or table.shows_figures
    if knows_dc and person.always("calls own hits", [True, True, False]):
        sure = not (attacker.npc or target.now.recovering or target.helpless or table.slipping)
        hit = hit or (sure and total >= target.dc - 3 and table.slips("hit-call: a hit below the DC"))
        table.say(person, person.aside(f"{text}, {person.usually(phrases.HITS if hit else phrases.MISSES)}"))
        return hit
    table.say(person, person.aside(text))
    if not (hit or attacker.npc or table.mistake) and total == target.dc - 1 and table.chance(0.3):
        table.note(table.runner, ["One short, but I'll allow it. Hit.", "DM's call: that counts as a hit"])
        return True
    if not hit or table.chance(0.7):
        table.note(target.person, phrases.HITS if hit else phrases.MISSES)
    return hit


def _mistaken_strike(table, attacker, terms, style):
    face, right = terms[0].value, total_of(terms)
    if attacker.weapon.kind == "magic":
        return terms, right
    if style == "quoted" and face < 14 and face + 4 != right and table.slips("misquoted-roll: a higher face", face):
        return [Term(face + 4, ""), *terms[1:]], right + 4
    if style == "sum" and terms[1:] and table.slips("arithmetic|strike-total: a strike added wrongly", right):
        return terms, right + 1
    left_out = {"underwater": "underwater: no -5 to strike"}
    if attacker.penalty:
        left_out[attacker.now.condition.lower()] = "condition-penalty: left off a strike"
    for term in terms[1:]:
        if term.label in left_out and right - term.value != face and table.slips(left_out[term.label], right):
            return [other for other in terms if other is not term], right - term.value
    plain = len(terms) == 2 and terms[1].label in TRAITS.values() and not attacker.now.condition
    if plain and table.slips("strike-total: too large a bonus", right):
        excess = attacker.unexplainable("strike")
        return [terms[0], terms[1]._replace(value=terms[1].value + excess)], right + excess
    return terms, right


def _may_defend(table, fighter, skill):
    hindered = fighter.helpless or fighter.now.recovering or fighter.now.surprised
    return fighter.ready([skill]) and not (table.training or hindered)


def _evades(table, target):
    surprised = target.now.surprised and target.ready([SIDESTEP]) and table.slips("surprised: an evade")
    if not (surprised or (_may_defend(table, target, SIDESTEP) and table.chance(0.5))):
        return False
    target.now.uses[SIDESTEP["name"]] += 1
    if not surprised and target.ready([STONE_SKIN]) and table.slips("defense-skill-limit: two against one attack"):
        target.now.uses[STONE_SKIN["name"]] += 1
        table.note(target.person, ["using Stone Skin and Sidestep", "Sidestep, and Stone Skin as well"])
    else:
        table.note(target.person, phrases.EVADES)
    return True


def _counter(table, fighter, attacker, special):
    if special == "counter" or fighter.weapon.reach != "melee" or fighter.now.disarmed:
        return
    if not _may_defend(table, fighter, COUNTER):
        return
    if attacker.weapon.reach == "melee" or table.slips("counter-type: melee against a shot or spell"):
        fighter.now.uses[COUNTER["name"]] += 1
        attack(table, fighter, attacker, "counter")

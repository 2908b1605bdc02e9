"""Rolling damage and stating its total."""

from dataclasses import dataclass

from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.rolling import Term, roll, show_roll, total_of, written
from tests.simulation.rankdice.sheets import TRAITS, Fighter, points


@dataclass
class Blow:
    attacker: Fighter
    target: Fighter
    abilities: list
    critical: bool
    special: str


def deal_damage(table, blow):
    """Returns the total that the table went on with, before armor."""
    attacker, person = blow.attacker, blow.attacker.person
    rank_faces, weapon_faces = _roll_dice(table, blow)
    terms = _terms(table, blow, points(rank_faces), weapon_faces)
    shown = not table.hidden(attacker) and person.always("shows sums", [True, True, False])
    total = total_of(terms)
    if blow.special == "non-lethal" or table.underwater:
        return _state_reduced(table, blow, terms, shown)
    if not attacker.npc and not attacker.now.condition:
        terms, total = _mistaken(table, blow, terms, shown, rank_faces)
    if not (attacker.npc or table.mistake) and table.chance(0.04):
        _state(table, blow, terms, total + 2, shown)
        _correct(table, attacker, total + 2, total)
    else:
        _state(table, blow, terms, total, shown)
    return total


def _roll_dice(table, blow):
    attacker, weapon = blow.attacker, blow.attacker.weapon
    count = 2 + sum(ability.get("rank_dice", 0) for ability in blow.abilities)
    sides = table.set_dice or attacker.sides
    open_to_slips = not (attacker.npc or table.training)
    if open_to_slips and table.slips("rank-dice: larger dice"):
        sides += 4
    elif open_to_slips and not table.mistake and table.chance(0.015):
        roll(table, attacker, count, sides + 10, "rank dice")
        table.note(attacker.person, ["wrong dice, sorry", "oops, typo, those aren't my dice"])
    if open_to_slips and sides < 80 and table.slips("impossible-roll: a face above the sides"):
        rank_faces = [sides + 3, *table.dice(count - 1, sides)]
        show_roll(table, attacker.person, sides, rank_faces, "rank dice")
    else:
        rank_faces = roll(table, attacker, count, sides, "rank dice")
    larger = open_to_slips and table.slips("weapon-dice: a larger die")
    return rank_faces, roll(table, attacker, weapon.count, weapon.sides + 2 * larger, weapon.name)


def _weak(table, blow):
    return not table.training and blow.target.weakness and blow.target.weakness == blow.attacker.weapon.substance


def _terms(table, blow, rank, weapon_faces):
    """Rank points, then the weapon, then the rest."""
    attacker, person = blow.attacker, blow.attacker.person
    label = person.always("rank label", ["", "rank", "pts"])
    terms = [_doubled(person, rank, label) if blow.critical else Term(rank, label)]
    arm, weapon = sum(weapon_faces), attacker.weapon.name.split()[-1]
    if _weak(table, blow):
        terms.append(_doubled(person, arm, weapon))
    else:
        apart = len(weapon_faces) > 1 and person.always("faces apart", [True, False])
        terms.append(Term(arm, weapon, " + ".join(map(str, weapon_faces)) if apart else ""))
    trait = attacker.trait_for("damage_trait")
    rest = [] if blow.special == "pulled" else [Term(attacker.trait(trait), TRAITS[trait])]
    rest += [Term(ability.get("damage", 0), ability["name"]) for ability in blow.abilities]
    if person.always("penalty on damage", [True, False]) and total_of(terms + rest) > attacker.penalty:
        rest.append(Term(-attacker.penalty, attacker.now.condition.lower()))
    return terms + [term for term in rest if term.value]


def _doubled(person, value, label):
    return Term(2 * value, label, person.always("doubling", ["", "{}x2", "({} x 2)", "{}*2"]).format(value))


def _mistaken(table, blow, terms, shown, rank_faces):
    rank, weapon, *rest = terms
    right, scored, attacker = total_of(terms), points(rank_faces), blow.attacker
    weak, plain = _weak(table, blow), not blow.critical and not _weak(table, blow) and not blow.special
    wrong = {}
    if blow.critical and scored and blow.special != "coup" and not weak:
        wrong["crit-doubling: nothing doubled"] = [Term(scored, rank.label), weapon, *rest]
        wrong["crit-doubling: the weapon doubled too"] = [
            rank,
            Term(2 * weapon.value, weapon.label, f"{weapon.value}x2"),
            *rest,
        ]
    if weak and scored and shown and not blow.critical:
        wrong["weakness|crit-doubling: rank points doubled too"] = [
            Term(2 * scored, rank.label, f"{scored}x2"),
            weapon,
            *rest,
        ]
    if blow.special == "pulled" and not weak and not blow.critical and shown:
        wrong["pulled-punch: the weapon left out"] = [rank, *rest]
    if plain and shown and scored:
        wrong["poynt-score: points misread"] = [Term(scored + 1, rank.label), weapon, *rest]
    excess = attacker.unexplainable("damage")
    if plain and rest and rest[0].label in TRAITS.values() and excess < 9:
        name = "damage-total" if shown else "damage-total|poynt-score|crit-doubling|weakness"
        wrong[f"{name}: too large a trait"] = [rank, weapon, rest[0]._replace(value=rest[0].value + excess), *rest[1:]]
    for kind, wrong_terms in wrong.items():
        total = total_of(wrong_terms)
        innocent = total in (0, right - blow.target.armor) or (attacker.weapon.substance and not weak and not shown)
        expected = scored if kind.startswith("poynt") else right if shown else None
        if not innocent and table.slips(kind, expected):
            return wrong_terms, total
    if shown and table.slips("arithmetic: damage added wrongly", right):
        return terms, right + table.rng.choice([1, 2, 10])
    return terms, right


def _state(table, blow, terms, total, shown):
    person = blow.attacker.person
    if shown and len(terms) > 1:
        text = written(person, terms, total) + person.always("unit", ["", "", " dmg", " damage"])
    else:
        wordings = phrases.BARE_TOTALS[:2] if blow.attacker.npc else phrases.BARE_TOTALS
        text = person.usually(wordings).format(total=total)
    if _weak(table, blow) and table.chance(0.6):
        text += f", {blow.attacker.weapon.name.split()[-1]} doubled for {blow.target.weakness}"
    table.say(person, person.aside(text))


def _correct(table, attacker, wrong, right):
    if table.chance(0.5):
        table.note(attacker.person, phrases.CORRECTIONS, wrong=wrong, right=right)
    else:
        table.note(table.runner, phrases.RUNNER_CORRECTIONS, wrong=wrong, right=right, name=attacker.name)
        table.narrate(attacker.person, phrases.APOLOGIES)


def _state_reduced(table, blow, terms, shown):
    person, whole = blow.attacker.person, total_of(terms)
    if table.underwater:
        quarters, kind, wordings = 3, "underwater: full damage", [", less a quarter is", " x 3/4 =", ", underwater so"]
    else:
        quarters, kind, wordings = 2, "non-lethal: not halved", [", halved to", ", half is", " / 2 ="]
    reduced = (whole * quarters + 3 * person.always("rounds up", [True, False, False])) // 4
    clear = not (blow.attacker.npc or blow.attacker.now.condition or blow.critical or _weak(table, blow))
    if clear and whole > 7 and table.slips(kind):
        _state(table, blow, terms, whole, shown)
        return whole
    if shown:
        table.say(person, person.aside(f"{written(person, terms, whole)}{person.usually(wordings)} {reduced}"))
    else:
        _state(table, blow, terms, reduced, shown)
    return reduced

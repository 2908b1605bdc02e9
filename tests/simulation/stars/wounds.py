"""The damage of a hit, and the life left after it."""

from tests.simulation.stars import phrases
from tests.simulation.stars.sheets import DAMAGE
from tests.simulation.table import capital


def deal_damage(table, attacker, target):
    least, most = DAMAGE[attacker.wielding.tier]
    roll = table.rng.randint(least, most)
    counts_own = not attacker.npc and table.shows_figures and attacker.person.always("works out damage", [True, False])
    person = attacker.person if counts_own else table.runner
    if attacker.damage + roll > target.armor:
        taken = _work_out(table, person, attacker, target, roll)
    elif (
        attacker.damage + most <= target.armor
        and not attacker.used_ability
        and table.slips("minimum-damage: nothing dealt", least)
    ):
        table.say(person, "The armor soaks it all, so 0 damage.")
        return
    else:
        taken = least
        table.note(person, phrases.SOAKED, total=taken)
    _lose(table, target, taken)


def _work_out(table, person, attacker, target, roll):
    stat, armor, most = attacker.damage, target.armor, DAMAGE[attacker.wielding.tier][1]
    wording, miscount = person.usually(phrases.SUMS), 0
    shown = "{stat}" in wording
    plain = shown and not attacker.used_ability  # What an ability does to damage is not written.
    if plain and table.slips("damage-total|item-tag: more than the tier gives"):
        roll = most + 2
    elif plain and armor > 1 and roll == most and table.slips("armor: not taken off", stat + roll - armor):
        armor = 0
    elif plain and stat + roll - armor >= most and table.slips("arithmetic|damage-total|armor: added wrongly"):
        miscount = most + armor
    total = stat + roll - armor + miscount
    figures = {"stat": stat, "roll": roll, "weapon": attacker.wielding.word}
    figures |= {"less": f" - {armor}" * bool(armor), "less_named": f" - {armor} armor" * bool(armor)}
    if shown and not table.mistake and table.chance(0.04):
        table.say(person, wording.format(total=total + 1, **figures))
        table.note(person, ["oops, {total}", "sorry, that's {total}", "I mean {total} damage"], total=total)
    else:
        table.say(person, wording.format(total=total, **figures))
    return total


def _lose(table, target, taken):
    runner = table.runner
    target.hp = max(0, target.hp - taken)
    if runner.always("gives", [True, False, False]):
        table.say(runner, f"/give {target.name} -{taken} life")
    if not target.hp:
        table.say(runner, capital(f"{target.called} goes down. {target.name} 0/{target.life}."))
        return
    if target.npc and not table.shows_figures:
        return
    provable = taken > 2 and target.hp + 2 != target.life - target.hp and target not in table.may_have_healed
    if provable and table.slips("hp-ledger: too many left", target.hp):
        target.hp += 2
    table.may_have_healed.discard(target)
    own = not target.npc and target.person.always("keeps count", [True, False])
    figures = {"name": target.name, "hp": target.hp, "life": target.life}
    table.note(target.person if own else runner, phrases.OWN_HP if own else phrases.OTHERS_HP, **figures)
    table.may_lag()

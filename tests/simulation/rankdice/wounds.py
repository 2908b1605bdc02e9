"""Armor, hit points, healing and the scoreboard."""

from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.sheets import DEFENSES
from tests.simulation.table import capital

STONE_SKIN = DEFENSES[1]


def take_hit(table, target, dealt, attacker):
    shielder = _body_shield(table, target) if attacker.npc else None
    target = shielder or target
    armor, parts = target.armor, []
    guarded = not (shielder or table.training or target.helpless or target.now.recovering or target.now.surprised)
    if guarded and target.ready([STONE_SKIN]) and dealt > armor + 4 and table.chance(0.5):
        target.now.uses[STONE_SKIN["name"]] += 1
        taken = dealt - armor - 4
        parts.append(f"using Stone Skin, {dealt} - 4{f' - {armor} armor' * bool(armor)} = {taken}")
    elif armor:
        taken = max(0, dealt - armor)
        wording = target.person.usually(phrases.ARMOR) if dealt >= armor else "armor stops all of it"
        if "{armor}" in wording and taken > 2 and table.slips("armor: too much taken off", taken):
            armor, taken = armor + 2, taken - 2
        elif target.npc and dealt < target.hp and taken and table.slips("armor: not taken off", taken):
            wording, taken = "It takes the full {taken}", dealt
        parts.append(wording.format(dealt=dealt, armor=armor, taken=taken))
    else:
        taken = dealt
    lose(table, target, taken, parts)


def lose(table, target, taken, parts=()):
    person, parts, before = target.person, list(parts), target.hp
    target.hp = max(0, target.hp - taken)
    if not target.hp:
        _fall(table, target, parts)
        return
    if not target.npc or table.shows_figures or table.slipping:
        off = taken > 8 and not table.slipping and target.hp + 7 < before
        if off and table.slips(
            "hp-ledger|armor: too many left" if not parts else "hp-ledger: too many left", target.hp
        ):
            target.hp += 7
        if table.slipping or target.npc or person.always("keeps count", [True, True, True, False]):
            parts.append(count(table, target, person.usually(phrases.OTHERS_HP if target.npc else phrases.OWN_HP)))
    story = table.rng.choice(phrases.WINCES) if target.npc else ""
    figures = person.aside(". ".join(parts)) if parts else ""
    if story or figures:
        table.say(person, f"{story} {figures}".strip())
        table.may_lag()


def count(table, fighter, wording):
    shown = fighter.life - fighter.hp if table.counts_taken else fighter.hp
    return wording.format(name=fighter.short, hp=fighter.hp, count=shown, life=fighter.life)


def _fall(table, fighter, parts):
    for other in table.order:
        if other.now.holding is fighter or other.now.held_by is fighter:
            other.now.holding = other.now.held_by = None
    if fighter.npc:
        figures = fighter.person.aside(f"{parts[0]}.") + " " if parts else ""
        table.say(fighter.person, figures + capital(table.any_of(phrases.DEATHS, foe=fighter.called)))
    else:
        last = fighter.person.usually(["0 hp, I'm down", "that puts me at 0", "0 left, out cold"])
        table.say(fighter.person, fighter.person.aside(". ".join([*parts, last])))


def _body_shield(table, target):
    friends = [ally for ally in table.allies(target) if not (ally.helpless or ally.now.recovering) and ally.hp > 20]
    if not friends or target.grappling:
        return None
    shielder = next((ally for ally in friends if ally.now.shielded_in == table.round), None)
    if shielder:
        if not (table.numbers_rounds and table.slips("body-shield: twice in a round")):
            return None
    elif table.chance(0.1):
        shielder = table.rng.choice(friends)
    else:
        return None
    person = shielder.person
    shielder.now.shielded_in = table.round
    words = person.usually(["Body Shield on {}", "body shielding {}", "Body Shield, I take the hit for {}"])
    table.say(person, f"{person.emote(f'dives in front of {target.name}')} {person.aside(words.format(target.name))}")
    return shielder


def heal(table, healer, patient):
    person = healer.person
    amount = min(healer.pool, patient.life - patient.hp, table.rng.randint(4, 12))
    wording = person.usually(phrases.HEALS)
    if (
        table.first_combat
        and healer.pool + 3 <= patient.life - patient.hp
        and table.slips("hp-ledger: more healed than the pool holds")
    ):
        amount, wording = healer.pool + 3, phrases.HEALS[1]
    words = wording.format(n=amount, pool=healer.healing, rest=healer.pool - amount, name=patient.name)
    table.say(person, f"{person.emote(f'lays glowing hands on {patient.name}')} {person.aside(words)}")
    healer.pool = max(0, healer.pool - amount)
    patient.hp += amount
    if table.chance(0.7):
        wording = patient.person.usually(["thanks! {count}/{life}", "back up to {hp}", "{count}/{life}, ty"])
        table.say(patient.person, patient.person.aside(count(table, patient, wording)))


def show_board(table, heading=""):
    runner = table.runner
    listed = [fighter for fighter in table.order if fighter.hp and (table.shows_figures or not fighter.npc)]
    wording = runner.always("board", ["{name} {count}/{life}", "{name}: {count}/{life}", "{name} {hp}"])
    if table.counts_taken:
        wording = "{name} {count}/{life}"
    board = runner.always("separator", phrases.BOARD_SEPARATORS).join(count(table, each, wording) for each in listed)
    if board:
        table.say(runner, runner.aside(heading + board))

"""The GM's summation of a round."""

from math import ceil

from tests.simulation.brp import phrases
from tests.simulation.brp.posts import Action, added_up, percentile, roll_damage
from tests.simulation.brp.sheets import CRITICAL, FAILURE, SPECIAL, SUCCESS, location, part
from tests.simulation.table import capital

LEVEL_NAMES = ["failure", "success", "special", "critical"]


class Paragraph:
    """One action's sentences, which make one line."""

    def __init__(self, table, head):
        self.table, self.head, self.sentences = table, head, []

    def add(self, sentence):
        self.sentences.append(capital(sentence))

    def end(self):
        if self.sentences:
            self.table.say(self.table.runner, self.head + " ".join(self.sentences))


def sum_up(table, actions):
    runner = table.runner
    table.say(runner, runner.usually(phrases.HEADINGS).format(n=table.round))
    bleeders = [fighter for fighter in table.everyone if fighter.bleeding and fighter.hp]
    actions = sorted(actions, key=lambda action: -action.rank)
    steady = table.round > 1 and len(actions) > 1 and not any(action.actor.weapon.range for action in actions)
    unaffected = any(actions[-1].target not in (action.actor, action.target) for action in actions[:-1])
    if steady and unaffected and table.slips("action-order: the slowest first"):
        actions.insert(0, actions.pop())
    for action in actions:
        paragraph = Paragraph(table, runner.always("heads", phrases.RANK_HEADS).format(rank=action.rank))
        if action.target.out and not action.actor.out:
            paragraph.add(f"{action.target.called} is already down, so {action.actor.called} holds back.")
        elif not action.actor.out:
            _resolve(table, action, paragraph)
        paragraph.end()
    for fighter in bleeders:
        fighter.hp = max(0, fighter.hp - fighter.bleeding)
        fighter.out = fighter.out or not fighter.hp
        table.say(runner, capital(f"{fighter.called} bleeds for {fighter.bleeding}. {_hit_points(table, fighter)}"))
    table.say(runner, runner.usually(phrases.CLOSINGS).format(n=table.round + 1))


def _roll(table, chance, highest=CRITICAL):
    roll, level = percentile(table, chance)
    while level > highest:
        roll, level = percentile(table, chance)
    wording = table.runner.always("checks", phrases.FOE_CHECKS)
    return level, wording.format(chance=chance, roll=roll, level=LEVEL_NAMES[level])


def _resolve(table, action, paragraph):
    actor, target = action.actor, action.target
    if actor.npc:
        action.level, rolled = _roll(table, actor.attack, SPECIAL)
        paragraph.add(f"{actor.called} attacks {target.name} with a {actor.weapon.name} {rolled}.")
    else:
        verb = ["misses", "hits", "gets a special on", "gets a critical on"][action.level]
        paragraph.add(f"{actor.name} {verb} {target.called}.")
    if not action.level:
        return
    landed = action.level - _defend(table, action, paragraph)
    if landed <= FAILURE:
        if (
            action.level == SUCCESS
            and not actor.npc
            and not table.slipping
            and table.slips("defense-outcome: a stopped blow lands")
        ):
            paragraph.add("The blow lands anyway.")
            _wound(table, action, paragraph)
        else:
            paragraph.add(table.any_of(["No damage.", "Dodged." if target.dodges else "Parried."]))
        return
    if landed < action.level:
        paragraph.add(f"That brings it down to a {'normal hit' if landed == SUCCESS else 'special'}.")
        action.ignores_armor = False
    if actor.npc or (landed == SUCCESS and action.level > SUCCESS):
        dice, terms = roll_damage(table, actor, landed >= SPECIAL)
        action.damage = sum(terms)
        paragraph.add(f"{'' if actor.npc else 'Rerolling the damage, '}{dice}: {added_up(terms, action.damage)}.")
    if actor.npc:
        action.place = location(face := table.die(20), actor.weapon.chart)
        paragraph.add(f"Location {face}.")
    _wound(table, action, paragraph)
    if landed >= SPECIAL and actor.weapon.special == "knockback" and not target.out:
        _stun(table, target, paragraph)


def _stun(table, target, paragraph):
    roll = table.die(100)
    rounds = ceil(roll / target.con) - 3
    if rounds < 1:
        paragraph.add(f"{target.name} stays upright, and {roll} against CON {target.con} means no stun.")
        return
    rounds += 2 * (not table.slipping and table.slips("stun: too many rounds"))
    paragraph.add(f"Stun roll against CON {target.con} is {roll}: {target.name} is stunned for {rounds} rounds.")
    paragraph.add(f"{target.name} is knocked off the ledge, and out of the fight.")
    target.out = True


def _defend(table, action, paragraph):
    """Returns the level of the defense."""
    target, used = action.target, table.defenses_used[action.target]
    if action.actor.weapon.range:
        return FAILURE
    table.defenses_used[target] += 1
    if used > 1:
        paragraph.add(f"{target.called} has no defenses left.")
        return FAILURE
    name = f"{'second ' * used}{target.defense_name}"
    if target.npc:
        level, rolled = _roll(table, target.defense - 30 * used, FAILURE if action.level == CRITICAL else CRITICAL)
    else:
        level, rolled = target.defenses[used], ""
    outcome = ["fails", "succeeds", "is a special", "is a critical"][level]
    paragraph.add(f"{target.called}'s {name} {outcome}{' ' * bool(rolled)}{rolled}.")
    return level


def _hit_points(table, fighter):
    return table.runner.usually(phrases.HIT_POINTS).format(name=fighter.name, hp=fighter.hp, life=fighter.life)


def _wound(table, action, paragraph):
    target, dealt, place = action.target, action.damage, action.place
    armor = 0 if action.ignores_armor else target.armor[part(place)]
    taken = max(0, dealt - armor)
    threshold = target.thresholds[part(place)]
    if armor > 1 and 0 < taken < threshold - 1 and not table.slipping and table.slips("armor: too little", taken):
        armor, taken = armor - 1, taken + 1
    if action.ignores_armor:
        paragraph.add(f"All {dealt} goes to the {place}, ignoring armor.")
    elif not taken:
        paragraph.add(f"The {armor} points of armor on the {place} stop all {dealt} of it.")
        return
    else:
        paragraph.add(table.runner.usually(phrases.ARMOR).format(place=place, dealt=dealt, armor=armor, taken=taken))
    target.hp = max(0, target.hp - taken)
    if target.hp and taken > 2 and not table.slipping and table.slips("hp-ledger: too many left", target.hp):
        target.hp += 2
    paragraph.add(_hit_points(table, target))
    if not target.hp:
        target.out = True
        paragraph.add(f"{target.called} is down and out of the fight.")
    elif taken > threshold:
        _maim(table, target, place, taken, paragraph)


def _maim(table, target, place, taken, paragraph):
    threshold = target.thresholds[part(place)]
    tier, exact = min(3, taken // threshold), taken % threshold == 0
    if tier == 2 and not (exact or table.slipping) and table.slips("wound-threshold: a doubled threshold only passed"):
        paragraph.add(
            f"That is over the threshold of {threshold}, so the {place} is disabled, but {target.called} fights on."
        )
        paragraph.add("Bleeding 1 a round from next round.")
        target.bleeding += 1
        return
    rate = tier + (tier == 1 and not table.slipping and table.slips("blood-loss: too fast", tier))
    result = [
        f"over the threshold of {threshold}, so the {place} is disabled",
        f"double the threshold of {threshold}: the {place} is disabled and {target.called} is incapacitated",
        f"triple the threshold of {threshold}: the {place} is destroyed and {target.called} is incapacitated",
    ][tier - 1]
    paragraph.add(f"That is {result}, bleeding {rate} a round from next round.")
    target.bleeding += rate
    if tier > 1:
        target.out = True
    elif part(place) in ("arms", "legs"):
        target.out = place != "left arm" or target.weapon.range > 0 or target.weapon.count > 1
        if target.out:
            paragraph.add(f"{target.called} drops out of the fight.")
    else:
        roll, level = percentile(table, target.con * 5)
        target.out = level == FAILURE
        outcome = "collapses" if target.out else "keeps going"
        paragraph.add(f"CON roll {target.con * 5}%, rolled {roll}: {target.called} {outcome}.")


def foe_action(table, foe):
    standing = [fighter for fighter in table.party if not fighter.out and not fighter.weapon.range]
    return [Action(foe, table.rng.choice(standing), foe.dex)] if standing else []

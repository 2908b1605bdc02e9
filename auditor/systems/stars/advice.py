"""What a player can be told of their draft: what is right, what comes next, and what they have left."""

from dataclasses import dataclass

from auditor.names import name_key
from auditor.replay.result import Advice
from auditor.systems.stars.arithmetic import spread, stars_text
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play.defenses import awaiting
from auditor.systems.stars.play.table import Table
from grammars.stars.tags import WEAPON_CLASSES, Slot


@dataclass(slots=True)
class Adviser:
    table: Table

    def advise(self, speaker: str, since: int) -> Advice:
        advice, table = Advice(), self.table
        own = table.cast.played_by(speaker) or [
            one for one in table.cast.fighters if name_key(one.name) == name_key(speaker)
        ]
        for fighter in own:
            attacks = [a for a in table.attacks if a.last_line >= since and fighter in (a.attacker, a.target)]
            for attack in attacks:
                advice.right += _checked(attack)
                advice.next_step += _next_step(attack, fighter)
            advice.right += [told for whose, line, told in table.right_counts if whose is fighter and line >= since]
            advice.next_step += self._unrolled(fighter, since)
            advice.left += _left(fighter)
        return advice

    def _unrolled(self, fighter: Fighter, since: int) -> list[str]:
        """For a post that declares and has no dice yet."""
        table, plan = self.table, self.table.plans[fighter]
        steps = [
            f"{attack.attacker.name} rolled {stars_text(attack.roll.stars)}: you avoid it with as many or more."
            for attack in awaiting(table, fighter, declared=False)
            if attack.roll
        ]
        told_until = max((attack.last_line for attack in table.in_play if attack.attacker is fighter), default=0)
        if (cue := plan.cues.get(Purpose.ATTACK)) and cue.said.line >= max(since, told_until + 1):
            target = plan.target.fighter if plan.target else table.opponent_of(fighter)
            attack = Attack(fighter, target, cue.said, table.house, 0, 0, 0)
            attack.weapons = [item for item, _ in plan.weapons[-1:] if item] or fighter.at_hand(Slot.WEAPON)
            steps += ["Roll your attack: it needs more stars than the defense.", *_damage_due(attack)]
            if use := plan.ability:
                weapon = f" and needs a {WEAPON_CLASSES[use.needs.value]} weapon" if use.needs else ""
                steps.append(f"{use.name} costs {table.house.ability_cost} PP{weapon}.")
        return steps


def _checked(attack: Attack) -> list[str]:
    right, call = [], attack.call
    if attack.roll and attack.defense and call and call.hit in contests.outcomes(attack):
        counts = f"{stars_text(attack.roll.stars)} against {max(contests.with_shield(attack.defense, attack.house)):g}"
        right.append(f"{counts} is a {'hit' if call.hit else 'miss'}.")
    if attack.claims and attack.arms:
        blow = Blow(attack, attack.arms, attack.claims)
        if blow.totals and blow.terms_fit and blow.adds_up and blow.damage in (blow.legal or blow.totals):
            right.append(f"Damage: {blow.right_working()}.")
    return right


def _next_step(attack: Attack, fighter: Fighter) -> list[str]:
    if not attack.roll or attack.claims or (attack.calls and not attack.calls[-1].hit):
        return []
    if not attack.defense:
        needed = f"Your {stars_text(attack.roll.stars)} will hit unless the defense has as many or more."
        return [needed, *_damage_due(attack)] if attack.attacker is fighter else []
    outcomes = contests.outcomes(attack)
    counts = f"{stars_text(attack.roll.stars)} against {attack.defense.stars}"
    if outcomes == {False}:
        return [] if attack.calls else [f"{counts} is a miss."]
    turns = "" if outcomes == {True} else ", unless a shield's share or Power makes up the gap"
    return [f"{counts} is a hit{turns}.", *_damage_due(attack)]


def _damage_due(attack: Attack) -> list[str]:
    blow = Blow.of(attack, [])
    if not blow.totals or not blow.arms.stat:
        return []
    working = f"{blow.arms.stat.value} damage + {spread(blow.bonuses)} weapon"
    if blow.armor is None:
        return [f"A hit deals {working} = {spread(blow.totals)}, less the target's armor."]
    floor = f" (the tier's minimum is {spread(blow.minimums)})" if min(blow.totals) <= blow.armor else ""
    return [f"A hit deals {working} - {blow.armor} armor: {spread(blow.by_the_sheets)}{floor}."]


def _left(fighter: Fighter) -> list[str]:
    left = [] if fighter.combatant.hp is None else [f"{fighter.combatant.hp} HP"]
    pool = fighter.power_left or (fighter.power and (fighter.power.value,))
    left += [f"{spread(set(pool))} PP"] if pool else []
    for item in fighter.gear:
        if item.broken:
            left.append(f"{item.name}: broken")
        elif item.durability:
            left.append(f"{item.name}: durability {item.durability.value}")
    return left

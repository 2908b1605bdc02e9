"""What the replay can tell besides findings: a player's next step, and the checks that lacked a fact."""

from dataclasses import dataclass

from auditor.names import name_key
from auditor.replay.result import Advice, Gap
from auditor.systems.stars import contests
from auditor.systems.stars.arithmetic import spread, stars_text
from auditor.systems.stars.blows import Blow, arms_of
from auditor.systems.stars.fighters import Fighter
from auditor.systems.stars.records import Attack, Purpose
from auditor.systems.stars.table import Table
from grammars.stars.tags import Slot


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
            advice.next_step += self._unrolled(fighter, since)
            advice.left += _left(fighter)
        return advice

    def _unrolled(self, fighter: Fighter, since: int) -> list[str]:
        """For a post that declares and has no dice yet."""
        table, steps = self.table, []
        plan = table.plans[fighter]
        for attack in table.in_play:
            if (
                attack.target is fighter
                and attack.roll
                and not (attack.defense or attack.claims or attack.calls or attack.undefended or attack.lapsed)
            ):
                steps.append(
                    f"{attack.attacker.name} rolled {stars_text(attack.roll.stars)}: you avoid it with as many or more."
                )
        if (cue := plan.cues.get(Purpose.ATTACK)) and cue.said.line >= since:
            target = plan.target.fighter if plan.target else table.opponent_of(fighter)
            attack = Attack(fighter, target, cue.said, table.house, 0, 0, 0)
            attack.weapons = [item for item, _ in plan.weapons[-1:] if item] or fighter.at_hand(Slot.WEAPON)
            steps += ["Roll your attack: it needs more stars than the defense.", *_damage_due(attack)]
            if plan.ability:
                needs = table.cast.ability_classes.get(plan.ability.name)
                weapon = f" and needs a class {needs.value} weapon" if needs else ""
                steps.append(f"{plan.ability.name} costs {table.house.ability_cost} PP{weapon}.")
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
    blow = Blow(attack, arms_of(attack), [])
    if not blow.totals or not blow.arms.stat:
        return []
    working = f"{blow.arms.stat.value} damage + {spread(blow.bonuses)} weapon"
    if blow.armor is None:
        return [f"A hit deals {working} = {spread(blow.totals)}, less the target's armor."]
    floor = f" (the tier's minimum is {spread(blow.minimums)})" if min(blow.totals) <= blow.armor else ""
    return [f"A hit deals {working} - {blow.armor} armor: {spread(blow.by_the_sheets)}{floor}."]


def _left(fighter: Fighter) -> list[str]:
    left = [f"{hp} HP" for hp in [fighter.combatant.hp] if hp is not None]
    pool = fighter.power_left or (fighter.power and (fighter.power.value, fighter.power.value))
    left += [f"{spread(set(pool))} PP"] if pool else []
    for item in fighter.gear:
        if item.broken or item.durability:
            left.append(
                f"{item.name}: {f'durability {item.durability.value}' if item.durability and not item.broken else 'broken'}"
            )
    return left


def gaps_in(table: Table) -> list[Gap]:
    gaps: dict[Gap, None] = {}

    def lacks(fighter: Fighter, rules: tuple[str, ...], needs: str, roster_lines: str) -> None:
        gaps[
            Gap(rules, None if fighter.nameless else fighter.name, needs, "" if fighter.nameless else roster_lines)
        ] = None

    for attack in table.attacks:
        attacker, target = attack.attacker, attack.target
        if attack.claims and attack.arms:
            if not attack.arms.stat:
                lacks(attacker, ("damage-total",), "their Damage stat", "damage = 0")
            if not Blow(attack, attack.arms, attack.claims).tiers:
                lacks(attacker, ("damage-total", "minimum-damage"), "their weapon's tag", _gear("Sword", "1/L/C"))
            if target and not attack.arms.armor:
                lacks(target, ("armor", "minimum-damage"), "their armor's tag", _gear("Coat", "A1/P/D"))
            if target and target.combatant.hp is None:
                lacks(target, ("hp-ledger",), "their hit points", "hp = 0")
        if target and attack.defense and not target.prowess and not target.npc:
            lacks(target, ("reaction-limit",), "their Combat Prowess", "prowess = 1")
        if (attack.preemptive and not all(weapon.reach for weapon in attack.weapons or [None] if weapon)) or (
            attack.preemptive and not attack.weapons
        ):
            lacks(attacker, ("preemptive-attack",), "their weapon's range", 'gear = [{ name = "Spear", range = 2 }]')
        if attack.roll and attack.defense and not attack.call and contests.outcomes(attack) == {True}:
            gaps[
                Gap(("hit-call",), attacker.name, f"an outcome for the attack on line {attack.line}: none was read")
            ] = None
    for throw in table.throws:
        if throw.power and not throw.fighter.power and not throw.fighter.power_left:
            lacks(throw.fighter, ("power-points",), "their Power points", "pp = 0")
    return list(gaps)


def _gear(name: str, tag: str) -> str:
    return f'gear = [{{ name = "{name}", tag = "{tag}" }}]'

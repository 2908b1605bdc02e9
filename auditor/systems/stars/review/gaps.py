"""The checks that could not run, and the facts that they lacked."""

from collections.abc import Iterator

from auditor.replay.result import Gap
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play.table import Table


def gaps_in(table: Table) -> list[Gap]:
    gaps = [gap for attack in table.attacks for gap in _gaps_of(attack)]
    for fighter in dict.fromkeys(throw.fighter for throw in table.throws if throw.power):
        if not fighter.power and not fighter.power_left:
            gaps.append(_lacks(fighter, "power-points", "their Power points", "pp = 3"))
    return list(dict.fromkeys(gaps))


def _gaps_of(attack: Attack) -> Iterator[Gap]:
    attacker, target = attack.attacker, attack.target
    if attack.claims and attack.arms:
        if not attack.arms.stat:
            yield _lacks(attacker, "damage-total", "their Damage stat", "damage = 2")
        if not Blow(attack, attack.arms, attack.claims).tiers:
            yield _lacks(
                attacker, "damage-total minimum-damage", "a valid tag for their weapon", _gear("Sword", "1/L/C")
            )
        if target and not attack.arms.armor:
            yield _lacks(target, "armor minimum-damage", "a valid tag for their armor", _gear("Coat", "A1/P/D"))
        if target and target.combatant.hp is None:
            yield _lacks(target, "hp-ledger", "their hit points", "hp = 12")
        if attack.doubtful:
            yield Gap(
                ("damage-total", "armor"), attacker.name, f"who dealt the damage on line {attack.last_line}, to whom"
            )
    if target and attack.defense and not target.prowess and not target.npc:
        yield _lacks(target, "reaction-limit", "their Combat Prowess", "prowess = 1")
    if attack.preemptive and not any(weapon.reach for weapon in attack.weapons):
        yield _lacks(attacker, "preemptive-attack", "their weapon's range", 'gear = [{ name = "Spear", range = 2 }]')
    if not attack.call and contests.outcomes(attack) == {True}:
        yield Gap(("hit-call",), attacker.name, f"an outcome for the attack on line {attack.line}")


def _lacks(fighter: Fighter, rules: str, needs: str, roster_lines: str) -> Gap:
    if fighter.nameless:
        return Gap(tuple(rules.split()), None, "the name of the creature, and its entry in the roster")
    return Gap(tuple(rules.split()), fighter.name, needs, roster_lines)


def _gear(name: str, tag: str) -> str:
    return f'gear = [{{ name = "{name}", tag = "{tag}" }}]'

"""Preemptive attacks, each with what came of it."""

from bisect import bisect_right
from collections.abc import Iterator

from auditor.replay.facts import Fact
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.records import Approach
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.review.outcomes import may_hold_its_damage
from grammars.stars.tags import Slot

_APPROACH = 5
"""Lines before a preemptive attack within which a distance is the one that it was made over."""
_AHEAD = 8


def approaches(table: Table) -> Iterator[Approach]:
    attacks = table.attacks
    for index, attack in enumerate(attacks):
        comer = attack.target
        if not comer:
            continue
        later = [other for other in attacks[index + 1 : index + _AHEAD] if other.scene == attack.scene]
        theirs = [
            a
            for a in later
            if (a.attacker is comer and a.target is attack.attacker)
            or (a.attacker is attack.attacker and a.target is comer)
        ]
        answer = theirs[0] if theirs and theirs[0].attacker is comer else None
        sacrificed = answer and answer.sacrificial and not attack.defense
        if not (attack.preemptive or attack.meets_a_charge or sacrificed):
            continue
        held = [weapon for weapon in attack.target_weapons if weapon in comer.gear] or comer.at_hand(Slot.WEAPON)
        own = [weapon for weapon in held if answer and weapon in answer.weapons] or held
        approach = Approach(
            attack, _reach(attack.weapons, longest=True), _reach(own, longest=False), _distance(table, attack), answer
        )
        if not (attack.preemptive or sacrificed or _is_kept_at_bay(table, approach)):
            continue
        # A roll that is made before the damage is told, and that nothing comes of, is no attack by the dead.
        resolved = answer is not None and (answer.answered or answer.decided or answer.line > attack.last_line)
        approach.killed = resolved and attack.change is not None and _left_after(table, attack) == 0
        approach.played_on = answer is not None and bool(answer.claims or answer.calls or answer is not attacks[-1])
        approach.played_on &= not _first_counted_hurt(comer, attack)
        approach.played_on &= bool(attack.claims) or not (
            answer and may_hold_its_damage(table, attack, attack.line + 1, answer.span[1])
        )
        yield approach


def _is_kept_at_bay(table: Table, approach: Approach) -> bool:
    """A longer weapon meets a charge, and the table speaks of passing it without using the rule's name."""
    attack, reach, other = approach.preemptive, approach.reach, approach.other_reach
    start, end = (bisect_right(table.reach_talk, line) for line in (attack.span[0] - 1, attack.span[1]))
    return bool(reach and other and reach.value > other.value and attack.defense and start < end)


def _first_counted_hurt(fighter: Fighter, attack: Attack) -> bool:
    """Their first count comes after the blow, and may already have its damage taken off."""
    first = next((change for change in fighter.combatant.changes if change.left is not None), None)
    return first is not None and first.line > attack.line and first.left != fighter.combatant.max_hp


def _reach(weapons: list[Item], *, longest: bool) -> Fact[int] | None:
    known = sorted((weapon.reach for weapon in weapons if weapon.reach), key=lambda reach: reach.value, reverse=longest)
    return known[0] if known and len(known) == len(weapons) else None


def _distance(table: Table, attack: Attack) -> Fact[int] | None:
    end = bisect_right(table.distances, attack.line, key=lambda distance: distance.tiles.line or 0)
    near = [
        tiles
        for tiles, between in table.distances[max(end - 4, 0) : end]
        if table.apart(tiles.line or 0, attack.said.line) <= _APPROACH and (not between or between & attack.parties)
    ]
    return max(near, key=lambda distance: distance.value, default=None)


def _left_after(table: Table, attack: Attack) -> int | None:
    """The target's hit points once the blow has landed: as stated just after it, or else by the count."""
    hp, landed = None, False
    for change in attack.change.target.changes if attack.change else ():
        if landed:
            return change.left if change.left is not None and table.apart(attack.last_line, change.line) <= 1 else hp
        hp = change.left if change.left is not None else None if hp is None else change.applied(hp, change.amount)
        landed = change is attack.change
    return hp

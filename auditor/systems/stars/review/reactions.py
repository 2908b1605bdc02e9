"""Which defenses go beyond a fighter's free reactions."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from auditor.replay.claims import Correction
from auditor.replay.result import DISCARDED
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.records import Reaction, Waiver
from auditor.systems.stars.play.table import Table

_AHEAD = 8
"""How many of a fighter's attacks, either way, show who is fighting them."""


def strike_out_refused(table: Table) -> None:
    """A defense that would have held, and is played as a hit after talk of reactions, was not allowed."""
    for attack in table.attacks:
        throw, call = attack.defense, attack.call
        if throw and call and call.hit and not throw.power and contests.outcomes(attack) == {False}:
            at = bisect_right(table.reaction_talk, throw.line)
            if any(line <= call.said.line for line in table.reaction_talk[at : at + 1]):
                attack.defense, attack.undefended, throw.roll.purpose = None, True, DISCARDED
                what = "a reaction was struck out"
                table.corrections.append(
                    Correction(throw, throw.line, call.said.line, throw.fighter.name, throw.speaker, what)
                )


def extra_reactions(table: Table) -> Iterator[Reaction]:
    """Each defense beyond the free ones."""
    by_round = table.house.reactions_per == "round"
    for _, period in groupby(table.attacks, lambda attack: (attack.scene, attack.round if by_round else 0)):
        involving: defaultdict[Fighter, list[Attack]] = defaultdict(list)
        for attack in period:
            involving[attack.attacker].append(attack)
            if attack.target:
                involving[attack.target].append(attack)
        for fighter, attacks in involving.items():
            if not (prowess := fighter.prowess):
                continue
            free: list[int] = []
            for index, attack in enumerate(attacks):
                throw = attack.defense
                if not throw or throw.fighter is not fighter or not attack.target_named or not _rolled(attack):
                    continue
                if prowess.value and not attack.in_a_volley and not _outnumbered(fighter, attacks, index):
                    continue
                granted = table.granted_reactions[fighter, attack.scene]
                if len(free) >= prowess.value and granted and not throw.power:
                    table.records.append(Waiver(granted.pop(), throw))
                elif len(free) >= prowess.value:
                    yield Reaction(attack, throw, prowess, free[:])
                elif not throw.power:
                    free.append(throw.line)


def _rolled(attack: Attack) -> bool:
    """A bare `0 stars` may only mean that no defense was made."""
    return attack.defense is not None and bool(
        attack.defense.stars or attack.defense.roll.count or attack.defense.faces
    )


def _outnumbered(fighter: Fighter, attacks: list[Attack], index: int) -> bool:
    """Another enemy attacks in the same volley, or does so both before and after."""
    attacker = attacks[index].attacker

    def others(run: list[Attack], *, same_volley: bool) -> set[Fighter]:
        found = set()
        for attack in run:
            if attack.attacker is fighter and same_volley:
                break
            one, other = sorted((attack, attacks[index]), key=lambda attack: attack.line)
            relieved = one.line <= (one.attacker.out_on or 0) <= other.line
            if (
                attack.target is fighter
                and attack.attacker is not attacker
                and not (attack.attacker.nameless or relieved)
            ):
                found.add(attack.attacker)
        return found

    before, after = attacks[max(index - _AHEAD, 0) : index][::-1], attacks[index + 1 : index + _AHEAD]
    if others(before, same_volley=True) or others(after, same_volley=True):
        return True
    line = attacks[index].line
    earlier = {one for one in others(before, same_volley=False) if not _gone_by(one, line)}
    later = others(after, same_volley=False)
    return bool(earlier & later) or any(_volleyed(before, one, attacker) for one in earlier)


def _volleyed(before: list[Attack], one: Fighter, other: Fighter) -> bool:
    return any({a.attacker, b.attacker} == {one, other} for a, b in pairwise(before))


def _gone_by(fighter: Fighter, line: int) -> bool:
    fell = fighter.out_on or (fighter.combatant.changes[-1].line if fighter.combatant.hp == 0 else None)
    return fell is not None and fell <= line

"""What can be told only once the whole log is read: reactions, approaches, double attacks and second rolls."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from auditor.replay.claims import Correction, Quotation, Reroll
from auditor.replay.facts import Fact
from auditor.replay.ledger import Effect
from auditor.replay.result import DISCARDED
from auditor.systems.stars import contests
from auditor.systems.stars.blows import Blow
from auditor.systems.stars.fighters import Fighter, Item
from auditor.systems.stars.records import Approach, Attack, Claim, DoubleAttack, Reaction, Said
from auditor.systems.stars.table import Table
from grammars.stars.tags import Slot

_APPROACH = 5
"""Lines before a preemptive attack within which a distance is the one that it was made over."""
_AHEAD = 8


def reactions(table: Table) -> Iterator[Reaction]:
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
                if not throw or attack.target is not fighter or not attack.target_named or not _rolled(attack):
                    continue
                if prowess.value and not _outnumbered(fighter, attacks, index):
                    continue
                if len(free) >= prowess.value:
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
            if attack.target is fighter and attack.attacker is not attacker and not attack.attacker.nameless:
                found.add(attack.attacker)
        return found

    before, after = attacks[max(index - _AHEAD, 0) : index][::-1], attacks[index + 1 : index + _AHEAD]
    if others(before, same_volley=True) or others(after, same_volley=True):
        return True
    line = attacks[index].line
    earlier = {one for one in others(before, same_volley=False) if not _gone_by(one, line)}
    later = others(after, same_volley=False)
    return bool(earlier & later) or any(_volleyed(fighter, before, one, attacker) for one in earlier)


def _volleyed(fighter: Fighter, before: list[Attack], one: Fighter, other: Fighter) -> bool:
    return any({a.attacker, b.attacker} == {one, other} for a, b in zip(before, before[1:], strict=False))


def _gone_by(fighter: Fighter, line: int) -> bool:
    fell = fighter.out_on or (fighter.combatant.changes[-1].line if fighter.combatant.hp == 0 else None)
    return fell is not None and fell <= line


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
        if not attack.preemptive and not (answer and answer.sacrificial and not attack.defense):
            continue
        own = answer.weapons if answer else comer.at_hand(Slot.WEAPON)
        approach = Approach(attack, _reach(attack.weapons, max), _reach(own, min), _distance(table, attack), answer)
        approach.killed = attack.change is not None and _left_after(attack) == 0
        approach.played_on = answer is not None and bool(answer.claims or answer.calls or answer is not attacks[-1])
        yield approach


def _reach(weapons: list[Item], pick: "type[max] | type[min]") -> Fact[int] | None:
    known = [weapon.reach for weapon in weapons if weapon.reach]
    return pick(known, key=lambda reach: reach.value) if known and len(known) == len(weapons) else None


def _distance(table: Table, attack: Attack) -> Fact[int] | None:
    end = bisect_right(table.distances, attack.line, key=lambda distance: distance.line or 0)
    near = [far for far in table.distances[max(end - 4, 0) : end] if (far.line or 0) >= attack.said.line - _APPROACH]
    return max(near, key=lambda distance: distance.value, default=None)


def _left_after(attack: Attack) -> int | None:
    hp = None
    for change in attack.change.target.changes if attack.change else ():
        hp = change.left if change.left is not None else None if hp is None else change.applied(hp, change.amount)
        if change is attack.change:
            break
    return hp


def double_attacks(table: Table) -> Iterator[DoubleAttack]:
    paired = None
    for attack, following in zip(table.attacks, [*table.attacks[1:], None], strict=False):
        if attack is paired:
            continue
        if following and _one_action(attack, following):
            paired = following
            yield DoubleAttack(attack.both or following.both or following.said, attack, following)
        elif attack.both and attack.at_once:
            yield DoubleAttack(attack.both, attack, attack)
        elif attack.arms and (blow := Blow(attack, attack.arms, attack.claims)).adds_two_weapons and blow.working:
            figure = blow.working.figure
            yield DoubleAttack(attack.both or Said(figure.line, figure.speaker), attack, attack)


def _one_action(first: Attack, second: Attack) -> bool:
    if first.attacker is not second.attacker or not first.roll or not second.roll or first.preemptive:
        return False
    two = second.other_hand or (bool(first.weapon and second.weapon) and first.weapon is not second.weapon)
    if first.round != second.round or (first.attacker.npc and not (two and first.attacker_named)):
        return False
    unanswered = (
        first.roll.message == second.roll.message or not first.defense or first.defense.order > second.roll.order
    )
    return (
        bool(first.both or second.both)
        or (two and second.follows_up)
        or (two and unanswered and not any(call.said.line < second.line for call in first.calls))
    )


def second_rolls(table: Table) -> Iterator[Reroll]:
    """Where a roll was made twice, the outcome shows which one counted."""
    for attack, first, later, asked in table.second_throws:
        attacking, call = attack.roll is later, attack.call
        if (
            (first.roll.count, first.roll.label, first.power) != (later.roll.count, later.roll.label, later.power)
            and not asked
            and first.roll.count
            and later.roll.count
        ):
            what = "the dice were changed, and rolled afresh"
            table.corrections.append(Correction(first, first.line, later.line, first.fighter.name, first.speaker, what))
            continue
        with_later = contests.outcomes(attack)
        attack.roll, attack.defense = (first, attack.defense) if attacking else (attack.roll, first)
        with_first = contests.outcomes(attack)
        first_stands = call is None or call.hit in with_first
        if first_stands and not (asked and (call is None or call.hit in with_later)):
            first.roll.purpose, later.roll.purpose = later.roll.purpose, DISCARDED
            continue
        attack.roll, attack.defense = (later, attack.defense) if attacking else (attack.roll, later)
        effects = Effect.undoing(attack.change) if attacking and with_first == {False} else ()
        yield Reroll(first.roll, later.roll, later.fighter.name, effects=effects)


def quotations(table: Table) -> Iterator[Quotation]:
    for attack in table.attacks:
        for throw in (attack.roll, attack.defense):
            if throw and (quoted := throw.quoted):
                throw.quoted = None
                missed = contests.outcomes(attack) == {False}
                throw.quoted = quoted
                effects = Effect.undoing(attack.change) if missed else ()
                yield Quotation(quoted, throw.stars, throw.roll, throw.fighter.name, effects)


def blows(table: Table) -> Iterator[Blow]:
    """Each hit's damage, without the working that was taken back."""
    for attack in table.attacks:
        if attack.calls and not attack.claims and attack.calls[0].hit != attack.calls[-1].hit:
            _note(
                table,
                attack,
                attack.calls[0],
                attack.calls[0].said.line,
                attack.calls[0].said.speaker,
                "the call was changed",
            )
        if not attack.claims or not attack.arms:
            continue
        claims = attack.claims
        for index in range(len(claims) - 1, 0, -1):
            if _replaces(Blow(attack, attack.arms, claims[:index]), claims[index]):
                for slip in claims[:index]:
                    if slip.figure.value != attack.damage and (slip is claims[index - 1] or slip.written):
                        what = f"{slip.figure.value} was changed to {attack.damage}"
                        _note(table, attack, slip.figure, slip.figure.line, slip.figure.speaker, what)
                claims = claims[index:]
                break
        yield Blow(attack, attack.arms, claims)


def _replaces(earlier: Blow, claim: Claim) -> bool:
    """Whether a figure starts the working afresh, and does not carry it on."""
    value, last = claim.figure.value, earlier.claims[-1]
    if value == earlier.damage or (claim.written and claim.written.previous):
        return False
    if len(claim.added) > 1:
        return last.soaked is not None or sum(claim.added) != earlier.total
    carried_on = value in earlier.legal and last.soaked is None and (last.written is None or last.written.adds_up())
    if claim.as_minimum or carried_on or claim.soaked is not None:
        return False
    return value in earlier.by_the_sheets or (last.written is not None and value == last.written.value)


def _note(table: Table, attack: Attack, slip: object, line: int, speaker: str, what: str) -> None:
    table.corrections.append(Correction(slip, line, attack.last_line, attack.attacker.name, speaker, what))

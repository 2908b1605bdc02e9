"""Attacks taken together: approaches, double attacks, second rolls and blows."""

from bisect import bisect_right
from collections.abc import Iterator

from auditor.replay.claims import Correction, Quotation, Reroll
from auditor.replay.facts import Fact
from auditor.replay.ledger import Effect
from auditor.replay.result import DISCARDED
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Claim
from auditor.systems.stars.model.blows import Blow, arms_of
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.records import Approach, DoubleAttack
from auditor.systems.stars.model.rolls import Said
from auditor.systems.stars.play.hit_points import MOST_DAMAGE
from auditor.systems.stars.play.table import Table
from grammars.stars.remarks import calls_for_another_roll
from grammars.stars.tags import Slot

_APPROACH = 5
"""Lines before a preemptive attack within which a distance is the one that it was made over."""
_AHEAD = 8


def drop_unheeded_misses(table: Table) -> None:
    """A miss that is only narrated stands if the GM goes on from it, and no figure that may be its damage follows."""
    for attack, following in zip(table.attacks, [*table.attacks[1:], None], strict=False):
        # A blow to wound has its damage, so a denial after which the target fights on with none was a miss.
        to_wound = attack.cued and attack.weapons and not (attack.ability or attack.narrated_hit)
        if attack.discouraged and to_wound and following and following.defense and attack.target in following.parties:
            attack.narrated_miss = attack.narrated_miss or attack.last_word
        said = attack.narrated_miss
        if said and (table.narrated_on < said.line or _unread(table, attack, said.line, said.line + 2)):
            attack.narrated_miss = None


def _unread(table: Table, attack: Attack, first: int, last: int) -> bool:
    """Whether these lines hold a number that nothing explains, and that may be its damage."""
    most = max(Blow(attack, arms_of(attack), []).totals, default=MOST_DAMAGE)
    return any(0 < one.value <= most for one in table.overheard_between(first, last))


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
            answer and _unread(table, attack, attack.line + 1, answer.span[1])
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
    two = second.other_hand or (first.other_hand and not first.weapon) or _are_two_weapons(first, second)
    if first.round != second.round or (first.attacker.npc and not (two and first.attacker_named)):
        return False
    unanswered = (
        first.roll.message == second.roll.message or not first.defense or first.defense.order > second.roll.order
    )
    return (
        bool(first.both or second.both)
        or (two and second.follows_up)
        or (two and unanswered and first.cued and not any(call.said.line < second.line for call in first.calls))
    )


def _are_two_weapons(first: Attack, second: Attack) -> bool:
    """Both are named, or one is named beside a roll that may be another's."""
    if first.weapon and second.weapon:
        return first.weapon is not second.weapon
    return first.line == second.line and bool(first.weapon or second.weapon) and first.weapons != second.weapons != []


def second_rolls(table: Table) -> Iterator[Reroll]:
    """Where a roll was made twice, the outcome shows which one counted."""
    for attack, first, later, asked in table.second_throws:
        dice = [(throw.roll.count, throw.roll.label, throw.power) for throw in (first, later)]
        if first.roll.count and later.roll.count and dice[0] != dice[1] and not asked:
            what = "the dice were changed, and rolled afresh"
            table.corrections.append(Correction(first, first.line, later.line, first.fighter.name, first.speaker, what))
            continue
        if _was_called_for(table, first.line, later.line):
            what = "the GM called for a second roll"
            table.corrections.append(Correction(first, first.line, later.line, first.fighter.name, first.speaker, what))
            continue
        call, with_later = attack.call, contests.outcomes(attack)
        attack.replace(later, first)
        with_first = contests.outcomes(attack)
        suits_first, suits_later = (call is None or call.hit in outcomes for outcomes in (with_first, with_later))
        if suits_first and not (asked and suits_later):
            first.roll.purpose, later.roll.purpose = later.roll.purpose, DISCARDED
        else:
            attack.replace(first, later)
            effects = Effect.undoing(attack.change) if attack.roll is later and with_first == {False} else ()
            yield Reroll(first.roll, later.roll, later.fighter.name, effects=effects)


def _was_called_for(table: Table, first: int, later: int) -> bool:
    start, end = (bisect_right(table.speeches, line, key=lambda speech: speech.line) for line in (first, later))
    told = filter(table.cast.narrates, table.speeches[max(start - 2, 0) : end])
    return any(calls_for_another_roll(speech.text.lower()) for speech in told)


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
    carried_on = carried_on or (last.before_armor and not claim.amends)
    if claim.as_minimum or carried_on or claim.soaked is not None:
        return False
    unknown = not earlier.totals and not claim.taken and not claim.written
    return unknown or value in earlier.by_the_sheets or (last.written is not None and value == last.written.value)


def _note(table: Table, attack: Attack, slip: object, line: int, speaker: str, what: str) -> None:
    table.corrections.append(Correction(slip, line, attack.last_line, attack.attacker.name, speaker, what))

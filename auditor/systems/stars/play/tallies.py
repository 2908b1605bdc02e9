"""Holds each count of hit points against the ledger."""

from itertools import product
from typing import Any

from auditor.replay.claims import Tally
from auditor.replay.facts import UNKNOWN, Fact
from auditor.replay.ledger import Change, Kind
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Call, Claim
from auditor.systems.stars.model.blows import Blow, arms_of
from auditor.systems.stars.model.fighters import Fighter, Miscount
from auditor.systems.stars.play import losses
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.vocabulary import HAZARDS

_DRAIN = 2
"""The most that bleeding or poison is taken to cost, where no figure is given."""


def begin_with(table: Table, line: Line, fighter: Fighter, hp: int) -> None:
    """Hit points that turn out to have been there from the start."""
    table.ledger.start(fighter.combatant, hp, line.number)
    changes = fighter.combatant.changes
    changes.insert(0, changes.pop())


def tally(table: Table, line: Line, fighter: Fighter, left: int) -> None:
    combatant, left = fighter.combatant, max(left, 0)
    table.counted = fighter, line.figure(left)
    pending = [attack for attack in table.in_play if attack.target is fighter and not attack.settled]
    untouched = all(change.kind is Kind.START for change in combatant.changes)
    if untouched and not any(
        attack.claims or may_have_hit(attack) or _is_undecided(line, attack) for attack in pending
    ):
        table.ledger.start(combatant, left, line.number)
        combatant.max_hp, fighter.rests = combatant.max_hp or left, []
        return
    if combatant.hp is None and combatant.max_hp == left + sum(attack.damage or 0 for attack in pending):
        begin_with(table, line, fighter, combatant.max_hp)
    slip = fighter.miscount
    if slip and combatant.hp is not None and slip.is_put_right_by(left, combatant.hp):
        table.put_right(slip.figure, line, fighter, f"{fighter.name}'s hit points were put back to {left}")
        fighter.miscount = None
        table.ledger.settle(combatant, left, line.number)
    elif combatant.hp is None:
        table.ledger.settle(combatant, left, line.number)
    else:
        _explain(table, line, fighter, pending, left)
        _hold_against_the_count(table, line, fighter, left)
    for attack in pending:
        attack.settled, attack.provisional = bool(attack.claims), False


def _is_undecided(line: Line, attack: Attack) -> bool:
    return attack.roll is not None and not attack.decided and line.lag(attack.last_line) <= 3


def may_have_hit(attack: Attack) -> bool:
    if attack.calls:
        return attack.calls[-1].hit
    return attack.answered and not attack.lapsed and True in contests.outcomes(attack)


def _explain(table: Table, line: Line, fighter: Fighter, pending: list[Attack], left: int) -> None:
    """A count may be the only word of a hit's damage, or show what came of a figure that was given."""
    fall = (fighter.combatant.hp or 0) - left
    silent = [attack for attack in pending if not attack.claims and may_have_hit(attack)]
    if not silent and not any(line.lag(one.line) <= 3 and one.value == fall for one in table.overheard(0)):
        silent = [attack for attack in pending[-1:] if _is_undecided(line, attack) and not line.has(*HAZARDS)]
    if silent and fall > 0:
        losses.record_fall(table, line, silent[-1], fall)
        silent[-1].doubtful |= len(silent) > 1 or left == 0 or bool(fighter.rests)
        return
    if silent and silent == pending[-1:] and not fall and left and not fighter.rests:
        _note_no_loss(table, line, silent[0])
    claimed = [attack for attack in pending if attack.change]
    if len(claimed) > 1 and fall and _reduces_each(table, line, fighter, claimed[-3:], left):
        return
    if not claimed and fall and (line.post.retracts or undoes_a_mistake(table, fighter, left)):
        claimed = [attack for attack in table.in_play[-2:] if attack.target is fighter and attack.change][-1:]
        for attack in claimed:
            losses.reopen(attack)
    for attack in claimed[-1:]:
        figure, since = fighter.combatant.since_last_figure()
        others = sum(change.amount for change in since if change is not attack.change)
        dealt = (figure.left or 0) - others - left if figure else -1
        missed = contests.outcomes(attack) == {False}
        if not dealt and (attack.provisional or line.post.retracts or missed):
            losses.withdraw(line, attack)
            attack.lapsed = True
            attack.calls += [Call(line.said(), False)] if missed else []
        elif left == fighter.combatant.hp:
            if attack.claims[-1].before_armor and left:
                losses.record_fall(table, line, attack, dealt)
        elif dealt >= 0 and _finishes(table, line, attack, dealt):
            losses.record_fall(table, line, attack, dealt)


def _reduces_each(table: Table, line: Line, fighter: Fighter, blows: list[Attack], left: int) -> bool:
    """Several totals were announced, and the count takes the armor off each."""
    given = [Blow.of(attack) for attack in blows]
    figure = fighter.combatant.since_last_figure()[0]
    if not figure or any(blow.soaking or blow.claims[-1].taken or blow.claims[-1].net for blow in given):
        return False
    for dealt in product(*(sorted(blow.due) for blow in given)):
        if sum(dealt) == (figure.left or 0) - left:
            for attack, share in zip(blows, dealt, strict=True):
                losses.record_fall(table, line, attack, share)
            return True
    return False


def _note_no_loss(table: Table, line: Line, attack: Attack) -> None:
    """The GM's count stands still after a blow that the dice let in, or that was spoken of as a hit."""
    plain = attack.cued and attack.target_named and attack.weapons and not (attack.ability or attack.preemptive)
    if not line.own and contests.outcomes(attack) == {False}:
        attack.calls = []  # Whatever was said of it, it is played as the miss that it was.
    if line.own or not plain or attack.rivals or line.has("?", "damage") or contests.outcomes(attack) != {True}:
        return
    if not attack.calls:
        attack.narrated_miss = line.said()
    elif line.has("still") or Blow.of(attack, []).absorbed:
        losses.record_fall(table, line, attack, 0)


def undoes_a_mistake(table: Table, fighter: Fighter, left: int) -> bool:
    """Whether a count is what the latest blow at them should have left, and did not."""
    hp = fighter.combatant.hp
    for attack in [attack for attack in table.in_play[-2:] if attack.target is fighter and attack.change][-1:]:
        if hp and attack.claims and attack.settled:
            blow = Blow.of(attack)
            right = {0} if contests.outcomes(attack) == {False} else blow.by_the_sheets or blow.legal
            return blow.damage not in right and hp + blow.damage - left in right
    return False


def _finishes(table: Table, line: Line, attack: Attack, dealt: int) -> bool:
    """Whether a fall that differs from the last figure is the blow's true damage, and not a miscount."""
    last, arms = attack.claims[-1], arms_of(attack)
    given, shown = Blow(attack, arms, attack.claims), Blow(attack, arms, [*attack.claims, Claim(line.figure(dealt))])
    unknown_armor = (
        last.soaked is None and not (last.taken or last.net) and given.armor is None and 0 < dealt < given.damage
    )
    waived = dealt == 0 and (given.absorbed or (attack.preemptive is not None and not attack.defense))
    narrated = not last.figure.value and not last.written and dealt > 0
    amended = line.post.retracts and (
        not given.legal or given.damage not in given.legal or dealt in shown.by_the_sheets
    )
    if last.before_armor or unknown_armor or waived or narrated or amended:
        return True
    overheard = any(one.line == attack.last_line and one.value == dealt for one in table.overheard(attack.last_line))
    if overheard and not shown.legal:
        return True
    return dealt in shown.legal and (overheard or given.damage not in given.legal)


def _hold_against_the_count(table: Table, line: Line, fighter: Fighter, left: int) -> None:
    figure, since = fighter.combatant.since_last_figure()
    running = fighter.combatant.hp
    change = table.ledger.settle(fighter.combatant, left, line.number)
    rested, fighter.rests = bool(fighter.rests), []
    if not figure or running is None or left == running:
        return
    fighter.miscount = Miscount(line.figure(left), running)
    # A number that was not understood may have been a loss, a gain, or the count that this one goes on from.
    explaining = (abs(running - left), left + sum(blow.amount for blow in since if blow.kind is Kind.DAMAGE))
    unread = any(one.value in explaining for one in table.overheard(figure.line + 1))
    later = table.overheard(max(blow.line for blow in since) + 1) if since else []
    unread |= any(
        one.value == (figure.left or 0) - left and table.sitting.runners.runs(one.speaker, one.line) for one in later
    )
    # A blow whose target was only guessed may have gone into the wrong account.
    guessed = [a for a in table.attacks[-20:] if a.change and a.change.line > figure.line]
    guessed = [attack for attack in guessed if attack.stray_damage or not attack.target_named]
    theirs = (attack for attack in guessed if attack.stray_damage or attack.attacker.npc != fighter.npc)
    misplaced = any(a.change in since for a in guessed) or any(a.damage == running - left for a in theirs)
    # A figure that was set aside as another blow's may have been theirs after all.
    misplaced |= any(a.stray_damage and a.target is fighter and a.last_line > figure.line for a in table.attacks[-20:])
    spared = not line.own and left > running and (line.has("i'll", "ill", "let's") or (left == 1 and line.has("but")))
    drained = 0 < running - left <= _DRAIN and table.hazard_on >= max(figure.line, 1)
    if (
        unread
        or misplaced
        or spared
        or drained
        or (rested and left > running)
        or _is_of_another(table, line, fighter, left, since)
    ):
        return
    working = str(figure.left) + "".join(f" {'+' if c.kind is Kind.HEALING else '-'} {c.amount}" for c in since)
    evidence = (figure.line, *(earlier.line for earlier in since))
    rests_on: tuple[Fact[Any], ...] = () if figure.line else (Fact(None, fighter.source),)
    rests_on += () if since else (UNKNOWN,)
    table.records.append(
        Tally(fighter.miscount.figure, fighter.name, left, [running], working, change, evidence, rests_on)
    )


def _is_of_another(table: Table, line: Line, fighter: Fighter, left: int, since: list[Change]) -> bool:
    """There are more of its kind, and the count is right for one that was unhurt until now."""
    if not fighter.npc or not (full := fighter.combatant.max_hp):
        return False
    arrives = left == full and line.has("second", "third", "another", "new", "fresh")
    return arrives or (table.cast.has_more_like(fighter) and any(left == full - blow.amount for blow in since[-1:]))

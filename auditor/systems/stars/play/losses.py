"""Puts an attack's damage into the ledger, and takes it out again."""

from auditor.replay.ledger import Kind, Standing
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Call, Claim
from auditor.systems.stars.model.blows import Blow, arms_of
from auditor.systems.stars.play import doubts
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.tags import Slot

_MOST_CLAIMS = 20
"""Each new figure is weighed with the earlier ones, so a flood of them keeps only the first and the latest."""


def attach(table: Table, line: Line, attack: Attack, claim: Claim) -> None:
    """A figure that someone gives for an attack."""
    if attack.damage != claim.figure.value or line.post.retracts:
        reopen(attack)
    if attack.damage and (
        attack.both or (len(claim.added) > 1 and attack.claims[-1].written and not line.post.retracts)
    ):
        table.overhear(line, attack.damage)  # Each weapon's figure may come off.
    attack.claims = [earlier for earlier in attack.claims if not earlier.counted]
    named = [item for item in attack.attacker.items(Slot.WEAPON) if any(map(item.answers_to, claim.labels))]
    attack.weapons = named if len(named) == 1 else attack.weapons
    record(table, line, attack, claim)
    line.post.focus = attack
    # `3 from the axe, 2 from the knife, 5 in all` is not one weapon's damage.
    parts = [line.word(at) for at in line.marked.gear if line.word(at - 1) in ("from", "for", "the")]
    weapons = [item for item in attack.attacker.items(Slot.WEAPON) if any(map(item.answers_to, parts))]
    attack.doubtful |= len(weapons) > 1 and not claim.written


def record_fall(table: Table, line: Line, attack: Attack, fall: int) -> None:
    """The damage that a count of hit points shows."""
    record(table, line, attack, Claim(line.figure(fall), taken=True, counted=True))


def record(table: Table, line: Line, attack: Attack, claim: Claim) -> None:
    claim.amends = line.post.retracts
    claim.granted = not line.own or not table.narrated.isdisjoint(claim.reasons)
    if claim.taken and not attack.claims:
        # The figure that is only entered here was first given by whoever said it in words that were not understood.
        said = (one for one in table.overheard(attack.last_line) if one.value == claim.figure.value)
        attack.claims += [Claim(one) for one in said if one.line < line.number and line.lag(one.line) <= 2][:1]
    attack.claims.append(claim)
    del attack.claims[1:-_MOST_CLAIMS]
    attack.arms, attack.last_line, attack.provisional = arms_of(attack), line.number, False
    blow = Blow(attack, attack.arms, attack.claims)
    attack.stray_damage = doubts.is_stray(table, blow)
    attack.doubtful = attack.stray_damage or doubts.may_be_anothers(table, blow)
    if attack.change and attack.target and attack.change.target is not attack.target.combatant:
        _unrecord(attack)
    if attack.stray_damage and not attack.change:
        table.overhear(line, claim.figure.value)
    elif attack.change:
        attack.change.amount = claim.figure.value
    elif attack.target:
        target, source = attack.target.combatant, attack.attacker.combatant
        attack.change = table.ledger.record(Kind.DAMAGE, line.number, target, claim.figure.value, source)
        if not attack.roll:
            attack.change.standing = Standing.DM_WORD if attack.attacker.npc else Standing.UNROLLED


def await_outcome(attack: Attack) -> None:
    """Damage that was given before the defense was rolled is only what a hit would deal."""
    attack.provisional = bool(attack.claims)
    if attack.claims and contests.outcomes(attack) == {False}:
        _unrecord(attack)
        attack.claims = []


def withdraw(line: Line, attack: Attack) -> None:
    """The hit is called off, and its damage with it."""
    if attack.settled and not line.post.retracts:
        return
    reopen(attack)
    _unrecord(attack)
    if not attack.provisional and (called := attack.call):
        attack.calls.insert(0, Call(called.said, True))
    attack.claims = []


def call_off(line: Line, attack: Attack) -> None:
    """The table makes a miss of it after all."""
    line.post.retracts, attack.last_line = True, line.number
    withdraw(line, attack)
    attack.calls.append(Call(line.said(), False))


def _unrecord(attack: Attack) -> None:
    if attack.change:
        attack.change.target.changes.remove(attack.change)
        attack.change = None


def reopen(attack: Attack) -> None:
    """Take back the hit points that were stated after a blow."""
    if attack.change and attack.settled:
        changes = attack.change.target.changes
        later = changes[changes.index(attack.change) + 1 :]
        if all(change.kind is Kind.STATED for change in later):
            del changes[len(changes) - len(later) :]
            attack.settled = False

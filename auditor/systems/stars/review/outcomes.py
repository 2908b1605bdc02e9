"""What each attack came to, once the whole log is read."""

from collections.abc import Iterator

from auditor.replay.claims import Correction
from auditor.systems.stars.model.attack import Attack, Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.play.hit_points import MOST_DAMAGE
from auditor.systems.stars.play.table import Table


def drop_unheeded_misses(table: Table) -> None:
    """A miss that is only narrated stands if the GM goes on from it, and no figure that may be its damage follows."""
    for attack, following in zip(table.attacks, [*table.attacks[1:], None], strict=False):
        # A blow to wound has its damage, so a denial after which the target fights on with none was a miss.
        to_wound = attack.cued and attack.weapons and not (attack.ability or attack.narrated_hit)
        if attack.discouraged and to_wound and following and following.defense and attack.target in following.parties:
            attack.narrated_miss = attack.narrated_miss or attack.last_word
        said = attack.narrated_miss
        if said and (table.narrated_on < said.line or may_hold_its_damage(table, attack, said.line, said.line + 2)):
            attack.narrated_miss = None


def may_hold_its_damage(table: Table, attack: Attack, first: int, last: int) -> bool:
    """Whether these lines hold a number that nothing explains, and that may be its damage."""
    most = max(Blow.of(attack, []).totals, default=MOST_DAMAGE)
    return any(0 < one.value <= most for one in table.overheard_between(first, last))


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

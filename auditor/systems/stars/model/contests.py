"""Whether an attack's stars beat its defense's."""

from bisect import insort

from auditor.replay.ledger import Change, Kind, Ledger
from auditor.systems.stars import arithmetic
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.rolls import Throw
from auditor.systems.stars.roster import StarsHouse


def with_shield(throw: Throw, house: StarsHouse) -> set[float]:
    """What a roll may count as, with any share that was claimed for it, rightly or not."""
    claim = throw.shield
    if claim and claim.total is not None:
        return arithmetic.roundings(claim.total, house)
    if claim and claim.percent is not None:
        return {
            n for stars in throw.counts for n in arithmetic.roundings(arithmetic.shielded(stars, claim.percent), house)
        }
    return set(throw.counts)


def guards(attack: Attack) -> set[float]:
    """What the defense may count as. A shield that is held need not be mentioned, nor used."""
    defense, shield, house = attack.defense, attack.target_shield, attack.house
    if not defense:
        return set()
    counts = with_shield(defense, house)
    if shield and not defense.shield:
        share = house.shield_tiers.get(shield.tag.tier) if shield.tag else None
        share = max(house.shield_tiers.values()) if share is None else share
        counts |= {
            n for stars in defense.counts for n in arithmetic.roundings(arithmetic.shielded(stars, share), house)
        }
    return counts


def outcomes(attack: Attack) -> set[bool]:
    """Each outcome that the dice allow; True is a hit."""
    if attack.roll and attack.undefended and not attack.preemptive and attack.roll.counts == {0}:
        return {False}
    if not attack.roll or not attack.defense:
        return {True, False}
    return {struck > guard for struck in with_shield(attack.roll, attack.house) for guard in guards(attack)}


def a_shield_could_stop(attack: Attack) -> bool:
    """Whether the best of shields would make it a miss, where none was counted."""
    roll, defense, house = attack.roll, attack.defense, attack.house
    if not roll or not defense or defense.shield:
        return False
    best = arithmetic.shielded(max(defense.counts), max(house.shield_tiers.values()))
    return max(arithmetic.roundings(best, house)) >= min(roll.counts)


def place_miss(ledger: Ledger, attack: Attack) -> None:
    """Give an attack that dealt nothing its place in the target's account, in case it should have."""
    if attack.target:
        target, encounter = attack.target.combatant, ledger.encounters[attack.encounter - 1]
        line = attack.span[1]
        attack.change = Change(Kind.MISS, line, target, 0, encounter, attack.round, attack.attacker.combatant)
        insort(target.changes, attack.change, key=lambda change: change.line)

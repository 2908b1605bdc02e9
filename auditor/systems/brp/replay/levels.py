"""The level at which the GM played a blow, beside the level that its two rolls give."""

from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import UNBOUNDED
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.records.events import Outcome
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.hit_points import statements_in
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import HITS, Success
from grammars.brp import declarations as said

_STOPS = "STOPPED | ABSORBS (?= THE ) | GUARDING (?= [BREAK HIM HE THE OF JUST] )"
_DEFENSE_FAILS = """GUARDING JUST? [FAILURE MISS] | [FAILURE MISS] [HIS TO A THE]? GUARDING
    | (?<! STOPPED ) (?<! STOPPED [WORD JUST ALL] ) [PAST THROUGH] OWNED? GUARDING"""
_MAY_HAVE_LANDED = "[LOW LEFT DIE DAMAGE PART HIT ASK ARMOR THROUGH STUN WOUNDED BLEED]"


def record_landed(blow: Blow, table: Table) -> Outcome | None:
    check, due = blow.check, blow.due
    if not (check and blow.taken and _can_be_judged(blow)):
        return None
    unparriable = blow.attack and blow.attack.shoots and all(one.use is not Use.DODGE for one in blow.defenses)
    if unparriable or blow.words.mentions(said.UNDEFENDED):
        due = due | (check.played & HITS)
    return _record(blow, due, _level_played(blow, due), blow.taken.line, table)


def record_stopped(blow: Blow, later: list[Blow], table: Table) -> None:
    """For a blow that did nothing. Damage further on in its post that has no roll of its own may be this blow's."""
    hurt = [one for one in later if one.taken and one.exchange.defender in (blow.exchange.defender, None)]
    if not _can_be_judged(blow) or not all(one.check and one.exchange.named for one in hurt):
        return
    if blow.due == {Success.FAILURE} and blow.defenses and (lands := blow.words.affirms(said.LANDS_AS_A_HIT)):
        _record(blow, blow.due, set(HITS), blow.words[lands[0]].line, table)
        return
    stop = _stopped_at(blow, hurt_later=bool(hurt))
    if (stop := _shown_unhurt(blow, table) if stop is None and not hurt else stop) is not None:
        _record(blow, blow.due, {Success.FAILURE}, blow.words[stop].line, table)


def _can_be_judged(blow: Blow) -> bool:
    misquoted = any(one and one.misquoted for one in (blow.check, *blow.defenses))
    return bool(blow.due) and not (blow.amended or blow.muddled or misquoted)


def _record(blow: Blow, due: set[Success], given: set[Success], line: int, table: Table) -> Outcome:
    check, exchange = blow.check, blow.exchange
    assert check
    nameless = exchange.attacker is None and not blow.words.has("[NAME NAMES YOU YOUR]")
    by_a_guess = (exchange.defender_guessed and exchange.defense is None) or (nameless and bool(blow.taken))
    unnamed_miss = (
        exchange.attack is not check and check.succeeded is False and exchange.attacker not in blow.words.people()
    )
    matched = (exchange.named or exchange.attack is check) and not (by_a_guess or unnamed_miss)
    rests_on = (check.known_by, None if matched else UNKNOWN)
    defense = next(iter(blow.defenses), None)
    outcome = Outcome(blow.told_on(line), check, defense, due, given, blow.change, _normal_hit(blow, table), rests_on)
    table.records.append(outcome)
    return outcome


def _stopped_at(blow: Blow, *, hurt_later: bool) -> int | None:
    """Where a defense is said to stop it, if nothing else could have."""
    words, defender = blow.words, blow.exchange.defender
    hurt = defender and any(
        one.owner in (defender, None) and one.left != defender.combatant.hp for one in statements_in(words)
    )
    covered = any(words.row(at).has("[PART SPOT STOPPED ROLL NAME]") for at in words.mentions(said.COVER))
    harmless = covered or words.mentions(said.KEEPS_OFF) or (defender and defender.covered)
    if hurt or harmless or not blow.defenses or (blow.attack and blow.attack.intent.keeps_off):
        return None
    if words.has(_DEFENSE_FAILS) or words.has("[ARMOR AMOUNT TAKEN] | FOR LOW"):
        return None
    stops = [
        at for at in words.all(_STOPS) if words.affirmed(at) and not words.clause(at).since(at).mentions(said.IN_VAIN)
    ]
    stops = [at for at in stops if not words.clause(at).until(at).mentions(said.ATTEMPT)]
    if not words.has("[LEFT DIE] | LOW (?! WORD )") and not words.mentions(said.LOWERED):
        stops += [
            at
            for at in words.affirms(said.COMES_TO_NOTHING)
            if not words.sentence(at).since(at).mentions(said.IN_VAIN) and not words.clause(at).mentions(said.ATTEMPT)
        ]
    return stops[-1] if stops else None if hurt_later else _ends_at_the_defense(blow)


def _shown_unhurt(blow: Blow, table: Table) -> int | None:
    """The target's hit points are given unchanged, with no word of damage, where some had to get through."""
    words, defender, attack = blow.words, blow.exchange.defender, blow.attack
    if not (defender and attack and blow.exchange.defense) or attack.intent.keeps_off or defender.covered:
        return None
    if words.has("[LOW AMOUNT TAKEN GUARD ARMOR DAMAGE DIE ASK]") or not _normal_hit(blow, table)[0]:
        return None
    told = statements_in(words.since(blow.exchange.defense.end))
    return next((one.place for one in told if one.owner is defender and one.left == defender.combatant.hp), None)


def _ends_at_the_defense(blow: Blow) -> int | None:
    """Whatever the words: a defense is told, and no word or figure of a hit follows it."""
    words, exchange = blow.words, blow.exchange
    rolled = max((check.end for check in (exchange.attack, exchange.defense) if check), default=words.start)
    rest, met = words.since(rolled), words.last("[GUARDING SHIELD]")
    if met is None or not words.affirmed(met) or rest.has(_MAY_HAVE_LANDED) or words.mentions(said.LOWERED):
        return None
    told_as_made = all(one.succeeded for one in blow.defenses) or exchange.defense is None
    fails = rest.has("[NOT FAILURE MISS]") or words.sentence(met).since(met).mentions(said.IN_VAIN)
    return met if told_as_made and not fails and rest.has("WORD | GUARDING | SHIELD") else None


def _level_played(blow: Blow, due: set[Success]) -> set[Success]:
    """Any hit will do, unless the defense has lowered the level and the blow is still played at the one rolled."""
    attack, words = blow.attack, blow.words
    rolled = max(blow.check.played) if blow.check else max(due)
    if rolled >= Success.SPECIAL and due == {Success.SUCCESS} and words.says(said.AS_SPECIAL):
        return {Success.SPECIAL}
    if not (attack and attack.damage and blow.taken and blow.raw is not None and rolled > max(due) > 0):
        return set(HITS)
    if max(due) is Success.SUCCESS:
        return {rolled} if _keeps_special_damage(blow, attack) else due
    defender = blow.exchange.defender
    armored = defender and (armor := defender.armor_at(blow.part)) and min(armor.value)
    if attack.ignores_armor and blow.taken.value == blow.raw and (armored or words.mentions(said.IGNORES_ARMOR)):
        return {rolled}
    return {Success.SUCCESS} if words.says(said.AS_NORMAL) and Success.SUCCESS not in due else due


def _keeps_special_damage(blow: Blow, attack: Attack) -> bool:
    """The GM may keep the posted dice for the normal hit, so long as a normal hit could give as much."""
    damage, raw, called_lower = attack.damage, blow.raw, blow.words.says(said.LOWERED)
    assert damage
    as_posted = raw == attack.posted and not blow.words.has("DIE")
    if not damage.armament.known:
        return as_posted and not called_lower and (damage.special_due or damage.worded_as_special)
    least, most = damage.armament.normal_span
    as_normal = damage.rolled_in_full if as_posted and damage.thrown.rolls else damage.explains
    if as_normal(raw, special=False) or (called_lower and least <= (raw or 0) <= most):
        return False
    return as_posted or (attack.posted is None and damage.explains(raw, special=True))


def _normal_hit(blow: Blow, table: Table) -> tuple[int, int]:
    """The least and the most that would get through."""
    attack, defender = blow.attack, blow.exchange.defender
    least, most = 0, UNBOUNDED
    if attack and attack.damage and attack.damage.thrown.total and not attack.damage.special_allowed:
        least = most = attack.damage.thrown.total.value
    elif attack and (armament := attack.armament(table)).known:
        least, most = armament.normal_span
    armor = defender.armor_at(blow.part) if defender else None
    return (max(least - max(armor.value), 0), max(most - min(armor.value), 0)) if armor else (0, most)

"""Gives the rules what the GM made of a blow: the level that landed, the armor, and the circumstances."""

from auditor.replay.claims import Quotation
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import UNBOUNDED, Effect
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.records.events import CoveredHit, CriticalChoice, KeepingOff, Knockback, Outcome, Soak
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.hit_points import statements_in
from auditor.systems.brp.replay.landing import RAW
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import HITS, Success, parts_called
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_STOPS = "STOPPED | ABSORBS (?= THE ) | GUARDING (?= [BREAK HIM HE THE OF JUST] )"
_DEFENSE_FAILS = (
    "GUARDING JUST? [FAILURE MISS] | [FAILURE MISS] [HIS TO A THE]? GUARDING | [PAST THROUGH] OWNED? GUARDING"
)


def record_outcomes(blow: Blow, lost: int | None, table: Table) -> None:
    _record_choice(blow, table)
    outcome = _record_level(blow, table)
    if blow.taken and (defender := blow.exchange.defender):
        _record_quotation(blow, table)
        played_as_critical = outcome is not None and outcome.given == {Success.CRITICAL} != outcome.due
        if not played_as_critical and _surely_on(blow, defender, lost):
            _record_soak(blow, defender, table)
        _record_circumstances(blow, defender, table)


def _surely_on(blow: Blow, defender: Fighter, lost: int | None) -> bool:
    """Whether the words leave no doubt of who was hurt."""
    words, exchange = blow.words, blow.exchange
    named = defender in words.until(words.sentence(exchange.damage_at or words.start).end).people()
    follows = (exchange.named or exchange.attack is not None) and not exchange.defender_guessed
    return named or follows or bool(blow.taken and lost == blow.taken.value)


def _record_level(blow: Blow, table: Table) -> Outcome | None:
    check, due, exchange = blow.check, blow.due, blow.exchange
    if not check or not due or blow.amended or any(one.misquoted for one in (check, *blow.defenses)):
        return None
    if blow.taken:
        unparriable = blow.attack and blow.attack.shoots and all(one.use is not Use.DODGE for one in blow.defenses)
        if unparriable or blow.words.mentions(said.UNDEFENDED):
            due = due | (check.played & HITS)
        given, line = _level_played(blow, due), blow.taken.line
    elif (stop := _stopped_at(blow)) is not None:
        given, line = {Success.FAILURE}, blow.words[stop].line
    else:
        return None
    nameless = exchange.attacker is None and not blow.words.has("[NAME NAMES YOU YOUR]")
    by_a_guess = (exchange.defender_guessed and exchange.defense is None) or (nameless and bool(blow.taken))
    matched = (exchange.named or exchange.attack is check) and not by_a_guess
    rests_on = (check.known_by, None if matched else UNKNOWN)
    defense = next(iter(blow.defenses), None)
    outcome = Outcome(blow.told_on(line), check, defense, due, given, blow.change, _normal_hit(blow, table), rests_on)
    table.records.append(outcome)
    return outcome


def _stopped_at(blow: Blow) -> int | None:
    """Where a defense is said to stop it, if nothing else could have."""
    words, defender = blow.words, blow.exchange.defender
    hurt = defender and any(
        one.owner in (defender, None) and one.left != defender.combatant.hp for one in statements_in(words)
    )
    harmless = words.mentions(said.COVER) or words.mentions(said.KEEPS_OFF) or (defender and defender.covered)
    if hurt or harmless or not blow.defenses or (blow.attack and blow.attack.intent.keeps_off):
        return None
    if words.has(_DEFENSE_FAILS) or words.has("[ARMOR AMOUNT TAKEN] | FOR LOW"):
        return None
    stops = [
        at for at in words.all(_STOPS) if words.affirmed(at) and not words.clause(at).since(at).mentions(said.IN_VAIN)
    ]
    if not words.has("[LOW LEFT DIE]") and not words.mentions(said.LOWERED):
        stops += [
            at
            for at in words.affirms(said.COMES_TO_NOTHING)
            if not words.sentence(at).since(at).mentions(said.IN_VAIN) and not words.clause(at).mentions(said.ATTEMPT)
        ]
    return stops[-1] if stops else None


def _level_played(blow: Blow, due: set[Success]) -> set[Success]:
    """Any hit will do, unless the defense has lowered the level and the blow is still played at the one rolled."""
    attack, words = blow.attack, blow.words
    rolled = max(blow.check.played) if blow.check else max(due)
    if not (attack and attack.damage and blow.taken and blow.raw is not None and rolled > max(due) > 0):
        return set(HITS)
    if max(due) is Success.SUCCESS:
        return {rolled} if _keeps_special_damage(blow, attack) else due
    if attack.ignores_armor and blow.taken.value == blow.raw and words.mentions(said.IGNORES_ARMOR):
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
    if damage.explains(raw, special=False) or (called_lower and least <= (raw or 0) <= most):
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


def _record_quotation(blow: Blow, table: Table) -> None:
    """The GM takes armor off another figure than the player posted."""
    attack, words, guard = blow.attack, blow.words, blow.exchange.guard_at
    thrown = attack.thrown if attack else None
    if not (attack and attack.damage and thrown and thrown.total and thrown.rolls and guard and blow.exchange.named):
        return
    place = words.until(guard).last(RAW)
    if place is None or words.value(place) != blow.raw or words.has("DIE"):
        return
    raised = words.until(guard).has("[PLUS MAX SCALED BONUS SPECIAL CRITICAL]") and blow.raw > thrown.total.value
    mended = blow.amended or attack.damage.wrong or thrown.misadded or words.mentions(said.PUTS_RIGHT)
    if not (raised or mended or blow.lowered or words.mentions(said.LOWERED)):
        effects = Effect.of(blow.change, thrown.total.value - blow.raw)
        quotation = Quotation(words.figure(place), thrown.total.value, thrown.rolls[-1], attack.fighter.name, effects)
        table.records.append(quotation)


def _record_choice(blow: Blow, table: Table) -> None:
    """The GM gives a critical both benefits, where its player did not ask for both."""
    attack, words, defender = blow.attack, blow.words, blow.exchange.defender
    armor = defender.armor_at(blow.part) if defender else None
    points = min(armor.value) if armor else None
    if asked := next((one for one in attack.bearing if isinstance(one, CriticalChoice)), None) if attack else None:
        asked.armor = None if points is None else points - (blow.stopped or 0)
    if not blow.may_be_critical or (asked and asked.ignores_armor):
        return
    picks, waives = (
        [
            at
            for at in words.affirms(phrase)
            if words.cue(at) != Cue.NOT and not words.sentence(at).mentions(said.INSTEAD)
        ]
        for phrase in (said.CHOOSES_LOCATION, said.IGNORES_ARMOR)
    )
    if (picks or asked) and not blow.stopped and (waives or (points and blow.stopped == 0)):
        line = words[max(picks + waives)].line if picks or waives else blow.taken.line if blow.taken else words.line
        table.records.append(CriticalChoice(blow.told_on(line), True, True, points, blow.change))


def _record_soak(blow: Blow, defender: Fighter, table: Table) -> None:
    attack, words, armor = blow.attack, blow.words, defender.armor_at(blow.part)
    if blow.taken is None or blow.raw is None or blow.stopped is None:
        return
    if armor is None:
        table.lack(defender, "armor")
        return
    unread = {words.value(at) for at in words.since(blow.exchange.damage_at or 0).all("LOW")}
    if not words.has("GUARD"):
        unread |= {words.value(at) for at in words.all("[AMOUNT TAKEN]")} - {blow.raw, blow.taken.value}
    if any({points, blow.raw - points} & unread for points in armor.value):
        return
    if blow.stopped > max(armor.value) and words.sentence(blow.exchange.guard_at or words.start).mentions(
        said.EXTRA_PROTECTION
    ):
        return
    ignored: bool | None = False
    if blow.may_be_critical:
        chose_so = attack is not None and attack.ignores_armor and not attack.picks_location
        ignored = (chose_so and blow.due == {Success.CRITICAL} and not words.says(said.CHOOSES_LOCATION)) or None
    table.records.append(
        Soak(blow.taken, defender.name, blow.part, blow.raw, blow.stopped, armor, ignored, blow.change)
    )


def _record_circumstances(blow: Blow, defender: Fighter, table: Table) -> None:
    attack, taken, words, cover = blow.attack, blow.taken, blow.words, defender.covered
    assert taken and blow.change
    flanks = attack is not None and attack.intent.moves and not attack.shoots
    if cover and blow.part and taken.value and not flanks and cover.value.issuperset(parts_called(blow.part)):
        table.records.append(CoveredHit(blow.told_on(taken.line), blow.part, cover, blow.change))
    if attack and blow.check and attack.intent.keeps_off:
        table.records.append(KeepingOff(blow.told_on(taken.line), blow.check, taken.value, blow.change))
    weapon = attack.arm.listed if attack and attack.arm else None
    knocks_back = words.says(said.KNOCKBACK) or (weapon is not None and weapon.special == ["knockback"])
    if knocks_back and min(blow.due, default=0) >= Success.SPECIAL and defender.combatant.hp != 0:
        fall = words.since(blow.exchange.damage_at or 0).mentions(said.FALL)
        followed_up = bool(fall) or words.post.whole.since(words.start).has("[CON STUN]")
        table.records.append(Knockback(blow.exchange.said_of(defender, taken.line), followed_up))

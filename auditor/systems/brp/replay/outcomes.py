"""Gives the rules what the GM made of a blow: a critical's benefit, the armor, and the circumstances."""

from auditor.replay.claims import Quotation
from auditor.replay.ledger import Effect
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.records.events import CoveredHit, CriticalChoice, KeepingOff, Knockback, Soak
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.landing import RAW
from auditor.systems.brp.replay.levels import record_landed
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import Success, parts_called
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.cues import Cue


def record_outcomes(blow: Blow, lost: int | None, table: Table) -> None:
    _record_choice(blow, table)
    outcome = record_landed(blow, table)
    claimed = blow.attack and any(isinstance(record, KeepingOff) for record in blow.attack.bearing)
    if blow.taken and blow.check and blow.attack and blow.attack.intent.keeps_off and not claimed:
        table.records.append(KeepingOff(blow.told_on(blow.taken.line), blow.check, blow.taken.value, blow.change))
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


def _record_quotation(blow: Blow, table: Table) -> None:
    """The GM takes armor off another figure than the player posted."""
    attack, words, guard = blow.attack, blow.words, blow.exchange.guard_at
    thrown = attack.thrown if attack else None
    if not (attack and attack.damage and thrown and thrown.total and thrown.rolls and guard and blow.exchange.named):
        return
    place = words.until(guard).last(RAW)
    if place is None or words.value(place) != blow.raw or words.has("DIE") or attack.intent.gives(blow.raw):
        return
    if not thrown.stated and [thrown.working.value(at) for at in thrown.working.all("TERM")] == [blow.raw]:
        return  # The one figure that was typed may be the face or the total.
    if thrown.total.value in map(words.value, words.until(guard).all("LOW")):
        return  # The right figure is there too, so the other is something else.
    raised = words.until(guard).has("[PLUS MAX SCALED BONUS SPECIAL CRITICAL]") and blow.raw > thrown.total.value
    mended = blow.amended or attack.damage.wrong or thrown.misadded or words.mentions(talk.PUTS_RIGHT)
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
    if blow.exchange.attack and not words.has("SPOT"):
        wanted = words.since(blow.exchange.attack.end).affirms(said.WANTS_A_PART)
        picks = picks or [at for at in wanted if words.at(at, "ATTACK THE PART")]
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
    told = words.since(blow.exchange.damage_at or 0).until(words.row(blow.exchange.guard_at or words.end - 1).end)
    unread = {told.value(at) for at in told.all("LOW")}
    if not words.has("GUARD"):
        unread |= {words.value(at) for at in words.all("[AMOUNT TAKEN]")} - {blow.raw, blow.taken.value}
    if any({points, blow.raw - points} & unread for points in armor.value):
        return
    shielded = words.sentence(blow.exchange.guard_at or words.start).mentions(said.EXTRA_PROTECTION)
    if blow.stopped > max(armor.value) and (shielded or defender.warded):
        return
    ignored: bool | None = None if defender.unarmored else False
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
    weapon = attack.arm.listed if attack and attack.arm else None
    knocks_back = words.says(said.KNOCKBACK) or (weapon is not None and weapon.special == ["knockback"])
    if knocks_back and min(blow.due, default=0) >= Success.SPECIAL and defender.combatant.hp != 0:
        fall = words.since(blow.exchange.damage_at or 0).mentions(said.FALL)
        followed_up = bool(fall) or words.post.whole.since(words.start).has("[CON STUN]")
        table.records.append(Knockback(blow.exchange.said_of(defender, taken.line), followed_up))

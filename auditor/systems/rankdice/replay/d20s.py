"""What a d20 is rolled for: a strike, a second try at one, a check or initiative."""

from auditor.script import Roll
from auditor.systems.rankdice.purposes import CHECK, INITIATIVE, MOST_ROLLS, STRIKE
from auditor.systems.rankdice.records import Attack, Check, Fumble
from auditor.systems.rankdice.replay import contests, fumbles, totals
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Effort, Seat, Table
from auditor.systems.rankdice.replay.turns import intent_of, start_attack, unmake
from auditor.systems.rankdice.sums.arms import has_grant, has_unknown_effects
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS
from grammars.rankdice import cues, table_talk


def take_check(table: Table, seat: Seat, roll: Roll, purpose: str) -> None:
    roll.purpose = purpose
    if purpose == INITIATIVE and not (table.call and table.call.purpose == INITIATIVE):
        begin_fight(table, roll.line)
    actor = table.unnamed_foe if seat is table.dm else seat.fighter
    seat.check = Check(actor, seat.name, purpose, roll.line, table.encounter, table.round.number, roll)
    table.deeds.append(seat.check)
    if table.call:
        table.call.rolled.add(seat)
        table.call.last_roll = roll.line
    if purpose == CHECK:
        seat.owes_check, table.effort = 0, Effort(roll.line, [actor]) if seat is not table.dm else table.effort
        table.round.foe_lines += [roll.line] * (seat is table.dm)
        contests.take_check(table, seat, seat.check)


def take_d20(table: Table, seat: Seat, roll: Roll, *, surely_a_strike: bool) -> None:
    if not surely_a_strike and (purpose := _asked_for(table, seat, roll)):
        take_check(table, seat, roll, purpose)
        return
    attack = seat.attack
    if attack and _is_rolled_again(table, seat, attack):
        join_intent(seat, attack)
    else:
        contests.settle_contest(table)
        earlier, attack = attack, start_attack(table, seat, roll.line)
        if earlier and earlier.by_dm and _is_in_a_volley(table, earlier, attack):
            earlier.tangled = attack.tangled = True
        attack.tangled = attack.tangled or (attack.by_dm and len(roll.faces) > 1)
        fumbles.check_debts(table, attack)
        contests.note_attack(table, attack)
    roll.purpose = STRIKE
    attack.strike_rolls.append(roll)
    if len(attack.strike_rolls) > 1 and (has_grant(attack, "reroll") or attack.strike):
        attack.strike = attack.strike_sum = attack.quoted = attack.call = None
        choose_strike(table, attack, roll)
    elif len(attack.strike_rolls) == 1:
        choose_strike(table, attack, roll)
    if roll.total is not None and roll.modifier and roll is attack.strike_roll:
        attack.strike, attack.strike_labelled = totals.figure_of(roll), True


def _is_in_a_volley(table: Table, earlier: Attack, attack: Attack) -> bool:
    untold = not (earlier.strike or earlier.call or earlier.total or earlier.fumble or attack.declared)
    return untold and earlier.tick == attack.tick - 1 and table.apart(earlier.rolled_on, attack.line) <= 2


def choose_strike(table: Table, attack: Attack, roll: Roll) -> None:
    attack.strike_roll = roll
    attack.call = attack.call if attack.call and attack.call.line > roll.line else None
    attack.worked.clear()
    if attack.face == NATURAL_MISS and roll.sides == NATURAL_HIT:
        table.fumble = attack.fumble = attack.fumble or Fumble(attack, alone=fumbles.is_alone(table, attack))
    elif attack.fumble:
        table.fumble = attack.fumble = None


def _asked_for(table: Table, seat: Seat, roll: Roll) -> str | None:
    call, intent = table.call, seat.intent
    if contests.awaits_check(table, seat):
        return CHECK
    if intent and intent.tick == table.tick and not intent.declared and intent.checks:
        seat.intent = None
        return intent.checks
    attacks = intent is not None and intent.declared and (call is None or intent.line > call.line)
    if call and not attacks and (seat not in call.rolled or seat is table.dm):
        asked = not call.of or seat is table.dm or any(fighter in call.of for fighter in seat.fighters)
        return call.purpose if asked or call.purpose == INITIATIVE else None
    if seat.owes_check and not (attacks and intent and intent.line > seat.owes_check):
        seat.owes_check = 0
        return CHECK
    return INITIATIVE if len(roll.faces) > 1 and seat is table.dm and not attacks else None


def _is_rolled_again(table: Table, seat: Seat, attack: Attack) -> bool:
    """Whether a d20 is another try at the last strike, and not a new attack."""
    if attack.strike_roll is None or attack.damage_rolls or attack.total or len(attack.strike_rolls) >= MOST_ROLLS:
        return False
    if attack.tick != table.tick or (attack.fumble and attack.fumble.rolls) or attack.strike_roll.sides != NATURAL_HIT:
        return attack.tick == table.tick and attack.strike_roll.sides != NATURAL_HIT and not attack.strike
    intent = seat.intent
    if intent and (
        table_talk.REROLL.heard(" ".join(intent.words)) or any("reroll" in use.ability.grants for use in intent.uses)
    ):
        return True
    if has_grant(attack, "extra-attack") or (
        has_unknown_effects(attack) and cues.TWO_ATTACKS.heard(" ".join(attack.words))
    ):
        intent_of(table, seat, attack.last_line + 1).free = True
        return False
    if attack.call and table_talk.FOR_ANOTHER.heard(seat.last_said.lower()):
        intent_of(table, seat, attack.last_line + 1).free = True
        return False
    if attack.by_dm:
        return table_talk.MISCLICK.heard(" ".join(attack.words)) or table_talk.REROLL.heard(" ".join(attack.words))
    if intent and (intent.actor is not attack.actor or (intent.target and attack.call and attack.free)):
        return False
    if intent and (intent.declared or intent.free or not (attack.declared or attack.strike or attack.call)):
        return False
    moved_on = table.dm is not None and table.dm.intent is not None and table.dm.intent.line > attack.line
    moved_on = moved_on or (attack.call is not None and table.subject_line > attack.call.line)
    moved_on = moved_on or (intent is not None and any(not use.ability.effects_unknown for use in intent.uses))
    moved_on = moved_on or (table.round.announced and table.round.line > attack.rolled_on)
    rivals = (other.intent for other in table.seats.values() if other is not seat and table.dm is None)
    moved_on = moved_on or any(rival and rival.line > attack.last_line for rival in rivals)
    called_again = any(line > attack.last_line for line, _ in table.round.called)
    return not (moved_on or called_again) or table_talk.REROLL.heard(" ".join(table.narration))


def join_intent(seat: Seat, attack: Attack) -> None:
    """What was declared since the strike belongs to the same turn."""
    if intent := seat.intent:
        attack.uses += [use for use in intent.uses if all(use.ability is not used.ability for used in attack.uses)]
        attack.hinted += intent.hinted
        attack.special = attack.special or intent.special
        if intent.words != attack.words[-len(intent.words) :]:
            attack.words += intent.words
        attack.kinds = attack.kinds or intent.kinds
        attack.state = attack.actor.state if intent.uses else attack.state
        seat.intent = None


def strike_after_all(table: Table, seat: Seat, check: Check) -> Attack:
    """Damage dice show that the d20 before them was a strike."""
    assert check.roll
    table.deeds.remove(check)
    attack = start_attack(table, seat, check.line)
    check.roll.purpose, attack.strike = STRIKE, check.total
    attack.strike_rolls.append(check.roll)
    choose_strike(table, attack, check.roll)
    return attack


def recall_as_initiative(table: Table, seat: Seat) -> None:
    """The player says afterwards that the d20 just rolled was no strike."""
    attack, roll = seat.attack, seat.last_roll
    if attack and roll and attack.strike_rolls == [roll] and attack is table.latest and not attack.strike:
        unmake(table, seat, INITIATIVE)
        seat.intent = attack


def take_odd_strike(table: Table, seat: Seat, roll: Roll) -> None:
    """One die straight after a declaration stands where the d20 should."""
    attack = start_attack(table, seat, roll.line)
    attack.strike_rolls.append(roll)
    attack.strike_roll, roll.purpose = roll, STRIKE

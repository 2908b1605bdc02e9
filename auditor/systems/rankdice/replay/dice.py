"""What each roll is for."""

from auditor.replay.facts import Figure
from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin, Roll
from auditor.systems.rankdice import looks_like_rank_dice
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Check, Fumble, Special
from auditor.systems.rankdice.replay import contests, fumbles, healing, totals
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.lines import read_words
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Effort, Seat, Table
from auditor.systems.rankdice.replay.turns import intent_of, roll_target, start_attack
from auditor.systems.rankdice.sums.arms import has_grant, has_unknown_effects
from auditor.systems.rankdice.sums.damage import is_legal_total
from auditor.systems.rankdice.sums.guard import reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS
from grammars.rankdice import cues
from grammars.rankdice import parts as w

STRIKE, RANK, WEAPON, FUMBLE, PICK, INITIATIVE, CHECK = (
    "strike",
    "rank",
    "weapon",
    "fumble",
    "target",
    "initiative",
    "check",
)
PURPOSES = (STRIKE, RANK, WEAPON, FUMBLE, PICK, INITIATIVE, CHECK, IDLE, DISCARDED)
_LABELS = ((w.INITIATIVE, INITIATIVE), (w.CHECK, CHECK))
_MOST_ROLLS = 8
_OPEN_FOR = 4
"""How many other turns may pass before an attack's damage is rolled."""


def take_roll(table: Table, roll: Roll) -> None:
    seat = table.seats[roll.roller]
    decided = roll.purpose
    if decided in (IDLE, DISCARDED):
        return
    purpose = decided or _labelled_purpose(table, seat, roll)
    if purpose in (INITIATIVE, CHECK):
        _check(table, seat, roll, purpose)
        seat.check = None if decided else seat.check
    elif purpose is None and _is_weapon_d20(table, seat, roll):
        _small_dice(table, seat, roll, WEAPON)
    elif purpose == STRIKE or (purpose is None and roll.sides == NATURAL_HIT and not _is_rank_d20(seat, roll)):
        _d20(table, seat, roll, surely_a_strike=purpose == STRIKE)
    elif purpose == RANK or (purpose is None and _is_rank(seat, roll)):
        _rank_dice(table, seat, roll)
    else:
        _small_dice(table, seat, roll, purpose)
    roll.purpose = decided or roll.purpose
    seat.last_roll = roll
    if (attack := seat.attack) and roll.purpose in (STRIKE, RANK, WEAPON):
        attack.last_line = roll.line
        attack.worked.clear()
        if roll.target:
            roll_target(table, attack, roll.target)


def _labelled_purpose(table: Table, seat: Seat, roll: Roll) -> str | None:
    if not roll.label:
        return None
    words, shape = read_words(table, seat, roll.label)
    if roll.sides != NATURAL_HIT:
        turn = seat.attack if seat.attack and seat.attack.tick == table.tick else seat.intent
        if turn:
            turn.words += words
        return FUMBLE if "fumble" in words or "misfire" in words else None
    if cues.ESCAPE.heard(" ".join(words)) or (w.TRAIT in shape and w.STRIKE not in shape):
        return CHECK
    return next((purpose for letter, purpose in _LABELS if letter in shape), STRIKE if w.STRIKE in shape else None)


def _is_rank(seat: Seat, roll: Roll) -> bool:
    return looks_like_rank_dice(roll) or _is_rank_d20(seat, roll) or (roll.sides > 100 and roll.count > 1)


def _is_rank_d20(seat: Seat, roll: Roll) -> bool:
    """Several d20s after a strike are a beginner's rank dice."""
    attack = seat.attack
    struck = attack is not None and attack.strike_roll is not None and not (attack.damage_rolls or attack.missed)
    return roll.sides == NATURAL_HIT and len(roll.faces) > 1 and struck and seat.intent is None


def _is_weapon_d20(table: Table, seat: Seat, roll: Roll) -> bool:
    """One that a player rolls straight after their rank dice, with nothing said, stands where the weapon die should."""
    attack = seat.attack
    if roll.sides != NATURAL_HIT or attack is None or attack.by_dm or attack.tick != table.tick or seat.intent:
        return False
    waiting = bool(attack.rank_rolls and attack.strike_roll) and not (attack.weapon_rolls or attack.total)
    return waiting and table.apart(attack.rolled_on, roll.line) == 1 and table.call is None


def _check(table: Table, seat: Seat, roll: Roll, purpose: str) -> None:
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
        contests.take_check(table, seat, seat.check)


def _d20(table: Table, seat: Seat, roll: Roll, *, surely_a_strike: bool) -> None:
    if not surely_a_strike and (purpose := _asked_for(table, seat, roll)):
        _check(table, seat, roll, purpose)
        return
    attack = seat.attack
    if attack and _is_rolled_again(table, seat, attack):
        _join_intent(seat, attack)
    else:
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
    if attack.strike_roll is None or attack.damage_rolls or attack.total or len(attack.strike_rolls) >= _MOST_ROLLS:
        return False
    if attack.tick != table.tick or (attack.fumble and attack.fumble.rolls) or attack.strike_roll.sides != NATURAL_HIT:
        return attack.tick == table.tick and attack.strike_roll.sides != NATURAL_HIT and not attack.strike
    intent = seat.intent
    if intent and (
        cues.REROLL.heard(" ".join(intent.words)) or any("reroll" in use.ability.grants for use in intent.uses)
    ):
        return True
    if has_grant(attack, "extra-attack") or (
        has_unknown_effects(attack) and cues.TWO_ATTACKS.heard(" ".join(attack.words))
    ):
        intent_of(table, seat, attack.last_line + 1).free = True
        return False
    if attack.by_dm:
        return cues.MISCLICK.heard(" ".join(attack.words)) or cues.REROLL.heard(" ".join(attack.words))
    if intent and intent.actor is not attack.actor:
        return False
    if intent and (intent.declared or intent.free or not (attack.declared or attack.strike or attack.call)):
        return False
    moved_on = table.dm is not None and table.dm.intent is not None and table.dm.intent.line > attack.line
    moved_on = moved_on or (attack.call is not None and table.subject_line > attack.call.line)
    moved_on = moved_on or (intent is not None and any(not use.ability.effects_unknown for use in intent.uses))
    moved_on = moved_on or (table.round.announced and table.round.line > attack.rolled_on)
    called_again = any(line > attack.last_line for line, _ in table.round.called)
    return not (moved_on or called_again) or cues.REROLL.heard(" ".join(table.narration))


def _join_intent(seat: Seat, attack: Attack) -> None:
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


def _awaiting_damage(table: Table, seat: Seat) -> Attack | None:
    attack, intent = seat.attack, seat.intent
    if (
        attack is None
        or attack.confirmed
        or table.tick - attack.tick > _OPEN_FOR
        or attack.encounter != table.encounter
    ):
        return None
    if attack.fumble and attack.fumble.rolls:
        return None
    moved_on = intent is not None and intent.declared and (attack.tick != table.tick or attack.missed or attack.total)
    at_once = attack.tick == table.tick and (not attack.by_dm or attack.reconsidered or not attack.weapon_rolls)
    if attack.total and attack.damage_rolls and not at_once:
        return None
    return None if moved_on or len(attack.damage_rolls) >= _MOST_ROLLS else attack


def _add_damage(table: Table, seat: Seat, attack: Attack, roll: Roll, purpose: str) -> None:
    if not attack.by_dm:
        _join_intent(seat, attack)
    if purpose == RANK and not attack.mishap and (attack.by_dm or len(seat.fighters) > 1):
        _tell_actor_by_dice(foes_standing(table) if attack.by_dm else seat.fighters, attack, roll)
    roll.purpose = purpose
    if attack.missed and not attack.damage_rolls and (reach := reaches(attack)) and reach.value:
        attack.call = None  # Damage is rolled for it, so whatever sounded like a miss was not played as one.
    attack.damage_rolls.append(roll)
    if attack.total and not attack.total_labelled and not is_legal_total(attack, attack.total.value):
        attack.total = None  # It was talk between the rolls.
    totals.choose_dice(table, attack)


def _tell_actor_by_dice(fighters: list[Fighter], attack: Attack, roll: Roll) -> None:
    """Of one person's fighters, the rank dice say which is attacking better than the words do."""
    sides = {fighter: dice.value.sides if (dice := fighter.rank_dice) else None for fighter in fighters}
    if sides.get(attack.actor) != roll.sides:
        fitting = [fighter for fighter, own in sides.items() if own == roll.sides]
        unknown = [fighter for fighter, own in sides.items() if own is None] if sides.get(attack.actor) else []
        if others := fitting + unknown:
            attack.actor, attack.state = others[0], others[0].state
            attack.actor_sure = attack.actor_sure and not (attack.by_dm and len(fitting) != 1)


def _rank_dice(table: Table, seat: Seat, roll: Roll) -> None:
    attack = fumbles.mishap(table, seat, roll) or _awaiting_damage(table, seat)
    if attack and attack.by_dm and attack.rank_rolls and attack.weapon_rolls and not attack.reconsidered:
        attack = None
    declared, own = seat.intent is not None and seat.intent.declared, seat.fighter.rank_dice
    if (
        attack is None
        and seat.check
        and seat.check.roll is seat.last_roll
        and seat.check.roll
        and (not declared or (seat.intent and seat.intent.line < seat.check.line))
        and roll.count > 1
        and not seat.fighter.state.hold
        and (seat.intent or (own and own.value.sides == roll.sides and seat is not table.dm))
    ):
        attack = _strike_after_all(table, seat, seat.check)
    like_their_own = roll.count > 1 and (own is None or own.value.sides == roll.sides) and not _for_fun(table, seat)
    if attack is None and roll.count == 1 and seat.intent and seat is not table.dm:
        _odd_strike(table, seat, roll)
    elif attack or declared or seat is table.dm or seat.fighter.state.hold or like_their_own:
        if attack is None:
            attack = start_attack(table, seat, roll.line)
            if table.contest and table.contest.opposing:
                contests.note_attack(table, attack)
        _add_damage(table, seat, attack, roll, RANK)
    elif not table.fighting or _for_fun(table, seat):
        roll.purpose = IDLE
    else:
        table.unread.append(Figure(table.scene.house.points(roll.faces), roll.line, roll.roller))


def _strike_after_all(table: Table, seat: Seat, check: Check) -> Attack:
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
        roll.purpose, attack.strike_rolls, attack.strike_roll = INITIATIVE, [], None
        table.attacks.remove(attack)
        table.round.turns.remove(attack)
        table.fumble = attack.fumble = seat.attack = None
        seat.intent = attack


def _odd_strike(table: Table, seat: Seat, roll: Roll) -> None:
    """One die straight after a declaration stands where the d20 should."""
    attack = start_attack(table, seat, roll.line)
    attack.strike_rolls.append(roll)
    attack.strike_roll, roll.purpose = roll, STRIKE


def _for_fun(table: Table, seat: Seat) -> bool:
    return cues.FOR_FUN.heard(" ".join(table.narration)) or cues.FOR_FUN.heard(seat.last_said.lower())


def _small_dice(table: Table, seat: Seat, roll: Roll, purpose: str | None) -> None:
    if purpose != WEAPON and fumbles.take_die(table, seat, roll, surely=purpose == FUMBLE):
        return
    attack = _awaiting_damage(table, seat)
    if (
        attack
        and attack.total
        and attack.weapon_rolls
        and not (attack.reconsidered or table.objection > attack.total.line)
    ):
        attack = None
    if purpose == PICK or (purpose is None and _picks_a_target(table, seat, attack, roll)):
        roll.purpose = PICK
        if table.latest and not table.latest.confirmed:
            table.latest.picks.append(roll)
        return
    declared = seat.intent is not None and seat.intent.declared
    if (
        not (attack or declared or seat is table.dm)
        and roll.sides < NATURAL_HIT
        and healing.take_roll(table, seat, roll)
    ):
        return
    if roll.sides < 100 and (attack := attack or fumbles.mishap(table, seat, roll)):
        _add_damage(table, seat, attack, roll, WEAPON)
    elif roll.sides >= 100 or not (table.fighting or declared or seat is table.dm) or _for_fun(table, seat):
        roll.purpose = IDLE
    elif seat is table.dm or seat.fighter.state.hold or (seat.intent and seat.intent.is_special(Special.GRAPPLE)):
        _add_damage(table, seat, start_attack(table, seat, roll.line), roll, WEAPON)
    elif declared and roll.count == 1 and roll.origin is not Origin.TYPED:
        _odd_strike(table, seat, roll)
    else:
        table.unread.append(Figure(sum(roll.faces), roll.line, roll.roller))


def _picks_a_target(table: Table, seat: Seat, attack: Attack | None, roll: Roll) -> bool:
    if roll.count > 1:
        return False
    asked = cues.PICK.heard(seat.last_said.lower() + " " + roll.label.lower()) or (
        seat.listed_targets > 0 and table.apart(seat.listed_targets, roll.line) < 4
    )
    if seat is table.dm and attack is None:
        shot = table.latest is not None and not table.latest.by_dm and not table.latest.total
        return asked or shot
    if attack is None or attack.picks or attack.weapon_rolls:
        return asked and attack is None
    return not attack.rank_rolls and (asked or attack.scene.darkness is not None or attack.blinded)

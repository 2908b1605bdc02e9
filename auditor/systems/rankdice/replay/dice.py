"""What each roll is for."""

from auditor.replay.facts import Figure
from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin, Roll
from auditor.systems.rankdice import looks_like_rank_dice
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.purposes import CHECK, FUMBLE, INITIATIVE, MOST_ROLLS, PICK, RANK, STRIKE, WEAPON
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.replay import contests, fumbles, healing, totals
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.d20s import join_intent, strike_after_all, take_check, take_d20, take_odd_strike
from auditor.systems.rankdice.replay.lines import read_words
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.turns import roll_target, start_attack
from auditor.systems.rankdice.sums.damage import is_legal_total
from auditor.systems.rankdice.sums.guard import reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w

_LABELS = ((w.INITIATIVE, INITIATIVE), (w.CHECK, CHECK))
_OPEN_FOR = 4
"""How many other turns may pass before an attack's damage is rolled."""


def take_roll(table: Table, roll: Roll) -> None:
    seat = table.seats[roll.roller]
    decided = roll.purpose
    if decided in (IDLE, DISCARDED):
        return
    purpose = decided or _labelled_purpose(table, seat, roll)
    if purpose in (INITIATIVE, CHECK):
        take_check(table, seat, roll, purpose)
        seat.check = None if decided else seat.check
    elif purpose is None and _is_weapon_d20(table, seat, roll):
        _small_dice(table, seat, roll, WEAPON)
    elif purpose == STRIKE or (purpose is None and roll.sides == NATURAL_HIT and not _is_rank_d20(seat, roll)):
        take_d20(table, seat, roll, surely_a_strike=purpose == STRIKE)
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
    return None if moved_on or len(attack.damage_rolls) >= MOST_ROLLS else attack


def _add_damage(table: Table, seat: Seat, attack: Attack, roll: Roll, purpose: str) -> None:
    if not attack.by_dm:
        join_intent(seat, attack)
    if purpose == RANK and not attack.mishap and (attack.by_dm or len(seat.fighters) > 1):
        _tell_actor_by_dice(foes_standing(table) if attack.by_dm else seat.fighters, attack, roll)
    roll.purpose = purpose
    if attack.missed and not attack.damage_rolls and (reach := reaches(attack)) and reach.value:
        attack.call = None  # Damage is rolled for it, so whatever sounded like a miss was not played as one.
    if purpose == RANK and attack.disowned and attack.disowned[-1].purpose == RANK:
        attack.points = None  # They were those of the dice that are thrown out.
    attack.damage_rolls.append(roll)
    if attack.total and not attack.total_labelled and not is_legal_total(attack, attack.total.value):
        attack.total = None  # It was talk between the rolls.
    totals.choose_dice(table, attack)


def _tell_actor_by_dice(fighters: list[Fighter], attack: Attack, roll: Roll) -> None:
    """Of one person's fighters, the rank dice say which is attacking better than the words do."""
    sides = {fighter: dice.value.sides if (dice := fighter.rank_dice) else None for fighter in fighters}
    named_with_unknown_dice = attack.by_dm and attack.actor_sure and sides.get(attack.actor) is None
    if sides.get(attack.actor) != roll.sides and not named_with_unknown_dice:
        fitting = [fighter for fighter, own in sides.items() if own == roll.sides]
        unknown = [fighter for fighter, own in sides.items() if own is None] if sides.get(attack.actor) else []
        if others := fitting + unknown:
            attack.actor, attack.state = others[0], others[0].state
            attack.actor_sure = attack.actor_sure and not (attack.by_dm and len(fitting) != 1)


def _rank_dice(table: Table, seat: Seat, roll: Roll) -> None:
    attack = fumbles.mishap(table, seat, roll) or _awaiting_damage(table, seat)
    if attack and attack.by_dm and attack.rank_rolls and attack.weapon_rolls and not attack.reconsidered:
        attack = None
    if attack:
        _add_damage(table, seat, attack, roll, RANK)
    else:
        _unawaited_rank_dice(table, seat, roll)


def _unawaited_rank_dice(table: Table, seat: Seat, roll: Roll) -> None:
    declared, own = seat.intent is not None and seat.intent.declared, seat.fighter.rank_dice
    like_their_own = roll.count > 1 and (own is None or own.value.sides == roll.sides) and not _for_fun(table, seat)
    if (
        seat.check
        and seat.check.roll is seat.last_roll
        and seat.check.roll
        and (not declared or (seat.intent and seat.intent.line < seat.check.line))
        and roll.count > 1
        and not seat.fighter.state.hold
        and (seat.intent or (own and own.value.sides == roll.sides and seat is not table.dm))
    ):
        _add_damage(table, seat, strike_after_all(table, seat, seat.check), roll, RANK)
    elif roll.count == 1 and seat.intent and seat is not table.dm:
        take_odd_strike(table, seat, roll)
    elif declared or seat is table.dm or seat.fighter.state.hold or like_their_own:
        attack = start_attack(table, seat, roll.line)
        if table.contest and table.contest.opposing:
            contests.note_attack(table, attack)
        _add_damage(table, seat, attack, roll, RANK)
    elif not table.fighting or _for_fun(table, seat):
        roll.purpose = IDLE
    else:
        table.unread.append(Figure(table.scene.house.points(roll.faces), roll.line, roll.roller))


def _for_fun(table: Table, seat: Seat) -> bool:
    return table_talk.FOR_FUN.heard(" ".join(table.narration)) or table_talk.FOR_FUN.heard(seat.last_said.lower())


def _small_dice(table: Table, seat: Seat, roll: Roll, purpose: str | None) -> None:
    if purpose != WEAPON and fumbles.take_die(table, seat, roll, surely=purpose == FUMBLE):
        return
    if table.contest and table.contest.own and table.contest.opposing:
        contests.settle_contest(table)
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
        take_odd_strike(table, seat, roll)
    else:
        table.unread.append(Figure(sum(roll.faces), roll.line, roll.roller))


def _picks_a_target(table: Table, seat: Seat, attack: Attack | None, roll: Roll) -> bool:
    if roll.count > 1 or (attack and attack.rank_rolls):
        return False
    asked = cues.PICK.heard(seat.last_said.lower() + " " + roll.label.lower()) or (
        seat.listed_targets > 0 and table.apart(seat.listed_targets, roll.line) < 4
    )
    if seat is table.dm and attack is None:
        shot = table.latest is not None and not table.latest.by_dm and not table.latest.total
        return asked or shot
    if attack and attack.picks and not attack.damage_rolls and roll.sides == attack.picks[-1].sides + 1:
        return True
    if attack is None or attack.picks or attack.weapon_rolls:
        return asked and attack is None
    return asked or attack.scene.darkness is not None or attack.blinded

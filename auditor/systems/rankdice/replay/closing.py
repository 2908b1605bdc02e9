"""Once the log has ended: which rolls counted, and the records for the common rules."""

from bisect import bisect_left
from dataclasses import replace

from auditor.replay.claims import Correction, Quotation, Reroll, UnrolledResult, WrittenSum
from auditor.replay.facts import UNKNOWN, Figure
from auditor.replay.ledger import Change, Effect, Kind
from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin, Roll
from auditor.systems.rankdice.purposes import RANK
from auditor.systems.rankdice.records import Attack, SheetClaim
from auditor.systems.rankdice.replay import contests, d20s, wounds
from auditor.systems.rankdice.replay.hindsight import reconsider
from auditor.systems.rankdice.replay.lost_count import doubt_tallies
from auditor.systems.rankdice.replay.rounds import end_fight
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import pass_turn
from auditor.systems.rankdice.sums.arms import has_grant, has_unknown_effects
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.bonuses import strike_bonus
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, total_slip
from auditor.systems.rankdice.sums.guard import armor_of, played_dc, reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS, legal_strikes
from grammars.rankdice import table_talk
from grammars.sums import Sum


def close(table: Table) -> None:
    for seat in dict.fromkeys(table.seats.values()):
        if seat.intent:
            pass_turn(table, seat.intent)
    contests.settle_contest(table)
    _confirm_rank_ups(table)
    wounds.commit_pending(table, keep=0)
    doubt_tallies(table)
    end_fight(table, len(table.sitting.script.transcript.lines))
    table.attacks = sorted(filter(_was_in_earnest, table.attacks), key=lambda attack: attack.line)
    for attack in table.attacks:
        if attack.fumble:
            attack.fumble.passed_over = attack.fumble.passed_over or attack is not table.latest or attack.missed
            table.records.append(attack.fumble)
        if attack.tangled:
            continue
        reconsider(attack)
        _settle_strike(table, attack)
        if attack.damage_rolls or attack.total:
            _settle_damage(table, attack)
        if not attack.by_dm and attack.made:
            _note_unrolled(table, attack)


def _confirm_rank_ups(table: Table) -> None:
    for fighter, rank_up in table.rank_ups.items():
        own = [attack for attack in table.attacks if attack.actor is fighter]
        rolled = {roll.sides for attack in own for roll in attack.rank_rolls if not attack.scene.training}
        if rolled <= {rank_up.dice.sides} and not (table.scene.set_dice and table.scene.set_dice.value == rank_up.dice):
            fighter.doubt_sheet()
            table.records = [one for one in table.records if not (isinstance(one, SheetClaim) and one.actor is fighter)]
            table.records.append(rank_up)
            for attack in table.attacks:
                attack.worked.clear()


def _was_in_earnest(attack: Attack) -> bool:
    """A die that nobody announced and nobody used is idle."""
    rolls = attack.strike_rolls or attack.damage_rolls
    used = attack.strike or attack.call or attack.total or attack.taken or (attack.strike_rolls and attack.damage_rolls)
    for_fun = attack.fumble is not None and not attack.declared and table_talk.FOR_FUN.heard(" ".join(attack.words))
    true_roll = all(roll.origin in (Origin.ROLLER, Origin.TYPED) for roll in rolls)
    a_d20 = attack.strike_roll is None or attack.strike_roll.sides == NATURAL_HIT
    if not rolls or (used and not for_fun) or (attack.fumble and attack.fumble.rolls) or attack.mishap:
        return True
    if (
        true_roll
        and a_d20
        and (
            attack.declared
            or (attack.by_dm and attack.strike_roll)
            or attack.uses
            or attack.target_decided
            or any(roll.label for roll in rolls)
        )
    ):
        return True
    for roll in rolls:
        roll.purpose = None if true_roll and attack.rank_rolls and attack.tick > 1 else IDLE
    return False


def _settle_strike(table: Table, attack: Attack) -> None:
    rolls = attack.strike_rolls
    if len(rolls) > 1:
        _settle_second_strike(table, attack)
    if attack.quoted and attack.strike_roll and attack.face is not None and _is_misquoted(attack, attack.quoted):
        undone = Effect.undoing(attack.change) if _would_miss(attack, attack.face) else ()
        table.records.append(Quotation(attack.quoted, attack.face, attack.strike_roll, attack.actor.name, undone))
    elif attack.quoted and attack.strike_roll:
        attack.quoted = None
        attack.worked.clear()
    if attack.strike and attack.strike_sum and not attack.strike_sum.adds_up():
        if attack.strike.value not in (legal_strikes(attack, attack.face or 0) or ()):
            table.records.append(WrittenSum(attack.strike_sum, attack.strike, attack.actor.name))
        attack.worked.clear()
    if attack.missed and attack.target and attack.change is None and (reach := reaches(attack)) and reach.value:
        attack.change = _miss(table, attack)


def _is_misquoted(attack: Attack, quoted: Figure) -> bool:
    """`Rolled a 15` may be the strike and not the face, unless a higher strike is worked out from it."""
    attack.worked.clear()
    if (
        attack.strike
        and attack.strike.value - (attack.face or 0) in strike_bonus(attack).values
        and strike_bonus(attack).known
    ):
        return attack.strike_sum is not None
    if attack.strike_sum or (attack.strike and attack.strike.value > quoted.value):
        return True
    if attack.quoted_outright:
        return (
            attack.strike is None
            and quoted.value == NATURAL_HIT
            and attack.landed
            and attack.total is not None
            and _is_doubled(attack)
        )
    known = legal_strikes(attack, attack.face or 0) is not None and attack.actor.all_abilities.source.sure
    return known and (attack.strike is None or attack.strike.value == quoted.value) and attack.landed


def _is_doubled(attack: Attack) -> bool:
    blow = blow_of(attack)
    return (
        attack.total is not None
        and attack.total.value >= blow.points * blow.house.critical + blow.weapon
        and total_slip(attack) is None
    )


def _would_miss(attack: Attack, face: int) -> bool:
    dc, used = played_dc(attack), attack.quoted.value if attack.quoted else attack.face
    bonus = attack.strike.value - used if attack.strike and used else None
    return face == NATURAL_MISS or (
        dc is not None and bonus is not None and face != NATURAL_HIT and face + bonus < dc.usual
    )


def _settle_second_strike(table: Table, attack: Attack) -> None:
    first, last = attack.strike_rolls[0], attack.strike_rolls[-1]
    if attack.strike is None and attack.strike_roll is first and (attack.damage_rolls or attack.call):
        reach = reaches(attack)
        if (attack.landed and reach and not reach.value and last.faces > first.faces) or first.sides != NATURAL_HIT:
            d20s.choose_strike(table, attack, last)
    used = attack.strike_roll
    assert used
    for roll in attack.strike_rolls:
        roll.purpose = roll.purpose if roll is used else DISCARDED
    if used is first:
        return
    if first.sides != NATURAL_HIT or first.count != 1:
        _note_wrong_dice(table, attack, first, used)
    elif not has_grant(attack, "reroll") and first.origin is used.origin and first.faces:
        basis = (UNKNOWN,) if has_unknown_effects(attack) or attack.by_dm else (attack.actor.all_abilities,)
        undone = Effect.undoing(attack.change) if _would_miss(attack, first.faces[0]) else ()
        table.records.append(Reroll(first, used, attack.actor.name, basis, undone))


def _note_wrong_dice(table: Table, attack: Attack, wrong: Roll, right: Roll) -> None:
    what = f"{wrong.dice} was rolled, and then {right.dice} in its place"
    table.corrections.append(Correction(wrong, wrong.line, right.line, attack.actor.name, wrong.roller, what))


def _miss(table: Table, attack: Attack) -> Change:
    target = attack.target
    assert target
    if not target.changes and target.max_hp is not None:
        table.ledger.start(target, target.max_hp, attack.line)
    line = attack.call.line if attack.call else attack.line
    encounter = table.ledger.encounters[attack.encounter - 1] if attack.encounter else None
    change = Change(Kind.MISS, line, target, 0, encounter, attack.round, attack.actor)
    opened = bool(target.changes) and target.changes[0].kind is Kind.START
    target.changes.insert(bisect_left(target.changes, line, lo=opened, key=lambda earlier: earlier.line), change)
    return change


def _settle_damage(table: Table, attack: Attack) -> None:
    counted = attack.rank_rolls + attack.weapon_rolls
    for roll in attack.damage_rolls if len(counted) < len(attack.damage_rolls) else ():
        if roll not in counted:
            _set_aside(table, attack, roll, counted)
    _take_net_total(attack)
    _take_cut_total(attack)
    if (
        attack.total
        and attack.armor
        and attack.target
        and attack.armor.speaker == attack.target.player
        and not (attack.taken or attack.confirmed or attack.evaded or attack.defenses or attack.maybe_defenses)
    ):
        attack.taken = replace(attack.armor, value=max(attack.total.value - attack.armor.value, 0))
    points = attack.points
    if attack.total is None and points and attack.taken and attack.taken.value + armor_of(attack).usual == points.value:
        attack.total, attack.total_labelled = points, True  # The table went on from the rank points alone.
        attack.worked.clear()
    if attack.total and not is_legal_total(attack, attack.total.value):
        wrong = _first_wrong(attack.total_sum)
        doubled = wrong and wrong.result is not None and wrong.result - wrong.value == blow_of(attack).points
        if wrong and not (doubled and blow_of(attack).doublings[0] > 1) and not _is_scaled(attack, wrong):
            figure = (
                attack.total
                if wrong is attack.total_sum
                else Figure(wrong.result or 0, attack.total.line, attack.total.speaker)
            )
            table.records.append(WrittenSum(wrong, figure, attack.actor.name, attack.change))
    if (
        attack.taken
        and attack.taken_sum
        and attack.taken_sum.result == attack.taken.value
        and not attack.taken_sum.adds_up()
    ):
        actor = attack.target or attack.actor
        table.records.append(WrittenSum(attack.taken_sum, attack.taken, actor.name, attack.change))


def _is_scaled(attack: Attack, written: Sum) -> bool:
    """The halving, the armor or the chart was done in the head on the way to the answer."""
    blow = blow_of(attack)
    if written.result in blow.scaled(written.value, blow.scales[0]):
        return True
    values = [term.value for term in written.terms]
    if set(blow.faces) <= set(values) and written.result == written.value - sum(blow.faces) + blow.points:
        return True
    armor = armor_of(attack)
    return (
        armor.known
        and written.result == written.value - armor.usual
        and attack.taken is not None
        and attack.taken.value == written.result
    )


def _first_wrong(written: Sum | None) -> Sum | None:
    wrong = None
    while written:
        wrong = wrong if written.adds_up() else written
        written = written.previous
    return wrong


def _take_net_total(attack: Attack) -> None:
    """A total that is right once the armor is put back, and that the table took as it stood, had the armor off."""
    total, taken, armor = attack.total, attack.taken, armor_of(attack)
    if total and (taken is None or taken.value == total.value) and armor.known and armor.usual and attack.rank_rolls:
        gross = total.value + armor.usual
        summed = attack.total_sum is not None and attack.total_sum.value == gross
        if summed or (not attack.total_sum and total_slip(attack) and is_legal_total(attack, gross)):
            attack.total, attack.taken = Figure(gross, total.line, total.speaker), taken or total
            attack.total_sum = None
            attack.worked.clear()
            if attack.change:
                attack.change.amount = total.value


def _take_cut_total(attack: Attack) -> None:
    """The DM may be the one who takes off a half or a quarter."""
    total, taken = attack.total, attack.taken
    if total and taken and not attack.armor and 0 < total.value - taken.value == armor_of(attack).usual:
        return
    slip = total_slip(attack) if taken and can_be_checked(attack) and blow_of(attack).scales != [1] else None
    if total and taken and slip and slip.rule in ("non-lethal", "underwater") and taken.value == slip.expected:
        attack.total, attack.total_sum, attack.armor = replace(total, value=taken.value), None, None
        attack.target_state = attack.target_state and replace(attack.target_state, armor=None)
        attack.worked.clear()


def _set_aside(table: Table, attack: Attack, roll: Roll, counted: list[Roll]) -> None:
    purpose, roll.purpose = roll.purpose, DISCARDED
    later = [other for other in counted if other.line > roll.line]
    again = next((other for other in later if other.dice == roll.dice and other.purpose == purpose), None)
    if again and attack.total and not has_grant(attack, "reroll") and roll.origin is again.origin:
        house = attack.scene.house
        worth = house.points if purpose == RANK else sum
        more = (worth(roll.faces) - worth(again.faces)) * (blow_of(attack).doublings[0] if purpose == RANK else 1)
        basis = (UNKNOWN,) if has_unknown_effects(attack) or attack.by_dm else (attack.actor.all_abilities,)
        if more:
            table.records.append(Reroll(roll, again, attack.actor.name, basis, Effect.of(attack.change, more)))
    elif later:
        _note_wrong_dice(table, attack, roll, later[0])


def _note_unrolled(table: Table, attack: Attack) -> None:
    if attack.turned_back or (attack.state.hold and not attack.strike):
        return
    if attack.strike and not attack.strike_roll and not attack.missed:
        table.records.append(UnrolledResult(attack.strike, attack.actor.name, Effect.undoing(attack.change)))
    elif attack.total and not attack.damage_rolls and attack.total.speaker == attack.speaker:
        table.records.append(UnrolledResult(attack.total, attack.actor.name, Effect.undoing(attack.change)))

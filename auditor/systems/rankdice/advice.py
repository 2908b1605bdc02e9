"""What a player can be told about their own turn: what is right, what comes next, and what they have left."""

from collections.abc import Iterator

from auditor.names import name_key
from auditor.replay.result import Advice
from auditor.systems.rankdice.fighters import WITH_WEAKNESSES, Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.table import Seat
from auditor.systems.rankdice.sums.arms import has_unknown_effects, kit_of, weapon_of
from auditor.systems.rankdice.sums.blow import Blow, blow_of, is_critical, weakness_of
from auditor.systems.rankdice.sums.bonuses import damage_traits, strike_bonus
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, sums_add_up, total_slip
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, played_dc, reaches
from auditor.systems.rankdice.sums.strike import NATURAL_MISS, stated_bonus, strike_slip


def advise(attacks: list[Attack], seats: dict[str, Seat], speaker: str, from_line: int) -> Advice:
    advice = Advice()
    seat = next((seat for name, seat in seats.items() if name_key(name) == name_key(speaker)), None)
    if seat is None:
        return advice
    own = [attack for attack in attacks if attack.speaker == seat.name and attack.made]
    declared = seat.intent if seat.intent and seat.intent.declared and not seat.intent.made else None
    for attack in own:
        advice.right += _right(attack) if attack.span[1] >= from_line else ()
    if declared and declared.span[1] >= from_line and not (own and own[-1].line >= declared.line):
        advice.next_step += _before_the_dice(declared)
    elif own and (own[-1].span[1] >= from_line or own[-1] is attacks[-1]):
        advice.next_step += [*_strike_due(own[-1]), *_damage_due(own[-1])]
    for attack in attacks:
        if attack.target in seat.fighters and attack.taken and attack.taken.line >= from_line:
            advice.right += _wound(attack)
    turns = [*attacks, *([seat.intent] if seat.intent and seat.intent not in attacks else [])]
    fighter = own[-1].actor if own else seat.fighter
    advice.left += [f"{fighter.hp} hit points"] * (fighter.hp is not None)
    if turns:
        fight = max(turn.encounter or 0 for turn in turns)
        turns = [turn for turn in turns if (turn.encounter or fight) == fight]
        advice.left += [*_uses_left(fighter, turns), *_in_force(fighter, turns)]
    return advice


def _right(attack: Attack) -> Iterator[str]:
    stated, bonus = stated_bonus(attack), strike_bonus(attack)
    if attack.strike and bonus.known and stated in bonus.values and not attack.quoted and not strike_slip(attack):
        added = bonus.written() if stated == bonus.usual else f" + {stated}"
        yield f"The strike: {attack.face}{added} = {attack.strike.value}."
    reach, dc = reaches(attack), played_dc(attack)
    if reach and dc and attack.call and reach.value != attack.missed:
        yield f"It {'hits' if reach.value else 'misses'} DC {dc.usual}."
    if attack.total and can_be_checked(attack) and sums_add_up(attack) and total_slip(attack) is None:
        blow = blow_of(attack)
        if attack.rank_rolls and (attack.total_sum or is_legal_total(attack, attack.total.value)):
            yield _rank_points(attack, blow)
        if is_legal_total(attack, attack.total.value):
            yield f"The damage, {attack.total.value}, is what your dice and sheet give."
        elif attack.total_sum:
            yield f"The sum adds up to {attack.total.value}."


def _wound(attack: Attack) -> Iterator[str]:
    if attack.total and attack.taken and armor_of(attack).known:
        losses = {max(loss, 0) for loss in legal_losses(attack)}
        yield from [f"Of {attack.total.value} damage, you take {attack.taken.value}."] * (attack.taken.value in losses)


def _rank_points(attack: Attack, blow: Blow) -> str:
    doubled = ", doubled for the critical" if is_critical(attack) else ""
    return f"Rank dice {', '.join(map(str, blow.faces))} score {blow.points}{doubled}."


def _before_the_dice(attack: Attack) -> Iterator[str]:
    if attack.special is None:
        bonus = strike_bonus(attack)
        yield f"Roll the strike: 1d20{bonus.written() if bonus.known else ' + your Quickness and any bonus'}."


def _strike_due(attack: Attack) -> Iterator[str]:
    if attack.fumble and not attack.fumble.rolls and not attack.scene.mass:
        yield "That is a natural 1, so it misses. Roll a d6 on the fumble table."
    if not attack.face or attack.face == NATURAL_MISS or attack.damage_rolls or attack.total:
        return
    if attack.strike is None:
        bonus = strike_bonus(attack)
        working = f"{attack.face}{bonus.written()}"
        if bonus.known:
            yield f"Your strike: {working} = {attack.face + bonus.usual}"
        else:
            yield f"Your strike is {working}, plus {_missing(attack, 'quickness')}."
    reach, dc = reaches(attack), played_dc(attack)
    if reach and dc and attack.call is None:
        yield f"It {'hits' if reach.value else 'misses'} DC {dc.usual}."
    if not (attack.missed or attack.evaded or attack.special or attack.in_hold or (reach and not reach.value)):
        yield "On a hit, roll your rank dice" + ("." if attack.scene.mass else " and your weapon dice.")


def _damage_due(attack: Attack) -> Iterator[str]:
    if attack.total or attack.missed or not can_be_checked(attack):
        return
    blow, weapon = blow_of(attack), weapon_of(attack)
    if attack.rank_rolls:
        yield _rank_points(attack, blow)
    if not attack.weapon_rolls and not attack.scene.mass:
        dice = f" ({weapon.value.dice})" if weapon and weapon.value.dice else ", if you have any,"
        yield f"Roll your weapon dice{dice} and add them to this."
    rank = f"{blow.points} x {blow.doublings[0]}" if blow.doublings[0] > 1 else str(blow.points)
    terms = [rank] * bool(attack.rank_rolls) + [f"{blow.weapon} weapon"] * bool(attack.weapon_rolls)
    working = " + ".join(terms) + blow.bonus.written()
    subtotal, scale = blow.dice + blow.bonus.usual, blow.scales[0]
    trait, scaled = damage_traits(attack)[0], f", x {float(scale):g}" * (scale != 1)
    if blow.bonus.known:
        yield f"Your damage: {working} = {subtotal}" + (scaled and f"{scaled} = {blow.scaled(subtotal, scale)[0]}")
    else:
        yield f"Your damage is {working} = {subtotal}, plus {_missing(attack, trait)}{scaled and ', all' + scaled[1:]}."
    if attack.scene.match.value in WITH_WEAKNESSES and attack.weapon_rolls and (weakness := weakness_of(attack)):
        yield f"The target's weakness multiplies the weapon's {blow.weapon} by {float(weakness.value):g}, once."


def _missing(attack: Attack, trait: str) -> str:
    """What a total would need to be worked out."""
    needs = [] if attack.actor.fact(trait) else [f"your {trait.title()}"]
    if has_unknown_effects(attack):
        needs.append(f"whatever {' and '.join(kit_of(attack).unknown)} adds")
    return " and ".join(needs) or "any bonus from your abilities"


def _uses_left(fighter: Fighter, turns: list[Attack]) -> Iterator[str]:
    """From the combat's turns, since a fighter's own counts are cleared when the log ends."""
    used = [use.ability for turn in turns for use in (*turn.uses, *turn.defenses) if use.actor is fighter]
    casts, scene = [ability for ability in used if ability.is_cast], turns[-1].scene
    if not scene.training:
        allowed = scene.house.casts_per_combat + sum(ability.extra_casts for ability in fighter.abilities.values())
        kind = "CMs or spells" if not casts else "CMs" if casts[0].kind == "cm" else "spells"
        yield f"{max(allowed - len(casts), 0)} of {allowed} {kind}"
    for ability in fighter.abilities.values():
        if ability.per_combat is not None:
            spent = sum(one.name == ability.name for one in used)
            yield f"{ability.name}: {max(ability.per_combat - spent, 0)} of {ability.per_combat}"
    if pool := fighter.fact("healing"):
        yield f"{max(pool.value - fighter.healed, 0)} of {pool.value} healing points"


def _in_force(fighter: Fighter, turns: list[Attack]) -> Iterator[str]:
    if turn := max((turn for turn in turns if turn.actor is fighter), key=lambda turn: turn.line, default=None):
        begun = [use for use in turn.uses if use.ability.use == "activated"]
        yield from (f"{use.ability.name} is active" for use in (*turn.state.active, *begun))
        for condition in turn.state.conditions:
            if condition.source.sure:
                yield f"{condition.value} ({turn.scene.house.conditions[condition.value][1]})"

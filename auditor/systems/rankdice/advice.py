"""What a player can be told about their own turn: what is right, what comes next, and what they have left."""

from collections.abc import Iterator

from auditor.names import name_key
from auditor.replay.result import Advice
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.table import Seat
from auditor.systems.rankdice.sums.blow import blow_of, is_critical
from auditor.systems.rankdice.sums.bonuses import damage_traits, strike_bonus
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, sums_add_up, total_slip
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, played_dc, reaches
from auditor.systems.rankdice.sums.strike import NATURAL_MISS, stated_bonus, strike_slip


def advise(attacks: list[Attack], seats: dict[str, Seat], speaker: str, from_line: int) -> Advice:
    advice = Advice()
    seat = next((seat for name, seat in seats.items() if name_key(name) == name_key(speaker)), None)
    if seat is None:
        return advice
    own = [attack for attack in attacks if attack.speaker == seat.name]
    for attack in [attack for attack in own if attack.span[1] >= from_line] or own[-1:] * (attacks[-1:] == own[-1:]):
        advice.right += _right(attack)
        advice.next_step += _next_steps(attack)
    for attack in attacks:
        if attack.target in seat.fighters and attack.total and attack.taken and attack.taken.line >= from_line:
            if armor_of(attack).known and attack.taken.value in (max(loss, 0) for loss in legal_losses(attack)):
                advice.right.append(f"{attack.total.value} less your armor is {attack.taken.value}.")
    fight = attacks[-1].encounter if attacks else None
    advice.left += _left(own[-1].actor if own else seat.fighter, [one for one in attacks if one.encounter == fight])
    return advice


def _right(attack: Attack) -> Iterator[str]:
    stated = stated_bonus(attack)
    if attack.strike and stated is not None and not attack.quoted and strike_slip(attack) is None:
        bonus = strike_bonus(attack)
        if bonus.known and stated in bonus.values:
            yield f"The strike: {attack.face}{bonus.written() if stated == bonus.usual else f' + {stated}'} = {attack.strike.value}."
    reach, dc = reaches(attack), played_dc(attack)
    if reach and dc and attack.call and reach.value != attack.missed:
        yield f"It {'hits' if reach.value else 'misses'} DC {dc.usual}."
    if attack.total and can_be_checked(attack) and sums_add_up(attack) and total_slip(attack) is None:
        blow = blow_of(attack)
        if is_legal_total(attack, attack.total.value):
            yield f"The damage, {attack.total.value}, is what your dice and sheet give."
        elif attack.total_sum:
            yield f"The rank dice score {blow.points}, and the sum adds up."


def _next_steps(attack: Attack) -> Iterator[str]:
    if attack.fumble and not attack.fumble.rolls and not attack.scene.mass:
        yield "That is a natural 1, so it misses. Roll a d6 on the fumble table."
    elif attack.face and attack.face != NATURAL_MISS and attack.strike is None and not attack.damage_rolls:
        bonus = strike_bonus(attack)
        working = f"{attack.face}{bonus.written()}"
        yield (
            f"Your strike: {working} = {attack.face + bonus.usual}"
            if bonus.known
            else f"Your strike is {working} + your Quickness."
        )
    if attack.total is None and can_be_checked(attack):
        blow = blow_of(attack)
        rank = f"{blow.points} x {blow.doublings[0]}" if blow.doublings[0] > 1 else str(blow.points)
        working = rank + f" + {blow.weapon} weapon" * bool(attack.weapon_rolls) + blow.bonus.written()
        subtotal = blow.points * blow.doublings[0] + blow.weapon + blow.bonus.usual
        scaled = f", x {float(blow.scales[0]):g} = {blow.scaled(subtotal, blow.scales[0])[0]}" * (blow.scales[0] != 1)
        if is_critical(attack):
            yield "It is a critical: only the rank points double."
        if blow.bonus.known:
            yield f"Your damage: {working} = {subtotal}{scaled}"
        else:
            yield f"Your damage is {working} = {subtotal}, plus your {damage_traits(attack)[0].title()} and any bonus."
        if not attack.weapon_rolls and not attack.scene.mass:
            yield "Add your weapon dice once you have rolled them."


def _left(fighter: Fighter, attacks: list[Attack]) -> Iterator[str]:
    if fighter.hp is not None:
        yield f"{fighter.hp} hit points"
    if not attacks:
        return
    uses = [use for attack in attacks for use in (*attack.uses, *attack.defenses) if use.actor is fighter]
    casts = [use.ability for use in uses if use.ability.is_cast]
    allowed = attacks[-1].scene.house.casts_per_combat + sum(
        ability.extra_casts for ability in fighter.abilities.values()
    )
    kind = "CMs or spells" if not casts else "CMs" if casts[0].kind == "cm" else "spells"
    if not attacks[-1].scene.training:
        yield f"{max(allowed - len(casts), 0)} of {allowed} {kind}"
    for ability in fighter.abilities.values():
        if ability.per_combat is not None and fighter.has_listed(ability):
            spent = sum(use.ability.name == ability.name for use in uses)
            yield f"{ability.name}: {max(ability.per_combat - spent, 0)} of {ability.per_combat}"

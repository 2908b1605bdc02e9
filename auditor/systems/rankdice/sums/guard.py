"""A target's Defense DC and armor, and what a blow may cost them."""

from math import floor

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import WITH_WEAKNESSES, Fighter, Scene, State, Use
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.sheets import Ability, ways
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.arms import family, kind_of, remembered, speaks_of
from auditor.systems.rankdice.sums.blow import (
    USUAL_WEAKNESSES,
    blow_of,
    may_be_critical,
    may_have_weakness,
    weakness_of,
)
from auditor.systems.rankdice.sums.bonuses import may_shoot_into_melee, penalties
from auditor.systems.rankdice.sums.damage import working_of
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS, is_plain, played_face, played_strike
from grammars.rankdice import cues
from grammars.sums import Factor


def sheet_dc(fighter: Fighter, scene: Scene) -> Allowance | None:
    """The DC that the roster gives, outright or by the formula."""
    formula = None
    if quickness := fighter.fact("quickness"):
        formula = Allowance([("", scene.house.base_dc), ("Quickness", quickness.value)])
        formula.rest_on(quickness)
        formula.rest_on(fighter.all_abilities)
        for ability in fighter.always_on:
            formula.add(ability.name, ability.defense_dc)
    listed = fighter.sheet.defense_dc
    if listed is None:
        return formula
    if formula and formula.usual == listed:
        formula.source = fighter.trust
        return formula
    contradicted = formula is not None and formula.source.sure
    return Allowance([("", listed)], [(formula.usual - listed,)] if formula and contradicted else [], fighter.trust)


def defense_dc(
    usual: Allowance | None, fighter: Fighter, state: State, scene: Scene, uses: list[Use]
) -> Allowance | None:
    """What circumstances make of a fighter's usual DC."""
    base = scene.house.base_dc
    if state.hold:
        return Allowance([("in a grapple", base)], source=Source.STATED, line=state.hold.line)
    helpless = state.helpless if state.helpless and state.helpless.value else None
    altered = helpless or state.active or uses or state.conditions
    if not (altered or scene.rumoured or scene.training or scene.null_magic):
        return usual
    kept = sum(ability.defense_dc for ability in fighter.always_on)
    if helpless and helpless.source.sure:
        return Allowance([("helpless", base)], [(kept,)], Source.STATED, helpless.line)
    if usual is None:
        return None
    dc = Allowance(usual.parts, usual.choices, usual.source, usual.line)
    for use in (*state.active, *uses):
        dc.add(use.ability.name, use.ability.defense_dc)
        dc.known = dc.known and (fighter.has_listed(use.ability) or not (use in uses or use.ability.effects_unknown))
    if kept and (scene.training or scene.null_magic):
        dc.allow(-kept)
    for level, penalty, sure in penalties(state, scene, ("tiredness",)):
        dc.add(level, penalty, required=sure and dc.usual + penalty >= base)
    if helpless:
        dc.allow(base - dc.usual)
    return dc


def played_dc(attack: Attack) -> Allowance | None:
    """The DC that the table had to go by."""
    target, state = attack.target, attack.target_state
    if attack.dc:
        return Allowance.of(attack.dc)
    quoted = Allowance.of(attack.dc_quoted)
    if target is None or state is None or not attack.target_sure or attack.strayed:
        return quoted
    stated = Allowance.of(state.dc)
    dc = defense_dc(stated or sheet_dc(target, attack.scene), target, state, attack.scene, attack.defenses)
    return dc if dc and dc.known and (dc.source.sure or not quoted) else quoted


@remembered
def armor_of(attack: Attack) -> Allowance:
    target, state, house = attack.target, attack.target_state, attack.scene.house
    if attack.scene.mass or attack.in_hold or (attack.is_special(Special.GRAPPLE) and house.grab_armor is False):
        return Allowance(source=Source.STATED)
    if target is None or state is None:
        return Allowance(known=False)
    armor = _worn(attack, target, state)
    standing: list[Ability] = [*target.always_on, *(use.ability for use in state.active)]
    for ability in {ability.name: ability for ability in standing}.values():
        armor.add(ability.name, ability.armor, required=False)
    for use in attack.defenses:
        armor.add(use.ability.name, use.ability.armor, required=use.actor is target and not attack.voided)
        armor.known = armor.known and bool(use.ability.armor or use.ability.grants or use.ability.defense_dc)
    armor.known = armor.known and not attack.maybe_defenses and not any(ability.effects_unknown for ability in standing)
    either_way = attack.is_special(Special.GRAPPLE) and house.grab_armor == "either"
    if either_way or attack.mishap or attack.turned_back:
        armor.allow(*(-value for value in armor.values))
    return armor


def _worn(attack: Attack, target: Fighter, state: State) -> Allowance:
    listed, stated = target.sheet.armor, state.armor
    if isinstance(listed, dict):
        values = _fitting(attack, listed)
        return Allowance([("armor", values[0])], [tuple(value - values[0] for value in values[1:])], target.trust)
    if listed is not None and not (stated and (target.npc or not target.trust.sure)):
        return Allowance([("armor", listed)], source=target.trust)
    if attack.armor and (stated is None or not stated.source.sure or _is_of_a_kind(attack)):
        return Allowance([("armor", attack.armor.value)], source=Source.STATED, line=attack.armor.line)
    if stated:
        return Allowance([("armor", stated.value)], source=stated.source, line=stated.line)
    return Allowance(known=False)


def _is_of_a_kind(attack: Attack) -> bool:
    """People with armor of several kinds state only the one that is needed."""
    return cues.ARMOR_KINDS.affirmed(" ".join(attack.words))


def _fitting(attack: Attack, split: dict[str, int]) -> list[int]:
    kind = kind_of(attack)
    heard = [key for key in split if speaks_of(attack, key)]
    plain = [key for key in split if key.lower() in ("mundane", "magic")]
    if not set(heard) & set(plain):
        told = kind is not None and kind.source.sure
        wanted = "magic" if kind and family(kind.value) == "magic" else "mundane"
        heard += [key for key in plain if not told or key.lower() == wanted]
    values = [split[key] for key in heard or split] or [0]
    summed = [first + second for first in values for second in values[1:] if first is not second]
    return values + summed * (True in ways(attack.scene.house.split_armor_adds))


def weakness_applied(attack: Attack) -> bool:
    """Whether the attacker's own total already has it."""
    assert attack.total
    blow, working = blow_of(attack), working_of(attack)
    if working and (working.written or blow.bonus.known):
        return working.weapon != blow.weapon or working.whole != 1 or working.rank_is == "doubled"
    return attack.total.value not in blow.totals_with([blow.weapon])


@remembered
def raised_totals(attack: Attack) -> list[int]:
    """What the target or the DM may rightly make of the total by applying a weakness."""
    if attack.total is None or attack.scene.match.value not in WITH_WEAKNESSES:
        return []
    weakness, total = weakness_of(attack), attack.total.value
    multipliers: tuple[Factor, ...] = (weakness.value,) if weakness else USUAL_WEAKNESSES
    if weakness is None and not may_have_weakness(attack):
        return []
    house, blow = attack.scene.house, blow_of(attack)
    if not attack.rank_rolls:
        shown = [total + floor(blow.weapon * (times - 1)) for times in multipliers]
        return [value for times in multipliers for value in house.rounded(total * times)] + shown
    if blow.bonus.known and weakness_applied(attack):
        return []
    return [
        total + extra for times in multipliers for extra in house.rounded(blow.weapon * (times - 1) * blow.scales[0])
    ]


def overraised_totals(attack: Attack) -> list[int]:
    """What they would make of it by applying one to too much, twice, or where there is none."""
    if attack.total is None or not attack.rank_rolls or not (weakness_of(attack) or may_have_weakness(attack)):
        return []
    total, weapon, rounded = attack.total.value, blow_of(attack).weapon, attack.scene.house.rounded
    whole = [value for times in USUAL_WEAKNESSES for value in rounded(total * times)]
    again = [total + extra for more in (weapon / 2, weapon, 2 * weapon) for extra in rounded(more)]
    right = raised_totals(attack)
    return [value for value in whole + again if value not in right and value != total]


@remembered
def legal_losses(attack: Attack) -> list[int]:
    """Hit points that the blow may cost, likeliest first; below 0 where armor has some to spare."""
    assert attack.total
    armor = armor_of(attack)
    totals = [attack.raised.value] if attack.raised else [attack.total.value, *raised_totals(attack)]
    values = [armor.usual, *sorted(armor.values - {armor.usual})] if armor.choices else [armor.usual]
    losses = [total - value for total in totals for value in values]
    if attack.maybe_net and not attack.armor:
        losses.insert(0, totals[0])
    if not armor.known:
        losses += range(max(totals) if weakness_of(attack) else totals[0], -1, -1)
    return losses


def reaches(attack: Attack) -> Fact[bool] | None:
    """Whether the strike hits by the rules, going by the figures that the table had."""
    face = played_face(attack)
    roll = attack.strike_roll
    if face in (NATURAL_MISS, NATURAL_HIT) and (roll is None or roll.sides == NATURAL_HIT):
        return Fact(face == NATURAL_HIT, Source.STATED, roll.line if roll else None)
    strike, dc = played_strike(attack), played_dc(attack)
    if dc is None or not dc.known:
        return None
    if strike is None:
        # No bonus is less than nothing, unless something is hampering the attacker.
        hampered = not is_plain(attack) or may_shoot_into_melee(attack)
        return Fact(True, dc.source, dc.line) if face and face >= max(dc.values) and not hampered else None
    limits = dc.values | {dc.usual + gift for gift in attack.granted}  # The DM's bonus may be to the DC.
    if min(limits) <= strike.value < max(limits) or (strike.value < dc.usual and may_be_critical(attack)):
        return None  # The rulebook does not say whether a critical on less than a 20 has to reach the DC.
    return Fact(strike.value >= dc.usual, max(strike.source, dc.source), dc.line)

"""What a character's sheet and circumstances add to a strike or to damage."""

from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.systems.rankdice.fighters import Scene, State
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.sheets import Ability, dice_of, ways
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.arms import (
    casts_a_spell,
    family,
    has_grant,
    has_unknown_effects,
    kind_of,
    kit_of,
    remembered,
    weapon_of,
)

DAMAGE_TRAITS = {"melee": "strength", "ranged": "quickness", "magic": "intelligence"}
_EVERY_CONDITION = ("fear", "sickness", "tiredness")


def penalties(state: State, scene: Scene, kinds: tuple[str, ...] = _EVERY_CONDITION) -> list[tuple[str, int, bool]]:
    """Each condition of those kinds, with its penalty and whether it is sure."""
    if not state.conditions and not scene.rumoured:
        return []
    levels = dict.fromkeys(sorted(scene.rumoured), False)
    for fact in state.conditions:
        levels[fact.value] = fact.source.sure
    table = scene.house.conditions
    return [(level, table[level][1], sure) for level, sure in levels.items() if table[level][0] in kinds]


def under_water(attack: Attack) -> Fact[bool] | None:
    """Sure where the penalties must be taken, unsure where they may be."""
    wet = attack.state.underwater or attack.scene.underwater
    if wet is None or not wet.value:
        return None
    if attack.by_dm or not wet.source.sure or has_grant(attack, "underwater") or has_unknown_effects(attack):
        return Fact(True, Source.INFERRED, wet.line)
    return wet


def took_water_penalty(attack: Attack) -> bool:
    """One of the two penalties in the sums shows that nothing spares the attacker the other."""
    house, written = attack.scene.house, attack.total_sum
    on_the_strike = attack.strike_sum is not None and any(
        term.value == house.underwater_strike for term in attack.strike_sum.terms
    )
    bonus, face = strike_bonus(attack), attack.face
    if attack.strike and face and bonus.known and attack.strike.value < face + bonus.usual - house.underwater_strike:
        on_the_strike = on_the_strike or attack.strike.value - face in bonus.values
    return on_the_strike or (written is not None and written.terms[-1].factor == house.underwater_damage)


def may_shoot_into_melee(attack: Attack) -> bool:
    kind = kind_of(attack)
    if kind is None or not kind.source.sure:
        return True
    return family(kind.value) == "ranged" or (
        kind.value == "magic" and attack.scene.house.magic_into_melee is not False
    )


@remembered
def strike_bonus(attack: Attack) -> Allowance:
    house, kind = attack.scene.house, kind_of(attack)
    traits = [*kit_of(attack).strike_traits, "quickness"]
    if kind is None or not kind.source.sure:
        traits.append("intelligence")
    elif kind.value == "magic" or casts_a_spell(attack):
        traits = ["intelligence"] if house.intelligence_strikes is True else traits
        traits += ["intelligence"] * (house.intelligence_strikes == "either")
    bonus = _from_the_sheet(attack, traits, "strike")
    for level, penalty, certain in penalties(attack.state, attack.scene):
        tires = traits[0] != "intelligence" and not ("intelligence" in traits and _may_be_cast(attack))
        applies = house.conditions[level][0] != "tiredness" or (tires and not (kind and kind.value == "magic"))
        bonus.add(level, penalty, required=certain and applies)
    if wet := under_water(attack):
        bonus.add("under water", house.underwater_strike, required=wet.source.sure)
    if may_shoot_into_melee(attack):
        bonus.add("into melee", house.melee_shot, required=False)
    return bonus


@remembered
def damage_bonus(attack: Attack) -> Allowance:
    house = attack.scene.house
    traits = damage_traits(attack)
    bonus = _from_the_sheet(attack, traits, "damage")
    if (weapon := weapon_of(attack)) and (dice := dice_of(weapon.value.dice or "")) and attack.weapon_rolls:
        bonus.add(weapon.value.name, dice.plus)
    for level, penalty, certain in penalties(attack.state, attack.scene):
        if house.conditions[level][0] == "tiredness":
            pulled = attack.is_special(Special.PULLED)
            bonus.add(level, penalty, required=certain and "intelligence" not in traits and not pulled)
        elif True in ways(house.penalty_on_damage):
            bonus.add(level, penalty, required=certain and house.penalty_on_damage is True)
    return bonus


def damage_traits(attack: Attack) -> list[str]:
    """The traits that the damage may add, the usual one first."""
    if attack.in_hold:
        return ["strength"]
    kind = kind_of(attack)
    usual = [DAMAGE_TRAITS[family(kind.value)]] if kind else []
    if kind is None or not kind.source.sure or (kind.source is Source.STATED and attack.actor.sheet.weapons):
        usual += DAMAGE_TRAITS.values()
    swapped = kit_of(attack).damage_traits
    if swapped and attack.is_special(Special.GRAPPLE) and attack.scene.house.grab_swapped_trait is False:
        swapped = []
    ranged = kind is not None and family(kind.value) != "melee"
    traits = [*usual, *swapped] if ranged else [*swapped, *usual]
    if casts_a_spell(attack):
        traits.append("intelligence")
    return list(dict.fromkeys(traits)) if len(traits) > 1 else traits


def _from_the_sheet(attack: Attack, traits: list[str], key: str) -> Allowance:
    actor, kit = attack.actor, kit_of(attack)
    bonus = Allowance(source=actor.all_abilities.source, known=False)
    scores = [(trait, fact) for trait in traits if (fact := actor.fact(trait))] if attack.actor_sure else []
    if scores:
        (trait, score), complete = scores[0], len(scores) == len(traits)
        listed = key == "strike" or actor.sheet.abilities is not None
        bonus.known = (complete or (listed and trait == traits[0])) and not kit.unknown
        bonus.rest_on(score if complete or (key == "strike" and not _may_be_cast(attack)) else UNKNOWN)
        if key == "damage" and attack.is_special(Special.PULLED):
            bonus.allow(*[other.value for _, other in scores])
        else:
            bonus.require(trait.title(), score.value)
            if len(scores) > 1:
                bonus.allow(*[other.value - score.value for _, other in scores[1:]])
    for ability, value, certain in kit.bonuses[key]:
        bonus.add(ability.name, value, required=certain and not (attack.in_hold and _barred_in_a_hold(attack, ability)))
    for gift in attack.granted:
        bonus.add("from the DM", gift, required=False)
    return bonus


def _may_be_cast(attack: Attack) -> bool:
    return "magic" in attack.kinds or "magic" in attack.verb_kinds or "thrown" in attack.verb_kinds


def _barred_in_a_hold(attack: Attack, ability: Ability) -> bool:
    named = any(use.ability is ability for use in attack.uses)
    return not named and "grapple" not in ability.works_with


def unnamed_abilities(attack: Attack, key: str) -> list[Ability]:
    """The sheet's abilities that give this kind of bonus and are not in force."""
    in_force = kit_of(attack).names
    return [one for one in attack.actor.abilities.values() if getattr(one, key) and one.name not in in_force]

"""What a character's sheet and circumstances add to a strike or to damage."""

from dataclasses import dataclass, field

from auditor.replay.facts import Fact, Figure, Source
from auditor.systems.rankdice.fighters import Scene, State
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.sheets import Ability, dice_of, ways
from auditor.systems.rankdice.sums.arms import (
    abilities_of,
    casts_a_spell,
    family,
    has_grant,
    has_unknown_effects,
    kind_of,
    remembered,
    weapon_of,
)

DAMAGE_TRAITS = {"melee": "strength", "ranged": "quickness", "magic": "intelligence"}
_MOST_CHOICES = 8


@dataclass(slots=True)
class Allowance:
    """A figure made of parts that must be there and of choices that may be."""

    parts: list[tuple[str, int]] = field(default_factory=list)
    choices: list[tuple[int, ...]] = field(default_factory=list)
    source: Source = Source.ROSTER
    line: int | None = None
    known: bool = True
    """False where a part is missing, so that any figure may be right."""

    @classmethod
    def of(cls, fact: Fact[int] | Figure | None) -> "Allowance | None":
        if fact is None:
            return None
        return cls([("", fact.value)], [], fact.source if isinstance(fact, Fact) else Source.STATED, fact.line)

    @property
    def usual(self) -> int:
        total = 0
        for _, value in self.parts:
            total += value
        return total

    @property
    def values(self) -> set[int]:
        values = {self.usual}
        for choice in self.choices[:_MOST_CHOICES]:
            values.update([value + extra for value in values for extra in choice])
        return values

    @property
    def basis(self) -> Fact[None]:
        return Fact(None, self.source, self.line)

    def add(self, label: str, value: int, *, required: bool = True) -> None:
        if value and required:
            self.parts.append((label, value))
        elif value:
            self.choices.append((value,))

    def rest_on(self, fact: Fact[object]) -> None:
        self.source, self.line = max(self.source, fact.source), self.line or fact.line

    def written(self) -> str:
        return "".join(f" {'-' if value < 0 else '+'} {abs(value)} {label}".rstrip() for label, value in self.parts)


def penalties(state: State, scene: Scene, kinds: tuple[str, ...]) -> list[tuple[str, int, bool]]:
    """Each condition of those kinds, with its penalty and whether it is sure."""
    if not state.conditions and not scene.rumoured:
        return []
    levels = dict.fromkeys(sorted(scene.rumoured), False) | {fact.value: fact.source.sure for fact in state.conditions}
    table = scene.house.conditions
    return [(level, table[level][1], sure) for level, sure in levels.items() if table[level][0] in kinds]


def under_water(attack: Attack) -> Fact[bool] | None:
    """Sure where the penalties must be taken, unsure where they may be."""
    wet = attack.state.underwater or attack.scene.underwater
    if wet is None or not wet.value:
        return None
    if attack.by_dm or has_grant(attack, "underwater") or has_unknown_effects(attack):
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
    sure, possible = abilities_of(attack)
    house, kind = attack.scene.house, kind_of(attack)
    traits: list[str] = [ability.strike_trait for ability in (*sure, *possible) if ability.strike_trait]
    traits.append("quickness")
    if kind is None or not kind.source.sure:
        traits.append("intelligence")
    elif kind.value == "magic" or casts_a_spell(attack):
        traits = ["intelligence"] if house.intelligence_strikes is True else traits
        traits += ["intelligence"] * (house.intelligence_strikes == "either")
    bonus = _from_the_sheet(attack, traits, "strike")
    tires = traits[0] != "intelligence" and not ("intelligence" in traits and _may_be_cast(attack))
    for level, penalty, certain in penalties(attack.state, attack.scene, ("fear", "sickness", "tiredness")):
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
    for level, penalty, certain in penalties(attack.state, attack.scene, ("fear", "sickness", "tiredness")):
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
    sure, possible = abilities_of(attack)
    kind = kind_of(attack)
    usual = [DAMAGE_TRAITS[family(kind.value)]] if kind else []
    if kind is None or not kind.source.sure or (kind.source is Source.STATED and attack.actor.sheet.weapons):
        usual += DAMAGE_TRAITS.values()
    swapped: list[str] = [ability.damage_trait for ability in (*sure, *possible) if ability.damage_trait]
    if attack.is_special(Special.GRAPPLE) and attack.scene.house.grab_swapped_trait is False:
        swapped = []
    ranged = kind is not None and family(kind.value) != "melee"
    traits = [*usual, *swapped] if ranged else [*swapped, *usual]
    return list(dict.fromkeys(traits + ["intelligence"] * casts_a_spell(attack)))


def _from_the_sheet(attack: Attack, traits: list[str], key: str) -> Allowance:
    actor = attack.actor
    bonus = Allowance(source=actor.all_abilities.source)
    facts = [actor.fact(trait) for trait in traits] if attack.actor_sure else [None]
    scores = [fact for fact in facts if fact]
    listed = key == "strike" or actor.sheet.abilities is not None
    bonus.known = (
        bool(scores)
        and (len(scores) == len(facts) or (listed and facts[0] is not None))
        and not has_unknown_effects(attack)
    )
    if scores:
        first = next(trait for trait, fact in zip(traits, facts, strict=True) if fact)
        complete = len(scores) == len(facts) or (key == "strike" and not _may_be_cast(attack))
        bonus.rest_on(scores[0] if complete else Fact(None, Source.UNKNOWN))
        others = tuple(score.value - scores[0].value for score in scores[1:])
        if key == "damage" and attack.is_special(Special.PULLED):
            others = tuple(score.value for score in scores)
        else:
            bonus.parts.append((first.title(), scores[0].value))
        bonus.choices += [others] * bool(others)
    sure, possible = abilities_of(attack)
    for ability in sure:
        bonus.add(ability.name, getattr(ability, key), required=not _barred_in_a_hold(attack, ability))
    for ability in possible:
        bonus.add(ability.name, getattr(ability, key), required=False)
    for gift in attack.granted:
        bonus.add("from the DM", gift, required=False)
    return bonus


def _may_be_cast(attack: Attack) -> bool:
    return "magic" in attack.kinds or "magic" in attack.verb_kinds or "thrown" in attack.verb_kinds


def _barred_in_a_hold(attack: Attack, ability: Ability) -> bool:
    named = any(use.ability is ability for use in attack.uses)
    return attack.in_hold is not None and not named and "grapple" not in ability.works_with


def unnamed_abilities(attack: Attack, key: str) -> list[Ability]:
    """The sheet's abilities that give this kind of bonus and are not in force."""
    sure, possible = abilities_of(attack)
    in_force = {ability.name for ability in (*sure, *possible)}
    return [one for one in attack.actor.abilities.values() if getattr(one, key) and one.name not in in_force]

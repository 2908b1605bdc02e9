"""What the dice and the circumstances of a hit allow its damage to be."""

from dataclasses import dataclass, field
from itertools import accumulate

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import WITH_WEAKNESSES
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.sheets import House, ways
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.arms import kit_of, remembered, speaks_of, weapon_of
from auditor.systems.rankdice.sums.bonuses import damage_bonus, under_water
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, played_face
from grammars.rankdice import cues
from grammars.sums import Factor

HALF = 0.5
USUAL_WEAKNESSES = (2, 1.5)


@dataclass(slots=True)
class Blow:
    """Where a list has several entries, each is legal and the first is the usual one."""

    house: House
    faces: list[int]
    points: int
    doublings: list[int]
    weapon: int
    weaknesses: list[Factor]
    bonus: Allowance
    scales: list[Factor]
    parts_optional: bool = False
    """A fumble's "roll your dice" may leave out the weapon and the trait."""
    _totals: set[int] | None = field(default=None, init=False)

    @property
    def counted_points(self) -> int:
        """The rank points, doubled on a critical."""
        return self.points * self.doublings[0]

    @property
    def undoubled_dice(self) -> int:
        return self.points + self.weapon

    @property
    def dice(self) -> int:
        """What the dice alone give, the usual way."""
        return self.counted_points + self.weapon

    def weapon_values(self) -> list[int]:
        if self.weaknesses == [1]:
            return [self.weapon, 0] if self.parts_optional else [self.weapon]
        values = [value for times in self.weaknesses for value in self.house.rounded(self.weapon * times)]
        return values + [0] * self.parts_optional

    def bonus_values(self) -> set[int]:
        return self.bonus.values | {0} if self.parts_optional else self.bonus.values

    def scaled(self, subtotal: int, scale: Factor) -> tuple[int, ...]:
        return (max(subtotal, 0),) if scale == 1 else self.house.rounded(max(subtotal, 0) * scale)

    @property
    def totals(self) -> set[int]:
        """Every legal total; with an unknown bonus, those that the known part of it gives."""
        if self._totals is None:
            self._totals = self.totals_with(self.weapon_values())
        return self._totals

    def totals_with(self, weapons: list[int]) -> set[int]:
        bonuses = self.bonus_values()
        subtotals = {self.points * times + w + b for times in self.doublings for w in weapons for b in bonuses}
        if self.scales == [1] and min(subtotals) >= 0:
            return subtotals
        return {total for subtotal in subtotals for scale in self.scales for total in self.scaled(subtotal, scale)}


def is_critical(attack: Attack) -> bool:
    face = played_face(attack)
    if face is None or attack.scene.mass or attack.mishap or attack.in_hold:
        return False
    return kit_of(attack).crit_from <= face <= NATURAL_HIT


def may_be_critical(attack: Attack) -> bool:
    face, kit = played_face(attack) or 0, kit_of(attack)
    unlisted = face == NATURAL_HIT - 1 and not (attack.by_dm or attack.actor.abilities_listed)
    return unlisted or face >= kit.crit_from or face >= kit.may_crit_from


@remembered
def blow_of(attack: Attack) -> Blow:
    house = attack.scene.house
    faces = [face for roll in attack.rank_rolls for face in roll.faces]
    weapon = sum([sum(roll.faces) for roll in attack.weapon_rolls])
    scale: Factor = 1
    if attack.is_special(Special.NON_LETHAL) or ((hold := attack.in_hold) and hold.held is attack.actor):
        scale = HALF
    scales = [scale]
    if wet := under_water(attack):
        scales = scales * (not wet.source.sure) + [scale * house.underwater_damage]
    optional = attack.mishap is not None and False in ways(house.fumble_adds_weapon)
    return Blow(
        house, faces, house.points(faces), _doublings(attack), weapon, _weaknesses(attack), damage_bonus(attack),
        scales, optional,
    )  # fmt: skip


def _doublings(attack: Attack) -> list[int]:
    critical, face = attack.scene.house.critical, played_face(attack)
    if is_critical(attack) or attack.is_special(Special.COUP):
        return [critical]
    kit = kit_of(attack)
    widened = face is not None and face >= kit.may_crit_from
    unseen = face is None and attack.by_dm and not attack.in_hold
    return [1, critical] if (widened and not attack.scene.mass) or unseen or kit.unknown else [1]


def _weaknesses(attack: Attack) -> list[Factor]:
    """The attacker may leave a weakness for the target or the DM to apply."""
    if attack.scene.match.value not in WITH_WEAKNESSES:
        return [1]
    if weakness := weakness_of(attack):
        return [1, weakness.value]
    return [1, *USUAL_WEAKNESSES] if may_have_weakness(attack) and not _shows_a_plain_weapon(attack) else [1]


def _shows_a_plain_weapon(attack: Attack) -> bool:
    """Whether a sum of just the usual terms has the weapon's dice as they fell."""
    written, weapon = attack.total_sum, sum([sum(roll.faces) for roll in attack.weapon_rolls])
    if written is None or written.previous:
        return False
    values = [term.value * term.factor for term in written.terms[bool(attack.rank_rolls) :]]
    if weapon not in accumulate(values):
        return False
    bonus = damage_bonus(attack)
    one_trait = len(values) == 2 and values[0] == weapon and values[1] not in (weapon, 2 * weapon)
    return (one_trait or (bonus.known and sum(values) == weapon + bonus.usual)) and not speaks_of_weakness(attack)


@remembered
def weakness_of(attack: Attack) -> Fact[Factor] | None:
    """The target's weakness to what the attack is made of, whatever the match."""
    known = attack.target.fact("weaknesses") if attack.target else None
    if known is None or not known.value:
        return None
    weapon = weapon_of(attack)
    listed = weapon.value.substances if weapon else None
    for substance, times in known.value.items():
        if weapon and name_key(substance) in map(name_key, listed or ()):
            source = weapon.source
        elif speaks_of(attack, substance):
            in_name = weapon is not None and listed is None and substance.lower() in weapon.value.name.lower()
            source = (
                Source.STATED if in_name or (weapon is None and substance.lower() in attack.words) else Source.INFERRED
            )
        else:
            continue
        sure_of_target = Source.ROSTER if attack.target_sure else Source.INFERRED
        return Fact(times, max(source, known.source, sure_of_target), known.line)
    return None


@remembered
def speaks_of_weakness(attack: Attack) -> bool:
    return attack.weakness_spoken or cues.WEAKNESS.heard(" ".join(attack.words))


@remembered
def may_have_weakness(attack: Attack) -> bool:
    """Whether one that is not known might apply. Nobody applies one to a plain weapon without a word."""
    target, weapon = attack.target, weapon_of(attack)
    known = target.fact("weaknesses") if target and attack.target_sure else None
    substances = weapon.value.substances if weapon else None
    if known and (not known.value or (substances is not None and not attack.uses)):
        return False
    bare_handed = weapon is not None and weapon.value.kind == "unarmed" and not (substances or attack.uses)
    return speaks_of_weakness(attack) or (not bare_handed and bool(substances or known) and not is_critical(attack))

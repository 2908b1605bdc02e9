"""The dice of a hit, and their total."""

from collections.abc import Iterator

from auditor.judging.rules import Breach, Kept
from auditor.replay.facts import UNKNOWN, Fact
from auditor.replay.ledger import Effect
from auditor.script import Roll
from auditor.systems.rankdice.purposes import RANK
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.rules.book import BOOK, dice_lines, explained_by
from auditor.systems.rankdice.sheets import Dice, dice_of
from auditor.systems.rankdice.sums.arms import casts_a_spell, has_unknown_effects, kit_of, weapon_of
from auditor.systems.rankdice.sums.blow import blow_of, is_critical
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, points_slip, total_slip, working_of
from auditor.systems.rankdice.sums.working import RIGHT

_PET_GAP = 10


def _wrong_dice(attack: Attack, roll: Roll, rolled: str, right: Dice, why: str, *basis: Fact[object] | None) -> Breach:
    """The right dice were never rolled, so the cost is anything that they could have given."""
    blow = blow_of(attack)
    worth, got = (blow.house.points, blow.points) if roll.purpose == RANK else (sum, blow.weapon)
    times = blow.doublings[0] if roll.purpose == RANK else 1
    least, most = ((worth([face] * right.number) - got) * times for face in (1, right.sides))
    return Breach(
        roll.line,
        roll.roller,
        attack.actor.name,
        why,
        about=roll,
        stated=rolled,
        expected=str(right),
        rests_on=basis,
        question=f"Does {attack.actor.name} have something that gives {rolled}?",
        effects=(Effect(attack.change, least, most),) if attack.change else (),
        favours=attack.actor.name if roll.count * roll.sides > right.number * right.sides else "the target",
        terms=(rolled,),
    )


def _may_be_a_pets(attack: Attack, rolled: Dice, own: Dice) -> bool:
    """A companion that nobody has listed rolls much smaller dice, under its owner's name."""
    hinted = str(rolled) in attack.words or "unarmed" in attack.kinds or not attack.actor.sheet.name
    return hinted and rolled.sides <= own.sides - _PET_GAP and sorted(str(rolled.sides)) != sorted(str(own.sides))


def _is_used(attack: Attack) -> bool:
    return bool(attack.total or attack.taken) and not attack.missed


@BOOK.rule(
    "rank-dice",
    section="Rules for Quest & Mission Combat",
    topic=r"\bdi(?:c)?e\b|\dd\d\d",
    legal="Ana's rank dice are 2d46, and she rolls 2d46.",
    illegal="She rolls 2d75 on a quest.",
)
def rank_dice(attack: Attack) -> Iterator[Breach]:
    """Damage is rolled on the character's own rank dice. A quest has no set dice."""
    if not attack.rank_rolls or not attack.actor_sure or not _is_used(attack):
        return
    roll, scene, name = attack.rank_rolls[0], attack.scene, attack.actor.name
    rolled = Dice(sum(one.count for one in attack.rank_rolls), roll.sides)
    agreed = scene.set_dice.value if scene.set_dice and scene.match.value != "quest" and not scene.mass else None
    if rolled == agreed or (scene.match.value == "training-spar" and rolled == dice_of(scene.house.set_dice)):
        return
    own = attack.actor.rank_dice
    if own is None:
        if (usual := attack.usual.get("rank die")) and usual.value != f"d{roll.sides}":
            why = f"{name} rolls {rolled}, and earlier rolled a {usual.value} for rank."
            yield _wrong_dice(attack, roll, str(rolled), Dice(rolled.number, int(usual.value[1:])), why, usual)
        return
    sure, possible = kit_of(attack).sure, kit_of(attack).possible
    # The bigger of two standing abilities may hold the smaller, as four dice in all holds three.
    extras = [ability.rank_dice for ability in (*sure, *possible) if ability.rank_dice]
    right = Dice(own.value.number + sum(ability.rank_dice for ability in sure), own.value.sides)
    if rolled.sides != right.sides:
        why = f"{name} rolls {rolled}, and has rank dice of {right}."
        yield _wrong_dice(
            attack, roll, str(rolled), right, why, own, UNKNOWN if _may_be_a_pets(attack, rolled, right) else None
        )
    elif not own.value.number <= rolled.number <= own.value.number + sum(extras) and not has_unknown_effects(attack):
        extra = rolled.number > right.number
        unnamed = any(
            one.rank_dice and one not in sure and one.name not in attack.usual
            for one in attack.actor.abilities.values()
        )
        if not (extra and attack.actor.sheet.abilities is None and attack.by_dm):
            basis = (UNKNOWN if unnamed else attack.actor.all_abilities) if extra else None
            why = f"{name} rolls {rolled}, and has rank dice of {right} on this turn."
            yield _wrong_dice(attack, roll, str(rolled), right, why, own, basis)


@BOOK.rule(
    "weapon-dice",
    section="Fighting",
    topic=r"\bdi(?:c)?e\b|\bd\d|\dd\d|weapon|borrow",
    legal="Ana's dagger is 1d4, and she rolls 1d4.",
    illegal="She rolls 1d8 for it.",
)
def weapon_dice(attack: Attack) -> Iterator[Breach]:
    """The weapon's damage is rolled on the weapon's own dice."""
    weapon = attack.weapon_rolls and _is_used(attack) and weapon_of(attack)
    right = dice_of(weapon.value.dice or "") if weapon else None
    if not weapon or right is None or attack.scene.mass or has_unknown_effects(attack):
        return
    first = attack.weapon_rolls[0]
    if len(attack.weapon_rolls) == 1 and first.sides == right.sides and first.count <= right.number:
        return
    kit = kit_of(attack)
    extras = [dice for ability in (*kit.sure, *kit.possible) if (dice := dice_of(ability.weapon_dice or ""))]
    others = [
        dice
        for other in attack.actor.sheet.weapons or ()
        if other is not weapon.value and (dice := dice_of(other.dice or ""))
    ]
    own = [
        right,
        *extras,
        *(others if len(attack.weapon_rolls) > 1 or first.count > right.number else ()),
    ]
    for roll in attack.weapon_rolls:
        number = sum(one.count for one in attack.weapon_rolls if one.sides == roll.sides)
        if number > sum(dice.number for dice in own if dice.sides == roll.sides):
            added = len(attack.weapon_rolls) > 1 or roll.sides == right.sides
            basis = UNKNOWN if casts_a_spell(attack) and not added else attack.actor.all_abilities if added else None
            why = f"{attack.actor.name} rolls {number}d{roll.sides} for the {weapon.value.name}, which is {right}."
            yield _wrong_dice(attack, roll, f"{number}d{roll.sides}", right, why, weapon, basis)
            return


@BOOK.rule(
    "poynt-score",
    section="the points chart",
    added=True,
    topic=r"chart|points|poynts|face value|raw",
    legal="Faces of 38 and 24 score 5 and 2, so 7.",
    illegal="They are added to 62 and then looked up, for 10.",
)
def poynt_score(attack: Attack) -> Iterator[Breach | Kept]:
    """Each rank die is scored alone on the points chart."""
    if not attack.rank_rolls or not can_be_checked(attack):
        return
    if slipped := list(explained_by("poynt-score", attack)):
        yield from slipped
        return
    blow, points, working = blow_of(attack), attack.points, working_of(attack)
    shown_right = attack.total is not None and (working is None or (working.written and working.rank_is == RIGHT))
    if shown_right or (points and points.value == blow.points):
        yield from [Kept()] * (blow.points > 0)
    elif points and not total_slip(attack) and not attack.missed:
        slip = points_slip(attack, blow, points.value)
        effects = Effect.of(attack.change, (blow.points - points.value) * blow.doublings[0])
        details = {"expected": blow.points, "evidence": dice_lines(attack), "effects": effects, "habit": slip.habit}
        yield Breach.of(points, attack.actor.name, slip.why, **details)


@BOOK.also("misquoted-roll")
def misquoted_damage_die(attack: Attack) -> Iterator[Breach]:
    yield from explained_by("misquoted-roll", attack)


@BOOK.also("unrolled-result")
def unrolled_weapon_die(attack: Attack) -> Iterator[Breach]:
    yield from explained_by("unrolled-result", attack)


@BOOK.rule(
    "damage-total",
    section="Fighting",
    topic=r"\+ ?\d|bonus|damage|dmg|extra|\badd|\bstr\b|strength|qck|quickness|\bint\b",
    general=True,
    legal="A bow hit: 7 rank + 4 bow + 3 Quickness = 14.",
    illegal="A bow hit: 7 rank + 4 bow + 6 Strength = 17.",
)
def damage_total(attack: Attack) -> Iterator[Breach | Kept]:
    """Damage is the rank points, the weapon dice, one trait and any bonuses. The trait is Strength in melee,
    Quickness at range and Intelligence for magic."""
    yield from explained_by("damage-total", attack)
    if attack.total and is_legal_total(attack, attack.total.value):
        yield Kept()


@BOOK.rule(
    "crit-doubling",
    section="Critical Strikes",
    topic=r"crit|doubl|\bx ?2|\bnat",
    legal="A natural 20: 7 x 2 rank + 4 sword + 2 Strength = 20.",
    illegal="A natural 20: 7 + 4 + 2 = 13, doubled to 26.",
)
def crit_doubling(attack: Attack) -> Iterator[Breach | Kept]:
    """A natural 20 doubles the rank points and nothing else. No other hit doubles anything."""
    yield from explained_by("crit-doubling", attack)
    if attack.total and attack.rank_rolls and is_critical(attack) and total_slip(attack) is None:
        yield Kept()

"""Damage, armor and hit locations."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.ledger import Effect
from auditor.systems.brp import tables
from auditor.systems.brp.records.damage import Damage
from auditor.systems.brp.records.events import CoveredHit, CriticalChoice, Placing, Soak
from auditor.systems.brp.rules.book import BOOK, breach, either, explicitly, one_of


def _wrong_damage(damage: Damage, why: str) -> Breach:
    thrown, total = damage.thrown, damage.thrown.total
    if not damage.armament.known:
        return Breach(
            thrown.line,
            damage.speaker,
            damage.actor,
            why,
            about=total or thrown,
            evidence=[damage.attack_line],
            favours=damage.actor,
        )
    right, stated = damage.right, total.value if total else None
    return Breach(
        thrown.line,
        damage.speaker,
        damage.actor,
        f"{why} It should be {right.working}" + (f", and {stated} is given." if total else "."),
        about=total or thrown,
        stated=stated,
        expected=damage.expected,
        stated_working=f"{thrown.dice} = {stated}" if thrown.dice and total else "",
        right_working=right.working,
        evidence=[damage.attack_line],
        rests_on=[damage.armament.fact],
        question=f"Does a spell or another weapon change {damage.actor}'s damage?",
        effects=(Effect(damage.change, right.low - total.value, right.high - total.value),)
        if damage.change and total
        else (),
    )


@BOOK.rule(
    "damage-total",
    section="Damage: Successful Hit",
    topic=r"damage|dmg|bonus|\bdb\b|\bd\d|\dd\d|dice|\bdie\b",
    legal="With a 1d8+1 sword and a 1d4 bonus: 1d8+1+1d4: 3+1+2 = 6",
    illegal="With a 1d6+2 crossbow: 1d6+2+1d4: 3+2+2 = 7",
)
def damage_total(damage: Damage) -> Iterator[Breach]:
    """A successful hit does the weapon's dice plus the damage bonus. Bows, slings and thrown weapons get half of the
    bonus, and crossbows none."""
    if damage.wrong and not damage.special_due and not damage.taken_as_special:
        yield _wrong_damage(damage, "The damage is not the weapon's dice and bonus.")


@BOOK.rule(
    "special-damage",
    section="Damage: Special Hit",
    topic=r"special|impal|slash|crush|max|doubl|damage|dmg|bonus",
    legal="An impale with a 1d6+1 spear and a 1d4 bonus: 2d6+2+1d4",
    illegal="An impale with a 1d6+1 spear and a 1d4 bonus: 2d6+2+2d4",
)
def special_damage(damage: Damage) -> Iterator[Breach]:
    """On a special or a critical, and only then: an impale rolls the weapon twice and the bonus once; a slash does the
    weapon's maximum plus the bonus; a crush takes the maximum bonus or rolls one a step higher; a knockback does
    normal damage."""
    if (damage.wrong or damage.misworded) and (
        damage.special_due or (damage.special_allowed and damage.taken_as_special)
    ):
        yield _wrong_damage(damage, "The special's damage is worked out wrongly.")
    elif not damage.special_allowed and damage.taken_as_special and (damage.wrong or not damage.armament.known):
        yield _wrong_damage(damage, "A special's damage is taken on a normal success.")


@BOOK.rule(
    "critical-choice",
    section="Damage: Critical Hit",
    topic=r"both|crit|one or the other|pick one|choose|location|have the (?:head|chest|arm|leg)",
    legal="Critical: I choose the head, and his helmet counts.",
    illegal="Critical: I choose the head, and ignore the armor.",
)
def critical_choice(choice: CriticalChoice) -> Iterator[Breach]:
    """A critical either ignores the armor of the location rolled, or picks the location and meets its armor."""
    said = choice.said
    if not choice.critical:
        yield breach(said, f"{said.actor} picks the location without a critical.", favours=said.actor)
    elif choice.ignores_armor:
        effects = Effect.of(choice.change, -choice.armor) if choice.armor is not None else ()
        why = f"{said.actor}'s critical both picks the location and ignores its armor."
        yield breach(said, why, effects=effects, favours=said.actor, topic=explicitly("both|crit|armou?r|location"))


@BOOK.rule(
    "armor",
    section="Damage, and armor by location from the published Basic Roleplaying rules",
    added=True,
    topic=r"armou?r|\bap\b|helm|mail|leather",
    legal="With 2 points on the legs: left leg, 6 - 2 = 4.",
    illegal="With 2 points on the legs and 5 on the chest: left leg, 6 - 5 = 1.",
)
def armor(soak: Soak) -> Iterator[Breach]:
    """The armor on the location that is hit comes off the damage, unless a critical ignores it."""
    points = [0] if soak.ignored else sorted(soak.armor.value)
    legal = [max(soak.raw - each, 0) for each in points]
    if (
        max(soak.raw - soak.stopped, 0) in legal
        or soak.taken.value in legal
        or (soak.ignored is None and not soak.stopped)
    ):
        return
    place = f"{soak.target}'s {soak.part}" if soak.part else soak.target
    due = "The critical ignores armor" if soak.ignored else f"The armor on {place} is {either(points)}"
    yield Breach.of(
        soak.taken,
        soak.target,
        f"{due}, and {soak.stopped or 'nothing'} is taken off.",
        expected=one_of(legal),
        stated_working=f"{soak.raw} - {soak.stopped} = {soak.taken.value}",
        right_working=f"{soak.raw} - {points[0]} armor = {legal[0]}",
        rests_on=[soak.armor],
        topic=explicitly(r"armou?r|\bap\b|helm|mail"),
        effects=(Effect(soak.change, min(legal) - soak.change.amount, max(legal) - soak.change.amount),)
        if soak.change
        else (),
    )


@BOOK.rule(
    "hit-location",
    section="Hit Location, with the charts of the published RuneQuest 3 rules",
    added=True,
    topic=r"location|\bloc\b|chart|cover|mounted|saddle|d10|d20",
    legal="An arrow: location 14, chest.",
    illegal="An arrow: location 14, right arm.",
)
def hit_location(placing: Placing) -> Iterator[Breach]:
    """Missiles and thrusts use the missile chart, and swings the melee chart. A mounted attacker rolls 1d10+10. A blow
    to a location behind cover is blocked."""
    spot, mounted = placing.spot, placing.mounted
    if spot.roll is None or placing.rolled_anew or not 1 <= spot.roll.value <= 20:
        return
    roll, charts = spot.roll.value, placing.charts.value
    parts = [tables.location(roll, chart, placing.house) or "" for chart in charts]
    if mounted and mounted.value and (spot.mounted_die is False or roll <= 10):
        why = f"{placing.actor} is mounted, so the location is rolled on 1d10+10 and not on a d20."
        yield Breach.of(spot.roll, placing.actor, why, rests_on=[mounted], topic=r"location|\bloc\b|d10|d20")
    elif mounted and not mounted.value and spot.mounted_die:
        why = f"{placing.actor} is on foot, so the location is rolled on a d20 and not on 1d10+10."
        yield Breach.of(spot.roll, placing.actor, why, rests_on=[mounted])
    elif spot.parts and not any(part.endswith(named) for part in parts for named in spot.parts):
        right = either(list(dict.fromkeys(parts)))
        yield Breach(
            spot.line,
            spot.speaker,
            placing.actor,
            f"{roll} on the {either(list(charts))} chart is the {right}, not the {spot.parts[0]}.",
            about=spot,
            expected=parts[0] if len(set(parts)) == 1 else None,
            right_working=f"location {roll}, {parts[0]}",
            rests_on=[placing.charts],
        )


@BOOK.also("hit-location")
def hit_through_cover(hit: CoveredHit) -> Iterator[Breach]:
    why = f"{hit.change.target.name}'s {hit.part} is behind cover, and takes damage."
    yield breach(hit.said, why, rests_on=[hit.cover], effects=Effect.undoing(hit.change))

"""A natural 1, and what comes of it."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.systems.rankdice.records import Attack, Fumble
from auditor.systems.rankdice.rules.book import BOOK, at, of_the_attack
from auditor.systems.rankdice.sums.arms import kind_of, weapon_of
from auditor.systems.rankdice.sums.mishaps import EFFECTS, effect_of, table_of
from grammars.rankdice import cues, parts

_ALSO_FITS = {
    "broken": {"jam"},
    "jam": {"broken", "turn"},
    "fall": {"turn", "self"},
    "drop": {"turn", "fall"},
    "stun": {"turn", "self"},
    "fizzle": {"nothing"},
    "backlash": {"turn"},
}
"""Words that are a fair way to describe each effect, though they are another's."""


def _cannot_apply(fumble: Fumble) -> Fact[object] | None:
    effect, kind = effect_of(fumble), kind_of(fumble.attack)
    if effect and effect.value == "drop" and kind and kind.value == "unarmed":
        return kind
    if effect and effect.value == "stray" and fumble.alone and table_of(fumble).value in ("melee", "magic"):
        return Fact(None, Source.STATED) if any(said.what == "stray" for said in fumble.readings) else effect
    return None


@BOOK.rule(
    "fumble-roll",
    section="Critical Failures",
    topic=r"fumble|d6|crit\w* fail|\bnat\w* 1\b|(?:just|it) a miss",
    legal="Ana rolls a natural 1, and then a d6.",
    illegal="She rolls a natural 1, calls it a miss, and play goes on.",
)
def fumble_roll(fumble: Fumble) -> Iterator[Breach]:
    """A natural 1 is followed by a d6 on the fumble table, rolled again if its result cannot apply."""
    attack, name = fumble.attack, fumble.attack.actor.name
    if attack.by_dm or attack.scene.mass or not fumble.passed_over or not attack.strike_roll:
        return
    if not (fumble.rolls or attack.landed or fumble.served):
        line = attack.call.line if attack.call and attack.call.speaker == attack.speaker else attack.strike_roll.line
        why = "No d6 follows this natural 1."
        yield Breach(
            line,
            attack.speaker,
            name,
            why,
            fumble,
            evidence=[attack.strike_roll.line],
            favours=name,
            habit="no fumbles",
        )
    elif fumble.rolls and (basis := _cannot_apply(fumble)):
        effect, roll = effect_of(fumble), fumble.rolls[-1]
        assert effect
        why = f"The d6 gives {EFFECTS[effect.value]}, which cannot apply here, and is not rolled again."
        yield Breach(
            roll.line, attack.speaker, name, why, fumble, rests_on=[basis], question="Could it apply?", favours=name
        )


@BOOK.rule(
    "fumble-effect",
    section="Critical Failures",
    topic=r"fumble|a miss|turn|drop|trip|weapon|repair|jam|string|yourself|get up",
    legal="Ana's melee fumble is a 2, and she spends her next turn getting up.",
    illegal="It is a 2, and she attacks on her next turn.",
)
def fumble_effect(fumble: Fumble) -> Iterator[Breach]:
    """A fumble is read from the right row of its weapon's table, and is served."""
    effect, attack = effect_of(fumble), fumble.attack
    if effect is None or attack.scene.mass or _cannot_apply(fumble) or (attack.by_dm and not effect.source.sure):
        return
    face, table, name = fumble.rolls[-1].faces[0], table_of(fumble), attack.actor.name
    details: dict[str, Any] = {
        "expected": EFFECTS[effect.value],
        "evidence": [fumble.rolls[-1].line],
        "rests_on": [effect],
    }
    right = f"A {face} on the {table.value} table is {EFFECTS[effect.value]}"
    rows = attack.scene.house.fumbles.values()
    if is_misread(fumble) and (effect.source.sure or all(row[face - 1] != fumble.readings[0].what for row in rows)):
        said = next(said for said in fumble.readings if said.what != "stumble")
        why = f"{right}, and it is read as {EFFECTS[said.what]}."
        yield at(said, name, why, stated=EFFECTS[said.what], question="What kind of weapon was it?", **details)
    elif effect.value == "self" and not fumble.damage and not fumble.served and fumble.passed_over and not attack.by_dm:
        why = f"{right}, and no damage is rolled or taken."
        yield Breach(fumble.rolls[-1].line, attack.speaker, name, why, fumble, favours=name, **details)


def is_misread(fumble: Fumble) -> bool:
    """People embroider any fumble with a stumble, and a plain miss with much else."""
    effect, read = effect_of(fumble), {said.what for said in fumble.readings} - {"stumble"}
    if effect is None or effect.value in read or read <= _ALSO_FITS.get(effect.value, set()):
        return False
    return not (effect.value == "nothing" and not fumble.damage and read <= {"self", "stray"})


@BOOK.also("fumble-effect")
def fumble_not_served(attack: Attack) -> Iterator[Breach]:
    owed, broken = attack.owed, attack.state.broken
    effect = (
        effect_of(owed) if owed and not is_misread(owed) and not _cannot_apply(owed) and not attack.scene.mass else None
    )
    if owed and effect and (basis := _bars(effect.value, owed.attack, attack)):
        why = f"{attack.actor.name}'s fumble was {EFFECTS[effect.value]}, and they attack before it is served."
        admitted = effect.value in ("fall", "stun") and any(
            said.what in (effect.value, "turn") for said in owed.readings
        )
        basis += [] if admitted else [effect]
        yield of_the_attack(attack, why, evidence=[owed.rolls[-1].line], rests_on=basis, question="Was it served?")
    if broken and attack.strike_roll and (broken.line or 0) < attack.line and not attack.scene.mass:
        weapon, kind = weapon_of(attack), kind_of(attack)
        same = (
            weapon.value.name == broken.value
            if weapon
            else kind is not None and {kind.value, *attack.kinds} in ({"gun"}, {"bow"})
        )
        if same and not cues.SPARE.heard(" ".join(attack.words)):
            paired = weapon is None or cues.PAIRED.heard(weapon.value.name.lower()) or not attack.declared
            why = f"{attack.actor.name} attacks with the weapon that a fumble broke, and it has not been repaired."
            basis = [broken, weapon, UNKNOWN if paired and not cues.SAME.heard(" ".join(attack.words)) else None]
            yield of_the_attack(attack, why, rests_on=basis, question="Was it another weapon?")


def _bars(effect: str, fumbled: Attack, attack: Attack) -> list[Fact[object] | None] | None:
    """What it rests on that the effect forbids this attack; None where it does not."""
    if effect in ("fall", "stun"):
        return [None]
    before, now = kind_of(fumbled), kind_of(attack)
    if effect == "backlash":
        may_cast = (now is None or now.value == "magic") and not cues.CANNOT.heard(" ".join(attack.words))
        return [now or UNKNOWN] if may_cast else None
    first, second = weapon_of(fumbled), weapon_of(attack)
    changed = (first and second and first.value is not second.value) or (before and now and before.value != now.value)
    arms = [{word for word in one.words if parts.letter_of(word) in parts.WEAPONS} for one in (fumbled, attack)]
    shoots = now is not None and now.value == "bow"  # An arrow and a bow are one weapon.
    if (
        changed
        or cues.SPARE.heard(" ".join(attack.words))
        or (all(arms) and arms[0].isdisjoint(arms[1]) and not (second or shoots))
    ):
        return None
    return [second if second else None if arms[1] or not attack.declared else UNKNOWN]

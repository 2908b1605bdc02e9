"""What a fumble's d6 means."""

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.records import Fumble
from auditor.systems.rankdice.sums.arms import kind_of

LOSES_A_TURN = ("fall", "drop", "jam", "stun", "backlash")
EFFECTS = {
    "opening": "a stumble that gives the target an attack",
    "fall": "a fall that costs a turn",
    "stumble": "a stumble",
    "turn": "a lost turn",
    "drop": "a dropped weapon that takes a turn to get back",
    "self": "the attacker's own dice against themselves",
    "stray": "a hit on someone else",
    "nothing": "only a miss",
    "broken": "a weapon that is broken until repaired",
    "jam": "a fault that takes a round to fix",
    "fizzle": "a spell that fizzles",
    "stun": "a round blind or stunned",
    "backlash": "a round without casting",
}


def table_of(fumble: Fumble) -> Fact[str]:
    """A thrown weapon has no table of its own, and an attack that says nothing of its kind is most often melee."""
    kind = kind_of(fumble.attack)
    if kind is None or kind.value == "thrown":
        return Fact("melee", Source.INFERRED)
    # A gun has a hammer too, and a spell may be a lance.
    fighter = fumble.attack.actor
    mixed = kind.source is Source.STATED and kind.value == "melee" and not fighter.kinds <= {"melee", "unarmed"}
    return Fact(
        "melee" if kind.value == "unarmed" else kind.value, Source.INFERRED if mixed else kind.source, kind.line
    )


def effect_of(fumble: Fumble) -> Fact[str] | None:
    faces = fumble.rolls[-1].faces if fumble.rolls else ()
    if len(faces) != 1 or not 1 <= faces[0] <= 6:
        return None
    table = table_of(fumble)
    rows = dict(fumble.attack.scene.house.fumbles.items())
    return Fact(next(row for name, row in rows.items() if name == table.value)[faces[0] - 1], table.source, table.line)

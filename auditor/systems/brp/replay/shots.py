"""A shot's modifiers, from the intent and from what the GM says of the target. One that is left open is optional."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from auditor.replay.facts import Fact, Source
from auditor.systems.brp import tables
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.scene import Sighting, distances
from auditor.systems.brp.records.chances import HALVED, NOTHING, Cause, Chance, Modifier, Step
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said
from grammars.brp.phrases import Phrase

_TWO_SHOTS = "ATTACK [^ BREAK]{0,4} AND [^ BREAK]{0,6} ATTACK"
_BANDS = (
    (said.POINT_BLANK, "point blank", Step(Fraction(2))),
    (said.MEDIUM_RANGE, "medium range", HALVED),
    (said.LONG_RANGE, "long range", Step(Fraction(1, 4))),
)


def _is_said_of_them_now(words: Passage, at: int) -> bool:
    """Not in the past tense, nor of some other thing in the scene."""
    of_a_thing = words.after(at, "[A THE]") and words.at(at + 1, "WORD") and not words.since(at).mentions(said.A_TARGET)
    return not of_a_thing and not words.clause(at).until(at).mentions(said.FORMERLY)


@dataclass
class Shot:
    chance: Chance
    shooter: Fighter
    arm: Arm
    intent: Intent
    table: Table

    def add_modifiers(self) -> None:
        intent, house, scene = self.intent, self.table.house, self.table.scene
        if intent.snap or not intent.aims:
            two_shots = intent.aims and any(one.has(_TWO_SHOTS) for one in intent.passages)
            self._add("snap shot", [HALVED] if intent.snap and not two_shots else [NOTHING, HALVED])
        self._add_range()
        self._add_pace("stationary", house.stationary, said.STATIONARY, said.MOVING)
        self._add_pace("fast moving", -house.fast_moving, said.FAST_MOVING, said.STATIONARY)
        self._add_vision()
        own = set(intent.modifiers() if intent.mentions(said.INTO_A_MELEE) else ())
        if others := scene.allowances - {-scene.vision.value if scene.vision else 0} | own:
            self._add("given", [NOTHING, *(Step(flat=flat) for flat in others)])

    def _add(self, what: str, steps: list[Step], fact: Fact[object] | None = None) -> None:
        self.chance.modifiers.append(Modifier(Cause.MISSILE, what, tuple(dict.fromkeys(steps)), fact))

    @cached_property
    def _seen(self) -> list[Sighting]:
        return [one for one in self.table.scene.about(self.intent) if one.words.line <= self.chance.check.roll.line]

    @property
    def _seen_now(self) -> list[Sighting]:
        """A target may have moved since an earlier round."""
        return [sighting for sighting in self._seen if sighting.round == self.table.round]

    def _add_range(self) -> None:
        intent, weapon = self.intent, self.arm.listed
        listed = (weapon and weapon.range) or intent.listed_range
        metres, fact = self._distances()
        if listed and metres:
            factors = [factor for far in metres if (factor := tables.range_factor(far, listed, self.table.house))]
            self._add(f"{metres[0]} m, range {listed}", [Step(factor) for factor in factors] or [NOTHING], fact)
            if fact and not factors:
                self.chance.out_of_range = Fact(f"{metres[0]} m, with a range of {listed}", Source.STATED, fact.line)
        elif band := next(((what, [step]) for phrase, what, step in _BANDS if self._is_told(phrase)), None):
            self._add(*band)
        else:
            self._add("range", [NOTHING, *(step for _, _, step in _BANDS)])
            if not self.shooter.npc:
                self.table.lack(self.shooter, "range")

    def _is_told(self, band: Phrase) -> bool:
        return self.intent.says(band) or any(sighting.words.says(band) for sighting in self._seen_now)

    def _distances(self) -> tuple[list[int], Fact[int] | None]:
        intent = self.intent
        if intent.distance:
            return [intent.distance.value], Fact(intent.distance.value, Source.STATED, intent.distance.line)
        told = [] if intent.moves and not intent.move else distances(self._seen_now, self.shooter)
        told = [far for far in told if (far.line or 0) > self.shooter.moved_at]
        moved = intent.move.value if intent.move else 0
        return [max(far.value + change, 0) for far in told for change in (0, -moved, moved)], next(iter(told), None)

    def _add_pace(self, what: str, flat: int, phrase: Phrase, opposite: Phrase) -> None:
        step, written = Step(flat=flat), flat in self.intent.modifiers()
        if told := next((sighting.words for sighting in self._seen_now if sighting.words.says(phrase)), None):
            may_have_left = phrase is said.STATIONARY and self.table.scene.stirred > told.line
            surely = _is_said_of_them_now(told, told.affirms(phrase)[0]) and not may_have_left
            self._add(what, [step] if surely else [NOTHING, step], Fact(what, Source.STATED, told.line))
        elif any(sighting.words.mentions(phrase) or sighting.words.says(opposite) for sighting in self._seen_now):
            return
        elif self.intent.says(phrase):
            self._add(what, [step] if written or self._is_called(phrase) else [step, NOTHING])
        elif (
            written
            or (self.shooter.npc and len(self.chance.check.quoted) < 2)
            or any(sighting.words.says(phrase) for sighting in self._seen)
        ):
            self._add(what, [step, NOTHING] if written else [NOTHING, step])

    def _is_called(self, phrase: Phrase) -> bool:
        """`Ana is a fast moving target`, in the shot's own words."""
        places = ((words, at) for words in self.intent.passages for at in words.affirms(phrase))
        return any(words.after(at, "NAME IS A") and words.named(at - 3) is self.intent.target for words, at in places)

    def _add_vision(self) -> None:
        scene, (least, most) = self.table.scene, self.table.house.poor_vision
        spoken_of = self.intent.mentions(said.POOR_LIGHT)
        written = [Step(flat=flat) for flat in self.intent.modifiers() if least <= -flat <= most]
        if scene.vision:
            told_later = (scene.vision.line or 0) > self.chance.check.roll.line
            optional = [NOTHING] * (told_later or not scene.vision_holds or self.shooter.npc)
            self._add("poor vision", [Step(flat=-scene.vision.value), *optional], scene.vision)
        elif written and (scene.dim or spoken_of):
            self._add("poor vision", written[:1])
        elif spoken_of or (scene.dim and len(self.chance.check.quoted) < 2):
            self._add("poor vision", [NOTHING, *(Step(flat=-flat) for flat in range(least, most + 1, 5))])

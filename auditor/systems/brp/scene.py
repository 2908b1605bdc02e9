"""What has been said of the field: distances, light, cover and horses."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.intents import Intent
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.tables import REGIONS
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_ANOTHER_SUBJECT = "[COMMA AND] (?= THE? NAME | THE WORD{1,2} [IS MOVE] )"
_BODY = frozenset(part for part in REGIONS if part not in ("arm", "leg"))
_KEPT = 12


@dataclass(slots=True)
class Sighting:
    """Something that the GM said of a target."""

    words: Passage
    subject: Passage
    round: int

    def concerns(self, target: Fighter | None, nouns: set[str]) -> bool:
        subject = self.subject
        if target and any(target in (subject[at].who or ()) and not subject.after(at, "PREPOSITION THE?") for at in subject.all("NAME")):
            return True
        return any(subject[at].text in nouns and not subject.after(at, "PREPOSITION THE?") for at in subject.all("WORD"))


@dataclass
class Scene:
    sightings: list[Sighting] = field(default_factory=list)
    vision: Fact[int] | None = None
    """What poor light takes off a shot."""
    vision_holds: bool = False
    dim: bool = False
    allowances: set[int] = field(default_factory=set)
    """Other modifiers that the GM has given out."""
    difficult: bool = False

    def note(self, post: Passage, round_number: int) -> None:
        subject = None
        for sentence in post.sentences():
            if sentence.has("[ROLL GUARD]") or sentence.cue(sentence.end - 1) == Cue.ASK:
                continue
            self._note_modifiers(sentence)
            for part in _by_subject(sentence):
                subject = subject if subject and part.at(part.start, "[HE IS HIS]") else part
                if part.has("DISTANCE") or part.mentions(said.STATIONARY) or part.mentions(said.FAST_MOVING):
                    self.sightings = [*self.sightings[-_KEPT:], Sighting(part, subject, round_number)]

    def _note_modifiers(self, sentence: Passage) -> None:
        of_light = bool(sentence.mentions(said.POOR_LIGHT)) and not sentence.mentions(said.GOOD_LIGHT)
        figures = sentence.all("MODIFIER") or sentence.all("CHANCE (?= PERCENT WORD )")
        self.dim |= of_light
        self.difficult |= "difficult" in sentence.text and not sentence.has("STUN") and not sentence.mentions(said.CLOSES)
        if sentence.mentions(said.POOR_LIGHT) and not figures and self.vision and sentence.line > (self.vision.line or 0) + 1:
            self.vision_holds = False
        for at in figures:
            value = sentence.value(at) * (1 if sentence.cue(at - 1) == Cue.PLUS else -1)
            lit = of_light or sentence.row(at).mentions(said.POOR_LIGHT)
            if lit and -25 <= value < 0:
                self.vision, self.vision_holds = Fact(-value, Source.STATED, sentence.line), True
            if not sentence.has("SECOND") and not sentence.mentions(said.STATIONARY) and not sentence.mentions(said.FAST_MOVING):
                self.allowances.add(value)

    def about(self, intent: Intent) -> list[Sighting]:
        """What was last said of the target of a shot."""
        nouns = {
            passage[at].text
            for passage in intent.passages
            for start in passage.all("[ATTACK AMMO ON]")
            if (found := passage.at(start + 1, "ON? THE WORD{1,2}"))
            for at in range(found.start(), found.end())
            if passage.cue(at) == Cue.WORD
        }
        seen = [sighting for sighting in self.sightings if sighting.concerns(intent.target, set() if intent.target else nouns)]
        if not intent.target and not nouns and len({id(sighting.subject) for sighting in self.sightings}) == 1:
            seen = self.sightings
        return [sighting for sighting in seen if sighting.round == seen[-1].round]


def distances(sightings: list[Sighting], shooter: Fighter) -> list[Fact[int]]:
    found = []
    for sighting in sightings:
        words = sighting.words
        for at in words.all("DISTANCE"):
            whose = words.at(at + 2, "WORD{0,3} FROM NAME")
            if not words.after(at, "MOVE THE?") and not (whose and shooter not in (words[whose.end() - 1].who or ())):
                found.append(Fact(words.value(at), Source.STATED, words[at].line))
    return found


def _by_subject(sentence: Passage) -> Iterator[Passage]:
    cuts = [sentence.start, *(at + 1 for at in sentence.all(_ANOTHER_SUBJECT)), sentence.end]
    return map(sentence.between, cuts, cuts[1:])


def subject_at(passage: Passage, place: int, otherwise: Fighter | None) -> Fighter | None:
    """Whom the words at a place are about: the sentence's subject, or the last one before it."""
    sentence = passage.sentence(place)
    if passage.clause(place).until(place).has("(?<! PREPOSITION ) THE WORD{1,3} IS") and not passage.clause(place).until(place).has("NAME"):
        return None
    for scope in (sentence.until(place), passage.row(place).until(place)):
        subjects = [at for at in scope.all("[NAME NAMES]") if not passage.after(at, "[PREPOSITION ATTACK HIT] THE?")]
        if subjects:
            return passage.named(subjects[-1], otherwise)
        if scope.at(scope.start, "THE WORD{1,2} IS"):
            return None
    return otherwise


def note_footing(post: Passage, speaker: Fighter | None, party: list[Fighter]) -> None:
    """Who is on a horse, and what of whom is behind cover. `speaker` is the poster's own character."""
    for mounted, phrase in ((True, said.MOUNTED), (False, said.ON_FOOT)):
        for at in post.affirms(phrase):
            if post.after(at, "[THE A]") or (speaker and post[at].text == "on" and post.after(at, "THE [NAME WORD]{1,2}")):
                continue
            everyone = not speaker and post.clause(at).until(at).has("YOU [IS ALL NOW]{1,3} $ | ^ ALL")
            adjoins = post.cue(at - 1) == Cue.NAME and post[at].text == "on"
            rider = post.named(at - 1) if adjoins else subject_at(post, at, speaker)
            for one in party if everyone else [rider] if rider and speaker in (None, rider) else []:
                one.mounted = Fact(mounted, Source.STATED, post[at].line)
    for sentence in post.sentences():
        if sentence.says(said.LEAVES_COVER) and (one := subject_at(post, sentence.end - 1, speaker)):
            one.covered = None
        elif (places := sentence.affirms(said.COVER) or sentence.affirms(said.EXPOSED)) and (parts := _covered(sentence)):
            owner = sentence.last("NAMES (?= PART )")
            one = subject_at(post, places[0], speaker) if owner is None else post.named(owner)
            if one and not sentence.has("[ARMOR SHIELD ROLL GUARD SPOT WOUNDED BLEED]") and post.row(sentence.start).mentions(said.COVER):
                one.covered = Fact(parts, Source.STATED, sentence.line)


def _covered(sentence: Passage) -> frozenset[str]:
    hidden: set[str] = set()
    shown: set[str] = set()
    exposing = False
    for at in sentence.all("PART"):
        clause, meaning = sentence.clause(at), sentence[at].meaning
        onward = sentence.since(at)
        next_verb = min([*onward.mentions(said.COVER), *onward.mentions(said.EXPOSED)], default=None)
        if clause.mentions(said.COVER) or clause.mentions(said.EXPOSED):
            exposing = bool(clause.mentions(said.EXPOSED)) and not clause.until(at).mentions(said.COVER)
            exposing = exposing or clause.has("NOT") or "but" in sentence.between(clause.start - 1, at).text.split()
        elif next_verb is not None and not (hidden or shown) and not sentence.until(at).mentions(said.COVER) or (next_verb is not None and sentence.between(at, next_verb).at(at, "(?: PART [COMMA AND HIS]* )+ [IS NOW JUST]* $") and sentence.after(at, "[COMMA AND COLON] HIS")):
            exposing = next_verb in onward.mentions(said.EXPOSED)
        (shown if exposing else hidden).update(part for part in _BODY if part.endswith(meaning))
    if sentence.mentions(said.WAIST_DOWN):
        hidden |= {"left leg", "right leg"}
    return frozenset(hidden - shown or (_BODY - shown if shown and "only" in sentence.text else ()))

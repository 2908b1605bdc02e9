"""What has been said of the field: distances, movement and light."""

from dataclasses import dataclass, field

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.passages import Passage
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.cues import Cue

_ANOTHER_SUBJECT = "[COMMA AND] (?= THE? NAME | THE WORD{1,2} [IS MOVE] )"
_OF_A_TARGET = (said.STATIONARY, said.FAST_MOVING, said.MEDIUM_RANGE, said.LONG_RANGE)
_KEPT = 12


@dataclass(slots=True)
class Sighting:
    """Something that the GM said of a target."""

    words: Passage
    subject: Passage
    round: int

    def concerns(self, target: Fighter | None, nouns: set[str]) -> bool:
        subject = self.subject
        places = subject.all("[NAME WORD] | NAMES (?= [ON DISTANCE A NOW] )")
        words = [
            subject[at] for at in places if not subject.after(at, "(?<! [RANGE METRES] ) PREPOSITION THE? | FROM THE?")
        ]
        return any(target in (word.who or ()) or word.text in nouns for word in words)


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
    meetings: dict[Fighter, int] = field(default_factory=dict)
    """The round in which each is said to engage."""
    unordered: int = 0
    """The last round for which the GM has set DEX order aside."""
    stirred: int = 0
    """The line of the GM's last post in which someone is on the move."""
    free_pick: bool = False
    """The GM lets a location be picked without a critical."""
    any_chart: bool = False
    """The GM has given out one chart for every blow."""
    further_defenses: set[int] = field(default_factory=set)
    """Other penalties for a further defense that the GM has given out."""
    over: bool = False
    """The GM's last post asks for experience rolls."""

    def note_modifiers(self, post: Passage, round_number: int) -> None:
        """These hold for the rolls in their own post too."""
        lit = post.mentions(said.POOR_LIGHT) or (self.vision and post.mentions(said.GOOD_LIGHT))
        modifies = lit or post.has("MODIFIER | CHANCE PERCENT [WORD TO FOR ON]") or "difficult" in post.post.text
        for sentence in _descriptions(post):
            if sentence.says(talk.GIVES_A_BONUS):
                self.allowances.update(one for one in map(sentence.value, sentence.all("[TEEN BIG]")) if one % 5 == 0)
            if modifies:
                self._note_modifiers(sentence)
            if sentence.has("[LOCATION CHART SECOND]"):
                self._note_own_rules(sentence)
        if post.mentions(said.OUT_OF_ORDER):
            self.unordered = round_number

    def note(self, post: Passage, round_number: int) -> None:
        subject, self.over = None, post.says(talk.EXPERIENCE)
        self.stirred = post.line if self.sightings and post.mentions(said.MOVING) else self.stirred
        if not (post.has("DISTANCE") or any(map(post.mentions, (*_OF_A_TARGET, said.FIRST_MEETING)))):
            return
        for sentence in _descriptions(post):
            if sentence.says(said.FIRST_MEETING):
                self.meetings.update(dict.fromkeys(sentence.people(), round_number))
            for part in sentence.cut_at([at + 1 for at in sentence.all(_ANOTHER_SUBJECT)]):
                subject = subject if subject and part.at(part.start, "[HE IS] | HIS (?! WORD IS )") else part
                if part.has("DISTANCE") or any(map(part.mentions, _OF_A_TARGET)):
                    self.sightings = [*self.sightings[-_KEPT:], Sighting(part, subject, round_number)]

    def _note_own_rules(self, sentence: Passage) -> None:
        self.free_pick |= sentence.says(talk.FREE_PICK) and not sentence.has("(?<! NOT ) CRITICAL")
        self.any_chart |= sentence.has("CHART") and sentence.says(talk.EVERY_BLOW) and not sentence.has("SPOT")
        if sentence.has("SECOND WORD? [GUARDING SHIELD]") and not sentence.has("[LEVEL STOPPED]"):
            penalties = {sentence.value(at) for at in sentence.all("(?<= MINUS ) [N MODIFIER GUARD]")}
            self.further_defenses |= {0} if sentence.mentions(talk.NO_PENALTY) else penalties

    def _note_modifiers(self, sentence: Passage) -> None:
        of_light = bool(sentence.mentions(said.POOR_LIGHT)) and not sentence.mentions(said.GOOD_LIGHT)
        figures = sentence.all("MODIFIER") or sentence.all("CHANCE (?= PERCENT WORD )")
        self.dim |= of_light
        self.difficult |= (
            "difficult" in sentence.text and not sentence.has("STUN") and not sentence.mentions(said.CLOSES)
        )
        if (
            (sentence.mentions(said.POOR_LIGHT) or sentence.mentions(said.GOOD_LIGHT))
            and not figures
            and self.vision
            and sentence.line > (self.vision.line or 0) + 1
        ):
            self.vision_holds = False
        if not sentence.has("USING"):
            self.allowances.update(map(sentence.value, sentence.all("(?<! SIGN ) CHANCE PERCENT [TO FOR ON]")))
        for at in figures:
            value = sentence.value(at) * (1 if sentence.cue(at - 1) == Cue.PLUS else -1)
            of_a_skill = sentence.at(at + 1, "PERCENT? [TO ON FOR] SKILL")
            lit = (of_light or sentence.row(at).mentions(said.POOR_LIGHT)) and not of_a_skill
            if lit and -25 <= value < 0:
                self.vision, self.vision_holds = Fact(-value, Source.STATED, sentence.line), True
            if (
                not sentence.has("SECOND")
                and not sentence.mentions(said.STATIONARY)
                and not sentence.mentions(said.FAST_MOVING)
            ):
                self.allowances.add(value)

    def about(self, intent: Intent) -> list[Sighting]:
        """What was last said of the target of a shot."""
        aimed_at = (one for passage in intent.passages for one in passage.spans("[ATTACK AMMO ON] ON? THE WORD{1,2}"))
        nouns = {words[at].text for words in aimed_at for at in words.all("WORD")}
        seen = [
            sighting
            for sighting in self.sightings
            if sighting.concerns(intent.target, set() if intent.target else nouns)
        ]
        if not intent.target and not nouns and len({id(sighting.subject) for sighting in self.sightings}) == 1:
            seen = self.sightings
        return [sighting for sighting in seen if sighting.round == seen[-1].round]


def _descriptions(post: Passage) -> list[Passage]:
    figures = "[ROLL ASK] | GUARD (?! [FOR ON] THE? SECOND )"
    return [sentence for sentence in post.sentences() if not sentence.has(figures)]


def distances(sightings: list[Sighting], shooter: Fighter) -> list[Fact[int]]:
    found = []
    for sighting in sightings:
        words = sighting.words
        for at in words.all("DISTANCE"):
            whose = words.at(at + 2, "WORD{0,3} FROM NAME")
            elsewhere = words.at(at + 2, "FROM THE WORD COMMA AND")
            if elsewhere or words.clause(at).until(at).mentions(said.FORMERLY):
                return []
            if not words.after(at, "MOVE THE?") and not (whose and shooter not in (words[whose.end() - 1].who or ())):
                found.append(Fact(words.value(at), Source.STATED, words[at].line))
    return found

"""A post as a row of tokens with a shape, and the stretches of it that readers work on."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate, pairwise

import pyparsing as pp

from auditor.replay.facts import Figure
from auditor.script import Roll
from auditor.systems.brp.fighters import Fighter
from grammars.brp.cues import Cue, cues, shape_pattern

_BREAKS = cues("BREAK")
_CLAUSE_BREAKS = cues("BREAK COMMA COLON DASH AND OPEN CLOSE")
_NEGATION_REACH = 4


@cache
def pattern(written: str) -> re.Pattern[str]:
    compiled: re.Pattern[str] = shape_pattern(written).re
    return compiled


@cache
def _ending(written: str) -> re.Pattern[str]:
    return pattern(f"(?: {written} ) $")


@dataclass(slots=True, eq=False)
class Token:
    text: str
    line: int
    meaning: str = ""
    who: list[Fighter] | None = None
    """Everyone whom a name may mean."""
    rolls: tuple[Roll, ...] = ()
    """On each word of a roll that a roller's grammar has read already."""
    figure: Figure | None = None


@dataclass(eq=False)
class Post:
    speaker: str
    line: int
    tokens: list[Token] = field(default_factory=list)
    shape: str = ""
    ruled_at: int | None = None
    """The place of its last ruled line, under which there may be a signature."""

    _found: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    _marks: dict[str, str] = field(default_factory=dict)

    @cached_property
    def words(self) -> list[str]:
        return [("@'s" if token.text.endswith("'s") else "@") if token.who else token.text for token in self.tokens]

    @cached_property
    def text(self) -> str:
        return " " + " ".join(self.words)

    @cached_property
    def offsets(self) -> list[int]:
        return [0, *accumulate(len(word) + 1 for word in self.words)]

    def find(self, phrase: pp.Regex) -> list[tuple[int, int]]:
        """Where each mention of a phrase starts and ends."""
        if (found := self._found.get(id(phrase))) is None:
            text, regex = self.text, phrase.re
            first = regex.search(text)  # Mostly there is none, which this tells soonest.
            matches = regex.finditer(text, first.start()) if first else ()
            found = self._found[id(phrase)] = [
                (bisect_left(self.offsets, match.start()), bisect_left(self.offsets, match.end())) for match in matches
            ]
        return found

    def marks(self, breaks: str) -> str:
        """The shape with a bar for each of these cues."""
        if breaks not in self._marks:
            self._marks[breaks] = self.shape.translate(dict.fromkeys(map(ord, breaks), "|"))
        return self._marks[breaks]

    @cached_property
    def whole(self) -> "Passage":
        return Passage(self, 0, len(self.tokens))


@dataclass(slots=True)
class Passage:
    """Places are those of the whole post. Cues are given as a pattern, such as `[NAME NAMES]`."""

    post: Post
    start: int
    end: int

    def __getitem__(self, place: int) -> Token:
        return self.post.tokens[place]

    def cue(self, place: int) -> str:
        return self.post.shape[place] if 0 <= place < len(self.post.shape) else Cue.END

    def value(self, place: int) -> int:
        return int(self[place].text)

    def figure(self, place: int, value: int | None = None) -> Figure:
        """The same one each time, so that two breaches about it are one mistake."""
        token = self[place]
        if token.figure is None:
            token.figure = Figure(self.value(place) if value is None else value, token.line, self.post.speaker)
        return token.figure

    @property
    def line(self) -> int:
        return self[min(self.start, len(self.post.tokens) - 1)].line

    @property
    def text(self) -> str:
        return " ".join(self.post.words[self.start : self.end])

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    def cut_at(self, places: list[int]) -> list["Passage"]:
        return [self.between(start, end) for start, end in pairwise([self.start, *places, self.end])]

    def between(self, start: int, end: int) -> "Passage":
        start, end = start if start > self.start else self.start, end if end < self.end else self.end
        return Passage(self.post, start, end if end > start else start)

    def since(self, start: int) -> "Passage":
        return self.between(start, self.end)

    def until(self, end: int) -> "Passage":
        return self.between(self.start, end)

    def search(self, written: str) -> re.Match[str] | None:
        return pattern(written).search(self.post.shape, self.start, self.end)

    def at(self, place: int, written: str) -> re.Match[str] | None:
        return pattern(written).match(self.post.shape, place, self.end)

    def end_of(self, place: int, written: str) -> int:
        found = self.at(place, written)
        return found.end() if found else place

    def after(self, place: int, written: str) -> bool:
        """Whether what comes just before a place fits a pattern."""
        return bool(_ending(written).search(self.post.shape, max(place - 10, self.start), place))

    def all(self, written: str) -> list[int]:
        return [found.start() for found in pattern(written).finditer(self.post.shape, self.start, self.end)]

    def spans(self, written: str) -> list["Passage"]:
        found = pattern(written).finditer(self.post.shape, self.start, self.end)
        return [Passage(self.post, *match.span()) for match in found]

    def first(self, written: str) -> int | None:
        found = self.search(written)
        return found.start() if found else None

    def last(self, written: str) -> int | None:
        places = self.all(written)
        return places[-1] if places else None

    def has(self, written: str) -> bool:
        return pattern(written).search(self.post.shape, self.start, self.end) is not None

    def _around(self, place: int, breaks: str) -> "Passage":
        marks = self.post.marks(breaks)
        start, end = marks.rfind("|", self.start, place) + 1, marks.find("|", place, self.end) + 1
        return Passage(self.post, start or min(self.start, place), end or self.end)

    def sentence(self, place: int) -> "Passage":
        return self._around(place, _BREAKS)

    def clause(self, place: int) -> "Passage":
        return self._around(place, _CLAUSE_BREAKS)

    def row(self, place: int) -> "Passage":
        return self._around(place, Cue.END)

    def sentences(self) -> list["Passage"]:
        return self.spans("[^ BREAK]+ BREAK?")

    def mentions(self, phrase: pp.Regex) -> list[int]:
        found = self.post.find(phrase)
        if not found:
            return []
        near = found[bisect_left(found, (self.start, 0)) : bisect_left(found, (self.end, 0))]
        return [start for start, end in near if end <= self.end]

    def affirms(self, phrase: pp.Regex) -> list[int]:
        """Where it is said, and not denied, supposed or asked."""
        return [place for place in self.mentions(phrase) if self.affirmed(place)]

    def says(self, phrase: pp.Regex) -> bool:
        return bool(self.affirms(phrase))

    def affirmed(self, place: int) -> bool:
        return not self.denied(place) and not self.supposed(place)

    def denied(self, place: int) -> bool:
        return self.clause(place).between(place - _NEGATION_REACH, place).has("NOT")

    def supposed(self, place: int) -> bool:
        sentence = self.post.whole.sentence(place)
        if self.cue(sentence.end - 1) == Cue.ASK:
            return True
        if "would" in self.post.words[max(place - 12, sentence.start) : place] and not sentence.between(
            place - 12, place
        ).has("[COMMA COLON]"):
            return True
        opening = sentence.at(sentence.start, "AND? IF [^ COLON DASH]*")
        return bool(opening and place < opening.end()) or self.clause(place).until(place).has("IF")

    def named(self, place: int, *likely: Fighter | None) -> Fighter:
        """Whom a name means: of several alike, one who is likely, else the one last spoken of."""
        who = self[place].who or []
        return next((one for one in likely if one in who), None) or max(who, key=lambda one: one.last_named)

    def modifiers(self) -> list[int]:
        return [self.value(at) * (1 if self.cue(at - 1) == Cue.PLUS else -1) for at in self.all("MODIFIER")]

    def rename(self, changed: dict[int, Cue]) -> None:
        """Give numbers another meaning, once the state of play shows it."""
        if changed:
            shape, start, end = self.post.shape, min(changed), max(changed) + 1
            renamed = "".join(changed.get(place, shape[place]) for place in range(start, end))
            self.post.shape = shape[:start] + renamed + shape[end:]

    def together_with(self, one: Fighter) -> list[Fighter]:
        """Both of `Ana and Bo are ...`, where they are one of the two."""
        pairs = (pair.people() for pair in self.spans("NAME AND NAME (?= ALL? IS )"))
        return next((pair for pair in pairs if one in pair and len({each.npc for each in pair}) == 1), [one])

    def people(self) -> list[Fighter]:
        return list(dict.fromkeys(self.named(place) for place in self.all("[NAME NAMES]")))

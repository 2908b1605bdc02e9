"""One line of the log, and who does what to whom in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from auditor.replay.facts import Fact, Figure, Source
from auditor.script import Script, Speech
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.rolls import Said, Throw
from auditor.systems.stars.reading.lexicon import Marked
from grammars.stars import vocabulary as v
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_BEFORE_AN_OBJECT = v.PREPOSITIONS | v.ATTACKS | {"hit", "hits", "misses", "catches", "rushes", "leaves", "kills"}
_BEFORE_AN_OBJECT |= {">", "->", "#"}
_BEFORE_A_SUBJECT = frozenset({"and", "but", "so", "then", "while", "as", "when", "before", "now"})
_AFTER_A_USE = ("gone", "used", "lost", "spent", "minus", "is", "isn't")
_ENDS = ("", ".", "!", "?", ",", "...")


class Role(Enum):
    SUBJECT = auto()
    OBJECT = auto()
    OWNER = auto()
    ADDRESSED = auto()


@dataclass(slots=True)
class Mention:
    """A name, or a pronoun with the fighter that it most likely means."""

    fighter: Fighter
    role: Role
    named: bool
    phrase: Phrase


@dataclass(slots=True)
class Post:
    """What one chat message or forum post has established so far."""

    line: int
    doer: Mention | None = None
    foe: Mention | None = None
    hero: Mention | None = None
    """The latest of the GM's creatures, and of the players' characters, that it names."""
    focus: Attack | None = None
    throws: list[Throw] = field(default_factory=list)
    equipping: bool | None = None
    """Whether the gear that it lists is in hand or packed, where it says."""
    in_hand: list[tuple[Fighter, Item]] = field(default_factory=list)
    retracts: bool = False
    """It has taken something back, and has not yet gone on to a new roll."""


@dataclass(slots=True)
class Line:
    speech: Speech
    marked: Marked
    phrases: tuple[Phrase, ...]
    own: Fighter | None
    """The speaker's character; None for the GM."""
    post: Post
    script: Script
    mentions: list[Mention] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.speech.line

    @property
    def means_no_harm(self) -> bool:
        sparing = self.has("hurt", "harm", "wound") and self.has(*v.NEGATORS)
        return sparing or self.has(*v.HARMLESS)

    def since(self, earlier: int) -> int:
        return self.script.apart(earlier, self.speech.line)

    def lag(self, earlier: int) -> int:
        """As `since`, but only up to the start of its message."""
        return self.script.apart(earlier - 1, self.post.line - 1)

    def said(self) -> Said:
        return Said(self.speech.line, self.speech.speaker)

    def figure(self, value: int) -> Figure:
        return Figure(value, self.speech.line, self.speech.speaker)

    def stated(self, value: int) -> Fact[int]:
        return Fact(value, Source.STATED, self.speech.line)

    def word(self, at: int) -> str:
        return self.marked.words[at] if 0 <= at < len(self.marked.words) else ""

    def around(self, phrase: Phrase, before: int, after: int) -> list[str]:
        return self.marked.words[max(phrase.at - before, 0) : phrase.end + after]

    def sentence_of(self, phrase: Phrase) -> list[str]:
        words = self.marked.words
        start = next((at + 1 for at in range(phrase.at - 1, -1, -1) if words[at] in ".!?"), 0)
        return list(takewhile(lambda word: word not in ".!?", words[start:]))

    def has(self, *words: str) -> bool:
        return not self.marked.present.isdisjoint(words)

    def beside(self, phrase: Phrase, *kinds: Kind) -> list[Phrase]:
        """The other phrases of these kinds in its sentence."""
        return [p for p in self.phrases if p.kind in kinds and p.sentence == phrase.sentence and p is not phrase]

    def after(self, phrase: Phrase, *kinds: Kind) -> Iterator[Phrase]:
        return (other for other in self.phrases if other.at >= phrase.end and other.kind in kinds)

    def before(self, phrase: Phrase, *kinds: Kind) -> Iterator[Phrase]:
        """Nearest first."""
        return (other for other in reversed(self.phrases) if other.end <= phrase.at and other.kind in kinds)

    def is_of_scenery(self, verb: Phrase) -> bool:
        """`the wind cuts`: its subject is no fighter, nor a part or a weapon of one, and no dice go with it."""
        noun = self.word(verb.at - 1)
        if not self.word(verb.at).endswith("s") or self.word(verb.at - 2) not in ("the", "a", "an"):
            return False
        thing = noun in v.SCENERY or (may_be_name(noun) and verb.at - 1 not in self.marked.gear)
        return thing and not self.beside(verb, Kind.NAME, Kind.STARS, Kind.DICE, Kind.DAMAGE, Kind.SUM)

    def is_a_stranger(self, at: int) -> bool:
        """Whether `the drover` starts there: a noun that is no known fighter or item."""
        return self.word(at) in ("the", "a", "an") and may_be_name(self.word(at + 1)) and at + 1 not in self.marked.gear

    def gives_what_is_left(self, count: Phrase) -> bool:
        """A count of Power or durability, and not a figure that is used up, is the most, or is only spoken of."""
        lead = self.marked.words[max(count.at - 3, 0) : count.at]
        used = "before" not in count.parts and (lead[-1:] == ["used"] or self.word(count.end) in _AFTER_A_USE)
        in_general = lead[-1:] == ["at"] and lead[:-1] in ([], ["."]) and self.word(count.end).isalpha()
        return not (used or in_general or "max" in lead or lead[-2:] == ["1", "of"])

    def tells_a_friend(self, phrase: Phrase) -> bool:
        """A player's sentence opens with another character's name, and speaks of `you` and not of `I`."""
        first = next(iter(self.named_in_sentence(phrase)), None)
        if not self.own or not first or first.phrase.kind is not Kind.NAME or first.fighter is self.own:
            return False
        words = self.sentence_of(phrase)
        to_them = not v.SECOND_PERSON.isdisjoint(words) and v.FIRST_PERSON.isdisjoint(words)
        return to_them and words[0] == "@" and not first.fighter.npc and not self.beside(phrase, Kind.STARS, Kind.DICE)

    def role_of(self, phrase: Phrase) -> Role:
        at = phrase.at - 1
        while self.word(at) in v.ARTICLES or self.word(at) in v.QUALIFIERS:
            at -= 1
        if self.word(at - 1) in v.ARTICLES and self.word(at).isalpha() and self.word(at - 2) in _BEFORE_AN_OBJECT:
            at -= 2
        following = self.word(phrase.end)
        if self.word(at) == "by" and self.word(at - 1) in v.ATTACKED:
            return Role.SUBJECT
        if self.word(phrase.end + 1) in v.ATTACKED and self.word(phrase.end + 2) == "by":
            return Role.OBJECT
        if (
            self.marked.plain[phrase.at].endswith("'s")
            and phrase.kind is Kind.NAME
            and following not in ("at", "on", "down")
        ):
            return Role.OBJECT if self.word(at) in v.PREPOSITIONS - {"vs"} else Role.OWNER
        if self.word(at) in _BEFORE_AN_OBJECT or (self.word(phrase.at) in ("it", "me") and self.word(at) in v.DEFENSES):
            return Role.OBJECT
        verb = self.word(at).isalpha() and self.word(at) not in _BEFORE_A_SUBJECT
        named = phrase.kind is Kind.NAME or (self.word(phrase.at) == "you" and following in _ENDS)
        if verb and named and self.word(at - 1) in ("@", "he", "she", "it", "i"):
            return Role.OBJECT
        if phrase.kind is Kind.NAME and following in _ENDS and (self.word(at) in _ENDS or following == "?"):
            return Role.ADDRESSED
        return Role.SUBJECT

    def named_in_sentence(self, phrase: Phrase) -> list[Mention]:
        return [mention for mention in self.mentions if mention.phrase.sentence == phrase.sentence]

    def names_beside(self, phrase: Phrase) -> set[Fighter]:
        """Those whom its sentence has named so far."""
        return {m.fighter for m in self.named_in_sentence(phrase) if m.phrase.kind is Kind.NAME and m.named}

    def subject_of(self, phrase: Phrase) -> Mention | None:
        """Who acts in a phrase, if its sentence says."""
        earlier = [m for m in self.named_in_sentence(phrase) if m.phrase.at < phrase.end and m.role is not Role.OBJECT]
        for mention in reversed(earlier):
            near = mention.phrase.clause == phrase.clause and phrase.at - mention.phrase.at < 4
            near = near and "and" not in self.marked.words[mention.phrase.end : phrase.at]
            if mention.role is Role.SUBJECT or (mention.role is Role.OWNER and (near or mention is earlier[0])):
                return mention
        return earlier[-1] if earlier and earlier[-1].fighter.npc else None

    def owner_of(self, phrase: Phrase) -> Mention | None:
        """Whose figure it is, going by the nearest name before it in its sentence."""
        earlier = [mention for mention in self.named_in_sentence(phrase) if mention.phrase.at < phrase.end]
        return earlier[-1] if earlier else None

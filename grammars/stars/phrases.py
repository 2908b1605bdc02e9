"""Finds the phrases in a line of spelled words."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from grammars.stars import patterns, vocabulary
from grammars.stars.moods import Moods
from grammars.stars.patterns import Group, Kind
from grammars.stars.workings import INSIDE_SUMS, workings_in
from grammars.sums import Sum, sums_in

_CUES = {
    word: kind
    for kind, words in {
        Kind.CHECK: vocabulary.CHECKS,
        Kind.ATTACK: vocabulary.ATTACKS,
        Kind.DEFEND: vocabulary.DEFENSES,
        Kind.STOW: vocabulary.STOWS,
        Kind.DRAW: vocabulary.DRAWS,
        Kind.HOLD: vocabulary.HOLDS,
        Kind.REPAIR: vocabulary.REPAIRS | vocabulary.SMITHS,
        Kind.REST: vocabulary.HEALS,
        Kind.FALL: vocabulary.FALLS,
        Kind.PRONOUN: vocabulary.FIRST_PERSON | vocabulary.SECOND_PERSON | vocabulary.THIRD_PERSON,
        Kind.PREEMPTIVE: {"preemptive"},
        Kind.TOPIC: {"pp", "durability", "wear"},
        Kind.BREAK: {"breaks", "broke", "broken", "shatters", "shattered", "snapped"},
        Kind.AGAIN: {"reroll", "rerolling", "rerolls", "rerolled", "redo", "mulligan"},
    }.items()
    for word in words
}
_HINTS = {
    **dict.fromkeys(vocabulary.PAYING, Kind.PAYING),
    **dict.fromkeys(vocabulary.CLOSING, Kind.CLOSING),
    **dict.fromkeys(vocabulary.CROWDING, Kind.CROWD),
}
"""Words that may be cues as well, and that mean little until play bears them out."""
_REFUSAL = re.compile(r"(?:^|(?<= [.!]))(?: hmm?| eh| oh)? (?:nah|nope|no ,) ")
_DIGIT = re.compile(r"\d")
_OUTCOMES = (Kind.HIT, Kind.MISS, Kind.DAMAGE, Kind.SUM)
_TOLD_FIRST = (*_OUTCOMES, Kind.NAME, Kind.PRONOUN)


@dataclass(slots=True, eq=False)
class Phrase:
    kind: Kind
    at: int
    end: int
    """Its first word, and the one after its last."""
    parts: dict[str, str] = field(default_factory=dict)
    sum: Sum | None = None
    sentence: int = 0
    clause: int = 0
    negated: bool = False
    supposed: bool = False
    """It is in a question, a plan or a might-have-been."""

    @property
    def n(self) -> int:
        return self.number("n") or 0

    @property
    def meant(self) -> bool:
        return not (self.negated or self.supposed)

    def number(self, name: str) -> int | None:
        digits = self.parts.get(name, "").replace(" ", "")
        return int(digits) if digits.removeprefix("-").isdecimal() else None


class _Scan:
    """A line in which each phrase found so far has shrunk to one word."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self.words, self.places = list(words), list(range(len(words) + 1))
        self.present = {"0" if word[0].isdecimal() else word for word in words}
        self.found: list[Phrase] = []

    def take(self, kind: Kind, first: int, last: int) -> Phrase:
        self.found.append(phrase := Phrase(kind, self.places[first], self.places[last]))
        self.words[first:last] = [f"<{kind}>"]
        del self.places[first + 1 : last]
        return phrase

    def match(self, groups: list[Group]) -> None:
        line = f" {' '.join(self.words)} "
        for group in groups:
            if self.present.isdisjoint(group.needs):
                continue
            for pattern in group.patterns:
                if not pattern.token.re.search(line):
                    continue
                for found in reversed(list(pattern.token.re.finditer(line))):
                    first = line.count(" ", 0, found.start())
                    parts = {name.rstrip("_"): text for name, text in found.groupdict().items() if text is not None}
                    self.take(pattern.kind, first, first + found[0].count(" ")).parts = parts
                line = f" {' '.join(self.words)} "
                if not _DIGIT.search(line):
                    # Most lines have no number left once their rolls are taken out.
                    self.present.discard("0")

    def match_sums(self) -> None:
        plain = [";" if word[0] == "<" and word not in INSIDE_SUMS else word for word in self.words]
        sums = [written for written in sums_in(plain) if written.result is not None or len(written.terms) > 1]
        for working in workings_in(self.words) if sum(map(str.isdecimal, plain)) > 2 else ():
            start, end = working.terms[0].index, working.index
            within = [written for written in sums if written.terms[0].index <= end and written.index >= start]
            if all(written.index < end and written.adds_up() for written in within) and not any(
                written.terms[0].index < start for written in within
            ):
                sums = sorted([*(one for one in sums if one not in within), working], key=lambda one: one.index)
        spans = [(s.previous.index + 1 if s.previous else s.terms[0].index, s.index + 1) for s in sums]
        for written, (first, last) in reversed(list(zip(sums, spans, strict=True))):
            if not written.previous and plain[max(first - 2, 0) : first] == ["damage", "stat"]:
                first -= 2
            if written.result is None and plain[last : last + 1] in (["armor"], ["damage"]):
                last += 1
            after = " ".join(self.words[last : last + 4])
            if first < last:
                phrase = self.take(Kind.SUM, first, last)
                phrase.sum, phrase.parts = written, {"after": after}

    def match_words(self) -> None:
        for word, following, at in zip(self.words, [*self.words[1:], ""], self.places, strict=False):
            if kind := _CUES.get(word):
                pounces = word in vocabulary.SWOOPS and following in ("at", "on", "onto", "for")
                self.found.append(Phrase(Kind.ATTACK if pounces else kind, at, at + 1, {"word": word}))
            elif word.isdecimal() and len(word) < 4:
                self.found.append(Phrase(Kind.NUMBER, at, at + 1, {"n": word}))
            if word in ("2", "3", "4", "5", "6", "both") and following.isalpha():
                self.found.append(Phrase(Kind.CROWD, at, at + 1, {"n": word}))
            elif kind := _HINTS.get(word):
                self.found.append(Phrase(kind, at, at + 1))


@lru_cache(maxsize=4096)
def phrases_in(words: tuple[str, ...], gear: tuple[int, ...] = ()) -> tuple[Phrase, ...]:
    """In order. Names are given as `@`, abilities as `§`, and `gear` has the places of words that name an item."""
    scan = _Scan(words)
    scan.match(patterns.BEFORE_SUMS)
    scan.match_sums()
    scan.match(patterns.AFTER_SUMS)
    scan.match_words()
    found = scan.found
    unsaid = {at for phrase in found if phrase.kind in (Kind.TALK, Kind.SCENE) for at in range(phrase.at, phrase.end)}
    marked = [(Kind.NAME if word == "@" else Kind.ABILITY, at) for at, word in enumerate(words) if word in "@§"]
    marked += [(Kind.GEAR, at) for at in gear]
    things = {at for at in gear if at and words[at - 1] in vocabulary.ARTICLES | vocabulary.OWNERS}
    things |= {
        at - 1 for at in gear if at and words[at - 1] in ("parrying", "thrusting", "cutting")
    }  # a parrying dagger
    things |= {phrase.at - 1 for phrase in found if phrase.kind is Kind.TAG}
    found = [phrase for phrase in found if phrase.kind not in (Kind.ATTACK, Kind.DEFEND) or phrase.at not in things]
    found += [Phrase(kind, at, at + 1) for kind, at in marked if at not in unsaid]
    found = sorted((phrase for phrase in found if phrase.kind is not Kind.TALK), key=lambda p: (p.at, p.end))
    _set_moods(words, found)
    return tuple(_dice_first(words, found))


def _dice_first(words: tuple[str, ...], phrases: list[Phrase]) -> list[Phrase]:
    """In `hits for 2 (3 stars vs 1)`, the rolls in brackets happened before what they explain."""
    for index, roll in enumerate(phrases):
        if roll.kind is Kind.VERSUS and words[roll.at - 1 : roll.at] == ("(",):
            start = index
            while start and phrases[start - 1].sentence == roll.sentence and phrases[start - 1].kind in _TOLD_FIRST:
                start -= 1
            told = phrases[start:index]
            names = [phrase for phrase in told if phrase.kind in (Kind.NAME, Kind.PRONOUN)]
            phrases[start : index + 1] = [*names, roll, *(phrase for phrase in told if phrase not in names)]
    return phrases


def _set_moods(words: tuple[str, ...], phrases: list[Phrase]) -> None:
    moods = Moods(words)
    for phrase in phrases:
        phrase.sentence, phrase.clause = moods.sentence(phrase.at), moods.clause(phrase.at)
        phrase.negated, phrase.supposed = moods.negated(phrase.at), moods.supposed(phrase.at)
        if phrase.kind is Kind.ABILITY:
            phrase.supposed |= moods.mused_on(phrase.end)
        elif phrase.kind in _OUTCOMES:
            phrase.supposed |= moods.conditional(phrase.end)


def forbids(words: list[str]) -> bool:
    return not vocabulary.FORBIDDING.isdisjoint(words)


@lru_cache(maxsize=4096)
def retracts(words: tuple[str, ...]) -> bool:
    return bool(patterns.RETRACTION.re.search(f" {' '.join(words)} "))


def change_of_mind(words: list[str]) -> int | None:
    """The place of the first word that takes something back, or that opens a sentence with a refusal."""
    line = f" {' '.join(words)} "
    found = patterns.RETRACTION.re.search(line) or _REFUSAL.search(line)
    return line.count(" ", 0, found.start()) if found else None

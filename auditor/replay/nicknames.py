"""Telling whom a word means, when people shorten names, drop titles and use parts of screen names."""

import re
from typing import Generic, TypeVar

from grammars.words import words_of

T = TypeVar("T")

_PIECES = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_NOT_NAMES = frozenset(
    words_of(
        """the and but for not you your his her him its our their they them she who are was has had have with from into
        that this then than there these those what when will can all any one two out off now too get got let yes yep
        nope sir lady lord dame mister miss brother bro sister little lil big old dm gm mod of in on at an to my me
        man over back down still just only some more like here well come goes take make first next last turn"""
    )
)
_PET_NAME = re.compile(r"(?<=\w{4})(?:y|ie)$")
_SHORTEST = 3


class Nicknames(Generic[T]):
    def __init__(self) -> None:
        self._whole: dict[tuple[str, ...], list[T]] = {}
        self._parts: dict[str, list[T]] = {}
        self._run_together: list[tuple[str, T]] = []
        self._longest: dict[str, int] = {}
        self._meant: dict[str, list[T]] = {}
        self._heads: set[str] = set()
        self.common_nouns: set[str] = set()
        """Words that mean things, though a screen name may have one in it."""
        self.phrases: dict[str, list[tuple[list[str], str]]] = {}
        """The names of several words, longest first, by their first word: the words, and them joined by spaces."""

    def add(self, name: str, owner: T, *, screen_name: bool = False) -> None:
        words = tuple(words_of(name))
        if not words:
            return
        for spelling in (words, ("".join(words),)):
            _note(self._whole, spelling, owner)
        self._longest[words[0]] = max(self._longest.get(words[0], 0), len(words))
        self._heads.update(words[-1:] if not screen_name else ())
        if len(words) > 1:
            self.add_phrase(name, name)
        for piece in map(str.lower, _PIECES.findall(name)):
            if len(piece) >= _SHORTEST and piece not in _NOT_NAMES:
                _note(self._parts, piece, owner)
        if screen_name and name.islower():
            self._run_together.append(("".join(words), owner))
        self._meant.clear()

    def add_phrase(self, spelling: str, name: str) -> None:
        words = words_of(spelling)
        starting = self.phrases.setdefault(words[0], [])
        starting.append((words, " ".join(words_of(name))))
        starting.sort(key=lambda phrase: -len(phrase[0]))

    def meant_by(self, word: str) -> list[T]:
        """Everyone whom one lower-case word may mean, by the closest kind of match that there is."""
        if (owners := self._meant.get(word)) is None:
            owners = self._meant[word] = self._look_up(word.removesuffix("'s"))
        return owners

    def _look_up(self, word: str) -> list[T]:
        if owners := self._whole.get((word,)) or self._parts.get(word):
            return owners
        if len(word) < _SHORTEST or word in _NOT_NAMES or not word.isalpha():
            return []
        stem = _PET_NAME.sub("", word)
        longer = (owners for part, owners in self._parts.items() if part.startswith(stem) and part != stem)
        shortened = [owner for owners in longer for owner in owners]
        inside = [owner for name, owner in self._run_together if len(word) > _SHORTEST and word in name]
        inside = [] if word in self.common_nouns else inside
        return list(dict.fromkeys(shortened or inside or self._parts.get(word.removesuffix("s"), [])))

    def sharing(self, word: str) -> list[T]:
        """Everyone who has that word in their name."""
        return self._parts.get(word, [])

    def is_exact(self, word: str) -> bool:
        """Whether the word is a name or a whole part of one, and not merely the start of one."""
        word = word.removesuffix("'s")
        return word in self._parts or (word,) in self._whole

    def is_known_as(self, word: str) -> bool:
        """Whether the word is a character's name, or the last word of one."""
        return word in self._heads

    def at(self, words: list[str], start: int) -> tuple[int, list[T]]:
        """The end of the name that starts at this word, and everyone whom it may mean."""
        for length in range(min(self._longest.get(words[start], 0), len(words) - start), 1, -1):
            *head, last = words[start : start + length]
            if owners := self._whole.get((*head, last.removesuffix("'s"))):
                return start + length, owners
        owners, end = self.meant_by(words[start]), start + 1
        while owners and end < len(words) and words[end] != words[end - 1]:
            narrowed = [owner for owner in self.meant_by(words[end]) if owner in owners]
            if not narrowed:
                break
            owners, end = narrowed, end + 1
        return end, owners

    def named_in(self, text: str) -> list[T]:
        """Those whom a text names beyond doubt, in order."""
        words, found, start = words_of(text), [], 0
        while start < len(words):
            start, owners = self.at(words, start)
            if len(owners) == 1 and owners[0] not in found:
                found.append(owners[0])
        return found


K = TypeVar("K")


def _note(index: dict[K, list[T]], key: K, owner: T) -> None:
    if owner not in index.setdefault(key, []):
        index[key].append(owner)

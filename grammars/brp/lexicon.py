"""From a line of text to its phrases, each with its cue."""

import re
from functools import cache, lru_cache

from grammars.brp.cues import Cue
from grammars.brp.respellings import words_in
from grammars.brp.vocabulary import OFTEN_MISTYPED, Entry, phrases
from grammars.words import is_number

_DIE = re.compile(r"(\d{0,2})d(\d{1,4})")
_SHORTEST_BY_SOUND = 6
MOUNTED_DIE = "1d1010"
"""How 1d10+10 is kept as one word."""


@lru_cache(maxsize=1024)
def _words_of_a_name(name: str) -> tuple[str, ...]:
    """A roster's weapons and skills are the same for every log of an archive."""
    return tuple(words_in(name))


def dice_of(word: str) -> tuple[int, int] | None:
    """The count and the sides."""
    found = _DIE.fullmatch(word)
    return (int(found[1] or 1), int(found[2])) if found and int(found[2]) and int(found[1] or 1) else None


@lru_cache(maxsize=16384)
def _unlisted(word: str) -> Cue:
    if is_number(word):
        number = int(word)
        if number > 20 or (word[0] == "0" and len(word) > 1):
            return Cue.BIG
        return Cue.FEW if 1 <= number <= 3 else Cue.SMALL if number < 10 else Cue.TEEN
    if dice := dice_of(word):
        return {100: Cue.D100, 20: Cue.D20, 1010: Cue.D20}.get(dice[1], Cue.DIE)
    return _by_sound().get(_sound(word), Cue.WORD) if len(word) >= _SHORTEST_BY_SOUND else Cue.WORD


def _sound(word: str) -> str:
    return word[:3] + re.sub(r"[aeiouy]|(.)(?=\1)", "", word[3:])


@cache
def _by_sound() -> dict[str, Cue]:
    """For a word that is spelled as it is heard."""
    entries = ((word, _built_in()[0][word,]) for word in OFTEN_MISTYPED)
    return {_sound(word): cue for word, (cue, meaning) in entries if not meaning}


@cache
def _built_in() -> tuple[dict[tuple[str, ...], Entry], dict[str, int]]:
    """Every phrase, and for those of several words the greatest length by first word."""
    known = phrases()
    return known, {phrase[0]: len(phrase) for phrase in sorted(known, key=len) if len(phrase) > 1}


class Lexicon:
    """The game's vocabulary, and the weapons and skills of one table."""

    def __init__(self) -> None:
        known, longest = _built_in()
        self._phrases, self._longest = known.copy(), longest.copy()

    def add(self, name: str, cue: Cue, meaning: str = "") -> None:
        """A phrase that is known already keeps its cue."""
        if phrase := _words_of_a_name(name):
            self._phrases.setdefault(phrase, (cue, meaning))
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 1))

    def at(self, words: list[str], start: int) -> tuple[int, Entry]:
        """The end of the longest phrase that starts at this word, and what it is."""
        word = words[start]
        if word in self._longest:
            for end in range(min(start + self._longest[word], len(words)), start + 1, -1):
                if entry := self._phrases.get(tuple(words[start:end])):
                    return end, entry
        return start + 1, self._phrases.get((word,)) or (_unlisted(word), "")

    def kind_of(self, weapon: str) -> str:
        """The sort of weapon that a name is, such as `sword`; empty for an unfamiliar one."""
        words = list(_words_of_a_name(weapon))
        entries = (self.at(words, start)[1] for start in range(len(words)))
        return next((meaning for cue, meaning in entries if cue in (Cue.WEAPON, Cue.SHIELD) and meaning), "")

"""Slips of one letter in the long words of the game, and dropped g's."""

from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from grammars.rankdice.parts import vocabulary

_WORDS = """lethal nonlethal grapple grappling damage critical strength quickness intelligence initiative frightened
    terrified nauseated sickened fatigued exhausted underwater natural enchant weakness stunned helpless surprised
    quarter sidestep"""
_EVERYDAY = frozenset(
    {"quieter", "quaver", "stunted", "shunned", "hapless", "slickened", "grabble", "grabbling", "quirkiness"}
)
"""Real words that are one letter from those."""


def _slips(word: str) -> Iterator[str]:
    """The first letter is seldom mistyped, and another last letter makes another word."""
    for at in range(1, len(word) - 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1] + tail[0] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


@cache
def misspellings() -> dict[str, str]:
    known = vocabulary().keys() | _EVERYDAY
    slips = {slip: word for word in _WORDS.split() for slip in _slips(word) if slip != word}
    gerunds = {word for entry in vocabulary() for word in entry.split() if len(word) > 6 and word.endswith("ing")}
    slips.update({word[:-1]: word for word in gerunds})
    return {slip: word for slip, word in slips.items() if slip not in known}

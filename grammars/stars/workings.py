"""Damage that is worked out in prose: `my 2 and the axe's 3, his coat stops 1, so 4`.

The words between the numbers can be anything. It is a working if the numbers, in their order, make one.
"""

from collections.abc import Iterator
from itertools import groupby

from grammars.stars import vocabulary as v
from grammars.sums import Sum, Term

INSIDE_SUMS = frozenset({"<tag>", "<tier>", "<spread>", "<talk>"})
_OF_DAMAGE = v.WEAPONS | v.ARMORS | {"damage", "armor", "weapon", "stat", "less", "minus", "soaked"}
_REDUCING = v.ARMORS | {"armor", "less", "minus", "-", "off", "soaks", "soaked", "stops", "absorbs", "eats"}
_ADDING = frozenset({"+", "plus", "and"})
_CONCLUDING = frozenset({"=", "so", "is", "makes", "total", "that's", "thats", "for"})
_BEFORE_A_COUNT, _AFTER_A_COUNT = ("@", "hp", "at", "on", "to"), ("hp", "pp", "left", "remaining")
_PAUSES = frozenset({",", ".", ";", "|", "+", "-", "=", "and", "so", "plus", "minus", "less"})
_MOST_NUMBERS = 8


def workings_in(words: list[str]) -> Iterator[Sum]:
    """At most one between each two phrases of other kinds."""
    for parted, group in groupby(range(len(words)), lambda at: words[at][0] == "<" and words[at] not in INSIDE_SUMS):
        run = list(group)
        numbers = [at for at in run if _is_a_term(words, at)]
        if not parted and 2 < len(numbers) <= _MOST_NUMBERS and any(words[at] in _OF_DAMAGE for at in run):
            working = _less_armor(words, numbers) or _added(words, numbers)
            if working and "armor" not in words[working.index - 1 : working.index + 2]:
                yield working


def _is_a_term(words: list[str], at: int) -> bool:
    counted = (at and words[at - 1] in _BEFORE_A_COUNT) or "".join(words[at + 1 : at + 2]) in _AFTER_A_COUNT
    return words[at].isdecimal() and len(words[at]) < 3 and not counted


def _less_armor(words: list[str], numbers: list[int]) -> Sum | None:
    values = [int(words[at]) for at in numbers]
    for count in (2, 3, 1):
        total = sum(values[:count])
        if count == 3 and _ADDING.isdisjoint(words[numbers[1] : numbers[2]]):
            continue
        for armor in (count + 1, count) if count > 1 and values[count : count + 1] == [total] else (count,):
            if armor + 1 < len(values) and total - values[armor] == values[armor + 1] > 0:
                at, result = numbers[armor : armor + 2]
                if not _REDUCING.isdisjoint(words[numbers[armor - 1] : min(at + 5, result)]):
                    terms = (*_terms(words, numbers[:count]), Term(-values[armor], at, taken_away=True))
                    return Sum(terms, values[armor + 1], result)
    return None


def _added(words: list[str], numbers: list[int]) -> Sum | None:
    for count in range(2, min(len(numbers), 4)):
        first, last, result = numbers[0], *numbers[count - 1 : count + 1]
        concluded = not _CONCLUDING.isdisjoint(words[last:result]) or words[result + 1 : result + 2] == ["damage"]
        terms = _terms(words, numbers[:count])
        if concluded and "armor" not in words[first:result] and sum(term.value for term in terms) == int(words[result]):
            return Sum(terms, int(words[result]), result)
    return None


def _terms(words: list[str], numbers: list[int]) -> tuple[Term, ...]:
    return tuple(Term(int(words[at]), at, label=tuple(filter(str.isalpha, _clause(words, at)))) for at in numbers)


def _clause(words: list[str], at: int) -> list[str]:
    """A number with the words that go with it."""
    start, end = at, at + 1
    while start > max(at - 3, 0) and words[start - 1] not in _PAUSES and not words[start - 1].isdecimal():
        start -= 1
    while end < min(at + 5, len(words)) and words[end] not in _PAUSES and not words[end].isdecimal():
        end += 1
    return words[start:end]

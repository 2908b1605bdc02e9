"""Written sums, such as `9x2 + 3 axe + 2 str = 23, less 4 armor is 19`.

Each word becomes one letter for the part that it can play in a sum. The grammar reads that shape and not the text, so
one parse serves every sum that is typed the same way, whatever its numbers and labels.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor

import pyparsing as pp

from grammars.words import is_number, words_of

Factor = float | Fraction
"""Halves and quarters are exact as floats, which are much the quicker."""

_SCALES: dict[str, Factor] = {
    **dict.fromkeys(["doubled", "double", "doubles", "twice"], 2),
    **dict.fromkeys(["halved", "half", "halve", "halves", "1 / 2"], 0.5),
    **dict.fromkeys(["quarter", "quarters", "3 / 4", "1 / 4"], 0.75),
}
_FACTORS: dict[str, Factor] = {"two": 2, "1.5": 1.5, "0.5": 0.5, "0.75": 0.75}
_PARTS = {
    "+": "+ plus add adding",
    "-": "- minus less subtract",
    "x": "x * times",
    "/": "/",
    "=": "= equals -> => --> ==>",
    "~": "is so makes make making gives thats that's total totals totalling totaling for leaves leaving comes",
    "F": " ".join(_FACTORS),
    ",": ",",
    "(": "(",
    ")": ")",
    ".": '. .. ... ! ? ; :: " | -- ~ %',
}
_LETTERS = {word: letter for letter, words in _PARTS.items() for word in words.split()}
_LETTERS.update(dict.fromkeys(_SCALES, "S"))
_LETTERS.update({str(number): "N" for number in range(1000)})
_OPERATORS = frozenset(word for word, letter in _LETTERS.items() if letter in "+-xS/")
_CANDIDATE = re.compile(r"(?<!d[-+])N[^.]{0,120}")
_NUMBER = re.compile("N")


@dataclass(slots=True)
class Term:
    value: int
    """Negative where it is taken away."""
    index: int
    """Its place among the words of the line."""
    factor: Factor = 1
    label: tuple[str, ...] = ()
    """The words beside it."""
    taken_away: bool = False


@dataclass(slots=True)
class Sum:
    """Terms, and what they are said to come to."""

    terms: tuple[Term, ...]
    result: int | None
    """None where the writer stopped before the answer."""
    index: int
    """The place of the result among the words of the line, or else of the last term."""
    strict: bool = False
    """The result follows an equals sign, and not just a word such as `so`."""
    previous: "Sum | None" = None
    """The sum whose result is this one's first term."""

    @property
    def value(self) -> int:
        return floor(sum(term.value * term.factor for term in self.terms))

    def adds_up(self) -> bool:
        """True if any order of working or of rounding gives the result. Damage stops at 0."""
        return self.result is None or self.result in _readings(self.terms)

    def __str__(self) -> str:
        written = "".join(
            f" {'-' if term.value < 0 else '+'} {abs(term.value)}"
            + (f" x {float(term.factor):g}" if term.factor != 1 else "")
            for term in self.terms
        )
        return written.removeprefix(" +").strip()


def _readings(terms: tuple[Term, ...]) -> set[int]:
    total = 0
    for term in terms:
        if term.factor != 1:
            return _scaled_readings(terms)
        total += term.value
    return {total, max(total, 0)}


def _scaled_readings(terms: tuple[Term, ...]) -> set[int]:
    scaled = [term.value * term.factor for term in terms]
    running: Factor = 0
    for term in terms:
        running = (running + term.value) * term.factor
    values = {sum(scaled), running, sum(map(floor, scaled)), sum(map(ceil, scaled))}
    for last, term in enumerate(terms):  # 10 + (3 + 5) x 2: the factor is for the last few terms
        if term.factor > 1 and last > 1:
            values.add(sum(scaled) + scaled[last - 1] * (term.factor - 1))
    if terms[0].value == 2:  # 2 x (7 + 4): the first term is the factor
        values.add(2 * (terms[0].factor + sum(scaled[1:])))
    return {max(rounded(value), 0) for value in values for rounded in (floor, ceil)}


Step = tuple[str, int, int, int]
"""Its operator, the place of its number or scale, and where its words start and end."""


@cache
def _grammar() -> pp.ParserElement:
    def step(operator: str, before: str, number: str, after: str) -> pp.ParserElement:
        def record(_: str, start: int, found: pp.ParseResults) -> list[Step]:
            return [(operator, start + len(found["before"] or ""), start, start + len(found[0]))]

        return pp.Regex(f"(?P<before>{before}){number}{after}").set_parse_action(record)

    aside = r"\([Nwd][^()=]{0,12}\)(?=[w,]{0,3}[-+x=~S])"
    label = rf"(?:w|d|~(?=w+[-+=,)x])|~(?=ww?~)|{aside}|\)|-(?=w+[-+=~](?<=w[-+=~]))){{0,9}}"
    lead = r",?w?\(?"
    first = step("+", "", "N", label)
    add = step("+", rf"{lead}\+\(?(?:w{{0,3}}|d(?=\())\(?", "N", label)
    subtract = step("-", rf"{lead}-\(?(?:w{{0,3}}|d(?=\())\(?", "N", label)
    multiply = step("x", rf"{lead}x", "[NF]", label)
    divide = step("/", lead + "/", "N(?=[w)]*=)", label)
    scale = step("S", r",?\(?[-w~x]{0,3}", "S", label)
    equals = step("=", r",?\(?=w{0,3}\(?", "N", label)
    comes_to = step("~", r",?\(?w?~[~w]{0,3}", "N", label)
    trails = step(",", ",?w?", "N(?![-+x=N])", label)
    return first + pp.OneOrMore(add | subtract | multiply | divide | equals | scale | comes_to | trails)


@lru_cache(maxsize=8192)
def _steps(shape: str) -> tuple[Step, ...]:
    try:
        return tuple(_grammar().parse_string(shape))
    except pp.ParseException:
        return ()


def _letter(word: str) -> str:
    if is_number(word):
        return "N"
    return "d" if word[0].isdecimal() else "w"


def sums_in(words: list[str]) -> list[Sum]:
    """Every sum in a line, in order. A chain of working gives one for each result that it states."""
    if _OPERATORS.isdisjoint(words):
        return []
    shape = "".join([_LETTERS.get(word) or _letter(word) for word in words])
    found: list[Sum] = []
    start = 0
    while candidate := _CANDIDATE.search(shape, start):
        start = candidate.start()
        chain = list(_assemble(words, start, _steps(candidate[0])))
        found += [written for written in chain if written.adds_up() or not _is_fragment(written, words, shape)]
        start = chain[-1].index + 1 if chain else start + 1
    return found


def _is_fragment(written: Sum, words: list[str], shape: str) -> bool:
    """Whether an aside has cut the sum in two, so that its first terms stand earlier in the sentence."""
    start = written.terms[0].index
    if start and shape[start - 1] in "+/" and written.previous is None:
        return True
    earlier = _NUMBER.finditer(shape, max(shape.rfind(".", 0, start), start - 30, 0), start)
    last_few = [int(words[number.start()]) for number in earlier][-4:]
    missing = (written.result or 0) - written.value
    runs = (last_few[first:last] for last in range(len(last_few) + 1) for first in range(last))
    return written.previous is None and any(sum(run) == missing for run in runs)


def find_sums(text: str) -> list[Sum]:
    return sums_in(words_of(text))


def _assemble(words: list[str], offset: int, steps: tuple[Step, ...]) -> Iterator[Sum]:
    terms: list[Term] = []
    remarked: list[int] = []
    previous = None
    for position, (operator, at, start, end) in enumerate(steps):
        index = offset + at
        word = words[index]
        if operator in "+-":
            label = _label(words, offset + start, offset + end)
            terms.append(Term(int(word) if operator == "+" else -int(word), index, 1, label, operator == "-"))
        elif operator in "x/S":
            label = terms[-1].label + _label(words, offset + start, offset + end)
            terms[-1] = replace(terms[-1], factor=terms[-1].factor * _factor(operator, word), label=label)
            remarked += [terms[-1].index] * (operator == "S")
        else:
            if len(terms) == 1 and terms[0].factor == 1:
                return
            stated = Sum(tuple(terms), int(word), index, operator == "=", previous)
            following = steps[position + 1][0] if position + 1 < len(steps) else "."
            if remarked and not stated.adds_up():  # 12 (doubled) + 3 = 15: the 12 is doubled already
                plain = tuple(replace(term, factor=1) if term.index in remarked else term for term in terms)
                stated = (
                    plain_sum if (plain_sum := replace(stated, terms=plain)).adds_up() and len(terms) > 1 else stated
                )
            if not stated.adds_up():
                if following in "+-" and terms[-1].factor != 1 and stated.result in _readings((terms[-1],)):
                    continue  # 9 + 3 x2 = 6 + 2 = 17: the 6 is one term worked out on the way
                if operator == "," or (operator == "~" and following in "xS"):
                    break
            yield stated
            previous = stated
            terms = [Term(int(word), index, 1, _label(words, index, offset + end))]
    if len(terms) > 1 or (terms and terms[0].factor != 1):
        yield Sum(tuple(terms), None, terms[-1].index, previous=previous)


def _factor(operator: str, word: str) -> Factor:
    if operator == "S":
        return _SCALES[word]
    if operator == "/":
        return Fraction(1, int(word) or 1)
    return _FACTORS.get(word) or int(word)


def _label(words: list[str], start: int, end: int) -> tuple[str, ...]:
    label = [word for word in words[start:end] if word[0].isalpha()]
    return tuple(label[: label.index("no")] if "no" in label else label)

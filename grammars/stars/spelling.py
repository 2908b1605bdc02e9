"""One spelling for each of the game's words and marks, so that the phrases need know only that one."""

import re
from collections.abc import Iterator
from functools import lru_cache

import pyparsing as pp

from grammars.stars.vocabulary import FACES, SPELLINGS
from grammars.words import words_of

_MOST_WORDS = 160
_GLYPHS = str.maketrans({**FACES, "\ufe0f": "", "\ufe0e": "", "→": " -> ", "⇒": " -> ", "…": "...", "·": " · "})
_EMOJI = re.compile(r":(star|crescent_moon|moon|skull):")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*])((?:\d\*(?= )|[^*]){1,300}?)(?<=\S)\1(?![\w*])")
_ASTERISK_FACES = re.compile(r"(?:(?<=\d: )|(?<=\d \[)|(?<=\d \()|(?<=: \[))[-o_.]{0,8}\*[*\-o_ ]{0,16}(?!\w)")
_ASTERISK_COUNT = re.compile(r"(?<=\d)(?<!/\d)(?<!/\d\d)\*(?! ?\d\.\d|\d)")
_ASTERISK_FIX = re.compile(r"^\*(?=\w)|(?<=[.!?] )\*(?=\d)")
_GLUED = re.compile(r"\b(pp?|dmg|agi|might|agility|power|dur)(?=\d)", re.I)
_LABELLED = r"(?:hp|pp|damage|prowess|armor) \d\d?"
_LABELS_FIRST = re.compile(rf"(?<!\d)(?: {_LABELLED}){{2,5}}(?= )(?! (?:hp|pp|damage|prowess|armor|/) )")
_POINTS = "point points pt pts"
_JOINED = [
    (frozenset(needs.split()), pp.Regex(rf"(?<= )(?:{pattern})(?= )"), word)
    for needs, pattern, word in (
        (_POINTS, r"pp (?:points?|pts?)|(?:points?|pts?) of pp", "pp"),
        (_POINTS, r"(?:hit|hp) points?|points? of hp", "hp"),
        (_POINTS, r"(?:points?|pts?) (?:of )?damage", "damage"),
        ("minimum", r"(?<=\d )minimum(?! (?:damage|weapon|\)|for|=))(?<!so \d minimum)(?<!= \d minimum)", "minutes"),
        ("-", r"\( \d - \d [,:] (?:[a-z]+ ){0,2}(\d) \)", r"\1"),
        ("pre", r"pre (?:- )?e[mp]+t\w*", "preemptive"),
        ("prowess", r"combat prowess", "prowess"),
        ("reduction", r"damage reduction", "armor"),
        ("hand", r"off (?:- )?hand", "offhand"),
        ("#", r"# (\d)", r"\1"),
        ("board", r"(?:and|n|&) board", "and shield"),
        ("(", r"\( (\d [a-z]+) , (\d [a-z]+) , (- \d [a-z]+) \)", r"( \1 + \2 \3 )"),
        ("p", r"(?<=\d \+ )p(?= \d| :)|(?<=\d \+ \d )p", "pp"),
        ("outta", r"outta", "out of"),
        ("be", r"(?:gonna|going to) be(?= \d)", "be"),
        ("/", r"with /", "with"),
        ("(", r"\( (\d r|\d|a\d) [-,|] ([a-z]) [-,|] ([a-z]) \)", r"( \1 / \2 / \3 )"),
        (
            "one single a an",
            r"(?:one|a single|a lone|single|an?)(?= (?:\w+ly |whole |lousy |more )?(?:star|moon|skull|pp|tile) )",
            "1",
        ),
        # As a third term of a sum they are a reason for more damage, and no roll or spend.
        (
            "+",
            r"(\d (?:[a-z]+ ){0,2}\+ (?:[a-z]+ )?\d (?:[a-z]+ ){0,2}\+ \d (?:[a-z]+ ){0,2})(?:star|pp)"
            r"(?= (?:point )?(?:- (?:[a-z]+ )?\d|= \d+ (?!star)))",
            r"\1extra",
        ),
        ("between", r"between (\d) and (\d)", r"\1 - \2"),
        ("half", r"half again|plus half(?= for| from)|(?:(?<=shield )|(?<=buckler ))adds half", "+ 50 %"),
        (
            "one",
            r"(?:(?<=make that )|(?<=\d vs )|(?<=\d beats ))one|one(?= (?:damage|hp|armor|left|point|use|vs) )",
            "1",
        ),
        ("no not", r"(?:no|not 1|not any)(?= star )", "0"),
        ("★", r"(?<=\d )★(?! [★☆☾☠])(?<![a-z] \d ★)|(?<=\d )★(?= (?:vs|to|beats) )|(?<=[02-9] )★(?! [★☆☾☠])", "star"),
    )
]
"""Each is tried only on a line with one of the words that it needs."""


def spelled(text: str) -> list[str]:
    return list(_spelled(text))


@lru_cache(maxsize=4096)
def _spelled(text: str) -> tuple[str, ...]:
    if not text.isascii():
        text = re.sub(r"(?<=\d)★(?![★☆])", " star ", text.translate(_GLYPHS))
    if ":" in text:
        text = _EMOJI.sub(lambda name: {"star": "★", "skull": "☠"}.get(name[1], "☾"), text)
    if "*" in text:
        text = _ASTERISK_FACES.sub(lambda run: re.sub(r"[-o_]", "☆", run[0].replace("*", "★")), text)
        text = _ASTERISK_FIX.sub("oops ", _ASTERISK_COUNT.sub(" star ", _EMPHASIS.sub(r" \2 ", text)))
    words = [SPELLINGS.get(word, word) for word in words_of(_GLUED.sub(r"\1 ", text))]
    line, present = f" {' '.join(words)} ", set(words)
    for needs, pattern, word in _JOINED:
        if not needs.isdisjoint(present):
            line = pattern.re.sub(word, line)
    if "hp" in present or "pp" in present:
        # In `Life 9 Power 3`, the 9 is no count of Power.
        line = _LABELS_FIRST.sub(lambda run: re.sub(r"(?<=\d) ", " , ", run[0]), line)
    return tuple(line.split())


def passages(text: str) -> Iterator[list[str]]:
    """A line's words. A very long one comes in pieces, cut after a sentence, to keep the work linear."""
    words, start = spelled(text), 0
    while len(words) - start > _MOST_WORDS:
        ends = (at for at in range(start + _MOST_WORDS, start + _MOST_WORDS // 2, -1) if words[at - 1] in ".!?")
        end = next(ends, start + _MOST_WORDS)
        yield words[start:end]
        start = end
    yield words[start:]


def plural_of(noun: str) -> str:
    for ending, plural in (("man", "men"), ("f", "ves"), ("s", "ses"), ("ch", "ches"), ("x", "xes"), ("py", "pies")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural
    return noun + "s"

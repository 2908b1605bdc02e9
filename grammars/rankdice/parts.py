"""The parts of speech of play. Each is one letter in the shape of a line."""

import re
import string
import tomllib
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import pyparsing as pp

from grammars.words import is_number, words_of

_letter = iter(string.ascii_letters + "".join(map(chr, range(0xC0, 0x100)))).__next__

WORD, NUMBER, DICE, ORDINAL, SPELLED = "_", "0", _letter(), _letter(), _letter()
NAME, ABILITY, COMMA = _letter(), _letter(), ","
PLUS, MINUS, TIMES, EQUALS, ARROW, SLASH, COLON, OPEN, CLOSE = (_letter() for _ in range(9))
STOP, ASK, EMOTE, STAR, QUOTE, FROM, BEFORE, WAS = (_letter() for _ in range(8))
ME, YOU, IT, THE, IS, STILL, AT, TO, FOR, OF, AND, WITH, SO, EACH, NO, TALK, SORRY = (_letter() for _ in range(17))
HP, LEFT, LEAVES, DC, VS, NEED, ARMOR, GEAR, STOPS, STRIKE, HIT, MISS, DODGE = (_letter() for _ in range(13))
DAMAGE, TOTAL, DEALS, TAKE, TAKEN, AFTER, POINTS, ROLLED, NATURAL, CRIT, TRAIT = (_letter() for _ in range(11))
HEAL, ROUND, FEET, CHECK, INITIATIVE, UNIT, DEAD, USE, KIND, OFF, SPECIAL, ATTACK = (_letter() for _ in range(12))
MELEE, UNARMED, BOW, GUN, THROWN, MAGIC, CONDITION, WEAK, TURN, SCENE = (_letter() for _ in range(10))

WEAPONS = MELEE + UNARMED + BOW + GUN + THROWN + MAGIC
WHO = NAME + ME + YOU + IT
PLAIN = WORD + SCENE + GEAR + WEAPONS
"""Words that can be part of a description."""

_PARTS = {name: letters for name, letters in globals().items() if name.isupper()}
_PART_NAME = re.compile("[A-Z]{2,}")
_SHAPES_KEPT = 2048
_DICE = re.compile(r"\d{0,3}d\d{1,4}")
_ORDINAL = re.compile(r"\d{1,2}(?:st|nd|rd|th)")
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SPELLINGS = {word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
for _tens, _word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), start=2):
    SPELLINGS[_word] = 10 * _tens
    for _unit, _name in enumerate(_UNITS.split()[1:10], start=1):
        SPELLINGS[f"{_word} - {_name}"] = SPELLINGS[f"{_word} {_name}"] = 10 * _tens + _unit


class Shape(pp.Regex):
    """A grammar for shapes, written with the names of parts. `#` is the number in question.

    It is compiled when it is first used. Shapes recur where lines do not, so each answer is kept.
    """

    def __init__(self, notation: str) -> None:
        super().__init__(_PART_NAME.sub(lambda name: f"[{_PARTS[name[0]]}]", notation).replace(" ", ""))

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        return lru_cache(_SHAPES_KEPT)(self.re.search)

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return lru_cache(_SHAPES_KEPT)(self.re.match)

    @cached_property
    def every(self) -> Callable[[str], tuple[re.Match[str], ...]]:
        return lru_cache(_SHAPES_KEPT)(lambda shape: tuple(self.re.finditer(shape)))


@cache
def vocabulary() -> dict[str, str]:
    """The letter of each known word. The words of a phrase are joined by single spaces."""
    table = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
    letters = {",": COMMA, **dict.fromkeys(SPELLINGS, SPELLED)}
    for part, entries in table.items():
        letters.update({" ".join(words_of(entry)): _PARTS[part] for entry in re.split(r",\s+", entries)})
    return letters


@lru_cache(maxsize=8192)
def letter_of(word: str) -> str:
    if known := vocabulary().get(word) or vocabulary().get(word.removesuffix("'s")):
        return known
    if is_number(word):
        return NUMBER
    if _DICE.fullmatch(word):
        return DICE
    return ORDINAL if _ORDINAL.fullmatch(word) else WORD

"""The part that a word can play in a post, and patterns over those parts.

Each word becomes one letter, so a line is a short string, its shape, and a place in the shape is a place among the
words. A pattern is a regular expression written with the names of cues: `LOCATION COLON? (SPOT= N)`.
"""

import re
from enum import StrEnum
from itertools import count

import pyparsing as pp

# Letters of one byte compile and match several times faster, and these mean nothing in a regular expression.
_letters = map(chr, [*range(0x80, 0x100), *range(0x0E, 0x1C)])


def _next(how_many: int) -> list[str]:
    return [next(_letters) for _ in range(how_many)]


class Cue(StrEnum):
    # Marks
    PLUS, MINUS, DASH, TIMES, SLASH, EQUALS, COLON, COMMA, OPEN, CLOSE, PERCENT, HASH, DOTS = _next(13)
    STOP, ASK, END = _next(3)
    # Small words
    WORD, A, THE, IS, TO, OF, ON, FOR, FROM, WITH, IN, PAST, AND, NOT, VS, IF, ALL, HAS, NOW, JUST = _next(20)
    # People
    NAME, NAMES, HE, HIS, HIM, ME, MY, YOU, YOUR = _next(9)
    # Actions and how they went
    INTENT, WEAPON, SHIELD, AMMO, SKILL, ATTACK, PARRY, DODGE, DEFENSE, FIRST, SECOND, THIRD, MOVE, CAST = _next(14)
    ROLLED, NEED, HIT, MISS, SUCCESS, FAILURE, SPECIAL, CRITICAL, FUMBLE, NORMAL, STOPPED = _next(11)
    # What figures are of
    DAMAGE, BONUS, TOTAL, MAX, SCALED, LOCATION, PART, CHART, ARMOR, LESS, ABSORBS, TAKES, THROUGH, POINTS = _next(14)
    HP, REMAINING, DOWN_TO, HEALS, DEX, RANK, ROUND, ROUNDS, PER_ROUND, METRES, RANGE, MP, CON, STUN = _next(14)
    BLEED, THRESHOLD, WOUNDED, LEAVES, DOUBLED = _next(5)
    # Dice, and numbers by size: 1 to 3, under 10, up to 20, and the rest with 01 to 09
    DIE, D20, D100, FEW, SMALL, TEEN, BIG = _next(7)
    # Numbers whose meaning has been told
    ROLL, CHANCE, MODIFIER, SPOT, FLAT, TERM, RESULT, AMOUNT, GUARD, TAKEN, BEFORE, LEFT, FULL, HEALED = _next(14)
    RANKED, COST, ITEM, ORDINAL, NUMBERED, DURATION, DISTANCE, REACH, SPENT, STAT, LIMIT, RATE, OTHER = _next(13)


def cues(names: str) -> str:
    """The letters of some cues and families of cues, for `in`."""
    return "".join(_FAMILIES.get(name) or Cue[name] for name in names.split())


_FAMILIES: dict[str, str] = {}
for _family, _members in {
    "IS": "IS LEAVES",
    "SCALED": "SCALED DOUBLED",
    "LOW": "FEW SMALL TEEN",
    "N": "LOW BIG",
    "JOIN": "COLON EQUALS DASH COMMA OPEN CLOSE DOTS",
    "BREAK": "STOP ASK END",
    "SIGN": "PLUS MINUS",
    "GUARDING": "PARRY DODGE DEFENSE",
    "USING": "WEAPON SHIELD SKILL ATTACK GUARDING SECOND THIRD ORDINAL",
    "LEVEL": "HIT MISS SUCCESS FAILURE SPECIAL CRITICAL FUMBLE NORMAL",
    "OWNED": "A THE HIS MY YOUR NAMES",
    "PREPOSITION": "TO OF ON FOR FROM WITH IN PAST VS",
    "FIGURE": "N DIE D20 D100 ROLL CHANCE SPOT TERM RESULT AMOUNT GUARD TAKEN LEFT RANKED RATE LIMIT",
}.items():
    _FAMILIES[_family] = cues(_members)

_PIECE = re.compile(r"\((?P<tag>[A-Z]+)=|\[(?P<negated>\^?)(?P<among>[^\]]+)\]|(?P<one>[A-Z][A-Z_\d]*\b(?!<))|\s+")


def shape_pattern(written: str) -> pp.Regex:
    """`(SPOT= N)` is a group that names what its numbers are."""
    serial = count()

    def letters(piece: re.Match[str]) -> str:
        if piece["tag"]:
            return f"(?P<{piece['tag']}_{next(serial)}>"
        names = piece["among"] or piece["one"]
        return f"[{piece['negated'] or ''}{cues(names)}]" if names else ""

    return pp.Regex(_PIECE.sub(letters, written))

"""What a number is, as far as the words beside it tell. The state of the turn tells the rest."""

from enum import StrEnum, auto
from functools import cache, lru_cache

import pyparsing as pp

from grammars.rankdice import parts
from grammars.rankdice.parts import Shape


class Role(StrEnum):
    ROUND = auto()
    FRACTION = auto()
    HP = auto()
    LEFT = auto()
    NAMED = auto()
    """It follows a name, or what may be one: most often hit points left."""
    DC = auto()
    AGAINST = auto()
    ARMOR = auto()
    STRIKE = auto()
    CALLED = auto()
    """A hit or a miss is called on it."""
    FACE = auto()
    NATURAL = auto()
    POINTS = auto()
    DAMAGE = auto()
    TOTAL = auto()
    AIMED = auto()
    """It goes to someone: a strike or damage."""
    FROM = auto()
    """It comes from someone, or from their blow."""
    TAKEN = auto()
    TRAIT = auto()
    BONUS = auto()
    MINUS = auto()
    HEALING = auto()
    CHECK = auto()
    FEET = auto()
    OTHER = auto()
    BARE = auto()


_IS = "(?:IS|COLON|EQUALS|OF|THE|STILL|OPEN){0,3}"
_WHOSE = "(?:WHO|THE){0,2}"
_ARMOR = "(?:ARMOR|GEAR)"
_ENDS = "(?=$|COMMA|CLOSE|OPEN|AND|SLASH|MINUS|NAME|IS|CONDITION)"
_UNLABELLED = "(?!(?:DC|ARMOR) (?!(?:IS|COLON)? NUMBER))"
_PHRASES = (
    (Role.ROUND, "ROUND (?:IS|COLON)? # (?!DAMAGE|STRIKE)"),
    (
        Role.OTHER,
        "# IS? UNIT | FOR # (?:ROUND|TURN) | ABILITY (?:TAKE|STOPS) # | WORD WAS # HP | # AT ME WORD "
        "| NUMBER OF ME # HEAL | (?:SLASH|OF) ME # (?!ARMOR|GEAR|HEAL|POINTS|TRAIT) "
        "| # LEFT (?:WORD|AT|OF) (?:THE|ME)? HEAL "
        "| TAKE (?:# (?:MINUS|TO) NUMBER|NUMBER (?:MINUS|TO) #) (?=CLOSE|$) | NUMBER # HIT "
        "| COMMA # AND NUMBER HP | COMMA NUMBER AND # HP | (?:DC|ARMOR) # AND NUMBER (?=COMMA|CLOSE|$) "
        "| OF IT # HP | # FEET NAME | DC IS? # LEAVES NUMBER | TAKE # FOR THE WORD | WHO WAS AT? # (?!HIT|MISS|STRIKE) "
        "| # ARROW NUMBER | FROM # (?:TO|LEAVES) NUMBER | DICE (?:PLUS|MINUS) #",
    ),
    (Role.MINUS, "(?<!NUMBER) MINUS # (?:TO|AT) (?:EACH|YOU|IT){0,2} (?:ROLLED|STRIKE|TRAIT|DICE|DC|WORD)"),
    (Role.MINUS, "(?:^|COLON|COMMA|OPEN|IS|AND|SO) MINUS # STRIKE"),
    (Role.HEALING, "(?<!SLASH) # OF ME NUMBER HEAL"),
    (Role.HEALING, "HEAL (?:WHO|FOR|COLON|THE|WORD|OPEN){0,3} # (?!SLASH NUMBER (?:HP|LEFT)|LEFT) (?=SLASH NUMBER)"),
    (Role.HEALING, "(?<!SLASH) # (?:SLASH NUMBER)? IS? (?:HP|POINTS)? (?:OF ME?)? HEAL"),
    (Role.HEALING, "HEAL (?:ME|THE|WORD|IS|OF|EACH){1,3} # (?=(?:TO|AT|FOR) (?:NAME|ME))"),
    (Role.DC, "IT TAKE THE # STRIKE"),
    (Role.TAKEN, "TAKE # (?=SLASH NUMBER HP? LEFT|OF IT NUMBER HP) | NAME IS TAKEN # $"),
    (Role.LEFT, "TAKE NUMBER SLASH # HP? LEFT"),
    (Role.DAMAGE, "# HP OF DAMAGE"),
    (Role.STRIKE, "(?:NAME|YOU) WITH THE # (?=$|COMMA|AND|FOR) | ^ WITH THE? # (?=IT (?:HIT|MISS))"),
    (Role.HEALING, "HEAL (?:IT|ME|NAME) WITH (?:THE|ME|IT|WORD){0,3} #"),
    (Role.DC, f"DC (?:{_IS}|MINUS|AT|IS? LEAVES|OFF TO) # (?!SLASH NUMBER (?!HP|ARMOR))"),
    (Role.BARE, "NUMBER SLASH # SLASH NUMBER | # SLASH NUMBER (?:SLASH NUMBER|EQUALS) | NUMBER SLASH NUMBER SLASH #"),
    (Role.FRACTION, f"(?<!ARMOR) # (?=(?:SLASH|OF ME?) NUMBER {_UNLABELLED})"),
    (Role.OTHER, f"(?<!DC)(?<!ARMOR) NUMBER (?:SLASH|OF ME?) # {_UNLABELLED} HP? LEFT? HEAL?"),
    (Role.NAMED, "NAME # (?=VS NAME (?:NUMBER|OPEN)) | NUMBER VS NAME #"),
    (Role.AGAINST, f"(?:VS {_WHOSE} | NUMBER TO (?:YOU|IT|ME) | NEED THE?) # (?!DAMAGE|ARMOR|HP) DC?"),
    (Role.AGAINST, "# NEED (?=$|COMMA|AND)"),
    (Role.BONUS, "PLUS # | USE (?:THE|WORD)? #"),
    (Role.LEFT, "FROM NUMBER (?:TO|LEAVES) #"),
    (Role.BARE, "# (?:AFTER|WITH) (?:ME|THE)? (?:TRAIT|ABILITY|CONDITION|SCENE|PLUS|MINUS NUMBER)"),
    (Role.DAMAGE, f"(?<!MINUS) # DAMAGE? COMMA? (?:BEFORE|MINUS) {_WHOSE} WORD? {_ARMOR} (?!NUMBER|OF|COLON)"),
    (Role.ARMOR, f"(?:MINUS|AFTER|WITH) {_WHOSE} # (?:POINTS? OF|FOR {_WHOSE}|WORD)? {_ARMOR}"),
    (Role.TAKEN, f"(?:AFTER|WITH|MINUS) {_WHOSE} {_ARMOR} (?:COMMA|SO|IS|EQUALS|ARROW|IT)+ # (?!HP|LEFT)"),
    (Role.ARMOR, "GEAR WORD # (?=COMMA SO)"),
    (Role.ARMOR, f"(?:{_ARMOR} TAKE|STOPS) (?:THE|IS|OFF|EACH)? # | TAKE # (?:OF THE|OFF)"),
    (
        Role.ARMOR,
        f"(?<!NO) ARMOR (?:{_IS}|MINUS|TIMES? FOR) # (?!HP|DAMAGE|LEFT) | GEAR (?:IS|COLON|OPEN) # (?!HP|LEFT)",
    ),
    (Role.HP, f"HP (?:LEFT)? (?:{_IS}|MINUS|AT|LEAVES) # (?!DC (?!NUMBER|IS|COLON))"),
    (Role.STRIKE, f"(?<!NUMBER) STRIKE (?:{_IS}|MINUS) # (?!DAMAGE)"),
    (Role.DAMAGE, f"(?<!NO) DAMAGE (?:TOTAL)? (?:{_IS}|MINUS) # (?!HP|LEFT|POINTS|TRAIT|WEAPONS)"),
    (Role.TRAIT, f"TRAIT (?:{_IS}|MINUS) # (?!HP|DC|DAMAGE|STRIKE|TOTAL)"),
    (Role.CHECK, "(?:CHECK|INITIATIVE) (?:IS|COLON|OF|EQUALS){0,2} # | # (?:AT THE|FOR)? (?:CHECK|INITIATIVE)"),
    (Role.FROM, "(?<!TAKE) # FROM (?:NAME|THE SPECIAL|THE WORD$)"),
    (Role.NATURAL, "NATURAL #"),
    (Role.LEFT, "# HP? LEFT | LEFT (?:AT|WITH) #"),
    (Role.TAKEN, f"# DAMAGE? (?=AFTER {_WHOSE} {_ARMOR} (?:OF|COLON|OPEN) NUMBER)"),
    (Role.TAKEN, "TAKE (?:THE|EACH|IS|WORD){0,2} # (?:DAMAGE|HP|POINTS)? (?:AFTER (?:WHO|THE)? (?:ARMOR|PLAIN))?"),
    (Role.HEALING, "HEAL (?:WORD FOR|WHO|FOR|COLON|THE|OPEN){0,3} # HP? | # HP (?:TO|FOR) (?:NAME|ME)"),
    (Role.DAMAGE, "(?:HIT|DEALS) WHO? FOR? # HP"),
    (Role.HP, "# HP"),
    (Role.DC, "# DC (?!(?:IS|COLON)? NUMBER (?!HP|ARMOR))"),
    (Role.NAMED, "NAME # AFTER (?!(?:WHO|THE)? (?:ARMOR|GEAR))"),
    (Role.TAKEN, f"# DAMAGE? (?:TAKEN|(?:AFTER|WITH(?={_WHOSE}{_ARMOR})) {_WHOSE} (?:ARMOR|PLAIN)?)"),
    (Role.ARMOR, f"# (?:POINTS? OF|FOR {_WHOSE}|WORD|MAGIC)? ARMOR | # (?:POINTS? OF|FOR {_WHOSE})? GEAR"),
    (Role.STRIKE, "# (?:TOTAL|AT THE|FOR THE?)? STRIKE"),
    (Role.DAMAGE, "# (?:TOTAL|SPECIAL|PLAIN|IS|OF|POINTS OF PLAIN){0,2} DAMAGE"),
    (Role.POINTS, "# (?:(?:OFF|WORD|AT|FOR|FROM) (?:THE|ME)?)? POINTS | POINTS (?:IS|COLON|EQUALS|SO)? #"),
    (Role.TRAIT, "# (?:(?:FOR|FROM|OF) (?:ME|IT|YOU)?)? TRAIT"),
    (Role.FEET, "# FEET"),
    (Role.CALLED, "# (?:(?:COMMA|SO|THE|IS|MINUS|OPEN){0,3} (?=HIT|MISS)|(?=VS))"),
    (Role.TOTAL, f"TOTAL {_IS} # | # TOTAL"),
    (Role.FACE, "ROLLED (?:IS|THE){0,2} # | # AT THE (?:ROLLED|DICE)"),
    (Role.LEFT, f"(?:LEAVES {_WHOSE} (?:AT|WITH|TO|LEAVES)? | (?:WHO|NAME WORD|IS|STILL|COMMA|^) AT | STILL) #"),
    (Role.DAMAGE, "(?:DEALS | (?:HIT|ATTACK) (?:WHO|THE|PLAIN|AT){0,4} FOR (?:THE WORD?)?) #"),
    (Role.NAMED, "NAME WORD TO # $"),
    (Role.AIMED, "# (?:TO|AT|WORD AT) THE? (?:WHO|EACH) | FOR #"),
    (Role.MINUS, "(?<!NAME) MINUS #"),
    (Role.NAMED, f"NUMBER ARROW # | NAME (?:IS|COLON|EQUALS|OPEN|MINUS|ARROW){{0,2}} # | IT IS # {_ENDS}"),
    (Role.NAMED, f"(?:^|COMMA|OPEN|SLASH|AND) THE? PLAIN{{1,3}} (?:IS|COLON|AT|OPEN){{0,2}} # {_ENDS}"),
)
_REACH = 6


@cache
def _grammar() -> list[tuple[Role, pp.Regex]]:
    return [(role, Shape(notation)) for role, notation in _PHRASES]


@lru_cache(maxsize=16384)
def _read(before: str, after: str) -> tuple[Role, int]:
    """A number's role, and how many of the words after it go with it."""
    window = f"{before}#{after}"
    for role, phrase in _grammar():
        if found := phrase.re.search(window):
            return role, found.end() - len(before) - 1
    return Role.BARE, 0


@lru_cache(maxsize=16384)
def roles_in(shape: str) -> tuple[tuple[int, Role], ...]:
    """Each number of a sentence, by its place. A label that one number has taken is no use to the next."""
    found = []
    at = shape.find(parts.NUMBER)
    while at >= 0:
        before = shape[at - _REACH : at] if at > _REACH else shape[:at]
        role, taken = _read(parts.TALK * (at > _REACH) + before, shape[at + 1 : at + _REACH])
        found.append((at, role))
        if taken:
            label = shape[at + 1 : at + 1 + taken]
            shape = shape[: at + 1] + (label if parts.NUMBER in label else "," * taken) + shape[at + 1 + taken :]
        at = shape.find(parts.NUMBER, at + 1)
    return tuple(found)

"""Dice expressions, and the faces that a roller shows for them."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

NUMBER = r"\d{1,9}(?!\d)"
TOTAL = rf"(?P<total>[-−]?{NUMBER})"
SIGN = r" ?[-+−–] ?"
_OPTIONS = r"(?:(?:k[hl]?|[dp][hl]|r[roa]?|m[ia]|[de])[<>=]?\d{1,3}|k[hl]|!){0,4}"
DIE = rf"\d{{0,9}}d(?:{NUMBER}|%){_OPTIONS}"
START = r"(?<![\w.#/])"
EXPRESSION = rf"(?P<dice>(?:{NUMBER} ?\+ ?){{0,4}}{DIE}(?:{SIGN}(?:{DIE}|{NUMBER}(?!d\d))){{0,20}})"
FACE_LIST = rf"{NUMBER}!?(?:(?: ?[,+] ?| -> | ){NUMBER}!?){{0,999}}"
GROUP = rf"(?:\( ?{FACE_LIST} ?\)|\[ ?{FACE_LIST} ?\])"

_TERM = re.compile(
    rf"(?P<minus>[-−–])?\s*(?:(?P<count>\d{{0,9}})d(?P<sides>\d{{1,9}}|%)(?P<options>{_OPTIONS})|(?P<flat>\d{{1,9}}))",
    re.I,
)
_KEEP = re.compile(r"(kl|[dp]h)|k|[dp]", re.I)
_GROUP = re.compile(GROUP)
_FACE = re.compile(r"\d{1,9}(?!\d| ->)")


@dataclass(frozen=True, slots=True)
class Dice:
    """Like dice within an expression."""

    count: int
    sides: int
    subtracted: bool = False
    options: str = ""
    """Keeping, dropping, rerolling or exploding."""
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Throw:
    """One expression and its result."""

    dice: tuple[Dice, ...]
    modifier: int
    total: int | None
    expression: str
    label: str = ""

    @property
    def possible(self) -> bool:
        """Whether honest dice could have given it."""
        low, high = span_of(self.dice)
        legal = all(1 <= face <= dice.sides for dice in self.dice for face in dice.faces)
        legal = legal and all(len(dice.faces + dice.dropped) in (0, dice.count) for dice in self.dice)
        return legal and (self.total is None or low <= self.total - self.modifier <= high)


def span_of(all_dice: tuple[Dice, ...]) -> tuple[int, int]:
    """The least and the most that these dice add, which are the same where every face is shown."""
    low = high = 0
    for dice in all_dice:
        least, most = (sum(dice.faces),) * 2 if dice.faces else (dice.count, dice.count * dice.sides)
        low, high = (low - most, high - least) if dice.subtracted else (low + least, high + most)
    return low, high


def numbers_in(text: str) -> list[int]:
    return [int(face) for face in _FACE.findall(text)]


def groups_in(text: str) -> list[list[int]]:
    return [numbers_in(group) for group in _GROUP.findall(text)]


@lru_cache(maxsize=4096)
def terms_of(expression: str) -> tuple[tuple[Dice, ...], int]:
    dice, modifier = [], 0
    for term in _TERM.finditer(expression):
        if term["flat"]:
            modifier += -int(term["flat"]) if term["minus"] else int(term["flat"])
        else:
            sides = 100 if term["sides"] == "%" else int(term["sides"])
            dice.append(Dice(int(term["count"] or 1), sides, bool(term["minus"]), term["options"].lower()))
    return tuple(dice), modifier


def throw_of(expression: str, groups: list[list[int]], total_text: str | None) -> Throw:
    """`groups` are the faces shown: a list for each kind of dice, one list for them all, or none."""
    dice, modifier = terms_of(expression)
    total = None if total_text is None else int(total_text.replace("−", "-"))
    plain = not any(kind.options for kind in dice)
    if len(dice) == 1 and dice[0].sides == 100 and total_text == "00":
        total = 100
    if len(dice) == 1 < len(groups):
        groups = [[face for group in groups for face in group]]
    elif len(groups) == 1 < len(dice) and plain:
        groups = _deal(groups[0], dice)
    elif not groups and total is not None and plain and len(dice) == dice[0].count == 1:
        groups = [[total - modifier]]
    if len(groups) == len(dice):
        dice = tuple(_with_faces(kind, faces) for kind, faces in zip(dice, groups, strict=True))
    throw = Throw(dice, modifier, total, re.sub(r"[−–]", "-", expression.replace(" ", "").lower()))
    # Rollers differ in how they show rerolled and exploded dice, so such a total proves nothing.
    return throw if plain or throw.possible else replace(throw, total=None)


def _deal(faces: list[int], dice: tuple[Dice, ...]) -> list[list[int]]:
    groups = []
    for kind in dice[:-1]:
        groups.append(faces[: kind.count])
        faces = faces[kind.count :]
    return [*groups, faces]


def _with_faces(dice: Dice, faces: list[int]) -> Dice:
    if dice.sides == 100:
        faces = [face or 100 for face in faces]
    if not dice.options:
        return Dice(dice.count, dice.sides, dice.subtracted, "", tuple(faces))
    places = range(len(faces))
    if keep := _KEEP.search(dice.options):
        written = re.match(r"[hl]?(\d*)", dice.options[keep.end() :])
        number = int(written[1] or 1) if written else 1
        kept_count = number if keep[0][0] == "k" else dice.count - number
        kept = sorted(places, key=faces.__getitem__, reverse=not keep[1])[: max(kept_count, 1)]
    else:
        kept = list(places[-dice.count :] if re.match("r[ro]?[^a]", dice.options) and dice.count == 1 else places)
    return replace(
        dice,
        count=len(faces),
        faces=tuple(faces[place] for place in places if place in kept),
        dropped=tuple(faces[place] for place in places if place not in kept),
    )

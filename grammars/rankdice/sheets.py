"""State lines and the like: a character's figures, found by their words and not by their places."""

import re
from dataclasses import dataclass, field

import pyparsing as pp

TRAITS = {
    word: trait
    for trait, words in {
        "strength": "str strength stren s",
        "quickness": "qck quick quickness qk quik qui qwk q",
        "intelligence": "int intel intelligence i",
        "endurance": "end endurance e",
        "willpower": "wlp willpower wil will wp w",
    }.items()
    for word in words.split()
} | {"will power": "willpower"}

_SIGN = r"(?: is| of)?[ ]?[:=\-\[(]?[ ]{0,2}[\[(+]?"
_LONG_TRAITS = "|".join(sorted((word for word in TRAITS if len(word) > 1), key=len, reverse=True))
_LABELS = {
    "hp": "hp|hit ?points|life|health",
    "defense_dc": "d?dc|def(?:ense|ence)? dc",
    "armor": "armou?r|def(?:ense)?(?! dc)|dr",
    "healing": "heal(?:ing)?(?: points| pool| pts)?",
    "trait": _LONG_TRAITS,
}
_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_ANY_LABEL = "|".join(_LABELS.values())
FIELD = pp.Regex(
    rf"(?<![\w.])(?:(?P<dice>\d ?d ?\d{{2,3}})\b"
    rf"|(?P<label_first>(?:{_ANY_LABEL}){_SIGN}\d{{1,3}}(?!\d|d\d)(?:/\d{{1,3}}\b(?! ?[a-z]))?)"
    rf"|(?P<number_first>\d{{1,3}}(?:/\d{{1,3}})? ?(?:(?:{_ANY_LABEL})\b|(?<=\d)[sqiew]\b)))"
)
LABEL = pp.Regex(rf"{_LABEL}|(?P<initial>[sqiew])")
NUMBERS = pp.Regex(r"\d+")
BREAKDOWN = pp.Regex(r"\W{0,2}[(\[](?P<parts>[^()\[\]]{3,120})[)\]]")
WEAKNESS = pp.Regex(
    r"\b(?:weak(?:ness(?:es)?)?|vulnerab\w+|vuln|wk)\b(?: \( if applicable \))?(?: [:=-])?(?: (?:to|vs|against|is))? "
    r"(?P<what>[a-z]+)(?: (?:weapons?|damage|dmg))?(?:(?: [(,])?(?: (?:x|times|at))? (?P<times>1\.5|2|3)\b)?"
)
_WORKING = re.compile(r"(?<=dc )\d{1,2}(?: ?\+ ?\d{1,2}(?: [a-z]{1,10})?){1,4} ?= ?")
_LEAST_DC, _MOST_DC = 10, 30
_NO_WEAKNESS = frozenset(["none", "no", "n", "nothing", "nil", "na"])
_NOT_SUBSTANCES = frozenset(
    [
        "and",
        "so",
        "the",
        "in",
        "on",
        "it",
        "for",
        "but",
        "spot",
        "point",
        "counts",
        "count",
        "applies",
        "does",
        "doesn",
        "is",
        "are",
        "x",
    ]
)


@dataclass(slots=True)
class Stats:
    dice: str | None = None
    figures: dict[str, int] = field(default_factory=dict)
    """Under the roster's keys."""
    hp_left: int | None = None
    breakdowns: dict[str, str] = field(default_factory=dict)
    """What stands in brackets after the hit points and the DC."""

    @property
    def is_state_line(self) -> bool:
        return bool(self.dice) and ("hp" in self.figures or "defense_dc" in self.figures)


def stats_in(text: str) -> Stats:
    stats, text = Stats(), _WORKING.sub("", text.lower())
    for found in FIELD.re.finditer(text):
        if found["dice"]:
            former = text[: found.start()].endswith(("from ", "was "))
            stats.dice = stats.dice or (None if former else found["dice"].replace(" ", ""))
            continue
        label = LABEL.re.search(found[0])
        assert label
        key = TRAITS[label[0]] if label.lastgroup in ("trait", "initial") else label.lastgroup or ""
        numbers = [int(number) for number in NUMBERS.re.findall(found[0])]
        key = "defense_dc" if label[0].startswith("def") and numbers[0] >= _LEAST_DC and "dc" not in text else key
        if key in stats.figures or (key == "defense_dc" and numbers[0] > _MOST_DC):
            continue
        stats.figures[key] = numbers[-1] if key == "hp" else numbers[0]
        if key == "hp" and len(numbers) > 1:
            stats.hp_left = numbers[0]
        if breakdown := BREAKDOWN.re.match(text, found.end()):
            stats.breakdowns[key] = breakdown["parts"]
    if "no armor" in text or "no armour" in text:
        stats.figures["armor"] = 0
    return stats


def weaknesses_in(words: str) -> dict[str, float] | None:
    """From spaced lower-case words. None where nothing is said, and empty where there are said to be none."""
    if "no weakness" in words:
        return {}
    found = WEAKNESS.re.search(words)
    if found is None or found["what"] in _NOT_SUBSTANCES:
        return None
    return {} if found["what"] in _NO_WEAKNESS else {found["what"]: float(found["times"] or 2)}

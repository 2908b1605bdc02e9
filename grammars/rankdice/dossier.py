"""The lines of a dossier, the forum post that holds a character's sheet."""

import re
from dataclasses import dataclass, field

import pyparsing as pp

from grammars.rankdice.sheets import TRAITS

_TRAIT = "|".join(sorted((word for word in TRAITS if len(word) > 1), key=len, reverse=True))
_ASIDE = r"(?: ?\([^()\d]{1,24}\))?"
_GAP = r"[ \])*]{0,4}(?:[:=–—-]{1,2}|\.{2,30})?[ *]{0,4}[\[(]? ?\+?"
_LABELS = {
    "screen_names": r"(?:aim |aol )?(?:screen ?names?|s/?n)(?:\(s\))?|aim|aol",
    "name": r"(?:character(?:'?s)? |char |full )?name|character",
    "rank_dice": r"(?:rank )?dice",
    "hp": r"hit ?points|hp|life(?: points)?|health",
    "defense_dc": r"defen[cs]e dc|def dc|d?dc",
    "armor": r"armou?r|def(?:en[cs]e)?|damage reduction|dr",
    "healing": r"heal(?:ing)?(?: points| pool| pts)?",
    "weaknesses": r"(?:racial )?weak(?:ness(?:es)?)?(?:\(e?s\))?|vulnerabilit(?:y|ies)",
}
_KINDS = {
    "legacy": r"legacy(?: skills?)?|legacies",
    "skill": r"(?:(?:innate|racial|combat|rank|constant) )?skills?|innates?",
    "cm": r"cm'?s?|combat man(?:eu|oeu|ue)v(?:er|re)s?",
    "spell": r"spells?",
    "loot": r"loot(?: items?)?",
    "enchant": r"enchant(?:ment)?s?",
    "ability": r"abilit(?:y|ies)",
    "weapon": r"(?:(?:primary|secondary|main|melee|ranged) )?weapons?(?: of choice| \d)?",
    "prose": r"history|background|bio(?:graphy)?|appearance|description|personality|flaws?|notes?|story|traits|stats",
}


def _one_of(words: dict[str, str]) -> str:
    return "|".join(f"(?P<{key}>{pattern})" for key, pattern in words.items())


LABEL = pp.Regex(
    rf"(?<![\w'])(?P<total>total )?(?:(?:current|max(?:imum)?) )?(?:{_one_of(_LABELS)}){_ASIDE}"
    r"(?:[ \]*]{0,3}[:=][ *]{0,3}|[ \]*]{0,3}[–—-]{1,2} |[ \]*]{0,3}[.-]{0,30} ?(?=[\[(]? ?\d))",
    flags=re.I,
)
HEADING = pp.Regex(
    rf"\W{{0,30}}(?:{_one_of(_KINDS)})(?:\(s\))?{_ASIDE}(?:[ *\]]{{0,3}}(?::|[–—-] )\s*(?P<rest>.*)|\W{{0,30}}$)",
    flags=re.I,
)
TRAIT = pp.Regex(rf"(?<![\w'])(?P<trait>{_TRAIT})\b{_GAP}(?:(?P<score>\d{{1,2}})(?!\d|d\d)|(?<=\[) ?\])", flags=re.I)
TRAIT_AFTER = pp.Regex(rf"(?<![\w'])(?P<score>\d{{1,2}}) ?(?P<trait>{_TRAIT})\b", flags=re.I)
BASE = pp.Regex(r"\b(?:half(?: dice)?|base)[ :=-]{0,3}(\d{1,3})(?!\d|d\d)", flags=re.I)
DICE = pp.Regex(r"(?<!\w)(\d{1,2}) ?[dD] ?([1-9]\d{0,2})(?!\d)")
FIGURE = pp.Regex(r"\W{0,4}(?:\d{1,3} ?/ ?)?(?P<figure>\d{1,3})(?!\d|d\d)")
NAMED = pp.Regex(
    r"\W{0,6}?(?:\d{1,2}[.)] )?(?:(?P<rank>[(\[][^()\[\]]{2,24}[)\]]) ?)?(?P<name>[^\W\d_][\w' ’-]{1,40}?)"
    r"\**(?: ?(?:[|:–—]|-{1,2} |(?=[(\[+]|\d?d\d)) ?(?P<text>.*)|\.?$)"
)
"""`(crystal) Power Attack | Use STR for Strike`."""

_BONUSES = {
    "strike": "strike|to hit|hit",
    "damage": "damage|dmg",
    "armor": "armou?r|def(?:en[cs]e)?(?! dc)",
    "defense_dc": "(?:defen[cs]e )?d?dc",
    "hp": "hp|hit points|life",
}
_ANY_BONUS = "|".join(sorted(_BONUSES.values(), key=lambda words: not words.startswith("hp")))
BONUS = pp.Regex(
    rf"(?P<amount>[-+] ?\d{{1,2}})(?: to| on)? (?P<to>(?:(?:{_ANY_BONUS})\b(?: ?(?:and|&|/|,) ?)?){{1,4}})"
)
SWAP = pp.Regex(
    rf"\b(?P<trait>{_TRAIT})(?: (?:instead of|in place of) (?:{_TRAIT}))?"
    r" (?:for|to|on) (?P<to>strike|damage|dmg|hp|hit points)"
    rf"(?: (?:instead of|in place of) (?P<old>{_TRAIT})\b)?"
)
TIMES = pp.Regex(r"\b(?P<times>once|twice|\d) ?(?:x|times?|uses?)? ?(?:per|a|/) ?(?:combat|fight|battle)\b")
USE = pp.Regex(
    r"\b(?:(?P<innate>innate)|(?P<constant>constant|always on|passive)|(?P<activated>activated)|(?P<once>one.time))\b"
)
EXTRA_DICE = pp.Regex(r"\+ ?(?P<dice>\dd\d{1,2})(?: (?:weapon )?(?:damage|dmg))?")
_FILLER = re.compile(r"\b(?:uses?|adds?|gives?|grants?|gains?|and|the|an?|to|all|may|can|skill|bonus|rolls?|of)\b|\W")
_SHARE = re.compile(
    r"(?P<amount>\d{1,3}) ?(?:vs\.? )?(?P<what>[a-z]{2,12})|(?P<kind>[a-z]{2,12})\W{0,3}(?P<figure>\d{1,3})"
)
_ARMOR_KINDS = {"mun": "mundane", "phy": "mundane", "mag": "magic"}
_WEAKNESS = re.compile(r"(?P<what>[a-z]{3,}(?: [a-z]{3,})?)\W{0,4}(?:x ?)?(?P<times>[1-9](?:\.\d{1,2})?)?")
_NOTHING = re.compile(r"\W*(?:none|no\b|n/?a\b|nil|nothing|$)", re.I)


@dataclass(slots=True)
class Effects:
    keys: dict[str, object] = field(default_factory=dict)
    """Under the roster's keys."""
    whole: bool = True
    """False where words are left over, which may be a condition or another effect."""


def labelled(line: str) -> list[tuple[str, str, bool]]:
    """Each roster key that a line gives, with the text after its label, and whether it is called a total."""
    labels = [
        found
        for found in LABEL.re.finditer(line)
        if not re.search(r"[^\W\d_]{2} $|\([^)]*$", line[max(found.start() - 60, 0) : found.start()])
        or re.search(r"(?:  |\t)$", line[: found.start()])
    ]
    if not labels or (re.search(r"[^\W_]", line[: labels[0].start()]) and ":" not in line[: labels[0].start()]):
        return []
    ends = [found.start() for found in labels[1:]] + [len(line)]
    return [
        (next(key for key in _LABELS if found[key]), line[found.end() : end].strip(" |/*\t,;"), bool(found["total"]))
        for found, end in zip(labels, ends, strict=True)
    ]


def traits_in(text: str) -> dict[str, int | None]:
    """None for a box that was left empty."""
    text = BASE.re.sub(",", text)
    before, after = list(TRAIT.re.finditer(text)), list(TRAIT_AFTER.re.finditer(text))
    number_first = after and (not before or (after[0].start() < before[0].start() and len(after) >= len(before)))
    found = after if number_first else before
    return {TRAITS[one["trait"].lower()]: int(one["score"]) if one["score"] else None for one in found}


def is_trait_line(text: str) -> bool:
    """A row of scores, as against a sentence that mentions one."""
    rest = min((token.re.sub("", text) for token in (TRAIT, TRAIT_AFTER)), key=len)
    return rest != text and not re.search(r"[^\W\d_]{2}", re.sub(r"(?i)traits?|stats|points|\([^()]*\)", "", rest))


def says_none(text: str) -> bool:
    return bool(text.strip()) and _NOTHING.match(text) is not None


def armor_of(text: str) -> int | dict[str, int] | None:
    """`5`, or `30 mun 25 mag 17 fire`."""
    text = text.lower()
    plain = re.sub(r"\([^()]*\)", "", text) if FIGURE.re.match(text) else text
    shares = {
        _ARMOR_KINDS.get(word[:3], word): int(one["amount"] or one["figure"])
        for one in _SHARE.finditer(plain)
        if (word := one["what"] or one["kind"])
    }
    if shares.keys() & {"mundane", "magic"}:
        return shares
    numbers = re.findall(r"\d{1,3}", plain)
    return int(numbers[0]) if len(numbers) == 1 else 0 if says_none(text) else None


def weaknesses_of(text: str) -> dict[str, float] | None:
    if says_none(text):
        return {}
    found = [_WEAKNESS.match(part.strip()) for part in re.split(r",|;|/|&|\band\b", text.lower()[:200]) if part.strip()]
    return {
        re.sub(r" (?:weapons?|damage|dmg)$", "", one["what"]): float(one["times"] or 2) for one in found if one
    } or None


def effects_of(text: str) -> Effects:
    effects, text = Effects(), text.lower()[:400]
    keys = effects.keys
    for found in BONUS.re.finditer(text):
        for word in re.findall(_ANY_BONUS, found["to"]):
            key = next(key for key, words in _BONUSES.items() if re.fullmatch(words, word))
            keys[key] = int(found["amount"].replace(" ", ""))
    for found in SWAP.re.finditer(text):
        trait = TRAITS[found["trait"]]
        if found["to"] in ("hp", "hit points"):
            keys["hp_trait"] = {TRAITS[found["old"] or "end"]: trait}
        else:
            keys["strike_trait" if found["to"] == "strike" else "damage_trait"] = trait
    if extra := EXTRA_DICE.re.search(text):
        keys["weapon_dice"] = extra["dice"]
    if use := USE.re.search(text):
        keys["use"] = use.lastgroup
    if times := TIMES.re.search(text):
        keys["per_combat"] = {"once": 1, "twice": 2}.get(times["times"]) or int(times["times"])
        keys.setdefault("use", "once")
    for token in (EXTRA_DICE, BONUS, SWAP, TIMES, USE):
        text = token.re.sub(" ", text)
    effects.whole = not _FILLER.sub("", text)
    return effects

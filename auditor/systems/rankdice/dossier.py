"""Dossiers and pasted State lines, read into what each says of a character."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from auditor.names import name_key
from auditor.systems.rankdice import SMALLEST_RANK_DIE
from auditor.systems.rankdice.sheets import well_known
from grammars.rankdice import dossier as grammar
from grammars.rankdice.sheets import Stats, stats_in, weaknesses_in
from grammars.words import words_of

Line = tuple[int, str]
_LONGEST_LINE = 600
_HEADING_FIELDS = 3
_CLASS = re.compile(r"\bclass(?:es)?(?:\(es\))?[ *\]]{0,3}[:=-]([^:]{1,60})", re.I)
_STATE_NAME = re.compile(
    r"\W*(?:state\b\W*)?([^\W\d_][\w'’]*(?:[ -][^\W\d_][\w'’]*){0,3}) {0,3}(?:[-–—/|*~:,]|$)", re.I
)
_RANK = re.compile(r"\b(?:adept|champion|sentinel|defender|marshal|prime|dice|hp|stats?|state|dossier)$", re.I)
_INNATE = re.compile(r"\binnates?\W{1,3}([^\W\d_][\w' ]{2,40})", re.I)
_WORKED_OUT = re.compile(r"^\d{1,3}(?: ?\([^()]{1,24}\))?[a-z ]{0,16}\+[^=]{1,80}= ?(\d{1,3})\W{0,3}$", re.I)
"""`22 + 3 + 2 = 27`, where the figure comes last."""
_WEAPON_KINDS = {
    "bow": "bow|sling",
    "gun": "gun|pistol|rifle|revolver|musket",
    "thrown": "throw|javelin",
    "unarmed": "unarmed|fist|claw",
    "magic": r"magic\b|\bwand",
    "melee": "melee|sword|blade|axe|mace|hammer|dagger|spear|rapier|sab[er]{2}|katana|club|maul|glaive|halberd|scythe",
}


@dataclass(slots=True)
class Dossier:
    line: int
    author: str = ""
    title: str = ""
    """A line that may be the character's name, for want of a label."""
    said: dict[str, list[tuple[Any, int]]] = field(default_factory=dict)
    """Under the roster's keys, each value that is given, with its line."""
    workings: dict[str, tuple[str, int]] = field(default_factory=dict)
    """What follows the hit points and the DC."""
    abilities: dict[str, dict[str, Any]] = field(default_factory=dict)
    weapons: list[dict[str, Any]] = field(default_factory=list)
    lists_abilities: bool = False
    """A State line names an ability or two, and is no list of them."""
    has_state_line: bool = False
    labelled: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def say(self, key: str, value: Any, line: int) -> None:
        if value is not None:
            self.said.setdefault(key, []).append((value, line))

    def value(self, key: str) -> Any:
        """The last that is given, since a sheet's own field comes after the State line that heads it."""
        return self.said[key][-1][0] if key in self.said else None


class DossierReader:
    def __init__(self) -> None:
        self.dossiers: list[Dossier] = []
        self._section = ""

    def read_post(self, author: str, lines: Iterable[Line], *, follows: bool = True) -> None:
        """People spread one dossier over several posts, so a post `follows` its author's last."""
        self._section = ""
        for place, (number, text) in enumerate(lines):
            if not place and not (follows and self.dossiers and self.dossiers[-1].author == author):
                self.dossiers.append(Dossier(number, author))
            self._read_line(number, text.strip()[:_LONGEST_LINE])

    def _start(self, number: int) -> Dossier:
        self.dossiers.append(Dossier(number, self.dossiers[-1].author))
        self._section = ""
        return self.dossiers[-1]

    def _read_line(self, number: int, text: str) -> None:
        fields, stats = grammar.labelled(text), stats_in(text)
        if classes := _CLASS.search(text):
            self._read_class(classes[1])
        if stats.is_state_line and _is_rank_dice(stats.dice or "") and not (fields and grammar.LABEL.re.match(text)):
            self._read_state_line(number, text, stats)
        elif heading := grammar.HEADING.re.match(text):
            self._read_heading(number, text, heading)
        elif grammar.is_trait_line(text):
            self._read_traits(number, text)
        elif fields and (self._section in ("", "prose") or grammar.LABEL.re.match(text.lstrip("-*•[ "))):
            self._section = ""
            for key, value, total in fields:
                self._read_field(number, key, value, total)
        elif not classes:
            self._read_other(number, text)

    def _read_other(self, number: int, text: str) -> None:
        dossier = self.dossiers[-1]
        if named := grammar.NAMED.re.match(text.rstrip(" ~*=_#<>•·-")):
            if self._section == "prose":
                if not (named["rank"] and named["text"]):
                    return
                self._section = ""
            if self._section or (named["rank"] and named["text"]):
                self._read_item(number, named)
            elif not dossier.said and not dossier.title and not named["text"] and len(text.split()) <= 5:
                dossier.title = re.sub(r"(?:'s|’s)? ?dossier", "", named["name"], flags=re.I).strip()
        elif self._section not in ("", "prose") and any(map(str.isalpha, text)):
            dossier.notes.append(f"Line {number} was not read: {text}")

    def _read_state_line(self, number: int, text: str, stats: Stats) -> None:
        dossier = self.dossiers[-1]
        opening = found[1] if (found := _STATE_NAME.match(text)) else ""
        name = "" if _RANK.search(opening) else opening
        if (dossier.has_state_line or dossier.said) and not _same_name(name, dossier):
            dossier = self._start(number)
        dossier.has_state_line, dossier.title = True, name or dossier.title
        if name and "name" not in dossier.said:
            dossier.say("name", name, number)
        dossier.say("rank_dice", stats.dice, number)
        for key, figure in stats.figures.items():
            dossier.say(key, figure, number)
        dossier.workings |= {key: (working, number) for key, working in stats.breakdowns.items()}
        dossier.say("weaknesses", weaknesses_in(" ".join(words_of(text))), number)
        for known in well_known().values():
            if known.always_on and re.search(rf"(?:[-/(,|:] ?){known.name}\b", text, re.I):
                dossier.abilities.setdefault(name_key(known.name), {"name": known.name})
        if innate := _INNATE.search(text):
            dossier.abilities.setdefault(
                name_key(innate[1]), {"name": innate[1].strip(), "kind": "skill", "use": "innate"}
            )

    def _read_heading(self, number: int, text: str, heading: re.Match[str]) -> None:
        kind = next(key for key, words in heading.groupdict().items() if words)
        rest, self._section = heading["rest"] or "", kind
        self.dossiers[-1].lists_abilities |= kind not in ("weapon", "prose")
        if kind == "prose" and rest and grammar.is_trait_line(text):
            self._read_traits(number, rest)
        if kind == "prose" or not rest:
            return
        for item in [] if grammar.says_none(rest) else re.split(r"[,;](?![^()]*\))(?= ?[A-Z]| ?[a-z ]+\(?\dd)", rest):
            if named := grammar.NAMED.re.match(item.strip()):
                self._read_item(number, named, innate="innate" in heading[kind].lower())
            else:
                self.dossiers[-1].notes.append(f"Line {number} was not read: {item.strip()}")
        self._section = ""

    def _read_traits(self, number: int, text: str) -> None:
        self._section = ""
        for trait, score in grammar.traits_in(text).items():
            self.dossiers[-1].say(trait, score, number)
            if score is None:
                self.dossiers[-1].notes.append(f"{trait.title()} is blank on line {number}, so it is left out.")

    def _read_class(self, text: str) -> None:
        for word, name in (("fighter", "Fighter"), ("combat", "Combat class")):
            if re.search(rf"\b{word}\b", text, re.I):
                self.dossiers[-1].abilities.setdefault(name_key(name), {"name": name})

    def _read_field(self, number: int, key: str, text: str, total: bool) -> None:
        dossier = self.dossiers[-1]
        value = _value_of(key, text)
        repeated = key in dossier.labelled and key in ("name", "screen_names") and len(dossier.said) > 2
        if repeated or (key == "name" and value and _names_another(value, dossier)):
            dossier = self._start(number)
        dossier.labelled.add(key)
        if key == "armor" and (total or "total" in dossier.labelled):
            # Pieces of armor come with their own figures, which the total includes.
            if not total:
                return
            dossier.labelled.add("total")
            dossier.said.pop(key, None)
        dossier.say(key, value, number)
        if value is None and text:
            dossier.notes.append(f"Line {number} was not read: {text}")
        elif key in ("hp", "defense_dc") and re.search(r"\w", working := grammar.FIGURE.re.sub("", text, count=1)):
            dossier.workings[key] = (text if _WORKED_OUT.search(text) else working), number

    def _read_item(self, number: int, named: re.Match[str], *, innate: bool = False) -> None:
        dossier, name, text = self.dossiers[-1], named["name"].strip(), (named["text"] or "").strip()
        if grammar.says_none(name):
            return
        if len(name.split()) > 5 or name.lower() in ("effect", "description", "race", "age", "rank", "guild"):
            dossier.notes.append(f"Line {number} was not read: {named.string}")
            return
        if self._section == "weapon":
            dossier.weapons.append(_weapon(name, text))
            return
        dossier.lists_abilities = True
        effects = grammar.effects_of(text)
        ability: dict[str, Any] = {"name": name}
        if self._section != "ability" and name_key(name) not in well_known():
            ability |= {"kind": self._section or "skill"} | ({"use": "innate"} if innate else {})
        limits = {key: value for key, value in effects.keys.items() if key in ("use", "per_combat")}
        ability |= effects.keys if effects.whole else limits
        if text:
            ability["notes"] = [text if effects.whole or name_key(name) in well_known() else f"not read: {text}"]
        dossier.abilities[name_key(name)] = ability


def _is_rank_dice(dice: str) -> bool:
    return int(dice.partition("d")[2]) >= SMALLEST_RANK_DIE


def _same_name(name: str, dossier: Dossier) -> bool:
    """A State line often has only the first name, and one with no name belongs to a sheet that has no State line."""
    known = dossier.value("name") or dossier.title
    if not name or not known:
        return not dossier.has_state_line
    return bool({*name.casefold().split()} & {*known.casefold().split()})


def _names_another(name: str, dossier: Dossier) -> bool:
    """A name heads its sheet, so one that comes after the figures heads the next."""
    if dossier.title:
        return "rank_dice" in dossier.said and not _same_name(name, dossier)
    return not dossier.has_state_line and len(dossier.said) > _HEADING_FIELDS


def _value_of(key: str, text: str) -> Any:
    match key:
        case "name":
            return re.split(r" ?[(\[|]| [-–—] |  |\t| \w+:", text)[0].strip(" *.")[:60] or None
        case "screen_names":
            names = re.split(r"[,;/|&]| or | and ", re.sub(r"\([^()]*\)", "", text))
            return [name.strip(" *") for name in names if name.strip(" *") and ":" not in name] or None
        case "rank_dice":
            dice = grammar.DICE.re.search(text)
            return f"{dice[1]}d{dice[2]}" if dice else None
        case "armor":
            return grammar.armor_of(text)
        case "weaknesses":
            return grammar.weaknesses_of(text) if text else None
    result = _WORKED_OUT.search(text)
    figure = grammar.FIGURE.re.match(text)
    return int(result[1]) if result else int(figure["figure"]) if figure else None


def _weapon(name: str, text: str) -> dict[str, Any]:
    words = f"{name} {text}".lower()
    dice = grammar.DICE.re.search(text)
    kind = next((kind for kind, pattern in _WEAPON_KINDS.items() if re.search(pattern, words)), None)
    weapon: dict[str, Any] = {"name": name, "dice": dice and f"{dice[1]}d{dice[2]}", "kind": kind}
    if re.search(r"\w", grammar.DICE.re.sub("", text)):
        weapon["notes"] = [text]
    return {key: value for key, value in weapon.items() if value}

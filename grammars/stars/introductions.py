"""The phrases by which a log shows that a word is a creature's name, or an ability's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

import pyparsing as pp

from grammars.stars import vocabulary as v

_VERBS = "|".join(
    sorted(verb for verb in v.ATTACKS | v.DEFENSES | {"rolls", "tries", "hits", "misses"} if verb.endswith("s"))
)
_NAME = r" (?P<noun>[a-z]{3,20})(?:'s)?(?: (?P<mark>[a-d1-9]))?"
_COUNTED = pp.Regex(
    rf"{_NAME}(?= (?:(?:is|now|at|on|has|hp|down|to|drops|still|[:(-]) ){{0,3}}(?:\d+ / \d+(?! pp| durability| /)"
    r"|\d+ hp|hp (?:: )?\d+) )"
)
_FIRST_FIGURE = re.compile(
    r" [:(-] (?:\d+ hp|hp \d+) [,)]| (?:[:(,-]|is|has) (?:\d+ hp|hp \d+) (?:, )?(?:no |\d )?armor"
)
_LISTED = pp.Regex(
    rf"(?:^|(?<= \.))(?: an?| the)?(?: [a-z]+)??{_NAME}"
    r"(?= , (?:(?:\w+ ){1,4}, )?\d+ hp (?:, )?(?:no armor|armor \d|\d armor))"
)
_ANNOUNCED = pp.Regex(
    rf"(?:^|(?<= \.))(?: an?| the)?(?: [a-z]+)??{_NAME}(?<!s)(?= [.!] \d+ hp (?:, )?(?:no armor|armor \d|\d armor))"
)
_GIVEN = pp.Regex(rf"{_NAME}(?= (?:[-+] \d+ hp|rolls [a-z]+ \d))")
_ACTING = pp.Regex(rf"{_NAME}(?= (?:{_VERBS}|dodge|block|defense|(?:gets|takes) (?:a|its|his|her) preemptive) )")
_AT_SOMEONE = re.compile(r" \w+ (?:at|on|for) |[^.!]{0,80}(?:\d star|[★☆])")
_EQUIPPED = pp.Regex(
    rf"(?:(?<= the)|(?<= a)){_NAME}(?= (?:has|wears|wields|carries|with) (?:[\w']+ ){{0,4}}(?:\( \w+ /|\d))"
)
_ENTERING = pp.Regex(
    rf"(?<! of)(?<! like) an?(?: [a-z]+){{0,2}}?{_NAME}(?= (?:[a-z]+s|[.,!]) (?:[^ ]+ ){{0,20}}?\d+ hp )"
)
_SUBJECT = pp.Regex(rf"(?:^|(?<= [.!:])) (?:the|an?)(?: [a-z]+){{0,2}}?{_NAME}(?= (?:[a-z]+s|,) )")
_SHEET_FOLLOWS = re.compile(r" \( (?:\d+ hp|hp (?:: )?\d+) (?!left)| (?:\d+ hp|hp (?:: )?\d+) (?:, )?(?:\w+ )?armor")
_SINGLED_OUT = "|".join(f"(?<= the {word})" for word in sorted(v.QUALIFIERS))
_ONE_OF_A_KIND = pp.Regex(
    rf"(?:{_SINGLED_OUT}){_NAME}"
    r"(?= [a-z]+s (?:[\w',]+ ){0,8}[.!] \( (?:roll : )?(?:\d star|[★☆]))"
)
_OPENS = "|".join(f"(?<= {re.escape(word)})" for word in ("the", ".", *sorted(v.QUALIFIERS)))
_ROLLING = pp.Regex(
    rf"(?:{_OPENS}|^){_NAME}(?= (?:[a-z]+s (?:[\w',]+ ){{0,8}}(?:at (?:\w+ ){{1,2}}[.!] )?)?"
    r"(?:[:(] |-> |\( roll : )*(?:\d star|[★☆]))"
)
_SETTING_UPON = pp.Regex(
    rf"(?<= the){_NAME}(?= (?:goes|comes|leaps|flies|jumps) (?:at|for) (?:[\w',]+ ){{1,8}}[.!] "
    r"[^.!]{0,20}(?:\d star|[★☆]))"
)
_TALLIED = pp.Regex(
    rf"(?:^|(?<= [.!,]))(?: the)?(?: [a-z]+)??{_NAME}"
    r"(?= (?:is )?(?:now )?(?:at |on |down to |drops to )?\d\d? (?:[.,!]+ |$))"
)
_TITLE = pp.Regex(
    r"\b(?P<name>[A-Z][a-z]{1,15}(?: [A-Z][a-z]{1,15}){1,2})"
    r"(?=(?: is| has)?(?: now)?(?: at| on| down to| drops to)?[ :(]{1,3}-?\d+(?:/\d|[.,!]|$| left| life| HP))",
    re.M,
)
_NEEDS = [
    (_GIVEN, {"hp", "rolls"}),
    (_COUNTED, {"hp", "/"}),
    (_LISTED, {"hp"}),
    (_ANNOUNCED, {"hp"}),
    (_SETTING_UPON, {"star", "★", "☆"}),
    (_ACTING, {*_VERBS.split("|"), "dodge", "block", "defense", "preemptive"}),
    (_ROLLING, {"star", "★", "☆"}),
    (_ONE_OF_A_KIND, v.QUALIFIERS),
    (_EQUIPPED, {"has", "wears", "wields", "carries", "with"}),
]
"""Each pattern is tried only on a line with one of these words."""
_COUNTING = (_GIVEN, _COUNTED, _LISTED, _ANNOUNCED)
_CHARACTER = pp.Regex(
    r"(?:^|[.!?\"] |^-- |, )(?P<name>[A-Z][a-z]{2,15}) (?:\w+ly )?[a-z]{1,12}s\b|^Name: (?P<given>[A-Z][a-z]+)"
)
_TERSE_CHARACTER = pp.Regex(rf"^(?:-- ?|\* ?)?(?P<name>[a-z]{{3,15}}) (?:{_VERBS}) (?:at )?the ")
_OWN_COUNT = pp.Regex(r"(?:^|[.,] )(?P<name>[a-z]{3,15}) \d+/\d+")
_SHEET = pp.Regex(
    r"^(?:\w{1,5},? )?(?P<name>[A-Za-z][a-z]{2,15})(?: [A-Z][a-z]{2,15})?(?: here)?\W{1,3}"
    r"(?i:(?:\d+(?:/\d+)? ?(?:hp|life)|(?:hp|life)\W{1,2}\d).{0,60}(?:damage|dmg|pp|power|prowess|/\w/))"
)
_CLASS = r"(?P<class>[LBPM]\b|(?i:lacerating|slashing|blunt|piercing|magic))"
_DECLARED_ABILITY = pp.Regex(
    r"\b(?i:(?:weapon )?ability):? (?P<name>[A-Z][a-z']{2,15}(?: [A-Z][a-z']{2,15}){0,2})\b"
    r".{0,60}(?:\d ?(?i:star)|[★☆])"
)
_ABILITY = pp.Regex(
    r"(?P<name>\b[A-Z][a-z']{2,15}(?: [A-Z][a-z']{2,15}){0,2})"
    rf"(?: ?[(\[](?:class |needs |requires |weapon ability, |1 ?PP, )?{_CLASS}"
    r"(?: ability| class| weapons?| only|-class)*[,;)\]]"
    rf"|(?: is an?|, an?|,| -) {_CLASS.replace('<class>', '<class_>')}(?:[- ]class)? (?:weapon )?ability"
    rf"|(?: (?:needs|requires) an?|,? (?:is )?(?:only )?for) {_CLASS.replace('<class>', '<class__>')} weapon)"
)
_NOT_NAMES = (
    v.FILLERS | v.THINGS | v.OWNERS | v.ARTICLES | v.PREPOSITIONS | v.NEGATORS | v.SUPPOSING | v.TRAITS | v.QUALIFIERS
) | (v.ATTACKS | v.DEFENSES | v.WEAPONS | v.SHIELDS | v.ARMORS | v.THIRD_PERSON | v.SECOND_PERSON | v.FIRST_PERSON)
_BEFORE_AN_ABILITY = v.FILLERS | {"using", "use", "ability"}
_HEADINGS = frozenset({"stats", "sheet", "status", "record", "reference", "currently", "btw", "fyi", "reminder", "ooc"})
_GAME_WORDS = {*v.SPELLINGS.values(), "give", "scene", "hits", "misses", "tier", "ability", "full", "range", "stat"}

_NO_ABILITY = _NOT_NAMES | _GAME_WORDS | {"none", "nil", "nothing", "unused", "used", "check", "score"}


class Introduction(NamedTuple):
    before: str
    """The word before the noun, where that may be part of the name."""
    noun: str
    qualifier: str
    """What tells it from others of its kind: `second`, `grey`, `b`."""
    counted: bool
    """It is given hit points, and does not merely act."""


def may_be_name(word: str) -> bool:
    participle = word.endswith(("ing", "ly")) and not word.endswith(
        ("ling", "king", "fly", "bully", "olly", "elly", "illy")
    )
    return word.isalpha() and not participle and word not in _NOT_NAMES and word not in _GAME_WORDS


def creatures_in(words: Sequence[str], spoken: Mapping[str, int] | None = None) -> Iterator[Introduction]:
    line = f" {' '.join(words)} "
    present = set(words)
    for pattern in (pattern for pattern, needs in _NEEDS if not needs.isdisjoint(present)):
        for found in pattern.re.finditer(line):
            before, noun = line[max(found.start() - 24, 0) : found.start()].rpartition(" ")[2], found["noun"]
            if (
                pattern is _COUNTED
                and spoken
                and noun.endswith("s")
                and spoken[noun] == 1
                and spoken[before] > 2
                and may_be_name(before)
            ):
                before, noun = "", before  # `the troll stirs: 9 life` ends in a verb.
            with_a_sheet = (noun in v.THINGS or noun in v.WEAPONS) and _FIRST_FIGURE.match(line, found.end())
            if pattern is _ACTING and spoken and spoken[noun] < 2 and not _AT_SOMEONE.match(line, found.end()):
                continue
            if pattern is _ANNOUNCED and not (spoken and spoken[noun] > 1):
                continue
            if (may_be_name(noun) or with_a_sheet) and before not in v.OWNERS and not before.endswith("'s"):
                qualifier = found["mark"] or (before if before in v.QUALIFIERS else "")
                yield Introduction(before if may_be_name(before) else "", noun, qualifier, pattern in _COUNTING)
    for found in _TALLIED.re.finditer(line) if any(map(str.isdecimal, present)) else ():
        # A bare count is weak evidence, so the log has to go on speaking of it.
        if spoken and spoken[noun := found["noun"]] > 2 and may_be_name(noun) and noun not in v.TABLE_TALK:
            yield Introduction("", noun, found["mark"] or "", True)
    if " hp " in line and not any(may_be_name(found["noun"]) for found in _COUNTED.re.finditer(line)):
        sheet = _SHEET_FOLLOWS.search(line)
        subjects = list(_SUBJECT.re.finditer(line, 0, sheet.start() + 1)) if sheet else []
        nouns = [found["noun"] for found in (*reversed(subjects), *_ENTERING.re.finditer(line))]
        # Of the things that the line brings on, the figures are for the one that the log goes on speaking of.
        if noun := max(filter(may_be_name, nouns), key=lambda noun: spoken[noun] if spoken else 0, default=""):
            yield Introduction("", noun, "", True)


def titles_in(narration: str) -> list[str]:
    """Names of several capitalised words that a count is given under: `Horse Thief 4/8`."""
    runs = (found["name"].split() for found in _TITLE.re.finditer(narration))
    titles = (list(dropwhile(lambda word: word.lower() in v.SMALL_WORDS, run)) for run in runs)
    return [title for title in dict.fromkeys(map(" ".join, titles)) if " " in title and narration.count(title) > 1]


def with_nouns(narration: list[list[str]]) -> None:
    """Puts the noun back into `the second one` and `the other bites`, from the latest `two wolves`."""
    noun = "assailant"
    for words in narration:
        for at in range(len(words) - 1):
            word, following, verb = [*words[at : at + 3], ""][:3]
            if following == "one" and verb in v.ATTACKS and may_be_name(word) and word == noun:
                words[at + 1] = "1"
            elif word in ("2", "3", "4", "both"):
                plural = next((one for one in (following, verb) if one.endswith("s") and may_be_name(one)), "")
                noun = (plural[:-3] + "f" if plural.endswith("ves") else plural[:-1]) or noun
            elif word in v.QUALIFIERS and (not at or words[at - 1] in ("the", ".", ",", "and", "then", "!")):
                if following == "one" and (verb in (":", "goes") or (verb.endswith("s") and verb not in v.FILLERS)):
                    words[at + 1] = noun
                elif word in v.ORDINALS and following in v.ATTACKS and following.endswith("s"):
                    words.insert(at + 1, noun)


def characters_in(text: str) -> Iterator[str]:
    """Names that begin a sentence and act in it, as when a player writes of their character."""
    names = (found["name"] or found["given"] for found in _CHARACTER.re.finditer(text))
    return (name for name in names if may_be_name(name.lower()))


def terse_character_in(text: str) -> str | None:
    """The same from someone who types no capitals: `wren stabs the wolf`."""
    found = _TERSE_CHARACTER.re.match(text)
    return found["name"] if found and may_be_name(found["name"]) else None


def attacked_and_counted(text: str, narration: str) -> str | None:
    """A name whose life a player counts, and which the GM's creatures attack."""
    found = _OWN_COUNT.re.search(text)
    name = found["name"] if found else ""
    return name if may_be_name(name) and re.search(rf"\b(?:{_VERBS}) at {name}\b", narration) else None


def sheet_name_in(text: str) -> str | None:
    """The name at the head of a line of figures: `Wren: 12 life, Damage 2`."""
    found = _SHEET.re.match(text)
    name = found["name"].lower() if found else ""
    return (
        name.title() if may_be_name(name) and name not in v.SPELLINGS and name not in _HEADINGS | v.TABLE_TALK else None
    )


def abilities_in(text: str, spoken: Mapping[str, int]) -> Iterator[tuple[str, str | None]]:
    """Each ability that is given with its class of weapon, `Hamstring (L)`, or is called one beside a roll."""
    for found in _ABILITY.re.finditer(text):
        name = found["name"].split()
        # A first word that is never said again only began the sentence.
        while len(name) > 1 and (
            (first := name[0].lower()) in _BEFORE_AN_ABILITY or spoken[first] == 1 < spoken[name[1].lower()]
        ):
            del name[0]
        if name[-1].lower() not in v.WEAPONS | v.ARMORS | v.FILLERS:
            yield " ".join(name), v.CLASSES[(found["class"] or found["class_"] or found["class__"]).lower()]
    for found in _DECLARED_ABILITY.re.finditer(text) if "bility" in text else ():
        if found["name"].split()[0].lower() not in _NO_ABILITY:
            yield found["name"], None

"""From a line of text to its phrases, each with its cue."""

import re
from functools import cache, lru_cache

from grammars.brp.cues import Cue
from grammars.brp.vocabulary import NUMBER_WORDS, OFTEN_MISTYPED, Entry, phrases
from grammars.words import is_number, words_of

_SPELLED = "|".join(NUMBER_WORDS)
_RESPELLINGS = [
    (re.compile(sign).search, re.compile(pattern), replacement)
    for sign, pattern, replacement in (
        ('["“]', r'"[^"\d]{0,400}"|“[^”\d]{0,400}”', " . "),  # what a character says
        ("[-*•_`]", r"\*\*|__|`|(?<![\w)])\*(?=[a-z])|(?<=[a-z.!])\*(?![\w(])|^\W{0,3}[-*•] ", " "),
        ("must|to ", r"\b(?:must|ha(?:ve|s) to|needs? to) (?:throw|roll|get)(?= (?:under )?\d\d)", "need"),
        # Dates and times
        (r"\d[-/.]\d\d?[-/.]\d{4}|\d ?[ap]m", r"\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b|\b\d\d?:\d\d ?[ap]m\b", "then"),
        ("cut", r"\bcut (him|her|them|it) off\b", r"forestall \1"),
        # Dashes between columns
        (r"\d - \d", r"(?<=\d) - (\d\d?) - (?=[a-z])", r": \1, "),
        (r"\d - \d", r"(?<=d\d\+\d) - (?=\d\d?$)", ": "),
        ("throw", r"\bthrows?(?=\W{1,3}(?:an? )?\d+\b(?! ?(?:m\b|met|%)))", "rolled"),
        ("['’]s", r"\b(parry|dodge|attack|roll|damage|location|armou?r|swing|arm|leg)['’]s\b(?! thr)", r"\1 is"),
        ("^a ?:", r"^a ?:(?= ?\d\d)", "attack:"),
        ("^p[12]? ?:", r"^p([12]?) ?:(?= ?\d\d)", r"parry \1:"),
        ("^d[12]? ?:", r"^d([12]?) ?:(?= ?\d\d)", r"dodge \1:"),
        (r"\d f$", r"(?<=\d\d) f$", " fail"),
        (r"\d s$", r"(?<=\d\d) s$", " success"),
        (
            r"r ?\d",
            r"^\W{0,3}r ?(\d\d?)\b|\br([1-9]\b(?! ?[,(]? ?(?:hit|crit|spec))|\d\d(?= intent| soi))",
            r"round \1\2",
        ),
        (" / ", r"(?<=%) / (?=\d\d\d?\b(?! ?%))(\d+)(?: / (?=[a-z]))", r": \1, "),
        (r"\d - \d", r"(d\d\d?(?:\+\d?d?\d\d?){0,3}) - (?=\d\d?\+\d)", r"\1: "),
        (r"turn \d|mr ?\d", r"(?:^|(?<=[.!?] )|(?<=for ))(?:turn |mr ?)(?=\d\d?\b)", "round "),
        (r"\d (?:says|reads)", r"(d\d{1,3}) (?:says|reads)\b", r"\1 rolled"),
        (
            "hit",
            r"\bhit(?:s|ting) (?:only |just |nothing but )?(?:the |an? |thin |empty )?"
            r"(?:air|nothing|wall|ground|floor|dirt|mud|tree|door\w*|rock)\b"
            r"(?! \w+ (?:for|in|on)\b| for| in the| on the)",
            "goes astray",
        ),
        (
            r"over|above|below|within",
            r"(?<=\d)(?:,| is|, which is)? (?:well |just |way )?(?:over|above|below|within)"
            r"(?= (?:my|his|her) \d\d+\b(?! ?(?:hp|hit|point|m\b|met))| \d\d+ ?%)",
            " vs",
        ),
        ("-p", r"(?<=\d)-(?=(?:points?|pts?)\b)", " "),
        ("does ", r"\bdoes (?=\d)", "deals "),
        ("go", r"\bgo(?:es|ing)? (?:at|on) (?=(?:dex )?\d\d?\b(?! ?(?:%|m\b|met|hp|/|of\b)))", "acts on "),
        ("hide|pelt", r"(?:(?<='s )|\b(?:his|its|her|the|of|for|thick|tough) )(?:hide|pelt)s?\b", "its skin"),
        ("good", r"(?<=\d)[,:]? good(?=[.,!;)]|$)", " ok"),
        (
            "a (?:hit |single )?(?:point|h)",
            r"\ba (?:single )?(?=(?:(?:hit )?point|hp) (?:of blood|a round|(?:each|every|per) round))",
            "1 ",
        ),
        ("bring", r"\bbring(?:s|ing)? ((?:his|her|my|the) \w+(?: \w+)?) (?:down|round|around)\b", r"swings \1"),
        # A sum that is broken off and begun again
        (
            "sorry|oops|i mean",
            r"\b\d\d? ?- ?\d\d?(?: ?= ?\d\d?)?\W{1,5}(?:sorry|oops|i mean)\W{1,3}(?=\d\d? ?- ?\d)",
            "",
        ),
        ("aaa|eee|iii|ooo|uuu|sss", r"([aeiou])\1{2,}|(ss)s+", r"\1\2"),
        ("['’]s \\d", r"\b(helm|helmet|mail|leather|hauberk|jerkin|greave|cuirass)['’]s(?= \d)", r"\1"),
        ("s thr", r"\b(arm|leg|head|chest|abdomen|location)['’]s(?= threshold)", r"\1"),
        (
            r"\d for ",
            r"(d\d\d?(?:\+\d)?) for (?:the|my|his|her) \w+(?: \w+)?,? (?:and"
            r"|plus) (\d?d\d\d?) for \w+ (?:damage )?bonus",
            r"\1+\2",
        ),
        (" back", r"\b(?:gets?|got|gains?) (\d\d?)(?: hp| hit points?| points?)? back\b", r"heals \1"),
        # Measures of everyday life
        (
            r"\d [a-z]{2}",
            r"\b\d+ (?=(?:inch|mile|km|kg|lb|pound|minute|min|hour|day|week|month|year)(?:es|s)?\b|feet)",
            "some ",
        ),
        (r"[\d%] or ", r"(?<=[\d%]) or (?:under|less|lower|below|better)\b", ""),
        ("makes it a", r"\bmakes it (?=an? (?:spec|crit|fumble|miss|fail|hit|success))", "is "),
        ("w/", r"\bw/", "with "),
        (r"arm\.", r"(?<=\d) ?arm\.", " armor "),
        ("[:;][-()dp]", r"[:;]-?[()dp](?!\w)(?<![\d)]..)(?! ?\d)", " . "),
        ("d ?%", r"\b1?d ?%", "1d100"),
        ("2d10", r"(?<=%: )2d10\W{1,3}(\d)\W{1,3}(\d)\W{1,4}(?=\1\2\b)", "1d100 = "),
        ("strike rank", r"strike rank(?= [0-4]\b)", "sr"),
        (r"\d off", r"\b(?:knock|take|takes) (\d[05])%? off(?= (?:all|every|any|your)\w*)", r"-\1% to"),
        (r"\d point", r"(?<=casts a )(\d\d?) point\b", r"\1 mp"),
        (r"d10\b", r"\b1?d10 ?\+ ?10\b", "1d1010"),
        ("/", r"(d\d{1,2}) ?/ ?2\b(?! ?[-+] ?\d\b| points?\b| /)", r"\1 halved"),
        (" / ", r"(d\d{1,2}(?: ?[-+] ?\d)?) / (?=\d)", r"\1: "),
        # A chance with its special and critical
        ("/", r"\b(\d{2,3}) ?%? ?/ ?\d\d? ?%? ?/ ?\d\d?\b(?: ?%)?(?! ?/)", r"\1%"),
        (
            r"d\d.* the d\d",
            r"(d\d\d?)(\+\d\d?)?, the \1 (?:came up|shows|was|is|rolled) (?:an? )?(\d\d?)",
            r"\1\2 (\3)",
        ),
        (r"d\d.* on the d\d", r"(d\d\d?)(.{0,16}\b\d\d?) on the \1\b", r"\1\2"),
        (r"\(\d?d", r"\b(\d\d?) ?\((\d?d\d\d?(?: ?\+ ?\d)?)\)(?= ?\+)", r"\2 (\1)"),
        (r"\(\d?d", r"(?<=\+) ?(\d\d?) ?\((\d?d\d\d?)(?: db| bonus)?\)", r" \2 (\1)"),
        (
            r"d\d",
            r"\b(\d\d?) (?:on|from|off|for(?= my| his| her)) (?:the|my|a|his"
            r"|her) (?:bonus )?(1?d(?:[2-9]|1[02]))\b(?! ?\+)",
            r"\2 (\1)",
        ),
        (r"[(\[]", r"[(\[] ?(?:(?:special|spec|sp|crit(?:ical)?|fumble)s?\D{1,7}\d\d?\d?\+?%?\W{0,3}){1,3}[)\]]", " "),
        # The hit points at which someone will give up
        (
            r"at \d",
            r"\b((?:surrender|yield|flee|retreat|give|run)s?(?: up| away)?) at \d\d? ?(?:hp|hit points?)\b",
            r"\1",
        ),
        ("down ", r"\bdown \d\d?(?= ?(?:hp|hit points?|points?)\b)", "down"),
        ("[½/]", r"½|\b1/2\b", " half "),
        ("[¼/]", r"¼|\b1/4\b", " quarter "),
        (r":\d", r"(?<=\d):(?=\d)", ": "),
        (
            r"[a-z]\d",
            r"\b(dex|con|mp|ap|sr|loc|rank|round|dmg|vs|parry|par|dodge|def|ddg|dge|pry|blk|atk|att)(?=x?\d)",
            r"\1 ",
        ),
        ("[-–—]", r"(?<=[^\d\s]) [-–—] (?=\S)|(?<=\d) [-–—] (?=[^\d(])|—", " -- "),
        ("-", r"(?<=[a-z])-(?=[a-z])", " "),
    )
]
"""Each with a sign that it may apply, which is much quicker to look for."""
_SPELLED_NUMBER = re.compile(
    rf"\b({_SPELLED})(?: (one|two|three|four|five|six|seven|eight|nine))?\b"
    r"(?= (?:more |full )?(?:met(?:re|er)s?|rounds?|points?|hp|hit points?|damage|mp|magic|per ?cent|a round|per round"
    r"|gets? through|of armou?r|armou?r|less|minus|to (?:the|his|her)|left(?! \w)|remain)|, (?:less|minus))"
    rf"|(?:(?<=^round )|(?<=\. round )|(?<=less )|(?<=minus )|(?<=takes )|(?<=stops )|(?<=soaks )|(?<=down to ))"
    rf"({_SPELLED})\b(?! (?:step|look|of the|more))"
    rf"|(?:(?<=\bis )|(?<=\bon )|(?<=\bto )|(?<=for )|(?<=\bso )|(?<=with )|(?<=leaves )|(?<=leaving )|(?<=that's ))"
    rf"(?!one)({_SPELLED})(?=[.,!;]|$| through)"
    rf"|(?:^|(?<=[.!?] ))({_SPELLED})(?=[.!]|,? then\b)"
    rf"|\b(?!one)(?<!the )({_SPELLED})(?= of (?:it|them|which|that|those)\b| to the\b| down to\b| becomes\b|[.,;!] )"
)
_DIE = re.compile(r"(\d{0,2})d(\d{1,4})")
_SHORTEST_BY_SOUND = 6
MOUNTED_DIE = "1d1010"
"""How 1d10+10 is kept as one word."""


def words_in(text: str) -> list[str]:
    text = text.lower()
    for may_apply, pattern, replacement in _RESPELLINGS:
        if may_apply(text):
            text = pattern.sub(replacement, text)
    words = words_of(text)
    return words if NUMBER_WORDS.keys().isdisjoint(words) else words_of(_SPELLED_NUMBER.sub(_in_figures, text))


@lru_cache(maxsize=1024)
def _words_of_a_name(name: str) -> tuple[str, ...]:
    """A roster's weapons and skills are the same for every log of an archive."""
    return tuple(words_in(name))


def _in_figures(spelled: re.Match[str]) -> str:
    return str(sum(NUMBER_WORDS[word] for word in spelled.groups() if word))


def dice_of(word: str) -> tuple[int, int] | None:
    """The count and the sides."""
    found = _DIE.fullmatch(word)
    return (int(found[1] or 1), int(found[2])) if found and int(found[2]) and int(found[1] or 1) else None


@lru_cache(maxsize=16384)
def _unlisted(word: str) -> Cue:
    if is_number(word):
        number = int(word)
        if number > 20 or (word[0] == "0" and len(word) > 1):
            return Cue.BIG
        return Cue.FEW if 1 <= number <= 3 else Cue.SMALL if number < 10 else Cue.TEEN
    if dice := dice_of(word):
        return {100: Cue.D100, 20: Cue.D20, 1010: Cue.D20}.get(dice[1], Cue.DIE)
    return _by_sound().get(_sound(word), Cue.WORD) if len(word) >= _SHORTEST_BY_SOUND else Cue.WORD


def _sound(word: str) -> str:
    return word[:3] + re.sub(r"[aeiouy]|(.)(?=\1)", "", word[3:])


@cache
def _by_sound() -> dict[str, Cue]:
    """For a word that is spelled as it is heard."""
    entries = ((word, _built_in()[0][word,]) for word in OFTEN_MISTYPED)
    return {_sound(word): cue for word, (cue, meaning) in entries if not meaning}


@cache
def _built_in() -> tuple[dict[tuple[str, ...], Entry], dict[str, int]]:
    """Every phrase, and for those of several words the greatest length by first word."""
    known = phrases()
    return known, {phrase[0]: len(phrase) for phrase in sorted(known, key=len) if len(phrase) > 1}


class Lexicon:
    """The game's vocabulary, and the weapons and skills of one table."""

    def __init__(self) -> None:
        known, longest = _built_in()
        self._phrases, self._longest = known.copy(), longest.copy()

    def add(self, name: str, cue: Cue, meaning: str = "") -> None:
        """A phrase that is known already keeps its cue."""
        if phrase := _words_of_a_name(name):
            self._phrases.setdefault(phrase, (cue, meaning))
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 1))

    def at(self, words: list[str], start: int) -> tuple[int, Entry]:
        """The end of the longest phrase that starts at this word, and what it is."""
        word = words[start]
        if word in self._longest:
            for end in range(min(start + self._longest[word], len(words)), start + 1, -1):
                if entry := self._phrases.get(tuple(words[start:end])):
                    return end, entry
        return start + 1, self._phrases.get((word,)) or (_unlisted(word), "")

    def kind_of(self, weapon: str) -> str:
        """The sort of weapon that a name is, such as `sword`; empty for an unfamiliar one."""
        words = list(_words_of_a_name(weapon))
        entries = (self.at(words, start)[1] for start in range(len(words)))
        return next((meaning for cue, meaning in entries if cue in (Cue.WEAPON, Cue.SHIELD) and meaning), "")

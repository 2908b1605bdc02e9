"""Writes a line again in fewer forms, so that the patterns which read it need know only those.

Each respelling is a sign that it may apply, which is quick to look for, then a pattern and its replacement.
"""

import re

from grammars.brp.vocabulary import NUMBER_WORDS
from grammars.words import words_of

_NOT_PLAY = (
    # What a character says
    ('["“]', r'"[^"\d]{0,400}"|“[^”\d]{0,400}”', " . "),
    # Markup
    ("[-*•_`]", r"\*\*|__|`|(?<![\w)])\*(?=[a-z])|(?<=[a-z.!])\*(?![\w(])|^\W{0,3}[-*•] ", " "),
    # Dates and times
    (r"\d[-/.]\d\d?[-/.]\d{4}|\d ?[ap]m", r"\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b|\b\d\d?:\d\d ?[ap]m\b", "then"),
    # Measures of everyday life
    (
        r"\d [a-z]{2}",
        r"\b\d+ (?=(?:inch|mile|km|kg|lb|pound|minute|min|hour|day|week|month|year)(?:es|s)?\b|feet)",
        "some ",
    ),
    # Smileys
    ("[:;][-()dp]", r"[:;]-?[()dp](?!\w)(?<![\d)]..)(?! ?\d)", " . "),
    # A sum that is broken off and begun again
    (
        "sorry|oops|i mean",
        r"\b\d\d? ?- ?\d\d?(?: ?= ?\d\d?)?\W{1,5}(?:sorry|oops|i mean)\W{1,3}(?=\d\d? ?- ?\d)",
        "",
    ),
    # The hit points at which someone will give up
    (
        r"at \d",
        r"\b((?:surrender|yield|flee|retreat|give|run)s?(?: up| away)?) at \d\d? ?(?:hp|hit points?)\b",
        r"\1",
    ),
    # Dice that are not thrown
    (r"(?:of|than) [\w ]{0,4}d\d", r"(?<=d\d) (?:instead of|rather than) (?:the |my |an? )?\d?d\d\d?\b", ""),
    # A loss, which is not what is left
    ("down ", r"\bdown \d\d?(?= ?(?:hp|hit points?|points?)\b)", "down"),
)

_COLUMNS = (
    # An item's number
    (r"^\d\d?\)", r"^(\d\d?)\)", r"\1."),
    # A roller's two lines, run together
    (r"\) / \(", r"(d\d[^()]{0,6}\)) / (?=\()", r"\1 = "),
    # A question mark that only labels a roll, and a d100 that is read out die by die
    (r"\?\(", r"(?<=\w)\?(?=\()", " "),
    ("tens", r"tens(?: die)?:? \d\d?\W+(?:and )?(?:units|ones)(?: die)?:? \d\b[^\d.]{1,16}(?=\d\d\b)", "rolled "),
    # An arrow from the attacker back to the target, and figures given as keys and values
    ("<-", r"^(\w[\w' ]{0,24}?) ?<-+ ?(\w[\w' ]{0,24})(?=[:,])", r"\2 > \1"),
    (r"[a-z]=\w+ [a-z]+=", r" ([a-z]{2,})=(?=\w)", r", \1 "),
    # Two chances, and then their two rolls
    (
        r"% (?:then|and) \d",
        r"(\d+%),? (?:then|and) (\d+%): (\d+(?: \(\w+\))?),? (?:and |then )?(?=\d)",
        r"\1: \3, second \2: ",
    ),
    (r"\d%?: \d+ \(", r"(\d+)%? ?/ ?(\d+)%?: (\d+ \([a-z]+\)),? (?=\d)", r"\1%: \3, second \2%: "),
    # `Sword; 60%; rolled 41; hit`
    (r"; \d+%;", r"; (\d+%); ((?:rolled )?\d+);", r" \1: \2,"),
    # `Sword 60 - 41 - hit`
    (r"\d - \d", r"(?<=\d) - (\d\d?) - (?=[a-z])", r": \1, "),
    (r"\d - \d", r"(?<=d\d\+\d) - (?=\d\d?$)", ": "),
    (r"\d - \d", r"(d\d\d?(?:\+\d?d?\d\d?){0,3}) - (?=\d\d?\+\d)", r"\1: "),
    # `Sword 60% / 41 / hit`
    (" / ", r"(?<=[%\d]) / (\d\d\d?) / (?=[a-z])", r": \1, "),
    # `A: 60/41 S`
    ("^a ?:", r"^a ?:(?= ?\d\d)", "attack:"),
    ("^p[12]? ?:", r"^p([12]?) ?:(?= ?\d\d)", r"parry \1:"),
    ("^d[12]? ?:", r"^d([12]?) ?:(?= ?\d\d)", r"dodge \1:"),
    ("roll", r"\[rolls?:? (\d[\d, ]*)\]", r"(\1)"),
    ("//", r"(?<=[\w%)]) // (?=\w)", ": "),
    *(
        (r"\d/\d", rf"(?:^|(?<=[.:,] )){word[0]}([12]?) (?=\d\d/\d\d)", rf"{word} \1: ")
        for word in ("attack", "parry", "dodge")
    ),
    (r"\d f$", r"(?<=\d\d) f$", " fail"),
    (r"\d s$", r"(?<=\d\d) s$", " success"),
)

_SHORTHAND = (
    ("x-?bow", r"\bx-?bow", "crossbow"),
    (r"no\. ?\d", r"\bno\. ?(?=\d\b)", "#"),
    # `R3`, `Turn 3`
    (
        r"r ?\d",
        r"^\W{0,3}r ?(\d\d?)\b|\br([1-9]\b(?! ?[,(]? ?(?:hit|crit|spec))|\d\d(?= intent| soi))",
        r"round \1\2",
    ),
    (r"turn \d|mr ?\d", r"(?:^|(?<=[.!?] )|(?<=for ))(?:turn |mr ?)(?=\d\d?\b)", "round "),
    ("w/", r"\bw/", "with "),
    (r"arm\.", r"(?<=\d) ?arm\.", " armor "),
    ("d ?%", r"\b1?d ?%", "1d100"),
    ("2d10", r"(?<=%: )2d10\W{1,3}(\d)\W{1,3}(\d)\W{1,4}(?=\1\2\b)", "1d100 = "),
    ("strike rank", r"strike rank(?= [0-4]\b)", "sr"),
    ("aaa|eee|iii|ooo|uuu|sss", r"([aeiou])\1{2,}|(ss)s+", r"\1\2"),
    ("['’]s", r"\b(parry|dodge|attack|roll|damage|location|armou?r|swing|arm|leg)['’]s\b(?! thr)", r"\1 is"),
    ("['’]s \\d", r"\b(helm|helmet|mail|leather|hauberk|jerkin|greave|cuirass)['’]s(?= \d)", r"\1"),
    ("s thr", r"\b(arm|leg|head|chest|abdomen|location)['’]s(?= threshold)", r"\1"),
    ("-p", r"(?<=\d)-(?=(?:points?|pts?)\b)", " "),
)

_WORDINGS = (
    # Words that would be taken for a blow that did nothing
    ("no damage ", r"\bno damage (?=bonus|mod)", "no "),
    ("must|to ", r"\b(?:must|ha(?:ve|s) to|needs? to) (?:throw|roll|get)(?= (?:under )?\d\d)", "need"),
    (r"[\d%] or ", r"(?<=[\d%]) or (?:under|less|lower|below|better)\b", ""),
    ("throw", r"\bthrows?(?=\W{1,3}(?:an? )?\d+\b(?! ?(?:m\b|met|%)))", "rolled"),
    (r"\d (?:says|reads)", r"(d\d{1,3}) (?:says|reads)\b", r"\1 rolled"),
    (
        r"over|above|below|within",
        r"(?<=\d)(?:,| is|, which is)? (?:well |just |way )?(?:over|above|below|within)"
        r"(?= (?:my|his|her) \d\d+\b(?! ?(?:hp|hit|point|m\b|met))| \d\d+ ?%)",
        " vs",
    ),
    ("good", r"(?<=\d)[,:]? good(?=[.,!;)]|$)", " ok"),
    ("adds ", r"(?<=d\d) adds (?=\d)", " is "),
    ("makes it ", r"\bmakes it (?=1?\d[.,]|1?\d$)", "is "),
    ("makes it a", r"\bmakes it (?=an? (?:spec|crit|fumble|miss|fail|hit|success))", "is "),
    (
        "hit",
        r"\bhit(?:s|ting) (?:only |just |nothing but )?(?:the |an? |thin |empty )?"
        r"(?:air|nothing|wall|ground|floor|dirt|mud|tree|door\w*|rock)\b"
        r"(?! \w+ (?:for|in|on)\b| for| in the| on the)",
        "goes astray",
    ),
    ("cut", r"\bcut (him|her|them|it) off\b", r"forestall \1"),
    ("bring", r"\bbring(?:s|ing)? ((?:his|her|my|the) \w+(?: \w+)?) (?:down|round|around)\b", r"swings \1"),
    ("does ", r"\bdoes (?=\d)", "deals "),
    ("go", r"\bgo(?:es|ing)? (?:at|on) (?=(?:dex )?\d\d?\b(?! ?(?:%|m\b|met|hp|/|of\b)))", "acts on "),
    ("hide|pelt", r"(?:(?<='s )|\b(?:his|its|her|the|of|for|thick|tough) )(?:hide|pelt)s?\b", "its skin"),
    (
        "a (?:hit |single )?(?:point|h)",
        r"\ba (?:single )?(?=(?:(?:hit )?point|hp) (?:of blood|a round|(?:each|every|per) round))",
        "1 ",
    ),
    (" back", r"\b(?:gets?|got|gains?) (\d\d?)(?: hp| hit points?| points?)? back\b", r"heals \1"),
    (r"\d off", r"\b(?:knock|take|takes) (\d[05])%? off(?= (?:all|every|any|your)\w*)", r"-\1% to"),
    (r"\d point", r"(?<=casts a )(\d\d?) point\b", r"\1 mp"),
)

_DICE = (
    # A rider's location die
    (r"d10\b", r"\b1?d10 ?\+ ?10\b", "1d1010"),
    # A halved bonus
    ("/", r"(d\d{1,2}) ?/ ?2\b(?! ?[-+] ?\d\b| points?\b| /)", r"\1 halved"),
    (" / ", r"(d\d{1,2}(?: ?[-+] ?\d)?) / (?=\d)", r"\1: "),
    # A chance with its special and critical
    ("/", r"\b(\d{2,3}) ?%? ?/ ?\d\d? ?%? ?/ ?\d\d?\b(?: ?%)?(?! ?/)", r"\1%"),
    (r"[(\[]", r"[(\[] ?(?:(?:special|spec|sp|crit(?:ical)?|fumble)s?\D{1,7}\d\d?\d?\+?%?\W{0,3}){1,3}[)\]]", " "),
    # Faces that stand apart from their dice
    (
        r"\d for ",
        r"(d\d\d?(?:\+\d)?)(?: for (?:the|my|his|her) \w+(?: \w+)?)?,? (?:and"
        r"|plus) (\d?d\d\d?) for \w+ (?:damage )?bonus",
        r"\1+\2",
    ),
    (
        r"d\d.* the d\d",
        r"(d\d\d?)(\+\d\d?)?, the \1 (?:came up|shows|was|is|rolled) (?:an? )?(\d\d?)",
        r"\1\2 (\3)",
    ),
    (r"d\d.* on the d\d", r"(d\d\d?)(?!(?:.{0,30} on the d\d){2})(.{0,16}\b\d\d?) on the \1\b", r"\1\2"),
    (r"\(\d?d", r"\b(\d\d?) ?\((\d?d\d\d?(?: ?\+ ?\d)?)\)(?= ?\+)", r"\2 (\1)"),
    (r"\(\d?d", r"(?<=\+) ?(\d\d?) ?\((\d?d\d\d?)(?: db| bonus)?\)", r" \2 (\1)"),
    (
        r"d\d",
        r"\b(\d\d?) (?:on|from|off|for(?= my| his| her)) (?:the|my|a|his"
        r"|her) (?:bonus )?(1?d(?:[2-9]|1[02]))\b(?! ?\+)",
        r"\2 (\1)",
    ),
)

_MARKS = (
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

_RESPELLINGS = [
    (re.compile(sign).search, re.compile(pattern), replacement)
    for sign, pattern, replacement in (*_NOT_PLAY, *_COLUMNS, *_SHORTHAND, *_WORDINGS, *_DICE, *_MARKS)
]
_SPELLED = "|".join(NUMBER_WORDS)
_SPELLED_NUMBER = re.compile(
    rf"\b({_SPELLED})(?: (one|two|three|four|five|six|seven|eight|nine))?\b"
    r"(?= (?:more |full )?(?:met(?:re|er)s?|rounds?|points?|hp|hit points?|damage|mp|magic|per ?cent|a round|per round"
    r"|(?:gets?|go|goes) through|of armou?r|armou?r|less|minus|to (?:the|his|her)|left(?! \w)|remain)|, (?:less|minus))"
    rf"|(?:(?<=^round )|(?<=\. round )|(?<=less )|(?<=minus )|(?<=takes )|(?<=stops )|(?<=soaks )|(?<=down to ))"
    rf"({_SPELLED})\b(?! (?:step|look|of the|more))"
    rf"|(?:(?<=\bis )|(?<=\bon )|(?<=\bto )|(?<=for )|(?<=\bso )|(?<=with )|(?<=leaves )|(?<=leaving )|(?<=that's ))"
    rf"(?!one)({_SPELLED})(?=[.,!;]|$| through)"
    rf"|(?:^|(?<=[.!?] ))({_SPELLED})(?=[.!]|,? then\b)"
    r"|\b((?:twen|thir|for|fif|six|seven|eigh|nine)ty) (one|two|three|four|five|six|seven|eight|nine)\b"
    rf"|\b(?!one)(?<!the )({_SPELLED})(?= of (?:it|them|which|that|those)\b| to the\b| down to\b| becomes\b|[.,;!] )"
)


def words_in(text: str) -> list[str]:
    text = text.lower()
    for may_apply, pattern, replacement in _RESPELLINGS:
        if may_apply(text):
            text = pattern.sub(replacement, text)
    words = words_of(text)
    return words if NUMBER_WORDS.keys().isdisjoint(words) else words_of(_SPELLED_NUMBER.sub(_in_figures, text))


def _in_figures(spelled: re.Match[str]) -> str:
    return str(sum(NUMBER_WORDS[word] for word in spelled.groups() if word))

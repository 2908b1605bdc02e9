"""The phrases in which a player asks leave and a DM gives it. All take lower-case text."""

import re
from typing import Literal

import pyparsing as pp

_I_WILL = r"(?:i|we)(?:'?ll| will|'?m gonna|'?m going to| am going to| shall| hereby)?"
_NOT_ROUTINE = r"(?! (?:(?:your|the|her|his|\w+'s) )?(?:damage|dmg|turn|strike|init))"
_DO = (
    r"(?:use|have|add|take|re-?roll|roll|stack|double|keep|cast|do|swing|attack|go again|act|fire|pop|burn|count|skip"
    r"|ignore|combine|run|mix|get|activate|shield|counter|dodge|evade|apply|leave|make|try|finish|spend|treat|drop)"
)
_GRANTS = (
    rf"{_I_WILL} (?:allow|permit|waive|rule|grant|overrule|count (?:it|that|this)|accept|call (?:it|that|this) a)",
    rf"{_I_WILL} (?:let (?!you (?:all )?(?:go|know)\b)\w+|say (?:it|that|he|she|you)\b)",
    rf"{_I_WILL} give (?:you|u|it|him|her|\w+ (?:an?|the))\b",
    r"(?:allowing|allowed|permitting|permitted|waiving|waived|overruling|granting|granted|approved)\b",
    r"i(?:'?m| am) (?:giving|letting|counting|calling (?:it|that|this)|ignoring|doubling|saying|making (?:it|that))",
    r"i(?:'?m| am) (?:fine|ok|okay|happy|cool) with\b",
    r"(?:ruling|house[ -]?rul\w+|fiat|rule of cool|special rule|table rule|my (?:table|game|quest)s?,? my)\b",
    r"(?:dm|gm|proctor|my|keeper)'?s? (?:call|says?|decision|discretion|prerogative|blessing|permission|rules?)\b",
    rf"\w+ (?:may|can) (?:both |also |still |all )?{_DO}\b{_NOT_ROUTINE}",
    rf"(?:go ahead and|free to) {_DO}\b{_NOT_ROUTINE}",
    r"(?:it|that|this|\d+|hit|roll|call|total|damage) stands\b(?! (?:up|there|over|in|on|before|tall|still))",
    r"let (?:it|that|this|the \w+) (?:stand|slide|ride)\b",
    r"(?:(?:at|in) my (?:table|games?|campaign)|(?:close|near) enough(?=[,.!]))",
    r"(?:don'?t (?:bother|worry about)|never ?mind the|needn'?t|no need to (?:take|knock|halve|subtract|apply))\b",
    r"(?:(?:happy|willing|prepared|going) to (?:forget|overlook|ignore|waive|allow|let)|just use (?:the|a|your))\b",
    r"(?:have|use|keep|roll at) (?:your|his|her) full \w+",
    r"(?:this once|just this time|one time only|on the house|freebie)\b",
    r"(?:doesn'?t|does not|won'?t|don'?t|didn'?t) (?:count|apply)\b",
    r"(?:ignor\w+|bypass\w*|skip|forget) (?:[\w']+ ){0,2}(?:armou?r|penalt\w+|weakness|fumble|limit|-\d)",
    r"no (?:armou?r|penalty|fumbles?|crits?) (?:on th(?:is|at) (?:hit|blow)|against|for th|applies|counts|tonight)",
    r"(?:take|have|add|get) (?:yourself )?(?:an? )?(?:extra|free|bonus) ",
    r"(?:take|have|add|get|gets|adds) (?:yourself )?(?:an? )?\+ ?\d",
    r"(?:fine (?:by|with) me|(?:because|cos|cause) i sa(?:y|id) so|my (?:gift|treat|idea|doing)|i (?:said"
    r"|told) \w+ (?:could|to))",
    r"(?:tonight|this time|for now|in this case|here)\b[^.,]{0,30} counts\b|counts (?:tonight|this time|here)",
    r"(?:you|anyone|everyone)(?: (?!and\b)\w+){0,4} gets? (?:an?|one|another) (?:\w+ )?(?:swing"
    r"|attack|shot)\b",
    r"(?:straight|right|clean) through \w+ armou?r",
    r"no (?:blind|target|fumble) roll|i rolled for who|have (?:it|that) back",
    r"crits? (?:do|does) nothing|no vitals|immune to crit",
    r"(?:double (?:the whole|everything|it all|all of)|counts? as a|treat (?:it|that|this) as)\b",
)
_ORDERS = (
    r"(?:^\W*|[,:(.\[] ?|\b(?:and|so|just|please) )(?:re-?roll|redo|roll (?:\w+ ){0,3}again)\b",
    r"(?:^\W*|[,:(.\[] ?)(?:do (?:it|that) over|(?:just )?call (?:it|that) a|take (?:half|double))\b",
    r"(?:^\W*|[.!] |\b(?:sure|fine|ok|okay|so|and|you|but),? )"
    r"(?:keep|have|get) (?:the|your|that) (?:extra|bonus|\+?\d)",
)
GRANT = pp.Regex(rf"\b(?=\w)(?:{'|'.join(_GRANTS)})|{'|'.join(_ORDERS)}")
REFUSAL = pp.Regex(
    r"\b(?:not|never|no longer|isn'?t|aren'?t|won'?t|don'?t|can'?t|cannot|no|only|nobody|before"
    r"|until)\W+(?:\w+\W+){0,2}$"
)
"""What turns a grant that follows it into its opposite."""
LIMIT = pp.Regex(r"^\W*(?:only|one|1|either)\b")
"""What turns a grant before it into a reminder: `you can use only one`."""
REQUEST = pp.Regex(
    r"\b(?:can|could|may|might) (?:i|we|she|he)\b|\+ ?\d[^.!?]{0,30}\?"
    r"|\b(?:spend|burn|us)\w+ (?:an?|my|one) (?:hero|luck|fate) point"
    r"|\b(?:any chance|mind if|permission|would you (?:let|allow)|will you"
    r" (?:let|allow)|(?:ok|okay|alright|all right|cool|fine) (?:if|to)|am i allowed|do i get|don'?t suppose|can u let)"
)
DOES_IT_APPLY = pp.Regex(
    r"\b(?:do|does) [^.!?]{1,40}\b(?:still (?:take|get|count)|apply|have to|need to)\b[^.!?]{0,40}\?"
)
"""A question to which `no` is leave."""
ASSENT = pp.Regex(
    r"^\W*(?:\w+\W+){0,4}?(?:yes|yeah|yep|yup|ya|aye|sure|fine|ok|okay|alright|granted|go for it|go (?:right )?ahead"
    r"|please do|permitted|go on"
    r"|why not|no problem|do it|you have it|have at|feel free|of course|certainly|absolutely|you may|you can"
    r"|by all means"
    r"|be my guest)\b(?!'t)"
)
DISSENT = pp.Regex(
    r"^\W*(?:\w+\W+){0,3}?(?:no(?! problem)|nope|nah|sorry|nice try|afraid not|not (?:a|this|in|to))\b|\bcan'?t\b"
)
OBJECTION = pp.Regex(
    r"\?|\b(?:wait|hang on|hold on|but|isn'?t|thats|that's|shouldn'?t|can'?t|um+|uh+|only|wrong|forgot|oops|sorry)\b"
)
EVERYONE = pp.Regex(r"\b(?:every(?:one|body)|all of you|you all|y'?all|any(?:one|body)|both of you|the party)\b")
YOU = pp.Regex(r"\b(?:you|your|u|ur)\b")
ONCE = pp.Regex(r"\bthis (?:once|time|turn|hit|shot|one|swing|blow|attack|round)\b|\bone time\b")
FIGHT = pp.Regex(r"\b(?:this|the|all) (?:whole )?(?:fight|combat|battle|encounter|match|spar)\b")
EVENING = pp.Regex(
    r"\b(?:tonight|today|from (?:now|here) on|all (?:night|evening)|(?:this|the whole) (?:quest|session|game|evening)"
    r"|house[ -]?rule|(?:at|in) my (?:table|games?|quests?)|always)\b"
)
_IN_PASSING = re.compile(r"\b(?:from|by|than|like|at|with|behind|after|thanks to|because of) \w+(?:'s \w+)?(?=,)")
_BUT = re.compile(
    r"^\W*(?:normally|usually|strictly|technically|by the (?:book|rules))\b.{0,60}?\bbut\b(?:[^.!?]{0,60}\bso\b)?"
)
"""A refusal that is taken back, and the reason why."""
_SCORE = re.compile(r"\d")
_SENTENCE = re.compile(r"[^.!?]+[.!?]*")


def granting_sentences(text: str) -> list[str]:
    if not GRANT.re.search(text):
        return []
    return [sentence for sentence in _SENTENCE.findall(text) if "?" not in sentence and _grants(sentence)]


def addressed_part(granting: list[str]) -> str:
    """Those sentences without the names that are only part of the reason, as in `he is reeling from Ana, so reroll`."""
    return _IN_PASSING.sub("", " ".join(granting))


def reasons(text: str) -> list[str]:
    """The sentences of a ruling's line that are not keeping score."""
    return [sentence for sentence in _SENTENCE.findall(text) if not _SCORE.search(sentence) or _grants(sentence)]


def _grants(sentence: str) -> bool:
    return any(
        not REFUSAL.re.search(sentence[max(grant.start() - 40, 0) : grant.start()].rpartition(",")[2])
        and not (grant[0].endswith(("use", "have", "allowed")) and LIMIT.re.search(sentence[grant.end() :]))
        for grant in GRANT.re.finditer(sentence)
    )


def asks_leave(text: str) -> bool:
    return bool(REQUEST.re.search(text))


def asks_if_it_applies(text: str) -> bool:
    return bool(DOES_IT_APPLY.re.search(text))


def assents(text: str) -> bool:
    text = _BUT.sub("", text)
    return bool(ASSENT.re.search(text)) and not dissents(text)


def dissents(text: str) -> bool:
    return bool(DISSENT.re.search(text))


def objects(text: str) -> bool:
    return bool(OBJECTION.re.search(text))


def to_you(text: str) -> bool:
    return bool(YOU.re.search(text))


def for_everyone(text: str) -> bool:
    return bool(EVERYONE.re.search(text))


def scope(text: str) -> Literal["fight", "evening"] | None:
    """How long a ruling holds, where that is longer than one action."""
    if ONCE.re.search(text):
        return None
    if FIGHT.re.search(text):
        return "fight"
    return "evening" if EVENING.re.search(text) else None

"""What people say about a piece of play: that it is refused, withdrawn, or let through. All take lower-case text."""

import re

import pyparsing as pp

_PLAINLY = pp.Regex(
    r"\b(?:scratch|strike that|never ?mind|nvm|retcon|undo|ignore th|take (?:that|it) back|disregard|void|cancel"
    r"|withdraw|rewind|doesn't count|didn't happen|typo|i meant?\b|(?:my (?:bad|mistake)|oops).*\d)"
)
_CANNOT = r"\b(?:can'?t|cannot|don'?t|doesn'?t|isn'?t|not|no|nope|only|needs|requires)\b"
_FORBIDDEN = {
    rule: rf"{_CANNOT}[^.!?]{{0,50}}(?:{topic})|(?:{topic})[^.!?]{{0,50}}{_CANNOT}"
    for rule, topic in {
        "shield-bonus": r"shields? (?:bonus|don|doesn|only|is|are|isn)|(?:to|on) attack|shield's",
        "weapon-ability": r"lacerating|piercing|blunt|class|abilit",
        "preemptive-attack": r"pre-?empt|same (?:range|reach)|until you|passed|past|attack|range",
        "sacrificial-strike": r"you're dead|attack back|survive",
        "dual-wield": r"one or the other|pick one|both (?:weapons|at once)|two[- ]hand|one (?:weapon|attack)",
        "durability": r"broke|repair",
        "item-tag": r"tier|tag",
        "power-points": r"\bpp\b|power",
        "reaction-limit": r"reaction|prowess",
        "reroll": r"re-?roll|first (?:roll|one)",
    }.items()
}
"""The words in which a GM refuses what each rule forbids."""
_PICK_ONE = pp.Regex(r"\bone or the other\b|\b(?:pick|choose) one\b")

_AS_REFEREE = (
    r"\bi(?:'?ll|'?m| will| am)?(?: not| won'?t| don'?t| just| only)? "
    r"(?:count|spot|allow|let|giv|say|call|rul|charg|reset|treat|ignor|skip|waiv|hand)"
)
_EXCEPTION = pp.Regex(
    rf"{_AS_REFEREE}|\b(?:normally|usually|ordinarily|technically|strictly|at my table|bonus|(?:is|'s) free)\b"
    r"|\b(?:won'?t|doesn'?t|no) wear\b|\b(?:knock|mark|take|tick) (?:another|an extra|\w+ more) (?:\w+ )?off\b"
    r"|\b(?:for|on) this\b|\bthis (?:round|fight|scene)\b"
)
_LEAVE = pp.Regex(
    rf"{_AS_REFEREE}|\bsure\b[,.!]|\bwhy not\b|one's free|\b(?:so|oh|ok),? fine\b|\bonly (?:have|got|had) \w"
)
_CIRCUMSTANCE = pp.Regex(
    r"\b(?:prone|blind|tangled|asleep|flank|stunned|surprise|high ground|pinned|dazed|distracted|helpless|cover"
    r"|from behind|ambush|unaware|cornered)"
    r"[^.!?]{0,30}\b(?:so|which)\b"
    r"|(?:(?<![\w+-])(?<!\d )[-+]|(?<=stars, )(?:minus|less|plus) )\d (?:stars? )?(?:for|because|since)\b"
)
_MORE_DAMAGE = pp.Regex(r"(?:(?<![\w+])(?<!\d )\+ ?\d|\badd \w+|\b(?:extra|bonus|more on the))(?: \w+)? (?:damage|dmg)")
_LASTING = pp.Regex(
    r"\b(?:from (?:now|here)|today|tonight|rest of|this (?:fight|scene|battle)|until|while|every|each|all|now)\b"
)
_GO_AHEAD = pp.Regex(r"\b(?:go ahead|go for it|why not|sure|fine|yes|you can|you may)\b(?!'t)")
_HELP = pp.Regex(r"(?:\b(?:an?|extra|bonus|another) (?:star|die)\b|\+ ?\d|\b(?:bonus|help|assist|advantage)\b).*\?")
_ASSENT = pp.Regex(r"\W*(?:before|oh|ah|d'?oh|right|true|yes|yep|yeah|aw+|er+|um+|[\d.]{1,4} then)\b")
_AGREEMENT = pp.Regex(
    r"\W*(?:(?:ugh|oh|ah|aw+|hm+)\W+)?(?:ok(?:ay)?|fine|yes|yep|yeah|yup|sure|right|true|done|so it is)\b"
)
_DEMURRAL = pp.Regex(r"\b(?:but|no|not|still|anyway|though|later|whatever|stands)\b|n't|\?|\d")
_ANOTHER_ROLL = pp.Regex(
    r"\b(?:(?:have|has|with|get|take) advantage|roll (?:it )?twice|best of (?:two|2)"
    r"|that (?:one |roll )?was (?:for )?(?:your )?(?:initiative|init|perception|\w+ check))\b"
)
_ONCE_MORE = pp.Regex(
    r"(?:^|[,.!] )(?:(?!n't|\bno\b|\bnot\b)[^,.!])*"
    r"\b(?:(?:go|try|throw|roll)(?: \w+){0,2} again|redo it|(?:second|another) (?:try|go|chance)|better of)\b"
)
_OWN_TURN = pp.Regex(
    r"\b(?:can|may|shall) i (?:go|be|have)(?: a| my| the)? (?:next|turn|first|now|go)\b|\bmy (?:turn|go)\?"
)
_IN_GENERAL = pp.Regex(r"\b(?:what if|what happens (?:if|on|when)|(?:what|how much) (?:would|(?:is|does) an?))\b")


def withdraws(text: str) -> bool:
    return bool(_PLAINLY.re.search(text))


def refuses(rule: str, text: str) -> bool:
    if rule == "dual-wield" and _PICK_ONE.re.search(text):
        return True
    return rule in _FORBIDDEN and bool(re.search(_FORBIDDEN[rule], text))


def makes_an_exception(text: str) -> bool:
    return bool(_EXCEPTION.re.search(text))


def passes_judgement(text: str) -> bool:
    return bool(_LEAVE.re.search(text))


def cites_a_circumstance(text: str) -> bool:
    return bool(_CIRCUMSTANCE.re.search(text))


def offers_more_damage(text: str) -> bool:
    return bool(_MORE_DAMAGE.re.search(text))


def lasts(text: str) -> bool:
    return bool(_LASTING.re.search(text))


def gives_lasting_leave(text: str) -> bool:
    return makes_an_exception(text) and lasts(text) and bool(_GO_AHEAD.re.search(text))


def asks_for_an_edge(text: str) -> bool:
    return bool(_HELP.re.search(text))


def gives_way(text: str) -> bool:
    return bool(_ASSENT.re.match(text))


def agrees(text: str) -> bool:
    """A short yes, with nothing held back."""
    return len(text) < 30 and bool(_AGREEMENT.re.match(text)) and not _DEMURRAL.re.search(text)


def calls_for_another_roll(text: str) -> bool:
    return bool(_ANOTHER_ROLL.re.search(text)) and not re.search(r"\b(?:no|not|never)\b|n't", text)


def asks_for_it_again(text: str) -> bool:
    return bool(_ONCE_MORE.re.search(text))


def asks_for_a_turn(text: str) -> bool:
    return bool(_OWN_TURN.re.search(text))


def asks_in_general(text: str) -> bool:
    return bool(_IN_GENERAL.re.search(text))

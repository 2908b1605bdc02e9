"""Names that no roster lists: the DM's foes and players' companions. These read the text as typed, for its capitals."""

import pyparsing as pp

_NAME = r"[A-Z][a-z'’]+(?:[ -][A-Z][a-z'’]+){0,2}"
_STAT = r"(?i:\d{1,3} ?(?:hp|hit points)|d?dc:? ?\d|hp:? ?\d)"
_BEAST = (
    r"(?i:companion|familiar|pet|mount|steed|summon|minion|squire|golem|dog|hound|wolf|cat|panther|tiger|bear|hawk"
    r"|falcon"
    r"|owl|raven|eagle|horse|boar|snake|fox|drake|imp|sprite|elemental)"
)

NUMBERED = pp.Regex(
    r"\b(?P<kind>[^\W\d_]{3,20}) ?(?P<mark>#?[1-9](?![\d/%]|\.\d)|(?<= )[A-Fa-f](?![\w']))(?P<then> ?[:=]| [a-z(]| \d)?"
)
"""`Skeleton 2`, `Wolf B`."""
STAT_BLOCK = pp.Regex(
    rf"(?:^|[.!|;(] ?|, |\b(?i:the|an?|and) )(?!(?:The|An?|Each|Both|All|They|He|She|It|His|Her|Its|You|Your)\b)"
    rf"(?P<name>{_NAME}(?:(?:,| and|, and) {_NAME}){{0,4}})(?::| have| are| -+| has| is| ?[(\[]|,) ?{_STAT}"
)
_NO_NAME = r"(?!(?:the|an?|and|with|has|have|is|are|at|each|both|all|they|he|she|its?|his|her|your?|my|now|still)\b)"
LOOSE_BLOCK = pp.Regex(
    rf"(?i)(?:^\W*|[^\w\s'] ?|\b(?:the|an?|and|one) )(?P<name>{_NO_NAME}[a-z]{{3,20}}(?: {_NO_NAME}[a-z]{{3,20}})?)"
    rf"(?::| -+| has| is| ?[(\[]|,)? ?{_STAT}(?P<both>\d{{0,2}}\W{{1,3}}{_STAT})?"
)
"""One or two words before hit points or a DC, with or without capitals."""
COMPANIONS = (
    pp.Regex(rf"\b(?:(?i:my|her|his) (?:[a-z]+ )?{_BEAST}|(?i:companion|familiar|pet))[,:]? \(?(?P<name>{_NAME})"),
    pp.Regex(rf"^(?P<name>[a-z]{{3,}}) \(my (?:[a-z]+ )?{_BEAST}\)"),
    pp.Regex(rf"(?P<name>{_NAME})(?:,? \(?(?:my|her|his|the) |\s?\()(?:[a-z]+ )?{_BEAST}\b"),
    pp.Regex(rf"\b(?i:my) (?:[a-z]+ ){{0,1}}[a-z]+,? (?P<name>{_NAME})(?=.{{0,80}}{_STAT})"),
)
ACTS = pp.Regex(rf"^\W{{0,3}}(?:(?i:and|now|then) )?(?P<name>{_NAME}) [a-z]+s\b")
"""`Fang bites the ogre`."""
LIST_NUMBERS = pp.Regex(r"(?<![\w.])[1-9][.)] (?=[^\W\d])")

_WORD = r"[^\W\d_]{3,20}"
WORDS = pp.Regex(rf"\b{_WORD}\b")
SEVERAL = pp.Regex(r"\b(?:two|three|four|pair of|[234]) ([a-z]{3,20})s\b")
ONE_OF_A_KIND = pp.Regex(r"\bthe ([a-z]{3,20}) ([a-z]{3,20})\b")
BROUGHT_ON = pp.Regex(r"\ban? ([a-z]{3,20}) ([a-z]{3,20})\b")
AFTER_AN_ARTICLE = pp.Regex(rf"(?i)\b(?:the|an?|my) (?=({_WORD})\b)")
SOMEONE_ACTS = pp.Regex(rf"\W{{0,4}}(?P<name>{_WORD}) (?:[a-z]+ly )?[a-z]{{2,}}s\b")
STATES = pp.Regex(rf"(?i)\W{{0,4}}(?:state\W+)?(?P<name>{_WORD})\b.{{0,60}}\b\dd\d\d\b.{{0,40}}(?:hp|dc)")
CALLED_ON = pp.Regex(
    rf"(?i)(?:^|[^\w\s'] ?|\b(?:go ahead|your turn|you'?re up|ur up|go),? )(?P<name>{_WORD})"
    r"(?:,? (?:you'?re up|ur up|your (?:turn|go)|is up|go|next|first))?\W*$"
)
"""`Ana?` or `Your turn, Ana`, at the end of a line."""
AIMED_AT = pp.Regex(rf"(?i)\b(?:at|for|on|to|attacks|hits|bites|claws) ({_WORD})(?=[^\w\s']| with\b| for\b| and\b|$)")
COUNTED = pp.Regex(rf"\b({_WORD})(?::| is at| at)? \d{{1,3}}(?:/\d| ?(?i:hp)\b)")
OWN_FIGURE = pp.Regex(r"(?i)\d/\d|\d ?(?:hp|left|after)\b|\b(?:d?dc|hp|take|down to):? \d")
LIST_ENTRY = pp.Regex(
    rf"(?i)(?:^\W*|[,;|~>:/-] ?|\b(?:then|is) )(?:then )?(?:the )?({_WORD}(?: {_WORD})?)"
    r"(?: \(?\d{1,3}(?:/\d{1,3})?\)?)?(?= ?(?:[,;|~>:/.)\]-]|then\b|$))"
)
"""One or two words that stand alone in an order of play or a list of hit points."""
_BETWEEN_ENTRIES = r"(?:[,|~>]| - |::|--| then )"
LIST_MARKS = pp.Regex(rf"{_BETWEEN_ENTRIES}.{{3,40}}{_BETWEEN_ENTRIES}|(?i:order)")
NAMESAKES = pp.Regex(
    rf"(?i)\b(?:an?|the) (?P<one>{_WORD}) (?P<noun>{_WORD}),? and"
    rf" (?:an?|the) (?!(?P=one) )(?P<other>{_WORD}) (?P=noun)\b"
)
"""`A grey wolf and a black wolf`."""

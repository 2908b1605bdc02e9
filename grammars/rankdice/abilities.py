"""Abilities that a player names though no roster lists them. These read the text as typed, for its capitals."""

from collections.abc import Iterator

import pyparsing as pp

_KIND = r"(?P<kind>(?i:legacy skill|legacy|skill|cm|combat man(?:euver|oeuvre)|spell|loot item|loot|enchant(?:ment)?))"
_COMMON = (
    r"(?!(?:First|Second|Third|Last|Next|Another|Other|One|The|This|That|Using|Just|Only|Same|New|Attack|Defense"
    r"|Innate|Constant)\b(?! [A-Z][a-z]))"
)
_TITLE = (
    _COMMON + r"(?P<name>[A-Z][A-Za-z'’]{2,}(?:[ -](?:(?:of|the|of the|and) )?(?!CM\b|DC\b|HP\b)[A-Z][A-Za-z'’]+){0,3})"
)
_LOWER = (
    r"(?P<name>(?!(?:this|that|the|is|and|for|on|to|of|so|now|left|too|again|here|no|none"
    r"|or)\b)[a-z'’]{3,}(?: [a-z'’]{3,}){0,2}?)"
)
_CLOSES = r"(?= ?(?:[),.!:\]+]|$)| (?:for|on|at|and|again|too)\b)"
_USING = r"\b(?i:usin[g']?|uses?|activat(?:e|es|ing)|invok(?:e|es|ing)|popping|triggering)(?: (?:my|her|his|the))?"

_ANY_KIND = pp.Regex(_KIND)
_WITH_A_KIND = (
    pp.Regex(rf"\b{_KIND}(?: ?#?\d)?s?(?: ?[:=-] ?|,? ){_TITLE}"),
    pp.Regex(rf"\b{_KIND}(?: ?#?\d)? ?[:=] ?{_LOWER}{_CLOSES}"),
    pp.Regex(rf"(?:^|[(\[:*] ?|using )(?P<kind>(?i:cm)) {_LOWER}{_CLOSES}"),
    pp.Regex(rf"{_USING} {_LOWER}(?<! and) {_KIND}\b(?! ?:)"),
    pp.Regex(
        rf"(?:{_USING} "
        rf"|[(\[]|, |\band |\bmy ){_TITLE}(?:,? \(?(?:(?:is|as|for|my|a|the|first|second|other|1st|2nd) )*){_KIND}\b"
    ),
)
_WITH_NO_KIND = (
    pp.Regex(rf"\b(?P<kind>(?i:cast))(?i:s|in[g']?)?(?: (?:my|her|his))? {_TITLE}"),
    pp.Regex(rf"{_USING} {_TITLE}(?P<kind>)"),
    pp.Regex(rf"[(\[]{_TITLE}(?:,| for|:)? \(?\+\d(?P<kind>)"),
)
BARE_NAME = pp.Regex(
    rf"(?:[(\[]|^|[.!,:] |\b(?:NOW|so|with|and) ){_TITLE}(?=[)\]!,]|\.|$)|\d {_TITLE.replace('name', 'term')}"
)
"""Capitals that stand alone, or label a term, may be an ability. That excuses a bonus, and never accuses."""
TWO_CAPITALS = pp.Regex(r"\b[A-Z][a-z'’]{2,20} [A-Z][a-z'’]{2,20}")
"""From someone under attack, they may be a defense."""
_AND_ANOTHER = pp.Regex(rf"(?:,? (?:and|plus|\+|&)(?: my)?) {_TITLE}")
_KINDS = {"combat": "cm", "cast": "spell", "enchantment": "enchant"}


def declared_in(text: str) -> Iterator[tuple[str, str | None]]:
    """Each name, with its kind where that is given."""
    for declaration in (*_WITH_A_KIND, *_WITH_NO_KIND) if _ANY_KIND.re.search(text) else _WITH_NO_KIND:
        for found in declaration.re.finditer(text):
            word = found["kind"].lower().partition(" ")[0]
            yield found["name"], _KINDS.get(word, word) or None
            if another := _AND_ANOTHER.re.match(text, found.end()):
                yield another["name"], None

"""How a phrase is written. The text is in lower case, with a space before each word and `@` for a name."""

import pyparsing as pp

Phrase = pp.Regex


def phrase(*ways: str) -> pp.Regex:
    """In these, `~` stands for up to four words of the same clause. The opening space makes a search fast."""
    return pp.Regex(" (?:" + "|".join(ways).replace("~ ", r"(?:[\w@']+ ){0,4}?") + r")(?![\w'])")

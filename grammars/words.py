"""Text as a list of lower-case words, numbers and marks: what every phrase grammar works on."""

import pyparsing as pp

TOKEN = pp.Regex(
    r"""(?x)
      (?: ddc | dc | hp | rd | r | x | str | qck | int | nat | def | armou?r ) (?=\d+\b)   # dc14, x2
    | [^\W\d_] \w* (?: '[^\W\d_]+ )?      # a word or screen name; d20
    | \d+ (?: d\d+ | (?:st|nd|rd|th)\b | (?::\d\d)+\b | \.\d\d?\b )?   # 14, 2d52, 2nd, 9:41, 1.5
    | [-=]+> | :: | -- | \.\.+
    | [^\w\s]
    """
)
_SAME_MARKS = str.maketrans("’‘`“”×−–—÷⇒→[]{}", "'''\"\"x---/==()()")
_find_tokens = TOKEN.re.findall


def words_of(text: str) -> list[str]:
    """Square and curly brackets become round ones, and typographic marks their plain twins."""
    if not text.isascii() or "[" in text or "{" in text:
        text = text.translate(_SAME_MARKS)
    words: list[str] = _find_tokens(text.lower())
    return words


def is_number(word: str) -> bool:
    """A longer run of digits is a telephone number or noise, and `int` would be slow on it."""
    return word.isdecimal() and len(word) <= 6

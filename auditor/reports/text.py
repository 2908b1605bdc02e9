"""Keeps text from a log, a roster or a file name as text, wherever it is shown."""

import re
from collections.abc import Iterable

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAK = "\u200b"
"""Forums share no way to escape a tag, but none sees a tag, a mention or an address with a zero-width space in it."""
_ACTIVE = re.compile(r"[\[<](?=\s{0,9}(?:[^\W\d]|[/*#!]))|@(?=\S)|:(?=//)|\bwww(?=\.)|&(?=#?\w{1,30};)", re.I)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&]")


def printable(text: str, *, lines: bool = False) -> str:
    """Without escape codes, direction overrides or undecodable bytes; on one line unless `lines`."""
    if text.isprintable():
        return text
    text = _UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))
    return text if lines else text.replace("\n", " ")


def bbcode_text(text: str) -> str:
    return _ACTIVE.sub(rf"\g<0>{_BREAK}", printable(text))


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", bbcode_text(text))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = list(items)
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

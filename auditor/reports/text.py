"""Keeps text from a log, a roster or a file name as text, wherever it is shown."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, *, lines: bool = False) -> str:
    """Without escape codes, direction overrides or undecodable bytes; on one line unless `lines`."""
    if text.isprintable():
        return text
    text = _UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))
    return text if lines else text.replace("\n", " ")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

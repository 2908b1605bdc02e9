"""What a roll was for, told apart from the other words on its line."""

import re

_SENTENCE = re.compile(r"[.!?;…][\"”*)]{0,2} +|\| | / |:: ")
_MOST_WORDS, _MOST_LOOSE_WORDS = 9, 3
_NO_LABEL = frozenset({"result", "roll", "rolled", "dice roll"})


def split_label(before: str, after_roll: bool) -> tuple[str, str]:
    """The words before a roll, as speech and label: `fail. Second dodge 15%: ` is `fail.` and `Second dodge 15%`."""
    text = before.rstrip(" \t([")
    marked = text.endswith((":", " -", " –", " —"))
    start = max((end.end() for end in _SENTENCE.finditer(text, max(0, len(text) - 200))), default=0)
    if (not marked or (after_roll and not start)) and (comma := text.rfind(", ", start)) >= 0:
        start = comma + 2
    label = text[start:].rstrip(":-–— ").lstrip(",; ")
    if label.count("(") > label.count(")"):
        start += text[start:].rindex("(")
        label = label[label.rindex("(") + 1 :]
    too_long = len(label.split()) > (_MOST_WORDS if marked else _MOST_LOOSE_WORDS)
    if too_long or label.count(")") > label.count("(") or (not marked and label.endswith((*'.!?,*"', "::"))):
        return before, ""
    return text[:start], label


def tidy_label(label: str) -> str:
    label = label.strip().rstrip(".").strip()
    return "" if label.lower() in _NO_LABEL else label


def tidy_speech(text: str) -> str:
    """Words left beside a roll, without the marks that joined them to it; empty if nothing else is left."""
    text = text.lstrip(" \t,;.").rstrip(" \t,;")
    return text if re.search(r"[\w★☆]", text) else ""

"""Chat logs that mark who speaks in some other way than a colon or angle brackets."""

import re

from auditor.readers.speakers import could_be_name
from grammars.chat import OTHER_PREFIXES

_SAMPLE = 60
_MOST = 0.8
"""The share of lines that must have one prefix for it to be the log's own, and not somebody's typing."""


def with_usual_prefixes(lines: list[str]) -> list[str]:
    """The lines as `Name: text`, or as they are if no other prefix runs through the log."""
    sample = [line.strip() for line in lines[:_SAMPLE] if line.strip()]
    for token in OTHER_PREFIXES:
        names = [found["name"] for found in map(token.re.match, sample) if found and could_be_name(found["name"])]
        if len(names) >= _MOST * len(sample) and 1 < len(set(names)) <= len(names) // 2:
            return [_rewritten(found) if (found := token.re.match(line.strip())) else line for line in lines]
    return lines


def _rewritten(found: re.Match[str]) -> str:
    stamp = f"[{found['clock']}] " if found["clock"] else ""
    return f"{stamp}{found['name']}: {found['text']}"

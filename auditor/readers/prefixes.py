"""Chat logs that mark who speaks in some other way than a colon or angle brackets."""

import re
from collections import Counter
from itertools import pairwise

from auditor.readers.speakers import could_be_name
from grammars.chat import OTHER_PREFIXES

_BARE_NAME = re.compile(r"[^\W\d]\w*(?:[ .'-]\w+){0,2}")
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
    names_above = _names_on_their_own(sample)
    return _under_their_names(lines, names_above) if names_above else lines


def _names_on_their_own(sample: list[str]) -> set[str]:
    """Names that head their messages, each on a line by itself. A reply such as `Miss` has a name straight after it."""
    repeated = {line for line, times in Counter(sample).items() if times > 1 and _BARE_NAME.fullmatch(line)}
    names = {line for line, following in pairwise(sample) if line in repeated and following not in repeated}
    names = set(filter(could_be_name, names))
    heads = [line in names for line in sample]
    alternate = not any(one and other for one, other in pairwise(heads))
    return names if len(names) > 1 and heads[0] and alternate and sum(heads) * 5 >= len(sample) else set()


def _under_their_names(lines: list[str], names: set[str]) -> list[str]:
    written, speaker = [], ""
    for line in map(str.strip, lines):
        speaker = line if line in names else speaker
        written.append(f"{speaker}: {line}" if line and line not in names else "")
    return written


def _rewritten(found: re.Match[str]) -> str:
    stamp = f"[{found['clock']}] " if found["clock"] else ""
    return f"{stamp}{found['name']}: {found['text']}"

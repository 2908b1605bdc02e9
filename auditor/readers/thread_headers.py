"""Where each post starts, and who wrote it, in a thread that was copied from the browser as text."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from auditor.readers.dates import clock_in, day_in
from auditor.readers.files import tidy

_POST = r"(?:Unread |New )?Post(?:ed)?|Beitrag|Message|Mensaje|Bericht|Messaggio"
_BY = rf"(?:(?:{_POST}) ?)?(?:by|von|par|por|door|da|av|autor:)"
_ONE_LINE = (
    ("phpbb", re.compile(rf"{_BY} (?P<author>.{{1,60}}?) ?(?:»|>>) ?(?P<when>.{{4,60}})", re.I)),
    ("proboards", re.compile(r"Post(?:ed)? by:? (?P<author>.{1,60}) on (?P<when>.{4,60})", re.I)),
    ("phpbb", re.compile(r"(?:Post ?)?by (?P<author>.{1,60}) on (?P<when>.{4,30}\d:\d\d(?: ?[ap]m)?)", re.I)),
)
_RELATIVE = re.compile(r"(?:today|yesterday|.{0,20}\bago\b|just now|(?:mon|tues|wednes|thurs|fri|satur|sun)day)", re.I)
_POST_NUMBER = re.compile(r"(?:(?P<when>.{4,40}?)\s+)?#[\d,]{1,7}")
_RPOL_NUMBER = re.compile(r"(?:[•*·] ?)?msg #\d{1,7}", re.I)
_RPOL_ROLE = re.compile(r"(?:(?P<author>.{1,60}?)\s+)??(?:[\w-]{1,20}, )?[\d,]{1,7} posts?", re.I)
_BUTTON = re.compile(r"[•*·]? ?(?:add bookmark|bookmark|thread starter|new|share|threadmarks?|op)?", re.I)
_FIGURE = re.compile(
    r"(?:joined|messages|posts|reaction score|likes(?: received)?|points|trophy points|location|pronouns|awards)\b:?"
    r"(?P<value>.{1,60})?",
    re.I,
)
_RANK = re.compile(
    r".{0,24}\b(?:member|moderator|administrator|admin|staff|game ?master|dungeon master|user|guest|banned|supporter"
    r"|validated|player|veteran|regular|newbie|poster)|[GD]M",
    re.I,
)
_POST_END = re.compile(r"Last edited|Reactions:|Likes:|(?:Like|Quote|Reply|Report| )+$", re.I)
_PROFILE_LINES = 24


@dataclass(slots=True)
class Header:
    """`start` and `end` are indexes of lines, and the post's own words begin at `end`. An unclear author is empty."""

    engine: str
    start: int
    end: int
    author: str
    when: str


def headers_in(lines: list[str]) -> list[Header]:
    headers: list[Header] = []
    for index, line in enumerate(lines):
        line = tidy(line)
        if 1 < len(line) < 160:
            floor = headers[-1].end if headers else 0
            header = _block(lines, index, floor) if "#" in line else None
            if header := header or _one_line(line, index):
                headers.append(header)
    return headers


def is_time(text: str) -> bool:
    return clock_in(text) is not None or day_in(text, False) is not None or _RELATIVE.match(text) is not None


def _one_line(line: str, index: int) -> Header | None:
    for engine, pattern in _ONE_LINE:
        found = pattern.fullmatch(line)
        if found and is_time(found["when"]):
            return Header(engine, index, index + 1, found["author"].strip(), found["when"])
    return None


def _block(lines: list[str], index: int, floor: int) -> Header | None:
    """XenForo and RPoL give several lines, which end with the post's number."""
    line = tidy(lines[index])
    numbered = _POST_NUMBER.fullmatch(line)
    if not numbered and not _RPOL_NUMBER.fullmatch(line):
        return None
    nearest = range(index - 1, max(floor, index - 2 * _PROFILE_LINES) - 1, -1)
    above = [(place, text) for place in nearest if not _BUTTON.fullmatch(text := tidy(lines[place]))]
    if _RPOL_NUMBER.fullmatch(line):
        return _rpol(above, index)
    if numbered and numbered["when"]:
        above.insert(0, (index, numbered["when"]))
    elif len(above) > 2 and above[0][1].isalpha() and not is_time(above[0][1]):
        del above[0]  # A button that this skin adds.
    if len(above) < 2 or len(above[0][1]) > 40 or not is_time(above[0][1]):
        return None
    start, author = _xenforo_author(above)
    return Header("xenforo", start, index + 1, author if _is_name(author) else "", above[0][1])


def _rpol(above: list[tuple[int, str]], index: int) -> Header | None:
    when = " ".join(text for _, text in reversed(above[:2]))
    for step, (_, text) in enumerate(above[:8]):
        if _RPOL_ROLE.fullmatch(text) and step + 1 < len(above):
            start, author = above[step + 1]
            return Header("rpol", start, index + 1, author, when)
    return Header("rpol", above[2][0], index + 1, above[2][1], when) if len(above) > 2 and is_time(when) else None


def _xenforo_author(above: list[tuple[int, str]]) -> tuple[int, str]:
    """From the date upwards come the author's figures, then banners and a title, then the name."""
    step = 1
    for place, (_, text) in enumerate(above[1:_PROFILE_LINES], 1):
        if (figure := _FIGURE.fullmatch(text)) and place <= step + (not figure["value"]):
            step = place + 1
    step = min(step, len(above) - 1)
    block = list(takewhile(lambda line: len(line[1]) <= 60 and not _POST_END.match(line[1]), above[step : step + 10]))
    for (_, name), (place, letter) in pairwise(block):
        if letter == name[0].upper():  # It stands in for a portrait.
            return place, name
    joined = block[:1] + [upper for _, upper in takewhile(lambda pair: pair[0][0] - pair[1][0] == 1, pairwise(block))]
    ranks = [place for place, (_, text) in enumerate(block[: max(len(joined), 1)]) if _RANK.fullmatch(text)]
    # The top of a short block is the name, unless the post above runs into it.
    if 1 < len(joined) <= 4 + (ranks[0] if ranks else 0) and _is_name(joined[-1][1]):
        return joined[-1]
    titled = ranks[0] if ranks else int(len(joined) > 1)
    while titled + 1 < len(block) and _RANK.fullmatch(block[titled][1]):
        titled += 1
    return block[titled] if titled < len(block) else above[step]


def _is_name(text: str) -> bool:
    prose = re.search(r"[:=,]|[a-z]{3}[.!?]$|^[(\"]|^[\d\W]+$", text)
    return len(text) <= 40 and len(text.split()) <= 5 and not prose

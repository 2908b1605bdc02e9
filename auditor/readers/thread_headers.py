"""Where each post starts, and who wrote it, in a thread that was copied from the browser as text."""

import re
from dataclasses import dataclass
from itertools import pairwise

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
    r"|validated|player|veteran|regular|newbie)|[GD]M",
    re.I,
)
_PROFILE_LINES = 24


@dataclass(slots=True)
class Header:
    """`start` and `end` are indexes of lines, and the post's own words begin at `end`."""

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
    if len(above) < 2 or len(above[0][1]) > 40 or not is_time(above[0][1]):
        return None
    start, author = _xenforo_author(above)
    return Header("xenforo", start, index + 1, author, above[0][1]) if len(author) <= 50 else None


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
    block = [above[step]]
    for place, text in above[step + 1 : step + 6]:
        if place != block[-1][0] - 1:
            break
        block.append((place, text))
    for (_, name), (place, letter) in pairwise(block):
        if letter == name[0].upper():  # It stands in for a portrait.
            return place, name
    if 1 < len(block) <= 4 and _is_name(block[-1][1]) and all(len(text) <= 60 for _, text in block):
        return block[-1]
    # No gap marks the block's top.
    titled = step
    while titled + 1 < len(above) and titled < step + 3 and _RANK.fullmatch(above[titled][1]):
        titled += 1
    if titled == step and step + 1 < len(above) and len(block) > 1 and _is_name(above[step + 1][1]):
        titled += 1
    return above[titled]


def _is_name(text: str) -> bool:
    return (
        len(text) <= 32
        and len(text.split()) <= 4
        and not re.search(r"[:=,]|[a-z]{3}[.!?]$|^[(\"]|^(?:Reply|Like)$", text)
    )

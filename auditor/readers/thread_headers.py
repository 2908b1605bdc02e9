"""Where each post starts, and who wrote it, in a thread that was copied from the browser as text."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from auditor.names import name_key
from auditor.readers.dates import clock_in
from auditor.readers.files import tidy
from auditor.readers.posts import Line
from auditor.readers.thread_authors import REACH, author_below, authors_above
from auditor.readers.thread_profiles import BUTTONS, is_detail, is_play, is_rank
from auditor.readers.thread_stamps import Stamp, headline, is_time, stamps_in
from grammars.chat import DICE_RESULT

_PLAIN = ("name and date", "date")
"""Layouts with no word or sign that only a forum writes."""
_QUOTABLE = ("paizo", "invision")
"""Layouts that a line within another forum's post might have."""
_NAMED_ABOVE = ("smf", "invision")
"""Layouts whose names are above the date, unless the copy has been put together by hand."""
_TELLING_POSTS = 40
_OPENING = 4
_SUBJECT = re.compile(r"(?:Re|AW): ", re.I)
_RPOL_ROLE = re.compile(r"(?:.{1,60}?\s+)??(?:[\w-]{1,20}, )?[\d,]{1,7} posts?", re.I)
_PAIZO_PROFILE = re.compile(
    r"\d+ (?:person|people) marked this as .{1,40}|(?:Male|Female|[MF]) [A-Z][^⇒]{0,300}[^.!?\"]|(?:Male|Female)"
)


@dataclass(slots=True)
class Header:
    """`start` and `end` are indexes of lines, and the post's own words begin at `end`. An unclear author is empty."""

    engine: str
    start: int
    end: int
    author: str
    when: str


def headers_in(lines: list[str]) -> list[Header]:
    written = _written(lines)
    stamps = [stamp for stamp in stamps_in(written) if stamp.layout not in _PLAIN]
    uses = Counter(stamp.layout for stamp in stamps)
    kept = [s for s in stamps if s.layout not in _QUOTABLE or uses[s.layout] > 1 or s.layout == stamps[0].layout]
    return _Thread(written, kept).headers()


def plain_headers_in(lines: list[str]) -> list[Header]:
    """Headers that are only a name and a date. A diary has those too, so people must take turns at writing."""
    written = _written(lines)
    stamps = stamps_in(written)
    for layout in _PLAIN:
        headers = _Thread(written, [stamp for stamp in stamps if stamp.layout == layout]).headers()
        authors = {name_key(header.author) for header in headers}
        timed = all(clock_in(header.when) is not None for header in headers)
        if len(authors) > 1 and "" not in authors and (timed or len(authors) < len(headers)):
            return headers
    return []


def opening_headers_in(lines: list[str]) -> list[Header]:
    """Headers of one line, in any arrangement, in a text that opens with one. All must be arranged as that one is."""
    opening = [" ".join(text.split()) for text in islice(filter(None, map(tidy, lines)), _OPENING)]
    # More than a title or a quote over the first would be a post, which that line ends and does not head.
    candidates = filter(None, map(headline, opening if opening and _byline(opening[0]) else opening[:2]))
    if (first := max(candidates, key=lambda found: bool(found.when), default=None)) is None:
        return []
    headers = [
        Header("handmade", index, index + 1, found.author, found.when)
        for index, text in _written(lines)
        if (found := headline(text)) and found.arrangement == first.arrangement
    ]
    at_the_top = not any(map(tidy, lines[: headers[0].start]))
    return headers if len({name_key(one.author) for one in headers}) > 1 and (at_the_top or first.when) else []


def _written(lines: list[str]) -> list[Line]:
    return [(index, " ".join(text.split())) for index, line in enumerate(lines) if (text := tidy(line))]


def _byline(text: str) -> str:
    """The name in `Post by Ana` or `Ana said:`."""
    found = headline(text)
    return found.author if found and sorted(found.arrangement) == ["name", "verb"] else ""


def _worth(authors: list[str]) -> int:
    names = [name_key(author) for author in authors if author and not is_play(author)]
    return 2 * len(names) - len(set(names))


class _Thread:
    def __init__(self, written: list[Line], stamps: list[Stamp]) -> None:
        self.written, self.stamps = written, stamps
        self.spacing = min((below[0] - above[0] for above, below in pairwise(written)), default=1)
        """A copy may have a blank line after every line."""

    def headers(self) -> list[Header]:
        headers = [self._named(at) for at, stamp in enumerate(self.stamps) if stamp.author]
        headers += filter(None, (self._rpol(at) for at, stamp in enumerate(self.stamps) if stamp.layout == "rpol"))
        for layout in ("smf", "invision", "numbered", "date", "month"):
            if places := [at for at, stamp in enumerate(self.stamps) if stamp.layout == layout]:
                if bylines := self._bylines_below(places):
                    headers += bylines
                    continue
                below = layout != "month" and self._names_are_below(places[:_TELLING_POSTS], layout)
                headers += map(self._named_below, places) if below else self._named_above(places)
        return sorted(headers, key=lambda header: header.end)

    def _above(self, at: int) -> list[Line]:
        first, floor = self.stamps[at].first, self.stamps[at - 1].last + 1 if at else 0
        return self.written[max(floor, first - REACH) : first][::-1]

    def _below(self, at: int) -> list[Line]:
        start = self.stamps[at].last + 1
        ceiling = self.stamps[at + 1].first if at + 1 < len(self.stamps) else len(self.written)
        return self.written[start : min(ceiling, start + REACH)]

    def _header(self, at: int, engine: str, author: str, start: int | None = None, more: int = 0) -> Header:
        stamp = self.stamps[at]
        start = self.written[stamp.first][0] if start is None else start
        engine = "forum" if stamp.layout in (*_PLAIN, "month") else engine
        return Header(engine, start, self.written[stamp.last + more][0] + 1, author, stamp.when)

    def _named(self, at: int) -> Header:
        stamp, more = self.stamps[at], 0
        for _, text in self._below(at)[:2] if stamp.layout == "paizo" else ():
            # The line under the name shows the character as it is today, not as it was when the post was written.
            if not _PAIZO_PROFILE.fullmatch(text) or DICE_RESULT.re.search(text):
                break
            more += 1
        return self._header(at, stamp.layout, stamp.author, more=more)

    def _bylines_below(self, places: list[int]) -> list[Header]:
        """A byline under every date, where no name is over the first. Else it opens a quote."""
        authors = [author for at in places for _, text in self._below(at)[:1] if (author := _byline(text))]
        if len(authors) < len(places) or self._named_above(places)[0].author:
            return []
        return [self._header(at, "forum", author, more=1) for at, author in zip(places, authors, strict=True)]

    def _names_are_below(self, places: list[int], layout: str) -> bool:
        """One order serves a whole thread: the one that gives more names, more of them again, and more profiles."""
        if not self._above(places[0]) and layout not in _NAMED_ABOVE:
            return True
        headers = self._named_above(places)
        above = [header.author for header in headers]
        below = [author_below(self._below(at)) for at in places]
        if layout in _NAMED_ABOVE:
            names = [found[1] for found in below if found]
            plays = sum(" " in name and is_play(name) for name in names)
            return not above[0] and len(names) == len(below) and 2 * plays < len(names)
        profiles_above = sum(any(is_detail(text) or is_rank(text) for _, text in self._above(at)[:1]) for at in places)
        profiles_below = sum(found is not None and found[0] > 1 for found in below)
        if headers[0].start == self.written[0][0] and all(above) and not profiles_below:
            return False
        return _worth([found[1] for found in below if found]) + profiles_below > _worth(above) + profiles_above

    def _named_below(self, at: int) -> Header:
        more, author = author_below(self._below(at)) or (0, "")
        return self._header(at, "forum" if self.stamps[at].layout in _NAMED_ABOVE else "vbulletin", author, more=more)

    def _named_above(self, places: list[int]) -> list[Header]:
        layout = self.stamps[places[0]].layout
        profiles = [self._above(at) for at in places]
        bylines = [[(index, name)] for lines in profiles for index, text in lines[:1] if (name := _byline(text))]
        if len(bylines) == len(profiles):
            profiles = bylines
        if layout == "smf" and any(lines and _SUBJECT.match(lines[0][1]) for lines in profiles):
            profiles = [lines[1:] if len(lines) > 1 else lines for lines in profiles]
        engine = "xenforo" if layout == "numbered" else layout
        return [
            self._header(at, engine, author[1], author[0]) if author else self._header(at, engine, "")
            for at, author in zip(places, authors_above(profiles, self.spacing), strict=True)
        ]

    def _rpol(self, at: int) -> Header | None:
        """From the number upwards come the time, the day, a line of the player's own, a role, and the name."""
        above = [line for line in self._above(at) if not BUTTONS.fullmatch(line[1])]
        when = " ".join(text for _, text in reversed(above[:2]))
        roles = (step + 1 for step, (_, text) in enumerate(above[:8]) if _RPOL_ROLE.fullmatch(text))
        name = next(roles, 2 if is_time(when) else len(above))
        if name >= len(above):
            return None
        return Header("rpol", above[name][0], self.written[self.stamps[at].last][0] + 1, above[name][1], when)

"""The lines that date or number a post, in a thread that was copied from the browser as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.readers.dates import clock_in, day_in
from auditor.readers.posts import Line
from auditor.readers.thread_profiles import BUTTONS, is_name, is_play
from grammars.chat import SESSION

_POST = r"(?:Unread |New )?Post(?:ed)?|Beitrag|Message|Mensaje|Bericht|Messaggio"
_BY = rf"(?:(?:{_POST}) ?)?(?:by|von|par|por|door|da|av|autor:)"
_BYLINES = (
    ("phpbb", re.compile(rf"{_BY} (?P<author>.{{1,60}}?) ?(?:»|>>) ?(?P<when>.{{4,60}})", re.I)),
    ("forum", re.compile(r".{3,80} - (?P<author>[^-].{0,39}?) - (?P<when>\d\d-\d\d-\d{4}(?:,? [\d:]{4,5} ?[AP]M)?)")),
    ("forum", re.compile(r"« ?(?:Reply #\d+ )?on: (?P<when>[^»]{4,50}?) by (?P<author>[^»]{1,60}?) ?»")),
    ("proboards", re.compile(r"Post(?:ed)? by:? (?P<author>.{1,60}) on (?P<when>.{4,60})", re.I)),
    ("phpbb", re.compile(r"(?:Post ?)?by (?P<author>.{1,60}) on (?P<when>.{4,30}\d:\d\d(?: ?[ap]m)?)", re.I)),
)
_NEAR_DAY = r"today|yesterday|heute|gestern|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_RELATIVE = re.compile(rf"{_NEAR_DAY}|.{{0,20}}\bago\b|just now", re.I)
_MONTH = r"[^\W\d_]{3,10}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_DATE = (
    r"(?:(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
    rf"(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|(?:{_MONTH} {_DAY}|{_DAY}[ -]{_MONTH})(?:,?[ -]\d{{4}})?)|{_NEAR_DAY})"
)
_CLOCK = r"(?:,| at|, at| -)? \d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_AGO = r"(?:(?:\d{1,2}|an?|one) (?:second|minute|hour|day|week|month|year)s?,? ){1,2}ago|just now"
_WHEN = rf"(?P<when>{_DATE}(?:{_CLOCK})?|{_AGO})"
_NUMBER = r"(?:Post:? )?#[\d,]{1,7}(?: \(permalink\))?"
_LINKS = r"(?:[ |·]{1,3}(?:Flag|List|FAQ|Reply|Report(?: post)?|Share|Quote|Zitieren|\(edited\))){0,6}[ |·]{0,3}"

_SMF = re.compile(
    r"(?:« ?(?:(?:Reply|Antwort) #\d+ )?|(?:Reply|Antwort) #\d+ )(?:on|am): (?P<when>[^»]{4,50}+)(?!» by ).*", re.I
)
_POSTED = re.compile(rf"(?:Post ?)?Posted(?::| on)? {_WHEN}{_LINKS}(?: Post subject:.*)?", re.I)
_DATED = re.compile(rf"(?:(?:Old|Unread|Posted) ){{0,2}}{_WHEN}{_LINKS}", re.I)
_NUMBERED = re.compile(rf"(?:(?P<when>.{{4,40}}?) )??{_NUMBER}{_LINKS}", re.I)
_NUMBER_FIRST = re.compile(rf"{_NUMBER} (?:[|·•-] )?(?P<rest>.{{4,60}})", re.I)
_NAMED = re.compile(rf"(?P<author>.{{1,40}}?),? (?P<when>{_DATE}{_CLOCK}|{_AGO}){_LINKS}", re.I)
_MONTH_AND_YEAR = re.compile(r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) ['’]\d\d")
_PAIZO = re.compile(r"(?:[a-z]{3} \d{1,2}, \d{4}|[a-z]{2,6}day), \d\d?:\d\d [ap]m", re.I)
_NO_AUTHOR = re.compile(
    r"(?:last )?(?:edit(?:ed)?|updated?|posted|joined|log(?:ged)?|saved|sent|start(?:ed)?|session|date)(?: \w+)?"
    r"|.*\b(?:on|at|by|of|until)",
    re.I,
)
_HEADLINE_PARTS = re.compile(
    r"(?<!\w)(?:(?P<number>(?:Post|Message|Reply|No\.) ?#?\d{1,7}\b(?![-/.:]\d)|#[\d,]{0,6}\d)"
    rf"|(?P<verb>(?:wrote|said|posted|writes) ?(?=:|on |at )|(?:{_POST}) by|From(?=:)|^by(?= ))"
    rf"|(?:by|on|at|date|posted|sent)(?!\w)|{_WHEN}(?: (?:GMT|UTC)\S*)?(?!\w))",
    re.I,
)
_ROLE_TAG = re.compile(r" ?[(\[](?:GM|DM|Keeper)$", re.I)
_MARKS = " ,:;|·•—–-=*~/[]()<>»«"
_RPOL_NUMBER = re.compile(r"(?:[•*·] ?)?msg #\d{1,7}", re.I)
_RPOL_CLOCK = re.compile(r"at \d\d:\d\d")


@dataclass(slots=True)
class Stamp:
    """`first` and `last` are places among the written lines. `author` is given only where the stamp names one."""

    layout: str
    first: int
    last: int
    when: str
    author: str = ""


@dataclass(slots=True)
class Headline:
    arrangement: tuple[str, ...]
    author: str
    when: str


def headline(text: str) -> Headline | None:
    """A line of nothing but one name, and a date, a post's number or a word such as `wrote`."""
    if len(text) > 120:
        return None
    arrangement, names, when, read_to = [], [], "", 0
    for part in (*_parts_of_a_headline(text), None):
        if name := text[read_to : part.start() if part else None].strip(_MARKS):
            arrangement.append("name")
            names.append(_ROLE_TAG.sub("", name))
        if part:
            arrangement += filter(None, [part.lastgroup])
            when, read_to = when or part["when"] or "", part.end()
    if len(names) != 1 or len(arrangement) < 2 or not is_name(names[0]) or _NO_AUTHOR.fullmatch(names[0]):
        return None
    may_be_play = is_play(names[0]) and "verb" not in arrangement and not {"number", "when"} <= set(arrangement)
    return None if may_be_play or ":" in names[0] else Headline(tuple(arrangement), names[0], when)


def _parts_of_a_headline(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while part := _HEADLINE_PARTS.search(text, at):
        is_a_name = part["when"] and not _is_date(part["when"])  # `Mira 14` has the form of `March 14`.
        at = part.start() + 1 if is_a_name else part.end()
        if not is_a_name:
            yield part


def stamps_in(written: list[Line]) -> list[Stamp]:
    stamps: list[Stamp] = []
    for place, (_, text) in enumerate(written):
        if 1 < len(text) < 160 and (not stamps or stamps[-1].last < place):
            stamp = (
                _byline(text, place) or _numbered(written, place) or _unnumbered(written, place) or _dated(text, place)
            )
            if stamp:
                if stamps and stamps[-1].last >= stamp.first:
                    stamps.pop()  # The date that this number belongs to.
                stamps.append(stamp)
    return stamps


def is_time(text: str) -> bool:
    return clock_in(text) is not None or day_in(text, False) is not None or _RELATIVE.match(text) is not None


def _is_date(text: str) -> bool:
    """Forums leave out the year while it is this one."""
    return is_time(text) or day_in(f"{text} 2000") is not None


def _byline(text: str, place: int) -> Stamp | None:
    for engine, pattern in _BYLINES:
        found = pattern.fullmatch(text)
        if found and is_time(found["when"]):
            return Stamp(engine, place, place, found["when"], found["author"].strip())
    return None


def _dated(text: str, place: int) -> Stamp | None:
    if _MONTH_AND_YEAR.fullmatch(text):
        return Stamp("month", place, place, "")
    for layout, pattern in (("smf", _SMF), ("invision", _POSTED), ("date", _DATED)):
        if (found := pattern.fullmatch(text)) and _is_date(found["when"]):
            return Stamp(layout, place, place, found["when"].strip())
    found = _NAMED.fullmatch(text)
    if not found or not is_name(author := found["author"]) or _NO_AUTHOR.fullmatch(author) or SESSION.re.match(text):
        return None
    author = whole.author if (whole := headline(text)) else author  # Without a post's number, say.
    return Stamp("paizo" if _PAIZO.fullmatch(found["when"]) else "name and date", place, place, found["when"], author)


def _numbered(written: list[Line], place: int) -> Stamp | None:
    """A post's number has its date on the same line, on the line above or on the line below."""
    text = written[place][1]
    if "#" not in text:
        return None
    if _RPOL_NUMBER.fullmatch(text):
        return Stamp("rpol", place, place, "")
    if (found := _NUMBER_FIRST.fullmatch(text)) and (when := _date_alone(found["rest"])):
        return Stamp("numbered", place, place, when)
    if not (found := _NUMBERED.fullmatch(text)):
        return None
    if found["when"]:
        return Stamp("numbered", place, place, found["when"]) if _may_be_date(found["when"]) else None
    above = [at for at in range(place - 1, max(place - 8, -1), -1) if not BUTTONS.fullmatch(written[at][1])]
    if len(above) > 1 and written[above[0]][1].isalpha() and not is_time(written[above[0]][1]):
        del above[0]  # A button that this skin adds.
    if above and (when := _date_alone(written[above[0]][1])):
        return Stamp("numbered", above[0], place, when)
    if place + 1 < len(written) and (when := _date_alone(written[place + 1][1])):
        return Stamp("numbered", place, place + 1, when)
    # The date may be in another language, or have the post's subject under it.
    dated = next((at for at in above[:1] if _may_be_date(written[at][1])), None)
    if dated is None and len(above) > 1 and clock_in(_date_alone(written[above[1]][1].rstrip(" -"))) is not None:
        dated = above[1]
    return None if dated is None else Stamp("numbered", dated, place, written[dated][1])


def _unnumbered(written: list[Line], place: int) -> Stamp | None:
    """An RPoL header whose number was not copied. It is marked where the number would start."""
    if not (place and _RPOL_CLOCK.fullmatch(written[place][1]) and _date_alone(written[place - 1][1])):
        return None
    numbered = any(_RPOL_NUMBER.fullmatch(text) for _, text in written[place + 1 : place + 5])
    return None if numbered else Stamp("rpol", place + 1, place, "")


def _date_alone(text: str) -> str:
    found = _DATED.fullmatch(text)
    return found["when"] if found and _is_date(found["when"]) else ""


def _may_be_date(text: str) -> bool:
    # `Mira, Mar 6, 2016` is how XenForo 1 ends a post, and would give each post to the next one's author.
    signs_off = "," in text and not _date_alone(text) and _date_alone(text.partition(", ")[2])
    return len(text) <= 40 and is_time(text) and not signs_off

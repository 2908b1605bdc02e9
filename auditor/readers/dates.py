"""Dates and times as forums and chat clients print them, in several languages."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import pairwise

# Each month's names in English, German, Dutch, French, Spanish, Portuguese, Italian, Polish and Russian. A word is
# the month whose name it starts, so abbreviations need no entry.
_MONTHS = (
    "january januar janner januari janvier enero janeiro gennaio stycznia января",
    "february februar februari fevrier febrero fevereiro febbraio lutego февраля",
    "march marz mrz maart mrt mars marzo marco marca марта",
    "april avril abril aprile kwietnia апреля",
    "may mai mei mayo maio maggio maja мая маи",
    "june juni juin junio junho giugno czerwca июня",
    "july juli juillet julio julho luglio lipca июля",
    "august augustus aout agosto sierpnia августа",
    "september septembre septiembre setembro settembre wrzesnia сентября",
    "october oktober octobre octubre outubro ottobre pazdziernika октября",
    "november novembre noviembre novembro listopada ноября",
    "december dezember decembre diciembre dezembro dicembre grudnia декабря",
)
_WORD = r"(?P<month>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|\.)?"
_NUMERIC = re.compile(r"(?<![\d:.])(\d{4}|\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})(?![\d:])")
_WORDED = (
    re.compile(rf"(?<![\d:]){_DAY}[ -](?:de |of )?{_WORD},?[ -](?:de )?'?(?P<year>\d{{4}}|\d\d)(?![\d:])", re.I),
    re.compile(rf"\b{_WORD} {{1,2}}{_DAY},? (?:[\d:]{{8}} (?:[A-Z]{{3,4}} )?)?'?(?P<year>\d{{4}}|\d\d)(?![\d:])", re.I),
)
_CLOCK = re.compile(r"(?<![\d:+])(\d{1,2})[:h](\d\d)(?::(\d\d))?(?!\d)(?: ?([ap])\.? ?m\b)?", re.I)


def seconds_of(hour: int, minute: int, half: str | None) -> int | None:
    """Seconds since midnight. `half` is the A or P of a twelve-hour clock."""
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in "Pp" else 0)
    return hour % 24 * 3600 + minute * 60 if hour <= 24 and minute < 60 else None


def clock_in(text: str) -> int | None:
    found = _CLOCK.search(text)
    if not found:
        return None
    seconds = seconds_of(int(found[1]), int(found[2]), found[4])
    return None if seconds is None else seconds + min(int(found[3] or 0), 59)


@lru_cache(maxsize=1024)
def _month(word: str) -> int | None:
    plain = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))
    fits = [number for number, names in enumerate(_MONTHS, 1) if f" {plain}" in f" {names}"]
    return fits[0] if len(fits) == 1 else None


def _date(year: str, month: int, day: int) -> date | None:
    number = int(year)
    if len(year) <= 2:
        number += 1900 if number >= 80 else 2000
    try:
        return date(number, month, day) if 1970 <= number < 2200 else None
    except ValueError:
        return None


def day_in(text: str, day_first: bool | None = None) -> date | None:
    """The date in a text. One such as 3/2/2024 is unknown unless the order of day and month is given."""
    if found := _NUMERIC.search(text):
        first, mark, second, last = found.groups()
        if len(first) == 4:
            return _date(first, int(second), int(last))
        european, american = _date(last, int(second), int(first)), _date(last, int(first), int(second))
        if european is None or american is None or european == american:
            return european or american
        return european if day_first or mark == "." else None if day_first is None else american
    for pattern in _WORDED:
        if (found := pattern.search(text)) and (month := _month(found["month"])):
            return _date(found["year"], month, int(found["day"]))
    return None


def day_comes_first(stamps: Iterable[str]) -> bool | None:
    """One order of day and month for a whole file, or None if its stamps do not tell."""
    dated = [(stamp, found) for stamp in stamps if (found := _NUMERIC.search(stamp)) and len(found[1]) < 4]
    for _, found in dated:
        if (int(found[1]) > 12) != (int(found[3]) > 12):
            return int(found[1]) > 12
    dates = list(dict.fromkeys(found[0] for _, found in dated))

    def disorder(day_first: bool) -> tuple[int, int]:
        days = [day for text in dates if (day := day_in(text, day_first))]
        steps = [(later - earlier).days for earlier, later in pairwise(days)]
        return sum(step < 0 for step in steps), sum(map(abs, steps))

    if disorder(True) != disorder(False):
        return disorder(True) < disorder(False)
    # Only American settings write both AM or PM in capitals and the month first.
    return False if any(re.search(r"\d ?[AP]\.?M\b", stamp) for stamp, _ in dated) else None

"""Chat logs as text: AOL, AIM, Pidgin, Trillian and IRC clients."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property
from operator import itemgetter
from typing import Any

from auditor.names import name_key
from auditor.readers.dates import day_comes_first, day_in, seconds_of
from auditor.readers.markup import without_tags
from auditor.readers.repeats import set_aside_repeats
from auditor.readers.speakers import Speakers, could_be_name
from auditor.transcript import Message, Notice, Transcript
from grammars.chat import FIELDS, NOTICE, ROLLS, SESSION, STAMP_AFTER, STAMP_FIRST, UNSTAMPED
from grammars.rollers.host import HOST_ROLL, is_host

Row = tuple[Any, ...]
"""A line's date, time, second, half, name and text. All but the text may be None."""

_HOST = "OnlineHost"
_TIME, _NAME, _TEXT = map(FIELDS.index, ("time", "name", "text"))
_NOON = 12 * 3600
_EMOTE = re.compile(r"(?:\*{1,3}|•)[ \t]{0,3}(?=[^\s*])")
_CLIENT = re.compile(r"\*{3}\s|\*\s+(?:Now|Topic|Set|You|ChanServ|Disconnected|Loaded)\b")
_RULE = re.compile(r"[-=_*~#. ]{5,}|---+|===+|```")
_FACES = re.compile(r"[\d ,]+")
_UNFINISHED_ROLL = re.compile(r".{0,60}\brolled\b.*|[\w ]{0,32}", re.I)
_SCREEN_NAME = re.compile(r"[a-z][A-Z]|[a-z]\d\d|_")
_FIGURES = re.compile(r"\d+ ?(?:hp\b|stars?\b|/ ?\d)|[★☆]|(?:hp|dc) ?\d", re.I)
_TITLE = re.compile(r"(?:the )?(?:[dg]m|keeper|proctor|narrator|game ?master)\b", re.I)
_ENDED = tuple('.!?):"*~]')
_STRETCH = 4
"""So many lines in a row without stamps, in a stamped log, mean that the stamps were switched off."""


def rows_of(lines: Sequence[str]) -> list[Row]:
    """Each line's fields, as the `LINE` grammar gives them."""
    first, after, unstamped = STAMP_FIRST.re.match, STAMP_AFTER.re.match, UNSTAMPED.re.match
    numbers = {token.re: [token.re.groupindex[f] for f in FIELDS] for token in (STAMP_FIRST, STAMP_AFTER, UNSTAMPED)}
    pick = {pattern.pattern: itemgetter(*(n - 1 for n in group)) for pattern, group in numbers.items()}
    pick_first, pick_after, pick_unstamped = pick.values()
    rows: list[Row] = []
    for line in map(str.strip, lines):
        # Every stamp has a digit beside its first colon, or else a bracket.
        before = line.partition(":")[0]
        maybe_stamped = before[-1:].isdigit() or "(" in before or "[" in before
        if maybe_stamped and (found := first(line)):
            rows.append(pick_first(found.groups()))
        elif maybe_stamped and (found := after(line)):
            rows.append(pick_after(found.groups()))
        elif found := unstamped(line):
            rows.append(pick_unstamped(found.groups()))
        else:
            rows.append((None, None, None, None, None, line))
    return rows


def read_chat(lines: list[str], numbers: Sequence[int] | None = None) -> Transcript:
    """`numbers` are the lines' own, where they are a part of something longer."""
    return _Chat(lines, numbers or range(1, len(lines) + 1)).read()


class _Chat:
    def __init__(self, lines: list[str], numbers: Sequence[int]) -> None:
        self.lines, self.numbers = lines, numbers
        self.rows = rows = rows_of(lines)
        self.log = Transcript("chat", lines, [], 0)
        stamped = Counter([row[_NAME] for row in rows if row[_TIME] and row[_NAME]])
        bare = Counter([row[_NAME] for row in rows if not row[_TIME] and row[_NAME]])
        self.stamped = stamped.total() * 10 > bare.total()
        self.speakers = Speakers(
            stamped if self.stamped else bare, self.stamped, lambda name: name_key(name) in self.rollers
        )
        self.host_is_stamped = any(map(is_host, stamped))
        self.has_host = self.host_is_stamped or any(map(is_host, bare))
        self.day_first = day_comes_first(dict.fromkeys(f"{row[0]} 1 {row[3]}M" for row in rows if row[0]))
        self.days: dict[str, date | None] = {}
        self.day: date | None = None
        self.open: Message | None = None
        """The message that a line with no prefix would continue."""
        self.wrapped: dict[int, list[tuple[int, str]]] = {}
        self.emotes: set[int] = set()
        self.unstamped_until, self.off = -1, False

    @cached_property
    def rollers(self) -> set[str]:
        return {
            name_key(row[_TEXT].partition(" rolled ")[0]) for row in self.rows if row[_NAME] and is_host(row[_NAME])
        }

    def read(self) -> Transcript:
        log, spelling, stamped = self.log, self.speakers.spelling, self.stamped
        hosts = {name for name in spelling.values() if is_host(name)}
        minutes: dict[tuple[str, str | None], int | None] = {}
        messages, latest = log.messages, 0
        for index, (number, (day, time, second, half, name, text)) in enumerate(
            zip(self.numbers, self.rows, strict=True)
        ):
            clock = None
            if time:
                if (clock := minutes.get((time, half))) is None:
                    clock = minutes[time, half] = seconds_of(int(time[:-3]), int(time[-2:]), half)
                if clock is not None:
                    if second:
                        clock += int(second)
                    if day or clock < latest - _NOON:
                        self._turn_day(day)
                    latest = clock
            speaker = spelling.get(name) if time or not stamped else None
            if speaker is None or (speaker in hosts and "-sided" not in text):
                said = self._odd_line(index, speaker)
                if said is None:
                    continue
                speaker, text = said
            if "[" in text or "**" in text:
                text = without_tags(text)
            self.open = message = Message(number, speaker, [(number, text)], clock, self.day)
            messages.append(message)
        self._finish(twelve_hour=all(not half and 0 < int(time[:-3]) <= 12 for time, half in minutes))
        return log

    def _finish(self, twelve_hour: bool) -> None:
        log = self.log
        for message in log.messages if twelve_hour or self.wrapped else ():
            message.twelve_hour = twelve_hour and message.clock is not None
            if more := self.wrapped.get(message.line):
                text = " ".join([message.parts[0][1], *(text for _, text in more)])
                if message.line in self.emotes:
                    text = f"::{text[2:].replace('::', '', 1)}::"
                message.parts = [(message.line, without_tags(text))]
        set_aside_repeats(log, self.speakers)
        log.count = len(log.messages)
        log.day = log.day or next((message.day for message in log.messages if message.day), None)

    def _turn_day(self, written: str | None) -> None:
        if written:
            if written not in self.days:
                self.days[written] = day_in(written, self.day_first)
            self.day = self.days[written]
        elif self.day:
            self.day += timedelta(days=1)

    def _odd_line(self, index: int, speaker: str | None) -> tuple[str, str] | None:
        """The speaker and words of a line with no usual prefix, or None once it is filed as something else."""
        _, time, _, _, name, text = self.rows[index]
        number, line = self.numbers[index], self.lines[index].strip()
        if not line:
            return None
        if name and is_host(name):
            if self._notice(number, text) or not _UNFINISHED_ROLL.fullmatch(text):
                self._other(number)
                return None
            if speaker or not self.host_is_stamped or not self._continues() or self._stamps_are_off(index):
                return self.speakers.add(name), text
        elif time and (self.stamped or line[0] in "[("):
            return self._stamped(number, line[line.rindex(name, 0, len(line) - len(text)) :] if name else text)
        elif name and self._is_new_speaker(index):
            return self.speakers.add(name), text
        return self._bare(number, line)

    def _stamped(self, number: int, text: str) -> tuple[str, str] | None:
        if HOST_ROLL.re.match(text) and text[0] != "*":
            return _HOST, text
        if not self._notice(number, text) and not SESSION.re.match(text):
            if emote := _EMOTE.match(text):
                name, _, act = text[emote.end() :].replace("\t", " ").partition(" ")
                name, act = self.speakers.split(text[emote.end() :]) or (name, act)
                # IRC clients mark their own lines as they mark emotes.
                if act and (self.speakers.find(name) or not _CLIENT.match(text)):
                    self.emotes.add(number)
                    return self.speakers.add(name), f"::{act.strip()}::"
            elif rolls := ROLLS.re.match(text):
                return self.speakers.add(rolls["name"]), rolls["text"]
        self._other(number)
        return None

    def _bare(self, number: int, line: str) -> tuple[str, str] | None:
        if SESSION.re.match(line) or _RULE.fullmatch(line):
            self._title(number, line)
            return None
        if self._notice(number, line, strict=True):
            self._other(number)
            return None
        after_host = self.open is not None and is_host(self.open.speaker)
        if roll := HOST_ROLL.re.match(line):
            if (not self.has_host and could_be_name(roll["name"])) or (after_host and not self._continues()):
                return _HOST, line
        elif said := self._unprefixed(line):
            return said
        if self.open and (self._continues() or _FACES.fullmatch(line)):
            self.wrapped.setdefault(self.open.line, []).append((number, line))
        elif self.log.messages:
            self.log.set_aside[number] = "unread"
        else:
            self._title(number, line)
        return None

    def _unprefixed(self, line: str) -> tuple[str, str] | None:
        """An emote or a `Name rolls` line, which in a log without stamps looks much like a wrapped line."""
        if emote := _EMOTE.match(line):
            known = None if self.stamped or line.endswith("*") else self.speakers.split(line[emote.end() :])
            return (known[0], f"::{known[1]}::") if known else None
        rolls = ROLLS.re.match(line)
        if rolls and re.search(r"[\d★☆]", rolls["text"]):
            name = rolls["name"]
            if self.speakers.find(name) or (":" in line and name[0].isupper() and could_be_name(name)):
                return self.speakers.add(name), rolls["text"]
        return None

    def _continues(self) -> bool:
        """Whether the last message can go on. The host's does not, once it has its dice."""
        if self.open is None:
            return False
        if not is_host(self.open.speaker):
            return True
        more = self.wrapped.get(self.open.line, [])
        return len(more) < 3 and not HOST_ROLL.re.match(" ".join(text for _, text in self.open.parts + more))

    def _is_new_speaker(self, index: int) -> bool:
        name, text = self.rows[index][_NAME:]
        if self.stamped:
            return could_be_name(name) and self._stamps_are_off(index)
        if self.speakers.find(name):
            return True
        line = self.lines[index].strip()
        if not could_be_name(name) or ROLLS.re.match(name) or not line.removesuffix(text)[-1:].isspace() or not text:
            return False
        before = self.lines[index - 1].rstrip() if index else ""
        if self.open is None or line[0] == "<" or ":\t" in line or is_host(self.open.speaker) or _TITLE.match(name):
            return True
        # Somebody who speaks only once, unless this is a monster's figures or the line above broke off.
        if _FIGURES.match(text):
            return bool(_SCREEN_NAME.search(name) or _FIGURES.match(self.open.parts[0][1]))
        broke_off = len(before) >= 60 and not before.endswith(_ENDED)
        unclosed = before.count("(") > before.count(")") or before.count("::") % 2 == 1
        return not (broke_off and (unclosed or (" " in name and name.split()[-1].islower())))

    def _stamps_are_off(self, index: int) -> bool:
        if index > self.unstamped_until:
            end = next((i for i in range(index, len(self.rows)) if self.rows[i][_TIME]), len(self.rows))
            names = Counter(row[_NAME] for row in self.rows[index:end] if row[_NAME] and could_be_name(row[_NAME]))
            self.unstamped_until = end
            self.off = names.total() >= _STRETCH and 1 < len(names) < names.total()
        return self.off

    def _notice(self, number: int, text: str, strict: bool = False) -> bool:
        """File an arrival, a departure or a change of name. A wrapped line of a story may read like one."""
        found = NOTICE.re.match(text)
        if not found:
            return False
        name = found["name"]
        story = self.stamped or (" has " not in text and not found["new_name"] and not self.speakers.find(name))
        if strict and (not could_be_name(name) or (story and self._continues() and text[0] not in "*-")):
            return False
        self.log.notices.append(Notice.of(number, found.groupdict() | {"name": self.speakers.find(name) or name}))
        return True

    def _other(self, number: int) -> None:
        notices = self.log.notices
        if not notices or notices[-1].line != number:
            notices.append(Notice(number, "other"))
        self.open = None

    def _title(self, number: int, line: str) -> None:
        self.log.set_aside[number] = "title"
        self.open = None
        if day := day_in(line, self.day_first if self.day_first is not None else day_comes_first([line])):
            self.day = day
            self.log.day = self.log.day or day

"""Rolls inside a message: a bot's, a forum roller's, or a person's own."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise

from auditor.script.events import Origin, Roll, Script, Speech
from auditor.script.labels import split_label, tidy_label, tidy_speech
from auditor.script.people import People, false_bots, is_known_bot, resembles, unmarked_bots
from auditor.transcript import Message
from grammars.rollers import Found, rolls_in, unglued
from grammars.rollers.dice import Throw, numbers_in, span_of
from grammars.rollers.host import HOST_TEXT, imitates_host, is_host

_REACH = 500
"""How many rolls back a repeated one is looked for."""
_NEAR = 6
"""How many messages back a command to a bot, or a roll that someone restates, is looked for."""
_HOST_PREFIX = re.compile(
    r"(?:[\[(][^\[\]()]{4,30}[\])] ?)?(?P<host>\S{0,12}\s?\S{4,16})(?: ?[\[(][^\[\]()]{4,30}[\])])?:\s{0,9}"
    r"(?P<name>[^\s:][^:\n]{0,47})?$"
)
_MENTION = re.compile(r"^@(.{1,48}?) {0,3}(?:🎲|:game_die:)?$", re.M)
_NAMED = re.compile(r"@?(\S.{0,47}?)[,:]? roll(?:s|ed):? ?\Z", re.I)


@dataclass(slots=True)
class _Span:
    """Roller text, and the rolls that it adds: none if it only repeats earlier ones."""

    start: int
    end: int
    rolls: list[Roll]
    takes_label: bool = False
    stamp: str = ""


class RollReader:
    def __init__(self, script: Script, people: People, hosts: dict[str, Origin]) -> None:
        self.script, self.people, self.hosts = script, people, hosts
        self.messages, self.posts = script.transcript.messages, script.transcript.posts
        self.has_host = Origin.ROLLER in hosts.values()
        self.false_bots = false_bots(self.messages)
        self.bots = set(hosts) | self.false_bots | (set() if self.posts else unmarked_bots(self.messages))

    def read(self, index: int, message: Message) -> None:
        texts = [unglued(text) for _, text in message.parts]
        self.index, self.message, self.text = index, message, "\n".join(texts)
        self.starts = [0, *accumulate(len(text) + 1 for text in texts)]
        spans = [self._host_text(found) for found in HOST_TEXT.re.finditer(self.text)]
        # Where the host rolls, dice that a person types are talk about its rolls.
        all_found = rolls_in(self.text, typed=self.posts or not self.has_host or self._is_bot())
        firm = {(d.count, d.sides) for f in all_found if f.layout.writer != "anyone" for t in f.throws for d in t.dice}
        firm |= {(roll.count, roll.sides) for span in spans for roll in span.rolls}
        spans += filter(None, (self._roller_text(found, firm) for found in all_found))
        events = self._events(sorted(spans, key=lambda span: span.start))
        self.script.events += events
        self.script.rolls += [event for event in events if isinstance(event, Roll)]

    def _line_at(self, offset: int) -> int:
        return self.message.parts[bisect_right(self.starts, offset) - 1][0]

    def _events(self, spans: list[_Span]) -> list[Roll | Speech]:
        events: list[Roll | Speech] = []
        at = 0
        for span in spans:
            if span.end <= at:
                continue
            above, newline, before = self.text[at : max(at, span.start)].rpartition("\n")
            if span.takes_label:
                before, label = split_label(before, after_roll=at > 0 and not newline)
                for roll in span.rolls:
                    roll.label = roll.label or tidy_label(label)
            events += self._speech(at, above + newline + before)
            events += span.rolls
            at = span.end
        events += self._speech(at, self.text[at:])
        _oldest_first(events, [span for span in spans if span.stamp])
        return events

    def _speech(self, at: int, text: str) -> list[Speech]:
        said = []
        for piece in text.split("\n"):
            place = bisect_right(self.starts, at) - 1
            line, whole = self.message.parts[place]
            words = piece if piece == whole else tidy_speech(piece)
            if words and not (_MENTION.match(words) and self._is_bot()):
                said.append(Speech(line, self.message.speaker, words, self.message.line))
            at += len(piece) + 1
        return said

    def _host_text(self, found: re.Match[str]) -> _Span:
        speaker = self.message.speaker
        start, name, prefixed = self._host_prefix(found.start())
        count, faces = int(found["count"]), tuple(numbers_in(found["faces"]))
        if len(faces) > count and re.match(" ?[a-z]", self.text[found.end() : found.end() + 2], re.I):
            faces = faces[:-1]  # `dice: 48 26, 10 points`
        roll = Roll(self._line_at(found.start()), speaker, count, int(found["sides"]), faces)
        in_post = self.posts and self.message.pasted_in is None
        named = name and self.people.like(name)
        roll.roller = named or (name if name and not in_post else speaker)
        if found["total"]:
            roll.source, roll.total = "gaia", int(found["total"])
        if speaker in self.hosts:
            roll.origin = self.hosts[speaker]
        elif self._is_bot():
            self._credit(roll, name)
        elif (roll.roller != speaker or not in_post) and self._repeats(roll, name if prefixed or named else ""):
            return _Span(start, found.end(), [])
        elif in_post:
            roll.origin = Origin.ROLLER if found["total"] else Origin.TYPED
        else:
            # With no host in the room, and no claim to be it, nobody is being imitated.
            roll.origin = Origin.IMITATED if prefixed or (self.has_host and not found["total"]) else Origin.TYPED
        if roll.origin is not Origin.ROLLER:
            roll.speaker = speaker
        return _Span(start, found.end(), [roll], takes_label=in_post)

    def _host_prefix(self, at: int) -> tuple[int, str, bool]:
        """Where host text starts, whom it names, and whether it claims to come from the host."""
        floor = max(self.text.rfind("\n", 0, at) + 1, at - 140)
        before = self.text[floor:at].rstrip()
        for word in re.finditer(r"[\[(]\d|(?<!\w)\w", before):
            prefix = _HOST_PREFIX.match(before, word.start())
            if prefix and (is_host(prefix["host"]) or imitates_host(prefix["host"])):
                if " " in prefix["host"] and is_host(prefix["host"].split()[-1]):
                    continue
                return floor + word.start(), prefix["name"] or "", True
        if known := self.people.ending(before):
            return floor + known[1], known[0], False
        alone = re.fullmatch(r"(?!I$|[sS]?[hH]e$)[^\W\d][\w.' -]{2,31}", before) and len(before.split()) <= 3
        if alone and (self.posts or self.message.speaker in self.hosts or self._is_bot() or self.people.like(before)):
            return floor, before, False
        return at, "", False

    def _repeats(self, roll: Roll, name: str) -> bool:
        return any(
            (earlier.count, earlier.sides) == (roll.count, roll.sides)
            and earlier.faces[: len(roll.faces)] == roll.faces[: len(earlier.faces)]
            and (not name or earlier.roller == roll.roller or resembles(name, earlier.roller))
            for earlier in islice(reversed(self.script.rolls), _REACH)
        )

    def _roller_text(self, found: Found, firm: set[tuple[int, int]]) -> _Span | None:
        speaker, layout = self.message.speaker, found.layout
        line = self._line_at(found.dice_at)
        rolls = [roll for throw in found.throws for roll in _rolls_of(throw, line, speaker, found)]
        lead = _NAMED.match(self.text, self.starts[bisect_right(self.starts, found.start) - 1], found.start)
        if lead and not found.name and self.people.exactly(lead[1]):
            found = replace(found, start=lead.start(), name=lead[1], label="")
        # A character's proxy is a bot too, but what it posts is a person's typing.
        by_a_bot = self._is_bot() and layout.name not in ("typed", "typed-loosely")
        if by_a_bot or is_known_bot(speaker) or speaker in self.false_bots:
            mention = _MENTION.findall(self.text[max(0, found.start - 2000) : found.start])
            for roll in rolls:
                self._credit(roll, found.name or (mention[-1] if mention else ""))
                if speaker in self.false_bots:
                    roll.origin, roll.speaker = Origin.LOOKALIKE, speaker
        elif layout.writer == "anyone" and self._restates(rolls, firm):
            return None
        else:
            name = found.name.partition(", on behalf of ")[0]
            roller = (name and self.people.exactly(name)) or speaker
            for roll in rolls:
                roll.roller = roller
                if layout.writer != "forum" or not self.posts:
                    roll.origin, roll.speaker = Origin.TYPED, speaker
            may_be_repeat = roller != speaker or (not self.posts and layout.writer == "bot")
            if may_be_repeat and all(self._repeats(roll, name) for roll in rolls):
                rolls = []
        return _Span(found.start, found.end, rolls, found.label is None, found.stamp)

    def _restates(self, rolls: list[Roll], firm: set[tuple[int, int]]) -> bool:
        """`2d56 = 10` beside a roller's 2d56 is talk about that roll, and not another one."""
        dice = {(roll.count, roll.sides) for roll in rolls}
        if dice & firm:
            return True
        if self.posts and self.message.pasted_in is None:
            # Someone who goes over an earlier roll in a later post gives the same figure for it.
            since = self.messages[max(0, self.index - 2)].line
            recent = [r for r in self.script.rolls[-20:] if r.line >= since and not r.source.startswith("typed")]
            last = rolls[-1]
            return any(r.dice == last.dice and last.total in (r.total, sum(r.faces)) for r in recent)
        since = self.messages[max(0, self.index - _NEAR)].line
        return self.has_host or any(
            roll.origin is Origin.ROLLER and (roll.count, roll.sides) in dice and roll.line >= since
            for roll in self.script.rolls[-20:]
        )

    def _is_bot(self) -> bool:
        return self.message.bot or self.message.speaker in self.bots or is_known_bot(self.message.speaker)

    def _credit(self, roll: Roll, nickname: str) -> None:
        if self.message.caller:
            roll.roller = self.message.caller
            return
        earlier = (self.messages[index] for index in range(self.index - 1, max(-1, self.index - _REACH), -1))
        others = (m for m in earlier if m.speaker != self.message.speaker and m.speaker not in self.bots)
        before = list(islice(others, _NEAR))
        spoke = next((message.speaker for message in before if not is_known_bot(message.speaker)), "")
        if nickname:
            self.people.credit(roll, nickname, spoke)
        elif actor := self._actor():
            roll.roller = actor
        else:
            dice = re.compile(rf"d{roll.sides}(?!\d)", re.I)
            asked = [message for message in before if any(dice.search(text) for _, text in message.parts)]
            answered = self.script.rolls[-1].line if self.script.rolls else 0
            waiting = [message.speaker for message in asked if message.parts[-1][0] > answered]
            roll.roller = waiting[-1] if waiting else spoke or self.message.speaker

    def _actor(self) -> str | None:
        """The poster whom an embed's title names: `Mira attacks with a Longsword!`"""
        title = re.match(r"(.{1,48}?) (?:attacks|casts|makes|rolls|uses|swings)\b", self.text)
        return self.people.like(title[1]) if title else None


def _rolls_of(throw: Throw, line: int, roller: str, found: Found) -> list[Roll]:
    label = tidy_label(throw.label or found.label or "")
    rolls = [
        Roll(line, roller, dice.count, dice.sides, dice.faces, Origin.ROLLER, found.layout.name, dice.dropped)
        for dice in throw.dice
    ]
    for roll, dice in zip(rolls, throw.dice, strict=True):
        roll.label, roll.expression, roll.subtracted = label, throw.expression, dice.subtracted
    last = rolls[-1]
    last.modifier, last.total = throw.modifier, throw.total
    low, high = span_of(throw.dice)
    least, most = (sum(last.faces),) * 2 if last.faces else (last.count, last.count * last.sides)
    added = low if throw.total is None else min(max(throw.total - throw.modifier, low), high)
    last.carried = added - min(max(added - (low - least), least), most)
    return rolls


def _oldest_first(events: list[Roll | Speech], stamped: list[_Span]) -> None:
    """RPoL's roller lists the newest roll first, and people paste its lines as they stand."""
    if len(stamped) < 2 or len({span.stamp.partition(",")[2] for span in stamped}) > 1:
        return
    times = [span.stamp.zfill(len(span.stamp.partition(",")[2]) + 6) for span in stamped]
    if times[0] > times[-1] and all(earlier >= later for earlier, later in pairwise(times)):
        rolls = [roll for span in reversed(stamped) for roll in span.rolls]
        moved, replacements = set(rolls), iter(rolls)
        events[:] = [next(replacements) if event in moved else event for event in events]

"""Tells when a log repeats an earlier one, in whatever format and by whatever clock.

A scene is known by its dice: two logs do not share a run of a dozen rolls by chance. A log with fewer than that is
known by its words as well.
"""

import hashlib
import json
import math
import sqlite3
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from auditor.compare.copies import gist, outcome
from auditor.names import name_key
from auditor.script import Origin, Roll
from auditor.transcript import Message, Transcript
from grammars.rollers.host import is_host

_SURE_BITS = 40
"""A run of rolls that has one chance in 2**40 is not met twice among a million."""
_OPENING_BITS = 12
"""Enough, along with the same opening words, to tell that one short log is the start of another."""
_TYPED_BITS = 2
"""A typed total may be no more than a count of stars."""
_OPENING_MESSAGES = 3
_STRAY_ROLLS = 6
"""So few unmatched rolls inside a shared stretch were reordered or altered, and are not new play."""


class Probe(NamedTuple):
    key: int
    start: int
    end: int
    """The rolls that a match shows to be repeated, as a slice."""
    sure: bool = True
    """If not, logs of different days do not match."""


@dataclass(slots=True)
class Trace:
    """What a log is known by."""

    day: date | None
    keys: list[int]
    """What later logs can find it by."""
    probes: list[Probe]
    """What it looks for among earlier logs."""


@dataclass(slots=True)
class Match:
    logs: list[int] = field(default_factory=list)
    """The earlier logs, by number, the one that shares most first."""
    rolls: set[int] = field(default_factory=set)


def trace_of(transcript: Transcript, rolls: list[Roll]) -> Trace:
    throws = [f"{name_key(roll.roller)} {outcome(roll)}" for roll in rolls]
    bits = [_bits(roll) for roll in rolls]
    probes = [Probe(_key(*throws[start:end]), start, end) for start, end in _runs(bits)]
    keys = [probe.key for probe in probes]
    short = not probes
    if short:
        keys.append(_key("text", *throws, *_words(transcript.messages)))
        probes.append(Probe(keys[-1], 0, len(rolls), sure=False))
    first = bisect_left(transcript.messages, rolls[0].line if rolls else 0, key=attrgetter("line"))
    opening = _words(transcript.messages[max(first - _OPENING_MESSAGES, 0) : first])
    total = 0.0
    for end, more in enumerate(bits, 1):
        total += more
        if total >= _SURE_BITS:
            break
        if total >= _OPENING_BITS:
            starts, is_all = (_key(kind, *opening, *throws[:end]) for kind in ("starts", "is all"))
            keys.append(starts)
            probes.append(Probe(is_all, 0, end, sure=False))
            if end == len(rolls):
                keys.append(is_all)
                probes.append(Probe(starts, 0, end, sure=False))
    return Trace(transcript.day, keys, probes)


def _bits(roll: Roll) -> float:
    a_die = math.log2(max(roll.sides, 1))
    if roll.faces or roll.total is None:
        return a_die * len(roll.faces)
    return a_die if roll.origin is Origin.ROLLER else _TYPED_BITS


def _runs(bits: list[float]) -> Iterator[tuple[int, int]]:
    """Up to each roll, the shortest run that is unlikely enough."""
    start, total = 0, 0.0
    for end, more in enumerate(bits, 1):
        total += more
        while total - bits[start] >= _SURE_BITS:
            total -= bits[start]
            start += 1
        if total >= _SURE_BITS and more:
            yield start, end


def _words(messages: list[Message]) -> list[str]:
    spoken = (message for message in messages if not is_host(message.speaker))
    return [f"{name_key(message.speaker)} {gist(' '.join(text for _, text in message.parts))}" for message in spoken]


def _key(*parts: str) -> int:
    return int.from_bytes(hashlib.blake2b("\n".join(parts).encode(errors="replace"), digest_size=7).digest())


class Scenes:
    """The logs seen so far. SQLite holds a key in a sixth of the memory that a dict takes, and there is one a roll."""

    def __init__(self) -> None:
        self._days: dict[int, date | None] = {}
        self._index = sqlite3.connect(":memory:")
        self._index.execute("CREATE TABLE seen (key INTEGER, log INTEGER, PRIMARY KEY (key, log)) WITHOUT ROWID")

    def close(self) -> None:
        self._index.close()

    def meet(self, log: int, trace: Trace) -> Match:
        """What a log shares with earlier ones. It is remembered in its turn."""
        having: defaultdict[int, list[int]] = defaultdict(list)
        wanted = json.dumps([probe.key for probe in trace.probes])
        for key, earlier in self._index.execute(
            "SELECT key, log FROM seen WHERE key IN (SELECT value FROM json_each(?)) ORDER BY log", [wanted]
        ):
            having[key].append(earlier)
        shares: Counter[int] = Counter()
        rolls: set[int] = set()
        known = set()
        for probe in trace.probes if having else ():
            twins = (other for other in having[probe.key] if probe.sure or self._same_day(other, trace.day))
            if (earlier := next(twins, None)) is not None:
                shares[earlier] += 1
                rolls.update(range(probe.start, probe.end))
                known.add(probe.key)
        self._days[log] = trace.day
        fresh = json.dumps([key for key in trace.keys if key not in known])
        self._index.execute("INSERT OR IGNORE INTO seen SELECT value, ? FROM json_each(?)", [log, fresh])
        return Match([earlier for earlier, _ in shares.most_common()], _without_holes(rolls))

    def _same_day(self, log: int, day: date | None) -> bool:
        """To within a day, for time zones."""
        other = self._days[log]
        return not (day and other) or abs((day - other).days) <= 1


def _without_holes(rolls: set[int]) -> set[int]:
    holes = (range(one, other) for one, other in pairwise(sorted(rolls)) if 1 < other - one <= _STRAY_ROLLS + 1)
    return rolls.union(*holes)

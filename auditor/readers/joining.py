"""Several files as one fight: the pages of a thread, or a story thread and its dice thread."""

import heapq
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, pairwise
from operator import attrgetter

from auditor.names import name_key
from auditor.transcript import Message, Transcript


@dataclass(slots=True)
class _Block:
    """A message or post with all its lines, from `start` up to but not including `end`."""

    part: int
    start: int
    end: int
    messages: list[Message]
    time: tuple[date, int] = (date.min, 0)

    @property
    def identity(self) -> tuple[object, ...]:
        first = self.messages[0]
        return name_key(first.speaker), first.day, first.clock, *(t for m in self.messages for _, t in m.parts)


def join(parts: list[tuple[str, Transcript]]) -> Transcript:
    """`parts` are file names with what was read from them. Files without times keep the order given."""
    logs = [log for _, log in parts]
    streams = _without_shared([_blocks(number, log) for number, log in enumerate(logs)])
    in_order = heapq.merge(*streams, key=attrgetter("time")) if _can_merge(streams) else chain(*streams)
    joined = Transcript(logs[0].format, [], [], 0, posts=any(log.posts for log in logs))
    joined.day = min((log.day for log in logs if log.day), default=None)
    joined.problem = next((f"{name}: {log.problem}" for name, log in parts if log.problem), None)
    joined.aliases = {alias: name for log in logs for alias, name in log.aliases.items()}
    for block in in_order:
        _append(joined, block, *parts[block.part])
    return joined


def _blocks(part: int, log: Transcript) -> list[_Block]:
    blocks: list[_Block] = []
    time = (log.day or date.min, 0)
    for message in log.messages:
        if message.pasted_in and blocks:
            blocks[-1].messages.append(message)
            continue
        if blocks:
            blocks[-1].end = message.line
        # A file's own order stands, whatever its stamps say.
        time = max(time, (message.day or time[0], message.clock or 0))
        blocks.append(_Block(part, message.line if blocks else 1, len(log.lines) + 1, [message], time))
    return blocks


def _without_shared(streams: list[list[_Block]]) -> list[list[_Block]]:
    """Two posts with no time are the same only where one file's end is the next one's start."""
    seen: Counter[tuple[object, ...]] = Counter()
    kept = []
    for before, stream in pairwise([[], *streams]):
        identities = [block.identity for block in stream]
        tail = [block.identity for block in before[-200:]]
        overlap = next((n for n in range(len(tail), 0, -1) if tail[-n:] == identities[:n]), 0)
        left, fresh = seen.copy(), []
        for place, (block, identity) in enumerate(zip(stream, identities, strict=True)):
            timed = block.messages[0].clock is not None or block.messages[0].day is not None
            if place < overlap or (timed and left[identity] > 0):
                left[identity] -= 1
            else:
                fresh.append(block)
        seen |= Counter(identities)
        kept.append(fresh)
    return [stream for stream in kept if stream]


def _can_merge(streams: list[list[_Block]]) -> bool:
    dated = [stream[0].time[0] != date.min for stream in streams]
    if any(dated):
        return all(dated)
    # Times of day alone put files in order only if they cover the same stretch of one evening.
    clocks = [[block.messages[0].clock for block in stream] for stream in streams]
    if any(
        clock != block.time[1]
        for own, s in zip(clocks, streams, strict=True)
        for clock, block in zip(own, s, strict=True)
    ):
        return False
    return bool(streams) and max(s[0].time for s in streams) < min(s[-1].time for s in streams)


def _append(joined: Transcript, block: _Block, name: str, log: Transcript) -> None:
    start = len(joined.lines) + 1
    shift = start - block.start
    if joined.locate(start) != (name, block.start):
        joined.files.append((start, name, block.start))
    joined.lines += log.lines[block.start - 1 : block.end - 1]
    joined.set_aside |= {n + shift: log.set_aside[n] for n in range(block.start, block.end) if n in log.set_aside}
    first, last = (bisect_left(log.notices, line, key=attrgetter("line")) for line in (block.start, block.end))
    joined.notices += [replace(notice, line=notice.line + shift) for notice in log.notices[first:last]]
    joined.messages += [
        replace(
            message,
            line=message.line + shift,
            parts=[(line + shift, text) for line, text in message.parts],
            edited=message.edited and message.edited + shift,
            pasted_in=message.pasted_in and message.pasted_in + shift,
        )
        for message in block.messages
    ]
    joined.count += 1

"""Posts, however they were saved, made into a transcript: their own words, and any chat log that they hold."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from auditor.names import name_key
from auditor.readers.chat import read_chat, rows_of
from auditor.readers.dates import clock_in, day_comes_first, day_in
from auditor.readers.speakers import could_be_name
from auditor.transcript import Message, Transcript
from grammars.chat import SESSION
from grammars.rollers.host import HOST_ROLL, is_host

Line = tuple[int, str]

_SHORTEST_UNSTAMPED = 6
"""Fewer `Name: text` lines than this, with no host among them, are more likely a table of hit points."""


@dataclass(slots=True)
class Post:
    """A forum post or Discord message on its way to being a `Message`."""

    line: int
    author: str
    when: str = ""
    body: list[Line] = field(default_factory=list)
    edited: int | None = None
    bot: bool = False
    caller: str | None = None


def set_aside(log: Transcript, lines: list[Line], what: str) -> None:
    log.set_aside.update((number, what) for number, text in lines if text.strip())


def add_posts(log: Transcript, posts: list[Post]) -> Transcript:
    day_first = day_comes_first(post.when for post in posts)
    spelling: dict[str, str] = {}
    pasted: set[tuple[int | None, str, str]] = set()
    for post in posts:
        author = spelling.setdefault(name_key(post.author), post.author)
        chat = _take_chat(log, post, pasted) if log.posts else []
        parts = [(number, text) for number, text in post.body if text]
        day, clock = day_in(post.when, day_first), clock_in(post.when)
        message = Message(post.line, author, parts, clock, day, edited=post.edited, bot=post.bot, caller=post.caller)
        log.messages += [message, *chat]
        log.day = log.day or day
    log.count = len(posts)
    _forget_misleading_times([message for message in log.messages if message.pasted_in is None])
    return log


def _forget_misleading_times(messages: list[Message]) -> None:
    """`Yesterday at 9 PM` and then `Today at 2 PM` is not time running backwards."""
    timed = [message for message in messages if message.clock is not None]
    if any(not (one.day and two.day) and (two.clock or 0) < (one.clock or 0) for one, two in pairwise(timed)):
        for message in timed:
            message.clock = message.clock if message.day else None


def _take_chat(log: Transcript, post: Post, pasted: set[tuple[int | None, str, str]]) -> list[Message]:
    """Move the lines of a pasted chat log out of a post, and give them as messages."""
    inside = _chat_lines(post.body)
    if not inside:
        return []
    chat = read_chat([text for _, text in inside], [number for number, _ in inside])
    taken = {number for number, _ in inside}
    post.body = [line for line in post.body if line[0] not in taken]
    log.notices += chat.notices
    log.set_aside |= chat.set_aside
    log.day = log.day or chat.day

    keys = [(message.clock, message.speaker, "".join(text for _, text in message.parts)) for message in chat.messages]
    all_repeated = pasted.issuperset(keys)
    fresh = []
    for message, key in zip(chat.messages, keys, strict=True):
        if key in pasted and (all_repeated or (message.clock is not None and keys[0] in pasted)):
            log.set_aside[message.line] = "quote"
        else:
            message.pasted_in = post.line
            fresh.append(message)
    pasted.update(keys)
    return fresh


def _chat_lines(body: list[Line]) -> list[Line]:
    if not any(":" in text or "<" in text for _, text in body):
        return []
    rows = rows_of([text for _, text in body])
    stamped = [bool(time and name and could_be_name(name)) for _, time, _, _, name, _ in rows]
    if sum(stamped) > 1 or any(flag and is_host(row[4]) for flag, row in zip(stamped, rows, strict=True)):
        marks = [
            bool(row[1]) and (flag or text[0] in "[(") for flag, row, (_, text) in zip(stamped, rows, body, strict=True)
        ]
    else:
        names = [name if name and not time and could_be_name(name) else None for _, time, _, _, name, _ in rows]
        if not _is_unstamped_chat(names, [row[5] for row in rows]):
            return []
        marks = _without_lead_in(names, body)

    last = max(place for place, mark in enumerate(marks) if mark)
    inside, wrapping = [], False
    for place, (number, text) in enumerate(body):
        # A line that follows a chat line directly is wrapped; after a gap, it is the poster's remark.
        wrapping = marks[place] or bool(wrapping and text and (place < last or _is_wrapped(body[place - 1][1], text)))
        if wrapping or (place < last and SESSION.re.match(text)):
            inside.append((number, text))
    return inside


def _is_wrapped(above: str, text: str) -> bool:
    return len(above) >= 60 and above[-1].isalpha() and text[0].islower()


def _is_unstamped_chat(names: list[str | None], texts: list[str]) -> bool:
    spoken = Counter(name_key(name) for name in names if name and not is_host(name))
    hosted = [HOST_ROLL.re.match(text) for name, text in zip(names, texts, strict=True) if name and is_host(name)]
    if any(hosted):
        return any(name_key(roll["name"]) in spoken for roll in hosted if roll) or spoken.total() > len(spoken) + 1
    regulars = [count for name, count in spoken.items() if count >= 2 and not re.search(r"\d%", name)]
    written = sum(map(bool, texts))
    emotes = any(name and text.startswith(("::", "--", "/")) for name, text in zip(names, texts, strict=True))
    return emotes and len(regulars) >= 2 and sum(regulars) >= max(_SHORTEST_UNSTAMPED, written // 2)


def _without_lead_in(names: list[str | None], body: list[Line]) -> list[bool]:
    """`Here is the log:` has a colon and nothing after it."""
    return [bool(name) and not text.endswith(f"{name}:") for name, (_, text) in zip(names, body, strict=True)]

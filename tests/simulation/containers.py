"""Saves a fight as chat clients and forums do."""

import json
from datetime import datetime, timedelta
from html import escape
from itertools import groupby
from random import Random

START = datetime(2014, 5, 17, 21, 4, 33)

CHATS = {
    "aol": "{who}:\t{text}\n",
    "plain": "{who}: {text}\n",
    "aim": "{who} ({hour}:{at:%M:%S %p}): {text}\n",
    "aol stamped": "{who} [{hour}:{at:%M %p}]:\t{text}\n",
    "bracketed": "[{at:%H:%M}] {who}: {text}\n",
    "pidgin": "({at:%H:%M:%S}) {who}: {text}\n",
    "mirc": "[{at:%H:%M:%S}] <{who}> {text}\n",
}
FORUMS = {
    "proboards": "Post by {who} on {at:%b} {at.day}, {at:%Y %H:%M:%S} GMT -5\n{text}\n\n",
    "phpbb": "Re: The long road\nby {who} » {at:%a %b %d, %Y} {hour}:{at:%M} {half}\n\n{text}\nTop\n\n",
    "xenforo": "{who}\nMember\n{at:%b} {at.day}, {at:%Y}\n#{number}\n{text}\n\n",
    "rpol": "{who}\nplayer, {number} posts\n{at:%a} {at.day} {at:%b %Y}\nat {at:%H:%M}\nmsg #{number}\n{text}\n\n",
}
PAGES = {
    "aim html": "<B><FONT>{who}<!-- ({hour}:{at:%M:%S %p})--></B></FONT><FONT>:</FONT> <FONT>{text}</FONT><BR>\n",
    "phpbb html": '<div class="post"><div class="postbody"><p class="author">by <strong>{who}</strong> » '
    '{at:%a %b %d, %Y} {hour}:{at:%M} {half}</p><div class="content">{text}</div></div></div>\n',
}


def text_containers(fight):
    """Those in which a finding's line is the file's own."""
    if fight.forum:
        return list(FORUMS)
    spaced = any(" " in person for person in fight.people)
    return [name for name in CHATS if not (spaced and name == "mirc")]


def all_containers(fight):
    return [*text_containers(fight), "phpbb html" if fight.forum else "aim html", "discord json"]


def save(fight, container):
    """The file's text, and for a text container the number of each of the fight's lines."""
    if container == "discord json":
        messages = [
            {"timestamp": at.isoformat(), "author": {"id": who, "name": who}, "content": text}
            for who, text, at, _ in _messages(fight)
        ]
        return json.dumps({"messages": messages}), {}
    if container in PAGES:
        entries = (
            _entry(PAGES[container], who, escape(text).replace("\n", "<br>"), at)
            for who, text, at, _ in _messages(fight)
        )
        return f"<!DOCTYPE html><html><body>{''.join(entries)}</body></html>", {}
    template = (CHATS | FORUMS)[container]
    heading = template.partition("{text}")[0].count("\n")
    entries, numbers, written = [], {}, 0
    for number, (who, text, at, lines) in enumerate(_messages(fight), 1):
        numbers.update((line, written + heading + row) for row, line in enumerate(lines, 1))
        entries.append(_entry(template, who, text, at, number))
        written += entries[-1].count("\n")
    return "".join(entries), numbers


def _messages(fight):
    rng, at = Random(0), START
    for _, group in groupby(fight.lines, key=lambda line: line.post if fight.forum else line):
        lines = list(group)
        at += timedelta(seconds=rng.randint(600, 20_000) if fight.forum else rng.randint(1, 25))
        yield lines[0].speaker, "\n".join(line.text for line in lines), at, lines


def _entry(template, who, text, at, number=0):
    half = "am" if at.hour < 12 else "pm"
    return template.format(who=who, text=text, at=at, hour=at.hour % 12 or 12, half=half, number=number)

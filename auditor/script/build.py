"""Goes through a transcript once, and turns each message into rolls and speech."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from auditor.script.events import Origin, Roll, Script, Speech
from auditor.script.people import People
from auditor.transcript import Message, Transcript
from grammars.rollers.host import HOST_ROLL, imitates_host, is_host

_DICE = re.compile(r"[dD](?<![a-zA-Z][dD])[\d%]")


@lru_cache(maxsize=8192)
def _faces(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def script_of(transcript: Transcript) -> Script:
    script = Script(transcript, [], [])
    events, rolls = script.events, script.rolls
    speakers = list(dict.fromkeys(map(attrgetter("speaker"), transcript.messages)))
    hosts = {name: Origin.ROLLER for name in speakers if is_host(name)}
    hosts |= {name: Origin.LOOKALIKE for name in speakers if imitates_host(name)}
    people = People(transcript, [name for name in speakers if name not in hosts])
    posted_as: dict[str, str] = {}
    host_roll, has_dice = HOST_ROLL.re.match, _DICE.search
    read_rolls: Callable[[int, Message], None] | None = None

    for index, message in enumerate(transcript.messages):
        speaker, parts = message.speaker, message.parts
        if speaker in hosts and len(parts) == 1 and (found := host_roll(parts[0][1])):
            name, count, sides, faces, rest = found.groups()
            if name not in posted_as:
                posted_as[name] = people.exactly(name) or name
            roll = Roll(parts[0][0], posted_as[name], int(count), int(sides), _faces(faces), hosts[speaker])
            if roll.origin is Origin.LOOKALIKE:
                roll.speaker = speaker
            events.append(roll)
            rolls.append(roll)
            if "ided" not in rest:
                continue
            message = Message(message.line, speaker, [(roll.line, rest)], pasted_in=message.pasted_in)
        for _, text in message.parts:
            if "ided " in text or "IDED " in text or has_dice(text):
                if read_rolls is None:
                    # Most chat logs have no other roller, and need not wait for their grammars.
                    from auditor.script.rolls import RollReader

                    read_rolls = RollReader(script, people, hosts).read
                read_rolls(index, message)
                break
        else:
            for line, text in parts:
                if text:
                    events.append(Speech(line, speaker, text, message.line))
    people.settle()
    if transcript.posts and any(message.pasted_in for message in transcript.messages):
        # A post's own words may come after the chat log that it holds.
        events.sort(key=attrgetter("line"))
        rolls.sort(key=attrgetter("line"))
    return script

from auditor.script.events import Origin, Roll, Script, Speech
from auditor.transcript import Transcript
from grammars.rollers.host import HOST_ROLL, imitates_host, is_host


def script_of(transcript: Transcript) -> Script:
    events: list[Roll | Speech] = []
    for message in transcript.messages:
        speaker = message.speaker
        for line, text in message.parts:
            if (is_host(speaker) or imitates_host(speaker)) and (found := HOST_ROLL.re.match(text)):
                faces = tuple(map(int, found["faces"].replace(",", " ").split()))
                roll = Roll(line, found["name"], int(found["count"]), int(found["sides"]), faces)
                if not is_host(speaker):
                    roll.origin, roll.speaker = Origin.LOOKALIKE, speaker
                events.append(roll)
            else:
                events.append(Speech(line, speaker, text, message.line))
    return Script(transcript, events, [event for event in events if isinstance(event, Roll)])

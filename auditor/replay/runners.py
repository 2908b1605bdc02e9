"""Who runs the fight at each line. DMs also play, so the log is asked before the roster."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from auditor.names import name_key
from auditor.script import Script, Speech
from auditor.transcript import Transcript

_ROLE = r"(?:dm|gm|proctor|keeper|referee|ref|judge|storyteller|dungeon master|game master)"
_RUNNING = (
    r"(?:dm'?ing|gm'?ing|proctoring|reffing|refereeing|judging|in the (?:dm'?s? )?chair|behind the screen"
    r"|running(?= (?:this|tonight|today|things|it\b|the (?:\w+ )?(?:quest|game|fight|show|spar|one|combat|half))))"
)
_TAKES_THE_CHAIR = re.compile(
    rf"\bi(?:'?m| am|'?ll be| will be) (?:(?:your|the|tonight's) {_ROLE}\b|(?:dm|gm|proctor)\b|{_RUNNING})"
    rf"|\bi(?:'?ll| will) (?:proctor|dm|gm|run (?:this|the next|it from))\b|\bmy turn to (?:run|dm|gm|proctor)\b"
    rf"|\btaking over (?:as {_ROLE}|the (?:chair|screen|quest))|^\W*proctoring\b"
    r"|^\W*(?:your )?(?:dm|gm) here[.,:!]"
)
_NAMES_THE_CHAIR = re.compile(rf"\b(\w+)(?: is|'s| will be) (?:(?:your|our|the) {_ROLE}\b|{_RUNNING})")
_ONLY_PLAYING = re.compile(
    rf"\bi(?:'?m| am) (?:not (?:the |your )?(?:{_ROLE}\b|running|dm'?ing)|(?:just|only) (?:playing|a player|watching))"
)
_CHAIR_WORDS = re.compile(r"dm|gm|proctor|run|ref|judg|keeper|master|teller|chair|screen|play|watching")
_TITLE = re.compile(
    r"(?:^|[\W_])(?:dm|gm|mod|ref)(?:$|[\W_\d])|^dm|^gm|dm$|gm$|proctor|keeper|narrator|storytell|dungeon|game ?master"
)
_OPENS_A_FIGHT = re.compile(
    r"\b(?:new|next|second) (?:combat|fight|encounter)\b|\broll (?:for )?init|\bround (?:1|one)\b"
)
_RUNS_THINGS = re.compile(
    r"\b(?:round|rd) ?\d|\binit(?:iative)?\b|\border\b|\byou(?:'?re| are) (?:up|first|next)|\byour (?:turn|go|move)\b"
    r"|\bgo ahead\b|\bsummation\b|\bcombat (?:is )?over\b|\bspar\b|\bstates? (?:up|please)|^/(?:scene|give)\b"
    r"|(?<!my )\bdc:? ?\d+\W+(?:\d+ ?hp|armou?r|no armou?r)|\bhp(?: each)?\W+dc|\. \(?dc \d"
    r"|\bgive me a|\bmake an? \w+ (?:save|check)"
)
_PLAYS = re.compile(
    r"^state\b|\bddc\b.*\b\dd\d\d|\b\dd\d\d\b.*\b(?:hp|ddc)|\bmy (?:d?dc|armou?r)\b|\bintent\b(?! and)|^(?:::|-- )"
)
_SPAR = re.compile(r"\b(?:spar(?:ring)?|duel|scar match|high.impact|rematch)\b")
_OWN_FIGURES = re.compile(r"^\W*\d+ ?hp|\bi(?:'ve| have) \d+ (?:hp|hit)|\bmy d?dc")
_PROPOSED_WITHIN = 6
_OPENING_LINES = 400


@dataclass(slots=True)
class Runners:
    lines: list[int] = field(default_factory=lambda: [0])
    speakers: list[str | None] = field(default_factory=lambda: [None])
    """Who takes the chair at each of those lines, by the name that they post under."""
    given: bool = False
    """The first of them is the moderator's word, and no guess."""

    def at(self, line: int) -> str | None:
        return self.speakers[bisect_right(self.lines, line) - 1]

    def runs(self, speaker: str, line: int) -> bool:
        runner = self.at(line)
        return runner == speaker or (runner is not None and name_key(runner) == name_key(speaker))


def find_runners(script: Script, usual: Iterable[str], given: str | None, players: Iterable[str]) -> Runners:
    """`usual` are the roster's DMs, `given` is the moderator's word, and `players` have characters on the roster."""
    speeches = [event for event in script.events if isinstance(event, Speech)]
    speakers = {name_key(speaker): speaker for speaker in dict.fromkeys(speech.speaker for speech in speeches)}
    aliases = {name_key(alias): speaker for alias, speaker in script.transcript.aliases.items()}
    usual_keys = {name_key(aliases.get(name_key(name), name)) for name in usual}
    given = given and speaker_meant(script.transcript, given)
    standing = Counter(dict.fromkeys(speakers, 0))
    for key, speaker in speakers.items():
        standing[key] += 4 * (key in usual_keys) + 3 * bool(_TITLE.search(speaker.lower()))
    eligible = {key for key in speakers if standing[key] > 0}
    playing = {name_key(name) for name in players}
    standing.subtract(dict.fromkeys(playing, 3))

    handovers = _handovers(speeches, speakers, eligible)
    first_handover = handovers[0][0] if handovers else None
    if given:
        opening: str | None = given
    elif handovers and not any(roll.line < handovers[0][0] for roll in script.rolls[:1]):
        opening = handovers[0][1]
    elif len(speakers) == 2 and not eligible and (playing >= speakers.keys() or _both_spar(script, speeches)):
        opening = None
    else:
        before = [speech for speech in speeches[:_OPENING_LINES] if not first_handover or speech.line < first_handover]
        opening = _likeliest(before, speakers, standing)
    runners = Runners(speakers=[opening], given=bool(given))
    for line, speaker in handovers:
        if speaker != runners.speakers[-1]:
            runners.lines.append(line)
            runners.speakers.append(speaker)
    return runners


def speaker_meant(transcript: Transcript, name: str) -> str | None:
    """Whoever posts under that name, or else the only one whose name holds it."""
    key = name_key(name)
    speakers = {name_key(message.speaker): message.speaker for message in transcript.messages}
    speakers |= {name_key(alias): speaker for alias, speaker in transcript.aliases.items()}
    holding = {speaker for whole, speaker in speakers.items() if key and key in whole}
    return speakers.get(key) or (holding.pop() if len(holding) == 1 else None)


def _both_spar(script: Script, speeches: list[Speech]) -> bool:
    opening = speeches[:_PROPOSED_WITHIN]
    stating = {speech.speaker for speech in opening if _OWN_FIGURES.search(speech.text.lower())}
    proposed = len(stating) > 1 or any(_SPAR.search(speech.text.lower()) for speech in opening)
    return proposed and len({roll.roller for roll in script.rolls}) > 1


def _handovers(speeches: list[Speech], speakers: dict[str, str], eligible: set[str]) -> list[tuple[int, str]]:
    """Where someone says who is running things, or one of several DMs present opens a fight."""
    found: list[tuple[int, str]] = []
    off_duty: set[str] = set()
    for speech in speeches:
        text = speech.text.lower()
        if len(text) < 9 or text.endswith("?") or not ("i" in text or "run" in text or "round" in text):
            continue
        if _CHAIR_WORDS.search(text):
            if _ONLY_PLAYING.search(text):
                off_duty.add(speech.speaker)
            elif _TAKES_THE_CHAIR.search(text):
                found.append((speech.line, speech.speaker))
                continue
            elif (named := _NAMES_THE_CHAIR.search(text)) and len(named[1]) > 3:
                fitting = [speaker for key, speaker in speakers.items() if named[1] in key]
                if len(fitting) == 1:
                    found.append((speech.line, fitting[0]))
                    continue
        may_run = len(eligible) > 1 and name_key(speech.speaker) in eligible and speech.speaker not in off_duty
        if may_run and _OPENS_A_FIGHT.search(text) and "::" not in text:
            found.append((speech.line, speech.speaker))
    return found


def _likeliest(speeches: list[Speech], speakers: dict[str, str], standing: Counter[str]) -> str | None:
    running: Counter[str] = Counter()
    playing: Counter[str] = Counter()
    for speech in speeches:
        text, key = speech.text.lower(), name_key(speech.speaker)
        plays = bool(_PLAYS.search(text))
        running[key] += 0 if plays else len(_RUNS_THINGS.findall(text))
        playing[key] += plays + 9 * bool(_ONLY_PLAYING.search(text))
    if speeches and len(speeches[0].text) > 40:
        running[name_key(speeches[0].speaker)] += 1  # whoever sets the scene
    scores = {key: standing[key] + 2 * running[key] - playing[key] for key in running}
    best = max(scores, key=lambda key: scores[key], default=None)
    return speakers[best] if best and scores[best] >= 2 else None

"""Which of a folder's decisions are about a log, and what they direct."""

import hashlib
from collections.abc import Iterable
from pathlib import PurePath

from auditor.decisions.entries import Entry
from auditor.judging.findings import Decision, Directions
from auditor.names import name_key
from auditor.readers.files import clean
from auditor.transcript import Transcript

_QUOTED = 200
"""How many characters of its line a decision keeps."""


def file_name(path: str) -> str:
    return clean(PurePath(path).name)


class LogFile:
    """One file's lines within a transcript, which may join several."""

    def __init__(self, transcript: Transcript, path: str) -> None:
        self.name = file_name(path)
        self._lines = transcript.lines
        self._places: dict[int, int] | None = None
        if transcript.files:
            located = ((line, *transcript.locate(line)) for line in range(1, len(self._lines) + 1))
            self._places = {own: line for line, file, own in located if file == path}

    def place(self, line: int) -> int | None:
        """The transcript's line for one of the file's own."""
        if self._places is not None:
            return self._places.get(line)
        return line if 1 <= line <= len(self._lines) else None

    def text(self, line: int) -> str:
        place = self.place(line)
        return " ".join(self._lines[place - 1].split())[:_QUOTED] if place else ""

    def fingerprint(self, line: int) -> str:
        opening = "\n".join(self.text(number) for number in range(1, line + 1))
        return hashlib.sha256(opening.encode(errors="replace")).hexdigest()[:16]


def directions_for(transcript: Transcript, files: Iterable[tuple[str, Iterable[Entry]]]) -> Directions:
    """`files` has the path of each file that the transcript was read from, with the decisions beside it."""
    directions = Directions()
    corrections: dict[tuple[str, int | str], tuple[Entry, int, bool]] = {}
    for path, entries in files:
        log = LogFile(transcript, path)
        for entry in entries:
            place = log.place(entry.line or 1) or 0
            intact = bool(place) and entry.text in (None, log.text(entry.line or 1))
            if entry.log != log.name and not (intact and _opens_alike(entry, log)):
                continue
            if entry.finding:
                _decide_finding(directions.findings, entry.finding, entry)
                continue
            subject = name_key(entry.character) if entry.character else place if intact else f"{path}:{entry.line}"
            if entry.action != "withdraw":
                corrections[entry.action, subject] = entry, place, intact
                continue
            for action in ("purpose", "target", "hp"):
                corrections.pop((action, subject), None)
    for entry, place, intact in corrections.values():
        if intact:
            _correct(directions, entry, place)
        else:
            change = f'Line {entry.line} of {entry.log} no longer reads "{entry.text or "as it did"}"'
            directions.lapsed.append(f"{change}, so this is not applied: {describe(entry)}")
    return directions


def describe(entry: Entry) -> str:
    """A decision in a sentence, with its reason."""
    roll = f"The roll on line {entry.line}"
    finding = f"Finding {entry.finding}" + (f" ({entry.rule}, line {entry.line})" if entry.rule else "")
    subject = f"finding {entry.finding}" if entry.finding else entry.character or roll.lower()
    sentences = {
        "uphold": f"{finding} is upheld",
        "dismiss": f"{finding} is dismissed",
        "overturn": f"The DM's ruling in finding {entry.finding} is overturned",
        "purpose": f"{roll} counts as `{entry.purpose}`",
        "target": f"{roll} is aimed at {entry.target}",
        "hp": f"{entry.character} starts with {entry.hp} hit points",
        "withdraw": f"What was decided about {subject} is withdrawn",
    }
    return f"{sentences[entry.action]}. Reason: {entry.why}"


def _opens_alike(entry: Entry, log: LogFile) -> bool:
    return bool(entry.line and entry.fingerprint and entry.fingerprint == log.fingerprint(entry.line))


def _decide_finding(decided: dict[str, Decision], finding: str, entry: Entry) -> None:
    match entry.action:
        case "uphold" | "dismiss" | "overturn":
            decided[finding] = Decision(entry.action, entry.why)
        case "withdraw":
            decided.pop(finding, None)


def _correct(directions: Directions, entry: Entry, line: int) -> None:
    if entry.action == "purpose" and entry.purpose:
        directions.purposes[line] = entry.purpose
    elif entry.action == "target" and entry.target:
        directions.targets[line] = entry.target
    elif entry.character and entry.hp is not None:
        directions.starting_hp[entry.character] = entry.hp
    directions.corrections.append(describe(entry))

"""What each file shows of each character.

A game's `draft` module gives `draft_characters(script, replay)`, a list of roster entries. An entry may also have
`notes` and `doubts` (sentences), `comments` (by key), `line`, and `nameless` where its name is made up.
The module may name its `RANK_KEYS`.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from importlib import import_module
from pathlib import PurePath
from typing import Any

from auditor import readers, systems
from auditor.audit import Audit
from auditor.errors import InputError
from auditor.pipeline import Options, audit_transcript
from auditor.readers.files import split_lines
from auditor.replay.result import Replay
from auditor.script import Script, script_of
from auditor.transcript import Transcript

Entry = dict[str, Any]
REMARKS = ("notes", "doubts", "comments", "line", "nameless")
IDENTITY = ("name", "screen_names", "npc")


@dataclass(slots=True)
class Sighting:
    entry: Entry
    source: str
    day: date | None = None
    """Of a log. A sheet is edited long after it is posted, so it has none."""
    in_play: bool = False

    @property
    def figures(self) -> Entry:
        return {key: value for key, value in self.entry.items() if key not in (*IDENTITY, *REMARKS)}

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.entry['line']}" if "line" in self.entry else self.source


@dataclass(slots=True)
class Sightings:
    """Takes in files one by one. Sheets wait until the end, since the logs beside them tell their game."""

    rules: str | None = None
    _played: dict[str, list[Sighting]] = field(default_factory=dict)
    _games: dict[str, str] = field(default_factory=dict)
    _sheets: list[tuple[str, Script, str | None]] = field(default_factory=list)

    def add(self, name: str, data: bytes) -> None:
        transcript = _read(data, name)
        audit = audit_transcript(Audit(name), transcript, Options(rules=self.rules))
        script = script_of(transcript)
        if audit.error or not audit.rules or not any(roll.purpose for roll in audit.rolls):
            self._sheets.append((name, script, audit.error if script.rolls else None))
            return
        self._games[name] = audit.rules
        entries = _drafted(audit.rules, script, audit.replay)
        self._played.setdefault(audit.rules, []).extend(Sighting(one, name, transcript.day, True) for one in entries)

    def settle(self) -> tuple[str, list[Sighting], list[str]]:
        """The game, what was seen of it, and why any file gave nothing."""
        games = [self.rules] if self.rules else [game for game, _ in Counter(self._games.values()).most_common(1)]
        read = {
            game: [[Sighting(one, name) for one in _drafted(game, script, None)] for name, script, _ in self._sheets]
            for game in games or systems.NAMES
        }
        game = max(read, key=lambda game: sum(len(one.figures) for file in read[game] for one in file))
        problems = [
            f"{name}: it is a {other} log, and the others are {game}; draft its roster apart"
            for name, other in self._games.items()
            if other != game
        ]
        problems += [
            f"{name}: {error or _why_nothing(script, game)}"
            for (name, script, error), found in zip(self._sheets, read[game], strict=True)
            if not found
        ]
        return game, [*(one for file in read[game] for one in file), *self._played.get(game, [])], problems


def rank_keys(game: str) -> tuple[str, ...] | None:
    """The figures whose change is a rank-up; None where any one's is."""
    return getattr(import_module(f"{systems.__name__}.{game}.draft"), "RANK_KEYS", None)


def _why_nothing(script: Script, game: str) -> str:
    figures = {other: sum(map(len, _drafted(other, script, None))) for other in systems.NAMES if other != game}
    if any(figures.values()):
        return (
            f"it looks like a {max(figures, key=figures.__getitem__)} sheet, not a {game} one; draft its roster apart"
        )
    return "no character sheet, State line or fight was found in it"


def _drafted(game: str, script: Script, replay: Replay | None) -> list[Entry]:
    entries: list[Entry] = import_module(f"{systems.__name__}.{game}.draft").draft_characters(script, replay)
    return entries


def _read(data: bytes, name: str) -> Transcript:
    try:
        return readers.read(data, PurePath(name).name)
    except InputError:
        # A pasted sheet has neither speakers nor post headers.
        text = readers.decode(data)
        if not text.strip():
            raise
    if text.lstrip().startswith("{\\rtf"):
        from auditor.readers.rtf import plain_text

        text = plain_text(text)
    elif text.lstrip().startswith("<"):
        from auditor.readers.pages import visible_lines

        text = "\n".join(visible_lines(text))
    return Transcript("sheet", split_lines(text), [], 0)

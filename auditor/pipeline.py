"""The one way through: bytes, messages, rolls, replay, findings, verdict."""

import hashlib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import PurePath
from typing import Any

from auditor import readers, systems
from auditor.audit import Audit
from auditor.errors import InputError
from auditor.judging.accounts import settle_accounts
from auditor.judging.adjudication import adjudicate
from auditor.judging.findings import Directions
from auditor.judging.verdict import give_verdicts
from auditor.names import name_key
from auditor.replay.result import Replay, Sitting
from auditor.replay.runners import find_runners
from auditor.roster import Roster, RosterFile
from auditor.script import Script, script_of
from auditor.transcript import Transcript

_UNDERSTOOD = 0.6
"""The share of rolls that must have a purpose for the rest of an audit to be trusted."""


@dataclass(slots=True)
class Options:
    roster: RosterFile = field(default_factory=RosterFile)
    rules: str | None = None
    dm: str | None = None
    directions: Directions = field(default_factory=Directions)


def audit_files(files: list[tuple[str, bytes]], options: Options) -> Audit:
    """Audit one file, or several as one fight. Bad input gives an audit with an error; nothing is raised."""
    digest = hashlib.sha256(b"".join(data for _, data in files)).hexdigest()
    audit = Audit(" + ".join(path for path, _ in files), sha256=digest, directions=options.directions)
    try:
        audit.transcript = _read(files)
    except InputError as error:
        audit.error = str(error)
        return audit
    return audit_transcript(audit, audit.transcript, options)


def audit_transcript(audit: Audit, transcript: Transcript, options: Options) -> Audit:
    """Fill in an audit of what has been read."""
    script = script_of(transcript)
    audit.transcript, audit.rolls = transcript, script.rolls
    try:
        if transcript.problem:
            raise InputError(transcript.problem)
        system = _choose_system(script, options)
        audit.rules = system.name
        roster = _checked_roster(options.roster, system)
        sitting = _seat(script, roster, options)
        audit.replay = replay = system.replay(sitting, roster)
        audit.rolls = replay.rolls
        _require_understanding(replay)
    except InputError as error:
        audit.error = str(error)
        return audit
    audit.settings = {"roster": options.roster.name or None, "dm": options.dm, **options.roster.data.get("house", {})}
    audit.findings = adjudicate(sitting, replay, system.book, roster.house.ignore, options.directions.findings)
    audit.accounts = settle_accounts(replay.ledger.combatants, audit.findings)
    audit.verdicts = give_verdicts(replay.ledger.encounters, audit.accounts, audit.findings)
    return audit


def _read(files: list[tuple[str, bytes]]) -> Transcript:
    parts = []
    for path, data in files:
        try:
            parts.append((path, readers.read(data, PurePath(path).name)))
        except InputError as error:
            raise InputError(f"{path}: {error}" if len(files) > 1 else str(error)) from None
    return readers.join(parts) if len(parts) > 1 else parts[0][1]


def _choose_system(script: Script, options: Options) -> systems.System:
    name = options.rules or options.roster.data.get("rules") or systems.recognise(script)
    if name is None:
        raise InputError(f"no combat of a known game ({', '.join(systems.NAMES)}) was found")
    name = name.strip().lower() if isinstance(name, str) else name
    if name not in systems.NAMES:
        raise InputError(f"{options.roster.name}, rules: {name!r} is not one of {', '.join(systems.NAMES)}")
    return systems.system_named(name)


def _checked_roster(file: RosterFile, system: systems.System) -> "Roster[Any]":
    try:
        roster = file.checked(system.roster)
    except InputError:
        if (game := str(file.data.get("rules", system.name)).strip().lower()) == system.name:
            raise
        raise InputError(f"{file.name} is written for `{game}`, and the log is being read as `{system.name}`") from None
    for name in roster.house.ignore:
        if name not in system.book.rules:
            near = "".join(f"; did you mean `{rule}`?" for rule in get_close_matches(name, system.book.rules, n=1))
            raise InputError(f"{file.name}, house > ignore: there is no rule `{name}`{near}")
    return roster


def _seat(script: Script, roster: "Roster[Any]", options: Options) -> Sitting:
    directions = options.directions
    if directions.purposes or directions.targets:
        for roll in script.rolls:
            roll.purpose, roll.target = directions.purposes.get(roll.line), directions.targets.get(roll.line)
    players = [name for sheet in roster.character if not sheet.npc for name in sheet.screen_names or [sheet.name]]
    runners = find_runners(script, roster.dm, options.dm, players)
    starting_hp = {name_key(name): hp for name, hp in directions.starting_hp.items()}
    return Sitting(script, runners, starting_hp, directions.purposes, directions.targets)


def _require_understanding(replay: Replay) -> None:
    """Unread is never clean."""
    if replay.problem:
        raise InputError(replay.problem)
    if not replay.actions:
        raise InputError("no combat was found")
    placed = sum(roll.purpose is not None for roll in replay.rolls)
    if placed < _UNDERSTOOD * len(replay.rolls):
        raise InputError(f"only {placed} of its {len(replay.rolls)} rolls could be understood")

"""What an archive shows as a whole, as sentences, terminal text and JSON."""

from collections import Counter
from typing import Any

from auditor.archive.fairness import FEWEST_DICE, Reading
from auditor.archive.summary import Log
from auditor.archive.totals import Archive, Player
from auditor.audit import Status
from auditor.judging.rules import Level
from auditor.reports.screen import Screen
from auditor.reports.summary import CAVEAT
from auditor.reports.text import counted, listed


def headline(archive: Archive) -> str:
    unaudited = len(archive.with_status(Status.UNAUDITED))
    audited = sum(not log.error and not log.duplicate for log in archive.logs)
    violations, queries = archive.findings[Level.VIOLATION], archive.findings[Level.QUERY]
    if not audited:
        return "Nothing could be audited."
    found = counted(violations, "violation") if violations else "No violation"
    found += f" and {counted(queries, 'query', 'queries')}" if queries else ""
    rest = f" {counted(unaudited, 'more file')} could not be audited." if unaudited else ""
    return f"{found} in {counted(audited, 'log')}.{rest}"


def repetition(log: Log) -> str:
    """To be followed by the names of the earlier logs."""
    return "duplicate of" if log.duplicate else f"overlaps, in {log.repeated_rolls:,} of its {log.rolls:,} rolls,"


def skipped(archive: Archive) -> str:
    kinds = (
        counted(number, kind, kind.replace(" of ", "s of ") if " of " in kind else "")
        for kind, number in sorted(archive.skipped.items())
    )
    return f"Not read as logs: {listed(kinds)}." if archive.skipped else ""


def dice(archive: Archive) -> str:
    readings = Counter(found.reading for found in archive.fairness.values())
    tested = readings.total() - readings[Reading.TOO_FEW]
    if not tested:
        return f"Too few rolls to test anyone's dice: it takes {FEWEST_DICE} roller-made dice from one player."
    unusual = readings[Reading.UNUSUAL]
    found = f"{counted(unusual, 'result is', 'results are')} unusual" if unusual else "nothing unusual was found"
    rest = f" {counted(readings[Reading.TOO_FEW], 'other')} had too few rolls." if tested < readings.total() else ""
    return f"The dice of {counted(tested, 'player')} were tested, and {found}.{rest}"


def as_text(archive: Archive, colour: bool, width: int | None) -> str:
    screen = Screen(colour, width)
    sections = {
        "Not audited": [f"{log.path}: {log.error}" for log in archive.with_status(Status.UNAUDITED)],
        "Counted once": [
            f"{log.path}: {repetition(log)} {listed((other.path for other in log.repeats), 3)}"
            for log in archive.repeating
        ],
    }
    if archive.players:
        screen.heading("Players")
        players = (archive.players[key] for key in sorted(archive.players))
        screen.table(("Name", "Logs", "Rolls", "Violations", "Queries"), map(_player_row, players))
        screen.heading("Dice")
        screen.write(dice(archive), lead="  ")
    for key, found in archive.fairness.items():
        if found.reading is Reading.UNUSUAL:
            screen.write(f"{archive.players[key].name}: {found.sentence}", lead="  - ")
    for heading, sentences in sections.items():
        if sentences:
            screen.heading(heading)
        for sentence in sentences:
            screen.write(sentence, lead="  - ")
    screen.gap()
    screen.write(headline(archive), "bold")
    if archive.skipped:
        screen.write(skipped(archive))
    screen.write(CAVEAT, "dim")
    return str(screen)


def _player_row(player: Player) -> list[str]:
    findings = (player.standing(level).total() for level in (Level.VIOLATION, Level.QUERY))
    return [player.name, *(f"{number:,}" for number in (len(player.appearances), player.rolls, *findings))]


def as_json(archive: Archive) -> dict[str, Any]:
    return {
        "summary": headline(archive),
        "rolls": archive.rolls,
        "violations": archive.findings[Level.VIOLATION],
        "queries": archive.findings[Level.QUERY],
        "skipped": dict(sorted(archive.skipped.items())),
        "repeats": [
            {
                "path": log.path,
                "kind": "duplicate" if log.duplicate else "overlap",
                "of": [other.path for other in log.repeats],
                "rolls": log.repeated_rolls,
            }
            for log in archive.repeating
        ],
        "players": [
            {
                "name": (player := archive.players[key]).name,
                "logs": len(player.appearances),
                "rolls": player.rolls,
                "violations": player.standing(Level.VIOLATION).total(),
                "queries": player.standing(Level.QUERY).total(),
                "fairness": {"reading": found.reading, "dice": found.dice, "p": found.p, "message": found.sentence},
            }
            for key, found in archive.fairness.items()
        ],
    }

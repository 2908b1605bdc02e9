"""Hit points through an encounter, as played and by the rules: one small chart for each combatant."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from auditor.judging.accounts import Account, Entry, Range
from auditor.replay.ledger import Encounter, Kind

LEFT, RIGHT, TOP, FLOOR = 26, 274, 10, 92
_LABEL_ROOM = 16


class Step(NamedTuple):
    line: int
    played: int
    corrected: Range


@dataclass(slots=True)
class Chart:
    """Paths and positions in the SVG's own units."""

    name: str
    first: Step
    last: Step
    most: int
    played: str
    corrected: str
    """Empty where it is the same as played. Where the rules give a range, it is the outline of a band."""
    rounds: list[tuple[int, int]]
    """The x at which each starts, and its number."""


def steps_by_encounter(accounts: list[Account]) -> dict[Encounter | None, list[tuple[str, list[Step]]]]:
    """For each encounter, those whose known hit points moved in it, the players' characters first."""
    found: defaultdict[Encounter | None, list[tuple[str, list[Step]]]] = defaultdict(list)
    for account in sorted(accounts, key=lambda account: account.combatant.npc):
        steps: defaultdict[Encounter | None, list[Step]] = defaultdict(list)
        before: Entry | None = None
        for entry in account.entries:
            own = steps[entry.change.encounter]
            if not own and before and entry.change.kind is not Kind.START:
                own += _step(0, before)
            own += _step(max(entry.change.line, own[-1].line) if own else entry.change.line, entry)
            before = entry
        for encounter, own in steps.items():
            if len({step[1:] for step in own}) > 1:
                found[encounter].append((account.combatant.name, own))
    return found


def _step(line: int, entry: Entry) -> list[Step]:
    if entry.played is None or entry.corrected is None:
        return []
    return [Step(line, entry.played, entry.corrected)]


def draw(name: str, steps: list[Step], round_starts: dict[int, int], last_line: int) -> Chart:
    """`round_starts` gives each round's first line. Time runs by line, and lines outside the fight are at its edges."""
    first_line = min(round_starts.values(), default=steps[1].line) - 1
    most = max(max(step.played, step.corrected.low) for step in steps) or 1

    def x(line: int) -> int:
        share = (line - first_line) / max(last_line - first_line, 1)
        return LEFT + round(min(max(share, 0), 1) * (RIGHT - LEFT - 8))

    def corners(hp: Callable[[Step], int]) -> list[str]:
        edges = [LEFT, *(x(step.line) for step in steps[1:]), RIGHT]
        heights = [round(FLOOR - min(hp(step), most) / most * (FLOOR - TOP), 1) for step in steps]
        return [f"{edges[index + side]},{y:g}" for index, y in enumerate(heights) for side in (0, 1)]

    played = corners(lambda step: step.played)
    low, high = corners(lambda step: step.corrected.low), corners(lambda step: step.corrected.high)
    corrected = "" if low == high == played else "M" + " ".join(low if low == high else [*low, *reversed(high)])
    rounds: list[tuple[int, int]] = []
    for number, line in round_starts.items():
        if not rounds or x(line - 1) - rounds[-1][0] >= _LABEL_ROOM:
            rounds.append((x(line - 1) if rounds else LEFT, number))
    band = "Z" if low != high else ""
    return Chart(name, steps[0], steps[-1], most, "M" + " ".join(played), corrected + band, rounds)

"""A comparison, as text and as JSON. It says what differs, and never which copy is true."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from auditor.compare.copies import Copy, Line
from auditor.compare.differences import Comparison, Difference, Kind
from auditor.reports.json import SCHEMA_VERSION
from auditor.reports.text import counted, printable

_CAVEAT = "This shows where the copies differ, not which is right: a dropped connection loses lines as an edit does."


def as_text(comparison: Comparison) -> str:
    return "".join(printable(line) + "\n" for line in _text_lines(comparison))


def _text_lines(comparison: Comparison) -> Iterator[str]:
    yield f"A: {comparison.a.path}"
    yield f"B: {comparison.b.path}"
    yield ""
    yield _verdict(comparison)
    yield from _circumstances(comparison)
    for heading, run in groupby(comparison.differences, key=_heading):
        yield ""
        yield heading
        for difference in run:
            for side, line in zip("AB", (difference.a, difference.b), strict=True):
                if line:
                    yield f"  {side}, line {line.number}: {line.text}{_faces_if_elsewhere(line)}"
    if comparison.differences:
        yield ""
        yield _CAVEAT


def _verdict(comparison: Comparison) -> str:
    rolls = sum(bool(line.roll) for line, _ in comparison.same)
    same = f"{counted(rolls, 'roll')} and {counted(len(comparison.same) - rolls, 'other line')}"
    if not comparison.differences:
        return f"The copies agree wherever both cover the scene: {same}."
    rolls = sum(difference.about_a_roll for difference in comparison.differences)
    others = counted(len(comparison.differences) - rolls, "other line")
    return f"The copies differ in {counted(rolls, 'roll')} and {others}. They agree on {same}."


def _circumstances(comparison: Comparison) -> Iterator[str]:
    for margins, how in ((comparison.before, "starts earlier"), (comparison.after, "ends later")):
        for side, lines in zip("AB", margins, strict=True):
            if lines:
                rolls = counted(sum(bool(line.roll) for line in lines), "roll")
                first, last = lines[0].number, lines[-1].number
                span = f"line {first}" if first == last else f"lines {first} to {last}"
                yield f"{side} {how}, so there is nothing to compare with its {span} ({rolls})."
    if minutes := round((comparison.clock_ahead or 0) / 60):
        hours, rest = divmod(abs(minutes), 60)
        gap = " ".join(counted(number, unit) for number, unit in ((hours, "hour"), (rest, "minute")) if number)
        yield f"B's clock is {gap} {'ahead of' if minutes > 0 else 'behind'} A's."
    for theirs, ours in comparison.names.items():
        yield f'"{ours}" in A is called "{theirs}" in B.'


def _heading(difference: Difference) -> str:
    if difference.kind is Kind.CHANGED:
        return "Roll differs" if difference.about_a_roll else "Line differs"
    if difference.kind is Kind.MOVED:
        return "Roll in another order" if difference.about_a_roll else "Line in another order"
    return f"{'Roll' if difference.about_a_roll else 'Line'} missing from {'B' if difference.a else 'A'}"


def _faces_if_elsewhere(line: Line) -> str:
    """Some rollers put the result on a line of its own."""
    if line.roll and not all(str(face) in line.text for face in line.roll.faces):
        return f" [{line.roll.dice}: {' '.join(map(str, line.roll.faces))}]"
    return ""


def as_json(comparison: Comparison) -> str:
    document = {
        "schema_version": SCHEMA_VERSION,
        "a": _copy_entry(comparison.a, comparison.before[0], comparison.after[0]),
        "b": _copy_entry(comparison.b, comparison.before[1], comparison.after[1]),
        "same": len(comparison.same),
        "clock_ahead": comparison.clock_ahead,
        "names": [{"a": ours, "b": theirs} for theirs, ours in comparison.names.items()],
        "differences": [
            {"kind": found.kind, "roll": found.about_a_roll, "a": _line_entry(found.a), "b": _line_entry(found.b)}
            for found in comparison.differences
        ],
    }
    return json.dumps(document) + "\n"


def _copy_entry(copy: Copy, before: list[Line], after: list[Line]) -> dict[str, Any]:
    spans = {
        name: [lines[0].number, lines[-1].number] if lines else None
        for name, lines in (("before", before), ("after", after))
    }
    return {"path": copy.path, "format": copy.transcript.format, **spans}


def _line_entry(line: Line | None) -> dict[str, Any] | None:
    if line is None:
        return None
    dice = {"dice": line.roll.dice, "faces": line.roll.faces} if line.roll else {}
    return {"line": line.number, "speaker": line.speaker, "text": line.text, **dice}

"""Rolls that a GM lists apart from the story of the round. They are an NPC's, as a player's post is their own."""

from itertools import groupby

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage

_CHECK = "THE? [NAME NAMES] [USING WORD FIRST]{1,3} [^ NAME NAMES END]* D100 [^ NAME NAMES END]* END"
_BLOW = "THE? [NAME NAMES]? [WORD WEAPON HIT]? [DAMAGE LOCATION] [^ NAME NAMES END]* [DIE D20] [^ NAME NAMES END]* END"


def roll_blocks(post: Passage) -> list[tuple[Fighter, Passage]]:
    """Each run of rows, with the NPC whose it is. One roll between lines of story is part of the story."""
    if not post.has("D100"):
        return []
    found = []
    for listed, run in groupby(post.spans("[^ END]* END"), _is_listed):
        rows = list(run)
        checks = sum(row.has("D100") for row in rows)
        story_follows = post.since(rows[-1].end).has("[GUARD TAKEN LEFT HIT MISS STOPPED]")
        if listed and rows[0].has("D100") and (checks > 1 or not story_follows):
            found += _by_owner(rows)
    return found


def _is_listed(row: Passage) -> bool:
    told = row.has("[GUARD TAKEN LEFT STOPPED]") or not all(one.npc for one in row.people())
    return not told and bool(row.at(row.start, _CHECK) or row.at(row.start, _BLOW))


def _by_owner(rows: list[Passage]) -> list[tuple[Fighter, Passage]]:
    owned: list[tuple[Fighter, Passage]] = []
    for row in rows:
        if (owner := next(iter(row.people()), owned[-1][0] if owned else None)) is None:
            continue
        start = owned.pop()[1].start if owned and owned[-1][0] is owner else row.start
        owned.append((owner, Passage(row.post, start, row.end)))
    return owned

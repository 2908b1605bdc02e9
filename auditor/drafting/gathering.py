"""From many sightings of each character to one entry, or to dated ones where they changed."""

from collections import Counter
from datetime import date
from typing import Any

from auditor.drafting.sightings import Entry, Sighting, rank_keys
from auditor.names import name_key
from auditor.reports.text import listed
from auditor.script.people import resembles

_MOST_NAMED = 3
_MOST_NOTES = 12


def gather(game: str, sightings: list[Sighting]) -> list[Entry]:
    """Players come before the DM's characters. Sheets are believed before logs."""
    keys, entries = rank_keys(game), []
    several_days = len({one.day for one in sightings if one.day}) > 1
    for own in _by_character(sightings):
        identity = _identity(own)
        # The ogre of one evening is not the ogre of another.
        passing = several_days and bool(identity.get("npc"))
        periods = _periods(own, None if passing else keys)
        for place, period in enumerate(periods):
            entries.append(identity | _dates(periods, place, closed=passing) | {"draft": True} | _merged(period))
    return sorted(entries, key=lambda entry: bool(entry.get("npc")))


def _screen_names(sighting: Sighting) -> list[str]:
    names: list[str] = sighting.entry.get("screen_names", [])
    return names


def _goes_by_screen_name(sighting: Sighting) -> bool:
    return name_key(sighting.entry["name"]) in map(name_key, _screen_names(sighting))


def _by_character(sightings: list[Sighting]) -> list[list[Sighting]]:
    """A log may know a character only by a first name, or by their player's screen name."""
    groups: dict[str, list[Sighting]] = {}
    played: dict[str, dict[str, None]] = {}
    for one in sorted(sightings, key=lambda one: (_goes_by_screen_name(one), one.in_play, -len(one.entry["name"]))):
        name, key = one.entry["name"], name_key(one.entry["name"])
        handles = [name_key(handle) for handle in (*_screen_names(one), name)]
        theirs = list(dict.fromkeys(other for handle in handles for other in played.get(handle, ())))
        alike = [other for other in theirs if resembles(name, groups[other][0].entry["name"])]
        fitting = alike or (theirs if _goes_by_screen_name(one) or not _screen_names(one) else [])
        if key not in groups and len(fitting) == 1 and not one.entry.get("npc"):
            key = fitting[0]
        groups.setdefault(key, []).append(one)
        for handle in _screen_names(one):
            played.setdefault(name_key(handle), {})[key] = None
    order = {id(one): place for place, one in enumerate(sightings)}
    return sorted(groups.values(), key=lambda own: min(order[id(one)] for one in own))


def _identity(own: list[Sighting]) -> Entry:
    names = {name_key(name): name for one in own for name in _screen_names(one)}
    identity: Entry = {"name": own[0].entry["name"]} | ({"screen_names": list(names.values())} if names else {})
    return identity | ({"npc": True} if all(one.entry.get("npc") for one in own) else {})


def _rank(sighting: Sighting, keys: tuple[str, ...] | None) -> Entry:
    figures = sighting.figures.items()
    return {key: value for key, value in figures if (key in keys if keys else isinstance(value, int | str))}


def _fits(rank: Entry, known: Entry) -> bool:
    return all(known.get(key, value) == value for key, value in rank.items())


def _periods(own: list[Sighting], keys: tuple[str, ...] | None) -> list[list[Sighting]]:
    """In order of time. What has no date and fits no period comes last, as a period of its own."""
    periods: list[tuple[Entry, list[Sighting]]] = []
    for one in sorted((one for one in own if one.day), key=lambda one: one.day or date.min):
        rank = _rank(one, keys)
        if not periods or not _fits(rank, periods[-1][0]):
            periods.append(({}, []))
        periods[-1][0].update(rank)
        periods[-1][1].append(one)
    undated: list[Sighting] = []
    for one in own:
        if not one.day:
            rank = _rank(one, keys)
            next((period for known, period in reversed(periods) if _fits(rank, known)), undated).append(one)
    return [period for _, period in periods] + [undated] * bool(undated)


def _dates(periods: list[list[Sighting]], place: int, *, closed: bool) -> dict[str, date]:
    """The days between two periods are left to neither, since nothing shows when the change came."""
    days = [one.day for one in periods[place] if one.day]
    if not days:
        return {}
    closed = closed or not any(one.day for one in periods[-1])
    opens, ends = closed or place > 0, closed or place < len(periods) - 1
    return ({"from": min(days)} if opens else {}) | ({"until": max(days)} if ends else {})


def _merged(period: list[Sighting]) -> Entry:
    period = sorted(period, key=lambda one: one.in_play)
    several = len({one.source for one in period}) > 1
    entry: Entry = {"comments": {}}
    doubts = [f"{one.source}: {doubt}" for one in period for doubt in one.entry.get("doubts", ())]
    for key in dict.fromkeys(key for one in period for key in one.figures):
        given = [one for one in period if key in one.entry]
        chosen = _most_believed(given, key)
        entry[key] = chosen.entry[key]
        if comment := chosen.entry.get("comments", {}).get(key):
            entry["comments"][key] = comment
        if isinstance(entry[key], list):
            entry[key] = _union([one.entry[key] for one in given])
        elif other := next((one for one in given if one.entry[key] != entry[key]), None):
            doubts.append(
                f"`{key}` is {entry[key]} in {chosen.place}, which is used, and {other.entry[key]} in {other.place}."
            )
    notes = [
        f"{one.source}: {note}" if several else note
        for one in period
        for note in one.entry.get("notes", ())
        if not any(note.startswith(f"`{key}` is left out") for key in entry)
    ]
    from_sheets = sum(len(one.entry.get("notes", ())) for one in period if not one.in_play)
    sources = listed(dict.fromkeys(one.place for one in period), _MOST_NAMED)
    return entry | {"notes": [f"From {sources}.", *notes[: from_sheets + _MOST_NOTES]], "doubts": doubts}


def _most_believed(given: list[Sighting], key: str) -> Sighting:
    """A sheet's figure, else a stated one, else the commonest."""
    votes = Counter(repr(one.entry[key]) for one in given)
    return min(given, key=lambda one: (one.in_play, key in one.entry.get("comments", ()), -votes[repr(one.entry[key])]))


def _union(lists: list[list[Any]]) -> list[Any]:
    items: dict[str, Any] = {}
    for item in (item for own in lists for item in own):
        key = name_key(item["name"] if isinstance(item, dict) else str(item))
        items[key] = item | items.get(key, {}) if isinstance(item, dict) else item
    return list(items.values())

"""Whose words a line is, where the table's software posts rolls under other names."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from auditor.names import name_key
from auditor.replay.result import Sitting
from auditor.script import Speech
from auditor.systems.stars.roster import StarsRoster

_FIGURES = r"\W{1,4}(?:has )?(?:\d+ ?(?:life|hp|health)|(?:life|hp|health)\W{1,3}\d+)\b[^\n]{0,80}(?:armou?r|/[a-z]/)"
_ANNOUNCED = re.compile(r"\W{0,3}(?P<name>\w[^:]{0,40}?)\W{0,2} (?P<rest>roll(?:s|ed)\b.*)")


def speeches_in(sitting: Sitting, roster: StarsRoster) -> list[Speech]:
    """A roller's `Wren rolls...` becomes Wren's, and a creature's own roll the GM's."""
    speeches = [event for event in sitting.script.events if isinstance(event, Speech)]
    said: defaultdict[str, list[str]] = defaultdict(list)
    for speech in speeches:
        said[speech.speaker].append(speech.text)
    players = {
        name_key(name) for sheet in roster.character if not sheet.npc for name in (sheet.name, *sheet.screen_names)
    }
    others = {
        name: texts
        for name, texts in said.items()
        if name_key(name) not in players and name not in sitting.runners.speakers
    }
    rollers = {name for name, texts in others.items() if all(map(_ANNOUNCED.match, texts))}
    silent = {name for name, texts in others.items() if _only_rolls(texts)}
    creatures = {name_key(sheet.name) for sheet in roster.character if sheet.npc}
    creatures |= _creatures_among(silent, speeches, sitting)
    posters = {name_key(name): name for name in said}
    played_by = {
        name_key(sheet.name): posters[name_key(screen_name)]
        for sheet in roster.character
        for screen_name in sheet.screen_names
        if not sheet.npc and name_key(screen_name) in posters
    }
    # Software may post a roll under the character's name.
    renamed = {
        name: played_by[name_key(name)] for name in said if name_key(name) in played_by and _only_rolls(said[name])
    }

    @cache
    def first_to_name(creature: str) -> str | None:
        naming = (speech.speaker for speech in speeches if creature.lower() in speech.text.lower())
        return next((speaker for speaker in naming if name_key(speaker) not in players), None)

    def voiced(speech: Speech) -> Speech:
        if speech.speaker in rollers and (roll := _ANNOUNCED.match(speech.text)):
            speech = replace(speech, speaker=posters.get(name_key(roll["name"]), roll["name"]), text=roll["rest"])
        if speech.speaker in renamed:
            return replace(speech, speaker=renamed[speech.speaker])
        if name_key(speech.speaker) in creatures:
            gm = sitting.runners.at(speech.line) or first_to_name(speech.speaker)
            if gm and gm != speech.speaker:
                return replace(speech, speaker=gm, text=f"{speech.speaker} {speech.text}")
        return speech

    return [voiced(speech) for speech in speeches] if rollers or creatures or renamed else speeches


def _only_rolls(texts: list[str]) -> bool:
    return all(text.startswith("roll") for text in texts)


def _creatures_among(silent: set[str], speeches: list[Speech], sitting: Sitting) -> set[str]:
    """Of those who only roll, the ones that are spoken of as things, or that the GM gives figures for."""
    if not silent:
        return set()
    told = "\n".join(speech.text for speech in speeches).lower()
    gms = set(filter(None, sitting.runners.speakers))
    narrated = "\n".join(speech.text for speech in speeches if speech.speaker in gms).lower() or told
    nouns = {name for name in silent if re.search(rf"\b(?:the|an?) {re.escape(name.lower())}\b", told)}
    described = {name for name in silent if re.search(rf"\b{re.escape(name.lower())}{_FIGURES}", narrated)}
    players = {speech.speaker for speech in speeches} - {*gms, *nouns, *described}
    return {name_key(name) for name in (nouns | described if players else nouns)}

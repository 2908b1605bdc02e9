"""Who wrote a draft, and the name that they post under."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from auditor.errors import InputError
from auditor.names import name_key
from auditor.roster import RosterFile

UNNAMED = "You"
"""The author of a draft that names nobody."""


@dataclass(slots=True)
class Player:
    name: str
    screen_names: list[str]

    @property
    def names(self) -> list[str]:
        return [*self.screen_names, self.name]


class Company:
    """The people whom a roster and a log know of. The roster is not checked yet, since its game may be unknown."""

    def __init__(self, roster: RosterFile, speakers: Iterable[str]) -> None:
        self.speakers = list(dict.fromkeys(speakers))
        self.dms = _names(roster.data.get("dm"))
        entries = roster.data.get("character")
        players: dict[str, Player] = {}
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(name := entry.get("name"), str) and not entry.get("npc"):
                player = players.setdefault(name_key(name), Player(name, []))
                player.screen_names += _names(entry.get("screen_names"))
        self.players = list(players.values())

    def known(self) -> dict[str, str]:
        """Every name by its key, as the log spells it."""
        listed = [*(name for player in self.players for name in player.names), *self.dms]
        return {name_key(name): name for name in (*listed, *self.speakers)}

    def runs_things(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.dms) or bool(re.search(r"\b[dg]m\b|^[DG]M", name))

    def player_called(self, name: str) -> Player | None:
        exact = [player for player in self.players if name_key(name) in map(name_key, player.names)]
        alike = [player for player in self.players if any(_one_holds_the_other(name, own) for own in player.names)]
        return exact[0] if exact else alike[0] if len(alike) == 1 else None

    def posting_name(self, name: str, present: Iterable[str]) -> str:
        """A player may give their character's name, or a part of their own. `present` are the draft's people."""
        people = {name_key(person): person for person in (*present, *self.speakers)}
        if name_key(name) in people:
            return people[name_key(name)]
        player = self.player_called(name)
        names = player.names if player else [name]
        if exact := [people[key] for key in map(name_key, names) if key in people]:
            return exact[0]
        others = {name_key(own) for other in self.players if other is not player for own in other.names}
        alike = [
            one
            for key, one in people.items()
            if key not in others and any(_one_holds_the_other(one, own) for own in names)
        ]
        return alike[0] if len(alike) == 1 else names[0]

    def guess(self, present: list[str], own_words: str, last_roller: str | None) -> str:
        """Where nobody says who wrote it. `present` has the draft's rollers first."""
        if present:
            return self.posting_name(
                next((name for name in present if not self.runs_things(name)), present[0]), present
            )
        if len(self.players) == 1:
            return self.posting_name(self.players[0].name, ())
        opening = re.match(r"\W*(\w+)(?:'s|’s)? [a-z]", own_words)
        named = [player for player in self.players if opening and opening[1] == player.name.split(" ")[0]]
        if last_roller and not named and not self.runs_things(last_roller):
            return last_roller
        if len(named) == 1:
            return self.posting_name(named[0].name, ())
        if self.speakers:
            raise InputError("it cannot be told who wrote this; give your name as the log has it")
        return UNNAMED


def with_screen_name(roster: RosterFile, player: Player | None, screen_name: str) -> RosterFile:
    """The roster, knowing that the author plays this character."""
    if player is None or name_key(screen_name) in map(name_key, player.screen_names or [player.name]):
        return roster
    played = {"screen_names": [*player.screen_names, screen_name]}
    entries = [
        entry | played if isinstance(entry, dict) and entry.get("name") == player.name else entry
        for entry in roster.data["character"]
    ]
    return RosterFile(roster.name, roster.text, roster.data | {"character": entries})


def _one_holds_the_other(one: str, other: str) -> bool:
    """`Mira` and `xMira Valex`. A shared surname is not enough, since kin fight side by side."""
    shorter, longer = sorted((re.sub(r"[\W_]", "", name_key(name)) for name in (one, other)), key=len)
    return len(shorter) >= 3 and (longer.startswith(shorter) or (len(shorter) > 3 and shorter in longer))


def _names(value: Any) -> list[str]:
    return [name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)]

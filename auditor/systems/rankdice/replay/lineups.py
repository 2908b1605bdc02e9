"""Foes that have no sheet and no figures, and that the DM only names: in an order of play, or side by side."""

import re
from functools import cached_property

from auditor.names import name_key
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import add_fighter
from auditor.systems.rankdice.replay.table import Table
from grammars.rankdice import names
from grammars.rankdice import parts as w

_LONGEST_LIST = 200
_MOST_STRANGERS = 200


def add_listed_foes(table: Table, told: list[str]) -> None:
    lineups = _Lineups(table, told)
    for text in told:
        if " and " in text and (pair := names.NAMESAKES.re.search(text)):
            lineups.add([f"{pair[kind]} {pair['noun']}" for kind in ("one", "other")])
        if len(text) < _LONGEST_LIST and names.LIST_MARKS.re.search(text):
            lineups.read_list(text)


class _Lineups:
    def __init__(self, table: Table, told: list[str]) -> None:
        self._table, self._told = table, told
        self._things: dict[str, bool] = {}

    def read_list(self, text: str) -> None:
        """In a list with players, what is neither a player nor known, and is called `the`, is a foe."""
        entries = {entry: self._table.names.named_in(entry) for entry in names.LIST_ENTRY.re.findall(text)}
        if any(not one.npc for meant in entries.values() for one in meant):
            strangers = [one for one in entries if self._is_new(one) and self._is_a_thing(one)]
            known = {one for entry, meant in entries.items() if entry not in strangers for one in meant if one.npc}
            if len(strangers) + len(known) > 1 or (strangers and self._is_no_nickname(strangers[0])):
                self.add(strangers)

    def add(self, foes: list[str]) -> None:
        for name in foes:
            if self._is_new(name):
                add_fighter(self._table, Fighter(name, npc=True))

    def _is_new(self, name: str) -> bool:
        """The Spotted Hyena is neither `mangy hyena` nor `spotted boar`."""
        words, known = name.lower().split(), self._table.names
        if known.is_exact(name_key(name)) or any(w.letter_of(word) != w.WORD for word in words):
            return False
        alike = [one for word in words for one in known.meant_by(word)]
        namesakes = all(one.npc and len(one.name.split()) == len(words) == 2 for one in alike)
        return namesakes and len(set(alike)) == len(alike)

    def _is_a_thing(self, name: str) -> bool:
        """One thing, and not `the guards`."""
        name = name.lower()
        if name not in self._things and len(self._things) < _MOST_STRANGERS:
            article = "an?" if name.endswith("s") else "(?:the|an?)"
            self._things[name] = re.search(rf"\b{article} (?:\w+ )?{name}\b", self._log) is not None
        return self._things.get(name, False)

    def _is_no_nickname(self, name: str) -> bool:
        """A lone foe may be a known one by another word, unless it came on by itself and the others are named."""
        brought_on = re.compile(rf"\ban? (?:\w+ )?{name}\b", re.I)
        arrival = next((text for text in self._told if brought_on.search(text)), None)
        foes = [one for one in self._table.fighters if one.npc]
        alone = arrival is not None and not any(one.npc for one in self._table.names.named_in(arrival))
        return alone and bool(foes) and all(one.name.lower().split()[-1] in self._log for one in foes)

    @cached_property
    def _log(self) -> str:
        return "\n".join(self._table.sitting.script.transcript.lines).lower()

"""Which words name fighters, gear and abilities."""

from collections import defaultdict
from dataclasses import dataclass, field

from auditor.replay.facts import Fact
from auditor.replay.nicknames import Nicknames
from auditor.systems.stars.model.fighters import Fighter, slot_of
from grammars.stars.introductions import may_be_name
from grammars.stars.spelling import spelled
from grammars.words import words_of


@dataclass(slots=True)
class Marked:
    """A line's words, with each name and ability made into one."""

    words: list[str] = field(default_factory=list)
    """`@` for a name and `§` for an ability."""
    present: frozenset[str] = frozenset()
    plain: list[str] = field(default_factory=list)
    names: dict[int, list[Fighter]] = field(default_factory=dict)
    abilities: dict[int, str] = field(default_factory=dict)
    gear: list[int] = field(default_factory=list)


class Lexicon:
    def __init__(self) -> None:
        self.names: Nicknames[Fighter] = Nicknames()
        self._gear_words: set[str] = set()
        self.ability_classes: dict[str, Fact[str]] = {}
        self._openers: set[str] = set()
        self._ordinary: set[str] = set()
        """The words of names, and the words that were found to begin nothing."""
        self._spellings: dict[Fighter, list[str]] = {}
        self._abilities: dict[str, list[tuple[list[str], str]]] = defaultdict(list)

    def add(self, fighter: Fighter, *aliases: str) -> None:
        self._spellings[fighter] = spelled(fighter.name)
        for name in (fighter.name, *aliases):
            self.add_name(" ".join(spelled(name)), fighter)
        for item in fighter.gear:
            self.add_gear(item.noun)
            if item.answers_to("arrow"):
                self.add_gear("arrow")
        for name, weapon_class in fighter.abilities.items():
            self.add_ability(name, Fact(weapon_class, fighter.source) if weapon_class else None)

    def add_name(self, name: str, fighter: Fighter, *, screen_name: bool = False) -> None:
        self.names.add(name, fighter, screen_name=screen_name)
        self._openers.update(words_of(name))
        self._ordinary.clear()

    def add_gear(self, noun: str) -> None:
        if noun not in self._gear_words:
            self._gear_words.add(noun)
            self._ordinary -= {noun, noun + "s", noun + "'s"}

    def add_ability(self, name: str, weapon_class: Fact[str] | None) -> None:
        if words := spelled(name):
            known = next((known for spelling, known in self._abilities[words[0]] if spelling == words), None)
            if known is None:
                for form in {words[0], words[0] + "s", words[0].removesuffix("e") + "ing"}:
                    self._abilities[form].append(([form, *words[1:]], name))
                self._ordinary.clear()
            if weapon_class:
                self.ability_classes.setdefault(known or name, weapon_class)

    def named_by(self, word: str) -> list[Fighter]:
        """A player's name may be shortened; a creature's may not."""
        fighters = self.names.meant_by(word)
        shortened = len(fighters) == 1 and not fighters[0].npc and len(word) > 3
        return fighters if shortened or self.names.is_exact(word) else []

    def is_gear(self, word: str) -> bool:
        word = word.removesuffix("'s")
        return slot_of(word) is not None or word in self._gear_words or word.removesuffix("s") in self._gear_words

    def mark(self, words: list[str]) -> Marked:
        if self._ordinary.issuperset(words):
            return Marked(words, frozenset(words), words)
        marked, start = Marked(), 0
        while start < len(words):
            word, place, end = words[start], len(marked.words), start + 1
            if word in self._ordinary:
                marked.words.append(word)
                marked.plain.append(word)
                start = end
                continue
            if not word[0].isalpha() and word not in ("@", "§"):
                self._ordinary.add(word)
            elif not word[0].isalpha():
                word = "#"
            elif ability := self._ability_at(words, start):
                word, (end, marked.abilities[place]) = "§", ability
            elif named := self._name_at(words, start):
                word, (end, marked.names[place]) = "@", named
            elif self.is_gear(word):
                marked.gear.append(place)
            elif not (word in self._openers or word in self._abilities or self.names.meant_by(word)):
                self._ordinary.add(word)
            marked.words.append(word)
            marked.plain.append(" ".join(words[start:end]))
            start = end
        marked.present = frozenset(marked.words)
        return marked

    def _ability_at(self, words: list[str], start: int) -> tuple[int, str] | None:
        for spelling, name in self._abilities.get(words[start], ()):
            if words[start : start + len(spelling)] == spelling:
                return start + len(spelling), name
        return None

    def _name_at(self, words: list[str], start: int) -> tuple[int, list[Fighter]] | None:
        end, fighters = self.names.at(words, start)
        if not fighters:
            return None
        given = [*words[start : end - 1], words[end - 1].removesuffix("'s")]
        whole = [one for one in fighters if self._spellings[one] == given]
        if len(given) > 1 or whole:
            return end, whole if len(given) > 1 and len(whole) == 1 else fighters
        word, following = given[0], "".join(words[end : end + 1])
        # `Iron` in `iron mace` is not the Iron Warden.
        describes_gear = word == words[start] and self.is_gear(following)
        if describes_gear and not any(self._spellings[one][-1] == word for one in fighters):
            return None
        return (end, fighters) if may_be_name(word) and not self.is_gear(word) and self.named_by(word) else None

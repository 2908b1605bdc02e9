"""Who is in the fight, and which words name them, their gear and their abilities."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.replay.ledger import Combatant
from auditor.replay.nicknames import Nicknames
from auditor.replay.result import Sitting
from auditor.script import Speech
from auditor.script.people import resembles
from auditor.systems.stars.fighters import Fighter, slot_of
from auditor.systems.stars.roster import StarsRoster
from grammars.stars import vocabulary
from grammars.stars.introductions import (
    Introduction,
    abilities_in,
    characters_in,
    creatures_in,
    may_be_name,
    with_nouns,
)
from grammars.stars.spelling import spelled

Heard = tuple[Speech, list[str]]
_PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
_OPENING = 400
_ANY_OTHER = ("other", "another")


@dataclass(slots=True)
class Marked:
    """A line's words, with each name and ability made into one."""

    words: list[str] = field(default_factory=list)
    """`@` for a name and `§` for an ability."""
    plain: list[str] = field(default_factory=list)
    names: dict[int, list[Fighter]] = field(default_factory=dict)
    abilities: dict[int, str] = field(default_factory=dict)
    gear: list[int] = field(default_factory=list)


class Cast:
    def __init__(self, sitting: Sitting, roster: StarsRoster, heard: list[Heard]) -> None:
        self._runners = sitting.runners
        self._sheets = {sheet.name: sheet for sheet in roster.sheets_on(sitting.script.transcript.day)}
        self.fighters: list[Fighter] = []
        self.nameless = Fighter(Combatant("an unnamed foe", npc=True), nameless=True)
        self.gear_words: set[str] = set()
        self.ability_classes: dict[str, Fact[str]] = {}
        self._names: Nicknames[Fighter] = Nicknames()
        self._abilities: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._played: dict[str, list[Fighter]] = defaultdict(list)
        for sheet in self._sheets.values():
            fighter = self._add(Fighter.from_sheet(sheet, sheet.name))
            for speaker in sheet.screen_names or [sheet.name]:
                self._played[name_key(speaker)].append(fighter)
        self._narrators = {name_key(name) for name in roster.dm if not self._plays(name)}
        self._duellists = _duellists(heard)
        if not any(self.narrates(speech) for speech, _ in heard):
            self._guess_narrator(heard)
        self._seat_players(heard)
        self._meet_creatures(heard)
        for speech, _ in heard:
            for name, weapon_class in abilities_in(speech.text):
                if not any(name_key(name) == name_key(item.name) for one in self.fighters for item in one.gear):
                    self._add_ability(name, Fact(weapon_class, Source.STATED, speech.line))
                    for fighter in self.played_by(speech.speaker)[:1]:
                        fighter.abilities.setdefault(name, weapon_class)

    def narrates(self, speech: Speech) -> bool:
        if name_key(speech.speaker) in self._narrators:
            return True
        only_plays = speech.speaker in self._duellists or (self._narrators and self._plays(speech.speaker))
        return self._runners.runs(speech.speaker, speech.line) and not only_plays

    def played_by(self, speaker: str) -> list[Fighter]:
        return self._played[name_key(speaker)]

    def called(self, name: str | None) -> Fighter | None:
        return next((one for one in self.fighters if name_key(one.name) == name_key(name)), None) if name else None

    def _plays(self, speaker: str) -> bool:
        return any(not fighter.npc for fighter in self.played_by(speaker))

    def _add(self, fighter: Fighter, *aliases: str) -> Fighter:
        self.fighters.append(fighter)
        for name in (fighter.name, *aliases):
            self._names.add(" ".join(spelled(name)), fighter)
        self.gear_words.update(item.noun for item in fighter.gear)
        for name, weapon_class in fighter.abilities.items():
            self._add_ability(name, Fact(weapon_class, fighter.source) if weapon_class else None)
        return fighter

    def _add_ability(self, name: str, weapon_class: Fact[str] | None) -> None:
        if words := spelled(name):
            known = next((known for spelling, known in self._abilities[words[0]] if spelling == words), None)
            if known is None:
                self._abilities[words[0]].append((words, name))
            if weapon_class:
                self.ability_classes.setdefault(known or name, weapon_class)

    def _guess_narrator(self, heard: list[Heard]) -> None:
        """Whoever most often speaks of creatures that are not at the table."""
        speakers = " ".join({speech.speaker.lower() for speech, _ in heard})
        telling = Counter(
            speech.speaker
            for speech, words in heard
            if not self._plays(speech.speaker)
            for creature in creatures_in(words)
            if creature.noun not in speakers
        )
        self._narrators.update(name_key(speaker) for speaker, _ in telling.most_common(1))

    def _seat_players(self, heard: list[Heard]) -> None:
        speakers = list(dict.fromkeys(speech.speaker for speech, _ in heard if not self.narrates(speech)))
        seated = {fighter for speaker in speakers for fighter in self.played_by(speaker)}
        for speaker in speakers:
            if not self.played_by(speaker):
                free = [one for one in self.fighters if one.source is not Source.UNKNOWN and one not in seated]
                alike = [one for one in free if resembles(speaker, one.name)]
                fighter = alike[0] if len(alike) == 1 else self._spoken_for(speaker, free, heard)
                self._played[name_key(speaker)] = [
                    fighter or self._add(Fighter(Combatant(_character_of(speaker, heard))))
                ]
                seated.update(self.played_by(speaker))
            for fighter in self.played_by(speaker):
                if not fighter.npc:
                    fighter.combatant.player = speaker
                    self._names.add(speaker, fighter, screen_name=True)
        if len(seated) < len(self.fighters):
            for fighter in set(self.fighters) - seated:
                fighter.combatant.npc = (
                    self._sheets[fighter.name].npc is not False and not self._sheets[fighter.name].screen_names
                ) or fighter.npc

    def _spoken_for(self, speaker: str, free: list[Fighter], heard: list[Heard]) -> Fighter | None:
        """The character with whose name a poster's own lines begin."""
        openings = (self._names.at(words, 0)[1] for speech, words in heard if speech.speaker == speaker and words)
        return next((named[0] for named in openings if len(named) == 1 and named[0] in free and not named[0].npc), None)

    def _meet_creatures(self, heard: list[Heard]) -> None:
        narration = [words for speech, words in heard if self.narrates(speech)]
        with_nouns(narration)
        met: dict[str, list[Introduction]] = defaultdict(list)
        for words in narration:
            for creature in creatures_in(words):
                met[creature.noun].append(creature)
        spoken = Counter(word.removesuffix("'s") for _, words in heard for word in words)
        listed = any(fighter.npc for fighter in self.fighters)
        for noun, seen in met.items():
            kin = self._named_by(noun)
            many = noun + "s" in spoken
            qualifiers = list(dict.fromkeys(filter(None, (one.qualifier or (many and one.before) for one in seen))))
            several = len(qualifiers) > 1 or any(q in _ANY_OTHER or _PLACES.get(q) for q in qualifiers)
            counted = [creature for creature in seen if creature.counted]
            if (not kin and self._is_gear(noun)) or not all(fighter.npc for fighter in kin):
                continue
            if several:
                self._tell_apart(noun, qualifiers, kin)
            elif not kin and (not listed or len(seen) > 2 or (counted and spoken[noun] > 1)):
                first = (counted or seen)[0]
                name = _qualified(noun, first.qualifier) if first.counted and first.qualifier else noun
                if first.counted and first.before and all(creature.before == first.before for creature in counted):
                    name = f"{first.before} {noun}"
                self._add(Fighter(Combatant(name.title(), npc=True)), noun)

    def _tell_apart(self, noun: str, qualifiers: list[str], kin: list[Fighter]) -> None:
        """Several of one kind: each is a fighter, on the kind's sheet if it has one."""
        if len(kin) > 1:
            for qualifier in qualifiers:
                if _PLACES.get(qualifier, len(kin)) < len(kin) and not any(qualifier in spelled(k.name) for k in kin):
                    self._names.add(_qualified(noun, qualifier), kin[_PLACES[qualifier]])
            return
        own = [qualifier for qualifier in qualifiers if qualifier not in _ANY_OTHER] or ["second"]
        if len(own) == 1:
            own = ["first", own[0]] if own != ["first"] else ["first", "second"]
        sheet = self._sheets.get(kin[0].name) if kin else None
        for qualifier in own:
            name = _qualified(noun, qualifier)
            if kin and qualifier == own[0]:
                self._names.add(name, kin[0])
                self._names.add(noun, kin[0])
            else:
                twin = Fighter.from_sheet(sheet, name.title()) if sheet else Fighter(Combatant(name.title()))
                twin.combatant.npc = True
                self._add(twin, noun)

    def _named_by(self, word: str) -> list[Fighter]:
        return self._names.meant_by(word) if self._names.is_exact(word) else []

    def _is_gear(self, word: str) -> bool:
        word = word.removesuffix("'s")
        return slot_of(word) is not None or word in self.gear_words or word.removesuffix("s") in self.gear_words

    def mark(self, words: list[str]) -> Marked:
        marked, start = Marked(), 0
        while start < len(words):
            word, place = words[start], len(marked.words)
            end, ability = self._ability_at(words, start)
            if ability:
                marked.abilities[place], word = ability, "§"
            elif word[0].isalpha() and (named := self._name_at(words, start)):
                end, marked.names[place] = named
                word = "@"
            elif word in "@§":
                word = "#"
            elif self._is_gear(word):
                marked.gear.append(place)
            marked.words.append(word)
            marked.plain.append(" ".join(words[start:end]))
            start = end
        return marked

    def _ability_at(self, words: list[str], start: int) -> tuple[int, str | None]:
        for spelling, name in self._abilities.get(words[start], ()):
            if words[start : start + len(spelling)] == spelling:
                return start + len(spelling), name
        return start + 1, None

    def _name_at(self, words: list[str], start: int) -> tuple[int, list[Fighter]] | None:
        end, fighters = self._names.at(words, start)
        if not fighters:
            return None
        word = words[start].removesuffix("'s")
        following = words[end] if end < len(words) else ""
        whole = [
            one for one in fighters if spelled(one.name) == [*words[start : end - 1], words[end - 1].removesuffix("'s")]
        ]
        if len(whole) == 1 and (end - start > 1 or len(fighters) == 1):
            return end, fighters if end - start == 1 else whole
        if end - start > 1:
            return end, fighters
        if self._is_gear(word) or not may_be_name(word) or word in vocabulary.QUALIFIERS:
            return None
        if self._is_gear(following) and not words[start].endswith("'s") and not self._ends_name(word, fighters):
            return None
        shortened = len(fighters) == 1 and not fighters[0].npc and len(word) > 3
        return (end, fighters) if self._names.is_exact(word) or shortened else None

    @staticmethod
    def _ends_name(word: str, fighters: list[Fighter]) -> bool:
        """`Iron` in `iron mace` is not the Iron Warden."""
        return any(spelled(fighter.name)[-1] == word for fighter in fighters)


def _character_of(speaker: str, heard: list[Heard]) -> str:
    """The name by which a poster with no sheet writes of their character, where others use it too."""
    own = Counter(
        name for speech, _ in heard[:_OPENING] if speech.speaker == speaker for name in characters_in(speech.text)
    )
    if not own:
        return speaker
    posters = {name_key(speech.speaker) for speech, _ in heard[:_OPENING]}
    told = " ".join(speech.text for speech, _ in heard[:_OPENING] if speech.speaker != speaker)
    for name, count in own.most_common():
        lower = name.lower()
        a_creature = (
            any(f"{article} {lower}" in told.lower() for article in ("the", " a", " an")) or f"{name} rolls" in told
        )
        if not a_creature and lower not in posters and (name in told or count > 1) and lower not in told:
            return speaker if resembles(speaker, name) else name
    return speaker


def _duellists(heard: list[Heard]) -> set[str]:
    """Those who fight in the first person and never tell of a creature, however long their opening line."""
    fighting = vocabulary.ATTACKS | vocabulary.DEFENSES
    own = {
        speech.speaker
        for speech, words in heard
        if "i" in words and any(a == "i" and b in fighting for a, b in pairwise(words))
    }
    return own - {speech.speaker for speech, words in heard if speech.speaker in own and any(creatures_in(words))}


def _qualified(noun: str, qualifier: str) -> str:
    return f"{noun} {qualifier}" if len(qualifier) == 1 else f"{qualifier} {noun}"

"""Who is in the fight, and who speaks for whom."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.replay.ledger import Combatant
from auditor.replay.result import Sitting
from auditor.script import Speech
from auditor.script.people import resembles
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.reading.creatures import creatures_met
from auditor.systems.stars.reading.lexicon import Lexicon
from auditor.systems.stars.roster import StarsRoster
from grammars.stars import vocabulary
from grammars.stars.introductions import (
    abilities_in,
    attacked_and_counted,
    characters_in,
    creatures_in,
    sheet_name_in,
    terse_character_in,
    titles_in,
    with_nouns,
)

Heard = tuple[Speech, list[str]]
_OPENING = 400
"""Lines within which a poster's character is looked for."""
_FRAMED = re.compile(r"[xX]{1,3}_?(?P<name>[A-Z]\w{2,}?)_?[xX]{1,3}")
"""A name that is set between crosses to make a screen name."""
_FIGHTING = vocabulary.ATTACKS | vocabulary.DEFENSES


class Cast:
    def __init__(self, sitting: Sitting, roster: StarsRoster, heard: list[Heard]) -> None:
        self.fighters: list[Fighter] = []
        self.nameless = Fighter(Combatant("an unnamed foe", npc=True), nameless=True)
        self.lexicon = Lexicon()
        self._runners = sitting.runners
        self._sheets = {sheet.name: sheet for sheet in roster.sheets_on(sitting.script.transcript.day)}
        self._spoken = Counter(word.removesuffix("'s") for _, words in heard for word in words)
        self._played: dict[str, list[Fighter]] = defaultdict(list)
        for sheet in self._sheets.values():
            fighter = self._add(Fighter.from_sheet(sheet, sheet.name))
            for speaker in sheet.screen_names or [sheet.name]:
                self.played_by(speaker).append(fighter)
        self._narrators = {name_key(name) for name in roster.dm if not self._plays(name)}
        self._duellists = _duellists(heard[:_OPENING])
        if not any(self.narrates(speech) for speech, _ in heard):
            self._guess_narrator(heard[:_OPENING])
        self._seat_players(heard)
        self._meet_creatures(heard)
        self._learn_abilities(heard)

    def narrates(self, speech: Speech) -> bool:
        if name_key(speech.speaker) in self._narrators:
            return True
        if not self._runners.runs(speech.speaker, speech.line):
            return False
        return not (speech.speaker in self._duellists or (self._narrators and self._plays(speech.speaker)))

    def character_of(self, speech: Speech) -> Fighter | None:
        """The one that its speaker last played; None for the GM."""
        return None if self.narrates(speech) else max(self.played_by(speech.speaker), key=lambda one: one.last_seen)

    def played_by(self, speaker: str) -> list[Fighter]:
        return self._played[name_key(speaker)]

    def called(self, name: str | None) -> Fighter | None:
        return next((one for one in self.fighters if name_key(one.name) == name_key(name)), None) if name else None

    def has_more_like(self, creature: Fighter) -> bool:
        return creature.plural in self._spoken

    def _plays(self, speaker: str) -> bool:
        return any(not fighter.npc for fighter in self.played_by(speaker))

    def _add(self, fighter: Fighter, *aliases: str) -> Fighter:
        self.fighters.append(fighter)
        self.lexicon.add(fighter, *aliases)
        return fighter

    def _guess_narrator(self, heard: list[Heard]) -> None:
        """Whoever most often speaks of creatures that are not at the table."""
        speakers = " ".join({speech.speaker.lower() for speech, _ in heard})
        telling = Counter(
            speech.speaker
            for speech, words in heard
            if not self._plays(speech.speaker) and speech.speaker not in self._duellists
            for creature in creatures_in(words, self._spoken)
            if creature.noun not in speakers
        )
        self._narrators.update(name_key(speaker) for speaker, _ in telling.most_common(1))

    def _seat_players(self, heard: list[Heard]) -> None:
        speakers = list(dict.fromkeys(speech.speaker for speech, _ in heard if not self.narrates(speech)))
        seated = {fighter for speaker in speakers for fighter in self.played_by(speaker)}
        free = [fighter for fighter in self.fighters if fighter not in seated]
        for speaker in speakers:
            if not self.played_by(speaker):
                fighter = self._sheet_for(speaker, free, heard[:_OPENING])
                free = [one for one in free if one is not fighter]
                fighter = fighter or self._add(Fighter(Combatant(self._name_for(speaker, heard[:_OPENING]))))
                self.played_by(speaker).append(fighter)
            for fighter in self.played_by(speaker):
                if not fighter.npc:
                    fighter.combatant.player = speaker
                    self.lexicon.add_name(speaker, fighter, screen_name=True)
                    if framed := _FRAMED.fullmatch(speaker):
                        self.lexicon.add_name(framed["name"], fighter)
        # Where the roster marks its creatures, a player's word for someone else is likelier to be of a friend.
        marked = any(sheet.npc for sheet in self._sheets.values())
        telling = [words for speech, words in heard if not marked or self.narrates(speech)]
        for fighter in free:
            # A sheet that nobody plays is a creature's only if the log speaks of it: its player may be away.
            if (sheet := self._sheets[fighter.name]).npc is None and not sheet.screen_names:
                named = (self.lexicon.named_by(word) for words in telling for word in words)
                fighter.combatant.npc = any(fighter in meant for meant in named)

    def _name_for(self, speaker: str, heard: list[Heard]) -> str:
        speeches = [speech for speech, _ in heard]
        narration = "\n".join(speech.text for speech in speeches if self.narrates(speech))
        return _character_of(speaker, speeches) or _terse_character_of(speaker, speeches, narration) or speaker

    def _sheet_for(self, speaker: str, free: list[Fighter], heard: list[Heard]) -> Fighter | None:
        """The character whose name is like the poster's, or begins their lines."""
        if len(alike := [one for one in free if not one.npc and resembles(speaker, one.name)]) == 1:
            return alike[0]
        openings = (
            self.lexicon.names.at(words, 0)[1] for speech, words in heard if speech.speaker == speaker and words
        )
        return next((named[0] for named in openings if len(named) == 1 and named[0] in free and not named[0].npc), None)

    def _meet_creatures(self, heard: list[Heard]) -> None:
        told = [(speech, words) for speech, words in heard if self.narrates(speech)]
        narration = [words for _, words in told]
        with_nouns(narration)
        titles = titles_in("\n".join(speech.text for speech, _ in told[:_OPENING]))
        for creature, noun in creatures_met(narration, self._spoken, titles, self.lexicon, self._sheets):
            self._add(creature, noun)

    def _learn_abilities(self, heard: list[Heard]) -> None:
        items = {name_key(item.name) for fighter in self.fighters for item in fighter.gear}
        for speech, _ in heard:
            for name, weapon_class in abilities_in(speech.text, self._spoken):
                if name_key(name) not in items:
                    needs = Fact(weapon_class, Source.STATED, speech.line) if weapon_class else None
                    self.lexicon.add_ability(name, needs)
                    for fighter in self.played_by(speech.speaker)[:1]:
                        fighter.abilities.setdefault(name, weapon_class)


def _character_of(speaker: str, speeches: list[Speech]) -> str | None:
    """The name by which a poster with no sheet writes of their character, where it is not a creature's."""
    for at, speech in enumerate(speeches):
        name = sheet_name_in(speech.text) if speech.speaker == speaker else None
        if name and not any(name.lower() in f"{one.speaker} {one.text}".lower() for one in speeches[:at]):
            return speaker if resembles(speaker, name) else name
    own = Counter(name for speech in speeches if speech.speaker == speaker for name in characters_in(speech.text))
    posters = {name_key(speech.speaker) for speech in speeches}
    told = " ".join(speech.text for speech in speeches if speech.speaker != speaker) if own else ""
    for name, count in own.most_common():
        a_noun = name.lower() in told or f"he {name}" in told or f"{name} rolls" in told
        if not a_noun and name_key(name) not in posters and (name in told or count > 1):
            return speaker if resembles(speaker, name) else name
    return None


def _terse_character_of(speaker: str, speeches: list[Speech], narration: str) -> str | None:
    """With no capitals to go by, a name is one that never has an article, and that nobody else acts under."""
    posters = {name_key(speech.speaker) for speech in speeches}
    acting = [
        (one.speaker, name)
        for one in speeches
        if (name := terse_character_in(one.text) or attacked_and_counted(one.text, narration))
    ]
    for name in dict.fromkeys(name for who, name in acting if who == speaker):
        a_noun = any(f" {article} {name}" in f" {one.text.lower()}" for one in speeches for article in ("the", "a"))
        shared = any(who != speaker and other == name for who, other in acting)
        if not (a_noun or shared or name_key(name) in posters or resembles(speaker, name)):
            return name.title()
    return None


def _duellists(heard: list[Heard]) -> set[str]:
    """Those who fight in the first person and never tell of a creature, however long their opening line."""
    own = {speech.speaker for speech, words in heard if _fights_as_i(words)}
    return own - {speech.speaker for speech, words in heard if speech.speaker in own and any(creatures_in(words))}


def _fights_as_i(words: list[str]) -> bool:
    own_sheet = "hp" in words[:9] and not {"i've", "ive", "i'm", "im"}.isdisjoint(words[: words.index("hp")])
    return own_sheet or any(one == "i" and other in _FIGHTING for one, other in pairwise(words))

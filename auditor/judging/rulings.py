"""What the DM explicitly allowed or ordered, and which breaches that covers."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from auditor.judging.rules import Breach, Rule, Rulebook
from auditor.names import name_key
from auditor.replay.ledger import Combatant
from auditor.replay.nicknames import Nicknames
from auditor.replay.result import Replay, Sitting
from auditor.script import Speech
from grammars import leave

_NEAR = 12
"""Lines on either side of an action within which a ruling that names nobody can be about it."""
_FAR = 60
"""The same, for a ruling that names the character."""
_MOST_FILE_LINES = 4
"""An export may spend that many on one line of speech."""
_EXCHANGE = 5
"""Lines within which a DM's word answers a player's."""


@dataclass(slots=True)
class Ruling:
    line: int
    dm: str
    words: str
    """Its line and the one that it answers, in lower case."""
    gist: str
    """The part of those that says what is allowed."""
    addressees: list[Combatant]
    until: int | None
    """For a standing ruling, the last line that it holds for."""
    objectors: set[str]
    """Those whose protest it answers. Their own rolls do not part it from what they protested at."""
    spent_on: set[str] = field(default_factory=set)
    """The rules on which it settled an action that was under way. It is not leave for the next."""


class Rulings:
    def __init__(self, sitting: Sitting, replay: Replay, book: Rulebook) -> None:
        self._sitting, self._replay = sitting, replay
        self._any_topic = "|".join(_topic(rule) for rule in book.rules.values() if rule.topic)

    def covering(self, rule: Rule, breach: Breach) -> Ruling | None:
        if not rule.topic:
            return None
        first, last = breach.span or (breach.line, breach.line)
        lines = self._lines
        reach = _FAR * _MOST_FILE_LINES
        near = self._all[bisect_left(lines, first - reach) : bisect_right(lines, last + reach)]
        for ruling in (*near, *self._standing):
            if self._sitting.runners.runs(ruling.dm, breach.line) and self._covers(ruling, rule, breach):
                if first < ruling.line:
                    ruling.spent_on.add(rule.name)
                return ruling
        return None

    def _covers(self, ruling: Ruling, rule: Rule, breach: Breach) -> bool:
        first, last = breach.span or (breach.line, breach.line)
        parties = {name_key(breach.actor), name_key(breach.speaker)}
        parties.update(name_key(effect.change.target.name) for effect in breach.effects)
        parties.update(name_key(effect.change.source.name) for effect in breach.effects if effect.change.source)
        addressed = any({name_key(one.name), name_key(one.player or "")} & parties for one in ruling.addressees)
        if ruling.addressees and not addressed:
            return False
        if ruling.line == breach.line and not isinstance(breach.stated, int) and not breach.topic:
            return True  # What seems wrong is the ruling's own words.
        on_topic = _speaks_of(breach.topic or _topic(rule), ruling.gist) or any(
            re.search(rf"\b{re.escape(term.lower())}\b", ruling.words) for term in breach.terms
        )
        if ruling.until and on_topic and ruling.line <= last and breach.line <= ruling.until:
            return True
        if rule.name in ruling.spent_on and ruling.line < first and not self._players.named_in(ruling.gist):
            return False
        names_figure = ruling.line > breach.line and _has_figure(ruling.words, str(breach.stated))
        if not on_topic and not names_figure and _speaks_of(self._any_topic, ruling.gist):
            return False
        fights = self._replay.ledger.encounters
        if not names_figure and any(last < fight.line <= ruling.line for fight in fights):
            return False
        start, end = (ruling.line, first) if ruling.line < first else (last, ruling.line)
        between = self._rollers_between(start, end) - {name_key(ruling.dm)}
        if ruling.line > last:
            between -= ruling.objectors
        distance = self._sitting.script.apart(start, end)
        if addressed and (on_topic or names_figure):
            return distance <= _FAR and not (ruling.line < first and between & self._players_of(parties))
        return distance <= _NEAR and not between

    def _players_of(self, parties: set[str]) -> set[str]:
        combatants = self._replay.ledger.combatants
        return parties | {name_key(one.player) for one in combatants if one.player and name_key(one.name) in parties}

    def _rollers_between(self, start: int, end: int) -> set[str]:
        rolls = self._replay.rolls
        low = bisect_right(rolls, start, key=lambda roll: roll.line)
        high = bisect_left(rolls, end, key=lambda roll: roll.line)
        return {name_key(roll.roller) for roll in rolls[low:high] if roll.purpose not in _ASIDE}

    @cached_property
    def _lines(self) -> list[int]:
        return [ruling.line for ruling in self._all]

    @cached_property
    def _standing(self) -> list[Ruling]:
        return [ruling for ruling in self._all if ruling.until]

    @cached_property
    def _players(self) -> Nicknames[Combatant]:
        names: Nicknames[Combatant] = Nicknames()
        for one in self._replay.ledger.combatants:
            if not one.npc:
                names.add(one.name, one)
                names.add(one.player or "", one, screen_name=True)
        return names

    @cached_property
    def _all(self) -> list[Ruling]:
        found: list[Ruling] = []
        heard: list[Speech] = []
        for event in self._sitting.script.events:
            if not isinstance(event, Speech):
                continue
            if not self._sitting.runners.runs(event.speaker, event.line):
                heard.append(event)
                continue
            recent = [speech for speech in heard[-_EXCHANGE:] if not found or speech.line > found[-1].line]
            if ruling := self._read(event, recent):
                found.append(ruling)
            heard = []
        return found

    def _read(self, speech: Speech, recent: list[Speech]) -> Ruling | None:
        text = speech.text.lower()
        request = next((said for said in reversed(recent) if leave.asks_leave(said.text.lower())), None)
        granted = leave.granting_sentences(text)
        doubter = next((said for said in reversed(recent) if leave.asks_if_it_applies(said.text.lower())), None)
        if doubter and leave.dissents(text):
            request = doubter
        elif not granted and not (request and leave.assents(text)):
            return None
        addressees = self._players.named_in(leave.addressed_part(granted))
        answered = ""
        if request:
            answered = request.text.lower()
            addressees += self._players.named_in(request.speaker)
        elif not addressees and leave.to_you(" ".join(granted)):
            addressees = self._players.named_in(self._last_roller(speech))
        elif recent and any(leave.to_you(one) and not self._players.named_in(one) for one in granted):
            addressees += self._players.named_in(recent[-1].speaker)
        gist = " ".join([*granted, answered])
        protests = []
        if not _speaks_of(self._any_topic, gist):
            protests = [said for said in recent if leave.objects(said.text.lower())]
            answered = " ".join(said.text.lower() for said in protests)
            gist = " ".join([*leave.reasons(text), answered])
        if leave.for_everyone(text):
            addressees = []
        until = self._until(speech.line, text)
        objectors = {name_key(said.speaker) for said in protests if "?" in said.text}
        return Ruling(speech.line, speech.speaker, f"{text} {answered}", gist, addressees, until, objectors)

    def _last_roller(self, speech: Speech) -> str:
        """Whom a DM's `you` is likely to be, if they have just rolled and the DM has not moved on to anyone else."""
        rolls = self._replay.rolls
        last = bisect_left(rolls, speech.line, key=lambda roll: roll.line) - 1
        fresh = last >= 0 and self._sitting.script.apart(rolls[last].line, speech.line) <= 2
        return rolls[last].roller if fresh and not self._players.named_in(speech.text) else ""

    def _until(self, line: int, text: str) -> int | None:
        scope = leave.scope(text)
        if scope == "fight":
            return next((fight.last_line for fight in self._replay.ledger.encounters if fight.last_line >= line), None)
        return len(self._sitting.script.transcript.lines) if scope else None


def _topic(rule: Rule) -> str:
    return f"{rule.topic}|{rule.name.replace('-', '.?')}"


def _has_figure(words: str, stated: str) -> bool:
    return stated[:1].isdecimal() and re.search(rf"\b{re.escape(stated)}\b", words) is not None


def _speaks_of(topic: str, words: str) -> bool:
    return re.search(rf"(?<![a-z])(?:{topic})", words) is not None


_ASIDE = frozenset({"idle", "discarded", "initiative", "save", "check"})

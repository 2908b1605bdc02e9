"""Whose roll it is: from the name that a roller prints to the name that the person posts under."""

import re
from collections import Counter, defaultdict

from auditor.names import name_key
from auditor.script.events import Roll
from auditor.transcript import Message, Transcript
from grammars.rollers import rolls_in
from grammars.rollers.host import undisguised

_BOTS = re.compile(r"avrae|rollem(?:next)?|dicemaiden|(?:dice|roll)\w{0,6}(?:bot|roller|parser|golem|serv)\d*|rpbot")
_NOT_TELLING = frozenset({"the", "sir", "lord", "lady", "old", "big", "and", "von", "van"})
_MOST_COMPARED = 200
_ENOUGH = 10


def is_known_bot(name: str) -> bool:
    return _BOTS.fullmatch(re.sub(r"[\W_]", "", name.lower())) is not None


def resembles(one: str, other: str) -> bool:
    """`Berrin Oakhand` and `berrin.oak`, or `Sorrel` and `sorrel_vane`."""
    ours, theirs = (re.findall(r"[^\W\d_]+", name.casefold()) for name in (one, other))
    shorter, longer = sorted(("".join(ours), "".join(theirs)), key=len)
    if len(shorter) >= 3 and (longer.startswith(shorter) or (len(shorter) > 3 and shorter in longer)):
        return True
    return name_key(one) == name_key(other) or any(len(word) > 2 for word in {*ours} & {*theirs} - _NOT_TELLING)


def false_bots(messages: list[Message]) -> set[str]:
    """Posters whose names are disguised as that of a dice bot which is there too."""
    people = {message.speaker for message in messages if not message.bot}
    bots = {undisguised(name) for name in {message.speaker for message in messages} if is_known_bot(name)}
    return {name for name in people if bots and not is_known_bot(name) and undisguised(name) in bots}


def unmarked_bots(messages: list[Message]) -> set[str]:
    """Text loses the mark of a bot, and servers rename theirs. A bot is whoever posts nothing but bots' rolls."""
    checked: Counter[str] = Counter()
    people: set[str] = set()
    for message in messages:
        if message.speaker not in people and checked[message.speaker] < _ENOUGH:
            checked[message.speaker] += 1
            found = rolls_in("\n".join(text for _, text in message.parts), typed=False)
            if (
                not found
                or found[0].start
                or found[0].layout.writer != "bot"
                or resembles(found[0].name, message.speaker)
            ):
                people.add(message.speaker)
    return set(checked) - people


class People:
    def __init__(self, transcript: Transcript, speakers: list[str]) -> None:
        self._speakers = speakers
        self._by_key = {name_key(alias): name for alias, name in transcript.aliases.items()}
        self._by_key |= {name_key(name): name for name in reversed(speakers)}
        self._alike: dict[str, str | None] = {}
        self._strangers: defaultdict[str, list[tuple[Roll, str]]] = defaultdict(list)
        self._named: set[str] = set()

    def exactly(self, name: str) -> str | None:
        return self._by_key.get(name_key(name))

    def like(self, name: str) -> str | None:
        """The one poster whom a nickname is, or resembles."""
        if name not in self._alike:
            alike = [speaker for speaker in self._speakers[:_MOST_COMPARED] if resembles(name, speaker)]
            self._alike[name] = self.exactly(name) or (alike[0] if len(alike) == 1 else None)
        return self._alike[name]

    def ending(self, text: str) -> tuple[str, int] | None:
        """The poster whose name ends a text, and where it starts."""
        tail = max(0, len(text) - 60)
        for word in re.finditer(r"(?<!\w)\w", text[tail:]):
            if name := self.exactly(text[tail + word.start() :]):
                return name, tail + word.start()
        return None

    def credit(self, roll: Roll, nickname: str, spoke_before: str) -> None:
        """Give a bot's roll to the poster that it names. An unknown nickname waits for `settle`."""
        if poster := self.like(nickname):
            roll.roller = poster
            self._named.add(poster)
        else:
            roll.roller = nickname
            self._strangers[nickname].append((roll, spoke_before))

    def settle(self) -> None:
        """An unknown nickname is whoever mostly spoke just before its rolls, and has no nickname already."""
        votes = Counter(
            (nickname, poster) for nickname, rolls in self._strangers.items() for _, poster in rolls if poster
        )
        for (nickname, poster), count in votes.most_common():
            rolls = self._strangers.get(nickname)
            if rolls and poster not in self._named and count * 2 >= len(rolls):
                self._named.add(poster)
                for roll, _ in self._strangers.pop(nickname):
                    roll.roller = poster

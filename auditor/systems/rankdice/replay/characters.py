"""What someone's character is called, where neither a roster nor their screen name says."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from auditor.names import name_key
from auditor.replay.result import Sitting
from auditor.script import Roll, Speech
from auditor.systems.rankdice.sums.strike import NATURAL_HIT
from grammars.rankdice import names
from grammars.rankdice import parts as w

_SAMPLE = 1500
_ANSWERED_WITHIN = 4

Sign = tuple[str, str, str]
"""A speaker, a name that may be their character's, and the kind of sign that says so."""


def character_names(sitting: Sitting, unlisted: set[str]) -> dict[str, str]:
    """By speaker. It takes two kinds of sign, or one seen three times, and the DM must use the name."""
    if not unlisted:
        return {}
    events = sitting.script.events[:_SAMPLE]
    speeches = [event for event in events if isinstance(event, Speech)]
    told = [speech.text.lower() for speech in speeches if sitting.runners.runs(speech.speaker, speech.line)]
    used = Counter(word for text in told for word in names.WORDS.re.findall(text) if w.letter_of(word) == w.WORD)
    signs: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for speaker, name, kind in _signs(sitting, events):
        signs[name.lower()][speaker].append(kind)
    addressed = used.keys() & {*signs, *(entry for text in told for entry in names.LIST_ENTRY.re.findall(text))}
    # Where the DM goes by a screen name, any other name of that person's is more likely a companion's.
    nameless = {speaker for speaker in unlisted if not any(name in name_key(speaker) for name in addressed)}
    taken = _not_characters(speeches)
    found: dict[str, str] = {}
    for name in sorted(used.keys() & signs.keys(), key=lambda name: (-used[name], name)):
        speaker, kinds = max(signs[name].items(), key=lambda entry: len(entry[1]))
        plain = (len(set(kinds)) > 1 or len(kinds) > 2) and 3 * len(kinds) >= 2 * sum(map(len, signs[name].values()))
        if plain and speaker in nameless and not taken(name):
            found.setdefault(speaker, name.title())
    return found


def _not_characters(speeches: list[Speech]) -> Callable[[str], bool]:
    """A test for things, companions and parts of screen names."""
    said = "\n".join(speech.text for speech in speeches)
    things = set(names.AFTER_AN_ARTICLE.re.findall(said.lower()))
    things.update(found["name"].lower() for pattern in names.COMPANIONS for found in pattern.re.finditer(said))
    screen_names = " ".join(dict.fromkeys(name_key(speech.speaker) for speech in speeches))
    return lambda name: name in things or name in screen_names


def _signs(sitting: Sitting, events: list[Roll | Speech]) -> Iterator[Sign]:
    for at, event in enumerate(events):
        if isinstance(event, Roll):
            continue
        after = events[at + 1 : at + 1 + _ANSWERED_WITHIN]
        answers = [one for one in after if not sitting.runners.runs(_author(one), one.line)]
        roller = next((one.roller for one in answers if isinstance(one, Roll) and one.sides == NATURAL_HIT), None)
        if not sitting.runners.runs(event.speaker, event.line):
            if roller == event.speaker and (acting := names.SOMEONE_ACTS.re.match(event.text)):
                yield event.speaker, acting["name"], "acts"
            if stating := names.STATES.re.match(event.text):
                yield event.speaker, stating["name"], "states"
            yield from ((event.speaker, name, "counts") for name in names.COUNTED.re.findall(event.text))
            continue
        if roller and (called := names.CALLED_ON.re.search(event.text)):
            yield roller, called["name"], "called"
        victims = names.AIMED_AT.re.findall(event.text)
        if victims and (wounded := _first_to_count(sitting, events[at + 1 : at + 3 * _ANSWERED_WITHIN])):
            yield wounded, victims[-1], "struck"


def _first_to_count(sitting: Sitting, events: list[Roll | Speech]) -> str | None:
    """The player who answers a foe's attack with a figure, before any player has rolled."""
    for event in events:
        if sitting.runners.runs(_author(event), event.line):
            continue
        if isinstance(event, Roll):
            return None
        if names.OWN_FIGURE.re.search(event.text):
            return event.speaker
    return None


def _author(event: Roll | Speech) -> str:
    return event.roller if isinstance(event, Roll) else event.speaker

"""Lines that are about something other than the fight, whatever numbers and game words they hold."""

from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary as v
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_FIGURES = (Kind.DAMAGE, Kind.LEFT, Kind.HP, Kind.FRACTION, Kind.STARS, Kind.NUMBER, Kind.AMENDED)
HINTS = (Kind.PRONOUN, Kind.PAYING, Kind.CLOSING, Kind.CROWD, Kind.CARRIED)
_EVERYDAY = (*_FIGURES, *HINTS, Kind.MISS, Kind.SCENE)
_PERSONS = v.FIRST_PERSON | v.SECOND_PERSON | v.THIRD_PERSON | v.EPITHETS
_PLACING = ("in", "on", "at")


def is_small_talk(line: Line) -> bool:
    """It names nobody and nothing of the game, and each clause with a figure ties it to some other thing."""
    if any(phrase.kind not in _EVERYDAY for phrase in line.phrases) or line.word(0) in ("--", "/"):
        return False
    if line.post.throws or line.post.doer or line.post.hero or line.has("damage", "armor", "minimum", ":"):
        return False
    figures = [phrase for phrase in line.phrases if phrase.kind in _FIGURES]
    elsewhere = {figure.clause for figure in figures if _is_of_another_thing(line, figure)}
    return bool(figures) and all(one.clause in elsewhere for one in line.phrases if one.kind not in HINTS)


def _is_of_another_thing(line: Line, figure: Phrase) -> bool:
    if "faces" in figure.parts:
        return False
    following = line.marked.words[figure.end : figure.end + 3]
    counts_it = is_strange(line.word(figure.end)) and line.word(figure.end - 1).isdecimal()
    placed = line.word(figure.end) in _PLACING and any(map(is_strange, following))
    lead = []
    for word in reversed(line.marked.words[max(figure.at - 4, 0) : figure.at]):
        if not word[0].isalnum() or word in ("and", "but", "so"):
            break
        lead.append(word)
    of_a_person = not _PERSONS.isdisjoint(lead[:2])
    owned = not (v.OWNERS | v.ARTICLES).isdisjoint(lead)
    # A verb that is not known may lead up to a count: `scrapes 2 stars`, `staggers down to 3`.
    subject = any(map(is_strange, lead)) and not of_a_person and (owned or not lead[0].endswith(("s", "ed")))
    if figure.kind is Kind.STARS:
        return subject and owned
    return counts_it or subject or (placed and "taken" not in figure.parts)


def is_strange(word: str) -> bool:
    return may_be_name(word) and word not in v.TABLE_TALK and word not in v.HAZARDS

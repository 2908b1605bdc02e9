"""A line of speech as sentences, each with its words and their shape."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from auditor.replay.facts import Figure
from auditor.script import Speech
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Said
from auditor.systems.rankdice.replay.table import Phrases, Seat, Table
from grammars.rankdice import names
from grammars.rankdice import parts as w
from grammars.rankdice.parts import shape_pattern
from grammars.rankdice.spelling import misspellings
from grammars.words import words_of

ABILITY_MARK = "\0"
"""It starts the token of an ability, and no word can hold it."""
_BREAK = shape_pattern("STOP|ASK|EMOTE|QUOTE|OPEN OPEN|CLOSE CLOSE|(?<!NUMBER)STAR(?!NUMBER)|STAR(?=PLAIN{2})").re
_TAKES_BACK = shape_pattern(
    "SORRY|NUMBER STAR|^STAR NUMBER|NUMBER COMMA? NO NUMBER|^OPEN? NO{1,2} COMMA (?!.*(?:WAS|TALK)) .* NUMBER"
).re
_COUNTS_THINGS = shape_pattern(
    "SPELLED (?:MINUS|LEFT)? (?:PLAIN|NAME|UNIT|OF (?:YOU|IT|THE PLAIN)|KIND|ATTACK|DICE)"
).re
_LABELLED = shape_pattern(
    "SPELLED COMMA? (?:STRIKE|DAMAGE|HP|LEFT(?!PLAIN)|POINTS|FEET|TRAIT|ARMOR|AFTER ARMOR|PLUS)"
).re
_MAY_BE_A_NAME = w.PLAIN + w.ATTACK + w.CHECK + w.TALK + w.UNIT + w.SORRY + w.FEET + w.DEAD + w.TURN + w.TRAIT + w.DODGE
_ASKING = frozenset("can could may should do does did am would".split())
_WH = frozenset(["what", "whats", "what's", "how", "hows", "how's", "why"])
_ASKED_OF = frozenset("i we u you that it a".split())
_LONGEST_KEPT = 32
_LONGEST_LINE = 600
_ORNAMENT = re.compile(
    r"\.:\.|·:·|-=(?=[^\W\d])|(?<=[^\W\d])=-|(?<![-=])>>+|<<+|[«»]+|^<(?=[^\W\d])|(?<=[^\W\d])>(?= |$)"
)
"""Marks that people put round an action in place of `::`."""
_O_FOR_ZERO = re.compile(r"(?<=\b[1-9])[oO](?![\w'’])")
_DASHED_EMOTE = re.compile(r"^([-~+])([^\W\d].*?)\1(?=\s|$)")


@dataclass(slots=True)
class Sentence:
    speech: Speech
    seat: Seat
    by_dm: bool
    words: list[str]
    shape: str
    whole: str
    """The shape of its whole line."""
    acted: bool
    """It is inside an emote."""
    asks: bool

    @property
    def line(self) -> int:
        return self.speech.line

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def sorry(self) -> bool:
        """Its line takes something back."""
        return _TAKES_BACK.search(self.whole) is not None

    def figure(self, value: int) -> Figure:
        return Figure(value, self.speech.line, self.speech.speaker)

    def said(self, what: str) -> Said:
        return Said(what, self.speech.line, self.speech.speaker)

    def place_of(self, offset: int) -> int:
        """The word that a character of its text is in."""
        ends = accumulate(len(word) + 1 for word in self.words)
        return next((at for at, end in enumerate(ends) if end > offset), len(self.words))

    def has(self, letters: str) -> bool:
        return any(letter in self.shape for letter in letters)

    def clause(self, index: int) -> tuple[str, str]:
        """The shape before and after a word, as far as the nearest comma or bracket."""
        start = max(self.shape.rfind(mark, 0, index) for mark in (w.COMMA, w.OPEN, w.CLOSE))
        ends = [at for mark in (w.COMMA, w.OPEN, w.CLOSE) if (at := self.shape.find(mark, index)) >= 0]
        return self.shape[start + 1 : index], self.shape[index + 1 : min(ends, default=None)]


def add_phrase(phrases: Phrases, words: list[str], token: str) -> None:
    starting = phrases.setdefault(words[0], [])
    starting.append((words, token))
    starting.sort(key=lambda phrase: -len(phrase[0]))


@cache
def _set_phrases() -> tuple[Phrases, frozenset[tuple[str, str]]]:
    phrases: Phrases = {}
    for entry in w.vocabulary():
        if " " in entry:
            add_phrase(phrases, entry.split(" "), entry)
    return phrases, frozenset((words[0], words[1]) for starting in phrases.values() for words, _ in starting)


def fold(words: list[str], phrases: Phrases) -> list[str]:
    """Make one token of each phrase."""
    folded, at, count = [], 0, len(words)
    while at < count:
        word = words[at]
        at += 1
        if word in phrases:
            for phrase, token in phrases[word]:
                if words[at - 1 : at - 1 + len(phrase)] == phrase:
                    word, at = token, at - 1 + len(phrase)
                    break
        folded.append(word)
    return folded


def shape_of(table: Table, words: list[str]) -> str:
    letters = table.letters
    try:
        return "".join([letters[word] for word in words])
    except KeyError:
        letters.update({word: _letter(table, word) for word in words if word not in letters})
        return "".join([letters[word] for word in words])


def _letter(table: Table, word: str) -> str:
    if word[0] == ABILITY_MARK:
        return w.ABILITY
    letter = w.letter_of(word)
    if letter == w.WORD:
        return w.NAME if table.names.meant_by(word.replace(" ", "")) else letter
    # A fighter called Mace is a name, but `fire` is not one just because a Fire Drake is about.
    return w.NAME if letter in _MAY_BE_A_NAME and table.names.is_known_as(word) else letter


def read_words(table: Table, seat: Seat, text: str) -> tuple[list[str], str]:
    """A line's words and their shape. Short lines recur, so those are kept."""
    if len(text) > _LONGEST_KEPT:
        return _read_words(table, seat, text)
    key = (seat, text)
    if (read := table.short_lines.get(key)) is None:
        read = table.short_lines[key] = _read_words(table, seat, text)
    return read


def _read_words(table: Table, seat: Seat, text: str) -> tuple[list[str], str]:
    if text[:1] in "-~+":
        text = _DASHED_EMOTE.sub(r"::\2::", text)
    if "<" in text or ">" in text or "-=" in text or ".:" in text or not text.isascii():
        text = _ORNAMENT.sub(" | " if seat is table.dm else "::", text)
    if "1" in text and ("1. " in text or "1) " in text) and ("2. " in text or "2) " in text):
        text = names.LIST_NUMBERS.re.sub(", ", text)
    words = words_of(text)[:_LONGEST_LINE]
    if "o" in words:
        words = words_of(_O_FOR_ZERO.sub("0", text))[:_LONGEST_LINE]
    if not (misspelt := misspellings()).keys().isdisjoint(words):
        words = [word if table.names.is_exact(word) else misspelt.get(word, word) for word in words]
    if seat is not table.dm and not seat.ability_phrases.keys().isdisjoint(words):
        words = fold(words, seat.ability_phrases)
    if len(words) > 1:
        if not table.names.phrases.keys().isdisjoint(words):
            words = fold(words, table.names.phrases)
        phrases, openings = _set_phrases()
        if not openings.isdisjoint(pairwise(words)):
            words = fold(words, phrases)
    shape = shape_of(table, words)
    if w.SPELLED in shape:
        words = [str(w.SPELLINGS[word]) if _is_a_figure(words, shape, at) else word for at, word in enumerate(words)]
        shape = shape_of(table, words)
    return words, shape


def _is_a_figure(words: list[str], shape: str, at: int) -> bool:
    """`Seventeen` is a figure of play. `One` and `two` mostly count goblins."""
    word = words[at]
    if shape[at] != w.SPELLED or word not in w.SPELLINGS:
        return False
    if _LABELLED.match(shape, at):
        return "arm" not in words[at + 1 : at + 2]
    among_figures = w.NUMBER in shape or shape.count(w.SPELLED) - words.count("one") > 1
    small = w.SPELLINGS[word] < 10
    return (
        not small
        or shape.strip(w.STOP + w.OPEN + w.CLOSE) == w.SPELLED
        or (
            among_figures
            and word != "one"
            and not _COUNTS_THINGS.match(shape, at)
            and shape[at + 1 : at + 2] != w.TIMES
            and shape[at - 1] != w.YOU
        )
    )


def sentences_of(speech: Speech, seat: Seat, by_dm: bool, words: list[str], shape: str) -> list[Sentence]:
    """What characters say aloud is left out: it declares nothing."""
    sentences, start, acted, quoted = [], 0, False, False
    for end, after, mark in _breaks(shape):
        if end > start and not (quoted and (mark == w.QUOTE or w.QUOTE in shape[end:])):
            own = words[start:end]
            asks = mark == w.ASK or (own[0] in _ASKING and len(own) > 2 and own[1] in _ASKED_OF)
            asks = asks or (own[0] in _WH and not (by_dm or acted) and own[:2] != ["what", "a"])
            sentences.append(Sentence(speech, seat, by_dm, own, shape[start:end], shape, acted, asks))
        start = after
        quoted ^= mark == w.QUOTE
        acted ^= mark == w.EMOTE or (mark == w.STAR and shape != w.STAR + w.CONDITION)
    return sentences


@lru_cache(maxsize=8192)
def _breaks(shape: str) -> tuple[tuple[int, int, str], ...]:
    return (*((found.start(), found.end(), found[0]) for found in _BREAK.finditer(shape)), (len(shape), len(shape), ""))


def all_meant_at(table: Table, sentence: Sentence, index: int) -> list[Fighter]:
    """Everyone whom the name at that place may mean."""
    words, shape = sentence.words, sentence.shape
    meant = table.names.meant_by(words[index].replace(" ", ""))
    if index and shape[index - 1] == w.WORD and len(meant) == 1 and _is_a_namesake(sentence, index, meant[0]):
        return []
    if index and words[index - 1] in ("a", "an") and _only_describes(table, sentence, index):
        return []
    if index and shape[index - 1] == w.WORD and len(meant) == 1 and meant[0].npc:
        meant = table.names.sharing(words[index]) or meant  # `The big wolf` may be Wolf or Dire Wolf.
    for beside in (index - 1, index + 1):
        if len(meant) > 1 and 0 <= beside < len(shape) and shape[beside] == w.NAME:
            meant = [one for one in meant if one in table.names.meant_by(words[beside])] or meant
    return meant


def _only_describes(table: Table, sentence: Sentence, index: int) -> bool:
    """`A grey dawn` is not the Grey Wolf."""
    word = sentence.words[index]
    heads = any(one.name.lower().endswith(word) for one in table.names.meant_by(word.replace(" ", "")))
    return sentence.shape[index + 1 : index + 2] == w.WORD and not heads


def _is_a_namesake(sentence: Sentence, index: int, known: Fighter) -> bool:
    """`Cave Hyena`, with its capitals, is not the Spotted Hyena."""
    pair = f"{sentence.words[index - 1]} {sentence.words[index]}".title()
    return known.npc and known.name.lower().endswith(f" {sentence.words[index]}") and pair in sentence.speech.text


def meant_at(table: Table, sentence: Sentence, index: int) -> Fighter | None:
    """The one fighter whom the name at that place means."""
    meant = all_meant_at(table, sentence, index)
    if len(meant) > 1:
        meant = [one for one in meant if one.present] or meant
    if len(meant) > 1:
        meant = [one for one in meant if one.hp != 0] or meant
    return meant[0] if len(meant) == 1 else None


def named_in(table: Table, sentence: Sentence) -> list[tuple[int, Fighter]]:
    """Each fighter that a sentence names beyond doubt, with the place of the name's last word."""
    found: list[tuple[int, Fighter]] = []
    index = sentence.shape.find(w.NAME)
    while index >= 0:
        if fighter := meant_at(table, sentence, index):
            if found and found[-1] == (index - 1, fighter):
                found.pop()
            found.append((index, fighter))
        index = sentence.shape.find(w.NAME, index + 1)
    return found

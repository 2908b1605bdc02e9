"""A line of speech as sentences, each with its words and their shape."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from auditor.replay.facts import Figure
from auditor.script import Speech
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Said
from auditor.systems.rankdice.replay.table import Phrases, Seat, Table
from grammars.rankdice import names
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape
from grammars.rankdice.spelling import misspellings
from grammars.words import words_of

ABILITY_MARK = "\0"
"""It starts the token of an ability, and no word can hold it."""
_BREAK = Shape("STOP|ASK|EMOTE|QUOTE|OPEN OPEN|CLOSE CLOSE|(?<!NUMBER)STAR(?!NUMBER)|STAR(?=PLAIN{2})")
_TAKES_BACK = Shape(
    "SORRY|NUMBER STAR|^STAR NUMBER|NUMBER COMMA? NO NUMBER|^OPEN? NO{1,2} COMMA (?!.*(?:WAS|TALK)) .* NUMBER"
)
_COUNTS_THINGS = Shape("SPELLED (?:MINUS|LEFT)? (?:PLAIN|NAME|UNIT|OF (?:YOU|IT|THE PLAIN)|KIND|ATTACK|DICE)")
_LABELLED = Shape("SPELLED COMMA? (?:STRIKE|DAMAGE|HP|LEFT(?!PLAIN)|POINTS|FEET|TRAIT|ARMOR|AFTER ARMOR|PLUS)")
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


class Sentence:
    __slots__ = ("acted", "asks", "by_dm", "line", "meanings", "seat", "shape", "sorry", "speech", "whole", "words")

    def __init__(
        self,
        speech: Speech,
        seat: Seat,
        by_dm: bool,
        words: list[str],
        shape: str,
        whole: str | None = None,
        acted: bool = False,
        asks: bool = False,
    ) -> None:
        self.speech, self.line, self.seat, self.by_dm = speech, speech.line, seat, by_dm
        self.words, self.shape, self.asks = words, shape, asks
        self.whole = whole or shape
        """The shape of its whole line."""
        self.acted = acted
        """It is inside an emote."""
        self.sorry = _TAKES_BACK.search(self.whole) is not None
        """Its line takes something back."""
        self.meanings: dict[int, list[Fighter]] | None = None
        """Whom its names may mean; None until they are looked up, or once it has brought in a new name."""

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def figure(self, value: int) -> Figure:
        return Figure(value, self.line, self.speech.speaker)

    def said(self, what: str) -> Said:
        return Said(what, self.line, self.speech.speaker)

    def without(self, start: int, end: int) -> "Sentence":
        words, shape = self.words[:start] + self.words[end:], self.shape[:start] + self.shape[end:]
        return Sentence(self.speech, self.seat, self.by_dm, words, shape, self.whole, self.acted, self.asks)

    def place_of(self, offset: int) -> int:
        """The word that a character of its text is in."""
        ends = accumulate(len(word) + 1 for word in self.words)
        return next((at for at, end in enumerate(ends) if end > offset), len(self.words))

    def has(self, letters: str) -> bool:
        return not set(letters).isdisjoint(self.shape)

    def clause(self, index: int) -> tuple[str, str]:
        """The shape before and after a word, as far as the nearest comma or bracket."""
        return _clause(self.shape, index)


@lru_cache(maxsize=4096)
def _clause(shape: str, index: int) -> tuple[str, str]:
    start = max(shape.rfind(mark, 0, index) for mark in (w.COMMA, w.OPEN, w.CLOSE))
    ends = [at for mark in (w.COMMA, w.OPEN, w.CLOSE) if (at := shape.find(mark, index)) >= 0]
    return shape[start + 1 : index], shape[index + 1 : min(ends, default=None)]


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
    folded, done = [], 0
    for at, word in enumerate(words):
        if word in phrases and at >= done:
            for phrase, token in phrases[word]:
                if words[at : at + len(phrase)] == phrase:
                    folded += words[done:at]
                    folded.append(token)
                    done = at + len(phrase)
                    break
    return folded + words[done:]


def shape_of(table: Table, words: list[str]) -> str:
    letters = table.letters
    try:
        return "".join(map(letters.__getitem__, words))
    except KeyError:
        letters.update({word: _letter(table, word) for word in words if word not in letters})
        return shape_of(table, words)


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
    sentences = []
    for span, own_shape, acted, asks in _sentence_shapes(shape):
        own = words[span]
        if own[0] in _ASKING:
            asks = asks or (len(own) > 2 and own[1] in _ASKED_OF)
        elif own[0] in _WH:
            asks = asks or not (by_dm or acted or own[:2] == ["what", "a"])
        sentences.append(Sentence(speech, seat, by_dm, own, own_shape, shape, acted, asks))
    return sentences


@lru_cache(maxsize=8192)
def _sentence_shapes(shape: str) -> list[tuple[slice, str, bool, bool]]:
    """Where each is, its shape, and whether it is acted or asks. What is said aloud declares nothing."""
    breaks = [(found.start(), found.end(), found[0]) for found in _BREAK.re.finditer(shape)]
    sentences, start, acted, quoted = [], 0, False, False
    for end, after, mark in [*breaks, (len(shape), len(shape), "")]:
        if end > start and not (quoted and (mark == w.QUOTE or w.QUOTE in shape[end:])):
            sentences.append((slice(start, end), shape[start:end], acted, mark == w.ASK))
        start = after
        quoted ^= mark == w.QUOTE
        acted ^= mark == w.EMOTE or (mark == w.STAR and shape != w.STAR + w.CONDITION)
    return sentences


def meanings_in(table: Table, sentence: Sentence) -> dict[int, list[Fighter]]:
    """By its place, everyone whom each name may mean."""
    if sentence.meanings is None:
        sentence.meanings = meanings = {}
        index = sentence.shape.find(w.NAME)
        while index >= 0:
            meanings[index] = _all_meant_at(table, sentence, index)
            index = sentence.shape.find(w.NAME, index + 1)
    return sentence.meanings


def _all_meant_at(table: Table, sentence: Sentence, index: int) -> list[Fighter]:
    words, shape = sentence.words, sentence.shape
    meant = table.names.meant_by(words[index].replace(" ", ""))
    if index and words[index - 1] in ("a", "an") and _only_describes(table, sentence, index):
        return []
    if index and shape[index - 1] == w.WORD and len(meant) == 1 and meant[0].npc:
        if _is_a_namesake(sentence, index, meant[0]):
            return []
        meant = table.names.sharing(words[index]) or meant  # `The big wolf` may be Wolf or Dire Wolf.
    for beside in (index - 1, index + 1) if len(meant) > 1 else ():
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
    return known.name.lower().endswith(f" {sentence.words[index]}") and pair in sentence.speech.text


def _likeliest_of(meant: list[Fighter]) -> Fighter | None:
    meant = [one for one in meant if one.present] or meant
    if len(meant) > 1:
        meant = [one for one in meant if one.hp != 0] or meant
    return meant[0] if len(meant) == 1 else None


def meant_at(table: Table, sentence: Sentence, index: int) -> Fighter | None:
    """The one fighter whom the name at that place means."""
    meant = meanings_in(table, sentence)[index]
    return meant[0] if len(meant) == 1 else _likeliest_of(meant)


def named_in(table: Table, sentence: Sentence) -> list[tuple[int, Fighter]]:
    """Each fighter that a sentence names beyond doubt, with the place of the name's last word."""
    found: list[tuple[int, Fighter]] = []
    for index, meant in meanings_in(table, sentence).items() if w.NAME in sentence.shape else ():
        if fighter := meant[0] if len(meant) == 1 else _likeliest_of(meant):
            if found and found[-1] == (index - 1, fighter):
                found.pop()
            found.append((index, fighter))
    return found

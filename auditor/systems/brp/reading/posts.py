"""From a script's events to posts. A roll that a roller's grammar has read is written back in one plain form."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby

from auditor.names import name_key
from auditor.replay.nicknames import Nicknames
from auditor.script import Roll, Script, Speech
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Post, Token
from auditor.systems.brp.reading.small_talk import set_signature_aside, set_small_talk_aside
from grammars.brp.cues import Cue
from grammars.brp.figures import with_figures_named
from grammars.brp.lexicon import Lexicon, dice_of
from grammars.brp.respellings import words_in

_TERM = re.compile(r"([-+]?)([^-+]+)")
_COMMAND = re.compile(r"(?:[!/.$?]{1,2}r(?:oll)?\b|\[\[|\[(?:dice|roll)\b)[^\n]{0,20}d[\d%]", re.I)
"""An order to a roller, whose answer comes apart from it."""
_ADJOINING_FACES = re.compile(r"\[\d\d?\] ?\[\d\d?\] ?=")
_RULED = re.compile(r"_{4,}|-{4,}|--|={4,}|~{3,}")
_PARTS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_STEM = 3
_LONGEST_LINE = 400
"""Words. A longer line is read in pieces, so that no pattern is slow on it."""


@dataclass(slots=True)
class Row:
    """One line's words, and the rolls that some of them stand for."""

    line: int
    written: str = ""
    words: list[str] = field(default_factory=list)
    rolls: dict[int, tuple[Roll, ...]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Draft:
    """A post before its names are known."""

    speaker: str
    line: int
    rows: list[Row] = field(default_factory=list)


def drafts_of(script: Script) -> list[Draft]:
    """In a chat, one person's messages in a row are one post."""
    transcript = script.transcript
    starts = [message.line for message in transcript.messages if message.pasted_in is None]
    written = {line: text for message in transcript.messages for line, text in message.parts}

    def post_of(event: Roll | Speech) -> tuple[str, int]:
        speaker = event.speaker if isinstance(event, Speech) else event.roller
        return speaker, bisect_right(starts, event.line) if transcript.posts else 0

    drafts = []
    for (speaker, _), events in groupby(script.events, post_of):
        rows = [_row(line, written.get(line, ""), list(own)) for line, own in groupby(events, lambda event: event.line)]
        drafts.append(Draft(speaker, rows[0].line, rows))
    return drafts


def _row(line: int, written: str, events: list[Roll | Speech]) -> Row:
    rolls = [event for event in events if isinstance(event, Roll)]
    if not rolls and _COMMAND.match(written):
        return Row(line, written)
    if rolls and _dice_in(rolls[0]) > 1 and not rolls[-1].faces and _ADJOINING_FACES.search(written):
        return Row(line, written, words_in(written))  # The roll was read only as far as its first face.
    if all(roll.source.startswith("typed") for roll in rolls) and (row := _as_typed(line, written, rolls)) and rolls:
        return row
    row, throw, label, read_to = Row(line, written), [], "", 0
    for event in events:
        if isinstance(event, Speech):
            # The mark that parted these words from a roll before them has been trimmed off.
            at = written.find(event.text, read_to)
            mark = written[max(at - 3, 0) : max(at, 0)].rstrip()[-1:]
            row.words += words_in(f"{mark} {event.text}" if row.words and mark in ",.;" else event.text)
            read_to = max(at, read_to)
            continue
        throw.append(event)
        if len(throw) < _dice_in(event):
            continue
        if event.label and event.label != label:
            row.words += [*(["."] if row.rolls and row.words[-1] not in ",.(" else []), *words_in(event.label), ":"]
        elif row.rolls and max(row.rolls) == len(row.words) - 1:
            row.words.append(",")
        words = words_in(_plainly(throw))
        row.rolls.update(dict.fromkeys(range(len(row.words), len(row.words) + len(words)), tuple(throw)))
        row.words += words
        throw, label = [], event.label
    return row


def _as_typed(line: int, written: str, rolls: list[Roll]) -> Row | None:
    """A person's own typing is kept as it stands. None if a roll's place in it cannot be found."""
    row, start, throw = Row(line, written, words_in(written) if rolls else []), 0, []
    for roll in rolls:
        throw.append(roll)
        if len(throw) < _dice_in(roll):
            continue
        dice = (1, 1010) if roll.expression.endswith("d10+10") else (throw[0].count, throw[0].sides)
        results = {*(roll.faces or ()), roll.total, 0 if roll.total == 100 else None}
        places = (
            (first, last)
            for first in range(start, len(row.words))
            if dice_of(row.words[first]) == dice
            for last in range(first + 1, min(first + 2 * len(throw) + 5, len(row.words)))
            if row.words[last].isdecimal() and int(row.words[last][:6]) in results
        )
        if not (found := next(places, None)):
            return None
        start, end = found[1] + 1, found[1] + 2 * max(len(roll.faces), 1) - 1
        row.rolls.update(dict.fromkeys(range(found[0], max(start, end)), tuple(throw)))
        throw = []
    return row


def _dice_in(roll: Roll) -> int:
    return len(re.findall(r"d[\d%]", roll.expression))


def _plainly(throw: list[Roll]) -> str:
    """`1d8+1+1d4 = 3+1+2 = 6`, or `1d100 = 41`."""
    last = throw[-1]
    expression = last.expression or last.dice
    total = last.total if last.total is not None else sum(sum(roll.faces) for roll in throw) + last.modifier
    if last.sides in (20, 100) and len(throw) == 1 and last.faces and (last.count > 1 or not last.modifier):
        return f"1d{last.sides} = " + " , ".join(
            f"{face:02}" if last.sides == 100 else str(face) for face in last.faces
        )
    terms, rolls = [], iter(throw)
    for sign, term in _TERM.findall(expression):
        faces = next(rolls, last).faces if "d" in term else (term,)
        terms += [f"{sign or '+'}{face}" for face in faces] if faces else ["?"]
    if "?" in terms or len(terms) == 1 or (len(throw) == last.count == 1 and (last.sides, last.modifier) == (10, 10)):
        return f"{expression} = {max(total, 0)}"
    return f"{expression} = {''.join(terms).removeprefix('+')} = {max(total, 0)}"


class Reader:
    """Gives each word its cue, with the names that are known so far."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.names: Nicknames[Fighter] = Nicknames()
        self._screen_names: dict[str, list[Fighter]] = {}
        self._openings: set[str] = set()
        self._stems: set[str] = set()
        """How each part of a name starts. Most words can be passed over by it."""
        self._has_read = False
        self._learned: set[str] = set()
        """How each word starts, of the names that were added after the first reading."""

    def add(self, name: str, fighter: Fighter) -> None:
        self.names.add(name.replace("#", ""), fighter)
        self.names.add(name.replace("-", " "), fighter)
        words = words_in(name)
        self._openings.update(words[:1])
        self._stems.update(part[:_STEM].lower() for part in (*_PARTS.findall(name), *words, name_key(name)))
        if self._has_read:
            self._learned.update(word[:_STEM] for word in words)

    def add_screen_name(self, name: str, fighter: Fighter) -> None:
        """Only the whole of it counts, since its parts are ordinary words."""
        self._screen_names.setdefault(name.lower(), []).append(fighter)
        self._stems.add(name.lower()[:_STEM])

    def read(self, draft: Draft) -> Post:
        post, shapes, self._has_read = Post(draft.speaker, draft.line), [], True
        for row in draft.rows:
            post.ruled_at = len(post.tokens) if _RULED.fullmatch(row.written.strip()) else post.ruled_at
            letters = self._read_row(row, post.tokens)
            for start in range(0, len(letters), _LONGEST_LINE):
                piece = letters[start : start + _LONGEST_LINE]
                unbroken = len(piece) == _LONGEST_LINE and Cue.STOP not in piece and Cue.END not in piece
                shapes.append(with_figures_named(piece[:-1] + Cue.STOP if unbroken else piece))
        post.shape = "".join(shapes)
        set_small_talk_aside(post.whole)
        set_signature_aside(post.whole)
        return post

    def again(self, post: Post, draft: Draft) -> Post:
        """The post with the names that have been learned since it was first read."""
        words = {token.text.removesuffix("'s") for token in post.tokens if not token.who}
        stems = {word.removesuffix("'s")[:_STEM] for row in draft.rows for word in row.words if self._learned}
        unchanged = words.isdisjoint(self._screen_names) and stems.isdisjoint(self._learned)
        return post if unchanged else self.read(draft)

    def _read_row(self, row: Row, tokens: list[Token]) -> str:
        words, letters, start, plain = row.words, [], 0, Cue.WORD  # An enum's members are slow to look up.
        while start < len(words):
            end, (cue, meaning) = self.lexicon.at(words, start)
            who = None
            word = words[start]
            may_be_one = (cue is plain or word in self._openings) and word.removesuffix("'s")[:_STEM] in self._stems
            if may_be_one and (name := self._name(row, start, end, cue)):
                end, who = name
                cue = Cue.NAMES if words[end - 1].endswith("'s") else Cue.NAME
            if cue is not plain or word[0].isalnum():
                text = word if end == start + 1 else " ".join(words[start:end])
                tokens.append(Token(text, row.line, meaning, who, row.rolls.get(start, ())))
                letters.append(cue)
            start = end
        tokens.append(Token("¶", row.line))
        return "".join(letters) + Cue.END

    def _name(self, row: Row, start: int, phrase_end: int, cue: Cue) -> tuple[int, list[Fighter]] | None:
        words, word = row.words, row.words[start].removesuffix("'s")
        if words[start + 1 : start + 2] == ["#"]:
            end, who = self.names.at([word, *words[start + 2 : start + 3]], 0)
            if end == 2:
                return start + 3, who
        end, who = self.names.at(words, start)
        while end > start + 1 and not self.names.is_exact(words[end - 1]) and len(words[end - 1]) > 2:
            end, who = self.names.at(words[: end - 1], start)
        if not who:
            return (start + 1, self._screen_names[word]) if word in self._screen_names else None
        if cue is not Cue.WORD:
            is_subject = cue is Cue.WEAPON and who[0].npc and "".join(words[end : end + 1]).isalpha()
            capitalised = word.title() in row.written[not is_subject :] and any(one.name.lower() == word for one in who)
            return (end, who) if end > phrase_end or (end == phrase_end and capitalised) else None
        if end > start + 1 or (self.names.is_exact(word) and not dice_of(word)):
            return end, who
        players = [one for one in who if not one.npc]
        return (end, players) if players and word.title() in row.written else None

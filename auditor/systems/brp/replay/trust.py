"""A line that may have been misread accuses nobody: it gives a query, or nothing where it was barely understood."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from auditor.judging.rules import Breach, Charge, Charged, Level, Rulebook
from auditor.replay.claims import Tally
from auditor.replay.facts import UNKNOWN
from auditor.replay.result import Gap
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.table import Table
from grammars.brp.vocabulary import NUMBER_WORDS

_TELLS_BLOWS = "[ROLL GUARD TAKEN AMOUNT]"
_IN_PROSE, _TOO_MUCH_PROSE = {"(?<! ON ) N": 9, "[HE HIS HIM]": 3, "WORD": 1}, 27
"""What hides who did what: numbers whose meaning was not told, pronouns, and unfamiliar words."""
_OF_A_SUMMATION = ("action-order", "defense-outcome", "hit-location", "armor", "wound-threshold", "hp-ledger")
_MOST_LISTED = 8

_UNEXPLAINED = "(?<! [ON PLUS TIMES VS] ) N (?! PLUS )"
_ON_ITS_LINE = {"(?<! NOT ) [NOT IF ASK]": 8, _UNEXPLAINED: 2, "WORD": 2, "[HE HIS HIM]": 2}
_ON_ITS_LINE |= {"CHANCE [^ ROLL]{0,3} CHANCE [^ ROLL]{0,2} ROLL .{0,6} BIG | ROLL IS A ROLL": 35}
_MOST_FOR_FIGURES = 6
_IN_ITS_POST = {_UNEXPLAINED: 9}
_IN_ITS_EVIDENCE = {"ROLL CLOSE? BIG (?! PLUS )": 35}
_THE_RIGHT_FIGURE_TOO, _ANOTHER_ON_ITS_LINE, _TOO_MUCH_DOUBT = 16, 50, 35
"""Signs that a breach comes of a misreading, weighted by how well each told false from true in labelled threads."""


def set_aside_what_is_in_doubt(table: Table, book: Rulebook) -> None:
    told = (post for post in table.cast.posts if post in table.cast.narrated)
    unread = table.tangled.union(*map(_lines_of_prose, told))
    if unread:
        table.gaps[_gap_at(sorted(unread))] = None
    charges = [(record, list(_charges(record, book))) for record in table.records]
    charges = [(record, own) for record, own in charges if not (own and _rests_on(unread, record, own))]
    reader = _Doubter(table, [breach for _, own in charges for _, breach in own])
    table.records = [
        Charged([(rule, _as_a_question(breach)) for rule, breach in own])
        if any(reader.doubts(breach) for _, breach in own)
        else record
        for record, own in charges
    ]


def _gap_at(lines: list[int]) -> Gap:
    listed = ", ".join(map(str, lines[:_MOST_LISTED])) + "..." * (len(lines) > _MOST_LISTED)
    needs = f"a moderator's reading of line {listed}, where blows are told in words that were only partly understood"
    return Gap(_OF_A_SUMMATION, None, needs)


def _charges(record: object, book: Rulebook) -> Iterator[Charge]:
    for rule, found in book.apply([record]):
        if isinstance(found, Breach) and rule.level is not Level.NOTE:
            yield rule, found


def _weigh(row: Passage, signs: dict[str, int]) -> int:
    return sum(len(row.all(sign)) * weight for sign, weight in signs.items())


def _lines_of_prose(post: Post) -> Iterator[int]:
    for row in post.whole.spans("[^ END]* END"):
        spelled = sum(NUMBER_WORDS.get(row[at].text, 0) > 1 for at in row.all("WORD"))
        if row.has(_TELLS_BLOWS) and _weigh(row, _IN_PROSE) + spelled * max(_IN_PROSE.values()) >= _TOO_MUCH_PROSE:
            yield row.line


def _rests_on(lines: set[int], record: object, charges: list[Charge]) -> bool:
    if isinstance(record, Check):
        return False  # A roll is at the level claimed or it is not, whoever made it.
    for _, breach in charges:
        cited = [line for line in (*breach.evidence, *(fact.line for fact in breach.rests_on if fact)) if line]
        # A count also rests on the lines between its figures, where a blow may have gone unread.
        between = range(min(cited, default=1), breach.line) if isinstance(record, Tally) else ()
        if not lines.isdisjoint((breach.line, *cited, *between)):
            return True
    return False


def _as_a_question(breach: Breach) -> Breach:
    return replace(breach, rests_on=[UNKNOWN, *breach.rests_on], question="Is that what this line says?")


class _Doubter:
    def __init__(self, table: Table, breaches: list[Breach]) -> None:
        self._posts, self._starts = table.cast.posts, [post.line for post in table.cast.posts]
        self._mistakes: defaultdict[int, set[int]] = defaultdict(set)
        for breach in filter(_is_sure, breaches):
            self._mistakes[breach.line].add(id(breach.about or breach))

    def doubts(self, breach: Breach) -> bool:
        row = self._row(breach.line)
        doubt = _weigh(row, _ON_ITS_LINE) + _weigh(row.post.whole, _IN_ITS_POST)
        doubt += sum(_weigh(self._row(line), _IN_ITS_EVIDENCE) for line in {*breach.evidence} if line)
        doubt += min(len(row.all("FIGURE")), _MOST_FOR_FIGURES)
        figures = row.all("(?! [TERM SPOT LIMIT] ) [FIGURE OTHER]")
        doubt += any(row[at].text == str(breach.expected) for at in figures) * _THE_RIGHT_FIGURE_TOO
        doubt += (len(self._mistakes[breach.line]) - 1) * _ANOTHER_ON_ITS_LINE
        return _is_sure(breach) and doubt >= _TOO_MUCH_DOUBT

    def _row(self, line: int) -> Passage:
        post = self._posts[max(bisect_right(self._starts, line) - 1, 0)]
        return post.whole.row(max(bisect_right(post.tokens, line, key=lambda token: token.line) - 1, 0))


def _is_sure(breach: Breach) -> bool:
    return all(fact.source.sure for fact in breach.rests_on if fact)

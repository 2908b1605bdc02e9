"""A paragraph of the GM's that was only partly understood accuses nobody."""

from auditor.judging.rules import Breach, Rulebook
from auditor.replay.claims import Tally
from auditor.replay.result import Gap
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.table import Table
from grammars.brp.vocabulary import NUMBER_WORDS

_TELLS_BLOWS = "[ROLL GUARD TAKEN AMOUNT]"
_OF_A_NUMBER, _OF_A_PRONOUN, _TOO_MUCH_DOUBT = 9, 3, 27
"""The doubt that comes of a number whose meaning was not told and of a pronoun, where an unfamiliar word counts 1."""
_OF_A_SUMMATION = ("action-order", "defense-outcome", "hit-location", "armor", "wound-threshold", "hp-ledger")
_MOST_LISTED = 8


def set_aside_what_is_in_doubt(table: Table, book: Rulebook) -> None:
    """Drop the records that would be at fault on such a paragraph's word, and say which paragraphs those are."""
    lines = [line for post in table.cast.posts if post in table.cast.narrated for line in _doubtful_lines(post)]
    if not (doubtful := set(lines)):
        return
    table.records = [record for record in table.records if not _rests_on(doubtful, record, book)]
    listed = ", ".join(map(str, lines[:_MOST_LISTED])) + "..." * (len(lines) > _MOST_LISTED)
    needs = f"a moderator's own reading of line {listed}, where blows are told in prose that was only partly understood"
    table.gaps[Gap(_OF_A_SUMMATION, None, needs)] = None


def _doubtful_lines(post: Post) -> list[int]:
    rows = (row for row in post.whole.spans("[^ END]* END") if row.has(_TELLS_BLOWS))
    return [row.line for row in rows if _doubt(row) >= _TOO_MUCH_DOUBT]


def _doubt(row: Passage) -> int:
    words = [row[at].text for at in row.all("WORD")]
    numbers = len(row.all("(?<! ON ) N")) + sum(NUMBER_WORDS.get(word, 0) > 1 for word in words)
    return numbers * _OF_A_NUMBER + len(row.all("[HE HIS HIM]")) * _OF_A_PRONOUN + len(words)


def _rests_on(doubtful: set[int], record: object, book: Rulebook) -> bool:
    if isinstance(record, Check):
        return False  # A roll is at the level claimed or it is not, whoever made it.
    for breach in (found for _, found in book.apply([record]) if isinstance(found, Breach)):
        cited = [line for line in (*breach.evidence, *(fact.line for fact in breach.rests_on if fact)) if line]
        # A count also rests on the lines between its figures, where a blow may have gone unread.
        between = range(min(cited, default=1), breach.line) if isinstance(record, Tally) else ()
        if not doubtful.isdisjoint((breach.line, *cited, *between)):
            return True
    return False

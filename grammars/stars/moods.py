"""Whether words state a thing, or only ask about it, plan it, deny it or recall it."""

import re
from bisect import bisect_right
from itertools import pairwise

from grammars.stars import vocabulary

_SENTENCE_ENDS = frozenset(".!?|") | {"::"}
_CLAUSE_ENDS = _SENTENCE_ENDS | {",", ";", "(", ")", "but", "so", "--", "...", "..", ":"}
_OTHER_TIMES = {
    ("next", "turn"),
    ("next", "time"),
    ("next", "round"),
    ("last", "time"),
    ("for", "later"),
    ("more", "and"),
    ("i", "hope"),
    *(("hope", subject) for subject in ("this", "that", "it", "he", "she", "i", "the", "you")),
}
_NOT_THIS_FIGHT = {
    *(("last", time) for time in ("week", "session", "night", "game", "campaign", "year")),
    *((thing, "ever") for thing in ("roll", "hit", "damage")),
    *(("remember", "when"), ("for", "example"), ("for", "instance"), ("say", "you"), ("say", "i"), ("works", "like")),
}
_ASKING = {
    (verb, subject)
    for verb in ("is", "isn't", "isnt", "does", "doesn't", "do", "can", "can't", "cant", "should", "did", "am")
    for subject in ("i", "this", "that", "he", "she", "it", "we", "you", "there")
} - {("do", "it"), ("do", "this"), ("do", "that")}
_CONDITION = re.compile(r"(?:\w+ |, )?(?:if|unless|should it|on a hit|when it)\b")
_AHEAD = frozenset({"more", "when", "once", "until"})


def _is_uptalk(clause: tuple[str, ...]) -> bool:
    """`I stab the wolf?` is a shy declaration."""
    said = tuple(word for word in clause[:4] if word not in ("um", "uh", "er", "ok"))
    return len(said) > 1 and said[0] == "i" and said[1] in vocabulary.ATTACKS


def _looks_ahead(words: tuple[str, ...], at: int) -> bool:
    """`one more star and it hits`, `he'll yield when he is at 3`"""
    if words[at] == "more":
        return words[at + 2 : at + 3] == ("and",) and words[at + 3 : at + 4] in (
            ("it",),
            ("it's",),
            ("that",),
            ("he's",),
        )
    return any(word == "will" or word.endswith("'ll") for word in words[max(at - 3, 0) : at])


class Moods:
    """The sentences and clauses of one line."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self._words = words
        self._sentences = [at for at, word in enumerate(words) if word in _SENTENCE_ENDS]
        self._clauses = [at for at, word in enumerate(words) if word in _CLAUSE_ENDS]
        pairs = list(pairwise((*words, "")))
        self._recalled = {
            self.sentence(at): self.clause(at)
            for at, pair in reversed(list(enumerate(pairs)))
            if (pair in _NOT_THIS_FIGHT or pair[0] == "yesterday") and words[at - 1 : at] != ("from",)
        }
        """For a sentence that turns to another day, the clause in which it does."""
        self._supposed = {self.clause(at) for at, pair in enumerate(pairs) if pair in _OTHER_TIMES}
        self._supposed |= {
            self.clause(at) for at, word in enumerate(words) if word in _AHEAD and _looks_ahead(words, at)
        }
        conditional = False
        for number, (before, end) in enumerate(pairwise([-1, *self._clauses, len(words)])):
            opening, closing = words[before + 1 : min(before + 3, end)], words[end : end + 1]
            if conditional or (closing == ("?",) and not _is_uptalk(words[before + 1 : end])) or opening in _ASKING:
                self._supposed.add(number)
            conditional = (conditional or "if" in opening) and closing == (",",)

    def sentence(self, at: int) -> int:
        return bisect_right(self._sentences, at)

    def clause(self, at: int) -> int:
        return bisect_right(self._clauses, at)

    def _leading_to(self, at: int, most: int) -> tuple[str, ...]:
        clause = self.clause(at)
        return self._words[max(self._clauses[clause - 1] + 1 if clause else 0, at - most) : at]

    def negated(self, at: int) -> bool:
        return not vocabulary.NEGATORS.isdisjoint(self._leading_to(at, 3))

    def supposed(self, at: int) -> bool:
        clause = self.clause(at)
        if clause in self._supposed or self._recalled.get(self.sentence(at), clause + 1) <= clause:
            return True
        return not vocabulary.SUPPOSING.isdisjoint(self._leading_to(at, 12))

    def conditional(self, end: int) -> bool:
        """`5 damage if it lands`"""
        return bool(_CONDITION.match(" ".join(self._words[end : end + 5])))

    def mused_on(self, end: int) -> bool:
        """`Hamstring would be nice`"""
        clause = self.clause(end - 1)
        rest = self._words[end : self._clauses[clause] if clause < len(self._clauses) else None]
        return not vocabulary.SUPPOSING.isdisjoint(rest[:8])

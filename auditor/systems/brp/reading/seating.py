"""Whose character is whose, for posters whom the roster does not list."""

import re
from collections import Counter
from dataclasses import dataclass

from auditor.script.people import resembles
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Post
from grammars.brp.cues import Cue
from grammars.brp.vocabulary import NOT_NAMES

_SUBJECT = """(?: INTENT [^ WORD NAME BREAK]{0,5} | (?<! [^ BREAK COLON] ) ) [WORD NAME NAMES]
    (?= [WORD ATTACK MOVE CAST INTENT GUARDING HIT TAKES IS] | COLON [WEAPON ATTACK] | [OPEN COMMA] DEX
    | COMMA [^ BREAK COMMA]{1,6} COMMA [ATTACK WEAPON WORD] THE )"""
_PLAYS = """INTENT | CHANCE | D100 | [NAME ME] [WORD IS TO]? [ATTACK MOVE] | DISTANCE METRES (?! WORD )
    | (?<! [^ BREAK] ) ATTACK ON? THE? [WORD NAME] WITH OWNED? WEAPON"""
_ATTACKS_UNROLLED = """(?<! THE ) (?<! THE WORD ) [WORD NAME NAMES]
    (?= [ATTACK HIT MISS WEAPON AMMO] (?: [^ BREAK ROLL]* (?: BREAK | GUARDING ) ) )"""


@dataclass
class Seating:
    narration: list[Post]
    written: str
    """The GM's posts as typed, since capitals tell a name from a word."""
    unclaimed: list[Fighter]
    """The roster's player characters that have no poster."""

    def __post_init__(self) -> None:
        capitalised = {word.lower() for word in re.findall(r"\b[^\W\d_a-z]\w+", self.written)}
        self._proper = capitalised - set(re.findall(r"\b[a-z]\w+", self.written)) - NOT_NAMES
        told = [post.whole[at] for post in self.narration for at in post.whole.all(_ATTACKS_UNROLLED)]
        self._listed_attackers = {one for token in told for one in token.who or ()}
        self._attackers = {token.text.removesuffix("'s") for token in told if not token.who} - NOT_NAMES

    def characters(self, posts: dict[str, list[Post]]) -> dict[str, Fighter | str]:
        """For each poster who plays, their roster character or else a name."""
        words = {speaker: set(speaker.lower().split()) for speaker in posts}
        taken = set().union(*words.values())
        found = {speaker: self._named_by(speaker, own, taken - words[speaker]) for speaker, own in posts.items()}
        playing = [speaker for speaker, own in posts.items() if any(post.whole.has(_PLAYS) for post in own)]
        nameless = [speaker for speaker in playing if found[speaker] is None]
        spare = self._told_of() - {one.lower() if isinstance(one, str) else one for one in found.values() if one}
        spare -= {word for speaker, one in found.items() if one for word in words[speaker]}
        wholes = [post.whole for own in posts.values() for post in own]
        spare -= {
            whole[found.end - 1].text for whole in wholes for found in whole.spans("[ATTACK HIT WEAPON] ON? THE? WORD")
        }
        if len(nameless) == len(spare) == 1:
            one = spare.pop()
            found[nameless[0]] = one.title() if isinstance(one, str) else one
        return {speaker: one or speaker for speaker, one in found.items() if one or speaker in playing}

    def _named_by(self, speaker: str, posts: list[Post], others: set[str]) -> Fighter | str | None:
        """The one whom they make the subject of their sentences. `others` are the words of other posters' names."""
        votes: Counter[str] = Counter()
        for subject in (found for post in posts for found in post.whole.spans(_SUBJECT)):
            whole, token = subject.post.whole, subject[subject.end - 1]
            if token.who and token.who[0] in self.unclaimed:
                return self._claim(token.who[0])
            word = token.text.removesuffix("'s")
            if word == speaker.lower():
                return speaker
            declared = subject.cue(subject.start) == Cue.INTENT or bool(whole.at(subject.end, "INTENT"))
            acts = declared and (whole.at(subject.end, "[ATTACK MOVE CAST INTENT]") or f"{word}'s" in self.written)
            acts = acts or (declared and word in self._attackers)
            if not token.who and word not in NOT_NAMES and word not in others and (word in self._proper or acts):
                votes[word] += 1 + 2 * declared
        if alike := [one for one in self.unclaimed if resembles(speaker, one.name)]:
            return self._claim(alike[0])
        if any(word in votes or word in self._proper for word in speaker.lower().split()):
            return speaker
        return votes.most_common(1)[0][0].title() if votes else None

    def _claim(self, fighter: Fighter) -> Fighter:
        self.unclaimed.remove(fighter)
        return fighter

    def _told_of(self) -> set[Fighter | str]:
        """Those whose attacks the GM tells without rolling for them."""
        words = self._attackers if self.written.islower() else self._attackers & self._proper
        return {*self._listed_attackers.intersection(self.unclaimed), *words}

"""Slips that someone put right in words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from auditor.judging.rules import Breach, Level, Rule, Rulebook
from auditor.names import name_key
from auditor.replay.claims import Correction
from auditor.systems.brp.reading.cast import Cast
from auditor.systems.brp.reading.claims import claim_at
from auditor.systems.brp.reading.labels import DEFENSES, label_of
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.records.checks import Check
from grammars.brp import declarations as said
from grammars.brp import talk

_POSTS_AHEAD, _WORDS_AHEAD, _BRIEF, _A_FEW_WORDS = 8, 1500, 30, 4
_NUMBERS = "[N ROLL CHANCE SPOT TERM RESULT AMOUNT GUARD TAKEN LEFT RANKED RATE LIMIT DISTANCE DURATION OTHER]"
_PLAY = "[CHANCE D100 ROLLED] [^ BREAK]{0,6} ROLL | ROLL .{0,99} [CHANCE GUARD LEFT]"
_BEFORE_ARMOR = "AMOUNT (?= [^ FIGURE BREAK]{0,9} GUARD )"
_A_LOWER_LEVEL = "[NORMAL MISS FAILURE SPECIAL] | (?<= JUST A ) [HIT SUCCESS]"
_OF_A_CHANCE = ("skill-value", "second-defense", "missile-chance", "stun", "weapon-reach")
_IN_USE = {
    **dict.fromkeys(("damage-total", "special-damage", "arithmetic"), _BEFORE_ARMOR),
    **dict.fromkeys(_OF_A_CHANCE, "CHANCE (?! [^ BREAK]{0,4} ROLL )"),
    "dex-rank": "RANKED",
}
"""Where a GM who plays on from the right figure, without remark, would give it."""


def put_right(records: list[object], cast: Cast, book: Rulebook) -> Iterator[Correction]:
    """Whether later words mend a slip can be told only by knowing what the right figure was."""
    posts = cast.posts
    starts = [post.line for post in posts]
    for rule, breach in book.apply(records):
        if not isinstance(breach, Breach) or rule.level is Level.NOTE or breach.about is None:
            continue
        index, summed_up = bisect_right(starts, breach.line) - 1, False
        slip = _Slip(rule, breach, posts[index])
        for post in posts[index : index + _POSTS_AHEAD]:
            by_the_gm = post in cast.narrated
            if line := slip.mended_in(post, by_the_gm, same_post=post is posts[index], next_round=summed_up):
                yield Correction(breach.about, breach.line, line, breach.actor, breach.speaker, slip.summary)
                break
            summed_up |= by_the_gm and post.whole.has("ROLL")
            slip.hear(post)


@dataclass(slots=True)
class _Slip:
    rule: Rule
    breach: Breach
    post: Post
    queried: bool = False
    """Someone else has just spoken of it."""
    stale: bool = False
    """Its author has rolled again since."""

    def hear(self, post: Post) -> None:
        self.stale |= post is not self.post and post.speaker == self.post.speaker and post.whole.has("ROLL")
        remark = post.speaker != self.post.speaker and not post.whole.has(_PLAY)
        words = post.whole
        pointed = words.length <= _BRIEF and words.has(_NUMBERS) and words.has("ASK | BIG")
        pointed |= words.length <= _A_FEW_WORDS and words.has("[ARMOR PART WEAPON SHIELD LEVEL]")
        self.queried = remark and (pointed or self._on_topic(post.whole))

    @property
    def summary(self) -> str:
        stated, expected = self.breach.stated, self.breach.expected
        return self.breach.why.rstrip(".") if None in (stated, expected) else f"{stated} was changed to {expected}"

    def mended_in(self, post: Post, by_the_gm: bool, *, same_post: bool, next_round: bool) -> int | None:
        breach, whole = self.breach, post.whole
        own = name_key(post.speaker) == name_key(breach.speaker)
        if not own and not by_the_gm:
            return None
        if same_post and not (whole.mentions(talk.OWNS_UP) or whole.mentions(said.EDIT)):
            return None
        if own and not same_post and not self.stale and self._is_mended_by_a_brief_reply(whole):
            return post.line
        rest = whole.since(bisect_left(post.tokens, breach.line, key=lambda token: token.line))
        sentences = [one for one in rest.until(rest.start + _WORDS_AHEAD).sentences() if not one.has("ASK")]
        for sentence, following in pairwise([*sentences, *sentences[-1:]]):
            players = [one.name for one in whole.row(sentence.start).people() if not one.npc]
            if not own and players and breach.actor not in players:
                continue
            near = whole.between(sentence.start, following.end)
            edited = same_post and sentence.line > breach.line and sentence.mentions(said.EDIT)
            if edited or sentence.mentions(talk.OWNS_UP):
                mends = self._owns_up_to_it(sentence, near, reply=own and not same_post, same_post=same_post)
            elif not same_post and sentence.mentions(talk.PUTS_RIGHT) and not sentence.has("INTENT"):
                mends = self._points_it_out(sentence, near, own)
            else:
                restates = self._restates_it(sentence) if own else self._goes_by_the_right_figure(sentence)
                mends = restates and not (same_post or next_round or self.stale)
            if mends:
                return sentence.line
        return None

    def _is_mended_by_a_brief_reply(self, reply: Passage) -> bool:
        """The right figure alone mends a slip. After a query, so does a yes, or any new figure."""
        if reply.length > _BRIEF or reply.has("[INTENT ROLL ASK]"):
            return False
        agrees = reply.sentence(0).says(talk.AGREES) or reply.sentence(0).mentions(talk.OWNS_UP)
        if self.queried and (agrees or reply.has("DIE [^ BREAK]{0,9} TERM")):
            return True
        if reply.has("[GUARD DIE BLEED HEALS TAKES]"):
            return False
        recounts = {*map(reply.value, reply.all("LEFT"))} - self._figures(self.post.whole)
        bare = {*map(reply.value, reply.all("[N CHANCE] (?! WORD )"))}
        return self.breach.expected in bare | recounts or (self.queried and bool(recounts or bare))

    def _figures(self, passage: Passage) -> set[int]:
        numbers = [at for at in passage.all(_NUMBERS) if passage[at].text.isdecimal()]  # OTHER may be a word set aside
        return {passage.value(at) for at in numbers if passage[at].figure is not self.breach.about}

    def _on_topic(self, passage: Passage) -> bool:
        return bool(self.rule.topic and re.search(self.rule.topic, passage.text))

    def _owns_up_to_it(self, sentence: Passage, near: Passage, *, reply: bool, same_post: bool) -> bool:
        breach, figures, whole = self.breach, self._figures(near), sentence.post.whole
        if breach.expected in figures:
            return True
        on_topic = self._on_topic(sentence if near.has("CHANCE .{0,99} ROLL") else near)
        if same_post:
            return on_topic and bool(figures) and sentence.line > breach.line
        brief = reply and whole.has(_NUMBERS) and not whole.has("INTENT | ROLL .{0,99} ROLL")
        any_figure_will_do = not isinstance(breach.expected, int) and not whole.has("CHANCE .{0,99} ROLL")
        return on_topic or (brief and (breach.stated in figures or any_figure_will_do))

    def _points_it_out(self, sentence: Passage, near: Passage, own: bool) -> bool:
        breach, here, on_topic = self.breach, self._figures(sentence), self._on_topic(sentence)
        if breach.expected in here and (on_topic or breach.stated in here):
            return True
        return not own and on_topic and (not isinstance(breach.expected, int) or breach.expected in self._figures(near))

    def _has_another_roll(self, sentence: Passage) -> bool:
        theirs = self.post.whole
        return not {*map(sentence.value, sentence.all("ROLL"))} <= {*map(theirs.value, theirs.all("ROLL"))}

    def _is_led_by_them(self, words: Passage) -> bool:
        """The first one named is the slip's character, and not as someone's target."""
        at = words.first("[NAME NAMES]")
        return at is not None and words.named(at).name == self.breach.actor and not words.after(at, "[ATTACK HIT] ON?")

    def _gives_the_right_level(self, sentence: Passage) -> bool:
        """Not as the result of a defense, nor of some other roll."""
        check, label = self.breach.about, label_of(sentence)
        if self._has_another_roll(sentence) or sentence.has("STOPPED") or not isinstance(check, Check):
            return False
        which = (label.ordinal or 1) if sentence.has("GUARDING") else 0
        unlabelled_reply = self.post.speaker == sentence.post.speaker and not which
        if not unlabelled_reply and which != (check.ordinal if check.use in DEFENSES else 0):
            return False
        levels = [at for at in sentence.all(_A_LOWER_LEVEL) if sentence.affirmed(at)]
        return any(str(claim_at(sentence, at).level) in str(self.breach.expected) for at in levels)

    def _restates_it(self, sentence: Passage) -> bool:
        """A player comes back, with no new roll, to give the right figure."""
        if self.rule.name == "success-level":
            return not sentence.post.whole.has("[INTENT ROLL]") and self._gives_the_right_level(sentence)
        afterthought = not sentence.post.whole.has("[INTENT ROLL DIE LEFT]") and sentence.has("[USING DAMAGE RANK DEX]")
        return afterthought and self.breach.expected in self._figures(sentence)

    def _goes_by_the_right_figure(self, sentence: Passage) -> bool:
        if self.rule.name == "hit-location":
            row = sentence.post.whole.row(sentence.start)
            parts = {row[at].meaning for at in row.all("PART")}
            parts -= {row[at].meaning for at in row.all("PART") if row.denied(at)}
            of_theirs = self._is_led_by_them(row) or sentence.has("CHART")
            return parts == {self.breach.expected} and of_theirs
        breach, row, used = self.breach, sentence.post.whole.row(sentence.start), _IN_USE.get(self.rule.name)
        to_them = sentence.has("[YOU YOUR]") or breach.actor in [one.name for one in sentence.people()]
        if self.rule.name == "success-level":
            theirs = sentence.has("[YOU YOUR]") or self._is_led_by_them(sentence) or sentence.has("COMMA NAME COMMA")
            return theirs and self._gives_the_right_level(sentence)
        given = sentence.all("BIG" if self._has_another_roll(sentence) else "[BIG CHANCE] | LEFT (?! HP | [SLASH OF] )")
        if (
            used
            and (to_them or not sentence.has("[NAME NAMES HE HIS]"))
            and breach.expected in {*map(sentence.value, given)}
        ):
            return True
        if used is None or not self._is_led_by_them(row):
            return False
        if used != _BEFORE_ARMOR and sentence.has("GUARDING") and not to_them:
            return False  # The chance is the other side's.
        return breach.expected in {*map(sentence.value, sentence.all(used))} and breach.stated not in {
            *map(row.value, row.all(used))
        }

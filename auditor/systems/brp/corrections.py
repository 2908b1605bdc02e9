"""Slips that someone put right in words."""

from bisect import bisect_right
from collections.abc import Iterator
from re import search

from auditor.judging.rules import Breach, Level, Rule, Rulebook
from auditor.names import name_key
from auditor.replay.claims import Correction
from auditor.systems.brp.passages import Passage, Post
from auditor.systems.brp.table import Table
from grammars.brp import declarations as said

_POSTS_AHEAD = 8
_NUMBERS = "[FIGURE COST MODIFIER FLAT DISTANCE DURATION OTHER BEFORE]"


def put_right(table: Table, book: Rulebook) -> Iterator[Correction]:
    """Whether later words mend a slip can be told only by knowing what the right figure was."""
    posts = table.cast.posts
    starts = [post.line for post in posts]
    for rule, breach in book.apply(table.records):
        if not isinstance(breach, Breach) or rule.level is Level.NOTE or breach.about is None:
            continue
        index = bisect_right(starts, breach.line) - 1
        for post in posts[index : index + _POSTS_AHEAD]:
            if line := _mended_in(post, rule, breach, table, same_post=post is posts[index]):
                what = f"{breach.stated} was changed to {breach.expected}" if None not in (breach.stated, breach.expected) else breach.why.rstrip(".")
                yield Correction(breach.about, breach.line, line, breach.actor, breach.speaker, what)
                break


def _mended_in(post: Post, rule: Rule, breach: Breach, table: Table, *, same_post: bool) -> int | None:
    own = name_key(post.speaker) == name_key(breach.speaker)
    if not own and post not in table.cast.narrated:
        return None
    whole = post.whole
    sentences = [one for one in whole.sentences() if one.line >= breach.line and not one.has("ASK")]
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        near = whole.between(sentence.start, (following or sentence).end)
        others = [one for one in whole.row(sentence.start).people() if not one.npc]
        if not own and others and breach.actor not in [one.name for one in others]:
            continue
        figures = {near.value(at) for at in near.all(_NUMBERS) if near[at].text.isdecimal() and near[at].figure is not breach.about}
        on_topic = bool(rule.topic and search(rule.topic, (sentence if near.has("CHANCE .* ROLL") else near).text))
        if sentence.mentions(said.OWNS_UP) or (same_post and sentence.mentions(said.EDIT) and sentence.line > breach.line):
            short_reply = own and not same_post and not whole.has("INTENT | ROLL .* ROLL") and whole.has(_NUMBERS)
            if breach.expected in figures or (not same_post or sentence.line > breach.line) and (on_topic and (not same_post or figures) or short_reply and breach.stated in figures or short_reply and breach.expected is None and not whole.has("CHANCE .* ROLL")):
                return sentence.line
        elif not same_post and sentence.mentions(said.PUTS_RIGHT) and not sentence.has("INTENT"):
            here = {sentence.value(at) for at in sentence.all(_NUMBERS) if sentence[at].text.isdecimal()}
            in_words = bool(rule.topic and search(rule.topic, sentence.text))
            if (breach.expected in here and (in_words or breach.stated in here)) or (not own and in_words and (not isinstance(breach.expected, int) or breach.expected in figures)):
                return sentence.line
        elif not own and isinstance(breach.expected, int) and _goes_by(sentence, rule, breach):
            return sentence.line
    return None


def _goes_by(sentence: Passage, rule: Rule, breach: Breach) -> bool:
    """The GM plays on from the right figure without remark."""
    if rule.name in ("damage-total", "special-damage", "arithmetic"):
        used = "AMOUNT (?= [^ FIGURE BREAK]{0,9} GUARD )"
    else:
        used = "RANKED" if rule.name == "dex-rank" else "CHANCE (?! [^ BREAK]{0,4} ROLL )"
    row = sentence.post.whole.row(sentence.start)
    named = row.people()
    stated_too = any(row.value(at) == breach.stated for at in row.all(used))
    return bool(named) and named[0].name == breach.actor and not stated_too and any(sentence.value(at) == breach.expected for at in sentence.all(used)) and sentence.line - breach.line < 40

"""Whether the words around an item take it up, or put it away."""

from auditor.systems.stars.play import grips
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary as v
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_DETERMINERS = v.ARTICLES | v.OWNERS


def _is_bare(line: Line, start: int) -> bool:
    """`shield down`, and not `brings the axe down`."""
    return not line.word(start - 1).isalpha()


def taken_up(line: Line, phrase: Phrase, start: int) -> bool | None:
    """False if it is put away, and None if the words do neither."""
    following = line.marked.words[phrase.end : phrase.end + 2]
    if line.word(phrase.end) in ("low", "lower"):
        return None
    if following in (["out"], ["out", ","], ["out", "."], ["out", "and"]) and _is_bare(line, start):
        return True
    if any(line.word(cue.at - 1) == "it" and 0 < cue.at - phrase.end < 5 for cue in line.beside(phrase, Kind.CARRIED)):
        return False
    for cue in line.before(phrase, *grips.HANDLING):
        between = [
            "item" if at in line.marked.gear else line.word(at) for at in range(cue.end, min(start, cue.end + 12))
        ]
        joined = "and" in between and any(cue.end <= at < start - 1 for at in line.marked.gear)
        # In `drops the bow and gets the shield up`, the second has a verb of its own.
        joined = joined and _DETERMINERS.isdisjoint(between[between.index("and") + 2 :])
        direct = all((w.isalpha() or w == "@") and w not in v.PREPOSITIONS and w not in v.ATTACKS for w in between)
        trailing = line.word(cue.end - 1) in ("back", "pack", "bag") or "trailing" in cue.parts
        if (
            cue.meant
            and direct
            and not trailing
            and ((len(between) < 4 and "and" not in between) or (joined and len(between) < 6))
        ):
            return cue.kind is Kind.DRAW
        if "for" in between[-3:] and line.word(cue.at)[:4] in ("swap", "swit"):
            return True
        break
    for cue in line.after(phrase, *grips.HANDLING):
        passive = line.word(cue.at).endswith(("ed", "ung", "ost", "orn", "ies")) or line.word(cue.end - 1) in (
            "back",
            "pack",
            "bag",
        )
        between = line.marked.words[phrase.end : cue.at]
        if "trailing" in cue.parts:
            swung = any(verb.sentence == phrase.sentence for verb in line.before(phrase, Kind.ATTACK))
            passive = not between and (line.word(cue.at) not in ("away", "down") or _is_bare(line, start)) and not swung
        if cue.meant and passive and len(between) < 4 and "and" not in between and cue.sentence == phrase.sentence:
            return cue.kind is Kind.DRAW
        break
    return False if line.post.equipping is False else None

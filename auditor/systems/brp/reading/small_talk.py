"""Sentences about life outside the game, and signatures. Their numbers and game words are not play."""

from auditor.systems.brp.reading.passages import Passage
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_OF_THE_GAME = """[NAME NAMES INTENT DIE D20 D100 WEAPON SHIELD GUARDING DAMAGE ARMOR LOCATION HP DEX RANK CON MP GUARD
    THRESHOLD BLEED STUN] | CHANCE .{0,99} ROLL | ROLL .{0,99} CHANCE | ROLLED A? ROLL | ROUND NUMBERED"""
_FIGURES, _WORDS = "FIGURE DISTANCE DURATION MODIFIER BEFORE HEALED", "LEVEL ATTACK MOVE PART"
_MAY_MISLEAD = f"(?<! [^ BREAK] ) [^ BREAK {_FIGURES} {_WORDS}]*+ [{_FIGURES} {_WORDS}] [^ BREAK]*+"


def set_small_talk_aside(post: Passage) -> None:
    for sentence in post.spans(_MAY_MISLEAD):
        if not sentence.has(_OF_THE_GAME) and said.EVERYDAY.re.search(f" {sentence.text}"):
            sentence.rename(dict.fromkeys(sentence.all(f"[{_FIGURES}]"), Cue.OTHER))
            sentence.rename(dict.fromkeys(sentence.all(f"[{_WORDS}]"), Cue.WORD))


def set_signature_aside(post: Passage) -> None:
    """A last line or two of hit points and skills, with no word of a roll or its result."""
    for row in post.spans("[^ END]* END")[-2:]:
        if row.has("HP") and not row.has("[LEVEL ROLLED D100 NOT DIE SPOT]"):
            figures = "[ROLL CHANCE]" if "|" in row.text else "ROLL (?= SLASH CHANCE ) | (?<= ROLL SLASH ) CHANCE"
            row.rename(dict.fromkeys(row.all(figures), Cue.OTHER))

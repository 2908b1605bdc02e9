"""Sentences about life outside the game. Their numbers and game words are not play."""

from auditor.systems.brp.reading.passages import Passage
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_OF_THE_GAME = """[NAME NAMES INTENT DIE D20 D100 WEAPON SHIELD GUARDING DAMAGE ARMOR LOCATION HP DEX RANK CON MP GUARD
    THRESHOLD BLEED STUN] | CHANCE .{0,99} ROLL | ROLL .{0,99} CHANCE | ROLLED A? ROLL | ROUND NUMBERED"""


def set_small_talk_aside(post: Passage) -> None:
    for at in post.mentions(said.EVERYDAY):
        sentence = post.sentence(at)
        if not sentence.has(_OF_THE_GAME):
            sentence.rename(dict.fromkeys(sentence.all("[FIGURE DISTANCE DURATION MODIFIER BEFORE HEALED]"), Cue.OTHER))
            sentence.rename(dict.fromkeys(sentence.all("[LEVEL ATTACK MOVE PART]"), Cue.WORD))

"""The DEX rank that a sentence claims for a character, and the working that leads to it."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.passages import Passage
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_ACTS_ON = """RANK [OF IS COLON EQUALS NOW]{0,2} MINUS? | [ON RANK] [HIS MY ALL CLOSE COLON]{0,2} DEX OF?
    | LEAVES [ME HIM HIS] ON | ON | ON SCALED DEX COMMA"""
_LOOSE = "[LOW AMOUNT GUARD TAKEN LEFT]"
"""A small number may have been taken for damage or hit points, which an intent has no use for."""
_OF_SOMETHING_ELSE = "[HP BLEED HEALS ARMOR DAMAGE PART DIE D20 D100 ROLL CHANCE FULL ROLLED THRESHOLD CON]"
_WORKING = f"{_LOOSE} (?= DEX? COMMA? [MINUS LESS SLASH SCALED] )"
_CONCLUDES = "[EQUALS IS TO ON DOWN_TO] DEX? MINUS?"


def name_ranks(sentence: Passage, actor: Fighter) -> None:
    """In a player's intent, a working that starts from their own DEX is a rank's, and so is the `on 9` of an action."""
    if sentence.has(_OF_SOMETHING_ELSE) or not sentence.has(_LOOSE):
        return
    words = _until_another(sentence, actor)
    start = words.first("RANKED")
    if (dex := actor.dex.value if actor.dex else None if start is None else words.value(start)) is None:
        return
    if start is None:
        start = next((at for at in words.all(_WORKING) if words.value(at) == dex), None)
    slowed = words.has("[MOVE DEX]") or words.mentions(said.DRAWS)
    names = {} if start is None else {start: Cue.RANKED}
    for at in words.all(f"{_LOOSE} (?= [BREAK COMMA AND CLOSE] )"):
        worked_out = start is not None and at > start and words.after(at, _CONCLUDES)
        timed = slowed or (words.has("[ATTACK HIT CAST]") and not words.after(at, "[IS NOW] ON"))
        acts_on = timed and words.after(at, "ON") and words.value(at) != actor.combatant.hp
        if words.value(at) <= dex and (worked_out or acts_on):
            names[at] = Cue.RANKED
    if start is not None:
        names |= {at: Cue.COST for at in words.since(start).all(f"(?<= [MINUS LESS] ) {_LOOSE}") if at not in names}
    words.rename(names)


def _until_another(sentence: Passage, actor: Fighter) -> Passage:
    """Up to where it turns to someone else: `the ogre is on DEX 10`."""
    subjects = sentence.all("(?<! [PREPOSITION ATTACK HIT] ) (?<! [PREPOSITION ATTACK HIT] THE ) NAME [IS HAS RANK]")
    return sentence.until(next((at for at in subjects if sentence.named(at, actor) is not actor), sentence.end))


def read_rank(intent: Intent, sentence: Passage, actor: Fighter) -> None:
    """`DEX 16, less 5, so rank 11`, `rank 7 (15/2)`. A DEX that is only mentioned claims no rank."""
    words = _until_another(sentence, actor)
    ranks = [at for at in words.all("RANKED") if not words.supposed(at) and not words.after(at, "NAMES DEX [OF IS]?")]
    if not ranks:
        return
    first, last = ranks[0], ranks[-1]
    intent.written_costs += [words.value(at) for at in words.all("(?<! SLASH ) COST")]
    if words.after(first, _ACTS_ON) and words.at(first + 1, "OPEN"):
        intent.rank = words.figure(first)
        return
    acts_on = words.after(last, _ACTS_ON)
    from_dex = words.after(first, "DEX [OF IS COLON]?") or words.at(first + 1, "[MINUS SLASH DEX]")
    in_full = words.after(first, "[HIS MY] ALL DEX OF?")
    if from_dex and (first != last or words.has("COST") or in_full or not acts_on):
        intent.ranked_from = intent.ranked_from or words.figure(first)
    concluded = (first != last or words.until(last).has("DEX SLASH COST")) and words.after(last, _CONCLUDES)
    if (acts_on or concluded) and not words.at(last + 1, "[MINUS SLASH] COST"):
        sign = -1 if words.cue(last - 1) == Cue.MINUS else 1
        intent.rank = words.figure(last, sign * words.value(last))

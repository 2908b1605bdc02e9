"""Circumstances that may have ended in words that were not understood. Each is then allowed, and no longer required."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import doubted
from auditor.systems.rankdice.replay.table import Effort, Table
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w

_AT_ONCE = 2
_TAKEN_BACK_WITHIN = 4


def note_effort(table: Table, sentence: Sentence) -> None:
    """A player acts, and not to attack: perhaps to drink, to light a lamp or to rouse a friend."""
    helped = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    table.effort = Effort(sentence.line, [sentence.seat.fighter, *helped], on_the_scene=True)


def hear_answer(table: Table, sentence: Sentence) -> None:
    """The DM answers an effort in words that neither refuse it nor just go on with the fight."""
    effort, table.effort = table.effort, None
    if effort is None or table.apart(effort.line, sentence.line) > _AT_ONCE:
        return
    goes_on = any(letter in sentence.whole for letter in w.NUMBER + w.CONDITION + w.STILL + w.MISS + w.NO + w.ROUND)
    calls_on = sentence.shape.strip(w.NAME + w.TURN + w.COMMA + w.OPEN + w.CLOSE + w.YOU) == ""
    foe_acts = sentence.seat.intent is not None and sentence.seat.intent.line == sentence.line
    goes_on = goes_on or cues.NEW_FIGHT.heard(" ".join(table.words))
    if not (goes_on or calls_on or foe_acts or cues.NO_RELIEF.heard(sentence.speech.text.lower())):
        _doubt(table, effort.fighters, range(effort.line), on_the_scene=effort.on_the_scene)


def hear_second_thoughts(table: Table, sentence: Sentence) -> None:
    """`Sorry, I meant Bo` takes back whatever the DM has only just laid on someone."""
    if w.NUMBER not in sentence.shape and not table_talk.APOLOGY_FOR.heard(sentence.text):
        recent = [line for line in range(sentence.line - 12, sentence.line) if _is_near(table, line, sentence)]
        _doubt(table, table.fighters, range(min(recent, default=sentence.line), sentence.line), on_the_scene=True)


def _is_near(table: Table, line: int, sentence: Sentence) -> bool:
    after_the_last_blow = table.latest is None or line >= table.latest.rolled_on
    return after_the_last_blow and table.apart(line, sentence.line) <= _TAKEN_BACK_WITHIN


def _doubt(table: Table, fighters: list[Fighter], begun: range, *, on_the_scene: bool) -> None:
    for fighter in fighters:
        state = fighter.state
        if any(fact.line in begun for fact in state.conditions):
            fighter.become(conditions=tuple(doubted(fact) if fact.line in begun else fact for fact in state.conditions))
        if state.helpless and state.helpless.line in begun and fighter not in table.debts:
            fighter.become(helpless=doubted(state.helpless))
    for name in ("darkness", "null_magic") if on_the_scene else ():
        if (fact := getattr(table.scene, name)) and fact.line in begun:
            table.set_scene(**{name: doubted(fact)})

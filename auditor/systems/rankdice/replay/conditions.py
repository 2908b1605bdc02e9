"""Fear, sickness and tiredness: who is given them, and when they end."""

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import doubted
from auditor.systems.rankdice.replay.subjects import subjects_of
from auditor.systems.rankdice.replay.table import Table
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_NOUNS = {
    "nausea": "nauseated",
    "fatigue": "fatigued",
    "dizziness": "dizzy",
    "exhaustion": "exhausted",
    "tiredness": "tired",
}
_LEVELS = _NOUNS | {
    "fear stricken": "terrified",
    "fear - stricken": "terrified",
    "ill": "dizzy",
    "frightens": "frightened",
    "terrifies": "terrified",
    "nauseates": "nauseated",
    "sickens": "sickened",
}
_IS_SO = Shape(
    "(?:^|NAME|YOU|ME|IT|IS|COLON|OPEN|AND|TO|LEAVES|EACH|STILL|SCENE|NUMBER|COMMA|MINUS) (?:IS|EACH|STILL)? $"
    "|(?:IS|AND|YOU) WORD $"
)
_AT_STAKE = Shape("NUMBER AND (?:YOU|IT) IS? $")
"""`Under 12 and you are ...`"""
_GOES_ON = Shape("FROM|VS|WORD|SCENE|BEFORE|IT|AND WORD")
_SELDOM_SAID = frozenset(["fatigued", "nauseated", "sickened", "dizzy", "helpless", "paralyzed", "paralysed"])
_FAILS = frozenset(["fail", "fails", "failed"])


def hear_conditions(table: Table, sentence: Sentence) -> None:
    for index, letter in enumerate(sentence.shape) if not sentence.asks else ():
        if letter == w.CONDITION and sentence.shape[index + 1 : index + 2] != w.OF:
            _hear_condition(table, sentence, index)
    if (attack := sentence.seat.attack) and attack.tick == table.tick and not (sentence.by_dm or sentence.asks):
        attack.scene, attack.state = table.scene, attack.actor.state
        attack.worked.clear()


def _hear_condition(table: Table, sentence: Sentence, index: int) -> None:
    levels, word = table.scene.house.conditions, sentence.words[index]
    level = _LEVELS.get(word, word)
    kind = levels[level][0] if level in levels else level
    subjects, (before, after) = subjects_of(table, sentence, index), sentence.clause(index)
    several = sentence.shape.count(w.CONDITION) > 1
    told = sentence.words[index - len(before) : index + len(after) + 1] if several else sentence.words
    named = [fighter for _, fighter in named_in(table, sentence)]
    ended = cues.ENDS.heard(" ".join(told)) and not {"until", "till", "til"}.intersection(sentence.words)
    if ended or (w.NO in before[-3:] and subjects):
        sufferers = named or [one for one in subjects if one.state.conditions or not one.npc]
        _lift(table, sufferers or table.fighters, kind, surely=sentence.by_dm and bool(sufferers))
    elif sentence.by_dm and (word in _NOUNS or level not in levels) and _is_a_thing(sentence, index):
        _lift(table, named or table.fighters, kind, surely=False)
    elif level in levels and not sentence.acted:
        supposed = (
            cues.THREAT.heard(" ".join(sentence.words[:index]))
            or w.TALK in before
            or (w.CHECK in sentence.whole and _AT_STAKE.search(sentence.shape, 0, index) is not None)
        )
        admitted = subjects == [sentence.seat.fighter] and not _FAILS.isdisjoint(sentence.words)
        stated = cues.AFFLICTS.heard(word) or _IS_SO.search(sentence.shape[:index])
        a_term = word.capitalize() in sentence.speech.text
        if (sentence.by_dm or admitted) and subjects and stated and not supposed:
            _impose(table, sentence, subjects, level, surely=admitted or is_in_earnest(table, sentence, index))
        elif not _is_suffered(table, level, or_its_like=not (sentence.by_dm and (stated or supposed or a_term))):
            if sentence.by_dm and not supposed and len(table.afflicted) == 1 and w.NAME not in sentence.shape:
                _lift(table, list(table.afflicted), kind, surely=False)
            table.set_scene(rumoured=table.scene.rumoured | {level})
            table.threatened = level if sentence.by_dm and supposed else table.threatened
        elif not sentence.by_dm and w.NUMBER in sentence.shape:
            _allow(sentence, level)


def _is_suffered(table: Table, level: str, *, or_its_like: bool) -> bool:
    """In passing, people call the fatigued `tired`."""
    levels = table.scene.house.conditions
    suffered = {fact.value for fighter in table.on_stage for fact in fighter.state.conditions}
    return level in suffered or (or_its_like and any(levels[other][0] == levels[level][0] for other in suffered))


def _is_a_thing(sentence: Sentence, index: int) -> bool:
    """`Her nausea` or `the fear` is spoken of when it changes, unless with its penalty."""
    owned = index > 0 and (
        sentence.shape[index - 1] in w.THE + w.IT + w.YOU or sentence.words[index - 1].endswith("'s")
    )
    return owned and not (w.STILL in sentence.shape or w.MINUS + w.NUMBER in sentence.whole)


def hear_failed_save(table: Table, sentence: Sentence) -> None:
    """The DM, or the one who rolled, says that a save against a condition has failed."""
    at = next((at for at, word in enumerate(sentence.words) if word in _FAILS), None)
    rolled = table.call.rolled if table.call else set()
    if table.threatened is None or at is None or w.CONDITION in sentence.whole or cues.THREAT.heard(sentence.text):
        return
    if sentence.by_dm and rolled:
        _impose(table, sentence, subjects_of(table, sentence, at), table.threatened)
    elif sentence.seat in rolled and not sentence.has(w.NAME + w.NO + w.TALK + w.YOU):
        _impose(table, sentence, [sentence.seat.fighter], table.threatened)


def hear_relief(table: Table, sentence: Sentence) -> None:
    """A condition may end without being named, so after such words its penalty is allowed and not required."""
    if sentence.asks or w.CONDITION in sentence.whole or sentence.has(w.STILL + w.ATTACK + w.DAMAGE):
        return
    text = sentence.text
    named = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    to_all = not named and (cues.NO_PENALTY.heard(text) or (sentence.has(w.EACH + w.YOU) and cues.ENDS.heard(text)))
    if to_all or (named and (cues.RELIEF.heard(text) or cues.ENDS.heard(text))):
        for fighter in named or table.afflicted:
            fighter.become(conditions=tuple(map(doubted, fighter.state.conditions)))


def _allow(sentence: Sentence, level: str) -> None:
    """A player who counts a penalty of their own accord may have it."""
    fighter = sentence.seat.fighter
    if not fighter.state.conditions:
        fighter.become(conditions=(Fact(level, Source.INFERRED, sentence.line),))


def is_in_earnest(table: Table, sentence: Sentence, index: int) -> bool:
    """A state that is meant as the game's has a capital, a penalty, an end or a save to it, or is said and no more."""
    if w.WAS in sentence.shape[max(index - 2, 0) : index] or table_talk.IN_JEST.heard(sentence.text):
        return False
    saved = table.call is not None and bool(table.call.rolled)
    word = sentence.words[index]
    a_term = f" {word.capitalize()}" in sentence.speech.text or word.upper() in sentence.speech.text
    goes_on = _GOES_ON.match(sentence.shape, index + 1) is not None and word not in _SELDOM_SAID
    bare = sentence.shape.count(w.WORD) <= 2 and not goes_on
    return saved or bare or a_term or cues.AFFLICTS.heard(word) or table_talk.TERMS.heard(sentence.speech.text.lower())


def _impose(table: Table, sentence: Sentence, fighters: list[Fighter], level: str, *, surely: bool = True) -> None:
    levels = table.scene.house.conditions
    table.set_scene(rumoured=table.scene.rumoured - {level})
    source = Source.STATED if surely else Source.INFERRED
    for fighter in fighters:
        others = tuple(fact for fact in fighter.state.conditions if levels[fact.value][0] != levels[level][0])
        fighter.become(conditions=(*others, Fact(level, source, sentence.line)))
        table.afflicted.add(fighter)
        if cues.BRIEFLY.heard(sentence.text):
            table.brief[fighter] = cues.THIS_ROUND.heard(sentence.text)


def _lift(table: Table, fighters: list[Fighter], kind: str, *, surely: bool) -> None:
    levels = table.scene.house.conditions
    for fighter in fighters:
        conditions = fighter.state.conditions
        others = [fact for fact in conditions if levels[fact.value][0] != kind]
        lifted = [] if surely else [doubted(fact) for fact in conditions if fact not in others]
        fighter.become(conditions=(*others, *lifted))

"""What befalls particular fighters: fear, sickness and tiredness, stuns, surprise, a void defense, a melee."""

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import doubted
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import shape_pattern

_LEVELS = {
    "fear stricken": "terrified",
    "fear - stricken": "terrified",
    "ill": "dizzy",
    "nausea": "nauseated",
    "fatigue": "fatigued",
    "dizziness": "dizzy",
    "exhaustion": "exhausted",
    "tiredness": "tired",
}
_NOUNS = frozenset(["nausea", "fatigue", "dizziness", "exhaustion", "tiredness"])
_KINDS = {"fear": "fear", "sickness": "sickness"}
_IS_SO = shape_pattern(
    "(?:NAME|YOU|ME|IT|IS|COLON|OPEN|AND|TO|LEAVES|EACH|STILL|SCENE|NUMBER|COMMA|MINUS) (?:IS|EACH|STILL)? $"
    "|(?:IS|AND|YOU) WORD $"
).re
_TO_A_STRANGER = shape_pattern("OPEN? WORD COMMA YOU").re
_JOINED = shape_pattern("(?:AND|COMMA|NAME)+").re


def _subjects(table: Table, sentence: Sentence, index: int) -> list[Fighter]:
    """Whom the words before a place speak of."""
    shape = sentence.shape
    named = [(at, fighter) for at, fighter in named_in(table, sentence) if at < index]
    if not sentence.by_dm and w.ME in shape[:index] and (not named or shape.rfind(w.ME, 0, index) > named[-1][0]):
        return [sentence.seat.fighter]
    if named:
        group = [named.pop()]
        while named and _JOINED.fullmatch(shape, named[-1][0] + 1, group[-1][0]) and w.AND in shape[named[-1][0] :]:
            group.append(named.pop())
        return [fighter for _, fighter in group]
    if sentence.by_dm and w.IT in shape[:index] and table.addressed_on == sentence.line and table.addressee:
        pronoun = sentence.words[shape.rfind(w.IT, 0, index)]
        return [table.addressee] if not pronoun.startswith("it") else []
    if w.EACH in shape[:index] and sentence.by_dm:
        return [fighter for fighter in table.fighters if not fighter.npc and fighter.player]
    if w.YOU in shape[:index] and sentence.by_dm:
        checked = [seat.fighter for seat in table.call.rolled if seat is not table.dm] if table.call else []
        players = [fighter for fighter in table.fighters if not fighter.npc and fighter.player]
        if _TO_A_STRANGER.match(shape):
            return []
        if table.addressed_on == sentence.line and table.addressee:
            return [table.addressee]
        return checked if len(checked) == 1 else players if len(players) == 1 else list(filter(None, [table.addressee]))
    return []


def hear_conditions(table: Table, sentence: Sentence) -> None:
    text, levels = sentence.text, table.scene.house.conditions
    ended = cues.ENDS.heard(text) and not {"until", "till", "til"}.intersection(sentence.words)
    for index, letter in enumerate(sentence.shape):
        word = sentence.words[index]
        level = _LEVELS.get(word, word)
        if letter != w.CONDITION or sentence.asks:
            continue
        kind = levels[level][0] if level in levels else _KINDS[level]
        subjects = _subjects(table, sentence, index)
        before = sentence.clause(index)[0]
        if ended or (w.NO in before[-3:] and subjects):
            named = [fighter for _, fighter in named_in(table, sentence)]
            _lift(table, named or subjects or table.fighters, kind, surely=sentence.by_dm and bool(named or subjects))
        elif sentence.by_dm and _may_be_over(sentence, index, level in levels):
            _lift(table, [fighter for _, fighter in named_in(table, sentence)] or table.fighters, kind, surely=False)
        elif level in levels and not sentence.acted:
            supposed = cues.THREAT.heard(" ".join(sentence.words[:index])) or w.TALK in before
            if sentence.by_dm and subjects and not supposed and _IS_SO.search(sentence.shape[:index]):
                _impose(table, sentence, subjects, level)
            elif not any(fact.value == level for fighter in table.on_stage for fact in fighter.state.conditions):
                table.set_scene(rumoured=table.scene.rumoured | {level})
                table.threatened = level if sentence.by_dm and supposed else table.threatened
            elif not sentence.by_dm and w.NUMBER in sentence.shape:
                _allow(table, sentence, level)
        if (attack := sentence.seat.attack) and attack.tick == table.tick and not sentence.by_dm:
            attack.scene, attack.state = table.scene, attack.actor.state
            attack.worked.clear()


def _may_be_over(sentence: Sentence, index: int, is_a_level: bool) -> bool:
    """`Her nausea` or `the fear` is spoken of when it changes, unless with its penalty."""
    a_thing = sentence.shape[index - 1 : index] in (w.THE, w.IT, w.YOU) or sentence.words[index - 1].endswith("'s")
    noun = not is_a_level or sentence.words[index] in _NOUNS
    return index > 0 and a_thing and noun and not (w.STILL in sentence.shape or w.MINUS + w.NUMBER in sentence.whole)


def hear_relief(table: Table, sentence: Sentence) -> None:
    """A condition may end without being named, so after such words its penalty is allowed and not required."""
    text = sentence.text
    if sentence.asks or w.CONDITION in sentence.whole or sentence.has(w.STILL + w.ATTACK + w.DAMAGE):
        return
    named = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    to_all = not named and (cues.NO_PENALTY.heard(text) or (sentence.has(w.EACH + w.YOU) and cues.ENDS.heard(text)))
    if to_all or (named and (cues.RELIEF.heard(text) or cues.ENDS.heard(text))):
        for fighter in named or table.afflicted:
            fighter.become(conditions=tuple(map(doubted, fighter.state.conditions)))


def _allow(table: Table, sentence: Sentence, level: str) -> None:
    """A player who counts a penalty of their own accord may have it."""
    fighter = sentence.seat.fighter
    if all(fact.value != level for fact in fighter.state.conditions) and not fighter.state.conditions:
        fighter.become(conditions=(Fact(level, Source.INFERRED, sentence.line),))


def _impose(table: Table, sentence: Sentence, fighters: list[Fighter], level: str) -> None:
    levels = table.scene.house.conditions
    table.set_scene(rumoured=table.scene.rumoured - {level})
    for fighter in fighters:
        others = tuple(fact for fact in fighter.state.conditions if levels[fact.value][0] != levels[level][0])
        fighter.become(conditions=(*others, Fact(level, Source.STATED, sentence.line)))
        table.afflicted.add(fighter)
        if cues.BRIEFLY.heard(sentence.text):
            table.brief.add(fighter)


def _lift(table: Table, fighters: list[Fighter], kind: str, *, surely: bool) -> None:
    levels = table.scene.house.conditions
    for fighter in fighters:
        conditions = fighter.state.conditions
        others = [fact for fact in conditions if levels[fact.value][0] != kind]
        lifted = [] if surely else [doubted(fact) for fact in conditions if fact not in others]
        fighter.become(conditions=(*others, *lifted))


def hear_circumstances(table: Table, sentence: Sentence) -> None:
    text = sentence.text
    if sentence.asks:
        return
    if found := cues.HELPLESS.re.search(text) or (cues.ENDS.heard(text) and cues.STUN.re.search(text)):
        _hear_helpless(table, sentence, text, text.count(" ", 0, found.start()))
    if not sentence.by_dm:
        if len(sentence.shape) < 8 and cues.AWAY.heard(text):
            table.round.excused.add(sentence.seat.fighter)
        return
    named = [fighter for _, fighter in named_in(table, sentence)]
    foes = [one for one in named if one.npc] or list(filter(None, [table.subject]))
    _hear_failed_save(table, sentence, text)
    _hear_surprise(table, sentence, text)
    if foes and cues.AWAKE.affirmed(text) and not cues.HELPLESS.affirmed(text):
        foes[0].become(helpless=Fact(False, Source.STATED, sentence.line))
    if cues.DISENGAGED.heard(text) or cues.ENGAGED.affirmed(text):
        for foe in foes:
            foe.become(engaged=None if cues.DISENGAGED.heard(text) else Fact(True, Source.STATED, sentence.line))
    if not {"blind", "blinded"}.isdisjoint(sentence.words):
        for fighter in _subjects(table, sentence, len(sentence.words)):
            fighter.become(blinded=not cues.ENDS.heard(text))
    if cues.AWAY.heard(text):
        table.round.excused.update(named)


def _hear_failed_save(table: Table, sentence: Sentence, text: str) -> None:
    at = next((at for at, word in enumerate(sentence.words) if word in ("fail", "fails", "failed")), None)
    rolled = table.call is not None and bool(table.call.rolled)
    if (
        table.threatened
        and rolled
        and at is not None
        and not (w.CONDITION in sentence.whole or cues.THREAT.heard(text))
    ):
        _impose(table, sentence, _subjects(table, sentence, at), table.threatened)


def _hear_surprise(table: Table, sentence: Sentence, text: str) -> None:
    if cues.SURPRISED.affirmed(text):
        at = next((at for at, word in enumerate(sentence.words) if "surprise" in word), len(sentence.words))
        forfeit = cues.FORFEIT.heard(sentence.speech.text.lower())
        for fighter in _subjects(table, sentence, at):
            fighter.become(surprised=Fact(forfeit, Source.STATED, sentence.line))
    elif "surprise" in text and ("over" in sentence.words or cues.ENDS.heard(text)):
        for fighter in table.on_stage:
            fighter.become(surprised=None)


def hear_void(table: Table, sentence: Sentence) -> None:
    """The DM rules that the defense just used does not apply."""
    latest = table.latest
    if latest and cues.VOID.heard(sentence.text):
        for attack in (latest, *latest.shares.values()):
            if (attack.defenses or attack.dodged) and not attack.voided:
                attack.voided, attack.dodged = sentence.said("void"), False
                attack.worked.clear()


def _hear_helpless(table: Table, sentence: Sentence, text: str, index: int) -> None:
    latest = table.latest
    stunning = (
        latest is not None and any("stun" in use.ability.grants for use in latest.uses) and latest.tick == table.tick
    )
    subjects = _subjects(table, sentence, min(index, len(sentence.words)))
    if (cues.ENDS.heard(text) and "until" not in sentence.words) or not cues.HELPLESS.affirmed(text):
        for fighter in subjects or [one for one in table.on_stage if one.state.helpless and one.state.helpless.value]:
            fighter.become(helpless=doubted(fighter.state.helpless))
        return
    if (
        (table.fumble and table.fumble.attack.tick == table.tick)
        or cues.THREAT.heard(text)
        or w.TALK in sentence.shape[:index]
    ):
        return
    if not subjects and stunning and latest and latest.target:
        subjects = [latest.target]
    elif not subjects and sentence.by_dm and table.subject and w.YOU not in sentence.shape:
        subjects = [table.subject]
        if table.subject_line != sentence.line and len(foes_standing(table)) > 1:
            for foe in foes_standing(table):
                foe.become(helpless=foe.state.helpless or Fact(True, Source.INFERRED, sentence.line))
            return
    for fighter in subjects:
        admitted = fighter in sentence.seat.fighters and incoming(table, fighter) is not None
        known = fighter.state.helpless
        recalled = fighter in table.stunned_by and not (
            latest and latest.target is fighter and latest.tick == table.tick
        )
        if (sentence.by_dm or stunning or admitted) and not (known and known.value and (known.source.sure or recalled)):
            fighter.become(helpless=Fact(True, Source.STATED, sentence.line))
            table.round.excused.add(fighter)
            if "stunned" in sentence.words or "turn" in sentence.words or table.blows_struck:
                caused = sentence.by_dm or stunning or (latest is not None and "stun" in " ".join(latest.words))
                struck = latest is not None and latest.target is fighter and caused
                table.stunned_by[fighter] = latest.actor if latest and struck else None

"""What befalls particular fighters: stuns, surprise, blindness, a melee, a void defense."""

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.conditions import hear_failed_save, is_in_earnest
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import doubted
from auditor.systems.rankdice.replay.subjects import players_at, subjects_of
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_SOMEONE_ELSE = Shape("YOU|^OPEN{0,2} (?:THE|ME) SCENE? WORD")


def hear_predicaments(table: Table, sentence: Sentence) -> None:
    text = sentence.text
    if sentence.asks:
        return
    if found := cues.HELPLESS.re.search(text) or (cues.ENDS.heard(text) and cues.STUN.re.search(text)):
        _hear_helpless(table, sentence, sentence.place_of(found.start()))
    hear_failed_save(table, sentence)
    if not sentence.by_dm:
        if len(sentence.shape) < 8 and cues.AWAY.heard(text):
            table.round.excused.add(sentence.seat.fighter)
        return
    named = [fighter for _, fighter in named_in(table, sentence)]
    foes = [one for one in named if one.npc] or list(filter(None, [table.subject]))
    _hear_surprise(table, sentence)
    if foes and cues.AWAKE.affirmed(text) and not cues.HELPLESS.affirmed(text):
        foes[0].become(helpless=Fact(False, Source.STATED, sentence.line))
    if cues.DISENGAGED.heard(text) or cues.ENGAGED.affirmed(text):
        for foe in foes:
            foe.become(engaged=None if cues.DISENGAGED.heard(text) else Fact(True, Source.STATED, sentence.line))
    if found := cues.BLINDED.re.search(text):
        for fighter in subjects_of(table, sentence, sentence.place_of(found.start())):
            fighter.become(blinded=cues.BLINDED.affirmed(text) and not cues.ENDS.heard(text))
    if cues.AWAY.heard(text):
        table.round.excused.update(named)


def _hear_surprise(table: Table, sentence: Sentence) -> None:
    text = sentence.text
    if cues.SURPRISED.affirmed(text) and (found := cues.SURPRISED.re.search(text)):
        forfeit = cues.FORFEIT.heard(sentence.speech.text.lower())
        of_all = forfeit and w.NAME not in sentence.whole and len(sentence.shape) < 4
        for fighter in subjects_of(table, sentence, sentence.place_of(found.start())) or players_at(table) * of_all:
            fighter.become(surprised=Fact(forfeit, Source.STATED, sentence.line))
    elif "surprise" in text and ("over" in sentence.words or cues.ENDS.heard(text)):
        for fighter in table.on_stage:
            fighter.become(surprised=None)


def hear_forfeit(table: Table, sentence: Sentence) -> None:
    """The DM adds what the surprise just declared means."""
    if cues.FORFEIT.heard(sentence.text):
        for fighter in table.fighters:
            caught = fighter.state.surprised
            if caught and table.apart(caught.line or 0, sentence.line) <= 2:
                fighter.become(surprised=Fact(True, Source.STATED, caught.line))


def hear_void(table: Table, sentence: Sentence) -> None:
    """The DM rules that the defense just used does not apply."""
    latest = table.latest
    if latest and cues.VOID.heard(sentence.text) and not (w.NUMBER in sentence.shape and w.MISS in sentence.shape):
        for attack in (latest, *latest.shares.values()):
            if (attack.defenses or attack.dodged) and not attack.voided:
                attack.voided, attack.dodged = sentence.said("void"), False
                attack.worked.clear()


def _hear_helpless(table: Table, sentence: Sentence, index: int) -> None:
    text, latest = sentence.text, table.latest if table.latest and table.latest.tick == table.tick else None
    subjects = subjects_of(table, sentence, index)
    if (cues.ENDS.heard(text) and "until" not in sentence.words) or not cues.HELPLESS.affirmed(text):
        named = [fighter for _, fighter in named_in(table, sentence) if fighter.state.helpless]
        for fighter in subjects + named or [one for one in table.on_stage if _is_helpless(one)]:
            fighter.become(helpless=doubted(fighter.state.helpless))
        return
    if (latest and latest.fumble) or cues.THREAT.heard(text) or w.TALK in sentence.shape[:index]:
        return
    if w.NAME not in sentence.shape and w.IT in sentence.shape and any(map(_is_helpless, foes_standing(table))):
        return  # It is the one that is helpless already.
    stunning = latest is not None and any("stun" in use.ability.grants for use in latest.uses)
    if not subjects and stunning and latest and latest.target:
        subjects = [latest.target]
    elif not subjects and sentence.by_dm and table.subject and not _SOMEONE_ELSE.search(sentence.shape):
        if table.subject_line != sentence.line and len(foes_standing(table)) > 1:
            for foe in foes_standing(table):
                foe.become(helpless=foe.state.helpless or Fact(True, Source.INFERRED, sentence.line))
            return
        subjects = [table.subject] if not sentence.has(w.NAME) or w.IT in sentence.shape else []
    for fighter in subjects:
        admitted = fighter in sentence.seat.fighters and incoming(table, fighter) is not None
        if sentence.by_dm or stunning or admitted:
            _make_helpless(table, sentence, index, fighter, caused=sentence.by_dm or stunning)


def _is_helpless(fighter: Fighter) -> bool:
    return bool(fighter.state.helpless and fighter.state.helpless.value)


def _make_helpless(table: Table, sentence: Sentence, index: int, fighter: Fighter, *, caused: bool) -> None:
    latest, known = table.latest, fighter.state.helpless
    struck = latest is not None and latest.target is fighter
    recalled = fighter in table.stunned_by and not (latest and struck and latest.tick == table.tick)
    until = sentence.words.index("until") if "until" in sentence.words else len(sentence.words)
    named = (one for at, one in named_in(table, sentence) if at > until and not (one.npc or one is fighter))
    stunner = next(named, None) if sentence.has(w.TURN + w.TALK) else None
    if known and known.value and (known.source.sure or recalled) and stunner in (None, table.stunned_by.get(fighter)):
        return
    plain = fighter.npc or (struck and latest and latest.tick == table.tick) or is_in_earnest(table, sentence, index)
    fighter.become(helpless=Fact(True, Source.STATED if plain else Source.INFERRED, sentence.line))
    table.round.excused.add(fighter)
    open_ended = until < len(sentence.words) and not (
        sentence.has(w.TURN + w.ROUND + w.TALK) or "turn" in sentence.text
    )
    if not open_ended and ("stun" in sentence.text or "turn" in sentence.text or table.blows_struck):
        by_the_blow = latest is not None and struck and (caused or "stun" in " ".join(latest.words))
        named_foe = table.subject if table.subject_line == sentence.line and not fighter.npc else None
        table.stunned_by[fighter] = stunner or (latest.actor if latest and by_the_blow else named_foe)

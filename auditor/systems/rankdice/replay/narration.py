"""What the DM's words declare: which foe attacks whom, and whose turn it is."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import bring_on
from auditor.systems.rankdice.replay.declarations import ACTION, note_kinds
from auditor.systems.rankdice.replay.lines import Sentence, meanings_in, named_in
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, intent_of
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_AT_SOMEONE = Shape("(?:ATTACK|WEAPONS|AT|FOR|VS|HIT|STRIKE|SPECIAL|WORD) (?:THE|PLAIN|AT|TO){0,3} (?:NAME|YOU)")
_A_FOE_DOES = Shape("(?:IT|THE? NAME) WORD .{2}")
_GIVES_THE_TURN = Shape("(?:^|COMMA|CLOSE|AND) (?:NAME)+ (?:WORD)? (?:CLOSE)? $|TURN")


def hear_dm(table: Table, sentence: Sentence) -> None:
    shape = sentence.shape
    named = named_in(table, sentence)
    if w.NAME in shape:
        _note_foes_named(table, sentence)
    players = []
    for index, fighter in named:
        bring_on(table, fighter)
        if fighter.npc:
            table.subject = fighter
        else:
            players.append((index, fighter))
    onset = _AT_SOMEONE.search(shape) if players or w.YOU in shape else None
    victims = [one for at, one in players if at >= onset.end() - 1 and not _has_hp(shape, at)] if onset else []
    violent = w.ATTACK in shape or (onset is not None and ACTION.search(shape) is not None)
    latest = table.latest
    if latest and latest.fumble and latest.tick == table.tick and not named and not sentence.has(w.AT + w.IT):
        violent = False  # It is the string that snaps.
    adding_up = latest is not None and not latest.by_dm and not latest.total and w.NUMBER in shape
    if adding_up and latest and latest.tick == table.tick and not latest.missed and w.ATTACK not in shape:
        latest.words += sentence.words
        return
    if _A_FOE_DOES.match(shape) and w.NUMBER not in sentence.whole and not players:
        table.round.foe_lines.append(sentence.line)
    turn_given = _GIVES_THE_TURN.search(shape) is not None
    if violent or (victims and not turn_given and w.CHECK not in shape and w.CONDITION not in shape):
        _declare_for_a_foe(table, sentence, named, victims, violent=violent)
    elif sentence.seat.intent and sentence.seat.intent.tick == table.tick:
        sentence.seat.intent.words += sentence.words
    elif (own := sentence.seat.attack) and own is table.latest and not own.confirmed and not own.missed:
        own.words += sentence.words
        own.worked.clear()
    if (turn_given or not violent) and (players or w.YOU in shape) and not (victims and not turn_given):
        until = sentence.words.index("until") if "until" in sentence.words else len(shape)
        called = [fighter for index, fighter in players if index < until and not _has_hp(shape, index)]
        if called and (len(named) < 3 or w.ORDINAL in shape):
            table.addressee = called[-1] if violent else called[0]
            table.round.called += [(sentence.line, fighter) for fighter in called]
        elif turn_given and not players:
            table.round.called.append((sentence.line, None))


def _note_foes_named(table: Table, sentence: Sentence) -> None:
    if foes := [one for meant in meanings_in(table, sentence).values() for one in meant if one.npc]:
        table.foes_named = (table.foes_named if table.subject_line == sentence.line else []) + foes
        table.subject_line = sentence.line
        if not (foes[0].present or any(one.present for one in foes)):
            fallen = [one.hp == 0 for one in table.on_stage if one.npc]
            if fallen and all(fallen) and all(one.hp != 0 for one in foes):
                begin_fight(table, sentence.line)
            for foe in foes:
                bring_on(table, foe)


def _has_another_epithet(sentence: Sentence, foe: Fighter) -> bool:
    """`The grey wolf` may not be the Dire Wolf."""
    *epithets, noun = foe.name.lower().split() or [""]
    at = sentence.words.index(noun) if noun in sentence.words else 0
    return bool(epithets) and at > 1 and sentence.shape[at - 2 : at] == w.THE + w.WORD


def _has_hp(shape: str, index: int) -> bool:
    return shape[index + 1 : index + 2] == w.NUMBER


def _declare_for_a_foe(
    table: Table, sentence: Sentence, named: list[tuple[int, Fighter]], victims: list[Fighter], *, violent: bool
) -> None:
    seat, shape = sentence.seat, sentence.shape
    attack = seat.attack
    verb = max(shape.find(w.ATTACK), 0) or len(shape)
    foes = [fighter for index, fighter in named if fighter.npc and index < verb and not _has_hp(shape, index)]
    if shape[0] == w.IT and not foes and table.subject_line == sentence.line and len(set(table.foes_named)) == 1:
        foes = table.foes_named[:1] if table.foes_named[0].hp != 0 else []
    rivals = {fighter for index, fighter in named if fighter.npc and shape[index + 1 : index + 2] in (w.ATTACK, w.WORD)}
    rolling = attack is not None and attack is table.latest and not attack.missed
    if attack and attack.total:
        rolling = rolling and attack.total.line == sentence.line and not (attack.total_labelled or violent)
    same = attack is not None and (not victims or victims[0] is attack.target or not attack.target_sure)
    if attack and rolling and same and (attack.damage_rolls or (attack.strike_roll and not attack.strike)):
        # The DM rolled first, and now says what it was.
        attack.words += sentence.words
        note_kinds(sentence, attack)
        if victims:
            aim(table, attack, victims[0], sure=True)
        return
    if seat.intent and seat.intent.line != sentence.line and violent:
        seat.intent = None
    intent = intent_of(table, seat, sentence.line)
    intent.declared = intent.declared or violent or w.AT in shape or w.FOR in shape
    intent.words += sentence.words
    note_kinds(sentence, intent)
    table.round.foe_lines += [sentence.line] * violent
    if foes and intent.declared:
        intent.actor, intent.actor_sure = foes[0], not foes[0].one_of_several and len(rivals) < 2
        intent.actor_sure = intent.actor_sure and not _has_another_epithet(sentence, foes[0])
    if victims and (violent or not intent.target_sure):
        intent.target, intent.target_sure = victims[0], (violent or w.AT in shape) and len(set(victims)) == 1
        table.addressee = victims[0]
    intent.free = intent.free or cues.FREE_ATTACK.heard(sentence.text)

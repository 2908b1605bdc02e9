"""Special attacks as they are declared: a grapple, a body shield, a delay and the rest."""

from auditor.systems.rankdice.records import Attack, Healing, Shielding, Special
from auditor.systems.rankdice.replay import contests, wounds
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, delay, incoming, turn_described
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_SPECIALS = {
    "body": Special.BODY_SHIELD,
    "bull": Special.BULL_RUSH,
    "coup": Special.COUP,
    "cdg": Special.COUP,
    "grap": Special.GRAPPLE,
    "non": Special.NON_LETHAL,
    "pull": Special.PULLED,
    "dela": Special.DELAY,
    "hold": Special.DELAY,
}
_URGES = Shape("^ OPEN? NAME (?:COMMA|TURN|USE){1,2} $")
_A_COUP = Shape("(?:THE|WORD ME) SPECIAL")


def hear_specials(table: Table, sentence: Sentence) -> None:
    index = sentence.shape.find(w.SPECIAL)
    while index >= 0:
        word = sentence.words[index]
        special = next(special for start, special in _SPECIALS.items() if word.startswith(start))
        before, after = sentence.clause(index)
        because = not {"since", "because", "cause", "cos", "as"}.isdisjoint(sentence.words[:index])
        hedged = (
            (w.NO in before and not because)
            or (word == "coup" and after[:1] == w.OF)
            or w.TALK in before
            or sentence.words[index + 1 : index + 2] in (["once"], ["when"])
            or (w.TALK in after and special is not Special.DELAY)
        )
        in_words = w.NUMBER not in sentence.whole and (sentence.acted or bool(after))
        vague = word in ("pulled", "pulling it") and (in_words or after[:1] in (w.THE, w.IT, w.ME))
        if special is Special.COUP:
            contests.note_coup_talk(table, sentence)
        elif special is Special.GRAPPLE and sentence.asks and leave.asks_leave(sentence.text) and not sentence.by_dm:
            table.leave_asked = sentence.seat, sentence.said(special), True
        if not (hedged or vague or sentence.asks or (not sentence.by_dm and _is_only_talk(table, sentence, index))):
            _declare_special(table, sentence, special)
        index = sentence.shape.find(w.SPECIAL, index + 1)


def _is_only_talk(table: Table, sentence: Sentence, index: int) -> bool:
    """A special attack that is asked of someone else, or excused, or whose name is an everyday word here."""
    word, shape = sentence.words[index], sentence.shape
    before, after = sentence.clause(index)
    others = [at for at, one in named_in(table, sentence) if not one.npc and one not in sentence.seat.fighters]
    if index - 1 in others or (before[-1:] == w.THE and sentence.words[index + 1 : index + 2] in (["rule"], ["rules"])):
        return True
    if word == "grappling":
        if (
            after[:1] == w.WITH
            and w.NAME not in after[:4]
            and after[1:2] not in (w.IT, w.YOU)
            and sentence.words[index + 2 : index + 3] != ["the"]
        ):
            return True
        return before[-2:].rstrip(w.IS)[-1:] in (w.IT, w.NAME, w.YOU) or (before[-1:] == w.THE and after[:1] == w.WORD)
    if word == "delay" and (before[-1:] == w.THE or w.SORRY in before):
        return True
    urged = _URGES.search(shape, 0, index)
    named = named_in(table, sentence)
    if urged and named and not named[0][1].npc and named[0][1] not in sentence.seat.fighters:
        return True
    return word.startswith("body") and (after[:1] == w.ME or cues.CANNOT_SHIELD.heard(sentence.text))


def _declare_special(table: Table, sentence: Sentence, special: Special) -> None:
    seat, attack = sentence.seat, sentence.seat.attack
    if special is Special.BODY_SHIELD:
        if not sentence.by_dm:
            _shield(table, sentence)
    elif special is Special.DELAY:
        if not sentence.by_dm:
            delay(table, seat.fighter, sentence.line)
            table.round.excused.add(seat.fighter)
    elif special is Special.BULL_RUSH:
        contests.declare_bull_rush(table, sentence)
    elif sentence.by_dm:
        if seat.intent and seat.intent.line == sentence.line and special is Special.GRAPPLE:
            seat.intent.special, seat.intent.declared = sentence.said(special), True
            seized = [
                one for at, one in named_in(table, sentence) if at > sentence.shape.find(w.SPECIAL) and not one.npc
            ]
            seat.intent.target = seized[0] if seized else seat.intent.target
            seat.intent.target_sure = seat.intent.target is not None
        elif special is Special.GRAPPLE and (w.NAME in sentence.shape or w.YOU in sentence.shape):
            contests.declare_foes_grab(table, sentence)
    elif attack and attack.tick == table.tick and attack.is_special(special) and "again" not in sentence.words:
        return
    elif (
        attack
        and attack.tick == table.tick
        and w.NUMBER in sentence.shape
        and not attack.confirmed
        and special is not Special.GRAPPLE
    ):
        attack.special = sentence.said(special)
        attack.worked.clear()
    else:
        intent = turn_described(table, sentence)
        intent.special, intent.declared = sentence.said(special), True
        intent.special_in_doubt = (
            special is Special.COUP
            and sentence.seat not in table.coup_allowed
            and _A_COUP.search(sentence.shape) is not None
        )
        intent.worked.clear()
        others = [fighter for _, fighter in named_in(table, sentence) if fighter not in seat.fighters]
        if len(others) == 1 and intent.target is None:
            intent.target, intent.target_sure = others[0], True


def _is_straight_after(table: Table, earlier: Shielding, attack: Attack) -> bool:
    """With no rounds called, two blows are surely of one round only if other foes alone have acted between them."""
    since = [turn for turn in table.round.turns if turn.line > earlier.said.line and turn is not attack]
    repeated = attack.actor_sure and any(turn.actor is attack.actor for turn in (earlier.attack, *since))
    last_deed = table.deeds[-1] if table.deeds else None
    deed_since = (
        last_deed and (last_deed.amount if isinstance(last_deed, Healing) else last_deed).line > earlier.said.line
    )
    return all(turn.by_dm for turn in since) and not (repeated or deed_since)


def _shield(table: Table, sentence: Sentence) -> None:
    shielder = sentence.seat.fighter
    named = [fighter for _, fighter in named_in(table, sentence) if fighter is not shielder and not fighter.npc]
    attack = (incoming(table, named[0]) if named else None) or table.latest
    threat = table.dm.intent if table.dm else None
    if threat and threat.declared and threat.tick == table.tick and (not named or threat.target is named[0]):
        attack = threat
    if attack and attack.confirmed and attack.by_dm and table.apart(attack.last_line, sentence.line) == 1:
        wounds.reopen(table, attack)
    if attack is None or attack.actor is shielder or attack.shielded or attack.confirmed:
        return
    earlier = table.shieldings.get(shielder)
    same_round = earlier is not None and earlier.said.line > table.round.line
    if earlier and same_round and not table.round.is_one_round:
        same_round = _is_straight_after(table, earlier, attack)
    sheltered = named[0] if named else attack.target if attack.target is not shielder else None
    attack.shielded = Shielding(
        shielder, sentence.said("body shield"), attack, sheltered, earlier if same_round else None
    )
    table.shieldings[shielder] = attack.shielded
    table.records.append(attack.shielded)
    aim(table, attack, shielder, sure=True)
    if cues.SHARED.affirmed(sentence.speech.text.lower()) and attack.total and w.TAKE not in sentence.whole:
        attack.shielded.shared = sentence.figure(attack.total.value // 2)
        table.vague.update(filter(None, (shielder, sheltered)))
    if (intent := sentence.seat.intent) and intent.line == sentence.line:
        attack.defenses += intent.uses
        sentence.seat.intent = None

"""Taking back an ability that was named."""

from auditor.replay.claims import Correction
from auditor.replay.result import DISCARDED
from auditor.systems.rankdice.fighters import Use
from auditor.systems.rankdice.replay.lines import ABILITY_MARK, Sentence
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.turns import incoming, unmake, unshield
from auditor.systems.rankdice.sheets import Ability
from grammars.rankdice import parts as w
from grammars.rankdice import table_talk
from grammars.rankdice.parts import Shape

_SOON = 3
_OF_A_DECLARATION = Shape("ABILITY|SPECIAL|KIND|USE|ATTACK|TURN|SCENE|NAME|NO|SORRY")


def withdraw_if_used(table: Table, sentence: Sentence, ability: Ability, *, firmly: bool) -> None:
    contested = sentence.sorry or table.is_protested(sentence.line)
    for uses in _open_uses(table, sentence.seat) if firmly or contested else ():
        for use in uses:
            if use.ability.name == ability.name and use.line < sentence.line:
                withdraw(table, sentence, uses, use)


def _open_uses(table: Table, seat: Seat) -> list[list[Use]]:
    attack, threat = seat.attack, incoming(table, seat.fighter)
    in_hand = (
        attack if attack and attack.tick == table.tick and (not attack.total or table.objection > attack.line) else None
    )
    turns = [turn.uses for turn in (seat.intent, in_hand) if turn]
    return turns + ([threat.defenses] if threat and not threat.voided and table.objection > threat.line else [])


def hear_apology(table: Table, sentence: Sentence) -> None:
    """After a protest, `oops, just Lunge then` takes back the other skill, and a bare `oops` the last one named."""
    kept = {sentence.seat.abilities[word][1].name for word in sentence.words if word[0] == ABILITY_MARK}
    singled_out = bool(kept) and not {"just", "only", "instead"}.isdisjoint(sentence.words)
    protested = table.is_protested(sentence.line) and w.SORRY in sentence.shape and w.ABILITY not in sentence.whole
    for uses in _open_uses(table, sentence.seat):
        earlier = [use for use in uses if use.line < sentence.line]
        if singled_out and (sentence.sorry or table.objection > min((use.line for use in earlier), default=0)):
            for use in earlier:
                if use.ability.name not in kept:
                    withdraw(table, sentence, uses, use)
        elif protested and earlier and table.objection_is_to_a_use and earlier[-1].line < table.objection:
            withdraw(table, sentence, uses, earlier[-1])


def retracts(sentence: Sentence) -> bool:
    """`Never mind` after a question of one's own that is not about the game takes back only the question."""
    asked, mark, _ = sentence.whole.rpartition(w.ASK)
    off_topic = bool(mark) and w.WORD in asked and not _OF_A_DECLARATION.search(asked)
    return not off_topic and table_talk.RETRACTS.heard(sentence.text.strip("() "))


def hear_retraction(table: Table, sentence: Sentence) -> None:
    """`Never mind` takes back all that the speaker has declared and not yet acted on."""
    seat, text = sentence.seat, sentence.speech.text.lower()
    attack = seat.attack if seat.attack and seat.attack.tick == table.tick and not seat.attack.damage_rolls else None
    if attack and (attack.owed or attack.state.helpless):
        unmake(table, seat, DISCARDED)
    elif attack and not seat.intent and (len(attack.strike_rolls) > 1 or attack.strike or attack.fumble):
        return  # It is the roll or the figure that is taken back.
    threat = incoming(table, seat.fighter)
    turns = [turn for turn in (seat.intent, attack) if turn]
    for uses in [turn.uses for turn in turns] + (
        [threat.defenses] if threat and not (threat.voided or threat.taken) else []
    ):
        for use in [
            use
            for use in uses
            if 0 < table.apart(use.line, sentence.line) <= _SOON and use.ability.name.lower() not in text
        ]:
            withdraw(table, sentence, uses, use)
    for turn in turns:
        turn.counters, turn.free = None, turn.free and turn.counters is None
        if turn.special and turn.special.line < sentence.line and w.SPECIAL not in sentence.whole:
            turn.special = None
    blow = table.latest
    if blow and blow.shielded and blow.shielded.shielder is seat.fighter and not (blow.taken or blow.confirmed):
        unshield(table, blow)


def withdraw(table: Table, sentence: Sentence, uses: list[Use], use: Use) -> None:
    uses.remove(use)
    fighter = use.actor
    fighter.uses[use.ability.name], fighter.casts = (
        use.earlier,
        tuple(cast for cast in fighter.casts if cast is not use),
    )
    fighter.become(active=tuple(active for active in fighter.state.active if active is not use))
    for turn in filter(None, (sentence.seat.intent, sentence.seat.attack, incoming(table, fighter))):
        turn.worked.clear()
        if uses is turn.uses:
            turn.state = fighter.state
            turn.allowed.append(use.ability)
    what = f"{use.ability.name} was taken back"
    table.corrections.append(Correction(use, use.line, sentence.line, fighter.name, use.speaker, what))

"""Who says that a strike hits, misses or is dodged."""

from auditor.replay.claims import Correction
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import wounds
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.strikes import has_moved_on
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_CALL = Shape("(?P<denied>NO (?:THE|IS|WORD){0,2})? (?P<call>HIT|MISS)")
_NO_CALL = Shape(
    "(?:SO|TO) ME? NO HIT (?:THE|NAME|ME|YOU)|YOU HIT THE? WORD $"
    "|ABILITY IS MISS|WORD ME MISS|ME MISS (?:THE|ME|YOU) PLAIN|^OPEN? HIT IT (?:WORD|WITH)"
    "|(?<!NUMBER) AT THE (?:HIT|MISS) (?!AT)|^(?:(?!NUMBER).)* WORD IS THE HIT FOR THE WORD"
)
"""`I miss my sword`, `hit it harder`, `a stun on a hit`."""
_ONLY_A_VERB = Shape("HIT (?:THE|IT|NAME|PLAIN){1,3} WITH|TO HIT|MISS (?:YOU|THE WORD)")


def hear_call(table: Table, sentence: Sentence) -> None:
    seat, shape = sentence.seat, sentence.shape
    if seat.listed_targets == sentence.line and w.NUMBER in shape:
        return
    if sentence.asks or w.TALK in shape or (sentence.acted and w.NUMBER not in shape and w.DODGE not in shape):
        return
    attack = _attack_called(table, sentence)
    if attack is None:
        blast = incoming(table, seat.fighter, loosely=True) if w.DODGE in shape and not sentence.by_dm else None
        if blast and not blast.confirmed and cues.DODGE.affirmed(sentence.text):
            blast.dodged = True
        return
    if w.DODGE in shape and attack is not seat.attack and cues.DODGE.affirmed(sentence.text):
        attack.dodged = True
        if attack.target in seat.fighters and cues.UNHARMED.heard(sentence.speech.text.lower()):
            attack.dodge = sentence.said("dodge")
    calls = _CALL.every(shape)
    if not calls or (_ONLY_A_VERB.search(shape) and w.NUMBER not in shape and attack is seat.attack):
        return
    if _NO_CALL.search(shape) or (attack is not seat.attack and w.ME + w.MISS in shape):
        return
    call = calls[-1]
    hits = (call["call"] == w.HIT) != bool(call["denied"])
    word = sentence.words[call.end() - 1]
    if word in ("nope", "air", "wide") and attack is not seat.attack and len(sentence.whole) > 6:
        attack.dodged = attack.dodged or not hits
        return
    if word != "nope" or not attack.total:  # After the damage, that answers something else.
        _call(table, sentence, attack, hits=hits)


def _call(table: Table, sentence: Sentence, attack: Attack, *, hits: bool) -> None:
    earlier, what = attack.call, "hit" if hits else "miss"
    if earlier and earlier.what == what:
        return
    in_passing = sentence.shape.count(w.WORD) > 1 and not (
        sentence.by_dm or sentence.sorry or w.NUMBER in sentence.shape
    )
    if earlier and earlier.line < sentence.line and in_passing:
        return
    if not hits and (attack.total or attack.confirmed):
        if not (sentence.sorry or table.objection > attack.line or not attack.confirmed) or attack.fumble:
            return
        wounds.reopen(table, attack)
        attack.taken = None
    attack.call, attack.last_line = sentence.said(what), max(attack.last_line, sentence.line)
    if earlier and earlier.line != sentence.line and not attack.defenses and not attack.picks:
        if hits and attack.dc and attack.dc.line <= earlier.line:
            table.corrections.append(
                Correction(
                    attack.dc,
                    attack.dc.line,
                    sentence.line,
                    attack.actor.name,
                    attack.dc.speaker,
                    f"a DC of {attack.dc.value} was given up",
                )
            )
            attack.dc = None
            attack.worked.clear()
        changed = f"a {earlier.what} was changed to a {what}"
        table.corrections.append(
            Correction(earlier, earlier.line, sentence.line, attack.actor.name, earlier.speaker, changed)
        )


def _is_at_another(table: Table, sentence: Sentence, attack: Attack) -> bool:
    players = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    return attack.target_sure and bool(players) and attack.target not in players


def _attack_called(table: Table, sentence: Sentence) -> Attack | None:
    seat, latest = sentence.seat, table.latest
    if latest is None or (sentence.by_dm and has_moved_on(sentence, latest)):
        return None
    attack = seat.attack if seat.attack and seat.attack.last_line == sentence.line else latest
    if sentence.by_dm and attack.by_dm and attack.total and _is_at_another(table, sentence, attack):
        return None
    if attack is not seat.attack and not sentence.by_dm:
        attack = incoming(table, seat.fighter, loosely=True) or seat.attack or latest
        if attack.target not in seat.fighters and attack is not seat.attack and attack.target_sure:
            return None
    if table.tick - attack.tick > (attack is not latest) or not (attack.strike_roll or attack.strike):
        return None
    return None if attack.fumble and attack.fumble.rolls else attack

"""Hearing one line of speech: each sentence goes to whichever listeners its words call for."""

from auditor.replay.facts import Figure
from auditor.script import Roll, Speech
from auditor.systems.rankdice.replay import (
    abilities,
    amendments,
    asides,
    calls,
    conditions,
    contests,
    declarations,
    figures,
    fumbles,
    healing,
    lapses,
    narration,
    predicaments,
    scene,
    specials,
    standing,
    stats,
    totals,
)
from auditor.systems.rankdice.replay.discovery import MAY_DECLARE, discover, suspect
from auditor.systems.rankdice.replay.lines import Sentence, read_words, sentences_of
from auditor.systems.rankdice.replay.newcomers import find_companion
from auditor.systems.rankdice.replay.recaps import earlier_turn_meant, looking_back
from auditor.systems.rankdice.replay.state_lines import hear_state_line
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.withdrawals import hear_apology, hear_retraction, retracts
from auditor.systems.rankdice.sums.strike import NATURAL_HIT
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape
from grammars.rankdice.sheets import stats_in

_CALLS = Shape("HIT|MISS|DODGE")
_ROLLS_ASKED = Shape(
    "^ROLLED TO WORD|^ROLLED THE DICE $|(?:ROLLED|DICE) FOR TURN|INITIATIVE|CHECK"
    "|ROLLED (?:ME|THE|IT|FOR){0,2} (?:TRAIT|DICE (?:FOR|TO WORD))"
)
_NAMES_AN_ATTACK = Shape("NAME|WEAPONS")
_MAY_NAME_A_COMPANION = Shape("(?:ME|IT) WORD|WORD (?:COLON|OPEN) WORD|^.{0,4} WORD (?:ATTACK|WORD AT)")
_ACTS_ON_A_FOE = Shape("^.{0,4} WORD (?:ATTACK|WORD AT|UNARMED) (?:AT|FOR|THE|WORD){0,3} (?:NAME|IT)")
_SUMS_UP = Shape("OPEN? NAME{1,2} (?:COMMA YOU|PLAIN|STRIKE|OF|NUMBER|IS|THE){0,4} (?:HIT|MISS|DEALS)")
_MAY_RETRACT = Shape("SORRY|SPECIAL|(?:DAMAGE|ATTACK) AND|TAKE . WORD")
_PROTEST = Shape("SORRY|ASK|NO|TALK|NATURAL|CRIT|ARMOR")
_OF_A_USE = Shape("KIND|USE")
_NARRATION = 80


def hear(table: Table, speech: Speech) -> None:
    seat, text = table.seats[speech.speaker], speech.text
    by_dm = seat is table.dm
    if "scored" in text and (scorer := cues.SCORER.re.search(text)):
        totals.hear_scorer(seat.attack, seat.last_roll, Figure(int(scorer["points"]), speech.line, speech.speaker))
        return
    words, shape = read_words(table, seat, text)
    if text[:1] in "!/" and w.DICE in shape[:4]:
        return  # It is a command to a dice bot.
    if not by_dm and _learns_a_name(table, seat, text, shape):
        words, shape = read_words(table, seat, text)
    words, shape = asides.without_other_days(table, speech, words, shape)
    words, shape = amendments.with_its_start(table, seat, speech, words, shape)
    seat.last_said, table.words = text, words
    table.last_asked = seat if w.ASK in shape and not by_dm else table.last_asked
    if by_dm:
        table.narration = table.narration[-_NARRATION:] + words if table.narrated_at == table.tick else words
        table.narrated_at, table.dm_spoke_on = table.tick, speech.line
    elif w.DICE in shape and (w.HP in shape or w.DC in shape) and (found := stats_in(text)).is_state_line:
        hear_state_line(table, Sentence(speech, seat, by_dm, words, shape), found)
        return
    if table.latest and _PROTEST.search(shape):
        _note_protest(table, seat, speech, shape)
    if (
        table.latest
        and (w.WEAK in shape or w.TIMES in shape or (w.SO in shape and w.NUMBER in shape))
        and cues.WEAKNESS.heard(text.lower())
    ):
        table.latest.weakness_spoken = True
        table.latest.worked.clear()
    if by_dm and table.leave_asked:
        contests.hear_leave(table, speech)
    unlisted = not by_dm and not seat.fighter.abilities_listed and not text.islower() and len(shape) > 1
    if unlisted:
        suspect(table, seat, text)
    for sentence in sentences_of(speech, seat, by_dm, words, shape):
        _hear_sentence(table, sentence)
    if unlisted and seat.intent and seat.intent.line == speech.line:
        suspect(table, seat, text)
    if (
        w.NUMBER in shape
        and (attack := seat.attack)
        and (attack.hinted or attack.uses)
        and attack.last_line == speech.line
    ):
        abilities.count_hinted(table, Sentence(speech, seat, by_dm, words, shape), attack)
    if table.latest and table.latest.special:
        contests.settle_grab(table, table.latest)


def _learns_a_name(table: Table, seat: Seat, text: str, shape: str) -> bool:
    """Whether a player's line brings in an ability or a companion, so that it must be read again."""
    learnt = MAY_DECLARE.search(shape) is not None and discover(table, seat, text)
    if _MAY_NAME_A_COMPANION.search(shape):
        return find_companion(table, seat, text, acting=_ACTS_ON_A_FOE.search(shape) is not None) is not None or learnt
    return learnt


def hear_label(table: Table, roll: Roll) -> None:
    """A roll's label may name the skill, the special attack or the target that it is for."""
    seat = table.seats[roll.roller]
    words, shape = read_words(table, seat, roll.label)
    speech = Speech(roll.line, roll.roller, roll.label, roll.line)
    sentence = Sentence(speech, seat, seat is table.dm, words, shape)
    if roll.sides == NATURAL_HIT and _NAMES_AN_ATTACK.search(shape) and not _ROLLS_ASKED.search(shape):
        declarations.hear_label(table, sentence)
    if w.ABILITY in shape:
        abilities.hear_abilities(table, sentence)
    if w.SPECIAL in shape and not seat.fighter.state.hold:
        specials.hear_specials(table, sentence)


def _note_protest(table: Table, seat: Seat, speech: Speech, shape: str) -> None:
    """Someone other than the last to state a figure doubts it, so what follows may put it right."""
    if seat is not table.last_counted and leave.objects(speech.text.lower()) and w.EMOTE not in shape[:1]:
        table.objection = speech.line
        table.objection_is_to_a_use = _OF_A_USE.search(shape) is not None or cues.ONE_AT_A_TIME.heard(
            speech.text.lower()
        )


def _hear_sentence(table: Table, sentence: Sentence) -> None:
    if asides.is_a_lesson(table, sentence) or (not table.blows_struck and amendments.hear_amendment(table, sentence)):
        return
    if not sentence.by_dm:
        _hear_player(table, sentence)
        _hear_anyone(table, sentence)
    elif _SUMS_UP.match(sentence.shape) and (earlier := earlier_turn_meant(table, sentence)):
        with looking_back(table, earlier):
            _hear_anyone(table, sentence)
    else:
        _hear_dm(table, sentence)
        _hear_anyone(table, sentence)


def _hear_dm(table: Table, sentence: Sentence) -> None:
    shape = sentence.shape
    if w.SCENE in shape:
        scene.hear_scene(table, sentence)
        healing.hear_rest(table, sentence)
    elif (table.scene.underwater or table.scene.darkness) and w.NUMBER not in shape and not sentence.asks:
        scene.hear_way_out(table, sentence)
    if w.ROUND in shape or (w.TALK in shape and len(shape) < 3):
        scene.hear_round(table, sentence)
    if _ROLLS_ASKED.search(shape):
        scene.hear_call_for_rolls(table, sentence)
    subject, addressee = table.subject, table.addressee
    table.subject = table.addressee = None
    narration.hear_dm(table, sentence)
    table.subject_line = sentence.line if table.subject else table.subject_line
    table.addressed_on = sentence.line if table.addressee else table.addressed_on
    table.subject, table.addressee = table.subject or subject, table.addressee or addressee
    if shape.count(w.NAME) > 1:
        scene.hear_order(table, sentence)
    if (w.DC in shape and w.NUMBER not in shape) or (w.NEED in shape and sentence.asks):
        table.dc_asked = sentence.line
    if w.TAKEN in shape or w.DAMAGE in shape:
        table.counts_taken = table.counts_taken or cues.TAKEN_COUNT.heard(sentence.text)
    if table.effort:
        lapses.hear_answer(table, sentence)
    if w.SORRY in shape:
        lapses.hear_second_thoughts(table, sentence)
    if w.NO in shape and w.NUMBER not in shape:
        predicaments.hear_forfeit(table, sentence)
    if table.afflicted:
        conditions.hear_relief(table, sentence)
    if table.latest and (table.latest.defenses or table.latest.dodged or table.latest.shares):
        predicaments.hear_void(table, sentence)


def _hear_player(table: Table, sentence: Sentence) -> None:
    shape, seat = sentence.shape, sentence.seat
    if sentence.asks:
        asides.note_question(table, sentence)
    if table.proposal:
        scene.hear_answer_to_proposal(table, sentence)
    if w.SCENE in shape:
        scene.hear_scene(table, sentence)
    if w.ROUND in shape and table.dm is None:
        scene.hear_round(table, sentence)
    starred = w.STAR + w.ABILITY in sentence.whole and sentence.whole.count(w.STAR) == 1
    if starred or (_MAY_RETRACT.search(shape) and retracts(sentence)):
        hear_retraction(table, sentence)
    declarations.hear_player(table, sentence)
    if w.INITIATIVE in shape or w.CHECK in shape:
        scene.hear_call_for_rolls(table, sentence)
    if w.ABILITY in shape:
        abilities.hear_abilities(table, sentence)
    elif w.OFF in shape and seat.fighter.state.active:
        abilities.hear_short_ending(sentence)
    elif table.scene.darkness and len(shape) < 6:
        abilities.hear_no(table, sentence)
    if w.SORRY in shape or (w.ABILITY in shape and table.is_protested(sentence.line)):
        hear_apology(table, sentence)
    if seat.intent and w.ATTACK in shape:
        abilities.hear_extra_attack(table, sentence)
    if (w.ARMOR in shape or w.GEAR in shape) and w.NO not in shape and not sentence.acted:
        seat.fighter.claims_armor = seat.fighter.claims_armor or (w.IT not in shape and w.NAME not in shape)


def _hear_anyone(table: Table, sentence: Sentence) -> None:
    shape, seat = sentence.shape, sentence.seat
    if w.SPECIAL in shape:
        specials.hear_specials(table, sentence)
    if w.CONDITION in shape:
        conditions.hear_conditions(table, sentence)
    if w.SORRY in shape and seat.attack and seat.attack.tick == table.tick:
        totals.disown_last_roll(seat.attack, sentence)
    if w.NUMBER in shape:
        figures.hear_figures(table, sentence)
        table.last_counted = seat
    elif sentence.by_dm and not sentence.asks:
        healing.hear_untold(table, sentence)
    if w.SCENE in shape or w.FEET in shape or (w.TAKE in shape and (w.TURN in shape or w.TALK in shape)):
        predicaments.hear_predicaments(table, sentence)
    if w.NO in shape and w.ARMOR in shape:
        stats.hear_no_armor(table, sentence)
    if w.WEAK in shape:
        stats.hear_weakness(table, sentence)
    if _CALLS.search(shape):
        calls.hear_call(table, sentence)
    if w.DEAD in shape:
        standing.hear_fall(table, sentence)
    if table.fumble:
        fumbles.hear_fumble(table, sentence)
    if table.debts or seat.fighter.state.broken:
        fumbles.hear_recovery(table, sentence)
    if table.holds:
        contests.hear_hold(table, sentence)

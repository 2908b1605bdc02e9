"""Checks, and the contests made of them: bull rushes and the grapple.

A grapple is a small machine. A grab that lands makes a `Hold`. The held fighter's contest may end it (an escape) or
turn it round (improved position); the grappler may let go; anything that cannot be followed ends it too, so that no
rule is held against a fighter who may be free.
"""

import re

from auditor.replay.claims import WrittenSum
from auditor.replay.facts import Figure
from auditor.script import Speech
from auditor.systems.rankdice.fighters import Fighter, Hold
from auditor.systems.rankdice.purposes import CHECK
from auditor.systems.rankdice.records import BULL_RUSH, ESCAPE, IMPROVE, Attack, Check, Contest, Special
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.turns import intent_of
from auditor.systems.rankdice.sums.guard import reaches
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.sums import Sum

_SENTENCES = re.compile(r"(?<=[.!])")
_LOWEST_BONUS, _HIGHEST_BONUS = -6, 18


def _open(table: Table, kind: str, actor: Fighter, opponent: Fighter | None, line: int) -> Contest:
    if not table.fighting:
        begin_fight(table, line)
    settle_contest(table)
    table.tick += 1
    table.blows_struck += 1
    table.contest = Contest(kind, actor, opponent, line, table.tick)
    table.deeds.append(table.contest)
    table.records.append(table.contest)
    table.round.excused.add(actor)
    return table.contest


def declare_bull_rush(table: Table, sentence: Sentence) -> None:
    seat, contest = sentence.seat, table.contest
    actor = table.subject or table.unnamed_foe if sentence.by_dm else seat.fighter
    if (
        contest
        and contest.kind == BULL_RUSH
        and contest.tick == table.tick
        and (contest.actor is actor or sentence.by_dm)
    ):
        return
    intent = intent_of(table, seat, sentence.line)
    others = [fighter for _, fighter in named_in(table, sentence) if fighter is not actor]
    contest = _open(table, BULL_RUSH, actor, others[0] if others else intent.target, sentence.line)
    intent.special, intent.tick, intent.declared = sentence.said(Special.BULL_RUSH), table.tick, False


def declare_foes_grab(table: Table, sentence: Sentence) -> None:
    named = sorted(named_in(table, sentence), key=lambda entry: entry[0] < sentence.shape.find(w.SPECIAL))
    players = [fighter for _, fighter in named if not fighter.npc]
    verb = sentence.words[sentence.shape.find(w.SPECIAL)]
    target = players[0] if players else table.addressee
    if (
        target
        and not target.state.hold
        and verb != "grappling"
        and not (table.latest and table.latest.special and table.latest.tick == table.tick)
    ):
        intent = intent_of(table, sentence.seat, sentence.line)
        intent.special, intent.declared = sentence.said(Special.GRAPPLE), True
        intent.target, intent.target_sure = target, bool(players)


def note_coup_talk(table: Table, sentence: Sentence) -> None:
    if sentence.by_dm and w.NO not in sentence.shape:
        table.coup_allowed.update(table.seats.values())
    elif not sentence.by_dm:
        table.leave_asked = sentence.seat, sentence.said(Special.COUP), sentence.asks


def hear_leave(table: Table, speech: Speech) -> None:
    """The DM's yes is for whoever asked last. One who asked by name need not say it again."""
    assert table.leave_asked
    (seat, said, asked), table.leave_asked = table.leave_asked, None
    text = speech.text.lower()
    if any(map(leave.assents, _SENTENCES.split(text))) or leave.granting_sentences(text):
        everyone = leave.for_everyone(text)
        if said.what == Special.COUP:
            table.coup_allowed.update(table.seats.values() if everyone else (seat, table.last_asked or seat))
        if seat.attack and seat.attack.special is said:
            seat.attack.permitted = True
        elif asked and not everyone:
            intent = intent_of(table, seat, speech.line)
            intent.special, intent.declared = said, True


def _side(table: Table, contest: Contest, seat: Seat) -> str | None:
    plays = (lambda one: one.npc) if seat is table.dm else (lambda one: one in seat.fighters)
    if plays(contest.actor):
        return "own"
    return "opposing" if (plays(contest.opponent) if contest.opponent else True) else None


def awaits_check(table: Table, seat: Seat) -> bool:
    contest, intent = table.contest, seat.intent
    side = _side(table, contest, seat) if contest and contest.tick == table.tick else None
    if contest and side and getattr(contest, side) is None:
        return True
    # In a hold nobody needs a strike, so a d20 there is a check unless it is aimed at someone else.
    hold = seat.fighter.state.hold if seat is not table.dm else None
    elsewhere = intent is not None and intent.declared
    return hold is not None and not elsewhere


def take_check(table: Table, seat: Seat, check: Check) -> None:
    contest = table.contest if table.contest and table.contest.tick == table.tick else None
    foes_holds = (hold for hold in table.holds if (hold.held.npc or hold.grappler.npc) and table.call)
    hold = seat.fighter.state.hold if seat is not table.dm else next(foes_holds, None)
    if hold and (contest is None or (contest.own and contest.opposing)):
        contest = _open(table, "", hold.held, hold.grappler, check.line)
    if contest and (side := _side(table, contest, seat)) and getattr(contest, side) is None:
        setattr(contest, side, check)
        roll = check.roll
        if roll and roll.total is not None and roll.modifier:
            check.total = Figure(roll.total, roll.line, roll.roller)
        if seat.intent and seat.intent.special and seat.intent.uses:
            table.attacks.append(seat.intent)
        seat.intent = None


def hear_check_total(
    table: Table, sentence: Sentence, index: int, value: int, *, labelled: bool = False, chain: list[Sum] | None = None
) -> bool:
    seat, check = sentence.seat, sentence.seat.check
    contest = table.contest if table.contest and table.contest.tick == table.tick else None
    if not (check or contest):
        return False
    if (
        contest
        and contest.feet
        and sentence.sorry
        and contest.own
        and contest.own.total
        and contest.own.total.value == value
    ):
        hear_push(table, sentence, value)
        return True
    fresh = check is not None and check.roll is seat.last_roll and table.apart(check.line, sentence.line) <= 12
    if check and sentence.by_dm and table.latest and table.latest.rolled_on > check.line:
        fresh = False  # The DM's figures are now about that attack.
    at_once = check is not None and table.apart((check.total or check).line, sentence.line) <= 2
    if (
        check
        and fresh
        and check.roll
        and check.roll.faces
        and (check.total is None or sentence.sorry or (chain and at_once))
    ):
        face = check.roll.faces[0]
        fits = chain[0].terms[0].value == face if chain else _LOWEST_BONUS <= value - face <= _HIGHEST_BONUS
        if fits and not (sentence.by_dm and w.NAME in sentence.shape[max(index - 1, 0) : index] and not contest):
            check.total = sentence.figure(value)
            table.records += [
                WrittenSum(step, check.total, check.actor.name) for step in chain or () if not step.adds_up()
            ]
            return True
    if check and fresh and check.total and check.total.line == sentence.line and contest:
        only_the_face = check.roll is not None and check.total.value in check.roll.faces
        if only_the_face and value > check.total.value and w.VS not in sentence.shape:
            check.total = sentence.figure(value)
        return True
    if contest and sentence.by_dm and _gives_a_players_total(table, sentence, contest, index, value):
        return True
    side = _side(table, contest, seat) if contest and sentence.by_dm else None
    a_count = w.NAME in sentence.shape[max(index - 1, 0) : index]
    awaited = contest is not None and bool(contest.own or contest.opposing) and not a_count
    if contest and side and getattr(contest, side) is None and (labelled or awaited):
        unseen = Check(table.unnamed_foe, seat.name, CHECK, sentence.line, table.encounter, table.round.number)
        unseen.total = sentence.figure(value)
        setattr(contest, side, unseen)
        return True
    return False


def _gives_a_players_total(table: Table, sentence: Sentence, contest: Contest, index: int, value: int) -> bool:
    """`Ana 22 to Bo's 14`, from the DM, for checks that the players rolled and did not add up."""
    named = next((fighter for at, fighter in named_in(table, sentence) if at == index - 1), None)
    for check in filter(None, (contest.own, contest.opposing)):
        face = check.roll.faces[0] if check.roll and check.roll.faces and check.actor is named else None
        if (
            face
            and _LOWEST_BONUS <= value - face <= _HIGHEST_BONUS
            and (check.total is None or check.total.value == value)
        ):
            check.total = check.total or sentence.figure(value)
            return True
    return False


def hear_opposing_total(table: Table, sentence: Sentence, index: int, value: int) -> bool:
    """The 16 of `7 to your 16`."""
    contest = table.contest
    if contest is None or contest.tick != table.tick:
        return False
    side = _side(table, contest, sentence.seat)
    other = contest.opposing if side == "own" else contest.own
    if other and other.total is None:
        other.total = sentence.figure(value)
        _swap_if_crossed(contest.own, contest.opposing)
    return True


def _swap_if_crossed(one: Check | None, other: Check | None) -> None:
    """The DM may give either side's total first. No bonus is less than nothing."""
    if one and other and one.total and other.total and one.roll and other.roll and one.total.line == other.total.line:
        faces, totals = (sum(one.roll.faces), sum(other.roll.faces)), (one.total.value, other.total.value)
        if min(totals[0] - faces[0], totals[1] - faces[1]) < 0 <= min(totals[1] - faces[0], totals[0] - faces[1]):
            one.total, other.total = other.total, one.total


def hear_push(table: Table, sentence: Sentence, feet: int) -> None:
    contest = table.contest
    if contest is None or contest.kind != BULL_RUSH or contest.own is None or table.tick - contest.tick > 1:
        return
    if w.NO in sentence.shape or not (sentence.by_dm or contest.actor in sentence.seat.fighters):
        return
    if (
        sentence.by_dm
        and [one for _, one in named_in(table, sentence)] == [contest.actor]
        and sentence.shape[0] == w.NAME
        and not sentence.has(w.IT + w.THE)
    ):
        return  # It is the rusher who is moved.
    figure, text = sentence.figure(feet), sentence.speech.text.lower()
    if contest.feet and contest.feet.value != feet and (sentence.sorry or table.objection >= contest.feet.line):
        table.correct(contest.feet, figure, contest.actor)
        contest.feet = figure
    elif contest.feet is None and (not sentence.by_dm or cues.PUSHED.heard(text)):
        contest.feet, contest.won = figure, contest.won or sentence.said("push")
        contest.cut_short = feet < (contest.own.total or figure).value and cues.CUT_SHORT.heard(text)


def note_attack(table: Table, attack: Attack) -> None:
    contest = table.contest
    same_turn = contest is not None and contest.actor is attack.actor and attack.tick - contest.tick == 1
    if contest and same_turn and contest.kind == BULL_RUSH and not attack.by_dm:
        foe_spoke = table.dm is not None and table.dm.intent is not None and table.dm.intent.line > contest.line
        if not foe_spoke and not any(line > contest.line for line, _ in table.round.called):
            contest.attack = attack
    settle_contest(table)


def settle_grab(table: Table, attack: Attack) -> None:
    """A grab that has landed is a hold from here on."""
    target = attack.target
    if (
        attack.is_special(Special.GRAPPLE)
        and not (attack.state.hold or attack.special_in_doubt)
        and target
        and attack.target_sure
    ):
        reach = reaches(attack)
        holds = attack.landed or (reach is not None and reach.value and not attack.missed and not attack.evaded)
        if holds != attack.grabbed:
            attack.grabbed = holds
            _set_hold(table, attack.actor, target, Hold(attack.actor, target, attack.line) if holds else None)


def _set_hold(table: Table, one: Fighter, other: Fighter, hold: Hold | None) -> None:
    for fighter in (one, other):
        if earlier := fighter.state.hold:
            earlier.other_than(fighter).become(hold=None)
        fighter.become(hold=hold)
    table.holds = [known for known in table.holds if known.grappler.state.hold is known] + ([hold] if hold else [])


def hear_hold(table: Table, sentence: Sentence) -> None:
    seat, text = sentence.seat, sentence.text
    holds = [hold for hold in table.holds if sentence.by_dm or seat.fighter in (hold.grappler, hold.held)]
    if sentence.asks or not holds:
        return
    named = [fighter for _, fighter in named_in(table, sentence)]
    hold = next((hold for hold in holds if hold.held in named or hold.grappler in named), holds[-1])
    contest = (
        table.contest
        if table.contest and table.contest.actor is hold.held and table.tick - table.contest.tick <= 1
        else None
    )
    rolled = contest is not None and contest.own is not None and not contest.settled
    if contest and rolled and cues.STILL_HELD.heard(text):
        contest.still_held = True
    elif contest and rolled and (contest.opposing or sentence.by_dm):
        freed = cues.FREED.affirmed(text)
        if freed or cues.ON_TOP.affirmed(text):
            contest.kind, contest.won = ESCAPE if freed else IMPROVE, contest.won or sentence.said("win")
            settle_contest(table)
            return
    if (
        cues.RELEASE.affirmed(text)
        or (sentence.by_dm and cues.FREED.affirmed(text) and not rolled)
        or hold.held.hp == 0
        or (sentence.by_dm and hold.held in named and w.DEAD in sentence.shape)
    ):
        _set_hold(table, hold.grappler, hold.held, None)
        return
    speaks_for_held = hold.held.npc if sentence.by_dm else seat.fighter is hold.held
    kind = ESCAPE if cues.ESCAPE.heard(text) else IMPROVE if cues.IMPROVE.heard(text) else None
    if kind and speaks_for_held and w.TALK not in sentence.shape:
        if contest and not contest.settled and not (contest.own and contest.opposing and contest.kind):
            contest.kind = kind
        elif contest is None or contest.tick != table.tick or contest.settled:
            _open(table, kind, hold.held, hold.grappler, sentence.line)


def settle_contest(table: Table) -> None:
    """Play has moved on, so the contest's outcome holds: as the table took it, else as the figures have it."""
    contest = table.contest
    hold = contest.actor.state.hold if contest else None
    if contest is None or contest.settled or contest.kind == BULL_RUSH or hold is None or contest.own is None:
        return
    contest.settled = True
    own, opposing = contest.own.total, contest.opposing.total if contest.opposing else None
    lost = own is not None and opposing is not None and own.value <= opposing.value
    if (lost or contest.still_held) and not contest.won:
        return
    turned = contest.kind == IMPROVE and (contest.won or (own and opposing))
    _set_hold(table, hold.grappler, hold.held, Hold(hold.held, hold.grappler, contest.line) if turned else None)

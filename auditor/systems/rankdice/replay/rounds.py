"""Where fights and rounds begin and end."""

from typing import TypeVar

from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Fighter, State
from auditor.systems.rankdice.records import Round
from auditor.systems.rankdice.replay import wounds
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.losses import is_down
from auditor.systems.rankdice.replay.table import Table

T = TypeVar("T")


def doubted(fact: Fact[T] | None) -> Fact[T] | None:
    """It may have ended: its effect is still allowed, and no longer required."""
    return Fact(fact.value, Source.INFERRED, fact.line) if fact else None


def begin_fight(table: Table, line: int) -> None:
    """Nothing happens while the current fight has had no blow, since several lines may announce one start."""
    if table.fighting and not table.blows_struck:
        for fighter in table.fighters:
            fighter.uses = {}  # What was spent on a trap outside the door is back.
        return
    end_fight(table, line - 1)
    if table.ledger.encounters:
        wounds.commit_pending(table, keep=0)
    for fighter in table.fighters if table.ledger.encounters else ():
        if not fighter.npc and fighter.state.helpless:
            fighter.become(helpless=doubted(fighter.state.helpless))
    table.fighting, table.blows_struck = True, 0
    encounter = table.ledger.begin_encounter(line, table.scene.match.value, table.dm.name if table.dm else None)
    encounter.last_line = len(table.sitting.script.transcript.lines)
    table.round = Round(1, line, announced=False, order=[])
    table.records.append(table.round)


def end_fight(table: Table, line: int) -> None:
    if not table.fighting or not table.blows_struck:
        return
    wounds.confirm_last_blow(table, line)
    table.fighting = False
    encounter = table.ledger.encounters[-1]
    encounter.last_line, encounter.rounds = line, table.round.number
    last_blow = table.latest.line if table.latest else 0

    def lapsed(fact: Fact[T] | None) -> Fact[T] | None:
        return fact if fact and (fact.line or 0) > last_blow else doubted(fact)

    for fighter in table.on_stage:
        state = fighter.state
        conditions = tuple(filter(None, map(lapsed, state.conditions if not fighter.npc else ())))
        surprised = state.surprised if state.surprised and (state.surprised.line or 0) > last_blow else None
        fighter.state = State(
            (), conditions, surprised=surprised, underwater=lapsed(state.underwater), dc=state.dc, armor=state.armor
        )
        fighter.uses, fighter.casts, fighter.healed = {}, (), 0
        fighter.present = not fighter.npc or not is_down(table, fighter)
        fighter.left_over = fighter.npc and fighter not in table.foes_named
    table.on_stage = [fighter for fighter in table.on_stage if fighter.present]
    scene = table.scene
    table.set_scene(
        underwater=lapsed(scene.underwater), darkness=lapsed(scene.darkness), null_magic=lapsed(scene.null_magic)
    )
    table.afflicted = {one for one in table.afflicted if any(fact.source.sure for fact in one.state.conditions)}
    table.fumble = table.contest = None
    for tracked in (table.debts, table.stunned_by, table.shieldings, table.delays, table.gifts, table.holds):
        tracked.clear()
    table.tick += 1


def begin_round(table: Table, line: int, number: int | None, *, announced: bool) -> None:
    current = table.round
    if announced and table.call and table.call.rolled:
        table.call = None
    if number == 1 and (current.number > 1 or current.announced or not table.fighting):
        begin_fight(table, line)
    elif not table.fighting:
        table.joined_late = table.joined_late or (not table.ledger.encounters and (number or 1) > 1)
        if table.ledger.encounters and not foes_standing(table):
            return
        begin_fight(table, line)
    current = table.round
    same = number == current.number if current.turns else not table.blows_struck or current.number > 1
    if same:
        table.joined_late = table.joined_late or (not table.attacks and (number or 1) > 1)
        current.number = table.ledger.round = number or current.number
        current.announced, current.counted = current.announced or announced, current.counted or announced
        return
    current.closed = announced and number in (None, current.number + 1)
    table.round = Round(
        number or current.number + 1, line, announced, table.next_order or current.order, delayed=dict(table.delays)
    )
    table.next_order, table.round.counted = [], announced
    table.round.expected = {turn.actor for turn in current.turns if not turn.actor.state.helpless}
    table.round.excused = {one for one in table.on_stage if one.state.helpless or one in table.debts or one.hp == 0}
    table.ledger.round = table.ledger.encounters[-1].rounds = table.round.number
    table.records.append(table.round)
    table.tick += 1
    for fighter in [fighter for fighter, ends in table.brief.items() if ends]:
        fighter.become(conditions=tuple(map(doubted, fighter.state.conditions)))
    for fighter in table.on_stage:
        stunner = table.stunned_by.get(fighter)
        if fighter in table.stunned_by and not (stunner and _acts_later(current, stunner, fighter)):
            fighter.become(helpless=doubted(fighter.state.helpless))
        if fighter.state.surprised:
            fighter.become(surprised=None if current.turns else fighter.state.surprised)


def _acts_later(played: Round, stunner: Fighter, stunned: Fighter) -> bool:
    """Whether a stun that began in that round surely runs on into the next."""
    stun = stunned.state.helpless
    actors = [turn.actor for turn in played.turns if stun and turn.line <= (stun.line or 0)]
    return stunner in actors and any(
        actor is not stunner and not actor.npc for actor in actors[: actors.index(stunner)]
    )

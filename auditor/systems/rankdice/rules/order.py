"""Whose turn it is."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Round, Scoreboard
from auditor.systems.rankdice.rules.book import BOOK, at, of_the_attack
from auditor.systems.rankdice.sums.arms import has_grant, has_unknown_effects


def _turns(played: Round) -> list[Attack]:
    """The players' own turns."""
    return [
        turn
        for turn in played.turns
        if not (turn.by_dm or turn.free) and (turn.declared or turn.strike or turn.total or turn.call)
    ]


def _was_called(played: Round, turn: Attack, since: int) -> bool:
    return any(since < line <= turn.line and whom in (turn.actor, None) for line, whom in played.called)


def _rolled_in(played: Round, fighter: Fighter) -> bool:
    return any(turn.actor is fighter for turn in played.turns)


def _still_to_act(played: Round, turn: Attack, fighters: list[Fighter]) -> list[Fighter]:
    acted = {earlier.actor for earlier in played.turns if earlier.tick < turn.tick and not earlier.counters}
    return [
        one
        for one in fighters
        if not one.npc and one not in acted and one not in played.excused and one is not turn.actor
    ]


@BOOK.rule(
    "turn-order",
    section="Per Turn",
    topic=r"swing|(?:hit|attack|shoot) (?:it|him|her)|again|extra|another|second|free|turn|order|ahead|first|twice",
    legal="Ana, Bo and the troll each act once, and the next round begins.",
    illegal="Ana attacks, Bo attacks, and Ana attacks again before the round is over.",
)
def turn_order(played: Round) -> Iterator[Breach]:
    """A character has one turn in a round, in the order of the scoreboard."""
    turns = _turns(played) if played.announced else []
    counts = Counter(turn.actor for turn in turns)
    repeaters = [actor for actor, count in counts.items() if count > 1]
    if len(repeaters) > 1 or any(count > 2 for count in counts.values()):
        return  # The DM has stopped calling the rounds.
    for index, turn in enumerate(turns):
        earlier = next((one for one in turns[:index] if one.actor is turn.actor), None)
        if earlier:
            yield from _second_turn(played, turns, earlier, turn)
        elif turn.actor in played.order and not played.delayed and not repeaters:
            ahead = _still_to_act(played, turn, played.order[: played.order.index(turn.actor)])
            ahead = [one for one in ahead if one in played.expected and one.hp != 0 and not one.companion]
            ahead = [one for one in ahead if one not in played.declared or _rolled_in(played, one)]
            if ahead and not _was_called(played, turn, played.line - 1):
                why = f"{turn.actor.name} acts ahead of {ahead[0].name}, without being called."
                yield of_the_attack(
                    turn,
                    why,
                    evidence=[played.line],
                    rests_on=[UNKNOWN],
                    question="Did the DM change the order?",
                    effects=(),
                )


def _second_turn(played: Round, turns: list[Attack], earlier: Attack, turn: Attack) -> Iterator[Breach]:
    others = list(dict.fromkeys([*played.order, *(one.actor for one in turns)]))
    acted = {one.actor for one in turns if one.tick <= turn.tick}
    # Whatever seemed to excuse them, those who attack later in a round that was called were waiting.
    later = [one.actor for one in turns if one.actor not in acted and played.counted]
    waiting = _still_to_act(played, turn, others) or later
    foe_acted = any(one.by_dm and earlier.tick < one.tick < turn.tick for one in played.turns)
    foe_is_due = any(one.npc and one not in played.excused for one in played.order) and len(others) > 2
    unfinished = bool(waiting) or (
        not foe_acted and not played.foe_spoke_between(earlier, turn) and (played.closed or foe_is_due)
    )
    called = _was_called(played, turn, earlier.rolled_on)
    if not unfinished or called or has_grant(turn, "extra-attack") or has_grant(earlier, "extra-attack"):
        return
    fumbled = any(
        one.fumble and one is not earlier and earlier.tick - 1 <= one.tick < turn.tick for one in played.turns
    )
    dice = [{roll.sides for roll in one.rank_rolls} for one in (earlier, turn)]
    if fumbled or (all(dice) and dice[0] != dice[1]):
        return
    explained = has_unknown_effects(turn) or (turn.claims_free and turn.actor.sheet.abilities is None)
    if not (explained and turn.actor.sheet.abilities is None):
        basis = UNKNOWN if explained else turn.actor.all_abilities
        why = f"This is {turn.actor.name}'s second turn of round {played.number}."
        yield of_the_attack(
            turn, why, evidence=[earlier.line], rests_on=[basis], question="Does an ability give a second one?"
        )


@BOOK.also("turn-order")
def first_places_by_rank(board: Scoreboard) -> Iterator[Breach]:
    first = [(one, one.rank_dice) for one in board.order if one.could_have("first-place")]
    for (one, dice), (other, other_dice) in pairwise(first):
        if dice and other_dice and dice.value.sides < other_dice.value.sides:
            why = f"{one.name} and {other.name} both have a skill for first place, and the lower rank is put first."
            yield at(
                board.said, other.name, why, rests_on=[UNKNOWN], question="Did the DM mean that?", favours=one.name
            )


@BOOK.rule(
    "delay-action",
    section="Special Attacks",
    topic=r"back|old (?:spot|place|slot)|original|top|reset",
    legal="Ana delays until after Bo, and stays there.",
    illegal="She delays until after Bo, and next round goes first again.",
)
def delay_action(played: Round) -> Iterator[Breach]:
    """A character who delays keeps the later place for the rest of the combat."""
    turns = _turns(played) if played.delayed else []
    for turn in turns:
        line, ahead = played.delayed.get(turn.actor, (0, []))
        acted = {one.actor for one in played.turns if one.tick < turn.tick}
        foes_acted = any(one.by_dm and one.tick < turn.tick for one in played.turns) or played.foe_spoke_between(
            None, turn
        )
        foes_acted = foes_acted or any(one.npc for one in played.excused)
        called = {whom for called_on, whom in played.called if called_on < turn.line}
        later = {one.actor for one in played.turns if one.tick > turn.tick}
        waiting = [
            one
            for one in ahead
            if one not in acted
            and not (one.hp == 0 or one.companion or (one.npc and foes_acted))
            and (one in later or not (later or played.closed or one in called | played.excused | played.declared))
        ]
        if waiting:
            why = f"{turn.actor.name} delayed until after {waiting[-1].name}, and now goes first again."
            unseen = all(one.npc and not one.present and one not in later for one in waiting)  # A foe may be gone.
            basis = [UNKNOWN] if _was_called(played, turn, played.line - 1) or unseen or not played.announced else []
            question = "Did the DM change the order?"
            breach = of_the_attack(turn, why, evidence=[line], rests_on=basis, question=question, effects=())
            breach.about = ahead  # However many rounds it goes on for, it is one mistake.
            yield breach

"""Which of the uncounted blows, at what cost, lead to a stated count of hit points."""

from collections.abc import Iterator

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Healing
from auditor.systems.rankdice.replay.losses import (
    Step,
    last_figure,
    possible_hp,
    reachable,
    steps_on,
)
from auditor.systems.rankdice.replay.table import Table


def strays_for(table: Table, fighter: Fighter) -> Iterator[Attack]:
    """Blows whose target was only guessed, and that may have fallen on this fighter."""
    for step in reversed(table.pending):
        if isinstance(step, Attack) and step.target is not fighter and step.actor is not fighter:
            opposed = step.may_fall_on(fighter, refereed=bool(table.dm))
            if opposed and not step.target_decided and (not step.target_sure or step.picks):
                yield step


def with_strays(table: Table, fighter: Fighter) -> list[Step]:
    steps = steps_on(table, fighter)
    unplaced = [stray for stray in strays_for(table, fighter) if stray.target is None or stray.target.nameless]
    return steps or [*unplaced[:1]]


def fit_of(
    table: Table, fighter: Fighter, left: int, *, slipped: bool = False
) -> tuple[list[Step], tuple[int, ...]] | None:
    start, own = last_figure(fighter), steps_on(table, fighter)
    if start is None:
        return None
    if own and left in (reach := reachable(fighter, start, own, slipped=slipped)):
        return own, reach[left]
    strays = list(strays_for(table, fighter))[:4]
    # A name can be misread too, so a blow that fits exactly is taken even from a target that seemed sure.
    wounded = any(isinstance(step, Attack) for step in own)
    astray = [step for step in table.pending[-1:] if isinstance(step, Attack) and step.total and not wounded]
    astray = [step for step in astray if not step.target_decided and _is_opposed(step, fighter) and not slipped]
    for extra in (*([stray] for stray in strays), strays, astray):
        steps = [step for step in table.pending if step in own or step in extra]
        was = [(stray, stray.target, stray.target_state) for stray in extra]
        for stray in extra:
            turn_on(stray, fighter)
        if extra and left != start and left in (reach := reachable(fighter, start, steps, slipped=slipped)):
            for stray in extra:
                stray.strayed = stray.target_sure
            return steps, reach[left]
        for stray, stray.target, stray.target_state in was:
            stray.worked.clear()
    rested = (
        not any(isinstance(step, Healing) for step in own)
        and fighter.max_hp is not None
        and start < fighter.max_hp
        and is_first_this_fight(table, fighter)
    )
    if rested and fighter.max_hp and left in (reach := reachable(fighter, fighter.max_hp, own, slipped=slipped)):
        table.ledger.start(fighter, fighter.max_hp, table.round.line)
        return own, reach[left]
    return None


def fit_by_a_slip(table: Table, fighter: Fighter, left: int) -> tuple[list[Step], tuple[int, ...]] | None:
    """A known mistake explains a count only where no unread number does."""
    since, due = fighter.changes[-1].line if fighter.changes else 0, possible_hp(table, fighter)[0]
    if due > left and any(
        one.line > since and one.value == due - left for one in table.unread if one.speaker != fighter.player
    ):
        return None
    return fit_of(table, fighter, left, slipped=True)


def _is_opposed(attack: Attack, fighter: Fighter) -> bool:
    """Players fight each other too, where the log does not say that it is a spar."""
    return attack.actor.npc != fighter.npc or (attack.target is None and attack.actor is not fighter)


def turn_on(attack: Attack, fighter: Fighter) -> None:
    attack.target, attack.target_state = fighter, fighter.state
    attack.worked.clear()


def is_first_this_fight(table: Table, fighter: Fighter) -> bool:
    current = table.ledger.encounters[-1] if table.ledger.encounters else None
    if table.fighting and current and table.counted_on.get(fighter, 0) > current.line:
        return False
    return bool(fighter.changes) and (not table.fighting or fighter.changes[-1].encounter is not current)

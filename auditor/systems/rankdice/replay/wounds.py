"""Hit points: what each blow cost, and whether a stated figure follows."""

from itertools import islice

from auditor.replay.claims import DownedAct, Tally
from auditor.replay.facts import UNKNOWN, Fact, Figure, Source
from auditor.replay.ledger import Kind, Standing
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Healing
from auditor.systems.rankdice.replay.excuses import (
    changed_between_fights,
    explained_by_unread,
    fell_on_another,
    has_unread_blow,
    healing_was_misread,
    is_one_blow_twice,
    was_read_the_wrong_way_round,
)
from auditor.systems.rankdice.replay.fitting import (
    fit_by_a_slip,
    fit_of,
    is_first_this_fight,
    strays_for,
    turn_on,
    with_strays,
)
from auditor.systems.rankdice.replay.losses import (
    Step,
    is_down,
    last_figure,
    losses_of,
    other_totals,
    possible_hp,
    reachable,
    steps_on,
)
from auditor.systems.rankdice.replay.table import Report, Table
from auditor.systems.rankdice.sums.damage import can_be_checked, is_legal_total, is_solid, right_total
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses

_PUT_RIGHT_WITHIN = 8


def share_of(table: Table, blast: Attack, fighter: Fighter) -> Attack:
    if fighter not in blast.shares:
        share = Attack(blast.actor, blast.speaker, blast.line, blast.scene, blast.state, by_dm=True, actor_sure=False)
        share.encounter, share.round, share.tick = blast.encounter, blast.round, blast.tick
        share.total, share.words, share.kinds, share.maybe_net = blast.total, blast.words, blast.kinds, blast.maybe_net
        share.target, share.target_state, share.target_sure = fighter, fighter.state, True
        blast.shares[fighter] = share
        table.pending.append(share)
        table.attacks.append(share)
    return blast.shares[fighter]


def note_if_downed(table: Table, attack: Attack) -> None:
    fighter = attack.actor
    if fighter.hp == 0 and fighter not in table.vague and possible_hp(table, fighter) == [0]:
        table.records.append(DownedAct(attack.line, fighter.name, attack.speaker, fighter.changes[-1].line))
        table.vague.add(fighter)


def state_taken(table: Table, attack: Attack, figure: Figure) -> None:
    old = attack.taken
    attack.last_line = max(attack.last_line, figure.line)
    if old and old.value == figure.value:
        return
    if old and old.line != figure.line and attack.target and attack.total:
        again = old.value - figure.value == armor_of(attack).usual and old.value < attack.total.value
        if not again:
            table.correct(old, figure, attack.target)
    reopen(table, attack)
    attack.taken, attack.taken_implied = figure, False
    take_up_right_total(table, attack, figure)
    await_figure(table, attack)


def await_figure(table: Table, attack: Attack) -> None:
    """Have the next stated figure cover a blow, even one that was already put into the ledger as a guess."""
    if attack.confirmed or attack in table.pending:
        return
    if attack.change:
        attack.change.target.changes.remove(attack.change)
        attack.change = None
    table.pending.append(attack)


def reopen(table: Table, attack: Attack) -> None:
    """A blow is being put right, so the figure that followed from it no longer stands."""
    report = table.reports.get(attack.target) if attack.confirmed and attack.target else None
    if report and attack.target and attack in report.settled:
        _undo(table, attack.target, report)


def _undo(table: Table, fighter: Fighter, report: Report) -> None:
    fighter.changes[:] = [change for change in fighter.changes if change not in report.changes]
    for step in report.settled:
        step.change = None
        if isinstance(step, Attack):
            step.confirmed, step.taken = False, None if step.taken_implied else step.taken
    table.pending[:0] = report.settled
    if report.tally:
        table.records.remove(report.tally)
    del table.reports[fighter]


def report_hp(table: Table, fighter: Fighter, left: int, figure: Figure, *, firm: bool, sorry: bool) -> None:
    """Someone says what a fighter has left. A figure that is not `firm` may be something else, and accuses nobody."""
    earlier, blast = table.reports.get(fighter), table.latest
    if blast and blast.area and blast.target is not fighter and not fighter.npc and left != last_figure(fighter):
        share_of(table, blast, fighter)
    if not steps_on(table, fighter) and fighter.hp == left:
        table.counted_on[fighter] = figure.line
        table.vague.discard(fighter)
        return
    if found := fit_of(table, fighter, left):
        _settle(table, fighter, left, figure, *found)
        return
    if earlier and _puts_right(table, fighter, earlier, left, figure, sorry=sorry):
        _undo(table, fighter, earlier)
        table.correct(earlier.figure, figure, fighter)
        _retract_taken(table, fighter, left, figure)
    else:
        _take_count_over_gross(table, fighter, left, figure)
    start = last_figure(fighter)
    if start is None:
        steps = with_strays(table, fighter)
        _settle(table, fighter, left, figure, steps, [losses_of(step)[0] for step in steps])
    elif found := fit_of(table, fighter, left) or fit_by_a_slip(table, fighter, left):
        _settle(table, fighter, left, figure, *found)
    elif firm or steps_on(table, fighter):
        _mismatch(table, fighter, start, left, figure, firm=firm)
    else:
        table.unread.append(figure)


def _puts_right(table: Table, fighter: Fighter, earlier: Report, left: int, figure: Figure, *, sorry: bool) -> bool:
    if not earlier.changes or fighter.changes[-1] is not earlier.changes[-1]:
        return False
    steps = steps_on(table, fighter)
    if earlier.tally and left in (reachable(fighter, earlier.tally.legal[0], steps) if steps else earlier.tally.legal):
        return left > 0 or not steps  # Play has gone on from the right figure.
    if steps:
        return False
    near = table.apart(earlier.figure.line, figure.line) <= _PUT_RIGHT_WITHIN
    at_once = figure.speaker == earlier.figure.speaker and 0 < table.apart(earlier.figure.line, figure.line) <= 2
    at_once = at_once and not any(
        one.line > earlier.figure.line and one.value == abs(left - earlier.figure.value) for one in table.unread
    )
    if near and (sorry or (at_once and not fighter.npc) or table.objection >= earlier.figure.line):
        return True
    # The earlier figure came from a slip in the blow, and this is what the blow should have left.
    last = earlier.settled[-1] if earlier.settled else None
    if not isinstance(last, Attack) or last.total is None or last.taken is None:
        return False
    total = right_total(last)
    right = legal_losses(last)[:1] if total is None else [total - armor_of(last).usual]
    return fighter.hp is not None and any(left - fighter.hp == last.taken.value - max(loss, 0) for loss in right)


def _take_count_over_gross(table: Table, fighter: Fighter, left: int, figure: Figure) -> None:
    """`Takes 9, 24 left` may give the blow before its armor, and the count after it."""
    last = next((step for step in reversed(steps_on(table, fighter)) if isinstance(step, Attack)), None)
    if last and last.taken and last.total and last.taken.line == figure.line and last.taken.value == last.total.value:
        taken, last.taken = last.taken, None
        if not (armor_of(last).known and fit_of(table, fighter, left)):
            last.taken = taken


def _retract_taken(table: Table, fighter: Fighter, left: int, figure: Figure) -> None:
    """A corrected figure may also correct the damage that was said to be taken."""
    last = next((step for step in reversed(steps_on(table, fighter)) if isinstance(step, Attack)), None)
    if last and last.taken and last.total and not fit_of(table, fighter, left):
        taken, last.taken = last.taken, None
        if not fit_of(table, fighter, left, slipped=True):
            last.taken = taken


def _settle(
    table: Table, fighter: Fighter, left: int, figure: Figure, steps: list[Step], losses: list[int] | tuple[int, ...]
) -> Report:
    _open_account(table, fighter, figure.line)
    first = len(fighter.changes)
    for step, loss in zip(steps, losses, strict=True):
        table.pending.remove(step)
        if isinstance(step, Attack):
            if step.target is not fighter:
                turn_on(step, fighter)
            step.felled = left == 0
            _confirm(table, step, loss, figure, known=fighter.hp is not None)
        _record(table, fighter, step, loss)
    table.ledger.settle(fighter, left, figure.line)
    table.vague.discard(fighter)
    report = table.reports[fighter] = Report(figure, fighter.changes[first:], steps)
    return report


def _confirm(table: Table, attack: Attack, loss: int, figure: Figure, *, known: bool) -> None:
    attack.confirmed, attack.last_line = True, max(attack.last_line, figure.line)
    if not known:
        return
    total = attack.total
    if attack.unseen and loss == 0:
        attack.taken = None
        return
    if loss > 0 or attack.taken or attack.armor:
        attack.target_sure = True
    elif total is None or loss not in legal_losses(attack):
        attack.dodged = attack.dodged or not attack.missed
        return
    if attack.taken is None:
        attack.taken, attack.taken_implied = Figure(max(loss, 0), figure.line, figure.speaker), True
    take_up_right_total(table, attack, attack.taken)


def take_up_right_total(table: Table, attack: Attack, figure: Figure) -> None:
    """Where the damage taken follows from the right total and not from the stated one, that was put right."""
    armor, total = armor_of(attack), attack.total
    if total and attack.taken and attack.taken.value not in legal_losses(attack):
        right = attack.taken.value + armor.usual
        if right in other_totals(attack):
            attack.total = Figure(right, total.line, total.speaker)
            attack.worked.clear()
            return
        if right_total(attack) is None:
            return
        if right != total.value and (right == right_total(attack) or is_legal_total(attack, right)):
            attack.total, attack.total_sum, attack.numbers = Figure(right, figure.line, figure.speaker), None, []
            attack.worked.clear()
            table.correct(total, attack.total, attack.actor)


def _record(table: Table, fighter: Fighter, step: Step, loss: int) -> None:
    if isinstance(step, Healing):
        step.change = table.ledger.record(Kind.HEALING, step.amount.line, fighter, -loss, step.healer)
        if step.spending:
            step.spending.change = step.change
    else:
        if step.total and loss == 0 and step.landed:
            loss = min([0, *legal_losses(step)[:1]])
        line = (step.total or step.taken or step).line
        step.change = table.ledger.record(Kind.DAMAGE, line, fighter, loss, step.actor)
        if not can_be_checked(step):
            step.change.standing = Standing.DM_WORD if step.by_dm else Standing.UNROLLED
    step.change.round = step.round
    step.change.encounter = table.ledger.encounters[step.encounter - 1] if step.encounter else None


def _open_account(table: Table, fighter: Fighter, line: int) -> None:
    if not fighter.changes and fighter.max_hp is not None:
        first = min([step.line for step in steps_on(table, fighter) if isinstance(step, Attack)], default=line)
        table.ledger.start(fighter, fighter.max_hp, first)


def _mismatch(table: Table, fighter: Fighter, start: int, left: int, figure: Figure, *, firm: bool) -> None:
    steps = steps_on(table, fighter) or [*islice(strays_for(table, fighter), 1)]
    losses = [losses_of(step)[0] for step in steps]
    legal = list(reachable(fighter, start, steps))
    since = fighter.changes[-1].line if fighter.changes else 0
    attacks = [step for step in steps if isinstance(step, Attack)]
    guessed = any(attack.target is not fighter or not attack.target_sure for attack in attacks)
    gain = left - start + sum(loss for loss in losses if loss > 0)
    own_word = bool(attacks) and all(one.taken and one.taken.speaker == fighter.player for one in attacks)
    unread = (
        fighter in table.vague
        or fighter.one_of_several
        or (not fighter.npc and any(one.tangled and one.line > since for one in table.recent) and not own_word)
        or (not fighter.changes and (table.joined_late or not steps))
        or any(attack.total is None and attack.taken is None for attack in attacks)
        or any(attack.total and not attack.taken and not is_solid(attack) for attack in attacks)
        or (left < legal[0] and has_unread_blow(table, fighter, since))
        or explained_by_unread(table, fighter, since, start, legal[0], left)
        or (not steps and (not table.fighting or is_first_this_fight(table, fighter)))
        or (not steps and str(left - start) in table.words)
        or is_one_blow_twice(attacks)
        or was_read_the_wrong_way_round(table, fighter, start, left)
        or changed_between_fights(table, since, legal[0] - left)
        or healing_was_misread(table, since, figure.line, gain, counted=len(attacks) < len(steps))
        or fell_on_another(table, fighter, since, legal[0] - left)
    )
    if not fighter.changes and unread:
        table.ledger.start(fighter, max(left + sum(max(loss, 0) for loss in losses), left), figure.line)
    unstated = [attack for attack in attacks if attack.taken is None]
    report = _settle(table, fighter, left, figure, steps, losses)
    for attack in unstated:
        attack.taken = None
    for attack in attacks:
        if fighter.npc and attack.total and attack.taken and attack.taken.value not in legal_losses(attack):
            attack.target_sure, guessed = False, True  # With its loss and its count both out, it may be another foe.
    if guessed or not attacks:
        table.vague.add(fighter)  # The figure may not be theirs, and then the next will not follow from it.
    if unread or not (firm or attacks) or (guessed and not firm):
        return
    start_known = Fact(None, fighter.trust if since == 0 and fighter.sheet.hp else Source.STATED)
    working = str(start) + "".join(
        f" + {-loss}" if isinstance(step, Healing) else f" - {max(loss, 0)}"
        for step, loss in zip(steps, losses, strict=True)
    )
    evidence = (since, *(change.line for change in report.changes))
    long_ago = all(
        attack.total and table.apart(attack.total.line, figure.line) > _PUT_RIGHT_WITHIN for attack in unstated
    )
    never_counted = left == start and bool(unstated) and long_ago
    basis = (start_known, UNKNOWN) if guessed or never_counted else (start_known,)
    report.tally = Tally(figure, fighter.name, left, legal, working, report.changes[-1], evidence, basis)
    table.records.append(report.tally)


def confirm_last_blow(table: Table, line: int) -> None:
    """A fight that ends on a blow big enough to fell its target shows that the blow was counted."""
    last = table.latest
    if (
        last
        and last.total
        and last.target
        and last.target.npc
        and last in table.pending
        and is_down(table, last.target)
    ):
        report_hp(
            table, last.target, 0, Figure(0, line, table.dm.name if table.dm else last.speaker), firm=False, sorry=False
        )


def commit_pending(table: Table, *, keep: int) -> None:
    """Put the oldest blows into the ledger at their likeliest cost, though no figure has shown it."""
    while len(table.pending) > keep:
        step = table.pending[0]
        fighter = step.patient if isinstance(step, Healing) else step.target
        unsure = isinstance(step, Attack) and not step.target_sure
        if fighter and not unsure:
            losses = losses_of(step)
            _open_account(table, fighter, step.amount.line if isinstance(step, Healing) else step.line)
            _record(table, fighter, step, losses[0])
            table.reports.pop(fighter, None)
            if len(losses) > 1:
                table.vague.add(fighter)
        elif isinstance(step, Attack):
            table.vague.update(one for one in table.on_stage if one.npc != step.actor.npc)
        del table.pending[0]

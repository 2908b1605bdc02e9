"""What the blows that no figure has covered yet may cost, and what they may leave."""

from auditor.replay.ledger import UNBOUNDED
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Healing
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.blow import USUAL_WEAKNESSES, blow_of, weakness_of
from auditor.systems.rankdice.sums.damage import can_be_checked, right_total
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, overraised_totals, reaches

Step = Attack | Healing
_ANY_LOSS = range(80)


def steps_on(table: Table, fighter: Fighter) -> list[Step]:
    if not table.pending:
        return []
    return [step for step in table.pending if (step.patient if isinstance(step, Healing) else step.target) is fighter]


def losses_of(step: Step) -> list[int]:
    """What a step may rightly cost, likeliest first. Healing costs less than nothing."""
    if isinstance(step, Healing):
        return [-step.amount.value]
    if step.taken:
        return [step.taken.value, 0] if step.unseen else [step.taken.value]
    if step.total is None:
        return [0] if step.missed or step.evaded else [*_unstated_losses(step), 0]
    losses = legal_losses(step)
    if step.missed or step.evaded:
        return [0, *losses]
    unsure = (
        step.defenses
        or step.maybe_defenses
        or step.picks
        or step.voided
        or step.area
        or step.conditional
        or not step.target_sure
    )
    if step.conditional and (reach := reaches(step)) and not reach.value:
        return [0, *losses]
    return losses + [0] * bool(unsure)


def _unstated_losses(attack: Attack) -> list[int]:
    blow, armor = blow_of(attack), armor_of(attack)
    if not (can_be_checked(attack) and blow.bonus.known):
        return list(_ANY_LOSS)
    return [total - value for total in sorted(blow.totals) for value in armor.values] + list(_ANY_LOSS)


def _slipped_losses(step: Step) -> list[int]:
    """What it would cost by a known mistake, or by the right total where the stated one was quietly put right."""
    if isinstance(step, Healing) or step.total is None or step.taken:
        return losses_of(step)
    total, armor = (step.raised or step.total).value, armor_of(step)
    totals = [] if (right := right_total(step)) is None else [right]
    totals += other_totals(step)
    losses = [other - value for other in totals + overraised_totals(step) for value in armor.values]
    if weakness_of(step):
        losses += [int((total - armor.usual) * times) for times in USUAL_WEAKNESSES]
    split = step.target.sheet.armor if step.target else None
    losses += [total - value for value in split.values()] if isinstance(split, dict) else []
    if step.armor:
        losses.append(total - step.armor.value)
    worn = step.target.fact("armor") if step.target and (step.in_hold or step.scene.mass) else None
    if worn and isinstance(worn.value, int):
        losses.append(total - worn.value)
    return [*losses_of(step), total, total - 2 * armor.usual, *losses]


def other_totals(attack: Attack) -> list[int]:
    """Where the total was picked from a run of bare numbers, the others, any of which the table may have meant."""
    several = not attack.total_labelled and len(attack.numbers) > 1
    others = [term.value for term in attack.numbers if several] + attack.afterthoughts[-1:]
    return [value for value in others if value > blow_of(attack).points]


def _after(fighter: Fighter, hp: int, step: Step, loss: int) -> int:
    if isinstance(step, Healing):
        return min(hp - loss, max(hp, fighter.max_hp or UNBOUNDED))
    return max(hp - max(loss, 0), 0)


def reachable(fighter: Fighter, start: int, steps: list[Step], *, slipped: bool = False) -> dict[int, tuple[int, ...]]:
    """Each figure that the steps can lead to, with the likeliest losses that give it."""
    reach: dict[int, tuple[int, ...]] = {start: ()}
    for step in steps:
        options, before, reach = (_slipped_losses if slipped else losses_of)(step), reach, {}
        for hp, losses in before.items():
            for loss in options:
                reach.setdefault(_after(fighter, hp, step, loss), (*losses, loss))
    return reach


def possible_hp(table: Table, fighter: Fighter, *, slipped: bool = False) -> list[int]:
    """Likeliest first; empty where their hit points are unknown."""
    start, steps = last_figure(fighter), steps_on(table, fighter)
    if start is None:
        return []
    return list(reachable(fighter, start, steps, slipped=slipped)) if steps else [start]


def last_figure(fighter: Fighter) -> int | None:
    return fighter.hp if fighter.changes else fighter.max_hp


def recent_figures(table: Table, fighter: Fighter) -> list[int | None]:
    """Their last figure and, where nothing has happened since, the one before it."""
    report = table.reports.get(fighter)
    if report is None or steps_on(table, fighter):
        return [last_figure(fighter)]
    before = (change.left for change in reversed(fighter.changes) if change not in report.changes)
    return [fighter.hp, next(before, None)]


def is_down(table: Table, fighter: Fighter) -> bool:
    return possible_hp(table, fighter)[:1] == [0]

"""What a mistake cost, in words."""

from auditor.judging.accounts import Entry, Range
from auditor.replay.ledger import UNBOUNDED, Kind

FREE = Range(0, 0)


def cost_of(entry: Entry) -> str:
    """Such as `Pim took 2 HP too many`; empty where the change was as the rules have it."""
    if entry.cost == FREE:
        return ""
    name, gained = entry.change.target.name, Range(-entry.cost.high, -entry.cost.low)
    if entry.change.kind is Kind.HEALING:
        return f"{name} was healed {excess(gained)}"
    if entry.change.kind is Kind.STATED:
        return f"{name} was left with {excess(gained)}"
    return f"{name} took {excess(entry.cost)}"


def excess(points: Range) -> str:
    if points.low < 0 < points.high:
        return f"between {excess(Range(points.low, points.low))} and {excess(Range(points.high, points.high))}"
    way = "too many" if points.high > 0 else "too few"
    least, most = sorted(map(abs, points))
    if most < UNBOUNDED // 2:
        return f"up to {most} HP {way}" if least == 0 else f"{Range(least, most)} HP {way}"
    return f"at least {least} HP {way}" if 0 < least < UNBOUNDED // 2 else f"an unknown number of HP {way}"

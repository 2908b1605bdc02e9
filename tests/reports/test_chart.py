from auditor.judging.accounts import Range, settle_accounts
from auditor.replay.ledger import UNBOUNDED, Combatant, Kind, Ledger
from auditor.reports.chart import FLOOR, LEFT, RIGHT, TOP, Step, draw, steps_by_encounter


def corners(path):
    return [tuple(map(float, corner.split(","))) for corner in path.strip("MZ").split()]


def chart_ending_on(played, low, high):
    return draw("Mira", [Step(0, 20, Range(20, 20)), Step(15, played, Range(low, high))], {1: 10, 2: 14}, 20)


def test_the_line_steps_from_full_to_nothing():
    chart = chart_ending_on(0, 0, 0)
    start, edge, fall, end = corners(chart.played)
    assert (start, end) == ((LEFT, TOP), (RIGHT, FLOOR))
    assert chart.rounds[1][0] < edge[0] == fall[0]
    assert not chart.corrected


def test_a_corrected_count_is_a_line_and_a_range_is_a_band_within_the_chart():
    assert corners(chart_ending_on(0, 10, 10).corrected)[-1] == (RIGHT, (TOP + FLOOR) / 2)
    band = chart_ending_on(5, 0, UNBOUNDED).corrected
    assert band.endswith("Z")
    assert {y for _, y in corners(band)} == {TOP, FLOOR}


def test_wounds_carry_into_the_next_encounter_and_unknown_hit_points_are_not_drawn():
    mira, rat = Combatant("Mira"), Combatant("Rat", npc=True)
    ledger = Ledger([mira, rat])
    ledger.start(mira, 20, 0)
    for line in (1, 11):
        encounter = ledger.begin_encounter(line, "quest", None)
        ledger.record(Kind.DAMAGE, line + 1, mira, 6, rat)
        ledger.record(Kind.DAMAGE, line + 2, rat, 3, mira)
    ((name, steps),) = steps_by_encounter(settle_accounts(ledger.combatants, []))[encounter]
    assert (name, [step.played for step in steps]) == ("Mira", [14, 8])

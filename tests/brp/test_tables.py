"""The printed tables, as fixed values over their whole range."""

from fractions import Fraction

import pytest

from auditor.systems.brp import tables
from auditor.systems.brp.dice import Face, Formula
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.tables import Success, Tier

HOUSE = Settings.model_validate({})
# The highest chance of each row: critical, special and fumble.
NEAREST = {
    7: (1, 1, 96), 10: (1, 2, 96), 12: (1, 2, 97), 17: (1, 3, 97), 22: (1, 4, 97), 27: (1, 5, 97), 29: (1, 6, 97),
    30: (2, 6, 97), 32: (2, 6, 98), 37: (2, 7, 98), 42: (2, 8, 98), 47: (2, 9, 98), 49: (2, 10, 98), 50: (3, 10, 98),
    52: (3, 10, 99), 57: (3, 11, 99), 62: (3, 12, 99), 67: (3, 13, 99), 69: (3, 14, 99), 70: (4, 14, 99),
    72: (4, 14, 100), 77: (4, 15, 100), 82: (4, 16, 100), 87: (4, 17, 100), 89: (4, 18, 100), 92: (5, 18, 100),
    97: (5, 19, 100), 102: (5, 20, 100), 107: (5, 21, 100), 109: (5, 22, 100), 112: (6, 22, 100), 117: (6, 23, 100),
    120: (6, 24, 100),
}  # fmt: skip
ROUND_UP = {
    5: (1, 1, 96), 10: (1, 2, 96), 15: (1, 3, 96), 20: (1, 4, 96), 25: (2, 5, 97), 30: (2, 6, 97), 35: (2, 7, 97),
    40: (2, 8, 97), 45: (3, 9, 98), 50: (3, 10, 98), 55: (3, 11, 98), 60: (3, 12, 98), 65: (4, 13, 99),
    70: (4, 14, 99), 75: (4, 15, 99), 80: (4, 16, 99), 85: (5, 17, 100), 90: (5, 18, 100), 95: (5, 19, 100),
    100: (5, 20, 100), 105: (6, 21, 100), 110: (6, 22, 100), 115: (6, 23, 100), 120: (6, 24, 100),
}  # fmt: skip


def house(**settings):
    return Settings.model_validate(settings)


@pytest.mark.parametrize(("name", "rows"), [("nearest", NEAREST), ("round-up", ROUND_UP)])
def test_every_roll_at_every_chance_has_its_printed_level(name, rows):
    settings = house(success_table=name)
    for chance in range(1, 121):
        critical, special, fumble = rows[min(top for top in rows if top >= chance)]
        highest_success = min(max(chance, 5), 95)
        expected = [Success.CRITICAL] * critical + [Success.SPECIAL] * (special - critical)
        expected += [Success.SUCCESS] * (highest_success - special)
        expected += [Success.FAILURE] * (fumble - 1 - highest_success) + [Success.FUMBLE] * (101 - fumble)
        assert [tables.success_levels(roll, chance, settings) for roll in range(1, 101)] == [{one} for one in expected]


def test_with_no_table_set_either_level_stands():
    assert tables.success_levels(12, 56, HOUSE) == {Success.SUCCESS, Success.SPECIAL}
    assert tables.success_levels(13, 56, HOUSE) == {Success.SUCCESS}


def test_a_chance_below_nothing_still_succeeds_on_05():
    assert [tables.success_levels(roll, -10, HOUSE) for roll in (5, 6)] == [{Success.SUCCESS}, {Success.FAILURE}]


@pytest.mark.parametrize(
    ("chart", "rows"),
    [("melee", "RL RL RL RL LL LL LL LL A A A C RA RA RA LA LA LA H H"),
     ("missile", "RL RL RL LL LL LL A A A A C C C C C RA RA LA LA H")],
)  # fmt: skip
def test_every_row_of_the_location_charts(chart, rows):
    parts = [tables.location(roll, chart, HOUSE) for roll in range(1, 21)]
    assert ["".join(word[0] for word in part.upper().split()) for part in parts] == rows.split()
    assert tables.location(0, chart, HOUSE) is tables.location(21, chart, HOUSE) is None


def test_every_attack_against_every_defense():
    landed = [[tables.landing([attack], [defense]).pop() for defense in Success] for attack in Success]
    assert landed == [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [1, 1, 0, 0, 0], [2, 2, 1, 0, 0], [3, 3, 2, 1, 0]]


def test_the_damage_bonus_of_every_strength_and_size():
    expected = ["-1d6"] * 11 + ["-1d4"] * 4 + ["+0"] * 8 + ["1d4"] * 8 + ["1d6"] * 8 + ["2d6"] * 16
    assert [tables.damage_bonus(total, HOUSE) for total in range(2, 57)] == [Formula.of(dice) for dice in expected]


def test_the_edges_of_the_movement_and_range_bands():
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    moves = [tables.movement_factor(metres, HOUSE) for metres in (5, 6, 15, 16, 29, 30)]
    shots = [tables.range_factor(metres, 80, HOUSE) for metres in (16, 17, 80, 81, 160, 161, 320, 321)]
    assert moves == [1, half, half, quarter, quarter, None]
    assert shots == [2, 1, 1, half, half, quarter, quarter, None]


def test_thresholds_allow_the_larger_figure_of_the_banded_table():
    assert [tables.thresholds(13, region, HOUSE) for region in ("head", "chest", "arms")] == [{5}, {6}, {4}]
    assert tables.thresholds(16, "chest", HOUSE) == {7, 8}


def test_damage_equal_to_a_threshold_may_go_either_way_unless_the_house_says():
    assert [tables.tiers(taken, 5, HOUSE) for taken in (4, 5, 6, 10, 11, 15, 16)] == [
        {0}, {0, 1}, {1}, {1, 2}, {2}, {2, 3}, {3},
    ]  # fmt: skip
    assert tables.tiers(5, 5, house(at_threshold="holds")) == {Tier.NONE}
    assert tables.tiers(5, 5, house(at_threshold="passes")) == {Tier.DISABLED}


def test_stun_lasts_a_round_for_each_multiple_of_con_past_the_third():
    assert [tables.stun_rounds(roll, 12, HOUSE) for roll in (36, 37, 48, 49, 100)] == [
        {0},
        {0, 1},
        {0, 1},
        {1, 2},
        {5, 6},
    ]


@pytest.mark.parametrize(
    ("special", "written"),
    [("impale", ["2d6+2+1d4"]), ("slash", ["7+1d4"]), ("crush", ["1d6+5", "1d6+1+1d6"]), ("knockback", ["1d6+1+1d4"])],
)
def test_each_special_has_its_formula(special, written):
    formulas = tables.special_damage(special, Formula.of("1d6+1"), Formula.of("1d4"), [Formula.of("1d6")])
    assert list(map(str, formulas)) == written


def test_a_formula_gives_its_working_for_the_faces_rolled():
    [fit] = (Formula.of("1d8+1") + Formula.of("-1d4")).fits([Face(8, 6), Face(4, 2)])
    assert fit.working == "1d8+1-1d4: 6 + 1 - 2 = 5"

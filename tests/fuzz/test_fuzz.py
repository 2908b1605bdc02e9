"""However a log is spoiled, every command answers, and its findings point at real lines."""

import pytest

from tests.cases import audit_text
from tests.fuzz.exercise import exercise, exercise_seed
from tests.rankdice.fen import OPENING, ROSTER, swing

BATCH = 25


@pytest.mark.parametrize("first", range(0, 8 * BATCH, BATCH))
def test_spoiled_cases(first):
    for seed in range(first, first + BATCH):
        exercise_seed(seed)


@pytest.mark.parametrize(
    "words", ["at 9:10 round the corner it comes", "1,000th round", "9" * 5000 + "th round"], ids=len
)
def test_what_only_starts_like_a_number_is_no_round(words):
    audit = audit_text(f"{OPENING}{swing()}Lampwright: {words}\n", ROSTER)
    assert [verdict.encounter.rounds for verdict in audit.verdicts] == [1]


def test_a_slip_in_a_post_that_ends_with_a_block_of_the_gms_rolls():
    log = """Post by anvil on Mar 1, 2013 at 7:00pm
Round 2: Ana cuts at the brigand.
Sword 60%: 41 hit, 1d8+1+1d4 = 5, loc 10 abdomen. Shield 65%: 80 fail.

Post by Gaffer on Mar 2, 2013 at 7:00pm
Round 2 summation
Ana's cut gets past the parry and into the brigand's abdomen: 5 - 2 = 4. Brigand 10/14.
Spoiler: rolls
Brigand parry 40%: 1d100 ⇒ 71

Post by Gaffer on Mar 2, 2013 at 7:30pm
Brigand 10/14.
"""
    assert [one.expected for one in audit_text(log).findings if one.level == "violation"] == [3]


def test_a_rank_below_1_with_nothing_declared_has_no_finding_without_a_line():
    roster = 'rules = "brp"\n[[character]]\nname = "Bo"\ndex = 12\nweapons = [{ name = "axe", attack = 57 }]'
    exercise(["by Bo » Dec 12, 2018", "57% 66", "10PP+2-1"], roster)

"""However a log is spoiled, every command answers, and its findings point at real lines."""

import pytest

from tests.cases import audit_text
from tests.fuzz.exercise import exercise_seed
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

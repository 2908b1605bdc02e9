import pytest

from auditor.judging.rules import Level
from tests.cases import FOLDER, ONE_TURN, all_cases, read_cases

_MISREAD = sorted((FOLDER.parent / "misses").glob("*.md"))
MISSES = [case for path in _MISREAD if not path.stem.endswith("-accused") for case in read_cases(path)]
ACCUSED = [case for path in _MISREAD if path.stem.endswith("-accused") for case in read_cases(path)]
STILL_ACCUSES = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known false accusation")


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.title)
def test_the_audit_finds_what_is_labelled_and_nothing_else(case):
    assert case.differences(case.audit()) == []


@pytest.mark.parametrize(
    "case", [*MISSES, *(pytest.param(case, marks=STILL_ACCUSES) for case in ACCUSED)], ids=lambda case: case.title
)
def test_a_fight_that_is_misread_still_accuses_nobody_innocent(case):
    mistakes = [line for line, label in case.labels if label.startswith(("violation", "allow"))]
    accused = [finding.line for finding in case.audit().standing(Level.VIOLATION)]
    assert [line for line in accused if all(abs(line - mistake) > ONE_TURN for mistake in mistakes)] == []

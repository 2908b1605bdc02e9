import pytest

from auditor.judging.rules import Level
from tests.cases import FOLDER, read_cases


@pytest.mark.parametrize("case", read_cases(FOLDER.parent / "misses" / "brp.md"), ids=lambda case: case.title)
def test_a_thread_that_is_misread_still_accuses_nobody_innocent(case):
    mistakes = [line for line, label in case.labels if label.startswith(("violation", "allow"))]
    accused = [finding.line for finding in case.audit().standing(Level.VIOLATION)]
    assert [line for line in accused if all(abs(line - mistake) > 2 for mistake in mistakes)] == []

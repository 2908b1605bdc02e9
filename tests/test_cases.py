import pytest

from tests.cases import all_cases


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.title)
def test_the_audit_finds_what_is_labelled_and_nothing_else(case):
    assert case.differences(case.audit()) == []

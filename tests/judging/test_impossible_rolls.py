"""What an impossible roll's finding says, which no label describes."""

import pytest

from auditor.judging.common import Dice, impossible_roll
from auditor.script import Roll


@pytest.mark.parametrize(
    ("faces", "total", "stated", "why"),
    [
        ((1, 6, 7), None, "1 6 7", "A 6-sided die cannot show 7."),
        ((6, 1, 0), None, "6 1 0", "A 6-sided die cannot show 0."),
        ((), 19, 19, "3d6 cannot give a total of 19."),
        ((1, 2, 3), 19, "1 2 3", "The faces give 6, and the roller's total is 19."),
    ],
)
def test_the_finding_names_what_cannot_be(faces, total, stated, why):
    [breach] = impossible_roll(Dice([Roll(1, "Ana", 3, 6, faces, source="avrae", total=total)]))
    assert (breach.stated, breach.why) == (stated, why)

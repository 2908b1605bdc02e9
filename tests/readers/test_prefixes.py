import pytest

from auditor.readers import read

SAID = [("Ana", "ready"), ("GM Bo", "roll: d20 - go"), ("Ana", "[Roll] 2 > 1"), ("GM Bo", "hit")]


@pytest.mark.parametrize(
    ("layout", "clock"),
    [
        ("[{}] {}", None),
        ("{} > {}", None),
        ("{}» {}", None),
        ("{} - {}", None),
        ("{} | {}", None),
        ("[21:05] [{}]: {}", 75_900),
        ("{} - 9:05pm: {}", 75_900),
        ("{} @ 21:05: {}", 75_900),
    ],
)
def test_a_prefix_that_runs_through_the_log_names_its_speakers(layout, clock):
    lines = [layout.format(*said) for said in SAID]
    log = read("\n".join(lines).encode())
    assert [(one.speaker, one.parts[0][1], one.clock) for one in log.messages] == [(*said, clock) for said in SAID]
    assert log.lines == lines


def test_the_same_marks_in_wrapped_lines_name_nobody():
    log = read(b"Ana: my turn\n[OOC] sorry\nBo: go on\n[OOC] fine\nAna: hit\n[IC] take that\nBo: ow\n[IC] argh")
    assert {one.speaker for one in log.messages} == {"Ana", "Bo"}


def test_a_name_on_a_line_of_its_own_heads_what_follows():
    log = read(b"Ana\nI swing\nMight 2: 1 star\nBo\nDodge: 2 stars\nMiss\nAna\nagain!\nBo\nno dice\nMiss\nAna\nugh")
    assert [(one.line, one.speaker) for one in log.messages] == [
        *[(2, "Ana"), (3, "Ana"), (5, "Bo"), (6, "Bo")],
        *[(8, "Ana"), (10, "Bo"), (11, "Bo"), (13, "Ana")],
    ]

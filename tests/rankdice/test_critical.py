"""The figures of the rulebook's worked example, which forgets to double a natural 20. No roster, no options."""

import json

import pytest
from click.testing import CliRunner

from auditor.cli import main

TURN = """\
Oriel Dane: She met the beast halfway with a blade in each fist (dual wield skill), cutting high and then low.
OnlineHost: Oriel Dane rolled 1 20-sided die: 20
Oriel Dane: ~*~ Oriel Dane scored 2 poynts damage ~*~
Oriel Dane: (23)
Oriel Dane: That lands!
OnlineHost: Oriel Dane rolled 2 52-sided dice: 38 24
Oriel Dane: ~*~ Oriel Dane scored 7 poynts damage ~*~
OnlineHost: Oriel Dane rolled 2 6-sided dice: 4 6
Oriel Dane: (+1)
Oriel Dane: {total}
"""


def audit(total):
    result = CliRunner().invoke(main, ["audit", "--format", "json", "-"], input=TURN.format(total=total))
    (log,) = json.loads(result.stdout)["logs"]
    return result.exit_code, log, [finding for finding in log["findings"] if finding["level"] != "note"]


@pytest.fixture(autouse=True)
def away_from_any_roster(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("total", "stated"), [("7 + 4 + 6 + 1 = 18", 18), ("14 + 8 + 12 + 1 = 35", 35), ("7 + 4 + 6 + 1 = 18, x2 = 36", 36)]
)
def test_doubling_nothing_or_too_much_is_one_violation(total, stated):
    status, log, (finding,) = audit(total)
    assert (status, log["rules"], log["status"]) == (1, "rankdice", "violations")
    assert (finding["level"], finding["rule"], finding["speaker"]) == ("violation", "crit-doubling", "Oriel Dane")
    assert (finding["line"], finding["stated"], finding["expected"]) == (10, stated, 25)
    assert {2, 6, 8, 10} <= set(finding["evidence"])


@pytest.mark.parametrize("total", ["14 + 4 + 6 + 1 = 25", "7 x 2 + 4 + 6 + 1 = 25", "25 damage"])
def test_doubling_the_rank_points_alone_is_clean(total):
    status, log, findings = audit(total)
    assert (status, log["status"], findings) == (0, "clean", [])
    assert [roll["purpose"] for roll in log["rolls"]] == ["strike", "rank", "weapon"]

"""With no roster, what the log implies is shown, and play that contradicts it is asked about and never convicted."""

import pytest

from auditor.judging.findings import Directions
from auditor.reports import terminal
from tests.cases import audit_text
from tests.rankdice.fen import audited, found, rolled, swing

OPENING = "DM Lampwright: A wight climbs out of the peat. Wight: 90 HP. Round 1, FenBran.\n"
FIRST = OPENING + swing() + "DM Lampwright: Hit. The wight takes 16.\nDM Lampwright: Round 2, FenBran.\n"
AGAIN = "DM Lampwright: Round 3, FenBran.\n"


def test_what_one_turn_implies_is_listed_with_its_line():
    audit = audited(FIRST, "")
    assert found(audit) == []
    assert {(one.actor, one.what, one.value) for one in audit.replay.inferences} == {
        ("FenBran", "rank die", "d48"),
        ("FenBran", "strike bonus", 2),
        ("FenBran", "damage bonus", 4),
        ("Wight", "armor", 2),
        ("Wight", "Defense DC", "at most 16"),
    }
    assert all(2 <= one.line <= 8 for one in audit.replay.inferences)


def test_the_report_shows_them_as_inferred():
    shown = " ".join(terminal.render(audited(FIRST, "")).split())
    assert "strike bonus 2 (line 2)" in shown.lower().partition("inferred")[2]


def test_play_that_agrees_raises_nothing():
    later = swing("7 + 2 + 4 = 13 damage", face=17, strike="19 to hit", rank=("2d48", "33 27"), weapon=("1d8", 2))
    assert found(audited(FIRST + later + "DM Lampwright: Hit. The wight takes 11.\n", "")) == []


@pytest.mark.parametrize(
    ("later", "rule"),
    [
        (swing(strike="19 to hit"), "strike-total"),
        (swing("9 + 5 + 7 = 21 damage"), "damage-total"),
        (swing(rank=("2d70", "41 26")), "rank-dice"),
        (swing() + "DM Lampwright: Hit. The wight takes 11.\n", "armor"),
        (
            f"FenBran: ::hacks at the wight::\n{rolled('1d20', 16)}FenBran: 18 to hit\nDM Lampwright: Miss.\n",
            "hit-call",
        ),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_contradiction_is_a_query_that_cites_the_earlier_turn(later, rule):
    audit = audited(FIRST + later, "")
    assert (found(audit), audit.status) == ([f"query {rule}"], "queries")
    (query,) = [finding for finding in audit.findings if finding.rule.name == rule]
    assert query.message.endswith("?")
    assert min(query.evidence) <= FIRST.count("\n") < query.line


def test_a_new_figure_is_asked_about_once():
    later = swing(strike="19 to hit")
    assert found(audited(FIRST + later + AGAIN + later, "")) == ["query strike-total"]


def test_a_named_skill_explains_a_new_bonus():
    later = swing(does="::brings his axe down on the wight:: (skill: True Aim)", strike="19 to hit")
    assert found(audited(FIRST + later, "")) == []


def test_with_a_complete_sheet_the_same_play_is_a_violation():
    sheet = '[[character]]\nname = "Brannoc"\nscreen_names = ["FenBran"]\nquickness = 2\nabilities = []'
    audit = audited(FIRST + swing(strike="19 to hit"), sheet)
    assert found(audit) == ["violation strike-total"]
    assert "strike bonus" not in [one.what for one in audit.replay.inferences]


@pytest.mark.parametrize("name", ["Ketta", "moth88"])
def test_starting_hit_points_may_be_decided_under_either_of_a_players_names(name):
    turn = f"DM Lampwright: Go ahead, Ketta.\nmoth88: Ketta swings at the wight.\n{rolled('1d20', 3, 'moth88')}"
    log = "DM Lampwright: Wight: 90 HP, DC 12. Round 1.\n" + turn * 2
    audit = audit_text(log, 'rules = "rankdice"', directions=Directions(starting_hp={name: 17}))
    assert {one.combatant.name: one.hp for one in audit.accounts} == {"Ketta": 17, "Wight": 90}

import json

import pytest
from click.testing import CliRunner

from auditor.cli import main
from tests.selfcheck.fights import ROLLED, ROSTER, ROUND_ONE


@pytest.fixture
def run(tmp_path):
    (tmp_path / "roster.toml").write_text(ROSTER)
    (tmp_path / "log.txt").write_text(ROUND_ONE + ROLLED)

    def run(draft, *options):
        arguments = ["check", "--as", "Tamsin", "--after", str(tmp_path / "log.txt"), *options]
        return CliRunner().invoke(main, arguments, input=draft)

    return run


@pytest.mark.parametrize(("draft", "status"), [("11 damage", 0), ("3 + 1 + 2 + 2 = 8", 1), (b"\x00\x01\x02" * 99, 2)])
def test_only_the_draft_sets_the_exit_status(run, draft, status):
    assert run(draft).exit_code == status


def test_the_answer_has_the_line_to_paste_and_what_is_left(run):
    shown = run("3 + 1 + 2 + 2 = 8 damage").stdout
    assert "\n    3 x 2 + 1 weapon + 2 Strength + 2 Rend = 11 damage\n" in shown
    assert "0 of 2 CMs" in shown


def test_json_has_an_audits_form_and_the_drafts_own_lines(run):
    [log] = json.loads(run("ha!\n3 + 1 + 2 + 2 = 8", "--format", "json").stdout)["logs"]
    [finding] = log["findings"]
    assert (log["status"], log["author"]) == ("violations", "rook77")
    assert (finding["line"], finding["expected"], finding["actor"]) == (2, 11, "Tamsin")
    assert finding["corrected_line"].endswith("= 11")


def test_a_log_that_is_missing_is_named_and_json_still_has_its_entry(run):
    result = run("11 damage", "--after", "gone.txt", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["logs"][0]["status"]) == (2, "unaudited")
    assert "gone.txt: there is no such file" in result.stderr

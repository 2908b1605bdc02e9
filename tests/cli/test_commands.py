import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from auditor import __version__, systems
from auditor.cli import COMMANDS, main
from auditor.reports.files import PAGE_MARK

FIGHT = """\
[9:00 PM] Ana: ::swings her sword at the troll::
[9:00 PM] OnlineHost: Ana rolled 1 20-sided die: 20
[9:01 PM] Ana: (23) Hit!
[9:01 PM] OnlineHost: Ana rolled 2 52-sided dice: 38 24
[9:01 PM] Ana: ~*~ Ana scored 7 poynts damage ~*~
[9:02 PM] OnlineHost: Ana rolled 2 6-sided dice: 4 6
[9:02 PM] Ana: {sum}
"""
WRONG, RIGHT = FIGHT.format(sum="7 + 4 + 6 + 1 = 18"), FIGHT.format(sum="14 + 4 + 6 + 1 = 25")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"wrong.txt": WRONG, "right.txt": RIGHT, "talk.txt": "Ana: hello\nBo: hi\nAna: bye\n"}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_version_and_help():
    assert __version__ in run("--version").stdout
    assert all(f"\n  {name} " in run("--help").stdout for name in COMMANDS)
    assert run("audti").exit_code == 2


def test_text_output_does_not_wait_for_libraries_that_it_does_not_use():
    script = "import sys; from auditor.cli import main\ntry: main(['audit', 'right.txt'])\nfinally: print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"jinja2", "rich", "scipy", "flask"} & set(modules)


@pytest.mark.parametrize(("log", "status"), [("right.txt", 0), ("wrong.txt", 1), ("talk.txt", 2), ("absent.txt", 2)])
def test_exit_status(log, status):
    assert run("audit", log).exit_code == status


def test_a_bad_file_does_not_stop_the_others(folder):
    (folder / "empty.txt").touch()
    (folder / "picture.txt").write_bytes(bytes(range(256)) * 4)
    result = run("audit", "--format", "json", "empty.txt", "wrong.txt", "picture.txt", "absent.txt")
    statuses = {log["path"]: log["status"] for log in json.loads(result.stdout)["logs"]}
    assert statuses.pop("wrong.txt") == "violations"
    assert statuses == dict.fromkeys(["empty.txt", "picture.txt", "absent.txt"], "unaudited")
    assert all(name in result.stderr for name in statuses)
    assert result.exit_code == 2


def test_standard_input():
    result = run("audit", "-", input=WRONG)
    assert "violation[crit-doubling]" in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(("roster", "cause"), [("[[character]]\nname = 'Ana'\nstrenght = 1", "line 3"), ("[[", "TOML")])
def test_a_bad_roster_is_named_and_what_was_read_is_kept(folder, roster, cause):
    (folder / "roster.toml").write_text(roster)
    result = run("audit", "--format", "json", "wrong.txt")
    (log,) = json.loads(result.stdout)["logs"]
    assert (result.exit_code, log["status"], log["messages"], len(log["rolls"])) == (2, "unaudited", 7, 3)
    assert "roster.toml" in result.stderr
    assert cause in result.stderr


def test_a_page_is_written_and_written_again(folder):
    for log, verdict in (("wrong.txt", "1 violation was found"), ("right.txt", "No violation was found")):
        run("audit", log, "--html", "report.html")
        assert f"<h1>{verdict}" in (folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("target", ["wrong.txt", "roster.toml", "talk.txt"])
def test_a_page_is_never_written_over_an_input_or_another_file(folder, target):
    (folder / "roster.toml").write_text("rules = 'rankdice'")
    before = (folder / target).read_bytes()
    result = run("audit", "wrong.txt", "--html", target)
    assert (result.exit_code, (folder / target).read_bytes()) == (2, before)
    assert "choose another name" in result.stderr


def test_an_unknown_character_is_an_error_that_lists_the_known():
    assert "What Ana dealt" in run("audit", "wrong.txt", "--character", "ana").stdout
    result = run("audit", "wrong.txt", "--character", "Zed", "--format", "json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Ana" in result.stderr


def test_joined_files_are_one_fight(folder):
    lines = WRONG.splitlines(keepends=True)
    (folder / "one.txt").write_text("".join(lines[:4]))
    (folder / "two.txt").write_text("".join(lines[4:]))
    (log,) = json.loads(run("audit", "--join", "--format", "json", "one.txt", "two.txt").stdout)["logs"]
    assert [(one["rule"], one["file"], one["line"]) for one in log["findings"]] == [("crit-doubling", "two.txt", 3)]


def test_parse_gives_action_records():
    result = run("parse", "wrong.txt")
    (action,) = records(result)
    assert (result.exit_code, action["actor"], action["kind"], action["rolls"]) == (0, "Ana", "attack", [2, 4, 6])


def test_parse_lines_accounts_for_every_line():
    lines = records(run("parse", "--lines", "-", input=f"The troll bridge\n\n{WRONG}"))
    assert [line["read_as"] for line in lines[:4]] == ["title", "blank", "message", "roll"]
    assert (lines[2]["speaker"], lines[2]["words"]) == ("Ana", "::swings her sword at the troll::")
    assert lines[3]["rolls"][0]["purpose"] == "strike"
    assert lines[-1]["actions"][0]["actor"] == "Ana"
    assert len(lines) == 9


def test_parse_shows_the_lines_of_an_unaudited_log():
    result = run("parse", "talk.txt")
    assert [line["words"] for line in records(result)] == ["hello", "hi", "bye"]
    assert result.exit_code == 2
    assert "talk.txt: no combat" in result.stderr


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_rule_is_listed_and_explained(name):
    listing = run("rules", name).stdout
    for rule in systems.system_named(name).book.rules.values():
        assert f"  {rule.name} " in listing
        explanation = run("rules", rule.name, "--rules", name).stdout
        assert all(line in explanation for line in (rule.basis, *rule.legal.splitlines(), *rule.illegal.splitlines()))


def test_an_unknown_rule_gets_a_suggestion():
    result = run("rules", "crit-dubling")
    assert result.exit_code == 2
    assert "crit-doubling" in result.stderr


@pytest.mark.parametrize("name", systems.NAMES)
def test_each_example_makes_a_report(folder, name):
    result = run("example", name, "--format", "json", "--html", "report.html")
    (log,) = json.loads(result.stdout)["logs"]
    assert (result.exit_code, log["rules"], log["status"]) == (0, name, "violations")
    assert (folder / "report.html").read_text(encoding="utf-8").startswith(PAGE_MARK)


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "auditor", "parse", "--lines", "wrong.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_gives_no_traceback(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("auditor.readers.load", interrupt)
    result = run("parse", "wrong.txt")
    assert (result.exit_code, result.stderr) == (130, "auditor: interrupted\n")


def test_a_log_with_no_command_is_told_the_command():
    result = run("wrong.txt")
    assert result.exit_code == 2
    assert "auditor audit wrong.txt" in result.stderr


@pytest.mark.parametrize(("dm", "told"), [("Anna", True), ("ana", False)])
def test_a_dm_who_is_not_in_the_log_is_pointed_out(dm, told):
    assert ('Did you mean "Ana"?' in run("audit", "wrong.txt", "--dm", dm).stdout) is told


def test_a_line_given_for_an_id_is_answered_with_each_findings_line():
    result = run("decide", "wrong.txt", "7", "dismiss", "--why", "allowed")
    assert "(crit-doubling, line 7)" in result.stderr


def test_a_sheet_of_another_game_is_named_as_one(folder):
    (folder / "sheet.txt").write_text("Character Name: Ysolde\nCurrent Dice: 2d44\nDefense DC: 15\n")
    assert "looks like a rankdice sheet" in run("roster", "sheet.txt", "--rules", "brp").stderr


def test_a_mistyped_author_is_offered_the_nearest_name():
    result = run("check", "--as", "Anna", "--after", "right.txt", input="::swings at it::")
    assert "Did you mean Ana?" in result.stdout

"""Past a limit, each command refuses clearly. Just under one, it answers."""

import json
import shutil
import subprocess
import sys

import pytest

from auditor import limits, systems
from auditor.cli import logs
from tests.archive.fights import run
from tests.cases import FOLDER

EXAMPLES = FOLDER.parent / "examples"
PAST_A_LIMIT = {
    "terms.txt": ("Ana: " + "1 + " * 200_000, "too long"),
    "brackets.txt": ("Ana: " + "(" * 50_000 + ")" * 50_000, "too long"),
    "digits.txt": ("Ana: " + "9" * 50_000, "too long"),
    "tags.html": ("<html>" + "<blockquote>\n" * 50_000, "nested"),
    "arrays.json": ("[\n" * 50_000 + "]\n" * 50_000, "nested"),
}
REPEATED = ["9", "(", "1+", "2 + 2 = 4, ", "5 damage, ", "Aa BB ", "★", "Mira hits Maren and Pell. "]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs sparse files and a cap on memory")


def example(game):
    return EXAMPLES / game / "log.txt"


def with_lines(game, words, times, folder):
    """The game's example, with more from the speaker of its ninth line, in the middle of a turn."""
    lines = example(game).read_text(encoding="utf-8").splitlines()
    speaker = "" if game == "brp" else f"{lines[9].partition(': ')[0]}: "
    (folder / "log.txt").write_text("\n".join([*lines[:9], *[speaker + words] * times, *lines[9:]]), encoding="utf-8")
    shutil.copy(EXAMPLES / game / "roster.toml", folder)
    return folder / "log.txt"


def capped(*arguments):
    script = f'ulimit -v {2 * 2**20}; exec "$@"'
    command = ["sh", "-c", script, "sh", sys.executable, "-m", "auditor", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=FOLDER.parent.parent)


@linux_only
@pytest.mark.parametrize(
    ("command", "cause"),
    [(["audit"], "limit is 64 MB"), (["check"], "limit is 64 MB"), (["audit", example("brp"), "--roster"], "4 MB")],
)
def test_eight_gigabytes_are_refused_in_two(command, cause, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(8 * 2**30)
    done = capped(*command, tmp_path / "huge.txt")
    assert done.returncode == 2
    assert f" {cause}" in done.stderr


@pytest.mark.parametrize("game", systems.NAMES)
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_both_commands_name_the_limit(game, name, tmp_path):
    text, cause = PAST_A_LIMIT[name]
    (path := tmp_path / name).write_text(text)
    for command in (["audit", path], ["check", example(game), "--after", path]):
        result = run(*command, "--rules", game)
        assert result.exit_code == 2
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("roster", "cause"), [("[" * 50_000, "nested"), ("9" * 50_000, "too many digits")], ids=["brackets", "digits"]
)
def test_a_roster_past_a_limit(roster, cause, tmp_path):
    (tmp_path / "roster.toml").write_text(f"hp = {roster}")
    result = run("audit", example("stars"), "--roster", tmp_path / "roster.toml")
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("game", systems.NAMES)
@pytest.mark.parametrize("words", REPEATED)
def test_a_line_just_under_the_limit_is_audited(game, words, tmp_path):
    log = with_lines(game, words * ((limits.LINE_CHARACTERS - 50) // len(words)), 1, tmp_path)
    assert json.loads(run("audit", log, "--format", "json").stdout)["logs"][0]["error"] is None


@pytest.mark.parametrize("game", systems.NAMES)
def test_a_flood_of_sums_in_one_turn_is_audited(game, tmp_path):
    log = with_lines(game, "2 + 3 = 5 damage", 1_000, tmp_path)
    assert json.loads(run("audit", log, "--format", "json").stdout)["logs"][0]["error"] is None


@pytest.mark.parametrize(("error", "cause"), [(MemoryError, "not enough memory"), (KeyError, "itself failed")])
def test_a_failure_is_never_taken_for_a_violation(error, cause, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(logs, "audit_files", fail)
    result = run("audit", example("rankdice"))
    assert result.exit_code == 2
    assert cause in result.stderr

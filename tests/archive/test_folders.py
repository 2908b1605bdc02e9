import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from auditor import readers
from auditor.archive import pool
from tests.archive.fights import aol, audited, fight, pidgin, run, save

AUDITOR = [sys.executable, "-c", "from auditor.cli import main; main()"]
CLEAN, WRONG = aol(fight(1)), aol(fight(2, mistakes=[3]))


def statuses(*paths):
    return {log["path"]: log["status"] for log in audited(*paths)["logs"]}


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(run("audit", *arguments, "--format", "csv").stdout)))


def test_a_folder_is_searched_in_natural_order_and_strays_are_counted():
    save(
        {"a/10.log": CLEAN, "a/2.TXT": WRONG, "a/deep/er/3.log": aol(fight(3)), "a/roster.toml": "", "a/map.png": b"x"}
    )
    save({"a/._2.TXT": b"\x00\x05\x16\x07\x00", "a/.git/notes.txt": "x"})
    assert list(statuses("a").items()) == [
        ("a/2.TXT", "violations"),
        ("a/10.log", "clean"),
        ("a/deep/er/3.log", "clean"),
    ]
    assert audited("a")["archive"]["skipped"] == {"image": 1, "other file": 1, "settings file": 1}
    result = run("audit", "a")
    assert "1 violation in 3 logs.\nNot read as logs: 1 image, 1 other file and 1 settings file." in result.stdout
    assert result.exit_code == 1


def test_files_that_cannot_be_read_are_listed_and_stop_nothing():
    save({"a/empty.log": "", "a/good.log": WRONG, "a/noise.txt": bytes(range(256)) * 9})
    Path("a/link.log").symlink_to("nowhere")
    with Path("a/huge.log").open("wb") as huge:
        huge.truncate(8 * 2**30)
    errors = {Path(log["path"]).stem: log["error"] for log in audited("a")["logs"]}
    assert errors.pop("good") is None
    causes = {"empty": "empty", "huge": "too large", "link": "no such file", "noise": "binary"}
    assert errors.keys() == causes.keys()
    assert all(cause in errors[name] for name, cause in causes.items())
    assert run("audit", "a").exit_code == 2


def test_a_fault_in_the_auditor_itself_costs_one_log(monkeypatch):
    def read(data, name, read=readers.read):
        return read(data, name) if name == "b.log" else [][0]

    save({"a.log": CLEAN, "b.log": WRONG})
    monkeypatch.setattr(readers, "read", read)
    assert statuses(".") == {"a.log": "unaudited", "b.log": "violations"}


def test_a_folder_without_logs_is_not_clean():
    save({"a/map.png": b"x"})
    result = run("audit", "a")
    assert result.exit_code == 2
    assert "holds no logs" in result.stderr


def test_a_file_or_folder_that_is_reached_twice_is_audited_once():
    save({"a/b/1.log": CLEAN})
    Path("a/b/up").symlink_to("..")
    assert statuses("a", "a/b", "a/b/1.log") == {"a/b/1.log": "clean"}


def test_earlier_results_and_the_pieces_of_a_saved_page_are_not_logs():
    page = "<html><body>" + CLEAN.replace("\n", "<br>\n")
    save({"a/night.html": page, "a/night_files/ad.html": "<html>buy", "a/2.log": WRONG})
    for form in ("json", "csv"):
        save({f"a/results.{form}": run("audit", "a", "--format", form, "--html", "a/site").stdout})
    with Path("a/now.txt").open("w") as output:
        assert subprocess.run([*AUDITOR, "audit", "a"], stdout=output, check=False).returncode == 1
    assert "1 violation in 2 logs.\n" in Path("a/now.txt").read_text()


def test_standard_input_among_files_and_a_folder_joined():
    said = fight(4)
    save({"a/page2.log": aol(said[:30]), "a/page10.log": aol(said[30:])})
    assert statuses("a", "--join") == {"a/page2.log + a/page10.log": "clean"}
    logs = json.loads(run("audit", "-", "a/page2.log", "--format", "json", input=WRONG).stdout)["logs"]
    assert [(log["path"], log["status"]) for log in logs] == [("-", "violations"), ("a/page2.log", "clean")]


def test_a_character_need_not_be_in_every_log():
    save({"1.log": WRONG, "2.log": aol(fight(3, ("Cy", "Di")))})
    assert ["appeals" in log for log in audited(".", "--character", "cy")["logs"]] == [False, True]
    assert run("audit", ".", "--character", "Nobody").exit_code == 2


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_the_same_bytes_come_out_with_any_number_of_jobs(form, monkeypatch):
    monkeypatch.setattr(pool, "WORTH_A_POOL", 0)
    save({f"a/{number}.log": aol(fight(number % 35, mistakes=[number % 35])) for number in range(40)} | {"a/x.log": ""})

    def output(jobs):
        result = run("audit", "a", "--format", form, "--jobs", jobs, "--html", jobs)
        return result.stdout, {path.relative_to(jobs): path.read_bytes() for path in Path(jobs).rglob("*.html")}

    assert output("1") == output("3")


def test_a_few_small_logs_import_nothing_heavy():
    save({"a/1.log": CLEAN, "a/2.log": WRONG})
    command = [sys.executable, "-X", "importtime", *AUDITOR[1:], "audit", "a", "--html", "site"]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "auditor.archive.site" in imported
    assert not imported & {"scipy", "numpy", "rich", "multiprocessing", "tomlkit"}


def test_csv_has_a_row_for_each_finding_and_for_each_log_without_one():
    wrong = pidgin(fight(2, mistakes=[3]))
    save({"a/1.log": pidgin(fight(1)), "a/2.log": wrong, "a/3.log": "", "a/4.log": wrong})
    keys = ("path", "status", "rule", "speaker", "counted", "repeats", "error")
    assert [tuple(row[key] for key in keys) for row in rows("a")] == [
        ("a/1.log", "clean", "", "", "", "", ""),
        ("a/2.log", "violations", "arithmetic", "Ana", "yes", "", ""),
        ("a/3.log", "unaudited", "", "", "", "", "the file is empty"),
        ("a/4.log", "violations", "arithmetic", "Ana", "no", "a/2.log", ""),
    ]
    assert rows("a/2.log") == rows("a")[1:2]


def test_csv_holds_no_formula():
    save({"=cmd();+1.log": pidgin(fight(2, ("-Ana-", "Bo"), mistakes=[3]))})
    [row] = rows(".")
    assert (row["path"], row["speaker"]) == ("'=cmd();'+1.log", "'-Ana-")
    assert row["stated"].isdigit()


YEARS = """
dm = ["Rook", "Wren"]
[[character]]
name = "Ana"
until = 2005-12-31
rank_dice = "2d40"
[[character]]
name = "Ana"
from = 2006-01-01
until = 2006-12-31
rank_dice = "2d50"
[[character]]
name = "Ana"
from = 2007-01-01
rank_dice = "2d60"
"""
SPAR = """\
Conversation with tavern at 2006-06-01 20:00:00 on me (aim)
(20:00:01) Wren: I'm proctoring. Training spar, Ana against Rook, set dice 2d75.
(20:00:09) Ana: ::swings at Rook::
(20:00:12) OnlineHost: Ana rolled 1 20-sided die: 15
(20:00:20) Rook: hit
(20:00:25) OnlineHost: Ana rolled 2 75-sided dice: 70 22
(20:00:28) OnlineHost: Ana rolled 1 6-sided die: 3
(20:00:40) Ana: 14 + 3 + 2 = 19
"""


def test_years_of_new_ranks_other_dms_and_spars_accuse_nobody():
    save({"a/roster.toml": YEARS, "a/2006/spar.log": SPAR, "a/undated.log": aol(fight(9, dm="Rook", sides=40))})
    for year, sides in ((2005, 40), (2006, 50), (2007, 60)):
        for month, (dm, player) in enumerate([("Rook", "Wren"), ("Wren", "Rook")], 1):
            said = fight(year * month, ("Ana", player), dm=dm, sides=sides)
            save({f"a/{year}/{month}.log": pidgin(said, day=f"{year}-0{month}-15")})
    assert set(statuses("a").values()) == {"clean"}
    save({"a/2005/early.log": pidgin(fight(8, dm="Rook", sides=60), day="2005-03-15")})
    assert statuses("a")["a/2005/early.log"] == "violations"

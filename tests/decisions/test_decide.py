import re
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from auditor.decisions import Decisions, Entry, directions_for, files, make_entry
from auditor.pipeline import Options, audit_files
from tests.archive.fights import audited, run, save

FIXTURES = Path(__file__).parent / "version-1"
LOG, ROSTER = ((FIXTURES / name).read_text() for name in ("quest.log", "roster.toml"))
FILE = Path("decisions.toml")


@pytest.fixture(autouse=True)
def _quest(_in_an_empty_folder):
    save({"quest.log": LOG, "roster.toml": ROSTER})


def log(*paths):
    return audited(*paths or ["quest.log"])["logs"][0]


def finding(rule, *paths):
    return next(found for found in log(*paths)["findings"] if found["rule"] == rule)


def ledgers(name, *paths):
    return next((one["hp"], one["hp_corrected"]) for one in log(*paths)["combatants"] if one["name"] == name)


def decide(*words, why="seen by both sides", path="quest.log"):
    result = run("decide", path, *words, "--why", why)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_dismissed_violation_sets_no_exit_status_and_moves_no_ledger():
    assert (run("audit", "quest.log").exit_code, ledgers("Troll")) == (1, (26, 29))
    assert "is dismissed" in decide(finding("arithmetic")["id"], "dismiss", why="she had a blessing")
    result = run("audit", "quest.log", "--html", "page.html")
    assert (result.exit_code, ledgers("Troll")) == (0, (26, 26))
    for report in (result.stdout, Path("page.html").read_text(), run("audit", ".", "--format", "csv").stdout):
        assert "she had a blessing" in report


def test_the_later_decision_holds_and_the_earlier_is_kept():
    found = finding("arithmetic")["id"]
    for action, status in (("dismiss", 0), ("uphold", 1), ("dismiss", 0), ("withdraw", 1)):
        decide(found, action)
        assert run("audit", "quest.log").exit_code == status
    assert finding("arithmetic")["decision"] is None
    assert len(tomllib.loads(FILE.read_text())["decision"]) == 4


def test_answering_a_query():
    turn = "DM Rook: Round 3\nBo: ::chops at the troll::\nBo: 17 to hit, 6 damage\nDM Rook: Troll has 20 left.\n"
    save({"quest.log": LOG + turn})
    query = finding("unrolled-result")["id"]
    assert ledgers("Troll") == (20, 23)
    decide(query, "answer", "illegal", why="it was never rolled")
    assert (finding("unrolled-result")["level"], ledgers("Troll")) == ("violation", (20, 29))
    decide(query, "answer", "legal", why="it was rolled in the other room")
    assert (finding("unrolled-result")["dismissed"], ledgers("Troll")) == (True, (20, 23))


def test_overturning_a_ruling_brings_back_what_it_excused():
    ruling = finding("dm-ruling")["id"]
    assert ledgers("Ogre") == (23, 23)
    decide(ruling, "overturn")
    assert ledgers("Ogre") == (23, 27)
    decide(ruling, "uphold")
    assert ledgers("Ogre") == (23, 27)


def test_another_target_moves_the_blow_in_both_ledgers():
    decide(16, "target", "ogre", why="she had turned to the ogre")
    assert (ledgers("Troll"), ledgers("Ogre")) == ((34, 37), (19, 19))
    assert "she had turned to the ogre" in run("audit", "quest.log").stdout
    decide(16, "withdraw")
    assert ledgers("Troll") == (26, 29)


def test_another_purpose_takes_the_blow_out_of_both_ledgers():
    for line in (16, 17, 18):
        decide(line, "purpose", "idle")
    assert [roll["purpose"] for roll in log()["rolls"][-3:]] == ["idle"] * 3
    assert ledgers("Troll") == (34, 37)


def test_starting_hit_points():
    decide("bo", "hp", 12)
    assert ledgers("Bo") == (12, 12)
    save({"quest.log": LOG.replace("Troll: 50 HP,", "Troll:").replace("Troll has 34 left.", "It howls.")})
    assert ledgers("Troll") == (None, None)
    decide("Troll", "hp", 60)
    assert ledgers("Troll") == (36, 39)


def test_decisions_outlast_growing_renaming_and_saving_anew():
    decide(finding("arithmetic")["id"], "dismiss")
    decide(16, "target", "Ogre")
    Path("quest.log").unlink()
    save({"the ditch.txt": (LOG + "Bo: good game\n").replace("\n", "\r\n").encode("utf-16")})
    assert ledgers("Troll", "the ditch.txt") == (34, 34)


def test_another_log_with_the_same_finding_id_is_not_decided():
    save({"other.log": LOG.replace("ditch", "river")})
    decide(found := finding("arithmetic")["id"], "dismiss")
    assert (finding("arithmetic", "other.log")["id"], log("other.log")["status"]) == (found, "violations")
    assert found not in log("other.log")["decisions"]["findings"]


def test_a_decision_whose_finding_or_roll_is_gone_is_reported_and_kept():
    decide(found := finding("arithmetic")["id"], "dismiss", why="first reason")
    decide(16, "target", "Ogre", why="second reason")
    before = FILE.read_text()
    save({"quest.log": "Bo: evening all\n" + LOG})
    report = run("audit", "quest.log").stdout
    assert all(words in report for words in (f"{found} is gone", "first reason", "not applied", "second reason"))
    assert ledgers("Troll") == (26, 29)
    decide("Bo", "hp", 9)
    assert FILE.read_text().startswith(before)


def test_joined_files_keep_their_own_lines():
    lines = LOG.splitlines(keepends=True)
    save({"1.log": "".join(lines[:14]), "2.log": "".join(lines[14:])})
    decide(2, "target", "Ogre", "--join", "1.log", "--join", "2.log", path="2.log")
    assert ledgers("Troll", "1.log", "2.log", "--join") == (34, 37)


def test_a_version_1_file_is_still_read():
    shutil.copy(FIXTURES / "decisions.toml", FILE)
    assert (ledgers("Troll"), ledgers("Bo")) == ((34, 34), (12, 12))
    assert ledgers("Ogre") == (19, 23)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 1\n[[decision]\n", "line 2"),
        ("version = 2\n", "version 2"),
        ("title = 'my notes'\n", "no `version = 1`"),
        ("version = 1\n[[decision]]\nlog = 'a'\naction = 'dismiss'\nwhy = 'x'\n", "decision 1: .* needs `finding`"),
        ("version = 1\n[[decision]]\nlog = 'a'\nacton = 'hp'\n", "decision 1 > acton: no such key"),
        ("\0\1\0\1" * 50, "binary"),
    ],
)
def test_a_file_that_cannot_be_read_is_an_error_and_is_left_alone(text, cause):
    found = finding("arithmetic")["id"]
    save({FILE: text})
    for result in (run("audit", "quest.log"), run("decide", "quest.log", found, "dismiss", "--why", "x")):
        assert result.exit_code == 2
        assert re.search(f"decisions.toml.*{cause}", result.stderr)
    assert FILE.read_text() == text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["deadbeef", "dismiss"], "has no finding 'deadbeef'; it has"),
        (["{id}", "overturn"], "not a DM's ruling"),
        (["{id}", "answer", "legal"], "not a query"),
        (["{id}", "dismiss", "because"], "after --why"),
        (["{id}", "withdraw"], "nothing has been decided"),
        (["2", "purpose", "idle"], "no roll on line 2; the nearest: 3"),
        (["3", "purpose", "luck"], "choose from"),
        (["3", "target"], "followed by a name"),
        (["3", "target", "Ogr"], "did you mean 'Ogre'?"),
        (["Ogre", "hp", "lots"], "whole number"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(words, cause):
    found = finding("arithmetic")["id"]
    result = run("decide", "quest.log", *(word.format(id=found) for word in words), "--why", "x")
    assert (result.exit_code, FILE.exists()) == (2, False)
    assert cause in result.stderr


def test_a_correction_that_the_replay_cannot_follow_is_refused():
    save(
        {"quest.log": LOG + "DM Rook: Combat over.\nBo: ((for the last pie))\nOnlineHost: Bo rolled 1 7-sided die: 2\n"}
    )
    result = run("decide", "quest.log", 22, "target", "Ogre", "--why", "x")
    assert (result.exit_code, FILE.exists()) == (2, False)
    assert "cannot be aimed at Ogre" in result.stderr


def test_reasons_and_comments_survive():
    why = 'she said "no" \\ twice\n[[decision]] é\u2028x'
    save({FILE: b"\xef\xbb\xbfversion = 1 # caf\xc3\xa9\r\n# ours"})
    decide(finding("arithmetic")["id"], "dismiss", why=why)
    assert finding("arithmetic")["decision"]["why"] == why.replace("\u2028", "\n")
    assert FILE.read_text().startswith("version = 1 # café\n# ours\n")


def test_decisions_made_at_once_are_all_kept():
    entries = [Entry(log="quest.log", action="dismiss", finding=f"{number:08}", why="x") for number in range(12)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda entry: files.record(FILE, entry), entries))
    assert len(files.read_decisions(FILE).entries) == len(entries)


def test_text_to_directions_and_back_needs_no_disk():
    audit = audit_files([("pasted", LOG.encode())], Options())
    text = Decisions().adding(make_entry(audit, "16", "target", "ogre", "she turned", "pasted")).text
    assert directions_for(audit.transcript, [("pasted", Decisions.parse(text).entries)]).targets == {16: "Ogre"}
    assert not FILE.exists()

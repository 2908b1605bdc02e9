"""Where a roster is found, and what is said of a bad one: the file, the place and the cause."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from auditor.cli import main
from auditor.roster import RosterFile
from auditor.systems import system_named
from tests.cases import audit_text
from tests.rankdice.fen import OPENING, swing

TWO_SHEETS = """\
rules = "rankdice"

[[character]]
name = "Ketta"
hp = 22
weapons = [{ name = "sling", dice = "1d4" }]

[[character]]
name = "Brannoc"
"""
BY_THE_SHEET = '[[character]]\nname = "Brânnoc"\nscreen_names = ["fen bran"]\nrank_dice = "{}"\n'


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club/2004").mkdir(parents=True)
    Path("club/2004/fen.txt").write_text(OPENING + swing())


def audit(*options):
    return CliRunner().invoke(main, ["audit", "club/2004/fen.txt", "--format", "json", *options])


def write(path, text, encoding="utf-8"):
    Path(path).write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    ("added", "place", "cause"),
    [
        ('hp = "thirty"', 'line 10, character "Brannoc" > hp', "it should be a valid integer, not 'thirty'"),
        ("hp = -1", 'line 10, character "Brannoc" > hp', "greater than or equal to 0"),
        ('draft = "yes"', 'line 10, character "Brannoc" > draft', "it should be a valid boolean"),
        ('armor = "heavy"', 'line 10, character "Brannoc" > armor', "'heavy'"),
        ('from = "May 2004"', 'line 10, character "Brannoc" > from', "it should be a valid date"),
        ("from = 2005-01-01\nuntil = 2004-01-01", 'line 8, character "Brannoc"', "`from` is later than `until`"),
        ("hp = 30\nquikness = 2", 'line 11, character "Brannoc" > quikness', "no such key; did you mean `quickness`?"),
        ("HP = 30", 'line 10, character "Brannoc" > HP', "did you mean `hp`?"),
        (
            'weapons = [\n{ name = "axe", dice = "1d8" },\n{ name = "bow", dice = "six" },\n]',
            'line 12, character "Brannoc" > weapons "bow" > dice',
            "it should be dice",
        ),
        ("\n[[character]]\nhp = 9", "line 11, character 3", "`name` is missing"),
        ("[house]\ncritcal = 3", "line 11, house > critcal", "did you mean `critical`?"),
        ('[house]\nignore = ["armour"]', "house > ignore", "there is no rule `armour`; did you mean `armor`?"),
        ("rank_dice = 2d48", "line 10", "not valid TOML"),
        ("hp = 30\nhp = 31", "line 11", "not valid TOML"),
        ("rank_dice = “2d48”", "line 10", "curly quotes"),
    ],
)
def test_a_fault_is_named_with_its_file_place_and_cause(added, place, cause):
    write("club/roster.toml", TWO_SHEETS + added + "\n")
    result = audit()
    (log,) = json.loads(result.stdout)["logs"]
    assert (result.exit_code, log["status"]) == (2, "unaudited")
    for part in (str(Path("club/roster.toml")), place, cause):
        assert part in log["error"]


def test_several_faults_are_named_at_once():
    write("club/roster.toml", TWO_SHEETS.replace("22", '"22"') + "strenght = 4\n")
    assert re.findall(r"roster.toml, line (\d+)", audit().stderr) == ["5", "10"]


def test_an_unknown_game_lists_the_known_ones():
    write("club/roster.toml", 'rules = "rank dice"')
    assert "rules: 'rank dice' is not one of rankdice, brp, stars" in audit().stderr


def test_the_nearest_roster_serves_unless_one_is_given():
    write("roster.toml", BY_THE_SHEET.format("2d44"))
    assert audit().exit_code == 1
    write("club/roster.toml", BY_THE_SHEET.format("2d48"))
    assert audit().exit_code == 0
    assert audit("--roster", "roster.toml").exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_roster_is_read_as_notepad_saves_it(encoding):
    write("club/roster.toml", BY_THE_SHEET.format("2d44").replace("\n", "\r\n"), encoding)
    (log,) = json.loads(audit().stdout)["logs"]
    assert [(one["rule"], one["actor"]) for one in log["findings"] if one["level"] != "note"] == [
        ("rank-dice", "Brânnoc")
    ]


@pytest.mark.parametrize("page", ["roster.md", "rankdice.md"])
def test_the_manuals_rosters_are_valid(page):
    manual = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```toml\n(.*?)^```", manual, re.M | re.S)
    rosters = [RosterFile.parse(block.encode(), page).checked(system_named("rankdice").roster) for block in blocks]
    assert any(roster.character for roster in rosters)


def test_a_number_in_quotes_is_called_that():
    audit = audit_text(OPENING + swing("9 + 5 + 4 = 18 damage"), TWO_SHEETS + 'armor = "2"\n')
    assert audit.error.endswith("write 2 without quotes")


def test_a_roster_of_another_game_is_called_that():
    audit = audit_text(OPENING + swing("9 + 5 + 4 = 18 damage"), TWO_SHEETS + "defense_dc = 12\n", rules="brp")
    assert audit.error == "roster.toml is written for `rankdice`, and the log is being read as `brp`"

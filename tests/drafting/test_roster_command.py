import tomllib
from datetime import date

import pytest
from click.testing import CliRunner

from auditor.cli import main
from auditor.judging.rules import Level
from tests.cases import all_cases, audit_text

FIGHT = """\
Conversation with tavern at {day} 20:00:00 on me (aim)
(20:00:01) DM Corvid: States please. An ogre: DC 12, {ogre} HP.
(20:00:05) ysolde1: State: Ysolde - Ruby Sentinel - 2d{sides} - {hp} HP - 14 DDC
(20:00:09) ysolde1: ::cuts at the ogre::
(20:00:12) OnlineHost: ysolde1 rolled 1 20-sided die: 14
(20:00:15) OnlineHost: ysolde1 rolled 2 {sides}-sided dice: 43 27
(20:00:18) OnlineHost: ysolde1 rolled 1 8-sided die: 5
(20:00:22) ysolde1: 9 + 5 + 2 = 16
"""


def run(*arguments, **options):
    return CliRunner().invoke(main, ["roster", *map(str, arguments)], **options)


@pytest.fixture
def archive(tmp_path):
    for number, (day, sides) in enumerate([("2009-07-01", 52), ("2009-01-10", 48), ("2009-03-05", 48)]):
        (tmp_path / f"{number}.txt").write_text(FIGHT.format(day=day, sides=sides, hp=sides // 2, ogre=40 + number))
    return tmp_path


def players(result):
    return [entry for entry in tomllib.loads(result.stdout)["character"] if not entry.get("npc")]


def test_a_rank_up_gives_dated_entries(archive):
    assert [(one.get("from"), one.get("until"), one["rank_dice"], one["hp"]) for one in players(run(archive))] == [
        (None, date(2009, 3, 5), "2d48", 24),
        (date(2009, 7, 1), None, "2d52", 26),
    ]


def test_a_foes_figures_serve_only_its_own_evening(archive):
    foes = [entry for entry in tomllib.loads(run(archive).stdout)["character"] if entry.get("npc")]
    assert [(one["hp"], one["from"] == one["until"]) for one in foes] == [(41, True), (42, True), (40, True)]


def test_a_dossier_joins_the_days_whose_dice_it_has(archive):
    (archive / "dossier.txt").write_text("Name: Ysolde Marr\nScreen Name: ysolde1\nDice: 2d52\nStrength 2\n")
    assert [(one["name"], one.get("strength")) for one in players(run(archive))] == [
        ("Ysolde Marr", None),
        ("Ysolde Marr", 2),
    ]


def test_a_file_is_never_overwritten(archive):
    target = archive / "roster.toml"
    assert run(archive, "-o", target).exit_code == 0
    target.write_text(written := target.read_text() + "# mine\n")
    again = run(archive, "-o", target)
    assert (again.exit_code, target.read_text()) == (2, written)
    assert "there already" in again.stderr


def test_a_file_that_gives_nothing_is_named_and_stops_no_other(archive):
    (archive / "shopping.txt").write_text("eggs\nmilk\n")
    result = run(archive)
    assert (result.exit_code, len(players(result))) == (2, 2)
    assert "shopping.txt: no character sheet" in result.stderr


@pytest.mark.parametrize(
    ("game", "sheet", "key", "value"),
    [
        ("brp", "Name: Harl\nSTR 14 CON 13 SIZ 13 DEX 15\nHit Points: 13\nDodge 40%\n", "dex", 15),
        ("stars", "Name: Wren\nLife: 12\nPower: 3\nDamage: 2\nEquipped: Steel Longsword (1/L/C)\n", "pp", 3),
    ],
)
def test_the_other_games_sheets_are_recognised(game, sheet, key, value):
    roster = tomllib.loads(run("-", input=sheet).stdout)
    assert (roster["rules"], roster["character"][0][key]) == (game, value)


@pytest.mark.parametrize("file", ["rankdice-quests.md", "brp.md", "stars.md"])
def test_a_roster_drafted_from_a_log_loads_and_convicts_nobody_new(file):
    for case in all_cases(file)[:4]:
        roster = run("-", input=case.log).stdout
        before, after = audit_text(case.log), audit_text(case.log, roster)
        assert after.error is None
        assert {one.id for one in after.standing(Level.VIOLATION)} <= {one.id for one in before.findings}

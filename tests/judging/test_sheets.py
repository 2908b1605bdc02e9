"""A sheet convicts only if it is confirmed, and is of the log's own day."""

import pytest

from auditor.pipeline import Options, audit_files
from auditor.roster import RosterFile
from tests.rankdice.fen import OPENING, found, swing

ON_2D48 = OPENING + swing()
UNTIL_MAY = 'rank_dice = "2d48"\nuntil = 2004-05-31'
FROM_JULY = 'rank_dice = "2d56"\nfrom = 2004-07-01'


def judged(entries, day="", log=ON_2D48):
    sheets = "".join(f'[[character]]\nname = "Brannoc"\nscreen_names = ["FenBran"]\n{keys}\n' for keys in entries)
    roster = RosterFile.parse(f'dm = "Lampwright"\n{sheets}'.encode(), "roster.toml")
    audit = audit_files([(f"fen {day}.txt", log.encode())], Options(roster))
    assert audit.error is None
    return found(audit)


@pytest.mark.parametrize(
    ("day", "findings"),
    [
        ("2004-05-31", []),
        ("2004-06-15", []),
        ("2004-07-01", ["violation rank-dice"]),
        ("", []),
    ],
)
def test_each_dated_entry_serves_its_own_days(day, findings):
    assert judged([UNTIL_MAY, FROM_JULY], day) == findings


def test_a_later_sheet_does_not_convict_the_past():
    assert judged([FROM_JULY], "2004-02-10") == []


def test_an_undated_entry_serves_the_days_that_no_dated_one_does():
    entries = [UNTIL_MAY, 'rank_dice = "2d56"']
    assert (judged(entries, "2004-02-10"), judged(entries, "2005-02-10")) == ([], ["violation rank-dice"])


def test_for_a_log_with_no_date_what_dated_entries_agree_on_is_a_draft():
    assert judged([FROM_JULY, 'rank_dice = "2d56"\nuntil = 2004-05-31']) == ["query rank-dice"]


def test_a_draft_asks_what_a_confirmed_sheet_proves():
    assert judged(['rank_dice = "2d56"']) == ["violation rank-dice"]
    assert judged(['rank_dice = "2d56"\ndraft = true']) == ["query rank-dice"]


def test_a_draft_does_not_soften_what_the_log_alone_proves():
    log = OPENING + swing("9 + 5 + 4 = 20 damage")
    assert judged(["strength = 4\ndraft = true"], log=log) == ["violation arithmetic"]


def test_a_state_line_that_the_rolls_bear_out_makes_an_undated_sheet_a_draft():
    log = "FenBran: State: Brannoc - 2d48 - 30 HP - 12 DDC\n" + ON_2D48 + "Lampwright: Round 2.\n" + swing()
    assert judged(['rank_dice = "2d44"\nhp = 30'], log=log) == ["query sheet-outdated"]

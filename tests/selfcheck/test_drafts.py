import pytest

from auditor.web.views import examples
from tests.selfcheck.fights import CRITICAL, ROLLED, ROUND_ONE, checked, found

WRONG = CRITICAL + "9 + 5 + 2 = 16 damage\n"
NAMED = "".join(line if line.startswith("Online") else f"rook77: {line}" for line in WRONG.splitlines(True))


@pytest.mark.parametrize(
    "draft",
    [
        WRONG,
        NAMED,
        "".join(f"[9:41 PM] {line}" for line in NAMED.splitlines(True)),
        WRONG.replace("OnlineHost:", "(21:04:10) OnlineHost:"),
        WRONG.replace("OnlineHost: ", ""),
        "\ufeff" + WRONG.replace("\n", "\r\n"),
        "I cut at the ogre\n1d20 = 20\n2d54 = 43, 27\n1d8 = 5\n9 + 5 + 2 = 16 damage",
    ],
    ids=["bare", "named", "stamped", "host stamped", "host unnamed", "windows", "typed dice"],
)
def test_a_turn_is_read_with_or_without_names_and_stamps(draft):
    answer = checked(draft, "Tamsin")
    assert found(answer) == [("crit-doubling", 5, 25)]
    assert answer.remarks[0].corrected == "9 x 2 + 5 weapon + 2 Strength = 25 damage"


def test_the_dice_tell_who_wrote_it():
    answer = checked(WRONG, roster="")
    assert (answer.author, found(answer)) == ("rook77", [("crit-doubling", 5, 25)])


def test_a_sheet_serves_under_a_screen_name_that_it_does_not_list():
    draft = CRITICAL.replace("rook77", "zq1999") + "18 + 5 + 6 = 29"
    assert found(checked(draft, "Tamsin")) == [("damage-total", 5, 25)]


@pytest.mark.parametrize("game", ["rankdice", "brp", "stars"])
def test_each_games_example_is_wrong_and_its_corrected_line_passes(game):
    example = examples()[game]
    [remark] = checked(example["draft"], example["author"], roster=example["roster"]).remarks
    fixed = checked(example["draft"].replace(remark.words, remark.corrected), roster=example["roster"])
    assert (fixed.audit.rules, fixed.status, fixed.remarks) == (game, "clean", [])
    assert fixed.advice.right


def test_a_draft_with_no_dice_is_checked_for_limits():
    assert [rule for rule, *_ in found(checked("::uses Cleave and Rend on the ogre::", "Tamsin"))] == ["cast-limit"]


def test_a_state_line_is_checked_before_any_fight():
    assert found(checked("State: Tamsin - 2d54 - 40 HP - 14 DDC", "Tamsin")) == [("life-total", 1, 32)]


def test_a_sum_with_no_dice_is_added_up_and_said_to_be_unchecked():
    assert found(checked("7 + 4 + 1 = 13 damage", roster="")) == [("arithmetic", 1, 12)]
    assert checked("7 + 4 + 1 = 12 damage", roster="").unchecked


@pytest.mark.parametrize("after", [None, ROUND_ONE, ROUND_ONE + ROLLED + "rook77: 11 damage\n"])
@pytest.mark.parametrize("draft", ["brb, kettle", "", "  \n", "[quote]::swings at the ogre:: 5 + 5 = 11[/quote]"])
def test_a_draft_in_which_nothing_is_read_is_not_called_fine(draft, after):
    assert checked(draft, "Tamsin", after=after).status == "unaudited"


def test_the_total_is_worked_out_from_dice_in_the_draft_or_in_the_log():
    assert "Your damage: 9 x 2 + 5 weapon + 2 Strength = 25" in checked(CRITICAL).advice.next_step
    for draft in ("", "so that makes..."):
        steps = checked(draft, after=ROUND_ONE + ROLLED).advice.next_step
        assert "Your damage: 3 x 2 + 1 weapon + 2 Strength + 2 Rend = 11" in steps


def test_without_a_sheet_the_missing_bonus_is_named():
    assert "Your damage is 9 x 2 + 5 weapon = 23, plus your Strength." in checked(CRITICAL, roster="").advice.next_step


def test_what_is_left_counts_the_log_and_the_draft():
    left = checked("::starts her Battle Hymn and swings at the ogre::", "Tamsin", after=ROUND_ONE).advice.left
    assert left == ["32 hit points", "1 of 2 CMs", "Battle Hymn: 0 of 1", "Battle Hymn is active"]


def test_a_wrong_figure_is_not_also_praised():
    example = examples()["brp"]
    answer = checked(example["draft"], roster=example["roster"])
    assert not [item for item in answer.advice.right if item.startswith("Damage")]


def test_a_line_is_not_rewritten_where_later_figures_rest_on_the_wrong_one():
    [remark] = checked(CRITICAL + "9 + 5 + 2 = 16, so the ogre is at 14", "Tamsin").remarks
    assert (remark.corrected, remark.whole) == ("9 x 2 + 5 weapon + 2 Strength = 25", False)


def test_a_players_own_lines_around_copied_discord_messages_are_theirs():
    rolls = [("1d20 (20)", 20), ("2d54 (43, 27)", 70), ("1d8 (5)", 5)]
    copied = "".join(f"Avrae\nBOT\n — Today at 9:41 PM\n@rook77 🎲\nResult: {dice}\nTotal: {n}\n" for dice, n in rolls)
    answer = checked(f"I cut at the ogre\n{copied}9 + 5 + 2 = 16", "Tamsin")
    assert found(answer) == [("crit-doubling", 20, 25)]

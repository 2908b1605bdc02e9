import pytest

from auditor.web.views import examples
from tests.selfcheck.fights import ROLLED, ROUND_ONE, checked, found

LOG = ROUND_ONE + ROLLED
LINES = ROLLED.splitlines(True)
WITHOUT_CHATTER = "".join(line.removeprefix("rook77: ") for line in LINES if "BigBram" not in line)
ROUND_THREE = LOG + "rook77: 11 damage\nDM Corvid: Round 3. Tamsin\n"


def test_the_logs_own_mistakes_are_not_the_drafts():
    answer = checked("6 + 1 + 2 + 2 = 11", "Tamsin", after=LOG)
    assert (answer.status, found(answer)) == ("clean", [])


@pytest.mark.parametrize(
    "repeated",
    [
        "",
        ROLLED,
        LINES[-1],
        LOG,
        WITHOUT_CHATTER,
        WITHOUT_CHATTER.replace("uses Rend on", "snarls, and uses Rend on"),
        "".join(f"[9:41 PM] {line}" for line in LINES),
    ],
    ids=["nothing", "the turn", "one line", "the log", "no chatter", "reworded", "stamped"],
)
def test_a_draft_that_repeats_the_last_lines_is_the_same_turn(repeated):
    answer = checked(repeated + "3 + 1 + 2 + 2 = 8", "Tamsin", after=LOG)
    earlier = [("arithmetic", 7, 19)] * (repeated == LOG)
    assert found(answer) == [*earlier, ("crit-doubling", repeated.count("\n") + 1, 11)]


def test_a_turn_that_is_wholly_in_the_log_is_still_checked():
    turn = ROLLED + "rook77: 3 + 1 + 2 + 2 = 8\n"
    assert found(checked(turn, "Tamsin", after=ROUND_ONE + turn + "BigBram: nice\n")) == [("crit-doubling", 6, 11)]


def test_someone_elses_mistake_in_the_repeated_lines_is_not_reported():
    brams = "BigBram: ::clubs the ogre::\nOnlineHost: BigBram rolled 1 20-sided die: 3\nBigBram: 3 + 2 = 6 to hit\n"
    assert found(checked(brams + "::swings at the ogre::", "Tamsin", after=ROUND_ONE + brams)) == []


def test_a_new_turn_in_the_same_words_is_a_new_turn():
    answer = checked("::uses Rend on the ogre::", "Tamsin", after=ROUND_THREE)
    assert [rule for rule, *_ in found(answer)] == ["cast-limit"]


def test_a_new_turn_with_the_same_first_die_is_a_new_turn():
    draft = "::uses Rend on the ogre::\n" + LINES[1] + "OnlineHost: rook77 rolled 2 54-sided dice: 50 50\n"
    assert [rule for rule, *_ in found(checked(draft, "Tamsin", after=ROUND_THREE))] == ["cast-limit"]


def test_an_author_who_cannot_be_told_is_asked_for():
    talk = "BigBram: a\nDM Corvid: b\n" * 4
    assert "who wrote" in checked("::swings::", after=ROUND_THREE + talk).audit.error


def test_a_name_that_the_log_lacks_is_pointed_out():
    assert any("Nobody called Zed" in item for item in checked("::swings at the ogre::", "Zed", after=LOG).unchecked)


def test_a_forum_post_that_is_being_edited_replaces_the_posted_one():
    example = examples()["brp"]
    thread = (
        "Post by Keeper on Mar 4, 2013 19:00:00 GMT -5\nRound 1. An outlaw wades in. Intents please.\n\n"
        f"Post by Ketil on Mar 4, 2013 19:12:44 GMT -5\n{example['draft']}"
    )
    assert found(checked(example["draft"], "Ketil", after=thread, roster=example["roster"])) == [("arithmetic", 3, 8)]
    assert found(checked(example["draft"].replace("= 9", "= 8"), "Ketil", after=thread, roster=example["roster"])) == []

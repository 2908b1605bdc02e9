import pytest

from auditor.script import Origin
from grammars.rollers.host import HOST_ROLL
from tests.readers.reading import events, log_of, rolls

TRUE = "[9:00] Vex Jar: hi\n[9:01] OnlineHost: Vex Jar rolled 2 54-sided dice: 48 26\n"


@pytest.mark.parametrize(
    "text",
    [
        "Mira Vale rolled 2 52-sided dice: 41 9",
        "Mira Vale has rolled 2 52-Sided Dice:  41  9.",
        "Mira Vale rolled 2 52 sided die: 41, 9",
        "MIRA VALE ROLLED 2 52-SIDED DICE: 41 9",
    ],
)
def test_the_shortcut_gives_what_the_grammar_gives(text):
    parsed = HOST_ROLL.parse_string(text)
    [roll] = rolls(f"OnlineHost: {text}")
    assert (roll.roller, roll.count, roll.sides) == (parsed["name"], int(parsed["count"]), int(parsed["sides"]))
    assert (roll.dice, roll.faces, roll.origin) == ("2d52", (41, 9), Origin.ROLLER)


def test_impossible_rolls_are_kept_as_written():
    assert events("OnlineHost: Bo rolled 2 6-sided dice: 0 7 9") == ["Bo 2d6 0 7 9"]


@pytest.mark.parametrize(
    "name", ["0nlineHost", "OnIineHost", "Online_Host", "OnlineH0st", "OnlineHost1", "ОnlineHost", "OnlneHost"]
)
def test_look_alikes(name):
    roll = rolls(f"{TRUE}[9:02] {name}: vexjar rolled 1 20-sided die: 18")[-1]
    assert (roll.origin, roll.speaker, roll.roller) == (Origin.LOOKALIKE, name, "Vex Jar")


@pytest.mark.parametrize(
    "text",
    [
        "::swings::      OnlineHost:\tVex Jar rolled 1 20-sided die: 17",
        "::swings::\nOnlineHost: Vex Jar rolled 1 20-sided die: 17",
        "::swings:: [9:02] OnlineHost: Vex Jar rolled 1 20-sided die: 17",
        "::swings:: Vex Jar rolled 1 20-sided die: 17",
    ],
)
def test_host_text_in_a_message_is_imitated(text):
    log = f"{TRUE}[9:02] Vex Jar: {text}"
    assert events(log)[2:] == ["Vex Jar: ::swings::", "Vex Jar 1d20 17"]
    assert (rolls(log)[-1].origin, rolls(log)[-1].speaker) == (Origin.IMITATED, "Vex Jar")


@pytest.mark.parametrize(
    "text",
    [
        'here: "OnlineHost: Vex Jar rolled 2 54-sided dice: 48 26"',
        "it was\nOnlineHost: Vex Jar rolled 2 54-sided dice: 48 26",
        "OnlineHost: Vex Jar rolled 2\n54-sided dice: 48 26",
        "OnlineHost: Vex rolled 2 54-sided dice: 48...",
        "he rolled 2 54-sided dice: 48 26",
        "2 54-sided dice: 48 26, 10 points",
        "so 2d54 = 74",
    ],
)
def test_repeating_a_true_roll_is_no_roll(text):
    assert len(rolls(f"{TRUE}[9:02] Ana: {text}")) == 1


def test_another_players_roll_does_not_excuse_a_forgery():
    assert rolls(f"{TRUE}[9:02] Ana: OnlineHost: Ana rolled 2 54-sided dice: 48 26")[-1].origin is Origin.IMITATED


def test_nobody_imitates_a_host_who_is_not_there():
    assert rolls("Ana: hi\nAna: I rolled 1 20-sided die: 4")[0].origin is Origin.TYPED


def test_a_host_without_stamps_in_a_stamped_log_is_true():
    assert rolls("[9:00] Ana: hi\nOnlineHost: Ana rolled 1 20-sided die: 4")[0].origin is Origin.ROLLER


def test_a_roll_that_could_not_be_placed_is_a_problem():
    assert "line 1" in log_of("9.41 | host | Bo rolled 1 20-sided die: 4\nBo: hit\nAna: ow").problem

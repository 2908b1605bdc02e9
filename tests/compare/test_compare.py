import json
import random

import pytest

from tests.archive.fights import aol, fight, pidgin, run, save

SCENE = fight(1, rounds=8)
ROLLS = [place for place, (speaker, _) in enumerate(SCENE) if speaker == "OnlineHost"]
SUMS = [place for place, (_, words) in enumerate(SCENE) if " = " in words]


def compared(a, b):
    save({"a.log": a, "b.log": b})
    result = run("compare", "a.log", "b.log", "--format", "json")
    found = json.loads(result.stdout)
    assert result.exit_code == bool(found["differences"])
    return found


def differences(a, b):
    return [
        (found["kind"], found["a"] and found["a"]["line"], found["b"] and found["b"]["line"])
        for found in compared(aol(a), aol(b))["differences"]
    ]


def replaced(place, *lines):
    return [*SCENE[:place], *lines, *SCENE[place + 1 :]]


def test_other_formats_clocks_and_join_times_are_no_difference():
    ours = pidgin(SCENE[:-9], start=23 * 3600 + 3500)
    theirs = "".join(
        f"<b>{who}<!-- ({(n * 7 + 3500) // 3600 + 2}:{(n * 7 + 3500) // 60 % 60:02}:{(n * 7 + 3500) % 60:02} AM)-->"
        f"</b>: {words}<BR>\n"
        for n, (who, words) in list(enumerate(SCENE))[20:]
    )
    found = compared(ours, f"<HTML><BODY>{theirs}</BODY></HTML>")
    assert found["differences"] == []
    assert found["a"]["before"] == [2, 21]
    assert found["b"]["after"]
    assert found["clock_ahead"] == 3 * 3600
    assert "B's clock is 3 hours ahead of A's." in run("compare", "a.log", "b.log").stdout


@pytest.mark.parametrize("place", [ROLLS[0], ROLLS[9], ROLLS[-1]])
def test_an_altered_roll_is_shown_from_both_copies(place):
    altered = ("OnlineHost", SCENE[place][1].rpartition(" ")[0] + " 99")
    assert differences(SCENE, replaced(place, altered)) == [("changed", place + 1, place + 1)]
    text = run("compare", "a.log", "b.log").stdout
    assert "differ in 1 roll and 0 other lines" in text
    assert SCENE[place][1] in text
    assert altered[1] in text


def test_an_altered_first_or_last_line_of_a_shorter_copy_is_not_taken_for_its_join_time():
    theirs = SCENE[SUMS[1] : SUMS[5] + 1]
    theirs[0], theirs[-1] = ((who, words + "0") for who, words in (theirs[0], theirs[-1]))
    assert differences(SCENE, theirs) == [("changed", SUMS[1] + 1, 1), ("changed", SUMS[5] + 1, len(theirs))]


def test_missing_and_added_lines():
    assert differences(SCENE, replaced(ROLLS[4])) == [("only_a", ROLLS[4] + 1, None)]
    added = replaced(30, SCENE[30], ("DM Rook", "I'll allow it"))
    assert differences(SCENE, added) == [("only_b", None, 32)]


def test_words_put_in_another_mouth():
    assert differences(SCENE, replaced(SUMS[2], ("DM Rook", SCENE[SUMS[2]][1]))) == [("changed", *[SUMS[2] + 1] * 2)]


def test_a_roll_by_a_look_alike_differs_from_the_hosts():
    assert differences(SCENE, replaced(ROLLS[3], ("0nlineHost", SCENE[ROLLS[3]][1])))[0][0] == "changed"


def test_lag_between_two_people_is_no_difference_but_one_persons_rolls_keep_their_order():
    def with_lines(*lines):
        return [*SCENE[:20], *lines, *SCENE[20:]]

    talk = [("Ana", "brb, the kettle"), ("Bo", "is anyone healing?")]
    assert differences(with_lines(*talk), with_lines(*talk[::-1])) == []
    rolls = [("OnlineHost", f"Ana rolled 1 12-sided die: {face}") for face in (2, 11)]
    assert [kind for kind, *_ in differences(with_lines(*rolls), with_lines(*rolls[::-1]))] == ["moved"]


def test_markup_case_and_another_name_for_one_person_are_no_difference():
    theirs = [(who.replace("DM Rook", "rookery77"), words.replace("::", "*").upper()) for who, words in SCENE]
    found = compared(aol(SCENE), aol(theirs))
    assert found["differences"] == []
    assert found["names"] == [{"a": "DM Rook", "b": "rookery77"}]


@pytest.mark.parametrize("seed", range(20))
def test_every_roll_that_is_cut_out_is_found_and_nothing_else(seed):
    scene = fight(seed, rounds=30)
    rolls = [place for place, (who, _) in enumerate(scene) if who == "OnlineHost" and 60 < place < len(scene) - 60]
    cut = set(random.Random(seed).sample(rolls, 5))
    theirs = [line for place, line in enumerate(scene) if place not in cut][seed:]
    assert differences(scene, theirs) == [("only_a", place + 1, None) for place in sorted(cut)]


def test_different_scenes_are_refused():
    save({"a.log": aol(SCENE), "b.log": aol(fight(2, ("Cy", "Di"), dm="GM Wren"))})
    result = run("compare", "a.log", "b.log")
    assert result.exit_code == 2
    assert "too little in common" in result.stderr


def test_a_copy_that_cannot_be_read_is_named():
    save({"a.log": aol(SCENE)})
    result = run("compare", "a.log", "gone.log")
    assert (result.exit_code, result.stderr) == (2, "auditor: gone.log: there is no such file\n")


def test_a_file_name_stays_text():
    save({"a.log": aol(SCENE), "\x1b[31m.log": aol(SCENE)})
    assert "\ufffd[31m.log" in run("compare", "a.log", "\x1b[31m.log").stdout

"""Written sums: their terms, their results, and whether they add up."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from grammars.sums import find_sums
from grammars.words import words_of

seeded = settings(max_examples=200, deadline=None, database=None)


def read(text):
    return [(str(written), written.result, written.adds_up()) for written in find_sums(text)]


@pytest.mark.parametrize(
    ("text", "terms", "result"),
    [
        ("8+3+2=13", "8 + 3 + 2", 13),
        ("8 rank + 3 flail + 2 str = 13 damage", "8 + 3 + 2", 13),
        ("8 (rank) + 3 [flail] + 2 (str) -> 13", "8 + 3 + 2", 13),
        ("8 plus 3 plus 2 makes 13", "8 + 3 + 2", 13),
        ("8x2 + 3 = 19", "8 x 2 + 3", 19),
        ("8 × 2 − 3 = 13", "8 x 2 - 3", 13),
        ("8 doubled + 3 = 19", "8 x 2 + 3", 19),
        ("8 + 3 x 1.5 = 12", "8 + 3 x 1.5", 12),
        ("(8 + 3) x 2 = 22", "8 + 3 x 2", 22),
        ("4 - 6 armor = 0", "4 - 6", 0),
        ("8 + 3 + 2", "8 + 3 + 2", None),
    ],
)
def test_a_right_sum(text, terms, result):
    assert read(text) == [(terms, result, True)]


@pytest.mark.parametrize(("result", "right"), [(5, False), (6, True), (7, True), (8, False)])
def test_a_half_may_be_rounded_either_way(result, right):
    assert read(f"13 / 2 = {result}") == [("13 x 0.5", result, right)]


def test_each_step_of_a_chain_is_held_against_the_figure_stated_before_it():
    first, second = find_sums("8 + 3 + 2 = 15, less 4 armor is 11")
    assert (first.value, first.result, first.adds_up(), first.strict) == (13, 15, False, True)
    assert (str(second), second.adds_up(), second.strict, second.previous) == ("15 - 4", True, False, first)


def test_two_sums_in_a_line_stay_apart():
    assert read("11 + 3 = 14 to hit. 6 + 2 = 9 damage") == [("11 + 3", 14, True), ("6 + 2", 9, False)]


def test_a_term_keeps_its_label_and_its_place():
    text = "so 8 rank + 3 flail - 2 shaken = 9"
    (written,) = find_sums(text)
    assert [(term.value, term.label) for term in written.terms] == [(8, ("rank",)), (3, ("flail",)), (-2, ("shaken",))]
    assert [words_of(text)[part.index] for part in (*written.terms, written)] == ["8", "3", "2", "9"]


@pytest.mark.parametrize("text", ["12/30", "1d8+2", "back at 9:30 - sorry", "hp = 14", "dc 14, 22 hp", "a + b = c"])
def test_figures_that_are_no_sum(text):
    assert read(text) == []


PIECES = "0 2 17 1.5 + - x / = ( ) , . half doubled is so axe 1d8"
TERMS = st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(1, 99)), min_size=1, max_size=6)


@seed(1)
@seeded
@given(
    first=st.integers(1, 99),
    rest=TERMS,
    label=st.sampled_from(["", " str", " (bonus)", " from the flail"]),
    signs=st.sampled_from([("+", "-"), (" + ", " - "), (" plus ", " minus ")]),
    equals=st.sampled_from(["=", " = ", " -> ", " equals "]),
    error=st.integers(0, 9),
)
def test_a_sum_is_read_back_and_adds_up_only_to_its_total(first, rest, label, signs, equals, error):
    values = [first, *(sign * size for sign, size in rest)]
    stated = max(sum(values), 0) + error
    text = f"{first}{label}" + "".join(f"{signs[sign < 0]}{size}{label}" for sign, size in rest) + f"{equals}{stated}"
    (written,) = find_sums(f"ok, {text} damage")
    assert ([term.value for term in written.terms], written.result) == (values, stated)
    assert written.adds_up() == (error == 0)


@seed(1)
@seeded
@given(st.lists(st.sampled_from(PIECES.split()), max_size=40))
def test_any_jumble_gives_sums_whose_figures_are_in_the_line(words):
    for written in find_sums(" ".join(words)):
        assert all(int(words[term.index]) == abs(term.value) for term in written.terms)
        assert written.result is None or int(words[written.index]) == written.result

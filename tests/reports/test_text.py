import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.reports.screen import Screen
from auditor.reports.text import bbcode_text, listed, markdown_text, printable


@given(st.text(st.characters()))
def test_printable_text_can_be_encoded_and_moves_no_cursor(text):
    assert not re.search(rb"[\x00-\x1f\x7f]|\xc2[\x80-\x9f]", printable(text).encode())


def test_ordinary_text_is_left_alone():
    line = "[9:41 PM] Zoë 狼: (3 + 4 = 7) 12/30"
    assert printable(line) == bbcode_text(line) == line


@pytest.mark.parametrize(
    "active", ["[b]", "[/quote]", "[URL=x]", "[*]", "<img", "@everyone", "http://x", "www.x", "&lt;"]
)
def test_bbcode_text_looks_the_same_and_does_nothing(active):
    assert active not in bbcode_text(active)
    assert bbcode_text(active).replace("\u200b", "") == active


def test_markdown_text_escapes_markup():
    assert markdown_text(r"*a* _b_ `c` ~~d~~ [1](2) \ ||e||") == r"\*a\* \_b\_ \`c\` \~\~d\~\~ \[1\](2) \\ \|\|e\|\|"


@pytest.mark.parametrize(("items", "words"), [("", ""), ("a", "a"), ("abc", "a, b and c"), ("abcd", "a, b and 2 more")])
def test_lists(items, words):
    assert listed(items, 2) == words


def test_a_screen_wraps_under_the_first_word_and_shows_no_escape_code():
    screen = Screen(width=40)
    screen.write("one two three four five six seven eight \x1b[2J", lead="Rule  ")
    assert str(screen) == "Rule  one two three four five six seven\n      eight \ufffd[2J\n"

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyparsing import ParseException

from auditor.readers.chat import rows_of
from auditor.transcript import Notice
from grammars.chat import FIELDS, LINE
from tests.readers.reading import events, log_of, said

EVENING = 21 * 3600 + 41 * 60
SHAPES = [
    ("Mira Vale: {}", None),
    ("Mira Vale:\t{}", None),
    ("Mira Vale : {}", None),
    ("<Mira Vale> {}", None),
    ("Mira Vale [9:41 PM]: {}", EVENING),
    ("Mira Vale [9:41 P.M.]:\t{}", EVENING),
    ("Mira Vale(9:41:07 pm): {}", EVENING + 7),
    ("Mira Vale (11/21/2013 9:41:07 PM): {}", EVENING + 7),
    ("(21:41:07) Mira Vale: {}", EVENING + 7),
    ("(2008-01-15 21:41:07) Mira Vale: {}", EVENING + 7),
    ("(15.01.2008 21.41.07) Mira Vale: {}", EVENING + 7),
    ("[21:41] Mira Vale: {}", EVENING),
    ("[9:41PM]Mira Vale: {}", EVENING),
    ("[9:41p] Mira Vale: {}", EVENING),
    ("[9:41 PM EST] Mira Vale: {}", EVENING),
    ("[Tue Jan 15 21:41:07] Mira Vale: {}", EVENING + 7),
    ("[Jan 15, 2008, 9:41 PM] Mira Vale: {}", EVENING),
    ("[2008-01-15T21:41:07Z] Mira Vale: {}", EVENING + 7),
    ("9:41 PM Mira Vale: {}", EVENING),
    ("9:41pm - Mira Vale: {}", EVENING),
    ("[21:41] <@Mira Vale> {}", EVENING),
    ("21:41 < Mira Vale> {}", EVENING),
    ("Jan 05 21:41:07 <Mira Vale>\t{}", EVENING + 7),
    ("2008-01-15 21:41:07\tMira Vale\t{}", EVENING + 7),
]


@pytest.mark.parametrize(("shape", "clock"), SHAPES)
@pytest.mark.parametrize("text", ["::draws her blade::", "meet at 9:30 (ok): yes", "2* vs 1*", "*grins*"])
def test_line_shapes(shape, clock, text):
    [message] = log_of(shape.format(text)).messages
    assert (message.speaker, message.parts, message.clock) == ("Mira Vale", [(1, text)], clock)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.sampled_from(SHAPES), st.text(" \t:<>()[]*019APMa.-/", max_size=12), st.integers(0, 30))
def test_the_shortcut_gives_what_the_grammar_gives(shape, noise, place):
    line = shape[0].format("hello")
    line = (line[:place] + noise + line[place:]).strip()
    try:
        parsed = LINE.parse_with_tabs().parse_string(line)
        expected = tuple(parsed.get(field) or None for field in FIELDS)
    except ParseException:
        expected = (None,) * 5 + (line or None,)
    assert tuple(field or None for field in rows_of([line])[0]) == expected


def test_wrapped_lines_are_one_part():
    text = "[9:41] Mira: ::swings and\nshouts::\n\nDamage: 7\n[9:42] Tor: ouch"
    assert said(text) == [("Mira", "::swings and shouts:: Damage: 7"), ("Tor", "ouch")]


@pytest.mark.parametrize(
    "wrapped", ["and then she cries: die", "Focused Strike: on)", "CM: Oxfall)", "at the ogre::", "ogre rolls over"]
)
def test_a_wrapped_line_without_stamps_is_nobody_new(wrapped):
    start = "she runs the whole length of the hall with her sword held high (using"
    assert said(f"Mira: hi\nTor: hi\nMira: {start}\n{wrapped}\nTor: ow")[2] == ("Mira", f"{start} {wrapped}")


def test_someone_who_speaks_once_is_a_speaker():
    assert said("Mira: hi\nMira: anyone?\nbig bad bo: brb")[2] == ("big bad bo", "brb")


def test_a_wrapped_host_line():
    text = "OnlineHost: Mira rolled 3\n52-sided dice: 41 9\n12\nMira: ok"
    assert events(text) == ["Mira 3d52 41 9 12", "Mira: ok"]


@pytest.mark.parametrize("emote", ["(00:00:05) ***Tor the Ox staggers", "[00:00] * Tor the Ox staggers"])
def test_emotes(emote):
    assert said(f"{emote}\n(00:01:00) Tor the Ox: ow")[0] == ("Tor the Ox", "::staggers::")


def test_a_system_line_with_a_colon_is_not_a_speaker():
    assert said("[21:17:30] Bo: go\n[21:17:35] Ana spins the bottle: Bo") == [("Bo", "go")]


@pytest.mark.parametrize("stamp", ["", "[7:49 PM] "])
def test_a_star_roll_belongs_to_the_one_it_names(stamp):
    text = f"{stamp}GM: go\n{stamp}Old Wren rolls Might 3: ★★☆\n{stamp}GM: hit"
    assert said(text)[1] == ("Old Wren", "rolls Might 3: ★★☆")


def test_notices():
    log = log_of(
        'OnlineHost: *** You are in "Broken Lance". ***\nOnlineHost: Mira Vale has entered the room.\n'
        "(21:00:00) Mira Vale: hi\n(21:00:01) Tor is now known as Tor9.\n(21:00:02) Tor9 left the room.\n"
        "[21:01] *** Bo (bo@example.org) has joined #inn\n21:02 -!- Bo [bo@example.org] has quit [Ping timeout: 4]"
    )
    assert log.count == 1
    assert log.notices == [
        Notice(1, "other"),
        Notice(2, "entered", "Mira Vale"),
        Notice(4, "renamed", "Tor", "Tor9"),
        Notice(5, "left", "Tor9"),
        Notice(6, "entered", "Bo"),
        Notice(7, "left", "Bo"),
    ]


def test_midnight_turns_the_day():
    log = log_of("Conversation with inn at 2006-12-21 23:58:06 on me (aim)\n(23:59:40) Tor: a\n(00:00:05) Tor: b")
    assert [m.day for m in log.messages] == [date(2006, 12, 21), date(2006, 12, 22)]
    assert log.set_aside == {1: "title"}


def test_the_day_comes_from_a_heading_or_the_file_name_or_is_unknown():
    assert log_of("Session Start (AIM - a:b): Mon Sep 12 18:44:17 2005\n[18:44] Tor: a").day == date(2005, 9, 12)
    assert log_of("[18:44] Tor: a", "2006-12-21.223606.txt").day == date(2006, 12, 21)
    assert log_of("[18:44] Tor: a").day is None


@pytest.mark.parametrize(
    ("stamps", "first"),
    [
        (["01/12/2020 21:00", "30/12/2020 21:00", "13/1/2021 21:00"], date(2020, 12, 1)),
        (["01/12/2020 21:00", "02/12/2020 21:00"], date(2020, 12, 1)),
        (["01/12/2020 9:00 PM"], date(2020, 1, 12)),
        (["01/12/2020 21:00"], None),
    ],
)
def test_one_order_of_day_and_month_for_a_file(stamps, first):
    assert log_of("\n".join(f"({stamp}) Tor: {n}" for n, stamp in enumerate(stamps))).day == first


def test_twelve_hour_stamps_are_marked():
    assert all(m.twelve_hour for m in log_of("[12:59] Tor: a\n[1:00] Tor: b").messages)
    assert not any(m.twelve_hour for m in log_of("[12:59] Tor: a\n[13:00] Tor: b").messages)


def test_one_spelling_for_each_speaker():
    text = "Mira Vale: a\nMIRAVALE: b\nOnline Host: miravale has rolled 1 20-Sided Dice: 4"
    assert events(text) == ["Mira Vale: a", "Mira Vale: b", "Mira Vale 1d20 4"]


def test_stamps_switched_off_midway():
    text = "[9:41] Mira: a\n[9:42] Tor: b\nMira: c\nTor: d\nMira: e\nTor: f"
    assert [words for _, words in said(text)] == list("abcdef")


def test_an_earlier_chat_pasted_in_is_quoted():
    earlier = "(21:00:00) OnlineHost: Bo rolled 1 20-sided die: 12\n(21:00:09) Bo: 15 hit\n"
    for paste in (f"you missed:\n{earlier}", earlier):
        text = f"{earlier}(21:05:00) Ana: {paste}(21:06:00) Bo: ty"
        assert [e for e in events(text) if not e.startswith("Ana: you")] == ["Bo 1d20 12", "Bo: 15 hit", "Bo: ty"]


def test_an_earlier_chat_without_stamps_pasted_in_is_quoted():
    earlier = "OnlineHost: Bo rolled 1 20-sided die: 12\nBo: 15 hit\nOnlineHost: Bo rolled 1 6-sided die: 2\n"
    assert events(f"Ana: go\n{earlier}Ana: {earlier}Bo: ty") == [
        "Ana: go",
        "Bo 1d20 12",
        "Bo: 15 hit",
        "Bo 1d6 2",
        "Bo: ty",
    ]


def test_the_same_roll_twice_in_one_minute_is_two_rolls():
    assert events("[9:41 PM] OnlineHost: Bo rolled 1 6-sided die: 2\n" * 2) == ["Bo 1d6 2"] * 2


def test_a_wrapped_emote_closes_at_its_end():
    assert said("(00:00:05) ***Tor staggers and\nfalls")[0] == ("Tor", "::staggers and falls::")


def test_a_monsters_figures_on_a_wrapped_line_are_not_a_speaker():
    assert said("DM: It wakes.\nOgre: 40 HP, DC 12\nMira: eek")[0] == ("DM", "It wakes. Ogre: 40 HP, DC 12")

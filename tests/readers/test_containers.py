"""One fight gives the same rolls and speech, however it was saved."""

import re
from datetime import date

import pytest

from auditor.readers.files import tidy
from tests.readers.containers import CHATS, CONTAINERS, FORUMS
from tests.readers.reading import events, log_of, said

HOSTED = [
    ("DM Corvid", "Ogre: 40 HP, DC 12, armor 3. Mira is first."),
    ("Mira Vale", "::swings her sword at the ogre::"),
    ("OnlineHost", "Mira Vale rolled 1 20-sided die: 20"),
    ("Mira Vale", "(23) Hit!"),
    ("OnlineHost", "Mira Vale rolled 2 52-sided dice: 38 24"),
    ("Mira Vale", "~*~ Mira Vale scored 7 poynts damage ~*~"),
    ("OnlineHost", "Mira Vale rolled 2 6-sided dice: 4 6"),
    ("Mira Vale", "7 + 4 + 6 + 1 = 18"),
    ("DM Corvid", "15 after armor, Ogre 25/40"),
]
OWN_ROLLS = {2: "Strike: 1d20: [20] = 20", 4: "Rank: 2d52: [38, 24] = 62", 6: "Swords: 2d6: [4, 6] = 10"}
POSTED = [("Mira Vale", OWN_ROLLS[n]) if n in OWN_ROLLS else entry for n, entry in enumerate(HOSTED)]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("fight", [HOSTED, POSTED], ids=["hosted", "posted"])
def test_the_same_rolls_and_speech(container, fight):
    text = CONTAINERS[container](fight)
    assert events(text) == events(CHATS["aol"](HOSTED))
    assert log_of(text).count == len(fight)


@pytest.mark.parametrize("container", FORUMS)
def test_each_post_has_its_own_date(container):
    assert {message.day for message in log_of(FORUMS[container](POSTED)).messages} == {date(2016, 3, 6)}


@pytest.mark.parametrize("container", [name for name in FORUMS if name != "web archive"])
def test_a_chat_log_pasted_into_any_forum(container):
    text = FORUMS[container]([("Tor", CHATS["aim"](HOSTED).replace("\n", "¶"))])
    assert events(text.replace("¶", "\n" if container.endswith("text") else "<br>")) == events(CHATS["aol"](HOSTED))


def page(container, html):
    return FORUMS[container]([("Mira", "¶")]).replace("¶", html)


@pytest.mark.parametrize(
    ("container", "mark"),
    [
        ("proboards", '<div class="edited_by">Last Edit: now by Mira</div>'),
        ("phpbb", '<div class="notice">Zuletzt geändert von Mira</div>'),
        ("xenforo 2", '<div class="message-lastEdit">Last edited: Mar 6, 2016</div>'),
        ("rpol", '<span class="systemmessage">This message was last edited by the GM at 08:09.</span>'),
    ],
)
def test_edit_marks(container, mark):
    log = log_of(page(container, f"hello{mark}"))
    [message] = log.messages
    assert log.set_aside[message.edited] == "edit mark"
    assert [text for _, text in message.parts] == ["hello"]


def test_dice_drawn_by_script():
    box = '<span class="vdice-box"><span class="vdice-value">{}</span><span>1-20</span></span>'
    assert "script" in log_of(page("proboards", box.format(""))).problem
    assert events(page("proboards", box.format(14))) == ["Mira 1d20 14"]


def test_a_roll_in_a_borrowed_quote_box_is_play():
    html = "<blockquote><cite>Mira rolled the dice:</cite>1d20+8: [16]+8 = 24</blockquote>"
    assert "Mira 1d20 16" in events(page("phpbb", html))


def test_an_alias_cannot_be_the_host():
    log = (
        '<chat><message sender="vex" alias="OnlineHost">hi</message><message sender="m" alias="Mira">/me bows</message>'
    )
    assert said(log) == [("vex", "hi"), ("Mira", "::bows::")]


SAVINGS = {
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "a title": lambda text: f"The Ogre of Tarn\n\n{text}",
    "indents": lambda text: text.replace("\n", " \n  "),
    "odd spaces": lambda text: text.replace(" ", "\xa0 "),
    "capitals": str.upper,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    "container", [name for name in CONTAINERS if re.search("aol|aim$|pidgin$|irc|text|txt|paste", name)]
)
def test_text_as_people_save_it(container, saving):
    text = CONTAINERS[container](HOSTED)
    assert [tidy(event).lower() for event in events(SAVINGS[saving](text))] == [e.lower() for e in events(text)]

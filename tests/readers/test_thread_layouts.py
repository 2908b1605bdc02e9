"""Copied threads whose names stand on lines of their own, where nothing parts a header from the posts around it."""

import pytest

from auditor.errors import InputError
from tests.readers.reading import log_of, said

NAME_ABOVE = [
    "{who}\nTuesday at 7:2{n} PM\n#{n}",
    "{who}\n{n} minutes ago\n#{n}",
    "{who}\nMember\nJan 8, 2018\n#{n}",
    "{who}\nPosted August 4, 2020",
    "{who}\nPosted August 4 (edited)",
    "{who}\nPosted 14 May 2016 - 08:1{n} PM",
    "{who}\nRe: Round 2\n« Reply #{n} on: 12 November 2011, 19:48:03 » Quote",
    "{who}\n« Reply #{n} on: Today at 10:15:22 AM »",
    "{who}\n6 March 2016, 21:0{n}",
    "Post by {who}\n6 March 2016, 21:0{n}",
    "{who}\nAug '20",
]
NAME_BELOW = [
    "09-14-2008, 04:3{n} PM #{n}\n{who}\nSenior Member\nJoin Date: Feb 2005\nPosts: 1,208",
    "Yesterday, 04:3{n} PM\n#{n}\n{who}\nPosts: 8",
    "12th March 2010, 14:0{n} #{n}\n{who}\nReferee",
    "#{n} 05.06.2014, 18:2{n}\n{who}",
    "2016-03-06 21:0{n}\n{who}",
    "#{n} Oct 22, 2022\n{who} said:",
    "09-14-2008, 04:3{n} PM Post: #{n}\n{who}",
    "« Reply #{n} on: June 05, 2014, 08:12:40 PM »\n{who}",
]
ONE_LINE = [
    "{who} Feb 9, 2017, 03:1{n} pm | Flag | List | Reply",
    "{who}, 6 March 2016 at 21:0{n}",
    "RE: The Stair - {who} - 03-06-2016 09:0{n} PM",
    "« Reply #{n} on: August 19, 2012, 03:14:09 PM by {who} »",
    "#{n} {who}, Mar 7, 2018",
    "#{n} Posted by {who} 14 November 2017 - 08:0{n} PM",
    "On 6 March 2016 at 21:0{n}, {who} wrote:",
    "=== {who} | Post {n} | 2016-03-06 21:0{n} ===",
]
LAYOUTS = NAME_ABOVE + NAME_BELOW + ONE_LINE
PEOPLE = ["Mira Vale", "tor_9", "GM", "Mira Vale"]


def thread_of(layout, body, people=PEOPLE, gap="\n"):
    return gap.join(f"{layout.format(who=who, n=n)}\n{body}" for n, who in enumerate(people, 1))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "edge",
    [
        "Location: 12",
        "Location: chest",
        "Location 5",
        "Points: 3",
        "loc 4 left leg",
        "Miss",
        "Over to you",
        "Joined the fray",
        "Mira waits",
        "Sword 41",
        "17",
        "★★☆",
        "Hits the guest",
        "Shoves the other player",
    ],
)
def test_a_posts_first_and_last_lines_are_its_own(layout, gap, edge):
    text = thread_of(layout, f"{edge}\nThe ogre roars at them all.\n{edge}", gap=gap)
    log = log_of(text)
    assert [message.speaker for message in log.messages] == PEOPLE
    assert not log.problem
    # Mira ends both her posts alike, and so may seem to have a signature.
    assert edge not in [log.lines[line - 1] for line, what in log.set_aside.items() if what != "signature"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["sunny_d20", "Critical Hit", "Old Keeper", "New Player", "Logan"])
def test_a_name_may_look_like_play_or_a_title(layout, name):
    people = ["Mira", name, "Mira"]
    assert [who for who, _ in said(thread_of(layout, "She waits, and waits.", people))] == people


def test_a_whole_short_post_is_not_the_next_name():
    assert said(thread_of(NAME_ABOVE[0], "over to you", ["Mira", "Tor"]))[1] == ("Tor", "over to you")


def test_a_title_of_ones_own_is_not_the_name():
    layout = "{who}\nQueen of Knives\nMar 6, 2016\n#{n}"
    assert [who for who, _ in said(thread_of(layout, "She waits.\nOver to you", ["Mira", "Tor"]))] == ["Mira", "Tor"]


def test_the_first_post_of_an_smf_thread():
    text = "Mira\nThe Stair\n« on: May 02, 2012 »\nShe waits.\nTor\nRe: The Stair\n« Reply #1 on: May 02, 2012 »\nHa."
    assert said(text) == [("Mira", "She waits."), ("Tor", "Ha.")]


def test_the_line_under_a_paizo_name_is_not_play():
    assert said("Mira Feb 9, 2017, 03:12 pm\nFemale Elf | HP 3/12\nShe waits.") == [("Mira", "She waits.")]


@pytest.mark.parametrize(
    "mention", ["The notice\nPosted August 4, 2020", "Fall of Tarn Feb 9, 2017, 03:12 pm", "Diary\nMarch 6, 2016"]
)
def test_a_date_within_a_post_starts_no_post(mention):
    assert len(said(f"Post by Mira on Aug 14, 2012\nShe reads.\n{mention}\nIt is torn.")) == 1


@pytest.mark.parametrize("heading", ["Part {n}\nMarch 6, 2016 9:0{n} PM", "Night {n} March 6, 2016 9:0{n} PM"])
def test_a_chat_with_dated_headings_is_a_chat(heading):
    assert log_of(thread_of(heading, "Mira: ::swings::\nTor: ::ducks::\nMira: 14")).format == "chat"


@pytest.mark.parametrize(
    "text",
    [
        "Mira Vale\nBorn\nMarch 3, 1990\nA tall woman.\nKnighted\nJune 9, 2011\nShe has two swords.",
        "Mira\nMember\nShe swings.\nMira, May 15, 2018 #1\nTor\nMember\nHe ducks.\nTor, May 15, 2018 #2",
    ],
)
def test_other_texts_with_dates_are_refused(text):
    with pytest.raises(InputError, match="layout"):
        log_of(text)


def test_a_vbulletin_quote_is_not_play():
    first = "#1 03-06-2016, 09:01 PM\nMira\nShe swings at the ogre.\n1d20=14\n"
    quote = "Quote:\nOriginally Posted by Mira View Post\nShe swings at the ogre.\n1d20=14\n"
    assert said(f"{first}#2 03-06-2016, 09:02 PM\nTor\n{quote}A hit.")[1] == ("Tor", "A hit.")


@pytest.mark.parametrize(("quoter", "rolls"), [("Tor", 1), ("Mira", 2)])
def test_a_quote_with_no_heading_is_someone_elses_words_with_their_roll(quoter, rolls):
    post = "Posted May 5, 2022\nShe swings at the ogre.\n1d20=14\n"
    assert sum(words.count("1d20") for _, words in said(f"Mira\n{post}{quoter}\n{post}That hits.")) == rolls

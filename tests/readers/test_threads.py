from datetime import date

import pytest

from auditor.readers import join, read_post
from auditor.script import Origin, script_of
from tests.readers.reading import events, log_of, rolls, said, thread

ROLL = "Strike: 1d20+3 17 [1d20=14]"


@pytest.mark.parametrize(
    "header",
    [
        "Post by Mira Vale on Mar 6, 2016 5:45:50 GMT -5",
        "Post by Mira Vale on Mar 6, 2016 at 5:45am",
        "Re: The Stair\nby Mira Vale » Sun Mar 06, 2016 5:45 am",
        "User avatar\nMira Vale\nPosts: 12\nJoined: 2010\nRe: The Stair\nQuote\nPostby Mira Vale » 06 Mar 2016, 05:45",
        "Beitrag von Mira Vale » So 6. Mär 2016, 05:45",
        "par Mira Vale » dim. 6 mars 2016 05:45",
        "Mira Vale\nWell-known member\nMar 6, 2016\n#42",
        "M\nMira Vale\nQueen of Knives\nStaff member\nMar 6, 2016\nAdd bookmark\nHighlight\n#1,042",
        "Mira Vale\nMember\nJoined\nMay 1, 2011\nMessages\n1,200\nReaction score\n88\nMar 6, 2016 at 5:45 AM\n#42",
        "Mira Vale\nSenior Member\nAvignon, France\nMay 14, 2014\n1,490\nMar 6, 2016\n#2",
        "Mira Vale\nplayer, 889 posts\nHP 6/12\nSun 6 Mar 2016\nat 05:45\n• msg #3",
        "Mira Vale\nplayer, 889 posts\nSun 6 Mar 2016\nat 05:45",
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_headers(header, gap):
    text = f"{header}\nShe swings at the ogre.{gap}{header}\nShe misses it."
    assert said(text) == [("Mira Vale", "She swings at the ogre."), ("Mira Vale", "She misses it.")]
    assert log_of(text).day == date(2016, 3, 6)


@pytest.mark.parametrize(
    "quote",
    [
        f"Mira wrote:\n{ROLL}\n\n",
        f"Mira wrote:\nShe swings at the ogre.\n\n{ROLL}\n",
        f"Mira wrote:She swings at the ogre.\n{ROLL}\n",
        f"Mira wrote: ↑Sun Mar 06, 2016 5:45 am\n{ROLL}\n",
        f"Aug 14, 2012 19:00:50 GMT -5 Mira said:\nShe swings...\n{ROLL}\n",
        "Mira said:\n1d20+3 23 [1d20=20] as it was before her edit\nClick to expand...\n",
        "Bo wrote:\nFrom the page before: 1d6=4\nand 1d8=2\n\n",
        f'[quote="Mira"]\n[quote]1d6=4[/quote]\n\n{ROLL}[/quote]',
        f"Quote from: Mira on August 14, 2012\n{ROLL}\n",
        f"> {ROLL}\n",
    ],
)
def test_quotes_are_not_play(quote):
    log = thread(("Mira", f"She swings at the ogre.\n{ROLL}"), ("GM", f"{quote}Hit.\nClaw: 1d4=2"))
    assert events(log)[2:] == ["GM: Hit.", "GM 1d4 2"]


def test_narration_is_not_a_quote():
    assert len(events(thread(("Mira", 'Mira said:\n"Die!"\n1d6=4')))) == 3


def test_markup_goes_and_spoilers_stay():
    body = "[b]Hit[/b] for [s][b]12[/b][/s]**14**, *grins* ::bows:: 2* vs 1*\n[spoiler=Rolls]1d6=4[/spoiler]"
    assert events(thread(("Mira", body))) == ["Mira: Hit for 14, *grins* ::bows:: 2* vs 1*", "Mira 1d6 4"]


@pytest.mark.parametrize(
    "signature",
    [
        "_________________\nBest hit: 41 damage",
        "Last Edit: Aug 14, 2012 19:24:02 GMT -5 by Mira\nBest roll: 1d20=20",
        "Mira | Amber | 2d56 | 33 HP",
        "OnlineHost: Mira rolled 2 95-sided dice: 1 1 <-- never forget",
    ],
)
def test_signatures(signature):
    assert events(thread(("Mira", f"She waits.\n{signature}"))) == ["Mira: She waits."]


def test_a_repeated_ending_is_a_signature_unless_it_is_play():
    boast = "Personal best: 41 damage in one swing."
    assert events(thread(("Mira", f"a\n{boast}"), ("Mira", f"b\n{boast}"))) == ["Mira: a", "Mira: b"]
    assert len(rolls(thread(("Mira", f"a\n{ROLL}"), ("Mira", f"b\n{ROLL}")))) == 2


def test_rolls_under_a_dividing_line_are_play():
    assert len(rolls(thread(("Mira", f"She swings.\n__________\n{ROLL}")))) == 1


def test_edits_are_noted():
    log = log_of(thread(("Mira", "a\nLast edited by Mira on Sat Apr 16, 2016 5:49 pm, edited 1 time in total.")))
    assert log.messages[0].edited == 3


@pytest.mark.parametrize("stamp", ["", "[9:31 PM] "])
def test_a_pasted_chat_log(stamp):
    chat = "".join(f"{stamp}{line}\n" for line in ["Bo: ::hits::", "OnlineHost: Bo rolled 1 20-sided die: 9", "Bo: 12"])
    text = thread(("Mira", f"Here is the log:\n{chat}\nWas that right?"), ("GM", f"{chat}\nYes."))
    assert events(text) == [
        "Mira: Here is the log:",
        "Bo: ::hits::",
        "Bo 1d20 9",
        "Bo: 12",
        "Mira: Was that right?",
        "GM: Yes.",
    ]
    assert rolls(text)[0].origin is Origin.ROLLER
    assert log_of(text).count == 2
    assert [m.pasted_in for m in log_of(text).messages] == [None, 1, 1, 1, None]


def test_a_host_line_in_ones_own_post_is_a_pasted_roll():
    text = thread(("Mira", "She swings.\nOnlineHost: Mira rolled 1 20-sided die: 9\nGlaive: 12 to hit"))
    assert events(text) == ["Mira: She swings.", "Mira 1d20 9", "Mira: Glaive: 12 to hit"]
    assert rolls(text)[0].origin is Origin.TYPED


def test_dice_tags_without_results_are_a_problem():
    assert "script" in log_of(thread(("Mira", 'She swings. [roll range="1-20"]'))).problem


def test_a_post_with_no_header():
    assert [roll.roller for roll in script_of(read_post(ROLL.encode(), "Mira")).rolls] == ["Mira"]


def posts_at(*minutes):
    return log_of("\n".join(f"by Mira » 06 Mar 2016 05:{minute:02}\nword {minute}" for minute in minutes))


def words_of(log):
    return [log.lines[line - 1] for message in log.messages for line, _ in message.parts]


def test_pages_are_joined_in_order_and_shared_posts_count_once():
    log = join([("two", posts_at(1, 3, 4)), ("one", posts_at(1, 2, 3))])
    assert words_of(log) == ["word 1", "word 2", "word 3", "word 4"]
    assert log.count == 4


def test_a_dice_thread_is_merged_by_time_and_lines_are_traced():
    log = join([("story", posts_at(1, 5)), ("dice", posts_at(3, 7))])
    assert words_of(log) == ["word 1", "word 3", "word 5", "word 7"]
    assert [log.locate(m.parts[0][0]) for m in log.messages] == [("story", 2), ("dice", 2), ("story", 4), ("dice", 4)]


def test_files_without_times_keep_their_order_and_their_short_lines():
    log = join([("a", log_of("Bo: hit\nAna: ow\nBo: ha")), ("b", log_of("Bo: ha\nAna: go\nBo: hit"))])
    assert words_of(log) == ["Bo: hit", "Ana: ow", "Bo: ha", "Ana: go", "Bo: hit"]


def test_a_repeated_declaration_is_not_a_signature():
    assert len(events(thread(("Tor", "a\nUsing Dual Wield."), ("Tor", "b\nUsing Dual Wield.")))) == 4


def test_a_word_that_looks_like_the_foot_of_a_post_loses_no_roll():
    assert len(rolls(thread(("Mira", f"Top\nof the stairs.\n{ROLL}")))) == 1


def test_a_roll_above_the_first_header_is_a_problem():
    assert "line 1" in log_of(f"{ROLL}\n" + thread(("GM", "Hit."))).problem


def test_a_post_whose_author_is_unclear_is_a_problem():
    assert (
        "author" in log_of("Mira\nMember\nMar 6, 2016\n#1\nShe swings, and misses.\nMar 6, 2016\n#2\nTor\nHa.").problem
    )


def test_a_profile_under_a_post_is_not_speech():
    assert said("by Mira » 06 Mar 2016 05:45\nShe waits.\nMira\n\nPosts: 1455\nTop") == [("Mira", "She waits.")]


@pytest.mark.parametrize("header", ["{} wrote:", "{} said:", "#41 {}, Jun 3, 2014"])
def test_a_thread_put_together_by_hand(header):
    text = f"{header.format('Mira')}\nShe swings.\nDamage: 4\n\n{header.format('Old Tor')}\nHe ducks."
    assert [message.speaker for message in log_of(text).messages] == ["Mira", "Old Tor"]


def test_quotes_under_a_dated_header_start_no_post():
    text = "Post by Mira on Mar 6, 2016 at 5:45am\nBo wrote:\nHello.\n\nTor wrote:\nDuck!\n\nShe ducks."
    assert [message.speaker for message in log_of(text).messages] == ["Mira"]


def test_rolls_that_are_set_off_like_a_quote_are_play():
    log = thread(("Mira", f"She swings at the ogre.\n> {ROLL}"), ("GM", f"Nice one.\n> {ROLL}"))
    assert [event for event in events(log) if "1d20" in event and ":" not in event] == ["Mira 1d20 14"]

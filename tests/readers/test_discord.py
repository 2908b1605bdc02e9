import json

import pytest

from tests.readers.reading import events, log_of, rolls, said

BOT = {"id": "9", "name": "Avrae", "isBot": True}
MIRA = {"id": "1", "name": "m.v", "nickname": "Mira"}
TOR = {"id": "2", "name": "Tor"}


def export(*messages):
    return json.dumps({"messages": list(messages)})


@pytest.mark.parametrize(
    "header",
    [
        "Mira V — Yesterday at 9:04 PM",
        "Mira V — 06/15/2024 9:04 PM",
        "Mira V — 6/15/24, 9:04 PM",
        "Mira V — 21:04",
        "Mira V — gestern um 21:04 Uhr",
        "Mira V - Today at 9:04 PM",
        "Mira VToday at 9:04 PM",
        "Mira V\nOP\n — Today at 9:04 PM",
        "Mira V\nRole icon, Players — Today at 9:04 PM",
    ],
)
def test_pasted_headers(header):
    [message] = log_of(f"{header}\nhello\nagain (edited)").messages
    assert (message.speaker, [text for _, text in message.parts]) == ("Mira V", ["hello", "again"])
    assert message.clock == 21 * 3600 + 4 * 60
    assert message.edited


def paste(*messages):
    return "\n".join(f"{author} — Today at 9:{minute:02} PM\n{text}" for minute, (author, text) in enumerate(messages))


def avrae(name):
    return "Avrae\nAPP\n", f"@{name}  🎲\nResult: 1d20 (4)\nTotal: 4"


def test_a_nickname_is_the_poster_that_it_resembles():
    assert rolls(paste(("berrin.oak", "go"), ("GM", "roll"), avrae("Berrin Oakhand")))[0].roller == "berrin.oak"


def test_an_unlike_nickname_is_whoever_mostly_spoke_just_before():
    turn = [("frostaunt", "go"), avrae("Ysgrid")]
    assert {roll.roller for roll in rolls(paste(*turn, ("GM", "again"), avrae("Ysgrid"), *turn))} == {"frostaunt"}


def test_a_poster_with_a_name_of_their_own_does_not_get_a_strangers_rolls():
    assert rolls(paste(("GM", "mine"), avrae("GM"), ("GM", "yours"), avrae("Ysgrid")))[1].roller == "Ysgrid"


def test_a_nameless_roll_answers_the_command_for_it():
    log = paste(("Mira", "2d6+5"), ("Tor", "good luck"), ("Rollem\nAPP\n", "12 ⟵ [4, 3] 2d6 + 5"))
    assert rolls(log)[0].roller == "Mira"


def test_a_pasted_slash_command_names_its_caller():
    log = paste(("Tor", "go\nMira\n used \nroll"), ("Rollem\nAPP\n", "12 ⟵ [4, 3] 2d6 + 5"))
    assert events(log) == ["Tor: go", "Mira 2d6 4 3"]


def test_a_quote_repeats_earlier_words_and_other_indented_lines_are_speech():
    log = paste(("Mira", "7 + 4 = 12"), ("Tor", "> 7 + 4 = 12\nno\n> Have at you!"))
    assert said(log)[1] == ("Tor", "no / Have at you!")


def test_the_preview_over_a_reply_is_not_speech():
    log = paste(("Mira", "7 + 4 = 12 damage"), ("Bo", "hm\n@Mira\n7 + 4 = 12 damage"), ("Tor", "that is 11"))
    assert said(log)[1] == ("Bo", "hm")


def test_yesterday_and_today_do_not_run_backwards():
    log = log_of("Mira — Yesterday at 9:04 PM\na\nTor — Today at 2:00 PM\nb")
    assert [message.clock for message in log.messages] == [None, None]


def test_an_embed_goes_to_the_caller_or_the_actor_in_its_title():
    embed = {"title": "Mira attacks with a Spear!", "fields": [{"name": "Ogre", "value": "**To Hit**: 1d20 (3) = `3`"}]}
    start = [{"author": MIRA, "content": "a"}, {"author": TOR, "content": "b"}]
    assert rolls(export(*start, {"author": BOT, "embeds": [embed]}))[0].roller == "Mira"
    assert rolls(export(*start, {"author": BOT, "embeds": [embed], "interaction": {"user": TOR}}))[0].roller == "Tor"


def test_a_proxys_characters_are_separate_people():
    one, two = ({"id": "7", "name": name, "isBot": True} for name in ("Mira", "Tor"))
    log = export({"author": one, "content": "swings"}, {"author": two, "content": "Dodge: 1d20=7"})
    assert events(log) == ["Mira: swings", "Tor 1d20 7"]


def test_json_notes_edits_and_account_names_and_leaves_calls_out():
    log = log_of(
        export(
            {"author": MIRA, "content": "a", "timestampEdited": "2024-01-01T00:00:00"},
            {"author": TOR, "type": "Call", "content": "Started a call."},
        )
    )
    assert (log.count, log.messages[0].edited, log.aliases) == (1, 1, {"m.v": "Mira"})


def test_a_time_after_a_dash_is_not_always_a_header():
    assert said(paste(("Mira", "See you — 9:30\nok"), ("Tor", "bye")))[0] == ("Mira", "See you — 9:30 / ok")


def test_an_unknown_bots_roll_goes_to_the_poster_that_it_names():
    assert events("<Mira> !roll 1d20+3\n<Bones> Mira rolled 1d20+3: 17") == ["Mira: !roll 1d20+3", "Mira 1d20 14"]


def test_a_renamed_bot_is_known_by_what_it_posts():
    [roll] = rolls(paste(("frostaunt", "go"), ("Bone Goblin", avrae("Ysgrid")[1])))
    assert (roll.roller, roll.origin) == ("frostaunt", "roller")


def test_a_person_who_pastes_a_bots_roll_again_rolls_nothing():
    assert len(rolls(paste(("Mira", "go"), ("Tor", "hi"), avrae("Mira"), ("Tor", avrae("Mira")[1])))) == 1

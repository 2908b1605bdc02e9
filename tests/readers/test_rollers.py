import pytest

from auditor.script import Origin
from grammars.rollers.layouts import LAYOUTS
from tests.readers.reading import events, rolls, thread

LINES = [
    ("Mira rolled 1 20-sided dice:\n7\nTotal: 7 (1-20)", "1d20 7 = 7"),
    ("Mira rolled 2 6-sided dice:\n3, 4\nTotal: 7 (2-12)", "2d6 3 4 = 7"),
    ("@Mira  :game_die:\n**Result**: 2d20kh1 (~~4~~, **20**) + 5\n**Total**: 25", "2d20 20 (4) +5 = 25"),
    ("@Mira  🎲\nResult: 2d20kl1 (4, 20) + 5\nTotal: 9", "2d20 4 (20) +5 = 9"),
    ("@Mira  🎲\nResult: 1d20ro1 (1, 15)\nTotal: 15", "2d20 15 (1) = 15"),
    ("@Mira  🎲\nslash: 1d8 (5) - 1d4 (2) + 1\nTotal: 4", "slash: 1d8 5; slash: 1d4 2 +1 = 4"),
    ("**Damage**: 1d8 (3) + 3 [piercing] = `6`", "Damage: 1d8 3 +3 = 6"),
    ("Mira Request: `[2d6+3]` Roll: `[5, 2]` Result: `10` Reason: `slash`", "slash: 2d6 5 2 +3 = 10"),
    ("🎲 **Mira** Request: `2d6+3` Roll: `[5, 2]` = **10**", "2d6 5 2 +3 = 10"),
    ("🎲 Mira Request: 4d6 k3 Roll: [6, 5, 2, 1] = 13", "4d6 6 5 2 (1) = 13"),
    ("'slash', 12 ⟵ [4, 3] 2d6 + 5", "slash: 2d6 4 3 +5 = 12"),
    ("` 9 ` ⟵ [**6**] 1d6 + [3] 1d4", "1d6 6; 1d4 3 = 9"),
    ("Attack: 1d20 + 5 ⇒ (14) + 5 = 19", "Attack: 1d20 14 +5 = 19"),
    ("1d100 ⇒ 87", "1d100 87 = 87"),
    ("1d4 + 2d6 ⇒ (4) + (2, 6) = 12", "1d4 4; 2d6 2 6 = 12"),
    ("Attack: 1d20 + 9 ⇒ (8) + 9 = 171d8 + 5 ⇒ (7) + 5 = 12", "Attack: 1d20 8 +9 = 17; 1d8 7 +5 = 12"),
    ("1d20 + 9 ⇒ (8) + 9 = 17Damage: 1d8 ⇒ 7", "1d20 8 +9 = 17; Damage: 1d8 7 = 7"),
    ("1d6-6 ⇒ (2) - 6 = -4", "1d6 2 -6 = -4"),
    (
        "18:33, Fri 05 June: Mira rolled 5,3 using 1d20+2,1d8+2 with rolls of 3,1. Slash.",
        "Slash: 1d20 3 +2 = 5; Slash: 1d8 1 +2 = 3",
    ),
    ("18:33, Today: Secret Roll: Mira rolled 9 using 2d6+2. Slash. (Fudged 1 roll)", "Slash: 2d6 +2 = 9"),
    ("18:33, Today: Mira rolled 9 using d20.", "1d20 9 = 9"),
    ("Attack - (1d20+5)\n(14) + 5 = 19", "Attack: 1d20 14 +5 = 19"),
    ("1d20+5 : (15) + 5 = 20", "1d20 15 +5 = 20"),
    ("Dice Roll: 1d20+1\nd20 Results: 19 (Total = 20)", "1d20 19 +1 = 20"),
    ("Rolled 2d12+5 : 6, 11 + 5, total 22", "2d12 6 11 +5 = 22"),
    ("Punch: 1d20+8: [16]+8 = 24", "Punch: 1d20 16 +8 = 24"),
    ("2D4+7 = [4, 1]+7 = 12;", "2d4 4 1 +7 = 12"),
    ("1d20+3=13", "1d20 10 +3 = 13"),
    ("1d20+5 → [15,5] = (20)", "1d20 15 +5 = 20"),
    ("Fort Save: 1d20+8 27", "Fort Save: 1d20 19 +8 = 27"),
    ("Rank: 2d56+1d6 77 [2d56=46, 27] [1d6=4]", "Rank: 2d56 46 27; Rank: 1d6 4 = 77"),
    ("1d100 rolled for a total of: 38 (38)", "1d100 38 = 38"),
    ("1d100 = 00", "1d100 100 = 100"),
    ("Rank: 2d52: 38, 24", "Rank: 2d52 38 24"),
    ("rolled 1d100 and got 68", "1d100 68 = 68"),
    ("1d20 = (14)", "1d20 14"),
    ("1d8+1+1d4=12", "1d8; 1d4 +1 = 12"),
    ("1d8-1d4=-2", "1d8; 1d4 = -2"),
]


def shown(roll):
    words = [f"{roll.label}:" if roll.label else "", roll.dice, *map(str, roll.faces)]
    words += [f"({face})" for face in roll.dropped]
    words += [f"{roll.modifier:+}" if roll.modifier else "", "" if roll.total is None else f"= {roll.total}"]
    return " ".join(filter(None, words))


def adds_up(roll):
    dice_total = roll.total - roll.modifier - roll.carried
    return dice_total == sum(roll.faces) if roll.faces else roll.count <= dice_total <= roll.count * roll.sides


CONTAINERS = {
    "forum": lambda text: thread(("Mira", text)),
    "discord": lambda text: f"Mira — Today at 9:04 PM\n{text}",
    "discord bot": lambda text: f"Mira — Today at 9:04 PM\ngo\nAvrae\nAPP\n — Today at 9:05 PM\n{text}",
    "chat": lambda text: f"[9:04] Mira: go\n[9:05] DiceBot: {text.replace('`', '').replace('~~', '')}",
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(("text", "expected"), LINES)
def test_every_roller_in_every_container(container, text, expected):
    log = CONTAINERS[container](text)
    found = rolls(log)
    assert "; ".join(map(shown, found)) == expected
    assert {roll.roller for roll in found} == {"Mira"}
    assert all(adds_up(roll) for roll in found if roll.total is not None)
    assert [event for event in events(log) if ": " in event and event != "Mira: go"] == []


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
def test_the_shortcut_gives_what_the_grammar_gives(layout):
    texts = [text.replace("`", "").replace("**", "").replace("~~", "") for text, _ in LINES]
    matches = [(text, match) for text in texts if (match := layout.token.re.search(text))]
    assert matches
    for text, match in matches:
        assert any(cue in text.lower() for cue in layout.cues)
        parsed, start, end = next(layout.token.scan_string(text))
        assert (start, end) == match.span()
        assert {k: v for k, v in parsed.items() if v} == {k: v for k, v in match.groupdict().items() if v}


@pytest.mark.parametrize(
    "text",
    [
        "Mira : Amber : 2d48 : 33hp : 11ddc",
        "Mira : Amber : 2d48 : 33 : 11",
        "State: 2d48 33 HP",
        "Rank dice: 2d48, 33 HP",
        "Osric - 2d48 - 29 HP - 12 DDC",
        "Mira, Amber, 2d52 (34 hp)",
        "Mira: Amber 2d52 (34)",
        "!r 1d20+5",
        "//roll-dice2-sides52",
        "Damage 1d8+1+1d4: 3+1+1 = 5",
        "10 pts + 1d8 (4) + 3 = 17",
        "7 + 4 str + 1d6 = 14",
        "1d8 = 5 + 3 = 8",
        "2d56 = 10 points",
        "(1d8+2) x 2 = 14",
        "Broadsword 65%: 41, success",
        "~*~ Mira scored 7 poynts damage ~*~",
        "Might 3: ★★☆",
        "1d20=12345678901234",
    ],
)
def test_talk_about_dice_is_speech(text):
    assert events(thread(("Mira", text))) == [f"Mira: {text}"]


def test_words_beside_rolls_stay_in_order():
    log = thread(("Mira", "She ducks. Dodge 45%: 1d100=80, fail. Second dodge 15%: 1d100=39, fail."))
    assert events(log) == ["Mira: She ducks.", "Mira 1d100 80", "Mira: fail.", "Mira 1d100 39", "Mira: fail."]
    assert [roll.label for roll in rolls(log)] == ["Dodge 45%", "Second dodge 15%"]


@pytest.mark.parametrize("text", ["1d20+5 ⇒ (14) + 5 = 21", "1d8+1+1d4=14", "1d8 - 1d4 ⇒ (5) - (2) = 7"])
def test_a_wrong_total_can_be_seen(text):
    assert not adds_up(rolls(thread(("Mira", text)))[-1])


def test_a_roll_keeps_who_wrote_it():
    found = rolls(thread(("Mira", "1d20 ⇒ 4\n1d6=5")))
    assert [(roll.origin, roll.speaker) for roll in found] == [(Origin.ROLLER, ""), (Origin.TYPED, "Mira")]


def test_rpol_rolls_are_put_oldest_first():
    text = "10:05, Today: Mira rolled 3 using 1d8.\n9:59, Today: Mira rolled 17 using 1d20."
    assert events(thread(("Mira", text))) == ["Mira 1d20 17", "Mira 1d8 3"]


def test_restating_a_rollers_roll_is_not_another():
    log = thread(("Mira", "Rank: 2d56 ⇒ (46, 27) = 73\nso 2d56 = 10"), ("GM", "Your 2d56 = 73, fine."))
    assert len(rolls(log)) == 1


@pytest.mark.parametrize("text", ["2 * 1d8 ⇒ 14", "2 * 1d8 ⇒ (7) = 14"])
def test_the_total_of_a_longer_sum_is_not_held_against_the_dice(text):
    [roll] = rolls(thread(("Mira", text)))
    assert roll.total is None
    assert roll.faces in ((), (7,))

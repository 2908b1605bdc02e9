import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammars.stars.patterns import AFTER_SUMS, BEFORE_SUMS, Kind
from grammars.stars.phrases import phrases_in
from grammars.stars.spelling import spelled
from grammars.stars.tags import Slot, parse_tag


def phrases(text, kind):
    return [phrase for phrase in phrases_in(tuple(spelled(text))) if phrase.kind is kind]


@pytest.mark.parametrize(
    ("text", "slot", "two_handed", "tier"),
    [
        ("(2/L/C)", Slot.WEAPON, True, "C"),
        ("1r / p / d", Slot.WEAPON, False, "D"),
        ("R/M/S", Slot.WEAPON, False, "S"),
        ("1/B/B", Slot.WEAPON, False, "B"),
        ("1/S/S", Slot.SHIELD, False, "S"),
        ("A2/P/A", Slot.ARMOR, False, "A"),
    ],
)
def test_a_tag_is_read_by_position(text, slot, two_handed, tier):
    tag = parse_tag(text)
    assert (tag.slot, tag.two_handed, tag.tier, tag.flaw) == (slot, two_handed, tier, None)


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("3/L/C", "weapon type 3"),
        ("12/L/C", "weapon type 12"),
        ("1/H/C", "weapon class H"),
        ("A4/H/C", "armor type A4"),
        ("A1/B/C", "armor class B"),
    ],
)
def test_a_tag_says_which_part_is_wrong(text, flaw):
    assert parse_tag(text).flaw == f"there is no {flaw}"


def test_two_parts_are_no_tag():
    assert parse_tag("1/L") is None


@pytest.mark.parametrize(
    ("text", "kind", "parts"),
    [
        ("Agility 2 + Power 1: 3 stars", Kind.DICE, {"n": "2", "power": "1"}),
        ("[Roll: 2 Stars]", Kind.STARS, {"n": "2"}),
        ("*lunges* 3*", Kind.STARS, {"n": "3"}),
        ("he gets a single star", Kind.STARS, {"n": "1"}),
        ("⭐️⭐️💀", Kind.STARS, {"faces": "★ ★ ☠"}),
        ("2★ v 1★", Kind.VERSUS, {"n": "2", "other": "1"}),
        ("2 stars x 1.3 = 2.6, rounds to 3", Kind.PERCENT, {"factor": "1.3", "total": "2.6", "rounded": "3"}),
        ("I burn a Power point", Kind.SPEND, {"n": "1"}),
        ("(PP 3→2)", Kind.POWER, {"before": "3", "n": "2"}),
        ("/give Wren -2 life", Kind.DAMAGE, {"n": "2"}),
        ("Pike (2/P/C), 2–3 dmg", Kind.SPREAD, {"n": "2", "most": "3"}),
        ("from durability 5 to 4", Kind.DURABILITY, {"before": "5", "n": "4"}),
    ],
)
def test_a_phrase_gives_its_figures(text, kind, parts):
    (phrase,) = phrases(text, kind)
    assert parts.items() <= phrase.parts.items()


@pytest.mark.parametrize(
    "text", ["is that 4 damage?", "that's 4 damage if it lands", "last week I did 4 damage", "it would be 4 damage"]
)
def test_talk_is_not_meant(text):
    assert [phrase.meant for phrase in phrases(text, Kind.DAMAGE)] == [False]


@given(
    st.lists(
        st.sampled_from(
            [
                "1",
                "2",
                "12",
                "star",
                "★",
                "☆",
                "pp",
                "+",
                "-",
                "=",
                "/",
                "%",
                "(",
                ")",
                ",",
                ".",
                "vs",
                "might",
                "armor",
                "damage",
                "takes",
                '"',
                "*",
            ]
        )
    )
)
def test_phrases_lie_within_their_line(words):
    line = tuple(spelled(" ".join(words)))
    assert all(0 <= phrase.at < phrase.end <= len(line) for phrase in phrases_in(line))


@pytest.mark.parametrize(
    "pattern", [one for group in BEFORE_SUMS + AFTER_SUMS for one in group.patterns], ids=lambda one: one.example
)
def test_each_pattern_finds_its_example(pattern):
    if pattern.kind is Kind.TALK:
        assert pattern.token.re.search(f" {' '.join(spelled(pattern.example))} ")
    else:
        assert phrases(pattern.example, pattern.kind)

import pytest

from auditor import readers
from auditor.script import script_of
from auditor.systems.brp import count_signs
from auditor.systems.brp.reading.checks import read_checks
from auditor.systems.brp.reading.damage import read_damage
from auditor.systems.brp.reading.posts import Reader, drafts_of
from auditor.systems.brp.roster import Settings
from grammars.brp.lexicon import Lexicon
from tests.cases import all_cases

HOUSE = Settings.model_validate({})


def script(text):
    return script_of(readers.read(text.encode(), "log.txt"))


def post(text):
    [draft] = drafts_of(script(f"Post by Ana on Mar 4, 2013 at 7:00pm\n{text}\n"))
    return Reader(Lexicon()).read(draft).whole


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("Broadsword 65%: 1d100 ⇒ 12", ["attack 12 against 65%"]),
        ("Attack 65%: 1d100 52", ["attack 52 against 65%"]),
        ("1d100 Dodge 36", ["dodge 36"]),
        ("Parry (50%) - 1d100=71, fail", ["parry 71 against 50% (failure)"]),
        ("2nd parry (50-30=20): 18 ok", ["parry 18 against 20% (success)"]),
        ("Spear attack - (1d100)\n(44) = 44", ["attack 44"]),
        ("Sword is still 50%. Rolling … 32, hit!", ["attack 32 against 50% (success)"]),
        ("1d100 rolled for a total of: 38 (38)", ["check 38"]),
        ("Axe 40%: 00, fumble", ["attack 100 against 40% (fumble)"]),
        ("Parries (55%/25%): 62, 41", ["parry 62 against 55%", "parry 41 against 25%"]),
        ("Mace 60%: 13, just missed a special", ["attack 13 against 60%"]),
        ("HP 11/14; Dodge: 60/30/12", []),
        ("If I had rolled 03 it would be over", []),
    ],
)
def test_d100_rolls(text, checks):
    assert list(map(str, read_checks(post(text), HOUSE, narrated=False))) == checks


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("Damage 1d8+1+1d4: 3+1+2 = 6", [3, 2], 6),
        ("dmg 1d6+1 = 6", [5], 6),
        ("Impale 2d6+2: 1, 2, +2 = 5", [1, 2], 5),
        ("Slash, max 9 + 1d4 (2) = 11", [2], 11),
        ("1d6+2 came up 2+2, plus 6 for the bonus = 10", [2], 10),
        ("Damage: 1d8+1 = 4\nBonus: 1d4 = 2", [3, 2], 6),
        ("1d6+1-1d4: 5+1-2 = 4", [5, 2], 4),
        ("1d8+1 = 7, less 2 armour is 5", [6], 7),
    ],
)
def test_damage(text, faces, total):
    thrown = read_damage(post(text))
    assert ([face.value for face in thrown.readings[0]], thrown.value) == (faces, total)


def test_other_games_show_next_to_no_signs_of_this_one():
    others = [case for case in all_cases() if not case.title.startswith("brp")]
    assert others
    assert {case.title: signs for case in others if (signs := count_signs(script(case.log))) > 3} == {}

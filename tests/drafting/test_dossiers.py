import tomllib

import pytest

from auditor.drafting import Sightings, gather, loadable, roster_text
from auditor.roster import RosterFile
from auditor.systems import system_named

DOSSIER = """\
Character Name: Ysolde Marr
Screen Name: ysolde1
Current Dice: 2d44
Current Hit Points: 27 (Half Dice = 22 , Endurance = 0, Willpower = 0, Diehard = 5)
Defense DC: 15 [10 + Quickness]
Strength [10] Quickness [5]
[ Intelligence ] [12][ Willpower ] []
Total Def: 30 mun 25 mag 17 fire
Racial Weakness (if applicable): Shadow x2
(crystal) Power Attack | Use STR for Strike
(amber) Moon Dance | +2 strike under a "full" moon
(jade) Keen Edge | +2 to strike and damage, once per combat
Weapons: Longsword (1d8), short bow 1d6
History:
Her horse had strength 18.
"""
HEADER = "Post by ysolde1 on Mar 4, 2013 19:12:44 GMT -5\n"


def drafted(text):
    """The roster's text, its entries, and the doubts. The roster must load again."""
    seen = Sightings()
    seen.add("sheet.txt", text.encode())
    game, sightings, _ = seen.settle()
    entries = [loadable(game, entry) for entry in gather(game, sightings)]
    roster = roster_text(game, entries)
    RosterFile.parse(roster.encode(), "roster.toml").checked(system_named(game).roster)
    return roster, tomllib.loads(roster).get("character", []), [doubt for one in entries for doubt in one["doubts"]]


@pytest.mark.parametrize(
    "text",
    [
        DOSSIER,
        HEADER + DOSSIER,
        "<html><body><div>" + DOSSIER.replace("\n", "<br>") + "</div></body></html>",
        DOSSIER.replace("Current Dice:", "[b]Current Dice:[/b]").replace("\n", "\r\n\r\n"),
    ],
    ids=["pasted", "with a header", "saved", "bbcode"],
)
def test_a_dossier_is_read_however_it_was_copied(text):
    roster, [entry], doubts = drafted(text)
    assert entry == {
        "name": "Ysolde Marr",
        "screen_names": ["ysolde1"],
        "draft": True,
        "rank_dice": "2d44",
        "hp": 27,
        "defense_dc": 15,
        "strength": 10,
        "quickness": 5,
        "intelligence": 12,
        "endurance": 0,
        "willpower": 0,
        "armor": {"mundane": 30, "magic": 25, "fire": 17},
        "weaknesses": {"shadow": 2},
        "weapons": [
            {"name": "Longsword", "dice": "1d8", "kind": "melee"},
            {"name": "short bow", "dice": "1d6", "kind": "bow"},
        ],
        "abilities": [
            {"name": "Power Attack", "strike_trait": "strength"},
            {"name": "Moon Dance", "kind": "skill"},
            {"name": "Keen Edge", "kind": "skill", "use": "once", "per_combat": 1, "strike": 2, "damage": 2},
        ],
    }
    assert '# not read: +2 strike under a "full" moon' in roster
    assert doubts == []


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("Hit Points: (37) Base:25 Intel-12", {"hp": 37, "intelligence": 12}),
        ("Hit Points: 25 + 4 + 2 = 31", {"hp": 31}),
        ("Strength 0 | Quickness 12 |", {"strength": 0, "quickness": 12}),
        ("[STR 7, QCK 4, END 0, WLP 0]", {"strength": 7, "quickness": 4, "endurance": 0, "willpower": 0}),
        ("Traits: 7 Str, 4 Qck", {"strength": 7, "quickness": 4}),
        ("Armor: 3\nArmor: 2\nTotal Defense: 5", {"armor": 5}),
        ("Weakness: Silver (x2), Holy x1.5", {"weaknesses": {"silver": 2, "holy": 1.5}}),
        ("Weakness: N/A", {"weaknesses": {}}),
        ("Skills: none", {"abilities": []}),
    ],
)
def test_layouts(line, keys):
    _, [entry], doubts = drafted(f"Name: Orrin\nDice: 2d50\n{line}\n")
    assert (entry, doubts) == ({"name": "Orrin", "draft": True, "rank_dice": "2d50"} | keys, [])


def test_each_pasted_state_line_is_a_character():
    _, entries, doubts = drafted(
        "State: Ysolde Marr - Ruby Sentinel - 2d84 - 71 HP (Diehard, 7 End, 7 Wlp, 10 enchant) - 10 DDC\n"
        "Orrin/ Amber Adept/ 2d50/ HP-39/ DC-14/ Combat/ Fighter/ Weak: Fire x 1.5//\n"
        "Emerald Champion : 2d74 : 22ddc* : 39hp : 12q : 12i : 2w : 108 healing\n"
    )
    assert [(one["name"], one["rank_dice"], one["hp"], one["defense_dc"]) for one in entries] == [
        ("Ysolde Marr", "2d84", 71, 10),
        ("Orrin", "2d50", 39, 14),
        ("Unnamed on line 3", "2d74", 39, 22),
    ]
    assert not any("abilities" in entry for entry in entries)
    assert doubts == ["sheet.txt: No name is given for this character."]


def test_a_state_line_said_in_chat_gives_the_screen_name():
    _, [entry], _ = drafted("[9:41 PM] jess_x: Jessa -- Dice:2d64 -- HP:35 -- DDC:15\n[9:42 PM] Tor: hi\n")
    assert (entry["name"], entry["screen_names"]) == ("Jessa", ["jess_x"])


def test_dossiers_pasted_one_after_another_stay_apart():
    _, entries, _ = drafted(f"~*~ Bran Teague ~*~\nDice: 2d60   HP: 36\n\n{DOSSIER}\nName: Kell\nDice: 2d91\n")
    assert [(one["name"], one["rank_dice"]) for one in entries] == [
        ("Bran Teague", "2d60"),
        ("Ysolde Marr", "2d44"),
        ("Kell", "2d91"),
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "doubt"),
    [
        ("Points: 27", "Points: 29", "22 + 0 + 0 + 5 = 27"),
        ("2d44", "2d48", "half of a d48 is 24"),
        ("DC: 15", "DC: 10", "10 + 5 Quickness = 15"),
        ("Willpower ] []", "Willpower ] [3]", "counts Willpower 0 toward hit points"),
        ("Character Name", "Ysolde - 2d46 - 27 HP - 15 DDC\nCharacter Name", "gives rank dice 2d46"),
        ("27 (Half Dice = 22 , Endurance = 0, Willpower = 0, Diehard = 5)", "30\nEnd 1 Wlp 2", "2 Willpower = 25"),
    ],
)
def test_a_contradiction_is_reported_and_written_as_a_comment(right, wrong, doubt):
    roster, [_], doubts = drafted(DOSSIER.replace(right, wrong))
    assert any(doubt in one for one in doubts)
    assert "# CHECK: " in roster


def test_a_figure_that_no_roster_can_hold_is_left_out():
    entry = loadable("rankdice", {"name": "Orrin", "hp": -3, "strength": 2})
    assert ("hp" in entry, entry["strength"], len(entry["doubts"])) == (False, 2, 1)

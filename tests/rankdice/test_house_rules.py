"""Each key of the [house] table changes how some play is judged."""

import re
from pathlib import Path

import pytest

from auditor.systems.rankdice.sheets import House
from tests.rankdice.fen import OPENING, ROSTER, audited, found, rolled, swing

AXE = "::brings his axe down on the wight::"
WAND = {"does": "::levels his wand at the wight::", "weapon": ("1d4", 3), "total": "9 + 3 + 5 = 17 damage"}
BOW = {"does": "::looses an arrow from his shortbow at the wight::", "weapon": ("1d6", 3), "total": "9 + 3 + 2 = 14"}
SPAR = "Lampwright: This is a training spar, Brannoc vs Ketta. Round 1.\n"
AT_KETTA = "::swings his axe at Ketta::"
UNDER_WATER = OPENING + "Lampwright: You are all underwater now.\n"
ENGAGED = OPENING + "Lampwright: I roll everything in the open. The wight is engaged with Ketta.\n"
FUMBLE = OPENING + f"FenBran: {AXE}\n{rolled('1d20', 1)}"
DROPPED = FUMBLE + rolled("1d6", 3) + "FenBran: I drop my axe\n"
GRAB = "::grapples Ketta, the haft of his axe across her throat::"


def blow_at(name, strike, damage, weapon="claws"):
    roll = rolled("1d20", strike - 2, "Lampwright")
    return f"Lampwright: The wight swings its {weapon} at {name}.\n{roll}Lampwright: {strike} hits, {damage} damage\n"


def using(names, bonus):
    return swing(f"9 + 5 + 4 + {bonus} = {18 + bonus} damage", does=f"{AXE} (using {names})")


def on_set_dice(hp):
    return (
        SPAR + f"Lampwright: Set dice 2d75.\nFenBran: State: Brannoc - 2d48 - {hp} HP - 12 DDC\n" + swing(does=AT_KETTA)
    )


def afflicted(level, **turn):
    return OPENING + f"Lampwright: Brannoc is {level}.\n" + swing(**turn)


# Each is a setting, play that only the built-in figure forbids, and the rule that forbids it.
ALLOWED = [
    ('ignore = ["arithmetic"]', OPENING + swing("9 + 5 + 4 = 19 damage"), "arithmetic"),
    ('chart = "faces"', OPENING + swing("41 + 26 + 5 + 4 = 76 damage"), "poynt-score"),
    ("chart = { 20 = 1, 40 = 2 }", OPENING + swing("3 poynts + 5 + 4 = 12 damage"), "poynt-score"),
    ("base_dc = 12", OPENING + "FenBran: my DC is 14\n" + swing(), "defense-dc"),
    ('set_dice = "2d60"', SPAR + swing(does=AT_KETTA, rank=("2d60", "41 26")), "rank-dice"),
    (
        "skills_per_turn = 2",
        OPENING + swing("9 + 5 + 4 + 2 = 20", does=f"{AXE} (Hew, Sure Foot)", strike="17"),
        "skill-limit",
    ),
    ("loot_per_turn = 2", OPENING + using("Toad Charm and Peat Ring", 3), "loot-limit"),
    ("enchants_per_turn = 2", OPENING + using("Marshfire and Leechbite", 3), "enchant-limit"),
    ("casts_per_turn = 2", OPENING + using("Reed Cutter and Heron Stoop", 3), "cast-limit"),
    (
        "casts_per_combat = 3",
        OPENING + "".join(using("Reed Cutter", 1) + f"Lampwright: Round {n}.\n" for n in (2, 3, 4)),
        "cast-limit",
    ),
    (
        "defense_skills = 2",
        OPENING + blow_at("Brannoc", 15, 10) + "FenBran: using Brace and Hunker, 4 taken\n",
        "defense-skill-limit",
    ),
    (
        "underwater_strike = -2",
        UNDER_WATER + swing("18 x 0.75 = 13 damage", face=18, strike="18 + 2 - 2 = 18"),
        "underwater",
    ),
    ("underwater_damage = 1.0", UNDER_WATER + swing(face=18, strike="18 + 2 - 5 = 15"), "underwater"),
    ("melee_shot = -2", ENGAGED + swing(**BOW, strike="14 + 2 - 2 = 14"), "shooting-into-melee"),
    ("fear = { frightened = -3 }", afflicted("frightened", strike="14 + 2 - 3 = 13"), "condition-penalty"),
    ("sickness = { nauseated = -1 }", afflicted("nauseated", strike="14 + 2 - 1 = 15"), "condition-penalty"),
    (
        "tiredness = { tired = 0 }",
        OPENING + "Lampwright: Brannoc is tired.\nFenBran: my DC is 12\n" + blow_at("Ketta", 15, 4),
        "condition-penalty",
    ),
    (
        'fumbles = { melee = ["opening", "fall", "drop", "nothing", "stray", "self"] }',
        FUMBLE + rolled("1d6", 4) + "FenBran: just a plain miss\n" + blow_at("Ketta", 15, 4),
        "fumble-effect",
    ),
]

# Each is a setting, play that the built-in reading accepts, and the rule that the setting then finds broken.
FORBIDDEN = [
    ("penalty_on_damage = true", afflicted("shaken", strike="15 to hit"), "condition-penalty"),
    ("penalty_on_damage = false", afflicted("shaken", strike="15 to hit", total="17 damage"), "damage-total"),
    ("intelligence_strikes = true", OPENING + swing(**WAND, strike="14 + 2 = 16"), "strike-total"),
    ("intelligence_strikes = false", OPENING + swing(**WAND, strike="14 + 5 = 19"), "strike-total"),
    (
        "fumble_adds_weapon = true",
        FUMBLE + rolled("1d6", 4) + rolled("2d48", "41 26") + "FenBran: 9 damage to myself\n",
        "damage-total",
    ),
    ("grab_armor = true", OPENING + swing(does=GRAB) + "KettaLark: my armor is 2, 18 taken\n", "armor"),
    ("grab_armor = false", OPENING + swing(does=GRAB) + "KettaLark: 18 - 2 armor = 16 taken\n", "grapple"),
    ("life_from_set_dice = true", on_set_dice(hp=30), "life-total"),
    ("life_from_set_dice = false", on_set_dice(hp=43), "life-total"),
    (
        "coup_needs_strike = true",
        OPENING + "Lampwright: The wight is asleep.\nLampwright: Brannoc, you may coup de grace it.\n"
        f"FenBran: {AXE} (coup de grace)\n{rolled('2d48', '41 26')}{rolled('1d8', 5)}"
        "FenBran: 9 x 2 + 5 + 4 = 27 damage\n",
        "coup-de-grace",
    ),
    (
        "fetching_lowers_dc = true",
        DROPPED
        + "Lampwright: The wight swings its claws at Brannoc.\n"
        + rolled("1d20", 9, "Lampwright")
        + "Lampwright: 11 to hit\nFenBran: miss\n",
        "helpless",
    ),
    ("fetching_lowers_dc = false", DROPPED + blow_at("Brannoc", 11, 6) + "FenBran: 3 taken\n", "hit-call"),
    ("magic_into_melee = true", ENGAGED + swing(**WAND, strike="14 + 2 = 16"), "shooting-into-melee"),
    ("magic_into_melee = false", ENGAGED + swing(**WAND, face=18, strike="18 + 2 - 5 = 15"), "strike-total"),
]


def judged(log, setting, roster=ROSTER):
    """What is found with the built-in figures, and then with the setting."""
    return found(audited(log, roster)), found(audited(log, f"{roster}\n[house]\n{setting}"))


@pytest.mark.parametrize(("setting", "log", "rule"), ALLOWED, ids=[row[0] for row in ALLOWED])
def test_a_setting_allows_what_the_rulebook_does_not(setting, log, rule):
    assert judged(log, setting) == ([f"violation {rule}"], [])


@pytest.mark.parametrize(("setting", "log", "rule"), FORBIDDEN, ids=[row[0] for row in FORBIDDEN])
def test_a_setting_settles_what_the_rulebook_leaves_open(setting, log, rule):
    assert judged(log, setting) == ([], [f"violation {rule}"])


@pytest.mark.parametrize(("rounding", "legal"), [("either", [9, 10]), ("down", [9]), ("up", [10]), ("nearest", [10])])
def test_rounding_fixes_what_half_of_19_may_be(rounding, legal):
    roster = f'{ROSTER}\n[house]\nrounding = "{rounding}"'
    gently = {"does": f"{AXE} (non-lethal strike)", "weapon": ("1d8", 6)}
    logs = {total: OPENING + swing(f"{total} damage", **gently) for total in range(8, 12)}
    assert [total for total, log in logs.items() if not found(audited(log, roster))] == legal


def test_a_critical_can_triple():
    doubled, tripled = (OPENING + swing(f"{total} damage", face=20, strike="nat 20") for total in (27, 36))
    assert [bool(findings) for findings in judged(doubled, "critical = 3")] == [False, True]
    assert [bool(findings) for findings in judged(tripled, "critical = 3")] == [True, False]


def test_two_kinds_of_armor_can_be_kept_from_adding_up():
    log = OPENING + blow_at("Ketta", 15, 10, "flaming sword") + "KettaLark: 5 taken\n"
    roster = ROSTER.replace("hp = 22", "hp = 22\nabilities = []")
    assert judged(log, "split_armor_adds = false", roster) == ([], ["violation armor"])


def test_a_swapped_trait_can_be_barred_from_the_grab():
    roster = ROSTER.replace("abilities = [", 'abilities = [{ name = "Dexterous Fighter" },')
    log = OPENING + swing("9 + 5 + 2 = 16 damage", does=GRAB)
    assert judged(log, "grab_swapped_trait = false", roster) == ([], ["violation damage-total"])


def test_the_levels_left_out_of_a_table_keep_their_figures():
    log = afflicted("shaken", strike="14 + 2 = 16")
    assert judged(log, "fear = { frightened = 0 }") == (["violation condition-penalty"],) * 2


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "rankdice.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.+?`) \|", manual.partition("## House settings")[2].partition("\n## ")[0], re.M)
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) - {"house"} == set(House.model_fields)

import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor import readers
from auditor.judging.findings import Directions
from auditor.judging.rules import Level
from auditor.judging.verdict import Outcome
from auditor.script import script_of
from auditor.systems.stars.draft import draft_characters
from auditor.systems.stars.roster import StarsHouse, StarsRoster
from tests.cases import all_cases, audit_text

ROOT = Path(__file__).parents[2]
ROSTER = """
rules = "stars"
dm = ["GM"]

[[character]]
name = "Ada"
hp = 12
pp = 2
damage = 2
prowess = 1
gear = [{ name = "Sword", tag = "1/L/C", durability = 4 }, { name = "Shield", tag = "1/S/C" }]
abilities = [{ name = "Rend", weapon_class = "L" }]

[[character]]
name = "Troll"
npc = true
hp = 4
damage = 2
gear = [{ name = "Club", tag = "1/B/F" }, { name = "Hide", tag = "A1/L/C" }]
"""
A_HIT = "Ada: sword at the troll, Might 3: 2 stars\nGM: It dodges: 1 star\n"
A_BLOCK = "GM: The troll swings at Ada: 3 stars\nAda: block, Might 3: 2 stars +30% = 2.6\nGM: Blocked.\n"
TWO_ROUNDS = "".join(
    f"GM: Round {n}. The {which} wolf bites Ada: 1 star\nAda: dodge, Agility 2: 2 stars\n"
    for n, which in ((1, "first"), (2, "second"))
)


def found(log, house="", roster=ROSTER):
    audit = audit_text(log, f"{roster}\n[house]\n{house}")
    assert audit.error is None
    return [finding.rule.name for finding in audit.findings if finding.level is not Level.NOTE]


def test_the_built_in_tiers_are_the_rulebooks():
    house = StarsHouse.model_validate({})
    assert house.weapon_tiers == {"F": [1, 1], "D": [1, 2], "C": [2, 3], "B": [2, 4], "A": [3, 5], "S": [3, 6]}
    assert house.shield_tiers == {"D": 20, "C": 30, "B": 40, "A": 50, "S": 60}
    assert house.armor_tiers == {"F": 1, "D": 2, "C": 3, "B": 4, "A": 5, "S": 6}


def test_the_built_in_figures_and_the_documented_roster_are_valid_rosters():
    figures = (files("auditor.systems.stars") / "figures.toml").read_text("utf-8")
    documented = re.search(r"```toml\n(.*?)```", (ROOT / "docs/stars.md").read_text("utf-8"), re.S)[1]
    assert StarsRoster.model_validate(tomllib.loads(figures)).house == StarsRoster().house
    assert StarsRoster.model_validate(tomllib.loads(documented)).character[0].gear[1].equipped is False


@pytest.mark.parametrize(
    ("log", "house", "built_in", "changed"),
    [
        (A_HIT + "Ada: 2 + 4 - 3 = 3", "weapon_tiers = { c = [2, 4] }", ["damage-total"], []),
        (A_HIT + "Ada: 2 + 3 - 2 = 3", "armor_tiers = { C = 2 }", ["armor"], []),
        (A_HIT + "Ada: 2 + 2 - 3 = 1", 'minimum_as_floor = "always"', [], ["minimum-damage"]),
        (A_BLOCK, 'shield_rounding = "down"', [], ["hit-call"]),
        (A_BLOCK, "shield_tiers = { C = 35 }", [], ["shield-bonus"]),
        (TWO_ROUNDS, 'reactions_per = "round"', ["reaction-limit"], []),
        ("Ada: attack, Might 3: ★☾☆\nGM: It dodges: ★. Hit.", "moon_stars = 1", ["hit-call"], []),
        ("Ada: Rend, Might 3: 2 stars\nAda: 2 PP left", "ability_cost = 0", ["weapon-ability"], []),
        (
            "Ada: Rend, paying 1 PP. Might 3: 1 star\nGM: It dodges: 1 star. Hit.",
            'paid_power_adds_star = "never"',
            [],
            ["hit-call"],
        ),
        (
            "Ada: Rend, paying 1 PP. Might 3: 1 star\nGM: It dodges: 1 star. Miss.",
            'paid_power_adds_star = "always"',
            [],
            ["hit-call"],
        ),
    ],
)
def test_a_house_setting_changes_the_judgement(log, house, built_in, changed):
    assert (found(log), found(log, house)) == (built_in, changed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[house]\nweapon_tiers = { C = [3, 2] }", "least damage first"),
        ('[house]\nreactions_per = "turn"', "'scene' or 'round'"),
        ('[[character]]\nname = "Bo"\ngear = [{ name = "Axe", tag = "1/L" }]', "such as 1/L/C"),
    ],
)
def test_a_bad_roster_names_its_fault(line, cause):
    assert cause in audit_text(A_HIT, f"{ROSTER}\n{line}").error


def test_a_draft_sheet_gives_only_a_query():
    audit = audit_text(A_HIT + "Ada: 4 + 3 - 3 = 4", ROSTER.replace("pp = 2", "pp = 2\ndraft = true"))
    assert [finding.rule.name for finding in audit.standing(Level.QUERY)] == ["damage-total"]
    assert audit.standing(Level.VIOLATION) == []


def test_armor_left_out_changes_the_outcome_and_gives_the_right_working():
    audit = audit_text(A_HIT + "Ada: 2 + 3 = 5\nGM: Troll 0/4", ROSTER)
    (finding,) = audit.standing(Level.VIOLATION)
    assert finding.right_working == "2 damage + 3 weapon - 3 armor = 2"
    assert [(account.hp, account.hp_corrected) for account in audit.accounts if account.combatant.npc] == [(0, 2)]
    assert audit.verdicts[0].outcome is Outcome.CHANGED


def test_a_wrongly_called_miss_costs_what_the_hit_would_have_dealt():
    audit = audit_text("GM: The troll swings at Ada: 3 stars\nAda: dodge, Agility 2: 1 star\nGM: Miss.", ROSTER)
    assert [(account.hp, account.hp_corrected) for account in audit.accounts if not account.combatant.npc] == [(12, 9)]


def test_a_moderator_sets_a_purpose_a_target_and_starting_hit_points():
    log = "Ada: Might 3: 1 star\nAda: sword, Might 3: 2 stars\nGM: It gets 1 star. 2 damage.\n"
    directions = Directions(purposes={1: "idle"}, targets={2: "imp"}, starting_hp={"Imp": 5})
    audit = audit_text(log, f'{ROSTER}\n[[character]]\nname = "Imp"\nnpc = true\nhp = 9', directions=directions)
    assert [roll.purpose for roll in audit.rolls] == ["idle", "attack", "defense"]
    assert {account.combatant.name: account.hp for account in audit.accounts} == {"Ada": 12, "Imp": 3}


@pytest.mark.parametrize("line", [1, 2])
def test_a_moderators_target_outlasts_the_names_in_the_log(line):
    log = "Ada: sword at the troll, Might 3: 2 stars\nGM: The troll dodges: 1 star\nGM: The troll takes 2.\n"
    roster = f'{ROSTER}\n[[character]]\nname = "Imp"\nnpc = true\nhp = 9'
    audit = audit_text(log, roster, directions=Directions(targets={line: "Imp"}))
    assert [(action.target, action.claims["damage"]) for action in audit.actions] == [("Imp", 2)]


def test_a_draft_sheet_with_no_shield_does_not_convict_a_block():
    log = "Ada: sword at the troll, Might 3: 3 stars\nGM: It blocks: 2 stars\nGM: Miss."
    audit = audit_text(log, ROSTER.replace("hp = 4", "hp = 4\ndraft = true"))
    assert [(finding.rule.name, finding.level) for finding in audit.findings if finding.level is not Level.NOTE] == [
        ("hit-call", Level.QUERY)
    ]


def test_a_gm_who_speaks_once_is_heard():
    audit = audit_text("Ada: I swing at the troll\nAda: Might 3: 2 stars\nGM: 1 star. 2 damage.\n", ROSTER)
    assert [(roll.roller, roll.purpose) for roll in audit.rolls] == [("Ada", "attack"), ("GM", "defense")]


def test_an_exports_headers_put_nothing_further_away():
    said = [line.split(": ", 1) for line in A_HIT.replace("1 star", "2 stars").splitlines()]
    said += [("Ada", "spending 1 PP for a star"), ("GM", "Hit."), ("Ada", "2 damage")]
    posts = "".join(f"[1/1/2024 7:1{n} PM] {speaker}\n{text}\n\n\n" for n, (speaker, text) in enumerate(said))
    assert found(f"{'=' * 62}\nGuild: Ours\nChannel: play\n{'=' * 62}\n\n{posts}") == []


def test_missing_facts_are_reported_as_gaps():
    audit = audit_text(A_HIT + "Ada: 4 damage")
    assert {rule for gap in audit.replay.gaps for rule in gap.rules} >= {"damage-total", "armor", "hp-ledger"}


def test_another_games_log_is_not_audited():
    log = "".join(f"OnlineHost: Ada rolled 1 20-sided die: {n}\nAda: {n + 5} to hit, 7 damage\n" for n in (3, 12, 18))
    assert "numbered dice" in audit_text(log, ROSTER).error


def test_talk_of_stars_is_no_fight():
    audit = audit_text("Ada: that film gets 4 stars from me\nBo: 2 stars at best\nAda: the hotel had 3 stars\n")
    assert audit.error is not None


@pytest.mark.parametrize(
    ("log", "part", "told"),
    [
        ("Ada: I swing my sword at the troll with Rend", "next_step", "2 damage + 2 to 3 weapon - 3 armor: 1 to 2"),
        ("Ada: I swing my sword at the troll with Rend", "next_step", "Rend costs 1 PP"),
        ("GM: The troll swings at Ada: 3 stars\nAda: I try to block", "next_step", "as many or more"),
        (A_HIT + "Ada: hm", "next_step", "2 stars against 1 is a hit."),
        (A_HIT + "Ada: 2 + 3 - 3 = 2", "right", "2 damage + 3 weapon - 3 armor = 2"),
        ("Ada: sword, Might 3 + Power 1: 2 stars\nAda: that leaves me 1 PP", "right", "1 PP left"),
        ("Ada: sword, Might 3: 2 stars\nAda: now on durability 3", "right", "durability 3"),
        ("Ada: sword, Might 3 + Power 1: 2 stars", "left", "1 PP"),
        ("Ada: sword, Might 3 + Power 1: 2 stars", "left", "Sword: durability 3"),
    ],
)
def test_advice_on_a_draft(log, part, told):
    advice = audit_text(log, ROSTER).replay.advise("Ada", 1)
    assert told in " ".join(getattr(advice, part))


def test_a_roster_is_drafted_from_a_pasted_sheet():
    sheet = """Name: Ada Thorn
Life: 12
Power: 3
Damage: 2
Combat Prowess: 1
Equipped Weapons: Steel Longsword (1/L/C), range 1, durability 4
Equipped Armor: Quilted Coat (A1/P/D)
Inventory: Hunting Bow (2R/P/D)
Abilities: Hamstring (L)
"""
    assert draft_characters(script_of(readers.read(sheet.encode(), "sheet.txt")), None) == [
        {
            "name": "Ada Thorn",
            "npc": False,
            "hp": 12,
            "pp": 3,
            "damage": 2,
            "prowess": 1,
            "gear": [
                {"name": "Steel Longsword", "tag": "1/L/C", "range": 1, "durability": 4},
                {"name": "Quilted Coat", "tag": "A1/P/D"},
                {"name": "Hunting Bow", "tag": "2R/P/D", "equipped": False},
            ],
            "abilities": [{"name": "Hamstring", "weapon_class": "L"}],
        }
    ]


def test_a_roster_is_drafted_from_a_fight():
    log = """GM: A ghoul rises. 9 HP, no armor.
moth_77: Orla hefts her Pick (1/P/B) and swings. Damage stat 2. Might 3: 2 stars
GM: Ghoul dodges: 1 star. Orla hits for 5. Ghoul 4/9.
"""
    audit = audit_text(log)
    orla, ghoul = draft_characters(script_of(audit.transcript), audit.replay)
    assert (orla["name"], orla["screen_names"], orla["damage"]) == ("Orla", ["moth_77"], 2)
    assert ghoul == {"name": "Ghoul", "npc": True, "hp": 9}


def test_the_bundled_example_has_its_two_mistakes():
    log, roster = ((ROOT / "fixtures/examples/stars" / name).read_text("utf-8") for name in ("log.txt", "roster.toml"))
    assert found(log, roster=roster) == ["armor", "hit-call"]
    assert audit_text(log, roster).verdicts[0].outcome is Outcome.CHANGED


CASES = all_cases("stars*.md")


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(CASES), st.randoms(use_true_random=False))
def test_a_shuffled_log_is_audited_or_refused(case, random):
    audit = audit_text("\n".join(random.sample(case.lines, len(case.lines))), case.roster, rules="stars")
    assert audit.error or all(1 <= finding.line <= len(case.lines) for finding in audit.findings)

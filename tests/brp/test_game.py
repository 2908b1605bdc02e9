from importlib.resources import files

import pytest

from auditor.audit import Status
from auditor.judging.findings import Directions
from auditor.judging.verdict import Outcome
from auditor.script import Origin, script_of
from auditor.systems.brp.draft import draft_characters
from auditor.systems.brp.system import SYSTEM
from auditor.transcript import Transcript
from tests.cases import all_cases, audit_text

EXAMPLE = files("auditor.examples") / "brp"
LOG, ROSTER = ((EXAMPLE / name).read_text("utf-8") for name in ("log.txt", "roster.toml"))


def thread(*posts):
    return "".join(
        f"Post by {who} on Mar {day}, 2013 at 7:00pm\n{text}\n\n" for day, (who, text) in enumerate(posts, 1)
    )


def by_maren(rolls, house=""):
    return audit_text(
        thread(("tidewrack", f"Intent: Maren cuts at the foreman.\n{rolls}")), f"{ROSTER}\n[house]\n{house}"
    )


def broken(audit):
    assert audit.error is None
    return [finding.rule.name for finding in audit.findings if finding.level != "note"]


def hit_points(audit, name):
    return next((one.hp, one.hp_corrected) for one in audit.accounts if one.combatant.name == name)


def test_the_example_has_two_mistakes_and_one_changes_the_outcome():
    audit = audit_text(LOG, ROSTER)
    assert broken(audit) == ["second-defense", "arithmetic"]
    assert hit_points(audit, "Foreman") == (0, 2)
    assert [verdict.outcome for verdict in audit.verdicts] == [Outcome.CHANGED]


def test_typed_rolls_are_listed_with_their_purposes():
    audit = by_maren("Sword 65%: 38, hit. Damage 1d8+1+1d4: 3+1+2 = 6. Location 7, left leg. Dodge 30%: 50")
    assert {roll.origin for roll in audit.rolls} == {Origin.TYPED}
    assert sorted((roll.dice, roll.faces, roll.purpose) for roll in audit.rolls) == [
        ("1d100", (38,), "attack"),
        ("1d100", (50,), "dodge"),
        ("1d20", (7,), "location"),
        ("1d4", (2,), "damage"),
        ("1d8", (3,), "damage"),
    ]


def test_with_no_roster_the_report_says_what_could_not_be_checked():
    audit = audit_text(LOG)
    assert broken(audit) == ["second-defense", "arithmetic"]
    assert {"skill-value", "damage-total", "armor"} <= {rule for gap in audit.replay.gaps for rule in gap.rules}


def test_a_draft_sheet_gives_a_query_and_no_violation():
    log = thread(("tidewrack", "Intent: Maren cuts at the foreman.\nBroadsword 75%: 80, miss"))
    assert audit_text(log, ROSTER).status is Status.VIOLATIONS
    assert audit_text(log, ROSTER.replace("str = 14", "str = 14\ndraft = true")).status is Status.QUERIES


def test_a_thread_of_another_game_is_not_audited():
    log = thread(
        ("Bob", "Intent: I attack the goblin.\nAttack: 1d20 + 5 ⇒ (14) + 5 = 19\nDamage: 1d8 + 3 ⇒ (4) + 3 = 7"),
        ("DM", "That hits AC 15. The goblin attacks: 1d20 + 2 ⇒ (4) + 2 = 6, a miss."),
    )
    audit = audit_text(log, rules="brp")
    assert (audit.status, audit.findings) == (Status.UNAUDITED, [])


@pytest.mark.parametrize(
    ("rolls", "house", "before", "after"),
    [
        ("Sword 65%: 04, critical", 'success_table = "nearest"', [], ["success-level"]),
        ("Shield 55%: 20 ok\nSecond shield 35%: 50 fail", "further_defense = 20", ["second-defense"], []),
        ("Maren runs 50m first, so no attack.", "longest_move = 60", ["movement"], []),
        ("Sword 65%: 70, hit", 'ignore = ["success-level"]', ["success-level"], []),
    ],
)
def test_house_settings(rolls, house, before, after):
    assert (broken(by_maren(rolls)), broken(by_maren(rolls, house))) == (before, after)


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ('[[character]]\nname = "A"\ndamage_bonus = "d4ish"', 'damage_bonus: it should be dice such as "1d8+1"'),
        ('[[character]]\nname = "A"\narmor = { neck = 2 }', "armor"),
        ('[house]\nshares = { head = "a third" }', 'it should be a fraction such as "1/3"'),
        ("[house]\nmelee_chart = { head = 12 }", "its highest roll should be 20"),
        ("[house]\nfurther_defence = 20", "did you mean `further_defense`?"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(roster, cause):
    assert cause in audit_text(LOG, roster, rules="brp").error


def test_a_moderators_directions_are_followed():
    first_attack, second_shield = (
        LOG.splitlines().index(line) + 1 for line in ("Broadsword 65%: 38, success", "Second shield 55%: 40, success")
    )
    directions = Directions(purposes={second_shield: "idle"}, starting_hp={"osbert": 6})
    audit = audit_text(LOG, ROSTER, directions=directions)
    assert "second-defense" not in broken(audit)
    assert [roll.purpose for roll in audit.rolls if roll.line == second_shield] == ["idle"]
    assert next(one for one in audit.accounts if one.combatant.name == "Osbert").entries[0].played == 6
    redirected = audit_text(LOG, ROSTER, directions=Directions(targets={first_attack: "Carter"}))
    assert hit_points(redirected, "Carter")[0] == 8


def test_a_draft_post_is_told_what_to_roll():
    log = thread(("longbow_oz", "Intent: Osbert draws an arrow, aims and shoots the signaller, 100m away."))
    steps = audit_text(log, ROSTER).replay.advise("longbow_oz", 1).next_step
    assert "DEX 16 - 10 = rank 6" in steps[0]
    assert "= 35%" in steps[1]


def test_a_slash_with_only_its_bonus_rolled_is_given_its_total():
    audit = by_maren("Broadsword 65%: 09\nDamage: 1d4 = 3")
    assert broken(audit) == []
    assert "Damage is 9+1d4: 9 + 3 = 12." in audit.replay.advise("tidewrack", 1).next_step


def test_a_wrong_total_comes_with_the_working_to_paste():
    audit = by_maren("Broadsword 65%: 09, special\nSlash: 1d8+1+1d4: 3+1+2 = 6")
    assert [one.right_working for one in audit.findings if one.level == "violation"] == ["9+1d4: 9 + 2 = 11"]


def test_a_roster_is_drafted_from_a_thread():
    audit = audit_text(LOG)
    entries = {entry["name"]: entry for entry in draft_characters(script_of(audit.transcript), audit.replay)}
    assert entries["Maren"]["weapons"][0] == {"name": "broadsword", "kind": "melee", "dice": "1d8+1", "attack": 65}
    assert (entries["Osbert"]["screen_names"], entries["Osbert"]["dex"]) == (["longbow_oz"], 16)
    assert entries["Foreman"] == {
        "name": "Foreman",
        "npc": True,
        "hp": 14,
        "armor": {"chest": 2, "abdomen": 2, "legs": 2},
    }
    SYSTEM.roster.model_validate({"character": list(entries.values())})


def test_a_roster_is_drafted_from_a_sheet():
    lines = ["Name: Harl", "STR 14 CON 13 SIZ 13 DEX 15", "HP: 13  Damage bonus: +1d4", "Armor: leather, 2 points"]
    lines += ["Broadsword 65%, 1d8+1 slashing, parry 50%, SR 2", "Dodge 40%, Spot 55%"]
    sword = {
        "name": "broadsword",
        "kind": "melee",
        "dice": "1d8+1",
        "special": ["slash"],
        "attack": 65,
        "parry": 50,
        "sr": 2,
    }
    assert draft_characters(script_of(Transcript("text", lines, [], 0)), None) == [
        {"name": "Harl", "str": 14, "con": 13, "siz": 13, "dex": 15, "hp": 13, "damage_bonus": "1d4", "armor": 2}
        | {"weapons": [sword], "skills": {"dodge": 40, "spot": 55}}
    ]


def test_taking_the_roster_away_accuses_nobody_more():
    for case in all_cases("brp.md"):
        labelled = [line for line, label in case.labels if label.startswith(("violation", "allow"))]
        found = [one for one in audit_text(case.log).findings if one.level == "violation"]
        assert [one.message for one in found if all(abs(one.line - line) > 3 for line in labelled)] == [], case.title


def test_the_gm_whom_a_moderator_names_keeps_the_chair():
    log = thread(
        ("Osk", "Intent: the troll swings its club.\nClub 50%: 31, hit"),
        ("Wendel", "The troll hits. His parry fails (40%, rolled 77). The troll misses next (50%, rolled 80)."),
    )
    assert [verdict.encounter.dm for verdict in audit_text(log, 'rules = "brp"').verdicts] == ["Wendel"]
    assert [verdict.encounter.dm for verdict in audit_text(log, 'rules = "brp"', dm="Osk").verdicts] == ["Osk"]


@pytest.mark.parametrize(
    "remark",
    [
        "I missed the bus and had to run 50 m in the rain.",
        "I once ran 400 m without stopping.",
        "My phone is on 12% and 40 is a critical age.",
        "Crit fishing is not going well.",
    ],
)
def test_small_talk_after_a_roll_claims_nothing(remark):
    assert broken(by_maren(f"Broadsword 65%: 70. Miss. {remark}")) == []


@pytest.mark.parametrize(
    ("post", "noted"),
    [
        ("Intent: Maren cuts at the foreman.\nDodge 30%: 80, fail", True),
        ("Intent: Maren cuts at the foreman.\nAttack: 99, miss", False),
        ("Intent: Maren only dodges.\nDodge 30%: 80, fail", False),
    ],
)
def test_an_attack_that_is_left_to_the_gm_is_noted(post, noted):
    findings = audit_text(thread(("tidewrack", post)), ROSTER).findings
    assert ("missing-rolls" in [finding.rule.name for finding in findings]) is noted


def test_a_line_with_figures_that_were_not_understood_is_asked_about():
    hit = "Broadsword 65%: 70, hit"
    assert [one.level for one in by_maren(hit).findings if one.rule.name == "success-level"] == ["violation"]
    puzzling = by_maren(f"{hit} (cf. 14, 31, 17, 44)")
    assert [one.level for one in puzzling.findings if one.rule.name == "success-level"] == ["query"]


def test_blows_told_in_barely_understood_prose_are_listed_as_unchecked():
    prose = (
        "He lurches beneath the guttering lamplight while she, remembering her grandmother's seven lessons, lets him"
        " come; his eleven years of dockside brawling buy him nothing, and her steel bites for 9 less 2, so 5 taken."
    )
    audit = audit_text(thread(("tidewrack", "Maren cuts.\nBroadsword 65%: 30, hit"), ("Wendel", prose)), ROSTER)
    assert broken(audit) == []
    assert any("only partly understood" in gap.needs for gap in audit.replay.gaps)

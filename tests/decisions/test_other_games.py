"""The ledgers follow a moderator's corrections in every game. test_decide.py has rank dice."""

import pytest

from tests.archive.fights import audited, run, save

ROSTER = """
rules = "{rules}"
dm = ["GM"]
character = [{{ name = "Troll", npc = true, hp = 20 }}, {{ name = "Ogre", npc = true, hp = 20 }}]
"""
LOGS = {
    "brp": """\
[20:01] GM: Round 1. The troll and the ogre come on.
[20:02] Ana: Broadsword 65% at the troll: 1d100=41, success
[20:02] Ana: Damage 1d8+1=5, location 1d20=11
[20:03] Bo: Spear 50% at the ogre: 1d100=22, success
[20:03] Bo: Damage 1d6+1=3, location 1d20=10
[20:04] GM: Round 1 summation
[20:04] GM: Ana hits the troll for 5, no armor, 5 gets through.
[20:04] GM: Bo hits the ogre for 3, no armor, 3 gets through.
""",
    "stars": """\
[20:01] GM: Round 1. The troll and the ogre come on.
[20:02] Ana: axe at the troll. Might 3: ★★☆
[20:02] GM: It blocks: ★☆. Hit.
[20:02] Ana: 2 + 3 axe = 5 damage
[20:03] Bo: knife at the ogre. Agility 3: ★★★
[20:03] GM: It dodges: ★☆. Hit.
[20:03] Bo: 2 + 1 knife = 3 damage
""",
}


@pytest.mark.parametrize("rules", LOGS)
@pytest.mark.parametrize(
    ("words", "troll", "ogre"),
    [([], 15, 17), (["Troll", "hp", 30], 25, 17), ([2, "target", "Ogre"], 20, 12)],
)
def test_both_ledgers_follow(rules, words, troll, ogre):
    save({"fight.log": LOGS[rules], "roster.toml": ROSTER.format(rules=rules)})
    if words:
        assert run("decide", "fight.log", *words, "--why", "I was there").stderr == ""
    ledgers = {one["name"]: (one["hp"], one["hp_corrected"]) for one in audited("fight.log")["logs"][0]["combatants"]}
    assert (ledgers.get("Troll", (20, 20)), ledgers["Ogre"]) == ((troll, troll), (ogre, ogre))


@pytest.mark.parametrize("rules", LOGS)
def test_a_roll_given_another_purpose_is_no_longer_the_attack(rules):
    save({"fight.log": LOGS[rules], "roster.toml": ROSTER.format(rules=rules)})
    assert audited("fight.log")["logs"][0]["rolls"][0]["purpose"] == "attack"
    run("decide", "fight.log", 2, "purpose", "idle", "--why", "a test of the roller")
    assert audited("fight.log")["logs"][0]["rolls"][0]["purpose"] == "idle"

"""A party in a fen, and the pieces that tests build its fights from."""

from auditor.judging.rules import Level
from tests.cases import audit_text

ROSTER = """
rules = "rankdice"
dm = ["Lampwright"]

[[character]]
name = "Brannoc"
screen_names = ["FenBran"]
rank_dice = "2d48"
hp = 30
strength = 4
quickness = 2
intelligence = 5
endurance = 4
willpower = 2
armor = 3
weapons = [
  { name = "axe", dice = "1d8", kind = "melee" },
  { name = "shortbow", dice = "1d6", kind = "bow" },
  { name = "wand", dice = "1d4", kind = "magic" },
]
abilities = [
  { name = "Hew", kind = "skill", use = "once", role = "attack", damage = 2 },
  { name = "Sure Foot", kind = "skill", use = "once", role = "attack", strike = 1 },
  { name = "Brace", kind = "skill", use = "once", role = "defense", armor = 1 },
  { name = "Hunker", kind = "skill", use = "once", role = "defense", armor = 2 },
  { name = "Toad Charm", kind = "loot", use = "once", damage = 1 },
  { name = "Peat Ring", kind = "loot", use = "once", damage = 2 },
  { name = "Marshfire", kind = "enchant", use = "once", damage = 1 },
  { name = "Leechbite", kind = "enchant", use = "once", damage = 2 },
  { name = "Reed Cutter", kind = "cm", use = "once", damage = 1 },
  { name = "Heron Stoop", kind = "cm", use = "once", damage = 2 },
]

[[character]]
name = "Ketta"
screen_names = ["KettaLark"]
rank_dice = "2d44"
hp = 22
defense_dc = 11
armor = { mundane = 2, fire = 3 }

[[character]]
name = "Wight"
npc = true
hp = 60
defense_dc = 12
armor = 0
"""
OPENING = "Lampwright: A wight climbs out of the peat. Round 1, Brannoc.\n"


def rolled(dice, faces, by="FenBran"):
    number, sides = dice.split("d")
    return f"OnlineHost: {by} rolled {number} {sides}-sided {'die' if number == '1' else 'dice'}: {faces}\n"


def swing(
    total="9 + 5 + 4 = 18 damage",
    *,
    does="::brings his axe down on the wight::",
    face=14,
    strike="16 to hit",
    rank=("2d48", "41 26"),
    weapon=("1d8", 5),
):
    """Brannoc's turn. As it stands it is legal: 41 and 26 score 6 and 3."""
    return (
        f"FenBran: {does}\n{rolled('1d20', face)}FenBran: {strike}\n"
        f"{rolled(*rank)}{rolled(*weapon) if weapon else ''}FenBran: {total}\n"
    )


def audited(log, roster=ROSTER, **options):
    audit = audit_text(log, roster, **options)
    assert audit.error is None
    return audit


def found(audit):
    """Its violations and queries, each as its level and rule."""
    return [f"{one.level} {one.rule.name}" for one in audit.findings if one.level is not Level.NOTE]

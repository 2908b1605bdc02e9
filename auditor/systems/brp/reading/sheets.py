"""Pasted character sheets, as roster entries."""

from typing import Any, get_args

from auditor.systems.brp.fighters import Arm
from auditor.systems.brp.roster import Special
from grammars.brp import sheets
from grammars.brp.lexicon import Lexicon

_LEAST_CHARACTERISTICS = 3
"""Fewer than this many of STR, CON, SIZ and DEX are not a sheet."""


def read_sheets(lines: list[str]) -> list[dict[str, object]]:
    """A sheet starts at `Name:`, or else is the whole text, under its first line."""
    lines, lexicon = [line.strip() for line in lines if line.strip()], Lexicon()
    entries: list[dict[str, Any]] = [{"name": line.strip(" #*=:")} for line in lines[:1]]
    for line in lines:
        if named := sheets.NAME.re.match(line):
            entries.append({"name": named["name"].strip(" *")})
        else:
            _read_line(line.lower(), entries[-1], lexicon)
    return [one for one in entries if len(one.keys() & {"str", "con", "siz", "dex"}) >= _LEAST_CHARACTERISTICS]


def _read_line(line: str, entry: dict[str, Any], lexicon: Lexicon) -> None:
    for found in sheets.FIGURE.re.finditer(line):
        if value := int(found["value"]):
            entry.setdefault("hp" if found["key"] == "hit points" else found["key"], value)
    if bonus := sheets.BONUS.re.search(line):
        entry.setdefault("damage_bonus", bonus["dice"] or "0")
    if regions := {found["region"]: int(found["points"]) for found in sheets.REGION.re.finditer(line)}:
        if "threshold" in line or "armo" in line:
            entry["thresholds" if "threshold" in line else "armor"] = regions
    elif "%" not in line and (armor := sheets.ARMOR.re.search(line)):
        entry.setdefault("armor", int(armor["points"]))
    skills = [(found["name"].strip(), int(found["value"])) for found in sheets.SKILL.re.finditer(line)]
    if skills and ((family := lexicon.kind_of(skills[0][0])) or sheets.DICE.re.search(line)):
        entry.setdefault("weapons", []).append(_weapon(line, Arm(skills[0][0], family), skills[0][1]))
    elif skills:
        entry.setdefault("skills", {}).update(skills)


def _weapon(line: str, arm: Arm, skill: int) -> dict[str, object]:
    name = arm.name.removesuffix(" parry").removesuffix(" attack")
    weapon: dict[str, object] = {"name": name, "parry" if arm.family == "shield" else "attack": skill}
    weapon |= {"kind": arm.kind} if arm.kind else {}
    if dice := sheets.DICE.re.search(line):
        weapon["dice"] = dice["dice"].replace(" ", "")
    if parry := sheets.PARRY.re.search(line):
        weapon["parry"] = int(parry["value"])
    if specials := [special for special in get_args(Special) if special.removesuffix("e") in line]:
        weapon["special"] = specials
    return weapon | {found["key"]: int(found["value"]) for found in sheets.MEASURE.re.finditer(line)}

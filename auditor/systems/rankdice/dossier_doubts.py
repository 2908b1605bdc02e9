"""Where a dossier contradicts itself, or the formulas for Life and Defense DC."""

import re
from collections.abc import Iterator

from auditor.names import name_key
from auditor.systems.rankdice.dossier import Dossier
from auditor.systems.rankdice.sheets import Ability, House, dice_of, well_known, with_defaults
from grammars.rankdice.dossier import BASE, DICE, traits_in

_TITLES = {"hp": "hit points", "defense_dc": "Defense DC", "rank_dice": "rank dice", "weaknesses": "weakness"}


def doubts_about(dossier: Dossier) -> Iterator[str]:
    for key, given in dossier.said.items():
        other = next((one for one in given if one[0] != given[-1][0]), None)
        if other and key not in ("name", "screen_names"):
            (first, line), (last, last_line) = other, given[-1]
            title = _TITLES.get(key, key.title())
            used = f"line {last_line} gives {_shown(last)}, which is used"
            yield f"Line {line} gives {title} {_shown(first)}, and {used}."
    for key, (working, line) in dossier.workings.items():
        for trait, score in traits_in(working).items():
            if score is not None and dossier.value(trait) not in (None, score):
                yield (
                    f"Line {line} counts {trait.title()} {score} toward {_TITLES.get(key, key)}, "
                    f"and line {dossier.said[trait][-1][1]} gives {trait.title()} {dossier.value(trait)}."
                )
    abilities = [_as_ability(entry) for entry in dossier.abilities.values()]
    yield from _life(dossier, abilities)
    yield from _defense(dossier, abilities)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{what} {figure:g}" for what, figure in value.items()) or "none"
    return str(value)


def _as_ability(entry: dict[str, object]) -> Ability:
    return with_defaults(Ability.model_validate({key: value for key, value in entry.items() if key != "notes"}))


def _own_parts(working: str, key: str) -> list[int]:
    """The figures of a breakdown. An ability whose worth everyone knows may stand without one."""
    working = re.sub(r"= ?\d{1,3}\W{0,3}$", "", working) if "+" in working else working
    parts = []
    for part in re.split(r"[,+;]", DICE.re.sub("", working.replace("1/2", "half"))):
        known = well_known().get(name_key(part.strip(" ()[]")))
        parts += [getattr(known, key)] if known else [int(number) for number in re.findall(r"\d{1,3}", part)]
    return parts


def _life(dossier: Dossier, abilities: list[Ability]) -> Iterator[str]:
    hp, dice = dossier.value("hp"), dice_of(dossier.value("rank_dice") or "")
    if hp is None:
        return
    line = dossier.said["hp"][-1][1]
    working, worked_on = dossier.workings.get("hp", ("", 0))
    parts = _own_parts(working, "hp") if worked_on == line else []
    half, base = dice.sides // 2 if dice else None, BASE.re.search(working)
    if base and dice and int(base[1]) != half:
        yield f"Line {worked_on} starts hit points from {base[1]}, and half of a d{dice.sides} is {half}."
    swaps = {old: new for ability in abilities for old, new in ability.hp_trait.items()}
    traits = [swaps.get(trait, trait) for trait in ("endurance", "willpower")]
    if parts:
        has_base = base is not None or (half is not None and parts[0] in (half, half + 1) and len(parts) > 1)
        parts = parts if has_base else [half, *parts] if half else []
        # A breakdown such as `(22 + End + Wlp)` leaves its figures to the rest of the sheet.
        counted = traits_in(working)
        named = [t for t in traits if t not in counted and re.search(rf"\b{t[:3]}|\b{t[0]}l?p\b", working, re.I)]
        scores = [dossier.value(trait) for trait in named]
        if parts and None not in scores and sum(parts + scores) != hp:
            written = " + ".join(map(str, parts + scores))
            yield f"Line {line} gives {hp} hit points, and its own figures give {written} = {sum(parts + scores)}."
    elif half is not None and None not in (scores := [dossier.value(trait) for trait in traits]):
        terms = [(half, "half dice"), *zip(scores, map(str.title, traits), strict=True)]
        terms += [(ability.hp, ability.name) for ability in abilities if ability.hp and ability.use != "once"]
        yield from _against(hp, terms, f"Line {line} gives {hp} hit points, and the Life formula gives")


def _defense(dossier: Dossier, abilities: list[Ability]) -> Iterator[str]:
    dc, base = dossier.value("defense_dc"), House.model_validate({}).base_dc
    working, _ = dossier.workings.get("defense_dc", ("", 0))
    counted = traits_in(working).get("quickness")
    quickness = dossier.value("quickness") if counted is None else counted
    if dc is None or quickness is None:
        return
    extras = _own_parts(working, "defense_dc")
    for figure in (base, quickness):
        if figure in extras:
            extras.remove(figure)
    bonuses = [(ability.defense_dc, ability.name) for ability in abilities if ability.defense_dc]
    terms = [(base, ""), (quickness, "Quickness"), *[(extra, "") for extra in extras]]
    if dc != sum(figure for figure, _ in terms + bonuses):
        line = dossier.said["defense_dc"][-1][1]
        yield from _against(dc, terms, f"Line {line} gives Defense DC {dc}, and the formula gives")


def _against(stated: int, terms: list[tuple[int, str]], opening: str) -> Iterator[str]:
    total = sum(figure for figure, _ in terms)
    if total != stated:
        written = " + ".join(f"{figure} {what}".rstrip() for figure, what in terms)
        yield f"{opening} {written} = {total}." + " Is there a bonus that was not read?" * (stated > total)

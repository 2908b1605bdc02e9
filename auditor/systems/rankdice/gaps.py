"""Which checks could not run, and the roster keys that would let them."""

from collections.abc import Iterator

from auditor.replay.result import Gap
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums.bonuses import damage_traits


def find_gaps(attacks: list[Attack]) -> list[Gap]:
    made: dict[Fighter, list[Attack]] = {}
    met: dict[Fighter, list[Attack]] = {}
    for attack in attacks:
        if attack.made and not attack.by_dm:
            made.setdefault(attack.actor, []).append(attack)
        if attack.made and attack.target:
            met.setdefault(attack.target, []).append(attack)
    gaps = [gap for fighter, own in made.items() for gap in _as_attacker(fighter, own)]
    gaps += [gap for fighter, against in met.items() for gap in _as_target(fighter, against)]
    if lines := [attack.line for attack in attacks if attack.made and not attack.target_sure]:
        gaps.append(Gap(("hit-call", "armor", "hp-ledger"), None, f"the target of the attack on {_listed(lines)}"))
    if lines := [
        attack.line for attack in attacks if attack.rank_rolls and not (attack.total or attack.missed or attack.evaded)
    ]:
        gaps.append(Gap(("damage-total",), None, f"a stated total for the attack on {_listed(lines)}"))
    if lines := [attack.line for attack in attacks if attack.tangled]:
        gaps.append(Gap(("hit-call", "armor"), None, f"which figure goes with which roll on {_listed(lines)}"))
    return gaps


def _listed(lines: list[int]) -> str:
    more = f" and {len(lines) - 6} more" if len(lines) > 6 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:6]))}{more}"


def _as_attacker(fighter: Fighter, attacks: list[Attack]) -> Iterator[Gap]:
    name, sheet = fighter.name, fighter.sheet
    hit = next((attack for attack in attacks if attack.rank_rolls), None)
    if fighter.fact("quickness") is None:
        yield Gap(("strike-total",), name, "their Quickness", "quickness = ?")
    if hit and fighter.fact(trait := damage_traits(hit)[0]) is None and trait != "quickness":
        yield Gap(("damage-total",), name, f"their {trait.title()}", f"{trait} = ?")
    if hit and fighter.rank_dice is None:
        yield Gap(("rank-dice",), name, "their rank dice", f'rank_dice = "2d{hit.rank_rolls[0].sides}"')
    if hit and sheet.weapons is None:
        dice = hit.weapon_rolls[0].dice if hit.weapon_rolls else "?"
        yield Gap(("weapon-dice",), name, "their weapons", f'weapons = [{{ name = "?", dice = "{dice}", kind = "?" }}]')
    if sheet.abilities is None:
        rules = ("skill-limit", "loot-limit", "enchant-limit", "cast-limit", "ability-uses")
        yield Gap(rules, name, "a complete list of their abilities", "abilities = [?]")
    if sheet.name and not fighter.trust.sure:
        yield Gap(
            ("strike-total", "damage-total", "armor"), name, "a sheet that is confirmed for this date", "draft = false"
        )


def _as_target(fighter: Fighter, attacks: list[Attack]) -> Iterator[Gap]:
    wounded = any(attack.total for attack in attacks)
    if fighter.fact("defense_dc") is None and fighter.fact("quickness") is None:
        yield Gap(("hit-call",), fighter.name, "their Defense DC", "defense_dc = ?")
    if wounded and fighter.fact("armor") is None:
        yield Gap(("armor",), fighter.name, "their armor", "armor = ?")
    if wounded and fighter.max_hp is None:
        yield Gap(("hp-ledger",), fighter.name, "their hit points", "hp = ?")

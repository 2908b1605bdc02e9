"""What a hit deals."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach, Kept
from auditor.replay.facts import UNKNOWN
from auditor.systems.stars.arithmetic import only, spread
from auditor.systems.stars.model.attack import Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.rules.book import BOOK


def _breach(blow: Blow, claim: Claim, why: str, right: set[int], **details: Any) -> Breach:
    attack = blow.attack
    return Breach.of(
        claim.figure,
        attack.attacker.name,
        why,
        stated_working=f"{claim.written} = {claim.figure.value}" if claim.written else str(claim.figure.value),
        right_working=blow.right_working(),
        evidence=[attack.line, *(earlier.figure.line for earlier in blow.claims)],
        effects=blow.effects(right),
        **{"rests_on": blow.facts, **details},
    )


def _judged(blow: Blow) -> bool:
    """Whether the figure that was played can be held against the sheets."""
    return blow.certain and blow.terms_fit and blow.adds_up and not blow.has_named_bonus and blow.finished


def _victim(blow: Blow) -> str:
    return blow.attack.target.name if blow.attack.target else "the target"


@BOOK.rule(
    "damage-total",
    section="Combat Rules; Weapon Tiers",
    topic=r"damage|dmg|bonus|extra|\+ ?\d|double|crit",
    legal="With Damage 2 and a tier C sword, against 1 armor: 2 + 3 - 1 = 4",
    illegal="With Damage 2 and a tier C sword, against 1 armor: 2 + 3 + 2 for the spare stars - 1 = 6",
)
def damage_total(blow: Blow) -> Iterator[Breach | Kept]:
    """A hit deals the Damage stat, plus any figure within the weapon's tier, less armor. Spare stars add nothing."""
    if not blow.certain or blow.has_named_bonus:
        return
    stat = f"Damage {blow.arms.stat.value}" if blow.arms.stat else "the Damage stat"
    rule = f"{stat} + {f'{spread(blow.bonuses)} for the weapon' if blow.bonuses else 'the weapon'}"
    if blow.working and not blow.terms_fit:
        given = " + ".join(str(term.value) for term in blow.terms) or str(blow.total)
        why = f"The damage is worked out from {given}, and the rules give {rule}."
        right = blow.dealt_by({blow.right_total}) if blow.right_total is not None else set()
        right = right if len(blow.terms) > 2 else blow.by_the_sheets
        habit = "a further term is added" if len(blow.terms) > 2 else ""
        yield _breach(blow, blow.working, why, right, stated=blow.total, expected=only(blow.totals), habit=habit)
    elif (
        _judged(blow)
        and blow.legal
        and blow.damage not in blow.legal
        and not (blow.misses_minimum or blow.misses_armor)
    ):
        why = f"The hit deals {blow.damage}, and {rule} - {blow.armor} armor gives {spread(blow.legal)}."
        yield _breach(blow, blow.played, why, blow.legal, expected=only(blow.totals))
    elif blow.armor is None and blow.totals and blow.damage > max(blow.totals) and blow.adds_up:
        why = f"The hit deals {blow.damage}, and {rule} is at most {max(blow.totals)}."
        yield _breach(blow, blow.played, why, set(), expected=only(blow.totals))
    elif len(blow.terms) == 2:
        yield Kept()


@BOOK.rule(
    "armor",
    section="Armor; Armor Tiers",
    topic=r"armou?r|\bdr\b|soak|reduction",
    legal="Against tier C armor: 4 + 1 - 3 = 2",
    illegal="Against tier C armor: 4 + 1 = 5, and 5 comes off.",
)
def armor(blow: Blow) -> Iterator[Breach]:
    """The target's armor comes off every hit once, at its tier's value."""
    if _judged(blow) and blow.misses_armor:
        why = f"{_victim(blow)}'s armor is {blow.armor}, and {blow.taken_off or 'none'} is taken off: "
        why += f"the hit deals {blow.damage} where it should deal {spread(blow.due)}."
        details = {} if blow.applied else {"rests_on": [UNKNOWN], "question": "Was the armor taken off afterwards?"}
        expected = min(blow.due) if len(blow.due) == 1 or blow.total is not None or not blow.taken_off else None
        yield _breach(
            blow,
            blow.soaking or blow.taken_whole or blow.played,
            why,
            blow.due,
            stated=blow.damage,
            expected=expected,
            **details,
        )


@BOOK.rule(
    "minimum-damage",
    section="Minimum Weapon Damage",
    topic=r"\bmin|no damage|immune|bounce|nothing|soak|absorb",
    legal="1 + 3 against 5 armor, with a tier C sword: it deals the tier's minimum, 2.",
    illegal="1 + 3 against 5 armor, with a tier C sword: no damage.",
)
def minimum_damage(blow: Blow) -> Iterator[Breach]:
    """A hit whose Damage stat + weapon is at or under the armor deals the least damage of the weapon's tier."""
    if _judged(blow) and blow.misses_minimum:
        least = spread(blow.minimums) if blow.tiers else "at least 1"
        right = blow.legal or blow.minimums
        why = f"The hit deals {blow.damage}. One that armor absorbs deals the minimum of the weapon's tier, {least}."
        if blow.legal and not blow.absorbed:
            why = f"The hit deals {blow.damage}, and it gets past {_victim(blow)}'s armor for {spread(blow.legal)}."
        yield _breach(blow, blow.played, why, right, expected=only(right))

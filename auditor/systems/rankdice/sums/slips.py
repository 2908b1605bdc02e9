"""A wrong figure, with the known mistake that explains it."""

from dataclasses import dataclass
from typing import Any

from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.bonuses import unnamed_abilities

_ORDERLY_LEVELS = (0, -1, -2, -3, -4)


@dataclass(slots=True)
class Slip:
    rule: str
    why: str
    expected: int | None = None
    right_working: str = ""
    rests_on: tuple[Fact[Any] | None, ...] = ()
    question: str = ""
    habit: str = ""
    terms: tuple[str, ...] = ()
    quoted: tuple[int, int] | None = None
    """The part that is wrong, as stated and as it should be, where the finding is about that and not the whole."""


def misjudged_bonus(attack: Attack, bonus: Allowance, stated: int, key: str) -> Slip | None:
    """The slip that gives that bonus to the strike or the damage, if it is one that has a rule of its own."""
    values = bonus.values
    if conditions := [(label, value) for label, value in bonus.parts if label in attack.scene.house.conditions]:
        due = sum(value for _, value in conditions)
        wrong = {0, -due, *(due - value + other for _, value in conditions for other in _ORDERLY_LEVELS)}
        shown = attack.strike_sum if key == "strike" else attack.total_sum
        taken_off = [term.value for term in shown.terms if term.value < 0] if shown else []
        house = attack.scene.house
        shown_right = sum(taken_off) - due in (0, house.underwater_strike, house.melee_shot)
        if not shown_right and any(stated - taken + due in values for taken in wrong):
            names = " and ".join(label for label, _ in conditions)
            lines = [fact for fact in attack.state.conditions if fact.source.sure]
            why = f"{attack.actor.name} is {names}, which is {due} on this {key}."
            # Tiredness is not written as a term: a trait that looks whole may be another one, lowered.
            unwritten = all(house.conditions[label][0] == "tiredness" for label, _ in conditions)
            evident = shown is not None and (
                (stated + due in values and not unwritten) or sum(taken_off) not in (0, house.underwater_strike)
            )
            basis = None if evident and bonus.source is Source.UNKNOWN else bonus.basis
            return Slip("condition-penalty", why, rests_on=(basis, *lines), terms=tuple(names.split(" and ")))
    for ability in unnamed_abilities(attack, key):
        if stated - getattr(ability, key) not in values:
            continue
        why = f"The {key} counts {getattr(ability, key):+} from {ability.name}"
        if attack.scene.training:
            return Slip("match-limits", f"{why}, which a training spar does not allow.", rests_on=(bonus.basis,))
        if ability.always_on:
            continue
        spent = attack.usual.get(ability.name)
        if spent:
            why += f", which was used on line {spent.line} and is not in force on this turn."
        else:
            why += (
                ", which has not been activated." if ability.use == "activated" else ", which this turn does not name."
            )
        unsure = None if spent or ability.use == "activated" else UNKNOWN
        question = f"Did {attack.actor.name} use {ability.name} on this turn?"
        grounds = (bonus.basis, spent, unsure, attack.usual.get("start"))
        return Slip("ability-uses", why, rests_on=grounds, question=question, terms=(ability.name,))
    return None

"""What a log implies of characters whose sheets are missing. Each attack is told what the earlier ones implied."""

from collections.abc import Hashable
from typing import Any

from auditor.replay.facts import Fact, Source
from auditor.replay.result import Inference
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.arms import family, kind_of
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.bonuses import strike_bonus
from auditor.systems.rankdice.sums.damage import total_slip, working_of
from auditor.systems.rankdice.sums.guard import armor_of, played_dc
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS, is_plain, played_strike, stated_bonus


class _Habits:
    def __init__(self) -> None:
        self._seen: dict[tuple[Fighter, str, Hashable], dict[Any, int]] = {}

    def compare(self, attack: Attack, fighter: Fighter, what: str, value: Any, among: Hashable = None) -> None:
        """A figure that was seen before is no news, so each new one is asked about once."""
        seen = self._seen.setdefault((fighter, what, among), {})
        if seen:
            usual = value if value in seen else next(iter(seen))
            attack.usual[what] = Fact(usual, Source.INFERRED, seen[usual])
        if value is not None:
            seen.setdefault(value, attack.line)

    def inferences(self) -> list[Inference]:
        firsts = ((key, next(iter(seen.items()))) for key, seen in self._seen.items() if seen)
        return [Inference(fighter.name, what, value, line) for (fighter, what, _), (value, line) in firsts]


def infer(table: Table) -> list[Inference]:
    habits = _Habits()
    spent: dict[tuple[Fighter, int | None], dict[str, Fact[None]]] = {}
    bounds: dict[Fighter, dict[str, Fact[int]]] = {}
    for attack in table.attacks:
        if attack.actor.abilities:
            _recall_uses(table, attack, spent)
        if not attack.by_dm and not attack.mishap:
            _infer_attacker(attack, habits)
        if attack.target and attack.target_sure and attack.target_state and not attack.tangled:
            _infer_target(attack, attack.target, habits, bounds)
        if attack.usual:
            for stale in ("working_of", "total_slip", "strike_slip", "raised_totals", "legal_losses"):
                attack.worked.pop(stale, None)
    dcs = [
        Inference(fighter.name, "Defense DC", f"at most {known['hit'].value}", known["hit"].line or 0)
        for fighter, known in bounds.items()
        if "hit" in known
    ]
    return habits.inferences() + dcs


def _recall_uses(table: Table, attack: Attack, spent: dict[tuple[Fighter, int | None], dict[str, Fact[None]]]) -> None:
    earlier = spent.setdefault((attack.actor, attack.encounter), {})
    attack.usual.update(earlier)
    if table.joined_late and attack.encounter == 1:
        attack.usual["start"] = Fact(None, Source.UNKNOWN)
    earlier.update({use.ability.name: Fact(None, Source.STATED, use.line) for use in attack.uses})


def _infer_attacker(attack: Attack, habits: _Habits) -> None:
    actor, plain = attack.actor, is_plain(attack)
    if (
        attack.rank_rolls
        and actor.fact("rank_dice") is None
        and not attack.scene.training
        and not attack.scene.set_dice
    ):
        habits.compare(attack, actor, "rank die", f"d{attack.rank_rolls[0].sides}")
    if attack.strike and not strike_bonus(attack).known:
        kind = kind_of(attack)
        magic = kind is not None and family(kind.value) == "magic"
        summed = attack.strike_sum is None or (attack.strike_sum.adds_up() and len(attack.strike_sum.terms) < 3)
        habits.compare(attack, actor, "strike bonus", stated_bonus(attack) if plain and summed else None, magic)
    if attack.total and attack.rank_rolls and not blow_of(attack).bonus.known:
        working = working_of(attack)
        sound = working is not None and plain and total_slip(attack) is None and working.bonus >= 0
        sound = sound and (attack.total_sum is None or attack.total_sum.adds_up())
        thrown = "thrown" in attack.kinds + attack.verb_kinds
        arms = tuple(roll.dice for roll in attack.weapon_rolls), thrown, attack.rank_rolls[0].sides
        habits.compare(attack, actor, "damage bonus", working.bonus if working and sound else None, arms)


def _infer_target(
    attack: Attack, target: Fighter, habits: _Habits, bounds: dict[Fighter, dict[str, Fact[int]]]
) -> None:
    state = attack.target_state
    assert state
    if attack.defenses or state.hold or state.helpless or state.conditions or state.active or target.one_of_several:
        return
    total, taken = attack.raised or attack.total, attack.taken
    if total and taken and 0 < taken.value <= total.value and not armor_of(attack).known and not attack.felled:
        kind = kind_of(attack)
        habits.compare(attack, target, "armor", total.value - taken.value, kind is not None and kind.value == "magic")
    if attack.call and attack.face not in (NATURAL_MISS, NATURAL_HIT) and played_dc(attack) is None:
        strike, known = played_strike(attack), bounds.setdefault(target, {})
        if strike is None or attack.evaded or attack.picks:
            return
        side, other = ("miss", "hit") if attack.missed else ("hit", "miss")
        if other in known:
            attack.usual[other] = known[other]
        tighter = max if attack.missed else min
        fact = Fact(strike.value, Source.INFERRED, attack.call.line)
        known[side] = tighter(known.get(side, fact), fact, key=lambda bound: bound.value)

"""The order in which the GM resolved a round's attacks."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from auditor.replay.facts import UNKNOWN, Fact
from auditor.systems.brp.blows import Blow
from auditor.systems.brp.fighters import Arm, Fighter, Gap, outreaches
from auditor.systems.brp.records import OutOfTurn
from auditor.systems.brp.table import Table
from grammars.brp import declarations as said

_MOST_COMPARED = 40


@dataclass(slots=True)
class Place:
    """One fighter's place in the round."""

    blow: Blow
    fighter: Fighter
    ranks: set[int]
    arm: Arm | None
    shoots: bool
    fact: Fact[Any] | None


def record_order(blows: list[Blow], table: Table) -> None:
    places: dict[Fighter, Place] = {}
    for blow in blows:
        if blow.attack and blow.exchange.named and blow.exchange.strikes and (blow.taken or blow.words.has("[ATTACK HIT MISS]")):
            places.setdefault(blow.attack.fighter, _place(blow, table))
    for first, second in combinations(list(places.values())[:_MOST_COMPARED], 2):
        if found := _should_follow(first, second, places, table):
            reason, facts = found
            where = first.blow.said_of(first.fighter)
            table.records.append(OutOfTurn(where, second.fighter.name, reason, second.blow.words.line, facts))
            return


def _place(blow: Blow, table: Table) -> Place:
    assert blow.attack
    attack, fighter, timing = blow.attack, blow.attack.fighter, blow.attack.timing
    ranks = set(timing.played) if timing else set()
    if timing and timing.dex and not ranks:
        ranks = {0, timing.dex.value}
    fact = timing.dex if timing else None
    headed = rank_given(blow)
    if headed is not None and (fighter.npc or min(ranks, default=0) <= 0):
        # An NPC may have moved or drawn unseen, but cannot be faster than its DEX.
        ranks, fact = {min([headed, *([fighter.dex.value] if fighter.dex else [])])}, None
    elif fighter.npc and ranks and timing and (timing.shoots or table.opening_round and not attack.intent.move):
        fact = UNKNOWN if not timing.shoots and not blow.words.post.whole.mentions(said.STANDS_READY) else fact
        ranks |= {1} if timing.shoots else set()
    return Place(blow, fighter, ranks, attack.arm, bool(timing and timing.shoots), fact)


def rank_given(blow: Blow) -> int | None:
    words = blow.words.sentence(blow.words.start) if blow.words.start < blow.words.end else blow.words
    found = words.search("RANKED | NAME OPEN LOW (?= CLOSE ) | ON LOW (?= [COMMA NAME THE HE ATTACK HIT] )")
    if found is None or words.until(found.start()).has("[ROLL GUARD]") or words.has("RANKED .* RANKED | COST"):
        return None
    return words.value(found.end() - 1)


def _should_follow(first: Place, second: Place, places: dict[Fighter, Place], table: Table) -> tuple[str, tuple[Fact[Any] | None, ...]] | None:
    house = table.house
    if first.shoots != second.shoots:
        if house.order == "phases":
            return ("missiles come before melee", ()) if second.shoots else None
        if first.shoots and house.order == "either":
            return None
    if _opposed(first, second):
        if _reach_decides(second, first, table):
            longer, shorter = (f"{place.fighter.name}'s {place.arm.name if place.arm else 'weapon'}" for place in (second, first))
            when = "at distance" if first.fighter in second.fighter.gaps else "as they first meet"
            return f"{longer} is longer than {shorter}, and strikes first {when}", (second.fighter.gaps.get(first.fighter), second.fighter.from_sheet(True))
        if _reach_may_decide(first, second, table):
            return None
    if not first.ranks or not second.ranks:
        return None
    # A longer weapon strikes on the rank of the faster of the two, and the shorter one waits for it.
    raised = [rank for other in places.values() if _opposed(first, other) and _reach_may_decide(first, other, table) for rank in other.ranks or {99}]
    foe = first.blow.exchange.defender
    if foe and not first.shoots and _reach_may_decide(first, Place(first.blow, foe, set(), foe.usual_arm(), False, None), table):
        raised.append(foe.dex.value if foe.dex else 99)
    held = any(_opposed(second, other) and _reach_may_decide(other, second, table) and not other.blow.words.start < first.blow.words.start for other in places.values() if other is not first)
    fastest, slowest = max(*first.ranks, *raised, 0), min(second.ranks)
    if fastest >= slowest or held:
        return None
    unknown = _opposed(first, second) and table.opening_round and (first.arm is None or second.arm is None or None in (first.arm.sr, second.arm.sr))
    return f"rank {max(second.ranks)} comes before rank {max(first.ranks)}", (first.fact, second.fact, UNKNOWN if unknown else None)


def _opposed(one: Place, other: Place) -> bool:
    meet = one.blow.exchange.defender is other.fighter or other.blow.exchange.defender is one.fighter
    return meet and not one.shoots and not other.shoots


def _first_meeting(one: Place, other: Place, table: Table) -> bool:
    if other.fighter in one.fighter.fought:
        return False
    return table.opening_round or any(place.blow.words.says(said.FIRST_MEETING) or (place.blow.attack and (place.blow.attack.intent.move or place.blow.attack.intent.says(said.FIRST_MEETING)) and len(place.fighter.fought) == 0) for place in (one, other))


def _reach_decides(longer: Place, shorter: Place, table: Table) -> bool:
    gap = longer.fighter.gaps.get(shorter.fighter)
    if gap:
        return gap.value is Gap.AT_DISTANCE and bool(outreaches(longer.arm, shorter.arm, table.house))
    ours, theirs = (place.arm.sr if place.arm else None for place in (longer, shorter))
    mutual = longer.blow.exchange.defender is shorter.fighter
    ready = not (longer.blow.attack and longer.blow.attack.intent.draws)
    return ours is not None and theirs is not None and ours < theirs and mutual and ready and _first_meeting(longer, shorter, table)


def _reach_may_decide(one: Place, other: Place, table: Table) -> bool:
    gap = one.fighter.gaps.get(other.fighter)
    if gap and gap.value is Gap.CLOSE:
        return False
    ours, theirs = (place.arm.sr if place.arm else None for place in (one, other))
    if ours is None or theirs is None:
        return outreaches(one.arm, other.arm, table.house) is True or bool(one.blow.words.row(one.blow.words.start).mentions(said.BY_REACH)) or (one.arm is not None and one.arm.family in ("spear", "staff"))
    met_before = other.fighter in one.fighter.fought or (not table.opening_round and table.round == 1 and not _first_meeting(one, other, table) and not one.blow.words.mentions(said.BY_REACH))
    return theirs - ours >= (table.house.reach_gap if met_before else 1) or (ours == theirs and not met_before and bool(one.blow.words.mentions(said.BY_REACH)))

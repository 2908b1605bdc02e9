"""The order in which the GM resolved a round's attacks."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from auditor.replay.facts import UNKNOWN, Fact
from auditor.systems.brp.fighters import Arm, Fighter, Stance, outreaches
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.events import OutOfTurn, Said
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said

_MOST_COMPARED = 40
_ANY_RANK = 99
_RANK = "RANKED | ON [LOW LEFT] (?= [COMMA COLON NAME NAMES THE HE ATTACK HIT OPEN] )"
_ANNOUNCED = """NAME [ATTACK MOVE WORD] FIRST COMMA? ON? [DEX RANK]{0,2} RANKED [^ NAME RANKED END]{1,12}
    (?<= [THROUGH WORD HIM THE] ) NAME [ATTACK MOVE]? COMMA? ON [DEX RANK]{1,2} RANKED (?! COST | [MINUS SLASH] )"""

Reason = tuple[str, tuple[Fact[Any] | None, ...]]
"""Why one attack should have come before another, and what that rests on."""


@dataclass(slots=True)
class Place:
    """One fighter's place in the round."""

    blow: Blow
    attack: Attack
    ranks: set[int]
    fact: Fact[Any] | None

    @property
    def fighter(self) -> Fighter:
        return self.attack.fighter

    @property
    def weapon(self) -> str:
        return f"{self.fighter.name}'s {self.attack.arm.name if self.attack.arm else 'weapon'}"

    def meets(self, other: "Place") -> bool:
        opposed = self.blow.exchange.defender is other.fighter or other.blow.exchange.defender is self.fighter
        return opposed and not self.attack.shoots and not other.attack.shoots


def record_order(blows: list[Blow], table: Table) -> None:
    """One finding serves a round."""
    if table.scene.unordered == table.round:
        return
    places: dict[Fighter, Place] = {}
    told = Counter(blow.exchange.attacker for blow in blows if not blow.exchange.attack)
    for blow in blows[:_MOST_COMPARED]:
        strikes = blow.exchange.strikes or blow.exchange.opening.has("RANKED")
        rolled = blow.exchange.attack and (blow.exchange.attack.chance or blow.exchange.attack.label.named)
        told_of = blow.taken or rolled or blow.words.has("[ATTACK HIT MISS]")
        plain = blow.exchange.named and strikes and (told_of or blow.exchange.opening.mentions(said.IN_TURN))
        if blow.attack and plain and blow.attack.fighter not in places and told[blow.attack.fighter] < 2:
            places[blow.attack.fighter] = _place(blow, blow.attack, table)
    for first, second in combinations(places.values(), 2):
        if _in_sequence(first.blow, second.blow) and (
            reason := _should_follow(first, second, [*places.values()], table)
        ):
            where = first.blow.exchange.said_of(first.fighter, first.blow.exchange.opening.line)
            table.records.append(OutOfTurn(where, second.fighter.name, second.blow.words.line, *reason))
            return


def record_announced_order(post: Passage, table: Table) -> None:
    """`Ana strikes first, on DEX 9, and after her Bo on DEX 17` is out of order by its own figures."""
    if table.opening_round or post.has("AMMO") or post.mentions(said.BY_REACH) or post.mentions(said.OUT_OF_ORDER):
        return
    for found in post.spans(_ANNOUNCED):
        first, second = map(post.named, found.all("NAME"))
        sooner, later = map(post.value, found.all("RANKED"))
        ours, theirs = first.usual_arm(), second.usual_arm()
        by_dex = not (first.stances or (ours and ours.missile) or outreaches(ours, theirs, table.house))
        told = any(isinstance(one, OutOfTurn) and one.said.line >= post.line for one in table.records[-_MOST_COMPARED:])
        if sooner < later and by_dex and first is not second and not told and found.affirmed(found.start + 1):
            where, why = Said(found.line, post.post.speaker, first.name), f"rank {later} comes before rank {sooner}"
            table.records.append(OutOfTurn(where, second.name, found.line, why, ()))


def _in_sequence(first: Blow, second: Blow) -> bool:
    """Whether one is told as coming after the other. In running prose a miss is often put in wherever it fits."""
    forestalled = first.words.until(first.words.start + 1).mentions(said.BEFORE) and not first.words.has("BREAK")
    recalled = first.words.row(first.exchange.opening.start).mentions(said.RECAP)
    if forestalled or recalled or second.words.sentence(second.words.start).mentions(said.BEFOREHAND):
        return False
    marked = any(one.words.has("[RANKED ITEM]") or one.words.mentions(said.IN_TURN) for one in (first, second))
    if not marked and not first.taken and not second.exchange.defense and first.words.has("[ROLL BIG] TO GUARDING"):
        return False  # An NPC's rolls are listed together, ahead of the story.
    if not first.taken and not first.words.has("[RANKED ITEM]") and _is_told_again(first, second):
        return False
    return marked or first.words.line != second.words.line or bool(first.taken and second.taken)


def _is_told_again(first: Blow, second: Blow) -> bool:
    """Its roll stands ahead of the story, where it has its true place."""
    story = second.words.post.whole.since(second.words.start)
    told = story.all("(?<! PREPOSITION ) (?<! PREPOSITION THE ) NAME [ATTACK MISS] (?! [^ BREAK]* ROLL )")
    return any(story.named(at) is first.exchange.attacker for at in told)


def _place(blow: Blow, attack: Attack, table: Table) -> Place:
    fighter, timing, given = attack.fighter, attack.timing, _rank_given(blow.exchange.opening)
    dex = [fighter.dex.value] if fighter.dex else []
    ranks = timing.played if timing else set()
    if ranks and timing and timing.delays and not fighter.npc:
        ranks = ranks | {0}
    if given is not None and (fighter.npc or given < min(ranks, default=_ANY_RANK)):
        # The GM may know of a move or a stun that was not read, but nobody is faster than their DEX.
        return Place(blow, attack, {min([given, *dex])}, None)
    if not ranks or (fighter.npc and attack.shoots):
        return Place(blow, attack, {0, *dex} if dex else set(), fighter.dex)
    may_have_moved = fighter.npc and table.opening_round and not attack.intent.move
    unsure = may_have_moved and not blow.words.post.whole.mentions(said.STANDS_READY)
    return Place(blow, attack, ranks, UNKNOWN if unsure else fighter.dex)


def _rank_given(opening: Passage) -> int | None:
    found = opening.search(_RANK)
    if found is None or opening.until(found.start()).has("[ROLL GUARD]") or opening.has("RANKED .{0,99} RANKED | COST"):
        return None
    return opening.value(found.end() - 1)


def _should_follow(first: Place, second: Place, places: list[Place], table: Table) -> Reason | None:
    if first.attack.shoots != second.attack.shoots:
        if table.house.order == "phases":
            return ("missiles come before melee", ()) if second.attack.shoots else None
        if table.house.order == "either" and first.attack.shoots:
            return None
    if first.meets(second):
        if _reach_decides(second, first, table):
            stance = second.fighter.stances.get(first.fighter)
            when = "at distance" if stance else "as they first meet"
            return f"{second.weapon} is longer than {first.weapon}, and strikes first {when}", (
                stance,
                second.fighter.from_sheet(True),
            )
        if _reach_may_decide(first, second.fighter, second.attack.arm, table):
            return None
    if not first.ranks or not second.ranks or _soonest(first, places, table) >= min(second.ranks):
        return None
    waits = any(
        other.meets(second) and _reach_may_decide(other, second.fighter, second.attack.arm, table)
        for other in places[places.index(first) + 1 :]
    )
    unmeasured = any(place.attack.arm is None or place.attack.arm.sr is None for place in (first, second))
    doubt = UNKNOWN if first.meets(second) and table.opening_round and unmeasured else None
    why = f"rank {max(second.ranks)} comes before rank {max(first.ranks)}"
    return None if waits else (why, (first.fact, second.fact, doubt))


def _soonest(place: Place, places: list[Place], table: Table) -> int:
    """A longer weapon strikes on the rank of the faster of the two."""
    foes = {other.fighter: other.attack.arm for other in places if place.meets(other)}
    if (target := place.blow.exchange.defender) and not place.attack.shoots:
        foes.setdefault(target, target.melee_arm())
    raised = [
        foe.dex.value if foe.dex else _ANY_RANK
        for foe, arm in foes.items()
        if _reach_may_decide(place, foe, arm, table)
    ]
    return max([*place.ranks, *raised])


def _meets_for_the_first_time(place: Place, foe: Fighter, table: Table) -> bool:
    intent = place.attack.intent
    told_so = place.blow.words.post.whole.says(said.FIRST_MEETING) or intent.says(said.FIRST_MEETING)
    told_so |= table.scene.meetings.get(foe) == table.scene.meetings.get(place.fighter) == table.round
    arrives = intent.move is not None and not place.fighter.fought
    return foe not in place.fighter.fought and (table.opening_round or told_so or arrives)


def _reach_decides(longer: Place, shorter: Place, table: Table) -> bool:
    ours, theirs = longer.attack.arm, shorter.attack.arm
    if stance := longer.fighter.stances.get(shorter.fighter):
        return stance.value is Stance.AT_DISTANCE and bool(outreaches(ours, theirs, table.house))
    if not (ours and theirs) or longer.blow.exchange.defender is not shorter.fighter or longer.attack.intent.draws:
        return False
    by_family = ours.family == "pole" and theirs.family == "dagger"
    # One SR is too fine a difference to hold a GM to, unless the two start the round face to face.
    gap = table.house.reach_gap if longer.attack.intent.move or longer.attack.intent.rank else 1
    is_longer = by_family if ours.sr is None or theirs.sr is None else theirs.sr - ours.sr >= gap
    pairs = ((longer, shorter.fighter), (shorter, longer.fighter))
    return is_longer and any(_meets_for_the_first_time(place, foe, table) for place, foe in pairs)


def _reach_may_decide(place: Place, foe: Fighter, theirs: Arm | None, table: Table) -> bool:
    ours, stance = place.attack.arm, place.fighter.stances.get(foe)
    if stance and stance.value is Stance.CLOSE:
        return False
    told_so = bool(place.blow.words.row(place.blow.words.start).mentions(said.BY_REACH))
    if ours is None or theirs is None or ours.sr is None or theirs.sr is None:
        return (
            told_so or bool(outreaches(ours, theirs, table.house)) or bool(ours and ours.family in ("spear", "staff"))
        )
    # A thread that starts in a later round does not show who has met before.
    unseen = table.round == 1 and not told_so and not _meets_for_the_first_time(place, foe, table)
    if foe in place.fighter.fought or unseen:
        return theirs.sr - ours.sr >= table.house.reach_gap
    return ours.sr < theirs.sr or (ours.sr == theirs.sr and told_so)

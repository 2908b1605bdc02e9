"""Movement, DEX ranks and the order of a round."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import Effect
from auditor.systems.brp.records.events import OutOfTurn
from auditor.systems.brp.records.timing import Timing
from auditor.systems.brp.rules.book import BOOK, breach, one_of


@BOOK.rule(
    "movement",
    section="Movement",
    topic=r"\bmov|\brun|sprint|charg|\d ?m\b|met(?:re|er)s|whole round|no action|your (?:swing|attack|blow|shot)",
    legal="Ana runs 35 m, and that is her round.",
    illegal="Ana runs 35 m and attacks.",
)
def movement(timing: Timing) -> Iterator[Breach]:
    """A move of 30 m or more leaves no other action that round, and nobody moves more than 45 m."""
    move, house = timing.intent.move, timing.house
    if move and move.value > house.longest_move:
        why = f"{timing.actor} moves {move.value} m, and {house.longest_move} m is the most in a round."
    elif move and move.value > house.moves[-1] and timing.acts:
        why = f"{timing.actor} acts after moving {move.value} m, which takes the whole round."
    else:
        return
    effects = Effect.undoing(timing.change)
    yield Breach.of(move, timing.actor, why, favours=timing.actor, effects=effects, terms=(str(move.value),))


@BOOK.rule(
    "dex-rank",
    section="Movement, and Non-Combat Action",
    topic=r"rank|dex|free|draw|cost",
    legal="Ana runs 12 m and draws her sword: DEX 16 / 2 - 5 = rank 3.",
    illegal="Ana runs 12 m and draws her sword: DEX 16 - 5 = rank 11.",
)
def dex_rank(timing: Timing) -> Iterator[Breach]:
    """A character acts on their DEX: halved by a move of 6 to 15 m, quartered by one of 16 to 29 m, halved by a stun,
    then less 5 for each other action and 1 for each magic point. Nothing is done below rank 1, though aiming and
    spells carry over."""
    rank, legal, intent = timing.rank, timing.legal, timing.intent
    if timing.open_ended:
        return
    if max(legal or {rank.value if rank else 1}) < 1 and timing.acts and timing.rolled:
        line, speaker = (rank.line, rank.speaker) if rank else (intent.line or intent.passages[0].line, timing.speaker)
        yield Breach(
            line,
            speaker,
            timing.actor,
            f"{timing.working or 'The rank is given'}, below 1, so the action cannot come this round.",
            about=rank or timing,
            stated=rank.value if rank else None,
            right_working=timing.working,
            rests_on=[timing.dex],
            effects=Effect.undoing(timing.change),
            favours=timing.actor,
        )
    elif rank and rank.value not in legal and max(legal, default=0) >= 1:
        if timing.delays and rank.value < max(legal):
            return
        yield Breach.of(
            rank,
            timing.actor,
            f"{timing.actor}'s rank is given as {rank.value}, and it should be {timing.working}.",
            expected=one_of(timing.likeliest),
            stated_working=f"rank {rank.value}",
            right_working=timing.working,
            evidence=[intent.line],
            rests_on=[timing.dex, UNKNOWN if timing.halved_unasked else None],
            question=f"Has {timing.actor} moved, or been stunned?" if timing.halved_unasked else "",
            favours=timing.actor if rank.value > max(legal) else f"{timing.actor}'s opponents",
        )


@BOOK.rule(
    "action-order",
    section="Actions, and Melee Attacks",
    topic=r"order|first|before|ahead|surprise|initiative",
    legal="DEX 15: Ana attacks. DEX 9: the brigand attacks.",
    illegal="DEX 9: the brigand attacks. DEX 15: Ana attacks.",
)
def action_order(pair: OutOfTurn) -> Iterator[Breach]:
    """Attacks are resolved from the highest DEX rank down, in one count or with missiles before melee. The longer
    weapon goes first when two fighters meet and while they are at distance; close combat is in strict DEX order."""
    yield breach(
        pair.said,
        f"{pair.said.actor}'s attack is resolved before {pair.earlier}'s, but {pair.reason}.",
        evidence=[pair.later_line],
        rests_on=pair.rests_on,
        question=f"Did a move, an action or a shorter weapon hold {pair.earlier} back?",
        favours=pair.said.actor,
    )

"""The DEX rank on which an action falls."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change
from auditor.systems.brp import tables
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.roster import Settings
from grammars.brp import declarations as said


@dataclass(eq=False)
class Timing(Judged):
    """When in the round a character acts."""

    actor: str
    speaker: str
    intent: Intent
    house: Settings
    dex: Fact[int] | None
    stunned: bool | None
    shoots: bool
    acts: bool
    """They attack or cast this round."""
    carried_in: bool = False
    """Part of the cost was paid in the round before."""
    rank: Figure | None = None
    rolled: bool = False
    """The action has its roll, so it is not just begun."""
    change: Change | None = None

    @property
    def metres(self) -> int:
        return self.intent.move.value if self.intent.move else 0

    @cached_property
    def costs(self) -> list[int]:
        """What the declared actions may cost in all, likeliest first."""
        intent, house = self.intent, self.house
        each = house.action_cost
        handled = max(intent.draws, intent.paid_action)
        fixed = each * handled + (0 if intent.magic_points is None else each + intent.magic_points)
        if not self.shoots:
            return [fixed]
        aims = intent.aims and not intent.snap
        if intent.readied:
            options = [0, each, 2 * each]
        elif intent.draws_arrow:
            options = house.drawn_arrow_costs if aims else [each] if intent.snap else [each, 2 * each]
        else:
            options = [each, 2 * each] if aims else [0, each] if intent.snap else [0, each, 2 * each]
        return [fixed + cost for cost in options]

    @property
    def open_ended(self) -> bool:
        """Something is declared whose cost cannot be told."""
        intent = self.intent
        unmeasured = intent.moves and not intent.move and intent.ranked_from is None
        return self.carried_in or intent.carried_over or (intent.casts and intent.magic_points is None) or unmeasured

    @property
    def delays(self) -> bool:
        return self.intent.mentions(said.DELAYS)

    def _starts(self) -> list[list[Fraction]]:
        factor = tables.movement_factor(self.metres, self.house)
        moves = (
            [Fraction(1), Fraction(1, 2), Fraction(1, 4)] if self.intent.moves and not self.intent.move else [factor]
        )
        stuns = [Fraction(1, 2)] if self.stunned else [Fraction(1)] + [Fraction(1, 2)] * (self.stunned is None)
        return [[move, stun] for move in moves if move for stun in stuns]

    @cached_property
    def legal(self) -> set[int]:
        """Empty where it cannot be worked out."""
        if self.dex is None:
            return set()
        intent, each = self.intent, self.house.action_cost
        # People pay for small actions that no list of words would catch, but dropping a weapon is free.
        all_listed = intent.drops or intent.magic_points is not None
        others = (0, each, 2 * each) if intent.other_action or (intent.rank and not all_listed) else (0,)
        starts = {start for factors in self._starts() for start in tables.scaled(self.dex.value, factors, self.house)}
        return {start - cost - other for start in starts for cost in self.costs for other in others}

    @property
    def likeliest(self) -> list[int]:
        starts = self._starts()
        if self.dex is None or not starts:
            return []
        return sorted(start - self.costs[0] for start in tables.scaled(self.dex.value, starts[0], self.house))

    @property
    def working(self) -> str:
        if self.dex is None or not self.likeliest:
            return ""
        move, stun = self._starts()[0]
        text = (
            f"DEX {self.dex.value}" + f" / {1 / move} ({self.metres} m)" * (move != 1) + " / 2 (stunned)" * (stun != 1)
        )
        text += f" - {self.costs[0]}" * bool(self.costs[0])
        return f"{text} = rank {self.likeliest[-1]}" if text.count(" ") > 1 else text

    @property
    def halved_unasked(self) -> bool:
        """The rank is that of a stun or a move, which may have been told in words that were not read."""
        if self.dex is None or self.rank is None or self.intent.move or self.stunned:
            return False
        halves = tables.scaled(self.dex.value, [Fraction(1, 2)], self.house)
        return any(self.rank.value + cost in halves for cost in self.costs)

    @property
    def played(self) -> set[int]:
        """The ranks that the GM may go by."""
        if self.rank and self.rank.value in self.likeliest and not (self.open_ended or self.intent.other_action):
            return set(self.likeliest)
        return ({self.rank.value} if self.rank else set()) | (
            set() if self.open_ended and not self.rank else self.legal
        )

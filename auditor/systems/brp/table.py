"""The state of a replay."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from auditor.names import name_key
from auditor.replay.claims import Correction
from auditor.replay.ledger import Ledger
from auditor.replay.result import DISCARDED, IDLE, Action, Gap, Inference, Sitting
from auditor.script import Roll
from auditor.systems.brp.cast import Cast
from auditor.systems.brp.checks import Check, Use
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.scene import Scene


@dataclass
class Table:
    sitting: Sitting
    house: Settings
    cast: Cast
    scene: Scene = field(default_factory=Scene)
    ledger: Ledger = field(default_factory=Ledger)
    round: int = 1
    """Counted in summations, whatever numbers the posts give them."""
    opening_round: bool = False
    """The posts call this round 1."""
    records: list[object] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    inferences: list[Inference] = field(default_factory=list)
    tended: set[Fighter] = field(default_factory=set)
    """Those who may have been healed."""
    healing: dict[Fighter, int] = field(default_factory=dict)
    """What a player has rolled to heal, and the GM has not counted yet."""
    rolls: dict[Roll, None] = field(default_factory=dict)
    gaps: dict[Gap, None] = field(default_factory=dict)

    def use(self, rolls: list[Roll], purpose: str) -> None:
        """A moderator's word on a roll stands."""
        for roll in rolls:
            self.direct(roll)
            self.rolls[roll] = None
            roll.purpose = roll.purpose or purpose

    def direct(self, roll: Roll) -> bool:
        """Give a roll what a moderator has said of its line. False if that puts it out of play."""
        purpose = self.sitting.purposes.get(roll.line)
        roll.purpose, roll.target = roll.purpose or purpose, self.sitting.targets.get(roll.line)
        if purpose:
            self.rolls[roll] = None
        return purpose not in (IDLE, DISCARDED)

    def admits(self, check: Check) -> bool:
        in_play = self.direct(check.die)
        if check.die.purpose in tuple(Use):
            check.label.use, check.label.named = Use(check.die.purpose), True
        return in_play

    def aimed_at(self, rolls: Iterable[Roll]) -> Fighter | None:
        """Whom a moderator says that one of these rolls was aimed at."""
        names = {name_key(self.sitting.targets.get(roll.line, "")) for roll in rolls}
        return next((fighter for fighter in self.cast.fighters if name_key(fighter.name) in names), None)

    def lack(self, fighter: Fighter, rules: tuple[str, ...], needs: str, roster_lines: str) -> None:
        self.gaps[Gap(rules, fighter.name, needs, roster_lines)] = None

    def side(self, *, npc: bool) -> list[Fighter]:
        return [fighter for fighter in self.cast.fighters if fighter.npc == npc and fighter not in self.cast.absent]

    def latest(self, *, npc: bool) -> Fighter | None:
        """Whoever of a side was last spoken of, or the only one that it has."""
        side = self.side(npc=npc)
        latest = max(side, key=lambda fighter: fighter.last_named, default=None)
        return latest if latest and (latest.last_named or len(side) == 1) else None

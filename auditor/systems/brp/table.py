"""The state of a replay."""

from dataclasses import dataclass, field

from auditor.replay.claims import Correction
from auditor.replay.ledger import Ledger
from auditor.replay.result import Action, Gap, Inference
from auditor.script import Roll
from auditor.systems.brp.cast import Cast
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.scene import Scene


@dataclass
class Table:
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
    rolls: dict[Roll, None] = field(default_factory=dict)
    gaps: dict[Gap, None] = field(default_factory=dict)

    def use(self, rolls: list[Roll], purpose: str) -> None:
        """A moderator's word on a roll stands."""
        for roll in rolls:
            roll.purpose = roll.purpose or purpose
            self.rolls[roll] = None

    def lack(self, fighter: Fighter, rules: tuple[str, ...], needs: str, roster_lines: str) -> None:
        self.gaps[Gap(rules, fighter.name, needs, roster_lines)] = None

    def side(self, *, npc: bool) -> list[Fighter]:
        return [fighter for fighter in self.cast.fighters if fighter.npc == npc]

    def latest(self, *, npc: bool) -> Fighter | None:
        """Whoever of a side was last spoken of, or the only one that it has."""
        side = self.side(npc=npc)
        latest = max(side, key=lambda fighter: fighter.last_named, default=None)
        return latest if latest and (latest.last_named or len(side) == 1) else None

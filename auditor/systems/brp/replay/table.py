"""The state of a replay."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from auditor.names import name_key
from auditor.replay.claims import Correction
from auditor.replay.ledger import Ledger
from auditor.replay.result import DISCARDED, IDLE, Action, Gap, Sitting
from auditor.script import Roll
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.cast import Cast
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.reading.scene import Scene
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.roster import Settings

_NEEDS: dict[str, tuple[tuple[str, ...], str, str]] = {
    "dex": (("dex-rank", "action-order"), "their DEX", "dex = 12"),
    "con": (("stun",), "their CON", "con = 12"),
    "hp": (("wound-threshold",), "their hit points", "hp = 12"),
    "armor": (("armor",), "their armor", "armor = 3"),
    "damage_bonus": (("damage-total",), "their damage bonus", 'damage_bonus = "1d4"'),
    "skills": (("skill-value",), "their skills", 'weapons = [{ name = "sword", attack = 60, parry = 50 }]'),
    "dice": (
        ("damage-total", "special-damage"),
        "their weapon's dice",
        'weapons = [{ name = "sword", dice = "1d8+1" }]',
    ),
    "range": (("missile-chance",), "the range, and a distance in the log", 'weapons = [{ name = "bow", range = 80 }]'),
}
"""For each roster key: the rules that need it, what it is, and an example."""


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
    talked: bool = False
    """The post before this one is a player's, with neither an intent nor a roll."""
    last_hurt: Fighter | None = None
    tended: set[Fighter] = field(default_factory=set)
    """Those who may have been healed."""
    miscounted: set[Fighter] = field(default_factory=set)
    """Those whose count has a muddled blow in it, until their hit points are next given."""
    healing: dict[Fighter, int] = field(default_factory=dict)
    """What a player has rolled to heal, and nobody has counted yet."""
    tangled: set[int] = field(default_factory=set)
    """The lines of summations whose blows could not be told apart."""
    nameless_foe: Fighter = field(default_factory=lambda: Fighter.stranger("their foe"))

    records: list[object] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    rolls: dict[Roll, None] = field(default_factory=dict)
    gaps: dict[Gap, None] = field(default_factory=dict)

    def use(self, rolls: Iterable[Roll], purpose: str) -> None:
        """A roll keeps the first purpose that it is given, and a moderator's comes first."""
        for roll in rolls:
            self.direct(roll)
            roll.purpose, self.rolls[roll] = roll.purpose or purpose, None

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

    def note_check(self, check: Check | None, owner: Fighter | None) -> None:
        """A roll that is judged only by its own figures."""
        if check:
            check.actor = owner.name if owner else check.roll.speaker
            self.use([check.die], check.use)
            self.records.append(check)

    def pass_unsummed(self, rounds: int) -> None:
        """The posts have gone on by some rounds whose summations were not read, and a stun may have run out in them."""
        for fighter in self.cast.fighters:
            fighter.stun = fighter.stun and replace(fighter.stun, surely_until=fighter.stun.surely_until - rounds)

    def lack(self, fighter: Fighter, key: str) -> None:
        rules, needs, example = _NEEDS[key]
        self.gaps[Gap(rules, fighter.name, needs, example)] = None

    def side(self, *, npc: bool) -> list[Fighter]:
        return [fighter for fighter in self.cast.fighters if fighter.npc == npc and fighter not in self.cast.absent]

    def latest(self, *, npc: bool) -> Fighter | None:
        """Whoever of a side was last spoken of, or the only one that it has."""
        side = self.side(npc=npc)
        latest = max(side, key=lambda fighter: fighter.last_named, default=None)
        return latest if latest and (latest.last_named or len(side) == 1) else None

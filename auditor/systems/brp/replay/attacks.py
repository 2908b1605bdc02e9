"""One attack's own records, whoever posted it: its timing, its damage and its location."""

from dataclasses import dataclass, field
from typing import Protocol

from auditor.replay.claims import DownedAct, Quotation, WrittenSum
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Change, Effect
from auditor.systems.brp.fighters import Arm, Fighter, outreaches
from auditor.systems.brp.reading.damage import Thrown
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.spots import Spot
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.damage import Armament, Damage
from auditor.systems.brp.records.events import Placing
from auditor.systems.brp.records.timing import Timing
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import CHARTS, HITS, Success
from grammars.brp import declarations as said

_SWUNG_OR_THRUST = ("sword", "dagger", "staff", "natural", "")


class Bearing(Protocol):
    change: Change | None


@dataclass(eq=False)
class Attack:
    fighter: Fighter
    speaker: str
    intent: Intent = field(default_factory=Intent)
    check: Check | None = None
    arms: list[Arm] = field(default_factory=list)
    """Each weapon that it may be made with."""
    thrown: Thrown | None = None
    """The damage that the player posted; so is the spot."""
    spot: Spot | None = None
    picks_location: bool = False
    ignores_armor: bool = False
    choice_line: int = 0
    timing: Timing | None = None
    damage: Damage | None = None
    bearing: list[Bearing] = field(default_factory=list)
    """The records whose mistakes would cost what this attack did."""
    downed: DownedAct | None = None

    @property
    def arm(self) -> Arm | None:
        return self.arms[0] if len(self.arms) == 1 else None

    @property
    def posted(self) -> int | None:
        return self.thrown.value if self.thrown else None

    @property
    def shoots(self) -> bool:
        if not self.arms:
            return self.intent.draws_arrow or "shot" in self.intent.manners
        return any(arm.missile for arm in self.arms)

    def landed_as(self, change: Change) -> None:
        for record in self.bearing:
            record.change = change
        if self.downed:
            self.downed.effects = Effect.undoing(change)

    def add(self, record: Bearing, table: Table) -> None:
        self.bearing.append(record)
        table.records.append(record)

    def armament(self, table: Table) -> Armament:
        fact = (
            UNKNOWN if self.fighter.enchanted or self.intent.mentions(said.ENCHANTED) else self.fighter.from_sheet(True)
        )
        return Armament(self.arms, self.fighter.damage_bonus(table.house), table.house, fact)


def record_timing(attack: Attack, table: Table, *, acts: bool, rolled: bool = False, carried_in: bool = False) -> None:
    fighter, intent = attack.fighter, attack.intent
    stunned = intent.leaves_stunned(fighter, table.round)
    if intent.ranked_from and intent.rank and stunned is False:
        fighter.stated.setdefault("dex", Fact(intent.ranked_from.value, Source.STATED, intent.ranked_from.line))
    if intent.move and fighter.mounted and fighter.mounted.value:
        # The rulebook's bands are for people on foot.
        intent.move, intent.moves, intent.ranked_from = None, True, None
    attack.timing = Timing(
        fighter.name,
        attack.speaker,
        intent,
        table.house,
        fighter.dex,
        stunned,
        shoots=attack.shoots,
        acts=acts,
        carried_in=carried_in,
        rank=None if _goes_by_reach(attack, table) else intent.rank,
        rolled=rolled,
    )
    attack.add(attack.timing, table)
    if acts and not fighter.dex:
        table.lack(fighter, "dex")


def _goes_by_reach(attack: Attack, table: Table) -> bool:
    """A longer weapon strikes on the faster fighter's rank, so the rank given may be the foe's."""
    intent, foe = attack.intent, attack.intent.target or attack.fighter.opponent
    if intent.rank is None or attack.shoots or intent.written_costs:
        return False
    longer = foe is not None and any(outreaches(arm, foe.melee_arm(), table.house) for arm in attack.arms)
    return intent.mentions(said.BY_REACH) or bool(longer and foe and foe.dex and foe.dex.value == intent.rank.value)


def record_damage(attack: Attack, thrown: Thrown, speaker: str, levels: set[Success], table: Table) -> None:
    fighter, armament = attack.fighter, attack.armament(table)
    table.use(thrown.rolls, "damage")
    hits = levels & HITS or {Success.SUCCESS, Success.SPECIAL}
    line = attack.check.roll.line if attack.check else None
    attack.damage = damage = Damage(thrown, fighter.name, speaker, armament, hits, line)
    if damage.is_only_the_bonus:
        thrown.total = None
    attack.add(damage, table)
    for written, result in thrown.sums:
        attack.add(WrittenSum(written, result, fighter.name), table)
    if thrown.total and thrown.rolled_total is not None and not (armament.known and damage.allows(thrown.value)):
        table.records.append(Quotation(thrown.total, thrown.rolled_total, thrown.rolls[-1], fighter.name))
    if not fighter.npc and not (armament.known and armament.bonus):
        table.lack(fighter, "damage_bonus" if armament.known else "dice")


def record_spot(attack: Attack, spot: Spot, table: Table) -> None:
    fighter = attack.fighter
    table.use([spot.die] if spot.die else [], "location")
    critical = attack.check is not None and Success.CRITICAL in attack.check.played
    may_pick = critical and len(spot.parts) > 1 and not attack.intent.mentions(said.IGNORES_ARMOR)
    if spot.roll and not attack.picks_location and not may_pick:
        arms = [] if table.scene.any_chart else attack.arms
        manners = attack.intent.manners | spot.manners
        charts = tuple(dict.fromkeys(chart for arm in arms for chart in _charts(arm, manners))) or CHARTS
        listed = fighter.from_sheet(charts) if attack.arm and attack.arm.listed else None
        attack.add(
            Placing(spot, fighter.name, table.house, listed or Fact(charts, Source.STATED), fighter.mounted), table
        )


def _charts(arm: Arm, named: set[str]) -> tuple[str, ...]:
    """A weapon that can be swung or thrust may use either chart, so long as it is used that way."""
    if arm.missile:
        return ("missile",)
    specials = (arm.listed.special if arm.listed else None) or []
    manners = named & {"thrust", "swing"}
    by_manner = ("missile",) if manners == {"thrust"} else ("melee",) if manners == {"swing"} else CHARTS
    if specials and (specials == ["impale"] or "impale" not in specials):
        own = ("missile",) if "impale" in specials else ("melee",)
        return CHARTS if arm.family in _SWUNG_OR_THRUST and manners and by_manner != own else own
    if specials or arm.family in ("sword", "dagger"):
        return by_manner
    if arm.family in ("spear", "pole"):
        return by_manner if "swing" in manners else ("missile",)
    return ("melee",) if arm.family in ("axe", "club") else CHARTS

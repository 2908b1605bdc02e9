"""Why a count that does not follow may be the fault of the reading, and not of the table."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.losses import steps_on
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.guard import reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT

_SURE_MISS = 6
"""A foe with no stated bonus misses on this face or less."""


def has_unread_blow(table: Table, fighter: Fighter, since: int) -> bool:
    """Whether an attack that may have hit them has no damage that was read."""
    aimed = (one for one in table.recent if one.line > since and _may_be_at(table, one, fighter))
    return any(
        not (one.total or one.taken or one.missed or one.evaded or one.fumble)
        and one.actor is not fighter
        and _may_hit(one)
        for one in aimed
    )


def _may_be_at(table: Table, attack: Attack, fighter: Fighter) -> bool:
    allies = attack.actor.npc == fighter.npc and table.dm is not None and attack.scene.match.value == "quest"
    return attack.target is fighter or not (attack.target_sure or allies)


def _may_hit(attack: Attack) -> bool:
    reach = reaches(attack)
    return reach.value if reach else (attack.face or NATURAL_HIT) > _SURE_MISS


def explained_by_unread(table: Table, fighter: Fighter, since: int, start: int, due: int, left: int) -> bool:
    """Whether a number that was not understood may be a blow, a healing or a count that closes the gap."""
    gap, drop = due - left, start - left
    since = max(
        since, table.counted_on.get(fighter, 0), table.ledger.encounters[-1].line if gap > 0 and table.fighting else 0
    )
    if (
        gap < 0
        and start == fighter.max_hp
        and (blows := [step for step in steps_on(table, fighter) if isinstance(step, Attack)])
    ):
        since = max(since, blows[0].line)  # Nothing heals the unhurt.
    worn = fighter.fact("armor")
    armors = {0, worn.value} if worn and isinstance(worn.value, int) else range(12 if gap > 0 else 1)
    tellers = (fighter.player, table.dm.name if table.dm else None)
    # Anyone may heal, but only the DM and the one hit speak of damage.
    numbers = [
        one.value for one in table.unread if one.line >= since and (gap < -2 or one.speaker in tellers or not table.dm)
    ]
    return start - gap in numbers or any(
        value - armor in (abs(gap), abs(drop)) for value in numbers for armor in armors
    )

"""Why a count that does not follow may be the fault of the reading, and not of the table."""

from itertools import pairwise

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Healing
from auditor.systems.rankdice.replay.lines import shape_of
from auditor.systems.rankdice.replay.losses import reachable, steps_on
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.guard import reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape
from grammars.words import words_of

_TENDING = Shape("HEAL|HP|(?<!NUMBER)PLUS NUMBER (?!TO? (?:STRIKE|DAMAGE))|EACH|YOU")
_AN_AMOUNT = Shape("NUMBER (?=HP|DAMAGE|OF NAME) | (?<=FOR|TAKE) NUMBER")
_RECENT_DEEDS = 6
_HEALED_WITHIN = 40
_AT_ONCE = 2
_SURE_MISS = 6
"""A foe with no stated bonus misses on this face or less."""


def has_unread_blow(table: Table, fighter: Fighter, since: int) -> bool:
    """Whether an attack that may have hit them has no damage that was read."""
    refereed = table.dm is not None
    aimed = [one for one in table.recent if one.line > since and one.may_be_at(fighter, refereed=refereed)]
    rolls_damage = {one.speaker for one in aimed if one.damage_rolls}
    return any(
        not (one.total or one.taken or one.missed or one.evaded or one.fumble)
        and one.actor is not fighter
        and (one.damage_rolls or one.speaker not in rolls_damage)
        and _may_hit(one)
        for one in aimed
    )


def _may_hit(attack: Attack) -> bool:
    reach = reaches(attack)
    return reach.value if reach else (attack.face or NATURAL_HIT) > _SURE_MISS


def explained_by_unread(table: Table, fighter: Fighter, since: int, start: int, due: int, left: int) -> bool:
    """Whether a number that was not understood may be a blow, a healing or a count that closes the gap."""
    gap, drop = due - left, start - left
    blows = [step for step in steps_on(table, fighter) if isinstance(step, Attack)]
    since = max(since, table.counted_on.get(fighter, 0))
    if gap > 0 and table.fighting:
        since = max(since, table.ledger.encounters[-1].line)
    elif gap < 0 and start == fighter.max_hp and blows:
        since = max(since, blows[0].line)  # Nothing heals the unhurt.
    worn = fighter.fact("armor")
    armors = {0, worn.value} if worn and isinstance(worn.value, int) else range(12 if gap > 0 else 1)
    tellers = (fighter.player, table.dm.name if table.dm else None)
    for number in (one for one in table.unread if one.line >= since):
        # Anyone may heal, but only the DM and the one hit speak of damage.
        told = number.speaker in tellers or not table.dm or fighter.npc
        healing = number.value == -gap and _may_heal(table, fighter, number.line)
        another_blow = gap > 0 and number.value - gap in armors
        this_blow = number.value - drop in armors and (not blows or number.line >= blows[0].line)
        if healing or (told and (another_blow or this_blow or number.value == start - gap)):
            return True
    return False


def _may_heal(table: Table, fighter: Fighter, line: int) -> bool:
    text = table.sitting.script.transcript.lines[line - 1]
    words = words_of(text)
    rolled = "rolled" in words or fighter in table.names.named_in(text)
    return rolled or _TENDING.search(shape_of(table, words)) is not None


def changed_between_fights(table: Table, since: int, gap: int) -> bool:
    """Whether a line before this fight, and after the last count, tells of harm or good of just that size."""
    fights = table.ledger.encounters
    if not table.fighting:
        return False
    first = max(since, fights[-2].last_line if len(fights) > 1 else 0, fights[-1].line - _HEALED_WITHIN)
    told = map(words_of, table.sitting.script.transcript.lines[first : fights[-1].line])
    return any(
        words[found.start()] == str(abs(gap))
        for words in told
        for found in _AN_AMOUNT.re.finditer(shape_of(table, words))
    )


def was_read_the_wrong_way_round(table: Table, fighter: Fighter, start: int, left: int) -> bool:
    """Whether the count follows from their last `12/30`, if that gave what was taken and not what was left."""
    report, whole = table.reports.get(fighter), fighter.max_hp
    if (
        report is None
        or whole is None
        or f"/{whole}" not in table.sitting.script.transcript.lines[report.figure.line - 1]
    ):
        return False
    return left == next(iter(reachable(fighter, whole - start, steps_on(table, fighter))))


def is_one_blow_twice(blows: list[Attack]) -> bool:
    """Whether two totals of one line have only one roll between them."""
    return any(
        first.total and second.total and first.total.line == second.total.line and not second.strike_roll
        for first, second in pairwise(blows)
    )


def healing_was_misread(table: Table, since: int, line: int, gain: int, *, counted: bool) -> bool:
    """Whether talk of healing since the last count was not read, or went on to name just what was gained."""
    if gain <= 0:
        return False
    lines = table.sitting.script.transcript.lines
    said = {at: words_of(lines[at - 1]) for at in range(max(since, line - _HEALED_WITHIN) + 1, line)}
    talk = [at for at, words in said.items() if w.HEAL in shape_of(table, words)]
    read = {one.amount.line for one in table.deeds[-_RECENT_DEEDS:] if isinstance(one, Healing)}
    if not counted:
        return any(at not in read and (str(gain) in said[at] or table.apart(at, line) <= _AT_ONCE) for at in talk)
    after = [said[at] for at in said if talk and 0 <= table.apart(talk[-1], at) <= _AT_ONCE and at >= talk[-1]]
    return any(word == str(gain) and before != "/" for words in after for before, word in pairwise(["", *words]))


def fell_on_another(table: Table, fighter: Fighter, since: int, gap: int) -> bool:
    """Whether a blow or a healing of just that size went to someone else, who may be the same under another name."""
    elsewhere = [one for one in table.recent if one.target is not fighter and one.line > since and one.total]
    if gap > 0 and not steps_on(table, fighter) and not fighter.sheet.name:
        return any(one.actor is not fighter and not (one.target and one.target.sheet.name) for one in elsewhere)
    blows = [one.taken for one in elsewhere if not steps_on(table, fighter)]
    healings = [
        one.amount
        for one in table.deeds[-_RECENT_DEEDS:]
        if isinstance(one, Healing)
        and one.patient is not fighter
        and not (fighter.sheet.name and one.patient.sheet.name)
    ]
    return any(one and one.line > since and one.value == abs(gap) for one in blows + healings * (gap < 0))

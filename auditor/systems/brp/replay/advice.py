"""What a player can be told about their own latest post, beyond its findings."""

from auditor.names import name_key
from auditor.replay.facts import Figure
from auditor.replay.result import Advice
from auditor.script import Origin, Roll
from auditor.systems.brp import tables
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.labels import Label, Use
from auditor.systems.brp.records.chances import Chance
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Placing
from auditor.systems.brp.replay.skills import chance_for
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.tables import Success


def advise(turns: dict[Fighter, list[Turn]], table: Table, speaker: str, since: int) -> Advice:
    advice = Advice()
    for fighter, own in turns.items():
        if (
            own
            and name_key(own[-1].attack.speaker) == name_key(speaker)
            and max(own[-1].lines, default=own[-1].line) >= since
        ):
            _on_rank(own[-1], advice)
            _on_checks(own[-1], table, advice)
            _on_blow(own[-1], table, advice)
            _on_state(fighter, table, advice)
    return advice


def _on_rank(turn: Turn, advice: Advice) -> None:
    timing = turn.attack.timing
    if timing and timing.acts and timing.working and not timing.open_ended:
        if max(timing.legal) < 1:
            advice.next_step.append(f"{timing.working}, too late for this round. Aiming and spells may carry over.")
        elif timing.rank is None:
            advice.next_step.append(f"You act on {timing.working}.")
        elif timing.rank.value in timing.legal:
            advice.right.append(f"Rank {timing.rank.value} follows from your DEX and actions.")


def _bands(chance: int, table: Table) -> str:
    bounds = [tables.bounds(chance, name) for name in tables.tables_in_use(table.house)]
    critical, special = (" or ".join(map(str, sorted({one[place] for one in bounds}))) for place in (0, 1))
    return f"special up to {special}, critical up to {critical}"


def _on_checks(turn: Turn, table: Table, advice: Advice) -> None:
    attack, faulty = turn.attack, [chance.check for chance in turn.chances if chance.fault]
    for check in turn.checks:
        if not check.levels or check in faulty:
            continue
        level, chance = " or ".join(map(str, sorted(check.levels))), max(check.against)
        told = f"{check.use.capitalize()}: {check.roll.value} against {chance}% is a {level} ({_bands(chance, table)})."
        if check.claim is None:
            advice.next_step.append(told)
        elif check.fits(check.claim):
            advice.right.append(told)
    if attack.check is None and attack.intent.attacks and not attack.intent.forgoes:
        due = _unrolled(turn, table)
        against = f" against {due.working} ({_bands(due.likeliest[-1], table)})" if due else ""
        advice.next_step.append(f"Roll 1d100 for the attack{against}.")
    if len(turn.defenses) < 2:
        which = "a second defense, at" if turn.defenses else "two defenses, the second at"
        advice.next_step.append(f"Roll 1d100 for {which} -{table.house.further_defense}%.")


def _unrolled(turn: Turn, table: Table) -> Chance | None:
    """The chance for an attack that is declared and not rolled yet."""
    speaker = turn.attack.speaker
    die = Roll(turn.line, speaker, 1, 100, (), Origin.TYPED)
    check = Check(Label(Use.ATTACK), Figure(0, turn.line, speaker), die, table.house)
    return chance_for(check, turn.attack.fighter, turn.attack.intent, table)


def _on_blow(turn: Turn, table: Table, advice: Advice) -> None:
    attack, hit, damage = turn.attack, turn.attack.check, turn.attack.damage
    if damage and damage.armament.known and not damage.wrong:
        if damage.thrown.total and damage.thrown.stated:
            advice.right.append(f"Damage: {damage.thrown.total.value} is what your dice give.")
        else:
            advice.next_step.append(f"Damage is {damage.right.working}.")
    elif damage is None and hit and hit.succeeded and not attack.intent.keeps_off:
        formulas = attack.armament(table).formulas(special=min(hit.played) >= Success.SPECIAL)
        known = attack.fighter.damage_bonus(table.house) is not None
        advice.next_step.append(f"Roll damage{': ' + ' or '.join(map(str, formulas)) if formulas and known else ''}.")
    for placing in (record for record in attack.bearing if isinstance(record, Placing)):
        roll = placing.spot.roll.value if placing.spot.roll else 0
        rows = {chart: tables.location(roll, chart, table.house) for chart in placing.charts.value}
        told = (
            f"Location {roll} is "
            + ", or ".join(f"the {part} on the {chart} chart" for chart, part in rows.items())
            + "."
        )
        if not placing.spot.parts:
            advice.next_step.append(told)
        elif set(placing.spot.parts) & set(rows.values()):
            advice.right.append(told)
    if hit and hit.succeeded and attack.spot is None and not attack.intent.keeps_off:
        mounted = attack.fighter.mounted and attack.fighter.mounted.value
        advice.next_step.append(f"Roll {'1d10+10' if mounted else '1d20'} for the location.")


def _on_state(fighter: Fighter, table: Table, advice: Advice) -> None:
    if (hp := fighter.combatant.hp) is not None:
        advice.left.append(f"{hp} hit points" + f" of {fighter.combatant.max_hp}" * bool(fighter.combatant.max_hp))
    for wound in fighter.wounds:
        advice.left.append(f"{wound.part or 'a location'} disabled, bleeding {wound.rate} a round (line {wound.line})")
    if fighter.stun and fighter.stunned_in(table.round):
        advice.left.append(f"stunned this round (line {fighter.stun.line})")

"""The replay from start to finish."""

from functools import partial

from auditor.replay.facts import Fact, Source
from auditor.replay.result import Replay, Sitting
from auditor.script import Roll
from auditor.systems.rankdice import looks_like_rank_dice
from auditor.systems.rankdice.advice import advise
from auditor.systems.rankdice.fighters import Scene
from auditor.systems.rankdice.gaps import find_gaps
from auditor.systems.rankdice.records import Round
from auditor.systems.rankdice.replay.cast import seat_everyone
from auditor.systems.rankdice.replay.closing import close
from auditor.systems.rankdice.replay.dice import take_roll
from auditor.systems.rankdice.replay.inference import infer
from auditor.systems.rankdice.replay.listening import hear, hear_label
from auditor.systems.rankdice.replay.newcomers import find_foes
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sheets import Roster
from auditor.systems.rankdice.summaries import Deed
from grammars.rankdice import cues

_SAMPLE = 2000


def replay(sitting: Sitting, roster: Roster) -> Replay:
    match = Fact(roster.match or "quest", Source.ROSTER if roster.match else Source.STATED)
    table = Table(sitting, Scene(roster.house, match), Round(1, 0, announced=False, order=[]))
    seat_everyone(table, roster.sheets_on(sitting.script.transcript.day))
    find_foes(table)
    decided = {roll: roll.purpose for roll in sitting.script.rolls if roll.purpose}
    handovers = list(zip(sitting.runners.lines, sitting.runners.speakers, strict=True))[::-1]
    for event in sitting.script.events:
        while handovers and handovers[-1][0] <= event.line:
            table.dm = table.seats.get(handovers.pop()[1] or "")
            table.short_lines.clear()
        if isinstance(event, Roll):
            if event.label:
                hear_label(table, event)
            take_roll(table, event)
        else:
            hear(table, event)
    close(table)
    for roll, purpose in decided.items():
        roll.purpose = purpose
    inferences = infer(table)
    took_part = {attack.actor for attack in table.attacks} | {attack.target for attack in table.attacks}
    table.ledger.combatants = [one for one in table.fighters if one.changes or one in took_part or one.present]
    for fighter in table.fighters:
        if not fighter.changes and fighter.max_hp is not None and (fighter in took_part or fighter.present):
            table.ledger.start(fighter, fighter.max_hp, 1)
            fighter.changes[0].encounter = table.ledger.encounters[0] if table.ledger.encounters else None
    table.attacks = [attack for attack in table.attacks if attack.made or attack.uses or attack.taken]
    fought = any(attack.made or attack.uses for attack in table.attacks) or any(
        getattr(deed, "purpose", None) is None for deed in table.deeds
    )
    return Replay(
        table.ledger,
        sitting.script.rolls,
        [Deed(deed) for deed in (*table.attacks, *table.deeds)] if fought else [],
        [*table.records, *(attack for attack in table.attacks if not attack.tangled)],
        partial(advise, table.attacks, table.seats),
        table.corrections,
        find_gaps(table.attacks),
        inferences,
        _other_game(table),
    )


def _other_game(table: Table) -> str | None:
    """Many games have a d20 and a weapon die. Only this one has rank dice."""
    script = table.sitting.script
    if any(map(looks_like_rank_dice, script.rolls)) or any(attack.rank_rolls for attack in table.attacks):
        return None
    text = "\n".join(script.transcript.lines[:_SAMPLE]).lower()
    hits = sum(bool(attack.weapon_rolls and attack.strike_roll and not attack.state.hold) for attack in table.attacks)
    if hits > 1 or len(set(cues.OTHER_GAMES.re.findall(text))) > (not hits):
        return "it looks like a game other than rank dice: no hit in it has rank dice"
    return None

"""Rank-dice logs of any length, for benchmarks."""

from dataclasses import replace
from itertools import count, cycle

from tests.simulation.chatter import with_chatter
from tests.simulation.containers import save
from tests.simulation.rankdice.evening import RankDice
from tests.simulation.rankdice.sheets import BEASTS, EPITHETS
from tests.simulation.rankdice.wounds import count as hit_point_count
from tests.simulation.rosters import as_toml


def long_log(lines: int, one_fight: bool, seed: int, *, stamps: bool = False) -> tuple[str, str]:
    """A legal quest of exactly so many lines, and its roster. `stamps` gives mIRC's `[21:04:33] <Nick> text`."""
    table = RankDice(seed, spaces=False)
    table.seat("quest", players=5)
    (_one_fight if one_fight else _many_fights)(table, lines)
    fight = with_chatter(table.finish(), seed)
    log, _ = save(replace(fight, lines=fight.lines[:lines]), "mirc" if stamps else "aol")
    return log, as_toml(fight.roster)


def _many_fights(table, lines):
    for number in count():
        if len(table.lines) >= lines:
            return
        monsters = [table.monster(name, endurance=(20, 70)) for name in table.rng.sample(list(BEASTS), 2)]
        table.combat(monsters, first=not number)
        table.interlude()


def _one_fight(table, lines):
    """Each fallen monster is replaced, and a shrine keeps the party standing."""
    kinds = table.rng.sample(list(BEASTS), len(BEASTS))
    names = cycle(f"{epithet} {kind}" for epithet in EPITHETS for kind in kinds)
    table.begin([table.monster(next(names), endurance=(600, 900)) for _ in range(2)], first=True)
    while len(table.lines) < lines:
        table.play_round()
        for fighter in list(table.order):
            if fighter.npc and not fighter.hp:
                table.order[table.order.index(fighter)] = fresh = table.monster(next(names), endurance=(600, 900))
                table.introduce([fresh])
                table.announce_order()
            elif not fighter.npc:
                _tend(table, fighter)


def _tend(table, fighter):
    if fighter.hp < fighter.life * 0.7:
        healed, fighter.hp = fighter.life - fighter.hp, fighter.life
        board = hit_point_count(table, fighter, "{name} {count}/{life}")
        table.say(table.runner, f"The shrine heals {fighter.name} for {healed}. {table.runner.aside(board)}")
    if fighter.now.disarmed:
        fighter.now.disarmed = False
        table.say(table.runner, f"The shrine's light repairs {fighter.name}'s {fighter.weapon.name}.")

"""A DM who answers several players at once, as on a forum: `Ana's 14 misses. Bo hits for 20.`"""

from collections.abc import Iterator
from contextlib import contextmanager

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table


def earlier_turn_meant(table: Table, sentence: Sentence) -> Attack | None:
    """The unanswered attack of the player whom the sentence opens with, if others have attacked since."""
    named = named_in(table, sentence)
    for attack in reversed(table.recent) if named else ():
        if attack.by_dm or attack.confirmed:
            break
        if attack.actor is named[0][1]:
            return attack if attack is not table.latest and attack.strike_roll else None
    return None


@contextmanager
def looking_back(table: Table, attack: Attack) -> Iterator[None]:
    """For the while, an earlier attack is the one in hand."""
    latest, tick = table.latest, attack.tick
    table.latest, attack.tick = attack, table.tick
    yield
    attack.tick = tick
    if table.latest is attack:
        table.latest = latest

"""Stars and damage that the GM adds, for help or for circumstance."""

from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.phrases import Phrase

_MOST_STARS = 2


def more_damage(table: Table, line: Line, phrase: Phrase) -> None:
    attack = table.focus(line)
    if line.own or not phrase.meant or not attack or attack.settled or line.since(attack.last_line) > 2:
        table.overhear(line, phrase.n)
    elif "half" in phrase.parts:
        attack.adjusted = True
    else:
        attack.extra_damage = phrase.n


def more_stars(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether the GM raises the roll just made: `the flanking makes that 3`."""
    lead = line.marked.words[max(phrase.at - 2, 0) : phrase.at]
    if line.own or not phrase.meant or lead not in (["makes", "that"], ["makes", "it"]) or line.has("moon", "skull"):
        return False
    for attack in table.in_play[-1:]:
        for throw in attack.throws[-1:]:
            more = phrase.n - throw.stars
            if not attack.decided and line.since(throw.line) <= 1 and 0 < more <= _MOST_STARS:
                throw.uncounted = more
                return True
    return False

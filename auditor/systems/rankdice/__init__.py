"""Rank dice, by the rulebook "Combat 101"."""

import re

from auditor.script import Roll, Script

SMALLEST_RANK_DIE = 21
"""A die of more sides than any weapon or strike has, unless it is a lone d100, is a rank die."""
_OWN_WORDS = re.compile(
    r"\b(?:poynts?|ddc|qck|rank dice|quickness|bull rush\w*|training spar|high impact|[2-4]d[3-9]\d)\b", re.I
)
_SAMPLE = 2000


def looks_like_rank_dice(roll: Roll) -> bool:
    return roll.sides >= SMALLEST_RANK_DIE and (roll.sides < 100 or (roll.count > 1 and roll.sides <= 120))


def count_signs(script: Script) -> int:
    """Rank dice and the game's own words. A d20 counts once, since many games roll one."""
    signs, d20 = 0, False
    for event in script.events[:_SAMPLE]:
        if isinstance(event, Roll):
            signs += 3 * (event.sides != 100 and looks_like_rank_dice(event))
            d20 = d20 or event.sides == 20
        elif _OWN_WORDS.search(event.text):
            signs += 2
    return signs + d20

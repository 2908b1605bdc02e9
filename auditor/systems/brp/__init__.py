"""Basic Roleplaying, by the house rules "Combat Rules Synopsis"."""

import re

from auditor.script import Roll, Script

_SAMPLE = 2000
_AGAINST_A_CHANCE = re.compile(
    r"\d ?%\)? ?(?:[-:=,>⇒→]+|[,.]? ?\(?(?:i )?roll\w*|\.)\W{0,3}(?:1?d100\W{0,4})?\d{1,3}\b(?! ?%)"
    r"|\b\d{1,3} (?:vs\.?|against|under|over) \d{1,3} ?%"
    r"|\b(?:parry|parries|dodge) \(?\d{1,3}%?\)?(?::| -| ?->) \d{1,3}\b"
)
_OWN_WORDS = re.compile(
    r"\b(?:statement of intent|dex rank|hit location|(?:missile|melee) chart|snap shot|(?:2nd|second) (?:parry|dodge))\b"
    r"|\b(?:intent|soi)(?: for (?:round|rd) \d+)?:"
)


def count_signs(script: Script) -> int:
    """Percentile rolls against a chance, and the game's own words. Other games roll a d100 now and then."""
    chances = words = 0
    for event in script.events[:_SAMPLE]:
        if isinstance(event, Roll):
            chances += event.dice == "1d100" and any(map(str.isdigit, event.label))
        else:
            text = event.text.lower()
            chances += ("%" in text or "rry" in text or "dge" in text) and bool(_AGAINST_A_CHANCE.search(text))
            words += bool(_OWN_WORDS.search(text))
    return 3 * chances + 2 * words

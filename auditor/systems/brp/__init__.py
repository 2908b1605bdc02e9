"""Basic Roleplaying, by the house rules "Combat Rules Synopsis"."""

import re

from auditor.script import Roll, Script

_SAMPLE = 2000
_AGAINST_A_CHANCE = re.compile(
    r"\d ?%\)?(?:[^\d%.!?]{1,20}|\W{1,6})(?:1?d100\W{1,4})?\d\d?\b(?! ?%)"
    r"|\b\d\d? ?(?:vs?\.?|against|under|over|\() ?(?:\d{1,3} ?%|[3-9]\d\b)"
    r"|\b\d\d?,? (?:vs|against|under|over) (?:my|his|her) [3-9]\d\b"
    r"|\b(?:parry|parries|dodge|def(?:en[cs]e)?)\W{1,3}\d\d\b\D{1,12}\d\d\b"
    r"|\b(?:chance|skill)\W{1,3}\d\d\W{1,4}roll(?:ed)?\W{1,3}\d"
    r"|\bneed(?:ed)? [3-9]\d\b\D{1,14}\d\d?\b|\b\d\d \(need \d\d"
    r"|\b\d\d\b\D{1,12}\b\d\d\W{1,6}(?:success|fail|special|crit|fumble)"
)
_OWN_WORDS = re.compile(
    r"\b(?:statement of intent|dex rank|hit location|(?:missile|melee) chart|snap shot|fast.moving target)\b"
    r"|d10 ?\+ ?10\b|\bincapacitated\b|\b(?:arm|leg|head|chest)\b.{0,20}\bthreshold"
    r"|\bthreshold .{0,20}\b(?:arm|leg|head|chest)\b"
    r"|\d ?m\b.{0,40}\bdex \d|\bcon ?x ?[1-5]\b|\bd(?:100|%) (?:against|vs\.?) (?:\w+ )?con\b"
    r"|\b(?:2nd|second) (?:parry|dodge)\b|\b(?:intent|soi)(?: for (?:round|rd) \d+)?:"
    r"|\bloc(?:ation)?(?: is(?: an?)?)?\W{1,4}\d\d?\W{1,4}(?:the )?(?:left|right|chest|head|abd)"
)
_OF_STAR_DICE = re.compile(r"[★☆⭐]|\bstars?\b|\d\*|/[a-z]/[a-z]|\d\.\d|(?:\+|plus) ?\d\d%\W{1,4}\d\b")
_PERCENT = re.compile(r"\d%")


def count_signs(script: Script) -> int:
    """Percentile rolls against a chance, and the game's own words. Other games roll a d100 now and then."""
    chances = words = 0
    percentile = percentage = False
    for event in script.events[:_SAMPLE]:
        if isinstance(event, Roll):
            percentile |= event.dice == "1d100"
            chances += event.dice == "1d100" and any(map(str.isdigit, event.label))
        else:
            text = event.text.lower()
            if _OF_STAR_DICE.search(text):
                continue
            percentage |= "%" in text and bool(_PERCENT.search(text))
            percentile |= "d100" in text or ("roll" in text and percentage)
            chances += (script.transcript.posts or percentage) and bool(_AGAINST_A_CHANCE.search(text))
            words += bool(_OWN_WORDS.search(text))
    return 3 * chances + 2 * words + 2 * (percentile and percentage)

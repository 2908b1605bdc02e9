"""The lines of a character sheet, as people paste them. All but `NAME` take lower-case text."""

import re

import pyparsing as pp

_DICE = r"\d?d\d\d?(?: ?[-+] ?\d\d?(?!\d|d|%))?"
NAME = pp.Regex(r"\W{0,4}(?:character name|character|name)\W{0,2}[:=]\s*(?P<name>\S.{0,60})", flags=re.I)
FIGURE = pp.Regex(r"\b(?P<key>str|con|siz|dex|hp|hit points)\b[ :=|*]{1,4}(?:\d\d? ?/ ?)?(?P<value>\d\d?)\b(?! ?%)")
BONUS = pp.Regex(r"\b(?:damage (?:bonus|modifier)|db)\b[ :=|*]{1,4}(?:\+?(?P<dice>-?\dd\d\d?)|none|\+?0)")
ARMOR = pp.Regex(
    r"\b(?:armou?r|ap)\b[ :=|*]{1,4}(?:[a-z ,(]{0,30}?)(?P<points>\d\d?)\b(?! ?(?:%|head|chest|abd|arms|legs))"
)
REGION = pp.Regex(r"\b(?P<region>head|chest|abdomen|arms|legs)\b[ :=]{1,3}(?P<points>\d\d?)\b")
SKILL = pp.Regex(r"(?P<name>[a-z][a-z' ]{1,30}?)[ :(|]{1,4}(?:attack:? )?(?P<value>\d{1,3}) ?%")
DICE = pp.Regex(rf"(?P<dice>{_DICE})")
PARRY = pp.Regex(r"(?:parry[ :=]{1,3}|% ?/ ?)(?P<value>\d{1,3})")
MEASURE = pp.Regex(r"\b(?P<key>sr|range)[ :=]{0,3}(?P<value>\d{1,3})")

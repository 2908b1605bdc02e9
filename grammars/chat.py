"""The lines of a chat log. Each token is rigid, so readers run it through its compiled pattern, `token.re`."""

import re

from pyparsing import Regex

_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = (
    rf"(?:[^\W\d_]{{2,9}}\.?,? )?(?:\d{{1,4}}[-/.]\d{{1,2}}(?:[-/.]\d{{1,4}})?"
    rf"|\d{{1,2}}\.?[ -]{_MONTH}(?:[ -]\d{{2,4}})?"
    rf"|{_MONTH} {{1,2}}\d{{1,2}}(?:,? \d{{4}})?)|(?i:today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}})"
)
_STAMP = (
    rf"(?:(?P<date>{_DATE})(?:T|,? {{1,3}}(?:at |- |@ )?))??"
    r"(?P<time>\d{1,2}(?(bracket)[:.h]|:)\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d{1,6})?)?"
    r"(?: {0,2}(?P<half>[AaPp])(?:\.? ?[Mm]\.?|(?=[\])])))?"
    r"(?(bracket)(?: ?(?:[A-Z]{1,4}|(?:GMT|UTC)? ?[-+]\d[\d:]{0,4}))?? ?[\])]|(?:Z|[-+]\d\d:?\d\d)?(?=[ \t]))"
)
# A colon ends the name, unless it is the first of the two that close an emote.
_SPEAKER = (
    r"(?P<angle><[ @+%&~]?)?(?P<name>[^\s:<>*][^:<>\t]{0,47})(?(angle)>:?|(?::(?!:(?!:))|(?(time)\t|(?!))))[ \t]*"
)
_TEXT = r"(?P<text>.*)"

STAMP_FIRST = Regex(rf"(?P<bracket>[\[(] ?)?{_STAMP}[ \t]{{0,20}}(?:[-|:] )?(?:{_SPEAKER})?{_TEXT}")
"""`(23:59:40) Tor9: text` and `21:04 <@Mira> text`. A client's own line has no name."""

STAMP_AFTER = Regex(
    rf"(?P<name>[^\s:<>*\[(][^:<>\t\[(]{{0,47}}(?:[\[(][^\d:\])]{{1,30}}[\])])??)"
    rf"[ \t]{{0,3}}(?P<bracket>[\[(] ?){_STAMP}"
    rf"(?: ?:|\t)[ \t]*{_TEXT}"
)
"""`Mira Vale [9:41 PM]: text`. The name may keep the space after it."""

UNSTAMPED = Regex(rf"(?P<date>(?P<time>(?P<second>(?P<half>(?!))))){{0}}{_SPEAKER}{_TEXT}")
"""`Mira Vale: text`. It has the stamp's groups, always empty, so that all three tokens give the same fields."""

LINE = STAMP_FIRST | STAMP_AFTER | UNSTAMPED
FIELDS = ("date", "time", "second", "half", "name", "text")

_NAME = r"(?P<name>[^\W\d][\w.' -]{0,31}?)"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_OPENING = rf"(?:[\[(]?(?P<clock>{_CLOCK})[\])]? )?"
OTHER_PREFIXES = tuple(
    Regex(rf"{prefix}[ \t]+{_TEXT}")
    for prefix in (
        rf"{_NAME}(?: [-–—|@]|,| at) (?P<clock>{_CLOCK}) ?:",
        rf"{_OPENING}\[{_NAME}\]:?",
        rf"{_OPENING}{_NAME} ?(?:>>?|»)",
        rf"{_OPENING}{_NAME} [-–—|]",
    )
)
"""`[Mira] text`, `Mira > text`, `Mira - text` and `Mira - 9:41pm: text`. People also type these within a message."""

_WHO = r"(?:(?:\*{1,3}|-!-|-->|<--|===?)[ \t]{0,3})?(?P<name>[^\s:][^:]{0,47}?)(?: [\[(][^\s\])]{1,120}[\])])?"
NOTICE = Regex(
    rf"{_WHO} (?:has |have |just |has just )?(?:"
    r"(?P<entered>(?:entered|joined) (?:the (?:room|chat|channel|conversation)|\(?#\S{1,60})|joined$|signed on\b)"
    r"|(?P<left>left (?:the (?:room|chat|channel|conversation)|\(?#\S{1,60})|left$|(?:signed|logged) (?:off|out)\b"
    r"|(?<=has )quit\b)"
    r"|(?:is now known as|changed (?:their|his|her) (?:nick|name) to) (?P<new_name>.{1,48}?)\.?$"
    r")(?:[.!]?$|\.? ?[(\[].{0,300}$| at \d.{0,30}$| IRC.{0,300}$)",
    flags=re.I,
)
"""Someone came, went or took another name."""

SESSION = Regex(
    r"[-*=\s]{0,12}(?:Conversation with .{1,200} at .{0,20}\d|Session (?:Start|Close|Time|Ident)\b ?[(:]"
    r"|Log (?:opened|closed|started|ended) |Day changed |(?:BEGIN|ENDING) LOGGING AT "
    r"|You (?:are in|have (?:just )?(?:entered|left)(?: chat)? room) [\"“])",
    flags=re.I,
)
"""A client's heading, which often holds the date."""

ROLLS = Regex(r"(?P<name>[^\s:][^:]{0,47}?) (?P<text>(?:has )?roll(?:s|ed)\b.*)", flags=re.I)
"""`Wren rolls Might 3: ★★☆`, which has no colon after the name."""

DICE_RESULT = Regex(r"\dd\d[^\n|•]{0,30}[=⇒] ?[(\[]?\d|\d-sided di|\dd\d+ \(\d|using \d*d\d|: ?[★☆]", flags=re.I)
"""A loose sign that a line holds somebody's roll, and so must not be passed over in silence."""

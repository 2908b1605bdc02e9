"""What a line beside a post's date may be: a name, a part of the author's profile, a button, or play."""

import re

from grammars.chat import DICE_RESULT

BUTTONS = re.compile(
    r"[•*·]? ?(?:add bookmark|bookmark|thread starter|topic starter|author|new|share|threadmarks?|op|report(?: post)?"
    r"|popular post)?",
    re.I,
)
POST_END = re.compile(
    r"(?:« )?Last edit|Reactions:|Likes:|Report to moderator|Share on other sites|Logged$|.{1,80} likes? this\.?$"
    r"|(?:Like|Quote|Reply|Report|With|Top| )+$",
    re.I,
)
COUNT = re.compile(
    r"(?:posts|messages|beiträge|joined|join date|member since|registered|registriert seit)"
    r"(?: ?:? ?[\d,.]+k?| ?:? ?.{0,24}\b(?:19|20)\d\d\b.{0,12}| ?:)?|[\d,.]+k? posts?",
    re.I,
)
"""What nearly every profile holds, and no post does."""
LABEL = re.compile(
    r"(?:posts|messages|beiträge|joined|join date|registriert seit|reaction score|likes(?: received)?|trophy points"
    r"|points|location|ort|pronouns|awards|gender|age|karma|reputation|rep power|thanks|blog entries):?",
    re.I,
)
"""Its value may be on the next line."""
ROLE = re.compile(r"(?:the )?(?:game ?master|dungeon master|referee|storyteller|keeper|admin|[GD]M)", re.I)
"""A title, which may also be all the name that someone has."""
_RANK = re.compile(
    r"(?:(?!(?:the|an?|other|that|this|next) )\S{1,24} ){0,3}"
    r"(?:members?|moderators?|administrators?|staff|user|guest|banned|supporter|validated|player"
    r"|veteran|regular|newbie|poster)",
    re.I,
)
_FIGURE = re.compile(rf"{LABEL.pattern}(?:(?:(?<=:)|\b|(?-i:(?=[A-Z]))) ?(?P<value>.{{1,60}}))?", re.I)
_TRIMMING = re.compile(
    r"[\d,.]{1,9}k?|[*★☆•· ]{1,20}|(?:(?:on|off)line ?){1,2}|.{1,81} ist? (?:on|off)line(?: now)?|.{1,40}'s avatar"
    r"|(?:.{1,40} )?avatar von .{1,40}|user avatar|view (?:profile|forum posts|blog entries|articles).{0,60}|profil"
    r"|private message|visit homepage|beiträge anzeigen|thanked [\d,]+ times? in [\d,]+ posts?",
    re.I,
)
_PLAY = re.compile(
    r"[=⇒→⟵%]|::|\(\(|\d ?[/+] ?\d|\b\d*d\d|\b(?:hits?|miss(?:es|ed)?|dodg\w+|parr\w+|attack\w*|damage|dmg|roll\w*"
    r"|round|turn|intent|crit\w*|fumbl\w+|success|fail\w*|hp|dc|using|uses|casts|swings|stars?|ooc"
    r"|head|chest|abdomen|(?:left|right) (?:arm|leg))\b",
    re.I,
)
_PROSE = re.compile(r"[:=,]|[a-z]{3}[.!?]$|^[(\"]|^[\d\W]+$|^(?:post|message|msg) #\d", re.I)


def is_name(text: str) -> bool:
    return len(text) <= 40 and len(text.split()) <= 5 and not _PROSE.search(text)


def is_play(text: str) -> bool:
    return not COUNT.fullmatch(text) and bool(_PLAY.search(text) or DICE_RESULT.re.search(text))


def is_rank(text: str) -> bool:
    return bool(_RANK.fullmatch(text) or ROLE.fullmatch(text)) and not is_play(text)


def is_detail(text: str) -> bool:
    """A profile's line other than a name or a title. `Location: 12` is where a blow landed."""
    if COUNT.fullmatch(text) or _TRIMMING.fullmatch(text) or BUTTONS.fullmatch(text):
        return True
    figure = _FIGURE.fullmatch(text)
    if not figure or is_play(text):
        return False
    value = figure["value"] or ""
    if text.lower().startswith(("location", "points")):
        return not re.search(r"\d", value)
    return not value or ":" in text or value[0].isdigit()

"""Markdown and BBCode, taken out of people's words."""

import re

_TAG = re.compile(
    r"\[/?(?:[biu]|em|strong|colou?r|size|font|cent(?:er|re)|left|right|justify|align|indent|url|email|spoilers?|ispoiler"
    r"|sblock|hide|code|pre|tt|list|[uo]l|li|sub|sup|hr|br|div|span|table|t[rdh]|tbody|blockquote|highlight|glow|shadow"
    r"|h[1-6]|user|mention|s|strike|del)(?:=[^\[\]]{0,300}|:[a-z0-9:]{5,14}| [a-z]{2,12}=[^\[\]]{0,300})?\]|\[\*\]",
    re.I,
)
_ASIDE = re.compile(r"\[(/?)ooc\]", re.I)
_PICTURE = re.compile(r"\[(img|attach|media|video|youtube)\b[^\[\]]{0,200}\][^\[\]]{0,2000}\[/\1\]", re.I)
_STRUCK_TAG = re.compile(r"\[(s|strike|del)\][^\[]{0,2000}\[/\1\]", re.I)
_STRIKE = re.compile(r"\[(/?)(?:s|strike|del)\]", re.I)
_BOLD = re.compile(r"(?<![\w*])\*\*(\*?[^\s*](?:[^*]|\*(?!\*)){0,2000}\*?)\*\*(?!\*)")
_CODE = re.compile(r"```(?:[a-z]{1,12}$)?|`")
_STRUCK = re.compile(r"~~([^~]{1,2000})~~")
_DIE_LIST = re.compile(r"d[\d%]{1,9}[^\s(\[]{0,20} ?[(\[][^()\[\]]{1,2000}|\[[\d\s,*~]{1,2000}\](?= ?\d{0,9}d\d)")
_UNDERLINE = re.compile(r"(?<!\w)__([^\s_][^_]{0,2000})__(?!\w)")
_ITALIC = re.compile(r"(?<!\w)_([^\s_][^_]{0,2000})_(?!\w)")
_SPOILER = re.compile(r"\|\|([^\s|][^|]{0,2000})\|\|")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\(<?https?://[^\s()]{1,2000}\)")
_HEADING = re.compile(r"^(?:#{1,3}|-#) ")
_ESCAPE = re.compile(r"\\([*_~`|>#-])")


def without_tags(text: str) -> str:
    """Without BBCode and bold marks. In a chat room, tildes and underscores are ornament and stay."""
    if "[" in text:
        text = _TAG.sub("", _STRUCK_TAG.sub("", _PICTURE.sub("", text)))
        text = _ASIDE.sub(lambda tag: "))" if tag[1] else "((", text)
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    return text.strip()


def without_markup(text: str) -> str:
    """Without BBCode, Markdown and struck text. Italics become `*emotes*`, whichever mark made them."""
    if "~~" in text:
        # A bot strikes out the dice that it drops, and the roll's grammar needs to see them.
        text = _STRUCK.sub("", _DIE_LIST.sub(lambda dice: dice[0].replace("~~", ""), text))
    if "`" in text:
        text = _CODE.sub("", text)
    if "_" in text:
        text = _ITALIC.sub(r"*\1*", _UNDERLINE.sub(r"\1", text))
    if "||" in text:
        text = _SPOILER.sub(r"\1", text)
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    text = without_tags(_HEADING.sub("", text))
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def without_struck_lines(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without what BBCode strikes through, which may run over several lines and hold other tags."""
    kept: list[tuple[int, str]] = []
    to_close = sum(bool(tag[1]) for _, text in lines if "[/" in text for tag in _STRIKE.finditer(text))
    struck = False
    for number, text in lines:
        words, at = "", 0
        for tag in _STRIKE.finditer(text) if to_close else ():
            words += "" if struck else text[at : tag.start()]
            to_close -= bool(tag[1])
            struck, at = not tag[1] and to_close > 0, tag.end()
        kept.append((number, words if struck else words + text[at:]))
    return kept

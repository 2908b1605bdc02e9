"""Discord as text: DiscordChatExporter's TXT, and messages copied from the client."""

import re

from auditor.readers.dates import day_in
from auditor.readers.discord import account_name, add_messages
from auditor.readers.files import tidy
from auditor.readers.posts import Line, Post, set_aside
from auditor.transcript import Transcript

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?| Uhr| h)?"
_DATE = r"\d{1,4}[-/.] ?(?:\d{1,2}|[^\W\d]{3,9})[-/.] ?\d{1,4}\.?|\w{3,9} \d{1,2}, \d{4}|\d{1,2}\.? \w{3,9} \d{4}"
_DAY = r"(?:Last )?(?:Today|Yesterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day) at"
_DAY_WORDS = r"(?:[^\W\d]{1,12}[’' ]){0,3}"
_EXPORTED = re.compile(rf"\[(?P<when>(?:{_DATE}),? {_TIME})\] (?P<author>[^\s:<*][^:]{{0,79}}?)(?: \(pinned\))?")
_PASTED = (
    re.compile(rf"(?P<author>.{{0,80}}?) ?[—–] ?(?P<when>(?:{_DATE})(?:,? (?:at )?{_TIME})?|{_DAY_WORDS}{_TIME})"),
    re.compile(rf"(?P<author>.{{0,80}}?)(?: ?--? | ?)(?P<when>{_DAY} {_TIME})", re.I),
    re.compile(rf"(?P<author>.{{0,80}}?) ?--? (?P<when>(?:{_DATE}),? {_TIME})"),
)
_BADGE = re.compile(r"(?P<name>.*?) ?(?:Verified ?)?(?P<badge>APP|BOT|(?<!\S)(?i:app|bot|op)|Role icon, .{1,40})")
_USED = re.compile(r"(?P<caller>.{1,48}?)\sused\s+/?[\w-]{1,32}")
_BLOCK = re.compile(r"\{(?:Embed|Attachments|Reactions|Stickers|Forwarded Message)\}", re.I)
_BANNER = re.compile(r"={20,}")
_BANNER_WORDS = re.compile(r"\s*(?:Guild:|Exported\s+[\d,.]+\s+message)", re.I)
_FURNITURE = re.compile(
    rf"Image|Forwarded|Add Reaction|Click to (?:react|see attachment)|Attachment file type: .*|(?-i:NEW)|\[?{_TIME}\]"
    r"|https?://\S+|Pinned a message\.|Joined the server\.|Started a (?:call|thread).*",
    re.I,
)
_REACH = 30
_EDITED = re.compile(r" ?\(edited\)$")


def is_exported(lines: list[str]) -> bool:
    written = [tidy(line) for line in lines if line.strip()]
    if any(_BANNER.fullmatch(line) for line in written) and any(map(_BANNER_WORDS.match, written[:12])):
        return True
    stamped = [line for line in written if line.startswith("[") and line[1:2].isdigit()]
    headers = [line for line in stamped if _EXPORTED.fullmatch(line)]
    return len(headers) * 10 > len(stamped) * 9 and len(headers) < len(written)


def read_exported(lines: list[str]) -> Transcript:
    log = Transcript("discord-txt", lines, [], 0)
    posts: list[Post] = []
    block = "title"
    for number, text in enumerate(map(tidy, lines), 1):
        if header := _EXPORTED.fullmatch(text):
            posts.append(Post(number, account_name(header["author"]), header["when"]))
            block, log.set_aside[number] = "", "header"
        elif _BANNER.fullmatch(text) and any(map(_BANNER_WORDS.match, lines[number : number + 2])):
            block = log.set_aside[number] = "title"
        elif _BLOCK.fullmatch(text) and posts:
            block, log.set_aside[number] = "" if text.lower() == "{embed}" else "page", "page"
        elif block or _FURNITURE.fullmatch(text):
            set_aside(log, [(number, text)], block or "page")
        else:
            posts[-1].body.append((number, text))
    return add_messages(log, posts)


def pasted_header(line: str) -> re.Match[str] | None:
    if len(line) > 140 or not any(character.isdigit() for character in line[-10:]):
        return None
    for pattern in _PASTED:
        found = pattern.fullmatch(line)
        if found and len(found["author"].split()) <= 7 and not re.search(r": |[a-z]{3}[.!?] \w", found["author"]):
            return found
    return None


def _headers(lines: list[str]) -> dict[int, re.Match[str]]:
    """One client writes every time alike, so `See you — 9:30` among times with PM is only talk."""
    headers = {number: found for number, line in enumerate(lines, 1) if (found := pasted_header(tidy(line)))}
    bare = {number for number, found in headers.items() if re.fullmatch(r"[\d:.]+", found["when"])}
    with_half = sum(found["when"].upper().endswith(("AM", "PM")) for found in headers.values())
    return {number: found for number, found in headers.items() if number not in bare or with_half <= len(bare)}


def read_pasted(lines: list[str]) -> Transcript:
    log = Transcript("discord-paste", lines, [], 0)
    posts: list[Post] = []
    above: list[Line] = []
    headers = _headers(lines)
    for number, text in enumerate(map(tidy, lines), 1):
        if header := headers.get(number):
            posts.append(_start(log, number, header, above))
            set_aside(log, _take_preview(above, posts[-_REACH:-1]), "quote")
            if len(posts) == 1:
                set_aside(log, above, "title")
            above = posts[-1].body
        elif _FURNITURE.fullmatch(text) or (len(text) < 20 and text[-4:].isdigit() and day_in(text)):
            log.set_aside[number] = "page"
        elif text:
            if posts and _EDITED.search(text):
                posts[-1].edited, text = number, _EDITED.sub("", text)
            above.append((number, text))
    return add_messages(log, posts)


def _start(log: Transcript, number: int, header: re.Match[str], above: list[Line]) -> Post:
    """The name and its badges may be on the lines above, and over them the command or message that this answers."""
    post = Post(number, header["author"].strip(), header["when"])
    taken = [(number, header[0])]
    while True:
        if badge := _BADGE.fullmatch(post.author):
            post.author, post.bot = badge["name"], post.bot or badge["badge"].upper() in ("APP", "BOT")
        elif not post.author and above:
            taken.append(above.pop())
            post.line, post.author = taken[-1]
        else:
            break
    for length in (1, 2, 3) if post.bot else ():
        if len(above) >= length and (used := _USED.fullmatch(" ".join(text for _, text in above[-length:]))):
            post.caller = used["caller"]
            taken += [above.pop() for _ in range(length)]
            break
    post.author = account_name(post.author) or "Unknown"
    set_aside(log, taken, "header")
    return post


def _take_preview(above: list[Line], earlier: list[Post]) -> list[Line]:
    """Over a reply, the client shows the name and first words of the message that it answers."""
    for length in (1, 2):
        preview = " ".join(text for _, text in above[-length:])
        for post in earlier if len(above) >= length and preview.startswith("@") else ():
            words = preview.removeprefix(f"@{post.author} ").rstrip(".…")
            if post.body is not above and words and " ".join(text for _, text in post.body).startswith(words):
                return [above.pop() for _ in range(length)]
    return []

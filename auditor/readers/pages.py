"""Web pages of any kind: a forum's, or a chat client's log."""

import re

from auditor.errors import InputError
from auditor.readers.engines import ENGINES
from auditor.readers.html import lines_of, parse
from auditor.readers.thread_page import read_page
from auditor.transcript import Transcript

_HIDDEN_STAMP = re.compile(r"<!--\s{0,3}(\([\d:/., APMapm-]{4,30}\))\s{0,3}-->")
# AIM never closes these, and they say nothing of who spoke.
_STYLING = re.compile(r"</?(?:font|b|i|u|a|body|html)\b[^<>]{0,2000}>", re.I)


def read_forum(text: str) -> Transcript | None:
    if 'class="chatlog__' in text or "class=chatlog__" in text:
        raise InputError("this is DiscordChatExporter's HTML, which is not read; export the channel as JSON instead")
    engines = [engine for engine in ENGINES if re.search(engine.cue, text)]
    page = parse(text) if engines else None
    return next(filter(None, (read_page(page, engine) for engine in engines if page)), None)


def visible_lines(text: str) -> list[str]:
    """What a browser shows of a chat log, with the time stamps that AIM hides."""
    body = parse(_STYLING.sub("", _HIDDEN_STAMP.sub(r" \1", text))).body
    return [line for _, line in lines_of(body)] if body else []


def page_in_archive(data: bytes) -> bytes:
    """The page in a browser's single-file save."""
    import email

    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return page
    raise InputError("this web archive holds no page; save the page as HTML instead")

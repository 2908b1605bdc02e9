"""Tells a file's format from its content, and hands it to that format's reader."""

from auditor.errors import InputError
from auditor.readers import discord_text, thread_text
from auditor.readers.chat import read_chat, rows_of
from auditor.readers.dates import day_in
from auditor.readers.files import check_size, decode, split_lines
from auditor.readers.thread_headers import headers_in
from auditor.transcript import Transcript

EXTENSIONS = frozenset(
    {".txt", ".log", ".html", ".htm", ".xhtml", ".mht", ".mhtml", ".xml", ".chatlog", ".json", ".rtf", ".csv"}
)
_SAMPLE = 400
"""A text's format shows within this many lines, even under a forum's menus."""


def read(data: bytes, name: str = "") -> Transcript:
    """`name` is the file's name, which may hold the date."""
    transcript = _read_text(split_lines(_text_of(data)))
    if not transcript.messages:
        raise InputError("no chat messages or forum posts were found in it")
    transcript.day = transcript.day or day_in(name)
    return transcript


def read_post(data: bytes, author: str) -> Transcript:
    """Text with no header or speaker's name, taken as one post."""
    return thread_text.read_post(split_lines(_text_of(data)), author)


def _text_of(data: bytes) -> str:
    check_size(len(data))
    text = decode(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text


def _read_text(lines: list[str]) -> Transcript:
    sample = lines[:_SAMPLE]
    if discord_text.is_exported(sample):
        return discord_text.read_exported(lines)
    posts = [header.start for header in headers_in(sample)]
    messages = [index for index, line in enumerate(sample) if discord_text.pasted_header(line.strip())]
    if posts and (not messages or posts[0] <= messages[0]) and not _is_chat(sample[: posts[0]]):
        return thread_text.read_thread(lines, headers_in(lines))
    if messages and not _is_chat(sample[: messages[0]]):
        return discord_text.read_pasted(lines)
    return read_chat(lines)


def _is_chat(lines: list[str]) -> bool:
    """Whether what stands above the first header is already a chat, which merely mentions a post."""
    rows = rows_of([line for line in lines if line.strip()])
    spoken = [row for row in rows if row[4]]
    return len(spoken) * 2 > len(rows) and (len(spoken) > 3 or any(row[1] for row in spoken))

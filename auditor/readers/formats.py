"""Tells a file's format from its content, and hands it to that format's reader."""

from auditor.errors import InputError
from auditor.readers.chat import read_chat
from auditor.readers.dates import day_in
from auditor.readers.files import check_size, decode, split_lines
from auditor.transcript import Transcript

EXTENSIONS = frozenset(
    {".txt", ".log", ".html", ".htm", ".xhtml", ".mht", ".mhtml", ".xml", ".chatlog", ".json", ".rtf", ".csv"}
)


def read(data: bytes, name: str = "") -> Transcript:
    """`name` is the file's name, which may hold the date."""
    check_size(len(data))
    text = decode(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    transcript = read_chat(split_lines(text))
    if not transcript.messages:
        raise InputError("no chat messages or forum posts were found in it")
    transcript.day = transcript.day or day_in(name)
    return transcript

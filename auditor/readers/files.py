"""From a path to bytes, from bytes to clean text, and from text to lines."""

import re
import stat
import unicodedata
from pathlib import Path

from auditor import limits
from auditor.errors import InputError

_CONTROL = re.compile(r"[\x00-\x01\x04-\x08\x0e\x10-\x15\x17-\x19\x1c\ufffd]")
_ODD_SPACE = re.compile(r"[\x0b\x0c\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000]")
_LINE_END = re.compile(r"[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_COLOUR = re.compile(r"\x03\d{1,2}(?:,\d{1,2})?|\x1b\[[\d;]{0,20}m")
_PLAIN_BYTES = bytes([9, 10, *range(32, 127)])


def load(path: Path) -> bytes:
    """A file's bytes. Its size and kind are checked first, so a huge file or a device is refused at once."""
    try:
        facts = path.stat()
        if stat.S_ISDIR(facts.st_mode):
            raise InputError("this is a folder, not a file")
        if not stat.S_ISREG(facts.st_mode):
            raise InputError("this is a pipe or a device, not a file; save the log to a file first")
        check_size(facts.st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            f"the file is too large: {size / 2**20:,.0f} MB, and the limit is {limits.FILE_BYTES // 2**20} MB; "
            "split it into shorter logs"
        )


def decode(data: bytes) -> str:
    """Text with plain spaces, `\\n` line endings and nothing invisible, however it was saved."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if not data:
        return ""
    declared = EncodingDetector.find_declared_encoding(data[:4096], is_html=True, search_entire_document=True)
    # Browsers read a page that says it is Latin-1 as Windows text, and a readable declaration is not in UTF-16.
    legacy = declared if declared and not re.search("8859-1$|latin-?1|ascii|utf", declared) else "windows-1252"
    text = UnicodeDammit(data, user_encodings=["utf-8", legacy]).unicode_markup or ""
    start = text[:8192]
    if len(_CONTROL.findall(start)) > 1 + len(start) // 25 or start.startswith("%PDF-"):
        raise InputError("this is a binary file, not text; save the log as plain text (.txt) or as a web page (.html)")
    return clean(text)


def clean(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    # Searching only the few unusual characters tells which passes over the whole text are needed.
    unusual = text.encode(errors="surrogatepass").translate(None, _PLAIN_BYTES).decode(errors="surrogatepass")
    if not unusual:
        return text
    if "\x03" in unusual or "\x1b" in unusual:
        text = _COLOUR.sub("", text)
    for pattern, plain in ((_LINE_END, "\n"), (_ODD_SPACE, " "), (_INVISIBLE, "")):
        if pattern.search(unusual):
            text = pattern.sub(plain, text)
    return unicodedata.normalize("NFC", text)


def tidy(line: str) -> str:
    return " ".join(line.split())


def split_lines(text: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n", limits.LINES)
    check_lines(lines)
    return lines


def check_lines(lines: list[str]) -> None:
    if len(lines) > limits.LINES:
        raise InputError(f"the log has more lines than the limit of {limits.LINES:,}; split it into shorter logs")
    longest = max(lines, key=len, default="")
    if len(longest) > limits.LINE_CHARACTERS:
        raise InputError(
            f"line {lines.index(longest) + 1} is too long: {len(longest):,} characters, "
            f"and the limit is {limits.LINE_CHARACTERS:,}"
        )

"""Rich text, as AOL, WordPad and TextEdit save it."""

import re
from itertools import accumulate

from striprtf.striprtf import rtf_to_text

from auditor import limits
from auditor.errors import InputError
from auditor.readers.files import clean


def plain_text(rtf: str) -> str:
    if len(rtf) > limits.RTF_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.RTF_BYTES >> 20} MB for RTF; save it as text")
    braces = (1 if brace[0] == "{" else -1 for brace in re.finditer(r"(?<!\\)[{}]", rtf))
    if any(depth > limits.NESTING for depth in accumulate(braces)):
        raise InputError(f"the file's braces are nested deeper than the limit of {limits.NESTING:,}")
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError("this RTF file is damaged; open it in a word processor and save it as plain text") from None
    # RTF writes an emoji as its two UTF-16 halves.
    return clean(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

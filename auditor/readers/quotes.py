"""Quotes in text that has lost its formatting. Their start survives; the earlier post tells where they stop."""

import re
from collections import deque

from auditor.names import name_key
from auditor.readers.dates import clock_in, day_in
from auditor.readers.posts import Line
from grammars.chat import DICE_RESULT

_SAID = re.compile(
    r"(?P<who>.{1,120}?) (?P<verb>said|wrote|hat geschrieben|schrieb|a écrit|escribió|schreef|ha scritto|escreveu) ?:"
    r"(?: ?↑.{0,60}| ?(?P<rest>.*))",
    re.I,
)
_FROM = re.compile(r"(?:Quote: ?)?(?:Originally Posted by|Quote from:?|Zitat von) .{1,120}|Quote:|.{1,40}: ↑", re.I)
_END = re.compile(r"Click to (?:expand|shrink)(?:\.\.\.|…)?", re.I)
_TAG = re.compile(r"\[(/?)quote\b[^\[\]]{0,300}\]", re.I)
_SNIP = re.compile(r"\.{3,}|…|[\[(<]snip[\])>]", re.I)
_REACH = 60
_TELLING = 12
"""A shorter line may be in an earlier post by chance."""
_UNMISTAKABLE = 80
"""Two people do not write so many letters alike, even in declaring the same skills."""


def _bare(text: str) -> str:
    return "".join(re.findall(r"[\w★☆]+", text.casefold()))


class Earlier:
    """What recent posts said."""

    def __init__(self) -> None:
        self._texts: deque[tuple[str, str]] = deque(maxlen=_REACH)
        self._authors: set[str] = set()

    def add(self, author: str, lines: list[Line]) -> None:
        self._texts.appendleft((name_key(author), _bare(" ".join(text for _, text in lines))))
        self._authors.add(name_key(author))

    def has_author(self, words: str) -> bool:
        parts = words.split()
        return any(name_key(" ".join(parts[start:])) in self._authors for start in range(len(parts)))

    def holds(self, text: str) -> bool:
        return self.repeated([(0, text)], 0) > 0

    def repeated(self, lines: list[Line], start: int, not_by: str | None = None) -> int:
        """How many lines from `start` on repeat one earlier post, in its order."""
        first = next((text for _, text in lines[start : start + 5] if text), "")
        opening = next(filter(None, map(_bare, _SNIP.split(first))), "")
        sources = [text for author, text in self._texts if opening and author != not_by and opening in text]
        return max((_run(source, lines, start) for source in sources[:5]), default=0)


def _run(source: str, lines: list[Line], start: int) -> int:
    at, length, after_gap = 0, 0, False
    for place in range(start, len(lines)):
        text = lines[place][1]
        if not text:
            after_gap = length > 0
            continue
        for piece in map(_bare, _SNIP.split(text)):
            found = source.find(piece, at)
            if found < 0 or (found > at and length and len(piece) < (_TELLING if after_gap else _TELLING // 2)):
                return length
            at = found + len(piece)
        length, after_gap = place - start + 1, False
    return length


def without_quote_tags(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A post's own lines and its quoted ones, by BBCode. A tag that is never closed ends with its paragraph."""
    closing = sum(text.lower().count("[/quote]") for _, text in lines)
    own, quoted, depth = [], [], 0
    for number, text in lines:
        kept, at = "", 0
        for tag in _TAG.finditer(text):
            kept += "" if depth else text[at : tag.start()] + " "
            depth, at = max(0, depth - 1) if tag[1] else depth + 1, tag.end()
            closing -= bool(tag[1])
        if not text and not closing:
            depth = 0
        kept = (kept if depth else kept + text[at:]).strip()
        if kept or not text:
            own.append((number, kept))
        else:
            quoted.append((number, text))
    return own, quoted


def without_quotes(lines: list[Line], earlier: Earlier) -> tuple[list[Line], list[Line]]:
    """A post's own lines and its quoted ones, by `Mira wrote:` and `>`."""
    own: list[Line] = []
    quoted: list[Line] = []
    place, lines = 0, _without_own_indent(lines, earlier)
    while place < len(lines):
        text = lines[place][1]
        end = place + 1 if text.startswith("> ") or _END.fullmatch(text) else _quote_end(lines, place, earlier)
        if end > place:
            quoted += lines[place:end]
        else:
            own.append(lines[place])
        place = max(end, place + 1)
    return own, quoted


def _without_own_indent(lines: list[Line], earlier: Earlier) -> list[Line]:
    """Some people set off their rolls with `>`. A quote comes before its reply, and repeats an earlier post."""
    start = len(lines)
    while start and lines[start - 1][1][:2] in ("> ", ""):
        start -= 1
    block = [(number, text.removeprefix("> ")) for number, text in lines[start:]]
    announced = start and lines[start - 1][1].endswith(":") and _opens_quote(lines[start - 1][1])
    if announced or any(earlier.holds(text) for _, text in block if len(text) >= _TELLING):
        return lines
    return lines[:start] + block


def unheaded_quote(lines: list[Line], author: str, earlier: Earlier) -> int:
    """How many lines at the top of a post are someone else's. A quote that names nobody leaves no mark when copied."""
    first = next((text for _, text in lines if text), "")
    if len(first) < _TELLING or DICE_RESULT.re.search(first) or ":" in first:
        return 0
    length = earlier.repeated(lines, 0, not_by=name_key(author))
    texts = [text for _, text in lines[:length]]
    sure = len(_bare("".join(texts))) >= _UNMISTAKABLE or any(map(DICE_RESULT.re.search, texts))
    return length if sure and any(text for _, text in lines[length:]) else 0


def _quote_end(lines: list[Line], start: int, earlier: Earlier) -> int:
    """Where the quote that starts here stops; `start` itself if none does."""
    text = lines[start][1]
    said = _SAID.fullmatch(text) if ":" in text else None
    if not said and not _FROM.fullmatch(text):
        return start
    ahead = lines[start + 1 : start + 200]
    if said and said["rest"]:
        inline = [(0, said["rest"]), *ahead]
        named = said["verb"].lower() != "said" and earlier.has_author(said["who"])
        return start + max(earlier.repeated(inline, 0) if len(said["rest"]) >= _TELLING else 0, named)

    # A quote within a quote is skipped over to the outer one's own words.
    nested = 0
    while nested < min(len(ahead), 5) and _opens_quote(ahead[nested][1]):
        nested += 1
    for place, (_, later) in enumerate(ahead[nested:], nested):
        if _END.fullmatch(later):
            return start + place + 2
        if later.endswith("said:"):
            break
    if length := earlier.repeated(ahead, 0) or (
        (inner_length := earlier.repeated(ahead, nested)) and nested + inner_length
    ):
        return start + 1 + length
    who = said["who"] if said else ""
    is_narration = said and said["verb"].lower() == "said" and clock_in(who) is None and day_in(who, False) is None
    opens_post = not any(text for _, text in lines[max(0, start - 3) : start])
    speech = any(text.startswith(('"', "“")) for _, text in ahead[:2])
    if is_narration and (speech or not (opens_post and len(who.split()) <= 3)):
        return start
    # The quoted post is on another page, or has been changed since.
    first = next((place for place, (_, text) in enumerate(ahead) if text and not _FROM.fullmatch(text)), 0)
    gap = next((place for place in range(first, len(ahead)) if not ahead[place][1]), len(ahead))
    return start + 1 + (gap if any(text for _, text in ahead[gap:]) else first + 1)


def _opens_quote(text: str) -> bool:
    said = _SAID.fullmatch(text)
    return bool(_FROM.fullmatch(text) or (said and not said["rest"]))

"""A saved page: parsed within the limits, and any part of it laid out as the lines that a browser shows."""

import re
from collections import Counter
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor import limits
from auditor.errors import InputError
from auditor.readers.files import clean

# An HTML parser leaves these open, and they swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(iframe|textarea|script|style|title|event|status|message)\b([^<>]{0,2000})/>", re.I)
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,20})\b")
_NEEDS_NO_END = frozenset(
    "area base br col embed hr img input link meta param source track wbr path use circle rect "
    "html head body p li dd dt tr td th tbody thead option".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote center cite dd details div dl dt fieldset figure footer form h1 h2 h3 "
    "h4 h5 h6 header hr legend li ol p pre section summary table tr ul".split()
)
_UNSEEN = frozenset({"script", "style", "head", "button", "select", "textarea", "svg", "iframe", "template"})
_STRUCK = frozenset({"s", "strike", "del"})
_SPACE = re.compile(r"[ \t\r\n]+")


def parse(text: str) -> LexborHTMLParser:
    if text.count("<") > limits.TAGS:
        raise InputError(f"the page has more tags than the limit of {limits.TAGS:,}; save it as several pages")
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    unclosed: Counter[str] = Counter()
    depth = 0
    for closing, name in _TAG.findall(text):
        name = name.lower()
        if name not in _NEEDS_NO_END and (unclosed[name] or not closing):
            step = -1 if closing else 1
            unclosed[name] += step
            depth += step
            if depth > limits.NESTING:
                raise InputError(f"the page's tags are nested deeper than the limit of {limits.NESTING:,}")
    return LexborHTMLParser(text)


def text_of(node: LexborNode) -> str:
    """Its words on one line."""
    return " ".join(text for _, text in lines_of(node) if text)


def lines_of(root: LexborNode, kinds: Mapping[int, str] | None = None) -> list[tuple[str, str]]:
    """Each line as (kind, text). `kinds` names elements by their `mem_id`; all else has the empty kind."""
    page = _Page()
    kinds = kinds or {}
    # A stack in place of recursion, since honest pages nest deeper than Python may.
    stack: list[tuple[LexborNode | None, str, bool]] = [(root, "", False)]
    while stack:
        node, kind, preformatted = stack.pop()
        if node is None:
            page.end_line(kind)
        elif node.is_text_node:
            page.write(node.text_content or "", kind, preformatted)
        elif node.is_element_node and not _is_unseen(node):
            tag = node.tag
            inner = kind or (kinds.get(node.mem_id, "") if node is not root else "")
            if tag == "br":
                page.end_line(kind, even_empty=True)
            elif tag == "img":
                page.write(_symbol(node), kind)
            elif tag in _BLOCKS or inner != kind:
                page.end_line(kind)
                stack.append((None, inner, False))
            elif tag in ("td", "th"):
                page.write(" ", kind)
            preformatted = preformatted or tag in ("pre", "code")
            stack += [(child, inner, preformatted) for child in reversed(list(node.iter(include_text=True)))]
    page.end_line("")
    return page.lines


def _is_unseen(node: LexborNode) -> bool:
    if node.tag in _UNSEEN or node.tag in _STRUCK:
        return True
    attributes = node.attributes
    return "line-through" in (attributes.get("style") or "") or "strike" in (attributes.get("class") or "")


def _symbol(image: LexborNode) -> str:
    """Forums draw stars and dice as pictures, and keep the character as the picture's text."""
    alt = image.attributes.get("alt") or ""
    return alt if len(alt) <= 3 and not alt.isascii() else ""


class _Page:
    def __init__(self) -> None:
        self.lines: list[tuple[str, str]] = []
        self._pieces: list[str] = []

    def write(self, text: str, kind: str, preformatted: bool = False) -> None:
        *whole, last = text.split("\n") if preformatted else [text]
        for line in whole:
            self._pieces.append(line)
            self.end_line(kind, even_empty=True)
        self._pieces.append(last)

    def end_line(self, kind: str, even_empty: bool = False) -> None:
        text = _SPACE.sub(" ", clean("".join(self._pieces))).strip()
        self._pieces.clear()
        if text or (even_empty and self.lines and self.lines[-1][1]):
            self.lines.append((kind, text))

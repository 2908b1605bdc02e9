"""A forum thread saved as a web page."""

import re
from datetime import UTC, datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor.readers.dates import clock_in, day_in
from auditor.readers.engines import Engine
from auditor.readers.html import lines_of, text_of
from auditor.readers.posts import Post, add_posts
from auditor.readers.quotes import Earlier
from auditor.readers.thread_text import DICE_MISSING, EDIT_MARK, check_dice_drawn, own_words
from auditor.transcript import Transcript

_NOT_A_QUOTE = re.compile(r"spoiler|\bdice\b|\broll(?:ed|s)?\b|\bcode:", re.I)
_SAID = re.compile(r"(?:wrote|said) ?:|posted by", re.I)
_DIE = re.compile(r"\b1 ?- ?(\d{1,9})\b|d(\d{1,9})\b")


def read_page(page: LexborHTMLParser, engine: Engine) -> Transcript | None:
    """None if the page has none of this engine's posts."""
    log = Transcript(engine.name, [], [], 0, posts=True)
    posts, earlier = [], Earlier()
    for node, body in _posts_in(page, engine):
        if not _write_out_dice(body):
            log.problem = DICE_MISSING
        kinds = {quote.mem_id: "quote" for quote in body.css(engine.quote) if _is_quote(quote)}
        kinds |= {signature.mem_id: "signature" for signature in body.css(engine.signature)}
        marks = [mark for mark in node.css(engine.edit) if _is_edit_mark(mark, body)]
        kinds |= {mark.mem_id: "edit mark" for mark in marks}
        lines = [line for line in lines_of(body, kinds) if line[0] != "edit mark"]
        lines += [("edit mark", text_of(mark)) for mark in marks[-1:]]

        author = node.attributes.get("data-author") or _author(node, body, engine)
        post = Post(len(log.lines) + 1, " ".join(author.split()), _when(node, body, engine))
        if not post.when and not lines and not body.css_first("img"):
            continue  # An advertisement in the shape of a post.
        for kind, text in [("header", f"{post.author} — {post.when}".removesuffix(" — ")), *lines, ("", "")]:
            log.lines.append(f"> {text}" if kind == "quote" else text)
            if kind:
                log.set_aside[len(log.lines)] = kind
            # A gap stands where a quote was, so that the words on either side stay apart.
            post.body.append((len(log.lines), "" if kind else text))
            post.edited = len(log.lines) if kind == "edit mark" else post.edited
        own_words(log, post, earlier)
        posts.append(post)
    check_dice_drawn(log, posts)
    return add_posts(log, posts) if posts else None


def _posts_in(page: LexborHTMLParser, engine: Engine) -> list[tuple[LexborNode, LexborNode]]:
    """Each post with its body. Of the wrappers around a body, the innermost that names an author is the post."""
    found: dict[int, tuple[LexborNode, LexborNode]] = {}
    for node in page.css(engine.post):
        body = next(filter(None, map(node.css_first, engine.body)), None)
        if body and (node.attributes.get("data-author") or _author(node, body, engine)):
            found[body.mem_id] = node, body
    return list(found.values())


def _outside(node: LexborNode, body: LexborNode, selectors: tuple[str, ...]) -> list[LexborNode]:
    """What the selectors find in a post but not in its body, where quotes have names and dates of their own."""
    found = []
    for selector in selectors:
        inside = {match.mem_id for match in body.css(selector)}
        found += [match for match in node.css(selector) if match.mem_id not in inside]
    return found


def _author(node: LexborNode, body: LexborNode, engine: Engine) -> str:
    for match in _outside(node, body, engine.author):
        if name := next((text for _, text in lines_of(match) if text), ""):
            return re.sub(r"^(?:Post ?)?by (.+?) ».*", r"\1", name)[:80]
    return ""


def _when(node: LexborNode, body: LexborNode, engine: Engine) -> str:
    for match in _outside(node, body, engine.time):
        attributes = match.attributes
        if re.fullmatch(r"\d{12,13}", stamp := attributes.get("data-timestamp") or ""):
            return f"{datetime.fromtimestamp(int(stamp) // 1000, UTC):%Y-%m-%d %H:%M:%S}"
        shown = " ".join(match.text(separator=" ").split()).rpartition("»")[2].strip(" «") or text_of(match)
        for text in (attributes.get("datetime"), attributes.get("title"), shown):
            if text and (clock_in(text) is not None or day_in(text, False)):
                return re.sub(r"(?<=\d)T(?=\d)", " ", " ".join(text.split()))[:120]
    return ""


def _is_quote(node: LexborNode) -> bool:
    """Add-ons borrow the quote's box for spoilers and dice."""
    classes = node.attributes.get("class") or ""
    heading = node.css_first("cite, .smallfont, .quotetitle")
    if "quotecontent" in classes:
        heading = next(
            (above for above in (node.prev, node.prev and node.prev.prev) if above and above.is_element_node), None
        )
    title = heading.text()[:200] if heading else ""
    return bool(_SAID.search(title)) or not _NOT_A_QUOTE.search(f"{classes.replace('_', ' ')} {title}")


def _is_edit_mark(node: LexborNode, body: LexborNode) -> bool:
    text = text_of(node)
    classes = node.attributes.get("class") or ""
    if re.search("edit|modified|notice", classes, re.I) or "data-excludequote" in node.attributes:
        return bool(text)
    return EDIT_MARK.match(text) is not None


def _write_out_dice(body: LexborNode) -> bool:
    """Put ProBoards' drawn dice into words. False if the page was saved without their results."""
    for value in body.css(".vdice-value, .rollNumberHolder"):
        face, box = value.text().strip(), value.parent
        if not re.fullmatch(r"\d{1,9}", face) or box is None:
            return False
        if "vdice" in (box.attributes.get("class") or ""):
            value.decompose()
            die = _DIE.search(f"{box.text(separator=' ')} {box.attributes.get('title') or ''}")
            if not die:
                return False
            box.inner_html = f" 1d{die[1] or die[2]} ⇒ {face} "
    return True

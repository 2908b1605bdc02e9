"""A forum thread that was copied from the browser and pasted as text."""

import re

from auditor.names import name_key
from auditor.readers.files import tidy
from auditor.readers.markup import without_markup, without_struck_lines
from auditor.readers.posts import Line, Post, add_posts, set_aside
from auditor.readers.quotes import Earlier, unheaded_quote, without_quote_tags, without_quotes
from auditor.readers.signatures import take_signatures
from auditor.readers.thread_headers import Header
from auditor.transcript import Transcript
from grammars.chat import DICE_RESULT

EDIT_MARK = re.compile(
    r"(?:« )?(?:Last Edit(?:ed)?(?::| by\b)|This message was last edited"
    r"|Edited(?: by .{1,60})? (?:on |at )?\w{0,9} ?\d"
    r"|Zuletzt (?:geändert|bearbeitet)|Geändert von|Derni[eè]re (?:édition|modification)|Última edición)",
    re.I,
)
DICE_MISSING = (
    "the forum draws its dice by script, and this copy lacks their results; "
    'let the page finish loading and save it as "Web page, complete", or have the rolls written out in the posts'
)
_DICE_TAG = re.compile(r"\[(?:roll|dice)\d{0,3}(?:[= ](?:range=)?[\d\"'d+ -]{1,30})?\]", re.I)
_FOOT = re.compile(
    r"Top|Back to top|Nach oben|Haut|Arriba|Omhoog|Quick Reply|Post Reply|\(?You must log in or .*|Logged"
    r"|Report to moderator.{0,40}|(?:Reply )?Reply With Quote.{0,40}|Share this post|Share on other sites",
    re.I,
)
_BUTTONS = re.compile(
    r"(?:(?:Like|Reply|Quote|\+ ?Quote|Report|Share|Edit|Delete|Select Post|Deselect Post|Link to Post|Give Gift"
    r"|User avatar|Logged|Multi-?Quote)\s*){1,6}|(?:Reactions|Likes): .{1,200}"
    r"|Spoiler(?::.{0,40})?|Code:(?: Select all)?|.{1,80} likes? this\.?",
    re.I,
)
_PROFILE = re.compile(r"(?:Posts|Joined|Member Since|Beiträge|Messages) ?:|Select Post|Link to Post", re.I)
_UNHEADED_QUOTES = ("invision-text", "smf-text", "forum-text")
_PROFILE_LINES = 30


def read_thread(lines: list[str], headers: list[Header]) -> Transcript:
    log = Transcript(f"{headers[0].engine}-text", lines, [], 0, posts=True)
    numbered = [(number, tidy(text)) for number, text in enumerate(lines, 1)]
    set_aside(log, numbered[: headers[0].start], "title")
    title = next((text for _, text in reversed(numbered[: headers[0].start]) if text), "").removeprefix("Re: ")
    posts, earlier = [], Earlier()
    signed: dict[str, set[str]] = {}
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        body = numbered[header.end : following.start if following else None]
        end = _end_of_post(body, header, following, title)
        set_aside(log, numbered[header.start : header.end], "header")
        set_aside(log, body[end:], "page")
        post = Post(header.start + 1, header.author or "Unknown", header.when, body[:end])
        if not header.author and not log.problem:
            log.problem = f"the author of the post at line {header.end} is not clear; save the page as HTML instead"
        signature = _take_edit_mark(log, post)
        signed.setdefault(name_key(post.author), set()).update(text for _, text in signature)
        own_words(log, post, earlier)
        posts.append(post)
    set_aside(log, take_signatures(posts, signed), "signature")
    check_dice_drawn(log, posts)
    return add_posts(log, posts)


def check_dice_drawn(log: Transcript, posts: list[Post]) -> None:
    """A `[roll]` tag with no result beside it was to be filled in by a script. One alone may be an instruction."""
    texts = [text for post in posts for _, text in post.body]
    undrawn = sum(bool(_DICE_TAG.search(text)) and not DICE_RESULT.re.search(text) for text in texts)
    if undrawn > 1 or (undrawn and not any(map(DICE_RESULT.re.search, texts))):
        log.problem = DICE_MISSING


def read_post(lines: list[str], author: str) -> Transcript:
    """One post with no header."""
    log = Transcript("post", lines, [], 0, posts=True)
    post = Post(1, author, body=[(number, tidy(text)) for number, text in enumerate(lines, 1)])
    own_words(log, post, Earlier())
    return add_posts(log, [post])


def own_words(log: Transcript, post: Post, earlier: Earlier) -> None:
    """Take the quotes, buttons and markup out of a post's text."""
    whole, tagged = without_quote_tags(post.body)
    buttons = [line for line in whole if _BUTTONS.fullmatch(line[1])]
    plain = [(n, without_markup(text)) for n, text in without_struck_lines(whole) if not _BUTTONS.fullmatch(text)]
    unheaded = unheaded_quote(plain, post.author, earlier) if log.format in _UNHEADED_QUOTES else 0
    post.body, quoted = without_quotes(plain[unheaded:], earlier)
    set_aside(log, tagged + plain[:unheaded] + quoted, "quote")
    set_aside(log, buttons, "page")
    earlier.add(post.author, plain)


def _end_of_post(body: list[Line], header: Header, following: Header | None, title: str) -> int:
    """Where the page's own words start again: a link to the top, an author's profile, or the next subject."""
    texts = [text for _, text in body]
    last_roll = max((place for place, text in enumerate(texts) if DICE_RESULT.re.search(text)), default=0)
    offline = (f"{header.author} is offline", f"{header.author} ist offline")
    feet = (place for place in range(last_roll, len(texts)) if _FOOT.fullmatch(texts[place]) or texts[place] in offline)
    end = next(feet, len(texts))
    authors = {name_key(header.author), name_key((following or header).author)} - {""}
    for place in range(max(last_roll, end - _PROFILE_LINES), end):
        if name_key(texts[place]) in authors and any(map(_PROFILE.match, texts[place : place + _PROFILE_LINES])):
            end = place
            break
    if following is None:
        return end
    written = [place for place in range(end) if texts[place] and not _BUTTONS.fullmatch(texts[place])]
    if (
        written
        and following.engine in ("phpbb", "forum", "handmade")
        and re.match(r"(?:Re|AW): ", texts[written[-1]], re.I)
    ):
        return written[-1]
    return written[-1] if written and texts[written[-1]] == title else end


def _take_edit_mark(log: Transcript, post: Post) -> list[Line]:
    """Cut a post at its edit mark, and give the signature, which is all that can follow one."""
    for place, (number, text) in enumerate(post.body):
        if EDIT_MARK.match(text) and re.search(r"\d|ago\b|day\b", text):
            signature = [line for line in post.body[place + 1 :] if line[1]]
            post.edited, post.body = number, post.body[:place]
            log.set_aside[number] = "edit mark"
            set_aside(log, signature, "signature")
            return signature
    return []

"""What Discord's messages have in common, whichever way they were saved."""

import re

from auditor.errors import InputError
from auditor.readers.markup import without_markup
from auditor.readers.posts import Post, add_posts, set_aside
from auditor.readers.quotes import Earlier
from auditor.transcript import Transcript

_TAG = re.compile(r"#\d{4}$")


def account_name(name: str) -> str:
    """Without the number that older accounts had."""
    return _TAG.sub("", name.strip())


def add_messages(log: Transcript, posts: list[Post]) -> Transcript:
    earlier = Earlier()
    for post in posts:
        plain = [(number, without_markup(text)) for number, text in post.body]
        post.body = []
        for place, (number, text) in enumerate(plain):
            # Players also set their own speech or sums off with `>`, so it is a quote only if it was said before.
            words = text.lstrip("> ") if text.startswith(("> ", ">>> ")) else text
            if words != text and not post.bot and (earlier.holds(words) or _is_answered(plain, place)):
                set_aside(log, [(number, text)], "quote")
            else:
                post.body.append((number, words))
        earlier.add(post.author, post.body)
    add_posts(log, posts)
    if not any(message.parts for message in log.messages if not message.bot) and _is_blank(log):
        raise InputError(
            "every message in this Discord export is blank, as happens when the exporting bot lacks the "
            "Message Content permission; grant it, and export again"
        )
    return log


def _is_answered(lines: list[tuple[int, str]], place: int) -> bool:
    """A quoted roll from before the log starts: a bot's words, which the sender did not write."""
    return re.search(r"🎲|:game_die:|^> Total: ", lines[place][1]) is not None


def _is_blank(log: Transcript) -> bool:
    return any(not message.bot for message in log.messages) or not any(message.parts for message in log.messages)

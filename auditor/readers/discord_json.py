"""DiscordChatExporter's JSON. Older exports lack keys, so every key is optional."""

import json
import re
from typing import Any

from auditor import limits
from auditor.errors import InputError
from auditor.readers.discord import add_messages
from auditor.readers.files import clean
from auditor.readers.posts import Post
from auditor.transcript import Notice, Transcript

Json = dict[str, Any]

_NOTICE = re.compile(r"Recipient|Call|Channel|Guild|Thread|Poll|(?!(?:0|19|20|23)$)\d", re.I)
"""The kinds of message that Discord itself writes; a kind that the exporter does not know is a number."""
_MENTION = re.compile(r"<@!?(\d{1,30})>")


def read_json(text: str) -> Transcript:
    entries = _objects(_load(text), "messages")
    if not entries:
        raise InputError("this JSON holds no Discord messages; export the channel with DiscordChatExporter, as JSON")
    log = Transcript("discord-json", [], [], 0)
    people = _People(log)
    for entry in entries:
        people.name(_object(entry, "author"))
    posts: list[Post] = []
    senders: dict[str, str] = {}
    for entry in entries:
        author = _object(entry, "author")
        when = _text(entry, "timestamp")[:19].replace("T", " ")
        post = Post(len(log.lines) + 1, people.name(author), when, bot=author.get("isBot") is True)
        lines = [_MENTION.sub(people.mention, line) for line in _lines(entry)]
        if _NOTICE.match(_text(entry, "type")):
            log.lines.append(f"[{when}] {post.author} {' '.join(lines)}")
            log.notices.append(Notice(post.line, "other"))
            continue
        if caller := _object(_object(entry, "interaction"), "user"):
            post.caller = people.name(caller)
        elif post.bot:
            post.caller = senders.get(_text(_object(entry, "reference"), "messageId") or "none")
        senders[_text(entry, "id")] = post.author
        # Bots edit their own messages as they work, which tells nothing.
        edited = _text(entry, "timestampEdited") and not post.bot
        post.edited = post.line if edited else None
        post.body = list(enumerate(lines, post.line + 1))
        log.lines += [f"[{when}] {post.author}{' (edited)' if edited else ''}", *lines]
        log.set_aside[post.line] = "header"
        posts.append(post)
    return add_messages(log, posts)


class _People:
    """Everyone keeps their nickname on the server. A proxy's characters share an id, and differ in name."""

    def __init__(self, log: Transcript) -> None:
        self._aliases = log.aliases
        self._names: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()
        self._by_id: dict[str, str] = {}

    def name(self, user: Json) -> str:
        identity, account, nickname = (" ".join(_text(user, key).split()) for key in ("id", "name", "nickname"))
        if (identity, account) not in self._names:
            # Two people may choose one nickname, and must not become one speaker.
            name = (nickname if nickname and nickname not in self._taken else account) or "Unknown"
            self._names[identity, account] = name
            self._taken.add(name)
            self._by_id.setdefault(identity, name)
            if account and account != name:
                self._aliases[account] = name
        return self._names[identity, account]

    def mention(self, found: re.Match[str]) -> str:
        return f"@{self._by_id.get(found[1], 'Unknown')}"


def _lines(entry: Json) -> list[str]:
    texts = [_text(entry, "content")]
    for embed in _objects(entry, "embeds"):
        if not _text(embed, "url"):  # A link's preview is nobody's words.
            texts += [_text(embed, "title"), _text(embed, "description")]
            texts += [_text(field, key) for field in _objects(embed, "fields") for key in ("name", "value")]
    return [line.strip() for text in texts for line in text.split("\n") if line.strip()]


def _load(text: str) -> Json:
    if text.count("{") + text.count("[") > limits.TAGS:
        raise InputError(f"the JSON has more parts than the limit of {limits.TAGS:,}; export a shorter range of dates")
    try:
        value = json.loads(text, strict=False)
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a Discord export") from None
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is damaged or cut short at line {error.lineno}; export it again") from None
    except ValueError:
        raise InputError("the JSON holds a number with too many digits to be a Discord export") from None
    return value if isinstance(value, dict) else {"messages": value}


def _text(source: Json, key: str) -> str:
    value = source.get(key)
    return clean(str(value)) if isinstance(value, str | int) else ""


def _object(source: Json, key: str) -> Json:
    value = source.get(key)
    return value if isinstance(value, dict) else {}


def _objects(source: Json, key: str) -> list[Json]:
    values = source.get(key)
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []

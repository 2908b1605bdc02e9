"""Who wrote a post, where the name stands on a line of its own above or below the post's date."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from auditor.names import name_key
from auditor.readers.posts import Line
from auditor.readers.thread_profiles import COUNT, LABEL, POST_END, ROLE, is_detail, is_name, is_play, is_rank

REACH = 24
"""No profile has more lines."""
_MOST_TITLES = 3
_PRESENCE = re.compile(r"(?P<name>.{1,40}?)(?: (?P=name))? ist? (?:on|off)line(?: now)?", re.I)
_COMMON = re.compile(r".*\b(?:members?|user)", re.I)
_STAFF = re.compile(r"staff|mod|admin", re.I)
_AVATAR = re.compile(r".{1,40}'s avatar|user avatar", re.I)


@dataclass(slots=True)
class _Block:
    """The short lines over a date, nearest first. The last words of the post above may be among them."""

    lines: list[Line] = field(default_factory=list)
    names: list[Line] = field(default_factory=list)
    ranked: int = 0
    """How many of the names are nearer than the farthest rank, and so are titles."""
    edge: str = "start"
    """What it stops at: the `start` of the file, a `gap`, the `end` of a post, or the `words` of one."""


def authors_above(profiles: list[list[Line]], spacing: int) -> list[Line | None]:
    """For the lines over each date, nearest first: where the header starts, and its author, if that is clear.

    `Your go` over `Tor` looks like `Tor` over a title, so the clear headers of a file settle the others.
    """
    blocks = [_block(lines[_past_counts(lines) :], spacing) for lines in profiles]
    for block in blocks[1:]:
        if block.edge == "start":  # It has run through the whole of a short post.
            block.edge = "words"
    parted = all(block.edge != "words" for block in blocks)
    clear = [_marked(block) or _alone(block, parted) for block in blocks]
    known = {name_key(author[1]) for author in clear if author}
    titled = {
        name_key(author[1]) != name_key(block.lines[0][1])
        for author, block in zip(clear, blocks, strict=True)
        if author
    }
    return [author or _likely(block, known, titled) for author, block in zip(clear, blocks, strict=True)]


def author_below(lines: list[Line]) -> tuple[int, str] | None:
    """For the lines under a date: how many of them are header, and the author."""
    texts = [text for _, text in lines]
    at = int(bool(texts and _AVATAR.fullmatch(texts[0])))
    if at == len(texts):
        return None
    author = present["name"] if (present := _PRESENCE.fullmatch(texts[at])) else texts[at]
    if not is_name(author):
        return None
    end = at + 1 + _past_counts(lines[at + 1 :], downwards=True)
    while end < len(texts) and not texts[end].isdigit() and not re.search("[★☆]", texts[end]):
        if not (is_detail(texts[end]) or is_rank(texts[end]) or texts[end] == author):
            break
        end += 1
    return end, author


def _past_counts(lines: list[Line], downwards: bool = False) -> int:
    """How many lines it takes to pass the last of a profile's counts, over a motto or a title on the way."""
    passed = strangers = 0
    for place, (_, text) in enumerate(lines):
        label = place - 1 if downwards else place + 1
        is_value = 0 <= label < len(lines) and LABEL.fullmatch(lines[label][1])
        if COUNT.fullmatch(text) or (is_value and downwards and place == passed):
            passed = place + 1
        elif not (is_detail(text) or is_rank(text) or (is_value and not is_play(text))):
            strangers += 1
            if strangers > _MOST_TITLES or is_play(text) or POST_END.match(text):
                break
    return passed


def _block(lines: list[Line], spacing: int) -> _Block:
    block = _Block()
    for place, (number, text) in enumerate(lines):
        if block.names and lines[place - 1][0] - number > spacing:
            block.edge = "gap"
        elif POST_END.match(text):
            # SMF puts the signature after this mark.
            block.edge = "words" if text.lower().endswith("logged") and len(block.names) > 1 else "end"
        elif _is_speech(text, block):
            block.edge = "words"
        elif is_detail(text) and not block.lines:
            continue
        else:
            block.lines.append((number, text))
            if is_rank(text):
                block.ranked = len(block.names)
            elif is_name(text) and not is_detail(text):
                block.names.append((number, text))
            continue
        break
    if block.edge == "gap" and block.names[-1] != block.lines[-1]:
        block.edge = "words"
    return block


def _is_speech(text: str, block: _Block) -> bool:
    # Where a name is still owed, it may be `Critical Hit`.
    if not block.names and not any(ROLE.fullmatch(line) for _, line in block.lines):
        return is_play(text) and not (is_name(text) and not re.search(r" \d|\dd\d", text))
    return is_play(text) or len(text) > 60 or (bool(block.names) and text.endswith((".", "!", "?")))


def _marked(block: _Block) -> Line | None:
    """A portrait is copied as the name once more, or as its first letter."""
    for (_, lower), (number, upper) in pairwise(block.lines):
        if is_name(lower) and upper == lower[0].upper():
            return number, lower
    for number, name in sorted(block.names, key=lambda line: len(line[1])):
        copies = [at for at, text in block.lines if re.fullmatch(rf"{re.escape(name)}(?: [\d,.]+k?)?", text)]
        if len(copies) > 1 or any(at > number and text.startswith(f"{name} ") for at, text in block.lines):
            return min(copies), name
    return None


def _alone(block: _Block, parted: bool) -> Line | None:
    """The only name, or the top one where something parts every post from the next."""
    if len(block.lines) == 1:
        return block.lines[0] if is_name(block.lines[0][1]) and not _COMMON.fullmatch(block.lines[0][1]) else None
    if not block.names or block.edge == "words" or (block.edge == "gap" and not parted):
        return None
    top = block.names[-1]
    return top if top == block.lines[-1] and len(block.names) - block.ranked <= _MOST_TITLES else None


def _likely(block: _Block, known: set[str], titled: set[bool]) -> Line | None:
    if met := [line for line in block.lines if name_key(line[1]) in known]:
        return met[0]
    if not block.names:
        return next((line for line in block.lines[::-1] if is_rank(line[1]) and not _COMMON.fullmatch(line[1])), None)
    roles = [line for line in block.lines if ROLE.fullmatch(line[1])]
    # A role stands where a name would: next to the date in a thread with no titles, or over a common member's rank.
    under = " ".join(text for number, text in block.lines if roles and number > roles[-1][0])
    if roles and (not _STAFF.search(under) if under else titled == {False}):
        return roles[-1]
    if titled == {False} and block.names[0] == block.lines[0]:
        return block.names[0]
    names = block.names[block.ranked :] or block.names[-1:]
    if len(names) == 1 or (names and any(is_rank(text) for number, text in block.lines if number > names[0][0])):
        return names[0]
    if names and titled == {True}:
        return names[names[0] == block.lines[0]]
    return None

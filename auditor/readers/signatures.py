"""Signatures in a thread pasted as text, where nothing but their place and their sameness marks them."""

import re
from collections import Counter, defaultdict

from auditor.names import name_key
from auditor.readers.posts import Line, Post
from grammars.chat import DICE_RESULT
from grammars.rollers.host import HOST_TEXT

_RULE = re.compile(r"_{4,}|--|-{10,}|[─━]{4,}")
_PHPBB_RULE = "_" * 17
_PLAY = re.compile(
    r"[=⇒→⟵★☆]|\d%\)?:? +\d|\broll(?:ed|s)\b.{0,20}\d|\d stars?\b|\d\*(?!\w)|\bintent\b|\booc\b|\(\(", re.I
)
_ACTION = re.compile(
    r"^(?:[(\[]|(?:skill|cm|spell)s?:)|\b(?:miss|hit|dmg|damage|total)\W{0,3}\d{0,3}\W{0,3}$"
    r"|\b(?:using|uses|activat\w+|casts|attacks|hits|swings|misses|dodges|parries)\b",
    re.I,
)
_SEPARATOR = re.compile(r" [-|•·~] ")
_MOST_LINES = 6
_SHORTEST = 12


def take_signatures(posts: list[Post], known: dict[str, set[str]]) -> list[Line]:
    """Cut each post's signature off. `known` holds, by author, lines that were seen under an edit mark."""
    by_author: defaultdict[str, list[Post]] = defaultdict(list)
    for post in posts:
        by_author[name_key(post.author)].append(post)
    cut: list[Line] = []
    for author, own in by_author.items():
        written = [[line for line in post.body if line[1]] for post in own]
        endings = Counter(ending for lines in written for ending in _endings(lines))
        for post, lines in zip(own, written, strict=True):
            length = _length(post, lines, endings, len(own), known.get(author, set()))
            if length:
                cut += lines[-length:]
                post.body = [line for line in post.body if line[0] < lines[-length][0]]
    return cut


def _endings(lines: list[Line]) -> list[tuple[str, ...]]:
    """The last line, the last two and so on, short of the whole post."""
    texts = tuple(text for _, text in lines)
    return [texts[-length:] for length in range(1, min(len(texts), _MOST_LINES + 2))]


def _length(post: Post, lines: list[Line], endings: Counter[tuple[str, ...]], posts: int, known: set[str]) -> int:
    for ending in reversed(_endings(lines)):
        text = "\n".join(ending)
        shared = endings[ending] > 1
        if _RULE.fullmatch(ending[0]) and (shared or ending[0] == _PHPBB_RULE or not _PLAY.search(text)):
            return len(ending)
        if known.issuperset(ending):
            return len(ending)
        # Two posts may well end with the same roll, or the same `Your turn.`, but seldom most of someone's posts.
        usual = shared and endings[ending] * 2 > posts and len(text) >= _SHORTEST
        if usual and (not _is_play(ending) or (endings[ending] > 3 and DICE_RESULT.re.search(text))):
            return len(ending)
    return int(len(lines) > 1 and _is_boast(post, lines, posts))


def _is_play(ending: tuple[str, ...]) -> bool:
    return any(_PLAY.search(text) and not _has_remark(text) for text in ending) or bool(_ACTION.search(ending[0]))


def _has_remark(text: str) -> bool:
    found = HOST_TEXT.re.search(text)
    return found is not None and re.search(r"<-|←|[a-z]{3}.{0,200} [a-z]{3}", text[found.end() :]) is not None


def _is_boast(post: Post, lines: list[Line], posts: int) -> bool:
    """A last line that stands alone: a famous roll with a remark on it, or the author's name and figures."""
    last = lines[-1][1]
    if _has_remark(last) and not re.search(r"\b(?:hit|miss|damage|dmg)\b", last, re.I):
        return not any(HOST_TEXT.re.search(text) for _, text in lines[:-1])
    first_name = post.author.split()[0].casefold() if post.author.strip() else "\n"
    return (
        posts == 1 and last.casefold().startswith(first_name) and len(_SEPARATOR.findall(last)) > 1 and "=" not in last
    )

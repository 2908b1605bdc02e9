"""Which posts are the GM's. In this game the players' posts have a form of their own, so the GM is who lacks it."""

from collections import Counter

from auditor.names import name_key
from auditor.replay.runners import Runners
from auditor.systems.brp.reading.passages import Post

_DECLARES = "INTENT [^ BREAK]{0,4} [COLON IS DASH] (?! END )"
_OWN_ROLL = """(?<! [^ BREAK] ) (?: [USING WORD D100]{1,4} [JOIN NEED]{0,2} CHANCE [^ END NAME NAMES HE]{0,10} ROLL
    | SECOND GUARDING JOIN? ROLL [OPEN VS] NEED? CHANCE )"""
_SUMS_UP = """[GUARD LEFT TAKEN] | [THE HIS NAMES NAME HE] [^ BREAK]{0,6} [MISS HIT STOPPED ROLL]
    | INTENT [^ COLON BREAK]{0,3} BREAK | HIT [^ BREAK]{0,8} FOR AMOUNT | (?<! [^ BREAK] ) THE WORD{1,2} GUARDING"""
_LEAD = 2


def seat_the_gm(posts: list[Post], runners: Runners, players: set[str]) -> None:
    """Improve on a guess, for rulings too. `players` are the name keys of those whom the roster gives a character."""
    if not runners.given and len(runners.speakers) == 1 and not _by_one_person(posts):
        runners.speakers[0] = _likeliest(posts, runners.speakers[0], players)


def narrated(posts: list[Post], runners: Runners) -> list[bool]:
    if _by_one_person(posts):
        return [
            not _plays(post) and post.whole.has("[GUARD LEFT]") and runners.runs(post.speaker, post.line)
            for post in posts
        ]
    return [runners.runs(post.speaker, post.line) for post in posts]


def _by_one_person(posts: list[Post]) -> bool:
    return len({post.speaker for post in posts}) == 1


def _plays(post: Post) -> bool:
    acts = post.whole.at(0, "[WORD NAME] ATTACK") and post.tokens[0].text == post.speaker.lower()
    return bool(acts) or post.whole.has(_DECLARES) or post.whole.has(_OWN_ROLL)


def _likeliest(posts: list[Post], supposed: str | None, players: set[str]) -> str | None:
    written = Counter(post.speaker for post in posts)
    playing = Counter(post.speaker for post in posts if _plays(post))
    telling: Counter[str] = Counter()
    for post in posts:
        if not playing[post.speaker] * 2 >= written[post.speaker] and name_key(post.speaker) not in players:
            telling[post.speaker] += len(post.whole.all(_SUMS_UP)) + (post is posts[0] or post is posts[-1])
    best = max(telling, key=telling.__getitem__, default=None)
    if supposed is None:
        return best if best and telling[best] else None
    plainly_a_player = playing[supposed] * 2 >= written[supposed] > 0 and not any(
        post.whole.has("GUARD .{0,99} LEFT") for post in posts if post.speaker == supposed
    )
    return best if best and plainly_a_player and telling[best] >= _LEAD else supposed

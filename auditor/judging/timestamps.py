"""The common rules about the log itself: its clock and its edits."""

from collections.abc import Iterator
from itertools import pairwise

from auditor.judging.common import COMMON
from auditor.judging.rules import Breach, Level
from auditor.transcript import Message, Transcript

_HOUR = 3600
_DAY = 24 * _HOUR
_LAG = 60
"""Stamps without seconds turn a moment of lag into a whole minute."""
_PAUSE = 10 * 60
"""How long a table may be quiet across a clock change."""


@COMMON.rule(
    "timestamp-order",
    section="a log runs forward in time",
    added=True,
    level=Level.QUERY,
    legal="[23:59] and then [00:01]",
    illegal="[21:40] and then [21:12]",
)
def timestamp_order(log: Transcript) -> Iterator[Breach]:
    """Time does not run backwards, other than by midnight, noon, a clock change or a moment of lag."""
    stamped = [message for message in log.messages if message.clock is not None]
    for earlier, later in pairwise(stamped):
        step = (later.clock or 0) - (earlier.clock or 0)
        if (step < -_LAG or earlier.day != later.day) and _runs_backwards(log, earlier, later, step):
            why = "This line's time is earlier than that of the line before it."
            question = "Was the log pieced together, or did the computer's clock change?"
            yield Breach(later.line, later.speaker, later.speaker, why, evidence=[earlier.line], question=question)


def _runs_backwards(log: Transcript, earlier: Message, later: Message, step: int) -> bool:
    if earlier.pasted_in != later.pasted_in or log.locate(earlier.line)[0] != log.locate(later.line)[0]:
        return False
    if earlier.day and later.day:
        step += (later.day - earlier.day).days * _DAY
    elif log.posts and later.pasted_in is None:
        return False  # days may lie between two posts
    back = -step
    wrapped = _DAY // 2 if later.twelve_hour or earlier.twelve_hour else _DAY
    clock_change = _HOUR - _PAUSE <= back <= _HOUR
    dated_earlier = bool(log.posts and earlier.day and later.day and later.day < earlier.day)
    return dated_earlier or (_LAG < back < wrapped * 2 // 3 and not clock_change)


@COMMON.rule(
    "timestamp-missing",
    section="logs should be time-stamped",
    added=True,
    level=Level.NOTE,
    legal="[9:41 PM] Ana: ready",
    illegal="Ana: ready",
)
def timestamp_missing(log: Transcript) -> Iterator[Breach]:
    """Without time stamps, the order of a log's lines cannot be checked."""
    if log.messages and not any(message.clock is not None or message.day for message in log.messages):
        yield Breach(log.messages[0].line, "", "", "The log has no time stamps.")


@COMMON.rule(
    "edited-post",
    section="an edit hides what was first written",
    added=True,
    level=Level.NOTE,
    legal="A post with no edit mark.",
    illegal="Last edited by Ana. That is nobody's fault, but the audit sees only the last version.",
)
def edited_post(log: Transcript) -> Iterator[Breach]:
    """Only the last version of an edited post can be audited."""
    for message in log.messages:
        if message.edited:
            why = f"{message.speaker}'s post was edited."
            yield Breach(message.edited, message.speaker, message.speaker, why, evidence=[message.line])

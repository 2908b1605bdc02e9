"""What the replay had no use for. Unread is never clean, so a number that looks like a roll is listed."""

from auditor.replay.result import Gap
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said

_LOOKS_LIKE_A_ROLL = (
    "BIG [^ FIGURE BREAK]{0,2} [SUCCESS FAILURE SPECIAL CRITICAL FUMBLE] | CHANCE [^ ROLL END]{0,6} BIG"
)


def note_leftovers(post: Passage, table: Table) -> None:
    for at in post.all("[DIE D20]"):
        if post[at].rolls and (purpose := _purpose_of_spare(post, at)):
            table.use(post[at].rolls, purpose)
    for at in post.all(_LOOKS_LIKE_A_ROLL):
        if post.affirmed(at) and not post.sentence(at).has("ROLL"):
            needs = f"a plainer roll on line {post[at].line}, such as `Sword 60%: 41, hit`"
            table.gaps[Gap(("success-level",), None, needs)] = None


def _purpose_of_spare(post: Passage, at: int) -> str | None:
    """Dice that were rolled in case they were needed."""
    row = post.row(at)
    if post.at(at, "D20"):
        return "location" if post.has("ROLL") and row.has("[LOCATION PART]") else None
    if row.has("HEALS") or row.mentions(said.TENDED):
        return "healing"
    of_a_blow = post.has("ROLL") and row.has("[DAMAGE ATTACK BONUS SPOT HIT SPECIAL CRITICAL]")
    return "damage" if of_a_blow or row.has("PART") else None

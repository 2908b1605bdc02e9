"""What posts say that may put a character beyond their sheet or their wounds, so that they are not held to them."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said
from grammars.brp import talk

_OF_A_WOUND = "[WOUNDED BLEED THRESHOLD]"


def note_spells(post: Passage, caster: Fighter, table: Table) -> None:
    """A spell on someone's weapon is not in the rulebook, so what its caster says of it is accepted."""
    for at in post.affirms(said.ENCHANTED):
        for fighter in post.sentence(at).people() or [caster]:
            fighter.enchanted = True
        table.scene.allowances.update(flat for flat in post.row(at).modifiers() if flat > 0)


def note_armor(post: Passage, table: Table) -> None:
    """A spell may add to the armor on a sheet, and it may not be worn at all."""
    for at in post.affirms(said.WARDED):
        for fighter in post.sentence(at).people() or table.cast.fighters:
            fighter.warded = True
    for at in post.mentions(talk.UNARMORED):
        for fighter in post.sentence(at).people() or table.cast.fighters:
            fighter.unarmored = True


def note_improvements(post: Passage, table: Table) -> None:
    for at in post.affirms(talk.IMPROVED):
        for fighter in post.sentence(at).people() or table.cast.played_by(post.post.speaker):
            fighter.improved = True


def note_last_efforts(post: Passage) -> None:
    """The GM's `she gets one more swing` lets a character act with their wounds."""
    for at in post.affirms(said.LAST_EFFORT) if any(one.wounds for one in post.people()) else ():
        for wound in (wound for fighter in post.sentence(at).people() for wound in fighter.wounds):
            wound.asked = True


def note_care(post: Passage, table: Table) -> None:
    """After any word of healing, or of a wound taken back, hit points may rise and wounds may no longer hold."""
    slips = post.mentions(talk.OWNS_UP) if post.has(_OF_A_WOUND) else []
    taken_back = [at for at in slips if post.row(at).has(_OF_A_WOUND)]
    care = [at for at in post.affirms(said.TENDED) if not _is_in_vain(post, at)]
    for at in (*care, *taken_back):
        for fighter in post.row(at).people() or table.cast.fighters:
            table.tended.add(fighter)
            for wound in fighter.wounds:
                wound.tended = True


def _is_in_vain(post: Passage, place: int) -> bool:
    """`The bandage won't hold`, or the post's one roll fails."""
    rolls, chances = post.all("ROLL"), post.all("CHANCE")
    failed = len(rolls) == len(chances) == 1 and post.value(rolls[0]) > post.value(chances[0])
    return bool(post.at(place, "WORD NOT")) or (failed and post.row(place).has("ROLL") and not post.has("HEALS"))

"""Long weapons against short ones."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.ledger import Effect
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.records.chances import Cause, Chance
from auditor.systems.brp.records.events import KeepingOff, Manoeuvre, Move
from auditor.systems.brp.rules.book import BOOK, breach, explicitly
from auditor.systems.brp.rules.rolls import wrong_chance
from auditor.systems.brp.tables import Success


@BOOK.rule(
    "weapon-reach",
    section="Melee Attacks: Subsequent Order of Attacks",
    topic=r"distance|close(?! enough)|reach|break|inside|difficult",
    legal="Ana declares that she keeps him at distance, succeeds, and does no damage.",
    illegal="Ana keeps him at distance on a normal success, and he takes 4 damage as well.",
)
def weapon_reach(move: Manoeuvre) -> Iterator[Breach]:
    """Keeping someone at distance takes a declaration and a successful attack, and does no damage on a normal success.
    Closing takes a defense of a higher level than the attack, and a declared dodge against someone who is keeping
    their distance. Breaking away takes a declared dodge of a higher level, and no attack. In close combat the longer
    weapon's attacks and parries are difficult."""
    if why := {Move.KEEPS_OFF: _keeping, Move.CLOSES: _closing, Move.BREAKS: _breaking}[move.move](move):
        evidence = [check.roll.line for check in (move.attack, move.defense) if check]
        yield breach(move.said, f"{move.said.actor} {why}.", evidence=evidence, favours=move.said.actor)


def _keeping(move: Manoeuvre) -> str | None:
    if move.declared is False:
        return "keeps their opponent at distance without having declared it"
    if move.attack and move.attack.played and max(move.attack.played) < Success.SUCCESS:
        return "keeps their opponent at distance on a failed attack"
    return None


def _not_higher(move: Manoeuvre) -> bool:
    if not (move.defense and move.defense.played):
        return False
    return max(*move.defense.played, 0) <= max(min(move.attack.played if move.attack else (), default=0), 0)


def _closing(move: Manoeuvre) -> str | None:
    if _not_higher(move):
        return "forces close combat without a higher level of defense than the attack"
    if move.keeping_off and move.attack and move.attack.succeeded and move.declared is False:
        return "forces close combat without having declared a dodge"
    return None


def _breaking(move: Manoeuvre) -> str | None:
    if _not_higher(move):
        return "breaks out of close combat without a higher level of dodge than the attack"
    if move.defense and move.defense.use is Use.PARRY:
        return "breaks out of close combat with a parry, where it takes a dodge"
    if move.attacked_too:
        return "breaks out of close combat in a round in which they attack"
    return "breaks out of close combat without having declared it" if move.declared is False else None


@BOOK.also("weapon-reach")
def damage_while_keeping_off(blow: KeepingOff) -> Iterator[Breach]:
    if blow.damage and blow.attack.played == {Success.SUCCESS}:
        why = f"{blow.said.actor} keeps their opponent at distance on a normal success, and deals {blow.damage} damage."
        yield breach(
            blow.said,
            why,
            stated=blow.damage,
            expected=0,
            evidence=[blow.attack.roll.line],
            effects=Effect.undoing(blow.change),
            topic=explicitly(r"distance|damage|point|spear|hurt|wound"),
        )


@BOOK.also("weapon-reach")
def long_weapon_in_close_combat(chance: Chance) -> Iterator[Breach]:
    if chance.fault is Cause.CLOSE_COMBAT:
        yield wrong_chance(chance, "In close combat the longer weapon's attacks and parries are difficult.")

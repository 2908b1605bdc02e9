"""Rolls, and who wins them."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach
from auditor.replay.facts import Fact
from auditor.replay.ledger import UNBOUNDED, Effect
from auditor.systems.stars.arithmetic import stars_text
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.rolls import Throw
from auditor.systems.stars.rules.book import BOOK


def damage_owed(attack: Attack) -> tuple[Effect, ...]:
    """What an attack that dealt nothing should have dealt."""
    given = {claim.figure.value for claim in attack.claims[-2:-1] if not claim.before_armor} - {0}
    by_the_sheets = Blow.of(attack, []).by_the_sheets
    due = (given & by_the_sheets if by_the_sheets else given) or by_the_sheets or {1, UNBOUNDED}
    return (Effect(attack.change, min(due), max(due)),) if attack.change and not attack.damage else ()


@BOOK.rule(
    "hit-call",
    section="Combat Rules",
    topic=r"\bties?\b|\bhits?\b|\bmiss|\bmoons?\b|\bskulls?\b|\blands?\b|connect|(?:extra|bonus|free|\+ ?\d) stars?",
    legal="Wren rolls Might 3: ★★☆\nGM: Bandit dodges: ★★. A tie, so it misses.",
    illegal="Wren rolls Might 3: ★★☆\nGM: Bandit dodges: ★★. That hits, for 3 damage.",
)
def hit_call(attack: Attack) -> Iterator[Breach]:
    """An attack hits only with more stars than the defense. A tie misses, and moons and skulls count for nothing."""
    roll, defense, call = attack.roll, attack.defense, attack.call
    if not roll or not defense or not call or attack.stray_damage or call.hit in contests.outcomes(attack):
        return
    if any(rival.roll and (rival.roll.stars > defense.stars) == call.hit for rival in attack.rivals):
        return
    struck, guard = max(contests.with_shield(roll, attack.house)), min(contests.guards(attack))
    stated, right = ("hit", "miss") if call.hit else ("miss", "hit")
    counts = f"{stars_text(struck)} against {guard:g}"
    said = (roll if call.hit else defense).moons_counted or call.said
    yield Breach(
        said.line,
        said.speaker,
        attack.attacker.name,
        f"{attack.attacker.name}'s attack is played as a {stated}, and {counts} is a {right}.",
        about=roll,
        stated=stated,
        expected=right,
        stated_working=f"{counts}: {stated}",
        right_working=f"{counts}: {right}",
        evidence=[roll.line, defense.line],
        rests_on=_sheets_behind(attack, hit=call.hit),
        effects=Effect.undoing(attack.change) if call.hit else damage_owed(attack),
        favours=attack.attacker.name if call.hit else defense.fighter.name,
        habit="a tie hits" if call.hit and struck == guard else "",
    )


def _sheets_behind(attack: Attack, *, hit: bool) -> list[Fact[Any] | None]:
    """A hit that nobody called is told by its figure fitting the sheets, and a miss may come of a shield."""
    if hit:
        return [] if attack.called_a_hit else Blow.of(attack, []).facts
    return [attack.target.draft] if attack.target and contests.a_shield_could_stop(attack) else []


@BOOK.also("impossible-roll")
def more_stars_than_dice(throw: Throw) -> Iterator[Breach]:
    roll = throw.roll
    most = roll.count + throw.power + throw.uncounted
    if throw.exact and roll.count and roll.total is not None and roll.total > most:
        powered = f" and {most - roll.count} Power" if most > roll.count else ""
        why = f"{roll.dice.capitalize()}{powered} give at most {stars_text(most)}, and the roll shows {roll.total}."
        yield Breach(throw.line, throw.speaker, throw.fighter.name, why, about=roll, stated=roll.total)

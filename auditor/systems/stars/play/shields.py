"""A shield's percentage, as it is added to a roll."""

from auditor.replay.facts import Fact
from auditor.systems.stars import arithmetic
from auditor.systems.stars.model.rolls import Purpose, ShieldClaim, Throw
from auditor.systems.stars.play import grips, listings
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.reading.small_talk import is_strange
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_ADDING = frozenset({"+", "x", "*", "plus", "times"})
_OF_A_SHARE = ("bonus", "boost", "extra")
_SOON = 8
"""Lines within which a percentage can be about a roll."""


def percent(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.meant or listings.describes_listing(table, line, phrase):
        return
    added = not _ADDING.isdisjoint(line.around(phrase, 0, 0))
    if not (
        added or line.post.retracts or "total" in phrase.parts or line.beside(phrase, Kind.STARS, Kind.GEAR, Kind.TAG)
    ):
        return
    of_another_thing = is_strange(line.word(phrase.end)) and phrase.end not in line.marked.gear
    if of_another_thing and not (added or "total" in phrase.parts or line.word(phrase.end) in _OF_A_SHARE):
        return
    owner = line.owner_of(phrase)
    if line.own and owner and owner.fighter is not line.own and not added and "total" not in phrase.parts:
        return
    fighter = line.own or table.doer(line, phrase).fighter
    if (
        any(roll.sentence == phrase.sentence for roll in line.after(phrase, Kind.STARS))
        and "total" not in phrase.parts
        and not any(line.before(phrase, Kind.STARS))
    ):
        table.plans[fighter].percent = table.cue(line, phrase)
    elif throw := _boosted(table, line, phrase):
        remark = throw.shield and throw.shield.percent and throw.shield.total and throw.line == line.number
        if added or line.post.retracts or not remark:
            claim(table, line, phrase, throw)
    else:
        table.plans[fighter].percent = table.cue(line, phrase)


def _boosted(table: Table, line: Line, phrase: Phrase) -> Throw | None:
    """The roll that a percentage is added to."""
    if (
        line.post.throws
        and line.post.throws[-1].line == line.number
        and not ("your" in line.around(phrase, 4, 2) and not line.own)
    ):
        return line.post.throws[-1]
    base = phrase.number("base")
    throws = [
        throw
        for attack in table.in_play[-3:]
        for throw in (attack.roll, attack.defense)
        if throw and not attack.claims and (line.lag(throw.line) <= _SOON or throw is table.throws[-1])
        if line.own is throw.fighter or (not line.own and throw in table.throws[-2:])
    ]
    fitting = [throw for throw in throws if base in throw.counts] or throws
    defenses = [throw for throw in fitting if throw.roll.purpose == Purpose.DEFENSE]
    if "total" not in phrase.parts and base is None and (not defenses or any(line.after(phrase, Kind.STARS))):
        return None
    return max(fitting if line.own else defenses or fitting, key=lambda throw: throw.order, default=None)


def claim(table: Table, line: Line, phrase: Phrase, throw: Throw) -> None:
    fighter, parts = throw.fighter, phrase.parts
    shields = fighter.items(Slot.SHIELD)
    named = line.has(*vocabulary.SHIELDS) or any(
        item.answers_to(line.word(at)) for item in shields for at in line.marked.gear
    )
    anothers = throw.speaker != line.speech.speaker and not line.has("attack")
    with_the_roll = phrase in line.phrases and (line.beside(phrase, Kind.STARS) or phrase.at < 2)
    remark = "total" not in parts and (not with_the_roll or line.has("only"))
    if throw.roll.purpose != Purpose.DEFENSE and (anothers or remark or not (named or shields)):
        return
    share = round(float(parts["factor"]) * 100 - 100) if "factor" in parts else phrase.number("n")
    share = share - 100 if share and share > 100 else share
    stated = parts.get("rounded") or parts.get("total")
    if stated and stated == str(throw.stars) and "rounded" not in parts:
        stated = None
    if stated and share and "rounded" not in parts and abs(float(stated) - throw.stars * share / 100) < 0.01:
        stated = None  # `40% of 4 is 1.6` gives only the share.
    shield = fighter.shield
    missing = None
    if not shield and (shields or fighter.all_gear_known):
        missing = shields[0].held if shields else Fact(None, fighter.source)
    if (base := phrase.number("base")) is not None and throw.stars < base <= throw.stars + max(throw.power, 1):
        throw.stars, throw.uncounted = base, 0
    elif base and share and not stated and line.word(phrase.at - 1) == "(" and base < throw.stars:
        # `4 stars (3 + 30%)` gives the total first.
        stated, throw.stars, throw.roll.total = str(throw.stars), base, base
    earlier = throw.shield
    said = earlier.said if earlier and share in (None, earlier.percent) else line.said()
    share = earlier.percent if earlier and share is None else share
    throw.shield = ShieldClaim(
        said,
        fighter,
        throw.stars,
        share,
        float(stated) if stated else None,
        shield or next(iter(shields), None),
        missing,
    )
    if shield and throw.roll.purpose == Purpose.DEFENSE:
        grips.raise_shield(table, line, fighter, shield)


def explains(table: Table, throw: Throw, count: float) -> bool:
    """Whether a count is this roll's with a shield's share added."""
    shield = throw.fighter.shield
    shares = list(table.house.shield_tiers.values()) if shield or count != int(count) or throw.shield else []
    if throw.shield and throw.shield.total is not None and abs(count - throw.shield.total) < 1:
        return True
    return any(
        abs(count - rounded) < 0.1
        for share in shares
        for stars in throw.counts
        for rounded in arithmetic.roundings(arithmetic.shielded(stars, share), table.house)
    )


def take_total(line: Line, throw: Throw, count: float) -> None:
    if not throw.shield:
        throw.shield = ShieldClaim(line.said(), throw.fighter, throw.stars, None, count, throw.fighter.shield, None)
    elif throw.shield.total is None:
        throw.shield.total = count

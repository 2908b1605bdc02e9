"""The strike, and whether it hits."""

from collections.abc import Iterator

from auditor.judging.rules import Breach, Kept
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import UNBOUNDED, Effect
from auditor.systems.rankdice.records import Attack, Said, Special
from auditor.systems.rankdice.rules.book import BOOK, at, explained_by
from auditor.systems.rankdice.sheets import dice_of
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.bonuses import damage_bonus
from auditor.systems.rankdice.sums.guard import armor_of, played_dc, reaches
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, NATURAL_MISS, played_face, played_strike, stated_bonus


@BOOK.rule(
    "strike-total",
    section="Fighting",
    topic=r"\+ ?\d|bonus|strike|to hit|flank|high ground|advantage",
    general=True,
    legal="Ana has Quickness 3, rolls 11 and states 14.",
    illegal="She rolls 11 and states 16, with nothing that adds 2.",
)
def strike_total(attack: Attack) -> Iterator[Breach | Kept]:
    """A strike is one d20, plus Quickness and bonuses."""
    roll = attack.strike_roll
    if roll and (roll.sides != NATURAL_HIT or (roll.count > 1 and not attack.by_dm)):
        basis = (
            [attack.actor.all_abilities]
            if roll.sides == NATURAL_HIT
            else [None if attack.call or attack.damage_rolls else UNKNOWN]
        )
        why = f"The strike is rolled on {roll.dice}, and not on one d20."
        yield Breach(roll.line, roll.roller, attack.actor.name, why, attack.strike, roll.dice, "1d20", rests_on=basis)
        return
    yield from explained_by("strike-total", attack)
    if stated_bonus(attack):
        yield Kept()


@BOOK.rule(
    "hit-call",
    section="Fighting",
    topic=r"\bhits?\b|miss|land|connect|close enough|\bd?dc\b",
    general=True,
    legal="A strike of 13 against DC 13 hits.",
    illegal="A strike of 12 against DC 13 is played as a hit.",
)
def hit_call(attack: Attack) -> Iterator[Breach | Kept]:
    """A strike that reaches the DC hits, and one below it misses. A natural 20 always hits and a natural 1 never."""
    yield from wrong_call(attack, "hit-call")
    strike = played_strike(attack)
    if attack.call and strike and attack.actor_sure:
        contrary = attack.usual.get("hit" if attack.missed else "miss")
        if contrary and (strike.value >= contrary.value if attack.missed else strike.value <= contrary.value):
            other = "hit" if attack.missed else "missed"
            why = f"{strike.value} is called a {attack.call.what}, where {contrary.value} {other} the same target."
            yield at(attack.call, attack.actor.name, why, rests_on=[contrary], question="What is the target's DC?")
        elif attack.landed and (dc := played_dc(attack)) and strike.value == dc.usual:
            yield Kept()


def wrong_call(attack: Attack, rule: str) -> Iterator[Breach]:
    """A hit or miss that the figures do not give, where that is the rule which the circumstances make it fall under."""
    if not (attack.call or attack.total) or attack.mishap or attack.is_special(Special.COUP):
        return
    reach = reaches(attack)
    if reach is None or (attack.missed != reach.value) or (not reach.value and not _was_taken(attack)):
        return
    if reach.value and (
        attack.defenses
        or attack.maybe_defenses
        or attack.dodged
        or attack.picks
        or attack.scene.darkness
        or attack.shielded
    ):
        return
    dc, strike, face = played_dc(attack), played_strike(attack), played_face(attack)
    state, lowered = attack.target_state, reach.value and dc is not None and not attack.dc and face != NATURAL_HIT
    cause = (
        {"in a grapple": "grapple", "helpless": "helpless"}.get(dc.parts[0][0]) if dc and lowered and state else None
    )
    if (cause or "hit-call") != rule:
        return
    if face in (NATURAL_MISS, NATURAL_HIT):
        why = f"A natural {face} always {'hits' if reach.value else 'misses'}"
    else:
        assert dc
        against = f"the DC of {dc.usual}" + (f" that a target has while {dc.parts[0][0]}" if cause else "")
        why = f"{strike.value if strike else face} {'reaches' if reach.value else 'is below'} {against}"
    figure = attack.total or attack.taken
    said = attack.call or Said("hit", (attack.strike or figure or attack).line, attack.speaker)
    yield at(
        said,
        attack.actor.name,
        f"{why}, and it is played as a {said.what}.",
        stated=said.what,
        expected=dc.usual if cause and dc else "hit" if reach.value else "miss",
        evidence=[attack.strike_roll and attack.strike_roll.line, attack.strike and attack.strike.line],
        rests_on=[reach],
        question="Are the strike and the DC as they seem?",
        effects=_unrolled_damage(attack) if reach.value else Effect.undoing(attack.change),
        favours=attack.actor.name if not reach.value else attack.target.name if attack.target else None,
        habit="a tie misses" if dc and strike and strike.value == dc.usual else "",
    )


def _was_taken(attack: Attack) -> bool:
    """Damage that was only worked out in case, or never counted, is no hit."""
    if not attack.landed or attack.picks or not (attack.by_dm or attack.damage_rolls or attack.total):
        return False
    called = attack.call is not None and bool(attack.damage_rolls or (attack.total and attack.by_dm))
    return attack.taken is not None or called or (attack.confirmed and not attack.conditional)


def _unrolled_damage(attack: Attack) -> tuple[Effect, ...]:
    if attack.change is None:
        return ()
    armor = armor_of(attack).usual
    if attack.total:
        return Effect.of(attack.change, attack.total.value - armor - attack.change.amount)
    rank, weapon, bonus = attack.actor.rank_dice, weapon_of(attack), damage_bonus(attack)
    dice = dice_of(weapon.value.dice or "") if weapon else None
    if rank is None or dice is None or not bonus.known or not attack.actor_sure:
        return (Effect(attack.change, 0, UNBOUNDED),)
    house, number = attack.scene.house, rank.value.number
    times = house.critical if attack.face == NATURAL_HIT else 1
    least = house.points([1] * number) * times + dice.number
    most = house.points([rank.value.sides] * number) * times + dice.number * dice.sides
    return (Effect(attack.change, least + bonus.usual - armor, most + bonus.usual - armor),)

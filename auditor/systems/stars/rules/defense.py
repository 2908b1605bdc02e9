"""Shields, and how often a fighter may react."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN
from auditor.replay.ledger import Effect
from auditor.systems.stars import arithmetic
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.records import Reaction
from auditor.systems.stars.model.rolls import ShieldClaim
from auditor.systems.stars.rules.book import BOOK
from auditor.systems.stars.rules.hits import damage_owed

_CLOSE = 0.11
"""People write 3.9 for 3.90 and 2.5 for 2.55."""


def _breach(claim: ShieldClaim, why: str, **details: Any) -> Breach:
    name = claim.fighter.name
    terms = (claim.shield.noun,) if claim.shield else ()
    return Breach(
        claim.said.line, claim.said.speaker, name, why, about=claim.said, terms=terms, **{"favours": name, **details}
    )


@BOOK.rule(
    "shield-bonus",
    section="Dual Wielding; Shield Tiers",
    topic=r"shield|buckler|%|percent",
    legal="Blocking with a tier C shield: 2 stars + 30% = 2.6",
    illegal="Blocking with a tier C shield: 2 stars + 50% = 3",
)
def shield_bonus(attack: Attack) -> Iterator[Breach]:
    """A shield that is held adds its tier's percentage to dodge and block rolls, and to nothing else."""
    claim = attack.defense.shield if attack.defense else None
    if not claim or not attack.defense:
        return
    name, house, tag = claim.fighter.name, attack.house, claim.shield.tag if claim.shield else None
    share = 0 if claim.missing else house.shield_tiers.get(tag.tier) if tag else claim.percent
    if share is None:
        return
    right = arithmetic.shielded(claim.stars, share)
    hits = attack.roll is not None and attack.roll.stars > max(arithmetic.roundings(right, house))
    details = {
        "right_working": f"{arithmetic.stars_text(claim.stars)} + {share}% = {right:g}" if share else "",
        "evidence": [attack.defense.line],
        "effects": damage_owed(attack) if hits else (),
        "rests_on": [claim.missing, claim.shield.known if claim.shield and tag else None],
    }
    legal = {
        n for stars in attack.defense.counts for n in arithmetic.roundings(arithmetic.shielded(stars, share), house)
    }
    legal.add(right)
    if claim.missing:
        held = f"the {claim.shield.name} is not held" if claim.shield else "they have no shield"
        yield _breach(
            claim, f"A shield's bonus is added to {name}'s roll, and {held}.", stated=claim.percent, **details
        )
    elif claim.percent not in (None, share):
        why = f"{name}'s shield is counted as {claim.percent}%, and its tier gives {share}%."
        favoured = name if (claim.percent or 0) > share else attack.attacker.name
        yield _breach(claim, why, stated=claim.percent, expected=share, favours=favoured, **details)
    elif claim.total is not None and all(abs(claim.total - count) > _CLOSE for count in legal):
        why = f"{arithmetic.stars_text(claim.stars)} with {share}% come to {right:g}, not {claim.total:g}."
        yield _breach(claim, why, stated=f"{claim.total:g}", expected=f"{right:g}", **details)


@BOOK.also("shield-bonus")
def shield_on_an_attack(attack: Attack) -> Iterator[Breach]:
    if attack.roll and attack.cued and (claim := attack.roll.shield):
        missed = attack.defense is not None and attack.roll.stars <= attack.defense.stars
        yield _breach(
            claim,
            f"A shield's bonus is added to {claim.fighter.name}'s attack roll. It adds only to dodges and blocks.",
            stated=claim.percent,
            right_working=arithmetic.stars_text(claim.stars),
            evidence=[attack.roll.line],
            effects=Effect.undoing(attack.change) if missed and attack.damage else (),
        )


@BOOK.rule(
    "reaction-limit",
    section="Out Numbered Combat",
    topic=r"react|prowess|dodge|block|\bfree\b|no (?:pp|power)",
    legal="On Prowess 1, against two wolves: one dodge is free, and 1 PP is paid for the next.",
    illegal="On Prowess 1, against two wolves: both are dodged, and no Power is spent.",
)
def reaction_limit(reaction: Reaction) -> Iterator[Breach]:
    """Against two or more attackers, a fighter has one free reaction a scene for each point of Combat Prowess, and
    pays Power for any more. Prowess 0 always pays."""
    throw, prowess = reaction.throw, reaction.prowess
    fighter = throw.fighter
    hidden = fighter.npc and not reaction.proof
    if reaction.paid or (hidden and not fighter.power):
        return
    spent = (
        f", and has used {'it' if prowess.value == 1 else 'them'} against several attackers" if prowess.value else ""
    )
    free = f"{prowess.value} free reaction{'' if prowess.value == 1 else 's'}"
    yield Breach(
        throw.line,
        throw.speaker,
        fighter.name,
        f"{fighter.name} reacts without paying Power. Prowess {prowess.value} gives {free}{spent}.",
        about=throw,
        evidence=[*reaction.earlier, reaction.attack.line],
        rests_on=[prowess, reaction.proof, UNKNOWN if hidden else None],
        question=f"Did {fighter.name} pay Power for it?",
        effects=damage_owed(reaction.attack),
        favours=fighter.name,
        span=reaction.attack.span,
    )

"""The special attacks, apart from the grapple and the delay."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import UNBOUNDED, Effect
from auditor.systems.rankdice.records import BULL_RUSH, Attack, Contest, Shielding, Special
from auditor.systems.rankdice.rules.book import BOOK, at, explained_by, of_a_use, of_the_attack
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total, total_slip


@BOOK.rule(
    "special-with-skill",
    section="Special Attacks",
    topic=r"skill|both|stack|together|along with",
    legal="Ana strikes non-lethally, with a constant skill that is always on.",
    illegal="She adds a one-time skill to a non-lethal strike.",
)
def special_with_skill(attack: Attack) -> Iterator[Breach]:
    """A special attack takes the place of the turn's skill, unless that skill is made for it. In a grapple, skills
    that add to Strength or escape checks are allowed."""
    special = attack.special.what if attack.special else Special.GRAPPLE if attack.in_hold else None
    for use in attack.uses if special else ():
        ability = use.ability
        suits = (
            special in ability.works_with
            or (special == Special.GRAPPLE and ability.checks)
            or "reroll" in ability.grants
        )
        if ability.is_skill and not ability.always_on and not suits:
            why = f"{ability.name} is a skill, used with a special attack ({special}) that it is not made for."
            yield of_a_use(
                use, why, attack, rests_on=[use.actor.knows(ability)], question="Is it innate, or made for that?"
            )


@BOOK.rule(
    "body-shield",
    section="Special Attacks",
    topic=r"again|twice|second|split|share|skill|both",
    legal="Ana steps in front of Bo once in a round, and takes the blow less her armor.",
    illegal="She does it twice in a round.",
)
def body_shield(shielding: Shielding) -> Iterator[Breach]:
    """A character body-shields once in a round, with no skill, and takes all of the damage."""
    attack, name = shielding.attack, shielding.shielder.name
    skills = [
        use
        for use in attack.defenses
        if use.actor is shielding.shielder and use.ability.kind in ("skill", "legacy", None)
    ]
    skills = [use for use in skills if not use.ability.always_on and "body-shield" not in use.ability.works_with]
    if shielding.earlier:
        why = f"This is {name}'s second body shield of the round."
        sheltered = shielding.sheltered.name if shielding.sheltered else None
        yield at(shielding.said, name, why, evidence=[shielding.earlier.said.line], favours=sheltered)
    elif skills:
        basis = [] if skills[0].ability.use else [UNKNOWN]
        yield of_a_use(skills[0], f"{skills[0].ability.name} is used with a body shield.", attack, rests_on=basis)
    elif shared := shielding.shared:
        why = f"{shared.value} of a shielded blow goes to someone other than {name}."
        yield Breach.of(
            shared,
            name,
            why,
            expected=None,
            evidence=[shielding.said.line],
            effects=Effect.of(attack.change, shared.value),
        )


@BOOK.rule(
    "bull-rush",
    section="Special Attacks",
    topic=r"feet|push|tie|attack|swing|anyway",
    legal="Ana's check of 17 beats 12, and she pushes her foe 17 feet.",
    illegal="Her 12 loses to 17, and she pushes anyway.",
)
def bull_rush(contest: Contest) -> Iterator[Breach]:
    """A bull rush takes the place of an attack. It pushes only on a higher Strength check, as many feet as that
    check."""
    if contest.kind != BULL_RUSH:
        return
    own = contest.own.total if contest.own else None
    opposing, name = contest.opposing.total if contest.opposing else None, contest.actor.name
    if own and opposing and contest.won and own.value <= opposing.value:
        why = f"{own.value} does not beat {opposing.value}, and the push is taken."
        yield at(contest.won, name, why, evidence=[own.line, opposing.line], favours=name)
    elif own and contest.feet and contest.feet.value != own.value and not contest.cut_short:
        why = f"The push is {contest.feet.value} feet, and the check was {own.value}."
        yield Breach.of(contest.feet, name, why, expected=own.value, evidence=[own.line])
    if (attack := contest.attack) and (attack.damage_rolls or attack.declared) and not attack.free:
        yield of_the_attack(attack, f"{name} attacks in the same turn as a bull rush.", evidence=[contest.line])


@BOOK.rule(
    "coup-de-grace",
    section="Special Attacks",
    topic=r"coup|finish",
    legal="With the DM's leave, Ana doubles her rank points against a sleeping ogre.",
    illegal="She takes a coup de grace on an ogre that is awake.",
)
def coup_de_grace(attack: Attack) -> Iterator[Breach]:
    """A coup de grace needs a helpless NPC and the DM's permission, and doubles the rank points alone."""
    if not (attack.special and attack.is_special(Special.COUP) and attack.made):
        return
    yield from explained_by("coup-de-grace", attack)
    target, name = attack.target, attack.actor.name
    helpless = attack.target_state.helpless if attack.target_state else None
    effects = Effect.of(attack.change, -blow_of(attack).points)
    aimed = Fact(None, Source.STATED if attack.target_sure else Source.INFERRED)
    if target and not target.npc:
        why = f"{target.name} is a player's character, and a coup de grace is for NPCs only."
        yield at(
            attack.special, name, why, rests_on=[aimed], effects=effects, favours=name, topic=r"player|\bpc\b|allow|rul"
        )
    elif target and helpless and not helpless.value and not attack.permitted:
        why = f"{target.name} is not helpless."
        yield at(attack.special, name, why, rests_on=[aimed, helpless], effects=effects, favours=name)
    elif not attack.permitted and not attack.by_dm:
        why = "The log has no permission from the DM for this coup de grace."
        yield at(
            attack.special,
            name,
            why,
            rests_on=[UNKNOWN],
            question="Did the DM allow it?",
            effects=effects,
            favours=name,
        )
    elif attack.scene.house.coup_needs_strike is True and not attack.strike_roll:
        yield at(
            attack.special,
            name,
            "This table rolls a strike for a coup de grace, and none is rolled.",
            favours=name,
            topic="strike|roll|auto",
        )


@BOOK.rule(
    "non-lethal",
    section="Special Attacks",
    topic=r"lethal|hal[fv]",
    legal="Non-lethal: 8 + 4 + 2 = 14, halved to 7.",
    illegal="Non-lethal: 8 + 4 + 2 = 14 damage.",
)
def non_lethal(attack: Attack) -> Iterator[Breach]:
    """A non-lethal strike deals half of its damage total."""
    if attack.special:
        yield from explained_by("non-lethal", attack)


@BOOK.rule(
    "pulled-punch",
    section="Special Attacks",
    topic=r"pull",
    legal="Pulling her punch, Ana deals 8 rank + 4 sword, without her Strength.",
    illegal="She leaves out the sword too.",
)
def pulled_punch(attack: Attack) -> Iterator[Breach]:
    """A pulled punch leaves out the trait and nothing else."""
    if attack.special:
        yield from explained_by("pulled-punch", attack)
    if attack.is_special(Special.PULLED) and attack.total and not attack.in_hold and not total_slip(attack):
        weapon = weapon_of(attack)
        unarmed = weapon and weapon.value.dice and not attack.weapon_rolls and not attack.scene.mass
        if (not attack.rank_rolls and attack.weapon_rolls) or (unarmed and is_legal_total(attack, attack.total.value)):
            why = f"The {'weapon' if attack.rank_rolls else 'rank'} dice are left out, where only the trait may be."
            effects = (Effect(attack.change, 0, UNBOUNDED),) if attack.change else ()
            yield Breach.of(attack.total, attack.actor.name, why, rests_on=[weapon] * bool(unarmed), effects=effects)

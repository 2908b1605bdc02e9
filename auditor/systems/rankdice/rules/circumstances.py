"""What surroundings and conditions do to a fight."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.fighters import Darkness
from auditor.systems.rankdice.records import RANGED, Attack, SheetClaim
from auditor.systems.rankdice.rules.book import BOOK, at, explained_by, of_a_use, of_the_attack
from auditor.systems.rankdice.rules.sheets import wrong_dc
from auditor.systems.rankdice.rules.strikes import wrong_call
from auditor.systems.rankdice.sheets import ways
from auditor.systems.rankdice.sums.arms import has_grant, has_unknown_effects, kind_of, kit_of, weapon_of
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.bonuses import strike_bonus
from auditor.systems.rankdice.sums.damage import is_legal_total
from auditor.systems.rankdice.sums.guard import legal_losses
from auditor.systems.rankdice.sums.strike import stated_bonus
from grammars.rankdice import cues


@BOOK.rule(
    "helpless",
    section="Helpless Target",
    topic=r"stun|helpless|pinned|dodge|evade|\bd?dc\b|\bact\b",
    legal="Stunned, Ana is hit by a strike of 11.",
    illegal="Stunned, she calls it a miss against her DC of 14.",
)
def helpless(attack: Attack) -> Iterator[Breach]:
    """A stunned, pinned or turn-losing character has DC 10, and neither acts nor uses a defense skill, until the
    start of the next turn of whoever caused it."""
    own = attack.state.helpless
    if (
        own
        and own.value
        and own.source.sure
        and own.line != attack.line
        and attack.made
        and attack.actor_sure
        and not (attack.mishap or attack.state.hold)
    ):
        yield of_the_attack(attack, f"{attack.actor.name} attacks while helpless.", rests_on=[own])
    state = attack.target_state.helpless if attack.target_state else None
    if state and state.value and state.source.sure:
        yield from wrong_call(attack, "helpless")
        for use in attack.defenses:
            if use.actor is attack.target and use.ability.is_skill and not use.ability.always_on:
                yield of_a_use(
                    use, f"{use.actor.name} uses {use.ability.name} while helpless.", attack, rests_on=[state]
                )


@BOOK.also("helpless")
def dc_while_helpless(claim: SheetClaim) -> Iterator[Breach]:
    yield from wrong_dc(claim, "helpless")


@BOOK.rule(
    "surprised",
    section="Surprised",
    topic=r"surpris|evade|dodge|sidestep|redirect",
    legal="Surprised, Ana takes the blow less her armor.",
    illegal="Surprised, with her evades declared forfeit, she sidesteps it.",
)
def surprised(attack: Attack) -> Iterator[Breach]:
    """A surprised character does not evade or redirect, where the DM says that those skills are forfeit."""
    if not (attack.defenses or attack.dodge):
        return
    question = "Did the DM mean such skills to be forfeit?"
    evades = [use for use in attack.defenses if {"evade", "redirect"}.intersection(use.ability.grants)]
    for use in evades if attack.evaded or not attack.voided else ():
        if caught := use.state.surprised:
            why = f"{use.actor.name} uses {use.ability.name} after being declared surprised."
            yield of_a_use(use, why, attack, rests_on=[caught, None if caught.value else UNKNOWN], question=question)
    caught = attack.target_state.surprised if attack.target_state else None
    if caught and attack.dodge and attack.target and attack.total and attack.evaded and not evades:
        name = attack.target.name
        yield at(
            attack.dodge,
            name,
            f"{name} evades a hit after being declared surprised.",
            rests_on=[caught, None if caught.value else UNKNOWN],
            question=question,
            effects=Effect.of(attack.change, legal_losses(attack)[0]),
        )


@BOOK.rule(
    "underwater",
    section="Attacking Underwater",
    topic=r"water|penalt|swim",
    legal="Under water: a strike of 14 + 3 - 5, and 16 damage cut to 12.",
    illegal="Under water: a strike of 14 + 3, or the whole 16 damage.",
)
def underwater(attack: Attack) -> Iterator[Breach]:
    """Under water a strike is at -5, and damage loses a quarter."""
    if attack.scene.underwater or attack.state.underwater:
        yield from explained_by("underwater", attack)


@BOOK.rule(
    "shooting-into-melee",
    section="Shooting Into Combat",
    topic=r"melee|clear|shot|shoot|penalt|-5",
    legal="Ana takes -5 to shoot at the troll that Bo is fighting.",
    illegal="She shoots with no skill, no -5, and no roll for who is hit.",
)
def shooting_into_melee(attack: Attack) -> Iterator[Breach]:
    """A shot at a foe who is engaged with an ally needs Combat Marksman, a -5, or the DM's roll for who is hit."""
    engaged = attack.target_state.engaged if attack.target_state else None
    if not engaged or attack.by_dm or not attack.landed or attack.picks or has_grant(attack, "marksman"):
        return
    kind, stated, bonus, house = kind_of(attack), stated_bonus(attack), strike_bonus(attack), attack.scene.house
    shot = kind is not None and (
        kind.value in RANGED or (kind.value == "magic" and False not in ways(house.magic_into_melee))
    )
    terms = [term.value for term in attack.strike_sum.terms] if attack.strike_sum else []
    usual = attack.usual.get("strike bonus")
    said = " ".join(attack.words)
    if stated is None or house.melee_shot in terms:
        return
    if bonus.known or terms or usual:
        unpenalised = (
            stated > bonus.usual + house.melee_shot
            if bonus.known
            else not usual or bool(terms) or stated >= usual.value
        )
    else:
        unpenalised = cues.NO_SHOT_PENALTY.heard(said)
    if shot and attack.strike and unpenalised and attack.target:
        why = (
            f"{attack.actor.name} shoots at {attack.target.name}, who is in melee, with no {house.melee_shot} and no"
            " roll for who is hit."
        )
        basis = [engaged, kind, attack.scene.open_rolls or UNKNOWN, attack.actor.surely_lacks("marksman")]
        question = "Did the DM roll for it out of sight, or does the shooter have Combat Marksman?"
        effects = (Effect(attack.change, -attack.change.amount, 0),) if attack.change else ()
        yield Breach.of(
            attack.strike,
            attack.actor.name,
            why,
            rests_on=basis,
            question=question,
            effects=effects,
            favours=attack.actor.name,
        )


@BOOK.rule(
    "condition-penalty",
    section="Effects of Levels of Fear, Sickness and Tiredness",
    topic=r"penalt|fear|sick|tired",
    legal="Frightened: a strike of 12 + 3 - 2 = 13.",
    illegal="Frightened: a strike of 12 + 3 = 15.",
)
def condition_penalty(attack: Attack) -> Iterator[Breach]:
    """Fear and sickness take 1, 2 or 4 off every d20. Tiredness takes as much off Quickness and Strength."""
    if attack.state.conditions:
        yield from explained_by("condition-penalty", attack)


@BOOK.also("condition-penalty")
def dc_while_tired(claim: SheetClaim) -> Iterator[Breach]:
    yield from wrong_dc(claim, "condition-penalty")


@BOOK.rule(
    "blind-fighting",
    section="Fighting Blind",
    topic=r"dark|blind|\bsee\b|hear|sight|for who",
    legal="In the dark among three, Ana hits and rolls a d4 for whom.",
    illegal="She hits her chosen target with no such roll, or on a 4.",
)
def blind_fighting(attack: Attack) -> Iterator[Breach]:
    """A hit in the dark, without the sight for it, rolls one die with a side for each target and one more. The
    highest face is a miss."""
    dark = attack.scene.darkness or (Fact(Darkness.MAGICAL, Source.STATED) if attack.blinded else None)
    if (
        not dark
        or not dark.source.sure
        or attack.by_dm
        or attack.mishap
        or attack.turned_back
        or attack.in_hold
        or not (attack.total and attack.landed)
    ):
        return
    if has_grant(attack, "blindfight") or (dark.value is Darkness.ORDINARY and has_grant(attack, "darksight")):
        return
    name, pick = attack.actor.name, attack.picks[-1] if attack.picks else None
    said = attack.strike or attack.total
    if pick is None:
        relied_on = any({"darksight", "low-light"}.intersection(ability.grants) for ability in kit_of(attack).possible)
        sight = "darksight" if dark.value is Darkness.ORDINARY else "blindfight"
        basis = UNKNOWN if has_unknown_effects(attack) else None if relied_on else attack.actor.surely_lacks(sight)
        why = f"{name} hits in {dark.value} with no roll for who is hit."
        effects = (Effect(attack.change, -attack.change.amount, 0),) if attack.change else ()
        question = f"Can {name} see in it?"
        yield Breach(
            said.line,
            attack.speaker,
            name,
            why,
            rests_on=[dark, basis],
            question=question,
            effects=effects,
            favours=name,
        )
    elif pick.faces == (pick.sides,):
        why = f"The roll for who is hit shows its highest face, {pick.sides}, which is a miss."
        yield Breach(
            pick.line, attack.speaker, name, why, rests_on=[dark], effects=Effect.undoing(attack.change), favours=name
        )


@BOOK.rule(
    "null-magic",
    section="Magic v.s. Mundane",
    topic=r"null|magic|legacy|zone|works?",
    legal="In a null-magic zone, Ana uses a CM and a whetstone that is marked mundane.",
    illegal="She casts a spell there.",
)
def null_magic(attack: Attack) -> Iterator[Breach]:
    """In a null-magic zone there are no spells, and an item works only if it is marked mundane. Whether a legacy
    weapon works is for the DM to say."""
    zone = attack.scene.null_magic
    if not zone or not zone.source.sure or (attack.by_dm and not attack.defenses):
        return
    name, uses = attack.actor.name, (*attack.uses, *attack.defenses)
    magical = [
        use for use in uses if use.ability.kind in ("spell", "loot", "enchant", "legacy") and not use.ability.mundane
    ]
    if "mundane" in attack.words:
        magical = [use for use in magical if use.actor.has_listed(use.ability) or use.ability.kind == "spell"]
    for use in sorted(magical, key=lambda use: use.ability.kind == "legacy")[:1]:
        kind = use.ability.kind
        what = "a spell" if kind == "spell" else "a legacy weapon's skill" if kind == "legacy" else "not marked mundane"
        basis = None if kind == "spell" else UNKNOWN if kind == "legacy" else use.actor.knows(use.ability)
        why = f"{use.ability.name} is {what}, and is used in a null-magic zone."
        yield of_a_use(use, why, attack, rests_on=[zone, basis], question="Does the DM let it work there?")
    weapon = weapon_of(attack) if attack.made and not magical and not attack.by_dm else None
    if weapon and (
        weapon.value.legacy or weapon.value.kind == "magic" or (weapon.value.mundane is False and attack.weapon_rolls)
    ):
        why = (
            f"The {weapon.value.name} is {'a legacy weapon' if weapon.value.legacy else 'magic'}, and is used in a"
            " null-magic zone."
        )
        known = UNKNOWN if weapon.value.legacy or weapon.value.kind != "magic" else weapon
        yield of_the_attack(attack, why, rests_on=[zone, known], question="Does the DM let it work there?")
    elif attack.total and not magical and is_legal_total(attack, attack.total.value):
        blow = blow_of(attack)
        items = [
            one for one in attack.actor.always_on if one.kind in ("loot", "enchant") and one.damage and not one.mundane
        ]
        plain = blow.dice + blow.bonus.usual
        for item in [item for item in items if attack.total.value == plain + item.damage][:1]:
            why = f"{item.name} is not marked mundane, and its bonus is counted in a null-magic zone."
            effects = Effect.of(attack.change, -item.damage)
            yield Breach.of(
                attack.total, name, why, expected=plain, rests_on=[zone, attack.actor.knows(item)], effects=effects
            )

"""How much may be used in a turn, in a combat and in each kind of match."""

from collections.abc import Callable, Iterator

from auditor.judging.rules import Breach, Level
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.fighters import Use
from auditor.systems.rankdice.records import Attack, Fumble
from auditor.systems.rankdice.rules.book import BOOK, dice_lines, explained_by, of_a_use
from auditor.systems.rankdice.rules.defense import wrong_loss
from auditor.systems.rankdice.sheets import Ability
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import total_slip, working_of

_STACKING = r"both|two|stack|together|at once|same (?:turn|time)|second|extra|combo|combin"


def _names(uses: list[Use]) -> str:
    return " and ".join(use.ability.name for use in uses)


def _over_the_limit(attack: Attack, counts: Callable[[Ability], bool], limit: int, what: str) -> Iterator[Breach]:
    uses = [use for use in attack.uses if counts(use.ability) and not use.ability.always_on]
    if len(uses) > limit:
        basis = [] if uses[0].ability.is_cast else [use.actor.knows(use.ability) for use in uses]
        why = f"{_names(uses)} are used in one turn, which allows {limit} {what}."
        question = "Is one of them innate or constant?"
        evidence = [use.line for use in uses]
        yield of_a_use(
            uses[-1],
            why,
            attack,
            evidence=evidence,
            rests_on=basis,
            question=question,
            habit=f"more than {limit} {what}",
        )


@BOOK.rule(
    "skill-limit",
    section="Per Turn",
    topic=rf"skill|{_STACKING}",
    legal="Ana uses one skill, beside a constant one and a ward that she raised last turn.",
    illegal="She uses two one-time skills on one swing.",
)
def skill_limit(attack: Attack) -> Iterator[Breach]:
    """A turn has one skill, apart from those that are innate, constant or already active. Legacy skills count, and
    only one activated attack skill is in use at a time."""
    if not attack.uses:
        return
    limit = attack.scene.house.skills_per_turn
    yield from _over_the_limit(attack, lambda ability: ability.is_skill, limit, "skill")
    running = [
        use
        for use in attack.state.active
        if use.ability.is_skill and use.ability.role == "attack" and use not in attack.uses
    ]
    for use in attack.uses if len(running) >= limit > 0 else ():
        if use.ability.is_skill and use.ability.role == "attack" and not use.ability.always_on:
            one_time = use.ability.use != "activated"
            why = f"{use.ability.name} is used while {_names(running)}, another attack skill, is still active."
            question = (
                "The rulebook says both that this is allowed and that it is not. Which way does this table play it?"
            )
            basis = [use.actor.knows(use.ability), UNKNOWN if one_time else None]
            yield of_a_use(use, why, attack, evidence=[running[0].line], rests_on=basis, question=question)


@BOOK.rule(
    "loot-limit",
    section="Per Turn",
    topic=rf"loot|item|{_STACKING}",
    legal="Ana activates her gloves this turn, and uses a charm on the next.",
    illegal="She does both in one turn.",
)
def loot_limit(attack: Attack) -> Iterator[Breach]:
    """A turn has one loot item, apart from those that are constant or already active. Activating one counts."""
    if attack.uses:
        yield from _over_the_limit(
            attack, lambda ability: ability.kind == "loot", attack.scene.house.loot_per_turn, "loot item"
        )


@BOOK.rule(
    "enchant-limit",
    section="Per Turn",
    topic=rf"enchant|{_STACKING}",
    legal="Ana fires one enchant, on a blade that also has a constant one.",
    illegal="She fires two one-time enchants on one swing.",
)
def enchant_limit(attack: Attack) -> Iterator[Breach]:
    """A turn has one weapon enchant, apart from those that are constant or already active."""
    if attack.uses:
        limit = attack.scene.house.enchants_per_turn
        yield from _over_the_limit(attack, lambda ability: ability.kind == "enchant", limit, "enchant")


@BOOK.rule(
    "cast-limit",
    section="Per Combat",
    topic=rf"\bcms?\b|spell|cast|third|another|one more|it back|{_STACKING}",
    legal="Ana casts a spell in round 1 and another in round 3.",
    illegal="She casts a third in round 4.",
)
def cast_limit(attack: Attack) -> Iterator[Breach]:
    """A turn has one CM or spell, and a combat two, unless something gives more."""
    if not attack.uses and not attack.defenses:
        return
    house = attack.scene.house
    yield from _over_the_limit(attack, lambda ability: ability.is_cast, house.casts_per_turn, "CM or spell")
    for use in [use for use in (*attack.uses, *attack.defenses) if use.ability.is_cast]:
        allowed = house.casts_per_combat + sum(ability.extra_casts for ability in use.actor.abilities.values())
        if len(use.earlier_casts) >= allowed:
            why = (
                f"{use.ability.name} comes after {use.actor.name} has used the {allowed} CMs or spells of this combat."
            )
            question = f"Does {use.actor.name} have something that gives an extra one?"
            lines = [cast.line for cast in use.earlier_casts]
            yield of_a_use(use, why, attack, evidence=lines, rests_on=[use.actor.all_abilities], question=question)


@BOOK.rule(
    "cm-spell-mix",
    section="Per Turn",
    topic=r"\bcms?\b|spell|mix|both|switch",
    legal="Ana uses CMs in one combat and spells in the next.",
    illegal="She uses a CM in round 1 and a spell in round 2.",
)
def cm_spell_mix(attack: Attack) -> Iterator[Breach]:
    """In one combat a character uses CMs or spells, and not both."""
    for use in (*attack.uses, *attack.defenses):
        kinds = {cast.ability.kind for cast in use.earlier_casts}
        if use.ability.is_cast and kinds and use.ability.kind not in kinds:
            first = use.earlier_casts[0]
            cm, spell = (first, use) if use.ability.kind == "spell" else (use, first)
            why = f"{cm.ability.name} is a CM and {spell.ability.name} a spell, in one combat."
            basis = [Fact(None, use.actor.trust)] if use.actor.has_listed(use.ability) else []
            yield of_a_use(use, why, attack, evidence=[first.line], rests_on=basis)


@BOOK.rule(
    "ability-uses",
    section="Per Turn",
    topic=r"again|second|extra|another|recharg|refresh|back|one more|twice|reuse",
    legal="Ana uses a once-a-combat skill in each of two combats.",
    illegal="She uses it twice in one, or counts its bonus on the turn after.",
)
def ability_uses(attack: Attack) -> Iterator[Breach]:
    """An ability is used no more often than its sheet allows, and its bonus counts only while it is in force."""
    yield from explained_by("ability-uses", attack)
    for use in (*attack.uses, *attack.defenses):
        most = use.ability.per_combat
        if most is not None and len(use.earlier) >= most:
            why = (
                f"{use.ability.name} may be used {'once' if most == 1 else f'{most} times'} in a combat, and is used"
                " again."
            )
            lines = [earlier.line for earlier in use.earlier]
            yield of_a_use(
                use, why, attack, evidence=lines, rests_on=[use.actor.knows(use.ability)], question="Is that its limit?"
            )


@BOOK.rule(
    "ability-unknown",
    section="abilities come from the dossier",
    added=True,
    level=Level.QUERY,
    topic=r"dossier|sheet|new|learn|borrow|lend",
    legal="Ana names a skill that is on her sheet.",
    illegal="She names one that is not, and her list is complete.",
)
def ability_unknown(use: Use) -> Iterator[Breach]:
    """An ability that is used is on the character's sheet."""
    fighter = use.actor
    if fighter.sheet.abilities is not None and not fighter.has_listed(use.ability):
        breach = of_a_use(
            use, f"{use.ability.name} is not on {fighter.name}'s sheet.", question="Is the sheet out of date?"
        )
        breach.about = use.ability
        yield breach


@BOOK.rule(
    "match-limits",
    section="what each kind of match allows",
    added=True,
    topic=r"skill|\bcms?\b|spell|loot|enchant|class|weapon|armou?r|crit|anything goes",
    legal="In a training spar, Ana uses an innate skill.",
    illegal="In a training spar, she uses a CM.",
)
def match_limits(attack: Attack) -> Iterator[Breach]:
    """A training spar allows innate skills and no other ability. A mass one also has no armor, no weapon dice, no
    criticals and no fumbles."""
    if not attack.scene.training:
        return
    match = attack.scene.match
    yield from explained_by("match-limits", attack)
    yield from wrong_loss(attack, "match-limits")
    barred = [
        use for use in (*attack.uses, *attack.defenses) if use.ability.use != "innate" and not _only_life(use.ability)
    ]
    for use in barred[:1]:
        sure = use.ability.kind not in (None, "skill") or use.ability.use is not None
        why = f"{use.ability.name} is used in a training spar, which allows only innate skills."
        basis = [
            match,
            None if sure else UNKNOWN,
            Fact(None, Source.DRAFT) if use.actor.trust is Source.DRAFT else None,
        ]
        yield of_a_use(use, why, attack, rests_on=basis, question="Is it innate?")
    if attack.scene.mass and attack.total and attack.weapon_rolls and not total_slip(attack):
        blow, working = blow_of(attack), working_of(attack)
        if working is None or (working.written and working.weapon):
            why = "A mass training spar has no weapon dice, and they are counted."
            right = attack.total.value - blow.weapon
            effects = Effect.of(attack.change, -blow.weapon)
            details = {"expected": right, "evidence": dice_lines(attack), "rests_on": [match], "effects": effects}
            yield Breach.of(attack.total, attack.actor.name, why, **details)


@BOOK.also("match-limits")
def fumble_in_a_mass_spar(fumble: Fumble) -> Iterator[Breach]:
    served = [said for said in fumble.readings if said.what != "nothing"]
    if fumble.attack.scene.mass and fumble.rolls and (served or fumble.damage):
        roll, why = fumble.rolls[0], "In a mass training spar a 1 is only a miss, and a fumble is played."
        speaker = served[0].speaker if served else roll.roller
        yield Breach(
            served[0].line if served else roll.line,
            speaker,
            fumble.attack.actor.name,
            why,
            rests_on=[fumble.attack.scene.match],
        )


def _only_life(ability: Ability) -> bool:
    """A skill that sets hit points is a rule for that character, like an innate one."""
    return ability.always_on and ability.kind == "skill" and not (ability.strike or ability.damage or ability.rank_dice)

"""A character's own figures: life and Defense DC."""

from collections.abc import Iterator

from auditor.judging.rules import Breach, Level
from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.fighters import Fighter, Scene
from auditor.systems.rankdice.records import RankUp, SheetClaim
from auditor.systems.rankdice.rules.book import BOOK, at
from auditor.systems.rankdice.sheets import dice_of
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.guard import defense_dc, sheet_dc

_MOST_TIRED = 4


@BOOK.rule(
    "life-total",
    section="Rules for Quest & Mission Combat",
    topic=r"\bhp\b|hit points|life|health",
    legal="Ana has 2d50, Endurance 3 and Willpower 1, and states 29 HP.",
    illegal="She states 34 HP.",
)
def life_total(claim: SheetClaim) -> Iterator[Breach]:
    """Life is half the sides of one rank die, plus Endurance, Willpower and bonuses."""
    life = claim.key == "hp" and (_life(claim.actor, claim.scene) or _own_working(claim))
    if life and claim.figure.value not in life.values and not (claim.at_most and claim.figure.value < life.usual):
        name, stated = claim.actor.name, claim.figure.value
        if life.source is not Source.UNKNOWN or stated < life.usual or not claim.at_most:
            yield Breach.of(
                claim.figure,
                name,
                f"{name} starts with {stated} hit points, and should have {life.usual}.",
                expected=life.usual,
                right_working=_working(life),
                rests_on=[life.basis],
                question=f"Does {name} have something that makes it {stated}?",
                effects=Effect.of(claim.change, stated - life.usual),
            )


def _life(fighter: Fighter, scene: Scene) -> Allowance | None:
    swaps = {old: new for ability in fighter.always_on for old, new in ability.hp_trait.items()}
    traits = [swaps.get(trait, trait) for trait in ("endurance", "willpower")]
    dice, scores = fighter.rank_dice, [fighter.fact(trait) for trait in traits]
    life = None
    if dice and all(scores) and fighter.sheet.name:
        life = Allowance([("", dice.value.sides // 2)], source=max(dice.source, fighter.all_abilities.source))
        for trait, score in zip(traits, filter(None, scores), strict=True):
            life.add(trait.title(), score.value)
            life.rest_on(score)
        for ability in fighter.always_on:
            life.add(ability.name, ability.hp)
    listed = fighter.sheet.hp
    if listed is not None and (life is None or life.usual != listed):
        life = Allowance([("", listed)], [(life.usual - listed,)] if life and life.source.sure else [], fighter.trust)
    elif life and listed is not None:
        life.source = fighter.trust
    set_dice = scene.set_dice.value if scene.set_dice else dice_of(scene.house.set_dice) if scene.training else None
    if life and dice and set_dice and scene.house.life_from_set_dice is not False:
        required = scene.house.life_from_set_dice is True and scene.set_dice is not None
        life.add("for set dice", set_dice.sides // 2 - dice.value.sides // 2, required=required)
    if life and scene.training:
        for ability in fighter.always_on:
            life.add(ability.name, -ability.hp, required=False)
    return life


def _own_working(claim: SheetClaim) -> Allowance | None:
    worked = claim.worked
    return Allowance([("by the line's own figures", worked.value)], [], worked.source, worked.line) if worked else None


def _working(allowance: Allowance) -> str:
    written = allowance.written().removeprefix(" + ")
    return f"{written} = {allowance.usual}" if len(allowance.parts) > 1 else written


@BOOK.rule(
    "defense-dc",
    section="Defending Yourself",
    topic=r"\bd?dc\b|defen[cs]e|cover",
    general=True,
    legal="Ana has Quickness 3 and states DC 13.",
    illegal="She states DC 15.",
)
def defense_dc_stated(claim: SheetClaim) -> Iterator[Breach]:
    """A Defense DC is 10, plus Quickness and bonuses."""
    yield from wrong_dc(claim, "defense-dc")


def wrong_dc(claim: SheetClaim, rule: str) -> Iterator[Breach]:
    """A stated DC that is wrong, where that is the rule which the circumstances make it fall under."""
    if claim.key != "defense_dc":
        return
    fighter, state, stated = claim.actor, claim.state, claim.figure.value
    said = Allowance.of(Fact(state.dc.value, Source.INFERRED, state.dc.line) if state.dc else None)
    listed = sheet_dc(fighter, claim.scene)
    usual = listed if listed and listed.source.sure else _own_working(claim) or listed or said
    dc = defense_dc(usual, fighter, state, claim.scene, claim.attack.defenses if claim.attack else [])
    if dc is None or not dc.known or stated in dc.values:
        return
    label = dc.parts[-1][0]
    tired = (
        label in claim.scene.house.conditions
        and usual is not None
        and dc.usual - _MOST_TIRED < stated <= max(usual.values)
    )
    cause = {"in a grapple": "grapple", "helpless": "helpless"}.get(
        label, "condition-penalty" if tired else "defense-dc"
    )
    if cause == rule:
        why = f"{fighter.name}'s DC is given as {stated}, and is {dc.usual}" + (
            f" while {label}." if cause != "defense-dc" else "."
        )
        basis: Fact[None] = Fact(None, Source.STATED, dc.line) if tired and said and stated in said.values else dc.basis
        if cause == "defense-dc" and stated == claim.scene.house.base_dc and claim.mid_fight:
            basis = UNKNOWN  # Something that was not read may have left them helpless.
        yield Breach.of(
            claim.figure,
            fighter.name,
            why,
            expected=dc.usual,
            right_working=f"DC {_working(dc)}",
            rests_on=[basis],
            question=f"Does {fighter.name} have something that makes it {stated}?",
            favours=fighter.name if stated > dc.usual else f"{fighter.name}'s opponents",
        )


@BOOK.rule(
    "sheet-outdated",
    section="characters rank up",
    added=True,
    level=Level.QUERY,
    legal="The sheet has 2d48 until June and 2d52 from July.",
    illegal="An undated sheet has 2d48, and the State line and the rolls have 2d52.",
)
def sheet_outdated(rank_up: RankUp) -> Iterator[Breach]:
    """Where a State line and the rolls agree on other rank dice than an undated sheet, the sheet is only a draft."""
    name, listed = rank_up.actor.name, rank_up.actor.sheet.rank_dice
    why = f"{name} states and rolls {rank_up.dice}, and the sheet has {listed}."
    question = "Has the character ranked up since the sheet was written?"
    yield at(rank_up.said, name, why, stated=str(rank_up.dice), expected=listed, question=question)

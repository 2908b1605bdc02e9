"""Power points, and the abilities that cost them."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN
from auditor.systems.stars.arithmetic import only, spread
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.records import AbilityCost, Overspend, PowerCount, Waiver
from auditor.systems.stars.rules.book import BOOK
from grammars.stars.tags import WEAPON_CLASSES


@BOOK.rule(
    "power-points",
    section="Power is spent from a pool, a point for each star, reaction or ability",
    added=True,
    topic=r"\bpp\b|power",
    legal="With 3 PP: Might 3 + Power 1, and 2 PP left.",
    illegal="With 3 PP: Might 3 + Power 2, and 2 PP left.",
)
def power_points(count: PowerCount) -> Iterator[Breach]:
    """Nobody spends Power that they do not have, and the count left follows from what was spent."""
    if count.figure.value not in count.legal:
        name, before = count.fighter.name, count.before.value
        yield Breach.of(
            count.figure,
            name,
            f"{name} is given {count.figure.value} PP left, where the count from {before} gives {spread(count.legal)}.",
            expected=only(count.legal),
            right_working=f"{before} - {before - max(count.legal)} = {max(count.legal)} PP left",
            evidence=count.evidence,
            rests_on=[count.before, count.fighter.draft],
            favours=name if count.figure.value > max(count.legal) else f"{name}'s opponents",
        )


@BOOK.also("power-points")
def spending_past_the_pool(spend: Overspend) -> Iterator[Breach]:
    name = spend.fighter.name
    yield Breach(
        spend.said.line,
        spend.said.speaker,
        name,
        f"{name} spends {spend.spent} PP with {spend.pool.value} left.",
        about=spend.said,
        stated=spend.spent,
        expected=spend.pool.value,
        rests_on=[spend.pool, spend.fighter.draft],
        favours=name,
        span=spend.attack.span if spend.attack else None,
    )


@BOOK.rule(
    "weapon-ability",
    section="Weapon Abilities",
    topic=r"abilit|class\b|\bfree\b|no (?:pp|power)|the cost",
    legal="Hamstring, a lacerating ability, with a sword (1/L/C) and 1 PP.",
    illegal="Hamstring, a lacerating ability, with a mace (1/B/C).",
)
def weapon_ability(attack: Attack) -> Iterator[Breach]:
    """A weapon ability needs a weapon of its class, and costs 1 PP."""
    use = attack.ability
    classes = {weapon.tag.item_class if weapon.tag else "" for weapon in attack.weapons}
    if use and use.needs and classes and "" not in classes and use.needs.value not in classes | {"S"}:
        weapon = attack.weapons[0]
        has = WEAPON_CLASSES.get(weapon.tag.item_class, "another class") if weapon.tag else ""
        yield Breach(
            use.said.line,
            use.said.speaker,
            use.fighter.name,
            f"{use.name} needs a {WEAPON_CLASSES[use.needs.value]} weapon, and the {weapon.name} is {has}.",
            about=use,
            rests_on=[use.needs, weapon.known],
            favours=use.fighter.name,
            terms=(use.name,),
        )


@BOOK.also("weapon-ability")
def unpaid_ability(cost: AbilityCost) -> Iterator[Breach]:
    use = cost.use
    if not cost.paid and (cost.proof or not use.fighter.npc):
        yield Breach(
            use.said.line,
            use.said.speaker,
            use.fighter.name,
            f"{use.name} costs {cost.cost} PP, and {'none is paid' if cost.proof else 'the log shows none paid'}.",
            about=use,
            rests_on=[cost.proof or UNKNOWN],
            question=f"Did {use.fighter.name} pay for it?",
            favours=use.fighter.name,
            terms=(use.name,),
        )


@BOOK.also("dm-ruling")
def price_waived(waiver: Waiver) -> Iterator[Breach]:
    throw = waiver.throw
    why = f"{throw.fighter.name} pays no Power for this roll. {waiver.said.speaker} allowed it."
    yield Breach(throw.line, throw.speaker, throw.fighter.name, why, evidence=[waiver.said.line])

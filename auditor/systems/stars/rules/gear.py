"""What may be held, how it wears, and how it is tagged."""

from collections.abc import Iterator
from typing import Any

from auditor.judging.rules import Breach
from auditor.replay.ledger import Effect
from auditor.systems.stars.model.records import BrokenUse, DoubleAttack, Grip, Listing, WearCount
from auditor.systems.stars.rules.book import BOOK
from grammars.stars.tags import Slot

_UNITS = {Slot.WEAPON: " damage", Slot.SHIELD: "%", Slot.ARMOR: " armor"}


@BOOK.rule(
    "dual-wield",
    section="Dual Wielding",
    topic=r"\bboth\b|dual|two[- ]hand|one[- ]hand|off-? ?hand|(?:second|extra|two) (?:attack|swing|weapon)|twice",
    legal="With a dagger in each hand, Wren attacks with the left one.",
    illegal="With a dagger in each hand, Wren attacks with both in one action.",
)
def dual_wield(double: DoubleAttack) -> Iterator[Breach]:
    """A dual wielder attacks with one of the two weapons. A two-handed weapon leaves no hand for another weapon or
    a shield."""
    name, second = double.first.attacker.name, double.second
    yield Breach(
        double.said.line,
        double.said.speaker,
        name,
        f"{name} attacks with two weapons in one action. A dual wielder picks one.",
        about=double.said,
        evidence=[double.first.line, second.line],
        effects=Effect.undoing(second.change) if second.damage and second is not double.first else (),
        favours=name,
        span=(min(double.said.line, double.first.span[0]), second.span[1]),
    )


@BOOK.also("dual-wield")
def two_hands_and_more(grip: Grip) -> Iterator[Breach]:
    large, other = (grip.one, grip.other) if grip.one.two_handed else (grip.other, grip.one)
    yield Breach(
        grip.said.line,
        grip.said.speaker,
        grip.fighter.name,
        f"{grip.fighter.name} holds the {other.name} with the {large.name}, which takes both hands.",
        about=grip.said,
        evidence=[grip.since],
        rests_on=[large.known],
        favours=grip.fighter.name,
        terms=(large.noun, other.noun),
    )


@BOOK.rule(
    "durability",
    section="Weapon Durability",
    topic=r"durab|\bbr(?:oke|eak)|repair|mend|reforge|\buses?\b|\bwear",
    legal="A sword on durability 3 misses, and is on 2.",
    illegal="A sword on durability 3 misses, and stays on 3.",
)
def durability(count: WearCount) -> Iterator[Breach]:
    """Each attack, hit or miss, takes 1 from a worn weapon's durability. A use at 0 breaks it for good."""
    stated, left = count.figure.value, count.left.value
    if stated != left:
        yield Breach.of(
            count.figure,
            count.fighter.name,
            f"The {count.item.name} is given durability {stated}. At 1 for each attack, hit or miss, it has {left}.",
            expected=left,
            right_working=f"durability {left}",
            rests_on=[count.left, count.fighter.draft],
            terms=(count.item.noun,),
            favours=count.fighter.name if stated > left else f"{count.fighter.name}'s opponents",
        )


@BOOK.also("durability")
def broken_for_good(use: BrokenUse) -> Iterator[Breach]:
    attack = use.attack
    yield Breach(
        use.said.line,
        use.said.speaker,
        use.fighter.name,
        f"The {use.item.name} broke for good by a use at durability 0, and is {'used' if attack else 'repaired'}.",
        about=use.said,
        rests_on=[use.broke, use.fighter.draft],
        effects=Effect.undoing(attack.change) if attack and attack.damage else (),
        favours=use.fighter.name,
        terms=(use.item.noun,),
        span=attack.span if attack else None,
    )


@BOOK.rule(
    "item-tag",
    section="Weapons & Armor Tags",
    topic=r"\btag|\btier|homebrew|custom|unique",
    legal="Steel Longsword (2/L/C), 2-3 damage",
    illegal="Steel Longsword (2/L/C), 2-5 damage",
)
def item_tag(listing: Listing) -> Iterator[Breach]:
    """A tag is a type, a class and a tier that the game has, and the item's figures are those of that tier."""
    tag, said, figures = listing.tag, listing.said, listing.house.figures_of(listing.tag)
    details: dict[str, Any] = {"about": said, "terms": (listing.name,)}
    if flaw := listing.house.flaw_in(tag):
        why = f"{listing.name} is tagged {tag}, and {flaw}."
        yield Breach(said.line, said.speaker, listing.actor, why, stated=str(tag), **details)
    elif listing.figures and not _are_the_tiers(listing.figures, figures):
        stated, right = (n[0] if len(n) == 1 else f"{n[0]}-{n[1]}" for n in (listing.figures, figures))
        unit = _UNITS[tag.slot]
        why = f"{listing.name} ({tag}) is given {stated}{unit}, and tier {tag.tier} has {right}{unit}."
        details["right_working"] = f"{listing.name} ({tag}), {right}{unit}"
        yield Breach(said.line, said.speaker, listing.actor, why, stated=stated, expected=right, **details)


def _are_the_tiers(stated: list[int], figures: list[int]) -> bool:
    """One figure for a weapon may be any in its range."""
    return stated == figures or (len(stated) == 1 and figures[0] <= stated[0] <= figures[-1])

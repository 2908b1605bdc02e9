"""The damage of a hit: what the table said, beside what the sheets allow."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any, Self

from auditor.replay.facts import Fact
from auditor.replay.ledger import Effect
from auditor.systems.stars import arithmetic
from auditor.systems.stars.model.attack import Arms, Attack, Claim
from auditor.systems.stars.model.fighters import slot_of
from grammars.stars.tags import Slot
from grammars.stars.vocabulary import SMALL_WORDS
from grammars.sums import Term

_NO_BONUS = frozenset({"star", "margin", "extra", "spare", "excess", "pp", "moon", "skull", "shield", "over", "armor"})
"""Labels of a term that the rules plainly do not have."""


def arms_of(attack: Attack) -> Arms:
    return Arms(attack.attacker.damage, attack.weapons, attack.target.armor(attack.house) if attack.target else None)


@dataclass(eq=False)
class Blow:
    attack: Attack
    arms: Arms
    claims: list[Claim]
    """Those that stand, in order: the last is what was played."""

    @classmethod
    def of(cls, attack: Attack, claims: list[Claim] | None = None) -> Self:
        """With the fighters' arms as they are now, and the attack's own claims unless others are given."""
        return cls(attack, arms_of(attack), attack.claims if claims is None else claims)

    @property
    def span(self) -> tuple[int, int]:
        return self.attack.span

    @property
    def played(self) -> Claim:
        """Where the damage that was played is first stated."""
        value = self.claims[-1].figure.value
        return next(c for c in self.claims if c.figure.value == value and (not c.before_armor or c is self.claims[-1]))

    @property
    def taken_whole(self) -> Claim | None:
        """Where someone else said that an attacker's total, which may have been before armor, was all taken."""
        first = self.played
        announced = first.written and not first.taken and first.figure.speaker == self.attack.attacker.combatant.player
        told = (one for one in self.claims if one.whole and one.figure.value == self.damage)
        return next(told, None) if announced else None

    @property
    def damage(self) -> int:
        return self.claims[-1].figure.value

    @cached_property
    def tiers(self) -> list[list[int]]:
        """The least and most of each weapon that it may have been; none if any is unknown."""
        house, tags = self.attack.house, [weapon.tag for weapon in self.arms.weapons]
        known = [
            house.weapon_tiers[tag.tier] for tag in tags if tag and tag.slot is Slot.WEAPON and not house.flaw_in(tag)
        ]
        return known if len(known) == len(tags) else []

    @cached_property
    def bonuses(self) -> set[int]:
        return {bonus for least, most in self.tiers for bonus in range(least, most + 1)}

    @property
    def minimums(self) -> set[int]:
        return {least for least, _ in self.tiers or self.attack.house.weapon_tiers.values()}

    @cached_property
    def totals(self) -> set[int]:
        """What Damage stat + weapon can be; empty if unknown."""
        return {self.arms.stat.value + bonus for bonus in self.bonuses} if self.arms.stat else set()

    @cached_property
    def working(self) -> Claim | None:
        """The claim that gives the total before armor."""
        sums = [claim for claim in self.claims if len(claim.added) > 1 and not claim.follows]
        given = [claim for claim in self.claims if claim.before_armor or (claim.added and not claim.follows)]
        earlier = [claim for claim in self.claims[:-1] if self.claims[-1].soaked and claim.soaked is None]
        return next(reversed(sums or given or earlier), None)

    @cached_property
    def terms(self) -> list[Term]:
        """What was added up, in the whole chain of working."""
        working = self.working
        if not working or not working.written:
            return []
        later = [c.written for c in self.claims[self.claims.index(working) + 1 :] if c.written and c.follows]
        terms = [*working.written.terms, *(term for written in later for term in written.terms[1:])]
        return [term for term in terms if term.value >= 0]

    @cached_property
    def total(self) -> int | None:
        """Damage before armor, as the table had it."""
        if self.soaked_twice:
            return self.damage + self.taken_off
        if not (working := self.working):
            return None
        if not working.written:
            return working.figure.value
        slip = 0 if working.soaked is not None else working.figure.value - working.written.value
        return sum(int(term.value * term.factor) for term in self.terms) + slip

    @property
    def soaking(self) -> Claim | None:
        return next((claim for claim in reversed(self.claims) if claim.soaked is not None), None)

    @property
    def soaked_twice(self) -> bool:
        """The armor is taken from a figure that had already lost it."""
        last = self.claims[-1] if self.claims else None
        if not last or not self.arms.armor or last.soaked != self.armor or last.follows:
            return False
        reduced = (claim for claim in self.claims[:-1] if claim.soaked == last.soaked)
        return any([claim.figure.value] == last.added for claim in reduced) and self.adds_up

    @property
    def taken_off(self) -> int:
        """All the armor that the table took off, which two people may each have done."""
        if self.soaked_twice:
            return 2 * (self.armor or 0)
        steps = {claim.figure.value: claim.soaked for claim in self.claims if claim.soaked is not None}
        return sum(steps.values()) if steps else (self.total or self.damage) - self.damage

    @property
    def armor(self) -> int | None:
        if self.arms.armor:
            return self.arms.armor.value
        return self.soaking.soaked if self.soaking else None

    @cached_property
    def terms_fit(self) -> bool:
        """Whether the terms are a Damage stat and a weapon's bonus, as far as those are known."""
        values = [int(term.value * term.factor) for term in self.terms if term.value]
        if len(values) < 2:
            return not self.totals or self.total is None or self.total in self.totals
        stat, bonuses = self.arms.stat, self.bonuses
        return len(values) == 2 and any(
            (not stat or one == stat.value) and (not bonuses or other in bonuses)
            for one, other in permutations(values)
            if not self._labelled_weapon(one) or self._labelled_weapon(other) or stat
        )

    def _labelled_weapon(self, value: int) -> bool:
        words = [word for term in self.terms if term.value == value for word in term.label if len(word) > 2]
        return any(weapon.answers_to(word) for weapon in self.arms.weapons for word in words)

    @property
    def adds_two_weapons(self) -> bool:
        labels = [word for term in self.terms for word in term.label if len(word) > 2]
        named = [item for item in self.attack.attacker.items(Slot.WEAPON) if item.noun in labels]
        return len(self.terms) > 2 and (self.attack.both is not None or len(named) > 1 or "offhand" in labels)

    @cached_property
    def has_named_bonus(self) -> bool:
        """An ability, or a further term whose reason comes from the GM, may add what the rulebook does not list."""
        if self.adds_two_weapons:
            return True
        if self.attack.extra_damage and self.damage - self.attack.extra_damage in self.by_the_sheets:
            return True
        if self._adds_a_mishap:
            return True
        if self.attack.ability:
            return self.total is None or not self.totals or self.total > max(self.totals) or len(self.terms) > 2
        labels = [word for term in self.terms[2:] for word in term.label]
        gear = any(item.answers_to(word) for item in self.attack.attacker.gear for word in labels if len(word) > 2)
        granted = any(claim.granted and claim.reasons for claim in self.claims)
        return granted and not gear and not any(_NO_BONUS & set(term.label) for term in self.terms)

    @property
    def _adds_a_mishap(self) -> bool:
        """The GM gives a whole legal blow, and then more for some other reason: `4, plus 1 from the fire`."""
        if len(self.terms) != 2 or not self.working or not self.working.granted or not self.arms.stat:
            return False
        blow, more = self.terms
        reasons = [word for word in more.label if word not in SMALL_WORDS]
        gear = any(slot_of(word) or any(item.answers_to(word) for item in self.arms.weapons) for word in reasons)
        whole = blow.value != self.arms.stat.value and blow.value in self.totals | self.dealt_by(self.totals)
        return whole and bool(reasons) and not gear and _NO_BONUS.isdisjoint(more.label) and "weapon" not in more.label

    def dealt_by(self, totals: set[int]) -> set[int]:
        if self.armor is None:
            return set()
        house, minimums = self.attack.house, self.minimums
        return {n for total in totals for least in minimums for n in arithmetic.dealt(total, self.armor, least, house)}

    @cached_property
    def legal(self) -> set[int]:
        """What may come off the target, going by the table's own total if it gave one; empty if unknown."""
        return self.dealt_by(self.totals if self.total is None else {self.total})

    @property
    def by_the_sheets(self) -> set[int]:
        return self.dealt_by(self.totals)

    @property
    def absorbed(self) -> bool:
        totals = self.totals if self.total is None else {self.total}
        return bool(totals) and self.armor is not None and max(totals) <= self.armor

    @property
    def is_plausible(self) -> bool:
        """The figure is one that these fighters' sheets could give, before or after armor."""
        return self.terms_fit and bool(self.totals) and self.damage in self.legal | self.totals

    @property
    def certain(self) -> bool:
        """Nothing but these fighters' sheets can bear on the figure."""
        attack = self.attack
        need_not_wound = attack.harmless or (attack.target is not None and attack.target.immune)
        return not (attack.doubtful or attack.adjusted or (need_not_wound and not self.damage))

    @property
    def finished(self) -> bool:
        """The working does not stop short of the armor."""
        return not self.claims[-1].before_armor

    @property
    def applied(self) -> bool:
        """The figure is known to have come off the target, and not just to have been announced."""
        last = self.claims[-1]
        announced = last.figure.speaker == self.attack.attacker.combatant.player and last.soaked is None
        return not announced or self.attack.settled or last.taken

    @cached_property
    def misses_armor(self) -> bool:
        """The wrong armor, or none, is taken off a total that is right."""
        if not self.legal or self.damage in self.legal:
            return False
        if self.soaking:
            return self.taken_off != self.armor
        unreduced = self.damage in (self.totals if self.total is None else {self.total})
        worked = self.total is not None and not self.absorbed and self.damage > 0 and not self.played.as_minimum
        return bool(self.armor) and (worked or (unreduced and not self.played.as_minimum))

    @property
    def misses_minimum(self) -> bool:
        if self.misses_armor:
            return False
        if not self.legal:
            return self.damage == 0 or (
                self.played.as_minimum and bool(self.tiers) and self.damage not in self.minimums
            )
        return self.damage not in self.legal and (
            self.absorbed
            or (self.damage < min(self.minimums) and self.total is not None)
            or self.damage == 0
            or self.played.as_minimum
        )

    @property
    def due(self) -> set[int]:
        """As `legal`, but a bare figure that had no armor taken off is itself the total."""
        return self.dealt_by({self.damage}) if self.total is None and self.damage in self.totals else self.legal

    @property
    def adds_up(self) -> bool:
        return self.played.written is None or self.played.as_minimum or self.played.written.adds_up()

    @property
    def facts(self) -> list[Fact[Any] | None]:
        return [self.arms.stat, self.arms.armor, *(weapon.known for weapon in self.arms.weapons)]

    def effects(self, right: set[int]) -> tuple[Effect, ...]:
        change = self.attack.change
        return (Effect(change, min(right) - self.damage, max(right) - self.damage),) if change and right else ()

    @property
    def right_total(self) -> int | None:
        """The legal total before armor that is nearest to the table's own."""
        given = sum(term.value for term in self.terms[:2]) or self.total or self.damage + (self.armor or 0)
        if self.totals:
            return min(self.totals, key=lambda total: abs(total - given))
        return given if self.total is not None and (self.terms_fit or len(self.terms) > 2) else None

    def right_working(self) -> str:
        total, stat, armor = self.right_total, self.arms.stat, self.armor
        if total is None:
            return ""
        given = " + ".join(str(term.value) for term in self.terms[:2]) or str(total)
        added = f"{stat.value} damage + {total - stat.value} weapon" if stat else given
        if not armor:
            return f"{added} = {total}" + (" before armor" if armor is None else "")
        if total <= armor:
            least = f", {arithmetic.spread(self.minimums)}" if self.tiers else ""
            return f"{added} = {total}, not over {armor} armor, so the weapon's minimum{least}"
        return f"{added} - {armor} armor = {min(self.dealt_by({total}))}"

"""The damage that a blow's dice should have given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from auditor.replay.facts import UNKNOWN, Fact
from auditor.replay.ledger import Change
from auditor.systems.brp import tables
from auditor.systems.brp.dice import Fit, Formula
from auditor.systems.brp.fighters import Arm
from auditor.systems.brp.reading.damage import Thrown, specials_named
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.roster import Settings, Special
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said

_A_SENTENCE = 10
"""In words."""
_MOST_BY_A_SPELL = 4


@dataclass(slots=True)
class Armament:
    """A character's weapon and damage bonus, as far as they are known."""

    arms: list[Arm]
    bonus: Formula | None
    house: Settings
    fact: Fact[Any] | None

    @property
    def known(self) -> bool:
        return bool(self.arms) and all(arm.listed and arm.listed.dice for arm in self.arms)

    @property
    def normal_span(self) -> tuple[int, int]:
        """The least and the most that a normal hit does."""
        fits = [fit for formula in self.formulas(special=False) for fit in formula.fits([])]
        return min(fit.low for fit in fits), max(fit.high for fit in fits)

    def formulas(self, *, special: bool) -> list[Formula]:
        ladder, formulas = tables.bonus_ladder(self.house), []
        for arm in self.arms:
            if not (arm.listed and arm.listed.dice):
                continue
            weapon = Formula.of(arm.listed.dice)
            for bonus in [self.bonus] if self.bonus else sorted(ladder, key=lambda step: len(step.dice)):
                higher = ladder[ladder.index(bonus) + 1 :][:1] if bonus in ladder else []
                steps = [own for step in higher for own in self._own_bonuses(arm, step)]
                for own in self._own_bonuses(arm, bonus):
                    for kind in (arm.listed.special or get_args(Special)) if special else ("",):
                        formulas += tables.special_damage(kind, weapon, own, steps + higher * arm.missile)
        return list(dict.fromkeys(formulas))

    def _own_bonuses(self, arm: Arm, bonus: Formula) -> list[Formula]:
        if arm.kind == "crossbow":
            return [Formula()]
        if not arm.missile:
            return [bonus]
        penalty = bonus.maximum.flat < 0  # Tables differ on whether a weak arm's penalty is halved.
        return tables.half_bonuses(bonus, self.house) + [bonus] * penalty


@dataclass(eq=False)
class Damage(Judged):
    thrown: Thrown
    actor: str
    speaker: str
    armament: Armament
    levels: set[Success]
    """The levels of hit that it may be for."""
    attack_line: int | None = None
    change: Change | None = None

    @property
    def special_due(self) -> bool:
        return min(self.levels) >= Success.SPECIAL

    @property
    def special_allowed(self) -> bool:
        return max(self.levels) >= Success.SPECIAL

    def _fits(self, *, special: bool) -> list[Fit]:
        formulas = self.armament.formulas(special=special)
        return [fit for reading in self.thrown.readings for formula in formulas for fit in formula.fits(reading)]

    def explains(self, total: int | None, *, special: bool) -> bool:
        return any(self._gives(fit, total) for fit in self._fits(special=special))

    def rolled_in_full(self, total: int | None, *, special: bool) -> bool:
        """Whether the total is explained with no die left to be supposed."""
        return any(self._gives(fit, total) for fit in self._fits(special=special) if not fit.unrolled)

    @cached_property
    def _takes_a_maximum(self) -> bool:
        """The choice is often made in the sentence before the dice."""
        working = self.thrown.working
        words = working.post.whole.between(working.start - _A_SENTENCE, working.end)
        return working.says(said.MAXIMUM) or (words.says(said.MAXIMUM) and not words.mentions(said.A_STEP_HIGHER))

    @property
    def _is_a_slash(self) -> bool:
        """`Slash: 9 + 1d4`, where 9 is the weapon's most and its dice are not shown."""
        words, total = self.thrown.working, self.thrown.value
        headed = specials_named(words) == ["slash"] and words.has("ATTACK DAMAGE? COLON LOW PLUS DIE")
        return headed and self.rolled_in_full(total, special=True) and not self.rolled_in_full(total, special=False)

    def _gives(self, fit: Fit, total: int | None) -> bool:
        thrown = self.thrown
        if fit.spare and (fit.unrolled or not thrown.shown):
            return False
        if total is None:
            return True
        maximised = self.special_due and thrown.rolls and self._takes_a_maximum
        may_be_unrolled = thrown.open_ended and not maximised
        return fit.low <= total <= fit.high and (may_be_unrolled or not fit.unrolled)

    def allows(self, total: int | None) -> bool:
        as_normal = not self.special_due and self.explains(total, special=False)
        return as_normal or (self.special_allowed and self.explains(total, special=True))

    @property
    def _is_partly_read(self) -> bool:
        """Its working has a number that was not understood, which may be the total or a term of a possible one."""
        thrown, words = self.thrown, self.thrown.working
        after = words.since(words.first("[TERM AMOUNT]") or words.end)
        unread = {words.value(at) for at in after.all("N")}
        unread |= {0} if words.has("LESS DIE") else set()
        if not unread or thrown.value in unread:
            return False
        fits = [fit for fit in self._fits(special=self.special_due) if not fit.spare and thrown.rolls]
        possible = any(fit.formula.fits([])[0].low <= (thrown.value or 0) <= fit.formula.maximum.flat for fit in fits)
        bonuses = after.all("N (?= [^ FIGURE BREAK]{0,2} BONUS )") or after.has("MAX [^ FIGURE BREAK]{0,3} N")
        return (possible and len(unread) > bool(bonuses)) or not thrown.stated or max(unread) > (thrown.value or 0)

    @cached_property
    def wrong(self) -> bool:
        """An impossible face, a sum misadded from the right terms and a misquoted total are for the common rules."""
        thrown = self.thrown
        impossible = any(not 1 <= face.value <= face.sides for face in thrown.readings[0] if face.value is not None)
        totals = [thrown.value, *thrown.misadded, *filter(None, [thrown.rolled_total])]
        words = thrown.working
        if self.armament.fact is UNKNOWN and thrown.value:  # A spell may add a few points.
            totals += range(thrown.value - _MOST_BY_A_SPELL, thrown.value)
        if not self.armament.known or impossible or self._is_partly_read:
            return False
        unrolled = not thrown.rolls and words.says(said.MAXIMUM) and not any(map(words.affirmed, words.all("ROLLED")))
        maximised = (unrolled or words.has("PLUS [^ FIGURE BREAK]{0,2} MAX BONUS")) and specials_named(words)
        return bool((maximised or self._is_a_slash) and not self.special_allowed) or not any(map(self.allows, totals))

    @property
    def is_only_the_bonus(self) -> bool:
        """On a slash nothing else is rolled, so the one throw is not the total."""
        thrown, bonus = self.thrown, self.armament.bonus
        slashes = any(arm.listed and "slash" in (arm.listed.special or ()) for arm in self.armament.arms)
        alone = bonus is not None and [face.sides for face in thrown.readings[0]] == [die.sides for die in bonus.dice]
        return (
            self.special_allowed
            and slashes
            and alone
            and bool(thrown.rolls)
            and not thrown.working.has("[FLAT AMOUNT PLUS]")
        )

    @property
    def worded_as_special(self) -> bool:
        return self.thrown.working.says(said.SPECIAL_DAMAGE)

    @property
    def taken_as_special(self) -> bool:
        words = self.thrown.working
        if self.armament.known:
            impales = any(arm.listed and arm.listed.special == ["impale"] for arm in self.armament.arms)
            as_an_impale = impales and self.rolled_in_full(self.thrown.value, special=True)
            return self.worded_as_special or self._is_a_slash or as_an_impale
        sides = [face.sides for face in self.thrown.readings[0][:2]]
        two_alike = len(sides) == 2 and sides[0] == sides[1] and specials_named(words) == ["impale"]
        unrolled = words.until(words.first("TERM") or words.end) if self.thrown.rolls else words
        return unrolled.says(said.MAXIMUM) or words.says(said.TWICE) or (two_alike and self.worded_as_special)

    @property
    def misworded(self) -> bool:
        """Even with the weapon unknown, its own words may show another special's working."""
        words, specials = self.thrown.working, specials_named(self.thrown.working)
        if words.has("MAX .{0,9} [PLUS AND COMMA] THE? (?: MAX BONUS | BONUS MAX )") and not self.thrown.rolls:
            return True  # No special makes the most of both.
        if any(map(words.affirmed, words.all("BONUS DOUBLED"))):
            return True
        if specials == ["slash"] and self.special_due and self._rolls_the_weapon_twice:
            return True
        impales = all(arm.listed and arm.listed.special == specials == ["impale"] for arm in self.armament.arms)
        if len(specials) != 1 or (self.armament.known and (not impales or self.thrown.rolls or words.has("ROLLED"))):
            return False
        return words.says(said.MAXIMUM if specials == ["impale"] else said.TWICE)

    @property
    def _rolls_the_weapon_twice(self) -> bool:
        arms, first = self.armament.arms, self.thrown.rolls[:1]
        if not (first and len(arms) == 1 and arms[0].listed and arms[0].listed.dice and self.armament.bonus):
            return False
        dice = Formula.of(arms[0].listed.dice).dice
        twice = len(dice) * 2 == first[0].count and all(die.sides == first[0].sides for die in dice)
        return twice and all(die.sides != first[0].sides for die in self.armament.bonus.dice)

    @cached_property
    def right(self) -> Fit:
        """The formula that uses most of what was rolled."""
        fits = self._fits(special=self.special_due or self.is_only_the_bonus)
        return min(fits, key=lambda fit: (fit.unrolled, fit.spare))

    @property
    def expected(self) -> int | None:
        right = self.right
        sure = not right.spare or self.thrown.guessed.isdisjoint(die.sides for die in right.formula.dice)
        return right.low if right.low == right.high and sure else None

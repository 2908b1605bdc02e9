"""Adds a player's post to their turn: each roll to its place, and any that is told again to the one that it repeats."""

from dataclasses import dataclass

from auditor.replay.claims import Quotation, Reroll
from auditor.replay.result import DISCARDED
from auditor.script import Origin
from auditor.systems.brp.reading.checks import read_checks
from auditor.systems.brp.reading.claims import claim_at
from auditor.systems.brp.reading.declaring import read_intent
from auditor.systems.brp.reading.labels import DEFENSES, Label, Use, label_of
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.ranks import name_ranks
from auditor.systems.brp.records.checks import Check, Claim
from auditor.systems.brp.replay.posted_blows import PostedBlow
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from grammars.brp import declarations as said
from grammars.brp import talk

_LOOSE_CLAIM = """(?<! [^ BREAK COMMA AND] ) [A IS THE MY ALL JUST]{0,3} [USING FIRST]{0,3} [IS A JUST COLON]{0,3}
    LEVEL (?= [BREAK COMMA AND PAST FOR LEVEL] )"""
_LEAST_SPLIT = 40
"""No attack that a high skill is split into is at less than this."""
_LONGEST_BARE_ROLL = 6


def own_checks(post: Passage, table: Table) -> list[Check]:
    checks = read_checks(post, table.house, narrated=False)
    return [check for check in checks if not _is_talk(check, post.sentence(check.place)) and table.admits(check)]


def _is_talk(check: Check, sentence: Passage) -> bool:
    if check.has_dice:
        return False
    if sentence.until(check.place).mentions(said.BYGONE):
        return True
    if sentence.has("ASK") and sentence.until(check.place).mentions(talk.FOR_EXAMPLE):
        return True
    aimless = check.label.use is None and check.claim is None and sentence.length > _LONGEST_BARE_ROLL
    return not check.chance and (sentence.supposed(check.place) or (aimless and not sentence.mentions(talk.AGAIN)))


@dataclass
class Posting:
    turn: Turn
    post: Passage
    table: Table
    owns_up: bool = False

    def add(self, checks: list[Check]) -> None:
        turn, post, attack = self.turn, self.post, self.turn.attack
        self.owns_up = bool((turn.checks or attack.intent.line) and post.mentions(talk.OWNS_UP))
        turn.amended |= self.owns_up and bool(turn.checks)
        turn.lines.update(post[at].line for at in post.all("[FIGURE INTENT DISTANCE ATTACK]"))
        thinks_again = self.owns_up or (not checks and post.has("MOVE") and post.mentions(talk.PUTS_RIGHT))
        if (thinks_again and post.has("DISTANCE")) or post.until(post.start + 3).mentions(said.GIVEN_UP):
            attack.intent.move = None
        for sentence in post.until(post.first("ROLL") or post.end).sentences():
            name_ranks(sentence, attack.fighter)
        read_intent(attack.intent, post, attack.fighter)
        for check, onward in zip(checks, post.cut_at([check.place for check in checks])[1:], strict=True):
            self._place(check, onward)
        self._take_loose_claims(checks)
        if attack.check in checks and attack.check and post.since(attack.check.place).has("[DIE AMOUNT SPOT]"):
            PostedBlow(turn, post.since(post.row(attack.check.place).start), self.table).read()
        elif attack.check or attack.intent.attacks or post.has("[DIE SPOT]"):
            PostedBlow(turn, post, self.table).read()

    def _place(self, check: Check, onward: Passage) -> None:
        turn, attack, label = self.turn, self.turn.attack, check.label
        lead = self.post.between(check.place - 14, check.place)
        restates = not check.has_dice and any(other.roll.value == check.roll.value for other in turn.checks)
        again = bool(lead.mentions(talk.AGAIN))
        label.use = self._use_of(check, onward, redone=again or restates or self.owns_up)
        if label.use is None and again and turn.checks:
            label.use = turn.checks[-1].use
        earlier = next((one for one in turn.checks if _repeats(check, one, restates, again or self.owns_up)), None)
        if earlier and (restates or again or not self._is_split_attack(check)):
            self._repeat(earlier, check, onward)
            return
        if label.use in DEFENSES and label.ordinal is None:
            lead = self.post.sentence(check.place).until(check.place)
            alternative = (
                lead.has("IF") or lead.mentions(said.AS_A_CHOICE) or (turn.answered and len(turn.defenses) > 1)
            )
            lowered = any(
                one + check.house.further_defense in first.against for one in check.against for first in turn.defenses
            )
            label.ordinal = 1 if alternative and not lowered else len(turn.defenses) + 1
        turn.checks.append(check)
        if label.use is Use.ATTACK and attack.check is None:
            attack.check = check

    def _use_of(self, check: Check, onward: Passage, *, redone: bool) -> Use | None:
        """An unfamiliar name that hits is a weapon's, and a weapon's second roll at another chance is a parry."""
        attack, label, defenses = self.turn.attack, check.label, self.turn.defenses
        hits = (onward.has("[DIE SPOT AMOUNT]") and not onward.has("HEALS")) or onward.until(check.end).has(
            "[HIT MISS]"
        )
        lower = {one - check.house.further_defense for last in defenses[-1:] for one in last.against}
        again = attack.intent.forgoes and any(check.against == last.against for last in defenses[-1:])
        if not label.named and not label.weapon and (again or (check.against & lower and attack.check)):
            return defenses[-1].use
        lead = self.post.sentence(check.place).until(check.place)
        if lead.has("SKILL .{1,6} SKILL") or lead.mentions(said.CHARACTERISTIC_ROLL):
            return Use.OTHER  # A characteristic's roll, or a resistance roll, whatever else its label names.
        if label.use is Use.SKILL and label.skill in attack.intent.parries_with:
            return Use.PARRY
        if attack.check is None and not attack.intent.casts:
            unfamiliar = label.use is Use.SKILL and not self.post.between(check.place - 9, check.place).has(
                "[SKILL CAST]"
            )
            declared = attack.intent.attacks and not (
                attack.intent.forgoes or defenses or (unfamiliar and attack.intent.other_action)
            )
            at_its_skill = any(arm.listed and arm.listed.attack in check.against for arm in attack.fighter.arms)
            if (unfamiliar or label.use is None) and (
                hits or declared or (at_its_skill and not self.turn.checks and self.post.has("DIE"))
            ):
                return Use.ATTACK
        elif attack.check and label.use is Use.ATTACK and check.chance and check.against != attack.check.against:
            if label.named or hits or redone:
                return Use.ATTACK
            return Use.OTHER if self._is_at_its_attack_skill(check) else Use.PARRY
        elif attack.check and label.use is None and _is_the_attack_again(check, attack.check, onward):
            return Use.ATTACK
        follows_a_defense = defenses[-1:] == self.turn.checks[-1:] and label.use is None and check.chance and not hits
        if defenses and not label.named and (follows_a_defense or (label.use is Use.DEFENSE and label.ordinal)):
            return defenses[-1].use
        return label.use

    def _is_at_its_attack_skill(self, check: Check) -> bool:
        """A roll with a second weapon, in case it is wanted."""
        weapon, first = check.label.weapon, self.turn.attack.check
        if weapon is None or first is None or check.label.could_share_weapon(first.label):
            return False
        listed = [arm.listed for arm in self.turn.attack.fighter.arms_called(weapon.text, weapon.meaning) if arm.listed]
        return any(one.attack in check.against and one.parry not in check.against for one in listed)

    def _is_split_attack(self, check: Check) -> bool:
        high = check.use is Use.ATTACK and max(check.against, default=0) >= _LEAST_SPLIT
        return (
            high
            and self.turn.attack.intent.mentions(said.SPLITS)
            and not self.post.has("DIE .{0,99} SCALED | SCALED .{0,99} DIE")
        )

    def _repeat(self, earlier: Check, later: Check, onward: Passage) -> None:
        again = self.post.says(talk.AGAIN)
        by_roller = earlier.die.origin is Origin.ROLLER or (earlier.has_dice and not (later.chance or self.owns_up))
        retold = by_roller and not later.has_dice and not again
        if later.roll.value == earlier.roll.value or retold:
            self._retell(earlier, later)
            return
        if not later.against:
            later.take_chance_of(earlier)
        gains = later.succeeded is not False and earlier.succeeded is not True
        rest = self.post.since(later.place)
        hailed = later.use is Use.ATTACK and not rest.has("MISS") and any(map(rest.affirmed, rest.all("[HIT SPECIAL]")))
        used = again or (gains and (later.claim or hailed or onward.has("[DIE SPOT AMOUNT]")))
        if self.post.mentions(talk.FIRST_STANDS) or not (self.owns_up or used):
            self.table.use([later.die], DISCARDED)
        else:
            self._replace(earlier, later, again)

    def _retell(self, earlier: Check, later: Check) -> None:
        if later.chance and (self.owns_up or not earlier.chance):
            if earlier.chance and earlier.against != later.against:
                self.turn.correct(earlier.chance, later.chance, "%", self.table)
                earlier.claim = None
            earlier.take_chance_of(later)
        if later.roll.value == earlier.roll.value:
            earlier.claim = later.claim if later.claim and (self.owns_up or not earlier.claim) else earlier.claim
        elif all(other.roll.value != later.roll.value for other in self.turn.checks):
            earlier.misquoted = Quotation(later.roll, earlier.roll.value, earlier.die, self.turn.attack.fighter.name)
            earlier.claim = earlier.claim or later.claim
            self.table.records.append(earlier.misquoted)

    def _replace(self, earlier: Check, later: Check, again: bool) -> None:
        turn, attack = self.turn, self.turn.attack
        same_weapon = later.label.could_share_weapon(earlier.label)
        later.label = Label(earlier.use, earlier.label.ordinal, later.label.weapon or earlier.label.weapon, named=True)
        turn.checks[turn.checks.index(earlier)] = later
        attack.check = later if attack.check is earlier else attack.check
        self.table.use([earlier.die], DISCARDED)
        was_valid = later.against == earlier.against and (earlier.die.origin is Origin.ROLLER or not self.owns_up)
        if same_weapon and (again or was_valid):
            later.rerolled = Reroll(earlier.die, later.die, attack.fighter.name)
            self.table.records.append(later.rerolled)

    def _take_loose_claims(self, checks: list[Check]) -> None:
        """`Special! Both parries fail.`, some lines below a roller's results."""
        rest = self.post.since(checks[0].end if checks else self.post.start)
        known = {figure for check in self.turn.checks for figure in (check.roll.value, *check.against)}
        for words in rest.spans(_LOOSE_CLAIM) if self.turn.checks else ():
            at = words.end - 1
            of_an_unread_roll = {*map(rest.value, rest.sentence(at).all("BIG"))} - known
            if (
                rest.affirmed(at)
                and not of_an_unread_roll
                and not any(check.place < at < check.end for check in checks)
            ):
                waiting = [one for one in self.turn.checks if not one.claim and (one not in checks or one.place < at)]
                for check in self._claimed(words, claim_at(rest, at), waiting):
                    check.claim = claim_at(rest, at)

    def _claimed(self, words: Passage, claim: Claim, waiting: list[Check]) -> list[Check]:
        label, hit = label_of(words.until(words.end - 1)), self.turn.attack.check
        if label.use in DEFENSES:
            defenses = [check for check in waiting if check.use in DEFENSES]
            return [check for check in defenses if words.has("ALL") or check.ordinal == (label.ordinal or 1)]
        if hit is None or hit not in waiting or label.use not in (None, Use.ATTACK):
            return []
        if not label.use and self.post.sentence(words.start).until(words.start).has("GUARDING"):
            return []
        if self.post.after(words.start, "[LESS WORD] AND") and not hit.fits(claim):
            return []  # `One lower and it's a hit.`
        may_be_of_another = not label.use and not words.has("HIT") and any(one.fits(claim) for one in waiting)
        return [hit] if hit.fits(claim) or not may_be_of_another else []


def _is_the_attack_again(check: Check, attack: Check, onward: Passage) -> bool:
    in_words = not check.has_dice and not (check.chance and attack.chance) and onward.until(check.end).has("[HIT MISS]")
    second_try = attack.succeeded is False and not check.chance and onward.at(check.end, "[JOIN BREAK]{0,3} HIT")
    return (in_words and attack.die.origin is Origin.ROLLER) or bool(second_try)


def _repeats(later: Check, earlier: Check, restates: bool, redone: bool) -> bool:
    if earlier.use is Use.ATTACK and later.use in DEFENSES and later.chance and later.against != earlier.against:
        return False  # The two rolls may happen to be alike.
    if restates and earlier.roll.value == later.roll.value and later.label.ordinal in (None, earlier.ordinal):
        return redone or not (later.chance and earlier.chance) or later.against == earlier.against
    if earlier.use is Use.ATTACK:
        return later.use is Use.ATTACK and later.ordinal == 1
    if earlier.use not in DEFENSES or later.use not in (earlier.use, Use.DEFENSE):
        return False
    if not later.label.ordinal and any(one + later.house.further_defense in earlier.against for one in later.against):
        return False
    retold = earlier.die.origin is Origin.ROLLER and not later.has_dice
    return (later.label.ordinal or int(retold or redone)) == earlier.ordinal

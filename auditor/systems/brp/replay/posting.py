"""Adds a player's post to their turn: each roll to its place, and any that is told again to the one that it repeats."""

from dataclasses import dataclass

from auditor.replay.claims import Correction, Quotation, Reroll
from auditor.replay.facts import Figure
from auditor.replay.result import DISCARDED
from auditor.script import Origin
from auditor.systems.brp.reading.checks import read_checks
from auditor.systems.brp.reading.claims import claim_at
from auditor.systems.brp.reading.damage import Thrown, read_damage
from auditor.systems.brp.reading.declaring import read_intent
from auditor.systems.brp.reading.labels import DEFENSES, Label, Use, label_of
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.spots import read_spot
from auditor.systems.brp.records.checks import Check, Claim
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said

_LOOSE_CLAIM = """(?<! [^ BREAK COMMA AND] ) [A IS THE MY ALL JUST]{0,3} [USING FIRST]{0,3} [IS A JUST COLON]{0,3}
    LEVEL (?= [BREAK COMMA AND PAST FOR LEVEL] )"""
_DAMAGE = "DIE | AMOUNT [^ BREAK]{0,5} [DAMAGE PART] | [DAMAGE MAX HIT TOTAL ATTACK] [^ BREAK]{0,9} AMOUNT"
_HEALING = "HEALS | SKILL (?= [^ END]* DIE )"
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
    aimless = check.label.use is None and check.claim is None and sentence.length > _LONGEST_BARE_ROLL
    return not check.chance and (sentence.supposed(check.place) or (aimless and not sentence.mentions(said.AGAIN)))


@dataclass
class Posting:
    turn: Turn
    post: Passage
    table: Table
    owns_up: bool = False

    def add(self, checks: list[Check]) -> None:
        turn, post, attack = self.turn, self.post, self.turn.attack
        self.owns_up = bool(post.mentions(said.OWNS_UP)) and bool(turn.checks or attack.intent.line)
        turn.amended |= self.owns_up and bool(turn.checks)
        turn.lines.update(post[at].line for at in post.all("[FIGURE INTENT DISTANCE ATTACK]"))
        thinks_again = self.owns_up or (not checks and post.mentions(said.PUTS_RIGHT) and post.has("MOVE"))
        if thinks_again and post.has("DISTANCE"):
            attack.intent.move = None
        read_intent(attack.intent, post, attack.fighter)
        for check, onward in zip(checks, post.cut_at([check.place for check in checks])[1:], strict=True):
            self._place(check, onward)
        self._take_loose_claims(checks)
        if attack.check in checks and attack.check and post.since(attack.check.place).has("[DIE AMOUNT SPOT]"):
            self._read_blow(post.since(post.row(attack.check.place).start))
        elif attack.check or attack.intent.attacks or post.has("[DIE SPOT]"):
            self._read_blow(post)

    def _place(self, check: Check, onward: Passage) -> None:
        turn, attack, label = self.turn, self.turn.attack, check.label
        lead = self.post.between(check.place - 14, check.place)
        restates = not check.has_dice and any(other.roll.value == check.roll.value for other in turn.checks)
        again = bool(lead.mentions(said.AGAIN))
        label.use = self._use_of(check, onward, redone=again or restates or self.owns_up)
        if label.use is None and again and turn.checks:
            label.use = turn.checks[-1].use
        earlier = next((one for one in turn.checks if _repeats(check, one, restates, again or self.owns_up)), None)
        if earlier and (restates or again or not self._is_split_attack(check)):
            self._repeat(earlier, check, onward)
            return
        if label.use in DEFENSES and label.ordinal is None:
            lead = self.post.sentence(check.place).until(check.place)
            alternative = lead.has("IF") or lead.mentions(said.AS_A_CHOICE)
            label.ordinal = 1 if alternative else len(turn.defenses) + 1
        turn.checks.append(check)
        if label.use is Use.ATTACK and attack.check is None:
            attack.check = check

    def _use_of(self, check: Check, onward: Passage, *, redone: bool) -> Use | None:
        """An unfamiliar name that hits is a weapon's, and a weapon's second roll at another chance is a parry."""
        attack, label, defenses = self.turn.attack, check.label, self.turn.defenses
        hits = onward.has("[DIE SPOT AMOUNT]") or onward.until(check.end).has("[HIT MISS]")
        if attack.check is None and not attack.intent.casts:
            unfamiliar = label.use is Use.SKILL and not self.post.between(check.place - 6, check.place).has(
                "[SKILL CAST]"
            )
            if (hits and unfamiliar) or (label.use is None and (hits or (attack.intent.attacks and not defenses))):
                return Use.ATTACK
        elif attack.check and label.use is Use.ATTACK and check.chance and check.against != attack.check.against:
            if label.named or hits or redone:
                return Use.ATTACK
            return Use.OTHER if self._is_at_its_attack_skill(check) else Use.PARRY
        elif attack.check and label.use is None and _is_the_attack_again(check, attack.check, onward):
            return Use.ATTACK
        if label.use is Use.DEFENSE and defenses and label.ordinal and not label.named:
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
        again = self.post.says(said.AGAIN)
        retold = earlier.die.origin is Origin.ROLLER and not later.has_dice and not again
        if later.roll.value == earlier.roll.value or retold:
            self._retell(earlier, later)
            return
        if not later.against:
            later.take_chance_of(earlier)
        gains = later.succeeded is not False and earlier.succeeded is not True
        used = again or (gains and (later.claim or onward.has("[DIE SPOT AMOUNT]")))
        if self.post.mentions(said.FIRST_STANDS) or not (self.owns_up or used):
            self.table.use([later.die], DISCARDED)
        else:
            self._replace(earlier, later, again)

    def _retell(self, earlier: Check, later: Check) -> None:
        if later.chance and (self.owns_up or not earlier.chance):
            if earlier.chance and earlier.against != later.against:
                self._correct(earlier.chance, later.chance, "%")
                earlier.claim = None
            earlier.take_chance_of(later)
        if later.roll.value == earlier.roll.value:
            earlier.claim = later.claim if later.claim and (self.owns_up or not earlier.claim) else earlier.claim
        elif all(other.roll.value != later.roll.value for other in self.turn.checks):
            earlier.misquoted = Quotation(later.roll, earlier.roll.value, earlier.die, self.turn.attack.fighter.name)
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

    def _correct(self, slip: Figure, right: Figure, unit: str) -> None:
        attack, what = self.turn.attack, f"{slip.value}{unit} was changed to {right.value}{unit}"
        self.table.corrections.append(
            Correction(slip, slip.line, right.line, attack.fighter.name, attack.speaker, what)
        )

    def _take_loose_claims(self, checks: list[Check]) -> None:
        """`Special! Both parries fail.`, some lines below a roller's results."""
        rest = self.post.since(checks[0].end if checks else self.post.start)
        for words in rest.spans(_LOOSE_CLAIM) if self.turn.checks else ():
            at = words.end - 1
            if rest.affirmed(at) and not any(check.place < at < check.end for check in checks):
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
        may_be_of_another = not label.use and not words.has("HIT") and any(one.fits(claim) for one in waiting)
        return [hit] if hit.fits(claim) or not may_be_of_another else []

    def _read_blow(self, words: Passage) -> None:
        healing, dice = words.first(_HEALING), words.all("DIE")
        afresh = [at for at in (*words.mentions(said.AGAIN), *words.mentions(said.OWNS_UP)) if dice and at < dice[-1]]
        cuts = [start for at in sorted(afresh) if (start := words.sentence(at).start) > dice[0]][:1]
        for part in words.until(words.end if healing is None else healing).cut_at(cuts):
            thrown = read_damage(part) if part.has(_DAMAGE) else None
            if thrown and all(map(self.table.direct, thrown.rolls)):
                self._take_damage(thrown, part)
        self._read_location(words)

    def _take_damage(self, thrown: Thrown, words: Passage) -> None:
        attack, before = self.turn.attack, self.turn.attack.thrown
        if before is None:
            attack.thrown = thrown if thrown.rolls or attack.check or words.has("HIT") else None
        elif thrown.total and before.total and (self.turn.amended or thrown.rolls):
            if thrown.dice == before.dice != "" and words.says(said.AGAIN) and not words.mentions(said.OWNS_UP):
                self.table.records.append(Reroll(before.rolls[0], thrown.rolls[0], attack.fighter.name))
            elif before.value != thrown.value:
                self._correct(before.total, thrown.total, " damage")
            self.table.use(before.rolls, DISCARDED)
            thrown.open_ended, attack.thrown = True, thrown

    def _read_location(self, words: Passage) -> None:
        attack = self.turn.attack
        choosing = _chosen(words, said.CHOOSES_LOCATION)
        if attack.check and attack.check.claimed is Success.CRITICAL and not (attack.spot or words.has("[SPOT D20]")):
            choosing = choosing or _chosen(words.since(words.first("CRITICAL") or words.end), said.WANTS_A_PART)
        if attack.check and Success.CRITICAL not in attack.check.played and words.has("SPOT"):
            choosing = []  # It was rolled. If the part is not the roll's, the chart shows it.
        ignoring = [at for at in _chosen(words, said.IGNORES_ARMOR) if not words.after(at, "HAS")]
        if (places := choosing + ignoring) and attack.check and not words.sentence(places[0]).mentions(said.EITHER):
            attack.picks_location, attack.ignores_armor = bool(choosing), bool(ignoring)
            attack.choice_line = words[max(places)].line
        if choosing or words.has("SPOT"):
            spot = read_spot(words.since(choosing[0]) if choosing else words, self.table.house)
            if spot and (spot.die is None or self.table.direct(spot.die)):
                self.table.use([attack.spot.die] if attack.spot and attack.spot.die else [], DISCARDED)
                attack.spot = spot


def _is_the_attack_again(check: Check, attack: Check, onward: Passage) -> bool:
    in_words = not check.has_dice and not check.chance and onward.until(check.end).has("[HIT MISS]")
    second_try = attack.succeeded is False and not check.chance and onward.at(check.end, "[JOIN BREAK]{0,3} HIT")
    return (in_words and attack.die.origin is Origin.ROLLER) or bool(second_try)


def _chosen(words: Passage, phrase: said.Phrase) -> list[int]:
    leads = ((at, words.clause(at).until(at)) for at in words.affirms(phrase))
    return [at for at, lead in leads if not (lead.mentions(said.INSTEAD) or lead.mentions(said.WISHED))]


def _repeats(later: Check, earlier: Check, restates: bool, redone: bool) -> bool:
    if restates and earlier.roll.value == later.roll.value:
        return redone or not (later.chance and earlier.chance) or later.against == earlier.against
    if earlier.use is Use.ATTACK:
        return later.use is Use.ATTACK and later.ordinal == 1
    if earlier.use not in DEFENSES or later.use not in (earlier.use, Use.DEFENSE):
        return False
    if not later.label.ordinal and any(one + later.house.further_defense in earlier.against for one in later.against):
        return False
    retold = earlier.die.origin is Origin.ROLLER and not later.has_dice
    return (later.label.ordinal or int(retold or redone)) == earlier.ordinal

"""The GM's statements of hit points, held against the running count."""

from dataclasses import dataclass, field
from itertools import islice, product

from auditor.replay.claims import Tally
from auditor.replay.facts import Fact, Figure, Source
from auditor.replay.ledger import Effect, Kind
from auditor.systems.brp.fighters import Fighter, Wound
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import Bleeding
from auditor.systems.brp.table import Table
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_OWNER = "[NAME NAMES] [^ NAME NAMES FIGURE BREAK HE]{0,6} (?: BEFORE HP? [TO DOWN_TO EQUALS] MINUS? )? $"


@dataclass(slots=True)
class Statement:
    place: int
    left: int
    full: int | None
    before: int | None
    owner: Fighter | None
    """None where it is said of `him`."""


def statements_in(passage: Passage, *likely: Fighter | None) -> list[Statement]:
    found = []
    for at in passage.all("LEFT"):
        lead = passage.post.whole.between(at - 12, at)
        negative = lead.has("[^ FIGURE NAME] MINUS $ | NAME COLON? MINUS $")
        full, before = passage.at(at + 1, "HP? [SLASH OF] HIS? FULL"), lead.search("BEFORE HP? [TO DOWN_TO EQUALS] MINUS? $")
        named = lead.search(_OWNER)
        owner = lead.named(named.start(), *likely) if named else None
        maximum = passage.value(full.end() - 1) if full else None
        aside = named and lead.after(named.start(), "PREPOSITION THE?") and lead.since(named.start()).has("[COMMA AND]")
        if owner and (aside or (maximum and owner.combatant.max_hp not in (None, maximum) and named and named.end() - named.start() > 3)):
            owner = None
        of_a_skill = not maximum and not passage.at(at + 1, "HP") and lead.has("[USING DEX RANK CON THRESHOLD ARMOR DAMAGE] [^ NAME HE HIM COMMA BREAK FIGURE]{0,3} (?: BEFORE [TO DOWN_TO EQUALS] )? $")
        if not of_a_skill and not passage.supposed(at):
            found.append(Statement(at, 0 if negative else passage.value(at), maximum, lead.value(before.start()) if before else None, owner))
    return found


@dataclass
class Counter:
    """The count through one post."""

    post: Passage
    table: Table
    unsure: set[Fighter] = field(default_factory=set)
    """Those who may have lost hit points in a way that was not read."""
    stray: list[int] = field(default_factory=list)
    """Damage that was read, but not whom it fell on."""
    marked: Fighter | None = None
    """A player's own character, whose damage was given before this post."""

    def state(self, statement: Statement, owner: Fighter, *, checked: bool = True) -> None:
        combatant, ledger, post = owner.combatant, self.table.ledger, self.post
        figure, left = post.figure(statement.place), statement.left
        if not statement.owner and combatant.max_hp and (statement.full not in (None, combatant.max_hp) or left > combatant.max_hp):
            return
        combatant.max_hp = combatant.max_hp or statement.full
        if owner in self.table.healing and left > (combatant.hp or left):
            ledger.record(Kind.HEALING, figure.line, combatant, self.table.healing.pop(owner))
        running = combatant.hp
        if running is not None and statement.full and left != running == statement.full - left and post.at(statement.place, "LEFT SLASH FULL [THROUGH DAMAGE]"):
            left = running
        if running is None or left == running or not checked or self._explained(owner, running, left, figure, statement.place):
            ledger.settle(combatant, left, figure.line)
        else:
            last, changes = combatant.since_last_figure()
            working = " ".join([str(last.left if last else running), *(f"{'+' if change.kind is Kind.HEALING else '-'} {change.amount}" for change in changes if change.amount > 0)])
            evidence = (*([last.line] if last and last.kind is Kind.STATED else []), *(change.line for change in changes if change.amount > 0))
            fact = owner.from_sheet(True) if last and last.kind is Kind.START else Fact(True, Source.STATED)
            change = ledger.settle(combatant, left, figure.line)
            self.table.records.append(Tally(figure, owner.name, left, [running], working, change, evidence, (fact,) if fact else ()))
        self.unsure.discard(owner)

    def _explained(self, owner: Fighter, running: int, left: int, figure: Figure, place: int) -> bool:
        lost, row = running - left, self.post.row(place)
        if lost < 0:
            counted = any(change.kind is Kind.HEALING for change in owner.combatant.since_last_figure()[1])
            healed = not counted and (owner in self.table.tended or self.post.mentions(said.TENDED))
            if healed:
                self.table.ledger.record(Kind.HEALING, figure.line, owner.combatant, -lost)
            return bool(healed) or owner in self.unsure
        if self._bled(owner, lost, left, figure, row):
            return True
        _, changes = owner.combatant.since_last_figure()
        struck = owner is self.marked or any(change.kind is Kind.DAMAGE and change.line >= self.post.line for change in changes)
        listed = len(row.all("LEFT")) > 1 and not row.has("[ROLL GUARD TAKEN AMOUNT]")
        unread = {self.post.value(at) for at in self.post.until(place).since(row.start - 40).all("LOW")}
        last, _ = owner.combatant.since_last_figure()
        if last and {lost, (last.left or 0) - left} & unread:
            return True
        return owner in self.unsure or lost in self.stray or not (struck or (listed and not self.stray))

    def _bled(self, owner: Fighter, lost: int, left: int, figure: Figure, row: Passage) -> bool:
        wounds = [wound for wound in owner.wounds if wound.rate]
        if not wounds:
            return False
        ledger, combatant = self.table.ledger, owner.combatant
        choices = [[(rate, rounds) for rate in dict.fromkeys((wound.rate, wound.right_rate)) for rounds in range(self._rounds_due(wound) + 1)] for wound in wounds]
        fitting = [way for way in islice(product(*choices), 500) if (total := sum(rate * rounds for rate, rounds in way)) == lost or (left == 0 and total > lost)]
        _, changes = combatant.since_last_figure()
        blamed = row.has("BLEED") and (row.has("RATE") and not row.has("[GUARD WOUNDED]") or not any(change.amount > 0 for change in changes)) or not any(change.amount > 0 for change in changes)
        if not fitting and (not blamed or owner in self.unsure):
            return False
        change = ledger.record(Kind.DAMAGE, figure.line, combatant, lost)
        if fitting:
            for wound, (rate, rounds) in zip(wounds, fitting[0], strict=True):
                wound.bled += rounds
                wound.costs += Effect.of(change, (wound.right_rate - rate) * rounds) if rate != wound.right_rate else ()
            return True
        right = sum(wound.rate for wound in wounds)
        for wound in wounds:
            wound.bled += 1
        rates = [at for at in row.all("RATE") if row.value(at) == lost]
        stated = row.figure(rates[0]) if rates else Figure(lost, figure.line, figure.speaker)
        self.table.records.append(Bleeding(stated, owner.name, [right], wounds[0], list(Effect.of(change, right - lost))))
        return True

    def _rounds_due(self, wound: Wound) -> int:
        started = wound.round + (self.table.house.bleeding_starts == "next-round")
        return min(max(self.table.round - started + 1 - wound.bled, 0), 12)

    def bleed(self, place: int, owner: Fighter) -> None:
        """Blood loss that is given with no figure after it."""
        wounds, rate = [wound for wound in owner.wounds if wound.rate], self.post.figure(place)
        if not wounds:
            return
        legal = [sum(wound.rate for wound in wounds), *(rate for wound in wounds for rate in (wound.rate, wound.right_rate))]
        ongoing = self.post.at(place + 1, "[^ FIGURE BREAK]{0,4} PER_ROUND")
        counted = any(statement.owner in (owner, None) for statement in statements_in(self.post.since(place)))
        if counted and not ongoing:
            return
        change = None if ongoing else self.table.ledger.record(Kind.DAMAGE, rate.line, owner.combatant, rate.value)
        for wound in wounds:
            wound.bled += not ongoing
        self.table.records.append(Bleeding(rate, owner.name, legal, wounds[0], list(Effect.of(change, legal[0] - rate.value))))

    def heal(self, place: int, owner: Fighter) -> None:
        if self.post.cue(place) == Cue.HEALED and self.post.affirmed(place):
            self.table.healing.pop(owner, None)
            self.table.ledger.record(Kind.HEALING, self.post[place].line, owner.combatant, self.post.value(place))

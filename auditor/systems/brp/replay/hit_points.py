"""Statements of hit points, held against the running count."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product

from auditor.replay.claims import Tally
from auditor.replay.facts import Fact, Figure, Source
from auditor.replay.ledger import Effect, Kind
from auditor.systems.brp.fighters import Fighter, Wound
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.events import Bleeding
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said

_FROM = "(?: BEFORE HP? [TO DOWN_TO EQUALS] MINUS? )"
_OWNER = f"[NAME NAMES] [^ NAME NAMES FIGURE BREAK HE]{{0,6}} {_FROM}? $"
_WHO_IS_ON = "NAME COMMA HE [IS NOW ON DOWN_TO HAS]{1,3} $"
_OF_GEAR = "[NAMES HIS] SHIELD (?: ABSORBS ALL? . AND )? IS [ON DOWN_TO] $"
_OF_SOMETHING_ELSE = f"[USING DEX RANK CON THRESHOLD ARMOR DAMAGE] [^ NAME HE HIM COMMA BREAK FIGURE]{{0,3}} {_FROM}? $"
_OF_HIT_POINTS = "[HP FULL AMOUNT TAKEN GUARD BLEED]"
_A_CHANGE = "[END AMOUNT TAKEN HIT BLEED HEALS RATE DOWN_TO NOW LOW]"
_OF_RANKS = "(?: FIRST | [DEX RANK] COLON? ) [^ ROLL AMOUNT TAKEN GUARD HP COLON DASH]* $"
_MAY_BE_DAMAGE = "(?<! [PLUS ON] ) LOW (?! PLUS )"
"""A number whose meaning was not told, unless it is a term of a sum or a rank."""
_MOST_ROUNDS_OWED, _MOST_WAYS, _LOOK_BACK = 12, 500, 40


@dataclass(slots=True)
class Statement:
    place: int
    left: int
    full: int | None
    before: int | None
    owner: Fighter | None
    """None where it is said of `him`."""
    bare: bool = False
    """Nothing but its place after a name makes it hit points, as in `Ana on 9`."""

    def follows(self, blow: Passage, fighter: Fighter) -> bool:
        """Whether it is what someone would have left after the blow that these words tell."""
        taken = {*map(blow.value, blow.all("TAKEN"))}
        taken = taken or {
            blow.value(at) - blow.value(guard) for at in blow.all("AMOUNT") for guard in blow.all("GUARD")
        }
        lost = (fighter.combatant.hp or 0) - self.left
        return lost > 0 and lost in taken and self.full in (None, fighter.combatant.max_hp)


def statements_in(passage: Passage, *likely: Fighter | None) -> list[Statement]:
    found = []
    for at in passage.all("LEFT"):
        lead = passage.post.whole.between(at - 12, at)
        full = passage.at(at + 1, "HP? [SLASH OF] HIS? FULL")
        maximum = passage.value(full.end() - 1) if full else None
        if (
            passage.supposed(at)
            or lead.has("PART [OPEN COLON]? $")
            or _is_of_something_else(passage.post.whole, at)
            or (not full and not passage.at(at + 1, "HP") and lead.has(_OF_SOMETHING_ELSE))
        ):
            continue
        left = 0 if lead.has("[^ FIGURE] MINUS $") else passage.value(at)
        counts_damage = passage.at(at, "LEFT SLASH FULL") and passage.post.whole[at + 3].text in ("taken", "damage")
        if maximum and (counts_damage or lead.has("(?<! FIGURE ) DAMAGE THROUGH COLON? $")):
            left = maximum - left
        before = lead.first(f"{_FROM} $")
        bare = lead.has("NAME [ON COLON]? $") and not (full or passage.at(at + 1, "[HP REMAINING]"))
        if not (bare and passage.sentence(at).until(at).has(_OF_RANKS)):
            before_it = None if before is None else lead.value(before)
            found.append(Statement(at, left, maximum, before_it, _owner(lead, maximum, likely), bare))
    return found


def _is_of_something_else(post: Passage, at: int) -> bool:
    """Another count, a shield's or a limb's points, a namesake's, or a figure that no longer holds."""
    sentence = post.sentence(at)
    lead, heading = sentence.until(at), sentence.first("COLON | IS (?= NAME )")
    if heading is not None and heading < at and sentence.until(heading).mentions(said.OTHER_POINTS):
        return True
    past = lead.after(at, "IS ON") and post[at - 2].text == "was" and sentence.since(at + 1).has("LEFT")
    namesake = lead.between(at - 6, at).mentions(said.NOT_THE_FIRST) and all(one.listed for one in lead.people())
    of_things = post.at(at + 1, "WORD") and post[at + 1].text.endswith("s") and post.after(at, "DOWN_TO")
    after_a_move = lead.has("MOVE [^ FIGURE]{0,3} DISTANCE") and not sentence.has(_OF_HIT_POINTS)
    return bool(
        past
        or namesake
        or of_things
        or after_a_move
        or lead.has(_OF_GEAR)
        or post.at(at + 1, "REMAINING IN OWNED PART")
    )


def _owner(lead: Passage, maximum: int | None, likely: tuple[Fighter | None, ...]) -> Fighter | None:
    if (at := lead.first(_WHO_IS_ON)) is not None and lead[at + 2].text == "who":
        return lead.named(at, *likely)
    if (at := lead.first("NAME OPEN PREPOSITION NAME CLOSE $") or lead.first(_OWNER)) is None:
        return None
    owner, gap = lead.named(at, *likely), lead.since(at + 1)
    in_passing = lead.after(at, "PREPOSITION THE?") and gap.has("[COMMA AND]")
    another_size = maximum and owner.combatant.max_hp not in (None, maximum) and gap.length > 2
    return None if in_passing or another_size else owner


@dataclass
class Counter:
    """The count through one post."""

    post: Passage
    table: Table
    marked: Fighter | None = None
    """A player's own character, whose damage was given before this post."""
    unsure: set[Fighter] = field(default_factory=set)
    """Those who may have lost hit points in a way that was not read."""
    stray: list[int] = field(default_factory=list)
    """Damage that was read, but not whom it fell on."""
    before_armor: set[Fighter] = field(default_factory=set)
    """Those who are counted as taking a blow whole, with no word of armor."""
    excused: set[Fighter] = field(default_factory=set)
    """Those who are given fewer hit points than the count has."""
    _last_stated: dict[Fighter, int] = field(default_factory=dict)
    _announced: dict[Fighter, Figure] = field(default_factory=dict)
    """Blood loss that a later figure may or may not take in."""

    def loss_to(self, statement: Statement, owner: Fighter) -> int | None:
        """How far a figure is below the count. A fall to 0 may have been by any margin."""
        combatant = owner.combatant
        if combatant.hp is None and statement.before is not None and not self._is_struck(owner):
            self.table.ledger.settle(combatant, statement.before, self.post[statement.place].line)
        return combatant.hp - statement.left if combatant.hp is not None and statement.left else None

    def state(self, statement: Statement, owner: Fighter, *, checked: bool = True) -> None:
        combatant, table, place = owner.combatant, self.table, statement.place
        figure, left, most = self.post.figure(place), statement.left, owner.combatant.max_hp
        misfits = [statement.full not in (None, most), left > most] if most else [False]
        if all(misfits) or (any(misfits) and not statement.owner):
            return
        given = self._last_stated.get(owner)
        if not statement.owner and given is not None and not self.post.between(given, place).has(_A_CHANGE):
            # Theirs has just been given, so one of the two figures is someone else's.
            table.miscounted.add(owner)
            return
        if self._is_their_rank(statement, owner):
            return
        combatant.max_hp = most or statement.full
        if owner in table.healing and left > (combatant.hp or left):
            table.ledger.record(Kind.HEALING, figure.line, combatant, table.healing.pop(owner))
        announced = self._announced.pop(owner, None)
        if announced and combatant.hp is not None and checked and not _is_rounds_of(combatant.hp - left, announced):
            self._lose_blood(owner, announced)
        running = combatant.hp
        if statement.full and statement.full - left == running and self.post.after(place, "[TAKES THROUGH] JUST?"):
            left = running
        checked = checked and not owner.several
        if owner in table.miscounted:
            table.miscounted.remove(owner)
            self.unsure.add(owner)
        if running is not None and left < running:
            self.excused.add(owner)
        if running is None or left == running or not checked or self._explained(owner, running - left, place):
            table.ledger.settle(combatant, left, figure.line)
        else:
            self._record_tally(owner, figure, left, running)
        self.unsure.discard(owner)
        self._last_stated[owner] = place

    def _is_their_rank(self, statement: Statement, owner: Fighter) -> bool:
        if not owner.dex or statement.full:
            return False
        struck, (last, _) = self._is_struck(owner), owner.combatant.since_last_figure()
        figure = statement.left if statement.bare and not struck else statement.before
        counted_from = last.left if last and struck else None
        return figure == owner.dex.value and figure not in (owner.combatant.hp, counted_from)

    def _record_tally(self, owner: Fighter, figure: Figure, left: int, running: int) -> None:
        last, changes = owner.combatant.since_last_figure()
        assert last
        steps = [change for change in changes if change.amount > 0]
        working = f"{last.left}" + "".join(f" {'+' if one.kind is Kind.HEALING else '-'} {one.amount}" for one in steps)
        evidence = tuple(change.line for change in (last, *steps) if change.kind is not Kind.START)
        fact = (owner.from_sheet(True) if last.kind is Kind.START else None) or Fact(True, Source.STATED)
        change, owner.miscount = self.table.ledger.settle(owner.combatant, left, figure.line), running - left
        self.table.records.append(Tally(figure, owner.name, left, [running], working, change, evidence, (fact,)))

    def _explained(self, owner: Fighter, lost: int, place: int) -> bool:
        """Whether healing, bleeding or words that were not read may account for a difference."""
        post, row = self.post, self.post.row(place)
        last, changes = owner.combatant.since_last_figure()
        if lost < 0 and all(change.kind is not Kind.HEALING for change in changes) and owner in self.table.tended:
            self.table.ledger.record(Kind.HEALING, post[place].line, owner.combatant, -lost)
            return True
        # A thread may open on someone who is hurt already.
        first_figure = last is not None and last.kind is Kind.START and all(one.kind is Kind.MISS for one in changes)
        if (first_figure and lost > 0) or (owner in self.unsure and not owner.wounds):
            return True
        if lost == -owner.miscount:
            owner.miscount = 0
            return True
        if owner in self.before_armor and (armor := owner.armor_at(None)) and -lost in armor.value:
            return True
        if lost < 0:
            scaled = post.between(row.start, place).spans("SCALED [^ FIGURE BREAK]{0,3} LOW")
            fell_by = (last.left or 0) - post.value(place) if last else None
            return owner in self.unsure or any(post.value(one.end - 1) == fell_by for one in scaled)
        if self._bled(owner, lost, place) or owner in self.unsure or lost in self.stray:
            return True
        unread = {post.value(at) for at in post.between(row.start - _LOOK_BACK, place).all(_MAY_BE_DAMAGE)}
        if last and {lost, (last.left or 0) - post.value(place)} & unread:
            return True
        return not self._is_struck(owner) and (bool(self.stray) or not _is_status(row))

    def _is_struck(self, owner: Fighter) -> bool:
        _, changes = owner.combatant.since_last_figure()
        return owner is self.marked or any(one.kind is Kind.DAMAGE and one.line >= self.post.line for one in changes)

    def _bled(self, owner: Fighter, lost: int, place: int) -> bool:
        wounds, combatant, row = [wound for wound in owner.wounds if wound.rate], owner.combatant, self.post.row(place)
        if not wounds:
            return row.has("BLEED") and lost <= max(self.table.house.bleeding)  # from a wound that was not read
        fell = lost == combatant.hp
        ways: Iterator[tuple[tuple[int, int], ...]] = islice(product(*map(self._ways_to_bleed, wounds)), _MOST_WAYS)
        if any(row.value(at) == lost and _is_one_rounds(row.sentence(at)) for at in row.all("RATE")):
            ways = (way for way in ways if all(rounds <= 1 for _, rounds in way))
        totals = ((way, sum(rate * rounds for rate, rounds in way)) for way in ways)
        fitting = next((way for way, total in totals if total == lost or (fell and total > lost)), None)
        unhurt = all(change.amount <= 0 for change in combatant.since_last_figure()[1])
        unhurt &= row.has("BLEED") or not row.has("[AMOUNT TAKEN]")
        only_bleeding = unhurt or (row.has("BLEED") and row.has("RATE") and not row.has("[GUARD WOUNDED]"))
        if fitting is None and (not only_bleeding or owner in self.unsure):
            return False
        change = self.table.ledger.record(Kind.DAMAGE, self.post[place].line, combatant, lost)
        for wound, (rate, rounds) in zip(wounds, fitting or [(wound.right_rate, 1) for wound in wounds], strict=True):
            wound.bled += rounds
            wound.costs += Effect.of(change, (wound.right_rate - rate) * rounds) if rate != wound.right_rate else ()
        if fitting is None:
            right = sum(wound.rate for wound in wounds)
            rates = [row.figure(at) for at in row.all("RATE") if row.value(at) == lost]
            stated = rates[0] if rates else Figure(lost, change.line, row.post.speaker)
            self.table.records.append(
                Bleeding(stated, owner.name, [right], wounds[0], [*Effect.of(change, right - lost)])
            )
        return True

    def _ways_to_bleed(self, wound: Wound) -> list[tuple[int, int]]:
        """Each rate and number of rounds that may be counted now."""
        started = wound.round + (wound.bleeds_later or self.table.house.bleeding_starts == "next-round")
        owed = min(max(self.table.round - started + 1 - wound.bled, 0), _MOST_ROUNDS_OWED)
        return [(rate, rounds) for rate in dict.fromkeys((wound.rate, wound.right_rate)) for rounds in range(owed + 1)]

    def bleed(self, place: int, owner: Fighter | None) -> None:
        """A rate that is given apart from its wound, or blood loss with no figure after it."""
        bleeding = [one for one in self.table.cast.fighters if one.wounds]
        owner = owner or (bleeding[0] if len(bleeding) == 1 else None)
        wounds, rate = [wound for wound in owner.wounds if wound.rate] if owner else [], self.post.figure(place)
        ongoing = self.post.at(place + 1, "[^ FIGURE BREAK]{0,4} PER_ROUND")
        counted_later = any(one.owner in (owner, None) for one in statements_in(self.post.since(place)))
        if not owner or not wounds:
            return
        if ongoing:
            legal = _rates_of(wounds)
            wounds[-1].rate = wounds[-1].rate if rate.value in legal else rate.value
            legal += [rate.value] * wounds[-1].tended
            self.table.records.append(Bleeding(rate, owner.name, legal, wounds[0], wounds[-1].costs))
        elif not counted_later or (_is_one_rounds(self.post.sentence(place)) and not self.post.row(place).has("LEFT")):
            self._lose_blood(owner, rate)
        elif self.post.sentence(place).people() == [owner]:
            self._announced[owner] = rate

    def _lose_blood(self, owner: Fighter, rate: Figure) -> None:
        wounds = [wound for wound in owner.wounds if wound.rate]
        legal, change = _rates_of(wounds), self.table.ledger.record(Kind.DAMAGE, rate.line, owner.combatant, rate.value)
        for wound in wounds:
            wound.bled += 1
        costs = [*Effect.of(change, legal[0] - rate.value)]
        self.table.records.append(Bleeding(rate, owner.name, legal, wounds[0], costs))

    def heal(self, place: int, named: list[Fighter]) -> None:
        if len(named) != 1 or not self.post.affirmed(place):
            self.unsure.update(named)
        else:
            self.table.healing.pop(named[0], None)
            self.table.ledger.record(Kind.HEALING, self.post[place].line, named[0].combatant, self.post.value(place))

    def close(self, last_blow: Passage) -> None:
        """A round's closing figures show whether an older wound has bled."""
        for owner, place in self._last_stated.items():
            closing = place >= last_blow.start and _is_status(self.post.row(place))
            for wound in owner.wounds:
                owed = self.table.round - wound.round - wound.bled
                if owed >= 2 - closing and not owner.several and wound.rate and not wound.tended and owner.combatant.hp:
                    wound.bled += owed
                    none = Figure(0, self.post[place].line, self.post.post.speaker)
                    costs = [*Effect.of(owner.combatant.changes[-1], wound.rate * owed)]
                    self.table.records.append(Bleeding(none, owner.name, [wound.rate], wound, costs))


def _rates_of(wounds: list[Wound]) -> list[int]:
    """All of them together first, then each alone."""
    return [sum(wound.rate for wound in wounds), *(one for wound in wounds for one in (wound.rate, wound.right_rate))]


def _is_rounds_of(lost: int, rate: Figure) -> bool:
    return lost >= 0 and (not rate.value or lost % rate.value == 0)


def _is_one_rounds(sentence: Passage) -> bool:
    several = sentence.has("[DURATION ROUNDS ALL]") or sentence.mentions(said.EARLIER)
    return not several and bool(sentence.mentions(said.ONE_ROUNDS_WORTH))


def _is_status(row: Passage) -> bool:
    """A line of nothing but people's hit points."""
    alone = row.at(row.start, "THE? NAME [COLON DASH]? HP? LEFT")
    return (len(row.all("LEFT")) > 1 or bool(alone)) and not row.has("[ROLL GUARD TAKEN AMOUNT]")

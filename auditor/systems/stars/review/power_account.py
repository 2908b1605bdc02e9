"""Each fighter's account of Power points, drawn up once the whole log is read."""

from dataclasses import dataclass, field, replace

from auditor.replay.claims import Correction
from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.records import AbilityCost, Overspend, PowerCount, Reaction, Waiver
from auditor.systems.stars.model.rolls import Said, Throw
from auditor.systems.stars.play.table import PowerNote, Table
from grammars.stars.patterns import Kind

_NEAR = 6
"""Lines within which a spend in a message of its own belongs to a roll."""


@dataclass(slots=True)
class _Move:
    """One roll, or one spend apart from any roll, and all that it may have cost."""

    order: int
    throw: Throw | None = None
    attack: Attack | None = None
    dues: list[tuple[Reaction | AbilityCost, int]] = field(default_factory=list)
    spends: list[PowerNote] = field(default_factory=list)
    denial: PowerNote | None = None
    hinted: bool = False
    """Paying was spoken of beside it."""
    prepaid: int = 0

    @property
    def begins(self) -> int:
        return min([self.order, *(spend.order for spend in self.spends)])

    @property
    def least(self) -> int:
        declared = [spend.figure.value for spend in self.spends if spend.firm]
        return max([self.throw.power if self.throw else 0, *declared])

    @property
    def most(self) -> int:
        rolled, due = self.throw.power if self.throw else 0, sum(cost for _, cost in self.dues)
        rolled = rolled or (self.throw.unnamed if self.throw else 0)
        declared = sum(spend.figure.value for spend in self.spends)
        return max(self.least, declared, rolled + due, rolled + declared if self.throw and not self.throw.exact else 0)


def settle(table: Table, reactions: list[Reaction]) -> None:
    moves: dict[Throw, _Move] = {
        throw: _Move(throw.order, throw) for throw in table.throws if throw.roll.purpose != "discarded"
    }
    for attack in table.attacks:
        for throw in (attack.roll, attack.defense):
            if throw in moves:
                moves[throw].attack = attack
        if attack.ability and attack.roll in moves:
            cost = AbilityCost(attack.ability, table.house.ability_cost, paid=not table.house.ability_cost)
            moves[attack.roll].dues.append((cost, cost.cost))
            table.records.append(cost)
    for reaction in reactions:
        moves[reaction.throw].dues.append((reaction, table.house.reaction_cost))
    by_fighter: dict[Fighter, list[_Move]] = {fighter: [] for fighter in table.power}
    for throw, move in moves.items():
        by_fighter.setdefault(throw.fighter, []).append(move)
    for fighter, own in by_fighter.items():
        _Account(table, fighter).run(_with_spends(table, own, table.power[fighter]))


def _with_spends(table: Table, moves: list[_Move], notes: list[PowerNote]) -> list[_Move | PowerNote]:
    """Gives each spend to the roll that it is for, and puts the rest in order."""
    apart: list[_Move | PowerNote] = []
    at = counted = 0
    for said in notes:
        while at < len(moves) and moves[at].order < said.order:
            at += 1
        if said.kind in (Kind.POWER, Kind.REFILL):
            apart.append(said)
            counted = said.order
            continue
        if said.kind is Kind.SPEND and at:
            _may_top_up(table, moves[at - 1].throw, said)
        near = [
            (affinity, move) for move in moves[max(at - 1, 0) : at + 1] if (affinity := _affinity(table, move, said))
        ]
        move = max(near, key=lambda entry: entry[0])[1] if near else None
        if move and said.kind is Kind.UNPAID:
            move.denial = said
        elif said.kind in (Kind.PAYING, Kind.TOPIC):
            for _, beside in near:
                beside.hinted = True
            if move and _may_buy_a_star(table, move, said):
                move.spends.append(replace(said, figure=replace(said.figure, value=1), firm=False))
        elif move and said.kind is Kind.WAIVER:
            _waive(table, move, said)
        elif move:
            move.spends.append(said)
            if move.order < counted and move.throw and move.throw.message != said.message:
                # A count has closed that roll's account, so this may as well be a fresh spend.
                apart.append(_Move(said.order, spends=[replace(said, firm=False)]))
        elif said.kind is Kind.SPEND:
            apart.append(_Move(said.order, spends=[said]))
    for move in moves:
        _add_stars(table, move)
    return sorted([*moves, *apart], key=lambda entry: entry.order)


def _may_top_up(table: Table, throw: Throw | None, spend: PowerNote) -> None:
    """A spend straight after a roll may be for that one, whichever roll pays for it in the account."""
    if throw and not throw.power and table.apart(throw.line, spend.figure.line) == 1:
        throw.uncounted = max(throw.uncounted, spend.figure.value)


def _may_buy_a_star(table: Table, move: _Move, said: PowerNote) -> bool:
    """Power is spoken of close to a roll that has none in it, or its roller speaks of paying once it is made."""
    throw = move.throw
    if not throw or throw.power or move.spends:
        return False
    after = table.apart(throw.line, said.figure.line)
    if said.kind is Kind.TOPIC:
        return abs(after) <= 2
    return said.order > move.order and said.figure.speaker == throw.speaker and after <= 4


def _add_stars(table: Table, move: _Move) -> None:
    """Power that is spent beside a roll, and not written into it, may still be in its count."""
    throw, adds = move.throw, table.house.paid_power_adds_star if move.dues else "either"
    if throw and move.spends and not throw.power and adds != "never":
        throw.uncounted = max(throw.uncounted, move.most)
        if adds == "always":
            throw.stars, throw.uncounted = throw.stars + move.least, 0


def _waive(table: Table, move: _Move, said: PowerNote) -> None:
    for due, _ in move.dues:
        due.paid = True
    if move.dues and move.throw:
        table.records.append(Waiver(Said(said.figure.line, said.figure.speaker), move.throw))
    move.dues = []


def _affinity(table: Table, move: _Move, said: PowerNote) -> float:
    throw = move.throw
    if not throw or (
        throw.message != said.message
        and abs(table.apart(throw.line, said.figure.line)) > _NEAR * (1 + bool(throw.power or move.dues))
    ):
        return 0
    wanted = throw.power == said.figure.value or (bool(move.dues) and not move.spends)
    return (
        1
        + 3 * (throw.message == said.message)
        + (throw.line == said.figure.line)
        + 2.5 * wanted
        + 0.5 * (move.order > said.order)
    )


class _Account:
    """The least and the most that a fighter can have left."""

    def __init__(self, table: Table, fighter: Fighter) -> None:
        self.table, self.fighter = table, fighter
        self.known = fighter.power
        self.low = self.high = fighter.power.value if fighter.power else 0
        self.owing: list[tuple[Reaction | AbilityCost, int]] = []
        self.since: list[int] = []
        self.slip: PowerCount | None = None
        self.begun = False
        self.overdrawn: int | None = None
        """What there was before the latest spend, if that was more."""

    def run(self, entries: list[_Move | PowerNote]) -> None:
        for index, entry in enumerate(entries):
            if isinstance(entry, _Move):
                self._spend(entry)
            elif entry.kind is Kind.REFILL:
                self._refill(entry)
            else:
                following = next((later for later in entries[index + 1 : index + 4] if isinstance(later, _Move)), None)
                self._count(entry, following)
        self.fighter.power_left = (self.low, self.high) if self.known else None

    def _spend(self, move: _Move) -> None:
        least, most = max(move.least - move.prepaid, 0), max(move.most - move.prepaid, 0)
        pool = Fact(self.high, self.known.source, self.known.line) if self.known else None
        if most:
            self.begun = True
            self.since.append(move.throw.line if move.throw else move.spends[0].figure.line)
        if pool and least > self.high:
            declared = (Said(spend.figure.line, spend.figure.speaker) for spend in move.spends if spend.firm)
            if said := next(declared, move.throw.called_for if move.throw else None):
                self.table.records.append(Overspend(said, self.fighter, least, pool, move.attack))
        self.overdrawn = self.high if pool and least > self.high else None
        paid = max(move.least, move.prepaid)
        for due, cost in move.dues:
            if paid >= cost:
                due.paid, paid = True, paid - cost
            elif move.denial and not move.spends:
                due.proof = Fact(None, Source.STATED, move.denial.figure.line)
            elif pool and self.high < cost:
                due.proof = pool
            else:
                due.paid = bool(move.spends) or move.hinted
                self.owing.append((due, cost))
        self.low, self.high = max(self.low - most, 0), max(self.high - least, 0)

    def _refill(self, said: PowerNote) -> None:
        full = self.fighter.power.value if self.fighter.power else self.high + 9
        gained = said.figure.value
        self.low = min(self.low + gained, max(full, self.low)) if said.firm else self.low
        if gained and not self.begun:
            self.low = 0  # Nobody is given Power back who has all of it.
        self.high = self.high + gained if gained else max(full, self.high)
        self.owing = []

    def _count(self, said: PowerNote, following: _Move | None) -> None:
        left, line = said.figure.value, said.figure.line
        if left and left == self.overdrawn:
            return  # `You only have 2`
        declared = following is not None and following.begins < said.order
        if self.known and (self.begun or declared or left >= self.high or (following and following.most)):
            ahead = (
                following.most - following.prepaid
                if following
                and (declared or (following.throw and self.table.apart(line, following.throw.line) < _NEAR))
                else 0
            )
            firm = (
                [spend.figure.value for spend in following.spends if spend.firm and spend.order < said.order]
                if following
                else []
            )
            due = max(max(firm, default=0) - following.prepaid, 0) if following and said.left else 0
            legal = set(range(max(self.low - ahead, 0), max(self.high - due, 0) + 1))
            if left in legal or (not self.begun and not declared and left < self.high):
                self.table.right_counts.append((self.fighter, line, f"{left} PP left."))
                paid = self._pay_what_is_owed(self.high - due - left, line) if self.begun else 0
                if following and (declared or left >= self.high - ahead):
                    following.prepaid += (
                        min(max(self.high - paid - left, 0), ahead) if declared or left < self.low else 0
                    )
            elif not said.firm and not self._puts_right(left, legal):
                # Nobody is accused of a figure that may not be a count, nor of spending what it would give them.
                full = self.fighter.power.value if self.fighter.power else 0
                self.high = left if self.high < left <= full and not declared else self.high
                return
            else:
                self._miscount(said, legal)
                if following and declared:
                    following.prepaid = following.most
        elif not self.known and following and declared and said.left:
            following.prepaid = max([following.least, *(spend.figure.value for spend in following.spends)])
        if self.known or said.firm:
            confirms = self.known.source if self.known and self.low == self.high == left else Source.INFERRED
            self.known, self.low, self.high = Fact(left, Source.STATED if said.firm else confirms, line), left, left
            self.fighter.power = self.fighter.power or (self.known if not self.begun and not declared else None)
            self.owing, self.since, self.begun = [], [], True

    def _pay_what_is_owed(self, spare: int, line: int) -> int:
        paid = 0
        for due, cost in self.owing:
            due.paid = spare - paid >= cost
            paid += cost * due.paid
            due.proof = None if due.paid or not self.known else Fact(None, max(self.known.source, Source.STATED), line)
        return paid

    def _puts_right(self, left: int, legal: set[int]) -> bool:
        """Whether a count goes on from what the last wrong one should have been."""
        return self.slip is not None and left - max(legal) == max(self.slip.legal) - self.slip.figure.value

    def _miscount(self, said: PowerNote, legal: set[int]) -> None:
        slip, left = self.slip, said.figure.value
        if slip and self._puts_right(left, legal):
            what = f"{self.fighter.name}'s Power was put back to {left}"
            self.table.corrections.append(
                Correction(
                    slip.figure, slip.figure.line, said.figure.line, self.fighter.name, slip.figure.speaker, what
                )
            )
            self.slip = None
        elif self.known and (self.since or not said.amends):
            self.slip = PowerCount(said.figure, self.fighter, self.known, legal, self.since)
            self.table.records.append(self.slip)
        for due, _ in self.owing:
            due.paid = True

"""What came of one exchange: the level that landed, the damage after armor, and the wound."""

from dataclasses import dataclass

from auditor.replay.claims import Quotation, WrittenSum
from auditor.replay.facts import UNKNOWN, Figure
from auditor.replay.ledger import UNBOUNDED, Change, Effect, Kind, Standing
from auditor.replay.result import ActionRecord
from auditor.systems.brp import tables
from auditor.systems.brp.attacks import Attack, record_damage, record_spot
from auditor.systems.brp.checks import Check, Use
from auditor.systems.brp.exchanges import Exchange
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.hit_points import Counter, Statement, statements_in
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import CoveredHit, CriticalChoice, KeepingOff, Knockback, Outcome, Said, Soak
from auditor.systems.brp.table import Table
from auditor.systems.brp.tables import Success
from auditor.systems.brp.throws import Spot, read_damage, read_spot
from grammars.brp import declarations as said
from grammars.brp.cues import Cue
from grammars.sums import Sum, Term

_RAW = "[AMOUNT TAKEN RESULT TERM]"


@dataclass(eq=False)
class Blow:
    exchange: Exchange
    attack: Attack | None
    defenses: list[Check]
    """Each roll that may be the one that met it."""
    round: int
    encounter: int | None
    amended: bool = False
    part: str | None = None
    raw: int | None = None
    taken: Figure | None = None
    change: Change | None = None

    @property
    def words(self) -> Passage:
        return self.exchange.words

    @property
    def check(self) -> Check | None:
        return self.attack.check if self.attack else self.exchange.attack

    @property
    def due(self) -> set[Success]:
        """The levels that may land; empty where the rolls do not tell."""
        guards = [level for defense in self.defenses for level in defense.played or tuple(Success)]
        if not self.defenses:
            guards = [Success.FAILURE, *[Success.SUCCESS, Success.SPECIAL] * bool(self.words.has("[GUARDING STOPPED SHIELD]") or self.words.mentions(said.LOWERED))]
        return tables.landing(self.check.played, guards) if self.check else set()

    def surely_on(self, defender: Fighter, statement: Statement | None, lost: int | None) -> bool:
        """Whether the words leave no doubt of who was hurt."""
        words, exchange = self.words, self.exchange
        named = defender in words.until(words.sentence(exchange.damage_at or words.start).end).people()
        return named or exchange.named or exchange.attack is not None or bool(statement and self.taken and lost == self.taken.value)

    def said_of(self, fighter: Fighter | None, line: int | None = None) -> Said:
        return Said(line or self.words.line, self.words.post.speaker, fighter.name if fighter else self.words.post.speaker)

    def record(self) -> ActionRecord:
        exchange, words = self.exchange, self.words
        attacker = exchange.attacker.name if exchange.attacker else "Someone"
        on = f" {exchange.defender.name}" if exchange.defender else ""
        result = f"{self.taken.value} damage" + f" to the {self.part}" * bool(self.part) if self.taken else "no damage"
        checks = filter(None, (exchange.attack, exchange.defense, *exchange.others))
        return ActionRecord(
            line=words.line,
            lines=sorted({words[at].line for at in range(words.start, words.end)}),
            encounter=self.encounter,
            round=self.round,
            actor=attacker,
            speaker=words.post.speaker,
            kind="attack",
            target=exchange.defender.name if exchange.defender else None,
            weapon=self.attack.arm.name if self.attack and self.attack.arm else None,
            rolls=sorted({check.die.line for check in checks}),
            claims={name: value for name, value in (("damage", self.raw), ("taken", self.taken and self.taken.value), ("location", self.part)) if value is not None},
            summary=f"{attacker} attacks{on}: {result}.",
        )


def resolve(blow: Blow, statement: Statement | None, counter: Counter, table: Table) -> None:
    """`statement` is the next figure given for the defender's hit points in this exchange."""
    attack, defender, words = blow.attack, blow.exchange.defender, blow.words
    posted = attack.thrown.total.value if attack and attack.thrown and attack.thrown.total else None
    lowered = bool(blow.check and blow.due and max(blow.due) < max(blow.check.played))
    _locate(blow, table)
    thrown = read_damage(words) if words.has("DIE") else None
    if thrown and attack:
        thrown.open_ended |= posted is not None
        levels = blow.due | (blow.check.played if blow.check and posted is None else set())
        attack.damage = record_damage(attack, thrown, words.post.speaker, levels, table) if posted is None or thrown.total else attack.damage
    table.use(thrown.rolls if thrown else [], "damage")
    own = thrown.total.value if thrown and thrown.total else None
    blow.raw = own if own is not None else None if lowered and thrown else posted
    running = defender.combatant.hp if defender else None
    if statement and statement.before is not None and running is None and defender:
        table.ledger.settle(defender.combatant, running := statement.before, words[statement.place].line)
    lost = running - statement.left if statement and running is not None and statement.left else None
    guards = [at for at in words.all("GUARD") if not words.supposed(at)]
    stopped = _through_armor(blow, guards, table) if guards else _without_armor(blow, statement, lost, lowered, counter)
    if defender:
        spare = min((blow.raw or 0) - (stopped or 0), 0) if blow.taken and not blow.taken.value else 0
        kind, amount = (Kind.DAMAGE, blow.taken.value + spare) if blow.taken else (Kind.MISS, 0)
        source = blow.exchange.attacker.combatant if blow.exchange.attacker else None
        blow.change = table.ledger.record(kind, blow.taken.line if blow.taken else words.line, defender.combatant, amount, source)
        blow.change.standing = Standing.CHECKED if blow.check and (thrown or posted is not None or not blow.taken) else Standing.DM_WORD
        _bear(blow, blow.change)
    elif blow.taken:
        counter.stray.append(blow.taken.value)
    _record_choice(blow, stopped, table)
    outcome = _record_outcome(blow, posted, bool(thrown), table)
    if blow.taken and defender:
        if guards and not thrown and not lowered:
            _record_quotation(blow, guards[0], table)
        if stopped is not None and blow.surely_on(defender, statement, lost):
            _record_soak(blow, defender, stopped, outcome, table)
        _record_circumstances(blow, defender, table)


def _bear(blow: Blow, change: Change) -> None:
    if blow.attack:
        blow.attack.landed_as(change)
    for check in filter(None, (blow.check, *blow.defenses[:1])):
        check.change = change
        for record in filter(None, (check.rerolled, check.misquoted)):
            gained = check is blow.check and change.amount > 0 and check.succeeded is not None
            record.effects = Effect.undoing(change) if gained else record.effects


def _locate(blow: Blow, table: Table) -> None:
    attack, told = blow.attack, read_spot(blow.words, table.house)
    posted = attack.spot if attack else None
    if told and told.die and not (posted and posted.roll and told.roll and posted.roll.value == told.roll.value):
        table.use([told.die], "location")
        if attack:
            attack.picks_location |= blow.words.says(said.CHOOSES_LOCATION)
            record_spot(attack, told, table)
    elif attack and told and told.parts and posted and posted.roll and blow.words.has("[GUARD TAKEN]") and blow.exchange.named and not blow.amended:
        chosen = blow.check and Success.CRITICAL in blow.check.played
        if not any(one.endswith(told.parts[0]) for one in posted.parts) and not chosen:
            parts = [blow.words[at].meaning for at in blow.words.all("PART")]
            record_spot(attack, Spot(told.line, told.speaker, parts, Figure(posted.roll.value, told.line, told.speaker)), table)
    parts = [*(told.parts if told else ()), *(posted.parts if posted else ())]
    blow.part = next((part for part in parts if part.endswith(parts[0]) and " " in part), parts[0]) if parts else None


def _through_armor(blow: Blow, guards: list[int], table: Table) -> int:
    """`7 - 4 armour = 3`. Gives what the armor stopped."""
    words, first = blow.words, guards[0]
    after = words.since(first).first("TAKEN")
    layers = [at for at in guards if at < (after or first + 1) and words.sentence(first).end > at]
    stopped = sum(map(words.value, layers if words.after(layers[-1], "[MINUS LESS AND]") else layers[:1]))
    before = words.until(first).last(_RAW)
    if before is not None and not (words.cue(before) == Cue.TERM and blow.raw is not None):
        joined = words.sentence(first).start <= before
        if blow.raw is None or (joined and not words.after(before, "TAKES") or words.value(before) - stopped >= 0 and words.value(before) + stopped != blow.raw and joined):
            blow.raw = words.value(before)
    if after is None and blow.raw is not None:
        said_first = [at for at in words.until(first).all("[TAKEN AMOUNT]") if at != before or words.value(at) != blow.raw]
        after = next((at for at in said_first if words.value(at) == blow.raw - stopped), None)
        after = words.since(first).first("AMOUNT") if after is None else after
    if after is not None:
        blow.taken = words.figure(after)
    elif blow.raw is not None:
        blow.taken = Figure(max(blow.raw - stopped, 0), words[first].line, words.post.speaker)
    if after is not None and blow.raw is not None and before is not None and words.value(before) == blow.raw and before < after and blow.attack:
        written = Sum((Term(blow.raw, before), Term(-stopped, first)), words.value(after), after, strict=True)
        if words.after(first, "[MINUS LESS DASH ABSORBS TAKES] OWNED?") and not words.between(before, after).has("[SCALED PLUS]") and not words.mentions(said.IGNORES_ARMOR):
            blow.attack.add(WrittenSum(written, words.figure(after), blow.attack.fighter.name), table)
    return stopped


def _without_armor(blow: Blow, statement: Statement | None, lost: int | None, lowered: bool, counter: Counter) -> int | None:
    """No armor figure is given, so tell from the hit points whether a number is before armor or after it."""
    words, defender = blow.words, blow.exchange.defender
    places = [at for at in words.all("TAKEN") or words.all("AMOUNT") if words.affirmed(at)]
    armor = defender.armor_at(blow.part) if defender else None
    raw, told = blow.raw, words.value(places[-1]) if places else None
    if places and words.cue(places[-1]) == Cue.TAKEN and (before := words.until(places[-1]).last("[AMOUNT TAKEN]")) is not None:
        raw = blow.raw = words.value(before) if words.value(before) >= words.value(places[-1]) else raw
    where = words[places[-1] if places else statement.place if statement else words.start].line
    plainly = bool(places) and words.has("TAKEN") and (not words.has("ARMOR") or words.has("TAKEN THROUGH")) or bool(words.mentions(said.IGNORES_ARMOR))
    if told is not None and told != raw and (raw is not None or plainly or lost == told or not armor):
        blow.taken = words.figure(places[-1])
        if lost not in (None, told) and not plainly and defender:
            counter.unsure.add(defender)
        return None if raw is None or lowered or (lost != told and not plainly) or told > raw else raw - told
    raw = blow.raw = raw if told is None else told
    if raw is None or (told is None and not words.has("DIE") and (lowered or not lost)):
        if defender and (not blow.due or max(blow.due)) and not words.has("STOPPED"):
            counter.unsure.add(defender)
        return None
    if lost == raw or (plainly and (lost is None or not armor or raw - lost not in armor.value)):
        blow.taken = words.figure(places[-1]) if places else Figure(raw, where, words.post.speaker)
        return 0
    if armor and lost is not None and raw - lost not in armor.value and len(armor.value) == 1:
        lost = max(raw - min(armor.value), 0)
    elif lost is None or not 0 <= lost <= raw:
        lost = max(raw - min(armor.value), 0) if armor else raw
        counter.unsure.update(filter(None, [defender]))
    blow.taken = Figure(lost, where, words.post.speaker)
    return None


def _record_quotation(blow: Blow, guard: int, table: Table) -> None:
    attack, words = blow.attack, blow.words
    place = words.until(guard).last(_RAW)
    if not (attack and attack.thrown and attack.thrown.total and attack.thrown.rolls and attack.damage) or place is None:
        return
    reworked = blow.amended or attack.damage.wrong or words.until(guard).has("[PLUS MAX SCALED BONUS SPECIAL CRITICAL]") and words.value(place) > attack.thrown.total.value
    misadded = any(not written.adds_up() for written, _ in attack.thrown.sums)
    if blow.exchange.named and not reworked and not misadded and words.value(place) == blow.raw and not words.mentions(said.LOWERED) and not words.mentions(said.PUTS_RIGHT):
        effects = Effect.of(blow.change, attack.thrown.total.value - words.value(place))
        table.records.append(Quotation(words.figure(place), attack.thrown.total.value, attack.thrown.rolls[-1], attack.fighter.name, effects))


def _record_outcome(blow: Blow, posted: int | None, rolled_afresh: bool, table: Table) -> Outcome | None:
    words, check, due, attack = blow.words, blow.check, blow.due, blow.attack
    defender = blow.exchange.defender
    if not check or not due or blow.amended or check.misquoted or any(defense.misquoted for defense in blow.defenses):
        return None
    hits = {Success.SUCCESS, Success.SPECIAL, Success.CRITICAL}
    if blow.taken:
        if words.says(said.UNDEFENDED) or words.mentions(said.UNDEFENDED) or (attack and attack.arm and attack.arm.missile and all(one.use is not Use.DODGE for one in blow.defenses)):
            due = due | {level for level in check.played if level > 0}
        given = hits
        if max(check.played) > max(due) > 0 and attack and attack.damage:
            given = _level_given(blow, attack, posted, rolled_afresh)
        line = blow.taken.line
    else:
        stops = [at for at in words.all("STOPPED | ABSORBS (?= THE ) | GUARDING (?= [BREAK HIM HE THE OF JUST] )") if not words.clause(at).since(at).mentions(said.IN_VAIN) and words.affirmed(at) and not words.after(at, "[FAILURE MISS] [HIS TO A THE]? | [PAST THROUGH] OWNED?")]
        excused = words.has("[ARMOR AMOUNT TAKEN] | FOR LOW") or (defender and any(one.owner in (defender, None) and one.left != defender.combatant.hp for one in statements_in(words))) or words.mentions(said.COVER) or words.mentions(said.KEEPS_OFF) or (attack and attack.intent.keeps_off) or (defender and defender.covered)
        failed = words.has("GUARDING JUST? [FAILURE MISS] | [FAILURE MISS] [HIS TO A THE]? GUARDING")
        if not stops or excused or failed or not blow.defenses:
            return None
        given, line = {Success.FAILURE}, words[stops[-1]].line
    armor = defender.armor_at(blow.part) if defender else None
    least, most = _normal_damage(attack, table)
    through = (max(least - max(armor.value), 0), max(most - min(armor.value), 0)) if armor else (0, most)
    sure = blow.exchange.named or blow.exchange.attack is check
    outcome = Outcome(blow.said_of(blow.exchange.attacker, line), check, next(iter(blow.defenses), None), due, given, blow.change, through, (check.known_by, None if sure else UNKNOWN))
    table.records.append(outcome)
    return outcome


def _normal_damage(attack: Attack | None, table: Table) -> tuple[int, int]:
    if attack and attack.damage and not attack.damage.special_allowed and attack.damage.thrown.total:
        return attack.damage.thrown.total.value, attack.damage.thrown.total.value
    fits = [fit for formula in attack.armament(table).formulas(special=False) for fit in formula.fits([])] if attack else []
    return min((fit.low for fit in fits), default=0), max((fit.high for fit in fits), default=UNBOUNDED)


def _level_given(blow: Blow, attack: Attack, posted: int | None, rolled_afresh: bool) -> set[Success]:
    """The defense has lowered the level: was the blow still played at the level rolled?"""
    damage, words, due = attack.damage, blow.words, blow.due
    rolled = max(blow.check.played) if blow.check else Success.SPECIAL
    if damage is None or blow.raw is None:
        return due
    if max(due) is Success.SPECIAL:
        keeps_choice = attack.ignores_armor and blow.taken is not None and blow.taken.value == blow.raw and bool(words.mentions(said.IGNORES_ARMOR))
        lowered_twice = words.says(said.AS_NORMAL) and Success.SUCCESS not in due
        return {rolled} if keeps_choice else {Success.SUCCESS} if lowered_twice else due
    special_damage = damage.thrown.special or damage.special_due
    if damage.armament.known:
        as_normal = damage.explains(blow.raw, special=False)
        special_damage = not as_normal and (blow.raw == posted and not rolled_afresh or damage.explains(blow.raw, special=True) and posted is None)
        least, most = min(fit.low for formula in damage.armament.formulas(special=False) for fit in formula.fits([])), max(fit.high for formula in damage.armament.formulas(special=False) for fit in formula.fits([]))
        special_damage = special_damage and not (words.says(said.LOWERED) and least <= blow.raw <= most)
    else:
        special_damage = special_damage and blow.raw == posted and not words.says(said.LOWERED)
    return {rolled} if special_damage else due


def _record_choice(blow: Blow, stopped: int | None, table: Table) -> None:
    """The GM gives a critical both benefits, where its player did not ask for both."""
    attack, words, defender = blow.attack, blow.words, blow.exchange.defender
    if not (Success.CRITICAL in blow.due or (not blow.due and words.has("CRITICAL"))) or (attack and attack.ignores_armor and attack.picks_location):
        return
    armor = defender.armor_at(blow.part) if defender else None
    told = [at for at in words.affirms(said.CHOOSES_LOCATION) if not words.sentence(at).mentions(said.INSTEAD)]
    waived = [at for at in words.affirms(said.IGNORES_ARMOR) if words.cue(at) != Cue.NOT and not words.sentence(at).mentions(said.INSTEAD)]
    bare = stopped == 0 and armor is not None and min(armor.value) > 0
    if (told or (attack and attack.picks_location)) and (bare or (waived and not stopped)):
        line = words[max(told + waived)].line if told or waived else blow.taken.line if blow.taken else words.line
        table.records.append(CriticalChoice(blow.said_of(blow.exchange.attacker, line), True, True, True, min(armor.value) if armor else None, blow.change))


def _record_soak(blow: Blow, defender: Fighter, stopped: int, outcome: Outcome | None, table: Table) -> None:
    attack, armor, taken = blow.attack, defender.armor_at(blow.part), blow.taken
    if taken is None or blow.raw is None:
        return
    if armor is None:
        table.lack(defender, ("armor",), "their armor", "armor = 3")
        return
    due = blow.due
    critical = Success.CRITICAL in due or (not due and blow.words.has("CRITICAL"))
    picks = bool(attack and attack.picks_location) or blow.words.says(said.CHOOSES_LOCATION)
    ignored: bool | None = False
    if critical:
        ignored = True if attack and attack.ignores_armor and not picks and due == {Success.CRITICAL} and blow.defenses else None
        for record in attack.bearing if attack else ():
            if isinstance(record, CriticalChoice):
                record.armor = min(armor.value) - stopped
    echo = outcome is not None and outcome.given == {Success.CRITICAL} != outcome.due
    extra = stopped > max(armor.value) and blow.words.sentence(blow.exchange.guard_at or blow.words.start).mentions(said.EXTRA_PROTECTION)
    unread = {blow.words.value(at) for at in blow.words.since(blow.exchange.damage_at or 0).all("LOW")}
    if not echo and not extra and not any({points, blow.raw - points} & unread for points in armor.value):
        table.records.append(Soak(taken, defender.name, blow.part, blow.raw, stopped, armor, ignored, blow.change, taken))


def _record_circumstances(blow: Blow, defender: Fighter, table: Table) -> None:
    attack, taken, words, change = blow.attack, blow.taken, blow.words, blow.change
    if taken is None or change is None:
        return
    where = blow.said_of(blow.exchange.attacker, taken.line)
    if defender.covered and blow.part and taken.value and all(part in defender.covered.value for part in tables.REGIONS if " " in part and part.endswith(blow.part) or part == blow.part and part in tables.VITAL):
        flanked = attack is not None and (attack.intent.moves and not (attack.arm and attack.arm.missile))
        if not flanked:
            table.records.append(CoveredHit(where, blow.part, defender.covered, change))
    if attack and blow.check and attack.intent.keeps_off:
        table.records.append(KeepingOff(where, blow.check, taken.value, change))
    knocks = words.says(said.KNOCKBACK) or bool(attack and attack.arm and attack.arm.listed and attack.arm.listed.special == ["knockback"])
    if knocks and blow.due and min(blow.due) >= Success.SPECIAL and defender.combatant.hp != 0:
        rest = words.post.whole.since(words.start)
        table.records.append(Knockback(blow.said_of(defender, taken.line), bool(words.since(words.first("[GUARD TAKEN AMOUNT]") or 0).mentions(said.FALL) or rest.has("[CON STUN]"))))

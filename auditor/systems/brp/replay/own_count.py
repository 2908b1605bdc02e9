"""Players who keep their own count: marking off a blow that the GM left to them, and healing."""

from auditor.replay.claims import WrittenSum
from auditor.replay.ledger import Kind
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.events import Soak
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.hit_points import Counter, statements_in
from auditor.systems.brp.replay.table import Table
from grammars.sums import Sum, Term

_HEALED = "HEALS [^ FIGURE BREAK]{0,4} DIE [^ BREAK]{0,20}? [TERM RESULT] (?! [PLUS EQUALS] ) | HEALED"
_RECENT = 40


def mark_off(post: Passage, fighter: Fighter, table: Table) -> int:
    """Gives the place at which the rest of the post starts."""
    rolled = post.first("[ROLL CHANCE DIE]")
    words = post if rolled is None else post.until(post.sentence(rolled).start)
    if afterwards := None if words.has("[GUARD TAKEN LEFT]") else post.search("ME TAKES [OWNED ALL]{0,2} TAKEN"):
        words = post.row(afterwards.start()).since(afterwards.start())
    last = words.last("[GUARD TAKEN LEFT]")
    if last is None or words.has("ASK") or (blow := _uncounted_blow(fighter, table)) is None:
        return post.start
    worked_by_the_gm = blow.words.has("GUARD | TAKEN THROUGH | ARMOR [^ BREAK]{0,5} TAKES TAKEN")
    worked = worked_by_the_gm or _take_armor_off(blow, words, fighter, table)
    for statement in statements_in(words)[:1]:
        if statement.owner in (None, fighter) and (worked or statement.left == fighter.combatant.hp):
            Counter(words, table, marked=fighter).state(statement, fighter)
    rest = words.sentence(last)
    return post.start if afterwards or words.until(rest.end).has("[INTENT ATTACK MOVE]") else rest.end


def mark_off_blood(post: Passage, fighter: Fighter, table: Table) -> None:
    """`1 more for blood loss, which puts me on 5`."""
    for at in post.all("RATE") if fighter.wounds else ():
        sentence = post.sentence(at)
        if sentence.has("BLEED") and sentence.affirmed(at) and set(sentence.people()) <= {fighter}:
            counter = Counter(sentence, table)
            for statement in statements_in(sentence.since(at))[:1]:
                counter.bleed(at, fighter)
                counter.state(statement, fighter)


def _uncounted_blow(fighter: Fighter, table: Table) -> Blow | None:
    _, changes = fighter.combatant.since_last_figure()
    blows = (one for one in reversed(table.actions[-_RECENT:]) if isinstance(one, Blow))
    return next((blow for blow in blows if blow.taken and blow.change in changes), None)


def _take_armor_off(blow: Blow, words: Passage, fighter: Fighter, table: Table) -> bool:
    guard, place = words.first("GUARD"), words.last("TAKEN")
    if place is None or blow.raw is None or blow.change is None:
        return False
    blow.taken = taken = words.figure(place)
    blow.change.amount, stopped = taken.value, blow.raw - taken.value if guard is None else words.value(guard)
    written = Sum((Term(blow.raw, 0), Term(-stopped, 1)), taken.value, place, strict=True)
    table.records.append(WrittenSum(written, taken, fighter.name, blow.change))
    if armor := fighter.armor_at(blow.part):
        ignored = None if blow.may_be_critical else False
        table.records.append(Soak(taken, fighter.name, blow.part, blow.raw, stopped, armor, ignored, blow.change))
    return True


def note_healing(post: Passage, healer: Fighter, table: Table) -> None:
    """It counts once someone says where it leaves the patient."""
    found = post.search(_HEALED)
    if found is None or not post.affirmed(found.start()):
        return
    statement = next(iter(statements_in(post.since(found.end()))), None)
    others = [one for one in post.people() if not one.npc and one is not healer]
    patient = (statement and statement.owner) or (others[0] if len(others) == 1 else healer)
    table.healing[patient] = post.value(found.end() - 1)
    if statement and (statement.owner or not others):
        table.ledger.record(Kind.HEALING, post[found.start()].line, patient.combatant, table.healing.pop(patient))
        Counter(post, table, marked=patient).state(statement, patient)

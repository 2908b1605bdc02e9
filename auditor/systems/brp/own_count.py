"""A player marking off a blow that the GM left them to work out."""

from auditor.replay.claims import WrittenSum
from auditor.replay.ledger import Kind
from auditor.systems.brp.blows import Blow
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.hit_points import Counter, statements_in
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import Soak
from auditor.systems.brp.table import Table
from grammars.sums import Sum, Term


def note_healing(post: Passage, healer: Fighter, table: Table) -> None:
    """It counts once someone says where it leaves the patient."""
    found = post.search("HEALS [^ FIGURE BREAK]{0,4} DIE [^ BREAK]*? [TERM RESULT] (?! [PLUS EQUALS] ) | HEALED")
    if found is None or not post.affirmed(found.start()):
        return
    healed = post.value(found.end() - 1)
    statement = next(iter(statements_in(post.since(found.end()))), None)
    others = [one for one in post.people() if not one.npc and one is not healer]
    patient = (statement and statement.owner) or (others[0] if len(others) == 1 else healer)
    table.healing[patient] = healed
    if statement and (statement.owner or not others):
        table.ledger.record(Kind.HEALING, post[found.start()].line, patient.combatant, table.healing.pop(patient))
        Counter(post, table, marked=patient).state(statement, patient)


def mark_off(post: Passage, fighter: Fighter, table: Table) -> int:
    """Gives the place at which the rest of the post starts."""
    blow = next((one for one in reversed(table.actions[-40:]) if isinstance(one, Blow) and one.exchange.defender is fighter and one.taken), None)
    _, changes = fighter.combatant.since_last_figure()
    words = post.until(post.sentence(rolled).start if (rolled := post.first("[ROLL CHANCE DIE]")) is not None else post.end)
    if not (blow and blow.change and blow.change in changes and words.has("[GUARD TAKEN LEFT]")) or words.has("ASK"):
        return post.start
    guard, taken = words.first("GUARD"), words.last("TAKEN")
    if taken is not None and blow.raw is not None and not blow.words.has("GUARD"):
        blow.taken, blow.change.amount = words.figure(taken), words.value(taken)
        stopped = blow.raw - words.value(taken) if guard is None else words.value(guard)
        written = Sum((Term(blow.raw, 0), Term(-stopped, 1)), words.value(taken), taken, strict=True)
        table.records.append(WrittenSum(written, blow.taken, fighter.name, blow.change))
        if armor := fighter.armor_at(blow.part):
            ignored = None if blow.words.has("CRITICAL") else False
            table.records.append(Soak(blow.taken, fighter.name, blow.part, blow.raw, stopped, armor, ignored, blow.change, blow.taken))
    counter = Counter(words, table, marked=fighter if taken is not None or blow.words.has("GUARD") else None)
    for statement in statements_in(words)[:1]:
        if statement.owner in (None, fighter) and (counter.marked or statement.left == fighter.combatant.hp):
            counter.state(statement, fighter)
    return words.sentence(words.last("[GUARD TAKEN LEFT]") or words.start).end

"""Whose Defense DC a figure is, and whether it is set against a strike."""

from auditor.systems.rankdice.purposes import CHECK
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.replay import contests, owners, stats
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Table
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

_OF_A_TASK = Shape("DC NUMBER (?:FOR THE WORD $|TO WORD|TALK YOU)")
_POSSIBLE = range(1, 31)


def hear_dc(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if role is Role.DC and (value not in _POSSIBLE or "becomes" in sentence.words[index : index + 2]):
        return False
    if contests.hear_opposing_total(table, sentence, index, value) or _is_no_standing_dc(table, sentence, value):
        return True
    if attack := _attack_meant(table, sentence, index, role):
        stats.state_against(table, sentence, attack, value)
    elif role is Role.DC or (sentence.by_dm and w.NEED in sentence.shape and not _declares_an_attack(sentence)):
        of_another = any(letter in sentence.shape[:index] for letter in w.IT + w.YOU + w.NAME)
        if sentence.by_dm or not of_another or owners.named_subject(table, sentence, index) in sentence.seat.fighters:
            for fighter in owners.owners_of(table, sentence, index, "defense_dc", value):
                stats.state_dc(table, sentence, fighter, value)
    return True


def _is_no_standing_dc(table: Table, sentence: Sentence, value: int) -> bool:
    """It is what a check must reach, the DC of a grapple, or no DC at all."""
    seat, latest = sentence.seat, table.latest
    if w.CHECK in sentence.shape or (table.call and table.call.line == sentence.line) or value not in _POSSIBLE:
        return True
    if sentence.by_dm and _OF_A_TASK.search(sentence.shape):
        return True
    if sentence.by_dm:
        grappling = bool(table.holds) or (latest is not None and latest.is_special(Special.GRAPPLE))
        return grappling and value == table.scene.house.base_dc
    check = seat.check if w.ME not in sentence.shape and seat.check and seat.check.roll is seat.last_roll else None
    return check is not None and check.purpose == CHECK and (latest is None or latest.line < check.line)


def _declares_an_attack(sentence: Sentence) -> bool:
    intent = sentence.seat.intent
    return intent is not None and intent.line == sentence.line and intent.target is not None


def _attack_meant(table: Table, sentence: Sentence, index: int, role: Role) -> Attack | None:
    """The attack in hand, if the figure is what its strike has to reach."""
    attack = table.latest
    if attack is None or attack.tick != table.tick or attack.confirmed:
        return None
    if table.call and table.call.rolled and (attack.call or attack.total):
        return None  # Checks have been rolled since it was settled.
    against = role is Role.AGAINST and _is_being_called(sentence, attack) and not _declares_an_attack(sentence)
    if attack is not sentence.seat.attack:
        calls_it = sentence.by_dm and not attack.total and sentence.has(w.HIT + w.MISS)
        return (
            attack if against or (calls_it and owners.named_subject(table, sentence, index) is attack.actor) else None
        )
    if sentence.by_dm:
        undecided = not (attack.total or attack.fumble or attack.call)
        return attack if undecided or role is Role.AGAINST or attack.last_line == sentence.line else None
    return attack if against or not _speaks_of_self(table, sentence, index, role, attack) else None


def _speaks_of_self(table: Table, sentence: Sentence, index: int, role: Role, own: Attack) -> bool:
    """A player whose strike is settled may be giving their DC for the next attack on them."""
    if sentence.has(w.HIT + w.MISS) and w.ME not in sentence.shape:
        return False
    threatened = any(seat.intent and seat.intent.declared for seat in table.seats.values() if seat is not sentence.seat)
    if role is Role.DC and own.last_line < sentence.line and (own.call or threatened):
        return not sentence.has(w.IT + w.YOU + w.NAME)
    return w.ME in sentence.shape[max(index - 4, 0) : index]


def _is_being_called(sentence: Sentence, attack: Attack) -> bool:
    """Once its damage is known, `16 against 14` is about an attack only if 16 was its strike."""
    return attack.total is None or (attack.strike is not None and str(attack.strike.value) in sentence.words)

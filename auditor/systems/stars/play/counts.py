"""Counts of stars: which are rolls, and which only go over a roll that is already made."""

from itertools import pairwise

from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose, Throw
from auditor.systems.stars.play import attacks, defenses, shields, throws
from auditor.systems.stars.play.declarations import roller_of
from auditor.systems.stars.play.purposes import declared_for, purpose_of
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line, Role
from auditor.systems.stars.reading.small_talk import HINTS, is_strange
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase, retracts

_MOST_STARS = 12
_RETOLD = 6
"""Lines within which a roll is told again."""
_IN_A_ROW = frozenset({",", "and", "&", "then", "(", ")"})
_AS_A_RESULT = (":", "(", "->")


def stars(table: Table, line: Line, phrase: Phrase) -> None:
    count, fighter = throws.count_of(phrase, table.house), roller_of(table, line, phrase)
    if roller := _next_in_a_row(table, line, phrase):
        attacked = defenses.awaiting(table, roller, declared=False)
        throws.roll(table, line, phrase, roller, count, Purpose.DEFENSE if attacked else Purpose.ATTACK)
        return
    if not table.dice_of(line, fighter):
        talk = phrase.supposed or (phrase.negated and count > 0) or ("loose" in phrase.parts and not table.throws)
        talk = talk or _is_a_rating(line, phrase)
        if (talk and "faces" not in phrase.parts) or _retells(table, line, phrase, fighter, count):
            return
    throws.roll(table, line, phrase, fighter, count, purpose_of(table, line, phrase, fighter))


def _next_in_a_row(table: Table, line: Line, phrase: Phrase) -> Fighter | None:
    """In the GM's `they attack: 1 star, 2 stars and 1 star`, each count is of the next creature."""
    row = [] if line.own else [phrase, *line.beside(phrase, Kind.STARS)]
    row.sort(key=lambda roll: roll.at)
    if len(row) < 2 or not all(_IN_A_ROW.issuperset(line.marked.words[a.end : b.at]) for a, b in pairwise(row)):
        return None
    place = row.index(phrase)
    named = list(dict.fromkeys(m.fighter for m in line.mentions if m.fighter.npc and m.phrase.kind is Kind.NAME))
    if len(named) == len(row):
        heroes = [m for m in line.mentions if not m.fighter.npc and m.phrase.kind is Kind.NAME]
        if len(heroes) == len(row):
            table.plans[named[place]].target = heroes[place]
        return named[place]
    struck = [attack.target for attack in table.in_play if defenses.is_unanswered(attack)]
    if len(struck) == len(row) - place and not named:
        return struck[0]
    return roller_of(table, line, phrase) if table.crowded and not struck else None


def _is_a_rating(line: Line, phrase: Phrase) -> bool:
    """`gave that film 2 stars`: the stars follow some other thing, in a line with no word of the fight."""
    fighting = any(other.kind not in (Kind.STARS, Kind.NUMBER, *HINTS) for other in line.phrases)
    return not fighting and phrase.at > 2 and may_be_name(line.word(phrase.at - 1)) and line.own is not None


def _retells(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int) -> bool:
    recent = [throw for attack in table.in_play[-3:] for throw in attack.throws]
    same = [throw for throw in recent if count in throw.counts or (throw.shield and count == throw.shield.total)]
    before, again = line.word(phrase.at - 1), table.plans[fighter].again
    if same and any("kept" in cue.parts and phrase.at - cue.end < 4 for cue in line.before(phrase, Kind.AGAIN)):
        return True
    if again and again.message == line.post.line:
        return False
    if before == "your" or (line.own and before in ("his", "her", "its", "their")):
        return bool(same) or not line.own
    if before == "@" and line.marked.plain[phrase.at - 1].endswith("'s"):
        owners = line.marked.names[phrase.at - 1]
        if any(throw.fighter in owners for throw in same):
            return True
    subject = line.subject_of(phrase)
    if subject and subject.phrase.kind is Kind.NAME and subject.fighter is fighter and not line.own:
        same = [throw for throw in same if throw.fighter is fighter]
    declared, latest = declared_for(table, line, phrase, fighter), table.latest_throw(fighter)
    waiting = defenses.awaiting(table, fighter, declared=False)
    if declared and declared.cue.message == line.post.line:
        if latest is None or latest not in same or latest is not table.throws[-1]:
            return False
        echoed = latest.speaker != line.speech.speaker or (declared.purpose is Purpose.DEFENSE and not waiting)
        return echoed and latest.roll.purpose == declared.purpose
    if waiting or attacks.unrolled(table, fighter):
        # `3 stars, nice. It dodges: 1 star`
        remark = bool(same) and same[-1].fighter is not fighter and not declared and len(waiting) < 2
        return remark and any(line.after(phrase, Kind.STARS)) and not any(line.after(phrase, Kind.ATTACK))
    aimed = line.marked.words[max(phrase.at - 2, 0) : phrase.at] == ["at", "@"]
    armed = bool(line.own and (aimed or table.plans[fighter].weapons))
    if armed or (declared and declared.purpose is not Purpose.DEFENSE and (line.own or not same)):
        return False
    return _is_idle_mention(table, line, phrase, bool(same)) or _is_another_count(table, line, phrase, latest, count)


def _is_idle_mention(table: Table, line: Line, phrase: Phrase, matches_a_roll: bool) -> bool:
    over = any(attack.calls or attack.claims or attack.defense for attack in table.in_play[-1:])
    as_a_roll = "faces" in phrase.parts or line.word(phrase.at - 1) in _AS_A_RESULT
    as_a_roll |= "again" in line.around(phrase, 4, 2) or (table.crowded and not line.own and len(line.phrases) == 1)
    creature = None if line.own else line.subject_of(phrase)
    acts = creature is not None and creature.fighter.npc and creature.role is Role.SUBJECT
    as_a_roll |= acts and line.word(phrase.at - 1) == "," and any(attack.settled for attack in table.in_play[-1:])
    return matches_a_roll and not (over and as_a_roll)


def _is_another_count(table: Table, line: Line, phrase: Phrase, latest: Throw | None, count: int) -> bool:
    """Their own roll, still open, is told again with another count."""
    attack = next((attack for attack in table.in_play[-2:] if latest in attack.throws), None)
    if not latest or not attack or attack.claims or attack.calls or line.since(latest.line) > _RETOLD:
        return False
    if _is_taken_back(line, phrase, latest):
        line.post.retracts = True
        throws.restate(table, line, latest, count)
        return True
    if "faces" in phrase.parts or line.word(phrase.at - 1) in _AS_A_RESULT or (attack.roll is latest and attack.both):
        return False
    if "again" in line.around(phrase, 3, 0) and attack.defense is latest:
        return False
    told = line.own is not None and not {"got", "rolled", "i", "that's", "thats", "my", "so"}.isdisjoint(
        line.around(phrase, 4, 0)
    )
    told = told and not is_strange(line.word(phrase.at - 2))
    if told or _fits(table, latest, count) or 0 < count - latest.stars <= latest.moons + latest.power:
        throws.restate(table, line, latest, count)
        return True
    return latest.line == line.number or bool(line.own)


def _is_taken_back(line: Line, phrase: Phrase, throw: Throw) -> bool:
    """`3 stars... no wait, 1 star`"""
    earlier = next(line.before(phrase, Kind.STARS), None)
    between = tuple(line.marked.words[earlier.end : phrase.at]) if earlier else ()
    return throw.line == line.number and retracts(between)


def versus(table: Table, line: Line, phrase: Phrase) -> None:
    """`3 vs 2` repeats both rolls, gives the one that is missing, or gives both."""
    one, other = (float(text) if text[0].isdecimal() else 0.0 for text in (phrase.parts["n"], phrase.parts["other"]))
    if phrase.supposed or max(one, other) > _MOST_STARS:
        return
    fighter = roller_of(table, line, phrase)
    declared, dice = declared_for(table, line, phrase, fighter), table.dice_of(line, fighter)
    purpose = declared.purpose if declared and declared.cue.message == line.post.line else None
    if not dice and purpose is not Purpose.ATTACK and _goes_over(table, line, phrase, one, other):
        return
    if dice and purpose_of(table, line, phrase, fighter) is Purpose.DEFENSE:
        throws.roll(table, line, phrase, fighter, int(one), Purpose.DEFENSE)
    elif "starred" in phrase.parts or declared:
        subject = line.subject_of(phrase)
        attacker = fighter if purpose or line.own else _last_to_declare(table, line, fighter)
        if subject and subject.role is Role.SUBJECT:
            attacker = fighter
        elif subject and subject.fighter is not attacker:
            one, other = other, one  # `Wren's 1 star vs its 3`
        throws.roll(table, line, phrase, attacker, int(one), Purpose.ATTACK)
        if (attack := line.post.focus) and attack.target and not attack.defense:
            throws.supply(table, line, phrase, attack, attack.target, other)


def _last_to_declare(table: Table, line: Line, fallback: Fighter) -> Fighter:
    cues = {one: cue for one, plan in table.plans.items() if (cue := plan.cues.get(Purpose.ATTACK))}
    recent = [one for one, cue in cues.items() if line.lag(cue.said.line) <= _RETOLD]
    return max(recent, key=lambda one: cues[one].order, default=fallback)


def _goes_over(table: Table, line: Line, phrase: Phrase, one: float, other: float) -> bool:
    """Whether two counts, in either order, are those of an attack that is already under way."""
    named, orders = line.names_beside(phrase), ((one, other), (other, one))
    recent = [attack for attack in reversed(table.in_play[-4:]) if not attack.lapsed and named <= attack.parties]
    opened = [attack for attack in recent if attack.throws and not attack.claims]
    for attack in sorted(opened, key=lambda attack: (len(attack.throws) < 2, bool(attack.calls))):
        for struck, guarded in orders:
            if all(_fitting(table, attack, struck, guarded)):
                _take_up(table, line, phrase, attack, struck, guarded)
                return True
    if any({one, other} == {throw.stars for throw in attack.throws} for attack in recent[:1]):
        return True
    # One of the two is a roll's, so the other is a misquotation of the other roll.
    for attack in opened[:1]:
        if attack is table.attacks[-1] and len(attack.throws) == 2 and not attack.calls and not attack.rivals:
            for struck, guarded in orders:
                if any(_fitting(table, attack, struck, guarded)):
                    _take_up(table, line, phrase, attack, struck, guarded)
                    return True
    return False


def _fitting(table: Table, attack: Attack, struck: float, guarded: float) -> list[bool]:
    pairs = ((attack.roll, struck), (attack.defense, guarded))
    return [_fits(table, throw, count) for throw, count in pairs if throw]


def _fits(table: Table, throw: Throw, count: float) -> bool:
    if count in throw.counts or 0 < count - throw.stars <= table.power_declared(throw):
        return True
    return throw.roll.purpose == Purpose.DEFENSE and shields.explains(table, throw, count)


def _take_up(table: Table, line: Line, phrase: Phrase, attack: Attack, struck: float, guarded: float) -> None:
    line.post.focus = attack
    if attack.roll and attack.defense:
        throws.restate(table, line, attack.roll, struck)
        throws.restate(table, line, attack.defense, guarded)
    elif attack.roll and attack.target and not attack.undefended and phrase.parts["other"][0].isdecimal():
        throws.supply(table, line, phrase, attack, attack.target, guarded)
    elif attack.defense and not attack.calls:
        throws.supply(table, line, phrase, attack, attack.attacker, struck)

"""Figures of damage, in sums and on their own."""

from dataclasses import replace
from itertools import takewhile

from auditor.replay.claims import UnrolledResult, WrittenSum
from auditor.replay.ledger import Effect, Standing
from auditor.replay.ledger import Kind as ChangeKind
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Claim
from auditor.systems.stars.model.blows import Blow, arms_of
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import calls, losses, pooling
from auditor.systems.stars.play.attribution import attack_for, victim_of
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.vocabulary import NEGATORS, OWNERS
from grammars.sums import Sum

_TO_BE_REDUCED = frozenset({"before", "minus", "less", "vs", "-", "raw"})
_STILL_TO_COME = frozenset({"apply", "subtract", "deduct", "minus", "less", "before", "take", "knock", "remember"})
_ARMOR_WORDS = ("armor", "soaks", "soaked", "absorbs", "absorbed", "bounces", "glances", "through")
_MOST_DAMAGE = 15
_REPEATED = 5
"""Lines within which the same loss is one loss told twice."""


def written_sum(table: Table, line: Line, phrase: Phrase) -> None:
    written, focus = phrase.sum, line.post.focus
    if not written or (phrase.supposed and not _is_shy(line, phrase, written)):
        return
    figure = next(line.before(phrase, Kind.DAMAGE), None)
    if written.result is None and figure and phrase.at - figure.end < 4 and focus and focus.claims:
        # `takes 4 (2 + 3 - 1)`: the working comes after its result.
        claim = focus.claims.pop()
        claim.written = written = replace(written, result=claim.figure.value)
    elif _is_a_score(line, written) or (
        written.result is None and written.value <= 0 and any(line.after(phrase, Kind.NUMBER))
    ):
        return
    elif _gives_the_minimum(line, phrase, written):
        _claim(table, line, phrase, Claim(line.figure(max(written.result or written.value, 0)), as_minimum=True))
        return
    elif _is_a_fragment(table, line, phrase, written):
        _claim(table, line, phrase, Claim(line.figure(max(written.result or 0, 0))))
        return
    else:
        claim = Claim(line.figure(max(written.value if written.result is None else written.result, 0)), written)
        claim.taken = any(word.startswith("take") for word in line.marked.words[max(phrase.at - 3, 0) : phrase.at])
    claim.soaked = sum(-term.value for term in written.terms if term.value < 0) or None
    unfinished = written.result is None or not _TO_BE_REDUCED.isdisjoint(phrase.parts["after"].split())
    claim.before_armor = claim.soaked is None and unfinished
    claim.as_minimum |= not written.adds_up() and (written.value <= 0 or line.has("minimum"))
    if not (attack := _claim(table, line, phrase, claim)):
        return
    attack.adjusted |= phrase.supposed and len(claim.added) > 2  # It asks the GM for its further term.
    if written.result is not None and not claim.as_minimum:
        table.records.append(WrittenSum(written, claim.figure, attack.attacker.name, attack.change))
    if line.marked.words[phrase.at : phrase.at + 2] == ["damage", "stat"] and not attack.attacker.damage:
        attack.attacker.damage = line.stated(written.terms[0].value)


def _is_shy(line: Line, phrase: Phrase, written: Sum) -> bool:
    """`2 + 3 - 1 = 4?` is their damage, unless it is wrong and so a true question."""
    return line.own is not None and phrase.at == 0 and line.word(phrase.end) == "?" and written.adds_up()


def _gives_the_minimum(line: Line, phrase: Phrase, written: Sum) -> bool:
    """`minimum 2 - 1`, or the minimum added to a 0"""
    if written.previous and written.terms[0].value == 0:
        return line.has("minimum")
    return "minimum" in line.around(phrase, 2, 0)[:2] and len(written.terms) > 1 and written.terms[1].value < 0


def _is_a_fragment(table: Table, line: Line, phrase: Phrase, written: Sum) -> bool:
    """An aside, or the end of a message, has cut off its first terms, so only its result can be trusted."""
    others = line.beside(phrase, Kind.SUM, Kind.DICE, Kind.PERCENT, Kind.BOOST, Kind.SPEND)
    lead = takewhile(lambda word: word not in ".!?", reversed(line.marked.words[max(phrase.at - 8, 0) : phrase.at]))
    last = table.previous
    carried_on = last and last.speech.speaker == line.speech.speaker and last.marked.words[-1:] == ["+"]
    return written.result is not None and (("+" in lead and not others) or bool(carried_on and phrase.at == 0))


def _is_a_score(line: Line, written: Sum) -> bool:
    """A bare `3-1` is seldom a sum."""
    if written.result is None and len(written.terms) == 2 and 0 < written.terms[0].value < -written.terms[1].value:
        return True  # `4-5 before armor` is a range.
    bare = written.result is None and len(written.terms) == 2
    bare &= written.value > _MOST_DAMAGE or not any(term.label for term in written.terms)
    bare |= written.result is None and len(written.terms) == 2 and written.terms[1].label[:1] in (("at",), ("up",))
    return bare and written.terms[1].value < 0 and not line.has("armor", "damage", "takes", "take")


def spoken(table: Table, line: Line, phrase: Phrase) -> None:
    parts = phrase.parts
    claim = Claim(line.figure(phrase.n), soaked=phrase.number("soaked"), taken="taken" in parts)
    claim.before_armor, claim.as_minimum = "gross" in parts, "least" in parts
    claim.net = "after" in line.around(phrase, 0, 3 if line.word(phrase.end) == "to" else 1)
    claim.faint = line.word(phrase.at) == "for"
    claim.whole = claim.taken and not {"full", "all", "whole"}.isdisjoint(line.around(phrase, 0, 0))
    claim.before_armor |= _leaves_the_armor_to_come(line, phrase) or _is_reduced_next(line, phrase)
    attack = table.focus(line)
    if phrase.supposed or (phrase.negated and "none" not in parts):
        table.overhear(line, phrase.n)
    elif "none" in parts:
        _no_damage(table, line, phrase, claim)
    elif "n" not in parts:
        # `minimum damage`, with the figure left to what follows
        if attack and attack.claims and not attack.settled:
            attack.claims[-1].before_armor = not attack.claims[-1].as_minimum
    elif "labelled" in parts and _is_a_stat(table, line, phrase):
        fighter = line.own or table.doer(line, phrase).fighter
        fighter.damage = fighter.damage or line.stated(phrase.n)
    elif line.post.focus or not line.beside(phrase, Kind.PROWESS, Kind.TAG):
        _claim(table, line, phrase, claim)


def _leaves_the_armor_to_come(line: Line, phrase: Phrase) -> bool:
    """`6 damage, apply your own armor`"""
    rest = line.marked.words[phrase.end : phrase.end + 9]
    lead = rest[: rest.index("armor")] if "armor" in rest else []
    return not _STILL_TO_COME.isdisjoint(lead) and NEGATORS.isdisjoint(lead) and not any(map(str.isdecimal, rest))


def _is_reduced_next(line: Line, phrase: Phrase) -> bool:
    """`7 damage (5 after armor)`"""
    later = (one for one in line.after(phrase, Kind.DAMAGE) if one.at - phrase.end < 3 and 0 < one.n < phrase.n)
    return any("after" in line.around(one, 0, 0) for one in later)


def _is_a_stat(table: Table, line: Line, phrase: Phrase) -> bool:
    """`Damage 2` is a sheet's figure among others, or where no hit is waiting for one."""
    waiting = any(a.roll and not a.settled and True in contests.outcomes(a) for a in table.in_play[-2:])
    listed = any(other.kind in (Kind.PROWESS, Kind.TAG) for other in line.phrases)
    return not waiting or listed or any(line.after(phrase, Kind.DICE))


def _no_damage(table: Table, line: Line, phrase: Phrase, claim: Claim) -> None:
    """After a hit it is a figure of 0; otherwise it calls a miss."""
    attack = table.focus(line)
    if not attack or attack.settled or any(line.after(phrase, Kind.DAMAGE, Kind.AMENDED)):
        return
    hit = attack.calls[-1].hit if attack.calls else line.has(*_ARMOR_WORDS) or _is_proof(attack)
    if attack.claims and contests.outcomes(attack) == {True, False} and attack.defense and not line.has(*_ARMOR_WORDS):
        losses.call_off(line, attack)
    elif True in contests.outcomes(attack) and (hit or (attack.claims and not attack.provisional)):
        losses.attach(table, line, attack, claim)
    elif not attack.calls or attack.calls[-1].hit:
        calls.call(table, line, phrase, hit=False, firm=True)


def _is_proof(attack: Attack) -> bool:
    """The dice let it in, and the armor stops all of it."""
    return contests.outcomes(attack) == {True} and Blow.of(attack, []).absorbed


def is_soaked_by_gear(table: Table, line: Line, phrase: Phrase) -> bool:
    """`his furs take 1`"""
    noun, attack = line.word(phrase.at - 1), table.focus(line)
    worn = attack is not None and attack.target is not None and attack.target.wears(noun)
    worn = worn or (line.word(phrase.at - 2) in OWNERS and may_be_name(noun) and not line.has("hp"))
    return "taken" in phrase.parts and worn and soaks(table, line, phrase)


def soaks(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether an armor figure is what a blow just worked out is to lose."""
    attack = table.focus(line)
    if not attack or not attack.claims or attack.settled or not attack.target or attack.claims[-1].soaked is not None:
        return False
    last = attack.claims[-1]
    attack.target.stated_armor = attack.target.stated_armor or line.stated(phrase.n)
    attack.arms = arms_of(attack)
    net = last.figure.value in Blow(attack, attack.arms, []).by_the_sheets and len(last.added) < 2
    if phrase.n and last.figure.value and not (last.taken or last.as_minimum or net or line.has("after")):
        last.before_armor = True
    return True


def _claim(table: Table, line: Line, phrase: Phrase, claim: Claim) -> Attack | None:
    victim, value = victim_of(line, phrase, claim), claim.figure.value
    unsettled = [a.damage or 0 for a in table.in_play if a.claims and not a.settled and victim in (None, a.target)]
    waiting = any(a.calls and a.calls[-1].hit and not a.claims for a in table.in_play[-2:])
    if len(unsettled) > 1 and value == sum(unsettled) and not (claim.written or waiting or line.post.retracts):
        return None
    if pooling.shared_out(table, line, claim, victim):
        return None
    if attack := attack_for(table, line, phrase, claim, victim):
        if claim.taken and _is_all_that_was_left(attack, value):
            return None
        if victim:
            attack.aim_at(victim)
        losses.attach(table, line, attack, claim)
        if not attack.roll and not attack.attacker.npc and len(attack.claims) == 1 and not attack.sacrificial:
            table.records.append(UnrolledResult(claim.figure, attack.attacker.name, Effect.undoing(attack.change)))
    elif victim and not _repeats_a_loss(victim, line, value):
        change = table.ledger.record(ChangeKind.DAMAGE, line.number, victim.combatant, value)
        change.standing = Standing.DM_WORD
    else:
        table.overhear(line, value)
    return attack


def _is_all_that_was_left(attack: Attack, value: int) -> bool:
    """Of a killing blow, only the life that was there need be taken off."""
    figure, since = attack.target.combatant.since_last_figure() if attack.target else (None, [])
    return figure is not None and since == [attack.change] and figure.left == value < (attack.damage or 0)


def _repeats_a_loss(victim: Fighter, line: Line, value: int) -> bool:
    recent = [change for change in victim.combatant.changes[-2:] if line.since(change.line) < _REPEATED]
    return any(change.kind is ChangeKind.DAMAGE and change.amount == value for change in recent)

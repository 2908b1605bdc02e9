"""What the table says came of an attack: hit or miss, and for how much."""

from dataclasses import replace

from auditor.replay.claims import UnrolledResult, WrittenSum
from auditor.replay.ledger import Effect, Standing
from auditor.replay.ledger import Kind as ChangeKind
from auditor.systems.stars import attacks, contests
from auditor.systems.stars.blows import Blow, arms_of
from auditor.systems.stars.fighters import Fighter
from auditor.systems.stars.line import Line, Role
from auditor.systems.stars.records import Arms, Attack, Call, Claim, Purpose
from auditor.systems.stars.table import Table
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_TO_BE_REDUCED = frozenset({"before", "minus", "less", "vs", "-", "raw"})
_AVOIDS = frozenset({"dodge", "dodges", "block", "blocks", "parry", "parries", "evades", "deflects"})
_UNSURE = ("try", "tries", "trying", "attempts", "late", "slow", "but", "fails", "fail", "into", "badly")
_ARMOR_WORDS = ("armor", "soaks", "soaked", "absorbs", "absorbed", "bounces", "glances", "through")


def call(table: Table, line: Line, phrase: Phrase) -> None:
    hit = phrase.kind is Kind.HIT
    if phrase.supposed or (phrase.negated and not hit):
        return
    if hit and any(roll.sentence == phrase.sentence for roll in line.after(phrase, Kind.STARS, Kind.DICE)):
        return
    _call(table, line, phrase, hit and not phrase.negated, firm="soft" not in phrase.parts)


def defended(table: Table, line: Line, phrase: Phrase) -> bool:
    """Once both rolls are made, `so he dodges` calls a miss and declares nothing."""
    attack = table.in_play[-1] if table.in_play else None
    if not attack or not attack.roll or not attack.defense or attack.calls or attack.claims or not phrase.meant:
        return False
    if any(line.after(phrase, Kind.STARS, Kind.DICE)) or line.has(*_UNSURE) or line.word(phrase.at) not in _AVOIDS:
        return False
    if table.doer(line, phrase).fighter is not attack.target or attacks.awaiting(table, attack.target, declared=True):
        return False
    compared = any(p.sentence == phrase.sentence for p in line.before(phrase, Kind.VERSUS, Kind.PERCENT))
    told = line.word(phrase.at - 1) in ("i", "he", "she", "it", "you", "@") and not line.beside(phrase, Kind.STARS)
    if told or (compared and ("so" in line.around(phrase, 3, 0) or line.word(phrase.end) in ("", ".", "!", "it"))):
        _call(table, line, phrase, False, firm=True)
        return True
    return False


def _call(table: Table, line: Line, phrase: Phrase, hit: bool, *, firm: bool) -> None:
    named = line.names_beside(phrase)

    def likelihood(attack: Attack) -> tuple[bool, ...]:
        return (
            named <= attack.parties,
            attack is line.post.focus and not (attack.calls or attack.claims),
            not (attack.calls or attack.claims) and bool(attack.defense or attack.undefended),
            hit in contests.outcomes(attack),
        )

    open_ = [a for a in table.in_play[-4:] if not a.lapsed and line.own in (None, a.attacker, a.target)]
    if not open_:
        return
    attack = max(reversed(open_), key=likelihood)
    agrees = hit in contests.outcomes(attack)
    if attack.roll and not attack.defense and not attack.undefended and line.own is attack.attacker:
        return
    prompt = named <= attack.parties if named else attack is line.post.focus or attack is table.attacks[-1]
    if agrees or (firm and prompt and not attack.calls and not attack.claims):
        attack.calls.append(Call(line.said(), hit))
        attack.last_line, line.post.focus = line.number, attack
        if (
            not hit
            and attack.claims
            and (line.post.retracts or contests.outcomes(attack) == {False})
            and not attack.claims[-1].counted
        ):
            withdraw(table, line, attack)
    elif hit and prompt and not attack.calls and not attack.claims:
        attack.narrated_hit = attack.narrated_hit or line.said()


def withdraw(table: Table, line: Line, attack: Attack) -> None:
    """The hit is called off, and its damage with it."""
    if attack.settled and not line.post.retracts:
        return
    reopen(attack)
    if attack.change:
        attack.change.target.changes.remove(attack.change)
    attack.calls.insert(0, Call(attack.call.said if attack.call else line.said(), True))
    attack.claims, attack.change = [], None


def written_sum(table: Table, line: Line, phrase: Phrase) -> None:
    written = phrase.sum
    if not written or phrase.supposed:
        return
    figure = next(line.before(phrase, Kind.DAMAGE), None)
    if written.result is None and figure and phrase.at - figure.end < 4 and line.post.focus and line.post.focus.claims:
        # `takes 4 (2 + 3 - 1)`: the working comes after its result.
        claim = line.post.focus.claims.pop()
        claim.written = written = replace(written, result=claim.figure.value)
    else:
        claim = Claim(line.figure(max(written.value if written.result is None else written.result, 0)), written)
        claim.taken = any(word.startswith("take") for word in line.around(phrase, 3, 0))
    claim.soaked = sum(-term.value for term in written.terms if term.value < 0) or None
    unfinished = written.result is None or not _TO_BE_REDUCED.isdisjoint(phrase.parts["after"].split())
    claim.before_armor = claim.soaked is None and unfinished
    claim.as_minimum = claim.as_minimum or (not written.adds_up() and (written.value <= 0 or line.has("minimum")))
    attack = _claim(table, line, phrase, claim)
    if attack and written.result is not None and not claim.as_minimum:
        table.records.append(WrittenSum(written, claim.figure, attack.attacker.name, attack.change))
    if attack and line.marked.words[phrase.at : phrase.at + 2] == ["damage", "stat"] and not attack.attacker.damage:
        attack.attacker.damage = line.stated(written.terms[0].value)


def damage(table: Table, line: Line, phrase: Phrase) -> None:
    parts = phrase.parts
    if phrase.supposed or (phrase.negated and "none" not in parts):
        return
    claim = Claim(line.figure(phrase.n), soaked=phrase.number("soaked"), taken="taken" in parts)
    claim.before_armor, claim.as_minimum = "gross" in parts, "least" in parts
    if "none" in parts:
        _no_damage(table, line, phrase, claim)
    elif "n" not in parts:
        _minimum(table, line, phrase, claim)
    elif "labelled" in parts and _is_a_stat(table, line, phrase):
        fighter = line.own or table.doer(line, phrase).fighter
        fighter.damage = fighter.damage or line.stated(phrase.n)
    elif not line.beside(phrase, Kind.PROWESS, Kind.TAG) or line.post.focus:
        _claim(table, line, phrase, claim)


def _is_a_stat(table: Table, line: Line, phrase: Phrase) -> bool:
    hits = [
        attack
        for attack in table.in_play[-2:]
        if attack.roll and not attack.settled and True in contests.outcomes(attack)
    ]
    return (
        not hits or any(p.kind in (Kind.PROWESS, Kind.TAG) for p in line.phrases) or any(line.after(phrase, Kind.DICE))
    )


def _no_damage(table: Table, line: Line, phrase: Phrase, claim: Claim) -> None:
    attack = line.post.focus or next(reversed(table.in_play), None)
    if not attack or attack.settled or any(line.after(phrase, Kind.DAMAGE)):
        return
    called = attack.calls[-1].hit if attack.calls else None
    if called or attack.claims or (called is None and line.has(*_ARMOR_WORDS) and True in contests.outcomes(attack)):
        attach(table, line, attack, claim)
    elif called is None:
        _call(table, line, phrase, False, firm=True)


def _minimum(table: Table, line: Line, phrase: Phrase, claim: Claim) -> None:
    """`minimum damage`, with the figure left to the tier or to what follows."""
    attack = line.post.focus or next(reversed(table.in_play), None)
    if attack and attack.claims and not attack.settled:
        attack.claims[-1].before_armor = not attack.claims[-1].as_minimum


def soaks(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether an armor figure is what a blow just worked out is to lose."""
    attack = line.post.focus or next(reversed(table.in_play), None)
    if not attack or not attack.claims or attack.settled or not attack.target or attack.claims[-1].soaked is not None:
        return False
    last = attack.claims[-1]
    attack.target.stated_armor = attack.target.stated_armor or line.stated(phrase.n)
    attack.arms = arms_of(attack)
    net = last.figure.value in Blow(attack, attack.arms, []).by_the_sheets and len(last.added) < 2
    if phrase.n and not (last.taken or last.as_minimum or net or line.has("after")):
        last.before_armor = True
    return True


def _victim(table: Table, line: Line, phrase: Phrase, claim: Claim) -> Fighter | None:
    """Whom the words say that the damage is dealt to."""
    inside = [at for at in range(phrase.at, phrase.end) if at in line.marked.names] if not claim.written else []
    if inside and line.word(phrase.at) == "/":
        names = line.marked.names[inside[0]]
        return names[0] if len(names) == 1 else None
    if (
        line.word(phrase.end) in ("to", "on")
        and (name := next(line.after(phrase, Kind.NAME), None))
        and name.at - phrase.end < 3
    ):
        names = line.marked.names[name.at]
        return names[0] if len(names) == 1 else None
    subject = line.subject_of(phrase)
    return (
        subject.fighter
        if claim.taken
        and subject
        and subject.named
        and subject.role is Role.SUBJECT
        and subject.phrase.clause == phrase.clause
        else None
    )


def _claim(table: Table, line: Line, phrase: Phrase, claim: Claim) -> Attack | None:
    victim, value = _victim(table, line, phrase, claim), claim.figure.value
    unsettled = [a for a in table.in_play if a.claims and not a.settled and victim in (None, a.target)]
    if len(unsettled) > 1 and not claim.written and value == sum(attack.damage or 0 for attack in unsettled):
        return None
    attack = _struck(table, line, phrase, claim, victim)
    if attack:
        if victim and victim is not attack.target:
            attack.target, attack.target_named = victim, True
        attach(table, line, attack, claim)
        if not attack.roll and not attack.attacker.npc and len(attack.claims) == 1 and not attack.sacrificial:
            table.records.append(UnrolledResult(claim.figure, attack.attacker.name, Effect.undoing(attack.change)))
    elif victim and not _repeats_a_loss(victim, line, value):
        table.ledger.record(ChangeKind.DAMAGE, line.number, victim.combatant, value).standing = Standing.DM_WORD
    else:
        table.loose_numbers.append((line.number, value))
    return attack


def _struck(table: Table, line: Line, phrase: Phrase, claim: Claim, victim: Fighter | None) -> Attack | None:
    """The attack that a damage figure belongs to. It may be one that was declared and never rolled."""
    scores = {attack: _score(line, phrase, attack, claim, victim) for attack in table.in_play}
    attack = max((a for a, score in scores.items() if score is not None), key=lambda a: scores[a] or 0, default=None)
    fresh = _declared_attack(table, line, victim)
    if fresh and attack:
        cue = table.plans[fresh].cues[Purpose.ATTACK]
        worked_out = (
            bool(attack.claims and claim.written and not claim.written.previous) and attack.damage != claim.figure.value
        )
        declared_here = (
            attack.attacker is not fresh and line.own is fresh and cue.shares_sentence(line, phrase) and not claim.taken
        )
        if line.post.retracts or attack.line >= cue.said.line or not (worked_out or declared_here):
            return attack
    return attacks.begin(table, line, phrase, fresh) if fresh else attack


def _repeats_a_loss(victim: Fighter, line: Line, value: int) -> bool:
    recent = [change for change in victim.combatant.changes[-2:] if line.number - change.line < 5]
    return any(change.kind is ChangeKind.DAMAGE and change.amount == value for change in recent)


def _declared_attack(table: Table, line: Line, victim: Fighter | None) -> Fighter | None:
    """Someone whose attack has been declared, and goes straight to damage with no roll shown."""
    for fighter, plan in reversed(table.plans.items()):
        cue = plan.cues.get(Purpose.ATTACK)
        if cue and fighter is not victim and line.own in (None, fighter):
            struck = any(
                attack.attacker is fighter and attack.last_line >= cue.said.line - 1 for attack in table.in_play[-2:]
            )
            if plan.preemptive or (cue.said.line >= line.post.line - 2 and not struck and (line.own or fighter.npc)):
                return fighter
    return None


def _score(line: Line, phrase: Phrase, attack: Attack, claim: Claim, victim: Fighter | None) -> float | None:
    """How well a damage figure fits an attack; None if it cannot be this one's."""
    value, parties = claim.figure.value, (attack.attacker, attack.target)
    repeats = attack.damage == value and not claim.written
    if victim and victim is not attack.target and (attack.target_named or victim.npc == attack.attacker.npc):
        return None
    if (
        attack.settled
        and not line.post.retracts
        and not (attack.damage == value and attack.last_line >= line.post.line - 2)
    ):
        return None
    outcomes = contests.outcomes(attack)
    missed = bool(attack.calls) and not attack.calls[-1].hit
    if (
        (missed or attack.lapsed or outcomes == {False})
        and not line.post.retracts
        and attack.last_line < line.post.line - 3
        and attack is not line.post.focus
        and (missed or not claim.written)
    ):
        return None
    if missed and False in outcomes and not line.post.retracts:
        return None
    named = [mention.fighter for mention in line.named_in_sentence(phrase) if mention.phrase.kind is Kind.NAME]
    if len(set(named)) > 1 and set(named).isdisjoint(parties):
        return None
    tallied = [line.marked.names[p.at] for p in line.after(phrase, Kind.NAME) if line.word(p.end).isdecimal()][:1]
    labels = [line.word(word.at) for word in line.beside(phrase, Kind.GEAR) if word.at < phrase.end]
    continues = (bool(attack.claims) and len(claim.added) < 2) or bool(claim.written and claim.written.previous)
    return (
        4 * (attack is line.post.focus)
        + 6 * (line.own in parties)
        + 3 * sum(1 if fighter in parties else -1 for fighter in named)
        + 4 * any(attack.target in names for names in tallied)
        + 3 * any(item.answers_to(word) for item in attack.weapons for word in labels)
        + 5 * (not attack.claims and (True in outcomes or bool(attack.calls)))
        + 2 * bool(attack.defense or attack.undefended)
        + 6
        * (
            repeats
            and not (
                claim.taken
                and attack.claims[-1].taken
                and attack.claims[-1].figure.line == line.number - 1
                and line.word(phrase.at) == "/"
            )
        )
        + 4 * (continues and attack.last_line == line.number)
        + 7 * (line.post.retracts and bool(attack.claims))
        - 5
        * (
            len(claim.added) > 1
            and any(len(earlier.added) > 1 for earlier in attack.claims)
            and not (line.post.retracts)
        )
        + 3 * _fits(attack, claim)
        - 3 * (attack.lapsed or attack.settled)
        + (
            attack.last_line
            if attack.claims or outcomes == {False}
            else -attack.line * (attack.line >= line.post.line - 12)
        )
        / 1e7
        - 4 * (attack.last_line < line.post.line - 12)
    )


def _fits(attack: Attack, claim: Claim) -> bool:
    blow = Blow(attack, arms_of(attack), [claim])
    return blow.terms_fit and bool(blow.totals) and claim.figure.value in blow.legal | blow.totals


def attach(table: Table, line: Line, attack: Attack, claim: Claim) -> None:
    if attack.settled and (attack.damage != claim.figure.value or line.post.retracts):
        reopen(attack)
    attack.claims = [earlier for earlier in attack.claims if not earlier.counted]
    labels = (
        [word for term in claim.written.terms if term.value > 0 for word in term.label if len(word) > 2]
        if claim.written
        else []
    )
    named = [item for item in attack.attacker.items(Slot.WEAPON) if any(map(item.answers_to, labels))]
    attack.weapons = named if len(named) == 1 else attack.weapons
    record_damage(table, line, attack, claim)
    line.post.focus = attack


def record_damage(table: Table, line: Line, attack: Attack, claim: Claim) -> None:
    attack.claims.append(claim)
    attack.arms, attack.last_line = arms_of(attack), line.number
    blow = Blow(attack, attack.arms, attack.claims)
    # A figure that suits neither the dice nor the sheets is likelier to be another blow's than doubly wrong.
    unsuited = not attack.calls and contests.outcomes(attack) == {False} and bool(blow.legal)
    unsuited = unsuited and not (blow.terms_fit and blow.damage in blow.legal | blow.totals)
    attack.doubtful = unsuited or _may_be_anothers(table, attack)
    attack.stray_damage = unsuited
    if attack.change and attack.target and attack.change.target is not attack.target.combatant:
        attack.change.target.changes.remove(attack.change)
        attack.change = None
    if attack.change:
        attack.change.amount = claim.figure.value
    elif attack.target:
        target, source = attack.target.combatant, attack.attacker.combatant
        attack.change = table.ledger.record(ChangeKind.DAMAGE, line.number, target, claim.figure.value, source)
        if not attack.roll:
            attack.change.standing = Standing.DM_WORD if attack.attacker.npc else Standing.UNROLLED


def _may_be_anothers(table: Table, attack: Attack) -> bool:
    """Whether the damage would be legal, or past telling, for someone else whom a pronoun may have meant."""
    attackers = [] if attack.attacker_named else table.standing(npc=attack.attacker.npc)
    targets = [] if attack.target_named or not attack.target else table.standing(npc=attack.target.npc)
    others = [
        Arms(one.damage, one.at_hand(Slot.WEAPON), arms_of(attack).armor)
        for one in attackers
        if one is not attack.attacker
    ]
    others += [
        Arms(attack.attacker.damage, attack.weapons, one.armor(table.house))
        for one in targets
        if one is not attack.target and one is not attack.attacker
    ]
    blows = (Blow(attack, arms, attack.claims) for arms in others)
    return any(blow.terms_fit and (not blow.legal or blow.damage in blow.legal) for blow in blows)


def reopen(attack: Attack) -> None:
    """Take back the hit points that were stated after a blow."""
    if attack.change and attack.settled:
        changes = attack.change.target.changes
        later = changes[changes.index(attack.change) + 1 :]
        if all(change.kind is ChangeKind.STATED for change in later):
            del changes[len(changes) - len(later) :]
            attack.settled = False

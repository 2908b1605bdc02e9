"""Finds the attack that a defense answers."""

from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose, Throw
from auditor.systems.stars.play import losses
from auditor.systems.stars.play.attacks import DECLARED, begin, follow_direction
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase


def is_unanswered(attack: Attack) -> bool:
    """A player's attack that is rolled, and that nothing has come of yet."""
    answered = attack.defense or attack.calls or attack.settled or attack.lapsed
    return attack.roll is not None and not attack.attacker.npc and not answered


def awaiting(table: Table, defender: Fighter, *, declared: bool) -> list[Attack]:
    """The attacks that a roll of theirs may answer, likeliest first. A declared defense may answer more of them."""

    def doubts(attack: Attack) -> tuple[bool, ...]:
        harmless = attack.roll is not None and attack.roll.stars == 0 and not (defender.npc or attack.preemptive)
        return attack.lapsed, attack.undefended or bool(attack.calls), harmless

    def is_open(attack: Attack) -> bool:
        over = (
            attack.defense
            or attack.settled
            or (attack.calls and attack.claims)
            or any(claim.taken for claim in attack.claims)
        )
        forgotten = attack.lapsed and (attack.decided or table.apart(attack.line, table.line) > DECLARED)
        return attack.roll is not None and not over and not forgotten and (declared or not any(doubts(attack)))

    waiting = [attack for attack in table.in_play if attack.attacker is not defender and is_open(attack)]
    aimed = [attack for attack in waiting if attack.target is defender]
    loose = [a for a in waiting if a.attacker.npc != defender.npc and (not a.target_named or defender.nameless)]
    return sorted(aimed or (loose if declared or defender.npc or len(loose) == 1 else []), key=doubts)


def roll_defense(table: Table, line: Line, phrase: Phrase, throw: Throw, *, named: bool) -> Attack:
    defender = throw.fighter
    attack = _answered_by(table, line, phrase, defender, named) or begin(
        table, line, phrase, _assailant(table, defender)
    )
    follow_direction(table, attack, throw)
    if named or attack.target is None or not attack.target.npc:
        attack.aim_at(defender)
    if attack.target and not line.own:
        throw.fighter = attack.target
    attack.defense, attack.last_line, line.post.focus = throw, line.number, attack
    attack.undefended = attack.lapsed = False
    attack.target_shield = throw.fighter.shield
    losses.await_outcome(attack)
    plan = table.plans[defender]
    plan.cues.pop(Purpose.DEFENSE, None)
    plan.preemptive = None
    plan.ability = plan.ability if plan.ability and line.lag(plan.ability.said.line) <= 1 else None
    plan.weapons = [(item, cue) for item, cue in plan.weapons if not cue.shares_sentence(line, phrase)]
    if line.own and plan.target and plan.target.phrase in line.phrases and plan.target.fighter is attack.attacker:
        plan.target = None
    return attack


def _answered_by(table: Table, line: Line, phrase: Phrase, defender: Fighter, named: bool) -> Attack | None:
    waiting = awaiting(table, defender, declared=True)
    waiting += [a for a in table.in_play if (a.directed or not named) and is_unanswered(a) and a not in waiting]
    if not named:
        # `It defends` answers an attack that is still open before one that was already called.
        waiting.sort(key=lambda attack: bool(attack.undefended or attack.calls))
    if not waiting and line.own:
        # Whoever answers the blow just made is taken to be its target, whomever it seemed to be aimed at.
        waiting = [
            a for a in table.in_play[-1:] if a.attacker.npc and a.roll and not (a.answered or a.calls or a.claims)
        ]
    elif not waiting and defender.npc:
        waiting = [a for a in table.in_play[-1:] if is_unanswered(a) and not a.claims and line.lag(a.line) <= 2]
    if hinted := [attack for attack in waiting if _hints_at(line, phrase, attack)]:
        return hinted[0]
    for other in waiting[1:]:
        if not (other.undefended or other.calls or other.lapsed):
            waiting[0].rivals.append(other)
            other.rivals.append(waiting[0])
    return next(iter(waiting), None)


def _hints_at(line: Line, phrase: Phrase, attack: Attack) -> bool:
    """Whether the words of a defense name this attack's maker, or their weapon."""
    rolls = [roll.end for roll in line.before(phrase, Kind.STARS)]
    since = rolls[0] if rolls else 0
    names = [
        p
        for p in line.phrases
        if p.kind is Kind.NAME and p.at >= since and (p.at < phrase.at or p.clause == phrase.clause)
    ]
    if any(line.marked.names[name.at] == [attack.attacker] for name in names):
        return True
    words = [line.word(word.at) for word in line.beside(phrase, Kind.GEAR) if since <= word.at < phrase.at]
    return any(weapon.answers_to(word) for weapon in attack.weapons for word in words)


def _assailant(table: Table, defender: Fighter) -> Fighter:
    """Whoever has declared an attack that is not rolled yet."""
    declared = [
        (plan.target is not None and plan.target.fighter is defender, cue.order, fighter)
        for fighter, plan in table.plans.items()
        if (cue := plan.cues.get(Purpose.ATTACK)) and fighter is not defender and fighter.npc != defender.npc
    ]
    if declared:
        return max(declared, key=lambda entry: entry[:2])[2]
    other = table.opponent_of(defender) or (table.hero if defender.npc else table.likeliest_foe())
    return other or table.cast.nameless

"""Turns a fighter's plan into an attack, and finds the attack that a defense answers."""

from itertools import pairwise

from auditor.replay.claims import DownedAct
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.rolls import Purpose, Said, Throw
from auditor.systems.stars.play import gear, losses
from auditor.systems.stars.play.table import Plan, Table
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.reading.small_talk import is_strange
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot
from grammars.stars.vocabulary import OUTREACHING, SHOOTING

_DECLARED = 8
"""Lines within which a declaration in an earlier message still belongs to a roll."""


def begin(table: Table, line: Line, phrase: Phrase, attacker: Fighter) -> Attack:
    plan, ledger = table.plans.pop(attacker, None) or Plan(), table.ledger

    def recent(said: Said | None) -> Said | None:
        return said if said and _is_recent(line, said.line) else None

    cue = plan.cues.get(Purpose.ATTACK)
    said = recent(cue.said if cue else None) or line.said()
    attack = Attack(attacker, None, said, table.house, table.scene, ledger.round, len(ledger.encounters))
    attack.attacker_named = plan.named or not attacker.npc or table.is_plain(attacker)
    _aim(table, line, phrase, attack, plan)
    attack.at_a_stranger, attack.by_a_stranger = plan.at_a_stranger and not plan.target, _is_by_a_stranger(line)
    attack.target_named &= not (attack.at_a_stranger or (plan.at_the_unknown and not plan.target))
    attack.attacker_named &= not attack.by_a_stranger
    attack.weapons = _weapons(attacker, plan, line, phrase)
    attack.target_weapons = attack.target.at_hand(Slot.WEAPON) if attack.target else []
    attack.other_hand, attack.at_once, attack.follows_up = plan.other_hand, plan.at_once, plan.follows_up
    ducks = any(cue.kind is Kind.DEFEND for cue in line.phrases) or line.has(*OUTREACHING)
    attack.closes = (plan.closes or (ducks and not line.beside(phrase, Kind.ATTACK))) and not plan.weapons
    attack.shot = plan.shot or not SHOOTING.isdisjoint(line.marked.present)
    attack.harmless = plan.harmless or line.means_no_harm
    attack.other_hand |= len({item for item, cue in plan.weapons if item and cue.said.line == said.line}) > 1
    attack.ability = plan.ability if plan.ability and recent(plan.ability.said) else None
    attack.preemptive, attack.sacrificial, attack.both = map(recent, (plan.preemptive, plan.sacrificial, plan.both))
    for earlier in table.in_play:
        if earlier.line < line.post.line and _moves_on_from(table, attack, earlier):
            earlier.lapsed = True
    for earlier in table.in_play[-1:]:
        if _is_the_next_of_a_crowd(table, line, attack, earlier):
            earlier.in_a_volley = attack.in_a_volley = True
    for earlier in [one for one in table.in_play[-2:] if one.target is attack.target][-1:]:
        if _joins_in(table, line, attack, earlier):
            earlier.in_a_volley = attack.in_a_volley = True
    table.attacks.append(attack)
    line.post.focus = attack
    return attack


def _is_the_next_of_a_crowd(table: Table, line: Line, attack: Attack, earlier: Attack) -> bool:
    """No creature attacks twice running, so of several that the log does not tell apart, this is another."""
    alike = attack.attacker is earlier.attacker or earlier.attacker.nameless
    alike = alike and attack.attacker.npc and attack.target is earlier.target
    running = attack.round == earlier.round and not earlier.preemptive and line.lag(earlier.last_line) <= 2
    faceless = attack.attacker.nameless or (not attack.attacker.source.sure and attack.attacker.combatant.hp is None)
    several = table.crowded and (faceless or attack.attacker.plural in table.narrated)
    return alike and running and several and not line.has("again")


def _joins_in(table: Table, line: Line, attack: Attack, earlier: Attack) -> bool:
    """A second foe is said to attack as well, and nothing has touched the first."""
    other = earlier.attacker is not attack.attacker and not (earlier.attacker.out or earlier.attacker.nameless)
    unhurt = not any(one.target is earlier.attacker and True in contests.outcomes(one) for one in table.in_play[-1:])
    return other and unhurt and attack.round == earlier.round and line.has("too", "also", "joins")


def _moves_on_from(table: Table, attack: Attack, earlier: Attack) -> bool:
    """The same two have met again, or the player who was attacked has struck back without defending."""
    if earlier.attacker is attack.attacker:
        return (
            earlier.target is attack.target and earlier is not table.attacks[-1] and not (attack.both or earlier.both)
        )
    return (
        earlier.target is attack.attacker
        and not attack.attacker.npc
        and not (earlier.preemptive and earlier.undefended)
    )


def _is_recent(line: Line, declared: int) -> bool:
    return line.lag(declared) <= _DECLARED


def _aim(table: Table, line: Line, phrase: Phrase, attack: Attack, plan: Plan) -> None:
    attacker = attack.attacker
    later = (table.mention(line, name) for name in line.beside(phrase, Kind.NAME) if name.at > phrase.at)
    target = plan.target or next((m for m in later if m and m.fighter.npc != attacker.npc), None)
    if attacker.npc and (not target or not target.named):
        target = line.post.hero or target or table.addressee(line, phrase)
    if target and target.fighter is not attacker:
        attack.target, attack.target_named = target.fighter, target.named
        return
    if line.own and (meant := _shortened(table, line)):
        attack.target, attack.target_named = meant, False
        table.notice(meant)
        return
    others = table.standing(npc=not attacker.npc) or [one for one in table.standing(npc=False) if one is not attacker]
    duel = not any(one.npc for one in table.cast.fighters) and not table.foe
    guess = table.hero if attacker.npc else others[0] if duel and len(others) == 1 else table.likeliest_foe()
    opponent = table.opponent_of(attacker)
    attack.target = opponent or guess
    attack.target_named = others == [attack.target] or (
        guess is attack.target and guess is not None and table.is_plain(guess)
    )


def _shortened(table: Table, line: Line) -> Fighter | None:
    """The one creature whose name begins with a word of the line."""
    words = tuple(word for word in line.marked.words if len(word) > 2 and is_strange(word))
    meant = [foe for foe in table.standing(npc=True) if foe.name.lower().startswith(words)]
    return meant[0] if len(meant) == 1 else None


def _is_by_a_stranger(line: Line) -> bool:
    """`The drover goes for Wren`, where no creature is known by that name."""
    verbs = [] if line.own or line.post.foe else [cue for cue in line.phrases if cue.kind is Kind.ATTACK]
    return any(line.is_a_stranger(verb.at - 2) for verb in verbs)


def _weapons(attacker: Fighter, plan: Plan, line: Line, phrase: Phrase) -> list[Item]:
    """The weapon named nearest to the roll; failing that, any that they have at hand."""
    named = [(item, cue) for item, cue in plan.weapons if _is_recent(line, cue.said.line)]
    # A weapon that is packed away, and named beside one at hand, is only spoken of.
    named = [(item, cue) for item, cue in named if not (item and item.put_away)] or named
    if named:
        last = named[-1][1]
        nearest = [
            item for item, cue in named if (cue.said.line, cue.phrase.clause) == (last.said.line, last.phrase.clause)
        ]
        if len(set(nearest)) > 1 and last.said.line == line.number and line.word(last.phrase.at - 2) == "with":
            nearest = nearest[-1:]
        return [] if None in nearest else [item for item in dict.fromkeys(nearest) if item]
    following = [
        item
        for word in line.beside(phrase, Kind.GEAR)
        if word.at > phrase.at and not any(line.after(word, Kind.STARS))
        for item in gear.named(attacker, line, word)
    ]
    if attacker.wielding and ("with", "it") in pairwise(line.marked.words):
        following.append(attacker.wielding[0])
    return [item for item in following if item.slot is Slot.WEAPON][:1] or attacker.at_hand(Slot.WEAPON)


def roll_attack(table: Table, line: Line, phrase: Phrase, throw: Throw, *, cued: bool) -> Attack:
    attack = unrolled(table, throw.fighter)
    if attack:
        plan = table.plans.pop(throw.fighter, None)
        if attack.attacker is not throw.fighter:
            attack.attacker, attack.weapons = throw.fighter, _weapons(throw.fighter, plan or Plan(), line, phrase)
    else:
        attack = begin(table, line, phrase, throw.fighter)
    attack.roll, attack.last_line, line.post.focus = throw, line.number, attack
    attack.meets_a_charge = attack.target is not None and table.closer(line) is attack.target
    fighter, attack.cued, table.closing = throw.fighter, cued, None
    if fighter.combatant.hp == 0 and attack.attacker_named:
        table.records.append(DownedAct(line.number, fighter.name, throw.speaker, fighter.combatant.changes[-1].line))
    gear.attack_with(table, line, attack)
    follow_direction(table, attack, throw)
    return attack


def follow_direction(table: Table, attack: Attack, throw: Throw) -> None:
    """A moderator may name the target on either roll, and no later words change it."""
    if (target := table.cast.called(throw.roll.target)) and target is not attack.attacker:
        attack.target, attack.target_named, attack.directed = target, True, True
        table.notice(target)


def unrolled(table: Table, attacker: Fighter) -> Attack | None:
    """An attack whose defense was rolled first."""
    for attack in table.in_play[-3:]:
        theirs = attack.attacker is attacker or (attacker.npc and attack.attacker.npc and not attack.attacker_named)
        overtaken = attack.defense is not None and table.latest_throw(attack.defense.fighter) is not attack.defense
        if theirs and not (overtaken or attack.roll or attack.calls or attack.claims or attack.lapsed):
            return attack
    return None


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
        forgotten = attack.lapsed and (attack.decided or table.apart(attack.line, table.line) > _DECLARED)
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
    attack.target_shield = next(iter(throw.fighter.at_hand(Slot.SHIELD)), None)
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

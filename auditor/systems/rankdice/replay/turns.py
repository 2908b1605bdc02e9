"""A turn, from what is declared to the attack that is made, and whom it is aimed at."""

from auditor.names import name_key
from auditor.replay.facts import Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.replay import wounds
from auditor.systems.rankdice.replay.cast import bring_on, foes_standing
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import is_down
from auditor.systems.rankdice.replay.rounds import begin_fight, begin_round, doubted
from auditor.systems.rankdice.replay.table import Seat, Table
from grammars.rankdice import parts as w
from grammars.words import words_of

_MOST_PENDING = 16


def new_attack(table: Table, seat: Seat, line: int) -> Attack:
    by_dm = seat is table.dm
    actor = table.unnamed_foe if by_dm else seat.fighter
    return Attack(actor, seat.name, line, table.scene, actor.state, by_dm, tick=table.tick, actor_sure=not by_dm)


def intent_of(table: Table, seat: Seat, line: int) -> Attack:
    """What the seat is declaring. One from before another's turn was a turn of its own, spent without an attack."""
    earlier = seat.intent
    if earlier and (earlier.tick == table.tick or _only_overlapped(table, earlier)):
        earlier.tick = table.tick
        return earlier
    seat.intent = new_attack(table, seat, line)
    _doubt_stuns(table, seat)
    if earlier:
        pass_turn(table, earlier)
        seat.intent.allowed = [use.ability for use in earlier.uses]
    return seat.intent


def turn_described(table: Table, sentence: Sentence) -> Attack:
    """What a player's words declare: their next attack, or the one that they have rolled without a word."""
    attack = sentence.seat.attack
    if attack and attack.tick == table.tick and sentence.seat.intent is None and not attack.by_dm:
        silent = not (attack.declared or attack.strike or attack.total or attack.call)
        silent = silent and table.round.line <= attack.rolled_on
        if attack.told_on == sentence.line or (silent and (attack.damage_rolls or w.NUMBER in sentence.whole)):
            if not attack.told_on and w.NAME in sentence.whole and not attack.target_decided:
                aim(table, attack, None, sure=False)
                attack.strayed = False
            attack.told_on = sentence.line
            return attack
    return intent_of(table, sentence.seat, sentence.line)


def _doubt_stuns(table: Table, seat: Seat) -> None:
    """A stun ends as the stunner's turn begins, which may be when they start to speak."""
    for stunned, stunner in table.stunned_by.items():
        stun = stunned.state.helpless
        if stun and stunner and table.latest:
            began = stun.line or 0
            by_the_dm = stunner.npc and seat is table.dm and began < table.round.line
            moved_on = began < max(table.latest.line, table.round.line) or len(table.on_stage) == 2
            if moved_on and (stunner in seat.fighters or by_the_dm):
                stunned.become(helpless=doubted(stun))


def _only_overlapped(table: Table, intent: Attack) -> bool:
    """A declaration that was typed while the player before was still rolling, and is being added to."""
    before = table.latest
    overlapped = before is not None and not before.by_dm and before.line < intent.line and table.tick - intent.tick == 1
    return overlapped and intent.declared and not intent.by_dm


def pass_turn(table: Table, intent: Attack) -> None:
    if intent.by_dm:
        return
    if intent.uses:
        intent.encounter, intent.round = table.encounter, table.round.number
        table.attacks.append(intent)


def start_attack(table: Table, seat: Seat, line: int) -> Attack:
    """The seat's declaration, if there is one, becomes the attack that is now being made."""
    attack = seat.intent if seat.intent and table.tick - seat.intent.tick <= 2 else intent_of(table, seat, line)
    seat.intent, seat.attack, seat.check = None, attack, None
    if not table.fighting:
        wounds.commit_pending(table, keep=0)
        begin_fight(table, min(line, attack.line))
    wounds.commit_pending(table, keep=_MOST_PENDING)
    if attack.by_dm and not attack.actor_sure:
        foes = foes_standing(table)
        attack.actor = foes[0] if len(foes) == 1 else table.unnamed_foe
    if attack.by_dm and not attack.words:
        attack.words = words_of(seat.last_said)
    actor = attack.actor
    if actor.state.hold and is_down(table, other := actor.state.hold.other_than(actor)):
        actor.become(hold=None)
        other.become(hold=None)
    if table.stunned_by and not attack.free:
        _lift_stuns(table, actor)
    if actor.npc and attack.actor_sure and actor.state.helpless and not actor.state.helpless.source.sure:
        actor.become(helpless=None)
    if not attack.by_dm and not attack.free:
        if not table.round.announced and any(_was_their_turn(turn, actor) for turn in table.round.turns):
            begin_round(table, attack.line, None, announced=False)
        bring_on(table, actor)
    table.tick += 1
    table.blows_struck += 1
    attack.tick, attack.last_line, attack.scene, attack.state = table.tick, line, table.scene, actor.state
    attack.encounter, attack.round = table.encounter, table.round.number
    _describe_fight(table)
    aim(table, attack, attack.target or _likely_target(table, attack), sure=attack.target_sure)
    _hand_over_gifts(table, attack)
    attack.permitted = seat in table.coup_allowed
    if attack.is_special(Special.COUP):
        table.coup_allowed.discard(seat)
    if actor in table.brief:
        del table.brief[actor]
        actor.become(conditions=tuple(map(doubted, actor.state.conditions)))
    if table.fumble and table.fumble.attack is not attack:
        table.fumble.passed_over = True
    if not attack.by_dm:
        wounds.note_if_downed(table, attack)
        table.round.expected.add(actor)
        table.addressee = actor
    if table.delays:
        _follow_delays(table, attack)
    table.latest, table.call, table.effort = attack, None, None
    table.recent.append(attack)
    table.round.turns.append(attack)
    table.attacks.append(attack)
    return attack


def unmake(table: Table, seat: Seat, purpose: str) -> None:
    """The seat's latest attack was none, and its d20 was for that purpose instead."""
    attack = seat.attack
    if attack and attack is table.latest and attack in table.round.turns:
        for roll in attack.strike_rolls:
            roll.purpose = purpose
        attack.strike_rolls, attack.strike_roll = [], None
        table.attacks.remove(attack)
        table.round.turns.remove(attack)
        table.fumble = attack.fumble = seat.attack = None


def unshield(table: Table, blow: Attack) -> None:
    shielding, blow.shielded = blow.shielded, None
    assert shielding
    table.records.remove(shielding)
    table.shieldings.pop(shielding.shielder, None)
    aim(table, blow, shielding.sheltered, sure=True)


def _was_their_turn(turn: Attack, actor: Fighter) -> bool:
    """A d20 that nothing was said of may have been idle."""
    return (
        turn.actor is actor
        and not turn.free
        and bool(turn.declared or turn.strike or turn.call or turn.damage_rolls or turn.fumble)
    )


def _describe_fight(table: Table) -> None:
    encounter, match = table.ledger.encounters[-1], table.scene.match
    if table.blows_struck == 1:
        encounter.match, encounter.rounds = match.value, table.round.number
        encounter.dm = table.dm.name if table.dm else None
        known = "the roster" if match.source is Source.ROSTER else "the default"
        encounter.match_source = f"line {match.line}" if match.line else known


def aim(table: Table, attack: Attack, target: Fighter | None, *, sure: bool) -> None:
    attack.strayed = attack.strayed or (attack.target_sure and attack.target is not target and attack.made)
    attack.target, attack.target_sure = target, sure and target is not None
    attack.target_state = target.state if target else None
    attack.worked.clear()
    if target and sure:
        bring_on(table, target)
        if target.npc:
            table.subject = target
        elif attack.by_dm:
            table.addressee = target


def opponents(table: Table, attack: Attack) -> list[Fighter]:
    if not attack.by_dm and table.scene.match.value == "quest" and (foes := foes_standing(table)):
        return foes
    players = [one for one in table.fighters if not one.npc and one.player and one.player != attack.actor.player]
    if table.dm:
        players = [one for one in players if one not in table.dm.fighters]
    if not attack.by_dm and table.scene.match.value == "quest" and (table.dm or len(players) > 1):
        return []
    return [one for one in players if one.present or one.sheet.name] or players


def _likely_target(table: Table, attack: Attack) -> Fighter | None:
    if attack.counters and attack.counters.actor is not table.unnamed_foe:
        attack.target_sure = attack.counters.actor_sure
        return attack.counters.actor
    if attack.state.hold:
        attack.target_sure = True
        return attack.state.hold.other_than(attack.actor)
    possible = opponents(table, attack)
    if len(possible) > 1:
        possible = [one for one in possible if not is_down(table, one)]
    if len(possible) == 1:
        # With no DM known, a third person who rolls may be running foes that nobody has named.
        in_a_crowd = table.dm is None and table.rollers > 2
        attack.target_sure = not (possible[0].one_of_several or in_a_crowd) and (
            possible[0].present or not possible[0].npc
        )
        return possible[0]
    if attack.by_dm:
        return table.addressee
    earlier = (turn.target for turn in reversed(table.recent) if turn.actor is attack.actor)
    return next((one for one in (*earlier, table.subject) if one in possible), None)


def _hand_over_gifts(table: Table, attack: Attack) -> None:
    if table.gifts:
        table.gifts = [gift for gift in table.gifts if gift[2] is None or gift[2] >= table.tick]
        attack.granted += [bonus for bonus, whom, _ in table.gifts if whom in (None, attack.actor)]


def _lift_stuns(table: Table, actor: Fighter) -> None:
    """A stun ends with its causer's next turn, and may have once anyone has had two."""
    for stunned, stunner in list(table.stunned_by.items()):
        stun = stunned.state.helpless
        if stunner is actor and actor is not table.unnamed_foe:
            del table.stunned_by[stunned]
            stunned.become(helpless=None)
        elif stun and stunned not in table.debts:
            since = [turn.actor for turn in table.recent if turn.line > (stun.line or 0) and not turn.free]
            woken = stunned is actor and stunner is None and any(actor.npc or one.npc for one in since)
            if woken or (actor in since and not actor.npc):
                stunned.become(helpless=doubted(stun))


def delay(table: Table, fighter: Fighter, line: int) -> None:
    """One who delays is no longer ahead of those who had delayed until after them."""
    table.delays.setdefault(fighter, (line, []))
    for _, ahead in table.delays.values():
        ahead[:] = [one for one in ahead if one is not fighter]


def _follow_delays(table: Table, attack: Attack) -> None:
    """A fighter who delays is behind everyone who acts before they do, in that round."""
    for fighter, (line, ahead) in table.delays.items():
        acted = any(turn.actor is fighter and turn.line > line for turn in table.round.turns)
        delayed_since = table.delays.get(attack.actor, (0,))[0] >= line  # A turn with no attack may have gone unseen.
        if line > table.round.line and not (acted or delayed_since or attack.free):
            ahead.append(attack.actor)


def roll_target(table: Table, attack: Attack, name: str) -> None:
    """Aim an attack where a moderator says that it went."""
    wanted = [one for one in table.fighters if name_key(one.name) == name_key(name)] or table.names.named_in(name)
    if wanted:
        aim(table, attack, wanted[0], sure=True)
        attack.target_decided, attack.strayed = True, False


def incoming(table: Table, fighter: Fighter, *, loosely: bool = False) -> Attack | None:
    """The latest attack on a fighter that they may still be answering."""
    for attack in reversed(table.recent):
        if attack.actor is fighter and not attack.free:
            return None
        aimed = attack.target is fighter
        if attack.area and not aimed and not fighter.npc and attack is table.latest and loosely:
            return wounds.share_of(table, attack, fighter)
        if fighter in attack.shares:
            return attack.shares[fighter]
        could_be = loosely and not attack.target_sure and attack.actor.npc != fighter.npc and attack is table.latest
        if (aimed or could_be) and attack.encounter == table.encounter and table.tick - attack.tick <= 3:
            return attack
    return None

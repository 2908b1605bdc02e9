"""Giving each number of a sentence its meaning, from its words and the state of the turn."""

from collections.abc import Callable

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import (
    contests,
    healing,
    hits,
    standing,
    stats,
    strikes,
    takings,
    totals,
    wounds,
    written,
)
from auditor.systems.rankdice.replay.amounts import hear_damage, hear_unlabelled, is_their_dc
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.dcs import hear_dc
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.losses import is_down, last_figure, losses_of, possible_hp, steps_on
from auditor.systems.rankdice.replay.running_totals import tallied
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.talk import fits_the_play, is_meant_all_the_same, is_small_talk, lists_targets
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total, right_total
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses
from auditor.systems.rankdice.sums.strike import legal_strikes
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role, roles_in
from grammars.rankdice.parts import Shape
from grammars.sums import Sum, Term, sums_in

Handler = Callable[[Table, Sentence, int, int, Role], bool]
"""Given a number's place, value and role, it says whether it knew what the number was."""
_ENDS_A_SUM = Shape("(?:PLUS NUMBER|PLUS .* NO) TRAIT EQUALS $")
_GIFT_LASTS = 3
_DENYING = ("not", "$", "£", "€", "combat", "fight", "encounter", "battle", "wave", "part", "room", "level")
_NOT_A_FIGURE = (_DENYING, (*_DENYING, "/", "of", "out of", "+"))
"""The words after which a number is denied, or numbers something, or is the lower half of a fraction."""
_IS_NO_AMOUNT = Shape(
    "(?<=TIMES) NUMBER | NUMBER (?:UNIT|LEFT (?:AT|WORD|OF) .? HEAL|WORD (?!$|COMMA|CLOSE|TO|AT|FOR|DAMAGE))"
)


def hear_figures(table: Table, sentence: Sentence) -> None:
    words, roles = sentence.words, roles_in(sentence.shape)
    if (sentence.asks or w.TALK in sentence.shape) and not is_meant_all_the_same(table, sentence):
        table.unread.extend(sentence.figure(int(words[index])) for index, _ in roles)
        return
    if len(roles) > 1 and lists_targets(table, sentence, roles):
        sentence.seat.listed_targets = sentence.line
        return
    chains = _chains(sums) if len(words) > 1 and (sums := sums_in(words)) else []
    done = -1
    for index, role in roles:
        while chains and chains[0][0].terms[0].index <= index:
            chain = chains.pop(0)
            if written.hear_working(table, sentence, chain, dict(roles).get(chain[-1].index, Role.BARE)):
                done = chain[-1].index
        if index <= done or role is Role.ROUND or (index and words[index - 1] in _NOT_A_FIGURE[role is Role.OTHER]):
            continue
        value = int(words[index])
        if is_small_talk(sentence, index, role) and not fits_the_play(table, sentence, value):
            role = Role.OTHER
        elif role is not Role.OTHER and _puts_own_total_right(table, sentence, value):
            role = Role.DAMAGE
        understood = role is not Role.OTHER and _HANDLERS[role](table, sentence, index, value, role)
        if not understood and not _IS_NO_AMOUNT.match(sentence.shape, index):
            table.unread.append(sentence.figure(value))


def _puts_own_total_right(table: Table, sentence: Sentence, value: int) -> bool:
    """Whatever it is called, the figure that a wrong total should have been corrects it."""
    attack = sentence.seat.attack
    if attack is None or attack is not table.latest or attack.total is None or attack.total.line == sentence.line:
        return False
    return not (attack.confirmed or attack.taken or sentence.by_dm) and right_total(attack) == value


def _chains(sums: list[Sum]) -> list[list[Sum]]:
    chains: list[list[Sum]] = []
    for written_sum in sums:
        if written_sum.previous and chains:
            chains[-1].append(written_sum)
        else:
            chains.append([written_sum])
    return chains


def _strike(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if sentence.by_dm:
        return strikes.hear_strike(table, sentence, value, None, role) or strikes.hear_foes_strike(
            table, sentence, value, role
        )
    return strikes.hear_strike(table, sentence, value, None, role) or strikes.hear_unrolled(
        table, sentence, value, role
    )


def _face(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if strikes.hear_face(table, sentence, index, value, role):
        return True
    attack = tallied(table, sentence, index, value)
    if attack and len(attack.weapon_rolls) == 1 and value not in (*blow_of(attack).faces, blow_of(attack).points):
        rolled = attack.weapon_rolls[0]
        if value <= rolled.count * rolled.sides and (attack.points or w.MELEE in sentence.shape[index : index + 4]):
            attack.numbers[-1] = Term(value, index, 1, ("weapon",))
    return attack is not None


def _points(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    attack = tallied(table, sentence, index, value)
    lone = sentence.whole.count(w.NUMBER) == 1 and sentence.words[index + 1 : index + 2] in (["points"], ["pts"])
    if attack and attack.rank_rolls and not (lone and attack.weapon_rolls and not totals.is_partial(attack, value)):
        written.state_points(table, sentence, attack, value)
        attack.numbers[-1] = Term(value, index, 1, ("points",))
        return True
    latest = table.latest
    if attack is None and latest and latest.total and latest.rank_rolls and value == blow_of(latest).points:
        return True  # Someone else is checking the chart.
    return hear_damage(table, sentence, index, value, Role.TOTAL)


def _taken(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """An attacker's `it takes 12` is their total."""
    if sentence.by_dm and sentence.seat.lists_taken and sentence.shape[index - 1 : index] == w.NAME:
        return standing.hear_hp(table, sentence, index, value, Role.NAMED)
    awaited = strikes.awaited(table, sentence)
    if (
        awaited
        and not (sentence.by_dm or awaited.damage_rolls or awaited.strike)
        and not sentence.has(w.TAKE + w.ARMOR)
    ):
        return hear_unlabelled(table, sentence, index, value, Role.BARE)
    attack = hits.being_totalled(table, sentence)
    if attack and attack is sentence.seat.attack and not (sentence.by_dm or attack.total or attack.mishap):
        armor = armor_of(attack)
        if w.ARMOR not in sentence.shape[index:] or not armor.known or is_legal_total(attack, value):
            return hear_damage(table, sentence, index, value, Role.DAMAGE)
        totals.state_total(table, sentence, attack, value + armor.usual, None, labelled=True)
    return takings.hear_taken(table, sentence, index, value, role)


def _left(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """`That brings it to 17` is about whatever the speaker is working out."""
    if (
        sentence.by_dm
        and 0 < value == sum(not is_down(table, one) for one in foes_standing(table)) < len(foes_standing(table))
        and w.HP not in sentence.shape
    ):
        return True  # It counts the foes.
    healer = sentence.seat.fighter
    healed = w.HEAL in sentence.shape[:index] or (index == 0 and w.HEAL in sentence.whole)
    if healed and not sentence.by_dm and value not in possible_hp(table, healer)[:1]:
        puts_me_at = w.ME in sentence.shape[max(index - 3, 0) : index] and w.LEFT not in sentence.shape[index:]
        heals_self = puts_me_at or w.HP in sentence.shape[index:]
        if not heals_self and w.NAME not in sentence.shape[max(index - 2, 0) : index].rpartition(w.COMMA)[2]:
            return True  # It is what is left in the pool.
    working = not sentence.by_dm and (
        strikes.awaited(table, sentence)
        or hits.being_totalled(table, sentence)
        or is_their_dc(table, sentence, index, value)
    )
    if working and not sentence.has(w.HP + w.LEFT) and not steps_on(table, sentence.seat.fighter):
        return hear_unlabelled(table, sentence, index, value, Role.BARE)
    return standing.hear_hp(table, sentence, index, value, role)


def _trait(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if contests.hear_check_total(table, sentence, index, value):
        return True
    attack = hits.being_totalled(table, sentence)
    if attack and _ENDS_A_SUM.search(sentence.shape, 0, index):
        return hear_unlabelled(table, sentence, index, value, Role.BARE)
    if attack:
        attack.numbers.append(Term(value, index, 1, ("trait",)))
        attack.worked.clear()
    elif not strikes.awaited(table, sentence) and w.PLUS not in sentence.shape:
        stats.state_trait(table, sentence, index, value)
    return True


def _bonus(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    signed = -value if role is Role.MINUS else value
    struck = strikes.awaited(table, sentence) if sentence.sorry and sentence.whole.count(w.NUMBER) == 1 else None
    if struck and struck.strike and struck.face and struck.face + signed in (legal_strikes(struck, struck.face) or ()):
        return strikes.hear_strike(table, sentence, struck.face + signed, None, Role.STRIKE)
    on_a_roll = w.STRIKE in sentence.shape[index:] or w.ROLLED in sentence.shape[index:]
    blow = hits.struck(table, sentence, index, plainly=False) if role is Role.MINUS and not on_a_roll else None
    blow = blow if blow and table.tick - blow.tick <= 1 and w.CONDITION not in sentence.shape else None
    from_the_count = blow and blow.target and sentence.words[index - 2 : index - 1] == [str(last_figure(blow.target))]
    if blow and from_the_count and value in losses_of(blow)[:1]:
        wounds.state_taken(table, blow, sentence.figure(value))
        return True  # It comes off the hit points, and not off the blow.
    if (
        blow
        and blow.total
        and (sentence.by_dm or blow.target in sentence.seat.fighters or value == armor_of(blow).usual)
    ):
        return takings.hear_armor(table, sentence, index, value, role)
    if sentence.by_dm and w.CONDITION not in sentence.shape and (signed > 0 or w.SCENE not in sentence.shape[:index]):
        players = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
        lasting = sentence.has(w.EACH) or w.SCENE in sentence.shape[index:] or leave.scope(sentence.text)
        lapses = None if lasting else table.tick + _GIFT_LASTS
        table.gifts.append((signed, players[0] if len(players) == 1 else None, lapses))
        if (latest := table.latest) and not latest.confirmed and players in ([], [latest.actor], [latest.target]):
            latest.granted.append(signed)
            latest.worked.clear()
    elif not tallied(table, sentence, index, signed) and (intent := sentence.seat.intent):
        intent.words.append(f"{signed:+}")
    return role is Role.BONUS or w.CONDITION in sentence.whole or not sentence.by_dm


def _armor(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """Asked for a DC, people may call it their defense."""
    if not sentence.by_dm and cues.DEFENSE.heard(sentence.text) and is_their_dc(table, sentence, index, value):
        return hear_dc(table, sentence, index, value, Role.DC)
    return takings.hear_armor(table, sentence, index, value, role)


def _from(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    source = next((fighter for at, fighter in named_in(table, sentence) if at > index), None)
    blows = [step for step in table.pending if isinstance(step, Attack) and step.actor is source and step.total]
    if blows and sentence.by_dm:
        if value in legal_losses(blows[0]) or w.ARMOR in sentence.whole:
            wounds.state_taken(table, blows[0], sentence.figure(value))
        return True
    own = sentence.seat.attack
    if sentence.by_dm and own and own is table.latest and own.strike and not own.total:
        return hear_damage(table, sentence, index, value, Role.DAMAGE)
    return hear_unlabelled(table, sentence, index, value, Role.BARE)


def _healing(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """`9 hp to Ana` is damage while the speaker's dice wait for a total."""
    attack = hits.being_totalled(table, sentence)
    if attack and not attack.total and w.HEAL not in sentence.whole:
        return hear_damage(table, sentence, index, value, Role.DAMAGE)
    return healing.hear_healing(table, sentence, index, value, role)


def _check(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    contests.hear_check_total(table, sentence, index, value, labelled=True)
    return True


def _feet(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    contests.hear_push(table, sentence, value)
    return True


def _named(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if w.VS in sentence.shape[:index] and sentence.words[index - 1].endswith("'s"):
        return hear_dc(table, sentence, index, value, Role.AGAINST)
    blow = hits.struck(table, sentence, index, plainly=False) if sentence.shape[index - 1] == w.MINUS else None
    if (
        blow
        and blow.total
        and not blow.taken
        and value in legal_losses(blow)[:1]
        and f"-{value}" in sentence.speech.text
    ):
        wounds.state_taken(table, blow, sentence.figure(value))
        return True
    totalled = hits.being_totalled(table, sentence)
    if sentence.by_dm:
        named = w.NAME in sentence.shape[max(index - 3, 0) : index]
        adding_up = totalled is not None and not totalled.total_labelled and sentence.shape.count(w.NUMBER) > 1
        working = not named and (adding_up or strikes.awaited(table, sentence) is sentence.seat.attack is not None)
    else:
        working = bool(totalled or strikes.awaited(table, sentence))
    if not working and (
        contests.hear_check_total(table, sentence, index, value)
        or standing.hear_hp(table, sentence, index, value, role)
    ):
        return True
    return hear_unlabelled(table, sentence, index, value, Role.BARE)


_HANDLERS: dict[Role, Handler] = {
    Role.FRACTION: standing.hear_hp,
    Role.HP: standing.hear_hp,
    Role.LEFT: _left,
    Role.NAMED: _named,
    Role.DC: hear_dc,
    Role.AGAINST: hear_dc,
    Role.ARMOR: _armor,
    Role.STRIKE: _strike,
    Role.CALLED: hear_unlabelled,
    Role.FACE: _face,
    Role.NATURAL: _face,
    Role.POINTS: _points,
    Role.DAMAGE: hear_damage,
    Role.TOTAL: hear_damage,
    Role.AIMED: hear_unlabelled,
    Role.FROM: _from,
    Role.TAKEN: _taken,
    Role.TRAIT: _trait,
    Role.BONUS: _bonus,
    Role.MINUS: _bonus,
    Role.HEALING: _healing,
    Role.CHECK: _check,
    Role.FEET: _feet,
    Role.BARE: hear_unlabelled,
}

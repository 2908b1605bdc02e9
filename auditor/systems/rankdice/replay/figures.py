"""Giving each number of a sentence its meaning, from its words and the state of the turn."""

from collections.abc import Callable
from itertools import accumulate

from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.replay import contests, healing, hits, standing, stats, strikes, totals, wounds, written
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total, right_total
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses, sheet_dc
from auditor.systems.rankdice.sums.strike import legal_strikes
from grammars import leave
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role, roles_in
from grammars.rankdice.parts import shape_pattern
from grammars.sums import Factor, Sum, Term, sums_in

Handler = Callable[[Table, Sentence, int, int, Role], bool]
"""Given a number's place, value and role, it says whether it knew what the number was."""
_GIFT_LASTS = 3
_MOST_BONUS = 15
_MOST_DAMAGE = 250
_POSSIBLE_DCS = range(1, 31)
_DENYING = ("not", "combat", "fight", "encounter", "battle", "wave", "part", "room", "level")
_NOT_A_FIGURE = (_DENYING, (*_DENYING, "/", "of", "out of", "+"))
"""The words after which a number is denied, or numbers something, or is the lower half of a fraction."""
_FACTORS: tuple[Factor, ...] = (2, 1.5, 0.75, 0.5)
_WEAK_ROLES = frozenset({Role.BARE, Role.AIMED, Role.MINUS})
_SMALL_TALK = 3
_OF_THE_GAME = shape_pattern(
    "NAME|ABILITY|WEAPONS|PLUS|TIMES|EQUALS|HP|LEFT|LEAVES|DC|VS|ARMOR|GEAR|STRIKE|HIT|MISS|DAMAGE|TOTAL|POINTS|ROLLED|CRIT"
    "|TRAIT|SPECIAL|ATTACK|CHECK|INITIATIVE|HEAL|TAKE|DEALS|NUMBER.+NUMBER.+NUMBER|^(?:OPEN|THE){0,2} NUMBER COMMA"
).re
_COUNTS_THINGS = shape_pattern("UNIT|WORD (?!TO|AT|FOR|DAMAGE)").re
_LABEL_AFTER = shape_pattern("PLAIN|ABILITY|KIND|(?:FOR|FROM|AT) (?:THE|ME) (?!NAME)").re
_LABEL_BEFORE = shape_pattern("(?:WEAPONS|ABILITY) COLON? $").re
_ANNOUNCES = shape_pattern("(?:SO|EQUALS|ARROW) $").re


def hear_figures(table: Table, sentence: Sentence) -> None:
    words, roles = sentence.words, roles_in(sentence.shape)
    if (sentence.asks or w.TALK in sentence.shape) and not _is_meant_all_the_same(table, sentence):
        table.unread.extend(sentence.figure(int(words[index])) for index, _ in roles)
        return
    if len(roles) > 1 and _lists_targets(table, sentence, roles):
        sentence.seat.listed_targets = sentence.line
        return
    chains = _chains(sums_in(words)) if len(words) > 1 else []
    done = -1
    for index, role in roles:
        while chains and chains[0][0].terms[0].index <= index:
            chain = chains.pop(0)
            if written.hear_working(table, sentence, chain, dict(roles).get(chain[-1].index, Role.BARE)):
                done = chain[-1].index
        if index <= done or role is Role.ROUND or (index and words[index - 1] in _NOT_A_FIGURE[role is Role.OTHER]):
            continue
        value = int(words[index])
        if role in _WEAK_ROLES and _is_small_talk(sentence) and not _fits_the_play(table, sentence, value):
            role = Role.OTHER
        understood = role is not Role.OTHER and _HANDLERS[role](table, sentence, index, value, role)
        if not understood and not _COUNTS_THINGS.match(sentence.shape, index + 1):
            table.unread.append(sentence.figure(value))


def _lists_targets(table: Table, sentence: Sentence, roles: tuple[tuple[int, Role], ...]) -> bool:
    """`1 Ana, 2 Bo, 3 misses` numbers whom a die may pick."""
    counted = all(sentence.words[index] == str(place) for place, (index, _) in enumerate(roles, start=1))
    return (
        counted
        and not sentence.has(w.PLUS + w.EQUALS + w.POINTS + w.TRAIT)
        and not hits.being_totalled(table, sentence)
    )


def _is_small_talk(sentence: Sentence) -> bool:
    """It has several words, and none of them is of the game."""
    strangers = sentence.shape.count(w.WORD) + sentence.shape.count(w.TALK)
    wordy = strangers >= _SMALL_TALK + sentence.by_dm and len(sentence.shape) >= 2 * _SMALL_TALK
    return wordy and not _OF_THE_GAME.search(sentence.shape)


def _fits_the_play(table: Table, sentence: Sentence, value: int) -> bool:
    """In small talk a number may bear out the count, and cannot go against it."""
    if attack := hits.being_totalled(table, sentence):
        blow = blow_of(attack)
        extra = value - blow.points * blow.doublings[0] - blow.weapon
        unchecked = not blow.bonus.known and attack.total is None and 0 <= extra <= _MOST_BONUS
        if unchecked or is_legal_total(attack, value) or totals.is_partial(attack, value):
            return True
    attack = strikes.awaited(table, sentence)
    if attack and attack.face and value in (legal_strikes(attack, attack.face) or ()):
        return True
    blows = [step for step in table.pending if isinstance(step, Attack)][-2:]
    return any(
        (blow.total and value in legal_losses(blow)[:1])
        or (blow.target and value in wounds.possible_hp(table, blow.target)[:1])
        for blow in blows
    )


def _is_meant_all_the_same(table: Table, sentence: Sentence) -> bool:
    """`15 to hit?` and `12 if it lands` still state a figure for dice that are waiting for one."""
    attack = sentence.seat.attack
    if w.SORRY in sentence.shape or (
        w.TALK in sentence.shape and sentence.shape.find(w.TALK) > sentence.shape.find(w.NUMBER)
    ):
        if attack and attack is table.latest and "if" in sentence.words:
            attack.conditional = True
        return not sentence.asks or (attack is not None and attack is table.latest)
    if sentence.by_dm and sentence.asks:
        return w.TALK not in sentence.shape
    if attack is None or attack is not table.latest:
        return w.DC in sentence.shape and w.ME in sentence.shape and not sentence.asks
    return (w.TALK not in sentence.shape or len(sentence.shape) <= 5 or w.EQUALS in sentence.shape) and (
        not attack.total if attack.damage_rolls else not attack.strike
    )


def _chains(sums: list[Sum]) -> list[list[Sum]]:
    chains: list[list[Sum]] = []
    for written_sum in sums:
        if written_sum.previous and chains:
            chains[-1].append(written_sum)
        else:
            chains.append([written_sum])
    return chains


def _tallied(table: Table, sentence: Sentence, index: int, value: int) -> Attack | None:
    """Note a number that is said on the way to a total."""
    attack = hits.being_totalled(table, sentence)
    if attack:
        attack.numbers.append(Term(value, index, 1, tuple(sentence.words[index + 1 : index + 2])))
        attack.worked.clear()
    return attack


def _bare(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    seat = sentence.seat
    if contests.hear_check_total(table, sentence, index, value) or _is_a_fumble_face(table, value):
        return True
    if sentence.by_dm and table.call and table.call.line == sentence.line and w.CHECK in sentence.shape[:index]:
        return True  # It is what the check has to reach.
    if not sentence.by_dm and _is_their_dc(table, sentence, index, value):
        stats.state_dc(table, sentence, seat.fighter, value)
        return True
    if strikes.hear_strike(table, sentence, value, None, role):
        return True
    if role is not Role.CALLED and not sentence.by_dm and (back := hits.turned_back(table, sentence)):
        totals.state_total(table, sentence, back, value, None, labelled=False)
        return True
    if role is Role.CALLED and not sentence.by_dm:
        return strikes.hear_unrolled(table, sentence, value, role)
    if sentence.by_dm and strikes.hear_foes_strike(table, sentence, value, role):
        return True
    attack = hits.being_totalled(table, sentence)
    if attack and role is not Role.CALLED and _is_toward_the_total(sentence, attack, value, role):
        return _step_or_total(table, sentence, hits.part_meant(table, sentence, attack), index, value, role)
    own = seat.attack if sentence.by_dm and seat.attack is table.latest else None
    hit_for = (
        own is not None
        and not own.total
        and (w.YOU in sentence.shape[index:] or (w.HIT in sentence.whole and index == len(sentence.shape) - 1))
    )
    if sentence.by_dm and (role is Role.AIMED or hit_for) and _damage(table, sentence, index, value, role):
        return True
    return standing.hear_bare(table, sentence, index, value, role) or _list_of_targets(sentence)


def _is_their_dc(table: Table, sentence: Sentence, index: int, value: int) -> bool:
    """A bare number that answers the DM's asking for it, or a strike against the speaker."""
    if not table.scene.house.base_dc - 4 <= value < 35 or sentence.shape.find(w.NUMBER) != index:
        return False
    if strikes.awaited(table, sentence) or hits.being_totalled(table, sentence):
        return False
    threat, check = incoming(table, sentence.seat.fighter), sentence.seat.check
    asked = (
        table.dc_asked > (threat.last_line if threat and threat.total else 0) and sentence.line - table.dc_asked <= 3
    )
    if (asked and (index < 2 or sentence.shape[index + 1 : index + 2] != w.WORD)) or w.ME + w.DC in sentence.whole:
        return check is None or check.line < table.dc_asked
    if threat and (threat.total or threat.dc):
        return False
    echoes = threat is not None and threat.strike is not None and threat.strike.value == value
    usual = sheet_dc(sentence.seat.fighter, table.scene)
    return (
        threat is not None and not echoes and usual is not None and value in usual.values and w.MISS in sentence.whole
    )


def _is_toward_the_total(sentence: Sentence, attack: Attack, value: int, role: Role) -> bool:
    total, own = attack.total, sentence.seat.attack is attack
    if attack.taken and attack.taken.line == sentence.line:
        return False
    if total is None:
        blow = blow_of(attack)
        extra = value - blow.points * blow.doublings[0] - blow.weapon
        plausible = not blow.bonus.known and 0 <= extra <= _MOST_BONUS
        echoes = attack.strike is not None and attack.strike.value == value
        several = sentence.whole.count(w.NUMBER) > 2 and (extra <= 2 * _MOST_BONUS or value in blow.faces)
        return own or several or role is Role.AIMED or is_legal_total(attack, value) or (plausible and not echoes)
    if attack.confirmed and not own and value != right_total(attack):
        return False
    if attack.total_labelled and attack.armor and attack.armor.line == sentence.line:
        return False
    if total.line == sentence.line:
        scaled = _scale_between(total.value, value) in blow_of(attack).scales
        return own or not attack.total_labelled or value > total.value or scaled
    return own or value == right_total(attack) or (sentence.sorry and not _may_be_net(sentence, attack, value))


def _may_be_net(sentence: Sentence, attack: Attack, value: int) -> bool:
    return value in legal_losses(attack)[:1] and (w.ARMOR in sentence.whole or not is_legal_total(attack, value))


def _step_or_total(table: Table, sentence: Sentence, attack: Attack, index: int, value: int, role: Role) -> bool:
    """Of the bare numbers after the damage dice, the total is the last that is not plainly a part of it."""
    shape, earlier = sentence.shape, attack.total
    partial = totals.is_partial(attack, value)
    lone = sentence.whole.count(w.NUMBER) == 1 and bool(attack.weapon_rolls) and not partial
    a_term = bool(_LABEL_AFTER.match(shape, index + 1) or _LABEL_BEFORE.search(shape, 0, index)) and not lone
    summed = None if partial else _run_ending_in(attack, value, index)
    announced = summed is not None or role is Role.AIMED or _ANNOUNCES.search(shape, 0, index) is not None
    settled = (
        earlier
        and earlier.line == sentence.line
        and (attack.total_labelled or not totals.is_partial(attack, earlier.value))
    )
    factor = _scale_between(earlier.value, value) if earlier and settled else None
    if earlier and factor and (w.TIMES in sentence.whole or factor in blow_of(attack).scales) and not summed:
        scaled = Sum((Term(earlier.value, index, factor),), value, index, previous=attack.total_sum)
        totals.state_total(table, sentence, attack, value, scaled if attack.total_sum else None, labelled=True)
    elif earlier and settled and not attack.total_sum and _is_short(attack, earlier.value) and value > earlier.value:
        attack.total_labelled = False
        totals.state_total(table, sentence, attack, value, summed, labelled=announced and not partial)
    elif (
        earlier
        and settled
        and not summed
        and ((value < earlier.value and not sentence.sorry) or (attack.total_labelled and not announced))
    ):
        if is_legal_total(attack, value) and not is_legal_total(attack, earlier.value):
            totals.state_total(table, sentence, attack, value, None, labelled=True)
    elif summed or not a_term or is_legal_total(attack, value):
        totals.state_total(table, sentence, attack, value, summed, labelled=announced and not partial)
    attack.numbers.append(Term(value, index, 1, tuple(sentence.words[index + 1 : index + 2])))
    attack.worked.clear()
    return True


def _is_short(attack: Attack, value: int) -> bool:
    """Less than the dice alone give, so more likely a part than the whole."""
    blow = blow_of(attack)
    return blow.scales == [1] and value < blow.points + blow.weapon


def _run_ending_in(attack: Attack, value: int, index: int) -> Sum | None:
    """The sum that a number makes with the few just before it, as in `9, 4 and 2 make 15`."""
    sums = list(accumulate(term.value for term in reversed(attack.numbers[-6:])))
    blow = blow_of(attack)
    if value not in sums[1:] or value < blow.points + blow.weapon:
        return None
    terms = attack.numbers[-1 - sums.index(value, 1) :]
    earlier = attack.total_sum if attack.total_sum and attack.total_sum.result == terms[0].value else None
    return Sum(tuple(terms), value, index, previous=earlier)


def _scale_between(earlier: int, value: int) -> Factor | None:
    return next((factor for factor in _FACTORS if earlier != value and abs(earlier * factor - value) < 1), None)


def _is_a_fumble_face(table: Table, value: int) -> bool:
    fumble = table.fumble
    return fumble is not None and fumble.attack.tick == table.tick and any(value in roll.faces for roll in fumble.rolls)


def _list_of_targets(sentence: Sentence) -> bool:
    if sentence.words[sentence.shape.find(w.NUMBER)] == "1" and "2" in sentence.words:
        sentence.seat.listed_targets = sentence.line
    return sentence.seat.listed_targets == sentence.line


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
    attack = _tallied(table, sentence, index, value)
    if attack and len(attack.weapon_rolls) == 1 and value not in (*blow_of(attack).faces, blow_of(attack).points):
        rolled = attack.weapon_rolls[0]
        if value <= rolled.count * rolled.sides and attack.points:
            attack.numbers[-1] = Term(value, index, 1, ("weapon",))
    return attack is not None


def _points(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    attack = _tallied(table, sentence, index, value)
    lone = sentence.whole.count(w.NUMBER) == 1 and sentence.words[index + 1 : index + 2] in (["points"], ["pts"])
    if attack and attack.rank_rolls and not (lone and attack.weapon_rolls and not totals.is_partial(attack, value)):
        written.state_points(table, sentence, attack, value)
        attack.numbers[-1] = Term(value, index, 1, ("points",))
        return True
    return _damage(table, sentence, index, value, Role.TOTAL)


def _damage(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if role is Role.TOTAL and (
        contests.hear_check_total(table, sentence, index, value)
        or strikes.hear_strike(table, sentence, value, None, role)
    ):
        return True
    if value > _MOST_DAMAGE and not hits.being_totalled(table, sentence):
        return False
    attack = hits.blow_meant(table, sentence, value, role)
    if attack is None:
        return standing.hear_bare(table, sentence, index, value, role)
    if attack.actor in sentence.seat.fighters or sentence.by_dm or attack.total is None:
        attack = hits.part_meant(table, sentence, attack)
        totals.state_total(table, sentence, attack, value, None, labelled=True)
        hits.name_victim(table, sentence, attack, index)
        return True
    # Damage in the mouth of its target is the total again, or what they take, or only talk.
    if value == attack.total.value and not sentence.has(w.ME + w.TAKE):
        return True
    plausible = value in legal_losses(attack) or (value <= attack.total.value and sentence.has(w.ARMOR + w.GEAR + w.TO))
    return plausible and hits.hear_taken(table, sentence, index, value, role)


def _taken(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """An attacker's `it takes 12` is their total."""
    awaited = strikes.awaited(table, sentence)
    if (
        awaited
        and not (sentence.by_dm or awaited.damage_rolls or awaited.strike)
        and not sentence.has(w.TAKE + w.ARMOR)
    ):
        return _bare(table, sentence, index, value, Role.BARE)
    attack = hits.being_totalled(table, sentence)
    if attack and attack is sentence.seat.attack and not (sentence.by_dm or attack.total or attack.mishap):
        return _damage(table, sentence, index, value, Role.DAMAGE)
    return hits.hear_taken(table, sentence, index, value, role)


def _left(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    """`That brings it to 17` is about whatever the speaker is working out."""
    working = not sentence.by_dm and (strikes.awaited(table, sentence) or hits.being_totalled(table, sentence))
    working = working or (not sentence.by_dm and _is_their_dc(table, sentence, index, value))
    if working and not sentence.has(w.HP + w.LEFT) and not wounds.steps_on(table, sentence.seat.fighter):
        return _bare(table, sentence, index, value, Role.BARE)
    return standing.hear_hp(table, sentence, index, value, role)


def _trait(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if contests.hear_check_total(table, sentence, index, value):
        return True
    attack = hits.being_totalled(table, sentence)
    if attack:
        attack.numbers.append(Term(value, index, 1, ("trait",)))
        attack.worked.clear()
    elif not strikes.awaited(table, sentence) and w.PLUS not in sentence.shape:
        stats.state_trait(table, sentence, index, value)
    return True


def _bonus(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    signed = -value if role is Role.MINUS else value
    on_a_roll = w.STRIKE in sentence.shape[index:] or w.ROLLED in sentence.shape[index:]
    if role is Role.MINUS and not on_a_roll and (attack := hits.struck(table, sentence, index)) and attack.total:
        if sentence.by_dm or attack.target in sentence.seat.fighters or value == armor_of(attack).usual:
            return hits.hear_armor(table, sentence, index, value, role)
    if sentence.by_dm and w.CONDITION not in sentence.shape and (signed > 0 or w.SCENE not in sentence.shape[:index]):
        players = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
        lapses = None if w.SCENE in sentence.shape[index:] or leave.scope(sentence.text) else table.tick + _GIFT_LASTS
        table.gifts.append((signed, players[0] if len(players) == 1 else None, lapses))
        if (latest := table.latest) and not latest.by_dm and not latest.confirmed and players in ([], [latest.actor]):
            latest.granted.append(signed)
            latest.worked.clear()
    elif not _tallied(table, sentence, index, signed) and (intent := sentence.seat.intent):
        intent.words.append(f"{signed:+}")
    return role is Role.BONUS or w.CONDITION in sentence.whole or not sentence.by_dm


def _dc(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    seat, latest = sentence.seat, table.latest
    if role is Role.DC and value not in _POSSIBLE_DCS:
        return False
    if contests.hear_opposing_total(table, sentence, index, value) or (table.call and table.call.line == sentence.line):
        return True
    grappling = bool(table.holds) or (latest is not None and latest.is_special(Special.GRAPPLE))
    if grappling and sentence.by_dm and value == table.scene.house.base_dc:
        return True
    check = seat.check if seat.check and seat.check.roll is seat.last_roll and not sentence.by_dm else None
    if w.CHECK in sentence.shape or (
        check and check.purpose == "check" and (latest is None or latest.line < check.line)
    ):
        return True
    own = (
        seat.attack if seat.attack is latest and latest and latest.tick == table.tick and not latest.confirmed else None
    )
    speaks_of_self = w.ME in sentence.shape[max(index - 4, 0) : index] and not sentence.by_dm
    threatened = table.dm is not None and table.dm.intent is not None and table.dm.intent.declared
    if own and role is Role.DC and not sentence.by_dm and own.last_line < sentence.line and (own.call or threatened):
        speaks_of_self = not sentence.has(w.IT + w.YOU + w.NAME)
    if own and not speaks_of_self and (role is Role.AGAINST or not sentence.by_dm or own.last_line == sentence.line):
        stats.state_against(table, sentence, own, value)
    elif role is Role.AGAINST and latest and latest.tick == table.tick and not latest.confirmed:
        stats.state_against(table, sentence, latest, value)
    elif role is Role.DC or (sentence.by_dm and w.NEED in sentence.shape):
        talks_of_another = (
            w.IT in sentence.shape[:index] or w.YOU in sentence.shape[:index] or w.NAME in sentence.shape[:index]
        )
        if not sentence.by_dm and talks_of_another and stats.named_subject(table, sentence, index) not in seat.fighters:
            return True
        for fighter in stats.owners(table, sentence, index, "defense_dc", value):
            stats.state_dc(table, sentence, fighter, value)
    return True


def _from(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    source = next((fighter for at, fighter in named_in(table, sentence) if at > index), None)
    blows = [step for step in table.pending if isinstance(step, Attack) and step.actor is source and step.total]
    if blows and sentence.by_dm:
        if value in legal_losses(blows[0]) or w.ARMOR in sentence.whole:
            wounds.state_taken(table, blows[0], sentence.figure(value))
        return True
    own = sentence.seat.attack
    if sentence.by_dm and own and own is table.latest and own.strike and not own.total:
        return _damage(table, sentence, index, value, Role.DAMAGE)
    return _bare(table, sentence, index, value, Role.BARE)


def _check(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    contests.hear_check_total(table, sentence, index, value, labelled=True)
    return True


def _feet(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    contests.hear_push(table, sentence, value)
    return True


def _named(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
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
    return _bare(table, sentence, index, value, Role.BARE)


_HANDLERS: dict[Role, Handler] = {
    Role.FRACTION: standing.hear_hp,
    Role.HP: standing.hear_hp,
    Role.LEFT: _left,
    Role.NAMED: _named,
    Role.DC: _dc,
    Role.AGAINST: _dc,
    Role.ARMOR: hits.hear_armor,
    Role.STRIKE: _strike,
    Role.CALLED: _bare,
    Role.FACE: _face,
    Role.NATURAL: _face,
    Role.POINTS: _points,
    Role.DAMAGE: _damage,
    Role.TOTAL: _damage,
    Role.AIMED: _bare,
    Role.FROM: _from,
    Role.TAKEN: _taken,
    Role.TRAIT: _trait,
    Role.BONUS: _bonus,
    Role.MINUS: _bonus,
    Role.HEALING: healing.hear_healing,
    Role.CHECK: _check,
    Role.FEET: _feet,
    Role.BARE: _bare,
}

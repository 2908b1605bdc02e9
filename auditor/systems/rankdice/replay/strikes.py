"""What is said of a strike: its figure and its face."""

from auditor.script import Roll
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import contests, d20s
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, incoming, start_attack
from auditor.systems.rankdice.sums.arms import has_grant
from auditor.systems.rankdice.sums.bonuses import may_shoot_into_melee, strike_bonus
from auditor.systems.rankdice.sums.damage import is_legal_total
from auditor.systems.rankdice.sums.guard import played_dc
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, is_plain, legal_strikes
from grammars.rankdice import parts as w
from grammars.rankdice import table_talk
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape
from grammars.sums import Sum

_LOWEST_BONUS, _HIGHEST_BONUS = -10, 22
_ROLLED = Shape("ROLLED THE? $")


def awaited(table: Table, sentence: Sentence) -> Attack | None:
    """The attack whose strike the speaker may be stating."""
    seat = sentence.seat
    attack = seat.attack
    if attack and not sentence.by_dm and (attack.total or attack.missed) and has_moved_on(sentence, attack):
        return None
    overtaken = (
        attack is not None
        and attack is not table.latest
        and bool(attack.strike or attack.call or attack.fumble or attack.total or incoming(table, attack.actor))
    )
    if attack and attack.strike_roll and table.tick - attack.tick <= 1 and not (attack.confirmed or overtaken):
        left_behind = sentence.by_dm and (attack is not table.latest or has_moved_on(sentence, attack))
        if not left_behind:
            return attack
    latest = table.latest
    if sentence.by_dm and latest and not latest.by_dm and latest.strike_roll and latest.tick == table.tick:
        totalled = latest.total is not None and (latest.total_labelled or latest.total.line < sentence.line)
        struck_back = any(
            one is latest.actor and sentence.shape[at - 1 : at] in (w.HIT, w.MISS)
            for at, one in named_in(table, sentence)
        )
        return None if totalled or struck_back or has_moved_on(sentence, latest) else latest
    return None


def has_moved_on(sentence: Sentence, attack: Attack) -> bool:
    intent = sentence.seat.intent
    return intent is not None and intent.declared and intent.line > attack.rolled_on and intent.tick >= attack.tick


def hear_strike(table: Table, sentence: Sentence, value: int, written: Sum | None, role: Role) -> bool:
    attack = awaited(table, sentence)
    if attack is None or not attack.strike_roll or not attack.strike_roll.faces:
        return False
    if attack.fumble and attack.fumble.rolls and role is not Role.STRIKE:
        return False
    labelled = role in (Role.STRIKE, Role.CALLED) or written is not None
    own = attack is sentence.seat.attack
    if attack.strike and attack.strike.value == value and (labelled or not attack.damage_rolls):
        attack.strike_labelled = attack.strike_labelled or role is Role.STRIKE
        attack.strike_sum = attack.strike_sum or written
        return True
    if not own and attack.strike and (dc := played_dc(attack)) and dc.usual == value and written is None:
        return role is Role.STRIKE  # It is what was needed.
    roll = _roll_meant(sentence, attack, value, written)
    if roll is None and not (written and own) and role is not Role.STRIKE:
        return False
    roll = roll or attack.strike_roll
    legal = legal_strikes(attack, roll.faces[0])
    if not labelled and attack.by_dm and role is Role.AIMED and w.FOR + w.NUMBER in sentence.shape:
        return False
    if attack.fumble and not labelled and value not in (legal or range(_HIGHEST_BONUS // 2)):
        return False  # Nobody needs the total of a natural 1.
    over = attack.call is not None and attack.missed and attack.call.line < sentence.line and not attack.strike
    if over and not labelled and (value not in legal if legal else attack.by_dm or len(sentence.whole) > 2):
        return False
    if written is None and (role is not Role.STRIKE or not own) and value < _least_strike(attack, roll.faces[0], legal):
        return not attack.by_dm and not attack.damage_rolls and value <= _HIGHEST_BONUS // 2  # It is the bonus.
    if attack.damage_rolls and not labelled:
        # After the damage dice, a bare number is the strike only if that is all that it can be.
        more = sentence.shape.count(w.NUMBER) > 1 or sentence.whole.count(w.NUMBER) > 1
        if (
            attack.strike
            or attack.total
            or not (legal and value in legal and more and not is_legal_total(attack, value))
        ):
            return False
    if attack.strike and not _replaces(table, sentence, attack, value, legal, labelled=labelled, own=own):
        return labelled or (not attack.damage_rolls and value == roll.faces[0])
    if not own and not labelled and not (legal and value in legal):
        return False
    _state_strike(table, sentence, attack, roll, value, written)
    attack.strike_labelled = role is Role.STRIKE or written is not None or "flat" in sentence.words
    attack.worked.clear()
    return True


def _state_strike(
    table: Table, sentence: Sentence, attack: Attack, roll: Roll, value: int, written: Sum | None
) -> None:
    """Take the figure, and with it the face that it is said to be worked out from."""
    old = attack.strike
    if (
        old
        and old.line == sentence.line
        and not attack.strike_labelled
        and _is_built_on(sentence, attack, old.value, value)
        and value != old.value + roll.faces[0]
    ):
        attack.quoted = old if old.value != roll.faces[0] else None
    if roll is not attack.strike_roll:
        d20s.choose_strike(table, attack, roll)
    attack.strike, attack.strike_sum, attack.last_line = sentence.figure(value), written, sentence.line
    if written and not written.previous and not _shows_the_face(sentence, written, roll.faces[0]):
        first = written.terms[0].value
        running = first - roll.faces[0] in (value for _, value in strike_bonus(attack).parts[:1])
        attack.quoted = attack.quoted if running or first > NATURAL_HIT else sentence.figure(first)
    elif written:
        attack.quoted = None


def _shows_the_face(sentence: Sentence, written: Sum, face: int) -> bool:
    said_to_be_rolled = _ROLLED.search(sentence.shape, 0, written.terms[0].index) is not None
    return any(term.value == face for term in (written.terms[:1] if said_to_be_rolled else written.terms))


def _least_strike(attack: Attack, face: int, legal: set[int] | None) -> int:
    state, scene = attack.state, attack.scene
    if state.conditions or scene.rumoured or state.underwater or scene.underwater or attack.granted:
        return face + _LOWEST_BONUS
    if legal is None and not attack.by_dm and may_shoot_into_melee(attack):
        return face + scene.house.melee_shot
    return min(face, *legal) if legal else face


def _is_built_on(sentence: Sentence, attack: Attack, earlier: int, value: int) -> bool:
    """Whether an earlier number of the line was given as the die, and this one as the die with its bonus."""
    shown = str(value - earlier) in sentence.words
    if str(attack.face) in sentence.words and earlier != attack.face:
        return False
    return earlier <= NATURAL_HIT and earlier < value and (shown or value in (legal_strikes(attack, earlier) or ()))


def _roll_meant(sentence: Sentence, attack: Attack, value: int, written: Sum | None) -> Roll | None:
    """Of the d20s rolled for one strike, the one that a figure is worked out from."""
    rolls = [roll for roll in attack.strike_rolls if roll.faces]
    if written and len(rolls) > 1 and (first := [roll for roll in rolls if roll.faces[0] == written.terms[0].value]):
        return attack.strike_roll if attack.strike_roll in first else first[0]
    if written and (shown := [roll for roll in rolls if any(term.value == roll.faces[0] for term in written.terms)]):
        return shown[0] if attack.strike_roll not in shown else attack.strike_roll
    if len(rolls) > 1 and table_talk.FIRST_STANDS.heard(" ".join(attack.words)) and not has_grant(attack, "reroll"):
        legal = legal_strikes(attack, rolls[0].faces[0])
        if not (legal and strike_bonus(attack).source.sure) and value >= _least_strike(attack, rolls[0].faces[0], None):
            return rolls[0]
    if len(rolls) > 1 and (exact := [roll for roll in rolls if value in (legal_strikes(attack, roll.faces[0]) or ())]):
        return attack.strike_roll if attack.strike_roll in exact else exact[-1]
    quoted = attack.quoted.value if attack.quoted else 0
    near = [
        roll for roll in rolls if roll.faces[0] + _LOWEST_BONUS <= value <= max(roll.faces[0], quoted) + _HIGHEST_BONUS
    ]
    if len(near) > 1 and not table_talk.FIRST_STANDS.heard(sentence.speech.text.lower()):
        return min(near, key=lambda roll: abs(value - roll.faces[0] - 3) + 9 * (value < roll.faces[0]))
    return near[0] if near else None


def _replaces(
    table: Table, sentence: Sentence, attack: Attack, value: int, legal: set[int] | None, *, labelled: bool, own: bool
) -> bool:
    old = attack.strike
    assert old
    if old.value == attack.face and old.line == sentence.line and value > old.value and w.WITH in sentence.shape:
        return True
    if not attack.strike_labelled and old.value == attack.face:
        return value > old.value or labelled or value in (legal or ()) or (legal is None and not is_plain(attack))
    if value == attack.face and not (legal and value in legal and sentence.sorry):
        return False
    right = (legal is not None and value in legal) or (
        attack.strike_sum is not None and attack.strike_sum.value == value
    )
    if attack.missed and old.line < sentence.line and not (sentence.sorry or table.objection >= old.line or labelled):
        return False
    if old.line == sentence.line:
        was_right = legal is not None and old.value in legal
        worked_on = (
            not attack.strike_labelled
            and not was_right
            and (
                labelled or value == old.value + (attack.face or 0) or _is_built_on(sentence, attack, old.value, value)
            )
        )
        return right or worked_on or sentence.sorry
    protested = sentence.sorry or table.objection >= old.line or bool(attack.granted)
    if right or (protested and (own or labelled)) or (own and legal is None and (labelled or len(sentence.shape) < 3)):
        table.correct(old, sentence.figure(value), attack.actor)
        return True
    return False


def hear_face(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    attack = awaited(table, sentence)
    unseen = sentence.seat.attack if sentence.by_dm and sentence.seat.attack is table.latest else None
    if unseen and not unseen.strike_roll and role is Role.NATURAL and unseen.last_line == sentence.line:
        unseen.quoted = sentence.figure(value)
    if attack is None or attack is not sentence.seat.attack or attack.face is None:
        return role is Role.NATURAL
    if w.NO in sentence.clause(index)[0] or any(value in roll.faces for roll in attack.strike_rolls):
        if attack.quoted and value == attack.face and sentence.line > attack.quoted.line:
            table.correct(attack.quoted, sentence.figure(value), attack.actor)
            attack.quoted = None
        return True
    if attack.damage_rolls and role is Role.FACE:
        return False
    settled = attack.call or (attack.strike if attack.strike_labelled else None)
    if settled and settled.line < sentence.line and not sentence.sorry:
        return True  # The strike has been given, so this is a wish or a memory.
    legal = legal_strikes(attack, attack.face)
    if role is Role.FACE and (value > NATURAL_HIT or (legal and value in legal)):
        return hear_strike(table, sentence, value, None, role)
    wished = (
        role is Role.NATURAL and (sentence.asks or sentence.shape.count(w.WORD) > 1) and w.PLUS not in sentence.shape
    )
    if value <= NATURAL_HIT and not attack.quoted and not wished:
        attack.quoted, attack.quoted_outright = sentence.figure(value), role is Role.NATURAL
        attack.worked.clear()
    return True


def hear_foes_strike(table: Table, sentence: Sentence, value: int, role: Role) -> bool:
    """The DM may roll out of sight."""
    intent = sentence.seat.intent
    declared = intent is not None and intent.declared and intent.tick == table.tick
    if role is not Role.STRIKE and not (
        role is Role.CALLED and (declared or (w.VS in sentence.shape and not _is_an_echo(table, value)))
    ):
        return False
    if not declared and _is_an_echo(table, value):
        return True
    attack = start_attack(table, sentence.seat, sentence.line)
    attack.strike, attack.strike_labelled = sentence.figure(value), True
    attack.words += sentence.words
    players = {fighter for _, fighter in named_in(table, sentence) if not fighter.npc}
    if len(players) == 1 and not (declared and attack.target_sure):
        aim(table, attack, players.pop(), sure=True)
    contests.note_attack(table, attack)
    return True


def _is_an_echo(table: Table, value: int) -> bool:
    return any(attack.strike and attack.strike.value == value for attack in list(table.recent)[-2:])


def hear_unrolled(table: Table, sentence: Sentence, value: int, role: Role) -> bool:
    """A player states a strike with no d20 of their own in hand."""
    intent = sentence.seat.intent
    declared = intent is not None and intent.declared and table.tick - intent.tick <= 1
    if _is_an_echo(table, value) and not declared:
        return True
    if not declared and (role is Role.CALLED or incoming(table, sentence.seat.fighter) or not table.fighting):
        return False
    attack = start_attack(table, sentence.seat, sentence.line)
    attack.strike, attack.strike_labelled = sentence.figure(value), True
    return True

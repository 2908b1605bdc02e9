"""Statements of hit points: whose they are, and whether they count what is left or what was taken."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import owners, stats, wounds
from auditor.systems.rankdice.replay.cast import bring_on, foe_called, new_foe, words_before
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.losses import last_figure, possible_hp, reachable, recent_figures, steps_on
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, incoming
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

NEAR_MISS = 10
"""How far from the right figure a bare number may be and still be taken for a try at it."""
_FALLS = Shape("(?<!NO) (?<!NO IS) DEAD (?!PLAIN)")
_AFTER_A_NAME = Shape("NAME (?!NUMBER COMMA WORD) .* $")
_FRACTION = Shape("NUMBER SLASH NUMBER")
_HEADED_TAKEN = Shape(".{0,3} (?:TAKEN|DAMAGE) .{0,3} NAME")
_OF_SOMETHING = Shape("(?:(?:THE|AT) WORD{1,2} WITH|^THE WORD{1,2} IS) (?:IS|WORD)? $")
_BOARD_ENTRY = Shape("NAME (?:COLON|IS|AT)? NUMBER")


def hear_hp(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if not sentence.by_dm and w.IT in sentence.shape[max(index - 3, 0) : index] and not table.pending:
        return False
    stat_block = w.DC in sentence.shape or (role is Role.HP and sentence.by_dm and w.DC in sentence.whole)
    if role is Role.HP and (stat_block or not table.blows_struck or not table.fighting):
        fighters = owners.owners_of(table, sentence, index, "hp", value)
    else:
        fighter = _whose(table, sentence, index, role, value)
        long_dead = fighter is not None and fighter.npc and fighter.hp == 0 and not (table.fighting or sentence.sorry)
        fighters = [fighter] if fighter and not long_dead else []
    for fighter in fighters:
        bring_on(table, fighter)
        if fighter.npc:
            table.subject = fighter
        if role is Role.FRACTION:
            _hear_fraction(table, sentence, fighter, value, _whole_after(sentence, index))
        elif role is Role.NAMED and _is_another_list(table, sentence) and value != fighter.hp:
            continue
        elif role is Role.NAMED and sentence.by_dm and _lists_damage(table, sentence, fighter, value):
            _report(table, sentence, fighter, max((fighter.max_hp or 0) - value, 0), value, role)
        elif stats.is_unhurt(table, fighter) and _opens(table, sentence, fighter, value, role):
            if role is not Role.HP and _has_stated_otherwise(sentence, fighter, value):
                return False
            if table.blows_struck and not sentence.by_dm and owners.is_not_their_own(table, sentence, "hp", value):
                return False
            headed = table.words[0] == "state" and not cues.WOUNDED.heard(" ".join(table.words))
            stats.state_full_hp(table, sentence, fighter, value, whole=headed)
        else:
            _report(table, sentence, fighter, value, value, role)
    return bool(fighters)


def _has_stated_otherwise(sentence: Sentence, fighter: Fighter, value: int) -> bool:
    """A player who has given their hit points does not start again from a figure that is not called that."""
    stated = fighter.stated.get("hp")
    return (
        stated is not None and stated.value != value and not (fighter.npc or sentence.sorry or w.HP in sentence.whole)
    )


def _opens(table: Table, sentence: Sentence, fighter: Fighter, value: int, role: Role) -> bool:
    """Whether a first figure is where a fighter starts, and not what a blow that was not yet placed has left."""
    strays = [step for step in table.pending if isinstance(step, Attack) and not step.target_sure]
    if any(step.actor.npc != fighter.npc for step in strays) and role is not Role.HP:
        return False
    unknown = fighter.max_hp is None or not fighter.npc or role is Role.LEFT
    return role is Role.HP or (not table.blows_struck and unknown) or value == fighter.max_hp


def _is_another_list(table: Table, sentence: Sentence) -> bool:
    """After initiative or saves, a name and a number is that roll."""
    opening = w.ROUND in sentence.whole and not table.blows_struck and not table.reports and table.described_on > 0
    return opening or w.INITIATIVE in sentence.whole or (table.call is not None and bool(table.call.rolled))


def _whose(table: Table, sentence: Sentence, index: int, role: Role, value: int) -> Fighter | None:
    by_name = _AFTER_A_NAME.search(sentence.shape, max(index - 4, 0), index) is not None
    if sentence.by_dm and not by_name and (words := words_before(sentence, index)):
        if foe := foe_called(table, words, sentence):
            return foe
        last = next((step for step in reversed(table.pending) if isinstance(step, Attack)), None)
        if role is Role.FRACTION and _is_someone_else(sentence, index, last.target if last else None):
            return new_foe(table, words, sentence)
        if last and last.target and value in possible_hp(table, last.target, slipped=True):
            return last.target
        unplaced = last is not None and last.target is None and not last.by_dm
        if (unplaced or role is Role.FRACTION) and not (last and last.target and last.target_sure):
            return new_foe(table, words, sentence)
        if role is Role.NAMED or w.NUMBER in sentence.shape[:index]:
            return None
    if fighter := owners.named_subject(table, sentence, index):
        return fighter
    if by_name:
        meant = table.names.meant_by(sentence.words[sentence.shape.rfind(w.NAME, 0, index)])
        return next((one for one in meant if value in possible_hp(table, one) and steps_on(table, one)), None)
    if not sentence.by_dm:
        if _OF_SOMETHING.search(sentence.shape, 0, index):
            return None
        of_another = w.IT in sentence.shape[:index] or w.YOU in sentence.shape[:index]
        wounded = [fighter for fighter in sentence.seat.fighters if steps_on(table, fighter)]
        return wounded[-1] if wounded else None if of_another or role is Role.NAMED else sentence.seat.fighter
    if role is Role.NAMED and w.IT not in sentence.shape[:index] and w.ARROW not in sentence.shape:
        return None
    steps = [step.target if isinstance(step, Attack) else step.patient for step in table.pending]
    if steps and table.subject in steps and table.subject_line == sentence.line:
        return table.subject
    if steps or role is Role.NAMED:
        return steps[-1] if steps else None
    return table.latest.target if table.latest and table.latest.confirmed else table.subject


def _is_someone_else(sentence: Sentence, index: int, target: Fighter | None) -> bool:
    """Whether a fraction under a strange name cannot be that of the fighter who was last hit."""
    if target and target.max_hp:
        return target.max_hp != _whole_after(sentence, index)
    return len(_FRACTION.every(sentence.whole)) > 1


def _whole_after(sentence: Sentence, index: int) -> int:
    return int(sentence.words[sentence.shape.find(w.NUMBER, index + 1)])


def _hear_fraction(table: Table, sentence: Sentence, fighter: Fighter, part: int, whole: int) -> None:
    if (
        part > whole
        or (fighter.max_hp and not 0.6 < whole / fighter.max_hp < 1.7 and not fighter.npc)
        or (
            whole != fighter.max_hp
            and (w.HEAL in sentence.shape or _is_of_another_thing(table, sentence, fighter, part, whole))
        )
    ):
        table.unread.append(sentence.figure(part))
        return
    if whole != fighter.max_hp:
        unhurt = stats.is_unhurt(table, fighter) and part in (0, whole)
        if unhurt or (fighter.max_hp is None and not fighter.changes and not table.joined_late):
            stats.state_full_hp(table, sentence, fighter, whole, whole=True)
            if not unhurt:
                table.vague.add(fighter)
        elif fighter.sheet.hp and fighter.max_hp == fighter.sheet.hp and not fighter.npc:
            stats.claim(table, sentence, "hp", fighter, sentence.figure(whole))
            table.vague.add(fighter)
        fighter.max_hp = whole
    _report(table, sentence, fighter, _left_of(table, sentence, fighter, part, whole), part, Role.FRACTION)


def _is_of_another_thing(table: Table, sentence: Sentence, fighter: Fighter, part: int, whole: int) -> bool:
    """A date, a count of arrows or a foe's hit points: the wrong whole, and nothing to count."""
    if not table.blows_struck and part != whole:
        unlabelled = part > 0 and fighter.sheet.hp and not (fighter.npc or sentence.by_dm or w.HP in sentence.whole)
        if unlabelled or _has_stated_otherwise(sentence, fighter, whole):
            return True
    threat = incoming(table, fighter, loosely=True)
    unprompted = table.blows_struck > 0 and not steps_on(table, fighter) and (threat is None or threat.confirmed)
    return fighter.max_hp is not None and not fighter.npc and (part != whole or w.WORD in sentence.shape) and unprompted


def _left_of(table: Table, sentence: Sentence, fighter: Fighter, part: int, whole: int) -> int:
    """What is left, by whichever way the speaker counts."""
    possible = possible_hp(table, fighter)
    habit = sentence.seat.counts_taken
    counts_taken = table.counts_taken if habit is None else habit
    usual, other = (whole - part, part) if counts_taken else (part, whole - part)
    if habit is not None and possible[:1] == [usual]:
        return usual
    if possible[:1] == [other] != [usual] and usual not in possible[:3] and not sentence.sorry:
        sentence.seat.counts_taken = not counts_taken if habit is None else habit
        return other  # Whatever their habit seemed to be, no mistake gives just that.
    fits_usual = usual in (possible[:1] if habit is None else possible)
    fits_usual = fits_usual or usual in possible_hp(table, fighter, slipped=True)[:3]
    nearer = bool(possible) and abs(other - possible[0]) < min(abs(usual - possible[0]), NEAR_MISS // 2)
    unfitting = not fits_usual and fighter in table.reports
    turned_round = reachable(fighter, whole - (fighter.hp or 0), steps_on(table, fighter)) if unfitting else {}
    if other in turned_round or usual in turned_round:
        table.vague.add(fighter)  # Their last figure was read the wrong way round.
        counts_taken, habit = (not counts_taken, None) if other in turned_round else (counts_taken, habit)
    elif nearer and habit is None and not (sentence.sorry or fits_usual):
        counts_taken = not counts_taken
    left = whole - part if counts_taken else part
    if habit is None and 2 * part != whole and (left in possible[:1] or fighter in table.vague):
        sentence.seat.counts_taken = counts_taken
    return left


def _lists_damage(table: Table, sentence: Sentence, fighter: Fighter, value: int) -> bool:
    """Whether a list of names and numbers gives what each has taken, and not what they have left."""
    seat, possible = sentence.seat, possible_hp(table, fighter)[:1]
    if possible == [value]:
        return False
    if not seat.lists_taken and fighter.max_hp and _BOARD_ENTRY.search(sentence.whole):
        headed = _HEADED_TAKEN.match(sentence.whole) is not None or table.counts_taken
        listed = len(_BOARD_ENTRY.every(sentence.whole)) > 1 and abs(fighter.max_hp - 2 * value) > NEAR_MISS
        seat.lists_taken = possible == [fighter.max_hp - value] and 2 * value != fighter.max_hp and (headed or listed)
    return seat.lists_taken and fighter.max_hp is not None


def _report(table: Table, sentence: Sentence, fighter: Fighter, left: int, stated: int, role: Role) -> None:
    board = len(_BOARD_ENTRY.every(sentence.whole)) > 1
    for_self = sentence.by_dm or fighter in sentence.seat.fighters
    too_many = not fighter.npc and left > (fighter.max_hp or left) + NEAR_MISS
    if too_many or (not for_self and left not in possible_hp(table, fighter)):
        table.objection = sentence.line
        return
    if (
        role is Role.HP
        and not sentence.by_dm
        and w.STILL not in sentence.shape
        and [left] == recent_figures(table, fighter)
        and not _takes(table, fighter)
    ):
        return  # They are saying what they have before the blow.
    if not sentence.by_dm and for_self:
        _own_up_to_the_blow(table, sentence, fighter, left)
        if _is_a_remark(table, sentence, fighter, left):
            table.unread.append(sentence.figure(stated))
            return
        if "down" in sentence.words and possible_hp(table, fighter)[:1] == [(fighter.max_hp or 0) - left]:
            left = (fighter.max_hp or 0) - left
    firm = role is not Role.NAMED or board
    wounds.report_hp(table, fighter, left, sentence.figure(stated), firm=firm, sorry=sentence.sorry)


def _is_a_remark(table: Table, sentence: Sentence, fighter: Fighter, left: int) -> bool:
    """With nothing to count, a figure among other words, or one that is another's, is not a new count."""
    if steps_on(table, fighter) or sentence.sorry or fighter not in table.reports or left == fighter.hp:
        return False
    report = table.reports[fighter]
    if report.tally or report.figure.line == sentence.line or table.objection > report.figure.line:
        return False
    if any(one.line > report.figure.line for one in table.recent if one.by_dm):
        return False
    return sentence.has(w.WORD + w.YOU + w.IT + w.AND) or any(one.hp == left for one in table.on_stage)


def _own_up_to_the_blow(table: Table, sentence: Sentence, fighter: Fighter, left: int) -> None:
    """One who answers the DM's damage with fewer hit points is the one that it was for."""
    blow, before = table.latest, last_figure(fighter)
    if blow and blow.by_dm and blow.total and not (blow.target_sure or blow.confirmed or blow.tangled or blow.area):
        at_once = table.apart(blow.total.line, sentence.line) <= 2
        if at_once and before is not None and left < before and not steps_on(table, fighter):
            aim(table, blow, fighter, sure=True)


def _takes(table: Table, fighter: Fighter) -> bool:
    return any(not isinstance(step, Attack) or step.taken or step.armor for step in steps_on(table, fighter))


def hear_fall(table: Table, sentence: Sentence) -> None:
    """`It's dead` ends a foe, whatever the count says: the DM has the last word."""
    if sentence.asks or w.TALK in sentence.shape or not _FALLS.search(sentence.shape):
        return
    named = [fighter for at, fighter in named_in(table, sentence) if at < sentence.shape.find(w.DEAD)]
    attack = table.latest
    fighter = named[-1] if named else sentence.seat.fighter if not sentence.by_dm else attack.target if attack else None
    if fighter is None or fighter.hp == 0 or (fighter.changes and fighter.changes[-1].line == sentence.line):
        return
    if not (steps_on(table, fighter) or incoming(table, fighter)):
        if not (
            attack and named and fighter.npc and attack in table.pending and not (attack.target_sure or attack.by_dm)
        ):
            return
        aim(table, attack, fighter, sure=True)
    possible = possible_hp(table, fighter)
    if 0 in possible or not possible or (named and sentence.by_dm and fighter.npc):
        table.vague.add(fighter)
        wounds.report_hp(table, fighter, 0, sentence.figure(0), firm=True, sorry=False)

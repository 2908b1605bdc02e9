"""Numbers that are not play: small talk, questions, supposings and lists."""

import re

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import hits, strikes, totals
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import possible_hp
from auditor.systems.rankdice.replay.running_totals import MOST_BONUS
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import is_legal_total
from auditor.systems.rankdice.sums.guard import legal_losses
from auditor.systems.rankdice.sums.strike import legal_strikes
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

_WEAK_ROLES = frozenset({Role.BARE, Role.AIMED, Role.MINUS, Role.LEFT, Role.TAKEN})
_PLURAL = re.compile(r"(?!thanks|always|perhaps|anyways|guys|folks|yikes|cheers|alas|tops)[a-z]{2,}[^su'i]s")
_RANGE_OR_TIME = re.compile(r"\d (?:thru|through) \d+$|\d (?:tomorrow|tonight)")
_SMALL_TALK = 3
_OF_THE_GAME = Shape(
    "NAME|ABILITY|WEAPONS|PLUS|TIMES|EQUALS|HP|LEFT|LEAVES|DC|VS|ARMOR|GEAR|STRIKE|HIT|MISS|DAMAGE|TOTAL|POINTS"
    "|ROLLED|CRIT"
    "|TRAIT|SPECIAL|ATTACK|CHECK|INITIATIVE|HEAL|TAKE|DEALS|NUMBER.+NUMBER.+NUMBER|^(?:OPEN|THE){0,2} NUMBER COMMA"
)


def lists_targets(table: Table, sentence: Sentence, roles: tuple[tuple[int, Role], ...]) -> bool:
    """`1 Ana, 2 Bo, 3 misses` numbers whom a die may pick."""
    counted = [sentence.words[index] for index, _ in roles[:2]] == ["1", "2"]
    return counted and not sentence.has(w.PLUS + w.POINTS + w.TRAIT) and not hits.being_totalled(table, sentence)


def is_small_talk(sentence: Sentence, index: int, role: Role) -> bool:
    """The number counts things that are not of the game, or stands among several words of which none is."""
    counts_things = sentence.shape[index + 1 : index + 2] == w.WORD and _PLURAL.fullmatch(sentence.words[index + 1])
    if role not in _WEAK_ROLES or sentence.shape.count(w.NUMBER) > 2:
        return bool(counts_things) and role in (Role.NAMED, Role.ARMOR) and sentence.shape.count(w.NUMBER) == 1
    if counts_things or _RANGE_OR_TIME.search(sentence.text):
        return True
    strangers = sentence.shape.count(w.WORD) + 2 * sentence.shape.count(w.TALK)
    wordy = strangers >= _SMALL_TALK + sentence.by_dm and len(sentence.shape) >= 2 * _SMALL_TALK
    return wordy and not _OF_THE_GAME.search(sentence.shape)


def fits_the_play(table: Table, sentence: Sentence, value: int) -> bool:
    """In small talk a number may bear out the count, and cannot go against it."""
    if _RANGE_OR_TIME.search(sentence.text):
        return False
    if (attack := hits.being_totalled(table, sentence)) and _fits_the_damage(attack, value):
        return True
    if (attack := strikes.awaited(table, sentence)) and _fits_the_strike(attack, value):
        return True
    blows = [step for step in table.pending if isinstance(step, Attack)][-2:]
    return any(
        value in legal_losses(blow)[:1] or (blow.target and value in possible_hp(table, blow.target)[:1])
        for blow in blows
        if blow.total and (sentence.by_dm or blow.target is None or blow.target in sentence.seat.fighters)
    )


def _fits_the_damage(attack: Attack, value: int) -> bool:
    blow, total = blow_of(attack), attack.total
    if total is None:
        unchecked = not blow.bonus.known and 0 <= value - blow.dice <= MOST_BONUS
        return unchecked or is_legal_total(attack, value) or totals.is_partial(attack, value)
    if is_legal_total(attack, total.value):
        return value == total.value
    return is_legal_total(attack, value) and blow.bonus.source.sure


def _fits_the_strike(attack: Attack, value: int) -> bool:
    if attack.strike_sum:
        return attack.strike_sum.value == value
    legal = (attack.face and not attack.call and legal_strikes(attack, attack.face)) or ()
    return value == attack.strike.value if attack.strike and attack.strike.value in legal else value in legal


def is_meant_all_the_same(table: Table, sentence: Sentence) -> bool:
    """`15 to hit?` and `12 if it lands` still state a figure for dice that are waiting for one."""
    attack = sentence.seat.attack
    supposed = w.TALK in sentence.shape[: sentence.shape.find(w.NUMBER)]
    puts_right = w.SORRY in sentence.shape and not (supposed and table.blows_struck == 0)
    if puts_right or (w.TALK in sentence.shape and not supposed):
        if attack and attack is table.latest and "if" in sentence.words:
            attack.conditional = True
        return not sentence.asks or (attack is not None and attack is table.latest)
    if sentence.by_dm and sentence.asks:
        return w.TALK not in sentence.shape
    if attack is None or attack is not table.latest:
        return (
            w.DC in sentence.shape
            and w.ME in sentence.shape
            and not (sentence.asks or w.WAS in sentence.shape or "normally" in sentence.words)
        )
    return (w.TALK not in sentence.shape or len(sentence.shape) <= 5 or w.EQUALS in sentence.shape) and (
        not attack.total if attack.damage_rolls else not attack.strike
    )

"""What the table says of an attack: hit or miss."""

from itertools import takewhile

from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Call, Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.play import defenses, losses
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.vocabulary import DEFENSES, NEGATORS, NOT_UNHURT

_AVOIDS = frozenset({"parry", "parries"}) | {
    verb + ending for verb in ("dodge", "block", "evade", "deflect", "sidestep", "duck") for ending in ("", "s")
}
_UNHURT = ("unhurt", "unharmed", "unscathed")
_OF_THE_ROLL = frozenset({"as", "well", "too", "also", "again"})
_DENYING = NEGATORS | DEFENSES | {"nothing", "away", "fails"}


def spoken(table: Table, line: Line, phrase: Phrase) -> None:
    hit = phrase.kind is Kind.HIT
    declares = hit and any(roll.sentence == phrase.sentence for roll in line.after(phrase, Kind.STARS, Kind.DICE))
    if line.is_of_scenery(phrase):
        return
    if "void" in phrase.parts:
        if not line.own and phrase.meant and (attack := table.focus(line)) and attack.claims:
            losses.call_off(line, attack)
    elif phrase.meant and line.word(phrase.at) in _UNHURT and (absorbed := _absorbed(table, line)):
        losses.attach(table, line, absorbed, Claim(line.figure(0)))
    elif "told" in phrase.parts:
        _narrated(table, line, phrase)
    elif not (phrase.supposed or declares or (phrase.negated and not hit)):
        # A player's `hit him` urges or taunts.
        urges = line.own and line.word(phrase.at) == "hit" and line.word(phrase.end) in ("me", "him", "it", "them")
        denied = phrase.negated and line.word(phrase.at) in ("connect", "land")
        call(
            table,
            line,
            phrase,
            hit=hit and not phrase.negated,
            firm=("soft" not in phrase.parts or denied) and not urges,
        )


def _absorbed(table: Table, line: Line) -> Attack | None:
    """A hit whose total has just been given, and is no more than the armor."""
    attack = table.focus(line)
    if (
        not attack
        or not attack.arms
        or attack.settled
        or line.own is attack.attacker
        or line.since(attack.last_line) > 1
    ):
        return None
    blow = Blow(attack, attack.arms, attack.claims)
    return attack if attack.claims and blow.absorbed and blow.damage == blow.total else None


def _narrated(table: Table, line: Line, phrase: Phrase) -> None:
    """Words that only tell a story count once both rolls are made, and give way to any call or figure."""
    attack = table.focus(line)
    if not attack or len(attack.throws) < 2 or attack.decided or line.lag(attack.last_line) > 2:
        return
    if not line.names_beside(phrase) <= attack.parties or line.beside(phrase, Kind.DICE, Kind.PREEMPTIVE):
        return
    if any(roll.sentence == phrase.sentence for roll in line.after(phrase, Kind.STARS)):
        return
    if phrase.kind is Kind.HIT:
        attack.narrated_miss = None
        if not phrase.negated and line.own in (None, attack.attacker):
            attack.narrated_hit = attack.narrated_hit or line.said()
    elif phrase.meant and contests.outcomes(attack) == {False}:
        call(table, line, phrase, hit=False, firm=True)
    elif phrase.meant and line.own in (None, attack.target) and not (line.has(*NOT_UNHURT) or attack.narrated_hit):
        attack.narrated_miss = attack.narrated_miss or line.said()


def went_on(table: Table, line: Line) -> None:
    """Whatever the GM says once both rolls are made is likely to be the outcome. What follows shows which."""
    for attack in table.in_play[-1:]:
        if (
            len(attack.throws) < 2
            or attack.calls
            or attack.claims
            or attack.last_word
            or line.lag(attack.last_line) > 1
        ):
            continue
        rolls = [roll for roll in line.phrases if roll.kind is Kind.STARS]
        made_here = sum(throw.line == line.number for throw in attack.throws)
        if made_here != len(rolls):
            continue
        words = line.marked.words[rolls[made_here - 1].end if made_here else 0 :]
        told = [word for word in takewhile(lambda word: word not in ("?", ":"), words) if word.isalpha()][:12]
        if not _OF_THE_ROLL.issuperset(told):
            attack.last_word = line.said()
            attack.discouraged = not _DENYING.isdisjoint(told) and NOT_UNHURT.isdisjoint(set(told) - {"but", "fails"})


def defended(table: Table, line: Line, phrase: Phrase) -> bool:
    """Once both rolls are made, `so he dodges` calls a miss and declares nothing."""
    attack = table.in_play[-1] if table.in_play else None
    if not attack or len(attack.throws) < 2 or (attack.decided and not line.post.retracts) or not phrase.meant:
        return False
    if any(line.after(phrase, Kind.STARS, Kind.DICE)) or line.has(*NOT_UNHURT) or line.word(phrase.at) not in _AVOIDS:
        return False
    if table.doer(line, phrase).fighter is not attack.target or defenses.awaiting(table, attack.target, declared=True):
        return False
    compared = any(p.sentence == phrase.sentence for p in line.before(phrase, Kind.VERSUS, Kind.PERCENT))
    concluded = "so" in line.around(phrase, 3, 0) or line.word(phrase.end) in ("", ".", "!", "it")
    told = line.word(phrase.at - 1) in ("i", "he", "she", "it", "you", "@") and not line.beside(phrase, Kind.STARS)
    followed = line.word(phrase.at - 1) == "and" and any(
        roll.end == phrase.at - 1 for roll in line.before(phrase, Kind.STARS)
    )
    if told or followed or (compared and concluded):
        call(table, line, phrase, hit=False, firm=True)
        return True
    return False


def call(table: Table, line: Line, phrase: Phrase, *, hit: bool, firm: bool) -> None:
    """A call that suits the dice is always believed. One that goes against them must be plain, prompt and first."""
    attack = _called(table, line, phrase, hit)
    if not attack or (hit and line.own is attack.target and _tells_of_their_own(line, phrase)):
        return
    named = line.names_beside(phrase)
    prompt = named <= attack.parties if named else attack is line.post.focus or attack is table.attacks[-1]
    agrees = hit in contests.outcomes(attack)
    if attack.roll and not attack.answered and (line.own is attack.attacker or not firm):
        return
    if firm and prompt and not agrees:
        attack.calls = [earlier for earlier in attack.calls if earlier.firm]
    if agrees or (firm and prompt and not attack.decided):
        attack.calls.append(Call(line.said(), hit, firm))
        attack.last_line, line.post.focus = line.number, attack
        called_off = line.post.retracts or attack.provisional or contests.outcomes(attack) == {False}
        if not hit and firm and attack.claims and called_off and not attack.claims[-1].counted:
            losses.withdraw(line, attack)
    elif hit and prompt and not attack.decided:
        attack.narrated_hit = attack.narrated_hit or line.said()


def _tells_of_their_own(line: Line, phrase: Phrase) -> bool:
    """`I cut at him and hit`"""
    return any(line.word(cue.at - 1) == "i" for cue in line.beside(phrase, Kind.ATTACK))


def _called(table: Table, line: Line, phrase: Phrase, hit: bool) -> Attack | None:
    named = line.names_beside(phrase)

    def likelihood(attack: Attack) -> tuple[bool, ...]:
        return (
            named <= attack.parties,
            attack is line.post.focus and not attack.decided,
            attack.answered and not attack.decided,
            hit in contests.outcomes(attack),
        )

    theirs = (attack for attack in reversed(table.in_play[-4:]) if not line.own or line.own in attack.parties)
    return max(
        (attack for attack in theirs if not attack.lapsed and (line.post.retracts or not attack.settled)),
        key=likelihood,
        default=None,
    )

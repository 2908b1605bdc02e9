"""The stun that follows a knockback."""

from dataclasses import replace

from auditor.replay.facts import Fact, Figure, Source
from auditor.systems.brp.fighters import Fighter, Stun
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Stunning
from auditor.systems.brp.replay.table import Table
from grammars.brp import declarations as said

_LONGEST_STUN = 4
"""Rounds for which someone may still be stunned, where the GM gives no count."""


def record_stun(
    words: Passage, target: Fighter, checks: list[Check], table: Table, *, with_its_blow: bool = False
) -> None:
    stuns = [at for at in words.all("STUN") if not words.supposed(at)]
    if not stuns:
        return
    if (stat := words.first("STAT")) is not None and words.value(stat):
        target.stated.setdefault("con", Fact(words.value(stat), Source.STATED, words[stat].line))
    check = _stun_roll(words, checks)
    roll = check.roll if check else target.con_roll
    rounds = _rounds(words, stuns, rolled=roll is not None)
    if rounds is None and (until := _last_round(words.sentence(stuns[-1]).since(stuns[-1]), table)):
        target.stun = Stun(words[stuns[-1]].line, until, until)
    elif rounds is None and words.affirmed(stuns[-1]) and target.stunned_in(table.round) is False:
        sentence = words.sentence(stuns[-1])
        now = not with_its_blow and sentence.mentions(said.AT_ONCE) and sentence.people()[:1] == [target]
        if not sentence.mentions(said.STUN_OVER):
            target.stun = Stun(sentence.line, table.round if now else 0, table.round + _LONGEST_STUN)
    if rounds is None or (roll is None and target.stunned_in(table.round)):
        return
    if check and target.con:
        check.chance, check.against, check.claim = None, set(), None
    if roll and target.con:
        table.records.append(Stunning(rounds, target.name, roll, target.con, table.house))
    elif roll:
        table.lack(target, "con")
    if rounds.value and (roll or not target.stun or not target.stun.surely_until):
        starts, last = table.house.stun_starts, table.round + rounds.value
        told_so = words.row(stuns[-1]).since(stuns[0]).mentions(said.FROM_NEXT_ROUND) and not words.mentions(
            said.AT_ONCE
        )
        later = starts == "next-round" or (starts == "either" and bool(told_so))
        begun_before = not (with_its_blow or later or words.sentence(stuns[-1]).mentions(said.AT_ONCE))
        at_once = starts == "same-round" or not with_its_blow or words.mentions(said.AT_ONCE)
        surely_until, perhaps_until = last - (not later) - begun_before, last - (starts == "same-round")
        target.stun = Stun(
            rounds.line, surely_until, perhaps_until, 0 if at_once and not later else table.round + with_its_blow
        )


def _last_round(stun: Passage, table: Table) -> int:
    """`stunned for rounds 2 and 3`, as the replay counts rounds; 0 where none is named."""
    named = stun.at(
        stun.start, "STUN [FOR IN THROUGH] [THE ALL OF]{0,3} [ROUND ROUNDS] NUMBERED (?: [AND TO MINUS] NUMBERED )?"
    )
    return table.round + stun.value(named.end() - 1) - table.ledger.round if named and stun.affirmed(stun.start) else 0


def _stun_roll(words: Passage, checks: list[Check]) -> Check | None:
    """Of two CON rolls, one may be for a wound."""
    rolls = [check for check in checks if check.use is Use.CON and not words.after(check.place, "TIMES OTHER OPEN")]
    rolls = rolls or [one for one in checks if one.use is Use.OTHER and words.sentence(one.place).has("[STUN CON]")]
    rolls = [check for check in rolls if words.sentence(check.place).has("STUN")] or rolls
    return rolls[-1] if rolls else None


def _rounds(words: Passage, stuns: list[int], *, rolled: bool) -> Figure | None:
    last, following = stuns[-1], words.sentence(stuns[-1]).end
    counts = [
        at
        for at in words.since(words.sentence(stuns[0]).start).all("DURATION")
        if words.sentence(at).has("STUN") or words.sentence(at).start == following
    ]
    if counts:
        return words.figure(counts[-1])
    if words.denied(last):
        return Figure(0, words[last].line, words.post.speaker) if rolled else None
    one_round = words.at(last + 1, "[FOR THE A WORD]{1,3} ROUND | FOR PER_ROUND")
    return Figure(1, words[last].line, words.post.speaker) if one_round else None


def note_recoveries(post: Passage, table: Table) -> None:
    """Once the GM says that a stun is wearing off, nobody is held to it."""
    for at in post.all("STUN | (?<= OWNED ) PART"):
        sentence = post.sentence(at)
        if sentence.says(said.STUN_OVER if post.at(at, "STUN") else said.HEAD_CLEARS) and not sentence.has(
            "[DURATION ROLL CON]"
        ):
            for fighter in sentence.people() or table.side(npc=False):
                fighter.stun = fighter.stun and replace(fighter.stun, surely_until=0)

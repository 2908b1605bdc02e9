"""Healing, which spends a pool and needs no roll."""

from auditor.replay.claims import PoolSpending
from auditor.replay.facts import Fact, Figure, Source
from auditor.script import Roll
from auditor.systems.rankdice.records import Healing
from auditor.systems.rankdice.replay import wounds
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.losses import possible_hp, steps_on
from auditor.systems.rankdice.replay.table import Seat, Table
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape
from grammars.words import words_of

_HEALS_A_STRANGER = Shape("HEAL WORD FOR $")
_RECALLED = 4
_TO_ONESELF = Shape("ME (?!HEAL|POINTS|WORD)|(?:TO|AT|FOR) ME")
_TO_A_STRANGER = Shape("(?:TO|FOR|AT) (?:WORD|TALK|SCENE)")


def hear_healing(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    if sentence.by_dm and w.EACH in sentence.shape and w.NAME not in sentence.shape:
        _heal_everyone(table, sentence.figure(value))
        return True
    shape, healer = sentence.shape, table.unnamed_foe if sentence.by_dm else sentence.seat.fighter
    named = [(at, fighter) for at, fighter in named_in(table, sentence) if fighter is not healer or at > index]
    to_self = _TO_ONESELF.search(shape, index) is not None or any(word.endswith("self") for word in sentence.words)
    if w.LEFT in sentence.clause(index)[1][:3] or (not named and not to_self and not _heals_now(sentence, index)):
        if not sentence.by_dm and not healer.healed and w.LEFT not in shape:
            healer.stated.setdefault("healing", Fact(value, Source.STATED, sentence.line))
        return True
    if cues.ACQUIRES.heard(sentence.text):
        return True
    if not sentence.by_dm and cues.ONLY_OFFERS.heard(" ".join(sentence.words[:index])):
        return False
    if "healed" in sentence.words and any(one.amount.value == value for one in _healings(table)):
        return True  # It was counted when it was done.
    intent = sentence.seat.intent
    tended = [fighter for fighter in table.names.named_in(" ".join(intent.words)) if not fighter.npc] if intent else []
    patient = next((fighter for at, fighter in named if at > index), None) or (named[-1][1] if named else None)
    patient = patient or (healer if to_self else next((one for one in tended if one is not healer), None))
    if patient is None and (_TO_A_STRANGER.search(shape, index) or _HEALS_A_STRANGER.search(shape, 0, index)):
        table.vague.update(fighter for fighter in table.fighters if not fighter.npc)
        return True
    patient = patient or (table.subject if sentence.by_dm else healer)
    if patient is None:
        return False
    earlier = next(
        (step for step in reversed(table.pending) if isinstance(step, Healing) and step.patient is patient), None
    )
    if (
        earlier
        and earlier.amount.value == value
        and earlier.healer is not healer
        and (sentence.by_dm or patient is healer or earlier.healer.npc)
    ):
        return True
    healing = Healing(healer, patient, sentence.figure(value), table.encounter, table.round.number, healer.state)
    same_turn = earlier is not None and earlier.healer is healer and earlier.amount.line > _last_blow(table)
    if earlier and same_turn and (sentence.sorry or table.objection > earlier.amount.line):
        table.pending.remove(earlier)
        table.deeds.remove(earlier)
        table.correct(earlier.amount, healing.amount, healer)
        healer.healed -= earlier.amount.value
    table.pending.append(healing)
    table.deeds.append(healing)
    table.records.append(healing)
    table.round.excused.add(healer)
    if shape[index + 1 : index + 3] == w.SLASH + w.NUMBER:
        _note_pool(sentence, healing, int(sentence.words[index + 2]))
    if (pool := healer.fact("healing")) and "potion" not in sentence.speech.text.lower() and not sentence.by_dm:
        healing.spending = PoolSpending(healing.amount, healer.name, pool, healer.healed)
        table.records.append(healing.spending)
        healer.healed += value
    return True


def take_roll(table: Table, seat: Seat, roll: Roll) -> bool:
    """Whether dice are a potion's. What they heal is not sure until a figure shows it."""
    said = seat.last_said
    letters = set(map(w.letter_of, words_of(said)))
    if w.HEAL not in letters or w.NUMBER in letters:
        return False
    roll.purpose = "healing"
    patient = next(
        (one for one in table.names.named_in(said) if not one.npc and one not in seat.fighters), seat.fighter
    )
    amount = Figure(sum(roll.faces) + roll.modifier, roll.line, roll.roller)
    table.pending.append(
        Healing(seat.fighter, patient, amount, table.encounter, table.round.number, seat.fighter.state)
    )
    table.round.excused.add(seat.fighter)
    table.vague.add(patient)
    return True


def _healings(table: Table) -> list[Healing]:
    return [deed for deed in table.deeds[-_RECALLED:] if isinstance(deed, Healing)]


def _last_blow(table: Table) -> int:
    """The line of the last attack but one, since a healer may be answered while the next player rolls."""
    return table.recent[-2].line if len(table.recent) > 1 else 0


def _heal_everyone(table: Table, amount: Figure) -> None:
    side = table.unnamed_foe
    for fighter in table.fighters:
        if not fighter.npc and fighter.changes and possible_hp(table, fighter)[:1] != [fighter.max_hp]:
            table.pending.append(Healing(side, fighter, amount, table.encounter, table.round.number, side.state))
            table.vague.add(fighter)


def hear_untold(table: Table, sentence: Sentence) -> None:
    """The DM tells of a recovery, and gives no figure for it."""
    if w.HEAL in sentence.shape:
        table.vague.update(table.on_stage if w.NUMBER not in sentence.whole else ())
    elif len(sentence.shape) > 3 and table.reports and cues.MENDS.heard(sentence.text):
        table.vague.update(fighter for fighter in table.on_stage if fighter.npc)


def hear_rest(table: Table, sentence: Sentence) -> None:
    """The DM restores everyone, or lets them rest without saying what that gives back."""
    restored = cues.RESTORED.affirmed(sentence.text)
    if sentence.asks or not (restored or (not table.fighting and cues.RESTS.affirmed(sentence.text))):
        return
    named = [fighter for _, fighter in named_in(table, sentence)]
    for fighter in named or [one for one in table.fighters if not one.npc]:
        plainly = restored and w.NUMBER not in sentence.shape and (named or sentence.has(w.EACH + w.YOU))
        hurt = fighter.changes or steps_on(table, fighter)
        if plainly and fighter.max_hp and hurt and not (table.fighting and table.blows_struck and not named):
            wounds.commit_pending(table, keep=0)
            table.ledger.start(fighter, fighter.max_hp, sentence.line)
            table.reports.pop(fighter, None)
        elif hurt and possible_hp(table, fighter) != [fighter.max_hp]:
            table.vague.add(fighter)


def _heals_now(sentence: Sentence, index: int) -> bool:
    verbs = {"heal", "heals", "healed", "restores", "regain", "regains", "regenerates", "potion", "recovers"}
    return (
        not verbs.isdisjoint(sentence.words[:index])
        or "potion" in sentence.words
        or w.SLASH in sentence.shape
        or sentence.words[0] == "healing"
    )


def _note_pool(sentence: Sentence, healing: Healing, pool: int) -> None:
    """The figure under the stroke is the whole pool, or for some healers what was left of it."""
    known = healing.healer.stated.get("healing")
    if known is None:
        healing.healer.stated["healing"] = Fact(pool + healing.healer.healed, Source.STATED, sentence.line)

"""What follows a natural 1: the d6, what the table reads from it, and whether that is served."""

from auditor.replay.facts import Fact, Source
from auditor.replay.result import DISCARDED
from auditor.script import Roll
from auditor.systems.rankdice.purposes import FUMBLE, PICK
from auditor.systems.rankdice.records import Attack, Fumble
from auditor.systems.rankdice.replay.lines import Sentence, meant_at, named_in
from auditor.systems.rankdice.replay.rounds import doubted
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.turns import aim, intent_of, start_attack
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.mishaps import LOSES_A_TURN, effect_of
from grammars import leave
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w

_D6 = 6


def is_alone(table: Table, attack: Attack) -> bool:
    players = [
        fighter
        for fighter in table.fighters
        if not fighter.npc and fighter.player and not fighter.companion and (fighter.present or fighter.sheet.name)
    ]
    if table.dm:
        players = [fighter for fighter in players if fighter not in table.dm.fighters]
    return not attack.by_dm and len(players) == 2 and table.scene.match.value != "quest"


def take_die(table: Table, seat: Seat, roll: Roll, *, surely: bool) -> bool:
    """Whether a small die is a fumble's d6, or the roll for whom it hits."""
    own = seat.attack.fumble if seat.attack else None
    fumble = own if own and not own.rolls else table.fumble
    if fumble is None or roll.count != 1 or (fumble is not own and seat is not table.dm):
        return False
    if (
        fumble.damage
        or (fumble.rolls and fumble.attack.tick != table.tick)
        or (seat.intent and seat.intent.declared and fumble is not own)
    ):
        return False
    if fumble is not own and seat.attack and seat.attack is table.latest and seat.attack.rank_rolls:
        return False
    effect = effect_of(fumble)
    read_as_stray = any(said.what == "stray" for said in fumble.readings) or (effect and effect.value == "stray")
    rerolling = fumble.alone or table_talk.REROLL.heard(" ".join([seat.last_said.lower(), *table.narration[-6:]]))
    if (
        roll.sides == _D6
        and (surely or not fumble.rolls or not read_as_stray or rerolling)
        and not fumble.attack.rank_rolls
    ):
        roll.purpose = FUMBLE
        fumble.rolls.append(roll)
        fumble.readings.clear()
        fumble.attack.last_line, table.fumble = roll.line, fumble
        _take_effect(table, fumble)
        return True
    if fumble.rolls and read_as_stray and not fumble.attack.picks:
        roll.purpose = PICK
        fumble.attack.picks.append(roll)
        return True
    return False


def _take_effect(table: Table, fumble: Fumble) -> None:
    fighter, effect = fumble.attack.actor, effect_of(fumble)
    table.debts.pop(fighter, None)
    fighter.become(helpless=None, broken=None)
    if effect is None or fumble.attack.by_dm:
        return
    line = fumble.rolls[-1].line
    if effect.value in LOSES_A_TURN:
        table.debts[fighter] = fumble
        required = effect.value in ("fall", "stun") or fumble.attack.scene.house.fetching_lowers_dc is True
        allowed = effect.value != "backlash" and (required or fumble.attack.scene.house.fetching_lowers_dc == "either")
        helpless = Fact(True, effect.source if required else Source.INFERRED, line)
        fighter.become(helpless=helpless if allowed else None)
        table.stunned_by[fighter] = None
    elif effect.value == "broken":
        weapon = weapon_of(fumble.attack)
        fighter.become(broken=Fact(weapon.value.name if weapon else "", effect.source, line))


def mishap(table: Table, seat: Seat, roll: Roll) -> Attack | None:
    """The damage that a fumble does to the fumbler or an ally, if that is what these dice are."""
    fumble = seat.attack.fumble if seat.attack else None
    if fumble is None or not fumble.rolls or fumble.damage or table.tick - fumble.attack.tick > 1:
        return None
    effect = effect_of(fumble)
    read = [said.what for said in fumble.readings if said.what in ("self", "stray")]
    what = read[0] if read else effect.value if effect else "self"
    seat.intent = None
    intent = intent_of(table, seat, roll.line)
    intent.free, intent.mishap, intent.actor = True, fumble, fumble.attack.actor
    intent.words, intent.kinds, intent.uses = fumble.attack.words[:], fumble.attack.kinds, []
    intent.allowed, intent.actor_sure = [use.ability for use in fumble.attack.uses], fumble.attack.actor_sure
    attack = fumble.damage = start_attack(table, seat, roll.line)
    fumble.passed_over = False
    aim(table, attack, None if what == "stray" else attack.actor, sure=what != "stray")
    return attack


def hear_fumble(table: Table, sentence: Sentence) -> None:
    fumble = table.fumble
    assert fumble
    own = fumble.attack.speaker == sentence.seat.name
    if fumble.passed_over or table.tick - fumble.attack.tick > (fumble.damage is not None):
        table.fumble = None if fumble.rolls else fumble
        return
    foe_acts = (
        sentence.by_dm
        and sentence.seat.intent is not None
        and sentence.seat.intent.declared
        and (sentence.seat.intent.actor_sure or sentence.seat.intent.target is not None)
        and w.NUMBER not in sentence.shape
    )
    if sentence.asks or not (own or sentence.by_dm) or foe_acts or w.ABILITY in sentence.shape:
        return
    if not fumble.rolls:
        waived = (
            table.last_asked is table.seats[fumble.attack.speaker]
            and leave.dissents(sentence.text)
            and "6" in table.last_asked.last_said
        )
        fumble.served = fumble.served or (sentence.by_dm and (waived or cues.ROLLED_UNSEEN.heard(sentence.text)))
        return
    text = sentence.text
    if sentence.by_dm and leave.granting_sentences(sentence.speech.text.lower()):
        fighter = fumble.attack.actor  # The DM is changing the outcome, so nothing of it can be required.
        fighter.become(helpless=doubted(fighter.state.helpless), broken=None)
        fumble.served = True
    if len(fumble.rolls) > 1 and table_talk.FIRST_STANDS.heard(text):
        fumble.rolls.pop().purpose = DISCARDED
        _take_effect(table, fumble)
    effect = effect_of(fumble)
    if sentence.acted and effect and effect.value in ("nothing", "self"):
        return  # Colour, which gains them nothing.
    if _is_anothers_state(table, sentence, fumble):
        return
    if sentence.sorry and fumble.readings and fumble.readings[-1].line < sentence.line:
        fumble.readings.clear()
    fumble.readings += [sentence.said(effect) for effect, cue in cues.FUMBLE_EFFECTS.items() if cue.affirmed(text)]


def _is_anothers_state(table: Table, sentence: Sentence, fumble: Fumble) -> bool:
    """`The boar is stunned and loses its turn` reads nothing from the fumble table."""
    named = named_in(table, sentence)
    of_a_foe = any(at < 3 and one.npc and sentence.shape[at + 1 : at + 2] == w.IS for at, one in named)
    return of_a_foe and all(one is not fumble.attack.actor for _, one in named)


def hear_recovery(table: Table, sentence: Sentence) -> None:
    """Someone says that a fumbler spends a turn getting up, or the like."""
    named = [fighter for _, fighter in named_in(table, sentence)] if sentence.by_dm else sentence.seat.fighters
    does_something = not sentence.by_dm and w.ATTACK not in sentence.whole and _tells_a_deed(table, sentence)
    for fighter, owed in table.debts.items() if does_something else ():
        if fighter not in named:  # Another's turn has come, though with no dice.
            owed.passed_over, owed.served = True, owed.served or owed.recovering is not None
    for fighter in named:
        fumble = table.debts.get(fighter)
        skipped = fumble is not None and sentence.by_dm and cues.SKIPPED.heard(sentence.text)
        now = skipped and ("this" in sentence.words or "skipping" in sentence.words)
        later = fumble is not None and (
            table.tick > fumble.attack.tick or now or fumble.attack.free or fumble.passed_over
        )
        idles = (
            does_something
            and fumble is not None
            and (fumble.alone or table.tick > fumble.attack.tick + 1 or table.round.number > fumble.attack.round)
        )
        if fumble and later and (idles or cues.RECOVERS.heard(sentence.text)):
            fumble.recovering, fumble.served = fumble.recovering or table.tick, fumble.served or skipped
            fighter.become(helpless=doubted(fighter.state.helpless))
        if fighter.state.broken and cues.REPAIRED.affirmed(sentence.text) and not _is_yet_to_come(sentence):
            fighter.become(broken=None)


def _tells_a_deed(table: Table, sentence: Sentence) -> bool:
    """Some players mark no emotes, and just begin with who does it."""
    by_name = sentence.shape[0] == w.NAME and meant_at(table, sentence, 0) in sentence.seat.fighters
    return sentence.acted or by_name or sentence.words[0] in ("he", "she")


def _is_yet_to_come(sentence: Sentence) -> bool:
    return w.TALK in sentence.shape or not {"until", "till", "til"}.isdisjoint(sentence.words)


def check_debts(table: Table, attack: Attack) -> None:
    """As a fighter attacks, see whether the turn that they lost has gone by."""
    fumble = table.debts.get(attack.actor)
    if fumble is None:
        return
    since = [turn for turn in table.recent if turn.tick > fumble.attack.tick and turn is not attack and not turn.free]
    others = [turn.speaker if not turn.by_dm else (turn.actor, turn.actor_sure or turn.tick) for turn in since]
    rounds = attack.round - fumble.attack.round
    counted = table.round.announced and rounds == 1
    # After a counter, the turn that is lost may be that of the same round.
    served = fumble.served or rounds > (not fumble.attack.free) or (len(set(others)) < len(others) and not counted)
    served = served or (fumble.recovering is not None and fumble.recovering < attack.tick - 1)
    if not table.round.announced and sum(turn.by_dm for turn in since) > 1:
        served = True
    if not attack.free:
        del table.debts[attack.actor]
        attack.actor.become(helpless=None)
    attack.state = attack.actor.state
    attack.owed = None if served else fumble

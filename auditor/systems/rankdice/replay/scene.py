"""What the DM says of the fight itself: its start and end, its kind, its rounds and order, and the surroundings."""

from auditor.limits import DIGITS
from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.fighters import Darkness
from auditor.systems.rankdice.purposes import CHECK, INITIATIVE
from auditor.systems.rankdice.records import Scoreboard
from auditor.systems.rankdice.replay.cast import foes_standing
from auditor.systems.rankdice.replay.d20s import recall_as_initiative
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.rounds import begin_fight, begin_round, doubted, end_fight
from auditor.systems.rankdice.replay.subjects import players_at
from auditor.systems.rankdice.replay.table import Call, Table
from auditor.systems.rankdice.replay.turns import intent_of
from auditor.systems.rankdice.sheets import dice_of
from grammars import leave
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_NUMBERED_ROUND = Shape(
    "ROUND (?:IS|COLON)? (?P<after>NUMBER|SPELLED) "
    "| (?P<before>ORDINAL|WORD|TURN) ROUND (?!(?:IS|COLON)? (?:NUMBER|SPELLED))"
)
_ANOTHER_ROUND = frozenset(
    ["still", "until", "till", "til", "in", "since", "from", "last", "for", "of", "by", "during", "was"]
)
_SETTLED_INITIATIVE = frozenset(["won", "wins", "win", "has", "have", "had", "lost", "loses", "order", "same", "keep"])
_ANSWERS = 8
"""Lines after a round of rolls within which the DM is giving their results, not asking again."""
_ORDER_WORDS = frozenset(["order", "scoreboard", "board", "lineup", "initiative", "init"])


def hear_round(table: Table, sentence: Sentence) -> None:
    if sentence.asks or (w.TALK in sentence.shape and not cues.NEXT_ROUND.heard(sentence.text)):
        return
    text, found = sentence.text, _NUMBERED_ROUND.search(sentence.shape)
    number = None
    if found:
        word = sentence.words[found.start("after" if found["after"] else "before")]
        digits = word.rstrip("stndrh")
        number = int(digits) if digits.isdecimal() and len(digits) <= DIGITS else cues.ROUND_WORDS.get(word)
    if cues.ROUND_ENDS.heard(text) and "until" not in sentence.words:
        if table.fighting and table.round.turns:
            table.round.announced = True
            begin_round(table, sentence.line, None, announced=True)
    elif found and number:
        before = sentence.words[max(found.start() - 1, 0) : found.start()]
        if _ANOTHER_ROUND.isdisjoint(before) or not {"top", "start"}.isdisjoint(sentence.words):
            begin_round(table, sentence.line, number, announced=True)
    elif cues.NEXT_ROUND.heard(text):
        begin_round(table, sentence.line, None, announced=True)


def hear_order(table: Table, sentence: Sentence) -> None:
    """A list of names after `order` or a round's number."""
    order = list(dict.fromkeys(fighter for _, fighter in named_in(table, sentence)))
    headed = not _ORDER_WORDS.isdisjoint(sentence.speech.text.lower().replace(":", " ").split())
    headed = headed or ({"first", "then"} <= set(sentence.words) and not table.blows_struck)
    listed = (
        w.NUMBER not in sentence.shape[sentence.shape.find(w.NAME) :]
        and w.ROUND in sentence.whole[: sentence.whole.rfind(w.NAME)]
    )
    if len(order) < 2 or w.ATTACK in sentence.shape or w.SLASH + w.NUMBER in sentence.shape:
        return
    if headed or (listed and sentence.shape.count(w.WORD) <= len(order)):
        if not table.fighting:
            begin_fight(table, sentence.line)
        if table.round.turns and w.ROUND in sentence.whole and w.ROUND not in sentence.shape:
            table.next_order = order
        elif not table.round.turns or w.ROUND in sentence.whole:
            table.round.order, table.round.announced = order, table.round.announced or not table.blows_struck
            table.round.excused.difference_update(order if not table.blows_struck else ())
            table.round.expected.update(order if not table.blows_struck else ())
            table.round.called = [call for call in table.round.called if call[0] != sentence.line]
        if not table.blows_struck:
            table.records.append(Scoreboard(sentence.said("order"), order))


def hear_call_for_rolls(table: Table, sentence: Sentence) -> None:
    shape, seat = sentence.shape, sentence.seat
    purpose = INITIATIVE if w.INITIATIVE in shape or w.FOR + w.TURN in shape else CHECK
    if w.NO in shape[: max(shape.find(w.INITIATIVE), shape.find(w.CHECK))] or (
        table.call and table.call.line == sentence.line
    ):
        return
    if not sentence.by_dm:
        if w.WAS in shape and purpose == INITIATIVE:
            recall_as_initiative(table, seat)
        elif not (sentence.asks or sentence.has(w.WAS + w.NUMBER + w.TALK) or w.ABILITY in sentence.whole):
            intent_of(table, seat, sentence.line).checks = purpose
        return
    call = table.call
    answered = (
        call is not None
        and call.purpose == purpose
        and bool(call.rolled)
        and table.apart(call.last_roll, sentence.line) <= _ANSWERS
    )
    settled = not _SETTLED_INITIATIVE.isdisjoint(sentence.words) and w.FOR + w.TURN not in shape
    if purpose == INITIATIVE and (answered or settled):
        return
    if answered and w.NUMBER in shape and w.DC not in shape and sentence.has(w.WHO):
        return
    if seat.check and seat.check.roll is seat.last_roll and w.NUMBER in shape[: shape.find(w.CHECK)]:
        return  # It is the result of the DM's own check.
    if purpose == INITIATIVE:
        begin_fight(table, sentence.line)
    asked = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    table.call = Call(purpose, sentence.line, table.tick, [] if w.EACH in shape else asked)
    for fighter in asked if purpose == CHECK else ():
        if fighter.player:
            table.seats[fighter.player].owes_check = sentence.line


def hear_scene(table: Table, sentence: Sentence) -> None:
    text = sentence.text
    if cues.SET_DICE.heard(text) and not cues.SET_DICE.affirmed(text) and not sentence.asks:
        table.set_scene(set_dice=None)
    elif cues.SET_DICE.heard(text):
        named = [dice for word in sentence.words if (dice := dice_of(word)) and dice.sides > 20]
        usual = table.scene.set_dice.value if table.scene.set_dice else dice_of(table.scene.house.set_dice)
        table.set_scene(set_dice=Fact(named[0] if named else usual, Source.STATED, sentence.line))
    if sentence.asks and table.dm is None and not table.blows_struck and (match := _match_named(text)):
        table.proposal = sentence.seat, Fact(match, Source.STATED, sentence.line)
    if sentence.asks or not (sentence.by_dm or table.dm is None):
        return
    if cues.FIGHT_OVER.affirmed(text):
        end_fight(table, sentence.line)
    elif cues.NEW_FIGHT.affirmed(text) and not (table_talk.RECALLS.heard(text) and foes_standing(table)):
        begin_fight(table, sentence.line)
    if (cues.ROUND_ENDS.heard(text) and w.ROUND not in sentence.shape) or "top" in sentence.words:
        hear_round(table, sentence)
    if cues.OPEN_ROLLS.heard(text):
        table.set_scene(open_rolls=Fact(True, Source.STATED, sentence.line))
    _hear_match(table, sentence, text)
    _hear_surroundings(table, sentence, text)


def hear_answer_to_proposal(table: Table, sentence: Sentence) -> None:
    """With no DM, one player may ask for a kind of match and the other agree."""
    if table.proposal and sentence.seat is not table.proposal[0]:
        if leave.assents(sentence.text):
            table.set_scene(match=table.proposal[1])
        table.proposal = None


def _match_named(text: str) -> str | None:
    told = {
        name: found.start()
        for name, cue in cues.MATCHES.items()
        if cue.affirmed(text) and (found := cue.re.search(text))
    }
    return min(told, key=lambda name: (name == "quest", told[name]), default=None)


def _hear_match(table: Table, sentence: Sentence, text: str) -> None:
    match = _match_named(text)
    current = table.scene.match
    if (
        match is None
        or table_talk.ANOTHER_DAY.heard(text)
        or (current.line == sentence.line and match in ("quest", "training-spar"))
    ):
        return
    if match == current.value and current.line:
        if table.blows_struck and (w.VS in sentence.shape or "next" in sentence.words):
            begin_fight(table, sentence.line)
        return
    under_way = table.fighting and table.blows_struck > 0
    if under_way and (match == "quest" or (w.VS not in sentence.whole and "now" not in sentence.words)):
        if match == "quest" or current.line or match == current.value:
            return
    elif under_way:
        begin_fight(table, sentence.line)
    if current.value == "mass-training-spar" and match == "training-spar" and w.VS not in sentence.whole:
        return
    table.set_scene(match=Fact(match, Source.STATED, sentence.line))


def hear_way_out(table: Table, sentence: Sentence) -> None:
    """Water and darkness may be left behind in words that are not of the game."""
    if table.scene.underwater and cues.DRY_LAND.affirmed(sentence.text):
        table.set_scene(underwater=doubted(table.scene.underwater))
        for fighter in table.on_stage:
            fighter.become(underwater=doubted(fighter.state.underwater))
    if table.scene.darkness and cues.LIGHT.affirmed(sentence.text):
        table.set_scene(darkness=doubted(table.scene.darkness))


def _hear_surroundings(table: Table, sentence: Sentence, text: str) -> None:
    scene, stated = table.scene, Fact(True, Source.STATED, sentence.line)
    players = [fighter for _, fighter in named_in(table, sentence) if not fighter.npc]
    if cues.DRY_LAND.heard(text) and (scene.underwater or any(one.state.underwater for one in table.on_stage)):
        if not cues.UNDERWATER.affirmed(text) and not (scene.underwater and scene.underwater.line == sentence.line):
            plainly = cues.DRY_LAND.affirmed(text) and w.EACH in sentence.shape
            table.set_scene(underwater=None if plainly else scene.underwater if players else doubted(scene.underwater))
            for fighter in players or table.on_stage:
                wet = fighter.state.underwater or scene.underwater
                fighter.become(underwater=None if plainly else doubted(wet))
    elif cues.UNDERWATER.affirmed(text) and w.TALK not in sentence.shape:
        of_a_foe = w.NAME in sentence.shape and not players and w.YOU not in sentence.shape
        everyone = not players or w.EACH in sentence.shape
        table.set_scene(underwater=stated if everyone and not of_a_foe else scene.underwater or doubted(stated))
        for fighter in players:
            fighter.become(underwater=stated)
    if scene.darkness and (cues.LIGHT.affirmed(text) or cues.DIM.affirmed(text)) and not cues.DARK.affirmed(text):
        table.set_scene(darkness=None)
    elif cues.DARK.affirmed(text) and w.TALK not in sentence.shape and not cues.DARK_THING.heard(text):
        magical = cues.MAGICAL.affirmed(sentence.speech.text.lower().replace("nothing", "not").replace("non-", "not "))
        kept = scene.darkness is not None and scene.darkness.value is Darkness.MAGICAL and "ordinary" not in text
        darkness = Darkness.MAGICAL if magical or kept else Darkness.ORDINARY
        table.set_scene(darkness=Fact(darkness, Source.STATED, sentence.line))
    if scene.null_magic and cues.MAGIC_RETURNS.affirmed(text):
        table.set_scene(null_magic=None)
    elif cues.NULL_MAGIC.affirmed(text) and w.TALK not in sentence.shape:
        for_all = len(players) in (0, len(players_at(table))) or w.EACH in sentence.shape
        table.set_scene(null_magic=stated if for_all else doubted(stated))

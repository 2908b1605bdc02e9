"""A second message that carries on a sum, or puts a line of standing figures right."""

from auditor.replay.facts import Fact, Figure, Source
from auditor.script import Speech
from auditor.systems.rankdice.replay import stats
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.sheets import dice_of
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_ENDS_IN_A_RESULT = Shape("(?:EQUALS|^) (NUMBER) (?:(?!NUMBER).){0,4} $")
_CARRIES_ON = Shape("OPEN{0,2} (?=PLUS NUMBER)")
_LEADS_WITH_A_FIGURE = Shape("(?:SORRY|COMMA|THE|IS|IT|SO|NO|OPEN){0,5} NUMBER")
_LABELS = w.HP + w.DC + w.ARMOR + w.ROUND + w.PLUS
_SOON = 3


def with_its_start(table: Table, seat: Seat, speech: Speech, words: list[str], shape: str) -> tuple[list[str], str]:
    """`+ 2 = 9`, straight after a sum that came to 7, is read as `7 + 2 = 9`, said in its place."""
    earlier, seat.last_result = seat.last_result, None
    if (w.EQUALS in shape or shape == w.NUMBER) and (result := _ENDS_IN_A_RESULT.search(shape)):
        seat.last_result = Figure(int(words[result.start(1)]), speech.line, speech.speaker)
    if earlier is None or not (start := _CARRIES_ON.match(shape)) or table.apart(earlier.line, speech.line) > _SOON:
        return words, shape
    if len(shape) - start.end() == 2 and table.apart(earlier.line, speech.line) > 1:
        return words, shape  # A bare `+1` is agreement.
    if seat.last_roll and seat.last_roll.line > earlier.line:
        return words, shape
    return ["oops", str(earlier.value), *words[start.end() :]], w.SORRY + w.NUMBER + shape[start.end() :]


def hear_amendment(table: Table, sentence: Sentence) -> bool:
    """A figure with no label takes the place of the one that it denies, or else of the nearest."""
    line, shape = sentence.seat.stated_on, sentence.shape
    if not (sentence.sorry or w.DICE in shape) or sentence.has(_LABELS):
        return False
    if not 0 < table.apart(line, sentence.line) <= _SOON:
        return False
    if w.DICE in shape and (sentence.sorry or w.STAR in sentence.whole) and not sentence.by_dm:
        word = sentence.words[shape.find(w.DICE)]
        if dice_of(word):
            sentence.seat.fighter.stated["rank_dice"] = Fact(word, Source.STATED, sentence.line)
            table.rank_ups.pop(sentence.seat.fighter, None)
        return True
    numbers = [int(word) for word, letter in zip(sentence.words, shape, strict=True) if letter == w.NUMBER]
    facts = [
        (fighter, key, fact.value)
        for fighter in table.on_stage
        for key in ("hp", "defense_dc", "armor")
        if (fact := fighter.stated.get(key)) and fact.line == line
    ]
    if not (sentence.sorry and facts and _LEADS_WITH_A_FIGURE.match(shape)):
        return False
    fighter, key, _ = min(facts, key=lambda stated: abs(stated[2] - numbers[-1]))
    if key == "hp":
        stats.state_full_hp(table, sentence, fighter, numbers[0], whole=True)
    else:
        (stats.state_dc if key == "defense_dc" else stats.state_armor)(table, sentence, fighter, numbers[0])
    return True

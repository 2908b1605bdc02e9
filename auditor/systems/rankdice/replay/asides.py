"""Words that are about the game but not this fight: other days, real life, recaps and lessons in the rules."""

from auditor.replay.facts import Figure
from auditor.script import Speech
from auditor.systems.rankdice.replay import hits, strikes
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.table import Table
from grammars.rankdice import parts as w
from grammars.rankdice import table_talk
from grammars.rankdice.parts import Shape

_CLAUSE = Shape("(?:(?!COMMA|STOP|ASK|EMOTE|QUOTE|OPEN|CLOSE|STAR).)+")
_EXPLAINS = Shape(". WHO (?:HIT|ATTACK) WHO? ROLLED")
_OF_THE_FIGHT = Shape(
    "NAME|ABILITY|EMOTE|STAR|EQUALS|SLASH|PLUS|HP|LEFT|LEAVES|DC|ARMOR|STRIKE|HIT|MISS|DAMAGE|TOTAL|SPECIAL|ATTACK"
    "|ROUND|SCENE|CONDITION"
)
_ANSWERED_WITHIN = 2


def without_other_days(table: Table, speech: Speech, words: list[str], shape: str) -> tuple[list[str], str]:
    if table_talk.ELSEWHERE_WORDS.isdisjoint(words) or not (cut := _places_elsewhere(speech, words, shape)):
        return words, shape
    table.unread += [Figure(int(words[at]), speech.line, speech.speaker) for at in sorted(cut) if shape[at] == w.NUMBER]
    kept = [at for at in range(len(words)) if at not in cut]
    return [words[at] for at in kept], "".join(shape[at] for at in kept)


def _places_elsewhere(speech: Speech, words: list[str], shape: str) -> set[int]:
    """The places of a line's words that tell of another time or place."""
    text = speech.text.lower()
    bygone = table_talk.BYGONE.heard(text) and not _OF_THE_FIGHT.search(shape)
    if bygone or (table_talk.OUT_OF_PLAY.heard(text) and w.EMOTE not in shape):
        return set(range(len(words)))
    clauses = (range(*found.span()) for found in _CLAUSE.re.finditer(shape))
    return {
        at for span in clauses if table_talk.ELSEWHERE.heard(" ".join(words[span.start : span.stop])) for at in span
    }


def note_question(table: Table, sentence: Sentence) -> None:
    if table_talk.RULES_QUESTION.heard(sentence.text):
        table.rules_question = sentence.said("question")


def is_a_lesson(table: Table, sentence: Sentence) -> bool:
    """Whether a sentence says how things would go, and not how they do."""
    if sentence.words[0] in ("when", "whenever"):
        return _EXPLAINS.match(sentence.shape) is not None
    asked = table.rules_question
    if asked is None or asked.speaker == sentence.speech.speaker:
        return False
    if table.apart(asked.line, sentence.line) > _ANSWERED_WITHIN:
        table.rules_question = None
        return False
    if sentence.by_dm and sentence.has(w.NAME + w.ROUND):
        return False
    return not (sentence.acted or _owes_a_figure(table, sentence))


def _owes_a_figure(table: Table, sentence: Sentence) -> bool:
    struck, rolled = strikes.awaited(table, sentence), hits.being_totalled(table, sentence)
    unanswered = table.latest is not None and table.latest.tick == table.tick and table.latest in table.pending
    waiting = (struck and not (struck.call or struck.damage_rolls)) or (rolled and not rolled.total) or unanswered
    return bool(waiting) and sentence.has(w.NUMBER + w.HIT + w.MISS)

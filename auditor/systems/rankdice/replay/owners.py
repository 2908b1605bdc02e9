"""Whose figure a number is."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import foe_called, foes_standing, new_foe, words_before
from auditor.systems.rankdice.replay.lines import Sentence, meanings_in, meant_at
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_NAMED_AFTER = Shape("(?:SLASH NUMBER)? (?:HP|LEFT|ARMOR|DC){0,2} (?:AT|FOR) THE? NAME")
_NAMES_IN_A_ROW = Shape("NAME (?:COMMA THE? NAME)* COMMA? AND THE? NAME $")
_HEADED = Shape("OPEN? THE? WORD{1,2} IS")
"""`The lock is DC 16`."""
_MINE_HAS = Shape("ME WORD{1,2} IS NUMBER")
_FIGURE_FIRST = Shape("(?:^|COMMA|COLON) NUMBER (?:SLASH NUMBER|HP) NAME (?=COMMA|CLOSE|$)")


def named_subject(table: Table, sentence: Sentence, index: int) -> Fighter | None:
    """Whom the words around a figure say that it is about."""
    shape = sentence.shape
    if after := _NAMED_AFTER.match(shape, index + 1) or _FIGURE_FIRST.match(shape, max(index - 1, 0)):
        return meant_at(table, sentence, after.end() - 1)
    for at in range(index - 1, -1, -1):
        letter = shape[at]
        if letter == w.NAME and sentence.by_dm and w.DEALS in shape[at:index] and w.NUMBER not in shape[at:index]:
            return None  # That is who dealt it.
        if letter == w.NAME and shape[at - 1 : at] != w.FROM:
            return meant_at(table, sentence, at)
        if letter == w.HIT and sentence.words[at].endswith(" me") and not sentence.by_dm:
            return sentence.seat.fighter
        if letter == w.ME and not sentence.by_dm:
            return sentence.seat.fighter if shape[at + 1] != w.WORD else spoken_of(table, sentence)
        if letter == w.YOU and sentence.by_dm and index - at <= 4:
            return table.addressee
        if letter == w.IT and sentence.by_dm and index - at <= 3:
            return None
    return None


def owners_of(table: Table, sentence: Sentence, index: int, key: str, value: int) -> list[Fighter]:
    """Whose standing figure it is. The DM's may bring on a new foe."""
    if not sentence.by_dm:
        if is_not_their_own(table, sentence, key, value):
            return []
        named = named_subject(table, sentence, index)
        return [
            named if named and (named in sentence.seat.fighters or table.dm is None) else spoken_of(table, sentence)
        ]
    several = (
        w.EACH in sentence.shape[:index] + sentence.shape[index:].partition(w.CLOSE)[0] or "those" in sentence.words
    )
    if group := _group_meant(table, sentence, index, several=several):
        return group
    words = words_before(sentence, index)
    named = named_subject(table, sentence, index)
    if words and (named is None or _is_another(table, named, words, sentence, key)):
        named = None
    if named and (named.npc or _is_said_of(sentence, index)):
        return [named]
    return [_foe_described(table, sentence, words, key, value, several=several)]


def is_not_their_own(table: Table, sentence: Sentence, key: str, value: int) -> bool:
    """A player may remark on someone else's figure, or on one that theirs once was or might be."""
    fighter = sentence.seat.fighter
    own = fighter.fact(key)
    if _MINE_HAS.search(sentence.shape) and len(sentence.seat.fighters) == 1 and own and own.value != value:
        return True
    if own is None or own.value == value or sentence.sorry or len(sentence.seat.fighters) > 1:
        return False
    threat = incoming(table, fighter, loosely=True)
    if w.WAS in sentence.shape or "my" in sentence.words or (threat and not threat.confirmed):
        return w.WAS in sentence.shape
    others = (one.fact(key) for one in table.on_stage if one is not fighter)
    anothers = any(fact and fact.value == value for fact in others)
    settled = (key in fighter.stated and table.dc_asked < (fighter.stated[key].line or 0)) or table.blows_struck > 0
    wordy = sentence.has(w.WORD + w.TALK + w.YOU + w.PLUS)
    just_given = table.apart(table.described_on, sentence.line) <= 3
    return (anothers and just_given) or (settled and wordy and w.ME not in sentence.shape)


def _group_meant(table: Table, sentence: Sentence, index: int, *, several: bool) -> list[Fighter]:
    """`The wolves have 20 HP each`, or `Wolf 1 and Wolf 2: 20 HP`."""
    shape = sentence.shape
    last = shape.rfind(w.NAME, 0, index)
    listed = _NAMES_IN_A_ROW.search(shape, 0, last + 1)
    places = range(index) if several else range(listed.start(), last + 1) if listed else [last] * (last >= 0)
    group = [one for at, meant in meanings_in(table, sentence).items() if at in places for one in meant]
    if last < 0 and (several or table.described_on == sentence.line):
        group = table.just_described if table.described_on == sentence.line and table.described_together else []
        group = group or (table.foes_named if several and table.apart(table.subject_line, sentence.line) <= 1 else [])
        group = group or (table.just_described if several else [])
    group = [one for one in group if one.npc] or (group if several else [])
    group = [one for one in dict.fromkeys(group) if one.hp != 0 or not table.blows_struck]
    table.described_together = len(group) > 1
    return group if len(group) > 1 else []


def _is_another(table: Table, named: Fighter, words: list[str], sentence: Sentence, key: str) -> bool:
    """Whether the words that head a figure are some other foe than the one named in or before them."""
    letters = {
        shape for word, shape in zip(sentence.words, sentence.shape, strict=True) if word.removesuffix("'s") in words
    }
    if w.NAME not in letters:
        return True
    if not named.npc:  # `Ash drake` is not Ashley, and nor is `Ana's horse` Ana.
        return len(letters) > 1 and (not table.names.is_exact(words[0]) or f"{words[0]}'s" in sentence.words)
    # `Grey wolf: 30 HP` after `Black wolf: 40 HP`.
    earlier = named.stated.get(key)
    return len(letters) > 1 and earlier is not None and earlier.line != sentence.line and " " in named.name


def spoken_of(table: Table, sentence: Sentence) -> Fighter:
    """Which of a player's own fighters their line is about."""
    own = sentence.seat.fighters
    named = table.names.named_in(sentence.speech.text) if len(own) > 1 else []
    return next((fighter for fighter in named if fighter in own), own[0])


def _is_said_of(sentence: Sentence, index: int) -> bool:
    """A player's name earlier in the DM's sentence may only be whom a foe goes for."""
    between = sentence.shape[max(sentence.shape.rfind(w.NAME, 0, index), sentence.shape.rfind(w.YOU, 0, index)) : index]
    owns = sentence.words[index - len(between)].endswith("'s") and between[1:2] == w.WORD
    return between.count(w.WORD) <= 1 and not (
        owns or w.IT in between or w.WORD + w.THE in between or w.OPEN + w.WORD in between
    )


def _foe_described(
    table: Table, sentence: Sentence, words: list[str], key: str, value: int, *, several: bool
) -> Fighter:
    current = table.subject
    described = table.described_on == sentence.line
    if words and (foe := foe_called(table, words, sentence)):
        return foe
    restated = current is not None and key in current.stated and current.stated[key].line == sentence.line
    if current and described and not restated and not (words and key == "hp"):
        foe = current
    elif (restated and not sentence.sorry) or (
        words
        and (
            current is None
            or not current.sheet.name
            or table.subject_line != sentence.line
            or _HEADED.match(sentence.shape)
        )
    ):
        foe = new_foe(table, words, sentence)
    else:
        foes = foes_standing(table)
        known = current if current in foes else foes[0] if len(foes) == 1 else None
        earlier = known.stated.get(key) if known else None
        listed = getattr(known.sheet, key) if known and not known.present else None
        differs = (earlier.value if earlier else listed) not in (None, value) and table.subject_line != sentence.line
        differs = differs and not (key == "defense_dc" and table.blows_struck and w.HP not in sentence.whole)
        foe = new_foe(table, [], sentence) if known is None or (differs and not sentence.sorry) else known
    foe.one_of_several = foe.one_of_several or (several and foe.nameless)
    return foe

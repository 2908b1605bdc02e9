"""Who is at the table: the roster's characters, the people who speak, and the foes that the DM brings on."""

import re
from collections import Counter

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.script import Roll
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.characters import character_names
from auditor.systems.rankdice.replay.lines import ABILITY_MARK, Sentence, add_phrase
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.sheets import Ability, Sheet, well_known
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape
from grammars.words import words_of

_SUFFIX = re.compile(r"[\d_]+$")
_OPENING_WORDS = re.compile(r"\W*(?:(?:an?|the) )?([^\W\d_]+(?: [^\W\d_]+)?)[.!:]", re.I)
_NOUN_PHRASE = re.compile(r"\b(?:an?|the|one|two|three|four) ([^\W\d_]+(?: [^\W\d_]*[^\W\ds_]\b(?= \w+s\b))?)", re.I)
_CALLED = re.compile(
    r"\b(?:at|for|on|into|\w+s) the ([a-z]{3,20})|\b([a-z]{3,20})(?:'s| is| has)?(?: at| on| down to)?:? \d"
)
_ARTICLE = r"(?:an?|the|one|two|his|her|its|their)"
_LOOK_AHEAD = 40
_OPENS_A_CLAUSE = Shape("(?:^|COMMA|OPEN|CLOSE|SLASH|AND|COLON) THE? $")
_ORDINARY = frozenset(
    """but out off from into over with one two three four other another each more some there here where which who what
    when very well yes yep yeah okay lol hey him down back way lot bit next last round same so up too again order right
    then now alright good new combat fight encounter""".split()
)


def seat_everyone(table: Table, sheets: list[Sheet]) -> None:
    events = table.sitting.script.events
    speakers = list(dict.fromkeys(event.roller if isinstance(event, Roll) else event.speaker for event in events))
    runners = table.sitting.runners.speakers
    aliases = {name_key(alias): speaker for alias, speaker in table.sitting.script.transcript.aliases.items()}
    called = character_names(table.sitting, _unlisted(speakers, sheets).difference(runners))
    played: dict[str, list[Fighter]] = {}
    for sheet in sheets:
        players = sheet.screen_names or [one for one in speakers if _plays(one, sheet, called.get(one))]
        fighter = Fighter.of(sheet, npc=not players if sheet.npc is None else sheet.npc)
        if not (sheet.screen_names or fighter.npc or any(_plays(one, sheet) for one in players)):
            fighter.doubt_sheet()  # That the sheet is theirs is only inferred.
        add_fighter(table, fighter)
        names = [] if fighter.npc else players
        names = [aliases.get(name_key(name), name) for name in names]
        for name in [*names, sheet.name] if names else []:
            if fighter not in played.setdefault(name_key(name), []):
                played[name_key(name)].append(fighter)
    table.rollers = len({roll.roller for roll in table.sitting.script.rolls})
    seats: dict[object, Seat] = {}
    earlier_names = _earlier_names(table, speakers)
    for speaker in speakers:
        key = name_key(speaker)
        key = key if key in played else earlier_names.get(key, key)
        fighters = played.get(key)
        identity = fighters[0] if fighters else key
        if identity not in seats:
            seat = seats[identity] = Seat(speaker, fighters or [Fighter(called.get(speaker, speaker))])
            only_runs = not fighters and {name_key(runner or "") for runner in runners} == {key}
            _take_seat(table, seat, listed=bool(fighters), plays=not only_runs)
        table.seats[speaker] = seats[identity]


def _unlisted(speakers: list[str], sheets: list[Sheet]) -> set[str]:
    listed = {name_key(name) for sheet in sheets for name in sheet.screen_names}
    return {one for one in speakers if name_key(one) not in listed and not any(_plays(one, sheet) for sheet in sheets)}


def _plays(speaker: str, sheet: Sheet, character: str | None = None) -> bool:
    """For a sheet with no screen names: whether the speaker, or their character, goes by its name."""
    key, speaker_key = name_key(sheet.name), name_key(speaker)
    alike = (len(key) > 3 and speaker_key.startswith(key)) or character in sheet.name.title().split()
    return speaker_key == key or (alike and not sheet.npc)


def _earlier_names(table: Table, speakers: list[str]) -> dict[str, str]:
    """People come back under a new name, often the old one with a digit after it."""
    notices = table.sitting.script.transcript.notices
    earlier = {name_key(notice.new_name): name_key(notice.name) for notice in notices if notice.kind == "renamed"}
    gone = {name_key(notice.name) for notice in notices if notice.kind == "left"}
    for key in map(name_key, speakers):
        if (stem := _SUFFIX.sub("", key)) != key and stem in gone:
            earlier[key] = stem
    return earlier


def _take_seat(table: Table, seat: Seat, *, listed: bool, plays: bool) -> None:
    if not listed and plays:
        add_fighter(table, seat.fighter)
        _start_as_decided(table, seat.fighter, seat.name)
    if plays:
        table.names.add(seat.name, seat.fighter, screen_name=True)
    for fighter in seat.fighters:
        fighter.player, fighter.companion = seat.name, fighter is not seat.fighter
        for ability in fighter.abilities.values():
            teach(seat, fighter, ability, [ability.name, *ability.aliases, *_short_names(ability)])
    add_phrase(seat.ability_phrases, ["high", "impact"], "high impact")  # The match, and not the enchant.
    for ability in well_known().values():
        teach(seat, seat.fighter, ability, [ability.name, *ability.aliases])


def _short_names(ability: Ability) -> list[str]:
    """An evade is told as a verb, and an item by its last word."""
    first, *rest = ability.name.split() or [""]
    if "evade" in ability.grants and not rest:
        return [f"{first}s", f"{first.removesuffix('e')}ing", f"{first}{first[-1]}ing"]
    if "counter" in ability.grants and first.lower() == "counter":
        return [first]
    return rest[-1:] if ability.kind == "loot" and rest and w.letter_of(rest[-1].lower()) == w.WORD else []


def teach(seat: Seat, fighter: Fighter, ability: Ability, names: list[str]) -> None:
    """Have the seat's lines read with these names for an ability, however they are punctuated."""
    token = ABILITY_MARK + ability.name.lower()
    seat.abilities.setdefault(token, (fighter, ability))
    for name in names:
        plain = name.replace("'", "").replace("’", "").replace("-", " ")
        for spelling in dict.fromkeys((name, plain, plain.replace(" ", ""), plain.replace(" ", "-"))):
            if words := words_of(spelling):
                add_phrase(seat.ability_phrases, words, token)


def add_fighter(table: Table, fighter: Fighter) -> None:
    table.fighters.append(fighter)
    name_fighter(table, fighter, fighter.name)


def name_fighter(table: Table, fighter: Fighter, name: str) -> None:
    table.names.add(name, fighter)
    table.letters.clear()
    table.short_lines.clear()
    _start_as_decided(table, fighter, name)


def _start_as_decided(table: Table, fighter: Fighter, name: str) -> None:
    """A moderator may have given their starting hit points under any name that they go by."""
    given = table.sitting.starting_hp
    hp = given.get(name_key(name), given.get(name_key(fighter.name)))
    if hp is not None and fighter not in table.started_by_decision:
        table.started_by_decision.add(fighter)
        fighter.changes[:] = [change for change in fighter.changes if change.left is None]
        table.ledger.start(fighter, hp, fighter.changes[0].line if fighter.changes else 1)
        fighter.changes.insert(0, fighter.changes.pop())


def bring_on(table: Table, fighter: Fighter) -> None:
    fighter.left_over = False
    if not fighter.present:
        fighter.present = True
        table.on_stage.append(fighter)


def foes_standing(table: Table) -> list[Fighter]:
    foes = [fighter for fighter in table.on_stage if fighter.npc and fighter.hp != 0 and not fighter.left_over]
    if foes or any(fighter.npc for fighter in table.on_stage):
        return foes
    return [fighter for fighter in table.fighters if fighter.npc and fighter.sheet.name and not fighter.changes]


def words_before(sentence: Sentence, index: int) -> list[str]:
    """The few plain words that open the clause of a figure, as in `cave troll: 40 HP`; they may be a name."""
    shape, end = sentence.shape, index
    while end and shape[end - 1] in w.IS + w.COLON + w.AT + w.OPEN + w.COMMA + w.MINUS + w.LEAVES + w.DC + w.HP:
        end -= 1
    start = end
    while start and shape[start - 1] in w.PLAIN + w.NAME + w.SPELLED + w.ORDINAL:
        start -= 1
    bracketed = (
        shape[end : end + 1] == w.OPEN
        and shape[max(start - 1, 0) : start] in (w.THE, w.IT)
        and w.AT not in shape[max(start - 2, 0) : start]
    )
    narrated = (
        shape[end : end + 1] == w.COMMA
        and end - start > 1
        and any(word.endswith("s") for word in sentence.words[start + 1 : end])
    )
    opens = bracketed or (_OPENS_A_CLAUSE.search(shape, 0, start) is not None and not narrated)
    start += end - start > 1 and sentence.words[start] == "one"
    words = [word.removesuffix("'s") for word in sentence.words[start:end]]
    return words if opens and len(words) <= 3 and not _ORDINARY.issuperset(words) and "".join(words).isalnum() else []


def foe_called(table: Table, words: list[str], sentence: Sentence) -> Fighter | None:
    """The foe that the DM described in such words, who goes by them from now on."""
    stems = {word.removesuffix("s") for word in words} - _ORDINARY
    foes = [fighter for fighter in table.on_stage if fighter.npc and fighter.hp != 0]
    fitting = [foe for foe in foes if stems and stems & foe.description and foe.nameless]
    if not fitting:
        return None
    foe = fitting[-1]
    if foe.one_of_several:
        one = new_foe(table, words, sentence)
        one.state, one.stated, one.max_hp = foe.state, dict(foe.stated), foe.max_hp
        table.vague.add(one)
        return one
    called = re.escape(" ".join(words))
    introduced = re.search(rf"(?:^|[.!] |\b{_ARTICLE} )((?:(?!{_ARTICLE} )\w+ )?{called})\b", foe.introduction, re.I)
    foe.name, foe.nameless = introduced[1] if introduced else _as_typed(words, sentence), False
    name_fighter(table, foe, foe.name)
    sentence.meanings = None
    return foe


def new_foe(table: Table, words: list[str], sentence: Sentence) -> Fighter:
    """With no words for a name, it goes by the first thing that the DM's line speaks of."""
    foe = Fighter(_as_typed(words, sentence), npc=True, nameless=not words, introduction=sentence.speech.text)
    foe.description = frozenset(
        word.removesuffix("'s").removesuffix("s")
        for word in table.narration
        if w.letter_of(word) in w.PLAIN and word not in _ORDINARY
    )
    if cues.AWAKE.affirmed(told := foe.introduction.lower()) and not cues.HELPLESS.affirmed(told):
        foe.become(helpless=Fact(False, Source.STATED, sentence.line))
    if words:
        add_fighter(table, foe)
    else:
        foe.name = _likeliest_name(table, foe, sentence.line).capitalize()
        table.fighters.append(foe)
        if name_key(foe.name) in table.sitting.starting_hp:
            name_fighter(table, foe, foe.name)
    bring_on(table, foe)
    sentence.meanings = None
    return foe


def _likeliest_name(table: Table, foe: Fighter, line: int) -> str:
    """The word of its description that the table goes on to use most, or else the first thing spoken of."""
    later = " ".join(table.sitting.script.transcript.lines[line : line + _LOOK_AHEAD]).lower()
    used = Counter(word for pair in _CALLED.findall(later) for word in pair if word in foe.description)
    guesses = (_OPENING_WORDS.match(foe.introduction), _NOUN_PHRASE.search(foe.introduction))
    first = next((found[1] for found in guesses if found and _may_be_a_name(found[1].lower().split())), "Foe")
    players = {word for word in used if any(not one.npc for one in table.names.meant_by(word))}
    usual = next((word for word, _ in used.most_common() if word not in players), None)
    words = first.lower().split()
    ends_in_a_verb = len(words) > 1 and usual == words[0] and words[-1].endswith("s")
    return first if usual is None or (usual in words and not ends_in_a_verb) else usual


def _may_be_a_name(words: list[str]) -> bool:
    return not _ORDINARY.issuperset(words) and w.letter_of(words[0]) in w.PLAIN


def _as_typed(words: list[str], sentence: Sentence) -> str:
    name = " ".join(words)
    at = sentence.speech.text.lower().find(name)
    return sentence.speech.text[at : at + len(name)] if at >= 0 else name

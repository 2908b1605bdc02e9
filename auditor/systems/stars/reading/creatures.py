"""The GM's creatures that only the log names."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor.replay.ledger import Combatant
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.reading.lexicon import Lexicon
from auditor.systems.stars.roster import StarsCharacter
from grammars.stars.introductions import Introduction, creatures_in
from grammars.stars.spelling import plural_of, spelled
from grammars.stars.vocabulary import SPELLINGS, TRAITS, WEAPONS

_PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
_NOT_IN_A_TITLE = {*SPELLINGS, *SPELLINGS.values(), *TRAITS}
_ANY_OTHER = ("other", "another")


def creatures_met(
    narration: list[list[str]],
    spoken: Counter[str],
    titles: list[str],
    lexicon: Lexicon,
    sheets: dict[str, StarsCharacter],
) -> Iterator[tuple[Fighter, str]]:
    """Each with its noun. Where the roster lists creatures, a stranger needs more than a passing mention."""
    met: dict[str, list[Introduction]] = defaultdict(list)
    for words in dict.fromkeys(map(tuple, narration)):
        for creature in creatures_in(words, spoken):
            met[creature.noun].append(creature)
    listed = any(sheet.npc for sheet in sheets.values())
    for noun, seen in met.items():
        # The start of a screen name is a poor reason to take a creature for that player's character.
        kin = [one for one in lexicon.named_by(noun) if lexicon.names.is_exact(noun) or noun[:4] in one.name.lower()]
        if (not kin and lexicon.is_gear(noun) and noun not in WEAPONS) or not all(fighter.npc for fighter in kin):
            continue
        many = plural_of(noun) in spoken
        qualifiers = list(dict.fromkeys(filter(None, (one.qualifier or (one.before if many else "") for one in seen))))
        counted = [creature for creature in seen if creature.counted]
        if len(qualifiers) > 1 or any(word in _ANY_OTHER or _PLACES.get(word) for word in qualifiers):
            yield from ((twin, noun) for twin in _told_apart(noun, qualifiers, kin, lexicon, sheets))
        elif not kin and (not listed or spoken[noun] > (1 if counted else 2)):
            title = next((title for title in titles if title.lower().endswith(f" {noun}")), "")
            yield Fighter(Combatant(title or _as_counted(noun, counted).title(), npc=True)), noun
    for title in titles:
        parts = title.lower().split()
        if not any(lexicon.named_by(word) or lexicon.is_gear(word) or word in _NOT_IN_A_TITLE for word in parts):
            yield Fighter(Combatant(title, npc=True)), title


def _as_counted(noun: str, counted: list[Introduction]) -> str:
    """The name under which its hit points are given."""
    if counted and counted[0].before and all(one.before == counted[0].before for one in counted):
        return f"{counted[0].before} {noun}"
    return _qualified(noun, counted[0].qualifier) if counted and counted[0].qualifier else noun


def _told_apart(
    noun: str, qualifiers: list[str], kin: list[Fighter], lexicon: Lexicon, sheets: dict[str, StarsCharacter]
) -> Iterator[Fighter]:
    """Several of one kind: each is a fighter, on the kind's sheet if it has one."""
    if len(kin) > 1:
        for word in qualifiers:
            if _PLACES.get(word, len(kin)) < len(kin) and not any(word in spelled(one.name) for one in kin):
                lexicon.add_name(_qualified(noun, word), kin[_PLACES[word]])
        return
    own = [word for word in qualifiers if word not in _ANY_OTHER]
    if len(own) < 2:
        own = list(dict.fromkeys(["first", *own, "second"]))[:2]
    if kin:
        lexicon.add(kin[0], _qualified(noun, own.pop(0)), noun)
    sheet = sheets.get(kin[0].name) if kin else None
    for name in (_qualified(noun, word).title() for word in own):
        twin = Fighter.from_sheet(sheet, name) if sheet else Fighter(Combatant(name))
        twin.combatant.npc = True
        yield twin


def _qualified(noun: str, qualifier: str) -> str:
    return f"{noun} {qualifier}" if len(qualifier) == 1 else f"{qualifier} {noun}"

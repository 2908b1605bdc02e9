"""Abilities that a player names and no sheet lists."""

from difflib import get_close_matches
from functools import lru_cache

from auditor.names import name_key
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import teach
from auditor.systems.rankdice.replay.lines import ABILITY_MARK, fold
from auditor.systems.rankdice.replay.table import Seat, Table
from auditor.systems.rankdice.replay.turns import incoming
from auditor.systems.rankdice.sheets import Ability
from auditor.systems.rankdice.sums.arms import name_words
from grammars.rankdice import parts as w
from grammars.rankdice.abilities import BARE_NAME, TWO_CAPITALS, declared_in
from grammars.rankdice.parts import Shape
from grammars.words import words_of

MAY_DECLARE = Shape("USE|KIND|OPEN (?:PLAIN|ATTACK|STRIKE|OF|THE){1,4} (?:COMMA|FOR|COLON|OPEN){0,2} PLUS")


def discover(table: Table, seat: Seat, text: str) -> bool:
    """Learn the abilities that a line declares by name and no sheet lists. True if there were any."""
    found = False
    for name, kind in _declared_in(text):
        words = words_of(name)
        if kind is None and text.isupper():
            continue  # Capitals say nothing where everything has them.
        if any(token[0] == ABILITY_MARK for token in fold(words, seat.ability_phrases)) or _is_other(
            table, seat, words
        ):
            continue
        fighter = seat.fighter
        ability = _misspelt(fighter, name) or Ability.model_validate({"name": name, "kind": kind})
        teach(seat, fighter, ability, [name])
        table.short_lines.clear()
        found = True
    return found


def suspect(table: Table, seat: Seat, text: str) -> None:
    """Where a player's abilities are unknown, a name in capitals may be one."""
    for found in BARE_NAME.re.finditer(text[:1000]):
        name = found["name"] or found["term"]
        words = words_of(name)
        opens_a_sentence = len(words) == 1 and found["name"] and not found[0].startswith(("(", "["))
        shouted = len(words) == 1 and name.isupper() and not found[0].startswith(("(", "["))
        if opens_a_sentence or shouted or _is_other(table, seat, words) or fold(words, seat.ability_phrases) != words:
            continue
        threat = incoming(table, seat.fighter, loosely=True)
        attack = seat.attack if seat.attack and seat.attack.tick == table.tick and not seat.attack.confirmed else None
        for turn in filter(None, (seat.intent, attack, threat)):
            (turn.maybe_defenses if turn is threat else turn.allowed).append(Ability.model_construct(name=name))
            turn.worked.clear()
    found_pair = TWO_CAPITALS.re.search(text[:1000])
    threat = incoming(table, seat.fighter) if found_pair else None
    if found_pair and threat and not threat.confirmed and not table.names.named_in(found_pair[0]):
        words = words_of(found_pair[0])
        if not _is_other(table, seat, words) and fold(words, seat.ability_phrases) == words:
            threat.maybe_defenses.append(Ability.model_construct(name=found_pair[0]))
            threat.worked.clear()


@lru_cache(maxsize=1024)
def _declared_in(text: str) -> tuple[tuple[str, str | None], ...]:
    return tuple(declared_in(text[:1000]))


def _is_other(table: Table, seat: Seat, words: list[str]) -> bool:
    """Whether capitals that look like an ability's are a weapon's, a fighter's or a term of the game."""
    whole = w.letter_of(" ".join(words))
    if whole not in w.WORD + w.ATTACK + w.DODGE + w.SCENE:
        return True
    weapons = [name_words(weapon.name) for fighter in seat.fighters for weapon in fighter.sheet.weapons or ()]
    stems = {word.removesuffix("s") for word in words}
    special = any(w.letter_of(" ".join(words[:length])) == w.SPECIAL for length in (1, 2, 3))
    return special or any(stems <= weapon for weapon in weapons) or bool(table.names.meant_by("".join(words)))


def _misspelt(fighter: Fighter, name: str) -> Ability | None:
    listed = {key: ability for key, ability in fighter.abilities.items() if fighter.has_listed(ability)}
    if near := get_close_matches(name_key(name), listed, n=1, cutoff=0.8):
        return listed[near[0]]
    shortened = [
        ability for ability in listed.values() if name_words(name) and name_words(name) <= name_words(ability.name)
    ]
    return shortened[0] if len(shortened) == 1 else None

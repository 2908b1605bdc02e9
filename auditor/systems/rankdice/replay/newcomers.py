"""Fighters that no roster lists and that are best found before the replay: numbered foes, stat blocks, companions."""

from collections import defaultdict
from collections.abc import Iterator

from auditor.names import name_key
from auditor.script import Speech
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import add_fighter, name_fighter
from auditor.systems.rankdice.replay.lineups import add_listed_foes
from auditor.systems.rankdice.replay.table import Seat, Table
from grammars.rankdice import names
from grammars.rankdice import parts as w

_MOST_FOES = 2000
_SPELT = dict(zip("1234", ["one", "two", "three", "four"], strict=True))


def find_foes(table: Table) -> None:
    runners = {name for name in table.seats if name in table.sitting.runners.speakers}
    events = table.sitting.script.events
    told = dict.fromkeys(event.text for event in events if isinstance(event, Speech) and event.speaker in runners)
    as_typed = "\n".join(told)
    lower_case = as_typed.lower()
    if any(name.islower() for name in table.seats):
        table.names.common_nouns.update(names.AFTER_AN_ARTICLE.re.findall(lower_case))
    marks: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    spelt: dict[str, str] = {}
    for text in told:
        for found in names.NUMBERED.re.finditer(text):
            kind, mark = found["kind"].lower(), found["mark"].lstrip("#").upper()
            spelt.setdefault(kind, found["kind"])
            marks[kind][mark] = marks[kind].get(mark, False) or bool(found["then"])
    with_stats = [text for text in told if "DC" in text or "HP" in text or "hp" in text or "dc" in text]
    headings = {text.partition(":")[0].lower() for text in with_stats}
    for kind, seen in list(marks.items())[:_MOST_FOES]:
        _add_numbered(table, spelt[kind], seen, described={kind, f"{kind} 2"} <= headings)
    _add_namesakes(table, with_stats)
    _add_told_apart(table, lower_case)
    for name in list(dict.fromkeys(name for text in with_stats for name in _described(text)))[:_MOST_FOES]:
        known = {one for word in name.lower().split() for one in table.names.meant_by(word)}
        taken = any(not one.npc or one.sheet.name or name_key(name) in name_key(one.name) for one in known)
        name = name.removeprefix("One ")
        if not taken and (" " in name or w.letter_of(name.lower()) in w.PLAIN):
            add_fighter(table, Fighter(name, npc=True))
    _add_sharing_an_epithet(table, lower_case)
    add_listed_foes(table, list(told))
    _add_sharing_an_epithet(table, lower_case)  # The lists may have given more epithets.
    _name_players_as_addressed(table, as_typed)


def _described(text: str) -> Iterator[str]:
    for found in names.STAT_BLOCK.re.finditer(text):
        listed = found["name"].replace(" and ", ",").split(",")
        yield from (
            name.strip().removeprefix("One ") for name in (listed if " and " in found["name"] else listed[-1:]) if name
        )
    blocks = [found for found in names.LOOSE_BLOCK.re.finditer(text) if found["name"].istitle()]
    yield from (found["name"] for found in blocks if found["both"] or len(blocks) > 1)


def _add_namesakes(table: Table, texts: list[str]) -> None:
    """A `cave wight` and a `red wight`, each brought on with its own figures, are two foes."""
    by_noun: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for text in texts:
        blocks = list(names.LOOSE_BLOCK.re.finditer(text))
        for found in blocks:
            kind, _, noun = found["name"].lower().partition(" ")
            if noun and w.letter_of(noun) in w.PLAIN and (found["both"] or len(blocks) > 1 or found["name"].istitle()):
                by_noun[noun].setdefault(kind, found["name"])
    _add_kinds(table, by_noun)


def _add_told_apart(table: Table, told: str) -> None:
    """Two guards, who are then `the old guard` and `the young guard`, are two foes."""
    several = {noun for noun in names.SEVERAL.re.findall(told) if not table.names.meant_by(noun)}
    by_noun: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for kind, noun in names.ONE_OF_A_KIND.re.findall(told) if several else ():
        if noun in several and w.letter_of(kind) == w.letter_of(noun) == w.WORD and kind != "other":
            by_noun[noun][kind] = f"{kind} {noun}"
    _add_kinds(table, by_noun)


def _add_sharing_an_epithet(table: Table, told: str) -> None:
    """`A grey troll`, who is then `the troll`, is not the Grey Wolf."""
    epithets = {one.name.lower().split()[0] for one in table.fighters if one.npc and " " in one.name.strip()}
    for epithet, noun in list(dict.fromkeys(names.BROUGHT_ON.re.findall(told)))[:_MOST_FOES] if epithets else ():
        is_new = epithet in epithets and w.letter_of(noun) == w.WORD and not table.names.is_exact(epithet + noun)
        if is_new and (f"the {noun}" in told or f"the {epithet} {noun}" in told):
            add_fighter(table, Fighter(f"{epithet} {noun}", npc=True))


def _name_players_as_addressed(table: Table, told: str) -> None:
    """Part of a screen name that is also an everyday word is a name, if the DM has foes attack it or counts for it."""
    if all(one.npc or one.sheet.name for one in table.fighters):
        return
    for name in dict.fromkeys([*names.AIMED_AT.re.findall(told), *names.COUNTED.re.findall(told)]):
        word = name.lower()
        owners = table.names.meant_by(word) if name.istitle() else table.names.sharing(word)
        if len(owners) == 1 and not owners[0].npc and w.letter_of(word) != w.WORD:
            name_fighter(table, owners[0], name)


def _add_kinds(table: Table, by_noun: dict[str, dict[str, str]]) -> None:
    namesakes = [name for kinds in by_noun.values() if len(kinds) > 1 for name in kinds.values()]
    for name in namesakes[:_MOST_FOES]:
        if not table.names.is_exact(name_key(name)):
            add_fighter(table, foe := Fighter(name, npc=True))
            if w.letter_of(kind := name.split()[0].lower()) == w.WORD:
                table.names.add(kind, foe)


def _add_numbered(table: Table, kind: str, seen: dict[str, bool], *, described: bool) -> None:
    """A word is a kind of foe if it is numbered from the start, and goes on to do things: hit points do not."""
    known = table.names.meant_by(kind.lower())
    if w.letter_of(kind.lower()) not in w.WORD + w.GEAR or any(not one.npc for one in known):
        return
    if seen.get("2") and "1" not in seen and described:
        for name in (kind, f"{kind} 2"):  # The first was not numbered until there was a second.
            if not table.names.is_exact(name_key(name)):
                add_fighter(table, Fighter(name, npc=True))
    for series in ("123456789", "ABCDEF"):
        run = series[: next((at for at, mark in enumerate(series) if mark not in seen), len(series))]
        if sum(seen[mark] for mark in run[:2]) < 2 and not (run and seen[run[0]] and series[0] == "A" and len(run) > 1):
            continue
        for mark in run:
            name = f"{kind} {mark}"
            if not table.names.is_exact(name_key(name)):
                model = next((one.sheet for one in known if name_key(one.name).endswith(kind.lower())), None)
                foe = (
                    Fighter.of(model.model_copy(update={"name": name}), npc=True) if model else Fighter(name, npc=True)
                )
                add_fighter(table, foe)
                for spelling in (f"{kind} #{mark}", f"{kind} {_SPELT.get(mark, mark)}", f"{kind[0]}{mark}")[
                    : 2 + mark.isdecimal()
                ]:
                    table.names.add_phrase(spelling, name)


def find_companion(table: Table, seat: Seat, text: str, *, acting: bool) -> Fighter | None:
    """One that a player introduces, or that a player whose own name is known has act."""
    if (text.islower() and "my " not in text) or len(seat.fighters) > 4:
        return None
    patterns = (*names.COMPANIONS, names.ACTS) if acting and seat.fighter.name != seat.name else names.COMPANIONS
    name = next((found["name"] for pattern in patterns if (found := pattern.re.search(text))), None)
    if name is None:
        return None
    words = name.lower().split()
    if (
        any(table.names.meant_by(word) or word in seat.ability_phrases for word in words)
        or w.letter_of(words[-1]) != w.WORD
    ):
        return None
    weapons = " ".join(weapon.name.lower() for weapon in seat.fighter.sheet.weapons or ())
    if words[-1] in weapons:
        return None
    companion = Fighter(name, player=seat.name, companion=True)
    seat.fighters.append(companion)
    add_fighter(table, companion)
    return companion

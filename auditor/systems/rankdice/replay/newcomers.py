"""Fighters that no roster lists and that are best found before the replay: numbered foes, stat blocks, companions."""

from collections import defaultdict

from auditor.names import name_key
from auditor.script import Speech
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.replay.cast import add_fighter
from auditor.systems.rankdice.replay.table import Seat, Table
from grammars.rankdice import names
from grammars.rankdice import parts as w

_MOST_FOES = 2000


def find_foes(table: Table) -> None:
    marks: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    spelt: dict[str, str] = {}
    blocks: dict[str, None] = {}
    runners = {name for name, seat in table.seats.items() if name in table.sitting.runners.speakers}
    for speech in table.sitting.script.events:
        if isinstance(speech, Speech) and speech.speaker in runners:
            for found in names.NUMBERED.re.finditer(speech.text):
                kind, mark = found["kind"].lower(), found["mark"].lstrip("#")
                spelt.setdefault(kind, found["kind"])
                marks[kind][mark] = marks[kind].get(mark, False) or bool(found["then"])
            if "DC" in speech.text or "HP" in speech.text or "hp" in speech.text or "dc" in speech.text:
                for found in names.STAT_BLOCK.re.finditer(speech.text):
                    listed = found["name"].replace(" and ", ",").split(",")
                    blocks.update(
                        dict.fromkeys(
                            name.strip() for name in (listed if " and " in found["name"] else listed[-1:]) if name
                        )
                    )
    for kind, seen in list(marks.items())[:_MOST_FOES]:
        _add_numbered(table, spelt[kind], seen)
    for name in list(blocks)[:_MOST_FOES]:
        known = {one for word in name.lower().split() for one in table.names.meant_by(word)}
        taken = any(not one.npc or one.sheet.name or name_key(name) in name_key(one.name) for one in known)
        if not taken and (" " in name or w.letter_of(name.lower()) in w.PLAIN):
            add_fighter(table, Fighter(name, npc=True))


def _add_numbered(table: Table, kind: str, seen: dict[str, bool]) -> None:
    """A word is a kind of foe if it is numbered from the start, and goes on to do things: hit points do not."""
    known = table.names.meant_by(kind.lower())
    if w.letter_of(kind.lower()) not in w.WORD + w.GEAR or any(not one.npc for one in known):
        return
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
                table.names.add_phrase(f"{kind} #{mark}", name)


def find_companion(table: Table, seat: Seat, text: str, *, acting: bool) -> Fighter | None:
    """One that a player introduces, or that a player whose own name is known has act."""
    patterns = (*names.COMPANIONS, names.ACTS) if acting and seat.fighter.name != seat.name else names.COMPANIONS
    name = next((found["name"] for pattern in patterns if (found := pattern.re.search(text))), None)
    if name is None or len(seat.fighters) > 4:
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

"""What a character is said to be doing this round."""

from dataclasses import dataclass, field

import pyparsing as pp

from auditor.replay.facts import Figure
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.passages import Passage
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_MOVED = "MOVE [^ FIGURE DISTANCE BREAK ATTACK WEAPON AMMO RANGE]{0,7} (?P<far> DISTANCE ) | (?P<first> DISTANCE ) METRES WORD? (?: MOVE | OF MOVE )"
_DECLARES = "INTENT | [NAME ME] [WORD IS TO JUST]{0,2} [ATTACK MOVE CAST HIT] | [ATTACK HIT WEAPON] ON? [THE NAME HIM]"
_HELD = "[^ FIGURE BREAK COMMA AND ATTACK PREPOSITION]{0,3} (?P<thing> [WEAPON SHIELD AMMO] )"


@dataclass(slots=True)
class Intent:
    line: int = 0
    """0 while nothing has been declared."""
    target: Fighter | None = None
    arms: list[Arm] = field(default_factory=list)
    """The weapons named, but for those that are put away or only parried with."""
    manners: set[str] = field(default_factory=set)
    attacks: bool = False
    forgoes: bool = False
    """It says that there is no attack."""
    spare_rolls: bool = False
    dodges: bool = False
    casts: bool = False
    keeps_off: bool = False
    closes: bool = False
    breaks_away: bool = False
    stunned: bool = False

    move: Figure | None = None
    moves: bool = False
    draws: int = 0
    """Weapons drawn or sheathed."""
    draws_arrow: bool = False
    drops: bool = False
    aims: bool = False
    snap: bool = False
    other_action: bool = False
    magic_points: int | None = None
    carried_over: bool = False
    rank: Figure | None = None
    ranked_from: Figure | None = None
    """The DEX that the working starts from."""
    written_costs: list[int] = field(default_factory=list)

    distance: Figure | None = None
    listed_range: int | None = None
    passages: list[Passage] = field(default_factory=list)

    def says(self, phrase: pp.Regex) -> bool:
        return any(passage.says(phrase) for passage in self.passages)

    def mentions(self, phrase: pp.Regex) -> bool:
        return any(passage.mentions(phrase) for passage in self.passages)

    def modifiers(self) -> list[int]:
        """Those that are written anywhere in the posts."""
        return [
            passage.value(at) * (1 if passage.cue(at - 1) == Cue.PLUS else -1)
            for passage in self.passages
            for at in passage.all("MODIFIER")
            if not passage.sentence(at).has("GUARDING")
        ]


def is_now(passage: Passage, place: int) -> bool:
    """Whether something is said of this round, and is neither denied nor supposed."""
    clause = passage.clause(place)
    postponed = passage.sentence(place).until(place).mentions(said.LATER) or clause.mentions(said.LATER)
    past = clause.mentions(said.EARLIER) or (passage.sentence(place).until(place).mentions(said.EARLIER) and passage[place].text.endswith(("ed", "ing", "drew", "ran")))
    return passage.affirmed(place) and not postponed and not past


def _now(passage: Passage, phrase: pp.Regex) -> list[int]:
    return [place for place in passage.mentions(phrase) if is_now(passage, place)]


def read_intent(intent: Intent, passage: Passage, actor: Fighter) -> None:
    """Add what a passage declares."""
    intent.passages.append(passage)
    first_roll = passage.first("ROLL")
    for sentence in passage.sentences():
        if sentence.cue(sentence.end - 1) == Cue.ASK:
            continue
        if sentence.has("[DISTANCE REACH SPENT RANKED]"):
            _read_distances(intent, sentence, actor)
            _read_rank(intent, sentence)
        rolled = sentence.first("[CHANCE ROLL D100 DIE D20 SPOT AMOUNT]")
        prose = sentence if rolled is None else sentence.until(rolled)
        long_enough = prose.end - prose.start > (3 if rolled is None else 6)
        if prose.has(_DECLARES) or prose.mentions(said.SAME_AGAIN) or (long_enough and prose.has("[ATTACK MOVE CAST GUARDING WEAPON HIT NAME]")):
            declared, intent.line = bool(intent.line) and not prose.has("INTENT"), intent.line or sentence.line
            if first_roll is None or sentence.start <= first_roll or not declared:
                _read_action(intent, prose, actor)
    _read_handling(intent, passage)
    intent.snap |= any(not passage.supposed(at) and (passage.cue(at) == Cue.NOT or not passage.denied(at)) for at in passage.mentions(said.SNAP_SHOT))
    intent.aims |= bool(_now(passage, said.AIMS))
    intent.carried_over |= passage.says(said.CARRIED_OVER) or bool(passage.mentions(said.EARLIER) and passage.has("[CAST SPENT]"))
    intent.keeps_off |= bool(_now(passage, said.KEEPS_OFF))
    intent.closes |= passage.says(said.CLOSES)
    intent.breaks_away |= bool(_now(passage, said.BREAKS_AWAY))
    intent.spare_rolls |= bool(passage.mentions(said.SPARE))
    intent.forgoes |= any(not passage.supposed(at) for at in passage.mentions(said.NO_ATTACK))
    intent.stunned |= any(is_now(passage, at) and not passage.sentence(at).mentions(said.STUN_OVER) and not passage.after(at, "THE | TO") and not any(one is not actor for one in passage.clause(at).people()) for at in passage.all("STUN"))


def _read_action(intent: Intent, prose: Passage, actor: Fighter) -> None:
    blows = [at for at in prose.all("[ATTACK HIT]") if is_now(prose, at) and not prose.after(at, "[HE IF] | GUARDING [^ AND COMMA BREAK]{0,3}")]
    intent.attacks |= bool(blows)
    intent.manners.update(prose[at].meaning for at in blows)
    intent.dodges |= any(not prose.denied(at) for at in prose.all("DODGE"))
    intent.casts |= any(is_now(prose, at) for at in prose.all("[CAST SPENT]"))
    intent.moves |= any(is_now(prose, at) for at in prose.all("MOVE"))
    intent.other_action |= bool(_now(prose, said.OTHER_ACTION)) or prose.has("SKILL")
    put_away = [*prose.mentions(said.DROPS), *prose.mentions(said.SHEATHES)]
    for at in prose.all("[WEAPON SHIELD]"):
        defends = prose.after(at, "GUARDING [^ AND COMMA BREAK ATTACK]{0,4} | NAMES") or prose.at(at + 1, "GUARDING")
        shield_up = prose.cue(at) == Cue.SHIELD and not prose.between(at - 4, at + 2).has("ATTACK")
        if not (defends or shield_up or prose.denied(at) or any(0 < at - place <= 3 for place in put_away)):
            intent.arms += actor.arms_called(prose[at].text, prose[at].meaning)
    foes = [at for at in prose.all("[NAME NAMES]") if prose.named(at, actor.opponent).npc != actor.npc]
    struck = [at for at in foes if blows and at > blows[0]]
    if struck or (foes and not intent.target):
        intent.target = prose.named((struck or foes)[0], actor.opponent)


def _read_handling(intent: Intent, passage: Passage) -> None:
    """The same draw is often told twice, in the story and in the working."""
    handled = set()
    for verb, phrase in (("draw", said.DRAWS), ("sheathe", said.SHEATHES)):
        for at in _now(passage, phrase):
            held = passage.at(at + 1, _HELD) or passage.between(at - 3, at + 5).search("(?P<thing> [WEAPON AMMO] )")
            thing = passage[held.start("thing")] if held else None
            if thing and passage.cue(held.start("thing") if held else at) != Cue.AMMO and (verb == "sheathe" or thing.meaning not in ("bow", "sling")):
                handled.add(verb)
            elif verb == "draw" and held and passage.cue(held.start("thing")) == Cue.AMMO:
                intent.draws_arrow = True
            else:
                intent.other_action = True
    intent.draws = max(intent.draws, len(handled))
    intent.drops |= bool(_now(passage, said.DROPS))


def _read_distances(intent: Intent, sentence: Passage, actor: Fighter) -> None:
    for at in sentence.all("DISTANCE"):
        far_off = sentence.between(at + 2, at + 3).mentions(said.FAR_OFF) and not sentence.after(at, "MOVE THE?")
        moved = not far_off and any(at in (found.start("far"), found.start("first")) for start in sentence.all(_MOVED) if (found := sentence.at(start, _MOVED)))
        mover = sentence.until(at).last("[NAME HE] [^ AND COMMA FIGURE]{0,3} MOVE")
        by_another = mover is not None and sentence.cue(mover) == Cue.NAME and sentence.named(mover, actor) is not actor and not sentence.after(mover, "PREPOSITION THE?")
        if sentence.after(at, "WEAPON OPEN? RANGE [OF IS COLON]? | WORD RANGE [OF IS COLON]") and sentence.between(at - 5, at).mentions(said.OWN_RANGE):
            intent.listed_range = sentence.value(at)
        elif moved and not by_another and not sentence.after(at, "[ON TO]"):
            if is_now(sentence, at) and is_now(sentence, sentence.until(at).last("MOVE") or at):
                intent.move, intent.line = intent.move or sentence.figure(at), intent.line or sentence.line
        elif intent.move and not far_off and intent.move.line == sentence[at].line and sentence.between(at - 2, at + 3).mentions(said.FURTHER):
            intent.move.value += sentence.value(at)
        elif not moved and not sentence.supposed(at) and not sentence.after(at, "[VS OF IS] | RANGE [OF IS]? | SCALED"):
            intent.distance = intent.distance or sentence.figure(at)
        elif sentence.after(at, "RANGE [OF IS]?") and intent.distance is None and not sentence.since(at + 1).has("DISTANCE"):
            intent.distance = sentence.figure(at)
    if (listed := sentence.first("REACH")) is not None:
        intent.listed_range = sentence.value(listed)
    spent = [at for at in sentence.all("SPENT") if sentence.affirmed(at) and not sentence.at(at + 1, "MP REMAINING")]
    if spent and intent.magic_points is None:
        intent.magic_points = sentence.value(spent[0])


def _read_rank(intent: Intent, sentence: Passage) -> None:
    ranks = [at for at in sentence.all("RANKED") if not sentence.supposed(at) and not sentence.after(at, "NAMES DEX [OF IS]?")]
    if not ranks:
        return
    first, last = ranks[0], ranks[-1]
    acts_on = sentence.after(last, "RANK [OF IS COLON EQUALS NOW]{0,2} MINUS? | [ON RANK] [HIS MY ALL]{0,2} DEX OF?")
    if len(ranks) > 1 or sentence.has("COST") or not acts_on:
        by_dex = sentence.after(first, "DEX [OF IS COLON]?") or sentence.at(first + 1, "[MINUS SLASH DEX]")
        reversed_working = acts_on or sentence.after(first, "RANK | ON DEX")
        if by_dex and not (len(ranks) > 1 and sentence.at(first + 1, "OPEN")):
            intent.ranked_from = intent.ranked_from or sentence.figure(first)
        if reversed_working and sentence.at(first + 1, "OPEN"):
            last, acts_on = first, True
    intent.written_costs += [sentence.value(at) for at in sentence.all("COST") if sentence.cue(at - 1) != Cue.SLASH]
    concluded = last != first and sentence.after(last, "[EQUALS IS TO ON DOWN_TO] DEX?")
    if (acts_on or concluded) and not sentence.at(last + 1, "[MINUS SLASH] COST"):
        negative = sentence.after(last, "[EQUALS IS RANK] MINUS")
        intent.rank = sentence.figure(last, -sentence.value(last) if negative else None)

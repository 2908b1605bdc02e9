"""d100 rolls as people type them: what each was for, against what chance, and how it is said to have gone."""

from dataclasses import dataclass, field
from enum import StrEnum

from auditor.replay.claims import Quotation, Reroll
from auditor.replay.facts import Fact, Figure
from auditor.replay.ledger import Change
from auditor.script import Origin, Roll
from auditor.systems.brp.judged import Judged
from auditor.systems.brp import tables
from auditor.systems.brp.passages import Passage, Token
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said
from grammars.brp.cues import Cue


class Use(StrEnum):
    ATTACK = "attack"
    PARRY = "parry"
    DODGE = "dodge"
    DEFENSE = "defense"
    SKILL = "skill"
    CON = "con"
    OTHER = "check"


DEFENSES = (Use.PARRY, Use.DODGE, Use.DEFENSE)
_USES: dict[str, Use] = {
    Cue.PARRY: Use.PARRY,
    Cue.DODGE: Use.DODGE,
    Cue.DEFENSE: Use.DEFENSE,
    Cue.SKILL: Use.SKILL,
    Cue.CAST: Use.SKILL,
    Cue.CON: Use.CON,
    Cue.STUN: Use.CON,
}
_LEVELS: dict[str, Success] = {
    **dict.fromkeys((Cue.HIT, Cue.SUCCESS, Cue.NORMAL, Cue.STOPPED), Success.SUCCESS),
    **dict.fromkeys((Cue.MISS, Cue.FAILURE, Cue.NOT), Success.FAILURE),
    Cue.SPECIAL: Success.SPECIAL,
    Cue.CRITICAL: Success.CRITICAL,
    Cue.FUMBLE: Success.FUMBLE,
}
_DONE = {"parried": Cue.PARRY, "blocked": Cue.PARRY, "dodged": Cue.DODGE}
_RUN = "ROLL (?: [COMMA AND SLASH]{1,2} (?: D100 EQUALS )? ROLL )*"
_CHANCE_AFTER = (
    "CLOSE? COMMA? (?: LEVEL COMMA? )? (?P<how> [VS OPEN SLASH OF ON FOR NEED WITH DASH COLON USING] ) [OWNED USING VS NEED OPEN OF ON ROLLED]{0,4}"
    " (?P<chance> CHANCE ) PERCENT?+ (?! CLOSE? [COLON EQUALS DASH] [ROLL D100 ROLLED] | COMMA? [ROLL ROLLED D100] )"
)
_FILLER = "[JOIN A IS JUST AND FOR]"


@dataclass(slots=True)
class Label:
    use: Use | None = None
    ordinal: int | None = None
    weapon: Token | None = None
    skill: str = ""
    named: bool = False
    """The use is in so many words, and is not told from a weapon's name."""


@dataclass(eq=False)
class Check(Judged):
    label: Label
    roll: Figure
    die: Roll
    house: Settings
    place: int
    end: int
    chance: Figure | None = None
    against: set[int] = field(default_factory=set)
    """The chances that it may have been rolled against: several, where the working stops short of an answer."""
    quoted: list[int] = field(default_factory=list)
    """Every chance in the working."""
    modifiers: list[int] = field(default_factory=list)
    claimed: Success | None = None
    claim_line: int = 0
    plain: bool = False
    """It is said to be a normal success, and not just a hit."""
    reversible: bool = False
    """It is typed as `60/41`, which some people mean the other way round."""
    of_footing: bool = False
    """Its sentence is about being knocked down."""
    actor: str = ""
    known_by: Fact[object] | None = None
    """Where the chance comes from, if it was not typed."""
    rightly: set[int] = field(default_factory=set)
    """The chances that it should have been against, where the typed one is wrong."""
    misquoted: Quotation | None = None
    rerolled: Reroll | None = None
    change: Change | None = None
    """The blow that it decided."""

    @property
    def use(self) -> Use:
        return self.label.use or Use.OTHER

    @property
    def levels(self) -> set[Success]:
        return {level for chance in self.against for level in tables.success_levels(self.roll.value, chance, self.house)}

    def fits(self, claimed: Success, plain: bool = False) -> bool:
        """A special may be called a hit, and a fumble a miss."""
        levels = self.levels
        if not levels or claimed in levels:
            return True
        if claimed is Success.SUCCESS:
            return not plain and max(levels) > claimed
        return claimed is Success.FAILURE and min(levels) < claimed

    @property
    def played(self) -> set[Success]:
        """The levels that play may go on from: the true one, and the claimed one so that a mistake does not echo."""
        if self.claimed is Success.SUCCESS and not self.levels and not self.plain and self.roll.value <= 25:
            return {Success.SUCCESS, Success.SPECIAL, Success.CRITICAL}
        rightly = {level for chance in self.rightly for level in tables.success_levels(self.roll.value, chance, self.house)}
        return self.levels | rightly | ({self.claimed} if self.claimed is not None else set())

    @property
    def succeeded(self) -> bool | None:
        levels = self.levels if self.claimed is None else {self.claimed}
        outcomes = {level >= Success.SUCCESS for level in levels}
        return outcomes.pop() if len(outcomes) == 1 else None

    def reverse(self) -> None:
        if self.chance and self.chance.value <= 100:
            self.roll, self.chance, self.reversible = self.chance, self.roll, False
            self.against, self.quoted, self.die.faces = {self.chance.value}, [self.chance.value], (self.roll.value,)

    def claim(self, passage: Passage, place: int) -> None:
        self.claimed, self.claim_line = level_at(passage, place), passage[place].line
        self.plain = passage.cue(place) == Cue.NORMAL


def level_at(passage: Passage, place: int) -> Success:
    return _LEVELS[passage.cue(place)]


def label_of(passage: Passage) -> Label:
    """The last thing that these words say a roll is for."""
    label = Label()
    for place in reversed(passage.all("[GUARDING ATTACK SKILL CAST CON STUN HIT MISS STOPPED]")):
        cue = passage.cue(place)
        if cue == Cue.DEFENSE and passage.between(place - 5, place).has("[PARRY DODGE SHIELD]"):
            continue
        if cue == Cue.STOPPED:
            cue = _DONE.get(passage[place].text, "")
            if not cue:
                continue
        if cue in (Cue.ATTACK, Cue.HIT, Cue.MISS) and passage.after(place, "GUARDING (?: OWNED WORD? | [JUST IS COMMA AND] )?"):
            continue
        if passage[place].text == "stunned" or (cue == Cue.STUN and passage.until(place).has("USING")):
            continue
        label.use, label.named = _USES.get(cue, Use.ATTACK), True
        label.skill = passage[place].text if cue == Cue.SKILL else ""
        passage = passage.since(passage.sentence(place).start)
        break
    if (weapon := passage.last("[WEAPON SHIELD]")) is not None:
        label.weapon = passage[weapon]
        label.use = label.use or (Use.PARRY if passage.cue(weapon) == Cue.SHIELD else Use.ATTACK)
    counted = "[FIRST SECOND THIRD] (?= [WORD WEAPON]? [GUARDING SHIELD WEAPON ATTACK] | [WORD]? [JOIN ON IS CHANCE ROLL D100] | $ )"
    if (count := passage.last(f"{counted} | ORDINAL")) is not None and not passage.since(count).has("[NAME NAMES HE HIS] .* GUARDING"):
        order: dict[str, int] = {Cue.FIRST: 1, Cue.SECOND: 2, Cue.THIRD: 3}
        label.ordinal = order.get(passage.cue(count)) or passage.value(count)
        if not label.named and label.ordinal > 1:
            label.use = Use.PARRY if label.weapon else Use.DEFENSE
    return label


class CheckReader:
    def __init__(self, passage: Passage, house: Settings, *, narrated: bool) -> None:
        self._passage, self._house, self._narrated = passage, house, narrated
        self._floor = passage.start
        self._offers: list[tuple[Label, Passage]] = []
        """Chances that were given ahead of their rolls."""
        self.checks: list[Check] = []
        for start in passage.all(_RUN):
            run = passage.at(start, _RUN)
            if run and (passage[start].rolls or not passage.clause(start).until(start).has("IF")):
                self._read_run(passage.between(*run.span()))
        slashed = [check for check in self.checks if check.reversible and check.claimed is not None]
        if len(slashed) > 1 and not any(check.fits(check.claimed or Success.FAILURE) for check in slashed):
            for check in slashed:
                check.reverse()

    def _read_run(self, run: Passage) -> None:
        passage, places = self._passage, run.all("ROLL")
        sentence = passage.sentence(run.start)
        before = passage.between(max(self._floor, sentence.start), run.start)
        for earlier in passage.between(self._floor, before.start).sentences():
            self._offers += [(label_of(part), part) for part in _by_chance(earlier) if not earlier.has("[ASK IF]")]
        parts = _by_chance(before)
        for order, place in enumerate(places):
            if len(places) > 1 and len(parts) == len(places):
                self._read(place, parts[order], parts[order], follows=order > 0)
            elif order and not (before.has("ALL") or self._narrated):
                self._read(place, passage.between(place, place), None, follows=True)
            else:
                working = parts[-1] if parts and (len(places) == 1 or len(parts) == 1) else None
                self._read(place, before, working, follows=False)

    def _read(self, place: int, before: Passage, working: Passage | None, *, follows: bool) -> None:
        passage, end = self._passage, place + 1
        label = label_of(before)
        after = passage.at(end, _CHANCE_AFTER)
        if after and (not working or passage.cue(after.start("how")) in (Cue.VS, Cue.NEED, Cue.SLASH)):
            bracket = passage.at(after.end(), "(?: [^ ROLL BREAK CLOSE OPEN COMMA]{0,8} CHANCE PERCENT? (?= [COMMA CLOSE] ) )?")
            end = bracket.end() if bracket and passage.cue(after.start("how")) == Cue.OPEN else after.end()
            working = passage.between(place + 1, end)
        if label.use is None and (trailing := passage.at(place + 1, "[OPEN FOR ON TO VS OWNED WITH CLOSE DASH]{0,3} USING+")):
            label = label_of(passage.between(*trailing.span())) if not passage.at(trailing.end(), "[FAILURE SUCCESS]") or not self._narrated else label
        if label.use is None and after and working:
            label = label_of(working)
        if working is None:
            label, working = self._offered(label)
        previous = self.checks[-1] if self.checks else None
        if previous and (follows or previous.end > passage.sentence(place).start) and previous.use in DEFENSES:
            if label.use in (None, Use.DEFENSE) and (follows or not self._narrated):
                label = Label(previous.use, label.ordinal, previous.label.weapon, named=True)
        if label.use is None and not self._narrated:
            label = self._loose_label(before)
        token, value = passage[place], passage.value(place) or 100
        if value > 100 and not (token.rolls or passage.after(place, "D100 JOIN")):
            return
        speaker = passage.post.speaker
        die = token.rolls[0] if token.rolls else Roll(token.line, speaker, 1, 100, (value,), Origin.TYPED, "typed", speaker=speaker)
        check = Check(label, passage.figure(place, value), die, self._house, place, end)
        check.reversible = bool(passage.at(place + 1, "SLASH CHANCE (?! PERCENT )")) and not token.rolls
        check.of_footing = self._narrated and not working and bool(passage.sentence(place).mentions(said.FOOTING))
        if working:
            _take_chance(check, working)
        self._take_claim(check, before)
        self.checks.append(check)
        self._floor = check.end

    def _offered(self, label: Label) -> tuple[Label, Passage | None]:
        if label.use is None:
            fitting = self._offers[-1:] if len({offer.use for offer, _ in self._offers} - {None}) < 2 else []
        else:
            uses = (label.use, None) if label.use is Use.ATTACK and not self._narrated else (label.use,)
            fitting = [one for one in self._offers if one[0].use in uses and (one[0].ordinal or 1) == (label.ordinal or 1)]
        if not fitting or (self._narrated and fitting[-1][1].end < self._passage.sentence(self._floor).start):
            return label, None
        offered, working = fitting[-1]
        if label.use is None:
            label = next((offer for offer, _ in reversed(self._offers) if offer.use), offered)
        self._offers = [one for one in self._offers if one not in fitting and one[0] is not label]
        return label, working

    def _loose_label(self, before: Passage) -> Label:
        """An unfamiliar skill's name, or a label on the line above."""
        passage = self._passage
        if words := before.search("WORD{1,3} (?= [JOIN ON]{0,2} CHANCE )"):
            return Label(Use.SKILL, skill=passage.between(*words.span()).text)
        if before.start > self._floor and not before.has("WORD"):
            above = passage.sentence(before.start - 1).since(self._floor)
            return label_of(above) if above.end - above.start <= 6 else Label()
        return Label()

    def _take_claim(self, check: Check, before: Passage) -> None:
        passage, defends = self._passage, check.use in DEFENSES
        gap = f"{_FILLER}{{0,5}}" if self._narrated else f"(?: {_FILLER} | STOP ){{0,6}}"
        level = f"(?P<level> LEVEL | NOT (?= [BREAK COMMA CLOSE SLASH] ) {'| STOPPED' * (defends and not self._narrated)} )"
        no_other = "(?! [A THE] [SPECIAL CRITICAL FUMBLE] | [N CHANCE OTHER] | [ON VS] [N CHANCE] | NEED | IS [N ON] | IF )"
        place = check.place + 1 if passage.between(check.place + 1, check.end).has("LEVEL") else check.end
        while found := passage.at(place, f"{gap} {level} {no_other}"):
            at, place = found.start("level"), found.end()
            cue, closed = passage.cue(at), passage.between(check.end, at).has("CLOSE")
            of_defense = passage.at(place, "HIS? GUARDING") and (check.use is Use.ATTACK or not closed)
            upgrades = check.claimed is None or cue in (Cue.SPECIAL, Cue.CRITICAL, Cue.FUMBLE, Cue.NORMAL)
            if (of_defense and not defends) or (defends and self._narrated and (cue == Cue.HIT or (closed and (check.claimed is not None or cue not in (Cue.FAILURE, Cue.SUCCESS))))):
                break
            if passage.cue(passage.sentence(at).end - 1) == Cue.ASK or passage.supposed(at):
                break
            if upgrades and not (check.claimed is Success.CRITICAL or (check.claimed is Success.SPECIAL and cue == Cue.NORMAL)):
                if cue == Cue.NORMAL and passage.at(place, "[FAILURE MISS DAMAGE ATTACK]"):
                    continue
                check.claim(passage, at)
            check.end = max(check.end, place)
        if check.claimed is None:
            self._claim_ahead(check, before)

    def _claim_ahead(self, check: Check, before: Passage) -> None:
        """`His parry fails (40%, rolled 77)`, `hits Ana (50%, rolled 12)`."""
        if check.use in DEFENSES:
            written = "(?: GUARDING JUST? (?P<one> [FAILURE MISS SUCCESS] ) | (?P<two> [FAILURE MISS SUCCESS] ) [TO HIS A SECOND]{0,2} GUARDING | (?P<three> STOPPED ) JUST? )"
        else:
            written = "(?: (?P<one> [HIT MISS] ) THE? [NAME HIM YOU]? | (?P<two> [FAILURE SUCCESS SPECIAL CRITICAL FUMBLE] ) )"
        found = before.search(written + " [JOIN ON WITH A CHANCE PERCENT ROLLED D100]{0,9} $")
        if found and not before.denied(at := max(map(found.start, found.groupdict()))):
            check.claim(before, at)


def _by_chance(passage: Passage) -> list[Passage]:
    """Cut where one chance's working ends and another label or chance begins."""
    cut = "CHANCE PERCENT? CLOSE? (?: [COMMA AND SLASH] (?= [THE MY HIS A]? (?: [GUARDING SHIELD SECOND THIRD] | CHANCE PERCENT? CLOSE? [COLON COMMA] ) ) )"
    parts, start = [], passage.start
    for place in passage.all(cut):
        found = passage.at(place, cut)
        if found and passage.since(found.end()).has("CHANCE"):
            parts.append(passage.between(start, found.end()))
            start = found.end()
    return [part for part in (*parts, passage.since(start)) if part.has("[CHANCE MODIFIER]")]


def _take_chance(check: Check, working: Passage) -> None:
    places = working.all("CHANCE")
    check.quoted = [working.value(place) for place in places]
    check.modifiers = [_signed(working, place) for place in working.all("MODIFIER")]
    if not places:
        return
    last = places[-1]
    bracket = working.search("CHANCE PERCENT? OPEN [^ OPEN CLOSE]* CHANCE [^ OPEN CLOSE]* (?: CLOSE [^ CHANCE]* )? $")
    if bracket:
        check.chance = working.figure(bracket.start())
        worked = working.since(bracket.start() + 1).has("MODIFIER | OTHER")
        concluded = working.after(last, "[EQUALS IS]")
        check.against = {check.chance.value} if worked and not concluded else {check.chance.value, working.value(last)}
        return
    check.chance, rest = working.figure(last), working.since(last + 1)
    value, change = check.chance.value, sum(_signed(rest, place) for place in rest.all("MODIFIER"))
    check.against = {value + change} if rest.at(rest.start, "PERCENT? [SIGN LESS] MODIFIER") else {value, value + change}
    if rest.has("SCALED | [SLASH TIMES] OTHER (?! SLASH )") and not rest.has("OTHER SLASH OTHER"):
        check.against = {part + change for part in (value, value // 2, -(-value // 2), value // 4, value * 2)} | {value}


def _signed(passage: Passage, place: int) -> int:
    return passage.value(place) * (1 if passage.cue(place - 1) == Cue.PLUS else -1)

"""d100 rolls as people type them, each with its label and its chance."""

from auditor.script import Origin, Roll
from auditor.systems.brp.reading.claims import read_claim
from auditor.systems.brp.reading.labels import DEFENSES, Label, Use, label_of
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.roster import Settings
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_RUN = "ROLL (?: [COMMA AND SLASH]{1,2} (?: D100 EQUALS )? ROLL )*"
_CHANCE_AFTER = """CLOSE? COMMA? (?: A? LEVEL COMMA? (?! SLASH ) | [NOT WORD IS JUST]{1,3} (?= VS )
    | END (?= NEED COLON CHANCE PERCENT? END ) )?
    (?P<how> [VS OPEN SLASH OF ON FOR NEED WITH DASH COLON USING] ) [OWNED USING VS NEED OPEN OF ON ROLLED COLON]{0,4}
    CHANCE PERCENT?+ (?! CLOSE? [COLON EQUALS DASH] [ROLL D100 ROLLED] | COMMA? [ROLL ROLLED D100] ) NEED?"""
_REST_OF_BRACKET = "[^ ROLL BREAK CLOSE OPEN COMMA]{0,8} CHANCE PERCENT? (?= [COMMA CLOSE] )"
_LABEL_AFTER = "[OPEN FOR ON TO VS OWNED WITH CLOSE DASH]{0,3} FIRST? [USING CON]++"
_NEXT_CHANCE = """CHANCE PERCENT? CLOSE? [COMMA AND SLASH] AND?
    (?= [THE MY HIS A]? (?: [GUARDING SHIELD SECOND THIRD] | CHANCE PERCENT? CLOSE? [COLON COMMA] ) )"""
_CHANCE_WITH_BRACKET = "CHANCE PERCENT? OPEN [^ OPEN CLOSE]* CHANCE [^ OPEN CLOSE]* (?: CLOSE [^ CHANCE]* )? $"
_ONLY_CHANCE_LEFT = """(?: COMMA AND (?= WITH ) )? [^ FIGURE BREAK LEVEL GUARDING NAME NAMES IF AND]{1,9} CHANCE PERCENT
    (?= [^ FIGURE BREAK]* BREAK [^ ROLL END]* END | [^ FIGURE BREAK]* END )"""
_MODIFIER_BEHIND = "[^ FIGURE BREAK USING AND]{0,8} MODIFIER [^ FIGURE BREAK]* BREAK"
_REASON_BEHIND = "[^ FIGURE BREAK USING AND COMMA LEVEL]{1,6} (?: SCALED | PLUS TEEN )"
_LONGEST_HEADING, _HIGHEST_RANK = 6, 20


def read_checks(passage: Passage, house: Settings, *, narrated: bool) -> list[Check]:
    reader = _Reader(passage, house, narrated)
    for run in passage.spans(_RUN):
        if run[run.start].rolls or not passage.clause(run.start).until(run.start).has("IF"):
            reader.read_run(run)
    slashed = [check for check in reader.checks if check.reversible and check.claim]
    all_reversed = len(slashed) > 1 and not any(check.fits(check.claim) for check in slashed)
    for check in reader.checks:
        if (all_reversed and check in slashed) or _looks_reversed(check):
            check.reverse()
    return reader.checks


def _looks_reversed(check: Check) -> bool:
    """In `45/31, hit` the round figure is the chance, since the claim fits only so."""
    odd_chance = check.chance is not None and check.chance.value % 5 != 0 == check.roll.value % 5
    return check.either_way and odd_chance and not check.has_dice and not check.fits(check.claim)


class _Reader:
    def __init__(self, passage: Passage, house: Settings, narrated: bool) -> None:
        self._passage, self._house, self._narrated = passage, house, narrated
        self._floor = passage.start
        """Where the words that belong to the last roll end."""
        self._offers: list[tuple[Label, Passage]] = []
        """Chances that were given in a sentence ahead of their rolls."""
        self.checks: list[Check] = []

    def read_run(self, run: Passage) -> None:
        """One roll, or several in a row: `Parries (55%/25%): 62, 41`."""
        passage, places = self._passage, run.all("ROLL")
        before = passage.between(max(self._floor, passage.sentence(run.start).start), run.start)
        for earlier in passage.between(self._floor, before.start).sentences():
            if not earlier.has("[ASK IF]"):
                self._offers += [(label_of(part), part) for part in _by_chance(earlier)]
        parts = _by_chance(before)
        if not before.has("[^ JOIN]") and (shared := self._shared_chance(run.start)):
            self._read(run.start, before, shared, follows=True)
            return
        for order, place in enumerate(places):
            if len(parts) == len(places) > 1:
                self._read(place, parts[order], parts[order], follows=order > 0)
            elif order and not (before.has("ALL") or self._narrated):
                self._read(place, passage.between(place, place), None, follows=True)
            else:
                self._read(place, before, parts[-1] if 1 in (len(places), len(parts)) and parts else None)

    def _read(self, place: int, before: Passage, working: Passage | None, *, follows: bool = False) -> None:
        passage, token, value = self._passage, self._passage[place], self._passage.value(place) or 100
        if value > 100 and not (token.rolls or passage.after(place, "D100 JOIN")):
            return
        behind = self._chance_behind(place, outranks=working is not None)
        if not (behind or working) and self._may_be_the_chance(place, before):
            return
        label = label_of(before)
        if self._narrated and label.use is Use.DEFENSE and not label.named and not self._follows_a_defense():
            label = Label()  # `The second` may as well be a blow.
        if label.use is None:
            label = self._label_behind(place, behind) or label
        if (working := behind or working) is None:
            label, working = self._offered(label)
        working = working or self._chance_further_on(place)
        label = self._carried_on(label, place, follows) or label
        if label.use is None and not self._narrated:
            label = self._loose_label(before)
        speaker = passage.post.speaker
        typed = Roll(token.line, speaker, 1, 100, (value,), Origin.TYPED, "typed", speaker=speaker)
        check = Check(label, passage.figure(place, value), token.rolls[0] if token.rolls else typed, self._house)
        check.place, check.end = place, behind.end if behind else place + 1
        check.reversible = bool(passage.at(place + 1, "SLASH CHANCE (?! PERCENT )")) and not token.rolls
        check.either_way = check.reversible or passage.after(place, "CHANCE OPEN")
        if working:
            _take_chance(check, working)
        read_claim(check, passage, before, narrated=self._narrated)
        if not self._narrated and (remark := passage.at(check.end, _MODIFIER_BEHIND)):
            change = sum(passage.between(*remark.span()).modifiers())
            check.against |= {chance + change for chance in check.against}
        if not self._narrated and check.claim and (reason := passage.at(check.end, _REASON_BEHIND)):
            check.against |= _as_explained(check.against, passage, reason.end() - 1)
        nearby = passage.sentence(place) if check.chance or self._narrated else passage.row(place)
        check.unread = {passage.value(at) for at in nearby.all("BIG")}
        check.unread |= {passage.value(at) for at in passage.sentence(place).since(place).all("(?<= NEED ) [N CHANCE]")}
        if self._narrated and _compares_ranks(check, passage):
            return
        self.checks.append(check)
        self._floor = check.end

    def _may_be_the_chance(self, place: int, before: Passage) -> bool:
        """Below a roller's bare result, `Parry 45, failed` gives what it was rolled against."""
        last = self.checks[-1] if self.checks else None
        if not last or last.die.origin is not Origin.ROLLER or last.chance or last.claim:
            return False
        typed = not self._passage[place].rolls and not before.has("[ROLLED D100]")
        return typed and self._passage.value(place) % 5 == 0 != last.roll.value % 5

    def _shared_chance(self, place: int) -> Passage | None:
        """`Parry x2 (50%): 12 ok, 31 ok` gives one chance for both."""
        lead = self._passage.sentence(place).until(place)
        found = lead.search("[GUARDING SHIELD] TIMES FEW OPEN? (?P<it> CHANCE ) PERCENT? JOIN{1,2} ROLL LEVEL COMMA $")
        return (
            lead.between(*found.span("it")) if found and not self._passage.at(place + 1, "[^ BREAK]* CHANCE") else None
        )

    def _follows_a_defense(self) -> bool:
        return any(check.use in DEFENSES for check in self.checks)

    def _chance_behind(self, place: int, *, outranks: bool) -> Passage | None:
        """`41 vs 60`. It takes plain words to outrank a chance that came before the roll."""
        passage = self._passage
        found = passage.at(place + 1, _CHANCE_AFTER)
        how = passage.cue(found.start("how")) if found else ""
        if not found or (outranks and how not in (Cue.VS, Cue.NEED, Cue.SLASH)):
            return None
        end = passage.end_of(found.end(), _REST_OF_BRACKET) if how == Cue.OPEN else found.end()
        return passage.between(place + 1, end)

    def _chance_further_on(self, place: int) -> Passage | None:
        """A chance later in the sentence, which no other roll of the line could be for."""
        found = None if self._narrated else self._passage.at(place + 1, _ONLY_CHANCE_LEFT)
        return self._passage.between(*found.span()) if found else None

    def _label_behind(self, place: int, working: Passage | None) -> Label | None:
        passage = self._passage
        found = passage.at(place + 1, _LABEL_AFTER)
        if found and not (self._narrated and passage.at(found.end(), "[FAILURE SUCCESS]")):
            return label_of(passage.between(*found.span()))
        if working and working.has("VS HIS CHANCE PERCENT $") and passage.at(working.end, "GUARDING [AND COMMA BREAK]"):
            return label_of(passage.between(working.end, working.end + 1))
        return label_of(working) if working else None

    def _carried_on(self, label: Label, place: int, follows: bool) -> Label | None:
        """`Parries were 24 and 91`."""
        last = self.checks[-1] if self.checks else None
        if not last or last.use not in DEFENSES or label.use not in (None, Use.DEFENSE):
            return None
        same_sentence = last.end > self._passage.sentence(place).start and not self._narrated
        return Label(last.use, label.ordinal, last.label.weapon, named=True) if follows or same_sentence else None

    def _offered(self, label: Label) -> tuple[Label, Passage | None]:
        offers = self._offers
        if label.use is None:
            fitting = offers[-1:] if len({offer.use for offer, _ in offers} - {None}) < 2 else []
        else:
            uses = (label.use, None) if label.use is Use.ATTACK and not self._narrated else (label.use,)
            fitting = [one for one in offers if one[0].use in uses and (one[0].ordinal or 1) == (label.ordinal or 1)]
        if not fitting or (self._narrated and fitting[-1][1].end < self._passage.sentence(self._floor).start):
            return label, None
        if label.use is None:
            label = next((offer for offer, _ in reversed(offers) if offer.use), fitting[-1][0])
        self._offers = [one for one in offers if one not in fitting and one[0] is not label]
        return label, fitting[-1][1]

    def _loose_label(self, before: Passage) -> Label:
        """An unfamiliar skill's name, or a heading on the line above."""
        if words := before.spans("WORD{1,3} (?= [JOIN ON]{0,2} CHANCE )"):
            return Label(Use.SKILL, skill=words[0].text)
        if before.start > self._floor and not before.has("WORD"):
            above = self._passage.sentence(before.start - 1).since(self._floor)
            return label_of(above) if above.length <= _LONGEST_HEADING else Label()
        return Label()


def _compares_ranks(check: Check, passage: Passage) -> bool:
    """`10 against your 8`, with no word of how it went."""
    small = check.chance is not None and max(check.roll.value, check.chance.value) <= _HIGHEST_RANK
    return small and not (check.claim or check.has_dice or passage.between(check.place, check.end + 1).has("PERCENT"))


def _as_explained(chances: set[int], passage: Passage, last: int) -> set[int]:
    """`70, a hit thanks to the +10`, `40, a miss since it's halved`."""
    if passage.at(last, "TEEN"):
        return {chance + passage.value(last) for chance in chances}
    return {chance * 2 if passage.cue(last) == Cue.DOUBLED else chance // 2 for chance in chances}


def _by_chance(passage: Passage) -> list[Passage]:
    """Cut where one chance's working ends and another label or chance begins."""
    if not passage.has("[CHANCE MODIFIER]"):
        return []
    cuts = [found.end for found in passage.spans(_NEXT_CHANCE) if passage.since(found.end).has("CHANCE")]
    return [part for part in passage.cut_at(cuts) if part.has("[CHANCE MODIFIER]")]


def _take_chance(check: Check, working: Passage) -> None:
    places = working.all("CHANCE")
    check.quoted = [working.value(place) for place in places]
    check.modifiers = working.modifiers()
    if not places:
        return
    last = places[-1]
    check.in_full = len(places) == 1 and working.after(last, "[MY HIS] ALL NEED [OF COMMA]?") and not check.modifiers
    check.midway = working.until(places[0]).has("BIG | [SCALED RANGE METRES] .{0,6} [EQUALS IS TO] $")
    doubled = working.between(places[0] - 1, places[0]).mentions(said.POINT_BLANK)
    check.midway |= bool(doubled) and not working.since(places[0]).has("[TIMES DOUBLED]")
    if (outer := working.first(_CHANCE_WITH_BRACKET)) is not None:
        # `25% (55-30)` explains the figure; `70% (35% stunned)` may replace it.
        check.chance = working.figure(outer)
        explains = working.since(outer).has("[MODIFIER OTHER]") and not working.after(last, "[EQUALS IS]")
        check.against = {check.chance.value} if explains else {check.chance.value, working.value(last)}
        return
    check.chance, rest = working.figure(last), working.since(last + 1)
    value, change = check.chance.value, sum(rest.modifiers())
    scaled_ahead = working.after(last, "SCALED [MY HIS THE OF]{1,2} WEAPON?")
    if scaled_ahead or (rest.has("SCALED | [SLASH TIMES] OTHER") and not rest.has("OTHER SLASH OTHER")):
        scaled = (value, value // 2, -(-value // 2), value // 4, value * 2)
        check.against = {value, *(each + change for each in scaled)}
    elif rest.at(rest.start, "PERCENT? [SIGN LESS] MODIFIER"):
        check.against = {value + change}
    else:
        check.against = {value, value + change}

"""What a blow does to its location."""

from auditor.replay.facts import Fact, Figure, Source
from auditor.systems.brp import tables
from auditor.systems.brp.fighters import Fighter, Wound
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.roles import subject_at
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Bleeding, Said, Wounding
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.roster import Settings
from auditor.systems.brp.tables import REGIONS, Tier
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.cues import Cue
from grammars.brp.phrases import Phrase

_FAINTING = 2
"""Hit points at which someone is out of the fight whatever their wounds."""
_A_THING_IS = "(?: [HIS NAMES] WORD | [SHIELD WEAPON ARMOR GUARDING] ) IS? [JUST NOW]?"
_OF_A_NEW_WOUND = "[WOUNDED THRESHOLD] | RATE [^ BREAK]{0,4} PER_ROUND"
_OF_A_BLOW = "[ATTACK HIT WEAPON AMMO GUARD ARMOR THROUGH DIE ROLL SPOT FROM]"


class Aftermath:
    """The sentences that are about a blow's target, from the blow onward."""

    def __init__(self, words: Passage, target: Fighter) -> None:
        self.sentences: list[Passage] = []
        for sentence in words.sentences():
            status = len(sentence.all("LEFT")) > 1 and len(sentence.people()) > 1
            if status or (self.sentences and sentence.at(sentence.start, "ROUND NUMBERED")):
                break
            subject = subject_at(sentence, sentence.first("[WOUNDED BLEED RATE]") or sentence.start, target)
            if not self.sentences or subject in (target, None) or target in sentence.people():
                self.sentences.append(sentence)
        of_this_wound = not target.wounds or any(sentence.has(_OF_A_NEW_WOUND) for sentence in self.sentences)
        rates = [at for one in self.sentences for at in one.all("RATE") if of_this_wound and not one.supposed(at)]
        self.rate_at = next(iter(rates), None)
        self.rate = None if self.rate_at is None else words.figure(self.rate_at)

    def line_of(self, phrase: Phrase) -> int:
        """0 where it is not said."""
        told = ((one, at) for one in self.sentences for at in one.affirms(phrase) if not _is_of_a_thing(one, at))
        unsaid = "NOT [^ WOUNDED]* TO $"  # `No blow is enough to disable it.`
        leads = ((one.line, one.until(at)) for one, at in told if not one.clause(at).until(at).has(unsaid))
        return next((line for line, lead in leads if not lead.mentions(said.A_NEAR_THING)), 0)

    def tiers(self, house: Settings, *, felled: bool) -> tuple[set[Tier], int]:
        """The tiers that the words fit, and their line. Someone who is felled anyway may be called incapacitated."""
        rate, disabled = self.rate, self.line_of(said.DISABLED)
        by_rate = {Tier(tier) for tier, points in enumerate(house.bleeding, 1) if rate and rate.value == points}
        if line := self.line_of(said.DESTROYED):
            return {Tier.DESTROYED}, line
        of_the_limb = any(one.after(at, "PART IS") for one in self.sentences for at in one.mentions(said.INCAPACITATED))
        if of_the_limb:
            return {Tier.DISABLED, Tier.INCAPACITATED} & (by_rate or set(Tier)), self.line_of(said.INCAPACITATED)
        if line := self.line_of(said.INCAPACITATED):
            worse = by_rate & {Tier.DESTROYED} if disabled or rate else {Tier.DESTROYED}
            lesser = {Tier.DISABLED} if disabled or rate else {Tier.DISABLED, Tier.NONE}
            return {Tier.INCAPACITATED} | worse | (lesser if felled else set()), line
        if disabled:
            out = felled or self.line_of(said.OUT_OF_IT) or Tier.INCAPACITATED in by_rate
            worse = {Tier.INCAPACITATED} | by_rate if out and not self.line_of(said.FIGHTS_ON) else set()
            return {Tier.DISABLED} | worse, disabled
        unharmed = next((sentence.line for sentence in self.sentences if sentence.mentions(said.UNHARMED)), 0)
        return ({Tier.NONE}, unharmed) if unharmed and not rate else (set(), 0)


def _is_of_a_thing(sentence: Passage, at: int) -> bool:
    """The word for a wound is said of gear or of an attempt, and not of a body."""
    clause = sentence.clause(at)
    if not sentence.at(at, "WOUNDED") or clause.has("PART") or clause.mentions(said.LIMB):
        return False
    describes = sentence.after(at, "A") and sentence.at(at + 1, "[WORD USING]")
    return bool(describes) or sentence.after(at, _A_THING_IS)


def record_wound(words: Passage, blow: Blow, con: Check | None, table: Table) -> set[int]:
    """Gives the place of the rate of bleeding that goes with it."""
    target, part, taken = blow.exchange.defender, blow.part, blow.taken
    assert target and taken
    after, hp = Aftermath(words, target), target.combatant.hp
    felled = (con is not None and con.succeeded is False) or (hp is not None and hp <= _FAINTING)
    given, line = after.tiers(table.house, felled=felled)
    thresholds = _thresholds(after, target, part, table.house)
    due = (
        {tier for one in thresholds.value for tier in tables.tiers(taken.value, one, table.house)}
        if thresholds
        else set()
    )
    hurt_there = any(wound.part == part for wound in target.wounds)
    if not given and (after.rate or after.line_of(said.PAST_THE_THRESHOLD)) and Tier.NONE not in due:
        given = due
    rest = words.post.whole.since(words.end)
    told_later = not given and any(
        rest.sentence(at).has("[WOUNDED THRESHOLD]") for at in rest.all("PART") if part and rest[at].meaning in part
    )
    may_be_before_armor = blow.stopped is None and not words.has("TAKEN") and not given
    if thresholds and part and hp != 0 and not (hurt_there or may_be_before_armor or told_later):
        where = Said(line or taken.line, taken.speaker, target.name)
        table.records.append(Wounding(where, part, taken.value, thresholds, due, given))
    elif part and not thresholds:
        table.lack(target, "hp")
    played = ((given & due) or given) - {Tier.NONE}
    if not played or (hurt_there and due <= {Tier.NONE}) or Tier.NONE in given & due:
        return set()
    wound = _inflict(after, target, part, played, due, table)
    wound.con_rolled |= con is not None
    return {after.rate_at} if after.rate_at is not None else set()


def name_blood_loss(post: Passage) -> None:
    """What a wounded character goes on losing, with no word of a blow, is blood whatever it is called."""
    for found in post.spans("TAKES [HIM HIS A]? [TAKEN FEW]"):
        at = found.end - 1
        sentence = post.sentence(at)
        subject = subject_at(sentence, at, None)
        goes_on = sentence.between(at - 1, at + 2).mentions(said.FURTHER)
        if subject and subject.wounds and goes_on and not sentence.has(_OF_A_BLOW):
            post.rename({at: Cue.RATE})


def record_bare_wounds(words: Passage, table: Table) -> set[int]:
    """Wounds that are told without their blow, as at the start of a thread. Gives the places of their rates."""
    rates = set()
    for at in words.all("WOUNDED"):
        sentence = words.sentence(at)
        scope = words if sentence.at(sentence.start, "HIS? PART") else sentence
        target = subject_at(scope, at, None) if sentence.affirmed(at) else None
        if target is None or target.wounds:
            continue
        after, part = Aftermath(sentence, target), sentence.first("PART")
        if played := after.tiers(table.house, felled=False)[0] - {Tier.NONE}:
            _inflict(after, target, None if part is None else sentence[part].meaning, played, set(), table).round -= 1
            target.wounds[-1].bled = 1  # How long it has bled is not known.
            rates.update(sentence.all("RATE"))
    return rates


def _inflict(
    after: Aftermath, target: Fighter, part: str | None, played: set[Tier], due: set[Tier], table: Table
) -> Wound:
    sentences, rate, bleeding = after.sentences, after.rate, table.house.bleeding
    legal, others = [bleeding[tier - 1] for tier in sorted(played)], sum(wound.rate for wound in target.wounds)
    # A second wound's rate may be given as the two together.
    own = legal[0] if rate is None else rate.value - others * (rate.value not in legal and rate.value - others in legal)
    line = after.line_of(said.DISABLED) or sentences[0].line
    wound = Wound(part, min(played), own, line, table.round, own if own in legal else legal[0])
    wound.con_rolled = any(one.has("CON") and not one.mentions(said.OWES_A_ROLL) for one in sentences)
    wound.bleeds_later = any(one.has("BLEED") and one.mentions(said.LATER) for one in sentences)
    wound.holds = next((held for held, phrase in said.ARM_THAT_HOLDS.items() if after.line_of(phrase)), "")
    dry = [one.line for one in sentences if any(map(one.denied, one.all("BLEED"))) and not one.mentions(said.NOT_YET)]
    if rate is None and dry:
        rate, wound.rate = Figure(0, dry[0], sentences[0].post.speaker), 0
    bloodless = not wound.rate and (
        sentences[0].post.find(talk.BLOODLESS) or talk.BLOODLESS.re.search(f" {target.name.lower()}")
    )
    if rate and not bloodless:
        legal += [*(bleeding[tier - 1] for tier in due if tier), *(one + others for one in legal)]
        table.records.append(Bleeding(rate, target.name, legal, wound, wound.costs))
    target.wounds.append(wound)
    return wound


def _thresholds(after: Aftermath, target: Fighter, part: str | None, house: Settings) -> Fact[set[int]] | None:
    if part is None:
        return None
    if listed := target.sheet.thresholds.get(REGIONS[part]):
        return target.from_sheet({listed})
    limits = [(one.value(at), one.line) for one in after.sentences for at in one.all("LIMIT") if one.value(at)]
    stated = (
        Fact({limits[0][0]}, Source.STATED, limits[0][1]) if limits else target.stated_thresholds.get(REGIONS[part])
    )
    if hit_points := target.hit_points():
        worked_out, told = tables.thresholds(hit_points.value, REGIONS[part], house), stated.value if stated else set()
        return Fact(told if told and told <= worked_out else worked_out | told, hit_points.source, hit_points.line)
    return stated

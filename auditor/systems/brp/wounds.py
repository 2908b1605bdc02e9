"""What a blow does besides taking hit points: wounds, bleeding and stun."""

from auditor.replay.facts import Fact, Figure, Source
from auditor.systems.brp import tables
from auditor.systems.brp.checks import Check, Use
from auditor.systems.brp.fighters import Fighter, Stun, Wound
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import Bleeding, Said, Stunning, Wounding
from auditor.systems.brp.scene import subject_at
from auditor.systems.brp.table import Table
from auditor.systems.brp.tables import REGIONS, Tier
from grammars.brp import declarations as said

_FAINTING = 2
"""Hit points at which someone is out of the fight whatever their wounds."""


def record_wound(after: list[Passage], target: Fighter, part: str | None, taken: Figure, con: Check | None, table: Table, *, judged: bool = True) -> None:
    """`after` are the sentences about the target that follow the blow."""
    house, hp = table.house, target.combatant.hp
    rates = [(words, at) for words in after for at in words.all("RATE") if not words.supposed(at)]
    rate = rates[0][0].figure(rates[0][1]) if rates else None
    dry = next((words.line for words in after for at in words.all("BLEED") if words.denied(at) and not words.mentions(said.NOT_YET)), 0)
    given, line = _tiers_given(after, rate, felled=bool(con and con.succeeded is False) or (hp is not None and hp <= _FAINTING), table=table)
    thresholds = _thresholds(after, target, part, table) if judged else None
    due = {tier for threshold in thresholds.value for tier in tables.tiers(taken.value, threshold, house)} if thresholds else set()
    earlier = any(wound.part == part for wound in target.wounds)
    if thresholds and part and hp != 0 and not earlier:
        shown = given if given is not None or not rate else due
        table.records.append(Wounding(Said(line or taken.line, taken.speaker, target.name), part, taken.value, thresholds, due, shown))
    elif judged and not thresholds and part:
        table.lack(target, ("wound-threshold",), "their hit points", "hp = 12")
    if given is None and not (rate and due and min(due)):
        return
    played = ((given & due) or given) if given is not None else due
    if max(played) is Tier.NONE or (earlier and max(due, default=Tier.NONE) is Tier.NONE):
        return
    legal = [house.bleeding[tier - 1] for tier in sorted(played) if tier]
    wound = Wound(part, max(min(played), Tier.DISABLED), rate.value if rate else legal[0], line or taken.line, table.round, legal[0])
    wound.right_rate = wound.rate if wound.rate in legal else legal[0]
    wound.con_rolled = con is not None or any(words.has("CON") and not words.mentions(said.OWES_A_ROLL) for words in after)
    wound.holds = next((held for held, phrase in said.ARM_THAT_HOLDS.items() if any(words.mentions(phrase) for words in after)), "")
    if rate:
        others = sum(other.rate for other in target.wounds)
        wound.rate -= others * (rate.value - others in legal)
        legal += [house.bleeding[tier - 1] for tier in due if tier] + [one + others for one in legal]
        table.records.append(Bleeding(rate, target.name, legal, wound, wound.costs))
    elif dry and given and Tier.NONE not in given:
        table.records.append(Bleeding(Figure(0, dry, taken.speaker), target.name, legal, wound))
    target.wounds.append(wound)


def record_bare_wounds(words: Passage, table: Table) -> set[int]:
    """Wounds that are told without their blow, as at the start of a thread. Gives the places of their rates."""
    rates = set()
    for sentence in words.sentences():
        at = sentence.first("WOUNDED")
        target = subject_at(sentence, at, None) if at is not None and sentence.affirmed(at) else None
        if target and not target.wounds:
            part = sentence.first("PART")
            figure = Figure(0, sentence.line, words.post.speaker)
            record_wound([sentence], target, None if part is None else sentence[part].meaning, figure, None, table, judged=False)
            rates.update(sentence.all("RATE"))
    return rates


def _tiers_given(after: list[Passage], rate: Figure | None, *, felled: bool, table: Table) -> tuple[set[Tier] | None, int]:
    def line_of(phrase: "said.Phrase") -> int:
        return next((words.line for words in after if words.says(phrase)), 0)

    by_rate = {Tier(tier) for tier, points in enumerate(table.house.bleeding, 1) if rate and rate.value == points}
    disabled, fights_on = line_of(said.DISABLED), line_of(said.FIGHTS_ON)
    if line := line_of(said.DESTROYED):
        return {Tier.DESTROYED}, line
    if line := line_of(said.INCAPACITATED):
        given = {Tier.INCAPACITATED} | (by_rate & {Tier.DESTROYED} if disabled or rate else {Tier.DESTROYED})
        return given | ({Tier.DISABLED} if felled else set()) | ({Tier.NONE} if felled and not disabled and not rate else set()), line
    if disabled:
        out = not fights_on and (felled or line_of(said.OUT_OF_IT) or Tier.INCAPACITATED in by_rate)
        return {Tier.DISABLED} | ({Tier.INCAPACITATED} if out else set()) | (by_rate & {Tier.DESTROYED} if out else set()), disabled
    unharmed = next((words.line for words in after if words.mentions(said.UNHARMED)), 0)
    return ({Tier.NONE}, unharmed) if unharmed and not rate else (None, 0)


def _thresholds(after: list[Passage], target: Fighter, part: str | None, table: Table) -> Fact[set[int]] | None:
    if part is None:
        return None
    if listed := target.sheet.thresholds.get(REGIONS[part]):
        return target.from_sheet({listed})
    stated = [Fact({words.value(at)}, Source.STATED, words.line) for words in after for at in words.all("LIMIT") if words.value(at)]
    if hit_points := target.hit_points():
        worked_out = tables.thresholds(hit_points.value, REGIONS[part], table.house)
        told = stated[0].value if stated else set()
        return Fact(told if told and told <= worked_out else worked_out | told, hit_points.source, hit_points.line)
    return stated[0] if stated else None


def record_stun(words: Passage, target: Fighter, checks: list[Check], table: Table) -> None:
    stuns = [at for at in words.all("STUN") if not words.supposed(at)]
    if not stuns:
        return
    if (stat := words.first("STAT")) is not None:
        target.stated.setdefault("con", Fact(words.value(stat), Source.STATED, words[stat].line))
    counts = [at for at in words.since(words.sentence(stuns[0]).start).all("DURATION") if words.sentence(at).has("STUN") or words.sentence(at).start == words.sentence(stuns[-1]).end]
    rolls = [check for check in checks if check.use is Use.CON] or [check for check in checks if check.use is Use.OTHER and words.sentence(check.place).has("[STUN CON]")]
    rolls = [check for check in rolls if words.sentence(check.place).has("STUN")][-1:] or rolls[-1:]
    if counts:
        rounds = words.figure(counts[-1])
    elif rolls and words.denied(stuns[-1]):
        rounds = Figure(0, words[stuns[-1]].line, words.post.speaker)
    elif words.at(stuns[-1] + 1, "[FOR THE A WORD]{1,3} ROUND") and not words.denied(stuns[-1]) and not target.stunned_in(table.round):
        rounds = Figure(1, words[stuns[-1]].line, words.post.speaker)
    else:
        return
    if rolls and target.con:
        rolls[0].chance, rolls[0].against, rolls[0].claimed = None, set(), None
        table.records.append(Stunning(rounds, target.name, rolls[0].roll, target.con, table.house))
    elif rolls:
        table.lack(target, ("stun",), "their CON", "con = 12")
    if rounds.value and (rolls or not target.stun):
        starts = table.house.stun_starts
        later = starts == "next-round" or (starts == "either" and bool(words.since(stuns[0]).row(counts[-1] if counts else stuns[-1]).mentions(said.FROM_NEXT_ROUND)))
        last = table.round + rounds.value
        target.stun = Stun(rounds.line, last - (not later), last - (starts == "same-round"))

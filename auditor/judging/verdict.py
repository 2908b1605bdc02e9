"""Did the mistakes change the outcome?"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from auditor.judging.accounts import Account, Entry, Range
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.replay.ledger import UNBOUNDED, Encounter, Kind, Standing


class Outcome(StrEnum):
    UNCHANGED = "unchanged"
    UNKNOWN = "unknown"
    CHANGED = "changed"


@dataclass(slots=True)
class Verdict:
    encounter: Encounter
    outcome: Outcome
    sentences: list[str]


def give_verdicts(encounters: list[Encounter], accounts: list[Account], findings: list[Finding]) -> list[Verdict]:
    fought: defaultdict[Encounter | None, defaultdict[int, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for number, account in enumerate(accounts):
        for entry in account.entries:
            fought[entry.change.encounter][number].append(entry)
    open_findings = [found for found in reversed(findings) if found.level is not Level.NOTE and not found.dismissed]
    verdicts = []
    for encounter in encounters:
        own = []
        while open_findings and open_findings[-1].line <= encounter.last_line:
            own.append(open_findings.pop())
        fates = [fate for entries in fought[encounter].values() for fate in _fates(entries)]
        verdicts.append(_verdict(encounter, fates, own))
    return verdicts


def _verdict(encounter: Encounter, fates: list[tuple[Outcome, str]], findings: list[Finding]) -> Verdict:
    order = list(Outcome)
    fates.sort(key=lambda fate: -order.index(fate[0]))
    outcome = fates[0][0] if fates else Outcome.UNCHANGED
    sentences = [sentence for _, sentence in fates]
    if outcome is Outcome.UNCHANGED:
        sentences.insert(0, "Nobody would have stood or fallen differently." if findings else "No mistake was found.")
    if uncounted := [found for found in findings if found.level is Level.VIOLATION and not found.effects]:
        lines = ", ".join(str(found.line) for found in uncounted[:6]) + ("..." if len(uncounted) > 6 else "")
        sentences.append(f"The count leaves out what has no cost in hit points that the log shows (line {lines}).")
    return Verdict(encounter, outcome, sentences)


def _fates(entries: list[Entry]) -> Iterator[tuple[Outcome, str]]:
    """How one combatant's fight would have gone differently, or why that cannot be told."""
    name, last = entries[0].change.target.name, entries[-1]
    if last.played is None:
        if any(entry.cost != (0, 0) for entry in entries):
            low, high = sum(entry.cost.low for entry in entries), sum(entry.cost.high for entry in entries)
            more = "too many" if low > 0 else "too few"
            cost = Range(*sorted((abs(low), abs(high)))) if abs(low) < UNBOUNDED // 2 else "an unknown number"
            yield Outcome.UNKNOWN, f"{name} lost {cost} {more} hit points, and the log does not say how many they had."
        return
    fell = next((entry for entry in entries if entry.played == 0), None)
    if fell is entries[0] and fell.change.kind is Kind.START:
        return
    soonest, latest = _falls(entries, lambda entry: entry.corrected)
    if soonest is not latest:
        yield Outcome.UNKNOWN, f"It cannot be told whether {name} would have {_range_fate(entries, fell, soonest)}"
    elif soonest is not fell:
        yield Outcome.CHANGED, f"{name} would have {_fate(soonest, fell, last.corrected)}."
    elif (feared := _falls(entries, lambda entry: entry.if_upheld)) != (fell, fell):
        other = feared[0] if feared[0] is not fell else feared[1]
        as_played = f"falls {_when(fell)}" if fell else f"stands on {last.corrected} HP"
        upheld = f"{'would' if feared[0] is feared[1] else 'might'} have {_fate(other, fell, last.if_upheld)}"
        yield Outcome.UNKNOWN, f"A query is open. If it is dismissed, {name} {as_played}; if upheld, {name} {upheld}."
    elif fell and not fell.change.target.npc and fell.change.standing is Standing.DM_WORD:
        yield Outcome.UNKNOWN, f"The blow that felled {name} {_when(fell)} rests on the DM's word alone."


def _falls(entries: list[Entry], count: Callable[[Entry], Range | None]) -> tuple[Entry | None, Entry | None]:
    """The soonest and the latest that a combatant can have reached 0 by that count."""
    counted = [(entry, hp) for entry in entries if (hp := count(entry))]
    return (
        next((entry for entry, hp in counted if hp.low == 0), None),
        next((entry for entry, hp in counted if hp.high == 0), None),
    )


def _when(entry: Entry) -> str:
    return f"in round {entry.change.round} (line {entry.change.line})"


def _fate(falls: Entry | None, fell: Entry | None, left: Range | None) -> str:
    if falls is None:
        return f"stood, on {left} HP" + (f", instead of reaching 0 {_when(fell)}" if fell else "")
    return f"reached 0 HP {_when(falls)}" + (f" and not {_when(fell)}" if fell else " instead of standing")


def _range_fate(entries: list[Entry], fell: Entry | None, soonest: Entry | None) -> str:
    unrolled = any(entry.change.kind is Kind.MISS and entry.cost != (0, 0) for entry in entries)
    why = "a wrongly called miss has no damage roll" if unrolled else "what a mistake cost is not known exactly"
    fate = "stood" if fell and soonest is fell else f"reached 0 HP {_when(soonest)}" if soonest else "fallen"
    return f"{fate}: {why}. By the rules they end on {entries[-1].corrected} HP."

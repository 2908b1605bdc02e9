"""One character's side of the fight: every blow that they took and dealt."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.audit import Audit
from auditor.errors import InputError
from auditor.judging.accounts import Account, Entry, Range
from auditor.judging.findings import Finding
from auditor.names import name_key
from auditor.replay.ledger import Change, Combatant, Kind, Standing
from auditor.reports.costs import FREE, excess
from auditor.reports.text import listed


class Blow(NamedTuple):
    entry: Entry
    when: str
    words: str
    standing: str
    """What it rests on; empty for a starting figure."""


@dataclass(slots=True)
class Appeal:
    account: Account
    taken: list[Blow] = field(default_factory=list)
    """With what else moved their hit points. A figure that only repeats the count is left out."""
    dealt: list[Blow] = field(default_factory=list)

    @property
    def combatant(self) -> Combatant:
        return self.account.combatant

    @property
    def name(self) -> str:
        return self.combatant.name

    @property
    def corrected(self) -> Range | None:
        return self.account.entries[-1].corrected if self.account.entries else None

    @property
    def sentence(self) -> str:
        """What the proved mistakes cost them and those that they struck."""
        struck = [blow for blow in self.dealt if blow.entry.change.kind is not Kind.HEALING]
        totals = {"lost": _total_cost(self.taken), "dealt": _total_cost(struck)}
        if costs := [f"{verb} {excess(total)}" for verb, total in totals.items() if total != FREE]:
            return f"In all, {self.name} {listed(costs)}."
        return f"No proved mistake changed the total damage that {self.name} took or dealt."

    def concerns(self, finding: Finding) -> bool:
        """Whether it is about them, or bears on a blow that they took or dealt."""
        ends = [one for effect in finding.effects for one in (effect.change.target, effect.change.source)]
        return name_key(finding.actor) == name_key(self.name) or self.combatant in ends


def _total_cost(blows: list[Blow]) -> Range:
    return Range(sum(blow.entry.cost.low for blow in blows), sum(blow.entry.cost.high for blow in blows))


def appeals(audit: Audit) -> list[Appeal]:
    """One for each combatant, the players' characters first."""
    found = {account.combatant: Appeal(account) for account in audit.accounts}
    for target, appeal in found.items():
        before = None
        for entry in appeal.account.entries:
            source = entry.change.source
            if entry.change.left is None or entry.played != before or entry.findings:
                appeal.taken.append(_blow(audit, entry, dealt=False))
            if source in found and source is not target:
                found[source].dealt.append(_blow(audit, entry, dealt=True))
            before = entry.played
    for appeal in found.values():
        appeal.dealt.sort(key=lambda blow: blow.entry.change.line)
    return sorted(found.values(), key=lambda appeal: appeal.combatant.npc)


def find_appeals(audit: Audit, name: str) -> list[Appeal]:
    """By the character's name, else their player's, else one word of it. A name can return in a later fight."""
    everyone, key = appeals(audit), name_key(name)
    found = (
        [appeal for appeal in everyone if name_key(appeal.name) == key]
        or [appeal for appeal in everyone if key and name_key(appeal.combatant.player or "") == key]
        or [appeal for appeal in everyone if key in map(name_key, appeal.name.split())]
    )
    if not found:
        names = listed(dict.fromkeys(appeal.name for appeal in everyone), 60) or "not named"
        raise InputError(f'{audit.path}: nobody called "{name}" fights in this log. Its characters are {names}.')
    return found


def _blow(audit: Audit, entry: Entry, *, dealt: bool) -> Blow:
    change = entry.change
    if change.kind is Kind.START:
        return Blow(entry, "", f"Starts on {change.left}", "")
    when = str(change.round or "")
    if change.encounter and len(audit.verdicts) > 1:
        when += f" (enc. {change.encounter.number})"
    return Blow(entry, when, _dealt(change) if dealt else _taken(change), _standing(audit, change))


def _taken(change: Change) -> str:
    points, by = max(change.amount, 0), f" by {change.source.name}" if change.source else ""
    match change.kind:
        case Kind.STATED:
            return f"Said to have {change.left} left"
        case Kind.MISS:
            return f"Missed{by}"
        case Kind.HEALING:
            return f"Healed {points}{by}"
    return f"Took {points} from {change.source.name}" if change.source else f"Took {points}"


def _dealt(change: Change) -> str:
    points, target = max(change.amount, 0), change.target.name
    if change.kind is Kind.MISS:
        return f"Missed {target}"
    return f"Healed {target} for {points}" if change.kind is Kind.HEALING else f"Dealt {points} to {target}"


def _standing(audit: Audit, change: Change) -> str:
    """The ledger takes up every stated figure alike, and only some are the DM's."""
    if change.kind is Kind.STATED and change.standing is Standing.DM_WORD and audit.transcript:
        messages, dm = audit.transcript.messages, change.encounter.dm if change.encounter else None
        speaker = messages[bisect_right(messages, change.line, key=lambda message: message.line) - 1].speaker
        if name_key(speaker) != name_key(dm or ""):
            return "as stated"
    return change.standing.value

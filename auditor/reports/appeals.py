"""One character's side of the fight: every blow that they took and dealt."""

from dataclasses import dataclass, field

from auditor.audit import Audit
from auditor.errors import InputError
from auditor.judging.accounts import Account, Entry, Range
from auditor.judging.findings import Finding
from auditor.names import name_key
from auditor.replay.ledger import Change, Combatant, Kind
from auditor.reports.costs import FREE, excess
from auditor.reports.text import listed


@dataclass(slots=True)
class Appeal:
    account: Account
    taken: list[Entry]
    """With what else moved their hit points. A figure that only repeats the count is left out."""
    dealt: list[Entry] = field(default_factory=list)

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
        sentences = []
        if costs := [entry.cost for entry in self.taken if entry.cost != FREE]:
            sentences.append(f"{self.name} lost {_net(costs)}.")
        if costs := [
            entry.cost for entry in self.dealt if entry.cost != FREE and entry.change.kind is not Kind.HEALING
        ]:
            sentences.append(f"{self.name} dealt {_net(costs)}.")
        return " ".join(sentences) or f"No proved mistake changed the damage that {self.name} took or dealt."

    def concerns(self, finding: Finding) -> bool:
        return name_key(self.name) in map(name_key, parties(finding))


def parties(finding: Finding) -> list[str]:
    """The characters that a finding is about, or whose blows it bears on."""
    ends = [one for effect in finding.effects for one in (effect.change.target, effect.change.source) if one]
    return list(dict.fromkeys(filter(None, [finding.actor, *(one.name for one in ends)])))


def _net(costs: list[Range]) -> str:
    total = Range(sum(cost.low for cost in costs), sum(cost.high for cost in costs))
    return "the right amount in all, since the mistakes cancel out" if total == FREE else f"{excess(total)} in all"


def appeals(audit: Audit) -> list[Appeal]:
    """One for each combatant, the players' characters first."""
    found = {account.combatant: Appeal(account, _telling(account.entries)) for account in audit.accounts}
    for account in audit.accounts:
        for entry in account.entries:
            if entry.change.source in found and entry.change.source is not account.combatant:
                found[entry.change.source].dealt.append(entry)
    for appeal in found.values():
        appeal.dealt.sort(key=lambda entry: entry.change.line)
    return sorted(found.values(), key=lambda appeal: appeal.combatant.npc)


def _telling(entries: list[Entry]) -> list[Entry]:
    before = [None, *(entry.played for entry in entries)]
    return [
        entry
        for entry, hp in zip(entries, before, strict=False)
        if entry.change.left is None or entry.played != hp or entry.findings
    ]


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


def blow(change: Change, *, dealt: bool = False) -> str:
    """A change in a few words, from the side of the one who took it or who dealt it."""
    points, source, target = max(change.amount, 0), change.source and change.source.name, change.target.name
    match change.kind:
        case Kind.START:
            return f"Starts on {change.left}"
        case Kind.STATED:
            return f"Said to have {change.left} left"
        case Kind.MISS:
            return f"Missed {target}" if dealt else f"Missed by {source}" if source else "Missed"
        case Kind.HEALING:
            return (
                f"Healed {target} for {points}" if dealt else f"Healed {points}" + (f" by {source}" if source else "")
            )
    return f"Dealt {points} to {target}" if dealt else f"Took {points}" + (f" from {source}" if source else "")


def standing(change: Change) -> str:
    """What a blow rests on. A starting figure is no blow."""
    return "" if change.kind is Kind.START else change.standing.value

"""What every form of report says of an audit as a whole, in the same words."""

import json
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

from auditor.audit import Audit, Status
from auditor.judging.rules import Level
from auditor.judging.verdict import Outcome
from auditor.names import name_key
from auditor.replay.ledger import Encounter
from auditor.replay.result import Inference
from auditor.replay.runners import speaker_meant
from auditor.reports.text import counted, listed
from auditor.systems import system_named

CAVEAT = "Text alone cannot prove that a log was not edited."
OUTCOMES = {Outcome.CHANGED: "Changed", Outcome.UNCHANGED: "Unchanged", Outcome.UNKNOWN: "Cannot be told"}


def outcome(audit: Audit) -> Outcome | None:
    """The gravest of its encounters' outcomes."""
    if audit.error:
        return None
    return max((verdict.outcome for verdict in audit.verdicts), key=list(Outcome).index, default=Outcome.UNKNOWN)


def headline(audit: Audit) -> str:
    """The verdict in a sentence."""
    if audit.status is Status.UNAUDITED:
        return "This log could not be audited."
    if audit.status is Status.QUERIES:
        queries = counted(len(audit.standing(Level.QUERY)), "query needs", "queries need")
        return f"Nothing is proved wrong, but {queries} an answer."
    if audit.status is Status.CLEAN:
        if any(finding.dismissed for finding in audit.findings):
            return "No violation stands after the moderator's decisions."
        partial = audit.unexplained or (audit.replay and audit.replay.gaps)
        return "No violation was found in what could be checked." if partial else "No violation was found."
    violations = len(audit.standing(Level.VIOLATION))
    found, they = (
        counted(violations, "violation was found", "violations were found"),
        "they" if violations > 1 else "it",
    )
    match outcome(audit):
        case Outcome.CHANGED:
            return f"{found}, and {they} changed the outcome."
        case Outcome.UNCHANGED:
            return f"{found}, but the outcome stands."
    return f"{found}; whether {they} changed the outcome cannot be told."


def tally(audit: Audit) -> str:
    violations, queries, notes = (len(audit.standing(level)) for level in Level)
    counts = [counted(violations, "violation"), counted(queries, "query", "queries"), counted(notes, "note")]
    dismissed = sum(finding.dismissed for finding in audit.findings)
    return ", ".join([*counts, f"{dismissed} dismissed"] if dismissed else counts)


def coverage(audit: Audit) -> str:
    return f"{len(audit.rolls) - len(audit.unexplained):,} of {counted(len(audit.rolls), 'roll')} accounted for"


def description(audit: Audit) -> list[str]:
    """What kind of log it is, in a few short phrases."""
    phrases = [system_named(audit.rules).title] if audit.rules else []
    if log := audit.transcript:
        phrases.append(f"{counted(log.count, 'post' if log.posts else 'message')} ({log.format})")
        phrases += [log.day.isoformat()] if log.day else []
    return phrases


def setting(encounter: Encounter) -> str:
    """The match type with how it is known, who ran it and how long it was."""
    known = "by default" if encounter.match_source == "the default" else f"from {encounter.match_source}"
    phrases = [f"{encounter.match.replace('-', ' ')} ({known})"]
    phrases += [f"run by {encounter.dm}"] if encounter.dm else []
    phrases += [counted(encounter.rounds, "round")] if encounter.rounds else []
    return ", ".join(phrases)


@dataclass(slots=True)
class Unchecked:
    rules: tuple[str, ...]
    needs: str
    actors: list[str]


def unchecked(audit: Audit) -> list[Unchecked]:
    """The checks that could not run, each once for all the characters that lack the same thing."""
    groups: dict[tuple[tuple[str, ...], str], Unchecked] = {}
    for gap in audit.replay.gaps if audit.replay else ():
        group = groups.setdefault((gap.rules, gap.needs), Unchecked(gap.rules, gap.needs, []))
        if gap.actor and gap.actor not in group.actors:
            group.actors.append(gap.actor)
    return list(groups.values())


def unchecked_rules(audit: Audit) -> set[str]:
    return {rule for gap in audit.replay.gaps for rule in gap.rules} if audit.replay else set()


def unchecked_sentence(group: Unchecked) -> str:
    whose = f" for {listed(group.actors, 8)}" if group.actors else ""
    return f"{listed(group.rules)}{whose}: needs {group.needs}"


def roster_additions(audit: Audit) -> str:
    """The roster lines that would let the other checks run."""
    wanted: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for gap in audit.replay.gaps if audit.replay else ():
        if gap.roster_lines:
            wanted[gap.actor or ""].update(dict.fromkeys(gap.roster_lines.splitlines()))
    players = {one.combatant.name: one.combatant.player for one in audit.accounts if not one.combatant.npc}
    entries = []
    for actor in sorted(wanted, key=bool):
        heading = ["[[character]]", f"name = {json.dumps(actor, ensure_ascii=False)}"] if actor else []
        if (player := players.get(actor)) and name_key(player) != name_key(actor):
            heading.append(f"screen_names = {json.dumps([player], ensure_ascii=False)}")
        entries.append("\n".join([*heading, *wanted[actor]]))
    return "\n\n".join(entries)


def inferences(audit: Audit) -> dict[str, list[Inference]]:
    by_actor: dict[str, list[Inference]] = {}
    for inference in audit.replay.inferences if audit.replay else ():
        by_actor.setdefault(inference.actor, []).append(inference)
    return by_actor


def directions(audit: Audit) -> list[str]:
    """What a moderator has decided, other than about the findings that are shown. Lines are the files' own."""
    given = audit.directions
    sentences = [*_absent_dm(audit), *given.corrections, *given.lapsed]
    for finding_id in [] if audit.error else audit.orphaned_decisions:
        decision = given.findings[finding_id]
        sentences.append(f"Finding {finding_id} is gone. Its decision is kept: {decision.outcome}, {decision.why}")
    return sentences


def _absent_dm(audit: Audit) -> list[str]:
    dm = audit.settings.get("dm")
    if not dm or not audit.transcript or not audit.replay or speaker_meant(audit.transcript, dm):
        return []
    speakers = list(dict.fromkeys(message.speaker for message in audit.transcript.messages))
    near = "".join(f' Did you mean "{name}"?' for name in get_close_matches(dm, speakers, n=1))
    return [f'"{dm}" was given as the DM, but no one speaker goes by that name, so it was not used.{near}']

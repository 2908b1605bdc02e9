"""Audits as JSON. docs/json.md describes each key."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from auditor import __version__
from auditor.audit import Audit
from auditor.judging.findings import Finding
from auditor.judging.verdict import Verdict
from auditor.reports import summary
from auditor.reports.appeals import Appeal, Blow, find_appeals
from auditor.reports.places import Places
from auditor.script import Roll

SCHEMA_VERSION = 1
Json = dict[str, Any]


def document(logs: Iterable[str], more: Callable[[], Json] = dict) -> Iterator[str]:
    """The whole output, piece by piece, from each log's `render`. `more` gives keys that are known only at the end."""
    head = {"schema_version": SCHEMA_VERSION, "version": __version__, "caveat": summary.CAVEAT}
    yield json.dumps(head).removesuffix("}") + ', "logs": ['
    for number, log in enumerate(logs):
        yield ",\n" if number else "\n"
        yield log
    yield "\n]" + "".join(f", {json.dumps(key)}: {json.dumps(value)}" for key, value in more().items()) + "}\n"


def render(audit: Audit, character: str | None = None) -> str:
    return json.dumps(log_entry(audit, character), default=str, check_circular=False)


def log_entry(audit: Audit, character: str | None = None) -> Json:
    transcript, replay, places = audit.transcript, audit.replay, Places(audit)
    gaps, inferences = (replay.gaps, replay.inferences) if replay else ([], [])
    entry = {
        "path": audit.path,
        "format": transcript.format if transcript else None,
        "rules": audit.rules,
        "status": audit.status,
        "error": audit.error,
        "summary": summary.headline(audit),
        "outcome": summary.outcome(audit),
        "messages": transcript.count if transcript else 0,
        "rolls_accounted_for": len(audit.rolls) - len(audit.unexplained),
        "findings": [finding_entry(finding, places) for finding in audit.findings],
        "verdicts": [_verdict(verdict, places) for verdict in audit.verdicts],
        "combatants": [
            {
                "name": account.combatant.name,
                "hp": account.hp,
                "hp_corrected": account.hp_corrected,
                "npc": account.combatant.npc,
                "player": account.combatant.player,
            }
            for account in audit.accounts
        ],
        "unchecked": [asdict(gap) for gap in gaps],
        "inferred": [asdict(inference) | places.fields(inference.line) for inference in inferences],
        "decisions": asdict(audit.directions) | {"orphaned": [] if audit.error else audit.orphaned_decisions},
        "settings": audit.settings,
        "sha256": audit.sha256 or None,
        "rolls": roll_entries(audit.rolls, places),
    }
    if character is not None and not audit.error:
        entry["appeals"] = [_appeal(appeal, places) for appeal in find_appeals(audit, character)]
    return entry


def roll_entries(rolls: list[Roll], places: Places) -> list[Json]:
    entries = [
        {"line": roll.line, "roller": roll.roller, "dice": roll.dice, "faces": roll.faces, "purpose": roll.purpose}
        for roll in rolls
    ]
    if places.joined:
        return [entry | places.fields(roll.line) for entry, roll in zip(entries, rolls, strict=True)]
    return entries


def finding_entry(finding: Finding, places: Places) -> Json:
    entry: Json = {
        "id": finding.id,
        "rule": finding.rule.name,
        "level": finding.level,
        "actor": finding.actor,
        "speaker": finding.speaker,
        **places.fields(finding.line),
        "stated": finding.stated,
        "expected": finding.expected,
        "message": places.reword(finding.message),
        "evidence": [places.number(line) for line in finding.evidence],
        "stated_working": finding.stated_working or None,
        "right_working": finding.right_working or None,
        "favours": finding.favours,
        "basis": finding.rule.basis,
        "excused": finding.excused.name if finding.excused else None,
        "decision": asdict(finding.decision) if finding.decision else None,
        "dismissed": finding.dismissed,
    }
    if places.joined:
        entry["evidence_files"] = [places.locate(line)[0] for line in finding.evidence]
    return entry


def _verdict(verdict: Verdict, places: Places) -> Json:
    encounter = verdict.encounter
    return {
        "encounter": encounter.number,
        **places.fields(encounter.line),
        "match": encounter.match,
        "match_source": places.reword(encounter.match_source),
        "dm": encounter.dm,
        "rounds": encounter.rounds,
        "outcome": verdict.outcome,
        "sentences": [places.reword(sentence) for sentence in verdict.sentences],
    }


def _appeal(appeal: Appeal, places: Places) -> Json:
    return {
        "name": appeal.name,
        "summary": appeal.sentence,
        "taken": [_blow(blow, places) for blow in appeal.taken],
        "dealt": [_blow(blow, places) for blow in appeal.dealt],
    }


def _blow(blow: Blow, places: Places) -> Json:
    entry, change = blow.entry, blow.entry.change
    return {
        **places.fields(change.line),
        "encounter": change.encounter.number if change.encounter else None,
        "round": change.round,
        "kind": change.kind,
        "summary": blow.words,
        "source": change.source.name if change.source else None,
        "target": change.target.name,
        "amount": max(change.amount, 0) if change.left is None else change.left,
        "standing": blow.standing or None,
        "hp": entry.played,
        "hp_corrected": entry.corrected,
        "cost": entry.cost,
        "findings": [finding.id for finding in entry.findings],
    }

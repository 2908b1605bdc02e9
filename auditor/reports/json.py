"""Audits as JSON."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from auditor.audit import Audit
from auditor.judging.findings import Finding

SCHEMA_VERSION = 1


def document(logs: Iterable[str]) -> Iterator[str]:
    """The whole output, piece by piece, from each log's `render`."""
    yield f'{{"schema_version": {SCHEMA_VERSION}, "logs": ['
    for number, log in enumerate(logs):
        yield ",\n" if number else "\n"
        yield log
    yield "\n]}\n"


def render(audit: Audit) -> str:
    return json.dumps(log_entry(audit), default=str, check_circular=False)


def log_entry(audit: Audit) -> dict[str, Any]:
    transcript = audit.transcript
    return {
        "path": audit.path,
        "format": transcript.format if transcript else None,
        "rules": audit.rules,
        "status": audit.status,
        "error": audit.error,
        "messages": transcript.count if transcript else 0,
        "rolls": [
            {"line": roll.line, "roller": roll.roller, "dice": roll.dice, "faces": roll.faces, "purpose": roll.purpose}
            for roll in audit.rolls
        ],
        "findings": [finding_entry(audit, finding) for finding in audit.findings],
        "combatants": [
            {"name": account.combatant.name, "hp": account.hp, "hp_corrected": account.hp_corrected}
            for account in audit.accounts
        ],
    }


def finding_entry(audit: Audit, finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "rule": finding.rule.name,
        "level": finding.level,
        "actor": finding.actor,
        "speaker": finding.speaker,
        "line": finding.line,
        "stated": finding.stated,
        "expected": finding.expected,
        "message": finding.message,
        "evidence": finding.evidence,
    }

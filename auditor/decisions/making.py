"""From what a moderator says to a decision, checked against the audit that it is about."""

from datetime import date
from difflib import get_close_matches
from typing import Any

from auditor import systems
from auditor.audit import Audit
from auditor.decisions.entries import Entry
from auditor.decisions.matching import LogFile, file_name
from auditor.errors import InputError
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.names import name_key
from auditor.readers.files import clean
from auditor.replay.ledger import UNBOUNDED
from auditor.reports.text import listed
from auditor.transcript import Transcript

ACTIONS = ("uphold", "dismiss", "overturn", "answer", "purpose", "target", "hp", "withdraw")
_VALUES = {"answer": "`legal` or `illegal`", "purpose": "what the roll was for", "target": "a name", "hp": "a number"}
_ANSWERS = {"legal": "dismiss", "illegal": "uphold"}
_MOST_LISTED = 12
_NEAR = 4

_Keys = dict[str, Any]


def make_entry(audit: Audit, subject: str, action: str, value: str | None, why: str, path: str) -> Entry:
    """`subject` is a finding's id, a character's name, or the line of a roll in the file at `path`."""
    # A log with too many unexplained rolls is unaudited, and giving them purposes is how it is put right.
    if audit.transcript is None or audit.replay is None:
        raise InputError(f"{audit.path}: {audit.error}")
    why = clean(why).strip()
    if not why:
        raise InputError("a decision needs a reason")
    if action in _VALUES and value is None:
        raise InputError(f"`{action}` must be followed by {_VALUES[action]}")
    if action not in _VALUES and value is not None:
        raise InputError(f"nothing follows `{action}`, but {value!r} does; a reason goes in quotes after --why")
    line, keys = _resolve(audit, LogFile(audit.transcript, path), subject.strip(), action, (value or "").strip())
    return Entry(why=why, date=date.today(), **{"action": action, **keys, **_anchor(audit.transcript, path, line)})


def _resolve(audit: Audit, log: LogFile, subject: str, action: str, value: str) -> tuple[int | None, _Keys]:
    match action:
        case "purpose":
            return _roll_line(audit, log, subject), {"purpose": _purpose(audit, value)}
        case "target":
            return _roll_line(audit, log, subject), {"target": _character(audit, value)}
        case "hp":
            return _first_line(audit), {"character": _character(audit, subject), "hp": _hit_points(value)}
        case "withdraw":
            return _withdrawal(audit, log, subject)
    finding = _finding(audit, subject)
    rule = finding.excused or finding.rule
    return finding.line, {"finding": finding.id, "rule": rule.name, "action": _outcome(finding, action, value)}


def _anchor(transcript: Transcript, path: str, line: int | None) -> _Keys:
    if line is None:
        return {"log": file_name(path)}
    joined, own = transcript.locate(line)
    log = LogFile(transcript, joined or path)
    return {"log": log.name, "line": own, "text": log.text(own), "fingerprint": log.fingerprint(own)}


def _finding(audit: Audit, wanted: str) -> Finding:
    if audit.error:
        raise InputError(f"{audit.path}: {audit.error}")
    for finding in audit.findings:
        if finding.id == wanted.lower():
            return finding
    others = listed(
        (f"{one.id} ({one.rule.name}, line {_own_line(audit, one)})" for one in audit.findings), _MOST_LISTED
    )
    raise InputError(f"{audit.path} has no finding {wanted!r}; it has {others or 'none'}")


def _own_line(audit: Audit, finding: Finding) -> int:
    return audit.transcript.locate(finding.line)[1] if audit.transcript else finding.line


def _outcome(finding: Finding, action: str, value: str) -> str:
    overturned = finding.decision is not None and finding.decision.outcome == "overturn"
    if action == "answer":
        if value.lower() not in _ANSWERS:
            raise InputError(f"answer a query with {_VALUES['answer']}, and give the facts after --why")
        if finding.level is not Level.QUERY and finding.decision is None:
            raise InputError(f"{finding.id} is a {finding.level}, not a query; use `uphold` or `dismiss`")
        action = _ANSWERS[value.lower()]
    if action == "overturn" and not (finding.excused or overturned):
        raise InputError(f"{finding.id} is not a DM's ruling; use `uphold` or `dismiss`")
    # What an appeal brought back stays back when it is upheld.
    return "overturn" if overturned and action == "uphold" else action


def _withdrawal(audit: Audit, log: LogFile, subject: str) -> tuple[int | None, _Keys]:
    decided = audit.directions
    if subject.lower() in decided.findings:
        line = next((found.line for found in audit.findings if found.id == subject.lower()), None)
        return line, {"finding": subject.lower()}
    if (line := log.place(_number(subject) or 0)) in (*decided.purposes, *decided.targets):
        return line, {}
    for name in decided.starting_hp:
        if name_key(name) == name_key(subject):
            return _first_line(audit), {"character": name}
    raise InputError(f"nothing has been decided about {subject!r} in {audit.path}")


def _first_line(audit: Audit) -> int:
    return audit.rolls[0].line if audit.rolls else audit.actions[0].line if audit.actions else 1


def _roll_line(audit: Audit, log: LogFile, subject: str) -> int:
    own = _number(subject)
    if own is None:
        raise InputError(f"name a roll by the number of its line, not by {subject!r}")
    lines = {roll.line for roll in audit.rolls}
    if (line := log.place(own)) in lines and line:
        return line
    near = [str(other) for other in range(own - _NEAR, own + _NEAR + 1) if log.place(other) in lines]
    raise InputError(f"{log.name} has no roll on line {own}" + (f"; the nearest: {listed(near)}" if near else ""))


def _purpose(audit: Audit, wanted: str) -> str:
    purposes = systems.system_named(audit.rules or "").purposes
    for purpose in purposes:
        if name_key(purpose.replace("-", "")) == name_key(wanted.replace("-", "")):
            return purpose
    raise InputError(f"a roll in this game cannot be for {wanted!r}; choose from {', '.join(purposes)}")


def _character(audit: Audit, wanted: str) -> str:
    combatants = audit.replay.ledger.combatants if audit.replay else []
    named = [one for one in combatants if name_key(one.name) == name_key(wanted)]
    played = [one for one in combatants if not one.npc and name_key(one.player or "") == name_key(wanted) != ""]
    if named or len(played) == 1:
        return (named or played)[0].name
    names = [one.name for one in combatants]
    near = get_close_matches(wanted, names, n=1)
    hint = f"did you mean {near[0]!r}?" if near else f"it has {listed(names, _MOST_LISTED) or 'no characters'}"
    raise InputError(f"nobody in {audit.path} is called {wanted!r}; {hint}")


def _hit_points(value: str) -> int:
    hp = _number(value)
    if hp is None or hp >= UNBOUNDED:
        raise InputError(f"hit points are a whole number from 0 to {UNBOUNDED - 1}, not {value!r}")
    return hp


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None

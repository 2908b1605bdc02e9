"""Reads the labelled fights in fixtures/cases, and says how an audit differs from their labels."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from auditor.judging.rules import Level
from auditor.names import name_key
from auditor.pipeline import Options, audit_files
from auditor.roster import RosterFile

FOLDER = Path(__file__).parent.parent / "fixtures" / "cases"
SECTION = re.compile(r"^## (?P<title>.+)$|^```(?P<kind>toml|log)\n(?P<body>(?s:.*?))^```$", re.M)
FINDING = re.compile(r"(violation|query|allow) (\S+)(?: expected=(-?\d+))?(?: by=(.+))?")
HIT_POINTS = re.compile(r"(hp|corrected) (.+)=(\d+)")
ONE_TURN = 12


def audit_text(log, roster="", **options):
    return audit_files(
        [("log.txt", log.encode())], Options(RosterFile.parse(roster.encode(), "roster.toml"), **options)
    )


@dataclass
class Case:
    title: str
    roster: str
    lines: list = field(default_factory=list)
    labels: list = field(default_factory=list)

    @property
    def log(self):
        return "\n".join(self.lines) + "\n"

    def audit(self):
        return audit_text(self.log, self.roster)

    def differences(self, audit):
        if audit.error:
            return [f"unaudited: {audit.error}"]
        unlabelled = [finding for finding in audit.findings if finding.level is not Level.NOTE]
        accounts = {name_key(account.combatant.name): account for account in audit.accounts}
        wrong = []
        for line, label in sorted(self.labels, key=lambda entry: entry[1].startswith("allow")):
            if hit_points := HIT_POINTS.fullmatch(label):
                ledger, name, hp = hit_points.groups()
                got = getattr(accounts.get(name_key(name)), "hp" if ledger == "hp" else "hp_corrected", None)
                wrong += [f"{label}, got {got}"] * (got != int(hp))
            elif fitting := [finding for finding in unlabelled if fits(finding, line, label)]:
                unlabelled.remove(min(fitting, key=lambda finding: abs(finding.line - line)))
            elif not label.startswith("allow"):
                wrong.append(f"line {line}: missed {label}")
        return wrong + [
            f"line {found.line}: unlabelled {found.level} {found.rule.name} {found.expected} by {found.speaker}: "
            + found.message
            for found in unlabelled
        ]


def fits(finding, line, label):
    level, rules, expected, speakers = FINDING.fullmatch(label).groups()
    if level == "allow":
        return abs(finding.line - line) <= (ONE_TURN if finding.rule.name in rules.split("|") else 2)
    return (
        finding.level == level
        and finding.rule.name in rules.split("|")
        and abs(finding.line - line) <= ONE_TURN
        and (expected is None or finding.expected == int(expected))
        and (speakers is None or name_key(finding.speaker) in map(name_key, speakers.split("|")))
    )


def read_cases(path):
    cases, title, shared_roster, roster = [], None, "", ""
    for section in SECTION.finditer(path.read_text(encoding="utf-8")):
        if section["title"]:
            title, roster = section["title"], shared_roster
        elif section["kind"] == "toml":
            roster = section["body"]
            shared_roster = shared_roster if title else roster
        else:
            cases.append(case := Case(f"{path.stem}: {title}", roster))
            for line in section["body"].removesuffix("\n").split("\n"):
                if line.startswith("#~"):
                    case.labels.append((len(case.lines), line[2:].split(" -- ")[0].strip()))
                else:
                    case.lines.append(line)
    return cases


def all_cases(pattern="*.md"):
    return [case for path in sorted(FOLDER.glob(pattern)) for case in read_cases(path)]

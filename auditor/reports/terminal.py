"""An audit as text. The verdict comes last, where a terminal leaves it in view."""

from auditor.audit import Audit, Status
from auditor.judging.verdict import Outcome
from auditor.reports import summary
from auditor.reports.appeals import Appeal, Blow, appeals, find_appeals
from auditor.reports.costs import cost_of
from auditor.reports.findings import Shown, label, show_findings
from auditor.reports.places import Places
from auditor.reports.screen import Screen
from auditor.reports.text import counted, listed

_STATUS_STYLES = {Status.CLEAN: "good", Status.QUERIES: "query"}
_OUTCOME_STYLES = {Outcome.UNCHANGED: "good", Outcome.UNKNOWN: "query", Outcome.CHANGED: "violation"}
_FACT_COLUMN = 16


def render(
    audit: Audit, character: str | None = None, *, colour: bool = False, width: int | None = None, caveat: bool = True
) -> str:
    """With a character, their appeal and only the findings that concern them."""
    screen, places = Screen(colour, width), Places(audit)
    screen.write(audit.path, "bold")
    if description := summary.description(audit):
        screen.write(", ".join(description), "dim")
    if audit.error:
        for line in f"Not audited: {audit.error}".splitlines():
            screen.write(line, "violation")
        if audit.transcript:
            screen.write(f"{counted(len(audit.rolls), 'roll')} read. `auditor parse --lines` shows each line.", "dim")
        return str(screen)
    heard = [] if character is None else find_appeals(audit, character)
    for shown in show_findings(audit):
        if not heard or any(appeal.concerns(shown.finding) for appeal in heard):
            write_finding(screen, shown, places, audit.path)
    for appeal in heard:
        _write_appeal(screen, appeal, places)
    _write_limits(screen, audit, places)
    if not heard:
        _write_hit_points(screen, audit)
    _write_verdicts(screen, audit, places)
    screen.gap()
    screen.write(summary.headline(audit), _STATUS_STYLES.get(audit.status, "violation"))
    screen.write(f"{summary.tally(audit)}; {summary.coverage(audit)}.")
    if caveat:
        screen.write(summary.CAVEAT, "dim")
    return str(screen)


def write_finding(screen: Screen, shown: Shown, places: Places, path: str) -> None:
    finding = shown.finding
    file, line = places.locate(finding.line)
    screen.gap()
    lead = f"{shown.label}[{finding.rule.name}]: "
    screen.write(places.reword(finding.message), "bold", lead=lead, lead_style=shown.label, hang="  ")
    screen.write("", lead=f"  --> {file or path}:{line}  (id {finding.id})", lead_style="dim")
    digits = max((len(str(places.number(quote.line))) for quote in shown.quotes), default=0)
    current = file
    for quote in shown.quotes:
        file, line = places.locate(quote.line)
        if file != current:
            screen.write(f"{file}", "dim", lead="  --> ", lead_style="dim")
            current = file
        mark, style, gutter = (">", "bold", shown.label) if quote.at_fault else (" ", "", "dim")
        screen.write(
            quote.text, style, lead=f"  {mark} {line:>{digits}} | ", lead_style=gutter, hang=f"{'| ':>{digits + 7}}"
        )
    if shown.unquoted:
        screen.write(f"and {counted(shown.unquoted, 'more line')}", "dim", lead=" " * (digits + 7))
    screen.pairs(shown.sums, _FACT_COLUMN, "bold")
    screen.pairs(shown.facts, _FACT_COLUMN)
    if shown.decision:
        screen.pairs([("Decision", shown.decision)], _FACT_COLUMN, "bold")


def _write_appeal(screen: Screen, appeal: Appeal, places: Places) -> None:
    for title, blows, hp in (("took", appeal.taken, "HP"), ("dealt", appeal.dealt, "Target's HP")):
        screen.heading(f"What {appeal.name} {title}")
        if blows:
            heads = ("Line", "Round", "Blow", "Rests on", hp, "By rules", "Cost")
            screen.table(heads, [_blow_row(blow, places) for blow in blows])
        else:
            screen.write("Nothing.", lead="  ")
    screen.gap()
    screen.write(appeal.sentence, "bold")


def _blow_row(blow: Blow, places: Places) -> list[str]:
    entry, line = blow.entry, blow.entry.change.line
    rules = ", ".join(f"{label(found)}: {found.rule.name}" for found in entry.findings)
    return [
        places.name(line) if line else "",
        blow.when,
        blow.words,
        blow.standing,
        _figure(entry.played),
        _figure(entry.corrected),
        "; ".join(filter(None, [cost_of(entry), rules])),
    ]


def _write_limits(screen: Screen, audit: Audit, places: Places) -> None:
    unexplained = [f"line {places.name(roll.line)} ({roll.roller}, {roll.dice})" for roll in audit.unexplained]
    sections = {
        "Inferred from the log, not stated": [
            f"{actor}: " + ", ".join(f"{one.what} {one.value} (line {places.name(one.line)})" for one in inferred)
            for actor, inferred in summary.inferences(audit).items()
        ],
        "Checks that could not run": [
            places.reword(summary.unchecked_sentence(group)) for group in summary.unchecked(audit)
        ],
        "Rolls that are not explained": [listed(unexplained, 12)] if unexplained else [],
        "From the moderator": summary.directions(audit),
    }
    for heading, sentences in sections.items():
        if sentences:
            screen.heading(heading)
        for sentence in sentences:
            screen.write(sentence, lead="  - ")


def _write_hit_points(screen: Screen, audit: Audit) -> None:
    if known := [appeal for appeal in appeals(audit) if appeal.account.hp is not None]:
        screen.heading("Hit points at the end")
        rows = [(appeal.name, _figure(appeal.account.hp), _figure(appeal.corrected)) for appeal in known]
        screen.table(("", "As played", "By the rules"), rows)


def _write_verdicts(screen: Screen, audit: Audit, places: Places) -> None:
    for verdict in audit.verdicts:
        encounter = verdict.encounter
        screen.heading(
            places.reword(f"Encounter {encounter.number}, line {encounter.line}: {summary.setting(encounter)}")
        )
        screen.write(
            f"Outcome: {summary.OUTCOMES[verdict.outcome].lower()}.", _OUTCOME_STYLES[verdict.outcome], lead="  "
        )
        for sentence in verdict.sentences:
            screen.write(places.reword(sentence), lead="  ")


def _figure(hp: object) -> str:
    return "?" if hp is None else str(hp)

"""An audit as one page that needs nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from auditor.audit import Audit
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.judging.verdict import Outcome, Verdict
from auditor.replay.result import ActionRecord
from auditor.reports import appeals, chart, ruling, summary
from auditor.reports.costs import cost_of
from auditor.reports.files import PAGE_MARK, write_file
from auditor.reports.findings import Shown, label, show_findings
from auditor.reports.lines import readings
from auditor.reports.pages import render_page
from auditor.reports.places import Places
from auditor.script import Origin, Roll

_VERDICTS_ON_TOP = 4
_FLAG = ' <a class="badge {0}" href="#F{1}"><span class="unseen">{0}: </span>{2}</a>'
_PLAY = ("message", "continuation", "roll")
_UNMARKED = (*_PLAY, "notice", "blank", "layout", "header", "page")


def write(audit: Audit, path: Path, character: str | None = None, *, inputs: Iterable[Path] = ()) -> None:
    write_file(path, render(audit, character), mark=PAGE_MARK, inputs=inputs)


def render(
    audit: Audit, character: str | None = None, *, home: str = "", template: str = "report.html", **context: Any
) -> str:
    """`home` is the address of an archive's index. Another template can extend the report, with more context."""
    places, findings = Places(audit), show_findings(audit)
    at_line: defaultdict[int, list[Shown]] = defaultdict(list)
    for shown in findings:
        at_line[shown.finding.line].append(shown)
    gravest = sorted(audit.verdicts, key=lambda verdict: -list(Outcome).index(verdict.outcome))[:_VERDICTS_ON_TOP]
    links = _Links(places)
    return render_page(
        template,
        audit=audit,
        name=ruling.log_name(audit),
        home=home,
        summary=summary,
        places=places,
        link=links.line,
        linked=links.sentence,
        flags=links.findings,
        counts=[len(audit.standing(level)) for level in Level],
        top_verdicts=sorted(gravest, key=lambda verdict: verdict.encounter.number),
        findings=findings,
        people=_people,
        filters=_filters(findings),
        fights=[] if audit.error else list(_fights(audit, at_line)),
        heard=[] if character is None or audit.error else appeals.find_appeals(audit, character),
        everyone=appeals.appeals(audit),
        cost_of=cost_of,
        rows=_rows(audit, places, at_line),
        rulings=[(dialect.title, ruling.render(audit, dialect)) for dialect in ruling.DIALECTS.values()],
        settings=_settings(audit),
        **context,
    )


@dataclass(slots=True)
class _Links:
    """A page has thousands, so they are made without a template's macro or `Markup.format`, which are slow."""

    places: Places

    def line(self, line: int) -> Markup:
        """Line 0 is the roster's, or a moderator's."""
        return Markup(f'<a href="#L{line}">{escape(self.places.name(line))}</a>' if line else "")

    def sentence(self, words: str) -> Markup:
        pieces = self.places.pieces(words)
        return Markup("".join(escape(one) if isinstance(one, str) else self.line(one) for one in pieces))

    @staticmethod
    def findings(findings: Iterable[Finding]) -> Markup:
        flags = ((label(one), one.id, escape(one.rule.name)) for one in findings)
        return Markup("".join(_FLAG.format(*flag) for flag in flags))


def _people(finding: Finding) -> list[str]:
    return list(dict.fromkeys(filter(None, [finding.speaker, finding.actor])))


def _filters(findings: list[Shown]) -> dict[str, list[str]]:
    people = {name for shown in findings for name in _people(shown.finding)}
    return {
        "player": sorted(people, key=lambda name: (name.casefold(), name)),
        "level": list(dict.fromkeys(shown.label for shown in findings)),
        "rule": sorted({shown.finding.rule.name for shown in findings}),
    }


class Fight(NamedTuple):
    verdict: Verdict
    rounds: dict[int, list[tuple[ActionRecord, list[Finding]]]]
    charts: list[chart.Chart]


def _fights(audit: Audit, at_line: dict[int, list[Shown]]) -> Iterator[Fight]:
    fought: defaultdict[int | None, list[ActionRecord]] = defaultdict(list)
    for action in audit.actions:
        fought[action.encounter].append(action)
    steps = chart.steps_by_encounter(audit.accounts)
    for verdict in audit.verdicts:
        encounter = verdict.encounter
        rounds: dict[int, list[tuple[ActionRecord, list[Finding]]]] = {}
        for action in fought[encounter.number]:
            found = [shown.finding for line in {action.line, *action.lines} for shown in at_line.get(line, ())]
            rounds.setdefault(action.round or 1, []).append((action, found))
        starts = {number: actions[0][0].line for number, actions in rounds.items()}
        end = max((line for action in fought[encounter.number] for line in action.lines), default=encounter.last_line)
        yield Fight(verdict, rounds, [chart.draw(name, own, starts, end) for name, own in steps.get(encounter, ())])


class Row(NamedTuple):
    """A line of the transcript."""

    line: int
    number: int
    style: str
    lead: str
    """The stamp and name before the words."""
    words: str
    tags: list[str]
    findings: list[Finding]
    file: str
    """On the first line of each stretch of a joined file, its name."""


def _rows(audit: Audit, places: Places, at_line: dict[int, list[Shown]]) -> Iterator[Row]:
    stretches = {start for start, _, _ in audit.transcript.files} if audit.transcript else set()
    for reading in readings(audit):
        line, text, found = reading.line, reading.text, at_line.get(reading.line, [])
        split = max(text.rfind(reading.words[:60]), 0) if reading.words else 0
        tags = [_purpose(roll, len(reading.rolls) > 1) for roll in reading.rolls]
        tags += [] if reading.read_as in _UNMARKED else [f"not play: {reading.read_as}"]
        style = "" if reading.read_as in _PLAY else "header" if reading.speaker else "aside"
        file = places.file(line) if line in stretches else ""
        findings = [shown.finding for shown in found]
        yield Row(
            line,
            places.number(line),
            found[0].label if found else style,
            text[:split],
            text[split:],
            tags,
            findings,
            file,
        )


def _purpose(roll: Roll, one_of_several: bool) -> str:
    dice = f"{roll.dice}: " if one_of_several else ""
    return dice + (roll.purpose or "unexplained") + (", typed" if roll.origin is Origin.TYPED else "")


def _settings(audit: Audit) -> list[tuple[str, str]]:
    house = dict(audit.settings)
    roster, dm = house.pop("roster", None), house.pop("dm", None)
    return [
        ("Roster", PurePath(roster).name if roster else "none"),
        ("DM", f"{dm}, as given" if dm else "told from the log"),
        ("House rules", "; ".join(f"{key} = {value}" for key, value in house.items()) or "none"),
    ]

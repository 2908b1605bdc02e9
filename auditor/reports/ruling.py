"""A ruling to post where the dispute is: BBCode for a forum, Markdown for Discord."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from auditor import __version__
from auditor.audit import Audit
from auditor.judging.rules import Level
from auditor.reports import summary
from auditor.reports.findings import Shown, show_findings
from auditor.reports.places import Places
from auditor.reports.text import bbcode_text, markdown_text


@dataclass(slots=True, frozen=True)
class Dialect:
    title: str
    text: Callable[[str], str]
    bold: Callable[[str], str]
    quote: Callable[[list[str]], str]
    bullets: Callable[[list[str]], str]


BBCODE = Dialect(
    "BBCode",
    bbcode_text,
    bold="[b]{}[/b]".format,
    quote=lambda lines: "[quote]" + "\n".join(lines) + "[/quote]",
    bullets="\n".join,
)
MARKDOWN = Dialect(
    "Markdown",
    markdown_text,
    bold="**{}**".format,
    quote=lambda lines: "  \n".join(f"> {line}" for line in lines),
    bullets=lambda lines: "\n".join(f"- {line}" for line in lines),
)
DIALECTS = {"bbcode": BBCODE, "markdown": MARKDOWN}


def render(audit: Audit, dialect: Dialect) -> str:
    return "\n\n".join(_paragraphs(audit, dialect)) + "\n"


def log_name(audit: Audit) -> str:
    """Without its folders, which are no business of those that a report is sent to."""
    paths = [path for _, path, _ in audit.transcript.files] if audit.transcript else []
    return " + ".join(PurePath(path).name for path in dict.fromkeys(paths or [audit.path]))


def _paragraphs(audit: Audit, dialect: Dialect) -> Iterator[str]:
    places = Places(audit)

    def text(words: str) -> str:
        return dialect.text(places.reword(words))

    yield dialect.bold(dialect.text(f"Audit of {log_name(audit)}: {summary.headline(audit)}"))
    if audit.error:
        yield dialect.text(f"Cause: {audit.error}")
        return
    yield dialect.bullets(
        [
            text(f"Encounter {one.encounter.number}, {summary.setting(one.encounter)}: {' '.join(one.sentences)}")
            for one in audit.verdicts
        ]
    )
    for shown in show_findings(audit):
        if shown.finding.level is not Level.NOTE or shown.finding.excused or shown.decision:
            yield _finding(shown, dialect, places)
    limits = [places.reword(f"Not checked: {summary.unchecked_sentence(group)}.") for group in summary.unchecked(audit)]
    limits += [f"From the moderator: {sentence}" for sentence in summary.directions(audit)]
    if limits:
        yield dialect.bullets([dialect.text(sentence) for sentence in limits])
    yield f"{summary.coverage(audit)}. {summary.CAVEAT} auditor {__version__}, log SHA-256 {audit.sha256[:16]}."


def _finding(shown: Shown, dialect: Dialect, places: Places) -> str:
    finding, text = shown.finding, dialect.text
    title = f"{shown.label.capitalize()}, line {places.name(finding.line)} ({finding.rule.name}):"
    facts = [f"{name}: {fact}" for name, fact in (*shown.sums, *shown.facts)] + [shown.decision] * bool(shown.decision)
    return "\n".join(
        [
            f"{dialect.bold(text(title))} {text(places.reword(finding.message))}",
            dialect.quote([text(f"Line {places.name(quote.line)}: {quote.text}") for quote in shown.quotes]),
            dialect.bullets([text(fact) for fact in facts]),
        ]
    )

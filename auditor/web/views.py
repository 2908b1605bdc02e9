"""The page and its requests. Each holds all that it needs, so the server remembers nothing."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from flask import Blueprint

from auditor import readers, systems
from auditor.audit import Audit
from auditor.decisions import Decisions, as_decided, make_entry
from auditor.drafting import Sightings, gather, loadable, roster_text
from auditor.errors import InputError
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.pipeline import Options, audit_files
from auditor.reports import html, summary
from auditor.reports.pages import render_page
from auditor.selfcheck import Answer, Draft, check, report
from auditor.selfcheck.authors import Company
from auditor.web import form, guard, uploads

views = Blueprint("views", __name__)
Json = dict[str, Any]
SCRIPTS = ("web/common.js", "web/character.js", "web/check.js", "web/audit.js")


@views.get("/")
@cache
def page() -> str:
    games = {name: systems.system_named(name).title for name in systems.NAMES}
    forms = {name: form.fields_of(name) for name in games}
    settings = {"examples": examples(), "mostBytes": guard.REQUEST_BYTES, "tooLarge": guard.TOO_LARGE}
    return render_page("web/index.html", games=games, forms=forms, settings=settings, scripts=SCRIPTS)


@cache
def examples() -> dict[str, Json]:
    """A post to check, for each game."""
    return tomllib.loads((files("auditor.templates") / "web" / "examples.toml").read_text("utf-8"))


@views.post("/example")
def example_log() -> Json:
    folder = files("auditor.examples") / (uploads.game() or systems.NAMES[0])
    return {"log": (folder / "log.txt").read_text("utf-8"), "roster": (folder / "roster.toml").read_text("utf-8")}


@views.post("/check")
def check_draft() -> Json:
    try:
        answer = _answer()
    except InputError as error:
        answer = Answer(Audit("", str(error)))
    shown = render_page("web/answer.html", answer=answer, labels=report.LABELS, basis=report.basis(answer))
    return {"status": answer.status, "headline": answer.headline, "html": shown}


def _answer() -> Answer:
    name, data = uploads.file("draft") or ("", b"")
    draft, roster = Draft(name, data, uploads.text("author")), uploads.roster()
    if character := uploads.character():
        if draft.author and not Company(roster, ()).player_called(draft.author):
            character["screen_names"] = [*character.get("screen_names", ()), draft.author]
        roster, draft.author = uploads.with_character(roster, character), draft.author or character["name"]
    if log := uploads.file("log"):
        try:
            draft.after = log[0], readers.read(log[1], log[0])
        except InputError as error:
            raise InputError(f"the fight so far: {error}") from None
    return check(draft, Options(roster, uploads.game()))


@views.post("/audit")
def audit_log() -> Json:
    """With a `finding`, an `action` and a `why`, one more decision is made first."""
    logs, options = uploads.files("log"), Options(uploads.roster(), uploads.game(), uploads.text("dm"))
    if not logs:
        raise InputError("there is no log to audit")
    sent = uploads.file("decisions")
    decisions = Decisions.parse(readers.decode(sent[1]), sent[0]) if sent else Decisions()
    first = audit_files(logs, options)
    audit = _as_decided(first, logs, decisions, options)
    if finding := uploads.text("finding"):
        action, why = uploads.text("action") or "", uploads.text("why") or ""
        if action not in ("uphold", "dismiss", "overturn", "withdraw"):
            raise InputError("a finding can be upheld, dismissed or overturned, or its decision withdrawn")
        decisions = decisions.adding(make_entry(audit, finding, action, None, why, logs[0][0]))
        audit = _as_decided(first, logs, decisions, options)
    return {
        "status": audit.status,
        "headline": summary.headline(audit),
        "report": html.render(audit),
        "decisions": decisions.text if decisions.entries else None,
        "choices": {finding.id: _choices(finding) for finding in audit.findings},
    }


def _as_decided(audit: Audit, logs: list[uploads.File], decisions: Decisions, options: Options) -> Audit:
    return as_decided(audit, [(name, decisions.entries) for name, _ in logs], options)


def _choices(finding: Finding) -> list[tuple[str, str]]:
    """What a moderator can decide about it, each with its button's words."""
    if finding.decision:
        return [("withdraw", "Take the decision back")]
    if finding.excused:
        return [("overturn", "Overturn the DM's ruling")]
    if finding.level is Level.QUERY:
        return [("dismiss", "It was legal"), ("uphold", "It broke the rule")]
    return [("uphold", "Uphold"), ("dismiss", "Dismiss")] if finding.level is Level.VIOLATION else []


@views.post("/character")
def export_character() -> Json:
    entry, game = uploads.character(), uploads.game()
    if entry is None or game is None:
        raise InputError("your character needs a name")
    return {"roster": roster_text(game, [entry | {"draft": True}])}


@views.post("/sheet")
def read_sheet() -> Json:
    """Fills the form from a pasted State line or character sheet."""
    seen = Sightings(uploads.game())
    seen.add("what you pasted", (uploads.file("sheet") or ("", b""))[1])
    game, sightings, _ = seen.settle()
    entries = [loadable(game, entry) for entry in gather(game, sightings)]
    if not entries:
        raise InputError("no character's figures could be read in that; fill in the boxes instead")
    doubts = [doubt.removeprefix("what you pasted: ") for doubt in entries[0]["doubts"]]
    typed = form.typed_from(entries[0])
    if sightings[0].entry.get("nameless"):
        del typed["name"]
    return {"character": typed, "doubts": doubts}

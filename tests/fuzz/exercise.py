"""Puts one log through the audit, every report, the self-check and the roster's draft."""

import json
import random
from contextlib import suppress

from auditor import readers
from auditor.archive import csv
from auditor.cli import output, parse
from auditor.drafting import Sightings, gather, loadable, roster_text
from auditor.errors import InputError
from auditor.pipeline import Options, audit_files
from auditor.reports import html
from auditor.roster import RosterFile
from auditor.selfcheck import Draft, check, report
from tests.fuzz.damage import damaged_case


def exercise_seed(seed):
    rng = random.Random(seed)
    game, lines, roster = damaged_case(rng)
    exercise(lines, roster, game if rng.random() < 0.7 else None, draft_from=rng.randint(0, len(lines)))


def exercise(lines, roster="", game=None, draft_from=-1):
    try:
        options = Options(RosterFile.parse(roster.encode(), "roster.toml"), game)
    except InputError:
        options = Options(rules=game)
    audit = audit_files([("log.txt", _data(lines))], options)
    _require_sound(audit)
    _report(audit)
    _self_check(lines[:draft_from], lines[draft_from:][:4], options)
    if not roster:
        _draft_roster(lines, game)


def _data(lines):
    return "\n".join(lines).encode()


def _require_sound(audit):
    assert not (audit.error and audit.findings)
    assert len({finding.id for finding in audit.findings}) == len(audit.findings)
    for finding in audit.findings:
        assert finding.message
        assert all(1 <= line <= len(audit.transcript.lines) for line in (finding.line, *finding.evidence))
    assert all((account.hp or 0) >= 0 and (account.hp_corrected or 0) >= 0 for account in audit.accounts)


def _report(audit):
    character = audit.accounts[0].combatant.name if audit.accounts else None
    results = {form: output.rendered(audit, form, character) for form in output.FORMATS}
    assert json.loads(results["json"])["status"] == audit.status
    assert "</html>" in html.render(audit, character)
    csv.render(csv.rows_of(audit))
    if audit.replay:
        json.dumps([*parse._actions(audit), *parse._lines(audit)], default=str)


def _self_check(before, draft, options):
    after = None
    with suppress(InputError):
        after = "log.txt", readers.read(_data(before), "log.txt")
    answer = check(Draft("draft.txt", _data(draft), after=after), options)
    assert report.as_text(answer)
    assert json.loads(report.as_json(answer))


def _draft_roster(lines, game):
    seen = Sightings(game)
    with suppress(InputError):
        seen.add("log.txt", _data(lines))
        game, sightings, _ = seen.settle()
        roster_text(game, [loadable(game, entry) for entry in gather(game, sightings)])

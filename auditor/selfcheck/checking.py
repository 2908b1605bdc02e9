"""Audits a draft as the end of its fight, and keeps what concerns the draft."""

import re
from dataclasses import dataclass, replace
from datetime import date
from difflib import get_close_matches
from itertools import groupby

from auditor import systems
from auditor.audit import Audit
from auditor.errors import InputError
from auditor.judging.adjudication import adjudicate
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.names import name_key
from auditor.pipeline import Options, audit_transcript
from auditor.replay.result import Advice, Replay, Sitting
from auditor.replay.runners import Runners
from auditor.reports.places import Places
from auditor.reports.text import listed
from auditor.script import script_of
from auditor.selfcheck.answer import EMPTY, Answer, Remark
from auditor.selfcheck.appending import DRAFT, Joined, append
from auditor.selfcheck.authors import UNNAMED, Company, with_screen_name
from auditor.selfcheck.corrections import corrected
from auditor.selfcheck.coverage import coverage_of, wrong_sums
from auditor.selfcheck.reading import NOBODY, is_machine, people_in, read_draft, signed
from auditor.transcript import Transcript

_NOTHING_READ = "no attack, ability or figure of a turn was found in it; include the lines with your dice"
_ABSENT_DM = "the DM"
_RECENT = 6
"""Whoever rolled within so many messages of the log's end is taken to be in mid-turn."""
_ABOUT_A_LOG = ("timestamp-missing", "timestamp-order", "edited-post", "missing-rolls")
"""What is worth noting of a finished log, and is only natural in a draft."""


@dataclass(slots=True)
class Draft:
    name: str
    data: bytes
    author: str | None = None
    after: tuple[str, Transcript] | None = None
    """The fight so far, with its file's name."""


def check(draft: Draft, options: Options) -> Answer:
    """Bad input gives an answer whose audit has an error; nothing is raised."""
    try:
        author, joined, options = _prepare(draft, options)
    except InputError as error:
        return Answer(Audit(draft.name, str(error)))
    transcript = joined.transcript
    audit = _audit_excerpt(draft.name, transcript, options)
    lines = _own_lines(transcript)
    audit.findings = _own_findings(audit, draft, joined, lines, author, options)
    audit.rolls = [roll for roll in audit.rolls if roll.line in lines]
    audit.verdicts = []
    answer = Answer(audit, author, has_dice=bool(audit.rolls))
    if audit.error or audit.replay is None:
        return answer
    places, replay = Places(audit), audit.replay
    coverage = coverage_of(audit, replay, transcript, lines)
    audit.findings += wrong_sums(coverage, replay, transcript)
    answer.advice = _fitting(replay.advise(author, min(lines, default=len(transcript.lines) + 1)), audit, places)
    answer.advice.right += [f"{one.sum} is {one.result.value}." for one in coverage.sums if one.sum.adds_up()]
    answer.understood = bool(coverage.read or coverage.sums or answer.advice.right)
    if not answer.understood and (coverage.unread or not answer.advice.next_step):
        audit.error = _NOTHING_READ if draft.data.strip() else EMPTY
        return answer
    answer.remarks = _remarks(audit, transcript, places, author)
    answer.unchecked = [
        *(words for _, words in sorted(coverage.unread.items())),
        *_lacking(replay, author, transcript, lines),
    ]
    return answer


def _fitting(advice: Advice, audit: Audit, places: Places) -> Advice:
    """A game's advice does not know of the findings, and must not praise a figure that one of them faults."""
    faulted = {str(one.stated) for one in audit.findings if one.level is not Level.NOTE}
    right = [item for item in advice.right if faulted.isdisjoint(re.findall(r"\d+", item))]
    told = (right, advice.next_step, advice.left)
    return Advice(*([places.reword(item) for item in dict.fromkeys(items)] for items in told))


def _audit_excerpt(name: str, transcript: Transcript, options: Options) -> Audit:
    """A log with no combat in it is refused, but a State line is worth checking before any blow is struck."""
    audit = audit_transcript(Audit(name, directions=options.directions), transcript, options)
    if audit.rules and audit.replay and not (audit.replay.actions or audit.replay.problem or audit.unexplained):
        system, sitting = systems.system_named(audit.rules), Sitting(script_of(transcript), Runners())
        ignored = options.roster.checked(system.roster).house.ignore
        audit.error, audit.findings = None, adjudicate(sitting, audit.replay, system.book, ignored, {})
    return audit


def _prepare(draft: Draft, options: Options) -> tuple[str, Joined, Options]:
    name, log = draft.after or ("", None)
    company = Company(options.roster, [one.speaker for one in log.messages if not is_machine(one)] if log else ())
    given = (draft.author or "").strip()
    read = read_draft(draft.data, company, given, in_chat=bool(log and not log.posts))
    if not read.messages and not log:
        raise InputError(EMPTY)
    present = people_in(read)
    if given:
        author = _given_author(given, company, read, present)
    else:
        words = next((text for one in read.messages if one.speaker == NOBODY for _, text in one.parts), "")
        author = company.guess(present, words, _last_roller(log) if log else None)
    read = signed(read, author, company)
    joined = append(log, name, read, author) if log else Joined(replace(read, day=read.day or date.today()), set())
    roster = with_screen_name(options.roster, company.player_called(given or author), author)
    rules = options.rules or roster.data.get("rules") or systems.recognise(script_of(_opening(joined.transcript)))
    # Someone who is alone in a text looks much like whoever runs it.
    alone = log is None and set(present) <= {author} and not company.runs_things(author)
    dm = options.dm or (_ABSENT_DM if alone else None)
    return author, joined, replace(options, roster=roster, rules=rules or systems.NAMES[0], dm=dm)


def _opening(transcript: Transcript) -> Transcript:
    """Enough of a long log to tell its game by."""
    return replace(transcript, messages=transcript.messages[:150] + transcript.messages[150:][-150:])


def _given_author(given: str, company: Company, read: Transcript, present: list[str]) -> str:
    author = company.posting_name(given, present)
    if author in present or author in company.speakers:
        return author
    # Their character's name may be nothing like their screen name, but the dice among their words are theirs.
    players = [name for name in present if not company.runs_things(name) and not company.player_called(name)]
    if len(players) == 1 and any(one.speaker == NOBODY for one in read.messages):
        return company.posting_name(players[0], present)
    return author


def _last_roller(log: Transcript) -> str | None:
    recent = log.messages[-_RECENT:]
    rolls = script_of(replace(log, messages=log.messages[-200:])).rolls
    return rolls[-1].roller if rolls and rolls[-1].line >= recent[0].line else None


def _own_lines(transcript: Transcript) -> set[int]:
    start = next((line for line, file, _ in transcript.files if file == DRAFT), 1)
    return {line for line in range(start, len(transcript.lines) + 1) if transcript.locate(line)[0] in (DRAFT, None)}


def _own_findings(
    audit: Audit, draft: Draft, joined: Joined, lines: set[int], author: str, options: Options
) -> list[Finding]:
    """Those on the draft's lines, and those that the draft brings about, as by using the second of two rolls."""
    findings = [one for one in audit.findings if one.rule.name not in _ABOUT_A_LOG and not one.dismissed]
    locate = joined.transcript.locate
    own = [one for one in findings if one.line in lines]
    own = [one for one in own if one.speaker == author or locate(one.line)[1] not in joined.others]
    caused = [one for one in findings if one.line not in lines and one.speaker == author and lines & {*one.evidence}]
    if caused and draft.after:
        before = audit_transcript(Audit(""), draft.after[1], options)
        already = {(one.rule.name, one.line) for one in before.findings}
        own = [one for one in caused if (one.rule.name, locate(one.line)[1]) not in already] + own
    return own


def _lacking(replay: Replay, author: str, transcript: Transcript, lines: set[int]) -> list[str]:
    own = {author, *(one.name for one in replay.ledger.combatants if one.player == author and not one.npc)}
    needs = dict.fromkeys(re.sub(r"\btheir\b", "your", gap.needs) for gap in replay.gaps if gap.actor in own)
    sentences = [f"Some checks need {listed(needs)}."] if needs else []
    people = {message.speaker for message in transcript.messages if not is_machine(message)}
    earlier = {message.speaker for message in transcript.messages if message.line not in lines}
    earlier |= {roll.roller for roll in replay.rolls if roll.line not in lines}
    if author not in people | {roll.roller for roll in replay.rolls}:
        sentences.append(f"Nobody in this is called {author}, so none of it was taken as yours.")
    elif any(roll.line not in lines for roll in replay.rolls) and author not in earlier:
        near = "".join(f" Did you mean {name}?" for name in _near(author, earlier, replay))
        absent = f"Nobody called {author} is in the fight so far, so no earlier turn was counted as yours."
        sentences.append(absent + near)
    return sentences


def _near(author: str, speakers: set[str], replay: Replay) -> list[str]:
    characters = {one.name for one in replay.ledger.combatants if not one.npc}
    return get_close_matches(author, sorted((speakers | characters) - {author}), n=1, cutoff=0.75)


def _remarks(audit: Audit, transcript: Transcript, places: Places, author: str) -> list[Remark]:
    lines = {finding.line for finding in audit.findings}
    said = {line: (one, text) for one in transcript.messages for line, text in one.parts if line in lines}
    remarks = []
    for line, group in groupby(sorted(audit.findings, key=lambda one: one.line), key=lambda one: one.line):
        findings = list(group)
        message, words = said.get(line, (None, transcript.lines[line - 1].strip()))
        file, number = transcript.locate(line)
        place = f"Line {number}" if file in (DRAFT, None) else f"Line {places.name(line)}"
        if message and message.speaker != author and not is_machine(message):
            place += f", by {message.speaker}"
        remark = Remark(place, words, [(one, _addressed(places.reword(one.message), author)) for one in findings])
        if message and name_key(message.speaker) == name_key(author):
            remark.corrected, remark.whole = corrected(words, [one for one in findings if one.level is not Level.NOTE])
            if remark.whole and file in (DRAFT, None) and words in transcript.lines[line - 1]:
                remark.replaces = number
        remarks.append(remark)
    return remarks


def _addressed(message: str, author: str) -> str:
    """Findings speak of a character by name, which reads badly for one that has none."""
    if author != UNNAMED:
        return message
    return re.sub(
        rf"(^|[.?] )?\b{UNNAMED}\b", lambda at: "your character" if at[1] is None else f"{at[1]}Your character", message
    )

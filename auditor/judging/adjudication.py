"""From breaches to findings: corrections, one finding for one mistake, rulings, sureness, customs and decisions."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from auditor.judging.common import CORRECTED, DM_RULING, HOUSE_RULE, Dice
from auditor.judging.findings import Decision, Finding
from auditor.judging.rules import Breach, Charge, Level, Rule, Rulebook
from auditor.judging.rulings import Rulings
from auditor.names import name_key
from auditor.replay.facts import Source
from auditor.replay.ledger import Kind, Standing
from auditor.replay.result import Replay, Sitting

_CUSTOM = 3
"""How many players it takes for a shared departure to look like a house rule."""
_QUESTIONS = {
    Source.DRAFT: "Is the draft sheet for {actor} right?",
    Source.INFERRED: "Did something change that the log does not show?",
    Source.UNKNOWN: "Is there an ability or a ruling that explains it?",
}


def adjudicate(
    sitting: Sitting, replay: Replay, book: Rulebook, ignored: Collection[str], decisions: dict[str, Decision]
) -> list[Finding]:
    charges: list[Charge] = []
    kept: set[str] = set()
    for rule, found in book.apply([Dice(replay.rolls), *replay.records, sitting.script.transcript]):
        if isinstance(found, Breach):
            charges.append((rule, found))
        else:
            kept.add(rule.name)
    judge = _Judge(sitting, replay, book, decisions)
    charges = [charge for charge in _one_for_each_mistake(charges, replay) if charge[0].name not in ignored]
    charges = [*_customs_asked_once(charges, kept), *_corrections(replay)]
    charges.sort(key=lambda charge: (charge[1].line, charge[0].name))
    findings = [judge.finding(rule, breach) for rule, breach in charges]
    return [finding for finding in findings if finding.rule.name not in ignored]


def _doubt(breach: Breach) -> Source:
    return max((fact.source for fact in breach.rests_on if fact), default=Source.ROSTER)


def _one_for_each_mistake(charges: list[Charge], replay: Replay) -> list[Charge]:
    """Of the breaches about one thing, the surest and then the most specific; none if it was put right."""
    put_right = {id(correction.slip) for correction in replay.corrections}
    chosen: dict[int, Charge] = {}
    for rule, breach in sorted(charges, key=lambda charge: (not _doubt(charge[1]).sure, charge[0].general)):
        key = id(breach if breach.about is None else breach.about)
        if key not in put_right:
            chosen.setdefault(key, (rule, breach))
    return sorted(chosen.values(), key=lambda charge: charge[1].line)


def _customs_asked_once(charges: list[Charge], kept: set[str]) -> Iterator[Charge]:
    habits: defaultdict[tuple[str, str], list[Charge]] = defaultdict(list)
    for rule, breach in charges:
        if breach.habit and rule.name not in kept:
            habits[rule.name, breach.habit].append((rule, breach))
        else:
            yield rule, breach
    for (name, habit), shared in habits.items():
        speakers = list(dict.fromkeys(breach.speaker for _, breach in shared))
        if len(speakers) < _CUSTOM:
            yield from shared
            continue
        first = shared[0][1]
        yield (
            HOUSE_RULE,
            Breach(
                first.line,
                first.speaker,
                first.actor,
                f"{', '.join(speakers)} all depart from `{name}` in the same way ({habit}), and nobody keeps it.",
                evidence=[breach.line for _, breach in shared],
                question="Is that a house rule here?",
                effects=tuple(effect for _, breach in shared for effect in breach.effects),
                favours="",
            ),
        )


def _corrections(replay: Replay) -> Iterator[Charge]:
    for fixed in replay.corrections:
        why = f"A slip was put right: {fixed.what}."
        yield CORRECTED, Breach(fixed.slip_line, fixed.speaker, fixed.actor, why, evidence=[fixed.line])


class _Judge:
    def __init__(self, sitting: Sitting, replay: Replay, book: Rulebook, decisions: dict[str, Decision]) -> None:
        self._transcript = sitting.script.transcript
        self._rulings = Rulings(sitting, replay, book)
        self._decisions = decisions
        self._seen: Counter[str] = Counter()
        players = [one for one in reversed(replay.ledger.combatants) if one.player and not one.npc]
        self._characters = {name_key(one.player or ""): one.name for one in players}

    def finding(self, rule: Rule, breach: Breach) -> Finding:
        doubt = _doubt(breach)
        evidence = {breach.line, *breach.evidence, *(fact.line for fact in breach.rests_on if fact)}
        favours = _favoured(breach) if breach.favours is None else breach.favours
        finding = Finding(
            self._identify(rule, breach),
            rule,
            Level.QUERY if rule.level is Level.VIOLATION and not doubt.sure else rule.level,
            breach.line,
            self._character(breach.actor) if breach.actor == breach.speaker else breach.actor,
            breach.speaker,
            breach.why,
            sorted(line for line in evidence if line),
            breach.stated,
            breach.expected,
            breach.stated_working,
            breach.right_working,
            self._character(favours) if favours else None,
            breach.effects,
        )
        finding.decision = self._decisions.get(finding.id)
        outcome = finding.decision.outcome if finding.decision else None
        if outcome != "overturn" and (ruling := self._rulings.covering(rule, breach)):
            finding.rule, finding.level, finding.excused, finding.favours = DM_RULING, Level.NOTE, rule, None
            finding.message += f" {ruling.dm} allowed it."
            finding.evidence = sorted({*finding.evidence, ruling.line})
            for effect in finding.effects:
                effect.change.standing = Standing.RULING
        elif finding.level is Level.QUERY:
            drafted = _QUESTIONS[doubt].format(actor=finding.actor) if doubt in _QUESTIONS else ""
            finding.message += " " + (drafted if doubt is Source.DRAFT else breach.question or drafted)
            if outcome == "uphold":
                finding.level = Level.VIOLATION
        return finding

    def _character(self, name: str) -> str:
        return self._characters.get(name_key(name), name)

    def _identify(self, rule: Rule, breach: Breach) -> str:
        """From the line and its text, so that it outlasts a new audit, a new file name and lines added at the end."""
        text = "".join(self._transcript.lines[breach.line - 1 : breach.line]).split()
        key = f"{rule.name} {self._transcript.locate(breach.line)[1]} {' '.join(text)}"
        self._seen[key] += 1
        return hashlib.sha256(f"{key} {self._seen[key]}".encode(errors="replace")).hexdigest()[:8]


def _favoured(breach: Breach) -> str | None:
    for effect in breach.effects:
        change = effect.change
        lost_too_many = (change.amount > 0 if effect.undoes else effect.most <= 0) != (change.kind is Kind.HEALING)
        if not lost_too_many:
            return change.target.name
        return change.source.name if change.source else f"{change.target.name}'s opponents"
    return None

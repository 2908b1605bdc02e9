"""What must hold of the auditor for any simulated fight. Each property yields the ways in which a seed breaks it."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from auditor.judging.rules import Level
from auditor.names import name_key
from auditor.reports import json as json_report
from tests.cases import ONE_TURN, audit_text
from tests.simulation.chatter import with_chatter
from tests.simulation.containers import all_containers, save, text_containers
from tests.simulation.games import GAMES
from tests.simulation.rosters import as_toml, cut_down
from tests.simulation.table import Fight, simulate


@dataclass
class Run:
    """One fight, saved in one container and audited with one roster."""

    fight: Fight
    container: str
    roster: str

    @cached_property
    def saved(self):
        return save(self.fight, self.container)

    @property
    def log(self):
        return self.saved[0]

    @cached_property
    def audit(self):
        return audit_text(self.log, self.roster)

    @property
    def violations(self):
        return self.audit.standing(Level.VIOLATION)

    def outline(self):
        """The findings, free of names and line numbers."""
        seats = {name_key(person): seat for seat, person in enumerate(self.fight.people)}
        return {
            (found.level, found.rule.name, seats.get(name_key(found.speaker)), _number(found.expected), place): found
            for level in (Level.VIOLATION, Level.QUERY)
            for rule in {found.rule.name for found in self.audit.standing(level)}
            for place, found in enumerate(each for each in self.audit.standing(level) if each.rule.name == rule)
        }


def _number(figure):
    return figure if isinstance(figure, int) else None


class Failure(NamedTuple):
    what: str
    """The same for failures of one kind."""
    run: Run
    line: int = 0
    detail: str = ""


class Trial:
    """The fights of one seed. Properties share their audits."""

    def __init__(self, game, seed):
        self.table, self.seed = GAMES[game], seed

    def run(self, *, mistaken, names_seed=None, chatter=True):
        fight = simulate(self.table, self.seed, mistaken=mistaken, names_seed=names_seed)
        fight = with_chatter(fight, self.seed) if chatter else fight
        return Run(fight, Random(self.seed).choice(text_containers(fight)), as_toml(fight.roster))

    def with_less_roster(self, run):
        part = as_toml(cut_down(run.fight.roster, self.seed))
        return {"part": Run(run.fight, run.container, part), "none": Run(run.fight, run.container, "")}

    @cached_property
    def legal(self):
        return self.run(mistaken=False)

    @cached_property
    def mistaken(self):
        return self.run(mistaken=True)


def _reported(label, run, findings):
    return [Failure(f"{label}{found.rule.name}", run, found.line, found.message) for found in findings]


def legal_play_has_no_violation(trial):
    for roster, run in ({"whole": trial.legal} | trial.with_less_roster(trial.legal)).items():
        if run.audit.error:
            yield Failure(f"unaudited, roster {roster}", run, detail=run.audit.error)
        if run.violations:
            yield from _reported(f"roster {roster}: ", run, run.violations)
            return


def hit_points_end_as_played(trial):
    run = trial.legal
    accounts = {name_key(account.combatant.name): account.hp for account in run.audit.accounts}
    for name, hp in run.fight.hit_points.items():
        if accounts.get(name_key(name)) not in (hp, None):
            yield Failure("wrong at the end", run, detail=f"{name} has {hp}, not {accounts[name_key(name)]}")


def one_mistake_gives_one_violation(trial):
    run, mistake = trial.mistaken, trial.mistaken.fight.mistake
    if mistake is None:
        return
    line = run.saved[1][mistake.line]
    near = [found for found in run.violations if abs(found.line - line) <= ONE_TURN]
    fitting = [found for found in near if found.rule.name in mistake.rules]
    if not fitting:
        others = ", ".join(f"{found.level} {found.rule.name}" for found in run.audit.findings if found.line == line)
        yield Failure(f"missed {mistake.kind}", run, line, run.audit.error or others)
        return
    found = min(fitting, key=lambda found: abs(found.line - line))
    if name_key(found.speaker) not in map(name_key, [mistake.speaker, *mistake.accomplices]):
        yield Failure(f"wrong speaker for {mistake.kind}", run, line, found.speaker)
    elif None not in (mistake.expected, found.expected) and found.expected != mistake.expected:
        yield Failure(f"wrong figure for {mistake.kind}", run, line, f"{found.expected}, not {mistake.expected}")
    if not trial.legal.violations:
        yield from _reported(
            f"after {mistake.kind}; also ", run, [each for each in run.violations if each is not found]
        )


def _same_findings(first, second):
    one, other = first.outline(), second.outline()
    if bool(first.audit.error) != bool(second.audit.error):
        yield Failure("unaudited", first if first.audit.error else second)
        return
    for key in sorted(one.keys() ^ other.keys(), key=str):
        run, found = (first, one[key]) if key in one else (second, other[key])
        yield from _reported(f"{found.level} ", run, [found])


def renaming_changes_nothing(trial):
    return _same_findings(trial.mistaken, trial.run(mistaken=True, names_seed=-1 - trial.seed))


def chatter_changes_nothing(trial):
    return _same_findings(trial.mistaken, trial.run(mistaken=True, chatter=False))


def the_container_changes_nothing(trial):
    run = trial.mistaken
    others = [container for container in all_containers(run.fight) if container != run.container]
    return _same_findings(run, Run(run.fight, Random(f"container {trial.seed}").choice(others), run.roster))


def less_roster_adds_no_violation(trial):
    """One mistake may go by another rule's name when less is known, so violations are told apart by place."""
    known = trial.mistaken.violations
    for roster, run in trial.with_less_roster(trial.mistaken).items():
        added = [
            found
            for found in run.violations
            if not any(abs(found.line - each.line) <= ONE_TURN and found.speaker == each.speaker for each in known)
        ]
        yield from _reported(f"roster {roster}: ", run, added)


def a_cut_log_never_crashes(trial):
    run, rng = trial.mistaken, Random(f"cut {trial.seed}")
    log, _ = save(run.fight, rng.choice(all_containers(run.fight)))
    cut = rng.randrange(len(log))
    for piece in (log[:cut], log[cut:]):
        audit = audit_text(piece, rng.choice([run.roster, ""]))
        if not json_report.render(audit):
            yield Failure("no report", run)


def the_same_input_gives_the_same_bytes(trial):
    run = trial.mistaken
    if json_report.render(run.audit) != json_report.render(audit_text(run.log, run.roster)):
        yield Failure("reports differ", run)


PROPERTIES = [
    legal_play_has_no_violation,
    hit_points_end_as_played,
    one_mistake_gives_one_violation,
    renaming_changes_nothing,
    chatter_changes_nothing,
    the_container_changes_nothing,
    less_roster_adds_no_violation,
    a_cut_log_never_crashes,
    the_same_input_gives_the_same_bytes,
]

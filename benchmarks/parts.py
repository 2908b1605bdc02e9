"""What is measured, and the target of each figure."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import page as served_page
from benchmarks.measure import Command, Cost, audit, compare, cost
from tests.simulation import long_log

LONG, SHORT = 100_000, 2_000
LOGS, LINES_IN_EACH = 1_000, 200
_CASES = {"rankdice": "rankdice-quests.md", "brp": "brp*.md", "stars": "stars*.md"}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    """None where it could not be measured; `basis` says why."""
    unit: str
    basis: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        return self.value is not None and (self.at_least or 0) <= self.value <= (self.at_most or self.value)


@dataclass
class Bench:
    folder: Path
    runs: int
    _costs: dict[tuple[int, bool], Cost] = field(default_factory=dict)

    def log(self, lines: int, one_fight: bool = False) -> Path:
        path = self.folder / f"{lines}-{'one' if one_fight else 'many'}" / "quest.log"
        if not path.exists():
            _save(path, *long_log(lines, one_fight, seed=1, stamps=True))
        return path

    def to_json(self, lines: int, one_fight: bool = False) -> Cost:
        if (lines, one_fight) not in self._costs:
            (self._costs[lines, one_fight],) = compare([_to_json(self.log(lines, one_fight))], self.runs)
        return self._costs[lines, one_fight]

    def warm_up(self) -> None:
        """Compile every module that a measured command imports."""
        cost(_to_json(self.log(SHORT)))
        cost(audit(self.log(SHORT), "--html", self.folder / "report.html"))
        cost(_to_json(self.log(SHORT).parent))


def pisg(bench: Bench) -> Iterator[Figure]:
    name, ours = f"{LONG:,} lines to JSON, against pisg", bench.to_json(LONG).seconds
    basis = f"{ours:.2f} s, {LONG / ours:,.0f} lines a second"
    if not shutil.which("pisg"):
        yield Figure(name, None, "x", f"{basis}; pisg is not installed (on Debian: apt install pisg)", at_most=1)
        return
    statistics = bench.folder / "pisg.html"
    command = ["pisg", "-s", "-f", "mIRC6", "-ch", "#quest", "-l", bench.log(LONG), "-o", statistics]
    (theirs,) = compare([command], bench.runs)
    if not statistics.exists():
        raise RuntimeError("pisg wrote no statistics")
    yield Figure(name, ours / theirs.seconds, "x", f"{basis}; pisg {theirs.seconds:.2f} s", at_most=1)


def html(bench: Bench) -> Iterator[Figure]:
    imports = [sys.executable, "-c", "import pyparsing, pydantic, jinja2, click"]
    ours, theirs = compare([audit(bench.log(SHORT), "--html", bench.folder / "report.html"), imports], 5 * bench.runs)
    basis = f"{ours.seconds:.3f} s; the imports {theirs.seconds:.3f} s"
    yield Figure(f"{SHORT:,} lines to HTML, against four imports", ours.seconds / theirs.seconds, "x", basis, at_most=3)


def scaling(bench: Bench) -> Iterator[Figure]:
    for one_fight, kind in ((True, "one fight"), (False, "many fights")):
        short, long = (bench.to_json(lines, one_fight).seconds for lines in (LONG // 10, LONG))
        yield Figure(f"Ten times the lines, in {kind}", long / short, "x", f"{long:.2f} s; {short:.2f} s", at_most=12)


def memory(bench: Bench) -> Iterator[Figure]:
    one, many = (bench.to_json(LONG, one_fight).megabytes for one_fight in (True, False))
    basis = f"one fight {one:.0f} MB; many {many:.0f} MB"
    yield Figure(f"Peak memory at {LONG:,} lines", max(one, many), "MB", basis, at_most=300)


def archive(bench: Bench) -> Iterator[Figure]:
    name, whole = f"{LOGS:,} logs on two cores, against one", bench.folder / "archive"
    if (os.cpu_count() or 1) < 2:
        yield Figure(name, None, "x", "this computer has one core", at_least=1.7)
        return
    for seed in range(LOGS):
        tenth = whole / str(seed * 10 // LOGS)
        _save(tenth / str(seed) / "quest.log", *long_log(LINES_IN_EACH, False, seed, stamps=True))
    few = cost(_to_json(whole / "0", jobs=2))
    one, two = compare([_to_json(whole), _to_json(whole, jobs=2)], runs=1)
    basis = f"{two.seconds:.1f} s; {one.seconds:.1f} s; {LINES_IN_EACH} lines and a roster each"
    yield Figure(name, one.seconds / two.seconds, "x", basis, at_least=1.7)
    basis = f"{two.megabytes:.0f} MB; {few.megabytes:.0f} MB, in the largest process"
    yield Figure(f"Their memory, against {LOGS // 10} logs", two.megabytes / few.megabytes, "x", basis, at_most=1.25)


def cases(bench: Bench) -> Iterator[Figure]:
    for game, pattern in _CASES.items():
        command = [sys.executable, "-m", "benchmarks.cases", game, pattern]
        results = [subprocess.check_output(command, text=True).split() for _ in range(bench.runs)]
        lines, seconds = int(results[0][0]), min(float(seconds) for _, seconds in results)
        yield Figure(f"The text of {pattern}", lines / seconds, "lines/s", f"{lines:,} lines, without start-up")


def page(bench: Bench) -> Iterator[Figure]:
    name = f"The page's check after {served_page.LINES:,} lines"
    yield Figure(name, served_page.check_milliseconds(), "ms", "the median", at_most=200)


PARTS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    part.__name__: part for part in (pisg, html, scaling, memory, archive, cases, page)
}


def _to_json(path: Path, jobs: int = 1) -> Command:
    return audit(path, "--format", "json", "--jobs", str(jobs))


def _save(path: Path, log: str, roster: str) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(log, encoding="utf-8")
    path.with_name("roster.toml").write_text(roster, encoding="utf-8")

"""The time and memory of whole commands, as a user runs them."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# A child's peak memory starts at its parent's, so a bare interpreter starts each command and reports on it.
_LAUNCHER = """
import os, sys, time
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""
_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def audit(*arguments: str | Path) -> Command:
    return [sys.executable, "-m", "auditor", "audit", *arguments]


def cache_bytecode(folder: Path) -> None:
    """An installed program is compiled already, and its output is buffered."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.pop("PYTHONUNBUFFERED", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder)


def cost(command: Command) -> Cost:
    done = subprocess.run([sys.executable, "-SI", "-c", _LAUNCHER, *command], capture_output=True, text=True)
    status, seconds, peak = done.stdout.split() or ("", "", "")
    # Status 1 is an audit's violation, but also Python's crash.
    if status not in ("0", "1") or "Traceback" in done.stderr:
        raise RuntimeError(f"`{' '.join(map(str, command))}` failed:\n{done.stderr}")
    return Cost(float(seconds), int(peak) * _BYTES_IN_MAXRSS / 1e6)


def compare(commands: Sequence[Command], runs: int) -> list[Cost]:
    """Each command's fastest run. They take turns, so that a busy spell falls on all alike."""
    rounds = [[cost(command) for command in commands] for _ in range(runs)]
    return [min(costs, key=lambda one: one.seconds) for costs in zip(*rounds, strict=True)]

"""Lines a second on the labelled cases' text: `python -m benchmarks.cases rankdice 'rankdice-quests.md'`.

Each case is audited once, in a new process, so that no cache has seen it. Start-up is left out: the game's bundled
example goes first and builds the grammars.
"""

import gc
import sys
import time

from tests.cases import FOLDER, all_cases, audit_text


def lines_and_seconds(game: str, pattern: str) -> tuple[int, float]:
    example, cases = FOLDER.parent / "examples" / game, all_cases(pattern)
    for log in example.glob("*.txt"):
        audit_text(log.read_text(encoding="utf-8"), (example / "roster.toml").read_text(encoding="utf-8"))
    gc.freeze()
    start = time.perf_counter()
    for case in cases:
        if error := case.audit().error:
            raise RuntimeError(f"{case.title}: {error}")
    return sum(len(case.lines) for case in cases), time.perf_counter() - start


if __name__ == "__main__":
    print(*lines_and_seconds(*sys.argv[1:]))

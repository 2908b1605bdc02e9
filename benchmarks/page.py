"""How long the page takes to answer a check after a 2,000-line log: `python -m benchmarks.page`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

if not __package__:
    sys.path[0] = str(Path(__file__).parent.parent)

from grammars.rollers.host import HOST_ROLL
from tests.simulation import long_log

LINES = 2_000
_DRAFTS = 30


def check_milliseconds(lines: int = LINES, drafts: int = _DRAFTS) -> float:
    """The median time from sending a draft, with its log and roster, to having the whole answer."""
    opener, times = build_opener(ProxyHandler({})), []
    with _served() as url:
        for seed in range(drafts):
            request = _request(url, lines, seed)
            start = time.perf_counter()
            with opener.open(request) as response:
                answer = json.load(response)
            times.append((time.perf_counter() - start) * 1000)
            if answer["status"] == "unaudited":
                raise RuntimeError(f"draft {seed} was not checked: {answer['html']}")
    return statistics.median(times)


@contextmanager
def _served() -> Iterator[str]:
    command = [sys.executable, "-m", "auditor", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def _request(url: str, lines: int, seed: int) -> Request:
    """Each has a log of its own. Its draft is the log's last turn: new, partly repeated, or not yet totalled."""
    log, roster = long_log(lines + 60, one_fight=False, seed=seed, stamps=bool(seed % 2))
    rows = log.splitlines()
    rolls = (
        (at, HOST_ROLL.re.match(rows[at].partition("OnlineHost")[2].lstrip(">: \t"))) for at in range(lines, len(rows))
    )
    start, author = next((at, roll["name"]) for at, roll in rolls if roll and roll["sides"] == "20")
    sent, draft = [
        (start, rows[start : start + 7]),
        (start + 3, rows[start : start + 7]),
        (start, rows[start : start + 1]),
    ][seed % 3]
    texts = {"log": "\n".join(rows[:sent]), "draft": "\n".join(draft), "roster": roster}
    files = {key: FileStorage(BytesIO(text.encode()), f"{key}.txt") for key, text in texts.items()}
    boundary, body = encode_multipart({"author": author, **files})
    return Request(f"{url}check", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


if __name__ == "__main__":
    print(f"A check after {LINES:,} lines: {check_milliseconds():.0f} ms, the median of {_DRAFTS} drafts")

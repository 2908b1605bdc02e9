"""Work spread over processes, with its results in order and only a few of them in memory at once."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

WORTH_A_POOL = 512 * 1024
"""Bytes of logs below which starting processes costs more than it saves."""
_BATCH = 128 * 1024
_A_FILE = 4 * 1024
"""What a log costs however short it is, in bytes."""
_BATCHES_AHEAD = 12
"""For each process, so that none waits on a long log ahead of it or on the reader of the results."""

_work: Callable[[Any], Any]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[TaskT], ResultT],
    tasks: Sequence[TaskT],
    size: Callable[[TaskT], int],
    jobs: int,
    lost: Callable[[TaskT], ResultT],
) -> Generator[ResultT, None, None]:
    """`lost` stands in for the result of a task that ends its process, as by running out of memory."""
    batches = list(_batches(tasks, size))
    if min(jobs, len(batches)) < 2 or sum(size(task) + _A_FILE for task in tasks) < WORTH_A_POOL:
        yield from map(work, tasks)
        return
    waiting = deque(batches)
    while waiting:
        yield from _until_broken(work, waiting, min(jobs, len(waiting)))
        # If any are left, a process died. Each task of the next batch gets one to itself, to find out which did it.
        for task in waiting.popleft() if waiting else ():
            yield from list(_until_broken(work, deque([[task]]), 1)) or [lost(task)]


def _batches(tasks: Sequence[TaskT], size: Callable[[TaskT], int]) -> Iterator[list[TaskT]]:
    batch: list[TaskT] = []
    weight = 0
    for task in tasks:
        batch.append(task)
        weight += size(task) + _A_FILE
        if weight >= _BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _until_broken(work: Callable[[TaskT], ResultT], waiting: deque[list[TaskT]], jobs: int) -> Iterator[ResultT]:
    """Takes each batch off `waiting` once its results are in."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    try:
        later = iter(list(waiting))
        running = deque(pool.submit(_run, batch) for batch in islice(later, jobs * _BATCHES_AHEAD))
        while running:
            results = running.popleft().result()
            waiting.popleft()
            yield from results
            running.extend(pool.submit(_run, batch) for batch in islice(later, 1))
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    import threading

    global _work
    _work = work
    # Ctrl-C is the parent's to answer. A worker finishes its batch, and so the page that it is writing.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(batch: list[Any]) -> list[Any]:
    return [_work(task) for task in batch]

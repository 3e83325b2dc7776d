"""An ordered map over processes, in memory that doesn't grow with the input."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any, TypeVar

from hiragana_ma.errors import HiraganaMaError

Item = TypeVar("Item")
Result = TypeVar("Result")

# One batch at work and one waiting keep a process busy.
_BATCHES_PER_JOB = 2

# These two are only ever set inside a worker process.
_make_worker: Callable[[], Callable[[Any], Any]]
_worker: Callable[[Any], Any] | None = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(
    make_worker: Callable[[], Callable[[Item], Result]],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    batch_size: int = 500,
    serial_batches: int = 4,
) -> Generator[Result, None, None]:
    """Yield `worker(item)` for each item in order, where each process has its own `make_worker()`.

    Processes are spawned, so `make_worker`, the items and the results must be picklable; the worker
    need not be. `jobs` defaults to all cores. The first `serial_batches` batches are done in this
    process, so a small input starts no other. With one job, each result comes as its item is read.
    An error, in a worker or in `items`, is raised here, and the results still pending are dropped.
    """
    jobs = jobs or available_cores()
    items = iter(items)
    yield from map(make_worker(), items if jobs == 1 else islice(items, serial_batches * batch_size))
    batches = _batches(items, batch_size)
    if first := next(batches, None):
        yield from _map_in_pool(make_worker, chain([first], batches), jobs)


def _batches(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    while batch := list(islice(items, size)):
        yield batch


def _map_in_pool(
    make_worker: Callable[[], Callable[[Item], Result]], batches: Iterator[list[Item]], jobs: int
) -> Iterator[Result]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_process, (make_worker,))
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_run_batch, batch))
            if len(pending) > _BATCHES_PER_JOB * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool as error:
        raise HiraganaMaError("a worker process died, perhaps for lack of memory: try fewer jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_process(make_worker: Callable[[], Callable[[Any], Any]]) -> None:
    global _make_worker
    _make_worker = make_worker
    # Ctrl-C reaches the whole process group, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run_batch(batch: list[Any]) -> list[Any]:
    global _worker
    # Made here, not as the process starts, because only a task can hand its error to the parent.
    if _worker is None:
        _worker = _make_worker()
    return [_worker(item) for item in batch]

"""An ordered map over processes or a cluster, in memory that doesn't grow with the input."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hiragana_ma.errors import HiraganaMaError, ModelError, needing_extra
from hiragana_ma.model_file import ModelFile

Item = TypeVar("Item")
Result = TypeVar("Result")

SENTENCES_PER_SHARD = 2000

# One batch at work and one waiting keep a process busy.
_BATCHES_PER_JOB = 2

# These two are only ever set inside a worker process.
_make_worker: Callable[[], Callable[[Any], Any]]
_worker: Callable[[Any], Any] | None = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Executor:
    """Where work runs: in `jobs` local processes, by default one a core, or on a Dask cluster."""

    jobs: int | None = None
    scheduler: str | None = None  # the cluster's address

    def map(
        self,
        make_worker: Callable[[], Callable[[Item], Result]],
        items: Iterable[Item],
        *,
        batch_size: int = 500,
        serial_batches: int = 4,
    ) -> Generator[Result, None, None]:
        """Yield `worker(item)` for each item in order, where each process has its own `make_worker()`.

        `make_worker`, the items and the results must be picklable; the worker need not be. Without a
        cluster, the first `serial_batches` batches are done in this process, so a small input starts no
        other, and with one job each result comes as its item is read. An error, in a worker or in
        `items`, is raised here, and the results still pending are dropped.
        """
        jobs, items = self.jobs or available_cores(), iter(items)
        if not self.scheduler:
            worker = cache(make_worker)
            for item in items if jobs == 1 else islice(items, serial_batches * batch_size):
                yield worker()(item)
            worker.cache_clear()
        batches = in_batches(items, batch_size)
        if not (first := next(batches, None)):
            return
        with self._pool(make_worker, jobs) as pool:
            pending: deque[Callable[[], list[Result]]] = deque()
            for batch in chain([first], batches):
                pending.append(pool.submit(batch))
                while len(pending) > _BATCHES_PER_JOB * pool.size():
                    yield from pending.popleft()()
            while pending:
                yield from pending.popleft()()

    def map_shards(
        self,
        make_worker: Callable[[], Callable[[Item], ModelFile]],
        shards: Iterable[Item],
        path_of: Callable[[Item], Path],
    ) -> Generator[ModelFile, None, None]:
        """As `map`, but each result is kept at its path, and a shard whose result is there is not done again.

        This process does the saving, so the workers need not share its disk.
        """
        met: deque[tuple[Path, bool]] = deque()

        def unfinished() -> Iterator[Item]:
            for shard in shards:
                path = path_of(shard)
                met.append((path, is_finished := _is_whole(path)))
                if not is_finished:
                    yield shard

        for result in self.map(make_worker, unfinished(), batch_size=1):
            while met[0][1]:
                yield ModelFile.load(met.popleft()[0])
            result.save(met.popleft()[0])
            yield result
        yield from (ModelFile.load(path) for path, _ in met)

    def _pool(self, make_worker: Callable[[], Any], jobs: int) -> AbstractContextManager[Pool]:
        if not self.scheduler:
            return _local_pool(make_worker, jobs)
        with needing_extra("cluster"):
            from hiragana_ma.cluster import cluster_pool

        return cluster_pool(make_worker, self.scheduler)


class Pool(NamedTuple):
    submit: Callable[[list[Any]], Callable[[], list[Any]]]  # gives a call that waits for the batch's results
    size: Callable[[], int]


def _is_whole(path: Path) -> bool:
    with suppress(ModelError):
        return bool(ModelFile.load(path))
    return False


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


@contextmanager
def _local_pool(make_worker: Callable[[], Any], jobs: int) -> Iterator[Pool]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_process, (make_worker,))
    try:
        yield Pool(lambda batch: pool.submit(_run_batch, batch).result, lambda: jobs)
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

"""A Dask cluster as the executor's pool of workers."""

from __future__ import annotations

import logging
import pickle
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port

from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.parallel import Pool

log = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 10
# MeCab can't be shared between threads, so each thread of a Dask worker has a worker of its own.
_thread = threading.local()


@contextmanager
def cluster_pool(make_worker: Callable[[], Any], scheduler: str) -> Iterator[Pool]:
    """Everything travels as bytes, which Dask doesn't search for tasks. It redoes a dead worker's batches."""
    try:
        # A client that fails on a malformed address hangs as it is collected.
        get_address_host_port(scheduler)
        client: Any = Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise HiraganaMaError(f"no Dask scheduler answers at {scheduler} ({error})") from error
    try:
        if not client.nthreads():
            log.info("waiting for the cluster at %s to get a worker", scheduler)
        run = uuid.uuid4().hex
        with warnings.catch_warnings():
            # Scattered data, which Dask suggests instead, would be lost with the worker that held it.
            warnings.filterwarnings("ignore", "Sending large graph")
            recipe = client.submit(bytes, pickle.dumps(make_worker), pure=False)
        yield Pool(
            lambda batch: client.submit(_run_batch, run, recipe, pickle.dumps(batch), pure=False).result,
            lambda: max(sum(client.nthreads().values()), 1),
        )
    except KilledWorker as error:
        raise HiraganaMaError("one shard killed several workers, perhaps for lack of memory") from error
    except CancelledError as error:
        raise HiraganaMaError(f"the cluster at {scheduler} went away ({error})") from error
    finally:
        client.close()


def _run_batch(run: str, recipe: bytes, batch: bytes) -> list[Any]:
    # Labelling and what follows it take turns on a thread, so it keeps the workers of two runs.
    workers = vars(_thread).setdefault("workers", {})
    worker = workers[run] = workers.pop(run, None) or pickle.loads(recipe)()
    for earlier in list(workers)[:-2]:
        del workers[earlier]
    return [worker(item) for item in pickle.loads(batch)]

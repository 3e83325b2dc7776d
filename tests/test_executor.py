"""The ordered process map. Workers are built from the standard library, which any process can import."""

import operator
import os
from functools import partial
from itertools import count, islice

import pytest

from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.model_file import ModelFile
from hiragana_ma.parallel import Executor


def run(function, items, jobs):
    return Executor(jobs).map(partial(partial, function), items, batch_size=3, serial_batches=1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order(jobs):
    assert list(run(str, range(50), jobs=jobs)) == [str(number) for number in range(50)]


def test_only_what_follows_the_first_batches_goes_to_other_processes():
    processes = list(run(operator.call, [os.getpid] * 9, jobs=2))
    assert [process == os.getpid() for process in processes] == [True] * 3 + [False] * 6


def test_it_reads_only_a_little_ahead():
    numbers = count()
    results = run(str, numbers, jobs=2)
    assert list(islice(results, 30))[-1] == "29"
    results.close()
    assert next(numbers) < 60


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"):
        list(run(int, [*"123456", "seven"], jobs=2))


def test_a_dead_worker_is_reported():
    with pytest.raises(HiraganaMaError, match="worker process died"):
        list(run(operator.call, [int, int, int, partial(os._exit, 1)], jobs=2))


def test_finished_shards_outlast_a_dead_worker_and_a_damaged_one_is_done_again(tmp_path):
    def run(makers):
        shards = Executor(2).map_shards(
            partial(partial, operator.call), makers, lambda it: tmp_path / f"{makers.index(it)}.npz"
        )
        return (stored.kind for stored in shards)

    first = run([*[partial(ModelFile, "first", {}, {"n": n}) for n in range(4)], partial(os._exit, 1)])
    with pytest.raises(HiraganaMaError, match="worker process died"):
        list(first)
    (tmp_path / "1.npz").write_bytes(b"PK")
    second = run([partial(ModelFile, "second", {}, {"n": n}) for n in range(5)])
    assert list(second) == ["first", "second", "first", "first", "second"]

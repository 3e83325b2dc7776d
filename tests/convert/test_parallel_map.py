"""The ordered process map. Workers are built from the standard library, which any process can import."""

import operator
import os
from functools import partial
from itertools import count, islice

import pytest

from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.parallel import parallel_map


def run(function, items, **options):
    return parallel_map(partial(partial, function), items, batch_size=3, serial_batches=1, **options)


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

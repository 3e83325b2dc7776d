"""Timing two contenders in turn, on the same rounds of work."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, TypeVar

ROUNDS = 7  # after one more to warm up

Item = TypeVar("Item")
Job = Callable[[Any], object]


def rounds_of(items: Sequence[Item]) -> list[Sequence[Item]]:
    size = len(items) // (ROUNDS + 1)
    return [items[i * size : (i + 1) * size] for i in range(ROUNDS + 1)]


def characters_in(texts: Sequence[str]) -> int:
    return sum(map(len, texts))


def race(ours: Job, theirs: Job, rounds: Sequence[Any], size: Callable[[Any], int] = characters_in) -> str:
    """Three cells of a table: each one's median characters a second, and the ratio with its range."""
    gc.collect()  # the last race's garbage is not this one's cost
    speeds = [[size(work) / _seconds(job, work) for job in (ours, theirs)] for work in rounds][1:]
    first, second = (median(column) for column in zip(*speeds, strict=True))
    ratios = [a / b for a, b in speeds]
    return f"{first:,.0f} | {second:,.0f} | {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def _seconds(job: Job, work: Any) -> float:
    start = time.perf_counter()
    job(work)
    return time.perf_counter() - start

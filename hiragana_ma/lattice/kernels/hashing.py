"""Hashed tables. The hash is part of the model format, since stored weights are found by it."""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel, prefetch
from hiragana_ma.lattice.tables import BUCKET_SIZE, COST_PER_NAT, Array

# Casts. An unsigned index saves Numba a test for negative ones. To mypy the results are any integer.
u32: Any = np.uint32
u64: Any = np.uint64
i64: Any = np.int64


@inlined
def mix(salt: int, first: int, second: int) -> Any:
    """Hash two numbers. It is linear, so the compiler shares the products between features."""
    key = u64(first) * u64(0x9E3779B97F4A7C15) + u64(second) * u64(0xD6E8FEB86659FD93)
    return key + u64(salt) * u64(0xA0761D6478BD642F)


@inlined
def slot(key: Any, size: int) -> Any:
    return ((key >> u64(32)) * u64(size)) >> u64(32)


@inlined
def fingerprint(key: Any) -> Any:
    return u32((key >> u64(8)) & u64(0xFFFFFF00))


@inlined
def pair_bonus(pairs: Array, first: int, second: int) -> int:
    key = mix(0, first, second)
    bucket, wanted = slot(key, len(pairs)), fingerprint(key)
    # Only a matching entry is left below 256, so a minimum finds it without a branch.
    closest = u32(256)
    for i in range(BUCKET_SIZE):
        closest = min(closest, u32(pairs[bucket, i] ^ wanted))
    return i64(closest) & 255


@kernel
def fill_pair_table(pairs: Array, row_lengths: Array, steps: Array, bonuses: Array) -> None:
    """Hash the stored pairs. A full bucket turns a pair away; the commonest words come first."""
    pair, keys = 0, np.empty(max(row_lengths.max(), 1) if len(row_lengths) else 0, np.uint64)
    for first, length in enumerate(row_lengths):
        second = 0
        for i in range(length):
            second += steps[pair + i]
            keys[i] = mix(0, first, second)
            prefetch(pairs, slot(keys[i], len(pairs)) * u64(BUCKET_SIZE))
        for key in keys[:length]:
            bucket = slot(key, len(pairs))
            used = 0
            for i in range(BUCKET_SIZE):
                used += pairs[bucket, i] != 0
            if used < BUCKET_SIZE:
                pairs[bucket, used] = fingerprint(key) | bonuses[pair]
            pair += 1


@kernel
def raise_pairs(pairs: Array, firsts: Array, seconds: Array, odds: Array) -> None:
    """Add to the ratios that pairs' bonuses are the logs of. A full bucket gives up its weakest pair."""
    for pair in range(len(odds)):
        key, old = mix(0, firsts[pair], seconds[pair]), pair_bonus(pairs, firsts[pair], seconds[pair])
        bucket, place = pairs[slot(key, len(pairs))], 0
        for i in range(BUCKET_SIZE):
            if bucket[i] ^ fingerprint(key) < 256:
                place = i
                break
            place = i if bucket[i] & 255 < bucket[place] & 255 else place
        bonus = COST_PER_NAT * np.log(np.exp(old / COST_PER_NAT) + odds[pair])
        bucket[place] = fingerprint(key) | min(int(bonus + 0.5), 255)

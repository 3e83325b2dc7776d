"""Whether two analyzers really differ: the paper's chi-square test, and a paired bootstrap."""

from __future__ import annotations

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy.stats import chi2_contingency

Floats = NDArray[np.float64]

LEVEL = 0.05
RESAMPLES = 2000


def chi_square(right: float, other_right: float, trials: float) -> float:
    """Pearson's p-value for two accuracies. It takes every character for an independent trial."""
    if right == other_right:
        return 1.0
    table = [[right, trials - right], [other_right, trials - other_right]]
    return float(chi2_contingency(table, correction=False).pvalue)


def resample_sentences(counts: Floats, genre: str) -> Floats:
    """Sums of (sentence, ...) over sentences drawn with replacement: (resample, ...).

    The draws depend on the genre alone, which is what pairs one analyzer's resamples with another's.
    """
    random, size = np.random.default_rng(zlib.crc32(genre.encode(errors="replace"))), len(counts)
    flat, sums = counts.reshape(size, -1), []
    # In blocks, so that memory doesn't grow with the number of resamples.
    for block in np.array_split(np.arange(RESAMPLES), min(size // 1000 + 1, RESAMPLES)):
        times_drawn = [np.bincount(random.integers(size, size=size), minlength=size) for _ in block]
        sums.append(np.array(times_drawn, np.float64) @ flat)
    return np.concatenate(sums).reshape(RESAMPLES, *counts.shape[1:])


def resample_runs(scores: Floats) -> Floats:
    """Means of (resample, run, measure) over runs drawn with replacement, paired by their place."""
    runs = scores.shape[1]
    shares = np.random.default_rng(runs).multinomial(runs, np.full(runs, 1 / runs), RESAMPLES) / runs
    return np.asarray((scores * shares[..., None]).sum(1))


def interval(resamples: Floats) -> tuple[float, float]:
    """The middle 95%, of the resamples that had anything to count."""
    known = resamples[~np.isnan(resamples)]
    low, high = np.quantile(known, [LEVEL / 2, 1 - LEVEL / 2]) if len(known) else (np.nan, np.nan)
    return float(low), float(high)


def bootstrap_p(differences: Floats) -> float:
    """Two-sided: twice the share of resamples in which the difference vanishes or turns round."""
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * (int(against) + 1) / (int((~np.isnan(differences)).sum()) + 1))

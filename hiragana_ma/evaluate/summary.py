"""From each sentence's counts to scores, averages and comparisons."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from hiragana_ma.evaluate.genres import MACRO, MICRO
from hiragana_ma.evaluate.measures import MEASURES, Counts, percentages
from hiragana_ma.evaluate.results import Comparison, Score
from hiragana_ma.evaluate.significance import (
    Floats,
    bootstrap_p,
    chi_square,
    interval,
    resample_runs,
    resample_sentences,
)

_RIGHT, _CHARACTERS = Counts._fields.index("char"), Counts._fields.index("characters")
_DIGITS = 4


@dataclass(frozen=True)
class Tally:
    """A model on a genre."""

    counts: Floats  # (sentence, run, count)
    closed: bool = False
    seen: int | None = None


@dataclass(frozen=True)
class _Cell:
    counts: Floats  # (run, count)
    scores: Floats  # (run, measure)
    resamples: Floats  # (resample, measure)


class Summary:
    """Of genres that have one kind of labels. `tallies` is by model, then by genre.

    A genre that is closed for one model is left out of every model's averages, so that they can be
    compared. A model for which all are closed has no say in that, and if none is left, all are averaged.
    """

    def __init__(self, tallies: Mapping[str, Mapping[str, Tally]], labels: str, script: str) -> None:
        self._tallies, self._labels, self._script = tallies, labels, script
        self._genres = list(next(iter(tallies.values())))
        closed = [{genre for genre, tally in row.items() if tally.closed} for row in tallies.values()]
        left_out = {genre for genres in closed if len(genres) < len(self._genres) for genre in genres}
        self._averaged = [genre for genre in self._genres if genre not in left_out] or self._genres
        self._cells = cache(self._cells_of)

    def scores(self, model: str) -> Iterator[Score]:
        for genre, cell in self._cells(model).items():
            tallies = [self._tallies[model][it] for it in self._genres_in(genre)]
            seen = [tally.seen for tally in tallies if tally.seen is not None]
            means = dict(zip(MEASURES, cell.scores.mean(0).round(_DIGITS).tolist(), strict=True))
            low, high = interval(cell.resamples[:, 0])
            runs = len(cell.scores)
            yield Score(
                model,
                genre,
                self._labels,
                self._script,
                closed=any(tally.closed for tally in tallies),
                averaged=genre in self._averaged,
                sentences=sum(len(tally.counts) for tally in tallies),
                seen=sum(seen) if seen else None,
                characters=int(cell.counts[0, _CHARACTERS]),
                runs=runs,
                char_low=round(low, _DIGITS),
                char_high=round(high, _DIGITS),
                char_deviation=round(float(cell.scores[:, 0].std(ddof=1)), _DIGITS) if runs > 1 else None,
                **{measure: None if np.isnan(mean) else mean for measure, mean in means.items()},  # type: ignore[arg-type]
            )

    def comparisons(self, baseline: str, model: str) -> Iterator[Comparison]:
        for (genre, ours), theirs in zip(
            self._cells(model).items(), self._cells(baseline).values(), strict=True
        ):
            differences = ours.scores.mean(0) - theirs.scores.mean(0)
            resamples = ours.resamples - theirs.resamples
            for column, measure in enumerate(MEASURES):
                if np.isnan(differences[column]):
                    continue
                p_chi_square = None
                # A macro average is no count of right and wrong characters.
                if measure == "char" and genre != MACRO:
                    right = ours.counts[:, _RIGHT].mean(), theirs.counts[:, _RIGHT].mean()
                    p_chi_square = float(f"{chi_square(*right, ours.counts[0, _CHARACTERS]):.4g}")
                figures = (
                    differences[column],
                    *interval(resamples[:, column]),
                    bootstrap_p(resamples[:, column]),
                )
                difference, low, high, p_bootstrap = (round(float(it), _DIGITS) for it in figures)
                yield Comparison(
                    model,
                    baseline,
                    genre,
                    self._labels,
                    measure,
                    difference,
                    low,
                    high,
                    p_bootstrap,
                    p_chi_square,
                )

    def _genres_in(self, row: str) -> Collection[str]:
        return self._averaged if row in (MACRO, MICRO) else [row]

    def _cells_of(self, model: str) -> dict[str, _Cell]:
        totals = {genre: tally.counts.sum(0) for genre, tally in self._tallies[model].items()}
        resampled = {
            genre: resample_sentences(it.counts, genre) for genre, it in self._tallies[model].items()
        }
        cells = {}
        for row in (*self._genres, MACRO, MICRO):
            counts = np.array([totals[genre] for genre in self._genres_in(row)])
            resamples = np.array([resampled[genre] for genre in self._genres_in(row)])
            cells[row] = _Cell(counts.sum(0), _average(counts, row), resample_runs(_average(resamples, row)))
        return cells


def _average(by_genre: Floats, row: str) -> Floats:
    if row != MACRO:
        return percentages(by_genre.sum(0))
    # A genre without lemmas has no part in their average.
    return np.asarray(np.ma.masked_invalid(percentages(by_genre)).mean(0).filled(np.nan))

"""The report's tables as rows of cells, before any markup."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from hiragana_ma.evaluate.genres import GOLD, MACRO, MICRO
from hiragana_ma.evaluate.measures import MEASURES
from hiragana_ma.evaluate.results import Comparison, Results, Score, Table
from hiragana_ma.evaluate.significance import LEVEL

_MARKS = "*†‡§"


@dataclass(frozen=True)
class Cell:
    text: str
    is_best: bool = False
    is_lower: bool = False  # than the first baseline
    mark: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Row:
    name: str
    labels: str
    cells: list[Cell]
    is_average: bool = False


@dataclass(frozen=True)
class Grid:
    caption: str
    columns: list[str]
    rows: list[Row]
    legend: str


class Grids:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._scores = {(it.model, it.genre, it.labels): it for it in results.score_rows}
        self._comparisons = {
            (it.baseline, it.model, it.genre, it.labels, it.measure): it for it in results.comparison_rows
        }

    def places(self) -> list[tuple[str, str]]:
        """The (genre, labels) of the rows. An average of one genre would only repeat it."""
        averaged = {(it.genre, it.labels) for it in self._results.score_rows if it.averaged}
        return [
            (genre, labels)
            for genre, labels in dict.fromkeys(key[1:] for key in self._scores)
            if genre not in (MACRO, MICRO) or sum(kind == labels for _, kind in averaged) > 1
        ]

    def comparison(self, pair: Sequence[str], place: tuple[str, str], measure: str) -> Comparison | None:
        return self._comparisons.get((pair[0], pair[1], *place, measure))

    def is_closed(self, models: Sequence[str], place: tuple[str, str]) -> bool:
        return any(self._scores[model, *place].closed for model in models)

    def scores(self, table: Table, measure: str) -> Grid:
        rows = [_row(place, list(self._score_cells(table, place, measure))) for place in self.places()]
        columns = [self._results.titles[model] for model in table.models]
        return Grid(f"{table.title}. {MEASURES[measure]}, %.", columns, rows, self._legend(table, measure))

    def differences(self, table: Table, measure: str) -> Grid:
        titles = self._results.titles
        rows = [
            _row(place, [self._difference_cell(pair, place, measure) for pair in table.pairs])
            for place in self.places()
        ]
        return Grid(
            f"{table.title}. Differences, in points.",
            [f"{titles[model]} against {titles[baseline]}" for baseline, model in table.pairs],
            rows,
            "Brackets: the 95% interval of a paired bootstrap over sentences, and over seeds where there are "
            "several. Bold: it leaves out zero.",
        )

    def _score_cells(self, table: Table, place: tuple[str, str], measure: str) -> Iterator[Cell]:
        scores = [self._scores[model, *place] for model in table.models]
        values = [None if (it := getattr(score, measure)) is None else round(it, 2) for score in scores]
        best = max((value for value in values if value is not None), default=None)
        first = values[table.models.index(table.baselines[0])] if table.baselines else None
        for score, value in zip(scores, values, strict=True):
            if value is None:
                yield Cell("–")
                continue
            tests = [self.comparison([baseline, score.model], place, measure) for baseline in table.baselines]
            yield Cell(
                f"({value:.2f})" if score.closed else f"{value:.2f}",
                is_best=value == best and len(values) > 1,
                is_lower=first is not None and value < first,
                mark="".join(mark for mark, test in zip(cycle(_MARKS), tests) if test and _differs(test)),
                detail=_detail(score) if measure == "char" else "",
            )

    def _difference_cell(self, pair: Sequence[str], place: tuple[str, str], measure: str) -> Cell:
        it = self.comparison(pair, place, measure)
        if it is None:
            return Cell("–")
        text = f"{it.difference:+.2f} [{it.low:+.2f}, {it.high:+.2f}]"
        return Cell(text, is_best=it.low > 0 or it.high < 0, detail=f"p = {it.p_bootstrap:.3f}")

    def _legend(self, table: Table, measure: str) -> str:
        test = "the chi-square test" if measure == "char" else "the paired bootstrap"
        parts = ["Bold: the best. Parentheses: a closed test, on a genre that the model was trained on."]
        for mark, baseline in zip(cycle(_MARKS), table.baselines if table.pairs else ()):
            parts.append(f"{mark} Differs from {self._results.titles[baseline]} by {test} at 5%.")
        if measure == "char" and table.pairs:
            parts.append("That test doesn't apply to a macro average.")
        own = [it for it in self._results.score_rows if it.model == table.models[0]]
        if left_out := [it.genre for it in own if not it.averaged and it.genre not in (MACRO, MICRO)]:
            parts.append(f"The averages leave out {', '.join(left_out)}.")
        if (runs := max(self._scores[model, own[0].genre, own[0].labels].runs for model in table.models)) > 1:
            parts.append(f"Trained models' figures are means of {runs} seeds.")
        return " ".join(parts)


def describe_labels(labels: str) -> str:
    return "gold" if labels == GOLD else f"{labels}'s"


def _row(place: tuple[str, str], cells: list[Cell]) -> Row:
    genre, labels = place
    is_average = genre in (MACRO, MICRO)
    return Row(genre.capitalize() if is_average else genre, describe_labels(labels), cells, is_average)


def _differs(test: Comparison) -> bool:
    p_value = test.p_chi_square if test.measure == "char" else test.p_bootstrap
    return p_value is not None and p_value < LEVEL


def _detail(score: Score) -> str:
    spread = "" if score.char_deviation is None else f"; seeds' deviation {score.char_deviation:.2f}"
    return (
        f"95% interval {score.char_low:.2f} to {score.char_high:.2f}; {score.characters:,} characters{spread}"
    )

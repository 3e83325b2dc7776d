"""The report as one HTML file, with no script and nothing to fetch."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from hiragana_ma.evaluate.measures import MEASURES
from hiragana_ma.evaluate.mistakes import SPLIT_OTHERWISE
from hiragana_ma.evaluate.report.charts import curves_chart, effect_chart
from hiragana_ma.evaluate.report.grids import Grids, describe_labels
from hiragana_ma.evaluate.results import ErrorAnalysis, Results, Training
from hiragana_ma.templates import html_templates

_COMMONEST_TAGS = 16


@dataclass(frozen=True)
class _Node:
    """A stage as each variant trained it, and the stages that start from it."""

    trainings: list[Training]
    children: list[_Node]


@dataclass(frozen=True)
class _Matrix:
    columns: list[str]
    rows: list[tuple[str, int, list[tuple[int, bool]]]]  # a tag, its words, and (count, is right) by column


def page(results: Results) -> str:
    grids = Grids(results)
    with_curves = [training for training in results.trainings if training.curves]
    environment = html_templates(__package__, ".", labels=describe_labels, matrix=_matrix)
    return environment.get_template("page.html").render(
        results=results,
        grids=grids,
        measures=MEASURES,
        sets=[it for it in results.score_rows if it.model == results.score_rows[0].model],
        effects=[(effect, effect_chart(effect, grids, results.titles)) for effect in results.effects],
        curves={
            variant: curves_chart([training for training in with_curves if training.variant == variant])
            for variant in dict.fromkeys(training.variant for training in with_curves)
        },
        roots=_tree(results.trainings, None),
    )


def _tree(trainings: list[Training], parent: str | None) -> list[_Node]:
    """A stage that starts from a model outside the chain is a root too."""
    parents = {training.stage: training.parent for training in trainings}
    return [
        _Node([training for training in trainings if training.stage == stage], _tree(trainings, stage))
        for stage, its_parent in parents.items()
        if (its_parent if its_parent in parents else None) == parent
    ]


def _matrix(analysis: ErrorAnalysis) -> _Matrix:
    counts = {(it.expected, it.found): it.count for it in analysis.confusions}
    totals: Counter[str] = Counter()
    for it in analysis.confusions:
        totals[it.expected] += it.count
    tags = [tag for tag, _ in totals.most_common(_COMMONEST_TAGS)]
    rows = []
    for tag in tags:
        cells = [(counts.get((tag, found), 0), found == tag) for found in (*tags, SPLIT_OTHERWISE)]
        cells.insert(-1, (totals[tag] - sum(count for count, _ in cells), False))
        rows.append((tag, totals[tag], cells))
    return _Matrix([*tags, "other tags", "split otherwise"], rows)

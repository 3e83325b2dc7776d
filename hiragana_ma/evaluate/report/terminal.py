"""Every score and test, in columns for a person at a terminal."""

from __future__ import annotations

import pandas as pd

from hiragana_ma.evaluate.measures import MEASURES
from hiragana_ma.evaluate.report.grids import Grids, describe_labels
from hiragana_ma.evaluate.results import Results
from hiragana_ma.text.characters import display_width

_NAME_COLUMNS = 2


def terminal(results: Results) -> str:
    grids = Grids(results)
    places, blocks = grids.places(), []
    for model in results.titles:
        rows = [["genre", "labels", "characters", *MEASURES, ""]]
        for score in results.score_rows:
            if score.model == model and (score.genre, score.labels) in places:
                figures = [_figure(getattr(score, measure), ".2f") for measure in MEASURES]
                remark = "closed test" if score.closed else ""
                rows.append(
                    [score.genre, describe_labels(score.labels), f"{score.characters:,}", *figures, remark]
                )
        blocks.append(f"{model}\n{_aligned(rows)}")
    for pair in dict.fromkeys((it.baseline, it.model) for it in results.comparison_rows):
        rows = [["genre", "labels", "char", "95% interval", "bootstrap p", "chi-square p"]]
        for it in filter(None, (grids.comparison(pair, place, "char") for place in places)):
            p_values = _figure(it.p_bootstrap, ".3f"), _figure(it.p_chi_square, ".3f")
            bounds = f"{it.low:+.2f} to {it.high:+.2f}"
            rows.append([it.genre, describe_labels(it.labels), f"{it.difference:+.2f}", bounds, *p_values])
        blocks.append(f"{pair[1]} against {pair[0]}\n{_aligned(rows)}")
    return "\n".join(blocks)


def lemma_table(scores: pd.DataFrame) -> str:
    figures = scores.columns.drop(["model", "genre", "labels", "script", "missing", "homophone_words"])
    blocks = []
    for (genre, labels), part in scores.groupby(["genre", "labels"], sort=False):
        rows = [["model", "", *(name.replace("_", " ") for name in figures)]]
        for row in part.to_dict("records"):
            cells = ["-" if pd.isna(row[name]) else f"{row[name]:.2f}" for name in figures]
            rows.append([row["model"], "missing" if row["missing"] else "", *cells])
        blocks.append(f"{genre}, {describe_labels(str(labels))} labels\n{_aligned(rows)}")
    return "\n".join(blocks)


def _figure(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            cell + gap if n < _NAME_COLUMNS else gap + cell
            for n, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        lines.append(f"  {'  '.join(cells)}".rstrip() + "\n")
    return "".join(lines)

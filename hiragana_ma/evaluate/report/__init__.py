"""Results as a page, as tables for a paper, or as data."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from hiragana_ma.errors import needing_extra
from hiragana_ma.evaluate.report.markup import latex, markdown
from hiragana_ma.evaluate.report.terminal import lemma_table, terminal
from hiragana_ma.evaluate.results import Results, to_csv
from hiragana_ma.files import format_by_ending, write_bytes
from hiragana_ma.spreadsheets import csv_bytes

RESULTS_FILE = "results.json"


def html(results: Results) -> str:
    with needing_extra():
        from hiragana_ma.evaluate.report.page import page

    return page(results)


OUTPUTS: dict[str, Callable[[Results], str]] = {
    "table": terminal,
    "json": Results.to_json,
    "csv": lambda results: to_csv(results.scores),
    "comparisons-csv": lambda results: to_csv(results.comparisons),
    "html": html,
    "markdown": markdown,
    "latex": latex,
}
LEMMA_OUTPUTS: dict[str, Callable[[pd.DataFrame], str]] = {
    "table": lemma_table,
    "json": lambda scores: scores.to_json(orient="records", force_ascii=False, indent=1) + "\n",
    "csv": to_csv,
}
_BY_ENDING = {
    ".txt": "table",
    ".json": "json",
    ".csv": "csv",
    ".html": "html",
    ".md": "markdown",
    ".tex": "latex",
}
_CHAIN_FILES = {
    RESULTS_FILE: "json",
    "scores.csv": "csv",
    "comparisons.csv": "comparisons-csv",
    "tables.md": "markdown",
    "tables.tex": "latex",
    "report.html": "html",
}


def output_for(path: Path | None, default: str) -> str:
    return format_by_ending(path, _BY_ENDING, default)


def write(text: str, path: Path | None) -> None:
    is_csv = path is not None and path.suffix.lower() == ".csv"
    write_bytes(csv_bytes(text) if is_csv else text.encode(errors="replace"), path)


def write_all(results: Results, folder: Path) -> None:
    for name, output in _CHAIN_FILES.items():
        write(OUTPUTS[output](results), folder / name)

"""Results as a page, as tables for a paper, or as data."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from hiragana_ma.errors import InputError, needing_extra
from hiragana_ma.evaluate.report.markup import latex, markdown
from hiragana_ma.evaluate.report.terminal import lemma_table, terminal
from hiragana_ma.evaluate.results import Results, to_csv
from hiragana_ma.files import replacing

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
    if path is not None and path.suffix.lower() not in _BY_ENDING:
        raise InputError(f"{path}: end its name in one of {', '.join(_BY_ENDING)}, or pass --format")
    return default if path is None else _BY_ENDING[path.suffix.lower()]


def write(text: str, path: Path | None) -> None:
    """To a file, which appears whole or not at all, or to standard output."""
    if path is None:
        sys.stdout.write(text)
        return
    with replacing(path) as partial:
        # Excel takes a CSV file for UTF-8 only if it has a byte order mark.
        needs_mark = path.suffix.lower() == ".csv" and not text.isascii()
        partial.write_text(text, "utf-8-sig" if needs_mark else "utf-8", errors="replace")


def write_all(results: Results, folder: Path) -> None:
    for name, output in _CHAIN_FILES.items():
        write(OUTPUTS[output](results), folder / name)

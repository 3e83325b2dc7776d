"""The tables of character accuracy in Markdown and LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hiragana_ma.evaluate.report.grids import Cell, Grid, Grids
from hiragana_ma.evaluate.results import Results

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$#!]|&(?=#?\w+;)")
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--"}
    | {"†": r"\dag{}", "‡": r"\ddag{}", "§": r"\S{}"}
    # After the \\ that ends a row, these would be read as its options.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)
_LATEX_COLUMNS_WIDTH = 0.68


def markdown(results: Results) -> str:
    blocks = [_markdown_table(grid) for grid in _grids(results)]
    return "\n\n".join([*blocks, *map(_markdown_text, results.notes)]) + "\n"


def latex(results: Results) -> str:
    """Floats to \\input. They need the packages array and booktabs."""
    notes = [_latex_text(note) for note in results.notes]
    return (
        "\n\n".join([r"% Needs \usepackage{array,booktabs}", *map(_latex_table, _grids(results)), *notes])
        + "\n"
    )


def _grids(results: Results) -> Iterator[Grid]:
    grids = Grids(results)
    for table in results.tables:
        yield grids.scores(table, "char")
        if table.pairs:
            yield grids.differences(table, "char")


def _markdown_table(grid: Grid) -> str:
    rows = [
        ["Genre", "Labels", *map(_markdown_text, grid.columns)],
        ["---", "---", *["---:"] * len(grid.columns)],
    ]
    for row in grid.rows:
        name = f"*{row.name}*" if row.is_average else _markdown_text(row.name)
        rows.append([name, _markdown_text(row.labels), *map(_markdown_cell, row.cells)])
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"### {_markdown_text(grid.caption)}\n\n{table}\n\n{_markdown_text(grid.legend)}"


def _markdown_cell(cell: Cell) -> str:
    mark = f"{_markdown_text(cell.mark)} " if cell.mark else ""
    return mark + (f"**{cell.text}**" if cell.is_best else cell.text)


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _latex_table(grid: Grid) -> str:
    width = rf"\dimexpr{_LATEX_COLUMNS_WIDTH / len(grid.columns):.3f}\linewidth-2\tabcolsep"
    column = rf">{{\raggedleft\arraybackslash}}p{{{width}}}"
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize",
        rf"\caption{{{_latex_text(f'{grid.caption} {grid.legend}')}}}",
        rf"\begin{{tabular}}{{ll*{{{len(grid.columns)}}}{{{column}}}}}",
        r"\toprule",
        " & ".join(["Genre", "Labels", *map(_latex_text, grid.columns)]) + r" \\",
    ]
    section = None
    for row in grid.rows:
        if section != (section := (row.labels, row.is_average)):
            lines.append(r"\midrule")
        cells = [f"{{{_latex_text(row.name)}}}", _latex_text(row.labels), *map(_latex_cell, row.cells)]
        lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", r"\end{table}"])


def _latex_cell(cell: Cell) -> str:
    text = "$-$".join(map(_latex_text, cell.text.split("-")))
    return _latex_text(cell.mark) + (rf"\textbf{{{text}}}" if cell.is_best else text)


def _latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX_ESCAPES)

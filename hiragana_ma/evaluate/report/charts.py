"""The report's figures, as images that a page can hold within itself."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import EngFormatter, MaxNLocator

from hiragana_ma.evaluate.genres import MACRO, MICRO
from hiragana_ma.evaluate.report.grids import Grids, describe_labels
from hiragana_ma.evaluate.results import Effect, Training

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
_MARKERS = "osD^v<>P"
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser has the fonts for Japanese
    "svg.hashsalt": "hiragana-ma",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=_COLOURS),
}
_WIDTH = 9


@matplotlib.rc_context(_STYLE)
def effect_chart(effect: Effect, grids: Grids, titles: dict[str, str]) -> str:
    """Each pair's difference in character accuracy by genre, with its interval."""
    places, pairs = grids.places(), effect.pairs
    figure = Figure(
        (_WIDTH, 0.9 + 0.2 * len(pairs) + len(places) * (0.12 + 0.07 * len(pairs))), layout="constrained"
    )
    axes = figure.subplots()
    for number, pair in enumerate(pairs):
        tests = {row: it for row, place in enumerate(places) if (it := grids.comparison(pair, place, "char"))}
        heights = np.array(list(tests)) + 0.7 * ((number + 0.5) / len(pairs) - 0.5)
        label = f"From {titles[pair[0]]} to {titles[pair[1]]}"
        differences = [it.difference for it in tests.values()]
        [dots] = axes.plot(
            differences, heights, _MARKERS[number % len(_MARKERS)], markersize=4.5, label=label
        )
        lows, highs = [it.low for it in tests.values()], [it.high for it in tests.values()]
        axes.hlines(heights, lows, highs, color=dots.get_color(), linewidth=1.2)
    models = [model for pair in pairs for model in pair]
    names = [f"({place[0]})" if grids.is_closed(models, place) else place[0] for place in places]
    ticks = [
        f"{name} · {describe_labels(labels)} labels" for name, (_, labels) in zip(names, places, strict=True)
    ]
    axes.set_yticks(range(len(places)), ticks)
    for row, (genre, _) in enumerate(places):
        if genre in (MACRO, MICRO):
            axes.axhspan(row - 0.5, row + 0.5, color="#eef1f4", linewidth=0, zorder=0)
    axes.axvline(0, color="#555555", linewidth=0.8)
    axes.grid(axis="x", color="#e3e3e3")
    axes.set(ylim=(len(places) - 0.5, -0.5), xlabel="Change in character accuracy, in points", axisbelow=True)
    figure.legend(loc="outside upper left", frameon=False)
    return _as_address(figure)


@matplotlib.rc_context(_STYLE)
def curves_chart(trainings: Sequence[Training]) -> str:
    """A line for each stage and seed."""
    figure = Figure((_WIDTH, 3.2 + 0.1 * len(trainings)), layout="constrained")
    losses, accuracies = figure.subplots(1, 2)
    for number, training in enumerate(sorted(trainings, key=lambda it: it.stage)):
        for seed, curve in enumerate(training.curves):
            style = {
                "color": _COLOURS[number % len(_COLOURS)],
                "linestyle": "-" if number < len(_COLOURS) else "--",
                "linewidth": 1.1,
                "marker": ".",
                "markersize": 3,
            }
            label = (
                None
                if seed
                else f"Stage {training.stage}" + (f": {training.title}" if training.title else "")
            )
            characters = [point.characters for point in curve]
            losses.plot(characters, [point.loss for point in curve], label=label, **style)
            accuracies.plot(characters, np.array([point.accuracy for point in curve], float), **style)
    losses.set(title="Training loss for each character")
    accuracies.set(title="Character accuracy on the stage's own dev text, %")
    for axes in (losses, accuracies):
        axes.set_xlabel("Characters read")
        axes.xaxis.set(major_locator=MaxNLocator(6), major_formatter=EngFormatter(sep=""))
        axes.grid(color="#e3e3e3")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return _as_address(figure)


def _as_address(figure: Figure) -> str:
    drawing = io.StringIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(drawing, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return "data:image/svg+xml," + quote(
        " ".join(drawing.getvalue().split()), safe=" =:/;,()", errors="replace"
    )

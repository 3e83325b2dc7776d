"""Logistic regression that guesses word boundaries from character n-grams, to prune the lattice."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from hiragana_ma.jit import kernel
from hiragana_ma.lattice.kernels.lines import CHARACTER, PADDING, boundary_rows, read_line, settled_odds
from hiragana_ma.lattice.tables import COST_PER_NAT, STYLE_COUNT, Array, Tables
from hiragana_ma.lattice.training.scripts import LISTED, SCRIPTS
from hiragana_ma.lattice.training.writing import Page

_RATE = 0.25
_WEIGHT_STEP = 2


def train_boundaries(tables: Tables, pages: Iterable[Page], rows: int) -> tuple[Array, Array]:
    """The weights, and as it passes over the text anyway, how often each style has each script."""
    state = np.zeros((rows, 2, 4), np.float32)
    state[:, 1] = 0.5
    scripts_in_style = np.zeros((STYLE_COUNT, len(SCRIPTS)), np.int64)
    for page in pages:
        _learn(tables, page.codes, page.lengths, page.scripts, state, scripts_in_style)
    weights = np.rint(state[:, 0] * (COST_PER_NAT / _WEIGHT_STEP)) * _WEIGHT_STEP
    return weights.clip(-126, 126).astype(np.int8), scripts_in_style[:, : len(LISTED)]


@kernel
def _learn(
    tables: Tables, codes: Array, lengths: Array, scripts: Array, state: Array, scripts_in_style: Array
) -> None:
    """One pass of AdaGrad. `state[row]` holds four weights, and then their summed squared gradients."""
    buffer = np.zeros(len(codes) + 2 * PADDING, CHARACTER)
    rows = np.empty((4, 4), np.int64)  # the n-grams of the last four positions
    offset = token = 0
    while offset < len(codes):
        line, offset = read_line(tables, codes, offset, buffer)
        next_start = PADDING
        for i in range(1, len(line) - PADDING):
            for n, row in enumerate(boundary_rows(line, i, len(state))):
                rows[i & 3, n] = row
            is_boundary = i == next_start
            if is_boundary:
                scripts_in_style[line[i].style, scripts[token]] += 1
                next_start += lengths[token]
                token += 1
            if i < PADDING or settled_odds(line, i):
                continue
            odds = np.float32(0)
            for back in range(4):
                for n in range(4):
                    odds += state[rows[(i - back) & 3, n], 0, back]
            error = np.float32(is_boundary - 1 / (1 + np.exp(-odds)))
            if abs(error) < 0.002:
                continue
            for back in range(4):
                for n in range(4):
                    row = rows[(i - back) & 3, n]
                    state[row, 1, back] += error * error
                    state[row, 0, back] += np.float32(_RATE) * error / np.sqrt(state[row, 1, back])
        token += 1

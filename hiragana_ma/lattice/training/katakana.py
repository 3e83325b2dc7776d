"""Telling running text in katakana from the loanwords and names that are usually written so."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from hiragana_ma.lattice.tables import (
    COST_PER_NAT,
    EDGE,
    HIRAGANA,
    KANA_END,
    KATAKANA,
    KIND_COUNT,
    LINE_BREAK,
    LONG_MARK,
    SPACE,
    SYMBOL,
    Array,
    Tables,
)
from hiragana_ma.lattice.training.writing import Page

_STRONGEST = 4  # nats that one pair of letters may say


def estimate_katakana_odds(tables: Tables, pages: Iterable[Page]) -> Array:
    """For each pair of sounds, how much likelier it is in hiragana than in katakana."""
    counts = np.full((2, KANA_END, KANA_END), 0.5)
    for page in pages:
        ids = tables.character_ids[np.minimum(page.codes, len(tables.character_ids) - 1)]
        ids = ids[tables.character_kinds[ids] != SPACE]
        kinds, sounds = tables.character_kinds[ids], tables.character_sounds[ids]
        kinds = np.where(kinds == LONG_MARK, np.roll(kinds, 1), np.where(kinds == LINE_BREAK, SYMBOL, kinds))
        sounds = np.where((sounds >= KIND_COUNT) & (sounds < KANA_END), sounds, kinds)
        # Hiragana end a katakana word as a mark would.
        for table, kind, letters in zip(
            counts, (HIRAGANA, KATAKANA), (sounds, np.where(kinds == HIRAGANA, SYMBOL, sounds)), strict=True
        ):
            touches = (kinds[:-1] == kind) | (kinds[1:] == kind)
            np.add.at(table, (letters[:-1][touches], letters[1:][touches]), 1)
    in_hiragana, in_katakana = counts / counts.sum(axis=2, keepdims=True)
    odds = np.log(in_hiragana / in_katakana).clip(-_STRONGEST, _STRONGEST)
    odds[EDGE], odds[:, EDGE] = odds[SYMBOL], odds[:, SYMBOL]
    return np.asarray(np.rint(COST_PER_NAT * odds), np.int8)

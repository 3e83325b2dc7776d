"""A text as the networks read it: sentence by sentence."""

from __future__ import annotations

import numpy as np

from hiragana_ma.neural.examples import Array
from hiragana_ma.text.characters import code_points
from hiragana_ma.text.normalize import fold
from hiragana_ma.text.sentences import piece_pattern, sentence_spans

# A longer sentence is tagged in pieces, so that memory doesn't grow with it.
_PIECE = piece_pattern(1000, r"。！？!?、,\s")


def as_input(text: str) -> tuple[Array, Array]:
    """The text's codes, and where its pieces end."""
    ends = [piece.end() for span in sentence_spans(text) for piece in _PIECE.finditer(text, *span)]
    return code_points(fold(text)), np.array(ends, np.int64)

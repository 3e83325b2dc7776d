"""A Bi-LSTM-CRF as an analyzer's model."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from hiragana_ma.jit import announcing_compilation, bind
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import find_words
from hiragana_ma.neural.trained import Trained
from hiragana_ma.text.characters import code_points
from hiragana_ma.text.normalize import fold
from hiragana_ma.text.sentences import piece_pattern, sentence_spans
from hiragana_ma.tokens import GuessedEntry, Token

# A longer sentence is tagged in pieces, so that memory doesn't grow with it.
_PIECE = piece_pattern(1000, r"。！？!?、,\s")
# A word keeps its entry, by which the output formats remember how they wrote it.
_entry = lru_cache(20_000)(GuessedEntry)


class NeuralModel:
    def __init__(self, stored: ModelFile) -> None:
        trained = Trained.unpack(stored)
        self._tags = trained.vocabulary.tags
        with announcing_compilation():
            self._find_words = bind(find_words, (trained.weights,), (code_points(""), np.zeros(0, np.int64)))

    def find_words(self, text: str) -> Array:
        """Three rows: the words' starts, ends and tags."""
        ends = [piece.end() for span in sentence_spans(text) for piece in _PIECE.finditer(text, *span)]
        return self._find_words((code_points(fold(text)), np.array(ends, np.int64)))

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        tokens = []
        for start, end, tag in zip(starts, ends, entries, strict=True):
            surface, pos = text[start:end], self._tags[tag]
            tokens.append(Token(surface, start, end, pos, surface, _entry(surface, pos)))
        return tokens

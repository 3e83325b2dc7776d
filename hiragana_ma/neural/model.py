"""A Bi-LSTM-CRF as an analyzer's model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from hiragana_ma.jit import announcing_compilation, bind
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import find_words
from hiragana_ma.neural.pieces import as_input
from hiragana_ma.neural.trained import Trained
from hiragana_ma.tokens import GuessedEntry, Token

# A word keeps its entry, by which the output formats remember how they wrote it.
_entry = lru_cache(20_000)(GuessedEntry)


class NeuralModel:
    def __init__(self, stored: ModelFile) -> None:
        trained = Trained.unpack(stored)
        self._tags = trained.vocabulary.tags
        with announcing_compilation():
            self._find_words = bind(find_words, (trained.weights,), as_input(""))

    def find_words(self, text: str, firsts: Sequence[int] = ()) -> Array:
        """Three rows: the words' starts, ends and tags."""
        return self._find_words(as_input(text))

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        tokens = []
        for start, end, tag in zip(starts, ends, entries, strict=True):
            surface, pos = text[start:end], self._tags[tag]
            tokens.append(Token(surface, start, end, pos, surface, _entry(surface, pos)))
        return tokens

"""A Bi-LSTM-CRF as an analyzer's model."""

from __future__ import annotations

import re

import numpy as np

from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.hardware import best_device
from hiragana_ma.neural.storage import unpack_network
from hiragana_ma.text.characters import code_points
from hiragana_ma.text.normalize import fold
from hiragana_ma.text.sentences import sentence_spans
from hiragana_ma.tokens import GuessedEntry, Token

# A longer sentence is tagged in pieces, so that memory doesn't grow with it.
_LONGEST_PIECE = 1000
_PIECE = re.compile(rf"(?s).{{1,{_LONGEST_PIECE}}}(?:$|(?<=[。！？!?、,\s]))|.{{{_LONGEST_PIECE}}}")
_SPACES = [code for code in range(0x3001) if chr(code).isspace()]
_IS_SPACE = np.isin(np.arange(_SPACES[-1] + 2), _SPACES)


class NeuralModel:
    # Enough sentences that those of like length fill a batch.
    batch_characters = 100_000

    def __init__(self, stored: ModelFile) -> None:
        self._network = unpack_network(stored).to(best_device())
        self._tags = self._network.vocabulary.tags

    def find_words(self, text: str) -> Array:
        """Three rows: the words' starts, ends and tags. Whitespace is no input, and only ends a word."""
        codes = code_points(fold(text))
        places = np.flatnonzero(~_IS_SPACE.take(codes, mode="clip"))
        piece_starts = [
            piece.start() for span in sentence_spans(text) for piece in _PIECE.finditer(text, *span)
        ]
        lengths = np.diff(places.searchsorted([*piece_starts, len(text)]))
        after_space = np.diff(places, prepend=0) > 1
        labels = self._network.tag(codes[places], lengths[lengths > 0], after_space)
        begins = labels % 2 == 0
        return np.stack([places[begins], places[np.roll(begins, -1)] + 1, labels[begins] // 2])

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]:
        return [
            Token(
                surface := text[start:end],
                start,
                end,
                pos := self._tags[tag],
                surface,
                GuessedEntry(surface, pos),
            )
            for start, end, tag in zip(starts, ends, entries, strict=True)
        ]

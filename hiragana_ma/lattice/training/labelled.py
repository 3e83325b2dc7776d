"""Labelled text as arrays of numbers, small enough to hold a hundred million characters."""

from __future__ import annotations

import random
from array import array
from collections.abc import Container, Iterable
from dataclasses import dataclass

import numpy as np

from hiragana_ma.corpus.batch import Batch
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import LINE_EDGE, Array
from hiragana_ma.text.normalize import normalize

# Users' lines often hold several sentences, so some of the training lines must.
_RUN_ON_SHARE = 0.25
_LINES_PER_BLOCK = 1000


@dataclass(frozen=True)
class LabelledText:
    """Lines of words, each line closed by LINE_EDGE. The arrays run in step."""

    words: list[Word]
    tokens: Array  # indexes into `words`
    sources: Array  # which corpus each token came from

    @classmethod
    def join(cls, batches: Iterable[tuple[int, Batch]], sentence_ends: Container[str]) -> LabelledText:
        """Gather batches, each with the number of its source."""
        ids = {Word(""): LINE_EDGE}
        tokens, sources = array("i"), array("H")
        chance = random.Random(0)
        for source, batch in batches:
            renumbered = [ids.setdefault(word, len(ids)) for word in batch.words]
            for sentence in filter(None, batch.sentences):
                tokens.extend([renumbered[word] for word in sentence])
                if batch.words[sentence[-1]].pos not in sentence_ends or chance.random() > _RUN_ON_SHARE:
                    tokens.append(LINE_EDGE)
            if tokens and tokens[-1] != LINE_EDGE:
                tokens.append(LINE_EDGE)
            sources.extend([source] * (len(tokens) - len(sources)))
        words = [word._replace(surface=normalize(word.surface).text) for word in ids]
        return cls(words, np.array(tokens, np.int32), np.array(sources, np.uint16))

    def folds(self, count: int) -> Array:
        """Deal the lines into folds in long blocks, so that one fold's topics are new to the others."""
        lines = line_numbers(self.tokens)
        block = np.clip(lines[-1] // (4 * count), 1, _LINES_PER_BLOCK)
        return np.asarray(lines // block % count, np.uint8)


def line_numbers(tokens: Array) -> Array:
    is_edge = tokens == LINE_EDGE
    return np.asarray(np.cumsum(is_edge, dtype=np.int32) - is_edge)

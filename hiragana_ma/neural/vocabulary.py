"""The characters and tags that a network knows, and the rows of its character n-grams."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hiragana_ma.neural.examples import Array, Examples
from hiragana_ma.text.characters import to_hiragana

UNKNOWN = 0

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_KANA_END = 0x3100
# Both kana share their n-grams, so what is learned of a word in one serves the other.
_SOUNDS = np.array([ord(to_hiragana(chr(code))) for code in range(_KANA_END)])


@dataclass(frozen=True)
class Vocabulary:
    """A character's row is one more than its place in `characters`."""

    characters: str = ""
    tags: tuple[str, ...] = ()

    def grown(self, examples: Examples) -> Vocabulary:
        """With what is new in the examples added at the end, so that no row moves."""
        present = np.zeros(examples.codes.max() + 1, bool)
        present[examples.codes] = True
        characters = dict.fromkeys([*self.characters, *map(chr, np.flatnonzero(present))])
        return Vocabulary("".join(characters), tuple(dict.fromkeys([*self.tags, *examples.tags])))

    def rows(self, codes: Array) -> Array:
        return self._row_of_code.take(codes, mode="clip")

    @cached_property
    def _row_of_code(self) -> Array:
        codes = [ord(character) for character in self.characters]
        rows = np.full(max(codes, default=0) + 2, UNKNOWN)
        rows[codes] = np.arange(1, len(codes) + 1)
        return rows


def ngram_rows(codes: Array, longest: int, row_count: int) -> Array:
    """The hashed rows of the n-grams of 2 to `longest` characters that start at each place.

    `codes` is (time, sentence), and the result (longest - 1 + time, sentence, longest - 1): it begins
    with the n-grams that start before the sentence does. The hash is part of the model format.
    """
    margin, (time, width) = longest - 1, codes.shape
    sounds = np.zeros((time + 2 * margin, width), np.uint64)
    sounds[margin : margin + time] = np.where(codes < _KANA_END, _SOUNDS.take(codes, mode="clip"), codes)
    sounds += np.uint64(1)
    hashes = np.empty((margin + time, width, margin), np.uint64)
    running = sounds[: margin + time] * _MULTIPLIER
    for extra in range(margin):
        running = hashes[..., extra] = (running ^ sounds[extra + 1 :][: margin + time]) * _MULTIPLIER
    return np.asarray((hashes >> np.uint64(32)) % np.uint64(row_count), np.int64)

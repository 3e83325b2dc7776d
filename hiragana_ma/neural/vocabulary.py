"""The characters and tags that a network knows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hiragana_ma.neural.examples import Array, Examples

UNKNOWN = 0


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
        return self.row_of_code.take(codes, mode="clip")

    @cached_property
    def row_of_code(self) -> Array:
        codes = [ord(character) for character in self.characters]
        rows = np.full(max(codes, default=0) + 2, UNKNOWN)
        rows[codes] = np.arange(1, len(codes) + 1)
        return rows

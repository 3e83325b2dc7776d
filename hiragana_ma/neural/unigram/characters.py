"""What characters have in common. It is added to their own embeddings, and is all that a new one has."""

from __future__ import annotations

from functools import cache

import numpy as np

from hiragana_ma.neural.examples import Array

_OTHER, _KANJI, _LETTER, _DIGIT, _FIRST_SOUND = range(5)
_SOUNDS = ord("ゖ") - ord("ぁ") + 1
FAMILY_COUNT = _FIRST_SOUND + _SOUNDS

# Stored weights are found by these numbers, so they are part of the model format.
_RANGES = {
    _KANJI: ("々〇", "\u3400\u4dbf", "\u4e00\u9fff", "\uf900\ufaff", "\U00020000\U000323af"),
    _LETTER: ("AZ", "az", "Àɏ"),
    _DIGIT: ("09",),
}


def families(codes: Array) -> Array:
    """A katakana is of one family with its hiragana, so a word that is learned in one is known in both."""
    return _family_of_code().take(codes, mode="clip")


@cache
def _family_of_code() -> Array:
    table = np.full(0x323B1, _OTHER, np.int32)
    for family, ranges in _RANGES.items():
        for first, last in map(list, ranges):
            table[ord(first) : ord(last) + 1] = family
    for first in "ぁァ":
        table[ord(first) :][:_SOUNDS] = np.arange(_FIRST_SOUND, FAMILY_COUNT)
    return table

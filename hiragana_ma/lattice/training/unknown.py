"""What a word that is not in the dictionary may be, and how likely its letters are."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import (
    DIGIT,
    EARLY_KANJI,
    EDGE,
    HIRAGANA,
    KANA_END,
    KANJI,
    KATAKANA,
    LETTER,
    LONG_MARK,
    SYMBOL,
    Array,
)
from hiragana_ma.lattice.training.alphabet import kind_of
from hiragana_ma.lattice.training.costs import costs_of

_NOUN, _NAME = "名詞-普通名詞-一般", "名詞-固有名詞-一般"
_IN_KANA = (_NOUN, _NAME, "名詞-固有名詞-人名-一般", "名詞-固有名詞-地名-一般", "副詞", "感動詞-一般")

# For each kind of character: a sample, which scripts respell as they would a real word of that
# kind, and the parts of speech, of which the first stands in for any other.
_UNKNOWN_WORDS = {
    HIRAGANA: ("あ", _IN_KANA),
    KATAKANA: ("ア", _IN_KANA),
    KANJI: ("亜", (_NOUN, _NAME)),
    LETTER: ("a", (_NOUN, _NAME)),
    DIGIT: ("0", ("名詞-数詞",)),
    SYMBOL: ("*", ("補助記号-一般",)),
}
# Apart from kana, a character is one of about this many that are equally likely.
_CHOICES = {KANJI: 2000, EARLY_KANJI: 500, LETTER: 20, DIGIT: 10, SYMBOL: 30}

STAND_INS = [Word(sample, pos) for sample, parts in _UNKNOWN_WORDS.values() for pos in parts]


def stand_in_for(word: Word) -> Word:
    sample, parts = _UNKNOWN_WORDS[unknown_kind(word.surface)]
    return Word(sample, word.pos if word.pos in parts else parts[0])


def unknown_kind(spelling: str) -> int:
    kind = kind_of(spelling[0])
    return {EARLY_KANJI: KANJI, LONG_MARK: SYMBOL}.get(kind, kind)


def is_one_run(spelling: str) -> bool:
    """Whether the lattice could offer the spelling as an unknown word."""
    kinds = {unknown_kind(character) for character in spelling[0] + spelling[1:].replace("ー", "")}
    return len(kinds) == 1 and (kinds != {SYMBOL} or len(spelling) == 1)


def estimate_unknown_costs(kana_spellings: Iterable[Array]) -> Array:
    """A character bigram model, from the sounds of words like those that dictionaries miss."""
    counts = np.full((KANA_END, KANA_END), 0.05)
    for sounds in kana_spellings:
        np.add.at(counts, ([EDGE, *sounds], [*sounds, EDGE]), 1)
    probabilities = counts / counts.sum(axis=1, keepdims=True)
    for kind, choices in _CHOICES.items():
        probabilities[:, kind] = 1 / choices
        probabilities[kind, EDGE] = 1 / 2
    return costs_of(probabilities)

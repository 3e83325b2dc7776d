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
from hiragana_ma.lattice.training.standards import Standard

# Scripts respell each as they would a real word of its kind.
_SAMPLES = {HIRAGANA: "あ", KATAKANA: "ア", KANJI: "亜", LETTER: "a", DIGIT: "0", SYMBOL: "*"}
# Apart from kana, a character is one of about this many that are equally likely.
_CHOICES = {KANJI: 2000, EARLY_KANJI: 500, LETTER: 20, DIGIT: 10, SYMBOL: 30}


def stand_ins(standard: Standard) -> list[Word]:
    return [Word(_SAMPLES[kind], pos) for kind, parts in standard.unknown_words.items() for pos in parts]


def stand_in_for(word: Word, standard: Standard) -> Word:
    kind = unknown_kind(word.surface)
    parts = standard.unknown_words[kind]
    return Word(_SAMPLES[kind], word.pos if word.pos in parts else parts[0])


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

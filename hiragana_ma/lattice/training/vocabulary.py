"""Entries as the language model sees them: words free of their script, in classes and lexemes."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import LINE_EDGE, Array
from hiragana_ma.lattice.training.inventory import Inventory, number
from hiragana_ma.lattice.training.standards import Standard
from hiragana_ma.text.characters import to_hiragana

_WORDS_WITH_OWN_CLASS = 500
_FULL_TAG_CLASSES = 450
_OWN_WORD_COUNT = 2


@dataclass(frozen=True)
class Vocabulary:
    """A *form* is an entry apart from its spelling. A common form is a word of its own; the rare
    forms of a class share one word. Words, classes and lexemes are numbered from the commonest.
    """

    form_of_entry: Array
    word_of_form: Array
    words: Array  # as Tables.words
    class_tags: Array  # a coarser grouping of the classes
    class_samples: list[Word]


def build_vocabulary(inventory: Inventory, entry_counts: Array, standard: Standard) -> Vocabulary:
    labels = inventory.labels
    lexeme_of_entry = number(_lexeme(inventory, entry) for entry in range(len(labels)))
    form_of_entry = number(
        (lexeme, w.pos, w.conjugation_type, w.conjugation_form, w.reading)
        for lexeme, w in zip(lexeme_of_entry.tolist(), labels, strict=True)
    )
    counts = np.bincount(form_of_entry, entry_counts)
    counts[LINE_EDGE] = np.inf
    entries = np.unique(form_of_entry, return_index=True)[1]
    is_special = entries < inventory.first_known
    classes = _classes(inventory, entries, counts, is_special)

    is_own_word = is_special | (counts >= _OWN_WORD_COUNT)
    word_of_form = _by_count(np.where(is_own_word, np.arange(len(counts)), -1 - classes), counts)
    forms = np.unique(word_of_form, return_index=True)[1]
    lexemes = _by_count(np.where(is_own_word, lexeme_of_entry[entries], -1)[forms], counts[forms])
    lexemes[[standard.is_function_word(labels[entry]) for entry in entries[forms]]] = -1

    by_count = np.argsort(-counts, kind="stable")
    samples = [
        labels[entry] for entry in entries[by_count[np.unique(classes[by_count], return_index=True)[1]]]
    ]
    return Vocabulary(
        form_of_entry,
        word_of_form,
        np.stack([classes[forms], lexemes], axis=1).astype(np.int32),
        number((word.pos, word.conjugation_form) for word in samples),
        samples,
    )


def _lexeme(inventory: Inventory, entry: int) -> Hashable:
    word = inventory.labels[entry]
    if entry < inventory.first_known:
        return to_hiragana(word.surface), word.pos
    return word.lemma, word.lemma_reading, word.pos.partition("-")[0], inventory.headwords[entry].sense


def _classes(inventory: Inventory, entries: Array, counts: Array, is_special: Array) -> Array:
    """Each form's class: itself if very common, else its full tag if that is common, else a coarse one."""
    features = [inventory.features[entry] for entry in entries]
    is_own_class = is_special | (_by_count(np.arange(len(counts)), counts) < _WORDS_WITH_OWN_CLASS)
    tags = number(
        (
            *f[:6],
            f.goshu * (f.cType == "*"),
            f.iForm.endswith("音形"),
            f.fForm.endswith("音形"),
            f.lemma * (f.pos1 == "助詞"),
        )
        for f in features
    )
    tags = _by_count(tags, np.where(is_own_class, 0, counts))
    coarse = number((f.pos1, f.cType.startswith("文語"), f.cForm.partition("-")[0]) for f in features)
    levels = np.select([is_own_class, tags < _FULL_TAG_CLASSES], [0, 1], 2)
    return _by_count(3 * np.choose(levels, [np.arange(len(counts)), tags, coarse]) + levels, counts)


def _by_count(groups: Array, counts: Array) -> Array:
    """Renumber groups from the one with the highest total count, which keeps the hot ones together."""
    inverse = np.unique(groups, return_inverse=True)[1]
    return np.argsort(np.argsort(-np.bincount(inverse, counts), kind="stable")).astype(np.int32)[inverse]

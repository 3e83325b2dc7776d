"""What every step of training works from: the text, and the lexicon that is built for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from hiragana_ma.lattice.tables import KANA_END, Array
from hiragana_ma.lattice.training.halves import Spelled, half_spellings
from hiragana_ma.lattice.training.inventory import take_inventory
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.lexicon import build_lexicon
from hiragana_ma.lattice.training.scripts import LISTED, SCRIPTS, write_all
from hiragana_ma.lattice.training.settings import SourceRole
from hiragana_ma.lattice.training.standards import Standard
from hiragana_ma.lattice.training.unknown import estimate_unknown_costs
from hiragana_ma.lattice.training.vocabulary import build_vocabulary
from hiragana_ma.lattice.training.writing import Writer
from hiragana_ma.text.characters import has_kanji, is_kana

_LEAST_TO_HALVE = 2  # uses of a word, for the lexicon to hold it in half kanji


class Material:
    def __init__(
        self, standard: Standard, text: LabelledText, roles: Sequence[SourceRole], folds: int
    ) -> None:
        self.text = text
        self.folds = text.folds(folds)
        dated = np.array([role.dated for role in roles])[text.sources]
        self.inventory = take_inventory(standard, text, self.folds, dated)
        self._counts = self.inventory.count(text.tokens)
        self.vocabulary = build_vocabulary(self.inventory, self._counts, standard)
        halves = self._half_spellings() if standard.respells else {}
        listed = write_all(self.inventory.labels, LISTED, halves)
        self.lexicon = build_lexicon(self.inventory, self.vocabulary.form_of_entry, listed)
        spellings = write_all(text.words, SCRIPTS if standard.respells else LISTED, halves)
        self.writer = Writer(
            text, self.inventory, self.vocabulary, self.lexicon, standard.manners, spellings, listed
        )
        self.unknown_costs = estimate_unknown_costs(self._sounds_of_rare_words())

    def words_of(self, tokens: Array) -> Array:
        """Some of the text, as the language model's words."""
        vocabulary = self.vocabulary
        return np.asarray(
            vocabulary.word_of_form[vocabulary.form_of_entry[self.inventory.entry_of_word]][tokens]
        )

    def kanji_readings(self) -> dict[str, str]:
        """Each kanji's likeliest reading inside a compound, for guessing at unknown words."""
        scores: Counter[tuple[str, str]] = Counter()
        for word, count in zip(self.inventory.labels, self._counts.tolist(), strict=True):
            if len(word.surface) == 1 and has_kanji(word.surface) and is_kana(word.reading):
                scores[word.surface, word.reading] += (count + 1) * (1000 if word.origin == "漢" else 1)
        return dict(pair for pair, _ in reversed(scores.most_common()))

    def _half_spellings(self) -> dict[Spelled, list[str]]:
        labels, counts = self.inventory.labels, self._counts + self.inventory.expected_counts(self._counts)
        common = {(labels[i].surface, labels[i].reading) for i in np.flatnonzero(counts >= _LEAST_TO_HALVE)}
        return half_spellings(labels, common)

    def _sounds_of_rare_words(self) -> Iterator[Array]:
        ids, sounds = self.lexicon.arrays["character_ids"], self.lexicon.arrays["character_sounds"]
        rare = [
            self.text.words[i]
            for i in np.flatnonzero(self.inventory.entry_of_word < self.inventory.first_known)
        ]
        rare += [self.inventory.labels[i] for i in np.flatnonzero(self._counts == 1)]
        for word in rare:
            if is_kana(word.surface) and not word.conjugation_type:
                letters = sounds[ids[list(map(ord, word.surface))]]
                yield letters[letters < KANA_END]

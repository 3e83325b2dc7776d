"""A lattice model with an adaptation worked into it as it loads."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hiragana_ma.adapt.adaptation import Adaptation, Pairs, word_of
from hiragana_ma.adapt.corrections import Corrections, Row
from hiragana_ma.adapt.lexicon import Form, Lexicon
from hiragana_ma.adapt.statistics import FormPairs, mix_word_costs, with_pairs
from hiragana_ma.adapt.user_words import UserWord
from hiragana_ma.corpus.sentence import Sentence, Word
from hiragana_ma.errors import InputError
from hiragana_ma.lattice.model import LatticeModel, pair_table
from hiragana_ma.lattice.tables import COST_PER_NAT, Array
from hiragana_ma.lattice.training.alphabet import fits_alphabet
from hiragana_ma.model_file import ModelFile
from hiragana_ma.text.characters import is_kana, to_hiragana, to_katakana


class AdaptedModel(LatticeModel):
    def __init__(self, base: ModelFile, adaptation: Adaptation) -> None:
        stored_pairs = {name: array for name, array in base.arrays.items() if name.startswith("pair_")}
        super().__init__(base)
        self._corrections = Corrections([])
        lexicon = Lexicon(self)
        forms = {word: lexicon.form_of(word) for sentence in adaptation.corrected for word in sentence}
        for word in dict.fromkeys(word for pair in adaptation.pairs for word in pair):
            forms[word] = forms.get(word) or lexicon.form_of(word, may_be_unknown=True)
        pairs, topic_pairs = (_between_forms(it, forms) for it in (adaptation.pairs, adaptation.topic_pairs))
        mix_word_costs(pairs)
        for listed in adaptation.user_words:
            self._add(lexicon, listed)

        tables, candidate_entries = lexicon.tables()
        # The rows of topics come after those of all the words, which are now more.
        rows, old_size = stored_pairs["pair_row_lengths"], len(self.tables.words)
        room = np.zeros(len(tables.words) - old_size, rows.dtype)
        stored_pairs["pair_row_lengths"] = np.concatenate([rows[:old_size], room, rows[old_size:]])
        tables = tables._replace(pair_bonuses=pair_table(stored_pairs))
        self.use(with_pairs(tables, pairs, topic_pairs), candidate_entries)
        self._corrections = Corrections([self._compare(it, forms) for it in adaptation.corrected])

    def find_words(self, text: str, firsts: Sequence[int] = (0,)) -> Array:
        return self._corrections.apply(text, super().find_words(text, firsts))

    def _add(self, lexicon: Lexicon, listed: UserWord) -> None:
        if not fits_alphabet(listed.word):
            raise InputError(f"{listed.word}: a word can't have such a rare character")
        for word in lexicon.grammar.forms(listed, listed.reading or self._guess_reading(listed.word)):
            form, kana = lexicon.form_of(word), to_hiragana(word.reading)
            # A long word wins wherever it is spelled. A short one would be found inside others.
            cost = COST_PER_NAT * max(9 - 2 * (len(kana) or len(word.surface)), 0)
            rivals = min(map(lexicon.cheapest, form.spellings)) - 2 * COST_PER_NAT
            form.cost, form.is_pinned = min(form.cost, cost, max(rivals, 0) if len(kana) > 1 else cost), True

    def _guess_reading(self, word: str) -> str:
        if is_kana(word):
            return to_katakana(word)
        readings = [token.reading for token in self.tokens(word, *self.find_words(word).tolist())]
        return "".join(readings) if all(readings) else ""

    def _compare(self, words: Sequence[Word], forms: dict[Word, Form]) -> tuple[str, Array, list[Row]]:
        sentence = Sentence.from_words(words)
        found = self.find_words(sentence.text)
        # Another entry may have the same labels, and is no mistake.
        tokens = self.tokens(sentence.text, *found.tolist())
        entries = {
            (it.start, it.end, *_labels(word_of(it))): entry
            for it, entry in zip(tokens, found[2].tolist(), strict=True)
        }
        right = [
            (*span, entries.get((*span, *_labels(word)), int(forms[word].entry)))
            for span, word in zip(sentence.spans(), words, strict=True)
        ]
        return sentence.text, found, right


def _labels(word: Word) -> tuple[str, ...]:
    return word.pos, word.lemma, word.base_form, word.reading, word.conjugation_form


def _between_forms(pairs: Pairs, forms: dict[Word, Form]) -> FormPairs:
    counts: Counter[tuple[Form, Form]] = Counter()
    for (first, second), count in pairs.items():
        counts[forms[first], forms[second]] += count
    return counts

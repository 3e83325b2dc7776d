"""A model's lexicon as it is changed: its words are found by their labels, added or made cheaper."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hiragana_ma.adapt.grammar import Grammar
from hiragana_ma.adapt.trie import with_spellings
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import (
    COST_PER_NAT,
    KIND_COUNT,
    LEXEME,
    LINE_EDGE,
    RARITY,
    SPELLING_COST,
    STYLE_COUNT,
    WORD_COST,
    Array,
    Tables,
)
from hiragana_ma.lattice.training.alphabet import fits_alphabet
from hiragana_ma.lattice.training.dictionary import feature_of
from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana
from hiragana_ma.tokens import Token

UNSEEN_COST = 16 * COST_PER_NAT
# Of writing in kana a word that has kanji, in each style.
_KANA_COSTS = [0, 0, COST_PER_NAT, 2 * COST_PER_NAT, 4 * COST_PER_NAT]


@dataclass(eq=False)
class Form:
    """A word of the language model, with the candidates that spell it."""

    word: int
    word_class: int
    lexeme: int
    entry: int
    cost: float  # within its class
    old_cost: float
    spellings: dict[str, int | None]  # each one's candidate, if the model has it already
    is_pinned: bool = False


class Lexicon:
    def __init__(self, model: LatticeModel) -> None:
        self._model, self._tables = model, model.tables
        self._new_words: list[tuple[int, int]] = []
        self._lexemes: dict[tuple[str, str], int] = {}
        self._first_new_lexeme = int(model.tables.words[:, LEXEME].max()) + 1
        self._by_labels: dict[tuple[str, ...], Form] = {}
        self._by_word = {LINE_EDGE: Form(LINE_EDGE, LINE_EDGE, LINE_EDGE, LINE_EDGE, 0, 0, {})}
        # The rare forms of a class share one word, and all those words one lexeme.
        words = model.tables.candidate_words
        self._shared_lexeme = model.tables.words[np.bincount(words).argmax(), LEXEME]

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self._model)

    @property
    def forms(self) -> list[Form]:
        return list(self._by_word.values())

    def form_of(self, word: Word, may_be_unknown: bool = False) -> Form:
        """Found or added. With `may_be_unknown`, a new word without a reading stays an unknown one."""
        if not word.surface:
            return self._by_word[LINE_EDGE]
        labels = (*word[1:5], word.base_form, word.reading)
        spellings = dict.fromkeys([word.surface, *[to_hiragana(word.reading)] * is_kana(word.reading)])
        form = self._by_labels.get(labels)
        if form is None:
            candidate = next((it for spelling in spellings if (it := self._candidate(spelling, word))), None)
            if candidate is None and (
                not fits_alphabet(word.surface) or (may_be_unknown and not word.reading)
            ):
                return self._known(self._stand_in(word), word)
            form = self._by_labels[labels] = (
                self._new(word) if candidate is None else self._known(candidate, word)
            )
        for spelling in spellings:
            if spelling not in form.spellings:
                form.spellings[spelling] = self._candidate(spelling, word)
        return form

    def cheapest(self, spelling: str) -> float:
        """The cost of the likeliest word that the model already spells so."""
        costs = self._tables.candidate_costs[self._model.candidates(spelling), WORD_COST]
        return float(costs.min(initial=UNSEEN_COST))

    def _candidate(self, spelling: str, word: Word) -> int | None:
        tokens = ((it, self._model.token(spelling, it)) for it in self._model.candidates(spelling))
        alike = [pair for pair in tokens if _is_alike(pair[1], word)]
        return max(alike, key=lambda pair: pair[1].headword == word.base_form)[0] if alike else None

    def _stand_in(self, word: Word) -> int:
        found = self._model.find_words(word.surface)[2, 0]
        unknown = range(1, self._tables.trie_nodes[KIND_COUNT, 1])
        return next((it for it in unknown if self._model.candidate_entries[it] == found), unknown[-1])

    def _known(self, candidate: int, word: Word) -> Form:
        number = self._tables.candidate_words.item(candidate)
        word_class, lexeme = self._tables.words[number].tolist()
        if lexeme == self._shared_lexeme:
            number, lexeme = self._add_word(word_class, word)
        cost, entry = (
            self._tables.candidate_costs.item(candidate, WORD_COST),
            self._model.candidate_entries[candidate],
        )
        return self._by_word.setdefault(number, Form(number, word_class, lexeme, entry, cost, cost, {}))

    def _new(self, word: Word) -> Form:
        word_class = self.grammar.class_of(word)
        number, lexeme = self._add_word(word_class, word)
        feature = feature_of(word)._replace(
            orthBase=word.base_form if word.conjugation_type else word.surface
        )
        entry = self._model.entries.add(feature, word.base_form or word.surface)
        self._by_word[number] = Form(number, word_class, lexeme, entry, UNSEEN_COST, UNSEEN_COST, {}, True)
        return self._by_word[number]

    def _add_word(self, word_class: int, word: Word) -> tuple[int, int]:
        lexeme = self._lexemes.setdefault(
            (word.lemma, word.base_form), self._first_new_lexeme + len(self._lexemes)
        )
        self._new_words.append((word_class, lexeme))
        return len(self._tables.words) + len(self._new_words) - 1, lexeme

    def tables(self) -> tuple[Tables, Array]:
        """With all the changes, but for pairs. And each candidate's entry."""
        tables = self._tables
        words, costs = tables.candidate_words.copy(), tables.candidate_costs.astype(np.int16)
        drops = np.zeros(len(tables.words) + len(self._new_words))
        added: list[tuple[str, Form]] = []
        for form in self.forms:
            drops[form.word] = form.old_cost - form.cost
            words[[it for it in form.spellings.values() if it is not None]] = form.word
            added += [(spelling, form) for spelling, it in form.spellings.items() if it is None]
        costs[:, [RARITY, WORD_COST]] -= np.rint(drops).astype(np.int16)[words, None]
        new_costs = np.array([_costs(*it) for it in added], np.int16).reshape(-1, costs.shape[1])
        pinned = [spelling for form in self.forms if form.is_pinned for spelling in form.spellings]
        tables, order = with_spellings(
            tables._replace(candidate_costs=np.concatenate([costs, new_costs]).clip(0, 255).astype(np.uint8)),
            [spelling for spelling, _ in added],
            pinned,
        )
        tables = tables._replace(
            candidate_words=_extended(words, (form.word for _, form in added))[order],
            words=_extended(tables.words, self._new_words),
            backoff_costs=_extended(tables.backoff_costs, [0] * len(self._new_words)),
        )
        return tables, _extended(self._model.candidate_entries, (form.entry for _, form in added))[order]


def _is_alike(token: Token, word: Word) -> bool:
    if token.lemma != word.lemma or token.pos != word.pos:
        return False
    return (token.conjugation_type, token.conjugation_form, token.reading) == (*word[2:4], word.reading)


def _costs(spelling: str, form: Form) -> list[float]:
    is_respelled = not has_kanji(spelling) and any(map(has_kanji, form.spellings))
    costs = [0.0] * SPELLING_COST + [*(_KANA_COSTS if is_respelled else [0] * STYLE_COUNT)]
    costs[WORD_COST] = form.cost
    return costs


def _extended(array: Array, rows: Iterable[object]) -> Array:
    return np.concatenate([array, np.array(list(rows), array.dtype).reshape(-1, *array.shape[1:])])

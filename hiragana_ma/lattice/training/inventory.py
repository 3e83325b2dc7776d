"""The entries that a model will know: the dictionary's, less its least likely, and the corpus's own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.tables import LINE_EDGE, Array
from hiragana_ma.lattice.training.alphabet import fits_alphabet
from hiragana_ma.lattice.training.dictionary import feature_of, labels_of
from hiragana_ma.lattice.training.headwords import Headword, choose_headwords
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.standards import Standard
from hiragana_ma.lattice.training.unknown import stand_in_for, stand_ins
from hiragana_ma.spelling import standard_base
from hiragana_ma.text.characters import has_kanji
from hiragana_ma.unidic import Feature

_DATED_TEXT_WEIGHT = 0.02  # in choosing headwords, so that 云う doesn't pass for today's spelling
_LEAST_EXPECTED_COUNT = 1e-4


@dataclass(frozen=True)
class Inventory:
    """Entries, as fields that run in step."""

    first_known: int  # they run: the line's edge, unknown words, then real ones
    features: list[Feature]
    labels: list[Word]
    headwords: list[Headword]
    modern_counts: Array  # with dated text counting for little
    stems: Array  # shared by the inflected forms of one spelling
    form_shares: Array  # the share of its stem's uses that a form like this one usually has
    entry_of_word: Array  # for each of the labelled text's distinct words
    unseen_count: float
    is_withheld: Array  # from the perceptron, since a model without the word's one fold wouldn't know it

    def count(self, tokens: Array) -> Array:
        """How often each entry is among some of the labelled text's tokens."""
        return np.bincount(self.entry_of_word[tokens], minlength=len(self.labels))

    def expected_counts(self, counts: Array) -> Array:
        return _expected_counts(self.stems, self.form_shares, counts, self.unseen_count)


def take_inventory(standard: Standard, text: LabelledText, folds: Array, dated: Array) -> Inventory:
    """`dated` marks the tokens of old texts."""
    found = {_identity(word): (feature_of(word), word) for word in (Word(""), *stand_ins(standard))}
    first_known = len(found)
    for feature in standard.entries():
        if fits_alphabet((word := labels_of(feature)).surface):
            found.setdefault(_identity(word), (feature, word))
    recurring, others = _words_of(text, folds)
    _add_words(found, recurring)
    first_withheld = len(found)
    index = {identity: i for i, identity in enumerate(found)}
    # A known word with a reading of its own is still no unknown word.
    index |= {identity[:-1]: i for identity, i in reversed(index.items())}
    entry_of_word = np.array([LINE_EDGE, *(_look_up(word, index, standard) for word in text.words[1:])])
    if standard.knows_every_word:
        _add_words(found, (word for word in others if _identity(word)[:-1] not in index))
    features, labels = [feature for feature, _ in found.values()], [word for _, word in found.values()]
    entries = entry_of_word[text.tokens]
    counts = np.bincount(entries, minlength=len(found))
    stems = number((f.lemma, f.lForm, f.pos1, f.cType, f.kanaBase, f.orthBase) for f in features)
    shares = _form_shares(features, stems, counts)
    modern_counts = np.bincount(entries, np.where(dated, _DATED_TEXT_WEIGHT, 1), len(found))
    headwords = _headwords(features, modern_counts)

    wanted = (counts > 0) | (
        _expected_counts(stems, shares, counts, standard.unseen_count) >= _LEAST_EXPECTED_COUNT
    )
    known = (first_known + np.flatnonzero(wanted[first_known:])).tolist()
    # In this order, neighbours in the model file are alike, and it compresses best.
    known.sort(
        key=lambda i: (
            features[i].lForm,
            features[i].lemma,
            features[i].orthBase,
            stems[i],
            features[i].cForm,
        )
    )
    kept = [*range(first_known), *known]
    new_index = np.zeros(len(found), np.int32)
    new_index[kept] = range(len(kept))
    return Inventory(
        first_known,
        [features[i] for i in kept],
        [labels[i] for i in kept],
        [headwords[i] for i in kept],
        modern_counts[kept],
        stems[kept],
        shares[kept],
        new_index[entry_of_word],
        standard.unseen_count,
        np.array(kept) >= first_withheld,
    )


def number(keys: Iterable[Hashable]) -> Array:
    """Give equal keys the same number, counting up from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)


def _identity(word: Word) -> tuple[str, ...]:
    return (*word[:6], word.reading)


def _look_up(word: Word, index: Mapping[tuple[str, ...], int], standard: Standard) -> int:
    identity = _identity(word)
    return index.get(identity) or index.get(identity[:-1]) or index[_identity(stand_in_for(word, standard))]


def _add_words(found: dict[tuple[str, ...], tuple[Feature, Word]], words: Iterable[Word]) -> None:
    for word in words:
        long_number = word.surface.isdecimal() and len(word.surface) > 2
        is_readable = word.reading or not has_kanji(word.surface)
        if _identity(word) not in found and fits_alphabet(word.surface) and is_readable and not long_number:
            feature = feature_of(word)
            found[_identity(word)] = feature, labels_of(feature)


def _words_of(text: LabelledText, folds: Array) -> tuple[Iterable[Word], Iterable[Word]]:
    """Words met in several folds, and the rest, which teach what unknown words are like."""
    seen = np.zeros((len(text.words), folds.max() + 1), bool)
    seen[text.tokens, folds] = True
    recurs = seen.sum(axis=1) > 1
    return compress(text.words, recurs), compress(text.words, ~recurs)


def _form_shares(features: Sequence[Feature], stems: Array, counts: Array) -> Array:
    forms = number((f.cType, f.cForm, f.kana[-1:] * (f.cType != "*"), f.iForm, f.fForm) for f in features)
    # Each stem gets one vote, or する and ある would speak for all verbs.
    stem_counts = np.bincount(stems, counts)[stems]
    votes = np.bincount(forms, counts / np.maximum(stem_counts, 1)) + 0.002
    voters = np.bincount(forms, stem_counts > 0) + 1
    return np.asarray((votes / voters)[forms])


def _expected_counts(stems: Array, form_shares: Array, counts: Array, unseen_count: float) -> Array:
    """The count that an entry deserves even if unseen, from its stem's other forms."""
    others = np.bincount(stems, counts)[stems] - counts
    return np.asarray(form_shares * (unseen_count + np.sqrt(np.maximum(others, 0))))


def _headwords(features: Sequence[Feature], counts: Array) -> list[Headword]:
    lexemes = [(f.lemma, f.lForm, f.pos1, standard_base(f)) for f in features]
    spellings: defaultdict[Hashable, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for lexeme, feature, count in zip(lexemes, features, counts.tolist(), strict=True):
        # Where the corpus is silent, the lemma's own spelling is the safest.
        spellings[lexeme][feature.orthBase] += count + 1e-6 * (feature.orthBase == feature.lemma)
    chosen = {lexeme: choose_headwords(forms) for lexeme, forms in spellings.items()}
    return [chosen[lexeme][feature.orthBase] for lexeme, feature in zip(lexemes, features, strict=True)]

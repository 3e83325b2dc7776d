"""Matching the words of a Jumandic corpus, which name no lexeme, with the dictionary's entries."""

from __future__ import annotations

from collections.abc import Iterable

from hiragana_ma.corpus.batch import Batch
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.lattice.training.dictionary import labels_of
from hiragana_ma.text.normalize import normalize
from hiragana_ma.unidic import Feature


def with_lexemes(batches: list[Batch], entries: Iterable[Feature]) -> list[Batch]:
    """Each word takes the lexeme of the first entry that is written, tagged and if possible read like it."""
    wanted = {_key(word) for batch in batches for word in batch.words}
    surfaces = {key[0] for key in wanted}
    matches: dict[tuple[str, ...], list[Word]] = {}
    for entry in entries:
        if normalize(entry.orth).text in surfaces and (key := _key(labels := labels_of(entry))) in wanted:
            matches.setdefault(key, []).append(labels)

    def matched(word: Word) -> Word:
        if not (candidates := matches.get(_key(word))):
            return word._replace(starts_phrase=None, lemma=normalize(word.lemma).text)
        entry = next((it for it in candidates if it.reading == word.reading), candidates[0])
        return entry._replace(reading=word.reading or entry.reading, space_before=word.space_before)

    return [Batch(list(map(matched, batch.words)), batch.sentences) for batch in batches]


def _key(word: Word) -> tuple[str, ...]:
    return normalize(word.surface).text, word.pos, word.conjugation_type, word.conjugation_form

"""Moving between a dictionary's entries and a corpus's words."""

from __future__ import annotations

from hiragana_ma.convert.dictionary import word_of
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.text.normalize import normalize
from hiragana_ma.unidic import Feature


def labels_of(feature: Feature) -> Word:
    """The entry as normalized labelled text would have it."""
    return word_of(normalize(feature.orth).text, feature)


def feature_of(word: Word) -> Feature:
    """An entry for a word that the dictionary lacks."""
    levels = [*word.pos.split("-"), "*", "*", "*"][:4]
    reading, said = word.reading or "*", word.pronunciation or word.reading or "*"
    base_reading = word.lemma_reading if word.conjugation_type else reading
    return Feature(*levels)._replace(
        cType=word.conjugation_type or "*",
        cForm=word.conjugation_form or "*",
        lForm=word.lemma_reading or reading,
        lemma=word.lemma or word.surface,
        orth=word.surface,
        orthBase=word.base_form or word.surface,
        pron=said,
        pronBase=base_reading if word.conjugation_type else said,
        goshu=word.origin or "*",
        kana=reading,
        kanaBase=base_reading,
        form=reading,
        formBase=base_reading,
    )

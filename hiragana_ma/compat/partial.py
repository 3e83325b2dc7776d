"""The input of MeCab's -p: each line is a stretch of the sentence, or a word with a tab and its features."""

from __future__ import annotations

import csv
from collections.abc import Iterable

from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.unidic import Feature, blank_if_unset, without_gloss

END_OF_SENTENCE = "EOS"


def parse_partial(lines: Iterable[str]) -> tuple[str, Constraints]:
    text, words, boundaries = "", [], []
    for line in lines:
        surface, tab, features = line.partition("\t")
        start, text = len(text), text + surface
        boundaries.append(len(text))
        if tab:
            fields = next(csv.reader([features[: csv.field_size_limit()]]), [])
            it = Feature(*fields[: len(Feature._fields)])
            labels = map(blank_if_unset, (without_gloss(it.lemma), it.kana, it.cForm))
            words.append(FixedWord(start, len(text), "-".join(it[:4]).rstrip("*-"), *labels))
    return text, Constraints(words, boundaries)

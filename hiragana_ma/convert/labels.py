"""One label a character, as sequence taggers learn them."""

from __future__ import annotations

from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.unidic import first_levels

OUTSIDE = "O"


def character_labels(sentence: Sentence, levels: int = 1) -> list[str]:
    """B-POS for each word's first character, I-POS for its others, and O for whitespace.

    `levels` is how many levels of the part of speech to keep: 1 gives B-助詞, and 2 B-助詞-係助詞.
    """
    labels = [OUTSIDE] * len(sentence.text)
    for word, (start, end) in zip(sentence.words, sentence.spans(), strict=True):
        pos = first_levels(word.pos, levels)
        labels[start:end] = [f"B-{pos}"] + [f"I-{pos}"] * (end - start - 1)
    return labels

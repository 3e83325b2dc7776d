"""Labelled sentences, written out in a stage's scripts, as a network's examples."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from functools import lru_cache
from random import Random

import numpy as np

from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus import Sentence
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.errors import InputError
from hiragana_ma.neural.examples import Examples, labels_of_words
from hiragana_ma.text.characters import code_points
from hiragana_ma.text.normalize import normalize
from hiragana_ma.unidic import first_levels


def draw_scripts(scripts: Mapping[str, float], seed: str, count: int) -> list[str]:
    return Random(seed).choices(list(scripts), list(scripts.values()), k=count)


def encode(scripts: Mapping[str, float], pos_levels: int, batch: Batch) -> Examples:
    """One example for each sentence. It is empty if the sentence has a word that its script can't write."""
    sentences = list(map(Sentence.from_words, batch.words_by_sentence()))
    drawn = draw_scripts(scripts, sentences[0].text, len(sentences))
    surfaces, parts_of_speech, lengths = [], [], array("q")
    for sentence, script in zip(sentences, drawn, strict=True):
        try:
            words = rewrite(sentence, script).words
        except UnreadableError:
            words = ()
        written = [normalized(word.surface) for word in words]
        surfaces += written
        parts_of_speech += [word.pos for word in words]
        lengths.append(sum(map(len, written)))
    if "" in parts_of_speech:
        raise InputError(f"the word {surfaces[parts_of_speech.index('')]} has no part of speech to learn")
    tag_of = {pos: first_levels(pos, pos_levels) for pos in set(parts_of_speech)}
    tags = sorted(set(tag_of.values()))
    number_of = {pos: tags.index(tag) for pos, tag in tag_of.items()}
    numbers = np.array([number_of[pos] for pos in parts_of_speech], np.uint16)
    labels = labels_of_words(numbers, np.fromiter(map(len, surfaces), np.int64))
    return Examples(code_points("".join(surfaces)), labels, np.array(lengths), tags)


@lru_cache(2**17)
def normalized(surface: str) -> str:
    return normalize(surface).text

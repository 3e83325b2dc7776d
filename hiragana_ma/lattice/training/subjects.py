"""Vectors that say how well a word suits the subject of its sentence, for choosing among homophones.

They are trained as a continuous bag of words, by noise-contrastive estimation. So a word's vector times its
context's is the log of how much likelier it is there than anywhere.
"""

from __future__ import annotations

import numpy as np

from hiragana_ma.jit import fast_kernel
from hiragana_ma.lattice.tables import LINE_EDGE, SUBJECT_REACH, SUBJECT_SIZE, SUBJECT_UNIT, Array
from hiragana_ma.lattice.training.settings import Settings

_PASSES = 3
_NOISE = 3  # words drawn at random, for each real one
_RATE = 0.06
_COMMON_SHARE = 1e-4  # a word above this is predicted less often than it comes


def train_subject_vectors(lexemes: Array, settings: Settings, random: np.random.Generator) -> Array:
    """[lexeme, as a context or as a word, SUBJECT_SIZE] for the commonest, from the running text."""
    text = lexemes[(lexemes >= 0) & (lexemes < settings.subject_words)]
    vectors = np.zeros((text.max() + 1, 2, SUBJECT_SIZE), np.float32)
    vectors[:, 0] = random.normal(0, 0.1, (len(vectors), SUBJECT_SIZE))
    ends = np.flatnonzero(text == LINE_EDGE)
    starts = np.concatenate([[0], ends[:-1] + 1])
    chances = np.sqrt(_COMMON_SHARE * len(text) / np.maximum(np.bincount(text), 1)).astype(np.float32)
    chances[LINE_EDGE] = 0
    for number in range(_PASSES):
        is_predicted = random.random(len(text), np.float32) < chances[text]
        noise, order = random.permutation(text[is_predicted]), random.permutation(len(ends))
        rates = _RATE * (1 - np.array([number, number + 1]) / _PASSES)
        _learn(vectors, text, is_predicted, starts[order], ends[order], noise, *rates)
    vectors[LINE_EDGE] = 0
    vectors[:, 1] *= settings.subject_weight
    return np.asarray(np.rint(vectors * SUBJECT_UNIT).clip(-127, 127), np.int8)


@fast_kernel
def _learn(
    vectors: Array,
    text: Array,
    is_predicted: Array,
    starts: Array,
    ends: Array,
    noise: Array,
    first_rate: float,
    last_rate: float,
) -> None:
    context, change = np.zeros(SUBJECT_SIZE, np.float32), np.zeros(SUBJECT_SIZE, np.float32)
    drawn = 0
    for line in range(len(starts)):
        rate = first_rate + (last_rate - first_rate) * line / len(starts)
        for at in range(starts[line], ends[line]):
            first, last = max(starts[line], at - SUBJECT_REACH), min(ends[line], at + SUBJECT_REACH + 1)
            if not is_predicted[at] or last - first < 2:
                continue
            scale = np.float32(1 / np.sqrt(last - first - 1))
            context[:] = change[:] = 0
            for other in range(first, last):
                for i in range(SUBJECT_SIZE * (other != at)):
                    context[i] += scale * vectors[text[other], 0, i]
            for draw in range(_NOISE + 1):
                word, drawn = vectors[noise[drawn % len(noise)] if draw else text[at], 1], drawn + 1
                odds = np.float32(0)
                for i in range(SUBJECT_SIZE):
                    odds += word[i] * context[i]
                step = np.float32(rate * ((draw == 0) - 1 / (1 + _NOISE * np.exp(-odds))))
                for i in range(SUBJECT_SIZE):
                    change[i] += step * word[i]
                    word[i] += step * context[i]
            for other in range(first, last):
                for i in range(SUBJECT_SIZE * (other != at)):
                    vectors[text[other], 0, i] += scale * change[i]

"""The best labels of each sentence under a constrained CRF."""

from __future__ import annotations

import numpy as np

from hiragana_ma.jit import kernel
from hiragana_ma.neural.examples import Array


@kernel
def best_labels(
    emissions: Array, start: Array, transitions: Array, end: Array, lengths: Array, forced: Array
) -> Array:
    """(time, sentence) labels for (time, sentence, label) scores. A word begins wherever `forced` is true.

    Ties go to the lower label. An odd label is only ever reached from its own tag, whatever the scores.
    """
    time_count, sentence_count, label_count = emissions.shape
    tag_count = label_count // 2
    labels = np.zeros((time_count, sentence_count), np.int64)
    scores = np.empty((time_count, label_count), np.float32)
    into_beginnings = np.ascontiguousarray(transitions[:, ::2])
    beginnings = np.empty(tag_count, np.float32)
    for sentence in range(sentence_count):
        length = lengths[sentence]
        for label in range(label_count):
            scores[0, label] = start[label] + emissions[0, sentence, label]
        for time in range(1, length):
            before, here = scores[time - 1], emissions[time, sentence]
            beginnings[:] = -np.inf
            for label in range(label_count):
                score = before[label]
                for tag in range(tag_count):
                    offer = score + into_beginnings[label, tag]
                    beginnings[tag] = offer if offer > beginnings[tag] else beginnings[tag]
            for tag in range(tag_count):
                begin, inside = 2 * tag, 2 * tag + 1
                going_on = max(
                    before[begin] + transitions[begin, inside], before[inside] + transitions[inside, inside]
                )
                scores[time, begin] = beginnings[tag] + here[begin]
                scores[time, inside] = -np.inf if forced[time, sentence] else going_on + here[inside]
        # Finding each step again on the way back is cheaper than noting every label's on the way out.
        first, stop, onward = 0, label_count, end
        for time in range(length - 1, -1, -1):
            best = first
            for label in range(first, stop):
                if scores[time, label] + onward[label] > scores[time, best] + onward[best]:
                    best = label
            labels[time, sentence] = best
            first, stop = (best - 1, best + 1) if best % 2 else (0, label_count)
            onward = transitions[:, best]
    return labels

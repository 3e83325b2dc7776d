"""Tagging with a trained Bi-LSTM-CRF, as Numba kernels.

torch spends a millisecond on calls alone for each sentence, which is twice what all of this takes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from hiragana_ma.jit import fused, inlined, kernel
from hiragana_ma.neural.examples import Array
from hiragana_ma.text.characters import to_hiragana

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# Both kana share their n-grams, so what is learned of a word in one serves the other.
_SOUNDS = np.array([ord(to_hiragana(chr(code))) for code in range(0x3100)], np.uint32)
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3001)])

# The continued fraction of tanh, cut at its ninth term, is within 0.00001 of it up to this limit.
_TANH_LIMIT = np.float32(6.3)
_TANH_ABOVE = np.array([1, 990, 135135, 4729725, 34459425], np.float32)
_TANH_BELOW = np.array([45, 13860, 945945, 16216200, 34459425], np.float32)
_HALF = np.float32(0.5)


class Links(NamedTuple):
    """The CRF's scores. Label 2t begins a word of tag t, and 2t + 1 goes on with it."""

    start: Array
    transitions: Array  # (label, next label)
    end: Array
    onward: Array  # (label, tag of the next word)
    leads: Array  # (label, rival): the most that the rival gains on it by going on to a new word

    @classmethod
    def of(cls, start: Array, transitions: Array, end: Array) -> Links:
        onward = np.ascontiguousarray(transitions[:, ::2])
        return cls(start, transitions, end, onward, np.array([(onward - row).max(1) for row in onward]))


class Weights(NamedTuple):
    """Each matrix has a row for each of its inputs."""

    row_of_code: Array  # in `characters`. Its last item is for all higher codes.
    characters: Array
    ngrams: Array
    longest_ngram: int
    inputs: Array  # (layer, direction, input, gate), with zeros past a layer's own inputs
    recurrent: Array  # (layer, direction, unit, gate), the gates in torch's order
    biases: Array  # (layer, direction, gate)
    output: Array
    output_bias: Array
    links: Links


@kernel
def ngram_rows(codes: Array, longest: int, row_count: int) -> Array:
    """The hashed rows of the n-grams of 2 to `longest` characters that start at each place.

    `codes` is (time, sentence), and the result (longest - 1 + time, sentence, longest - 1): it begins
    with the n-grams that start before the sentence does. The hash is part of the model format.
    """
    margin = longest - 1
    rows = np.empty((margin + len(codes), codes.shape[1], margin), np.int64)
    for first in range(-margin, len(codes)):
        for sentence in range(codes.shape[1]):
            running = np.uint64(0)
            for extra in range(longest):
                code = codes[first + extra, sentence] if 0 <= first + extra < len(codes) else 0
                running = (
                    running ^ np.uint64((_SOUNDS[code] if code < len(_SOUNDS) else code) + 1)
                ) * _MULTIPLIER
                if extra:
                    rows[margin + first, sentence, extra - 1] = (running >> np.uint64(32)) % np.uint64(
                        row_count
                    )
    return rows


@kernel
def find_words(weights: Weights, text: tuple[Array, Array]) -> Array:
    """The words' starts, ends and tags as three rows, from a text's codes and its sentences' ends.

    Whitespace is no input to the network, and only ends a word.
    """
    codes, sentence_ends = text
    words = np.empty((3, len(codes)), np.int32)
    count = start = 0
    for end in sentence_ends:
        places, own, forced = without_spaces(codes, start, end)
        start = end
        if not len(own):
            continue
        scores = emissions(weights, own)
        labels = best_labels(scores, weights.links, forced)
        for time in range(len(own)):
            if labels[time] % 2 == 0:
                words[0, count], words[2, count] = places[time], labels[time] // 2
                count += 1
            words[1, count - 1] = places[time] + 1
    return words[:, :count]


@kernel
def without_spaces(codes: Array, start: int, end: int) -> tuple[Array, Array, Array]:
    """The places and codes of a sentence's other characters, and whether each must begin a word."""
    places, own = np.empty(end - start, np.int64), np.empty(end - start, np.int64)
    forced, length = np.empty(end - start, np.bool_), 0
    for place in range(start, end):
        if codes[place] >= len(_IS_SPACE) or not _IS_SPACE[codes[place]]:
            places[length], own[length] = place, codes[place]
            forced[length] = length == 0 or places[length - 1] < place - 1
            length += 1
    return places[:length], own[:length], forced[:length]


@kernel
def emissions(weights: Weights, codes: Array) -> Array:
    """One sentence's scores of (time, label): what `BiLstmCrf.emissions` gives."""
    units = weights.recurrent.shape[2]
    rows = ngram_rows(codes.reshape((len(codes), 1)), weights.longest_ngram, len(weights.ngrams))
    ahead, behind = _embed(weights, codes, rows, 0), _embed(weights, codes, rows, 1)
    for layer in range(len(weights.inputs)):
        states = np.empty((len(codes), 2 * units), np.float32)
        for direction in range(2):
            inputs = behind if direction else ahead
            gates = affine(inputs, weights.inputs[layer, direction], weights.biases[layer, direction])
            recur(gates, weights.recurrent[layer, direction], direction, states)
        ahead = behind = states
    return affine(ahead, weights.output, weights.output_bias)


@kernel
def best_labels(scores: Array, links: Links, forced: Array) -> Array:
    """Viterbi's search, which uses up the (time, label) `scores`. A word begins wherever `forced` is true.

    Ties go to the lower label. An odd label is only ever reached from its own tag, whatever the scores.
    """
    label_count, transitions = scores.shape[1], links.transitions
    offers = np.empty(label_count // 2, np.float32)
    for label in range(label_count):
        scores[0, label] = -np.inf if label % 2 else scores[0, label] + links.start[label]
    for time in range(1, len(scores)):
        before, here = scores[time - 1], scores[time]
        _best_offers(before, links, offers)
        for begin in range(0, label_count, 2):
            inside = begin + 1
            going_on = max(
                before[begin] + transitions[begin, inside], before[inside] + transitions[inside, inside]
            )
            here[begin] += offers[begin // 2]
            here[inside] = -np.inf if forced[time] else here[inside] + going_on
    # Finding each step again on the way back is cheaper than noting every label's on the way out.
    labels = np.empty(len(scores), np.int64)
    first, stop, onward = 0, label_count, links.end
    for time in range(len(scores) - 1, -1, -1):
        best = first
        for label in range(first, stop):
            if scores[time, label] + onward[label] > scores[time, best] + onward[best]:
                best = label
        labels[time] = best
        first, stop = (best - 1, best + 1) if best % 2 else (0, label_count)
        onward = transitions[:, best]
    return labels


@inlined
def _best_offers(before: Array, links: Links, offers: Array) -> None:
    """For each tag, the best score with which a word of it can begin. Few labels are worth asking."""
    leader = 0
    for label in range(len(before)):
        leader = label if before[label] > before[leader] else leader
    for tag in range(len(offers)):
        offers[tag] = before[leader] + links.onward[leader, tag]
    for label in range(len(before)):
        if before[label] + links.leads[leader, label] > before[leader]:
            for tag in range(len(offers)):
                offers[tag] = max(offers[tag], before[label] + links.onward[label, tag])


@kernel
def _embed(weights: Weights, codes: Array, rows: Array, ending: int) -> Array:
    """Each character with the n-grams that start at it, or with those that end at it."""
    own, width, kinds = weights.characters.shape[1], weights.ngrams.shape[1], weights.longest_ngram - 1
    inputs = np.empty((len(codes), own + kinds * width), np.float32)
    for time in range(len(codes)):
        row = weights.row_of_code[min(codes[time], len(weights.row_of_code) - 1)]
        for column in range(own):
            inputs[time, column] = weights.characters[row, column]
        for kind in range(kinds):
            row = rows[kinds + time - ending * (kind + 1), 0, kind]
            for column in range(width):
                inputs[time, own + kind * width + column] = weights.ngrams[row, column]
    return inputs


@kernel
def affine(inputs: Array, matrix: Array, bias: Array) -> Array:
    sums = np.empty((len(inputs), len(bias)), np.float32)
    for time in range(len(inputs)):
        for column in range(len(bias)):
            sums[time, column] = bias[column]
    # A few rows of the matrix at a time, which then stay in the nearest cache for the whole sentence.
    for row in range(0, inputs.shape[1], 8):
        for time in range(len(inputs)):
            _add_rows(inputs[time], matrix, row, sums[time])
    return sums


@kernel
def recur(gates: Array, matrix: Array, direction: int, states: Array) -> None:
    """One direction of an LSTM, from its inputs' part of the gates into its half of `states`."""
    units = len(matrix)
    hidden, cell = np.zeros(units, np.float32), np.zeros(units, np.float32)
    for step in range(len(gates)):
        time = len(gates) - 1 - step if direction else step
        sums = gates[time]
        for row in range(0, units, 8):
            _add_rows(hidden, matrix, row, sums)
        admit, keep, offer, show = sums[:units], sums[units:], sums[2 * units :], sums[3 * units :]
        for unit in range(units):
            cell[unit] = _sigmoid(keep[unit]) * cell[unit] + _sigmoid(admit[unit]) * _tanh(offer[unit])
        half = states[time, direction * units :]
        for unit in range(units):
            hidden[unit] = half[unit] = _sigmoid(show[unit]) * _tanh(cell[unit])


@fused
def _add_rows(x: Array, matrix: Array, first: int, sums: Array) -> None:
    """Add the share of up to eight inputs to `x @ matrix`. Together they cost one load and store of a sum."""
    if first + 8 > len(x):
        for row in range(first, len(x)):
            for n in range(len(sums)):
                sums[n] += x[row] * matrix[row, n]
        return
    x, m = x[first:], matrix[first:]
    x0, x1, x2, x3, x4, x5, x6, x7 = x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
    for n in range(len(sums)):
        low = (x0 * m[0, n] + x1 * m[1, n]) + (x2 * m[2, n] + x3 * m[3, n])
        high = (x4 * m[4, n] + x5 * m[5, n]) + (x6 * m[6, n] + x7 * m[7, n])
        sums[n] += low + high


@fused
def _tanh(x: np.float32) -> np.float32:
    """Unlike the C library's, it vectorizes."""
    x = max(min(x, _TANH_LIMIT), -_TANH_LIMIT)
    square, above, below = x * x, _TANH_ABOVE[0], _TANH_BELOW[0]
    for power in range(1, len(_TANH_ABOVE)):
        above, below = above * square + _TANH_ABOVE[power], below * square + _TANH_BELOW[power]
    return x * above / below


@inlined
def _sigmoid(x: np.float32) -> np.float32:
    return _HALF + _HALF * _tanh(_HALF * x)

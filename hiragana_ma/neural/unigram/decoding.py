"""From what five independent heads say of each character to words with valid tags."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from hiragana_ma.jit import inlined, kernel
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.unigram.tags import BEGIN, END, INSIDE, Heads
from hiragana_ma.text.characters import code_points

# In nats: enough to prefer any plausible tag whose conjugation can be undone.
_WRONG_ENDING = 4.0


class Choices(NamedTuple):
    """The tags that a word may get: those that training met whole."""

    tags: Array  # [choice] its place in the vocabulary
    columns: Array  # [choice, layer] of its classes among all the heads' scores
    endings: Array  # [choice, character] of its conjugation, from the last character; 0 past the first
    head_starts: Array  # [head], and then the end of the last

    @classmethod
    def of(cls, heads: Heads) -> Choices:
        pairs = {(i, it.ending[::-1]) for i, tag in heads.whole_tags.items() for it in (tag, tag.in_kana)}
        numbers, endings = zip(*sorted(pairs), strict=True)
        tags, starts = np.array(numbers, np.int64), np.cumsum([0, *heads.sizes])
        width = max(map(len, endings)) + 1
        padded = code_points("".join([ending.ljust(width, "\0") for ending in endings]))
        return cls(tags, heads.classes[tags] + starts[1:-1], padded.reshape(-1, width), starts)


@kernel
def decode(scores: Array, codes: Array, forced: Array, choices: Choices) -> Array:
    """Rows of the words' starts, ends, tags, and whether any head would rather have had it otherwise.

    A word begins wherever `forced` is true, as it must be for the first character.
    """
    starts = choices.head_starts
    favourites = np.empty((len(scores), len(starts) - 1), np.int64)
    for time in range(len(scores)):
        for head in range(len(starts) - 1):
            favourites[time, head] = starts[head] + scores[time, starts[head] : starts[head + 1]].argmax()
    places = _best_places(scores, forced)
    words = np.empty((4, len(scores)), np.int32)
    count = start = 0
    for end in range(1, len(scores) + 1):
        if end < len(scores) and places[end] != BEGIN:
            continue
        choice = _best_choice(scores[start:end].sum(0), codes[start:end], choices)
        is_disputed = False
        for time in range(start, end):
            is_disputed |= favourites[time, 0] != places[time]
            for layer, column in enumerate(choices.columns[choice]):
                is_disputed |= favourites[time, 1 + layer] != column
        words[:, count] = start, end, choices.tags[choice], int(is_disputed)
        count, start = count + 1, end
    return words[:, :count]


@kernel
def _best_places(scores: Array, forced: Array) -> Array:
    """The likeliest sequence in which every word of several characters has its end."""
    totals = np.full((len(scores), 3), -np.inf)
    totals[0, BEGIN] = 0
    for time in range(1, len(scores)):
        before, here = totals[time - 1], totals[time]
        here[BEGIN] = max(before[BEGIN], before[END]) + scores[time, BEGIN]
        if not forced[time]:
            for place in (INSIDE, END):
                here[place] = max(before[BEGIN], before[INSIDE]) + scores[time, place]
    places = np.empty(len(scores), np.int64)
    following = BEGIN
    for time in range(len(scores) - 1, -1, -1):
        other = END if following == BEGIN else INSIDE
        places[time] = following = other if totals[time, other] > totals[time, BEGIN] else BEGIN
    return places


@inlined
def _best_choice(summed: Array, word: Array, choices: Choices) -> int:
    """Scores serve as log probabilities here, since what they lack is the same for every choice."""
    best, top = 0, -np.inf
    for choice in range(len(choices.tags)):
        score = 0.0
        for layer in range(choices.columns.shape[1]):
            score += summed[choices.columns[choice, layer]] / len(word)
        if score > top:
            score -= _WRONG_ENDING * (not _ends_with(word, choices.endings[choice]))
            if score > top:
                best, top = choice, score
    return best


@inlined
def _ends_with(word: Array, reversed_ending: Array) -> bool:
    matched = 0
    while matched < len(word) and 0 != reversed_ending[matched] == word[len(word) - 1 - matched]:
        matched += 1
    return bool(reversed_ending[matched] == 0)

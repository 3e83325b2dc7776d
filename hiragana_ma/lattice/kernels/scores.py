"""The parts of a path's score. The features are part of the model format."""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel, prefetch
from hiragana_ma.lattice.kernels.hashing import i64, mix, pair_bonus, slot, u32, u64
from hiragana_ma.lattice.kernels.lines import CERTAIN, broad_kind, sound_or_kind
from hiragana_ma.lattice.tables import (
    BUCKET_SIZE,
    CLASS,
    EDGE,
    FEW_KANJI,
    KANJI,
    KIND_COUNT,
    LEXEME,
    LINE_EDGE,
    SCORE_PER_COST,
    SPELLING_COST,
    WORD_COST,
    Array,
    Tables,
)

# Columns of a path's rows.
START, END, CANDIDATE, HABITS, NAME_START, SCORE = range(6)
# The best path that ends in one word with one topic, the topic being its last content word's lexeme.
PATH = np.dtype(
    [(name, "i4") for name in ("score", "word", "topic", "candidate", "start")]
    + [("previous", "i2"), ("habits", "i2")],
    align=True,
)
NO_SCORE = -(2**30)


@inlined
def spelling_features(tables: Tables, line: Array, start: int, end: int, word: int) -> Any:
    """The features that a word in kanji doesn't share with the same word in kana."""
    first, size = line[u32(start)], len(tables.weights)
    in_kanji = broad_kind(first) == KANJI
    return (
        slot(mix(7, word, first.kind << 1 | (first.style >= FEW_KANJI)), size),
        slot(mix(8, word, line[u32(start - 1)].sound << 1 | in_kanji), size),
        slot(mix(9, word, line[u32(end)].sound << 1 | in_kanji), size),
    )


@inlined
def word_features(tables: Tables, line: Array, start: int, end: int, candidate: int) -> Any:
    """The perceptron's features of a word in its place."""
    word, unknown = u32(tables.candidate_words[u32(candidate)]), is_unknown(tables, candidate)
    word_class, size = tables.words[word, CLASS], len(tables.weights)
    before, first, last, after = line[u32(start - 1)], line[u32(start)], line[u32(end - 1)], line[u32(end)]
    spaces = first.spaces_near << 2 | first.after_space << 1 | after.after_space
    shape = min(end - start, 12) << 1 | unknown
    return (
        slot(mix(5, min(max(after.odds + 128, 0), 256) >> 3, last.style), size),
        slot(mix(6, shape, first.kind << 8 | last.kind << 4 | first.style), size),
        slot(mix(10, word_class, spaces << 12 | before.kind << 8 | first.kind << 4 | after.kind), size),
        slot(mix(11, word_class, after.sound << 16 | line[u32(end + 1)].sound), size),
        slot(mix(12, word_class, line[u32(start - 2)].sound << 16 | before.sound), size),
        *spelling_features(tables, line, start, end, word),
    )


@inlined
def link_features(tables: Tables, previous: int, word: int) -> Any:
    """The perceptron's features of two words in a row."""
    previous_class, word_class = tables.words[u32(previous), CLASS], tables.words[u32(word), CLASS]
    size = len(tables.weights)
    return (
        slot(mix(13, previous_class, word_class), size),
        slot(mix(14, previous, word_class), size),
        slot(mix(15, previous_class, word), size),
    )


@inlined
def correction(tables: Tables, features: Any) -> int:
    """What the perceptron adds to the counted statistics."""
    total = 0
    for feature in features:
        total += tables.weights[feature]
    return total


@inlined
def span_score(tables: Tables, line: Array, start: int, end: int, unknown: bool) -> int:
    """The evidence of the characters alone."""
    score = 0 if line[end].odds == CERTAIN else max(line[end].odds, -255)
    if unknown:
        previous = EDGE
        for i in range(start, end + 1):
            sound = EDGE if i == end else sound_or_kind(line[i])
            score -= SCORE_PER_COST * tables.unknown_costs[previous, sound]
            previous = sound
    return score


@inlined
def candidate_score(tables: Tables, candidate: int, style: int) -> int:
    costs = tables.candidate_costs
    return -SCORE_PER_COST * (costs[candidate, WORD_COST] + costs[candidate, SPELLING_COST + style])


@inlined
def link_score(tables: Tables, previous: int, topic: int, word: int) -> int:
    """What the language model says of a word in its context."""
    words, pairs = tables.words, tables.pair_bonuses
    before, lexeme = u32(previous), words[word, LEXEME]
    cost = tables.backoff_costs[before]
    cost += tables.transition_costs[u32(words[before, CLASS]), u32(words[word, CLASS])]
    bonus = pair_bonus(pairs, before, word)
    if lexeme >= 0 and words[before, LEXEME] < 0:
        bonus += pair_bonus(pairs, len(words) + topic, lexeme)
    return SCORE_PER_COST * (bonus - i64(cost))


@inlined
def corrected_link_score(tables: Tables, previous: int, topic: int, word: int) -> int:
    features = link_features(tables, previous, word)
    return link_score(tables, previous, topic, word) + correction(tables, features)


@inlined
def prefetch_pairs(tables: Tables, previous: int, topic: int, word: int) -> None:
    """The pair table is too large for the caches, and waiting for it would be most of the work."""
    words, pairs = tables.words, tables.pair_bonuses
    prefetch(pairs, slot(mix(0, previous, word), len(pairs)) * u64(BUCKET_SIZE))
    lexeme = words[word, LEXEME]
    if lexeme >= 0 and words[u32(previous), LEXEME] < 0:
        prefetch(pairs, slot(mix(0, len(words) + topic, lexeme), len(pairs)) * u64(BUCKET_SIZE))


@inlined
def is_unknown(tables: Tables, candidate: int) -> bool:
    return bool(candidate < tables.trie_nodes[KIND_COUNT, 1])


@inlined
def topic_after(tables: Tables, topic: int, word: int) -> int:
    lexeme: int = tables.words[word, LEXEME]
    return lexeme if lexeme >= 0 else topic


@kernel
def path_score(tables: Tables, line: Array, path: Array) -> int:
    """The score of any path through a whole line, given as `search_line` gives it."""
    score, previous, topic = 0, LINE_EDGE, LINE_EDGE
    for row in range(len(path)):
        start, end, candidate = path[row, START], path[row, END], path[row, CANDIDATE]
        word, unknown = tables.candidate_words[candidate], is_unknown(tables, candidate)
        score += span_score(tables, line, start, end, unknown)
        score += candidate_score(tables, candidate, line[start].style)
        score += correction(tables, word_features(tables, line, start, end, candidate))
        score += corrected_link_score(tables, previous, topic, word)
        previous, topic = word, topic_after(tables, topic, word)
    return score + corrected_link_score(tables, previous, topic, LINE_EDGE)

"""Choosing among a path's homophones by the subject of its line."""

from __future__ import annotations

import numpy as np

from hiragana_ma.jit import inlined
from hiragana_ma.lattice.kernels.hashing import i64, u32
from hiragana_ma.lattice.kernels.scores import (
    CANDIDATE,
    END,
    NO_SCORE,
    SCORE,
    START,
    candidate_score,
    corrected_link_score,
    correction,
    is_unknown,
    topic_after,
    word_features,
)
from hiragana_ma.lattice.tables import (
    COST_PER_NAT,
    DIGIT,
    LEXEME,
    LINE_EDGE,
    SCORE_PER_COST,
    SUBJECT_REACH,
    SUBJECT_SIZE,
    SUBJECT_UNIT,
    SYMBOL,
    Array,
    Tables,
)

# The most that the words after a homophone are expected to make up for.
HOMOPHONE_SLACK = 3 * SCORE_PER_COST * COST_PER_NAT


@inlined
def _lexeme_of(tables: Tables, candidate: int) -> int:
    return i64(tables.words[u32(tables.candidate_words[candidate]), LEXEME])


@inlined
def subject_score(tables: Tables, candidate: int, subject: Array) -> float:
    lexeme, total = _lexeme_of(tables, candidate), 0
    if 0 <= lexeme < len(tables.subjects):
        for i in range(SUBJECT_SIZE):
            total += np.int32(tables.subjects[lexeme, 1, i]) * subject[i]
    return total * (SCORE_PER_COST * COST_PER_NAT / SUBJECT_UNIT**2)


@inlined
def _score_in_place(tables: Tables, line: Array, path: Array, row: int, candidate: int) -> int:
    """All of a path's score that depends on which content word a row has."""
    start, end, word = path[row, START], path[row, END], tables.candidate_words[candidate]
    previous = topic = LINE_EDGE
    for earlier in range(max(row - SUBJECT_REACH, 0), row):
        previous = tables.candidate_words[path[earlier, CANDIDATE]]
        topic = topic_after(tables, topic, previous)
    score = candidate_score(tables, candidate, line[start].style)
    score += correction(tables, word_features(tables, line, start, end, candidate))
    for later in range(row + 1, min(row + SUBJECT_REACH, len(path) + 2)):
        score += corrected_link_score(tables, previous, topic, word)
        if later > row + 1 and tables.words[word, LEXEME] >= 0:
            break
        previous, topic = word, topic_after(tables, topic, word)
        word = tables.candidate_words[path[later, CANDIDATE]] if later < len(path) else LINE_EDGE
    return score


@inlined
def sum_subjects(tables: Tables, line: Array, path: Array, sums: Array) -> None:
    """Running sums of the vectors, and last of their number. They may wrap, as only differences are used."""
    for i in range(SUBJECT_SIZE + 1):
        sums[0, i] = 0
    for row in range(len(path)):
        lexeme = _lexeme_of(tables, path[row, CANDIDATE])
        # Marks and numbers say nothing of a subject.
        has_vector = 0 <= lexeme < len(tables.subjects) and not DIGIT <= line[path[row, START]].kind <= SYMBOL
        for i in range(SUBJECT_SIZE):
            sums[row + 1, i] = sums[row, i] + tables.subjects[lexeme * has_vector, 0, i]
        sums[row + 1, SUBJECT_SIZE] = sums[row, SUBJECT_SIZE] + has_vector


@inlined
def subject_around(sums: Array, row: int, subject: Array) -> float:
    """Set the sum of the vectors near a row, and give what to scale it by."""
    first, last = max(row - 2 * SUBJECT_REACH, 0), min(row + 2 * SUBJECT_REACH + 1, len(sums) - 1)
    for i in range(SUBJECT_SIZE):
        subject[i] = sums[last, i] - sums[first, i] - (sums[row + 1, i] - sums[row, i])
    count = sums[last, SUBJECT_SIZE] - sums[first, SUBJECT_SIZE] - 1
    return 1 / np.sqrt(max(count, 1))


@inlined
def are_homophones(tables: Tables, found: int, rival: int) -> bool:
    lexeme, other = _lexeme_of(tables, found), _lexeme_of(tables, rival)
    return lexeme >= 0 and other >= 0 and other != lexeme and not is_unknown(tables, rival)


@inlined
def choose_homophones(
    tables: Tables, line: Array, path: Array, paths: Array, first: int, sums: Array, subject: Array
) -> None:
    """Let a content word's rivals in the beam take its place, if the line's subject makes them better."""
    is_summed = False
    for row in range(len(path)):
        found, scale, own, best = path[row, CANDIDATE], 0.0, 0.0, NO_SCORE
        lexeme = _lexeme_of(tables, found)
        for rival in paths[path[row, END] - first]:
            if rival.score == NO_SCORE or lexeme < 0:
                break
            if rival.start != path[row, START] or not are_homophones(tables, found, rival.candidate):
                continue
            if not is_summed:
                sum_subjects(tables, line, path, sums)
                is_summed = True
            if not scale:
                scale = subject_around(sums, row, subject)
                own = subject_score(tables, found, subject)
            gain = int(scale * (subject_score(tables, rival.candidate, subject) - own))
            if gain > max(path[row, SCORE] - rival.score - HOMOPHONE_SLACK, 0):
                for candidate, bonus in ((i64(found), 0), (i64(rival.candidate), gain)):
                    score = bonus + _score_in_place(tables, line, path, row, candidate)
                    if score > best:
                        best, path[row, CANDIDATE] = score, candidate

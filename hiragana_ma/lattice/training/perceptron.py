"""An averaged structured perceptron that corrects the counted statistics, using the analyzer's own search.

It learns only what each corpus can be trusted for. From the teacher's boundaries it would learn the
teacher's faults, such as cutting unknown names to pieces, which counting alone smooths over.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hiragana_ma.jit import inlined, kernel
from hiragana_ma.lattice.kernels.hashing import i64
from hiragana_ma.lattice.kernels.lines import CHARACTER, PADDING, guess_boundaries, read_line
from hiragana_ma.lattice.kernels.scores import link_features, path_score, spelling_features, word_features
from hiragana_ma.lattice.kernels.search import search_line
from hiragana_ma.lattice.kernels.texts import WINDOW
from hiragana_ma.lattice.tables import LINE_EDGE, Array, Search, Tables
from hiragana_ma.lattice.training.scripts import LISTED
from hiragana_ma.lattice.training.settings import Settings
from hiragana_ma.lattice.training.writing import UNREACHABLE, Writer

# In the units of scores: the size of an update, and how far each right word must win by.
_STEP = 4
_LEAD = 80


@dataclass(frozen=True)
class Lesson:
    tokens: Array
    tables: Tables
    order: Array  # the lexicon's candidate for each candidate of the tables
    labels: Array  # [candidate] equal for two candidates that the corpus can't be trusted to tell apart
    has_boundaries: bool  # whether its word boundaries can be trusted too
    search: Search


def train_perceptron(
    writer: Writer, lessons: Sequence[Lesson], settings: Settings, random: np.random.Generator
) -> Array:
    runs = [_run(writer, lessons, settings, random) for _ in range(settings.runs)]
    return np.asarray(np.rint(settings.perceptron_weight * np.mean(runs, axis=0)), np.int16)


def _run(writer: Writer, lessons: Sequence[Lesson], settings: Settings, random: np.random.Generator) -> Array:
    """One perceptron's weights, averaged over its training."""
    weights, timed_updates = np.zeros(settings.features, np.int16), np.zeros(settings.features, np.int64)
    pages = []
    for lesson in lessons:
        places = np.append(np.argsort(lesson.order), UNREACHABLE)
        for page in writer.pages(np.tile(lesson.tokens, settings.passes), random, LISTED):
            pages.append((lesson, page, places[page.candidates]))
    time = 0
    for index in random.permutation(len(pages)):
        lesson, page, candidates = pages[index]
        time = _learn(
            lesson.tables._replace(weights=weights), lesson.search, page.codes, page.lengths, candidates,
            lesson.labels, lesson.has_boundaries, timed_updates, time,
        )  # fmt: skip
    return weights - timed_updates / max(time, 1)


@kernel
def _learn(
    tables: Tables,
    search: Search,
    codes: Array,
    lengths: Array,
    candidates: Array,
    labels: Array,
    has_boundaries: bool,
    timed_updates: Array,
    time: int,
) -> int:
    """Read a page, one tick of `time` to a line. Updates times their ticks are all that averaging needs."""
    buffer = np.zeros(len(codes) + 2 * PADDING, CHARACTER)
    tilts = np.empty((WINDOW, 2), np.int32)
    right = np.empty((WINDOW, 3), np.int32)
    offset = token = 0
    while offset < len(codes):
        line, offset = read_line(tables, codes, offset, buffer)
        stop, first_token, reachable = len(line) - PADDING, token, True
        while lengths[token]:
            token, reachable = token + 1, reachable and candidates[token] != UNREACHABLE
        count, token = token - first_token, token + 1
        if stop > WINDOW or not reachable:
            continue
        for position in range(stop):
            tilts[position, 0] = UNREACHABLE
        start = PADDING
        for i in range(count):
            end, candidate = start + lengths[first_token + i], candidates[first_token + i]
            right[i, 0], right[i, 1], right[i, 2] = start, end, candidate
            tilts[start, 0], tilts[start, 1] = candidate, -_LEAD
            start = end
        guess_boundaries(tables.boundary_weights, line)
        # Cast, or Numba would compile the search once more for these very values.
        context = i64(LINE_EDGE), i64(LINE_EDGE), i64(0)
        found = search_line(tables, search, line, i64(PADDING), stop, context, tilts)[0]
        target = _target(found, right[:count], labels, has_boundaries)
        missed = _tilted_words(target, tilts) - _tilted_words(found, tilts)
        lead = path_score(tables, line, target) - path_score(tables, line, found)
        # If the target was pruned rather than outscored, no change of weights would bring it back.
        if missed and lead <= _LEAD * missed:
            _update(tables, line, target, _STEP, has_boundaries, timed_updates, time)
            _update(tables, line, found, -_STEP, has_boundaries, timed_updates, time)
        time += 1
    return time


@inlined
def _tilted_words(path: Array, tilts: Array) -> int:
    count = 0
    for row in range(len(path)):
        count += tilts[path[row, 0], 0] == path[row, 2]
    return count


@kernel
def _target(found: Array, right: Array, labels: Array, has_boundaries: bool) -> Array:
    """The path nearest to the one found that agrees with all that the corpus vouches for."""
    target, others = (right.copy(), found) if has_boundaries else (found.copy(), right)
    other = 0
    for row in range(len(target)):
        while other < len(others) - 1 and others[other, 0] < target[row, 0]:
            other += 1
        same_place = others[other, 0] == target[row, 0] and others[other, 1] == target[row, 1]
        same_label = labels[others[other, 2]] == labels[target[row, 2]]
        if same_place and same_label == has_boundaries:
            target[row, 2] = others[other, 2]
    return target


@inlined
def _update(
    tables: Tables,
    line: Array,
    path: Array,
    change: int,
    has_boundaries: bool,
    timed_updates: Array,
    time: int,
) -> None:
    weights, previous = tables.weights, LINE_EDGE
    for row in range(len(path)):
        start, end, candidate = path[row, 0], path[row, 1], path[row, 2]
        word = tables.candidate_words[candidate]
        if has_boundaries:
            _nudge(
                weights,
                word_features(tables, line, start, end, candidate),
                change,
                timed_updates,
                time,
            )
            _nudge(weights, link_features(tables, previous, word), change, timed_updates, time)
        else:
            # How a kanji is read must not sway how kana are split.
            _nudge(
                weights,
                spelling_features(tables, line, start, end, word),
                change,
                timed_updates,
                time,
            )
        previous = word
    if has_boundaries:
        _nudge(weights, link_features(tables, previous, LINE_EDGE), change, timed_updates, time)


@inlined
def _nudge(weights: Array, features: tuple[int, ...], change: int, timed_updates: Array, time: int) -> None:
    for feature in features:
        weights[feature] += change
        timed_updates[feature] += change * time

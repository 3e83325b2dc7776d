"""What Python calls: the words of a whole text, and all the links of a line."""

from __future__ import annotations

import numpy as np

from hiragana_ma.jit import inlined, kernel, merged
from hiragana_ma.lattice.kernels.hashing import fingerprint, i64, mix, slot, u64
from hiragana_ma.lattice.kernels.homophones import are_homophones, subject_around, subject_score, sum_subjects
from hiragana_ma.lattice.kernels.lines import CHARACTER, PADDING, guess_boundaries, read_line
from hiragana_ma.lattice.kernels.scores import (
    CANDIDATE,
    END,
    HABITS,
    NAME_START,
    NO_SCORE,
    SCORE,
    START,
    corrected_link_score,
    topic_after,
)
from hiragana_ma.lattice.kernels.search import search_line
from hiragana_ma.lattice.kernels.spans import make_way_for_pinned
from hiragana_ma.lattice.tables import (
    CODE_POINT_BITS,
    COST_PER_NAT,
    HIRAGANA,
    KATAKANA,
    LINE_EDGE,
    SCORE_PER_COST,
    SUBJECT_SIZE,
    Array,
    Search,
    Tables,
)

WINDOW = 4096  # characters searched at once, which bounds the lattice's memory
WINDOW_OVERLAP = 128
HABIT_REACH = 300  # a rule that is used less than once in so many characters shows no habit
STRAIN_PER_LETTER = 4 * SCORE_PER_COST * COST_PER_NAT


@kernel
def find_words(tables: Tables, search: Search, candidate_entries: Array, codes: Array) -> Array:
    """The words of a text of any length, as rows: starts, ends and dictionary entries.

    A fourth row has each line's score so far. A fifth is there only if the text may repeat a name. It has
    the start of an unknown word in kana that might end with each word, or -1.
    """
    buffer = np.zeros(len(codes) + 2 * PADDING, CHARACTER)
    found = np.empty((5, len(codes)), np.int32)
    count = offset = i64(0)
    while offset < len(codes):
        line, offset = _next_line(tables, codes, offset, buffer)
        first, line_end = i64(PADDING), len(line) - PADDING
        word = topic = i64(LINE_EDGE)
        while first < line_end:
            stop = min(first + WINDOW, line_end)
            path = _search_with_habits(tables, search, line, first, stop, word, topic)[0]
            for row in range(len(path)):
                start, end, candidate = path[row, START], path[row, END], path[row, CANDIDATE]
                # Words near a window's end lacked their right context, so the next window has them.
                if row and stop < line_end and end > stop - WINDOW_OVERLAP:
                    break
                found[0, count], found[1, count] = line[start].offset, line[end - 1].offset + 1
                found[2, count], found[3, count] = candidate_entries[candidate], path[row, SCORE]
                name_start = path[row, NAME_START] or _start_if_strained(line, path, row)
                found[4, count] = line[name_start].offset if name_start else -1
                count, first, word = count + 1, end, tables.candidate_words[candidate]
                topic = topic_after(tables, topic, word)
    return found[: 4 + _repeats_a_core(codes, found[:, :count]), :count].copy()


@kernel
def find_links(tables: Tables, search: Search, codes: Array) -> Array:
    """Every plausible word of one line, after each path that it may follow, in the order of their ends.

    A row has the states before and after it, its score, start, end and candidate. State 0 begins the line.
    The last rows, which have no word, lead to the state that ends it.
    """
    line, _ = _next_line(tables, codes, i64(0), np.zeros(len(codes) + 2 * PADDING, CHARACTER))
    edge = i64(LINE_EDGE)
    path, paths, links, counts = _search_with_habits(
        tables, search, line, i64(PADDING), len(line) - PADDING, edge, edge
    )
    sums, subject = np.empty((len(path) + 1, SUBJECT_SIZE + 1), np.int16), np.empty(SUBJECT_SIZE, np.int16)
    if len(tables.subjects):
        sum_subjects(tables, line, path, sums)
    found, beam, done, count, row = np.zeros((counts.sum() + search.beam, 6), np.int32), search.beam, 0, 0, 0
    for at in range(len(paths)):
        row += path[row, END] < PADDING + at
        for link in links[done : done + counts[at]]:
            score = link.score - paths[link.start - PADDING, link.previous].score
            is_rival = link.start == path[row, START] and PADDING + at == path[row, END]
            if (
                is_rival
                and len(tables.subjects)
                and are_homophones(tables, path[row, CANDIDATE], link.candidate)
            ):
                scale = subject_around(sums, row, subject)
                own = subject_score(tables, path[row, CANDIDATE], subject)
                score += int(scale * (subject_score(tables, link.candidate, subject) - own))
            for i, it in enumerate(paths[at]):
                if it.score != NO_SCORE and it.word == link.word and it.topic == link.topic:
                    out, count = found[count], count + 1
                    out[0], out[1], out[2] = (
                        (link.start - PADDING) * beam + link.previous,
                        at * beam + i,
                        score,
                    )
                    out[3], out[4] = line[link.start].offset, line[PADDING + at - 1].offset + 1
                    out[5] = link.candidate
        done += counts[at]
    for i, it in enumerate(paths[-1]):
        if it.score != NO_SCORE:
            out, count = found[count], count + 1
            out[0], out[1] = (len(paths) - 1) * beam + i, len(paths) * beam
            out[2] = corrected_link_score(tables, it.word, it.topic, LINE_EDGE)
    return found[:count]


@merged
def _next_line(tables: Tables, codes: Array, start: int, buffer: Array) -> tuple[Array, int]:
    line, next_start = read_line(tables, codes, start, buffer)
    guess_boundaries(tables.boundary_weights, line)
    if len(tables.pins):
        make_way_for_pinned(tables, line)
    return line, next_start


@merged
def _search_with_habits(
    tables: Tables, search: Search, line: Array, first: int, stop: int, word: int, topic: int
) -> tuple[Array, Array, Array, Array]:
    no_tilts, habits = np.empty((0, 2), np.int32), i64(0)
    while True:
        found = search_line(tables, search, line, first, stop, (word, topic, habits), no_tilts)
        path, shown, uses = found[0], i64(0), 0
        for row in range(len(path)):
            shown, uses = shown | path[row, HABITS], uses + (path[row, HABITS] > 0)
        if habits or uses * HABIT_REACH < stop - first:
            return found
        habits = shown


@inlined
def _start_if_strained(line: Array, path: Array, row: int) -> int:
    """Where the word before starts, if the two are kana and as unlikely as pieces of a name are. Else 0."""
    if not row or not HIRAGANA <= line[path[row - 1, START]].kind == line[path[row, START]].kind <= KATAKANA:
        return 0
    start = path[row - 1, START]
    loss = (path[row - 2, SCORE] if row > 1 else 0) - path[row, SCORE]
    return start if loss > STRAIN_PER_LETTER * (path[row, END] - start) else 0


@kernel
def _repeats_a_core(codes: Array, found: Array) -> bool:
    """Whether the same three letters are in two of the places where a name might be."""
    seen, done = np.zeros(4 * found.shape[1] + 1, np.uint32), 0
    for word in range(found.shape[1]):
        if found[4, word] >= 0:
            for at in range(max(found[4, word], done), found[1, word] - 2):
                key = mix(0, codes[at] << CODE_POINT_BITS | codes[at + 1], codes[at + 2])
                place = slot(key, len(seen))
                while seen[place] and place + u64(1) < len(seen) and seen[place] != fingerprint(key) | 1:
                    place += u64(1)
                if seen[place]:
                    return True
                seen[place], done = fingerprint(key) | 1, at + 1
    return False

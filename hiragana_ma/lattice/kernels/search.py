"""The beam search through a line. Training and analysis both run it."""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel
from hiragana_ma.lattice.kernels.hashing import i64, u32
from hiragana_ma.lattice.kernels.homophones import choose_homophones
from hiragana_ma.lattice.kernels.scores import (
    CANDIDATE,
    END,
    HABITS,
    NAME_START,
    NO_SCORE,
    PATH,
    SCORE,
    START,
    candidate_score,
    corrected_link_score,
    correction,
    link_features,
    link_score,
    prefetch_pairs,
    span_score,
    topic_after,
    word_features,
)
from hiragana_ma.lattice.kernels.spans import BRANCH, MOST_BRANCHES, SPAN, SPANS_PER_START, add_spans
from hiragana_ma.lattice.tables import (
    COST_PER_NAT,
    HIRAGANA,
    KATAKANA,
    LEXEME,
    LINE_EDGE,
    RARITY,
    SCORE_PER_COST,
    SUBJECT_SIZE,
    Array,
    Search,
    Tables,
)

Context = tuple[int, int, int]  # the word and the topic before a stretch of a line, and its writer's habits
LINKS_PER_PATH = 128
UNKNOWN_LINK_COST = 6 * SCORE_PER_COST * COST_PER_NAT  # about the least that going on to one costs


@kernel
def search_line(
    tables: Tables, search: Search, line: Array, first: int, stop: int, context: Context, tilts: Array
) -> tuple[Array, Array, Array, Array]:
    """The best words for line[first:stop], as rows, and then the beam of paths that end at each position.

    If the search keeps its links, they follow in order, and then how many end at each position.

    `tilts` is empty, or has a row of (candidate, score) for each position, which is added to that
    candidate's score there.
    """
    length = stop - first
    paths = np.empty((length + 1, search.beam), PATH)
    links = np.empty(LINKS_PER_PATH * search.beam * (1 + length * search.keeps_links), PATH)
    spans = np.empty(SPANS_PER_START * length, SPAN)
    heads = np.empty((length + 1, 2), np.int32)
    found = np.empty((length, 6), np.int32)
    branches = np.empty(MOST_BRANCHES, BRANCH)
    _fill_lattice(tables, search, line, first, context, tilts, paths, links, spans, heads, branches)

    winner, best = 0, NO_SCORE
    for i, path in enumerate(paths[length]):
        if path.score != NO_SCORE:
            score = path.score + corrected_link_score(tables, path.word, path.topic, LINE_EDGE)
            winner, best = (i, score) if score > best else (winner, best)
    found = found[: _trace(tables, paths, first, winner, found)]
    if len(tables.subjects):
        sums, subject = (
            np.empty((len(found) + 1, SUBJECT_SIZE + 1), np.int16),
            np.empty(SUBJECT_SIZE, np.int16),
        )
        choose_homophones(tables, line, found, paths, first, sums, subject)
    found[-1, SCORE] = best
    return found, paths, links, heads[:, 0]


@inlined
def _fill_lattice(
    tables: Tables,
    search: Search,
    line: Array,
    first: int,
    context: Context,
    tilts: Array,
    paths: Array,
    links: Array,
    spans: Array,
    heads: Array,
    branches: Array,
) -> None:
    """Set `paths[i]` to the beam of paths that end at `first + i`."""
    for at in range(len(paths)):
        heads[at, 0] = heads[at, 1] = -1
        for path in paths[at]:
            path.score = NO_SCORE
    origin = paths[0, 0]
    origin.score, origin.word, origin.topic = 0, context[0], context[1]
    margin = SCORE_PER_COST * search.margin
    span_count = 0
    for at in range(len(paths)):
        end = first + at
        count, top = _propose_links(tables, line, end, margin, spans, heads[at], paths, first, links)
        close = 0
        for i in range(count):
            links[u32(close)] = links[i]
            close += links[i].score >= top - margin
        # Only links that are close to the best are worth the perceptron's many look-ups.
        for i in range(close):
            link = links[i]
            link.score += correction(tables, word_features(tables, line, link.start, end, link.candidate))
            before = paths[u32(link.start - first), u32(link.previous)]
            link.score += correction(tables, link_features(tables, before.word, link.word))
            if len(tilts) and tilts[link.start, 0] == link.candidate:
                link.score += tilts[link.start, 1]
        for i in range(close):
            _keep(paths[at], links[i])
        if search.keeps_links:
            links, heads[at, 0] = links[close:], close
        if paths[at, 0].score != NO_SCORE and at < len(paths) - 1:
            span_count = add_spans(
                tables, line, end, search.doubt, context[2], spans, heads[at:], span_count, branches
            )


@inlined
def _propose_links(
    tables: Tables,
    line: Array,
    end: int,
    margin: int,
    spans: Array,
    heads: Array,
    paths: Array,
    first: int,
    links: Array,
) -> tuple[int, int]:
    """Extend earlier paths by the words that end here, on counted statistics alone.

    Gives the number of links, and the best score.
    """
    count, top = 0, NO_SCORE
    # Unknown words come second, so that most of them can be seen to be hopeless.
    for unknown in range(2):
        index, scored = heads[unknown], count
        while index >= 0:
            span = spans[u32(index)]
            index, start, earlier = span.next, i64(u32(span.start)), paths[u32(span.start - first)]
            shared = span_score(tables, line, start, end, unknown == 1) - SCORE_PER_COST * span.cost
            if unknown and earlier[0].score + shared - UNKNOWN_LINK_COST < top - margin:
                continue
            style, best = line[start].style, earlier[0].score
            for candidate in range(u32(span.first), u32(span.last)):
                doubt_left = span.doubt_left - i64(tables.candidate_costs[candidate, RARITY])
                if doubt_left < 0 or count + len(earlier) > len(links):
                    break
                own = shared + candidate_score(tables, candidate, style)
                word = u32(tables.candidate_words[candidate])
                if span.is_particle and tables.words[word, LEXEME] >= 0:
                    continue
                least = best - SCORE_PER_COST * doubt_left
                if unknown:
                    least = max(least, top - margin - own + UNKNOWN_LINK_COST)
                for i in range(len(earlier)):
                    before, link = earlier[i], links[u32(count)]
                    if before.score < least:
                        break
                    prefetch_pairs(tables, before.word, before.topic, word)
                    link.score, link.word = before.score + own, word
                    link.candidate, link.start, link.previous = candidate, start, i
                    link.habits = span.habits
                    count += 1
        for i in range(scored, count):
            link, word = links[u32(i)], u32(links[u32(i)].word)
            before = paths[u32(link.start - first), u32(link.previous)]
            link.score += link_score(tables, before.word, before.topic, word)
            link.topic, top = topic_after(tables, before.topic, word), max(top, link.score)
    return count, top


@inlined
def _keep(beam: Array, link: Any) -> None:
    """Insert a path into a beam that is sorted, best first. Of paths that tie, the earlier stays ahead.

    Paths with the same word and topic have the same future, so only the best of them is kept.
    """
    last = len(beam) - 1
    if link.score <= beam[last].score:
        return
    for i in range(len(beam)):
        if beam[i].score == NO_SCORE or (beam[i].word == link.word and beam[i].topic == link.topic):
            last = i
            break
    if link.score > beam[last].score:
        while last and beam[last - 1].score < link.score:
            beam[last] = beam[last - 1]
            last -= 1
        beam[last] = link


@inlined
def _trace(tables: Tables, paths: Array, first: int, last: int, rows: Array) -> int:
    """Write out the path that is at place `last` of the last beam. Gives its number of words."""
    count, end = 0, first + len(paths) - 1
    while end > first:
        path = paths[end - first, last]
        rows[count, START], rows[count, END], rows[count, CANDIDATE] = path.start, end, path.candidate
        rows[count, SCORE] = path.score
        rows[count, HABITS], rows[count, NAME_START] = (
            path.habits,
            _name_start(tables, paths[end - first], last),
        )
        count, end, last = count + 1, path.start, path.previous
    for row in range(count // 2):
        for column in range(rows.shape[1]):
            rows[row, column], rows[count - 1 - row, column] = (
                rows[count - 1 - row, column],
                rows[row, column],
            )
    return count


@inlined
def _name_start(tables: Tables, beam: Array, chosen: int) -> int:
    """Where the unknown word in kana starts that was chosen, or else came closest. 0 if there is none."""
    for i in range(-1, len(beam)):
        path = beam[chosen if i < 0 else i]
        in_kana = tables.trie_nodes[HIRAGANA, 1] <= path.candidate < tables.trie_nodes[KATAKANA + 1, 1]
        if in_kana and path.score != NO_SCORE:
            return path.start
    return 0

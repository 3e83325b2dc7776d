"""The compiled path from code points to the best words. Training and analysis both run it.

A line is read, its boundaries are guessed from character n-grams, and the words that those guesses
leave plausible are searched with a beam. docs/lattice.md explains the scores.

These kernels call each other, so they share a file: Numba's cache misses edits in other files.
The hashes and the features are part of the model format, since stored weights are found by them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel, prefetch
from hiragana_ma.lattice.tables import (
    ALL_HIRAGANA,
    ALL_KANA,
    BUCKET_SIZE,
    CLASS,
    DIGIT,
    EARLY_KANJI,
    EARLY_KANJI_ONLY,
    EDGE,
    FEW_KANJI,
    HIRAGANA,
    KANA_END,
    KANJI,
    KATAKANA,
    KIND_COUNT,
    LETTER,
    LEXEME,
    LINE_BREAK,
    LINE_EDGE,
    LONG_MARK,
    MANY_KANJI,
    RARITY,
    SCORE_PER_COST,
    SMALL_KANA_END,
    SPACE,
    SPELLING_COST,
    SYMBOL,
    WORD_COST,
    Array,
    Search,
    Tables,
)

# Casts. An unsigned index saves Numba a test for negative ones. To mypy the results are any integer.
u32: Any = np.uint32
u64: Any = np.uint64
i64: Any = np.int64

# A line is its characters without whitespace, with blank padding so that features may look past it.
PADDING = 4
CHARACTER = np.dtype(
    [
        ("offset", "i4"),
        ("id", "u2"),
        ("sound", "u2"),
        ("odds", "i2"),  # of a word starting here, as a log
        ("kind", "u1"),
        ("style", "u1"),
        ("after_space", "u1"),
        ("spaces_near", "u1"),
    ],
    align=True,
)
# The best path that ends in one word with one topic, the topic being its last content word's lexeme.
PATH = np.dtype(
    [(name, "i4") for name in ("score", "word", "topic", "candidate", "start", "previous")], align=True
)
# A stretch of the line that spells some words. Those that end together form a linked list.
SPAN = np.dtype([(name, "i4") for name in ("start", "node", "doubt_left", "next")], align=True)

CERTAIN = 30_000  # odds that no search overrules
STYLE_REACH = 24
LONGEST_UNKNOWN = np.array([0, 16, 24, 3, 0, 0, 1])  # by kind; letters and digits take their whole run
WINDOW = 4096  # characters searched at once, which bounds the lattice's memory
WINDOW_OVERLAP = 128
SPANS_PER_START = 48
LINKS_PER_PATH = 128
NO_SCORE = -(2**30)


# Hashing


@inlined
def mix(salt: int, first: int, second: int) -> Any:
    """Hash two numbers. It is linear, so the compiler shares the products between features."""
    key = u64(first) * u64(0x9E3779B97F4A7C15) + u64(second) * u64(0xD6E8FEB86659FD93)
    return key + u64(salt) * u64(0xA0761D6478BD642F)


@inlined
def slot(key: Any, size: int) -> Any:
    return ((key >> u64(32)) * u64(size)) >> u64(32)


@inlined
def fingerprint(key: Any) -> Any:
    return u32((key >> u64(8)) & u64(0xFFFFFF00))


@inlined
def pair_bonus(pairs: Array, first: int, second: int) -> int:
    key = mix(0, first, second)
    bucket, wanted = slot(key, len(pairs)), fingerprint(key)
    # Only a matching entry is left below 256, so a minimum finds it without a branch.
    closest = u32(256)
    for i in range(BUCKET_SIZE):
        closest = min(closest, u32(pairs[bucket, i] ^ wanted))
    return i64(closest) & 255


@kernel
def fill_pair_table(pairs: Array, row_lengths: Array, steps: Array, bonuses: Array) -> None:
    """Hash the stored pairs. A full bucket turns a pair away; the commonest words come first."""
    pair = 0
    for first, length in enumerate(row_lengths):
        second = 0
        for _ in range(length):
            second += steps[pair]
            key = mix(0, first, second)
            bucket = slot(key, len(pairs))
            used = 0
            for i in range(BUCKET_SIZE):
                used += pairs[bucket, i] != 0
            if used < BUCKET_SIZE:
                pairs[bucket, used] = fingerprint(key) | bonuses[pair]
            pair += 1


# Reading a line


@kernel
def read_line(tables: Tables, codes: Array, start: int, buffer: Array) -> tuple[Array, int]:
    """Read from `start` to the next line break. Gives the padded line, and where the next begins."""
    ids, kinds, sounds = tables.character_ids, tables.character_kinds, tables.character_sounds
    end, offset, after_space = PADDING, start, False
    while offset < len(codes):
        character_id = ids[min(codes[offset], len(ids) - 1)]
        kind = kinds[character_id]
        if kind == LINE_BREAK:
            break
        if kind == SPACE:
            after_space = end > PADDING
        else:
            if kind == LONG_MARK:
                before = buffer[end - 1].kind
                kind = before if HIRAGANA <= before <= KATAKANA and not after_space else SYMBOL
            _set_character(buffer[end], offset, character_id, sounds[character_id], kind, after_space)
            end, after_space = end + 1, False
        offset += 1
    for i in range(end, end + PADDING):
        _set_character(buffer[i], offset, 0, 0, EDGE, False)
    line = buffer[: end + PADDING]
    _mark_styles(line)
    return line, offset + 1


@inlined
def _set_character(it: Any, offset: int, character_id: int, sound: int, kind: int, after_space: bool) -> None:
    it.offset, it.id, it.sound, it.kind, it.after_space = offset, character_id, sound, kind, after_space
    it.odds = it.style = it.spaces_near = 0


@inlined
def _mark_styles(line: Array) -> None:
    end = len(line) - PADDING
    katakana = early = later = spaces = width = 0
    for i in range(PADDING - STYLE_REACH, end):
        for place, change in ((i + STYLE_REACH, 1), (i - STYLE_REACH - 1, -1)):
            if PADDING <= place < end:
                kind = line[place].kind
                katakana += change * (kind == KATAKANA)
                early += change * (kind == EARLY_KANJI)
                later += change * (kind == KANJI)
                spaces += change * (line[place].after_space and kind != LETTER and kind != DIGIT)
                width += change
        if i < PADDING:
            continue
        if later:
            line[i].style = MANY_KANJI if 6 * (early + later) >= width else FEW_KANJI
        else:
            line[i].style = EARLY_KANJI_ONLY if early else ALL_KANA if katakana else ALL_HIRAGANA
        line[i].spaces_near = spaces > 0


@inlined
def boundary_rows(line: Array, i: int, size: int) -> tuple[Any, Any, Any, Any]:
    """The n-grams that start at i. Each has weights for the boundaries at i to i + 3."""
    a, b, c, d = line[i], line[i + 1], line[i + 2], line[i + 3]
    two = a.sound << 16 | b.sound
    kinds = a.kind << 12 | b.kind << 8 | c.kind << 4 | d.kind
    spaces = a.after_space << 3 | b.after_space << 2 | c.after_space << 1 | d.after_space
    return (
        slot(mix(1, two, b.style >= FEW_KANJI), size),
        slot(mix(2, two, c.sound), size),
        slot(mix(3, two, c.sound << 16 | d.sound), size),
        slot(mix(4, kinds, spaces << 4 | b.style << 1 | b.spaces_near), size),
    )


@inlined
def settled_odds(line: Array, i: int) -> int:
    """CERTAIN at a space or the line's edge, its opposite inside a number or a Latin word, else 0."""
    if line[i].after_space or line[i].kind == EDGE or line[i - 1].kind == EDGE:
        return CERTAIN
    return -CERTAIN if line[i].kind == line[i - 1].kind and LETTER <= line[i].kind <= DIGIT else 0


@kernel
def guess_boundaries(weights: Array, line: Array) -> None:
    """Set the odds of each boundary from the characters around it alone."""
    at_0 = at_1 = at_2 = 0
    for i in range(1, len(line) - PADDING + 1):
        at_3 = 0
        for row in boundary_rows(line, i, len(weights)):
            at_0 += weights[row, 0]
            at_1 += weights[row, 1]
            at_2 += weights[row, 2]
            at_3 += weights[row, 3]
        if i >= PADDING:
            line[i].odds = settled_odds(line, i) or at_0
        at_0, at_1, at_2 = at_1, at_2, at_3


# Scoring


@inlined
def spelling_features(tables: Tables, line: Array, start: int, end: int, word: int) -> Any:
    """The features that a word in kanji doesn't share with the same word in kana."""
    first, size = line[start], len(tables.weights)
    in_kanji = _broad_kind(first) == KANJI
    return (
        slot(mix(7, word, first.kind << 1 | (first.style >= FEW_KANJI)), size),
        slot(mix(8, word, line[start - 1].sound << 1 | in_kanji), size),
        slot(mix(9, word, line[end].sound << 1 | in_kanji), size),
    )


@inlined
def word_features(tables: Tables, line: Array, start: int, end: int, candidate: int) -> Any:
    """The perceptron's features of a word in its place."""
    word, unknown = u32(tables.candidate_words[candidate]), is_unknown(tables, candidate)
    word_class, size = tables.words[word, CLASS], len(tables.weights)
    before, first, last, after = line[start - 1], line[start], line[end - 1], line[end]
    spaces = first.spaces_near << 2 | first.after_space << 1 | after.after_space
    shape = min(end - start, 12) << 1 | unknown
    return (
        slot(mix(5, min(max(after.odds + 128, 0), 256) >> 3, last.style), size),
        slot(mix(6, shape, first.kind << 8 | last.kind << 4 | first.style), size),
        slot(mix(10, word_class, spaces << 12 | before.kind << 8 | first.kind << 4 | after.kind), size),
        slot(mix(11, word_class, after.sound << 16 | line[end + 1].sound), size),
        slot(mix(12, word_class, line[start - 2].sound << 16 | before.sound), size),
        *spelling_features(tables, line, start, end, word),
    )


@inlined
def link_features(tables: Tables, previous: int, word: int) -> Any:
    """The perceptron's features of two words in a row."""
    previous_class, word_class = tables.words[previous, CLASS], tables.words[word, CLASS]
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
            sound = EDGE if i == end else line[i].sound if line[i].sound < KANA_END else line[i].kind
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
def _corrected_link_score(tables: Tables, previous: int, topic: int, word: int) -> int:
    features = link_features(tables, previous, word)
    return link_score(tables, previous, topic, word) + correction(tables, features)


@inlined
def _prefetch_pairs(tables: Tables, previous: int, topic: int, word: int) -> None:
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
def _topic_after(tables: Tables, topic: int, word: int) -> int:
    lexeme: int = tables.words[word, LEXEME]
    return lexeme if lexeme >= 0 else topic


# Searching


@inlined
def _child(tables: Tables, node: int, label: int) -> int:
    """The node's child with that label, or 0."""
    low = i64(tables.trie_nodes[node, 0])
    count = tables.trie_nodes[node + 1, 0] - low
    if count == 0:
        return 0
    while count > 1:
        half = count >> 1
        low += half * (tables.trie_labels[low + half] <= label)
        count -= half
    return low if tables.trie_labels[low] == label else 0


@inlined
def _broad_kind(character: Any) -> int:
    return KANJI if character.kind == EARLY_KANJI else character.kind


@inlined
def _add_span(
    spans: Array, heads: Array, count: int, start: int, length: int, node: int, doubt_left: int
) -> int:
    """`heads` begins at `start`. Unknown words have a list of their own."""
    span, unknown = spans[count], int(node < KIND_COUNT)
    span.start, span.node, span.doubt_left, span.next = start, node, doubt_left, heads[length, unknown]
    heads[length, unknown] = count
    return count + 1


@inlined
def _add_spans(
    tables: Tables, line: Array, start: int, doubt: int, spans: Array, heads: Array, count: int
) -> int:
    """List the plausible spans from `start`. There is always one, so no path meets a dead end."""
    kind, stop, first_span = _broad_kind(line[start]), start + len(heads) - 1, count
    node = i64(line[start].id) if line[start].id >= KIND_COUNT else 0
    longest = 0 if KIND_COUNT <= line[start].sound < SMALL_KANA_END else LONGEST_UNKNOWN[kind]
    doubt -= max(-line[start].odds, 0)
    end = start + 1
    while doubt >= 0 and count + 3 <= first_span + SPANS_PER_START:
        left = doubt - max(-line[end].odds, 0)
        if left >= 0 and line[end].odds != -CERTAIN:
            if node and tables.trie_nodes[node + 1, 1] > tables.trie_nodes[node, 1]:
                count = _add_span(spans, heads, count, start, end - start, node, left)
            if end - start <= longest:
                count = _add_span(spans, heads, count, start, end - start, kind, left)
        if end == stop or line[end].odds == CERTAIN:
            break
        if _broad_kind(line[end]) != kind:
            longest = 0
        if node:
            node = _child(tables, node, line[end].id)
        if not node and end - start >= longest:
            break
        doubt -= max(line[end].odds, 0)
        end += 1
    if count == first_span or LETTER <= kind <= DIGIT:
        end = start + 1
        while end < stop and line[end].odds == -CERTAIN:
            end += 1
        count = _add_span(spans, heads, count, start, end - start, kind, CERTAIN)
    return count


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
            span = spans[index]
            index, start, earlier = span.next, span.start, paths[span.start - first]
            shared = span_score(tables, line, start, end, unknown == 1)
            for candidate in range(tables.trie_nodes[span.node, 1], tables.trie_nodes[span.node + 1, 1]):
                doubt_left = span.doubt_left - i64(tables.candidate_costs[candidate, RARITY])
                if doubt_left < 0 or count + len(earlier) > len(links):
                    break
                own = shared + candidate_score(tables, candidate, line[start].style)
                if unknown and earlier[0].score + own < top - margin:
                    continue
                word = u32(tables.candidate_words[candidate])
                for i in range(len(earlier)):
                    before, link = earlier[i], links[count]
                    if before.score < earlier[0].score - SCORE_PER_COST * doubt_left:
                        break
                    _prefetch_pairs(tables, before.word, before.topic, word)
                    link.score, link.word = before.score + own, word
                    link.candidate, link.start, link.previous = candidate, start, i
                    count += 1
        for i in range(scored, count):
            link, word = links[i], u32(links[i].word)
            before = paths[u32(link.start - first), u32(link.previous)]
            link.score += link_score(tables, before.word, before.topic, word)
            link.topic, top = _topic_after(tables, before.topic, word), max(top, link.score)
    return count, top


@inlined
def _keep(beam: Array, link: Any, copies: int) -> None:
    """Insert a path into a beam that is sorted, best first. Of paths that tie, the earlier stays ahead.

    Paths with the same word and topic have the same future, so only the best `copies` of them are kept.
    """
    last = len(beam) - 1
    if link.score <= beam[last].score:
        return
    for i in range(len(beam)):
        copies -= beam[i].word == link.word and beam[i].topic == link.topic
        if beam[i].score == NO_SCORE or not copies:
            last = i
            break
    if link.score > beam[last].score:
        while last and beam[last - 1].score < link.score:
            beam[last] = beam[last - 1]
            last -= 1
        beam[last] = link


@kernel
def best_path(
    tables: Tables, search: Search, line: Array, first: int, stop: int, context: tuple[int, int], tilts: Array
) -> Array:
    """The best words for line[first:stop], as rows of (start, end, candidate).

    If the search asks for several analyses, the rows of the next best follow, up to so many in all.

    `context` is the word and the topic before them. `tilts` is empty, or has a row of (candidate,
    score) for each position, which is added to that candidate's score there.
    """
    length = stop - first
    paths = np.empty((length + 1, search.beam), PATH)
    links = np.empty(LINKS_PER_PATH * search.beam, PATH)
    spans = np.empty(SPANS_PER_START * length, SPAN)
    heads = np.empty((length + 1, 2), np.int32)
    found = np.empty((length * search.analyses, 3), np.int32)
    _fill_lattice(tables, search, line, first, context, tilts, paths, links, spans, heads)

    endings = paths[length]
    for path in endings:
        if path.score != NO_SCORE:
            path.score += _corrected_link_score(tables, path.word, path.topic, LINE_EDGE)
    count = 0
    for _ in range(search.analyses):
        winner = 0
        for i in range(len(endings)):
            winner = i if endings[i].score > endings[winner].score else winner
        if endings[winner].score == NO_SCORE:
            break
        endings[winner].score = NO_SCORE
        count += _trace(paths, first, winner, found[count:])
    return found[:count]


@inlined
def _trace(paths: Array, first: int, last: int, rows: Array) -> int:
    """Write out the path that is at place `last` of the last beam. Gives its number of words."""
    count, end = 0, first + len(paths) - 1
    while end > first:
        path = paths[end - first, last]
        rows[count, 0], rows[count, 1], rows[count, 2] = path.start, end, path.candidate
        count, end, last = count + 1, path.start, path.previous
    for row in range(count // 2):
        for column in range(3):
            rows[row, column], rows[count - 1 - row, column] = (
                rows[count - 1 - row, column],
                rows[row, column],
            )
    return count


@inlined
def _fill_lattice(
    tables: Tables,
    search: Search,
    line: Array,
    first: int,
    context: tuple[int, int],
    tilts: Array,
    paths: Array,
    links: Array,
    spans: Array,
    heads: Array,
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
            links[close] = links[i]
            close += links[i].score >= top - margin
        # Only links that are close to the best are worth the perceptron's many look-ups.
        for i in range(close):
            link = links[i]
            link.score += correction(tables, word_features(tables, line, link.start, end, link.candidate))
            before = paths[link.start - first, link.previous]
            link.score += correction(tables, link_features(tables, before.word, link.word))
            if len(tilts) and tilts[link.start, 0] == link.candidate:
                link.score += tilts[link.start, 1]
        for i in range(close):
            _keep(paths[at], links[i], search.analyses)
        if paths[at, 0].score != NO_SCORE and at < len(paths) - 1:
            span_count = _add_spans(tables, line, end, search.doubt, spans, heads[at:], span_count)


@kernel
def path_score(tables: Tables, line: Array, path: Array) -> int:
    """The score of any path through a whole line, given as `best_path` gives it."""
    score, previous, topic = 0, LINE_EDGE, LINE_EDGE
    for row in range(len(path)):
        start, end, candidate = path[row, 0], path[row, 1], path[row, 2]
        word, unknown = tables.candidate_words[candidate], is_unknown(tables, candidate)
        score += span_score(tables, line, start, end, unknown)
        score += candidate_score(tables, candidate, line[start].style)
        score += correction(tables, word_features(tables, line, start, end, candidate))
        score += _corrected_link_score(tables, previous, topic, word)
        previous, topic = word, _topic_after(tables, topic, word)
    return score + _corrected_link_score(tables, previous, topic, LINE_EDGE)


@kernel
def find_words(tables: Tables, search: Search, candidate_entries: Array, codes: Array) -> Array:
    """The words of a text of any length, as three rows: starts, ends and dictionary entries."""
    buffer = np.zeros(len(codes) + 2 * PADDING, CHARACTER)
    found = np.empty((3, len(codes) * search.analyses), np.int32)
    no_tilts = np.empty((0, 2), np.int32)
    count = offset = 0
    while offset < len(codes):
        line, offset = read_line(tables, codes, offset, buffer)
        guess_boundaries(tables.boundary_weights, line)
        first, line_end = PADDING, len(line) - PADDING
        word = topic = LINE_EDGE
        while first < line_end:
            stop = min(first + WINDOW, line_end)
            path = best_path(tables, search, line, first, stop, (word, topic), no_tilts)
            for row in range(len(path)):
                start, end, candidate = path[row, 0], path[row, 1], path[row, 2]
                # Words near a window's end lacked their right context, so the next window has them.
                if row and stop < line_end and end > stop - WINDOW_OVERLAP:
                    break
                found[0, count], found[1, count] = line[start].offset, line[end - 1].offset + 1
                found[2, count] = candidate_entries[candidate]
                count, first, word = count + 1, end, tables.candidate_words[candidate]
                topic = _topic_after(tables, topic, word)
    return found[:, :count]

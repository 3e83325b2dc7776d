"""The compiled path from code points to the best words. Training and analysis both run it.

A line is read, its boundaries are guessed from character n-grams, and the words that those guesses
leave plausible are searched with a beam. docs/lattice.md explains the scores.

These kernels call each other, so they share a file: Numba's cache misses edits in other files.
The hashes and the features are part of the model format, since stored weights are found by them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel, merged, prefetch
from hiragana_ma.lattice.tables import (
    ALL_HIRAGANA,
    ALL_KANA,
    BUCKET_SIZE,
    CLASS,
    CODE_POINT_BITS,
    COST_PER_NAT,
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
    MUST_GO_ON,
    MUST_START,
    NAME_BITS,
    PINNED,
    RARITY,
    SCORE_PER_COST,
    SMALL_KANA_END,
    SPACE,
    SPELLING_COST,
    SUBJECT_REACH,
    SUBJECT_SIZE,
    SUBJECT_UNIT,
    SYMBOL,
    WORD_COST,
    Array,
    Search,
    Tables,
)
from hiragana_ma.text.respelling import LONGEST_WORD

# Casts. An unsigned index saves Numba a test for negative ones. To mypy the results are any integer.
u32: Any = np.uint32
u64: Any = np.uint64
i64: Any = np.int64

Context = tuple[int, int, int]  # the word and the topic before a stretch of a line, and its writer's habits

# A line is its characters without whitespace, with blank padding so that features may look past it.
PADDING = 4
CHARACTER = np.dtype(
    [
        ("offset", "i4"),
        ("id", "u2"),
        ("sound", "u2"),
        ("odds", "i2"),  # of a word starting here, as a log
        ("rules", "u2"),  # a bit for each rule of respelling that its neighbours allow
        ("name_length", "u1"),  # of a name that the text has elsewhere, and that starts here
        ("fixed", "i1"),  # 1 if a word must start here, and -1 if none may
        ("kind", "u1"),
        ("style", "u1"),
        ("after_space", "u1"),
        ("spaces_near", "u1"),
    ],
    align=True,
)
# The best path that ends in one word with one topic, the topic being its last content word's lexeme.
PATH = np.dtype(
    [(name, "i4") for name in ("score", "word", "topic", "candidate", "start")]
    + [("previous", "i2"), ("habits", "i2")],
    align=True,
)
# A way of reading the line from some start: the trie's node at `end`, and what the rules on the way cost.
_RESPELLING = [("cost", "i2"), ("habits", "u1"), ("is_particle", "u1")]
BRANCH = np.dtype(
    [(name, "i4") for name in ("node", "end", "doubt", "must_end", "goes_on")] + _RESPELLING, align=True
)
# A stretch of the line that spells some words. Those that end together form a linked list.
SPAN = np.dtype(
    [(name, "i4") for name in ("start", "first", "last", "doubt_left", "next")] + _RESPELLING, align=True
)
# Columns of a path's rows.
START, END, CANDIDATE, HABITS, NAME_START, SCORE = range(6)

CERTAIN = 30_000  # odds that no search overrules
STYLE_REACH = 24
LONGEST_UNKNOWN = np.array([0, 16, 24, 3, 0, 0, 1])  # by kind; letters and digits take their whole run
WINDOW = 4096  # characters searched at once, which bounds the lattice's memory
WINDOW_OVERLAP = 128
SPANS_PER_START = 48
LINKS_PER_PATH = 128
MOST_BRANCHES = 24
NO_SCORE = -(2**30)

# The odds at which katakana are read as hiragana: in a whole line, and between the marks of one.
LINE_IN_KATAKANA, CLAUSE_IN_KATAKANA = 2 * COST_PER_NAT, 12 * COST_PER_NAT
NAME_BONUS = 20 * COST_PER_NAT
UNKNOWN_LINK_COST = 6 * SCORE_PER_COST * COST_PER_NAT  # about the least that going on to one costs
HABIT_REACH = 300  # a rule that is used less than once in so many characters shows no habit
STRAIN_PER_LETTER = 4 * SCORE_PER_COST * COST_PER_NAT
# The most that the words after a homophone are expected to make up for.
HOMOPHONE_SLACK = 3 * SCORE_PER_COST * COST_PER_NAT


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
    pair, keys = 0, np.empty(max(row_lengths.max(), 1) if len(row_lengths) else 0, np.uint64)
    for first, length in enumerate(row_lengths):
        second = 0
        for i in range(length):
            second += steps[pair + i]
            keys[i] = mix(0, first, second)
            prefetch(pairs, slot(keys[i], len(pairs)) * u64(BUCKET_SIZE))
        for key in keys[:length]:
            bucket = slot(key, len(pairs))
            used = 0
            for i in range(BUCKET_SIZE):
                used += pairs[bucket, i] != 0
            if used < BUCKET_SIZE:
                pairs[bucket, used] = fingerprint(key) | bonuses[pair]
            pair += 1


@kernel
def raise_pairs(pairs: Array, firsts: Array, seconds: Array, odds: Array) -> None:
    """Add to the ratios that pairs' bonuses are the logs of. A full bucket gives up its weakest pair."""
    for pair in range(len(odds)):
        key, old = mix(0, firsts[pair], seconds[pair]), pair_bonus(pairs, firsts[pair], seconds[pair])
        bucket, place = pairs[slot(key, len(pairs))], 0
        for i in range(BUCKET_SIZE):
            if bucket[i] ^ fingerprint(key) < 256:
                place = i
                break
            place = i if bucket[i] & 255 < bucket[place] & 255 else place
        bonus = COST_PER_NAT * np.log(np.exp(old / COST_PER_NAT) + odds[pair])
        bucket[place] = fingerprint(key) | min(int(bonus + 0.5), 255)


# Reading a line


@kernel
def read_line(tables: Tables, codes: Array, start: int, buffer: Array) -> tuple[Array, int]:
    """Read from `start` to the next line break. Gives the padded line, and where the next begins."""
    ids, kinds, sounds = tables.character_ids, tables.character_kinds, tables.character_sounds
    end, offset, after_space, has_katakana = PADDING, start, False, False
    while offset < len(codes):
        character_id = ids[min(codes[offset] & (2**CODE_POINT_BITS - 1), len(ids) - 1)]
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
            buffer[end].name_length = codes[offset] >> CODE_POINT_BITS & (2**NAME_BITS - 1)
            buffer[end].fixed = (codes[offset] & MUST_START > 0) - (codes[offset] & MUST_GO_ON > 0)
            end, after_space, has_katakana = end + 1, False, has_katakana or kind == KATAKANA
        offset += 1
    for i in range(end, end + PADDING):
        _set_character(buffer[i], offset, 0, 0, EDGE, False)
    line = buffer[: end + PADDING]
    if has_katakana:
        _fold_katakana_clauses(tables, line)
    _mark_styles(line)
    _mark_rules(tables, line)
    return line, offset + 1


@inlined
def _set_character(it: Any, offset: int, character_id: int, sound: int, kind: int, after_space: bool) -> None:
    it.offset, it.id, it.sound, it.kind, it.after_space = offset, character_id, sound, kind, after_space
    it.odds = it.style = it.spaces_near = it.rules = it.name_length = it.fixed = 0


@inlined
def _sound_or_kind(character: Any) -> int:
    return character.sound if character.sound < KANA_END else character.kind


@inlined
def _fold_katakana_clauses(tables: Tables, line: Array) -> None:
    """Turn to hiragana each stretch between marks that has none, if it sounds like running text."""
    end = len(line) - PADDING
    first, last, odds, odds_at_last = PADDING, 0, 0, 0
    for i in range(PADDING, end + 1):
        kind = line[i].kind
        if first and kind != HIRAGANA and (kind == KATAKANA or line[i - 1].kind == KATAKANA):
            odds += tables.katakana_odds[_sound_or_kind(line[i - 1]), _sound_or_kind(line[i])]
        if kind in (SYMBOL, EDGE):
            first, last, odds_at_last = first or i, i, odds
        if kind in (HIRAGANA, EDGE):
            is_whole_line = first == PADDING and last == end
            if odds_at_last > (LINE_IN_KATAKANA if is_whole_line else CLAUSE_IN_KATAKANA):
                for it in line[first:last]:
                    if it.kind == KATAKANA:
                        it.id, it.kind = it.sound, HIRAGANA
            first = last = odds = odds_at_last = 0


@inlined
def _mark_rules(tables: Tables, line: Array) -> None:
    letters, masks = tables.rule_letters, tables.rule_masks
    before, letter = 0, letters[line[PADDING].id]
    for i in range(PADDING, len(line) - PADDING):
        after = letters[line[i + 1].id]
        if line[i].kind != KATAKANA:
            line[i].rules = masks[letter, 0, before] & masks[letter, 1, after]
        before, letter = letter, after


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
    if line[i].fixed:
        return CERTAIN * line[i].fixed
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
    for i in range(PADDING, len(line) - PADDING):
        if line[i].name_length:
            _allow_boundary(line[i])
            _allow_boundary(line[min(i + line[i].name_length, len(line) - PADDING)])


@inlined
def _allow_boundary(character: Any) -> None:
    if character.odds != -CERTAIN:
        character.odds = max(character.odds, 0)


# Scoring


@inlined
def spelling_features(tables: Tables, line: Array, start: int, end: int, word: int) -> Any:
    """The features that a word in kanji doesn't share with the same word in kana."""
    first, size = line[u32(start)], len(tables.weights)
    in_kanji = _broad_kind(first) == KANJI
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
            sound = EDGE if i == end else _sound_or_kind(line[i])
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
    """The node's child with that label, or 0. The root is 0 too."""
    if node == 0:
        return label if label >= KIND_COUNT else 0
    low = i64(tables.trie_nodes[node, 0])
    count = tables.trie_nodes[node + 1, 0] - low
    if count == 0:
        return 0
    while count > 1:
        half = count >> 1
        low += half * (tables.trie_labels[low + half] <= label)
        count -= half
    return low if tables.trie_labels[low] == label else 0


@kernel
def node_of(tables: Tables, codes: Array) -> tuple[int, int]:
    """The node of the longest beginning of a spelling that the trie has, and that beginning's length."""
    node, ids = 0, tables.character_ids
    for length, code in enumerate(codes):
        child = _child(tables, node, ids[min(code, len(ids) - 1)])
        if not child:
            return node, length
        node = child
    return node, len(codes)


@inlined
def _broad_kind(character: Any) -> int:
    return KANJI if character.kind == EARLY_KANJI else character.kind


@inlined
def _add_span(
    tables: Tables, spans: Array, heads: Array, count: int, start: int, length: int, node: int, doubt: int
) -> Any:
    """Fill and give `spans[count]`. `heads` begins at `start`. Unknown words have a list of their own."""
    span, unknown = spans[u32(count)], int(node < KIND_COUNT)
    span.start, span.doubt_left, span.next = start, doubt, heads[length, unknown]
    span.first, span.last = tables.trie_nodes[u32(node), 1], tables.trie_nodes[u32(node + 1), 1]
    span.cost = span.habits = span.is_particle = 0
    heads[length, unknown] = count
    return span


@inlined
def _has_candidates(tables: Tables, node: int) -> bool:
    return bool(tables.trie_nodes[node + 1, 1] > tables.trie_nodes[node, 1])


@inlined
def _add_spans(
    tables: Tables,
    line: Array,
    start: int,
    doubt: int,
    habits: int,
    spans: Array,
    heads: Array,
    count: int,
    branches: Array,
) -> int:
    """List the plausible spans from `start`. There is always one, so no path meets a dead end."""
    first, first_span, stop = line[start], count, start + len(heads) - 1
    kind, own_spans = _broad_kind(first), spans[: count + SPANS_PER_START - 2]
    if first.fixed > 0:
        count = _add_offers(tables, line, start, own_spans, heads, count)
        if count > first_span:
            return count
    doubt -= max(-first.odds, 0)
    count = _add_unknown_spans(tables, line, start, doubt, own_spans, heads, count)
    count = _add_known_spans(tables, line, start, doubt, habits, own_spans, heads, count, branches)
    if 0 < first.name_length < len(heads):
        _add_span(tables, spans, heads, count, start, first.name_length, kind, CERTAIN).cost = -NAME_BONUS
        count += 1
    if count == first_span or spans[first_span].is_particle or LETTER <= kind <= DIGIT:
        end = _first_possible_end(line, start, stop)
        is_listed = _is_small(first) and end == start + 1 and _has_candidates(tables, first.id)
        _add_span(tables, spans, heads, count, start, end - start, first.id if is_listed else kind, CERTAIN)
        count += 1
    return count


@inlined
def _first_possible_end(line: Array, start: int, stop: int) -> int:
    end = start + 1
    while end < stop and line[end].odds == -CERTAIN:
        end += 1
    return end


@inlined
def _add_offers(tables: Tables, line: Array, start: int, spans: Array, heads: Array, count: int) -> int:
    offers, offset = tables.offers, line[start].offset
    length = _first_possible_end(line, start, start + len(heads) - 1) - start
    low, high = 0, len(offers)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if offers[middle, 0] < offset else (low, middle)
    while low < len(offers) and offers[low, 0] == offset and count < len(spans):
        candidate = offers[low, 1]
        node = EDGE if is_unknown(tables, candidate) else KIND_COUNT
        span = _add_span(tables, spans, heads, count, start, length, node, CERTAIN)
        span.first, span.last, low, count = candidate, candidate + 1, low + 1, count + 1
    return count


@inlined
def _is_small(character: Any) -> bool:
    return bool(KIND_COUNT <= character.sound < SMALL_KANA_END)


@inlined
def _add_unknown_spans(
    tables: Tables, line: Array, start: int, doubt: int, spans: Array, heads: Array, count: int
) -> int:
    """An unknown word has one kind of character, and doesn't start with a small kana."""
    kind = _broad_kind(line[start])
    longest = 0 if _is_small(line[start]) else min(LONGEST_UNKNOWN[kind], len(heads) - 1)
    for end in range(start + 1, start + longest + 1):
        odds = line[end].odds
        if doubt >= max(-odds, 0) and odds != -CERTAIN:
            _add_span(tables, spans, heads, count, start, end - start, kind, doubt - max(-odds, 0))
            count += 1
        doubt -= max(odds, 0)
        if doubt < 0 or odds == CERTAIN or _broad_kind(line[end]) != kind:
            break
    return count


@inlined
def _add_known_spans(
    tables: Tables,
    line: Array,
    start: int,
    doubt: int,
    habits: int,
    spans: Array,
    heads: Array,
    count: int,
    branches: Array,
) -> int:
    """Walk the trie by the letters as they are typed, and then by each way to respell them."""
    stop, root = start + len(heads) - 1, branches[0]
    root.node = root.must_end = root.goes_on = root.cost = root.habits = root.is_particle = 0
    root.end, root.doubt, waiting = start, doubt, 1
    while waiting:
        waiting -= 1
        it = branches[waiting]
        node, end, doubt, must_end = i64(it.node), i64(it.end), i64(it.doubt), it.must_end
        cost, shown, is_particle, earliest = it.cost, it.habits, it.is_particle, end + it.goes_on
        while doubt >= 0 and count < len(spans):
            if node:
                odds = line[end].odds
                may_end = end >= earliest and doubt >= max(-odds, 0) and odds != -CERTAIN
                if may_end and _has_candidates(tables, node):
                    span = _add_span(
                        tables, spans, heads, count, start, end - start, node, doubt - max(-odds, 0)
                    )
                    span.cost, span.habits, span.is_particle, count = cost, shown, is_particle, count + 1
                doubt -= max(odds, 0)
                if end == stop or odds == CERTAIN or must_end or doubt < 0:
                    break
            if line[end].rules and end - start < LONGEST_WORD:
                waiting = _branch(tables, line, end, node, doubt, cost, shown, habits, branches, waiting)
            node, end = _child(tables, node, line[end].id), end + 1
            if not node:
                break
    return count


@inlined
def _branch(
    tables: Tables,
    line: Array,
    at: int,
    node: int,
    doubt: int,
    cost: int,
    shown: int,
    habits: int,
    branches: Array,
    waiting: int,
) -> int:
    """Add a branch for each rule by which the letter at `at` goes on from the node."""
    rules, allowed, bit = tables.rules[tables.rule_letters[line[at].id]], i64(line[at].rules), 0
    while allowed >> bit and waiting < len(branches):
        rule, is_allowed, bit = rules[bit], allowed >> bit & 1, bit + 1
        if not is_allowed or not (rule.may_begin if node == 0 else not rule.is_particle):
            continue
        more = i64(rule.habitual_cost if rule.habit & (habits | shown) else rule.cost)
        reached = _child(tables, node, rule.first) if rule.first else node
        if reached and rule.second:
            reached = _child(tables, reached, rule.second)
        if reached:
            it, waiting = branches[waiting], waiting + 1
            it.node, it.end, it.doubt = reached, at + 1, doubt - more // 2
            it.must_end, it.goes_on = rule.must_end, rule.goes_on
            it.cost, it.habits, it.is_particle = cost + more, shown | rule.habit, rule.is_particle
    return waiting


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
                    _prefetch_pairs(tables, before.word, before.topic, word)
                    link.score, link.word = before.score + own, word
                    link.candidate, link.start, link.previous = candidate, start, i
                    link.habits = span.habits
                    count += 1
        for i in range(scored, count):
            link, word = links[u32(i)], u32(links[u32(i)].word)
            before = paths[u32(link.start - first), u32(link.previous)]
            link.score += link_score(tables, before.word, before.topic, word)
            link.topic, top = _topic_after(tables, before.topic, word), max(top, link.score)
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
            score = path.score + _corrected_link_score(tables, path.word, path.topic, LINE_EDGE)
            winner, best = (i, score) if score > best else (winner, best)
    found = found[: _trace(tables, paths, first, winner, found)]
    if len(tables.subjects):
        sums, subject = (
            np.empty((len(found) + 1, SUBJECT_SIZE + 1), np.int16),
            np.empty(SUBJECT_SIZE, np.int16),
        )
        _choose_homophones(tables, line, found, paths, first, sums, subject)
    found[-1, SCORE] = best
    return found, paths, links, heads[:, 0]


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
            span_count = _add_spans(
                tables, line, end, search.doubt, context[2], spans, heads[at:], span_count, branches
            )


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
        score += _corrected_link_score(tables, previous, topic, word)
        previous, topic = word, _topic_after(tables, topic, word)
    return score + _corrected_link_score(tables, previous, topic, LINE_EDGE)


@inlined
def _lexeme_of(tables: Tables, candidate: int) -> int:
    return i64(tables.words[u32(tables.candidate_words[candidate]), LEXEME])


@inlined
def _subject_score(tables: Tables, candidate: int, subject: Array) -> float:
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
        topic = _topic_after(tables, topic, previous)
    score = candidate_score(tables, candidate, line[start].style)
    score += correction(tables, word_features(tables, line, start, end, candidate))
    for later in range(row + 1, min(row + SUBJECT_REACH, len(path) + 2)):
        score += _corrected_link_score(tables, previous, topic, word)
        if later > row + 1 and tables.words[word, LEXEME] >= 0:
            break
        previous, topic = word, _topic_after(tables, topic, word)
        word = tables.candidate_words[path[later, CANDIDATE]] if later < len(path) else LINE_EDGE
    return score


@inlined
def _sum_subjects(tables: Tables, line: Array, path: Array, sums: Array) -> None:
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
def _subject_around(sums: Array, row: int, subject: Array) -> float:
    """Set the sum of the vectors near a row, and give what to scale it by."""
    first, last = max(row - 2 * SUBJECT_REACH, 0), min(row + 2 * SUBJECT_REACH + 1, len(sums) - 1)
    for i in range(SUBJECT_SIZE):
        subject[i] = sums[last, i] - sums[first, i] - (sums[row + 1, i] - sums[row, i])
    count = sums[last, SUBJECT_SIZE] - sums[first, SUBJECT_SIZE] - 1
    return 1 / np.sqrt(max(count, 1))


@inlined
def _are_homophones(tables: Tables, found: int, rival: int) -> bool:
    lexeme, other = _lexeme_of(tables, found), _lexeme_of(tables, rival)
    return lexeme >= 0 and other >= 0 and other != lexeme and not is_unknown(tables, rival)


@inlined
def _choose_homophones(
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
            if rival.start != path[row, START] or not _are_homophones(tables, found, rival.candidate):
                continue
            if not is_summed:
                _sum_subjects(tables, line, path, sums)
                is_summed = True
            if not scale:
                scale = _subject_around(sums, row, subject)
                own = _subject_score(tables, found, subject)
            gain = int(scale * (_subject_score(tables, rival.candidate, subject) - own))
            if gain > max(path[row, SCORE] - rival.score - HOMOPHONE_SLACK, 0):
                for candidate, bonus in ((i64(found), 0), (i64(rival.candidate), gain)):
                    score = bonus + _score_in_place(tables, line, path, row, candidate)
                    if score > best:
                        best, path[row, CANDIDATE] = score, candidate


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


@inlined
def _make_way_for_pinned(tables: Tables, line: Array) -> None:
    for start in range(PADDING, len(line) - PADDING):
        node, end = _child(tables, 0, line[start].id), start + 1
        while node and tables.pins[node]:
            if tables.pins[node] == PINNED:
                _allow_boundary(line[start])
                _allow_boundary(line[end])
                for inside in line[start + 1 : end]:
                    inside.odds = inside.odds if inside.odds == CERTAIN else min(inside.odds, 0)
            node, end = _child(tables, node, line[end].id), end + 1


@merged
def _next_line(tables: Tables, codes: Array, start: int, buffer: Array) -> tuple[Array, int]:
    line, next_start = read_line(tables, codes, start, buffer)
    guess_boundaries(tables.boundary_weights, line)
    if len(tables.pins):
        _make_way_for_pinned(tables, line)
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
        _sum_subjects(tables, line, path, sums)
    found, beam, done, count, row = np.zeros((counts.sum() + search.beam, 6), np.int32), search.beam, 0, 0, 0
    for at in range(len(paths)):
        row += path[row, END] < PADDING + at
        for link in links[done : done + counts[at]]:
            score = link.score - paths[link.start - PADDING, link.previous].score
            is_rival = link.start == path[row, START] and PADDING + at == path[row, END]
            if (
                is_rival
                and len(tables.subjects)
                and _are_homophones(tables, path[row, CANDIDATE], link.candidate)
            ):
                scale = _subject_around(sums, row, subject)
                own = _subject_score(tables, path[row, CANDIDATE], subject)
                score += int(scale * (_subject_score(tables, link.candidate, subject) - own))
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
            out[2] = _corrected_link_score(tables, it.word, it.topic, LINE_EDGE)
    return found[:count]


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
                topic = _topic_after(tables, topic, word)
    return found[: 4 + _repeats_a_core(codes, found[:, :count]), :count].copy()

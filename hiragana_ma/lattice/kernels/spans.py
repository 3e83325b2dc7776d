"""The stretches of a line that may be words: known ones, respelled ones and unknown ones."""

from __future__ import annotations

from typing import Any

import numpy as np

from hiragana_ma.jit import inlined, kernel
from hiragana_ma.lattice.kernels.hashing import i64, u32
from hiragana_ma.lattice.kernels.lines import CERTAIN, PADDING, allow_boundary, broad_kind
from hiragana_ma.lattice.kernels.scores import is_unknown
from hiragana_ma.lattice.tables import (
    COST_PER_NAT,
    DIGIT,
    EDGE,
    KIND_COUNT,
    LETTER,
    PINNED,
    SMALL_KANA_END,
    Array,
    Tables,
)
from hiragana_ma.text.respelling import LONGEST_WORD

# A way of reading the line from some start: the trie's node at `end`, and what the rules on the way cost.
_RESPELLING = [("cost", "i2"), ("habits", "u1"), ("is_particle", "u1")]
BRANCH = np.dtype(
    [(name, "i4") for name in ("node", "end", "doubt", "must_end", "goes_on")] + _RESPELLING, align=True
)
# A stretch of the line that spells some words. Those that end together form a linked list.
SPAN = np.dtype(
    [(name, "i4") for name in ("start", "first", "last", "doubt_left", "next")] + _RESPELLING, align=True
)
LONGEST_UNKNOWN = np.array([0, 16, 24, 3, 0, 0, 1])  # by kind; letters and digits take their whole run
SPANS_PER_START = 48
MOST_BRANCHES = 24
NAME_BONUS = 20 * COST_PER_NAT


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
def add_spans(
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
    kind, own_spans = broad_kind(first), spans[: count + SPANS_PER_START - 2]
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
    kind = broad_kind(line[start])
    longest = 0 if _is_small(line[start]) else min(LONGEST_UNKNOWN[kind], len(heads) - 1)
    for end in range(start + 1, start + longest + 1):
        odds = line[end].odds
        if doubt >= max(-odds, 0) and odds != -CERTAIN:
            _add_span(tables, spans, heads, count, start, end - start, kind, doubt - max(-odds, 0))
            count += 1
        doubt -= max(odds, 0)
        if doubt < 0 or odds == CERTAIN or broad_kind(line[end]) != kind:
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
def make_way_for_pinned(tables: Tables, line: Array) -> None:
    for start in range(PADDING, len(line) - PADDING):
        node, end = _child(tables, 0, line[start].id), start + 1
        while node and tables.pins[node]:
            if tables.pins[node] == PINNED:
                allow_boundary(line[start])
                allow_boundary(line[end])
                for inside in line[start + 1 : end]:
                    inside.odds = inside.odds if inside.odds == CERTAIN else min(inside.odds, 0)
            node, end = _child(tables, node, line[end].id), end + 1

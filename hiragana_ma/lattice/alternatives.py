"""What else a line might have been: its next best analyses, and how likely each word is."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any

import numpy as np

from hiragana_ma.jit import kernel
from hiragana_ma.lattice.kernels.texts import find_links
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import COST_PER_NAT, Array, Search, Tables

# Columns of the links.
BEFORE, AFTER, SCORE, START, END, CANDIDATE = range(6)

WIDE = Search(beam=12, margin=12 * COST_PER_NAT, doubt=12 * COST_PER_NAT)

_PATHS_PER_ANALYSIS = 4  # two paths are one analysis if they reach a word by different rules


def links_of(tables: Tables, search: Search, codes: Array) -> Array:
    """`codes` is one line, with at least one word."""
    codes.flags.writeable = False  # as the kernel is compiled for
    return find_links(tables, search._replace(keeps_links=1), codes)


def with_next_best(
    model: LatticeModel, best: Array, tables: Tables, codes: Array, most: int, search: Search = WIDE
) -> list[Array]:
    """The model's own analysis stays first, whatever this search makes of it."""
    if most == 1 or not best.size:
        return [best]
    one_line = np.where((codes == ord("\n")) | (codes == ord("\r")), np.uint32(ord(" ")), codes)
    links, found = links_of(tables, search, one_line), {best.tobytes(): best}
    for path in islice(best_paths(links), _PATHS_PER_ANALYSIS * most):
        if len(found) == most:
            break
        words = links[path, START:].T.copy()
        words[2] = model.candidate_entries[words[2]]
        words = model.join_pieces(words)
        found.setdefault(words.tobytes(), words)
    return list(found.values())


def best_paths(links: Array) -> Iterator[list[int]]:
    """The links of each path that have words, from the best path down. It is A*, from the line's end."""
    befores, scores = links[:, BEFORE].tolist(), links[:, SCORE].tolist()
    reach = dict.fromkeys(befores, -np.inf) | {0: 0}  # the best score up to each state
    arriving: dict[int, list[int]] = {}
    for link, after in enumerate(links[:, AFTER].tolist()):
        arriving.setdefault(after, []).append(link)
        reach[after] = max(reach.get(after, -np.inf), reach[befores[link]] + scores[link])
    # Of paths that tie, the latest goes on, or a long line's would all be half explored.
    order = count(0, -1)
    waiting: list[tuple[float, int, int, int, Any]] = [(0, next(order), links.item(-1, AFTER), 0, None)]
    while waiting:
        _, _, state, score, rest = heappop(waiting)
        for link in arriving.get(state, ()):
            before, longer = befores[link], score + scores[link]
            heappush(waiting, (-reach[before] - longer, next(order), before, longer, (link, rest)))
        if state == 0:
            path = []
            while rest:
                link, rest = rest
                path.append(link)
            yield path[:-1]


@kernel
def link_chances(links: Array, score_per_nat: float) -> Array:
    """The share of all paths that go through each link, by the forward-backward algorithm."""
    last = links[-1, AFTER]
    forward, backward = np.full(last + 1, -np.inf), np.full(last + 1, -np.inf)
    forward[0] = backward[last] = 0
    for link in links:
        arriving = forward[link[BEFORE]] + link[SCORE] / score_per_nat
        forward[link[AFTER]] = np.logaddexp(forward[link[AFTER]], arriving)
    chances = np.empty(len(links))
    for i in range(len(links) - 1, -1, -1):
        leaving = backward[links[i, AFTER]] + links[i, SCORE] / score_per_nat
        backward[links[i, BEFORE]] = np.logaddexp(backward[links[i, BEFORE]], leaving)
        chances[i] = np.exp(forward[links[i, BEFORE]] + leaving - forward[last])
    return chances

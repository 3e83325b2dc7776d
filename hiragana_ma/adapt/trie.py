"""Putting more spellings into a model's trie, which is laid out breadth first with no room to spare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from hiragana_ma.lattice.tables import KIND_COUNT, PINNED, RARITY, TOWARDS_PINNED, Array, Tables
from hiragana_ma.text.normalize import folding_table


def with_spellings(tables: Tables, spellings: Sequence[str], pinned: Sequence[str]) -> tuple[Tables, Array]:
    """The last candidates of `candidate_costs` are new, one for each spelling. Gives their new order too."""
    old_roots, (first_children, first_candidates) = len(tables.character_kinds), tables.trie_nodes.T
    tables = _with_characters(tables, spellings)
    roots, old_size = len(tables.character_kinds), len(tables.trie_labels)
    trie = _Growing(tables, old_roots)
    ends = [trie.walk(spelling)[-1] for spelling in spellings]
    paths = list(map(trie.walk, pinned))

    inner = np.repeat(np.arange(old_size), np.diff(first_children))
    new = np.array(list(trie.added), np.int64).reshape(-1, 2)
    parents = np.concatenate([np.full(old_roots, -1), inner, new[:, 0]])
    labels = np.concatenate([tables.trie_labels, new[:, 1]])
    ranks = _breadth_first(parents, labels, roots)
    order = np.empty_like(ranks)
    order[ranks] = np.arange(len(ranks))

    nodes = ranks[
        np.concatenate([np.repeat(np.arange(old_size), np.diff(first_candidates)), np.array(ends, int)])
    ]
    candidates = np.argsort(nodes * 256 + tables.candidate_costs[:, RARITY], kind="stable")
    counts = [np.bincount(it, minlength=len(ranks)) for it in (ranks[parents[parents >= 0]], nodes)]
    pins = np.zeros(len(ranks) * bool(paths), np.uint8)
    pins[ranks[[node for path in paths for node in path]]] = TOWARDS_PINNED
    pins[ranks[[path[-1] for path in paths]]] = PINNED
    return tables._replace(
        trie_labels=labels[order].astype(np.uint16),
        trie_nodes=np.cumsum(np.vstack([(roots, 0), np.stack(counts, axis=1)]), axis=0, dtype=np.int32),
        candidate_costs=tables.candidate_costs[candidates],
        pins=pins,
    ), candidates


def _with_characters(tables: Tables, spellings: Iterable[str]) -> Tables:
    """A character that no spelling has yet shares the id of its kind."""
    ids, count = tables.character_ids.copy(), len(tables.character_kinds)
    codes = sorted(code for code in map(ord, set().union(*spellings)) if ids[code] < KIND_COUNT)
    kinds, new_ids = ids[codes].astype(np.uint8), np.arange(count, count + len(codes), dtype=np.uint16)
    ids[codes] = new_ids
    ids[list(folding_table())] = ids[list(folding_table().values())]
    return tables._replace(
        character_ids=ids,
        character_kinds=np.append(tables.character_kinds, kinds),
        character_sounds=np.append(tables.character_sounds, new_ids),
        rule_letters=np.pad(tables.rule_letters, (0, len(codes))),
    )


class _Growing:
    """The old trie, and new nodes that are numbered after all of its own."""

    def __init__(self, tables: Tables, old_roots: int) -> None:
        self._tables, self._old_roots = tables, old_roots
        self.added: dict[tuple[int, int], int] = {}  # by parent and label; a root's parent is -1
        for label in range(old_roots, len(tables.character_kinds)):
            self._child(-1, label)

    def walk(self, spelling: str) -> list[int]:
        path = [-1]
        for label in self._tables.character_ids[list(map(ord, spelling))].tolist():
            path.append(self._child(path[-1], label))
        return path[1:]

    def _child(self, node: int, label: int) -> int:
        labels = self._tables.trie_labels
        if node < 0 and label < self._old_roots:
            return label
        if 0 <= node < len(labels):
            first, last = self._tables.trie_nodes[node : node + 2, 0].tolist()
            child = first + int(labels[first:last].searchsorted(np.uint16(label)))
            if child < last and labels[child] == label:
                return int(child)
        return self.added.setdefault((node, label), len(labels) + len(self.added))


def _breadth_first(parents: Array, labels: Array, roots: int) -> Array:
    """Each node's new number. That of a root is its label."""
    ranks = np.where(parents < 0, labels, -1).astype(np.int64)
    (waiting,), done = (parents >= 0).nonzero(), roots
    while len(waiting):
        is_next = ranks[parents[waiting]] >= 0
        level, waiting = waiting[is_next], waiting[~is_next]
        level = level[np.argsort(ranks[parents[level]] << 16 | labels[level], kind="stable")]
        ranks[level], done = np.arange(done, done + len(level)), done + len(level)
    return ranks

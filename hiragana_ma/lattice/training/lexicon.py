"""Every way to write every word, in a trie."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hiragana_ma.lattice.tables import LINE_EDGE, Array
from hiragana_ma.lattice.training.alphabet import build_alphabet
from hiragana_ma.lattice.training.inventory import Inventory
from hiragana_ma.lattice.training.unknown import unknown_kind


@dataclass(frozen=True)
class Lexicon:
    """Candidates are in the trie's order, but not yet by rarity within a node."""

    arrays: dict[str, Array]  # the alphabet's and the trie's tables
    nodes: Array  # [candidate]
    forms: Array  # [candidate]
    entries: Array  # [candidate] the entry that describes it best
    candidate_of: Array  # [script, entry]


def build_lexicon(inventory: Inventory, form_of_entry: Array, spellings: Sequence[Sequence[str]]) -> Lexicon:
    """`spellings` has a row of the entries for each script."""
    first_known = inventory.first_known
    known = sorted({spelling for row in spellings for spelling in row[first_known:]})
    arrays = build_alphabet(known)
    trie_labels, first_children, node_of = _build_trie(
        known, arrays["character_ids"], len(arrays["character_kinds"])
    )
    nodes = np.array(
        [
            [LINE_EDGE, *map(unknown_kind, row[1:first_known]), *map(node_of.__getitem__, row[first_known:])]
            for row in spellings
        ]
    )
    # A candidate is described by an entry that is spelled like it, or else by its form's commonest.
    counts = inventory.modern_counts
    by_count = np.argsort(-(counts + inventory.expected_counts(counts)), kind="stable")
    form_count = form_of_entry.max() + 1
    keys = nodes * form_count + form_of_entry
    candidates, first = np.unique(keys[:, by_count], return_index=True)
    candidate_nodes, forms = np.divmod(candidates, form_count)
    first_candidates = np.searchsorted(candidate_nodes, np.arange(len(first_children)))
    arrays["trie_labels"] = trie_labels
    arrays["trie_nodes"] = np.stack([first_children, first_candidates], axis=1).astype(np.int32)
    return Lexicon(
        arrays, candidate_nodes, forms, by_count[first % len(by_count)], np.searchsorted(candidates, keys)
    )


def _build_trie(
    spellings: Sequence[str], character_ids: Array, id_count: int
) -> tuple[Array, Array, dict[str, int]]:
    """Each node's label and first child, and each spelling's node."""
    ids = character_ids.tolist()
    node_of = {spelling[0]: ids[ord(spelling[0])] for spelling in spellings}
    labels, parents = list(range(id_count)), [-1] * id_count
    depth = 2
    while spellings := [spelling for spelling in spellings if len(spelling) >= depth]:
        prefixes = {spelling[:depth] for spelling in spellings}
        for parent, label, prefix in sorted((node_of[p[:-1]], ids[ord(p[-1])], p) for p in prefixes):
            node_of[prefix] = len(labels)
            labels.append(label)
            parents.append(parent)
        depth += 1
    return np.array(labels, np.uint16), np.searchsorted(parents, np.arange(len(labels) + 1)), node_of

"""The search against the obvious way: listing every path."""

import random
from itertools import islice

import numpy as np
import pytest

from hiragana_ma.lattice.alternatives import best_paths
from hiragana_ma.lattice.kernels.lines import CHARACTER, PADDING, guess_boundaries, read_line
from hiragana_ma.lattice.kernels.scores import path_score
from hiragana_ma.lattice.kernels.search import search_line
from hiragana_ma.lattice.kernels.texts import find_links
from hiragana_ma.lattice.model import unpack_tables
from hiragana_ma.lattice.tables import HIRAGANA, LINE_EDGE, Search

EXACT = Search(beam=200, margin=20_000, doubt=20_000)


def candidates_at(tables, node):
    return range(tables.trie_nodes[node, 1], tables.trie_nodes[node + 1, 1])


def spellings(tables, letters):
    """Every spelling in the trie with its candidates, found by walking all of it."""
    letter_of = {tables.character_ids[ord(letter)]: letter for letter in letters}
    found, waiting = {}, list(letter_of.items())
    while waiting:
        node, spelling = waiting.pop()
        found[spelling] = list(candidates_at(tables, node))
        for child in range(tables.trie_nodes[node, 0], tables.trie_nodes[node + 1, 0]):
            waiting.append((child, spelling + letter_of[tables.trie_labels[child]]))
    return found


def all_paths(text, known, unknown, start=0):
    if start == len(text):
        yield []
    for end in range(start + 1, len(text) + 1):
        for candidate in (*known.get(text[start:end], ()), *unknown):
            for rest in all_paths(text, known, unknown, end):
                yield [(PADDING + start, PADDING + end, candidate), *rest]


@pytest.mark.parametrize("seed", range(4))
def test_an_unpruned_search_finds_the_best_of_all_paths(train_toy, random_language, seed):
    words, sentences = random_language(seed)
    tables = unpack_tables(train_toy(words, ({}, sentences)))
    weights = np.random.default_rng(seed).integers(-60, 60, len(tables.weights), np.int16)
    tables = tables._replace(weights=weights, subjects=tables.subjects[:0])
    known, unknown = spellings(tables, "かきく"), candidates_at(tables, HIRAGANA)
    assert {spelling for spelling, candidates in known.items() if candidates} == {w.surface for w in words}
    chance = random.Random(seed)
    for length in (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5):
        text = "".join(chance.choices("かきく", k=length))
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        line, _ = read_line(tables, codes, 0, np.zeros(length + 2 * PADDING, CHARACTER))
        guess_boundaries(tables.boundary_weights, line)
        scores = {
            tuple(path): path_score(tables, line, np.array(path, np.int32))
            for path in all_paths(text, known, unknown)
        }
        no_tilts = np.empty((0, 2), np.int32)
        context = LINE_EDGE, LINE_EDGE, 0
        found = search_line(tables, EXACT, line, PADDING, PADDING + length, context, no_tilts)[0]
        assert scores[tuple(map(tuple, found[:, :3].tolist()))] == max(scores.values()), text
        links = find_links(tables, EXACT._replace(keeps_links=1), codes)
        paths = [links[it, 3:] + [PADDING, PADDING, 0] for it in islice(best_paths(links), 5)]
        best_scores = [scores[tuple(map(tuple, path.tolist()))] for path in paths]
        assert best_scores == sorted(scores.values(), reverse=True)[:5]

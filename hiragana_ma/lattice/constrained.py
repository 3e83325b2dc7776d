"""Searching under a user's constraints."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.lattice.alternatives import with_next_best
from hiragana_ma.lattice.kernels.texts import find_words
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import KANJI, MUST_GO_ON, MUST_START, Array, Tables


def analyses_of(model: LatticeModel, text: str, most: int, constraints: Constraints | None) -> list[Array]:
    """Each as `find_words` gives it, the best first."""
    if not constraints:
        best, tables, codes = model.find_words(text), model.tables, model.codes(text)
    else:
        best, tables, codes = _constrained_search(model, text, constraints)
    return with_next_best(model, best, tables, codes, most)


def _constrained_search(
    model: LatticeModel, text: str, constraints: Constraints
) -> tuple[Array, Tables, Array]:
    """The words that are found, and the tables and the codes that hold the search to the constraints."""
    codes = model.codes(text).copy()
    for places, mark in zip(constraints.places(), (MUST_START, MUST_GO_ON), strict=True):
        codes[[at for at in places if text[at : at + 1].strip()]] |= np.uint32(mark)
    codes.flags.writeable = False  # as the kernel is compiled for
    labelled = sorted(word for word in constraints.words if word.has_labels)
    listed = {word: list(_listed(model, text[word.start : word.end], word)) for word in labelled}

    def search() -> tuple[Array, Tables, Array]:
        offers = np.array([(word.start, it) for word in labelled for it in listed[word]], np.int32)
        tables = model.tables._replace(offers=offers.reshape(-1, 2))
        return find_words(tables, model.search, model.candidate_entries, codes)[:3], tables, codes

    # A word that isn't listed as it is spelled may still be found by a rule, with the right labels.
    result = search()
    tokens = {token.start: token for token in model.tokens(text, *result[0].tolist())}
    missed = [word for word in labelled if not listed[word] and not word.allows(tokens[word.start])]
    for word in missed:
        listed[word] = _stand_ins(model, text[word.start : word.end], word)
    return search() if missed else result


def _listed(model: LatticeModel, surface: str, word: FixedWord) -> Iterator[int]:
    return (it for it in model.candidates(surface) if word.allows(model.token(surface, it)))


def _stand_ins(model: LatticeModel, surface: str, word: FixedWord) -> list[int]:
    """Unknown words of its kind of character, with its part of speech if any has it."""
    ids = model.tables.character_ids
    kind = model.tables.character_kinds[ids[min(ord(surface[0]), len(ids) - 1)]]
    unknown = model.candidates_at(kind) or model.candidates_at(KANJI)
    return [it for it in unknown if word.allows_pos(model.token(surface, it).pos)] or list(unknown)

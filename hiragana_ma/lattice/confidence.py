"""How likely each word of an analysis is to be right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hiragana_ma.lattice.alternatives import START, link_chances, links_of
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.lattice.tables import COST_PER_NAT, SCORE_PER_COST, Array, Search
from hiragana_ma.text.characters import has_japanese, has_kanji
from hiragana_ma.tokens import Token

# A logistic regression on the signs below, which experiments/calibrate.py fits to the dev sets.
WEIGHTS = np.array([-0.367, 0.666, -1.169, 0.136, -0.52, -0.523, 0.693])

_SEARCH = Search(beam=10, margin=10 * COST_PER_NAT, doubt=10 * COST_PER_NAT)
_TEMPERATURE = 1.5
_LEAST_CHANCE = 1e-4
_LONGEST_PIECE = 1000


def confidences(model: LatticeModel, text: str, found: Array) -> Array:
    """For the words that `find_words` found in the text."""
    return np.asarray(1 / (1 + np.exp(-signs_of(model, text, found) @ WEIGHTS)))


def signs_of(model: LatticeModel, text: str, found: Array) -> Array:
    """A row for each word: 1, the log odds that the lattice gives it, and what kind of word it is."""
    rows = []
    for piece in _pieces(text, model.tokens(text, *found.tolist())):
        shares = _shares(model, text[piece[0].start : piece[-1].end], piece[0].start)
        for token in piece:
            share = min(max(shares[_identity(token, 0)], _LEAST_CHANCE), 1 - _LEAST_CHANCE)
            is_grammar, is_name = token.pos.startswith(("助詞", "助動詞")), "固有名詞" in token.pos
            kinds = (
                token.is_unknown,
                is_grammar,
                is_name,
                has_kanji(token.surface),
                has_japanese(token.surface),
            )
            rows.append((1, np.log(share / (1 - share)), *kinds))
    return np.array(rows, float).reshape(-1, len(WEIGHTS))


def _pieces(text: str, tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Lines, of which a long one is cut after a sentence if it can be."""
    first = 0
    for at, token in enumerate(tokens, 1):
        gap = text[token.end : tokens[at].start] if at < len(tokens) else "\n"
        room = _LONGEST_PIECE // (4 if token.surface == "。" else 1)
        if "\n" in gap or "\r" in gap or token.end - tokens[first].start > room:
            yield tokens[first:at]
            first = at


def _shares(model: LatticeModel, line: str, offset: int) -> dict[tuple[int, int, str, str], float]:
    links = links_of(model.tables, _SEARCH, model.codes(line))
    chances = link_chances(links, _TEMPERATURE * SCORE_PER_COST * COST_PER_NAT)
    is_wanted = (chances > _LEAST_CHANCE / 10) & (links[:, START + 1] > 0)
    starts, ends, candidates = links[is_wanted, START:].T
    tokens = model.tokens(line, starts.tolist(), ends.tolist(), model.candidate_entries[candidates].tolist())
    shares: dict[tuple[int, int, str, str], float] = defaultdict(float)
    for token, chance in zip(tokens, chances[is_wanted].tolist(), strict=True):
        shares[_identity(token, offset)] += chance
    return shares


def _identity(token: Token, offset: int) -> tuple[int, int, str, str]:
    return token.start + offset, token.end + offset, token.pos.partition("-")[0], token.lemma

"""Everything in a model but the perceptron's weights, estimated from one part of the text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hiragana_ma.lattice.model import optional_tables, pack_pairs, pair_table
from hiragana_ma.lattice.rules import rule_tables
from hiragana_ma.lattice.tables import RARITY, Array, Tables
from hiragana_ma.lattice.training.boundaries import train_boundaries
from hiragana_ma.lattice.training.costs import costs_of, quantize
from hiragana_ma.lattice.training.language_model import estimate_language_model
from hiragana_ma.lattice.training.material import Material
from hiragana_ma.lattice.training.settings import Settings

_COARSE_STEP = 4
_OUT_OF_REACH = 255  # a rarity beyond any search's doubt


@dataclass(frozen=True)
class Statistics:
    tables: Tables
    stored_pairs: dict[str, Array]
    order: Array  # the lexicon's candidate for each candidate of the tables


def count(material: Material, tokens: Array, settings: Settings, random: np.random.Generator) -> Statistics:
    inventory, vocabulary, lexicon = material.inventory, material.vocabulary, material.lexicon
    forms = vocabulary.form_of_entry
    counts = inventory.count(tokens)
    expected = inventory.expected_counts(counts)
    form_counts = np.bincount(forms, counts)
    form_expected = np.zeros(len(form_counts))
    np.maximum.at(form_expected, forms, expected)

    words = material.words_of(tokens)
    language = estimate_language_model(vocabulary, words, form_counts, form_expected, settings)
    pairs = pack_pairs(language.pair_keys, language.pair_bonuses, len(vocabulary.words))
    tables = Tables(
        **lexicon.arrays,
        words=vocabulary.words,
        backoff_costs=language.backoff_costs,
        transition_costs=np.asfortranarray(language.transition_costs),
        pair_bonuses=pair_table(pairs),
        unknown_costs=material.unknown_costs,
        weights=np.zeros(settings.features, np.int16),
        # Training reads each word as it is written.
        **optional_tables(),
        **rule_tables(lexicon.arrays["character_ids"], respells=False),
        # The rest need the kernels to have read the text, which they can do without them.
        candidate_words=np.zeros(0, np.int32),
        candidate_costs=np.zeros((0, 0), np.uint8),
        boundary_weights=np.zeros((0, 0), np.int8),
    )
    pages = material.writer.pages(tokens, random)
    boundary_weights, scripts_in_style = train_boundaries(tables, pages, settings.boundary_rows)

    spellings = _spelling_probabilities(material, counts + expected, scripts_in_style)
    rarities = _rarities(lexicon.nodes, spellings * (form_counts + form_expected)[lexicon.forms, None])
    if len(tokens) < len(material.text.tokens):
        rarities[inventory.is_withheld[lexicon.entries]] = _OUT_OF_REACH
    costs = np.column_stack([rarities, language.form_costs[lexicon.forms], costs_of(spellings, _COARSE_STEP)])
    order = np.lexsort((costs[:, RARITY], lexicon.nodes))
    tables = tables._replace(
        candidate_words=vocabulary.word_of_form[lexicon.forms[order]],
        candidate_costs=costs[order],
        boundary_weights=boundary_weights,
    )
    return Statistics(tables, pairs, order)


def _spelling_probabilities(material: Material, entry_counts: Array, scripts_in_style: Array) -> Array:
    """P(spelling | form, style) for each candidate, mixing the scripts as they come in that style."""
    forms, lexicon = material.vocabulary.form_of_entry, material.lexicon
    shares = entry_counts / np.bincount(forms, entry_counts)[forms]
    by_script = np.stack(
        [np.bincount(row, shares, len(lexicon.forms)) for row in lexicon.candidate_of], axis=1
    )
    mixtures = (scripts_in_style + 1) / (scripts_in_style + 1).sum(axis=1, keepdims=True)
    return np.asarray(by_script @ mixtures.T)


def _rarities(nodes: Array, frequencies: Array) -> Array:
    """How far each candidate is behind its spelling's commonest, in the style that suits it best."""
    is_first = np.diff(nodes, prepend=-1) > 0
    commonest = np.maximum.reduceat(frequencies, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
    return quantize(np.log(commonest / frequencies).min(axis=1), _COARSE_STEP)

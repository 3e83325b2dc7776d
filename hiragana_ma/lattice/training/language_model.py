"""Counted statistics of words: a bigram that backs off to classes, and pairs across function words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hiragana_ma.lattice.tables import CLASS, LEXEME, LINE_EDGE, Array
from hiragana_ma.lattice.training.costs import costs_of, quantize
from hiragana_ma.lattice.training.settings import Settings
from hiragana_ma.lattice.training.vocabulary import Vocabulary

_DISCOUNTS = np.array([0, 0.7, 1.1, 1.4])  # by count, as in modified Kneser-Ney smoothing
_BONUS_STEP = 4


@dataclass(frozen=True)
class LanguageModel:
    """log P(word | previous) = the pair's bonus, less the costs of backing off, the classes and the form."""

    form_costs: Array
    backoff_costs: Array
    transition_costs: Array
    pair_keys: Array  # sorted; first * word count + second, where a topic is first after all words
    pair_bonuses: Array


def estimate_language_model(
    vocabulary: Vocabulary, words: Array, form_counts: Array, expected: Array, settings: Settings
) -> LanguageModel:
    """`words` is the running text. `expected` is a count for each form, to add to what it has."""
    size = len(vocabulary.words)
    keys, counts = np.unique(np.roll(words, 1) * np.int64(size) + words, return_counts=True)
    firsts, seconds = np.divmod(keys, size)
    totals = np.maximum(np.bincount(firsts, counts, size), 1)
    classes = vocabulary.words[:, CLASS]

    def fit(own_counts: Array) -> tuple[Array, Array, Array, Array]:
        """Whatever part of its count a pair doesn't keep for itself trains the back-off."""
        rest = counts - own_counts
        backoff = (np.bincount(firsts, rest, size) + 1) / (totals + 1)
        transitions = _class_transitions(classes[firsts], classes[seconds], rest, vocabulary.class_tags)
        forms = _forms_in_class(vocabulary, np.bincount(seconds, rest, size), form_counts, expected)
        in_class = np.bincount(vocabulary.word_of_form, forms)
        backed_off = backoff[firsts] * transitions[classes[firsts], classes[seconds]] * in_class[seconds]
        bonuses = np.log1p(own_counts / (totals[firsts] + 1) / backed_off)
        return forms, backoff, transitions, bonuses

    own_counts = counts - _DISCOUNTS[np.minimum(counts, 3)]
    kept = _most_useful(own_counts * fit(own_counts)[-1], settings.word_pairs)
    forms, backoff, transitions, bonuses = fit(own_counts * kept)
    topic_keys, topic_bonuses = _topic_pairs(vocabulary.words[words, LEXEME], size, settings)
    keys = np.concatenate([keys[kept], size * size + topic_keys])
    bonuses = quantize(np.concatenate([bonuses[kept], topic_bonuses]), _BONUS_STEP)
    return LanguageModel(
        costs_of(forms, 2),
        costs_of(backoff),
        costs_of(transitions, 2),
        keys[bonuses > 0],
        bonuses[bonuses > 0],
    )


def _most_useful(gains: Array, limit: int) -> Array:
    return np.asarray(gains > (np.partition(gains, -limit - 1)[-limit - 1] if len(gains) > limit else 0))


def _class_transitions(firsts: Array, seconds: Array, counts: Array, tags: Array) -> Array:
    """P(class | previous class), smoothed towards what their coarser tags would do."""
    size = len(tags)
    pairs = np.bincount(firsts * size + seconds, counts, size * size).reshape(size, size)
    membership = np.eye(tags.max() + 1)[tags]
    overall = pairs.sum(axis=0) + 0.1
    tag_totals = overall @ membership
    by_tag = _smoothed(membership.T @ np.sqrt(pairs) @ membership, tag_totals / tag_totals.sum())
    return _smoothed(pairs, by_tag[tags][:, tags] * overall / tag_totals[tags])


def _smoothed(counts: Array, prior: Array) -> Array:
    """Witten-Bell smoothing of each row."""
    strength = np.count_nonzero(counts, axis=1, keepdims=True) + 1
    return np.asarray((counts + strength * prior) / (counts.sum(axis=1, keepdims=True) + strength))


def _forms_in_class(vocabulary: Vocabulary, word_counts: Array, form_counts: Array, expected: Array) -> Array:
    """P(form | class). Forms that share a word divide its count as they came."""
    words = vocabulary.word_of_form
    counts = (
        word_counts[words] * form_counts / np.maximum(np.bincount(words, form_counts), 1)[words] + expected
    )
    classes = vocabulary.words[words, CLASS]
    return np.asarray(counts / np.bincount(classes, counts)[classes])


def _topic_pairs(lexemes: Array, size: int, settings: Settings) -> tuple[Array, Array]:
    """Pointwise mutual information of content words with only function words between, as in 橋を渡る."""
    places = np.flatnonzero(lexemes >= 0)
    apart = np.diff(places) > 1
    topics, targets = lexemes[places[:-1][apart]], lexemes[places[1:][apart]]
    keys, counts = np.unique(topics * np.int64(size) + targets, return_counts=True)
    firsts, seconds = np.divmod(keys, size)
    by_chance = np.bincount(topics)[firsts] / max(len(topics), 1) * np.bincount(targets)[seconds]
    own_counts = counts - _DISCOUNTS[np.minimum(counts, 3)]
    information = np.log((own_counts + 0.05) / (by_chance + 0.05)).clip(0) * (seconds != LINE_EDGE)
    kept = _most_useful(own_counts * information, settings.topic_pairs)
    return keys[kept], settings.topic_weight * information[kept]

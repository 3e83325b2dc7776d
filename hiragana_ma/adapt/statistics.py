"""Mixing a user's counts into a model's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

import numpy as np

from hiragana_ma.adapt.lexicon import Form
from hiragana_ma.lattice.kernels.hashing import raise_pairs
from hiragana_ma.lattice.tables import COST_PER_NAT, Tables

FormPairs = Mapping[tuple[Form, Form], int]

# How many of the user's words the model's statistics are worth: of a class, and of a word's followers.
CLASS_STRENGTH = 300
PAIR_STRENGTH, PAIR_STRENGTH_PER_FOLLOWER = 6, 16
DISCOUNT = 0.5
TOPIC_WEIGHT = 0.5


def mix_word_costs(pairs: FormPairs) -> None:
    """By how many different words each follows, since the pairs have the rest of its count."""
    counts = Counter(second for _, second in pairs)
    totals = Counter(second.word_class for _, second in pairs)
    for form, count in counts.items():
        own = count / (totals[form.word_class] + CLASS_STRENGTH)
        form.cost = max(-COST_PER_NAT * np.log(_chance(form.cost) + own), 0)


def with_pairs(tables: Tables, pairs: FormPairs, topic_pairs: FormPairs) -> Tables:
    """Its table of pairs is changed in place."""
    backoff_costs = tables.backoff_costs.astype(float)
    if pairs:
        firsts, seconds, first_classes, classes, costs, counts = np.array(
            [(a.word, b.word, a.word_class, b.word_class, b.cost, count) for (a, b), count in pairs.items()],
            int,
        ).T
        size = len(backoff_costs)
        strengths = PAIR_STRENGTH + PAIR_STRENGTH_PER_FOLLOWER * np.bincount(firsts, minlength=size)
        backed_off = _chance(backoff_costs[firsts] + tables.transition_costs[first_classes, classes] + costs)
        odds = (counts - DISCOUNT) / strengths[firsts] / backed_off
        raise_pairs(tables.pair_bonuses, firsts.copy(), seconds.copy(), odds)
        backoff_costs += COST_PER_NAT * np.log1p(np.bincount(firsts, counts - DISCOUNT, size) / strengths)
    lexeme_pairs: Counter[tuple[int, int]] = Counter()
    for (first, second), count in topic_pairs.items():
        if min(first.lexeme, second.lexeme) >= 0:
            lexeme_pairs[first.lexeme, second.lexeme] += count
    if lexeme_pairs:
        topics, targets, counts = np.array([(*pair, count) for pair, count in lexeme_pairs.items()]).T
        by_chance = np.bincount(topics, counts)[topics] * np.bincount(targets, counts)[targets] / counts.sum()
        odds = TOPIC_WEIGHT * (counts - DISCOUNT) / (by_chance + 0.05)
        raise_pairs(tables.pair_bonuses, len(tables.words) + topics, targets.copy(), odds)
    return tables._replace(backoff_costs=np.rint(backoff_costs).clip(0, 255).astype(np.uint8))


def _chance(cost: float | np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(-cost / COST_PER_NAT))

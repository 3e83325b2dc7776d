"""From a dictionary and labelled text to a lattice model."""

from __future__ import annotations

import logging
from collections.abc import Sequence

import numpy as np

from hiragana_ma.errors import InputError
from hiragana_ma.lattice.entries import pack_entries
from hiragana_ma.lattice.model import pack_tables
from hiragana_ma.lattice.tables import Array, Search
from hiragana_ma.lattice.training.counting import count
from hiragana_ma.lattice.training.inventory import number
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.material import Material
from hiragana_ma.lattice.training.numerals import joining_arrays
from hiragana_ma.lattice.training.perceptron import Lesson, train_perceptron
from hiragana_ma.lattice.training.settings import READINGS, WORDS, Settings, SourceRole
from hiragana_ma.lattice.training.standards import Standard

log = logging.getLogger(__name__)


def train_lattice(
    standard: Standard, text: LabelledText, roles: Sequence[SourceRole], settings: Settings
) -> dict[str, Array]:
    """The arrays of a model file. `roles` has one item for each of the text's sources."""
    if not len(text.tokens):
        raise InputError("nothing to train on: the sources hold no words")
    random = np.random.default_rng(settings.seed)
    log.info("building the lexicon")
    material = Material(standard, text, roles, settings.folds)
    lessons = _lessons(material, roles, settings, standard.search, random)
    log.info("training the perceptron")
    weights = train_perceptron(material.writer, lessons, settings, random)
    log.info("counting the whole text")
    whole = count(material, text.tokens, settings, random)
    inventory = material.inventory
    entries = zip(
        map(standard.as_published, inventory.features),
        (headword.spelling for headword in inventory.headwords),
        strict=True,
    )
    return {
        **pack_tables(whole.tables._replace(weights=weights)),
        **whole.stored_pairs,
        **pack_entries(entries, inventory.first_known, material.kanji_readings()),
        "candidate_entries": material.lexicon.entries[whole.order].astype(np.int32),
        "search": np.array(standard.search),
        **joining_arrays(inventory.labels, standard.numeral),
    }


def _lessons(
    material: Material,
    roles: Sequence[SourceRole],
    settings: Settings,
    search: Search,
    random: np.random.Generator,
) -> list[Lesson]:
    """Each fold's trusted text, with statistics that have never seen that fold."""
    text, labels = material.text, material.inventory.labels
    trusted_labels = {
        WORDS: number((word.pos, word.lemma) for word in labels),
        READINGS: number(word.reading for word in labels),
    }
    teaches = {
        topic: np.array([role.teaches == topic for role in roles])[text.sources] for topic in trusted_labels
    }
    lessons = []
    for fold in range(settings.folds):
        in_fold = material.folds == fold
        parts = {
            topic: text.tokens[in_fold & mask] for topic, mask in teaches.items() if (in_fold & mask).any()
        }
        if not parts or in_fold.all():
            continue
        log.info("counting without fold %d of %d", fold + 1, settings.folds)
        held_out = count(material, text.tokens[~in_fold], settings, random)
        entries = material.lexicon.entries[held_out.order]
        for topic, tokens in parts.items():
            lessons.append(
                Lesson(
                    tokens,
                    held_out.tables,
                    held_out.order,
                    trusted_labels[topic][entries],
                    topic == WORDS,
                    search,
                )
            )
    return lessons

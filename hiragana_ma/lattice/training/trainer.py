"""From a dictionary and labelled text to a lattice model."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from itertools import islice

import numpy as np

from hiragana_ma.errors import InputError
from hiragana_ma.lattice.entries import pack_entries
from hiragana_ma.lattice.model import RESPELLS, pack_tables
from hiragana_ma.lattice.tables import LEXEME, Array, Search
from hiragana_ma.lattice.training.counting import count
from hiragana_ma.lattice.training.inventory import number
from hiragana_ma.lattice.training.katakana import estimate_katakana_odds
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.material import Material
from hiragana_ma.lattice.training.numerals import joining_arrays
from hiragana_ma.lattice.training.perceptron import Lesson, train_perceptron
from hiragana_ma.lattice.training.settings import READINGS, WORDS, Settings, SourceRole
from hiragana_ma.lattice.training.standards import Standard
from hiragana_ma.lattice.training.subjects import train_subject_vectors

log = logging.getLogger(__name__)

_PAGES_FOR_KATAKANA = 500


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
    tables = whole.tables._replace(weights=weights)
    if standard.has_subjects and settings.subject_words:
        log.info("learning which words go together")
        lexemes = tables.words[material.words_of(text.tokens), LEXEME]
        tables = tables._replace(subjects=train_subject_vectors(lexemes, settings, random))
    inventory = material.inventory
    entries = zip(
        map(standard.as_published, inventory.features),
        (headword.spelling for headword in inventory.headwords),
        strict=True,
    )
    sample = islice(material.writer.pages(text.tokens, random), _PAGES_FOR_KATAKANA)
    return {
        **({RESPELLS: estimate_katakana_odds(tables, sample)} if standard.respells else {}),
        **pack_tables(tables),
        **whole.stored_pairs,
        **pack_entries(entries, inventory.first_known, material.kanji_readings()),
        "candidate_entries": material.lexicon.entries[whole.order].astype(np.int32),
        "search": np.array(standard.search[:3]),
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

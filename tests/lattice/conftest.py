"""Toy dictionaries and corpora, made up from a seed."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from hiragana_ma.corpus import Word
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.lattice.training.dictionary import feature_of, labels_of
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.settings import Settings
from hiragana_ma.lattice.training.standards import UNIDIC
from hiragana_ma.lattice.training.trainer import train_lattice

TOY_SETTINGS = Settings(folds=2, runs=1, boundary_rows=500, features=2000)


@pytest.fixture(scope="session")
def train_toy():
    """Train on lists of words. Each further argument is a corpus, as (role, sentences)."""

    def train(dictionary, *corpora):
        features = [feature_of(word) for word in dictionary]
        labels = dict(zip(dictionary, map(labels_of, features), strict=True))
        batches = [
            Batch.of([labels[word] for word in words] for words in sentences) for _, sentences in corpora
        ]
        roles = [SimpleNamespace(**{"dated": False, "teaches": "", **role}) for role, _ in corpora]
        text = LabelledText.join(enumerate(batches), UNIDIC.sentence_ends)
        return train_lattice(replace(UNIDIC, entries=lambda: features), text, roles, TOY_SETTINGS)

    return train


@pytest.fixture(scope="session")
def random_language():
    """Short words over three letters, so that any text has many analyses, and sentences of them."""

    def make(seed):
        chance = random.Random(seed)
        words = []
        for number in range(12):
            surface = "".join(chance.choices("かきく", k=chance.randint(1, 3)))
            pos = chance.choice(["名詞-普通名詞-一般", "動詞-一般", "助詞-格助詞"])
            words.append(Word(surface, pos, lemma=f"語{number}"))
        return words, [chance.choices(words, range(1, 13), k=chance.randint(1, 6)) for _ in range(200)]

    return make

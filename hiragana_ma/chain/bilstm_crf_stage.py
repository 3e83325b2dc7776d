"""One stage of a Bi-LSTM-CRF: its sentences, labelled by MeCab."""

from __future__ import annotations

from functools import partial
from itertools import compress

import numpy as np

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.encoding import encode
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.labelling import shards_of, unidic_teaching
from hiragana_ma.chain.network_stage import Lessons, train_network
from hiragana_ma.neural.examples import Examples
from hiragana_ma.neural.network import BiLstmCrf

# The same for every run, so that seeds differ in the training and not in its data.
_TEACHER_SEED = 0
_LONGEST_SENTENCE = 20_000


def train(job: Job) -> Outcome:
    return train_network(job, BiLstmCrf, _lessons, _LONGEST_SENTENCE)


def _lessons(job: Job) -> Lessons:
    return Lessons(*_examples(job, job.train, job.characters), dev=_examples(job, job.dev, 0)[0])


def _examples(job: Job, corpora: list[list[Pick]], characters: int) -> tuple[Examples, list[Pick]]:
    """At most `characters` of each corpus, with the sentences that they are of."""
    shards = [shard for corpus in corpora for shard in shards_of([pick.sentence for pick in corpus])]
    finish = partial(encode, job.scripts, job.settings.pos_levels)
    examples = Examples.join(job.labeller.label(shards, unidic_teaching(_TEACHER_SEED), finish))
    wanted = examples.lengths > 0
    if characters:
        by_corpus = np.split(examples.lengths, np.cumsum([len(corpus) for corpus in corpora]))
        wanted &= np.concatenate([np.cumsum(lengths) - lengths < characters for lengths in by_corpus])
    return examples.keep(wanted), list(compress((pick for corpus in corpora for pick in corpus), wanted))

"""One stage of a unigram tagger: choosing its silver, and mixing gold into it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain, compress

import numpy as np

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.labelling import shards_of
from hiragana_ma.chain.layered_encoding import WORD_HASHES, Encoded, encode
from hiragana_ma.chain.network_stage import Lessons, train_network
from hiragana_ma.chain.silver import check_labels, jumandic_teaching
from hiragana_ma.neural.examples import Array, Examples
from hiragana_ma.neural.unigram.network import UnigramTagger

_RARE = 1e-5  # of the words of the text
_LONGEST_SENTENCE = 2000  # attention's memory grows with the square


def train(job: Job) -> Outcome:
    return train_network(job, UnigramTagger, _lessons, _LONGEST_SENTENCE)


def _lessons(job: Job) -> Lessons:
    check_labels(job.gold, "so it can't be gold")
    check_labels(
        [pick for corpus in job.train for pick in corpus if pick.sentence.words or not job.teacher],
        "the stage names no teacher",
    )
    corpora = [_encoded(job, corpus, job.settings.analyses) for corpus in job.train]
    gold = _encoded(job, job.gold).examples
    # The gold that a sentence brings with it counts towards the stage's characters.
    brought = gold.lengths.mean() / job.settings.silver_per_gold if job.gold else 0
    wanted = [_chosen(corpus, job.characters, brought) for corpus in corpora]
    parts = [corpus.examples.keep(kept) for corpus, kept in zip(corpora, wanted, strict=True)]
    learned = list(compress(chain.from_iterable(job.train), np.concatenate(wanted)))
    if job.gold:
        count = math.ceil(len(learned) / job.settings.silver_per_gold)
        parts.append(_looped(job, gold, count))
        learned += job.gold[:count]
    dev = [pick for corpus in job.dev for pick in corpus if pick.sentence.words or job.teacher]
    return Lessons(Examples.join(parts), learned, _encoded(job, dev).examples)


def _encoded(job: Job, picks: Sequence[Pick], analyses: int = 1, draw: int = 0) -> Encoded:
    sentences = [pick.sentence for pick in picks]
    teacher = None if all(sentence.words for sentence in sentences) else job.teacher
    finish = partial(encode, job.scripts, analyses, draw)
    parts = list(job.labeller.label(shards_of(sentences), jumandic_teaching(teacher, analyses), finish))
    return Encoded(
        Examples.join(part.examples for part in parts),
        np.concatenate([np.zeros(0, np.uint32), *(part.words for part in parts)]),
        np.concatenate([np.zeros(0, np.int64), *(part.word_counts for part in parts)]),
    )


def _chosen(corpus: Encoded, characters: int, brought: float) -> Array:
    """Which sentences to learn. Those with a rare word come first."""
    lengths = corpus.examples.lengths
    if not characters:
        return np.asarray(lengths > 0)
    counts = np.bincount(corpus.words, minlength=WORD_HASHES)
    is_rare = (counts <= max(_RARE * len(corpus.words), 1))[corpus.words]
    has_rare = np.zeros(len(lengths), bool)
    has_rare[np.cumsum(corpus.word_counts).searchsorted(np.flatnonzero(is_rare), "right")] = True
    order = np.argsort(~has_rare, kind="stable")
    costs = (lengths + brought)[order]
    return np.asarray((np.cumsum(costs) - costs < characters)[np.argsort(order)] & (lengths > 0))


def _looped(job: Job, first: Examples, count: int) -> Examples:
    """So many gold sentences. Each time round after the `first` they are drawn in other scripts."""
    rounds = range(1, math.ceil(count / len(job.gold)))
    looped = Examples.join([first, *(_encoded(job, job.gold, draw=draw).examples for draw in rounds)])
    return looped.keep(np.arange(len(looped.lengths)) < count)

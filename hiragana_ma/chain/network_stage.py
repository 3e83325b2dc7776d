"""One stage of a Bi-LSTM-CRF: from its sentences to its model."""

from __future__ import annotations

from functools import partial
from itertools import compress

import numpy as np
import torch

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.encoding import encode
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.labelling import shards_of
from hiragana_ma.errors import InputError
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.checkpoint import Checkpoint
from hiragana_ma.neural.examples import Examples
from hiragana_ma.neural.hardware import best_device, describe
from hiragana_ma.neural.loop import fit
from hiragana_ma.neural.settings import KIND
from hiragana_ma.neural.trained import Trained

# The same for every run, so that seeds differ in the training and not in its data.
_TEACHER_SEED = 0
# A longer line is a whole text that was never split, and would take gigabytes as one example.
_LONGEST_SENTENCE = 20_000


def train_network(job: Job) -> Outcome:
    if job.labeller.jobs:
        torch.set_num_threads(job.labeller.jobs)
    with job.team.leader_first():
        examples, learned = _examples(job, job.train, job.characters)
        dev, _ = _examples(job, job.dev, 0)
    if not learned:
        raise InputError(f"{job.label}: none of its sentences can be written in {' or '.join(job.scripts)}")
    trained, progress = fit(
        examples,
        job.settings,
        parent=Trained.unpack(ModelFile.load(job.parent, KIND)) if job.parent else None,
        dev=dev,
        checkpoint=Checkpoint(job.checkpoint, job.key, job.checkpoint_seconds),
        team=job.team,
        name=job.label,
    )
    record = {
        "scripts": job.scripts,
        "characters": len(examples.codes),
        "epochs": job.settings.passes(len(examples.codes)),
        "seconds": round(progress.seconds, 1),
        "hardware": describe(best_device()),
        "processes": job.team.size,
        "curve": progress.curve,
    }
    return Outcome(trained.pack(), learned, record)


def _examples(job: Job, corpora: list[list[Pick]], characters: int) -> tuple[Examples, list[Pick]]:
    """At most `characters` of each corpus, with the sentences that they are of."""
    picks = [pick for corpus in corpora for pick in corpus]
    if long := next((pick for pick in picks if len(pick.sentence.text) > _LONGEST_SENTENCE), None):
        raise InputError(
            f"{long.source.path}: a sentence of {len(long.sentence.text):,} characters is past the limit of "
            f"{_LONGEST_SENTENCE:,}; put each sentence on a line of its own"
        )
    shards = [shard for corpus in corpora for shard in shards_of([pick.sentence for pick in corpus])]
    finish = partial(encode, job.scripts, job.settings.pos_levels)
    examples = Examples.join(job.labeller.label(shards, _TEACHER_SEED, finish))
    wanted = examples.lengths > 0
    if characters:
        by_corpus = np.split(examples.lengths, np.cumsum([len(corpus) for corpus in corpora]))
        wanted &= np.concatenate([np.cumsum(lengths) - lengths < characters for lengths in by_corpus])
    return examples.keep(wanted), list(compress(picks, wanted))

"""One stage of either network: from its examples to its model."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

import torch

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.errors import InputError
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.checkpoint import Checkpoint
from hiragana_ma.neural.examples import Examples
from hiragana_ma.neural.hardware import best_device, describe
from hiragana_ma.neural.learner import Learner
from hiragana_ma.neural.loop import fit


class Lessons(NamedTuple):
    examples: Examples
    learned: list[Pick]  # the sentences that they are of
    dev: Examples


def train_network(
    job: Job, kind: type[Learner[Any, Any]], prepare: Callable[[Job], Lessons], longest: int
) -> Outcome:
    """A sentence of over `longest` characters is a text that was never split, and would take gigabytes."""
    picks = chain(*job.train, job.gold, *job.dev)
    if long := next((pick for pick in picks if len(pick.sentence.text) > longest), None):
        raise InputError(
            f"{long.source.path}: a sentence of {len(long.sentence.text):,} characters is past the limit of "
            f"{longest:,}; put each sentence on a line of its own"
        )
    if job.labeller.executor.jobs:
        torch.set_num_threads(job.labeller.executor.jobs)
    with job.team.leader_first():
        examples, learned, dev = prepare(job)
    if not learned:
        raise InputError(f"{job.label}: none of its sentences can be written in {' or '.join(job.scripts)}")
    trained, progress = fit(
        kind,
        examples,
        job.settings,
        parent=job.parent and kind.trained_type.unpack(ModelFile.load(job.parent, kind.trained_type.kind)),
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

"""The kinds of model that a stage can train. Each imports its libraries only once it is used."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.sources import WRITING_TOPICS
from hiragana_ma.errors import needing_extra
from hiragana_ma.lattice.training import settings as lattice
from hiragana_ma.neural import settings as neural
from hiragana_ma.neural.unigram import settings as unigram


@dataclass(frozen=True)
class Kind:
    train: Callable[[Job], Outcome]
    settings: type[Any] | None = None
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    fixed_by_parent: tuple[str, ...] = ()
    is_network: bool = False  # takes a parent and a script, has a curve, and is trained by the whole team
    learns_from_silver: bool = False  # takes a teacher, and gold to mix in


def _train_bilstm_crf(job: Job) -> Outcome:
    with needing_extra():
        from hiragana_ma.chain.bilstm_crf_stage import train

    return train(job)


def _train_unigram(job: Job) -> Outcome:
    with needing_extra():
        from hiragana_ma.chain.unigram_stage import train

    return train(job)


def _train_lattice(job: Job) -> Outcome:
    from hiragana_ma.chain.lattice_stage import train

    return train(job)


def _train_readings(job: Job) -> Outcome:
    from hiragana_ma.convert.reading_training import train_reading_model

    picks = [pick for corpus in job.train for pick in corpus]
    return Outcome(train_reading_model(pick.sentence for pick in picks), picks)


def _train_writing(job: Job) -> Outcome:
    from hiragana_ma.learner.writing_training import train_writing_model

    picks = [pick for corpus in job.train for pick in corpus]
    lessons = ([it.sentence for it in picks if it.source.teaches == topic] for topic in WRITING_TOPICS)
    return Outcome(train_writing_model(*lessons), picks)


KINDS = {
    neural.KIND: Kind(
        _train_bilstm_crf, neural.Settings, neural.PRESETS, neural.ARCHITECTURE, is_network=True
    ),
    unigram.KIND: Kind(
        _train_unigram,
        unigram.Settings,
        unigram.PRESETS,
        unigram.ARCHITECTURE,
        is_network=True,
        learns_from_silver=True,
    ),
    "lattice": Kind(_train_lattice, lattice.Settings),
    "readings": Kind(_train_readings),
    "writing": Kind(_train_writing),
}

"""The kinds of model that a stage can train. Each imports its libraries only once it is used."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.labelling import shards_of
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.errors import needing_extra
from hiragana_ma.lattice.training import settings as lattice
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural import settings as neural


@dataclass(frozen=True)
class Kind:
    train: Callable[[Job], Outcome]
    settings: type[Any] | None = None
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    fixed_by_parent: tuple[str, ...] = ()
    is_network: bool = False  # takes a parent and a script, has a curve, and is trained by the whole team


def _train_bilstm_crf(job: Job) -> Outcome:
    with needing_extra():
        from hiragana_ma.chain.network_stage import train_network

    return train_network(job)


def _train_lattice(job: Job) -> Outcome:
    from hiragana_ma.convert.dictionary import Dictionary
    from hiragana_ma.lattice.model import KIND
    from hiragana_ma.lattice.training.labelled import LabelledText
    from hiragana_ma.lattice.training.trainer import train_lattice

    # A repeated sentence would inflate its word pairs, and leak from one fold into another.
    first_copies: dict[str, Pick] = {}
    picks = [
        it for corpus in job.train for it in corpus if first_copies.setdefault(it.sentence.text, it) is it
    ]
    runs = [(source, [pick.sentence for pick in run]) for source, run in groupby(picks, attrgetter("source"))]
    roles = list(dict.fromkeys(source for source, _ in runs))
    shards = [(roles.index(source), shard) for source, sentences in runs for shard in shards_of(sentences)]
    batches = job.labeller.label([shard for _, shard in shards], job.settings.seed, _unchanged)
    text = LabelledText.join(zip((role for role, _ in shards), batches, strict=True))
    arrays = train_lattice(Dictionary().features(), text, roles, job.settings)
    return Outcome(
        ModelFile(KIND, arrays, {"settings": asdict(job.settings), "words": len(text.tokens)}), picks
    )


def _unchanged(batch: Batch) -> Batch:
    return batch


def _train_readings(job: Job) -> Outcome:
    from hiragana_ma.convert.reading_training import train_reading_model

    picks = [pick for corpus in job.train for pick in corpus]
    return Outcome(train_reading_model(pick.sentence for pick in picks), picks)


KINDS = {
    neural.KIND: Kind(
        _train_bilstm_crf, neural.Settings, neural.PRESETS, neural.ARCHITECTURE, is_network=True
    ),
    "lattice": Kind(_train_lattice, lattice.Settings),
    "readings": Kind(_train_readings),
}

"""One stage of a lattice: from its sentences to its model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from operator import attrgetter

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.job import Job, Outcome
from hiragana_ma.chain.labelling import Shard, shards_of, unidic_teaching
from hiragana_ma.chain.silver import check_labels
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.lattice.model import KIND
from hiragana_ma.lattice.training.gold import with_lexemes
from hiragana_ma.lattice.training.labelled import LabelledText
from hiragana_ma.lattice.training.numerals import in_pieces
from hiragana_ma.lattice.training.standards import JUMANDIC, UNIDIC, Standard
from hiragana_ma.lattice.training.trainer import train_lattice
from hiragana_ma.model_file import ModelFile


def train(job: Job) -> Outcome:
    # A repeated sentence would inflate its word pairs, and leak from one fold into another.
    first_copies: dict[str, Pick] = {}
    picks = [
        it for corpus in job.train for it in corpus if first_copies.setdefault(it.sentence.text, it) is it
    ]
    runs = [(source, [pick.sentence for pick in run]) for source, run in groupby(picks, attrgetter("source"))]
    roles = list(dict.fromkeys(source for source, _ in runs))
    placed = [(roles.index(source), shard) for source, sentences in runs for shard in shards_of(sentences)]
    shards = [shard for _, shard in placed]
    if job.settings.dictionary == "jumandic":
        check_labels(picks, "a Jumandic lattice learns only from labelled text")
        standard, batches = _jumandic(shards)
    else:
        standard, batches = UNIDIC, job.labeller.label(shards, unidic_teaching(job.settings.seed), _unchanged)
    text = LabelledText.join(zip((role for role, _ in placed), batches, strict=True), standard.sentence_ends)
    arrays = train_lattice(standard, text, roles, job.settings)
    card = {"settings": asdict(job.settings), "words": len(text.tokens)}
    return Outcome(ModelFile(KIND, arrays, card), picks)


def _jumandic(shards: Sequence[Shard]) -> tuple[Standard, Iterable[Batch]]:
    entries = list(JUMANDIC.entries())
    batches = [Batch.of(in_pieces(it.words, JUMANDIC.numeral) for it in shard) for shard in shards]
    return replace(JUMANDIC, entries=lambda: entries), with_lexemes(batches, entries)


def _unchanged(batch: Batch) -> Batch:
    return batch

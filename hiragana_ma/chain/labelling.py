"""Having a teacher label sentences on all cores or a cluster, each shard once for all stages and runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, TypeVar

from hiragana_ma.convert import Teacher
from hiragana_ma.convert.reading_model import SHIPPED_MODEL
from hiragana_ma.corpus import Sentence
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.model_file import ModelFile
from hiragana_ma.parallel import SENTENCES_PER_SHARD, Executor, in_batches
from hiragana_ma.progress import progress_bar

Result = TypeVar("Result")
Shard = Sequence[Sentence]


def shards_of(sentences: Iterable[Sentence]) -> list[Shard]:
    return list(in_batches(sentences, SENTENCES_PER_SHARD))


def digest(sentences: Iterable[Sentence], teacher: bytes) -> str:
    """Stands for all that their labels depend on: their texts, any labels they have, and the teacher."""
    summary = blake2b(teacher, digest_size=16)
    for it in sentences:
        summary.update(repr((it.text, it.words, it.ruby)).encode())
    return summary.hexdigest()


class Teaching(NamedTuple):
    identity: bytes  # differs for any two that might label differently
    start: Callable[[], Callable[[Shard], Batch]]  # called in each process, and only if a shard is missing


def unidic_teaching(seed: int) -> Teaching:
    return Teaching(SHIPPED_MODEL.read_bytes() + b"%d" % seed, partial(_start_unidic, seed))


@dataclass(frozen=True)
class Labeller:
    folder: Path  # of labelled shards
    executor: Executor

    def label(
        self, shards: Sequence[Shard], teaching: Teaching, finish: Callable[[Batch], Result]
    ) -> Iterator[Result]:
        """What `finish` makes of each labelled shard. It runs in other processes, so it must pickle."""
        teacher = blake2b(teaching.identity).digest()
        labelled = self.executor.map_shards(
            partial(_labeller, teaching.start), shards, lambda it: self.folder / f"{digest(it, teacher)}.npz"
        )
        results = self.executor.map(partial(_finisher, finish), labelled, batch_size=1)
        sizes = [sum(len(sentence.text) for sentence in shard) for shard in shards]
        with progress_bar("labelling", sum(sizes), quiet_if_small=True) as bar:
            for result, size in zip(results, sizes, strict=True):
                bar.update(size)
                yield result


def _start_unidic(seed: int) -> Callable[[Shard], Batch]:
    teacher = Teacher(seed)
    return lambda shard: Batch.of(teacher.annotate(sentence).words for sentence in shard)


def _labeller(start: Callable[[], Callable[[Shard], Batch]]) -> Callable[[Shard], ModelFile]:
    label = start()
    return lambda shard: label(shard).pack()


def _finisher(finish: Callable[[Batch], Result]) -> Callable[[ModelFile], Result]:
    return lambda stored: finish(Batch.unpack(stored))

"""Having the teacher label sentences on all cores, each shard once for all stages and runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

from hiragana_ma.convert import Teacher
from hiragana_ma.convert.reading_model import SHIPPED_MODEL
from hiragana_ma.corpus import Sentence
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.errors import ModelError
from hiragana_ma.parallel import parallel_map
from hiragana_ma.progress import progress_bar

Result = TypeVar("Result")
Shard = Sequence[Sentence]

_SENTENCES_PER_SHARD = 2000


def shards_of(sentences: Sequence[Sentence]) -> list[Shard]:
    return [
        sentences[at : at + _SENTENCES_PER_SHARD] for at in range(0, len(sentences), _SENTENCES_PER_SHARD)
    ]


def digest(sentences: Iterable[Sentence]) -> str:
    """Stands for all that their labels depend on: their texts, any labels they have, and the teacher."""
    summary = blake2b(_teacher_digest(), digest_size=16)
    for it in sentences:
        summary.update(repr((it.text, it.words, it.ruby)).encode())
    return summary.hexdigest()


@dataclass(frozen=True)
class Labeller:
    folder: Path  # of labelled shards. Where it has them all, MeCab is never loaded.
    jobs: int | None

    def label(
        self, shards: Sequence[Shard], seed: int, finish: Callable[[Batch], Result]
    ) -> Iterator[Result]:
        """What `finish` makes of each labelled shard. It runs in other processes, so it must pickle."""
        sizes = [sum(len(sentence.text) for sentence in shard) for shard in shards]
        results = parallel_map(
            partial(_worker, self.folder, seed, finish), shards, jobs=self.jobs, batch_size=1
        )
        with progress_bar("labelling", sum(sizes), quiet_if_small=True) as bar:
            for result, size in zip(results, sizes, strict=True):
                bar.update(size)
                yield result


@cache
def _teacher_digest() -> bytes:
    return blake2b(SHIPPED_MODEL.read_bytes()).digest()


def _worker(folder: Path, seed: int, finish: Callable[[Batch], Result]) -> Callable[[Shard], Result]:
    teacher = cache(partial(Teacher, seed))  # made only if a shard is missing

    def labelled(shard: Shard) -> Batch:
        path = folder / f"{digest(shard)}-{seed}.npz"
        with suppress(ModelError):
            return Batch.load(path)
        batch = Batch.of(teacher().annotate(sentence).words for sentence in shard)
        batch.save(path)
        return batch

    return lambda shard: finish(labelled(shard))

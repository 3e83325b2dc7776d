"""Having the teacher label a recipe's corpora, on all cores."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from hiragana_ma.chain.recipe import Source
from hiragana_ma.convert import Teacher
from hiragana_ma.corpus import Sentence
from hiragana_ma.lattice.training.labelled import Batch, LabelledText
from hiragana_ma.parallel import parallel_map

log = logging.getLogger(__name__)

_SENTENCES_PER_BATCH = 2000

_Work = tuple[int, list[Sentence]]  # a source's number, and some of its sentences


def label_sources(sources: Sequence[Source], data: Path, seed: int, jobs: int | None) -> LabelledText:
    work = _distinct_sentences(sources, data)
    return LabelledText.join(parallel_map(partial(_labeller, seed), work, jobs=jobs, batch_size=1))


def _distinct_sentences(sources: Sequence[Source], data: Path) -> Iterator[_Work]:
    """A repeated sentence would inflate its word pairs, and leak from one fold into another."""
    seen: set[bytes] = set()

    def is_new(sentence: Sentence) -> bool:
        count = len(seen)
        seen.add(blake2b(sentence.text.encode(), digest_size=8).digest())
        return len(seen) > count

    for number, source in enumerate(sources):
        log.info("labelling %s (%d of %d)", source.path, number + 1, len(sources))
        sentences = filter(is_new, source.sentences(data))
        while batch := list(islice(sentences, _SENTENCES_PER_BATCH)):
            yield number, batch


def _labeller(seed: int) -> Callable[[_Work], tuple[int, Batch]]:
    teacher = Teacher(seed)
    return lambda work: (work[0], Batch.of(teacher.annotate(sentence).words for sentence in work[1]))

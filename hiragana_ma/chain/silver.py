"""Teachers of Jumandic's tags. Each gives a sentence a fixed number of analyses, the best first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from hiragana_ma.chain.corpora import Pick
from hiragana_ma.chain.labelling import Shard, Teaching
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.errors import InputError
from hiragana_ma.jumandic import jumanpp
from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.lattice.alternatives import with_next_best
from hiragana_ma.lattice.kernels.texts import WINDOW
from hiragana_ma.lattice.model import LatticeModel
from hiragana_ma.model_file import ModelFile
from hiragana_ma.text.normalize import compose

Analyses = list[tuple[Word, ...]]
Analyze = Callable[[Sequence[str]], list[Analyses]]


def jumandic_teaching(teacher: Path | str | None, analyses: int) -> Teaching:
    """By a lattice's file or by Juman++. Sentences that have labels keep them, and need no teacher."""
    if isinstance(teacher, Path):
        identity, start = teacher.read_bytes(), partial(_lattice, ModelFile.load(teacher), analyses)
    else:
        identity, start = str(teacher).encode(), partial(_jumanpp, analyses)
    return Teaching(identity + b"%d" % analyses, partial(_start, start, analyses))


def _start(start: Callable[[], Analyze], count: int) -> Callable[[Shard], Batch]:
    analyze = start()

    def label(shard: Shard) -> Batch:
        texts = [compose(sentence.text).text for sentence in shard if not sentence.words]
        taught = iter(analyze(texts) if texts else ())
        rows = ([sentence.words] if sentence.words else next(taught) for sentence in shard)
        return Batch.of(words for row in rows for words in [*row, *[()] * count][:count])

    return label


def _jumanpp(analyses: int) -> Analyze:
    return partial(jumanpp.analyze, analyses=analyses)


def _lattice(stored: ModelFile, analyses: int) -> Analyze:
    model = LatticeModel(replace(stored, arrays=dict(stored.arrays)))

    @lru_cache(2**18)
    def word_of(surface: str, entry: int) -> Word:
        (token,) = model.tokens(surface, [0], [len(surface)], [entry])
        tags = token.pos, token.conjugation_type, token.conjugation_form
        return Word(surface, *tags, token.lemma, base_form=token.lemma, reading=token.reading)

    def analyze(text: str) -> Iterator[tuple[Word, ...]]:
        if len(text) <= WINDOW and text.strip():
            best = model.find_words(text)
            for found in with_next_best(model, best, model.tables, model.codes(text), analyses, model.search):
                yield tuple([word_of(text[start:end], entry) for start, end, entry in found.T.tolist()])

    return lambda texts: [list(analyze(text)) for text in texts]


def check_labels(picks: Iterable[Pick], advice: str) -> None:
    """Refuse a source that has no labels, or another standard's. `advice` is for the first case."""
    for source, group in groupby(sorted(picks, key=lambda pick: pick.source.path), attrgetter("source")):
        sentences = [pick.sentence for pick in group]
        if not all(sentence.words for sentence in sentences):
            raise InputError(f"{source.path}: has no labels, and {advice}")
        tags = Counter(word[1:4] for sentence in sentences for word in sentence.words)
        if 2 * sum(count for labels, count in tags.items() if Tag.of(*labels).is_valid) < tags.total():
            raise InputError(f"{source.path}: its tags are not Jumandic's")

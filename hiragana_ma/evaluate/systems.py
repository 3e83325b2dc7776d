"""What is evaluated: an analyzer, or several trainings of one that differ only in their seed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.analyzer import Analyzer, TextAnalyzer
from hiragana_ma.chain.cards import learned_genres, learned_sentences, sentences_in_sources
from hiragana_ma.evaluate.peers import PEERS
from hiragana_ma.files import StrPath
from hiragana_ma.loading import KINDS
from hiragana_ma.model_file import ModelFile, locate

# What is known of a model's training sentences: just those, some of them, or all that its sources hold.
Coverage = Literal["exact", "some", "sources"]


@dataclass(frozen=True)
class System:
    name: str
    runs: Sequence[Callable[[], TextAnalyzer]]  # each makes an analyzer, so that one is in memory at a time
    title: str = ""
    genres: frozenset[str] = frozenset()  # that it was trained on
    learned: NDArray[np.uint64] | None = field(default=None, repr=False)  # sentences' fingerprints, if known
    coverage: Coverage = "some"

    @classmethod
    def named(cls, name: StrPath, data: StrPath | None = None) -> System:
        """A peer, a shipped model or a model file. `data` is the folder that its training text was in."""
        if isinstance(name, str) and name in PEERS:
            return cls(name, [PEERS[name]], learned=np.zeros(0, np.uint64), coverage="exact")
        return cls.of_models(str(name), [locate(name)], data)

    @classmethod
    def of_models(
        cls, name: str, models: Sequence[Path], data: StrPath | None = None, title: str = ""
    ) -> System:
        card = ModelFile.load(models[0], *KINDS, only=()).card
        learned, is_whole = learned_sentences(models[0])
        coverage: Coverage = "exact" if is_whole else "some"
        if (
            not is_whole
            and data is not None
            and (found := sentences_in_sources(card, Path(data))) is not None
        ):
            learned, coverage = found, "sources"
        runs = [partial(Analyzer, model) for model in models]
        return cls(name, runs, title, frozenset(learned_genres(card)), learned, coverage)

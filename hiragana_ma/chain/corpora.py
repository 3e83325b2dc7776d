"""A config's corpora, dealt into parts, with no sentence in two of them."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from hiragana_ma.chain.sources import Source
from hiragana_ma.corpus import Sentence
from hiragana_ma.corpus.split import PARTS, Split

log = logging.getLogger(__name__)


class Pick(NamedTuple):
    fingerprint: int
    source: Source
    sentence: Sentence


class Corpora:
    """A sentence in any corpus's test part is in no dev or train part, nor is a dev sentence in training.

    Within a part a sentence comes once, except that a source which is all of one part keeps its repeats.
    """

    def __init__(self, corpora: Mapping[str, Sequence[Source]], data: Path, split: Split) -> None:
        self._corpora, self._data, self._split = corpora, data, split

    def pick(self, corpus: str, part: str, characters: int = 0) -> list[Pick]:
        """The part in its own order, or a fixed random sample of it with that many characters."""
        picks = self._parts[corpus][part]
        if not characters:
            return picks
        sample = []
        for pick in sorted(picks, key=attrgetter("fingerprint")):
            sample.append(pick)
            characters -= len(pick.sentence.text)
            if characters <= 0:
                break
        return sample

    @cached_property
    def _parts(self) -> dict[str, dict[str, list[Pick]]]:
        log.info("reading the corpora")
        corpora = {name: self._read(sources) for name, sources in self._corpora.items()}
        held_out: set[int] = set()
        for later, part in pairwise(reversed(PARTS)):
            held_out.update(pick.fingerprint for parts in corpora.values() for pick in parts[later])
            for parts in corpora.values():
                parts[part] = [pick for pick in parts[part] if pick.fingerprint not in held_out]
        return corpora

    def _read(self, sources: Sequence[Source]) -> dict[str, list[Pick]]:
        parts: dict[str, list[Pick]] = {part: [] for part in PARTS}
        seen: dict[str, set[int]] = {part: set() for part in PARTS}
        for source in sources:
            for part, sentence in source.read(self._data, self._split):
                fingerprint = sentence.fingerprint()
                if source.part or source.split or fingerprint not in seen[part]:
                    seen[part].add(fingerprint)
                    parts[part].append(Pick(fingerprint, source, sentence))
        return parts

"""Labelled sentences as numbers into a list of words, cheap to store and to pass between processes."""

from __future__ import annotations

import json
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.corpus.sentence import Word
from hiragana_ma.model_file import ModelFile, pack_text, unpack_text

_KIND = "labelled-sentences"


@dataclass(frozen=True)
class Batch:
    words: list[Word]
    sentences: list[array[int]]

    @classmethod
    def of(cls, sentences: Iterable[Iterable[Word]]) -> Batch:
        ids: dict[Word, int] = {}
        numbered = [array("i", [ids.setdefault(word, len(ids)) for word in words]) for words in sentences]
        return cls(list(ids), numbered)

    def words_by_sentence(self) -> list[tuple[Word, ...]]:
        return [tuple([self.words[number] for number in sentence]) for sentence in self.sentences]

    def pack(self) -> ModelFile:
        arrays: dict[str, NDArray[Any]] = {
            "words": pack_text(json.dumps(self.words, ensure_ascii=False)),
            "tokens": np.fromiter(chain.from_iterable(self.sentences), np.int32),
            "lengths": np.fromiter(map(len, self.sentences), np.int32),
        }
        return ModelFile(_KIND, arrays)

    @classmethod
    def unpack(cls, stored: ModelFile) -> Batch:
        arrays = stored.arrays
        tokens = array("i", arrays["tokens"].tobytes())
        bounds = accumulate(arrays["lengths"].tolist(), initial=0)
        words = list(map(Word._make, json.loads(unpack_text(arrays["words"]))))
        return cls(words, [tokens[start:end] for start, end in pairwise(bounds)])

"""A trained network as plain arrays: stored, loaded and run without torch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import ClassVar, Generic, Self, TypeVar

import numpy as np

from hiragana_ma.model_file import ModelFile, pack_text, unpack_text
from hiragana_ma.neural.examples import Array, Examples, labels_of_words
from hiragana_ma.neural.settings import TrainingSettings
from hiragana_ma.neural.vocabulary import Vocabulary

SettingsT = TypeVar("SettingsT", bound=TrainingSettings)


@dataclass(frozen=True)
class StoredNetwork(ABC, Generic[SettingsT]):
    kind: ClassVar[str]

    settings: SettingsT
    vocabulary: Vocabulary
    parameters: Mapping[str, Array]  # by their names in the torch network

    @abstractmethod
    def find_words(self, codes: Array, sentence_ends: Array) -> Array:
        """Rows of the words' starts, ends and tags. Whitespace is no input, and only ends a word."""

    @abstractmethod
    def _packed_parameters(self) -> dict[str, Array]: ...

    @classmethod
    @abstractmethod
    def _unpacked(cls, stored: ModelFile) -> tuple[SettingsT, dict[str, Array]]:
        """The settings, and any parameters that are not stored under their names."""

    def pack(self) -> ModelFile:
        arrays = self._packed_parameters() | {
            "vocabulary": pack_text(self.vocabulary.characters),
            "tags": pack_text("\n".join(self.vocabulary.tags)),
        }
        return ModelFile(self.kind, arrays, {"settings": asdict(self.settings)})

    @classmethod
    def unpack(cls, stored: ModelFile) -> Self:
        arrays = stored.arrays
        settings, parameters = cls._unpacked(stored)
        parameters |= {name: array.astype(np.float32) for name, array in arrays.items() if "." in name}
        tags = tuple(unpack_text(arrays["tags"]).split("\n"))
        return cls(settings, Vocabulary(unpack_text(arrays["vocabulary"]), tags), parameters)

    def accuracy(self, examples: Examples) -> float:
        """The percentage of characters that get the examples' labels."""
        codes = np.frombuffer(examples.codes.tobytes(), np.uint32)  # read-only, as an analyzer's are
        starts, ends, tags = self.find_words(codes, np.cumsum(examples.lengths))[:3]
        labels = labels_of_words(tags, ends - starts)
        return 100 * float((labels == examples.labels_among(self.vocabulary.grown(examples).tags)).mean())

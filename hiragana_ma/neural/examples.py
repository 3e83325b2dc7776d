"""Sentences as flat arrays, and batches of them that waste little on padding."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Of a batch's longest sentence. Padding costs as much as text, and so do batches that are too small.
_LEAST_FILL = 0.5


@dataclass(frozen=True)
class Examples:
    """Sentences end to end, without whitespace. `codes` and `labels` run in step.

    The label of a word's first character is twice its tag's place in `tags`; that of the others, one more.
    """

    codes: Array
    labels: Array
    lengths: Array
    tags: Sequence[str]

    @classmethod
    def join(cls, parts: Iterable[Examples]) -> Examples:
        parts = list(parts)
        tags = sorted({tag for part in parts for tag in part.tags})
        return cls(
            np.concatenate([np.zeros(0, np.uint32), *(part.codes for part in parts)]),
            np.concatenate([np.zeros(0, np.uint16), *(part.labels_among(tags) for part in parts)]),
            np.concatenate([np.zeros(0, np.int64), *(part.lengths for part in parts)]),
            tags,
        )

    @cached_property
    def starts(self) -> Array:
        return np.asarray(np.cumsum(self.lengths) - self.lengths)

    def labels_among(self, tags: Sequence[str]) -> Array:
        """The labels, numbered by another list of tags, which holds all of these."""
        numbers = {tag: number for number, tag in enumerate(tags)}
        renumbered = [2 * numbers[tag] + inside for tag in self.tags for inside in (0, 1)]
        return np.asarray(np.array(renumbered, np.uint16)[self.labels])

    def keep(self, wanted: Array) -> Examples:
        """The sentences for which `wanted` is true."""
        characters = wanted.repeat(self.lengths)
        return Examples(self.codes[characters], self.labels[characters], self.lengths[wanted], self.tags)


def labels_of_words(tags: Array, sizes: Array) -> Array:
    """The characters' labels, from the words' tags as numbers and their lengths."""
    labels = (2 * tags + 1).repeat(sizes)
    labels[np.cumsum(sizes) - sizes] -= 1
    return np.asarray(labels)


def padded(values: Array, starts: Array, lengths: Array) -> Array:
    """Runs of a flat array as the columns of a (time, sentence) array, with zeros after their ends."""
    time = np.arange(lengths.max())[:, None]
    return np.asarray(values.take(starts + time, mode="clip") * (time < lengths), np.int64)


def batches_by_length(lengths: Array, characters: int, order: Array) -> list[Array]:
    """The sentences' indexes, in batches of like length and at most `characters` with their padding.

    Sentences of one length stay as they come in `order`. One longer than a batch gets its own.
    """
    order = order[np.argsort(-lengths[order], kind="stable")]
    batches, done = [], 0
    while done < len(order):
        longest = lengths[order[done]]
        batch = order[done : done + max(characters // longest, 1)]
        batches.append(batch[lengths[batch] >= _LEAST_FILL * longest])
        done += len(batches[-1])
    return batches

"""A text as the models read it, and the way back to its own offsets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.text.normalize import compose, without_stray_spaces


class Prepared(NamedTuple):
    text: str
    # Where each of its characters starts and ends in the original, unless that is where they are now.
    starts: NDArray[np.int32] | None = None
    ends: NDArray[np.int32] | None = None

    def offsets(self, original: Sequence[int]) -> Sequence[int]:
        return (
            original
            if self.starts is None
            else list(self.starts.searchsorted(np.array(original, np.int32)).tolist())
        )

    def is_inside_character(self, original: int) -> bool:
        following = self.offsets([original])[0]
        return bool(self.ends is not None and following and self.ends[following - 1] > original)

    def restore(self, found: NDArray[Any]) -> NDArray[Any]:
        """Words, whose first two rows are their starts and ends."""
        if self.starts is not None and self.ends is not None:
            found[0], found[1] = self.starts[found[0]], self.ends[found[1] - 1]
        return found


def prepare(text: str, ignores_spaces: bool) -> Prepared:
    composed, offsets = compose(text)
    if len(composed) == len(text) and not ignores_spaces:
        return Prepared(composed)
    starts, ends = np.asarray(offsets[:-1], np.int32), np.asarray(offsets[1:], np.int32)
    if not ignores_spaces:
        return Prepared(composed, starts, ends)
    composed, kept = without_stray_spaces(composed)
    return Prepared(composed, starts[kept], ends[kept])

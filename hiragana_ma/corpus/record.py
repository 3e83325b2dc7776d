"""What a reader yields."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hiragana_ma.corpus.sentence import Sentence


class Record(NamedTuple):
    """A sentence, and the lines that write it out. Copying those keeps labels that `Word` has no room for."""

    sentence: Sentence
    lines: Sequence[str]

"""Tokens as a table."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING

import pandas as pd

from hiragana_ma.formats.jsonl import LABELS
from hiragana_ma.per_word import once_per_word

if TYPE_CHECKING:
    from hiragana_ma.analyzer import Analyzer

_labels = once_per_word(attrgetter(*LABELS))


def token_frame(analyzer: Analyzer, texts: str | Iterable[str]) -> pd.DataFrame:
    names = texts.index if isinstance(texts, pd.Series) else count()
    # A missing value, as an empty cell of a spreadsheet gives, has no words.
    filled = ("" if pd.isna(it) is True else it for it in ([texts] if isinstance(texts, str) else texts))
    rows = [
        (name, it.surface, it.start, it.end, *_labels(it))
        for name, tokens in zip(names, analyzer.pipe(filled), strict=False)
        for it in tokens
    ]
    return pd.DataFrame(rows, columns=["text", "surface", "start", "end", *LABELS])

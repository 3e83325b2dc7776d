"""A text's tokens, line by line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.tokens import Token

_LINE_BREAK = re.compile("[\n\r]")

default_analyzer = cache(Analyzer)


def analyzed_lines(text: str, analyzer: Analyzer | None) -> Iterator[list[Token]]:
    """Of each line that has any. It is analyzed as one text, so that its names are read alike."""
    tokens = (analyzer or default_analyzer())(text)
    first = end = 0
    for at, token in enumerate(tokens):
        if token.start > end and at and _LINE_BREAK.search(text, end, token.start):
            yield tokens[first:at]
            first = at
        end = token.end
    if tokens:
        yield tokens[first:]

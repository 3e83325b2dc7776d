"""Spaces between phrases: 分かち書き."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath
from hiragana_ma.learner.cues import Sketch, sketches
from hiragana_ma.learner.lines import analyzed_lines
from hiragana_ma.learner.writing_model import KIND, SCHOOL, STYLES, load_writing_model
from hiragana_ma.tokens import Token

SPACE = "\u3000"

_PAUSES = ("補助記号-読点", "補助記号-句点", "補助記号-括弧閉")


def add_spaces(
    text: str, style: str = SCHOOL, *, analyzer: Analyzer | None = None, writing_model: StrPath = KIND
) -> str:
    """The text with a full-width space between phrases. Nothing else changes, and its own spaces stay.

    The "school" style is that of school readers: かんがえて　いた. "bunsetsu" is that of treebanks.
    """
    if style not in STYLES:
        raise InputError(f"style must be {' or '.join(STYLES)}, not {style!r}")
    model = load_writing_model(writing_model)
    cuts = [0]
    for tokens in analyzed_lines(text, analyzer):
        line = sketches(tokens)
        cuts += [
            tokens[at].start for at in _open(tokens, line, style) if model.starts_phrase(line, at, style)
        ]
    return SPACE.join([text[start:end] for start, end in pairwise([*cuts, len(text)])])


def is_beside_pause(line: list[Sketch], at: int) -> bool:
    """School readers put no space there, though other authors do."""
    return line[at - 1].pos in _PAUSES or line[at].pos in _PAUSES


def _open(tokens: list[Token], line: list[Sketch], style: str) -> Iterator[int]:
    """The words that a space could go before."""
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        # A space would break an address, a decimal or a Latin name.
        is_ascii = before.surface.isascii() and token.surface.isascii()
        is_set_off = style == SCHOOL and is_beside_pause(line, at)
        if before.end == token.start and not (is_ascii or is_set_off):
            yield at

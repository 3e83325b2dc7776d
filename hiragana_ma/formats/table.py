"""Aligned columns for a person at a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from hiragana_ma.per_word import once_per_word
from hiragana_ma.text.characters import display_width, printable
from hiragana_ma.tokens import RatedToken, Token

_WORD_WIDTH = 14
_POS_WIDTH = 28


def table(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    if number == 1:
        yield "sure  " * any(isinstance(it, RatedToken) for it in tokens[:1])
        yield _cell("word") + _row("reading", "headword", "lemma", "part of speech", "conjugation")
    for token in tokens:
        rating = f"{token.confidence:4.0%}  " if isinstance(token, RatedToken) else ""
        yield rating + _cell(token.surface) + _labels(token)
    yield "\n"


@once_per_word
def _labels(token: Token) -> str:
    remark = "(disputed)" * token.is_disputed
    if token.variant:
        remark = f"({token.variant}: {printable(token.normalized)})"
    conjugation = " ".join(filter(None, (token.conjugation_type, token.conjugation_form, remark)))
    return _row(token.reading, token.headword, token.lemma, token.pos, conjugation)


def _row(reading: str, headword: str, lemma: str, pos: str, conjugation: str) -> str:
    return (
        f"{_cell(reading)}{_cell(headword)}{_cell(lemma)}{_cell(pos, _POS_WIDTH)}{conjugation}".rstrip()
        + "\n"
    )


@lru_cache(maxsize=10_000)
def _cell(text: str, width: int = _WORD_WIDTH) -> str:
    shown = printable(text)
    return shown + " " * max(width - display_width(shown), 1)

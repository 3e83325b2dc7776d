"""JSON Lines: one object for each input line."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from hiragana_ma.per_word import once_per_word
from hiragana_ma.tokens import RatedToken, Token

LABELS = (
    "pos",
    "lemma",
    "headword",
    "normalized",
    "variant",
    "reading",
    "pronunciation",
    "conjugation_type",
    "conjugation_form",
    "origin",
    "is_unknown",
    "is_disputed",
)
_encode = json.JSONEncoder(ensure_ascii=False).encode


def jsonl(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    # Written token by token, so that a huge line is never held a second time as JSON.
    yield f'{{"text": {_encode(text)}, "tokens": ['
    comma = ""
    for token in tokens:
        place = f'"start": {token.start}, "end": {token.end}'
        if isinstance(token, RatedToken):
            place += f', "confidence": {token.confidence:.4f}'
        yield f'{comma}{{"surface": {_encode(token.surface)}, {place}, {_labels(token)}'
        comma = ", "
    yield "]}\n"


@once_per_word
def _labels(token: Token) -> str:
    return _encode({name: getattr(token, name) for name in LABELS}).removeprefix("{")

"""What MeCab prints with unidic-lite, by default and with -Owakati."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hiragana_ma.per_word import once_per_word
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import blank_if_unset


def wakati(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    yield " ".join([token.surface for token in tokens]) + "\n"


def mecab(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    yield from map(_row, tokens)
    yield "EOS\n"


@once_per_word
def _row(token: Token) -> str:
    return token.surface + _columns(token)


def _columns(token: Token) -> str:
    f = token.feature
    if token.is_unknown:
        tags = f"{token.pos}\t{token.conjugation_type}\t{token.conjugation_form}"
        return f"\t{token.reading or f.orth}\t{token.reading or f.orth}\t{f.lemma}\t{tags}\t0\n"
    columns = f.pron, f.lForm, f.lemma, token.pos, f.cType, f.cForm, f.aType
    return "\t" + "\t".join(map(blank_if_unset, columns)) + "\n"

"""What JUMAN prints for its best analysis, and what KNP reads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.per_word import once_per_word
from hiragana_ma.text.characters import to_hiragana
from hiragana_ma.tokens import Token


def juman(number: int, text: str, tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        reading, labels = _labels(token).split(" ", 1)
        yield f"{token.surface} {reading or token.surface} {labels}"
    yield "EOS\n"


@once_per_word
def _labels(token: Token) -> str:
    tag = Tag.of(token.pos, token.conjugation_type, token.conjugation_form)
    # Another standard's 名詞 must not pass for JUMAN's.
    numbers = tag.numbers if tag.is_valid else [0] * len(tag)
    layers = " ".join([f"{name} {number}" for name, number in zip(tag, numbers, strict=True)])
    notes = '"disputed"' if token.is_disputed else "NIL"
    return f"{to_hiragana(token.reading)} {token.lemma} {layers} {notes}\n"

"""Making tokens of what another analyzer says."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from hiragana_ma.tokens import Token
from hiragana_ma.unidic import Feature


class Answer(NamedTuple):
    """One word. Where a peer has no lexemes, or no lemmas at all, the next best thing stands in."""

    surface: str
    pos: str
    base_form: str = ""
    lexeme: str = ""


class PeerEntry(NamedTuple):
    feature: Feature
    headword: str
    is_unknown: bool = False
    is_disputed: bool = False


def token(text: str, start: int, end: int, answer: Answer, lemma: str) -> Token:
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"a token from {start} to {end} lies outside its sentence of {len(text)} characters")
    base_form = answer.base_form or answer.surface
    feature = Feature(lemma=answer.lexeme or base_form, orthBase=base_form)
    return Token(text[start:end], start, end, answer.pos, lemma, PeerEntry(feature, base_form))


def laid_over(text: str, sent: str, answers: Iterable[Answer]) -> list[Token]:
    """`sent` is the text as the peer got it, at the same length. Their lemma is their base form."""
    tokens, end = [], 0
    for answer in answers:
        if answer.surface.strip() and (start := sent.find(answer.surface, end)) >= 0:
            end = start + len(answer.surface)
            tokens.append(token(text, start, end, answer, answer.base_form or answer.surface))
    return tokens

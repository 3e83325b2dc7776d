"""What is counted in each sentence, and the measures that the counts give."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.corpus import Sentence
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import without_gloss

MEASURES = {
    "char": "Character accuracy",
    "seg": "Word F1",
    "pos1": "F1 of words with their part of speech",
    "pos": "F1 of words with every level of their part of speech",
    "lemma": "Words with the right lemma",
}

_JAPANESE = re.compile("[ぁ-ゖァ-ヺ\u3400-\u9fff]")


class Span(NamedTuple):
    start: int
    end: int
    pos1: str
    pos: str
    lemma: str


class Counts(NamedTuple):
    """Each measure's numerator under its name, then the denominators."""

    char: float = 0
    seg: float = 0
    pos1: float = 0
    pos: float = 0
    lemma: float = 0
    characters: float = 0
    words: float = 0  # the mean of those expected and those found, which makes a share an F1
    lemmas: float = 0


_DENOMINATORS = [Counts._fields.index(name) for name in ("characters", "words", "words", "words", "lemmas")]


def percentages(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """(..., count) to (..., measure). A measure with nothing to count is NaN."""
    with np.errstate(invalid="ignore"):
        return 100 * counts[..., : len(MEASURES)] / counts[..., _DENOMINATORS]


def expected_spans(sentence: Sentence) -> list[Span]:
    """A word's lemma counts only if it has one and is written in Japanese."""
    return [
        _span(start, end, word.pos, word.lemma if _JAPANESE.search(word.surface) else "")
        for word, (start, end) in zip(sentence.words, sentence.spans(), strict=True)
    ]


def found_spans(tokens: Iterable[Token]) -> list[Span]:
    return [_span(it.start, it.end, it.pos, it.lemma) for it in tokens if it.surface.strip()]


def count(expected: list[Span], found: list[Span]) -> Counts:
    by_place = {word[:2]: word for word in found}
    pairs = [(word, by_place[word[:2]]) for word in expected if word[:2] in by_place]
    labels = _character_labels(expected)
    return Counts(
        char=len(labels & _character_labels(found)),
        seg=len(pairs),
        pos1=sum(a.pos1 == b.pos1 for a, b in pairs),
        pos=sum(a.pos == b.pos for a, b in pairs),
        lemma=sum(a.lemma == b.lemma != "" for a, b in pairs),
        characters=len(labels),
        words=(len(expected) + len(found)) / 2,
        lemmas=sum(word.lemma != "" for word in expected),
    )


def plain_lemma(lemma: str) -> str:
    """As lemmas are compared: without a gloss, and whatever the width of their characters."""
    return unicodedata.normalize("NFKC", without_gloss(lemma))


def _span(start: int, end: int, pos: str, lemma: str) -> Span:
    return Span(start, end, pos.partition("-")[0], pos, plain_lemma(lemma))


def _character_labels(words: list[Span]) -> set[tuple[int, bool, str]]:
    return {(place, place == start, pos1) for start, end, pos1, _, _ in words for place in range(start, end)}

"""The jReadability score of Lee and Hasebe, counted as PyPI's jreadability counts it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hiragana_ma.per_word import once_per_word
from hiragana_ma.tokens import Token

_STOPS = frozenset("。？！．｡")
# From the hardest. Each band is one point wide, and the second starts at 1.5.
BANDS = (
    "upper advanced",
    "lower advanced",
    "upper intermediate",
    "lower intermediate",
    "upper elementary",
    "lower elementary",
)


class Readability(NamedTuple):
    score: float
    """The higher, the easier."""
    band: str
    sentences: int
    words_per_sentence: float
    kango: float
    """In percent of all short units, punctuation too. So are the rest."""
    wago: float
    verbs: float
    particles: float


def readability(lines: Sequence[Sequence[Token]]) -> Readability | None:
    """None for a text without words. In one without any full stop, each line is a sentence."""
    kinds = [_kinds(token) for tokens in lines for token in tokens]
    if not kinds:
        return None
    stops, *counts = map(sum, zip(*kinds, strict=True))
    sentences = stops + (not kinds[-1][0]) if stops else len(lines)
    length = len(kinds) / sentences
    kango, wago, verbs, particles = (100 * count / len(kinds) for count in counts)
    score = 11.724 - 0.056 * length - 0.126 * kango - 0.042 * wago - 0.145 * verbs - 0.044 * particles
    band = BANDS[min(max(int(score - 0.5), 0), len(BANDS) - 1)]
    return Readability(score, band, sentences, length, kango, wago, verbs, particles)


@once_per_word
def _kinds(token: Token) -> tuple[bool, ...]:
    is_verb = token.pos.startswith("動詞") and token.pos != "動詞-非自立可能"
    origin = token.origin
    return token.surface in _STOPS, origin == "漢", origin == "和", is_verb, token.pos.startswith("助詞")

"""How people write the analyzer's words: where they put spaces, and how they spell each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from hiragana_ma.files import StrPath
from hiragana_ma.learner.cues import Sketch, pair_cues, spelling_cues, wider_cues
from hiragana_ma.model_file import ModelFile, locate, pack_lines, unpack_lines
from hiragana_ma.ranker.weights import Option, Ranker, pack_weights
from hiragana_ma.tokens import Token

KIND = "writing"
STYLES = SCHOOL, BUNSETSU = ("school", "bunsetsu")

_SPACES = {style: Option((style,)) for style in STYLES}
_SETTLED_ODDS = 4  # two words that say so much are hardly ever overruled by those around them


def word_key(token: Token) -> str:
    return f"{token.headword}/{token.feature.lForm}"


def spelling_option(key: str, spelling: str) -> Option:
    return Option((f"{key}/{spelling}",))


def pack_model(
    weights: Mapping[tuple[str, str], float], spellings: Mapping[str, Sequence[str]], card: Mapping[str, Any]
) -> ModelFile:
    """`spellings` has a word's dictionary forms, commonest first, unless it has only its headword."""
    listed = pack_lines(" ".join([key, *spellings[key]]) for key in sorted(spellings))
    return ModelFile(KIND, {**pack_weights(weights), "spellings": listed}, card)


class WritingModel:
    def __init__(self, stored: ModelFile) -> None:
        self._ranker = ranker = Ranker(stored.arrays)
        self._pair_odds = lru_cache(2**16)(lambda c, d, style: ranker.score(_SPACES[style], pair_cues(c, d)))
        self._spellings = {
            key: rest for key, *rest in map(str.split, unpack_lines(stored.arrays["spellings"]))
        }

    def starts_phrase(self, line: Sequence[Sketch], at: int, style: str) -> bool:
        odds = self._pair_odds(line[at - 1], line[at], style)
        if abs(odds) < _SETTLED_ODDS:
            odds += self._ranker.score(_SPACES[style], wider_cues(line, at))
        return odds > 0

    def dictionary_form(self, token: Token, line: Sequence[Sketch], at: int) -> str:
        """As people spell it in such a place: 見る after を, and みる after て."""
        key = word_key(token)
        spellings = self._spellings.get(key)
        if not spellings:
            return token.headword
        cues = spelling_cues(line, at)
        return max(spellings, key=lambda it: self._ranker.score(spelling_option(key, it), cues))


def load_writing_model(model: StrPath = KIND) -> WritingModel:
    return _load(model if isinstance(model, str) else Path(model))


@cache
def _load(model: str | Path) -> WritingModel:
    return WritingModel(ModelFile.load(locate(model), KIND))

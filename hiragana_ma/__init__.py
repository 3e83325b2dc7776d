"""Morphological analysis of Japanese written in hiragana."""

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.compat.tagger import Tagger
from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.errors import HiraganaMaError, InputError, MissingExtraError, ModelError
from hiragana_ma.text.sentences import split_sentences
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import Feature

__all__ = [
    "Analyzer",
    "Constraints",
    "Feature",
    "FixedWord",
    "HiraganaMaError",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "Tagger",
    "Token",
    "split_sentences",
]

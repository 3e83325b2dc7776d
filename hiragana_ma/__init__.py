"""Morphological analysis of Japanese written in hiragana."""

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import HiraganaMaError, InputError, MissingExtraError, ModelError
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import Feature

__all__ = ["Analyzer", "Feature", "HiraganaMaError", "InputError", "MissingExtraError", "ModelError", "Token"]

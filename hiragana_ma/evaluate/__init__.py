"""Comparing analyzers across genres: measures, significance tests, peers and reports."""

from hiragana_ma.errors import needing_extra

with needing_extra():
    from hiragana_ma.evaluate.evaluation import evaluate
    from hiragana_ma.evaluate.genres import Genre, read_genres
    from hiragana_ma.evaluate.lemmas import compare_lemmas
    from hiragana_ma.evaluate.results import Results
    from hiragana_ma.evaluate.systems import System

__all__ = ["Genre", "Results", "System", "compare_lemmas", "evaluate", "read_genres"]

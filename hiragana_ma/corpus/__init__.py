"""Corpora: one sentence type, a streaming reader for each format, and a catalogue of open corpora."""

from hiragana_ma.corpus.formats import FORMATS, format_of, read_corpus
from hiragana_ma.corpus.sentence import Ruby, Sentence, Word
from hiragana_ma.corpus.sources import is_collection

__all__ = ["FORMATS", "Ruby", "Sentence", "Word", "format_of", "is_collection", "read_corpus"]

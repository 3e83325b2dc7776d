"""The teacher, which labels ordinary text so that other analyzers can learn from it."""

from __future__ import annotations

import zlib
from dataclasses import replace
from random import Random

from hiragana_ma.convert.gold import complete_words
from hiragana_ma.convert.mecab import MeCab, prepare, words_as_given
from hiragana_ma.convert.reading_model import KIND, SHIPPED_MODEL, ReadingModel
from hiragana_ma.convert.ruby import follow_ruby
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.files import StrPath
from hiragana_ma.model_file import ModelFile


class Teacher:
    """MeCab with UniDic, its readings corrected by a model. Make one for each process or thread.

    With a `seed`, readings are drawn by their probability, so that a word with two common readings
    gets both. The draws depend only on the seed and the sentence's text.
    """

    def __init__(self, seed: int | None = None, model: StrPath = SHIPPED_MODEL) -> None:
        self._seed = seed
        self._mecab = MeCab()
        self._readings = ReadingModel(self._mecab.dictionary, ModelFile.load(model, KIND))

    def annotate(self, sentence: Sentence) -> Sentence:
        """The sentence with its words. Its ruby wins over the model, and any labels it has are kept."""
        dictionary, prepared = self._mecab.dictionary, prepare(sentence.text)
        entries = self._mecab.analyze(prepared.text)
        entries = self._readings.read(entries, prepared.text, self._random(prepared.text))
        if sentence.ruby:
            entries = follow_ruby(dictionary, entries, prepared, sentence.ruby)
        taught = replace(sentence, words=words_as_given(entries, sentence.text, prepared))
        return complete_words(dictionary, sentence, taught) if sentence.words else taught

    def _random(self, text: str) -> Random | None:
        return None if self._seed is None else Random(zlib.crc32(f"{self._seed} {text}".encode()))
